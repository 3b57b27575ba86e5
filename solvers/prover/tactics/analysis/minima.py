"""Move one of several variables to where the function is least: a boundary or a critical point."""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import cache, partial

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, number, subterms
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.samples import Point
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, need, rewritten, signed_as
from solvers.prover.tactics.algebra.rational import cleared
from solvers.prover.tactics.algebra.regions import Region, times
from solvers.prover.tactics.algebra.roots import Signer
from solvers.prover.tactics.analysis import slopes
from solvers.prover.tactics.analysis.slopes import HOLE, Quotient

_PLANS = 3
_INVERSES = {"exp": "log", "log": "exp"}


def solutions(term: Term, x: Term) -> Iterator[Term]:
    """The x at which the term is 0, if it is linear in x, or in one exp, log or root of x."""
    if root := poly.root(term, x):
        yield root
    for part in subterms(term):
        is_invertible = part.op in ("exp", "log", "sqrt", "inv") and x in slopes.leaves(part)
        if is_invertible and (value := poly.root(term, part)) and x not in slopes.leaves(value):
            if part.op == "sqrt":
                inner = build("mul", value, value)
            else:
                inner = build(_INVERSES.get(part.op, "inv"), value)
            yield from solutions(build("sub", part.args[0], inner), x)


def _balances(term: Term, x: Term) -> Iterator[Term]:
    """Where two powers of x balance, if the term is a·x**p - b·x**q."""
    log, groups = build("log", x), dict[Term, poly.Polynomial]()
    for monomial, c in poly.expand(term).items():
        power, rest = ZERO, []
        for atom, n in monomial:
            share = poly.apart(poly.expand(atom.args[0]), log)[0] if atom.op == "exp" else ZERO
            power = build("add", power, times(n, ONE if atom is x else share))
            rest += [(atom, n)] * (atom is not x and share is ZERO)
        groups[poly.tidy(power)] = poly.plus(groups.get(poly.tidy(power), {}), {tuple(rest): c})
    if len(groups) == 2 and any(power.free for power in groups):
        (p, a), (q, b) = ((power, poly.as_term(weight)) for power, weight in groups.items())
        if x not in slopes.leaves(poly.total([p, a, q, b])):
            ratio = build("neg", build("div", b, a))
            yield build("exp", build("div", build("log", ratio), poly.tidy(build("sub", p, q))))


def _boundaries(region: Region, x: Term) -> Iterator[Term]:
    for fact in region.goal.formulas[:0:-1]:
        comparison = poly.positive_form(fact)
        if comparison and comparison.op != "eq" and x in slopes.leaves(comparison):
            gap = poly.slack(comparison)
            yield from solutions(gap, x)
            if form := attempt(lambda: cleared(region.dry, gap)):  # noqa: B023
                yield from solutions(form.numerator, x)
    if x.op == "floor":
        yield from (x.args[0], build("sub", x.args[0], ONE))


def _anchors(region: Region, h: Quotient) -> list[Term]:
    x, arguments = h.x, [f for f in slopes.functions(h.term) if len(f.args) == 1]
    edges = [build("sub", f.args[0], ONE if f.op == "log" else ZERO) for f in arguments]
    roots = [root for edge in (*h.slope_factors, *edges) for root in solutions(edge, x)]
    roots += [root for factor in h.slope_factors for root in _balances(factor, x)]
    others = [leaf for leaf in slopes.leaves(h.term) if leaf is not x]
    # That x lies to one side of the term's own root is the very question.
    inner = [a for a in (ZERO, ONE, *others, *roots) if a is not poly.root(h.term, x)]
    found = dict.fromkeys([*inner, *_boundaries(region, x)])
    return [a for a in found if all(len(region.signs(d)) == 1 for d in visible([a], "inv"))]


def _is_lowest(h: Quotient, anchor: Term, point: Point, share: float) -> bool | None:
    """Whether the quotient rises from the anchor to this point. None if floats cannot tell."""
    start, end = samples.approximate(anchor, point), samples.approximate(h.x, point)
    if not math.isfinite(start):
        return False
    between = [{**point, HOLE: start + share * (end - start)}] * (start != end)
    rise = samples.signs(times(1 if end > start else -1, h.slope(HOLE)), between)
    lowest = rise if rise is None or -1 in rise else samples.signs(h.at(anchor), [point])
    return None if lowest is None else -1 not in lowest


