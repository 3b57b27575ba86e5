"""Make a witness easy to read: small integers, short fractions, few entries."""

import itertools
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from solvers.search.cells import SIZE, Cell, Cells, convergents, rational
from solvers.search.landscape import Landscape
from solvers.search.sampling import INTEGERS, REALS, plain


def _height(value: Fraction) -> Fraction:
    return abs(value.numerator) + value.denominator + Fraction(value < 0, 2)


def _simpler(value: Any) -> list[Any]:
    if isinstance(value, bool):
        return [False] if value else []
    if isinstance(value, int):
        return [n for n in sorted(INTEGERS, key=abs) if (abs(n), n < 0) < (abs(value), value < 0)]
    exact = rational(value)
    near = [*itertools.islice(convergents(exact), 14), *map(rational, REALS)]
    near += [Fraction(f"{value:.{digits}e}") for digits in range(8)]
    near += [Fraction(int(value) + step) for step in (-1, 1)]
    magnitude = int(f"{value:e}".partition("e")[2])
    powers = {magnitude * share // 8 for share in range(1, 9)} | {magnitude + 1}
    near += [(1 if value > 0 else -1) * Fraction(10) ** min(power, 300) for power in powers]
    return [
        float(q)
        for q in sorted(set(near), key=lambda q: (_height(q), q))
        if _height(q) < _height(exact)
    ]


def simplifications(landscape: Landscape, cells: Cells) -> Iterator[Cells]:
    """Ever simpler points that, in floats, are still what is wanted."""
    landscape.machine.draw = plain

    def attempt(changes: Cells, fixed: set[Cell]) -> bool:
        nonlocal cells
        trial = cells | changes
        if not landscape.settle(trial, 4, fixed | changes.keys()).is_hit:
            return False
        read = landscape.machine.read
        cells = {cell: value for cell, value in trial.items() if cell in read or SIZE in cell}
        return True

    if attempt({}, set(cells)):
        yield cells
    for rounded in _roundings(cells):
        if attempt(rounded, set(cells)):
            yield cells
            break
    for again in (False, True):
        fixed = {cell for cell in cells if again and SIZE not in cell}
        for cell in sorted(cells, key=lambda c: (isinstance(cells[c], float), len(c))):
            if cell not in cells or SIZE in cell:
                continue
            if any(attempt({cell: value}, fixed) for value in _simpler(cells[cell])):
                yield cells
            elif type(cells[cell]) is int and abs(cells[cell]) > 10 and not again:
                low = 0
                while abs(cells.get(cell, low) - low) > max(1, abs(low) >> 12):
                    middle = (cells[cell] + low) // 2
                    if attempt({cell: middle}, fixed):
                        yield cells
                    else:
                        low = middle
            fixed.add(cell)


def _roundings(cells: Cells) -> list[Cells]:
    """All the reals rounded at once, perhaps after a scaling, in case that changes nothing."""
    reals = {cell: value for cell, value in cells.items() if isinstance(value, float) and value}
    if not 1 < len(reals) < 50 or not all(1e-100 < abs(x) < 1e100 for x in reals.values()):
        return []

    def weight(point: Cells) -> Fraction:
        return sum((_height(rational(x)) for x in point.values()), Fraction(0))

    sizes = [abs(value) for value in reals.values()]
    options = [{cell: x / unit for cell, x in reals.items()} for unit in (min(sizes), max(sizes))]
    for n in (1, 2, 3, 4, 5, 6, 8, 10, 12, 20, 50, 100):
        options.append({cell: round(x * n) / n for cell, x in reals.items()})
        options.append({cell: float(round(x * n / max(sizes))) for cell, x in reals.items()})
    limit = weight(reals)
    return sorted((option for option in options if weight(option) < limit), key=weight)
