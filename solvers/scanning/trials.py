"""Try a formula at random points, and take on premises until it no longer fails."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from certificates.language.terms import Term
from certificates.reading.documents.premises import Premise, premises, setting
from certificates.reading.documents.readings import Formula, Reading
from solvers.scanning.points import Points, Regime
from solvers.search.cells import Cells

_ENOUGH = 40
_MOST_PREMISES = 8


@dataclass(frozen=True)
class Result:
    holds: bool | None
    """None if no point was found at which the formula has a value."""
    chosen: tuple[Premise, ...] = ()
    fails_at: Cells | None = None


class Trial:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.goal = reading, reading.formula
        self.sampler = Points(reading.unknowns)

    @cached_property
    def premises(self) -> list[Premise]:
        return list(premises(self.reading, self.goal))

    def points(
        self, goal: Formula, chosen: Sequence[Premise], count: int, regime: Regime = "any"
    ) -> Iterator[Cells]:
        self.sampler.regime = regime
        self.sampler.positive = {p.key[5:] for p in chosen if p.key.startswith("sign")}
        facts: list[Term] = setting([*(p.formula for p in chosen), goal])
        return self.sampler.points([*facts, *(p.formula.term for p in chosen)], goal.term, count)

    def tried(self, goal: Formula, chosen: Sequence[Premise], count: int = _ENOUGH) -> Result:
        found = 0
        for cells in self.points(goal, chosen, count):
            found += 1
            if not self.sampler.holds(goal.term, cells):
                return Result(False, tuple(chosen), cells)
        return Result(True if found > count // 8 else None, tuple(chosen))

    def settled(self, goal: Formula, offered: Sequence[Premise] | None = None) -> Result:
        """Each point at which it fails calls for the first premise that is false there."""
        result = self.tried(goal, ())
        left = list(self.premises if offered is None else offered) if result.fails_at is not None else []
        while result.fails_at is not None and len(result.chosen) < _MOST_PREMISES:
            cells = result.fails_at
            false = (p for p in left if self.sampler.holds(p.formula.term, cells) is False)
            if (premise := next(false, None)) is None:
                break
            left.remove(premise)
            if (further := self.tried(goal, (*result.chosen, premise))).holds is not None:
                result = further
        for premise in result.chosen[::-1] if result.holds and result.chosen[1:] else ():
            if (fewer := self.tried(goal, [p for p in result.chosen if p is not premise])).holds:
                result = fewer
        return result
