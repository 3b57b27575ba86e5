"""Each rule does what it says, and rejects its misuses."""

import copy
import dataclasses
import pickle
from fractions import Fraction
from types import SimpleNamespace

import pytest

from certificates.kernel import oracle, rules
from certificates.kernel.oracle import Budget, Query
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.normal import normal
from certificates.language.signature import SortError
from certificates.language.sorts import INT, REAL, FunctionSort
from certificates.language.terms import FALSE, abstract, bound, make, number, variable
from tests.certificates.language.formulas import VARIABLES, term

X, N = VARIABLES["x"], VARIABLES["n"]
REALS, INTEGERS = make("every", data=REAL), make("every", data=INT)
BELOW_M = make("range", number(0), VARIABLES["m"])
BUDGET = Budget(200_000)


def assume(text):
    return rules.assume(term(text))


def says(theorem, conclusion, *assumptions):
    wanted = normal(term(conclusion)), {normal(term(text)) for text in assumptions}
    return (theorem.conclusion, theorem.assumptions) == wanted


def follows(text, *premises):
    attempts = (rules.solve(term(text), premises, s, BUDGET) for s in ("linear", "smt", "nlsat"))
    return any(attempts)


def test_a_theorem_cannot_be_made_changed_or_copied():
    true = rules.join()
    with pytest.raises(KernelError):
        Theorem(FALSE, frozenset(), frozenset(), "join", (), (), object())
    with pytest.raises(dataclasses.FrozenInstanceError):
        true.conclusion = FALSE
    with pytest.raises((TypeError, ValueError)):
        dataclasses.replace(true, conclusion=FALSE)
    for duplicate in copy.copy, copy.deepcopy, pickle.dumps:
        with pytest.raises(KernelError):
            duplicate(true)


@pytest.mark.parametrize(
    "rule",
    [
        rules.join,
        rules.split,
        lambda fake: rules.discharge(term("p"), fake),
        lambda fake: rules.generalise(X, REALS, fake),
        lambda fake: rules.modus_ponens(assume("implies(n < 0, p)"), fake),
        lambda fake: rules.solve(term("n < 1"), [fake], "smt", BUDGET),
    ],
)
def test_no_rule_takes_a_look_alike_for_a_theorem(rule):
    fake = SimpleNamespace(conclusion=term("n < 0"), assumptions=frozenset(), grounds=frozenset())
    with pytest.raises(KernelError, match="not a theorem"):
        rule(fake)


@pytest.mark.parametrize("bad", [X, make("lt", bound(0, INT), N)])
@pytest.mark.parametrize("rule", [rules.assume, rules.compute])
def test_only_a_formula_with_no_loose_index_is_one(rule, bad):
    with pytest.raises(KernelError):
        rule(bad)


def test_a_lambda_cannot_take_its_real_parameter_for_an_integer():
    """Or it would be true of every real, and false of 1/2, that it is its own floor."""
    whole = make("eq", make("floor", bound(0, INT)), bound(0, INT))
    with pytest.raises(KernelError, match="is not a formula"):
        rules.instance(REALS, make("lambda", whole, data=(X.data,)), term("1/2"))


def test_discharge_removes_only_its_own_assumption():
    both = rules.join(assume("p"), assume("x > 0"))
    assert says(rules.discharge(term("p"), both), "implies(p, p and x > 0)", "x > 0")
    assert says(rules.discharge(term("x > 1"), assume("x > 0")), "implies(x > 1, x > 0)", "x > 0")


def test_modus_ponens_needs_the_very_premise_and_keeps_all_assumptions():
    rule = assume("implies(x > 1, p)")
    assert says(rules.modus_ponens(rule, assume("1 < x")), "p", "x > 1", "implies(x > 1, p)")
    for wrong in (rule, assume("x > 0")), (rule, assume("p")), (assume("p or x > 1"), assume("p")):
        with pytest.raises(KernelError):
            rules.modus_ponens(*wrong)


