"""A point as scalar cells, and the closed terms that it stands for.

A cell is a path from a parameter's name: `("u", 0, 2)` is an entry, `("u", SIZE, 1)` a length,
`("s", "weight")` a field, and `("f", (1, 2))` the value f(1, 2). In such a path a table is written
as (shape, entries) and a record as the tuple of its fields.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from certificates.language.normal import build
from certificates.language.sorts import BOOL, FunctionSort, RecordSort, Scalar, Sort, TableSort
from certificates.language.terms import (
    FALSE,
    ZERO,
    Term,
    abstract,
    conjunction,
    make,
    number,
    truth,
    variable,
)

Cell = tuple[Any, ...]
Cells = dict[Cell, Any]
"""A bool, an int or a float for each cell. A solver's model has Fractions and terms too."""

SIZE = "#size"
SMOOTH, COEFFICIENT = "#smooth", "#coefficient"
"""A function on numbers is a list of cases or, if smooth, a quadratic with no mixed terms."""


def convergents(x: Any) -> Iterator[Fraction]:
    """The best rational approximations, from the coarsest to x itself."""
    top, bottom = abs(x).as_integer_ratio()
    p, q, older_p, older_q = 1, 0, 0, 1
    while bottom:
        whole, top, bottom = top // bottom, bottom, top % bottom
        p, q, older_p, older_q = whole * p + older_p, whole * q + older_q, p, q
        yield Fraction(p if x > 0 else -p, q)


def rational(x: float) -> Fraction:
    """The simplest fraction that differs from x only by rounding."""
    if not 1e-6 < abs(x) < 1e12:
        return Fraction(f"{x:.14e}")
    return next(q for q in convergents(x) if abs(q - x) <= 1e-14 * abs(x))


def scalar(value: Any) -> Term:
    match value:
        case Term():
            return value
        case bool():
            return truth(value)
        case float():
            return number(rational(value))
    return number(value)


def can_be_smooth(sort: FunctionSort) -> bool:
    return all(isinstance(s, Scalar) and s is not BOOL for s in (*sort.parameters, sort.result))


def assemble(
    path: Cell, sort: Sort, size: Callable[[Cell], int], entry: Callable[[Cell, Scalar], Term]
) -> Term:
    """The scalar, table or record at a path, given its lengths and entries."""
    match sort:
        case Scalar():
            return entry(path, sort)
        case TableSort(kind, rank):
            shape = tuple(max(0, size((*path, SIZE, axis))) for axis in range(rank))
            entries = [entry((*path, *i), kind) for i in itertools.product(*map(range, shape))]
            return make("literal", *entries, data=(shape, kind))
        case RecordSort(_, fields):
            parts = [assemble((*path, name), inner, size, entry) for name, inner in fields]
            return make("record", *parts, data=sort)
    raise ValueError(f"{sort} cannot be written out whole")


def instance_at(parameters: Sequence[Term], cells: Mapping[Cell, Any]) -> dict[str, Term]:
    """A closed term for each parameter. A cell that was never read is 0."""
    return {p.name: _value(p, cells) for p in parameters}


def _data(path: Cell, sort: Sort, cells: Mapping[Cell, Any]) -> Term:
    def entry(cell: Cell, kind: Scalar) -> Term:
        return scalar(cells[cell]) if cell in cells else FALSE if kind is BOOL else ZERO

    return assemble(path, sort, lambda cell: cells.get(cell, 0), entry)


def _value(parameter: Term, cells: Mapping[Cell, Any]) -> Term:
    name, sort = parameter.data
    if isinstance(sort, Scalar | TableSort | RecordSort):
        return _data((name,), sort, cells)
    places = list(dict.fromkeys(cell[1] for cell in cells if cell[0] == name))
    if not isinstance(sort, FunctionSort):
        length = max(places, default=0) + 1
        return make("sequence", *(scalar(cells.get((name, i), 0)) for i in range(length)))
    count = len(sort.parameters)
    inputs = [variable(f"x{i + 1}" if count > 1 else "x", s) for i, s in enumerate(sort.parameters)]
    if cells.get((name, SMOOTH)):
        monomials = [number(1), *inputs, *(make("mul", x, x) for x in inputs)]
        weights = [scalar(cells.get((name, COEFFICIENT, i), 0)) for i in range(len(monomials))]
        terms = [build("mul", *pair) for pair in zip(weights, monomials, strict=True)]
        return abstract(inputs, reduce(lambda a, b: build("add", a, b), terms))
    cases = {p: _data((name, p), sort.result, cells) for p in places if isinstance(p, tuple)}
    usual = Counter(cases.values() or [_data((name, ()), sort.result, {})]).most_common(1)[0][0]
    body = usual
    for place, result in reversed(cases.items()):
        if result is not usual:
            pairs = zip(inputs, place, strict=True)
            here = conjunction(make("eq", x, _argument(value, x.sort)) for x, value in pairs)
            body = make("if", here, result, body)
    return abstract(inputs, body)


def _argument(value: Any, sort: Sort) -> Term:
    match sort:
        case TableSort(kind, _):
            return make("literal", *(_argument(x, kind) for x in value[1]), data=(value[0], kind))
        case RecordSort(_, fields):
            parts = [_argument(x, inner) for x, (_, inner) in zip(value, fields, strict=True)]
            return make("record", *parts, data=sort)
    if isinstance(value, float) and math.isfinite(value):
        return number(next(q for q in convergents(value) if abs(q - value) <= 1e-11 * abs(value)))
    return scalar(value)
