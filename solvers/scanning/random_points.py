"""Random points at which some facts hold. What they show only guides the search."""

import random
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from certificates.language.sorts import BOOL, INT, Scalar
from certificates.language.terms import Term, conjuncts
from certificates.reading.documents.stand_ins import Unknowns
from certificates.reading.documents.words import Word
from solvers.search.cells import Cell, Cells
from solvers.search.floats import Machine, NoValue, OutOfReach

Regime = Literal["any", "small", "large", "usual", "simple"]
"""`usual` makes Greek letters small and the others large. `simple` is for a reader's eyes."""

ARRAY = "#array"
"""Marks the cell of an entry: (ARRAY, name, arguments, row, column)."""
_NO_VALUE = (ArithmeticError, ValueError, TypeError, NoValue, OutOfReach)
_PLANE = range(2)
_REACH = 100_000
_PASSES, _REDRAWS = 4, 8
_SIZES = {"small": (0.01, 0.2), "large": (5.0, 40.0)}
_SCALES = (0.02, 1.0), (0.02, 1.0), (1.0, 4.0), (1.0, 30.0)
_WEIGHTS = 0.25, 0.75
_COUNTER = re.compile(r"([ijklmndKMNT]|ell)(?![a-z])")


class Spent(Exception):
    """The steps that one link may take are used up."""


