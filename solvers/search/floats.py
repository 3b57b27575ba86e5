"""Compile terms to closures over floats. Their answers guide the search and decide nothing.

A formula's value is its slack: positive where it is true, and nearer 0 the nearer it is to
changing. A tie, within rounding, has the slack ±TIE.
"""

import itertools
import math
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from certificates.language.normal import normal
from certificates.language.sorts import BOOL, INT, FunctionSort, RecordSort, Scalar, Sort, TableSort
from certificates.language.terms import Term, instantiate
from solvers.backends.counterparts import COUNTERPARTS, FOLDS, ROUNDING
from solvers.search.cells import COEFFICIENT, SIZE, SMOOTH, Cell, Cells, can_be_smooth

Bindings = tuple[Any, ...]
Code = Callable[[Bindings], Any]
Draw = Callable[[Cell, Scalar], Any]

TIE = 1e-300
COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")
_LONGEST_AXIS = 200


class NoValue(Exception):
    """A term is outside its domain."""


class OutOfReach(Exception):
    """The point is too large, or the term is not one that floats can follow."""


@dataclass(frozen=True, slots=True)
class _Table:
    shape: tuple[int, ...]
    entries: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class _View:
    """Part of a parameter. Its cells are read only on demand, to learn which ones matter."""

    path: Cell
    indices: tuple[int, ...] = ()


def unfolded(term: Term) -> Term:
    """The term, with its outermost name, definition or compound condition spelled out."""
    while True:
        match term.op, term.args:
            case (("named" | "checked" | "clip"), (inner,)):
                term = inner
            case "call", arguments:
                term = instantiate(term.data.function, *arguments)
            case "apply", (function, *rest) if unfolded(function).op == "lambda":
                term = instantiate(unfolded(function), *rest)
            case (("member" | "has_shape" | "derivative" | "differentiable" | "holds_near"), _):
                term = normal(term)
            case (("eq" | "ne"), (a, _)) if not isinstance(a.sort, Scalar):
                term = normal(term)
            case _:
                return term


def _summands(term: Term, sign: int) -> list[tuple[int, Term]]:
    if term.op in ("add", "sub") and term.depth < 12:
        a, b = term.args
        return _summands(a, sign) + _summands(b, sign if term.op == "add" else -sign)
    return [(sign, term)]


def _stand_ins(sort: Sort) -> Sequence[Any]:
    """The few values that stand for all those of a type."""
    match sort:
        case Scalar.BOOL:
            return -1.0, 1.0
        case Scalar.INT:
            return 0, 1, -1, 2, 3, -2, 4, 10
        case Scalar.REAL:
            return 0, 1, -1, 0.5, 2, -0.5, 0.01, 10, -10
        case TableSort(entry, rank):
            shapes = itertools.product((1, 2), repeat=rank)
            return [_Table(s, (x,) * math.prod(s)) for s in shapes for x in _stand_ins(entry)[:2]]
    raise OutOfReach


