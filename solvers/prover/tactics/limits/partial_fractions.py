"""Partial fractions of a rational function of an index, whose poles are rational or symbolic."""

from collections.abc import Mapping
from fractions import Fraction

from certificates.language.normal import build
from certificates.language.terms import ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.monomials import Polynomial

Pole = tuple[Term, int]
"""(r, j) stands for 1/(k + r)**j. With j = 0, the coefficient is a polynomial in k."""
Fractions = Mapping[Pole, Polynomial]
WHOLE: Pole = ZERO, 0


def added(*summands: Fractions) -> Fractions:
    total: dict[Pole, Polynomial] = {}
    for summand in summands:
        for pole, c in summand.items():
            total[pole] = poly.plus(total.get(pole, {}), c)
    return {pole: c for pole, c in total.items() if c}


def scaled(f: Fractions, factor: Polynomial) -> Fractions:
    return {pole: poly.times(c, factor) for pole, c in f.items()}


def divided(f: Fractions, r: Term, k: Term) -> Fractions:
    """f/(k + r)."""
    return added(*(_divided(pole, c, r, k) for pole, c in f.items()))


def _divided(pole: Pole, c: Polynomial, r: Term, k: Term) -> Fractions:
    s, j = pole
    if not j:
        quotient = {lowered(m, k): value for m, value in c.items() if k in dict(m)}
        if not quotient:
            return {(r, 1): c}
        rest = poly.minus(c, poly.times(quotient, poly.expand(build("add", k, r))))
        return added({WHOLE: quotient}, _divided(WHOLE, rest, r, k))
    if s is r:
        return {(r, j + 1): c}
    share = poly.times(c, poly.expand(build("inv", poly.tidy(build("sub", r, s)))))
    lower = _divided((s, j - 1) if j > 1 else WHOLE, poly.minus({}, share), r, k)
    return added({pole: share}, lower)


def lowered(monomial: poly.Monomial, k: Term) -> poly.Monomial:
    return tuple((f, p - (f is k)) for f, p in monomial if (f, p) != (k, 1))


def linear_factors(denominator: Term, k: Term) -> tuple[Term, list[Term]] | None:
    """c and the r's, where the denominator is c times the product of the k + r."""
    polynomial = poly.expand(denominator)
    weight, rest = poly.apart(polynomial, k)
    if k not in weight.free | rest.free and weight is not ZERO:
        return weight, [poly.tidy(build("div", rest, weight))]
    if any(factor is not k for monomial in polynomial for factor, _ in monomial):
        return None
    from flint import fmpq, fmpq_poly

    degree = max(dict(monomial).get(k, 0) for monomial in polynomial)
    values = [polynomial.get(((k, d),) if d else (), Fraction(0)) for d in range(degree + 1)]
    roots = fmpq_poly([fmpq(v.numerator, v.denominator) for v in values]).roots()
    found = [number(-Fraction(int(r.p), int(r.q))) for r, times in roots for _ in range(times)]
    return (number(values[-1]), found) if len(found) == degree else None
