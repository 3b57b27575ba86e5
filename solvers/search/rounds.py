"""The stages of a search, and the steps that each effort gives them."""

import itertools
from collections import Counter
from dataclasses import dataclass

from certificates.language.definedness import defined
from certificates.language.normal import UNROLLED, normal
from certificates.language.sorts import Scalar
from certificates.language.statements import definitions_in
from certificates.language.terms import conjunction, make
from solvers.search.cells import Cells
from solvers.search.descent import descend
from solvers.search.floats import TIE
from solvers.search.grounding import size_parameters, sizes_of
from solvers.search.landscape import Reading
from solvers.search.referee import Referee
from solvers.search.sampling import constants_in, distant_cases, drawing, plain, small_cases
from solvers.search.solver_points import in_floats, model


@dataclass(frozen=True)
class Effort:
    small: int
    solver: int
    distant: int
    scattered: int
    descent: int
    """The steps for each stage, in their order."""
    rlimit: int
    """z3's own steps, for a statement that needs one query."""
    reach: int
    """The most steps for one point, which limits the length of a sum."""
    rounds: int
    """The length of one descent."""
    seed: int = 0


EFFORTS = (
    Effort(25_000, 30_000, 0, 10_000, 0, rlimit=15_000, reach=10_000, rounds=0),
    Effort(
        80_000, 250_000, 300_000, 200_000, 500_000, rlimit=150_000, reach=200_000, rounds=80, seed=1
    ),
    Effort(
        300_000,
        2_500_000,
        4_000_000,
        1_500_000,
        5_000_000,
        1_500_000,
        3_000_000,
        rounds=250,
        seed=2,
    ),
)
GLIMPSE = Effort(20_000, 0, 0, 20_000, 0, rlimit=0, reach=10_000, rounds=0)
"""A brief look, for a statement with few unknowns left."""


class Schedule:
    def __init__(self, referee: Referee, effort: Effort) -> None:
        self.referee, self.effort, self.landscape = referee, effort, referee.landscape
        self.parameters = referee.statement.parameters
        terms = referee.statement.terms
        self.constants = constants_in(*terms, *(d.body for d in definitions_in(*terms)))
        self.is_scalar = all(isinstance(p.sort, Scalar) for p in self.parameters)
        self.seen: list[Reading] = []
        self.doubts: Counter[str] = Counter()
        """How many points that floats could not read have gone to the exact evaluator."""

    def run(self) -> None:
        """Raises Found at the first confirmed instance."""
        effort, machine = self.effort, self.landscape.machine
        for stage, steps in (
            (self.small, effort.small),
            (self.solver, effort.solver),
            (self.distant, effort.distant),
            (self.scattered, effort.scattered),
            (self.exact, effort.solver),
            (self.descent, effort.descent),
        ):
            # One long sum must not use up a stage that is meant for many points.
            machine.reach = effort.reach if stage == self.distant else min(effort.reach, steps // 8)
            self.doubts.clear()
            with self.landscape.work.stage(steps):
                self.landscape.work.spend(1)
                stage()
            if not self.parameters:
                return

    def visit(self, cells: Cells, wild: bool, moves: int, keep: bool = False) -> Reading:
        landscape = self.landscape
        landscape.machine.draw = drawing(landscape.random, self.constants, wild)
        moves *= 1 if self.is_scalar else 3
        reading = landscape.settle(cells, moves, set(cells) if keep else ())
        self.seen.append(reading)
        self.referee.consider(reading)
        doubt = "overflow" if reading.overflowed else "tie" if reading.score == TIE else None
        if doubt and self.doubts[doubt] < self.effort.rounds // 8:
            self.doubts[doubt] += 1
            self.referee.judge(cells, looks_right=False)
        return reading

    def small(self) -> None:
        if not self.parameters:
            self.landscape.machine.reach = 10 * self.effort.reach
            self.landscape.tried += 1
            self.referee.judge({}, looks_right=True)
            return
        for cells in small_cases(self.parameters):
            for _ in range(1 if self.is_scalar else 3):
                self.visit(dict(cells), False, 0 if self.is_scalar else 4, keep=True)

    def solver(self) -> None:
        seen = sorted(self.seen, key=lambda r: int(min(max(1, r.score), 1000)))
        self.solve([reading.cells for reading in seen], largest=12)

    def exact(self) -> None:
        """Floats have shown at which sizes to look, and z3 can meet the equations exactly."""
        if self.referee.misses and not self.is_scalar:
            self.solve(sorted(self.referee.misses, key=len), largest=UNROLLED)

    def solve(self, points: list[Cells], largest: int) -> None:
        """Ask z3 at the sizes of each point."""
        target, work = self.landscape.target, self.landscape.work
        parts = [*target.constraints, make("not", target.goal)]
        if self.referee.wanted != "undefined":
            parts += map(defined, (*target.constraints, target.goal))
        formula = normal(conjunction(parts))
        names = size_parameters(formula)
        choices: dict[frozenset[object], Cells] = {}
        for point in points:
            sizes = sizes_of(point, names, self.parameters)
            if all(abs(size) <= largest for size in sizes.values()):
                choices.setdefault(frozenset(sizes.items()), sizes)
        rlimit = self.effort.rlimit if len(choices) <= 1 else self.effort.rlimit // 5
        for sizes in choices.values() or [{}]:
            work.spend(8_000)
            cells = model(formula, self.parameters, sizes, rlimit, work)
            if cells is None:
                continue
            self.landscape.machine.draw = plain
            try:
                reading = self.landscape.read(in_floats(cells))
            except OverflowError:
                self.referee.judge(cells, looks_right=False)
                continue
            self.referee.judge(cells, looks_right=reading.is_hit)
            self.seen.append(reading)

    def distant(self) -> None:
        feasible = [reading for reading in self.seen if reading.is_feasible]
        base = min(feasible, key=lambda r: r.score).cells if feasible else {}
        for cells in distant_cases(self.parameters):
            self.visit(dict(cells), False, 4, keep=True)
            if len(self.parameters) > 1:
                self.landscape.machine.draw = drawing(self.landscape.random, self.constants, False)
                self.referee.consider(self.landscape.settle(base | cells, 4, cells))

    def scattered(self) -> None:
        landscape = self.landscape
        for count in itertools.count():
            reading = self.visit({}, count % 3 > 0, 8)
            if reading.is_feasible and count % 2:
                cells = dict(reading.cells)
                if landscape.force(landscape.target.goal, False, cells):
                    self.referee.consider(landscape.settle(cells, 2))

    def descent(self) -> None:
        landscape, rng = self.landscape, self.landscape.random
        # A point where the sides are equal is a minimum already, and there is no way down from it.
        starts = sorted((r for r in self.seen if r.score > 1e-9), key=lambda r: r.score)
        feasible = [reading for reading in starts if reading.is_feasible] or starts
        for count in itertools.count():
            landscape.machine.unit = 1e-200 if count % 2 else 1.0
            if feasible and count % 3 < 2:
                cells = dict(feasible[int(len(feasible) * rng.random() ** 3)].cells)
            else:
                cells = {}
            start = self.visit(cells, False, 8)
            with landscape.work.stage(min(landscape.work.steps, self.effort.descent // 4)):
                self.referee.consider(descend(landscape, start, self.effort.rounds))
