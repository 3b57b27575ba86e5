"""Every operator of the language, with the sorts that it takes and gives."""

from collections.abc import Sequence
from functools import reduce
from math import prod
from typing import Any

from certificates.language.sorts import (
    BOOL,
    INT,
    REAL,
    SEQUENCE,
    DomainSort,
    FunctionSort,
    RecordSort,
    Scalar,
    Sort,
    TableSort,
    fits,
    is_finite_data,
)


class SortError(ValueError):
    """An operator was given an operand of the wrong type."""


_FIXED: dict[str, tuple[tuple[Sort, ...], Sort]] = {
    "truth": ((), BOOL),
    "pi": ((), REAL),
    "not": ((BOOL,), BOOL),
    "implies": ((BOOL, BOOL), BOOL),
    "factorial": ((INT,), INT),
    "comb": ((INT, INT), INT),
    "floordiv": ((REAL, REAL), INT),
    "range": ((INT, INT), DomainSort(INT)),
    "maps": ((INT, INT), DomainSort(TableSort(INT, 1))),
    **dict.fromkeys(("lt", "le", "gt", "ge"), ((REAL, REAL), BOOL)),
    **dict.fromkeys(("div", "pow", "real_pow", "log_base"), ((REAL, REAL), REAL)),
    **dict.fromkeys(("floor", "ceil", "whole"), ((REAL,), INT)),
    **dict.fromkeys(
        ("inv", "sqrt", "exp", "log", "tanh", "sinh", "cosh", "normal_cdf"), ((REAL,), REAL)
    ),
}
_KEEP_INTEGERS = {"neg": 1, "abs": 1, "add": 2, "sub": 2, "mul": 2, "mod": 2, "min": 2, "max": 2}


def expect(actual: Sequence[Sort], expected: Sequence[Sort]) -> None:
    if len(actual) != len(expected):
        raise SortError(f"expected {len(expected)} argument(s), found {len(actual)}")
    for found, wanted in zip(actual, expected, strict=True):
        if not fits(found, wanted):
            raise SortError(f"expected {wanted}, found {found}")


def _wider(first: Sort, second: Sort) -> Sort:
    if is_finite_data(first) and (fits(first, second) or fits(second, first)):
        return second if fits(first, second) else first
    raise SortError(f"cannot compare or mix {first} with {second}")


def _entry(sort: Sort) -> Scalar:
    if not isinstance(sort, Scalar):
        raise SortError(f"a table holds numbers or truth values, not {sort}")
    return sort


def sort_of(op: str, sorts: Sequence[Sort], data: Any) -> Sort:
    """The sort of `op` applied to operands of these sorts."""
    if op in _KEEP_INTEGERS:
        expect(sorts, (REAL,) * _KEEP_INTEGERS[op])
        return REAL if REAL in sorts else INT
    if op in _FIXED:
        expect(sorts, _FIXED[op][0])
        return _FIXED[op][1]
    match op, sorts:
        case "number", []:
            return INT if data.denominator == 1 else REAL
        case (("variable" | "bound"), []):
            sort: Sort = data[1]
            return sort
        case (("and" | "or"), _):
            expect(sorts, (BOOL,) * len(sorts))
            return BOOL
        case (("eq" | "ne" | "identical"), [left, right]):
            _wider(left, right)
            return BOOL
        case "if", [condition, left, right]:
            expect([condition], [BOOL])
            return _wider(left, right)
        case (("named" | "checked" | "clip"), [inner]):
            return inner
        case "lambda", [body] if is_finite_data(body):
            return FunctionSort(tuple(sort for _, sort in data), body)
        case "apply", [FunctionSort(parameters, value), *arguments]:
            expect(arguments, parameters)
            return value
        case "call", _:
            expect(sorts, [parameter.sort for parameter in data.parameters])
            result: Sort = data.result
            return result
        case (("derivative" | "differentiable"), _):
            expect(sorts, [FunctionSort((REAL,), REAL), REAL])
            return REAL if op == "derivative" else BOOL
    return _binder_sort(op, sorts, data) or _container_sort(op, sorts, data)


def _binder_sort(op: str, sorts: Sequence[Sort], data: Any) -> Sort | None:
    match op, sorts:
        case "every", []:
            return DomainSort(data)
        case "member", [element, DomainSort(member)]:
            expect([element], [member])
            return BOOL
        case _, [DomainSort(member), FunctionSort(parameters, result)] if parameters == (member,):
            if op in ("sum", "prod", "maximum", "minimum"):
                expect([result], [REAL])
                return result
            if op in ("all", "any", "choose", "counter"):
                expect([result], [BOOL])
                return BOOL if op in ("all", "any") else member
    return None


def _container_sort(op: str, sorts: Sequence[Sort], data: Any) -> Sort:
    match op, sorts:
        case "tabulate", [*sizes, FunctionSort(parameters, result)] if set(parameters) == {INT}:
            expect(sizes, parameters)
            return TableSort(_entry(result), len(sizes))
        case "literal", _ if prod(data[0]) == len(sorts):
            return TableSort(_entry(reduce(_wider, sorts) if sorts else data[1]), len(data[0]))
        case "sequence", _:
            expect(sorts, (REAL,) * len(sorts))
            return SEQUENCE
        case (("at" | "read"), [table, index]) if table == SEQUENCE:
            expect([index], [INT])
            return REAL
        case "at", [TableSort(entry, rank), index]:
            expect([index], [INT])
            return entry if rank == 1 else TableSort(entry, rank - 1)
        case (("read" | "has_shape"), [TableSort(entry, rank), *indices]):
            expect(indices, (INT,) * rank)
            return entry if op == "read" else BOOL
        case "size", [TableSort(_, rank)] if 0 <= data < rank:
            return INT
        case "record", _:
            expect(sorts, [sort for _, sort in data.fields])
            record: Sort = data
            return record
        case "field", [RecordSort(name, fields)]:
            if data not in dict(fields):
                raise SortError(f"{name} has no field {data}; it has {', '.join(dict(fields))}")
            return dict(fields)[data]
        case (("at" | "size" | "has_shape"), [other, *_]):
            raise SortError(f"expected a table, found {other}")
    raise SortError(f"`{op}` does not apply to {', '.join(map(str, sorts))}")
