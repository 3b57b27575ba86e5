"""Exact linear arithmetic: a point that meets some constraints, or the sum that refutes them.

This is the simplex method of Dutertre and de Moura, in which p > 0 is p ≥ δ for a small enough δ.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flint import fmpq

from certificates.kernel.evidence import Sign

Rational = Any
Constraint = tuple[Mapping[Any, Rational], Rational, Sign]
"""The coefficients of the unknowns, the constant term, and the sign of their sum."""
_Value = tuple[Rational, Rational]
"""a + bδ."""
_ZERO, _ONE = fmpq(0), fmpq(1)


@dataclass(frozen=True)
class Conflict:
    weights: Mapping[int, Rational]
    """By a constraint's position."""


def unlike_any_other(position: int) -> Rational:
    """A value for an unknown that is free, so that terms are seldom equal by chance."""
    return fmpq(101 + 37 * position * (position + 3))


def solve(constraints: Sequence[Constraint]) -> dict[Any, Rational] | Conflict:
    """The unknowns are numbered below 0, and each constraint's own sum by its position."""
    numbers: dict[Hashable, int] = {}
    rows = {
        i: {numbers.setdefault(x, -1 - len(numbers)): c for x, c in coefficients.items()}
        for i, (coefficients, _, _) in enumerate(constraints)
    }
    bounds = [(-c, _ONE if sign == "> 0" else _ZERO) for _, c, sign in constraints]
    fixed = {i for i, (_, _, sign) in enumerate(constraints) if sign == "= 0"}
    values = {x: (unlike_any_other(-x), _ZERO) for x in numbers.values()}
    for i, row in rows.items():
        values[i] = sum((c * values[x][0] for x, c in row.items()), _ZERO), _ZERO

    def is_off(i: int) -> bool:
        return i >= 0 and (values[i] < bounds[i] or (i in fixed and values[i] != bounds[i]))

    while (leaving := min(filter(is_off, rows), default=None)) is not None:
        way, row = 1 if values[leaving] < bounds[leaving] else -1, rows[leaving]
        movable = (
            x
            for x, c in row.items()
            if x < 0 or (x not in fixed and (way * c > 0 or values[x] > bounds[x]))
        )
        if (entering := min(movable, default=None)) is None:
            return Conflict({leaving: fmpq(way), **{x: -way * c for x, c in row.items()}})
        _pivot(rows, values, leaving, entering, bounds[leaving])
    delta = _ONE
    for i, (least, margin) in enumerate(bounds):
        if values[i][1] < margin:
            delta = min(delta, (values[i][0] - least) / (margin - values[i][1]))
    return {name: values[x][0] + delta * values[x][1] for name, x in numbers.items()}


def _pivot(
    rows: dict[int, dict[int, Rational]],
    values: dict[int, _Value],
    leaving: int,
    entering: int,
    to: _Value,
) -> None:
    row = rows.pop(leaving)
    slope = row.pop(entering)
    move = [(new - old) / slope for new, old in zip(to, values[leaving], strict=True)]
    solved = {x: -c / slope for x, c in row.items()} | {leaving: 1 / slope}
    rows[entering] = {entering: _ONE}
    for i, other in rows.items():
        if (factor := other.pop(entering, None)) is not None:
            values[i] = values[i][0] + factor * move[0], values[i][1] + factor * move[1]
            for x, c in solved.items():
                if total := other.get(x, _ZERO) + factor * c:
                    other[x] = total
                else:
                    del other[x]
    values[leaving] = to
