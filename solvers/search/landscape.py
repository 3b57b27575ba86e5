"""How near a point is to what is wanted, and how to move it onto the hypotheses."""

import math
import random
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from certificates.language.definedness import defined
from certificates.language.sorts import BOOL
from certificates.language.statements import Statement
from certificates.language.terms import FALSE, Term, conjunction, conjuncts, make, subterms
from solvers.search.cells import SIZE, Cell, Cells
from solvers.search.floats import COMPARISONS, TIE, Bindings, Machine, NoValue, OutOfReach, unfolded
from solvers.search.work import Work

Wanted = Literal["fails", "undefined", "satisfied"]

_NO_VALUE = (NoValue, ValueError, ZeroDivisionError)
_TOO_LARGE = (OutOfReach, OverflowError)


@dataclass(frozen=True)
class Target:
    """A point is wanted where the constraints are true and the goal is not."""

    constraints: tuple[Term, ...]
    goal: Term


def target_of(statement: Statement, wanted: Wanted) -> Target:
    hypotheses = [hypothesis.term for hypothesis in statement.hypotheses]
    if wanted == "undefined":
        goal = conjunction(map(defined, (*hypotheses, statement.conclusion)))
        return Target(tuple(make("implies", defined(h), h) for h in hypotheses), goal)
    constraints = tuple(part for h in hypotheses for part in conjuncts(h))
    return Target(constraints, statement.conclusion if wanted == "fails" else FALSE)


@dataclass(frozen=True)
class Reading:
    cells: Cells
    score: float
    """The goal's slack, in [-1, 1], where the constraints hold. Above 1 where they do not."""
    broken: Term | None = None
    """The first false constraint."""
    overflowed: bool = False
    steps: int = 0

    @property
    def is_hit(self) -> bool:
        return self.score < 0

    @property
    def is_feasible(self) -> bool:
        return self.score <= 1


