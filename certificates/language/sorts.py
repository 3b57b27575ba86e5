"""The types of the language. An integer is a real, so there are no casts."""

from dataclasses import dataclass
from enum import Enum


class Scalar(Enum):
    BOOL = "bool"
    INT = "int"
    REAL = "Real"

    def __str__(self) -> str:
        return self.value


BOOL, INT, REAL = Scalar.BOOL, Scalar.INT, Scalar.REAL


@dataclass(frozen=True)
class TableSort:
    """A finite rectangular array with `rank` axes."""

    entry: Scalar
    rank: int

    def __str__(self) -> str:
        return "list[" * self.rank + str(self.entry) + "]" * self.rank


@dataclass(frozen=True)
class SequenceSort:
    """Reals at every index from 0 on."""

    def __str__(self) -> str:
        return "Sequence"


SEQUENCE = SequenceSort()


@dataclass(frozen=True)
class RecordSort:
    name: str
    fields: tuple[tuple[str, "Sort"], ...]

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class FunctionSort:
    """A total function."""

    parameters: tuple["Sort", ...]
    result: "Sort"

    def __str__(self) -> str:
        return f"Callable[[{', '.join(map(str, self.parameters))}], {self.result}]"


@dataclass(frozen=True)
class DomainSort:
    """What a `for` ranges over."""

    member: "Sort"

    def __str__(self) -> str:
        return f"a range of {self.member}"


Sort = Scalar | TableSort | SequenceSort | RecordSort | FunctionSort | DomainSort


def fits(actual: Sort, expected: Sort) -> bool:
    """Whether every value of the first sort is a value of the second."""
    if actual is expected or (actual is INT and expected is REAL):
        return True
    match actual, expected:
        case TableSort(entry, rank), TableSort(wanted, wanted_rank):
            return rank == wanted_rank and fits(entry, wanted)
        case FunctionSort(parameters, result), FunctionSort(same, wider):
            return parameters == same and fits(result, wider)
    return actual == expected


def is_finite_data(sort: Sort) -> bool:
    """Whether a value can be written out whole. Only these go in records and through functions."""
    return isinstance(sort, Scalar | TableSort | RecordSort)
