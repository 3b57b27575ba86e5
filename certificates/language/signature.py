"""Ways to say which sorts an operator takes, and which it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from certificates.language.sorts import (
    INT,
    REAL,
    DomainSort,
    FunctionSort,
    Sort,
    fits,
    is_value,
)

Typing = Callable[[Sequence[Sort], Any], Sort | None]
"""From the operands' sorts and the term's data to its sort. None if the operator does not apply."""


class SortError(ValueError):
    """An operator was given an operand of the wrong type."""


def expect(actual: Sequence[Sort], expected: Sequence[Sort]) -> None:
    if len(actual) != len(expected):
        raise SortError(f"expected {len(expected)} argument(s), found {len(actual)}")
    for found, wanted in zip(actual, expected, strict=True):
        if not fits(found, wanted):
            raise SortError(f"expected {wanted}, found {found}")


def wider(first: Sort, second: Sort) -> Sort:
    if is_value(first) and (fits(first, second) or fits(second, first)):
        return second if fits(first, second) else first
    raise SortError(f"cannot compare or mix {first} with {second}")


@dataclass(frozen=True)
class Takes:
    """Fixed operands. With no `result`, it is an integer if all of them are, and else a real."""

    operands: tuple[Sort, ...]
    result: Sort | None

    def __call__(self, sorts: Sequence[Sort], data: Any) -> Sort:
        expect(sorts, self.operands)
        return self.result or (REAL if REAL in sorts else INT)


@dataclass(frozen=True)
class Binds:
    """A domain, and a function of its members. With no `result`, it is that of the function."""

    body: Sort
    result: Sort | None

    def __call__(self, sorts: Sequence[Sort], data: Any) -> Sort | None:
        match sorts:
            case [DomainSort(member), FunctionSort(parameters, body)] if parameters == (member,):
                expect([body], [self.body])
                return self.result or body
        return None