class Landscape:
    def __init__(self, target: Target, wanted: Wanted, work: Work, reach: int, seed: int) -> None:
        self.target, self.work = target, work
        self.machine = Machine(reach)
        self.random = random.Random(seed)
        self.tried = 0
        self._moved: set[Cell] = set()
        self._no_value = -1.0 if wanted == "fails" else math.inf
        self._cost = 30 + 2 * sum(1 for _ in subterms(*target.constraints, target.goal))

    def read(self, cells: Cells) -> Reading:
        """Evaluate at a point, which gains the cells that it lacked."""
        self.machine.move(cells)
        self.tried += 1
        try:
            return self._reading(cells)
        except _TOO_LARGE as error:
            return Reading(cells, math.inf, overflowed=isinstance(error, OverflowError))
        finally:
            self.work.spend(self._cost + self.machine.steps)

    def _reading(self, cells: Cells) -> Reading:
        shortfall, broken, has_value = 0.0, None, True
        for constraint in self.target.constraints:
            try:
                slack = self.machine.code(constraint)(())
            except _NO_VALUE:
                has_value = False
                shortfall += 2
                continue
            if slack < 0:
                shortfall, broken = shortfall + 1 - slack, broken or constraint
        if broken:
            return Reading(cells, 1 + shortfall, broken)
        try:
            score = self.machine.code(self.target.goal)(()) if has_value else self._no_value
        except _NO_VALUE:
            score = self._no_value
        return Reading(cells, score, steps=self.machine.steps)

    def gap(self, cells: Cells) -> float | None:
        """The goal's slack in its own units: 0 at a tie, and None if it rests on no comparison."""
        unit, self.machine.unit = self.machine.unit, 1e100
        try:
            score = self.read(cells).score
        finally:
            self.machine.unit = unit
        return None if abs(score) > 1e-10 else 0.0 if abs(score) < 2 * TIE else score * 1e100

    def settle(self, cells: Cells, moves: int, fixed: Collection[Cell] = ()) -> Reading:
        """Mend false constraints, one comparison and one cell at a time."""
        reading = self.read(cells)
        self._moved.clear()
        while reading.broken and moves > 0:
            entries = sum(len(cell) > 1 for cell in self._moved)
            if not self.force(reading.broken, True, cells, fixed):
                break
            # Each entry may move once for free, since a table can have any number of them.
            moves -= entries == sum(len(cell) > 1 for cell in self._moved)
            reading = self.read(cells)
        return reading

    def force(self, formula: Term, want: bool, cells: Cells, fixed: Collection[Cell] = ()) -> bool:
        """Change a cell so that one part of the formula goes as wanted, if that can be done."""
        machine = self.machine
        machine.move(cells)
        try:
            atom, bound, want = self._culprit(formula, (), want)
            self.work.spend(self._cost + machine.steps)
            machine.move(cells)
            machine.code(atom)(bound)
        except (*_NO_VALUE, *_TOO_LARGE):
            return False
        free = [cell for cell in machine.read if cell not in fixed]
        self.random.shuffle(free)
        # A shape follows the size that names it, and an entry follows the scalars that bound it.
        free.sort(key=lambda cell: (SIZE not in cell, cell in self._moved, len(cell) == 1))
        for cell in free[:3]:
            before = cells[cell]
            if self._solve(atom, bound, want, cells, cell):
                self._moved.add(cell)
                return True
            cells[cell] = before
        return False

    def _culprit(self, formula: Term, bound: Bindings, want: bool) -> tuple[Term, Bindings, bool]:
        """An atom that is to blame for the formula's not being as wanted."""
        formula = unfolded(formula)
        match formula.op, formula.args:
            case "not", (inner,):
                return self._culprit(inner, bound, not want)
            case "if", (condition, a, b):
                return self._culprit(
                    a if self.machine.code(condition)(bound) > 0 else b, bound, want
                )
            case "implies", (a, b):
                parts, needs_all = [(make("not", a), bound), (b, bound)], not want
            case (("and" | "or"), args):
                parts, needs_all = [(a, bound) for a in args], want == (formula.op == "and")
            case (("all" | "any"), (domain, function)):
                members = self.machine.members(domain, bound, 10)
                parts = [(function.args[0], (x, *bound)) for x in members]
                needs_all = want == (formula.op == "all")
            case _:
                return formula, bound, want
        if not needs_all:
            self.random.shuffle(parts)
        for part, inner_bound in parts:
            if (self.machine.code(part)(inner_bound) > 0) != want:
                return self._culprit(part, inner_bound, want)
        raise NoValue

    def _solve(self, atom: Term, bound: Bindings, want: bool, cells: Cells, cell: Cell) -> bool:
        machine, start = self.machine, cells[cell]

        def at(value: Any, code: Any) -> Any:
            cells[cell] = value
            self.work.spend(25 + machine.steps)
            machine.move(cells)
            try:
                return code(bound)
            except (*_NO_VALUE, *_TOO_LARGE):
                return None

        values: list[Any] = [not start] if isinstance(start, bool) else [0, 1]
        if not isinstance(start, bool) and atom.op in COMPARISONS and atom.args[0].sort is not BOOL:
            gap = machine.gap(atom)
            root = _root(lambda x: at(x, gap), start)
            values = self._around(start if root is None else root, start)
        for value in values:
            slack = at(value, machine.code(atom))
            if slack is not None and (slack > 0) == want:
                return True
        return False

    def _around(self, root: Any, start: Any) -> list[Any]:
        """Values on a boundary and to either side of it."""
        if isinstance(start, int):
            near = round(root)
            return [near, near + 1, near - 1]
        step = (abs(root) or 1.0) * self.random.choice((1, 0.5, 0.5, 0.25, 0.1, 1e-2, 1e-4, 1e-7))
        sides = [root + step, root - step]
        values = [root, *sides] if self.random.random() < 0.7 else [*sides, root]
        return [float(value) for value in values if math.isfinite(value)]


def _root(gap: Any, start: Any) -> Any:
    """A zero of the gap, by the secant method, backing off where there is no value."""
    whole = isinstance(start, int)
    x, y = start, start + 1 if whole else start * 1.25 or 0.5
    here = gap(x)
    if here is None:
        return None
    try:
        for _ in range(30):
            there = gap(y)
            if there is None:
                y = (x + y) // 2 if whole else (x + y) / 2
                continue
            if not there[0] or abs(there[0]) <= 1e-15 * there[1] or x == y:
                return y
            rise, run = there[0] - here[0], y - x
            if not rise:  # a large integer and a float can differ, and yet subtract to 0
                return None
            x, here = y, there
            y = y - int(there[0] * run // rise) if whole else y - there[0] * run / rise
            if not whole and abs(y) < 1e-15 * abs(x):
                y = 0.0
    except (ArithmeticError, ValueError):
        pass
    return None
