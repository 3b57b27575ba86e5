"""What z3 is told has every model that the formulas have."""

import pytest

from certificates.kernel import rules
from certificates.kernel.oracle import Budget, Query, run
from certificates.kernel.translation import is_interpreted, translate
from certificates.language.arithmetic import is_exact
from certificates.language.normal import normal
from certificates.language.sorts import BOOL, Scalar
from certificates.language.terms import conjunction, make, number, subterms, truth
from tests.certificates.language.formulas import outcome, points, random_terms, term

STRATEGIES = ["simplex", "linear", "smt", "nlsat"]
BUDGET = Budget(300_000)


def answer(formulas, strategy):
    script = translate(list(map(normal, formulas)), strategy == "nlsat", strategy == "simplex")
    return run(Query(script.text, strategy).replay, BUDGET).strip()


def pinned(terms, values):
    """That each of the terms has the value that the evaluator finds, where that is exact."""
    for part in terms:
        if (
            isinstance(part.sort, Scalar)
            and not part.loose
            and is_exact(v := outcome(part, values))
        ):
            yield make("eq", part, truth(v) if part.sort is BOOL else number(v))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_evaluator_s_values_for_all_subterms_are_a_model(strategy):
    formulas = random_terms("analytic", 400)
    answers = []
    for i, values in enumerate(points(40)):
        parts = subterms(*map(normal, formulas[10 * i : 10 * i + 10]))
        answers.append(answer(pinned(parts, values), strategy))
    assert set(answers) <= {"sat", "unknown"}
    assert answers.count("sat") >= 30


@pytest.mark.parametrize("strategy", ["smt", "nlsat"])
def test_z3_finds_the_evaluator_s_value_for_arithmetic(strategy):
    formulas = random_terms("polynomial", 300)
    for i, values in enumerate(points(30)):
        batch = formulas[10 * i : 10 * i + 10]
        variables = [t for t in subterms(*batch) if t.op == "variable"]
        known, found = list(pinned(variables, values)), conjunction(pinned(batch, values))
        assert answer([*known, found], strategy) == "sat"
        assert answer([*known, make("not", found)], strategy) == "unsat"


def follows(text):
    return any(rules.solve(term(text), [], strategy, BUDGET) for strategy in STRATEGIES)


NEIGHBOURS = [
    ("implies(n > 0, n >= 1)", "implies(x > 0, x >= 1)"),
    ("2*n != 1", "2*(n/2) != 1"),
    ("implies(n*m > 0, n*m >= 1)", "implies(n*x > 0, n*x >= 1)"),
    ("implies(x != 0, x/x == 1)", "x/x == 1"),
    ("implies(x >= 0, sqrt(x)**2 == x)", "sqrt(x)**2 == x"),
    ("sqrt(x*x) == abs(x)", "sqrt(x*x) == x"),
    ("x - 1 < floor(x) <= x", "floor(x) < x"),
    ("n % -2 <= 0", "n % -2 >= 0"),
    ("len(u) >= 0", "len(u) > 0"),
    ("implies(n == m, f(n) == f(m))", "implies(f(n) == f(m), n == m)"),
    ("implies(n == m, w[n][m] == w[m][n])", "w[n][m] == w[m][n]"),
    ("implies(x == n, exp(x) == exp(n))", "implies(floor(x) == n, exp(x) == exp(n))"),
    ("implies(x == y, x**65 == y**65)", "implies(x == y, x**65 == y**66)"),
    (
        "implies(x == y, sum(x*i for i in range(n)) == sum(y*i for i in range(n)))",
        "implies(x == y, sum(x*i for i in range(n)) == sum(y*i for i in range(m)))",
    ),
    (
        "implies(x == y, all(i*x < i + x for i in range(n)) == all(i*x < i + y for i in range(n)))",
        "all(i*x < i + x for i in range(n)) == all(i*x < i + y for i in range(n))",
    ),
    (
        "implies(any(2*t == x for t in every(int)), any(2*s == x for s in every(int)))",
        "implies(any(2*t == x for t in every(Real)), any(2*s == x for s in every(int)))",
    ),
    (
        "sum(w[i][j] for i in range(n) for j in range(m))"
        " == sum(w[j][i] for j in range(n) for i in range(m))",
        "sum(w[i][j] for i in range(n) for j in range(m))"
        " == sum(w[j][i] for i in range(n) for j in range(m))",
    ),
    ("implies(n == f(n) == m, exp(exp(n)) == exp(exp(m)))", "exp(exp(x)) == exp(x)"),
]


@pytest.mark.parametrize(("true", "false"), NEIGHBOURS)
def test_a_fact_is_proved_and_its_false_neighbour_is_not(true, false):
    assert follows(true)
    assert not follows(false)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("(x + y)**2 == x*x + 2*y*x + y**2", "(x + y)**2 == x*x + y*x + y**2"),
        ("implies(x*(y - n) > 0, x*y > n*x)", "implies(x*(y - n) > 0, y > n)"),
        ("implies(x != 0, (x + 1)/x == 1 + 1/x)", "(x + 1)/x == 1 + 1/x"),
    ],
)
def test_multiplying_out_keeps_distinct_monomials_apart(true, false):
    assert rules.solve(term(true), [], "simplex", BUDGET)
    assert answer([make("not", term(false))], "simplex") == "sat"


def test_no_name_or_quantifier_reaches_the_solver():
    formula = normal(term("all(r.weight < f(i) for i in range(n)) or x > 0"))
    assert not is_interpreted(formula.args[0])
    for purified in True, False:
        script = translate([formula], purified).text
        assert not any(word in script for word in ("weight", "forall", "exists"))


def test_a_script_does_not_depend_on_earlier_ones():
    formula = normal(term("f(n + 17) < f(m + 17)"))
    first = translate([formula], purified=False).text
    translate([normal(term("f(18) < g(w[0])")), formula], purified=False)
    assert translate([formula], purified=False).text == first
