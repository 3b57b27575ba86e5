"""Try a formula at random points, and take on premises until it no longer fails."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from certificates.language.terms import Term, make, subterms
from certificates.reading.documents.premises import Premise, premises, setting
from certificates.reading.documents.readings import Formula, Reading
from solvers.scanning.random_points import Budget, Points, Regime
from solvers.search.cells import Cells

_ENOUGH, _ENOUGH_IF_SMOOTH = 30, 8
_MOST_PREMISES, _NUDGES = 6, 60
_REGIMES: tuple[Regime, ...] = "any", "usual"
"""The second, whose values are all positive, is for a formula that seldom has a value."""
_RESERVE = 250_000
EQUAL = 1e-9
"""A slack below this comes from two sides that are equal, as when their sums are empty."""
_BRANCHES = {"abs", "min", "max", "if", "floor", "ceil", "maximum", "minimum", "sqrt", "real_pow"}


def branches(term: Term, *others: str) -> bool:
    """Whether an equation may hold in one region and fail in another."""
    return any(inner.op in _BRANCHES or inner.op in others for inner in subterms(term))


@dataclass(frozen=True)
class Result:
    holds: bool | None
    """None if no point was found at which the formula has a value."""
    chosen: tuple[Premise, ...] = ()
    fails_at: Cells | None = None


class Trial:
    def __init__(self, reading: Reading, budget: Budget) -> None:
        self.reading, self.goal = reading, reading.formula
        self.sampler = Points(reading.unknowns, budget)

    @cached_property
    def premises(self) -> list[Premise]:
        return list(premises(self.reading, self.goal))

    @cached_property
    def signs(self) -> list[Premise]:
        return [premise for premise in self.premises if premise.fact is None]

    @cached_property
    def positive_points(self) -> list[Cells]:
        return list(self.points(self.goal, self.signs, 4)) or list(self.points(self.goal, (), 4))

    @cached_property
    def causes(self) -> set[str]:
        """The unknowns on which the difference between the two sides depends."""
        sampler, (left, right) = self.sampler, self.goal.term.args
        gap, found = make("sub", left, right), set[str]()
        for cells in self.positive_points[:2]:
            before, size = sampler.value(gap, cells), sampler.value(left, cells)
            for source in sorted(sampler.sources(gap) - found):
                after = sampler.value(gap, sampler.stretched(cells, source, 0.6))
                if (
                    before is None
                    or after is None
                    or size is None
                    or abs(after - before) > 1e-9 * (abs(size) + abs(before))
                ):
                    found.add(source)
        return found

    def facts(self, goal: Formula, chosen: Sequence[Premise]) -> list[Term]:
        """A letter's sign is not among them, as it is drawn with that sign."""
        roles = self.reading.unknowns.roles
        stated = [premise.formula.term for premise in chosen if premise.key not in roles]
        return [*setting([*(premise.formula for premise in chosen), goal]), *stated]

    def points(
        self, goal: Formula, chosen: Sequence[Premise], count: int, regime: Regime = "any"
    ) -> Iterator[Cells]:
        self.sampler.regime = regime
        self.sampler.positive = {p.key for p in chosen if p.fact is None}
        return self.sampler.points(self.facts(goal, chosen), goal.term, count)

    def descended(
        self, goal: Formula, chosen: Sequence[Premise], points: Sequence[Cells]
    ) -> tuple[float, Cells]:
        """The least slack that is found by moving on from the tightest point, and where."""
        sampler, facts = self.sampler, self.facts(goal, chosen)
        slacks = [(sampler.slack(goal.term, cells) or 1.0, cells) for cells in points]
        least, best = min(slacks, key=lambda pair: (0 < pair[0] < EQUAL, pair[0]))
        for _ in range(_NUDGES):
            if least < 0 or sampler.budget.left < _RESERVE:
                break
            slack = sampler.slack(goal.term, cells := sampler.nudged(best, goal.term))
            is_better = slack is not None and slack < least and not 0 < slack < EQUAL
            if slack and is_better and all(sampler.holds(fact, cells) for fact in facts):
                least, best = slack, cells
        return least, best

    def tried(self, goal: Formula, chosen: Sequence[Premise]) -> Result:
        is_smooth = goal.term.op == "eq" and not branches(goal.term)
        found, count = list[Cells](), _ENOUGH_IF_SMOOTH if is_smooth else _ENOUGH
        for regime in _REGIMES:
            for cells in self.points(goal, chosen, count if goal.term.free else 1, regime):
                found.append(cells)
                if not self.sampler.holds(goal.term, cells):
                    return Result(False, tuple(chosen), cells)
            if len(found) > 2:
                break
        if len(found) < (3 if goal.term.free else 1):
            return Result(None, tuple(chosen))
        if goal.term.op != "eq" and goal.term.free:
            slack, cells = self.descended(goal, chosen, found)
            if slack < 0:
                return Result(False, tuple(chosen), cells)
        return Result(True, tuple(chosen))

    def is_hopeless(self, facts: Sequence[Premise]) -> bool:
        """Whether some unknown, of which no fact speaks, is enough to make the link fail."""
        sampler = self.sampler
        spoken = set[str]().union(*(sampler.sources(fact.formula.term) for fact in facts))
        for source in sorted(self.causes - spoken):
            for by in (1e3, 1e-3):
                moved = (sampler.stretched(cells, source, by) for cells in self.positive_points)
                if all(sampler.holds(self.goal.term, cells) is False for cells in moved):
                    return True
        return False

    def useful(self) -> list[Premise]:
        """The premises that may make the link hold."""
        goal, sampler = self.goal.term, self.sampler
        facts = [p for p in self.premises if p.fact is not None and p.formula.term.free & goal.free]
        if goal.op == "eq" and not branches(goal):
            facts = [
                p for p in facts if p.formula.term.op == "eq" or not sampler.sources(p.formula.term)
            ]
        elif goal.op != "eq":
            facts = [
                p
                for p in facts
                if not any(t.op == "all" for t in subterms(p.formula.term))
                or p.fact
                and p.fact.relation != "="
            ]
        return [] if self.is_hopeless(facts) else [*facts, *self.signs]

    def settled(self, goal: Formula, offered: Sequence[Premise] | None = None) -> Result:
        """Each point at which it fails calls for the first premise that is false there."""
        result = self.tried(goal, ())
        if result.fails_at is None:
            return result
        if offered is None:
            usual = self.settled(goal, [sign for sign in self.signs if not sign.is_guess])
            return usual if usual.holds else self.settled(goal, self.useful())
        left = list(offered)
        while (
            result.fails_at is not None
            and sum(bool(p.fact) for p in result.chosen) < _MOST_PREMISES
        ):
            cells = result.fails_at
            false = (p for p in left if self.sampler.holds(p.formula.term, cells) is False)
            if (premise := next(false, None)) is None:
                break
            left.remove(premise)
            if (further := self.tried(goal, (*result.chosen, premise))).holds is not None:
                result = further
        for premise in result.chosen[:-1][::-1] if result.holds else ():
            if (fewer := self.tried(goal, [p for p in result.chosen if p is not premise])).holds:
                result = fewer
        return result