def by_least_value(
    region: Region, term: Term, relation: str, sign: Signer, may_split: bool = True
) -> Theorem:
    """Where the least value is at different anchors in different parts, split on their order."""
    found = [h for x in slopes.leaves(term) for h in slopes.quotients(region, term, x)]
    found.sort(key=lambda h: h.difficulty)
    anchors, everywhere = [_anchors(region, h) for h in found], range(len(region.points))

    @cache
    def verdict(i: int, anchor: Term, n: int) -> bool | None:
        share = slopes.BETWEEN[n % len(slopes.BETWEEN)]
        return _is_lowest(found[i], anchor, region.points[n], share)

    def fits(i: int, anchor: Term, part: Sequence[int]) -> bool:
        is_sound = all(verdict(i, anchor, n) is not False for n in part)
        return is_sound and 3 * sum(verdict(i, anchor, n) is None for n in part) <= len(part)

    def plans(part: Sequence[int]) -> Iterator[tuple[Quotient, Term]]:
        region.prover.seconds_left()
        for i, h in enumerate(found):
            if anchor := next((a for a in anchors[i] if fits(i, a, part)), None):
                yield h, anchor

    present = set(slopes.leaves(term))
    # An anchor that brings in other variables seldom leaves an easier problem.
    ranked = sorted(plans(everywhere), key=lambda plan: not present >= {*slopes.leaves(plan[1])})
    for h, anchor in ranked[:_PLANS]:
        if proof := attempt(partial(slopes.from_anchor, region, h, anchor, relation, sign)):
            return proof

    def splits() -> Iterator[Term]:
        pairs = (pair for some in anchors[:4] for pair in itertools.combinations(some[::-1], 2))
        for guard in dict.fromkeys(build("le", *pair) for pair in pairs):
            values = [samples.approximate(guard, point) for point in region.points]
            sides = [[n for n in everywhere if values[n] == truth] for truth in (0, 1)]
            parts = min(map(len, sides)) > 2 and all(map(math.isfinite, values))
            if parts and all(next(plans(side), None) for side in sides):
                yield guard

    def in_part(case: Region, _: bool) -> Theorem:
        return by_least_value(case, term, relation, sign, may_split=False)

    for guard in itertools.islice(splits(), _PLANS if may_split else 0):
        if proof := attempt(partial(region.cases, guard, build(relation, ZERO, term), in_part)):
            return proof
    raise Stuck


def by_whole_bound(region: Region, term: Term, relation: str, sign: Signer) -> Theorem:
    """Where a floor's error of up to 1 is too much to lose, use the whole number that it is."""
    floor = need(next((leaf for leaf in slopes.leaves(term) if leaf.op == "floor"), None))
    x, lower = floor.args[0], build("sub", floor.args[0], ONE)
    way = min(region.signs(build("sub", term, replaced(term, floor, lower))), default=1)
    coarse = replaced(term, floor, lower if way > 0 else x)
    lost = [point for point in region.points if samples.signs(coarse, [point]) == {-1}]
    values = {int(samples.approximate(floor, point)) for point in lost}
    if not 0 < len(values) <= _PLANS or len(lost) == len(region.points) and len(values) > 1:
        raise Stuck
    whole, target = number(min(values)), build(relation, ZERO, term)
    below, above = build("lt", x, whole), build("le", build("add", whole, ONE), x)

    def level(case: Region, is_above: bool) -> Theorem:
        if is_above:
            return sign(case, term, relation)
        equal = rewritten(term, floor, whole, case.follows(build("eq", floor, whole)))
        return signed_as(term, equal, sign(case, equal[0], relation), relation)

    def first(case: Region, is_below: bool) -> Theorem:
        return sign(case, term, relation) if is_below else case.cases(above, target, level)

    return region.cases(below, target, first)
