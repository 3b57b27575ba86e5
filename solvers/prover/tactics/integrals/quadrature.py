"""What floating point makes of a closed formula about integrals. It only says what to try."""

import math
from fractions import Fraction
from functools import cache

from certificates.language.normal import build, value_at
from certificates.language.sorts import REAL
from certificates.language.terms import TRUE, Term, number, rewrite, truth, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.shapes import visible

_X = variable("#x", REAL)
_PIECES = 6
_TOLERANCE = 1e-5


@cache
def _quadrature(f: Term, a: Term, b: Term) -> float:
    """nan if the integral seems not to exist."""
    from mpmath import fp

    body, low, high = value_at(f, _X), samples.approximate(a, {}), samples.approximate(b, {})
    cuts = [low + (high - low) * k / _PIECES for k in range(_PIECES + 1)]

    def height(x: float) -> float:
        y = samples.approximate(body, {_X: x})
        return 0.0 if x in (low, high) and not math.isfinite(y) else y

    if not math.isfinite(high - low):
        return math.nan
    value, error = fp.quad(height, cuts, error=True, maxdegree=4)
    return value if error < 1e-2 * (1 + abs(value)) and abs(value) < 1e12 else math.nan


def _is_blurred(comparison: Term) -> bool:
    gap = samples.approximate(estimated(poly.slack(comparison)), {})
    return abs(gap) <= _TOLERANCE * (
        1 + abs(samples.approximate(estimated(comparison.args[0]), {}))
    )


def estimated(formula: Term) -> Term:
    """With a number for each integral. Sides that nearly agree are taken to be equal."""

    def leaf(part: Term, _: int) -> Term | None:
        if part.op in ("integral", "has_integral") and not part.free:
            if any(
                u is not _X for u in samples.unknowns([value_at(part.args[0], _X), *part.args[1:]])
            ):
                return part
            exists = math.isfinite(value := _quadrature(*part.args))
            if part.op == "has_integral":
                return truth(exists)
            return number(Fraction(value)) if exists else part
        if part.op == "all" and part.args[0].data is REAL:
            return TRUE  # where an integrand lacks a value, so does the quadrature
        if part.op in ("lt", "le", "eq") and poly.positive_form(part) and _is_blurred(part):
            return truth(part.op != "lt")
        return part if part.op == "lambda" else None

    has_integrals = visible([formula], "integral", "has_integral")
    return build("checked", rewrite(formula, leaf)) if has_integrals else formula
