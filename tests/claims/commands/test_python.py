import dataclasses
import pickle
from fractions import Fraction

import pytest
import sympy
from sympy import E, Eq, Float, IndexedBase, Piecewise, Rational, Sum, Symbol, sqrt

import claims
from certificates.instances.findings import examine
from certificates.language.terms import number
from certificates.reading.from_sympy import as_typed
from certificates.reading.scope import NOTATION, TYPING
from certificates.reading.typed import read_typed
from claims import notation

x, y = sympy.symbols("x y")
i, n = sympy.symbols("i n", integer=True)


def test_the_stubs_are_the_words_of_the_notation():
    assert set(notation.__all__) == {*NOTATION, *TYPING}


def test_a_result_is_immutable_and_silent(capfd):
    result = claims.prove("k*k > k", given="k > 0", ints=["k"])
    assert (result.verdict, result.counterexample) == ("refuted", {"k": 1})
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.verdict = "proved"
    with pytest.raises(TypeError):
        result.counterexample["k"] = 2
    assert pickle.loads(pickle.dumps(result)).counterexample == {"k": 1}
    assert "1 &gt; 1" in result._repr_html_()
    assert capfd.readouterr() == ("", "")


def test_sympy_and_text_can_be_mixed():
    assert claims.prove(x * y >= y, given=["x >= 1", y > 0]).verdict == "proved"
    assert claims.prove(x * y >= y, given=["x >= 1"]).counterexample["y"] < 0
    assert claims.prove(x**2 >= x, ints=[x]).verdict == "proved"


@pytest.mark.parametrize(
    ("assumptions", "given", "ints"),
    [
        ({}, (), ()),
        ({"positive": True}, ("s > 0",), ()),
        ({"nonzero": True}, ("s != 0",), ()),
        ({"integer": True, "nonnegative": True}, ("s >= 0",), ("s",)),
        ({"odd": True}, ("s != 0", "s % 2 == 1"), ("s",)),
    ],
)
def test_a_symbols_assumptions_are_carried_over(assumptions, given, ints):
    typed = as_typed(Symbol("s", **assumptions) > x, [])
    assert (typed.given, typed.ints) == (given, ints)


@pytest.mark.parametrize(
    "expression",
    [
        (x - y) ** 2 / (3 - x) - Rational(-2, 3) ** n,
        sqrt(x) ** -3 + x ** Rational(2, 3),
        Sum(i**2 * x, (i, 1, n)),
        Sum(i**2, (i, 8, n)),
        sympy.Product(i + x, (i, 7, n)),
        Sum(i * Symbol("j"), (Symbol("j"), 0, i), (i, 1, n)),
        Piecewise((x, x < 0), (y, sympy.And(x < 2, y < 0)), (7, True)),
        sympy.Mod(n, -3) + sympy.Max(x, y) + sympy.ceiling(x) + sympy.binomial(n, 2),
        E**x + E + sympy.pi + Symbol("E"),
    ],
    ids=str,
)
def test_an_expression_keeps_its_value(expression):
    point = {"x": Fraction(3, 2), "y": Fraction(-1, 4), "n": Fraction(4), "E": Fraction(5)}
    values = {s: Rational(point[s.name]) for s in expression.free_symbols}
    value = Rational(str(expression.doit().subs(values).doit().evalf(30)))
    for shift, outcome in ((0, "holds"), (Rational(1, 10**9), "fails")):
        gap = sympy.Abs(expression - value - shift, evaluate=False)
        typed = as_typed(sympy.Lt(gap, Rational(1, 10**20), evaluate=False), [])
        statement = read_typed(typed.goal, typed.given, typed.ints)
        assert examine(statement, {k: number(v) for k, v in point.items()}).outcome == outcome


def test_a_second_derivative_is_taken_twice():
    assert as_typed(sympy.Derivative(y, x, 2) > 0, []).goal.count("derivative(") == 2


def test_a_float_is_the_decimal_that_was_typed():
    assert as_typed(x < 0.1, []).goal == "(x < (0.1))"
    assert "1.00000000000000000001" in as_typed(x < Float("1.00000000000000000001"), []).goal


def test_a_sum_known_to_run_forwards_is_a_plain_sum():
    assert as_typed(Sum(i, (i, 1, n)) > x, [n >= 0]).goal.count("sum") == 1


@pytest.mark.parametrize(
    "goal",
    [
        x + 1 == y,
        None,
        Eq(Symbol("p", prime=True), x),
        Eq(Symbol("q", rational=True) ** 2, x),
        Eq(Symbol("x", real=True), x),
        Symbol("x + y") > 0,
        Symbol("pi") > 0,
        sympy.gamma(x) < 2,
        Eq(x, sympy.I),
        Sum(1 / i**2, (i, 1, sympy.oo)) < x,
        IndexedBase("a", positive=True)[0] > x,
    ],
    ids=str,
)
def test_what_cannot_be_carried_over_is_refused(goal):
    with pytest.raises(claims.InputError):
        claims.prove(goal)
