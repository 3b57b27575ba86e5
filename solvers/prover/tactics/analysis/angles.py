"""Write sines and cosines as polynomials in those of a few unit angles."""

import math
from collections.abc import Callable
from fractions import Fraction

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ZERO, Term, number, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.tactics.algebra.inference import Rewrite, infer, onto, respelt, rewritten
from solvers.prover.tactics.algebra.regions import Region, times

_HIGHEST_MULTIPLE = 8
_ARGUMENT = variable("#argument", REAL)
_PI = build("pi")
_SPECIAL = tuple(Fraction(1, n) for n in (6, 4, 3, 2))


def _split(region: Region, term: Term, a: Term, b: Term) -> Rewrite:
    """The function at a + b, which is its argument."""
    first = respelt(term, build("add", a, b))
    return onto(term, first, region.law(f"{term.op}_add", first[0], a, b))


def _by_lemma(region: Region, term: Term, lemma: str, angle: Term, *arguments: Term) -> Rewrite:
    """The lemma's value for the function, whose argument it spells as `angle`."""
    first = respelt(term, angle)
    return onto(term, first, region.law(lemma, first[0], *arguments))


def of_angle(region: Region, units: dict[poly.Monomial, Fraction], term: Term) -> Rewrite | None:
    """One step for a sine or a cosine. `units` give the angle of which each is a multiple."""
    (u,) = term.args
    if (neat := poly.tidy(u)) is not u:
        return respelt(term, neat)
    if u is ZERO:
        return region.law(f"{term.op}_zero", term)
    if u.op == "add":
        return _split(region, term, *u.args)
    if u.op in ("arctan", "arcsin"):
        return region.law(f"sin_cos_of_{u.op}", term, *u.args)
    ((monomial, weight),) = poly.expand(u).items()
    angle = poly.monomial_term(monomial)
    if weight < 0:
        opposite = poly.as_term({monomial: -weight})
        return _by_lemma(region, term, "sin_cos_negative", times(-1, opposite), opposite)
    unit = units.get(monomial, weight)
    if angle is _PI:
        if weight in _SPECIAL:
            return region.law("sin_cos_of_special_angles", term)
        unit = Fraction(1, 2)
    elif (turns := poly.apart(poly.expand(u), _PI)[0]).sort is INT and turns is not ZERO:
        if (half := poly.as_term({m: c / 2 for m, c in poly.expand(turns).items()})).sort is INT:
            whole = build("mul", times(2, half), _PI)
            return _by_lemma(region, term, "sin_cos_of_whole_turns", whole, half)
        return _by_lemma(region, term, "sin_cos_of_half_turns", build("mul", turns, _PI), turns)
    if not monomial or not 1 < weight / unit <= _HIGHEST_MULTIPLE:
        return None
    return _split(region, term, *(poly.as_term({monomial: c}) for c in (weight - unit, unit)))


def of_inverse(region: Region, term: Term, vanishes: Callable[[Term], Theorem]) -> Rewrite | None:
    """The value of arctan or arcsin, where it is a special angle."""
    (u,) = term.args
    if (neat := poly.tidy(u)) is not u:
        return respelt(term, neat)
    if u is ZERO:
        return region.law(f"{term.op}_zero", term)
    turns = math.nan if u.free else samples.approximate(term, {}) / math.pi
    share = next((s for s in _SPECIAL if math.isclose(s, abs(turns))), None)
    if share is None:
        return None
    angle = build("mul", number(share if turns > 0 else -share), _PI)
    value, lemma = build("sin", angle), "arcsin_undoes_sin"
    if term.op == "arctan":
        value, lemma = build("div", value, build("cos", angle)), "arctan_undoes_tan"
    same = infer("a - b == 0 => a == b", (u, value), vanishes(build("sub", u, value)))
    first = rewritten(build(term.op, _ARGUMENT), u, value, same, at=_ARGUMENT)
    return onto(term, first, region.law(lemma, first[0], angle))
