"""Simpler functions that seem to lie above an integrand which is not negative."""

from collections.abc import Callable, Iterator

from certificates.language.normal import build
from certificates.language.terms import ONE, Term, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.algebra.regions import Region

Mean = Callable[[Term], Term | None]
"""A function's mean over the interval, if that has a closed form."""


def _candidates(body: Term, x: Term, ends: tuple[Term, ...], mean: Mean) -> Iterator[Term]:
    def parts(*ops: str) -> list[Term]:
        return [part for part in visible([body], *ops) if x in part.free]

    for root in parts("sqrt"):
        if (c := mean(u := root.args[0])) is not None:
            tangent = build("div", build("add", u, c), build("mul", number(2), build("sqrt", c)))
            yield replaced(body, root, tangent)
    for quotient in (q for q in parts("inv") if q.args[0].op == "add"):
        each = [replaced(body, quotient, build("inv", term)) for term in quotient.args[0].args]
        yield from (*each, build("min", *each))
    for log in parts("log"):
        yield replaced(body, log, poly.tidy(build("sub", log.args[0], ONE)))
    for part in parts("inv", "exp", "pow"):
        yield from (replaced(body, part, replaced(part, x, end)) for end in ends)


def majorants(
    inside: Region, body: Term, x: Term, ends: tuple[Term, ...], mean: Mean
) -> Iterator[Term]:
    """By the tangent to a root at the mean, or with a term dropped or a factor held at an end."""
    if not inside.points or not samples.never_negative(body, inside.points):
        return
    for g in _candidates(body, x, ends, mean):
        if x in g.free and samples.never_negative(build("sub", g, body), inside.points):
            yield g
