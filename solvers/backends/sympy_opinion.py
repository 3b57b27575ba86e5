"""SymPy's opinion on an identity, and on the kernel's derivative of a function."""

import random
from fractions import Fraction
from typing import Any

import sympy

from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Undefined, evaluate
from certificates.language.normal import normal
from certificates.language.sorts import INT, REAL
from certificates.language.statements import Instance
from certificates.language.terms import Term, number
from solvers.backends.symbolic import Inexpressible, symbol, to_sympy

_DIGITS = 50
_TOLERANCE = sympy.Rational(1, 10**30)
_POINTS = 8


def on_identity(equation: Term, point: Instance | None) -> str:
    """An equation may need its hypotheses, so SymPy can disagree only where they hold."""
    return _compare(equation.args[0], equation.args[1], [] if point is None else [point])


def on_derivative(derivative: Term) -> str:
    draw, variables = random.Random(0), sorted(derivative.free, key=str)
    points = [
        {v.name: number(Fraction(draw.randint(1, 9), 1 if v.sort is INT else 7)) for v in variables}
        for _ in range(_POINTS)
    ]
    return _compare(derivative, normal(derivative), points)


def _compare(left: Term, right: Term, points: list[Any]) -> str:
    try:
        difference = to_sympy(left) - to_sympy(right)
    except Inexpressible:
        return "undecided"
    if any(_differs(difference, left, right, point) for point in points):
        return "disagreed"
    for form in (sympy.expand, sympy.cancel, lambda d: sympy.simplify(d.rewrite(sympy.exp))):
        if difference == 0 or form(difference) == 0:
            return "agreed"
    return "undecided"


def _differs(difference: Any, left: Term, right: Term, point: Instance) -> bool:
    variables = left.free | right.free
    if any(v.sort not in (INT, REAL) or v.name not in point for v in variables):
        return False
    try:
        evaluate(left, point), evaluate(right, point)
        values = {symbol(v): to_sympy(point[v.name]) for v in variables}
        gap = difference.subs(values).evalf(_DIGITS, strict=True)
    except (Undefined, Undecided, Inexpressible, sympy.core.evalf.PrecisionExhausted):
        return False
    return bool(gap.is_Float and abs(gap) > _TOLERANCE)
