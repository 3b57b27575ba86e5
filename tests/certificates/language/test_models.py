"""Random variables and vectors in finite models, against numpy, and the axioms there."""

import random
from fractions import Fraction

import numpy as np
import pytest

from certificates.instances.findings import examine
from certificates.instances.values import decode
from certificates.kernel import rules
from certificates.kernel.postulates import AXIOMS, axiom_statement
from certificates.kernel.rules import KernelError
from certificates.language.arithmetic import ball
from certificates.language.evaluator import evaluate
from certificates.language.models import finite_form, spaces
from certificates.language.normal import normal
from certificates.language.sorts import BOOL, INT, REAL, FunctionSort, TableSort
from certificates.language.statements import Statement
from certificates.language.terms import abstract, make, number, variable
from tests.certificates.reading.test_forms import claim, shown

STATEMENT = claim("show(True)").statement
ABSTRACT = [name for name in AXIOMS if spaces(axiom_statement(name).formula)]


def instance(statement, dice):
    """Four outcomes that are two independent coins. A random value follows one coin, or both."""
    p, q = (Fraction(dice.randint(1, 3), 4) for _ in "pq")
    written = {"probabilities": [str(a * b) for a in (p, 1 - p) for b in (q, 1 - q)]}
    written["dimension"] = "2"

    def data(sort, is_random):
        if is_random:
            entry = TableSort(sort.entry, sort.rank - 1) if sort.rank > 1 else sort.entry
            values = [data(entry, False) for _ in range(4)]
            return [values[i] for i in dice.choice([(0, 0, 1, 1), (0, 1, 0, 1), (0, 1, 2, 3)])]
        if isinstance(sort, TableSort):
            entry = TableSort(sort.entry, sort.rank - 1) if sort.rank > 1 else sort.entry
            return [data(entry, False) for _ in range(2)]
        return str(dice.random() < 0.5 if sort is BOOL else dice.randint(-1, 2))

    finite = {v.name: v.sort for v in finite_form(statement).parameters}
    for own in statement.parameters:
        sort, is_random = finite[own.name], "Random" in str(own.sort) or str(own.sort) == "Event"
        if not isinstance(sort, FunctionSort):
            written[own.name] = data(sort, is_random)
        elif sort.parameters == (INT,):
            first, second = (str(data(sort.result, is_random)).replace("'", "") for _ in "12")
            written[own.name] = f"lambda i: {first} if i % 2 == 0 else {second}"
        else:
            written[own.name] = "lambda v: v[0]*v[1] + len(v)"
    return {name: decode(written[name], sort) for name, sort in finite.items()}


def array(term):
    value = evaluate(term)
    return np.array(value.entries, dtype=object).reshape(value.shape)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("E(X*Y)", "p @ (X*Y)"),
        ("Var(X + Y)", "p @ (X + Y)**2 - (p @ (X + Y))**2"),
        ("Cov(X, Y)", "p @ (X*Y) - (p @ X)*(p @ Y)"),
        ("P(A or X > 0)", "p @ (A | (X > 0))"),
        ("E(X, given=Y > -9 and X > -9)", "p @ X"),
        ("P(A, given=A or X > -9)", "p @ A"),
        ("inner(E(X*V), x)", "(p*X) @ V @ x"),
        ("inner(y, (M @ N.T - 2*identity()) @ x)", "y @ (M @ N.T) @ x - 2*y @ x"),
        (
            "inner(M @ (x - y/2), N @ y + outer(x, y).T @ x)",
            "(M @ (2*x - y)) @ (N @ y + y*(x @ x))/2",
        ),
        ("norm(sum(i*x - y for i in range(3)))**2", "(3*x - 3*y) @ (3*x - 3*y)"),
        ("inner(x @ M, (x if a > 0 else -y))", "x @ M @ (x if a > 0 else -y)"),
        ("f(x + y)", "(x + y)[0]*(x + y)[1] + 2"),
    ],
)
def test_a_term_and_its_normal_form_have_the_value_that_numpy_gives(text, expected):
    term, dice = shown(f"{text} <= 0").args[0], random.Random(text)
    for _ in range(8):
        values = instance(STATEMENT, dice)
        names = {n: array(v) for n, v in values.items() if isinstance(v.sort, TableSort)}
        names |= {"p": names["probabilities"], "a": values["a"].data}
        wanted = eval(expected, names)
        for form in (term, normal(term)):
            assert abs(ball(evaluate(form, values)) - ball(Fraction(wanted))) < 1e-9


def outcomes(statement, count=120):
    dice = random.Random(0)
    return [examine(statement, instance(statement, dice)).outcome for _ in range(count)]


@pytest.mark.parametrize("name", ABSTRACT)
def test_an_axiom_holds_on_random_distributions_and_vectors(name):
    found = outcomes(axiom_statement(name))
    assert set(found) <= {"holds", "excluded"}
    assert found.count("holds") >= 5


@pytest.mark.parametrize(
    "name", ["expectation_monotone", "independent_product", "independent_inner"]
)
def test_the_same_instances_show_it_false_without_its_hypothesis(name):
    assert "fails" in outcomes(axiom_statement(name).without({"premise"}))


def test_variables_can_be_independent_in_pairs_and_not_together():
    values = instance(STATEMENT, random.Random(0))
    written = {"probabilities": "[1/4, 1/4, 1/4, 1/4]", "X": "[0, 0, 1, 1]", "Y": "[0, 1, 0, 1]"}
    values |= {name: decode(text, TableSort(REAL, 1)) for name, text in written.items()}
    for members in ("X, Y", "X, X != Y", "X != Y, Y"):
        assert evaluate(shown(f"independent({members})"), values) is True
    assert evaluate(shown("independent(X, Y, X != Y)"), values) is False


def test_what_holds_in_each_finite_model_is_not_computed():
    assert rules.compute(shown("E(1) == 1")) is None


INPUTS, J = variable("inputs", FunctionSort((INT,), REAL)), variable("j", INT)


def regrouping(new, owner, rule):
    rule = abstract([J], rule(lambda i: make("apply", INPUTS, i)))
    owner = abstract([J], owner)
    return rules.regrouped(shown("independent(X, Y)"), shown(new), owner, INPUTS, rule).conclusion


@pytest.mark.parametrize(
    ("new", "owner", "rule"),
    [
        ("independent(X*X, Y*Y)", J, lambda at: make("mul", at(J), at(J))),
        ("independent(X, X)", J, lambda at: at(number(0))),
        ("independent(X, X + Y)", J, lambda at: make("add", at(number(0)), at(number(1)))),
        ("independent(X + Y, 0)", number(0), lambda at: make("add", at(number(0)), at(number(1)))),
    ],
)
def test_regrouping_concludes_only_what_is_true(new, owner, rule):
    claimed = Statement(STATEMENT.parameters, (), (regrouping(new, owner, rule),))
    assert set(outcomes(claimed, 40)) == {"holds"}


def test_regrouping_refuses_a_function_that_may_not_be_measurable():
    unknown = variable("g", FunctionSort((REAL,), REAL))
    with pytest.raises(KernelError, match="not built from"):
        regrouping("independent(X, Y)", J, lambda at: make("apply", unknown, at(J)))