def test_split_takes_apart_only_a_conjunction():
    first, second = rules.split(assume("p and x > 0"))
    assert says(first, "p", "p and x > 0") and says(second, "x > 0", "p and x > 0")
    (whole,) = rules.split(assume("p or x > 0"))
    assert says(whole, "p or x > 0", "p or x > 0")


def test_generalise_discharges_membership():
    inside = rules.split(assume("n in range(m)"))[0]
    assert says(rules.generalise(N, BELOW_M, inside), "all(0 <= i for i in range(m))")


@pytest.mark.parametrize(
    ("x", "domain", "theorem"),
    [
        (X, REALS, assume("x > 0")),
        (N, BELOW_M, assume("n in range(m + 1)")),
        (N, INTEGERS, assume("n in range(m)")),
        (N, make("range", number(0), N), rules.join()),
        (number(0), INTEGERS, rules.join()),
        (N, REALS, rules.join()),
        (X, INTEGERS, rules.join()),
    ],
)
def test_generalise_needs_an_arbitrary_variable_of_the_domain_s_sort(x, domain, theorem):
    with pytest.raises((KernelError, SortError)):
        rules.generalise(x, domain, theorem)


def test_an_instance_must_lie_in_the_domain():
    positive = abstract([N], term("f(n) > 0"))
    premises = assume("all(f(i) > 0 for i in range(m))"), rules.instance(BELOW_M, positive, N)
    assert follows("implies(0 <= n < m, f(n) > 0)", *premises)
    assert not follows("implies(0 <= n <= m, f(n) > 0)", *premises)
    with pytest.raises(SortError):
        rules.instance(INTEGERS, positive, term("1/2"))
    with pytest.raises(KernelError):
        rules.instance(INTEGERS, variable("P", positive.sort), N)


def test_a_worst_case_speaks_only_for_its_own_predicate():
    worst = rules.worst_case(BELOW_M, abstract([N], term("n < m")))
    assert follows("all(i < m for i in range(m))", worst)
    assert not follows("all(i < m - 1 for i in range(m))", worst)
    assert not follows("m > 0", worst)


def test_extensionality_needs_equal_tables():
    same = rules.extensionality(term("r.labels"), term("w[0]"))
    assert follows("implies(r.labels == w[0], g(r.labels) == g(w[0]))", same)
    assert not follows("implies(len(r.labels) == len(w[0]), g(r.labels) == g(w[0]))", same)
    with pytest.raises(KernelError):
        rules.extensionality(X, X)


def test_equal_tables_say_nothing_of_entries_beyond_their_shape():
    tables = VARIABLES["u"], variable("v", VARIABLES["u"].sort)
    beyond = make("eq", *(make("at", table, number(-1)) for table in tables))
    premises = rules.assume(make("eq", *tables)), rules.extensionality(*tables)
    assert rules.solve(beyond, premises, "smt", BUDGET) is None


def test_only_a_listed_axiom_is_one():
    assert rules.axiom("exp_tangent").grounds == {"exp_tangent"}
    with pytest.raises(KernelError, match="no axiom"):
        rules.axiom("choice")


def test_solve_keeps_assumptions_and_grounds():
    proved = rules.solve(term("x > 0"), [assume("x > 1"), rules.axiom("sum_step")], "smt", BUDGET)
    assert says(proved, "x > 0", "x > 1")
    assert {type(ground) for ground in proved.grounds} == {str, Query}


def test_an_error_or_a_spent_budget_is_not_unsat():
    assert oracle.is_unsatisfiable(Query("(assert false)", "smt"), BUDGET)
    assert not oracle.is_unsatisfiable(Query("(assert nonsense)(assert false)", "smt"), BUDGET)
    hard = term("x**4 + y**4 + 1 > x*y")
    assert rules.solve(hard, [], "nlsat", Budget(1)) is None
    assert rules.solve(hard, [], "nlsat", BUDGET)


def test_compute_proves_only_what_is_closed_defined_and_true():
    assert says(rules.compute(term("pi < 22/7")), "pi < 22/7")
    for text in "pi > 22/7", "1/0 == 1/0", "sqrt(2)**2 != 2", "sqrt(2)**2 == 2":
        assert rules.compute(term(text)) is None
    with pytest.raises(KernelError):
        rules.compute(term("x == x"))


