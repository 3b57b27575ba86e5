"""The types of the language. An integer is a real, so there are no casts."""

from dataclasses import dataclass
from enum import Enum
from typing import TypeGuard


class Scalar(Enum):
    BOOL = "bool"
    INT = "int"
    REAL = "Real"

    def __str__(self) -> str:
        return self.value


BOOL, INT, REAL = Scalar.BOOL, Scalar.INT, Scalar.REAL


class Space(Enum):
    """Of these a statement knows only the axioms. `models.py` gives them finite instances."""

    OUTCOME = "Outcome"
    VECTOR = "Vector"
    MATRIX = "Matrix"

    def __str__(self) -> str:
        return self.value


OUTCOME, VECTOR, MATRIX = Space.OUTCOME, Space.VECTOR, Space.MATRIX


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
        parameters, result = self.parameters, str(self.result)
        if is_random(self):
            parameters, result = parameters[:-1], _RANDOM.get(self.result, "RandomVariable")
        return f"Callable[[{', '.join(map(str, parameters))}], {result}]" if parameters else result


@dataclass(frozen=True)
class DomainSort:
    """What a `for` ranges over."""

    member: "Sort"

    def __str__(self) -> str:
        return f"a range of {self.member}"


@dataclass(frozen=True)
class ApproachSort:
    """What a limit's variable does."""

    member: Scalar

    def __str__(self) -> str:
        return "an approach to a limit"


Sort = (
    Scalar
    | Space
    | TableSort
    | SequenceSort
    | RecordSort
    | FunctionSort
    | DomainSort
    | ApproachSort
)

RANDOM_VARIABLE, EVENT, RANDOM_VECTOR = (FunctionSort((OUTCOME,), s) for s in (REAL, BOOL, VECTOR))
_RANDOM: dict[Sort, str] = {BOOL: "Event", VECTOR: "RandomVector"}


def is_random(sort: Sort) -> TypeGuard[FunctionSort]:
    """Whether it is a function whose last parameter is the outcome, which is never written."""
    return isinstance(sort, FunctionSort) and sort.parameters[-1:] == (OUTCOME,)


def family_of(sort: Sort) -> FunctionSort:
    """One of these for each integer."""
    if isinstance(sort, FunctionSort):
        return FunctionSort((INT, *sort.parameters), sort.result)
    return FunctionSort((INT,), sort)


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
    """Whether a value can be written out whole. Only these go in records."""
    return isinstance(sort, Scalar | TableSort | RecordSort)


def is_value(sort: Sort) -> bool:
    """Whether a function may take or give it."""
    return is_finite_data(sort) or sort is VECTOR or sort is MATRIX
