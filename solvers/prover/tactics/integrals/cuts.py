"""Guess the points at which an interval should be cut: where a term is 0."""

import math
from collections.abc import Iterator

from certificates.language.normal import build, value_at
from certificates.language.sorts import REAL
from certificates.language.terms import ZERO, Term, number, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.algebra.inference import attempt
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.analysis.canonical import canonical

_X = variable("#cut", REAL)


def signs_of_unknowns(region: Region, term: Term) -> dict[Term, int]:
    taken = {u: region.signs(u) for u in samples.unknowns([term])}
    return {u: min(seen) for u, seen in taken.items() if len(seen) == 1}


def _inverted(term: Term, x: Term, value: Term) -> Iterator[Term]:
    """Where a term may have this value, if x stands once in it, under functions with inverses."""
    moving = [part for part in term.args if x in part.free]
    other = next((part for part in term.args if x not in part.free), ZERO)
    values = []
    match term.op if len(moving) == 1 else None:
        case "add" | "mul":
            values = [build("sub" if term.op == "add" else "div", value, other)]
        case "exp" | "inv" if value is not ZERO:
            values = [build("log" if term.op == "exp" else "inv", value)]
        case "log":
            values = [build("exp", value)]
        case "pow" if term.args[1] is number(2):
            values = [root := build("sqrt", value), build("neg", root)]
        case "pow" if term.args[1] is other and other.op != "number" and value is not ZERO:
            values = [build("pow", value, build("inv", other))]
    yield from [value] if term is x else ()
    for each in values:
        yield from _inverted(moving[0], x, poly.tidy(each))


def zeros_of(region: Region, term: Term, x: Term, a: Term, b: Term) -> list[Term]:
    """Some may lie outside the interval from a to b."""
    if root := poly.root(term, x):
        return [root]
    roots = [
        c
        for c in _inverted(term, x, ZERO)
        if all(math.isfinite(samples.approximate(c, point)) for point in region.points)
    ]
    if roots:
        return [attempt(lambda: canonical(region.dry, c)[0]) or c for c in roots]  # noqa: B023
    from solvers.backends.integrating import zeros  # late, as it loads SymPy

    return zeros(term, x, a, b)


def breaks(prover: Prover, goal: Goal, f: Term) -> list[Term]:
    """Points at which an integrand may change its branch."""
    guards = (choice.args[0] for choice in visible([value_at(f, _X)], "if"))
    gaps = (poly.slack(c) for c in visible(guards, "lt", "le") if _X in c.free)
    return [c for gap in gaps for c in zeros_of(Region(prover, goal.aiming(gap)), gap, _X, _X, _X)]
