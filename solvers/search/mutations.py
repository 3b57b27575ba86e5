"""The instances that differ from a given one by a single small change."""

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Record, Table, Undefined, evaluate
from certificates.language.sorts import (
    BOOL,
    INT,
    REAL,
    FunctionSort,
    RecordSort,
    Scalar,
    Sort,
    TableSort,
)
from certificates.language.statements import Instance
from certificates.language.terms import Term, abstract, make, number, truth, variable
from solvers.search.cells import assemble, scalar

_FUEL = 5_000
_MOST_ENTRIES = 200


def mutations(variables: Sequence[Term], instance: Instance) -> Iterator[Instance]:
    """Every variable takes its turn, so that a large table does not keep the others waiting."""
    changes = [_changes(v, instance[v.name]) for v in variables if v.name in instance]
    return ({**instance, name: value} for name, value in _in_turn(changes))


def _in_turn(streams: Sequence[Iterator[Any]]) -> Iterator[Any]:
    return (x for row in itertools.zip_longest(*streams) for x in row if x is not None)


def _changes(changed: Term, value: Term) -> Iterator[tuple[str, Term]]:
    sort = changed.sort
    others: Iterator[Term]
    if isinstance(sort, FunctionSort):
        others = itertools.chain(_constant_functions(sort), _multiples(value, sort))
    else:
        written = written_out(value, sort)
        others = iter(()) if written is None else _variants(written, sort)
    return ((changed.name, other) for other in others)


def written_out(value: Term, sort: Sort) -> Term | None:
    """The same value as a literal. None for a function, and for what is irrational or large."""
    if not isinstance(sort, Scalar | TableSort | RecordSort):
        return None
    try:
        return _literal(evaluate(value, {}, _FUEL), sort)
    except (Undecided, Undefined):
        return None


def _literal(value: Any, sort: Sort) -> Term:
    match value, sort:
        case Table(shape, entries), TableSort(kind, _) if len(entries) <= _MOST_ENTRIES:
            return make("literal", *(_literal(x, kind) for x in entries), data=(shape, kind))
        case Record(_, fields), RecordSort():
            parts = (_literal(fields[name], inner) for name, inner in sort.fields)
            return make("record", *parts, data=sort)
        case int() | Fraction(), _:
            return scalar(value)
    raise Undecided("the value cannot be written out")


def _constant_functions(sort: FunctionSort) -> Iterator[Term]:
    inputs = [variable(f"x{i + 1}", inner) for i, inner in enumerate(sort.parameters)]
    for size, level in ((0, 0), (1, 1), (1, -1), (2, 0), (2, 1)):
        yield abstract(inputs, _filled(sort.result, size, level))


def _multiples(function: Term, sort: FunctionSort) -> Iterator[Term]:
    for factor in (2, -1) if sort.result is REAL and function.op == "lambda" else ():
        yield make("lambda", make("mul", number(factor), function.args[0]), data=function.data)


def _filled(sort: Sort, size: int, level: int) -> Term:
    return assemble(
        (), sort, lambda _: size, lambda _, kind: scalar(level > 0 if kind is BOOL else level)
    )


def _variants(value: Term, sort: Sort) -> Iterator[Term]:
    match sort:
        case Scalar.BOOL:
            yield truth(not value.data)
        case Scalar():
            x = value.data
            near = [0, x + 1, x - 1, -1] + ([] if sort is INT else [x / 2, -x])
            yield from (number(y) for y in dict.fromkeys([*near, 4 * x + 4]) if y != x)
        case TableSort(kind, _):
            yield from _in_turn([_reshaped(value), _parts_changed(value, [kind] * len(value.args))])
        case RecordSort(_, fields):
            yield from _parts_changed(value, [inner for _, inner in fields])


def _parts_changed(whole: Term, sorts: Sequence[Sort]) -> Iterator[Term]:
    def at(i: int) -> Iterator[Term]:
        for part in _variants(whole.args[i], sorts[i]):
            yield make(whole.op, *whole.args[:i], part, *whole.args[i + 1 :], data=whole.data)

    return _in_turn([at(i) for i in range(len(sorts))])


def _reshaped(table: Term) -> Iterator[Term]:
    """The table with the slices along one axis cut short, repeated or reversed; or moved whole."""
    shape, kind = table.data
    entries = dict(zip(itertools.product(*map(range, shape)), table.args, strict=True))
    for axis, length in enumerate(shape):
        kept = list(range(length))
        for order in (kept[:-1], kept + kept[-1:], kept[::-1]):
            axes = [order if a == axis else range(n) for a, n in enumerate(shape)]
            picked = (entries[place] for place in itertools.product(*axes))
            yield make("literal", *picked, data=(tuple(map(len, axes)), kind))
    if kind is not BOOL:
        for factor, offset in ((0, 0), (1, 1), (-1, 0), (2, 0), (10, 0)):
            moved = (number(factor * x.data + offset) for x in table.args)
            yield make("literal", *moved, data=table.data)
