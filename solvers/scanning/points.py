"""Random points at which some facts hold. What they show only guides the search."""

import random
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from certificates.language.sorts import BOOL, INT, Scalar
from certificates.language.terms import Term, conjuncts
from certificates.reading.documents.unknowns import Unknowns
from certificates.reading.documents.words import Word
from solvers.search.cells import Cell, Cells
from solvers.search.floats import Machine, NoValue, OutOfReach

Regime = Literal["any", "small", "large", "usual", "simple"]
"""`usual` makes Greek letters small and the others large. `simple` is for a reader's eyes."""

ARRAY = "#array"
"""Marks the cell of an entry: (ARRAY, name, arguments, row, column)."""
_NO_VALUE = (ArithmeticError, ValueError, TypeError, NoValue, OutOfReach)
_PLANE = range(2)
_REACH = 200_000
_PASSES, _REDRAWS = 5, 12
_SIZES = {"small": (0.02, 0.3), "large": (3.0, 30.0)}
_WEIGHTS = 0.25, 0.75
_COUNTER = re.compile(r"([ijklmndKMNT]|ell)(?![a-z])")


class Points:
    def __init__(self, unknowns: Unknowns) -> None:
        self.unknowns, self.random = unknowns, random.Random(0)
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
            top = 20 if self.regime != "any" and chance < 0.5 else 6
            return self.random.randint(-1 if is_signed and self.regime == "any" else 1, top)
        if role == "probability":
            return chance
        is_negative = is_signed and (self.regime == "any" or name == ARRAY) and chance < 0.4
        return self._size(name) * (-1 if is_negative else 1)

    def _size(self, name: str) -> float:
        regime: str = self.regime
        if regime == "usual" and name != ARRAY:
            is_greek = len(re.split(r"[_\[(]", name)[0]) > 1 and not _COUNTER.match(name)
            regime = "small" if is_greek else "large"
        ends = _SIZES.get(regime) or self.random.choice([(0.02, 1), (0.02, 1), (1, 4), (1, 30)])
        return self.random.uniform(*ends)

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
            grid = [list(line) for line in zip(*grid, strict=True)] if factor.is_transposed else grid
            row = [sum(x * y for x, y in zip(row, line, strict=False)) for line in zip(*grid, strict=True)]
        return row[0]

    def slack(self, formula: Term, cells: Cells) -> float | None:
        """Positive where the formula is true, and within 1 of 0. None where it has no value."""
        self.machine.move(cells)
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
            self.machine.move(cells)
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
                self._changed(cells, self.random.choice(movable))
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

    def points(self, facts: Sequence[Term], goal: Term, count: int) -> Iterator[Cells]:
        """As many as are asked for, unless they prove hard to find."""
        found = missed = 0
        while found < count and missed < 8 + 2 * found:
            cells = self.point(facts, goal)
            found, missed = found + (cells is not None), missed + (cells is None)
            if cells is not None:
                yield cells
