"""Values as JSON: exact numbers are strings, tables are lists and records are objects."""

import ast
import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from certificates.errors import InputError
from certificates.language import limits
from certificates.language.arithmetic import Number, Undecided, is_exact
from certificates.language.evaluator import FUEL, Record, Table, Undefined, Value, evaluate
from certificates.language.models import in_model
from certificates.language.sorts import (
    INT,
    REAL,
    SEQUENCE,
    FunctionSort,
    RecordSort,
    Sort,
    TableSort,
)
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, instantiate, make, number
from certificates.printing.printer import text
from certificates.reading.expressions import read_expression
from certificates.reading.scope import FIXED, PYTHON, YIELDING, Meaning, Scope
from certificates.reading.source import Source

Json = str | list[Any] | dict[str, Any]

_MOST_ENTRIES = 50_000
"""A larger table stays the formula that it was given as."""
_DIGITS = 15
_BITS = 256
_RATIONAL = re.compile(r"-?[0-9]+(/0*[1-9][0-9]*)?")
_DECIMAL = r"-?[0-9]{1,5000}(?:\.[0-9]{1,5000})?(?:[eE][-+]?[0-9]{1,5})?"
_ENCLOSURE = re.compile(rf"({_DECIMAL}) \+/- ({_DECIMAL})")


class _Unwritable(Exception):
    """The value cannot be written out in the form asked for."""


def encode(term: Term) -> Json:
    """A closed term, written out where it is rational and as a formula where it is not."""
    limits.make_room()
    if isinstance(term.sort, FunctionSort):
        return text(term)
    try:
        return _written(evaluate(term, fuel=20 * _MOST_ENTRIES), _rational)
    except (Undefined, Undecided, _Unwritable):
        pass
    match term.op, term.args:
        case "record", fields:
            return dict(zip(dict(term.data.fields), map(encode, fields), strict=True))
        case "sequence", entries:
            return [encode(entry) for entry in entries]
        case "literal", entries if entries:
            return _nested(term.data[0], [encode(entry) for entry in entries])
        case "tabulate", (*sizes, entry) if all(size.op == "number" for size in sizes):
            shape = tuple(max(0, int(size.data)) for size in sizes)
            if 0 < math.prod(shape) <= _MOST_ENTRIES:
                cells = itertools.product(*map(range, shape))
                return _nested(shape, [encode(instantiate(entry, *map(number, c))) for c in cells])
    return text(term)


def encode_instance(instance: Instance) -> dict[str, Json]:
    return {name: encode(term) for name, term in instance.items()}


def decode(
    written: object, sort: Sort, names: Mapping[str, Meaning] | None = None, label: str = "value"
) -> Term:
    """The inverse of `encode`. `names` holds the definitions and records that formulas may use."""
    limits.make_room()
    match written, sort:
        case str(), _:
            return read_formula(written, sort, names or {}, label)
        case list(), TableSort(entry, rank):
            shape, cells = _flattened(written, rank, label)
            entries = (decode(cell, entry, names, label) for cell in cells)
            return make("literal", *entries, data=(shape, INT if cells else entry))
        case list(), _ if sort == SEQUENCE:
            return make("sequence", *(decode(cell, REAL, names, label) for cell in written))
        case dict(), RecordSort(_, fields) if set(written) == set(dict(fields)):
            parts = (decode(written[f], inner, names, f"{label}.{f}") for f, inner in fields)
            return make("record", *parts, data=sort)
        case _, RecordSort(_, fields):
            raise InputError(f"{label}: expected an object with {', '.join(dict(fields))}")
    raise InputError(f'{label}: expected {sort}; a number is a string, such as "3/2"')


def quantities(statement: Statement, instance: Instance) -> dict[str, Json]:
    """The statement's named quantities that have values at the instance."""
    found = evaluate_all(statement.quantities, instance)
    written = {str(term.data): describe(value) for term, value in found.items()}
    return {name: value for name, value in written.items() if value is not None}


def measure(term: Term, instance: Instance, fuel: int = FUEL) -> Json | None:
    """A term's value, if it has one, as `describe` writes it."""
    return describe(evaluate_all([term], instance, fuel)[term])


def evaluate_all(terms: Iterable[Term], instance: Instance, fuel: int = FUEL) -> dict[Term, Value]:
    """Each term's value or, where it has none, the Undefined or Undecided that says why."""
    from flint import ctx

    def attempt(term: Term) -> Value:
        try:
            return evaluate(term, instance, fuel)
        except (Undefined, Undecided) as error:
            return error

    limits.make_room()
    distinct = list(dict.fromkeys(terms))
    finite = list(map(in_model, distinct))
    fields = tuple((str(position), term.sort) for position, term in enumerate(finite))
    with ctx.workprec(_BITS):
        # As the fields of one record, the terms share the work on what they have in common.
        if len(distinct) > 1:
            together = attempt(make("record", *finite, data=RecordSort("", fields)))
            if isinstance(together, Record):
                return dict(zip(distinct, together.fields.values(), strict=True))
        return {term: attempt(term) for term in distinct}


