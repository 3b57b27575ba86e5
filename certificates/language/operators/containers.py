"""Tables, sequences and records."""

from collections.abc import Sequence
from functools import reduce
from math import prod
from typing import Any

from certificates.language.operators.records import ALWAYS, BUILT_IN, BY_CASES, SYNTAX, Operator
from certificates.language.signature import SortError, Takes, expect, wider
from certificates.language.sorts import (
    BOOL,
    INT,
    REAL,
    SEQUENCE,
    FunctionSort,
    RecordSort,
    Scalar,
    Sort,
    TableSort,
)


def _table_of(entry: Sort, rank: int) -> Sort:
    if not isinstance(entry, Scalar):
        raise SortError(f"a table holds numbers or truth values, not {entry}")
    return TableSort(entry, rank) if rank else entry


def _table(sorts: Sequence[Sort]) -> TableSort:
    if not sorts or not isinstance(sorts[0], TableSort):
        raise SortError(f"expected a table, found {sorts[0] if sorts else 'nothing'}")
    return sorts[0]


def _tabulated(sorts: Sequence[Sort], data: Any) -> Sort | None:
    match sorts:
        case [*sizes, FunctionSort(parameters, entry)] if set(parameters) == {INT}:
            expect(sizes, parameters)
            return _table_of(entry, len(sizes))
    return None


def _literal(sorts: Sequence[Sort], data: Any) -> Sort | None:
    shape, blank = data
    fills = shape and min(shape) >= 0 and prod(shape) == len(sorts)
    return _table_of(reduce(wider, sorts) if sorts else blank, len(shape)) if fills else None


def _indexed(sorts: Sequence[Sort], is_whole: bool) -> Sort:
    table = TableSort(REAL, 1) if sorts and sorts[0] == SEQUENCE else _table(sorts)
    expect(sorts[1:], (INT,) * (table.rank if is_whole else 1))
    return _table_of(table.entry, table.rank + 1 - len(sorts))


def _shaped(sorts: Sequence[Sort], data: Any) -> Sort:
    return Takes((INT,) * _table(sorts).rank, BOOL)(sorts[1:], data)


def _size(sorts: Sequence[Sort], axis: int) -> Sort | None:
    return INT if 0 <= axis < _table(sorts).rank and len(sorts) == 1 else None


def _record(sorts: Sequence[Sort], record: RecordSort) -> Sort:
    return Takes(tuple(sort for _, sort in record.fields), record)(sorts, None)


def _field(sorts: Sequence[Sort], field: str) -> Sort | None:
    match sorts:
        case [RecordSort(name, fields)]:
            if field not in dict(fields):
                raise SortError(f"{name} has no field {field}; it has {', '.join(dict(fields))}")
            return dict(fields)[field]
    return None


OPERATORS = (
    Operator("tabulate", SYNTAX, _tabulated, BY_CASES, BY_CASES, BUILT_IN),
    Operator("literal", SYNTAX, _literal, ALWAYS, BY_CASES, BUILT_IN),
    Operator(
        "sequence",
        SYNTAX,
        lambda sorts, _: Takes((REAL,) * len(sorts), SEQUENCE)(sorts, None),
        ALWAYS,
        lambda *entries: entries,
        BUILT_IN,
    ),
    Operator("at", SYNTAX, lambda sorts, _: _indexed(sorts, False), BY_CASES, BY_CASES, BUILT_IN),
    Operator("read", SYNTAX, lambda sorts, _: _indexed(sorts, True), BY_CASES, BY_CASES, BUILT_IN),
    Operator("has_shape", SYNTAX, _shaped, ALWAYS, BY_CASES, BUILT_IN),
    Operator("size", SYNTAX, _size, ALWAYS, BY_CASES, BUILT_IN),
    Operator(
        "clip",
        SYNTAX,
        lambda sorts, _: sorts[0] if len(sorts) == 1 else None,
        ALWAYS,
        lambda value: value,
        BUILT_IN,
    ),
    Operator("record", SYNTAX, _record, ALWAYS, BY_CASES, BUILT_IN),
    Operator("field", SYNTAX, _field, ALWAYS, BY_CASES, BUILT_IN),
)