class Machine:
    """Evaluates compiled terms at one point after another, drawing the cells that a point lacks."""

    def __init__(self, reach: int) -> None:
        self.reach = reach
        """The most steps that one point may take."""
        self.unit = 1.0
        """Slack is a gap over (its terms' size + unit), so a tiny unit makes it free of scale."""
        self.cells: Cells = {}
        self.read: Cells = {}
        self.draw: Draw = lambda cell, kind: False if kind is BOOL else 0
        self.steps = 0
        self._known: dict[Any, Any] = {}
        self._code: dict[Term, Code] = {}
        self._gaps: dict[Term, Callable[[Bindings], tuple[Any, Any]]] = {}

    def move(self, cells: Cells) -> None:
        self.cells, self.read, self.steps = cells, {}, 0
        self._known.clear()

    def cell(self, cell: Cell, kind: Scalar) -> Any:
        value = self.cells.get(cell)
        if value is None:
            value = self.cells[cell] = self.draw(cell, kind)
            self.steps += 10
        self.read[cell] = value
        self.steps += 8 * (len(cell) > 1)
        return (1.0 if value else -1.0) if kind is BOOL else value

    def _spend(self, steps: int) -> None:
        if self.steps + steps > self.reach:
            raise OutOfReach
        self.steps += steps

    def code(self, term: Term) -> Code:
        if term not in self._code:
            plain = unfolded(term)
            code = self.compiled(term) if plain is term else self.code(plain)
            costly = term.op in FOLDS or term.op == "tabulate"
            if costly or (term.op in ("named", "call") and plain.depth > 3):
                code = self.remembered(term, code)
            self._code[term] = code
        return self._code[term]

    def remembered(self, term: Term, code: Code) -> Code:
        used = [i for i in range(term.loose.bit_length()) if term.loose >> i & 1]
        known = self._known

        def remembered(bound: Bindings) -> Any:
            key = (term, *[bound[i] for i in used])
            if key not in known:
                self.steps += 10
                known[key] = code(bound)
            return known[key]

        return remembered

    def compiled(self, term: Term) -> Code:
        op, data = term.op, term.data
        if op in FOLDS:
            return self._fold(term)
        if op in COMPARISONS:
            return self._comparison(term)
        match op:
            case "number":
                if term.sort is not INT and abs(data) > 1e300:
                    return lambda bound: float(data)
                value = data.numerator if term.sort is INT else float(data)
                return lambda bound: value
            case "truth" | "pi":
                constant = math.pi if op == "pi" else 1.0 if data else -1.0
                return lambda bound: constant
            case "bound":
                return operator.itemgetter(data[0])
            case "variable":
                path, sort = (term.name,), term.sort
                if isinstance(sort, Scalar):
                    return lambda bound: self.cell(path, sort)
                return lambda bound: _View(path)
            case "apply":
                return self._application(term)
            case "tabulate":
                return self._tabulation(term)
        parts = [self.code(arg) for arg in term.args]
        match op, parts:
            case _, [a] if op in COUNTERPARTS:
                unary = COUNTERPARTS[op].on_floats
                return lambda bound: unary(a(bound))
            case _, [a, b] if op in COUNTERPARTS:
                binary = COUNTERPARTS[op].on_floats
                return lambda bound: binary(a(bound), b(bound))
            case "if", [condition, a, b]:
                return lambda bound: a(bound) if condition(bound) > 0 else b(bound)
            case "implies", [a, b]:
                return _connective([lambda bound: -a(bound), b], -1)
            case (("and" | "or"), _):
                return _connective(parts, 1 if op == "and" else -1)
        return self._container(term, parts)

    def gap(self, comparison: Term) -> Callable[[Bindings], tuple[Any, Any]]:
        """Right side less left side, and the size of the terms that make it up."""
        if comparison not in self._gaps:
            left, right = comparison.args
            parts = [(s, self.code(t)) for s, t in _summands(right, 1) + _summands(left, -1)]

            def gap(bound: Bindings) -> tuple[Any, Any]:
                total = size = 0
                for sign, part in parts:
                    value = part(bound)
                    total += sign * value
                    size += abs(value)
                if isinstance(size, float) and not math.isfinite(size):
                    raise OverflowError
                return total, size

            self._gaps[comparison] = gap
        return self._gaps[comparison]

    def _comparison(self, term: Term) -> Code:
        op = term.op
        if term.args[0].sort is BOOL:
            a, b = map(self.code, term.args)
            return lambda bound: 1.0 if ((a(bound) > 0) == (b(bound) > 0)) == (op == "eq") else -1.0
        gap = self.gap(term)
        tie = TIE if op in ("le", "ge", "eq") else -TIE
        above = 1 if op in ("lt", "le", "ne") else -1
        below = 1 if op in ("gt", "ge", "ne") else -1

        def slack(bound: Bindings) -> float:
            total, size = gap(bound)
            if not total or (isinstance(total, float) and abs(total) <= ROUNDING * size):
                return tie
            share = abs(total) / (size + self.unit if size < 1e300 else size)
            return float((share + 4 * TIE) * (above if total > 0 else below))

        return slack

    def members(self, domain: Term, bound: Bindings, cost: int) -> Iterable[Any]:
        domain = unfolded(domain)
        match domain.op, [self.code(arg)(bound) for arg in domain.args]:
            case "range", [start, stop]:
                self._spend(cost * max(0, int(stop - start)))
                return range(int(start), int(stop))
            case "maps", [n, k]:
                if n < 0:
                    return ()
                self._spend(n + abs(k) + cost * max(0, k) ** min(n, 64))
                return (_Table((n,), f) for f in itertools.product(range(k), repeat=n))
        values = _stand_ins(domain.data)
        self._spend(cost * len(values))
        return values

    def _fold(self, term: Term) -> Code:
        domain, function = term.args
        body, combine = self.code(function.args[0]), FOLDS[term.op]
        cost = 2 * min(function.depth, 10)
        return lambda bound: combine([body((x, *bound)) for x in self.members(domain, bound, cost)])

    def _tabulation(self, term: Term) -> Code:
        sizes = [self.code(size) for size in term.args[:-1]]
        entry = self.code(term.args[-1].args[0])

        def table(bound: Bindings) -> _Table:
            shape = tuple(max(0, int(size(bound))) for size in sizes)
            self._spend(10 * math.prod(max(1, size) for size in shape))
            places = itertools.product(*map(range, shape))
            return _Table(shape, tuple([entry(place[::-1] + bound) for place in places]))

        return table

    def _application(self, term: Term) -> Code:
        function = unfolded(term.args[0])
        name, sort = function.data
        arguments = [self.code(arg) for arg in term.args[1:]]
        smooth = isinstance(sort, FunctionSort) and can_be_smooth(sort)

        def value(bound: Bindings) -> Any:
            self.steps += 20
            xs = [argument(bound) for argument in arguments]
            if smooth and self.cell((name, SMOOTH), BOOL) > 0:
                kind = sort.result
                monomials = [1, *xs, *(x * x for x in xs)]
                if kind is INT and Scalar.REAL in sort.parameters:
                    del monomials[1:]
                cells = [self.cell((name, COEFFICIENT, i), kind) for i in range(len(monomials))]
                return sum(map(operator.mul, cells, monomials))
            return self._at((name, tuple(map(self._key, xs, sort.parameters))), sort.result)

        return value

    def _at(self, path: Cell, sort: Sort) -> Any:
        return self.cell(path, sort) if isinstance(sort, Scalar) else _View(path)

    def _key(self, value: Any, sort: Sort) -> Any:
        match sort:
            case TableSort(entry, rank):
                shape = tuple(self._size(value, axis) for axis in range(rank))
                self._spend(10 * math.prod(shape))
                places = itertools.product(*map(range, shape))
                return shape, tuple(self._key(self._read(value, p, entry), entry) for p in places)
            case RecordSort(_, fields):
                return tuple(self._key(self._field(value, sort, f), inner) for f, inner in fields)
            case Scalar.BOOL:
                return value > 0
        if isinstance(value, float) and not math.isfinite(value):
            raise OverflowError
        return float(f"{value:.12g}") if isinstance(value, float) else value

    def _field(self, record: Any, sort: RecordSort, name: str) -> Any:
        fields = dict(sort.fields)
        if isinstance(record, _View):
            return self._at((*record.path, name), fields[name])
        return record[list(fields).index(name)]

    def _size(self, table: Any, axis: int) -> int:
        if isinstance(table, _Table):
            return table.shape[axis]
        size: int = self.cell((*table.path, SIZE, len(table.indices) + axis), INT)
        if size > _LONGEST_AXIS:
            raise OutOfReach
        return max(0, size)

    def _read(self, table: Any, indices: Sequence[int], sort: Sort) -> Any:
        if isinstance(table, _View):
            # The lengths are left out of the cells read: they do not change an entry's value.
            for axis, i in enumerate(indices, len(table.indices)):
                length = (*table.path, SIZE, axis)
                if length not in self.cells:
                    self.cells[length] = self.draw(length, INT)
                if not 0 <= i < self.cells[length]:
                    raise NoValue
            if isinstance(sort, Scalar):
                return self.cell((*table.path, *table.indices, *indices), sort)
            return _View(table.path, (*table.indices, *indices))
        position = 0
        for i, size in zip(indices, table.shape, strict=False):
            if not 0 <= i < size:
                raise NoValue
            position = position * size + i
        if isinstance(sort, Scalar):
            return table.entries[position]
        shape = table.shape[len(indices) :]
        width = math.prod(shape)
        return _Table(shape, table.entries[position * width : (position + 1) * width])

    def _container(self, term: Term, parts: list[Code]) -> Code:
        sort, data = term.sort, term.data
        match term.op, parts:
            case (("at" | "read"), [table, *indices]) if isinstance(term.args[0].sort, TableSort):
                return lambda bound: self._read(table(bound), [i(bound) for i in indices], sort)
            case (("at" | "read"), [sequence, index]):
                return lambda bound: self._term_of(sequence(bound), index(bound))
            case "size", [table]:
                return lambda bound: self._size(table(bound), data)
            case "field", [record] if isinstance(kind := term.args[0].sort, RecordSort):
                return lambda bound: self._field(record(bound), kind, data)
            case "literal", _:
                return lambda bound: _Table(data[0], tuple([part(bound) for part in parts]))
            case (("record" | "sequence"), _):
                return lambda bound: tuple([part(bound) for part in parts])
        return _out_of_reach

    def _term_of(self, sequence: Any, i: int) -> Any:
        if i < 0:
            raise NoValue
        if i > self.reach // 10:
            raise OutOfReach
        if isinstance(sequence, _View):
            return self.cell((*sequence.path, i), Scalar.REAL)
        return sequence[i] if i < len(sequence) else 0


def _out_of_reach(bound: Bindings) -> Any:
    raise OutOfReach


def _connective(parts: Sequence[Code], sign: int) -> Code:
    """`and` for the sign 1, and `or` for -1. Later parts are read only under the earlier ones."""

    def slack(bound: Bindings) -> float:
        least = 1.0
        for part in parts:
            least = min(least, sign * part(bound))
            if least < 0:
                break
        return sign * least

    return slack
