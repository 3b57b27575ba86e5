"""Walk the table of operators, and hold each record's parts against each other."""

import dataclasses
import itertools
import random
from fractions import Fraction

import pytest
import sympy

import claims.notation
from certificates.language.arithmetic import ball
from certificates.language.definedness import defined
from certificates.language.normal import normal
from certificates.language.operators import OPERATORS, WORDS, records
from certificates.language.signature import SortError, Takes
from certificates.language.sorts import INT, REAL
from certificates.language.terms import abstract, make, number, variable
from certificates.reading.scope import NOTATION, PYTHON
from solvers.backends.counterparts import COUNTERPARTS
from tests.certificates.language.formulas import UNDECIDED, UNDEFINED, outcome

NUMERIC = [
    name
    for name, operator in OPERATORS.items()
    if isinstance(operator.typing, Takes)
    and operator.typing.operands
    and {*operator.typing.operands, operator.typing.result or REAL} <= {INT, REAL}
]
SMOOTH = [
    name
    for name in NUMERIC
    if isinstance(meaning := OPERATORS[name].meaning, records.Primitive) and meaning.slope
]


def operands(name, count=40):
    dice = random.Random(name)
    for _ in range(count):
        yield [
            number(Fraction(dice.randint(-3, 8), 1 if sort is INT else dice.choice([1, 2, 3, 7])))
            for sort in OPERATORS[name].typing.operands
        ]


def is_close(a, b, within=1e-9):
    return abs(ball(a) - ball(b)) < within * (1 + abs(ball(a)))


def test_no_part_of_a_record_has_a_default():
    kinds = [kind for kind in vars(records).values() if dataclasses.is_dataclass(kind)]
    fields = [field for kind in kinds for field in dataclasses.fields(kind)]
    assert len(fields) > 15
    assert all(f.default is f.default_factory is dataclasses.MISSING for f in fields)


def test_a_term_cannot_be_made_of_an_operator_that_is_not_in_the_table():
    with pytest.raises(SortError):
        make("gamma", number(1))


def test_every_word_is_in_the_stub_for_editors():
    assert set(NOTATION) <= set(claims.notation.__all__)
    assert set(WORDS) <= {*NOTATION, *PYTHON}


@pytest.mark.parametrize("name", NUMERIC)
def test_domain_value_meaning_and_counterparts_agree(name):
    compared = 0
    for arguments in operands(name):
        term = make(name, *arguments)
        value = outcome(term)
        assert (value is UNDEFINED) is (outcome(defined(term)) is False)
        if value is UNDEFINED:
            continue
        compared += 1
        assert is_close(value, outcome(normal(term)))
        plain = [int(a.data) if a.sort is INT else float(a.data) for a in arguments]
        assert is_close(value, Fraction(COUNTERPARTS[name].on_floats(*plain)))
        exact = COUNTERPARTS[name].in_sympy(sympy, *(sympy.Rational(a.data) for a in arguments))
        assert is_close(value, Fraction(float(exact)))
    assert compared >= 5


@pytest.mark.parametrize("name", SMOOTH)
def test_a_derivative_is_the_limit_of_its_difference_quotients(name):
    x, step, compared = variable("x", REAL), Fraction(1, 10**5), 0
    for arguments, moving in itertools.product(operands(name), range(2)):
        if moving < len(arguments):
            point = arguments[moving].data / 2
            doubled = [*arguments[:moving], make("add", x, x), *arguments[moving + 1 :]]
            curve = abstract([x], make(name, *doubled))
            slope = outcome(make("derivative", curve, number(point)))
            if slope is not UNDEFINED and slope is not UNDECIDED:
                ends = [outcome(make("apply", curve, number(point + h))) for h in (step, -step)]
                assert is_close(slope, (ball(ends[0]) - ball(ends[1])) / ball(2 * step), 1e-5)
                compared += 1
    assert compared >= 5