def describe(value: Value) -> Json | None:
    """One of `evaluate_all`'s answers: exact where rational, else as in "1.414 +/- 1e-3"."""
    try:
        return None if isinstance(value, Exception) else _written(value, _enclosure)
    except _Unwritable:
        return None


def agrees(written: object, value: Value) -> bool:
    """Whether what `describe` once wrote is this value, or encloses it."""
    try:
        return not isinstance(value, Exception) and _matches(written, value)
    except _Unwritable:
        return False


def bound_names(tree: ast.AST) -> set[str]:
    """The names that a piece of text introduces for itself."""
    nodes = list(ast.walk(tree))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {n.arg for n in nodes if isinstance(n, ast.arg)}


def read_formula(written: str, sort: Sort | None, names: Mapping[str, Meaning], label: str) -> Term:
    """One expression over the notation and these names."""
    if len(written) <= limits.DIGITS and _RATIONAL.fullmatch(written):
        value = number(Fraction(written))
        if sort in (REAL, value.sort):
            return value
    source = Source(label, written.strip(), is_file=False)
    match source.parse().body:
        case [ast.Expr(node)]:
            own = bound_names(node)
            known = {n: meaning for n, meaning in {**FIXED, **names}.items() if n not in own}
            return read_expression(
                node, Scope(source, {**known, **PYTHON}, unimported=YIELDING), sort
            )
    source.refuse(1, "expected one formula")


def _flattened(rows: list[Any], rank: int, label: str) -> tuple[tuple[int, ...], list[Any]]:
    shape, cells = [], [rows]
    for _ in range(rank):
        if any(not isinstance(row, list) or len(row) != len(cells[0]) for row in cells):
            raise InputError(f"{label}: expected lists {rank} deep, with rows of one length")
        shape.append(len(cells[0]) if cells else 0)
        cells = [cell for row in cells for cell in row]
    return tuple(shape), cells


def _nested(shape: tuple[int, ...], cells: list[Any]) -> list[Any]:
    if len(shape) == 1:
        return cells
    width = len(cells) // shape[0] if shape[0] else 0
    return [_nested(shape[1:], cells[i * width : (i + 1) * width]) for i in range(shape[0])]


def _written(value: Value, scalar: Callable[[Number], str]) -> Json:
    match value:
        case bool():
            return str(value)
        case Table(shape, entries):
            # Nested lists cannot say how wide a table with no rows is.
            if len(entries) > _MOST_ENTRIES or (0 in shape and any(shape[shape.index(0) :])):
                raise _Unwritable
            return _nested(shape, [_written(entry, scalar) for entry in entries])
        case Record(_, fields):
            return {name: _written(inner, scalar) for name, inner in fields.items()}
        case tuple():
            return [scalar(entry) for entry in value]
    return scalar(value)


def _rational(x: Number) -> str:
    if not is_exact(x):
        raise _Unwritable
    return str(x)


def _ends(x: Number) -> tuple[Fraction, Fraction]:
    """Rationals on either side of a number."""
    if is_exact(x):
        return Fraction(x), Fraction(x)
    if not x.is_finite():
        raise _Unwritable
    pairs = [tuple(map(int, part.man_exp())) for part in (x.mid(), x.rad())]
    if any(abs(exponent) > limits.BITS // 2 for _, exponent in pairs):
        raise _Unwritable
    middle, radius = (mantissa * Fraction(2) ** exponent for mantissa, exponent in pairs)
    return middle - radius, middle + radius


def _enclosure(x: Number) -> str:
    if is_exact(x):
        return str(x)
    low, high = _ends(x)
    middle = Fraction(0) if low <= 0 <= high else (low + high) / 2
    shown = Context(prec=_DIGITS).divide(Decimal(middle.numerator), Decimal(middle.denominator))
    written = f"{shown} +/- 1e{shown.adjusted() + 1 - _DIGITS}"
    if not _matches(written, x):
        raise _Unwritable
    return written


def _matches(written: object, value: Value) -> bool:
    match written, value:
        case _, bool():
            return written == str(value)
        case list(), Table(shape):
            rows = (value.at(i) for i in range(shape[0]))
            return len(written) == shape[0] and all(map(_matches, written, rows))
        case list(), tuple():
            return len(written) == len(value) and all(map(_matches, written, value))
        case dict(), Record(_, fields):
            return set(written) == set(fields) and all(
                _matches(written[name], inner) for name, inner in fields.items()
            )
        case _, Table() | Record() | tuple():
            return False
        case str(), _ if len(written) <= 3 * limits.DIGITS and _RATIONAL.fullmatch(written):
            return is_exact(value) and Fraction(written) == value
        case str(), _ if found := _ENCLOSURE.fullmatch(written):
            middle, radius = map(Fraction, found.groups())
            low, high = _ends(value)
            return middle - radius <= low and high <= middle + radius
    return False
