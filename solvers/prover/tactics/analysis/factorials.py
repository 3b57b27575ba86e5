"""Write binomials as factorials, and each factorial or whole power by the lowest of its kind."""

import math
from fractions import Fraction
from functools import partial

from certificates.kernel import rules
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.shapes import visible
from solvers.prover.tactics.algebra.inference import (
    Rewrite,
    infer,
    need,
    onto,
    respelt,
    simplified,
)
from solvers.prover.tactics.algebra.regions import Region

_FARTHEST = 8


def is_stepped(term: Term) -> bool:
    is_power = term.op == "pow" and term.args[1].sort is INT and not is_interpreted(term)
    return is_power or term.op in ("factorial", "comb")


def stepped_terms(term: Term) -> list[Term]:
    return list(filter(is_stepped, visible([term], "factorial", "comb", "pow")))


def _kind(term: Term) -> tuple[tuple[Term, ...], Fraction]:
    """What it shares with terms that are some steps away, and its offset."""
    top = poly.expand(term.args[-1])
    offset = top.get((), Fraction(0))
    return (*term.args[:-1], poly.as_term(poly.minus(top, poly.constant(offset)))), offset


def _as_factorials(region: Region, term: Term) -> Rewrite | None:
    if not is_stepped(term):
        return None
    if (neat := tuple(map(poly.tidy, term.args))) != term.args:
        return respelt(term, *neat)
    if term.op == "factorial" and neat[0].op == "number" and 0 <= neat[0].data <= 30:
        value = number(math.factorial(int(neat[0].data)))
        return value, need(rules.compute(build("eq", term, value)))
    if term.op != "comb":
        return None
    n, k = neat
    if not region.shows(build("le", k, n)):
        return region.law("comb_beyond", term, n, k)
    whole, *parts = (build("factorial", x) for x in (n, k, build("sub", n, k)))
    facts = region.by("comb_value", n, k), *map(region.positive, parts)
    found = infer("a*b*c == d and 0 < b and 0 < c => a == d/b/c", (term, *parts, whole), *facts)
    return found.conclusion.args[1], found


def _lowered(region: Region, least: dict[tuple[Term, ...], Fraction], term: Term) -> Rewrite | None:
    if not is_stepped(term) or term.op == "comb":
        return None
    kind, offset = _kind(term)
    if kind[-1] is ZERO or not 0 < offset - least.get(kind, offset) <= _FARTHEST:
        return None
    before = build("sub", term.args[-1], ONE)
    axiom = "power_step" if term.op == "pow" else "factorial_step"
    return region.law(axiom, term, *term.args[:-1], before)


def aligned(region: Region, term: Term) -> Rewrite:
    first = simplified(term, partial(_as_factorials, region))
    kinds = [_kind(part) for part in stepped_terms(first[0]) if part.op != "comb"]
    least = dict(sorted(kinds, key=lambda pair: -pair[1]))
    return onto(term, first, simplified(first[0], partial(_lowered, region, least)))