class Budget:
    """Counts the evaluator's steps, so that no finding depends on the machine's load."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Spent


class Points:
    def __init__(self, unknowns: Unknowns, budget: Budget) -> None:
        self.unknowns, self.budget, self.random = unknowns, budget, random.Random(0)
        self.machine = Machine(_REACH)
        self.machine.draw = self._draw
        self.regime: Regime = "any"
        self.positive: Collection[str] = ()

    def _draw(self, cell: Cell, kind: Scalar) -> Any:
        name, chance = cell[0], self.random.random()
        role = self.unknowns.roles.get(name)
        if kind is BOOL:
            return False
        if role == "product":
            return self._product(self.unknowns.words[name], cell[1] if cell[1:] else ())
        if role == "weight":
            return _WEIGHTS[int(cell[1][-1]) % 2]
        if role in ("outcomes", "size"):
            return 2 if role == "outcomes" or self.regime == "simple" else self.random.randint(1, 3)
        is_signed = role not in ("nonnegative", "probability") and name not in self.positive
        if self.regime == "simple":
            usual = [0.5, 0.25] if role == "probability" else [1, 2, 3, 1, 2, 4]
            rare = [0, -1, -2] * is_signed + [0.5, 0.25, 0.75] * (kind is not INT)
            return self.random.choice(rare + usual if chance < 0.5 else usual[:3])
        if kind is INT:
            is_low = is_signed and self.regime == "any" and chance < 0.2
            top = 12 if chance > (0.85 if self.regime == "any" else 0.5) else 4
            return self.random.randint(-1, 0) if is_low else self.random.randint(1, top)
        if role == "probability":
            return chance
        is_negative = is_signed and (self.regime == "any" or name == ARRAY) and chance < 0.4
        return self._size(name) * (-1 if is_negative else 1)

    def _size(self, name: str) -> float:
        regime: str = self.regime if self.unknowns.roles.get(name) == "letter" else "any"
        if regime == "usual":
            is_greek = len(re.split(r"[_\[(]", name)[0]) > 1 and not _COUNTER.match(name)
            regime = "small" if is_greek else "large"
        return self.random.uniform(*(_SIZES.get(regime) or self.random.choice(_SCALES)))

    def _product(self, word: Word, arguments: Sequence[Any]) -> Any:
        """A row times matrices times a column, each of them drawn in the plane."""
        rest, row = list(arguments), [1, 0]
        for factor in word:
            own, rest = tuple(rest[: len(factor.arguments)]), rest[len(factor.arguments) :]
            columns = [0] if factor.is_vector else _PLANE
            grid = [
                [self.machine.cell((ARRAY, factor.name, own, i, j), Scalar.REAL) for j in columns]
                for i in _PLANE
            ]
            if factor.is_symmetric:
                grid[1][0] = self.machine.cells[ARRAY, factor.name, own, 1, 0] = grid[0][1]
            grid = (
                [list(line) for line in zip(*grid, strict=True)] if factor.is_transposed else grid
            )
            row = [
                sum(x * y for x, y in zip(row, line, strict=False))
                for line in zip(*grid, strict=True)
            ]
        return row[0]

    def _move(self, cells: Cells) -> None:
        self.budget.spend(30 + self.machine.steps)
        self.machine.move(cells)

    def value(self, term: Term, cells: Cells) -> float | None:
        self._move(cells)
        with suppress(*_NO_VALUE):
            return float(self.machine.code(term)(()))
        return None

    def sources(self, term: Term) -> set[str]:
        """The names of the real unknowns in the term. A word counts by its factors."""
        found = set[str]()
        for name in (unknown.name for unknown in term.free):
            if word := self.unknowns.words.get(name):
                found.update(factor.name for factor in word)
            elif name not in self.unknowns.integers and self.unknowns.roles[name] != "weight":
                found.add(name)
        return found

    def stretched(self, cells: Cells, source: str, by: float) -> Cells:
        """The point with all values of one source multiplied, and not all by the same."""
        roles, words, moved = self.unknowns.roles, self.unknowns.words, Cells()
        for cell, value in cells.items():
            if roles.get(cell[0]) != "product":
                names = [cell[1]] if cell[0] == ARRAY else [f.name for f in words.get(cell[0], ())]
                is_moved = source in (cell[0], *names) and value is not False
                moved[cell] = value * by * self.random.uniform(1, 1.5) if is_moved else value
        return moved

    def slack(self, formula: Term, cells: Cells) -> float | None:
        """Positive where the formula is true, and within 1 of 0. None where it has no value."""
        self._move(cells)
        try:
            if formula.op not in ("eq", "le", "ge", "lt", "gt"):
                return float(self.machine.code(formula)(()))
            gap, size = self.machine.gap(formula)(())
            share = float(gap / (size + 1e-300))
        except _NO_VALUE:
            return None
        if abs(share) < 1e-9 or abs(gap) < 1e-12:
            return -1e-12 if formula.op in ("lt", "gt") else 1e-12
        return {"eq": -abs(share), "ge": -share, "gt": -share}.get(formula.op, share)

    def holds(self, formula: Term, cells: Cells) -> bool | None:
        slack = self.slack(formula, cells)
        return None if slack is None else slack > 0

    def _changed(self, cells: Cells, cell: Cell, value: Any = None) -> None:
        """Set a cell, or leave it to be drawn again."""
        if cell[0] == ARRAY:
            for product in [c for c in cells if self.unknowns.roles.get(c[0]) == "product"]:
                del cells[product]
        cells[cell] = value

    def without_products(self, cells: Cells) -> Cells:
        """They are worked out again from their vectors, when they are next read."""
        return {c: v for c, v in cells.items() if self.unknowns.roles.get(c[0]) != "product"}

    def _movable(self, cells: Cells) -> list[Cell]:
        """Those that the last evaluation read, and that are drawn freely."""
        roles, read = self.unknowns.roles, self.machine.read
        fixed = "product", "weight", "outcomes"
        found = [c for c, v in read.items() if roles.get(c[0]) not in fixed and v is not False]
        if any(roles.get(cell[0]) == "product" for cell in read):
            names = {f.name for c in read for f in self.unknowns.words.get(c[0], ())}
            found += [cell for cell in cells if cell[0] == ARRAY and cell[1] in names]
        return found

    def _solve(self, equation: Term, cells: Cells, cell: Cell) -> None:
        """Move one cell by the secant method, until the equation holds."""

        def gap(value: float) -> float:
            self._changed(cells, cell, value)
            self._move(cells)
            return float(self.machine.gap(equation)(())[0])

        start = cells[cell]
        with suppress(*_NO_VALUE):
            old, new = start, start + 1
            before = gap(old)
            for _ in range(12):
                if abs(now := gap(new)) < 1e-13 and abs(new) < 1e6:
                    return
                old, new, before = new, new - now * (new - old) / (now - before), now
        self._changed(cells, cell, start)

    def _mend(self, fact: Term, cells: Cells, is_goal: bool) -> bool | None:
        """True if the fact held already, False if it does now, and None if it still does not."""
        for attempt in range(_REDRAWS):
            truth = self.holds(fact, cells)
            if truth or (is_goal and truth is not None):
                return not attempt
            if not (movable := self._movable(cells)):
                return None
            reals = [cell for cell in movable if not self._is_whole(cell)]
            if fact.op == "eq" and truth is not None and reals and attempt % 3 < 2:
                self._solve(fact, cells, self.random.choice(reals))
            else:
                # An empty range would make a fact hold, and teach nothing.
                choices = reals if reals and truth is False else movable
                letters = [cell for cell in choices if len(cell) == 1 and attempt % 2]
                self._changed(cells, self.random.choice(letters or choices))
        return None

    def _is_whole(self, cell: Cell) -> bool:
        return cell[0] in self.unknowns.integers

    def point(self, facts: Sequence[Term], goal: Term) -> Cells | None:
        """One at which the facts hold and the goal has a value."""
        cells: Cells = {}
        parts = [(part, False) for fact in facts for part in conjuncts(fact)] + [(goal, True)]
        for _ in range(_PASSES):
            states = []
            for part, is_goal in parts:
                states.append(self._mend(part, cells, is_goal))
                if states[-1] is None:
                    return None
            if all(states):
                return {cell: value for cell, value in cells.items() if value is not None}
        return None

    def nudged(self, cells: Cells, goal: Term) -> Cells:
        """The point with one value that the goal reads drawn again, or a little changed."""
        self.holds(goal, moved := dict(cells))
        if movable := self._movable(moved):
            cell = self.random.choice(movable)
            is_near = isinstance(moved[cell], float) and self.random.random() < 0.6
            is_near &= self.unknowns.roles.get(cell[0]) != "probability"
            self._changed(
                moved, cell, moved[cell] * self.random.uniform(0.3, 2) if is_near else None
            )
        return {cell: value for cell, value in moved.items() if value is not None}

    def points(self, facts: Sequence[Term], goal: Term, count: int) -> Iterator[Cells]:
        """As many as are asked for, unless they prove hard to find."""
        found = missed = 0
        while found < count and missed < 4 + 2 * found:
            cells = self.point(facts, goal)
            found, missed = found + (cells is not None), missed + (cells is None)
            if cells is not None:
                yield cells
