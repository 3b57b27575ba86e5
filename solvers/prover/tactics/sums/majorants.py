"""Bound a sum of explicit terms by one that telescopes, after setting its first terms aside.

Sample points choose among the guesses, so that only a bound that suffices is proved.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, number, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import onward, over, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import (
    Stuck,
    attempt,
    infer,
    need,
    onto,
    rewritten,
    within,
)
from solvers.prover.tactics.algebra.regions import Region, times
from solvers.prover.tactics.logic.substitution import abstracted
from solvers.prover.tactics.sums import antiderivatives, telescoping, termwise

Attack = Callable[[Prover, Goal], Theorem | None]
_SET_ASIDE = (0, 1, 2, 3, 5, 8, 16)
_PLANS = 3
_SECONDS = 5.0
_STOP = variable("#stop", INT)


@dataclass(frozen=True)
class _Sum:
    """The target compares 0 with weight·total + rest."""

    region: Region
    attack: Attack
    comparison: Term
    total: Term
    k: Term
    aside: int = 0

    @property
    def gap(self) -> Term:
        return poly.slack(self.comparison)

    @cached_property
    def weight(self) -> Term:
        return poly.apart(poly.expand(self.gap), self.total)[0]

    @cached_property
    def way(self) -> int:
        """1 if a lower bound on the sum is wanted."""
        return min(self.region.signs(self.weight), default=1)

    @property
    def stop(self) -> Term:
        return self.total.args[0].args[1]

    @property
    def start(self) -> Term:
        return self.index(self.aside)

    def index(self, count: int) -> Term:
        return poly.tidy(build("add", self.total.args[0].args[0], number(count)))

    def term(self, index: Term) -> Term:
        return value_at(self.total.args[1], index)

    def head(self, count: int) -> Term:
        return poly.total(self.term(self.index(j)) for j in range(count))

    def bound(self, primitive: Term) -> Term:
        ends = (replaced(primitive, self.k, poly.tidy(end)) for end in (self.stop, self.start))
        return build("add", self.head(self.aside), build("sub", *ends))

    def step(self, primitive: Term) -> Term:
        return build("sub", onward(primitive, self.k), primitive)

    def shown(self, region: Region, relation: str, term: Term) -> Theorem:
        return need(self.attack(region.prover, region.goal.aiming(build(relation, ZERO, term))))


def _guesses(s: _Sum) -> Iterator[Term]:
    summand, last = s.term(s.k), poly.tidy(build("sub", s.stop, ONE))
    if exact := telescoping.antidifference(summand, s.k):
        yield exact
    claimed = need(poly.root(s.gap, s.total))
    for n in visible([s.stop], "variable"):
        value = poly.root(build("sub", s.stop, s.k), n)
        if n in claimed.free and value and value.sort is INT:
            yield replaced(claimed, n, value)
    if s.comparison.op != "eq":
        yield from antiderivatives.by_integrals(summand, s.k, s.start, last)
        yield from antiderivatives.by_extremes(summand, s.k, s.start, last)


def _holds(term: Term, relation: str, points: Sequence[samples.Point]) -> bool:
    """At every point but where the numbers are too large for floating point."""
    modest = [point for point in points if all(abs(value) < 9 for value in point.values())]
    taken = samples.signs(term, points)
    allowed = {0} if relation == "eq" else {0, 1}
    is_defined = all(samples.signs(term, [point]) is not None for point in modest)
    return bool(points) and taken is not None and taken <= allowed and is_defined


def _points(s: _Sum) -> tuple[list[samples.Point], list[samples.Point]]:
    """Where the range reaches past the terms set aside; and the same, with indices in that part."""
    outer, inner = list[samples.Point](), list[samples.Point]()
    for point in _lengthened(s):
        start, stop = (samples.approximate(end, point) for end in (s.start, s.stop))
        outer += [point] * (start <= stop)
        places = {start, start + 1, (start + stop) // 2, stop - 1}
        inner += [{**point, s.k: place} for place in sorted(places) if start <= place < stop]
    return outer, inner


def _plans(whole: _Sum) -> Iterator[tuple[_Sum, Term]]:
    relation, k = whole.comparison.op, whole.k
    for aside in _SET_ASIDE[: 2 if whole.start.free or relation == "eq" else None]:
        s = replace(whole, aside=aside)
        outer, inner = _points(s)
        for primitive in attempt(lambda: list(_guesses(s))) or ():  # noqa: B023
            s.region.prover.seconds_left()
            margin = times(s.way, build("sub", s.term(k), s.step(primitive)))
            if _holds(replaced(s.gap, s.total, s.bound(primitive)), relation, outer) and _holds(
                margin, relation, inner
            ):
                yield s, primitive


def _lengthened(s: _Sum) -> Iterator[samples.Point]:
    """The points, and some with a far longer range, where a weak bound shows."""
    facts = build("and", *s.region.goal.formulas[1:])
    yield from s.region.points
    for point, n in zip(s.region.points, visible([s.stop], "variable") * 6, strict=False):
        for length in 40.0, 5000.0:
            if samples.approximate(facts, longer := {**point, n: length}) != 0:
                yield longer


def _head(s: _Sum, region: Region, count: int) -> list[Theorem]:
    """Facts that give the sum of the first terms."""
    function, first = s.total.args[1], s.index(0)
    steps = [region.by("sum_step", function, first, s.index(j)) for j in range(count)]
    return [region.by("sum_empty", function, first, first), *steps] if first.free else []


def _short(s: _Sum, count: int, region: Region) -> Theorem:
    """The target, if the range has at most so many terms."""
    target, end = s.region.goal.target, s.index(count)

    def case(inner: Region, is_shorter: bool) -> Theorem:
        if is_shorter and count:
            return _short(s, count - 1, inner)
        if is_shorter:
            value = inner.law("sum_empty", s.total, s.total.args[1], *s.total.args[0].args)
            equal = rewritten(s.gap, s.total, *value)
        else:
            shape = build("sum", build("range", s.total.args[0].args[0], _STOP), s.total.args[1])
            same = inner.follows(build("eq", s.stop, end))
            ended = rewritten(shape, s.stop, end, same, at=_STOP)[1]
            added = inner.close(build("eq", s.total, s.head(count)), ended, *_head(s, inner, count))
            equal = rewritten(s.gap, s.total, s.head(count), added)
            for n in visible([s.stop], "variable")[:1]:
                if (place := poly.root(build("sub", s.stop, end), n)) and place.sort is INT:
                    there = rewritten(equal[0], n, place, inner.close(build("eq", n, place), same))
                    equal = onto(s.gap, equal, there)
        return inner.close(target, equal[1], s.shown(inner, s.comparison.op, equal[0]))

    return region.cases(build("lt", s.stop, end), target, case)


def _long(s: _Sum, primitive: Term, region: Region) -> Theorem:
    """The target, if the range reaches past the terms that are set aside."""
    k, function, relation = s.k, s.total.args[1], s.comparison.op
    domain, bound, step = build("range", s.start, s.stop), s.bound(primitive), s.step(primitive)
    enough = s.shown(region, relation, replaced(s.gap, s.total, bound))
    inside = Region(region.prover, region.goal.knowing(rules.assume(build("member", k, domain))))
    kind, sides = "eq" if relation == "eq" else "le", (step, s.term(k))[:: s.way]
    each = s.shown(inside, kind, build("sub", *sides[::-1]))
    each = rules.generalise(k, domain, inside.close(build(kind, *sides), each))
    lemma = "sum_equal" if relation == "eq" else "sum_monotone"
    facts = [
        region.prover.use(lemma, *(over(k, side) for side in sides), *domain.args),
        each,
        region.by("sum_telescopes", over(k, primitive), *domain.args),
    ]
    for end in domain.args:
        same = region.close(build("eq", end, poly.tidy(end)))
        facts.append(rewritten(primitive, end, poly.tidy(end), same, at=k)[1])
    if s.aside:
        first = s.total.args[0].args[0]
        facts += [region.by("sum_split", function, first, *domain.args), *_head(s, region, s.aside)]
    moved = times(s.way, build("sub", s.total, bound))
    moved_by = region.close(build(kind, ZERO, moved), *facts)
    terms = moved, times(s.way, s.weight), replaced(s.gap, s.total, bound), s.gap
    if relation == "eq":
        found = infer("0 == a and 0 == c and d == c + a*b => 0 == d", terms, moved_by, enough)
    else:
        law = "0 <= a and 0 <= b and 0 ? c and d == c + a*b => 0 ? d"
        signed = s.shown(region, "le", terms[1])
        found = infer(law, terms, moved_by, signed, enough, relation=relation)
    return region.close(region.goal.target, found)


def _follow(s: _Sum, primitive: Term) -> Theorem:
    def case(region: Region, is_long: bool) -> Theorem:
        return _long(s, primitive, region) if is_long else _short(s, max(s.aside - 1, 0), region)

    found = s.region.cases(build("le", s.start, s.stop), s.region.goal.target, case)
    how = f"compare the terms from {s.start} on with the differences of {primitive}"
    return s.region.prover.remark(found, how)


def _compare(whole: _Sum) -> Theorem:
    for _, plan in zip(range(_PLANS), _plans(whole), strict=False):
        if found := attempt(partial(_follow, *plan)):
            return found
    raise Stuck


def by_majorant(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """`attack` is how a comparison with no sum in it is tried."""
    comparison, totals = poly.positive_form(goal.target), sums_in([goal.target])
    if comparison is None or len(totals) != 1 or not poly.root(poly.slack(comparison), *totals):
        return None
    whole = _Sum(Region(prover, goal), attack, comparison, totals[0], prover.fresh(INT))
    return within(prover, _SECONDS, partial(_compare, whole)) if _is_explicit(whole) else None


def _is_explicit(s: _Sum) -> bool:
    return all(s.k not in part.free or part is s.k for part in samples.unknowns([s.term(s.k)]))


def _usual_bounds(s: _Sum, way: int) -> Iterator[Term]:
    """Lower bounds, or for the way -1 upper bounds, that seem to hold at every length."""
    comparison = build("le", ZERO, times(way, s.total))
    for aside in 0, 1:
        part = replace(s, comparison=comparison, aside=aside)
        outer, inner = _points(part)
        for primitive in _guesses(part):
            margin = times(way, build("sub", s.term(s.k), part.step(primitive)))
            bound = part.bound(primitive)
            if _holds(margin, "le", inner) and _holds(bound, "le", outer):
                yield bound


def _separately(sums: list[_Sum]) -> Theorem:
    region, gap, totals = sums[0].region, sums[0].gap, [s.total for s in sums]
    ways = []
    for total in totals:
        low, high = (replaced(gap, total, number(n)) for n in (2, 3))
        ways.append(min(region.signs(build("sub", high, low)), default=1))
    points = list(_lengthened(sums[0]))
    for bounds in itertools.product(*map(_usual_bounds, sums, ways)):
        if _holds(
            reduce(lambda t, pair: replaced(t, *pair), zip(totals, bounds, strict=True), gap),
            "le",
            points,
        ):
            facts = []
            for s, way, bound in zip(sums, ways, bounds, strict=True):
                goal = region.goal.aiming(build("le", *(bound, s.total)[::way]))
                facts.append(need(by_majorant(region.prover, goal, s.attack)))
            attack = partial(sums[0].attack, region.prover)
            return need(abstracted(region.prover, region.goal.knowing(*facts), totals, attack))
    raise Stuck


def by_majorants(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """For several sums, or one under a function: bound each by itself."""
    comparison, totals = poly.positive_form(goal.target), sums_in([goal.target])
    if comparison is None or comparison.op == "eq" or not 0 < len(totals) <= 3:
        return None
    region = Region(prover, goal.knowing(*termwise.signs(prover, goal)))
    sums = [_Sum(region, attack, comparison, total, prover.fresh(INT)) for total in totals]
    is_linear = len(totals) == 1 and poly.root(poly.slack(comparison), *totals)
    if is_linear or not all(map(_is_explicit, sums)):
        return None
    return within(prover, _SECONDS, partial(_separately, sums))
