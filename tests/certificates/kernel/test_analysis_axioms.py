"""The axioms on limits, suprema and integrals hold on random instances, by SymPy's account.

The evaluator cannot decide these, so a small interpreter does. It reads a quantifier over the reals
on a grid, which is fine enough for the functions and numbers that it is given.
"""

import random
from functools import cache

import pytest
import sympy
from sympy import Lambda, Rational, oo

from certificates.kernel.postulates import axiom_statement
from certificates.language.normal import normal
from certificates.language.operators import analysis
from certificates.language.operators.records import Primitive
from certificates.language.sorts import BOOL, REAL

X, T = sympy.Symbol("x", real=True), sympy.Symbol("t", positive=True)
FAR = sympy.Integer(10) ** 12
GRID = [Rational(k, 2) for k in range(-5, 6)] + [Rational(1, 100), 100, 1000]
NUMBERS = [sympy.Integer(k) for k in (-1, 0, 0, 1, 1, 2)]
CURVES = [X * 0, X, -X, X**2, 1 / (1 + X**2), X**2 / (1 + X**2), X**-2, 1 / X]
PROPERTIES = [X < 1, X <= 0, X > 1, X**2 < 1]
NAMES = [
    n for op in analysis.OPERATORS if isinstance(op.meaning, Primitive) for n in op.meaning.axioms
]


@cache
def limit(expression):
    return sympy.limit(expression, T, oo)


@cache
def area(curve, a, b):
    """nan if there is none. The only pole is at 0, and none of the curves has an area there."""
    if a == b:
        return sympy.Integer(0)
    low, high = sorted(end.subs(T, FAR) for end in (a, b))
    if not curve.subs(X, 0).is_finite and low <= 0 <= high:
        return sympy.nan
    F = sympy.integrate(curve, X).replace(sympy.log, lambda u: sympy.log(u**2) / 2)
    return F.subs(X, b) - F.subs(X, a)


def value(term, names, bound=()):
    def at(function, x):
        return value(function.args[0], names, (x, *bound))

    parts = (value(arg, names, bound) for arg in term.args)
    match term.op, term.args:
        case (("number" | "truth"), _):
            return sympy.sympify(term.data)
        case "variable", _:
            return names[term.name]
        case "bound", _:
            return bound[term.data[0]]
        case "lambda", _:
            return Lambda(X, at(term, X))
        case "all", (_, f):
            return all(at(f, sympy.sympify(x)) for x in GRID)
        case "eventually", (_, f):
            return at(f, FAR)
        case (("limit" | "tends_to" | "grows") as op, (_, f, *wanted)):
            end = limit(at(f, T))
            aim = value(wanted[0], names, bound) if wanted else oo
            return end if op == "limit" else sympy.simplify(end - aim) == 0 or end == aim == oo
        case (("big_o" | "little_o") as op, (_, f, g)):
            ratio = 0 if at(f, T) == 0 else oo if at(g, T) == 0 else limit(abs(at(f, T) / at(g, T)))
            return ratio == 0 if op == "little_o" else ratio != oo
        case "supremum", (_, condition, _):
            return sympy.sympify(at(condition, X)).as_set().sup
        case (("integral" | "has_integral") as op, _):
            found = area(next(parts)(X), *parts)
            return found if op == "integral" else found is not sympy.nan
        case "implies", _:
            return not next(parts) or next(parts)
        case "if", (condition, a, b):
            is_met = sympy.sympify(value(condition, names, bound)).subs(T, FAR)
            return value(a if is_met else b, names, bound)
    return OPERATIONS[term.op](parts)


def compared(relation):
    def holds(parts):
        a, b = parts
        return not any(side.has(sympy.nan, sympy.zoo) for side in (a, b)) and relation(a, b)

    return holds


def equal(parts):
    a, b = parts
    return (
        sympy.expand_log(a - b, force=True) == 0
        if isinstance(a, sympy.Expr)
        else bool(a) == bool(b)
    )


OPERATIONS = {
    "and": all,
    "or": any,
    "not": lambda parts: not next(parts),
    "add": lambda parts: sympy.Add(*parts),
    "mul": lambda parts: sympy.Mul(*parts),
    "inv": lambda parts: 1 / next(parts),
    "apply": lambda parts: next(parts)(*parts),
    "lt": compared(sympy.Lt),
    "le": compared(sympy.Le),
    "eq": equal,
}


def outcomes(statement, count=30):
    dice = random.Random(0)
    for _ in range(count):
        names = {
            p.name: dice.choice(NUMBERS)
            if p.sort is REAL
            else Lambda(X, dice.choice(PROPERTIES if p.sort.result is BOOL else CURVES))
            for p in statement.parameters
        }
        if "h" in names:
            names["h"] = Lambda(X, names["c"] * names["f"](X) + names["d"] * names["g"](X))
        if value(normal(statement.premise), names):
            yield bool(value(normal(statement.conclusion), names))


@pytest.mark.parametrize("name", NAMES)
def test_an_axiom_of_analysis_holds_on_random_instances(name):
    found = list(outcomes(axiom_statement(name)))
    assert len(found) >= 2 and all(found)


@pytest.mark.parametrize(
    "name", ["limit_definition", "least_upper_bound", "integral_nonnegative", "integral_reversed"]
)
def test_the_same_instances_show_it_false_without_its_hypothesis(name):
    assert not all(outcomes(axiom_statement(name).without({"premise"})))
