"""Each axiom holds on random instances, and a false neighbour of it does not."""

import random
from fractions import Fraction

import pytest

from certificates.instances.findings import examine
from certificates.kernel.postulates import AXIOMS, axiom_statement
from certificates.language.arithmetic import ball
from certificates.language.evaluator import evaluate
from certificates.language.operators import analysis, probability, vectors
from certificates.language.operators.records import Primitive
from certificates.language.sorts import BOOL, INT, REAL
from certificates.language.terms import make
from certificates.reading.files import read_text
from tests.certificates.language.formulas import term

OTHERS = (*analysis.OPERATORS, *probability.OPERATORS, *vectors.OPERATORS)


def value(sort, chance):
    k = chance.randint(-2, 4)
    if sort in (INT, REAL):
        text = str(k if sort is INT else Fraction(k, chance.randint(1, 3)))
    elif sort.result is BOOL:
        text = f"lambda i: i {chance.choice(['>=', '<=', '!='])} {k}"
    elif sort.parameters == (INT,):
        text = f"lambda i: (i*i*{k} + i) % 5 - 3/2"
    else:
        text = f"lambda t: sum((t[i] + {k})*(i + 2) for i in range(len(t))) % 7"
    return term(text, sort, closed=True)


def outcomes(statement):
    chance = random.Random(0)
    for _ in range(80):
        values = {p.name: value(p.sort, chance) for p in statement.parameters}
        finding = examine(statement, values)
        if finding.outcome == "undecided" and statement.conclusion.op == "eq":
            # Balls never show two irrational numbers to be equal, but they can be very close.
            gap = ball(evaluate(make("sub", *statement.conclusion.args), values))
            yield "holds" if gap.contains(0) and abs(gap) < 1e-9 else "fails"
        else:
            yield finding.outcome


def is_elementary(name):
    """The others are tested in finite models, or against SymPy."""
    return not any(name in op.meaning.axioms for op in OTHERS if isinstance(op.meaning, Primitive))


@pytest.mark.parametrize("name", list(filter(is_elementary, AXIOMS)))
def test_an_axiom_is_defined_and_true_on_random_instances(name):
    found = list(outcomes(axiom_statement(name)))
    assert set(found) <= {"holds", "excluded"}
    assert found.count("holds") >= 5


@pytest.mark.parametrize(
    "name",
    "induction sum_empty sum_step prod_empty prod_step max_attained max_over_maps_attained "
    "power_zero comb_beyond".split(),
)
def test_the_same_instances_show_an_axiom_false_without_its_hypothesis(name):
    assert "fails" in outcomes(axiom_statement(name).without({"premise"}))


def test_the_same_instances_find_a_small_error_in_an_identity():
    text = "@lemma\ndef c(x: Real, y: Real): show(exp(x + y) == exp(x)*exp(y) + 1/10**20)"
    assert "fails" in outcomes(read_text("c", text).claims[0].statement)