def mean_value(curve, a, b):
    return rules.mean_value(term(f"lambda t: {curve}", FunctionSort((REAL,), REAL)), a, b)


def applies(curve, a, b):
    """Whether the conditions that the rule sets can be proved."""
    needs = mean_value(curve, number(a), number(b)).conclusion
    if needs.op != "implies":
        return needs.op != "truth"
    parts = needs.args[0].args if needs.args[0].op == "and" else needs.args[:1]
    worst = [rules.worst_case(*part.args) for part in parts if part.op == "all"]
    return rules.solve(needs.args[0], worst, "nlsat", BUDGET) is not None


@pytest.mark.parametrize(
    ("curve", "good", "bad"),
    [
        ("1/t", (1, 2), (-1, 1)),
        ("1/t", (-2, -1), (0, 1)),
        ("t**-2", (1, 2), (-1, 2)),
        ("t/t", (1, 2), (-1, 0)),
        ("log(t)", (1, 2), (0, 1)),
        ("sqrt(t)", (0, 1), (-1, 1)),
        ("sqrt(t*t)", (0, 1), (-1, 1)),
        ("(t*t)**(1/3)", (0, 1), (-1, 1)),
        ("t**t", (1, 2), (0, 1)),
        ("1/t if p else t", (1, 2), (-1, 1)),
        ("t*t", (0, 1), (1, 1)),
    ],
)
def test_the_mean_value_rule_needs_continuity_and_a_derivative(curve, good, bad):
    assert applies(curve, *good)
    assert not applies(curve, *bad)


@pytest.mark.parametrize(
    "curve",
    "abs(t)|floor(t)|ceil(t)|t % 1|max(t, 0)|1 if t > 0 else 0|f(floor(t))|[t, 0][n]*a[floor(t)]"
    "|sum(t for i in range(floor(t)))|max(t*i for i in range(n))|g([1 if t > 0 else 0])".split("|"),
)
def test_the_mean_value_rule_refuses_what_may_jump_or_bend(curve):
    with pytest.raises(KernelError, match="cannot differentiate"):
        mean_value(curve, number(-1), number(1))


def test_the_mean_value_rule_takes_only_a_function_of_a_real():
    for function in abstract([N], term("n*n")), VARIABLES["f"], X:
        with pytest.raises(KernelError):
            rules.mean_value(function, number(0), number(1))


def test_the_mean_value_captures_no_variable():
    ends = variable("x′", REAL), variable("x′′", REAL)
    assert mean_value("x*t*t", *ends).conclusion.free == {X, *ends}


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("exp(x) > x", True),
        ("exp(x) > 1 + x", False),
        ("x != 1/3", False),
        ("1/(3*x - 1) != 0", False),
        ("floor(x) == 0", False),
        ("sqrt(x - 1/1000) < 2", False),
        ("(1 if x == 1/3 else 0) == 0", False),
    ],
)
def test_an_enclosure_speaks_of_every_point_between_its_cuts(text, holds):
    cuts = [Fraction(i, 8) for i in range(9)]
    assert (rules.enclose(term(text), term("x"), cuts) is not None) is holds


@pytest.mark.parametrize("strategy", ["simplex", "linear", "nlsat"])
@pytest.mark.parametrize("earlier", ["(assert (< x 0.0))", "(assert false)", "(assert false)(oops"])
def test_a_query_leaves_nothing_behind_for_the_next(strategy, earlier, monkeypatch):
    monkeypatch.setattr(oracle, "_ANSWERS", {})
    declared = "(declare-const x Real)"
    oracle.is_unsatisfiable(Query(declared + earlier, strategy), BUDGET)
    assert not oracle.is_unsatisfiable(Query(declared + "(assert (> x 0.0))", strategy), BUDGET)
    assert oracle.is_unsatisfiable(Query(declared + "(assert (> x x))", strategy), BUDGET)
    assert not oracle.is_unsatisfiable(Query("(assert (> x x))", strategy), BUDGET)
