"""Write a target out at fixed sizes, so that only scalar unknowns are left."""

import itertools
import math
from collections.abc import Sequence
from functools import reduce
from typing import Any

from certificates.language.normal import UNROLLED, build, normal, value_at
from certificates.language.sorts import BOOL, INT, REAL, SEQUENCE, FunctionSort, Scalar, TableSort
from certificates.language.terms import (
    ONE,
    ZERO,
    Term,
    make,
    number,
    substitute,
    subterms,
    truth,
    variable,
)
from solvers.search.cells import SIZE, Cell, Cells, assemble
from solvers.search.work import Exhausted, Work

_JOINS = {"sum": "add", "prod": "mul", "maximum": "max", "all": "and"}
_STEPS_A_TERM = 200
WITNESS = "#witness"
"""Heads the cells of a quantified value. `(WITNESS, SIZE)` is the length of its every axis."""


def size_parameters(formula: Term) -> set[str]:
    """The parameters whose integers say how long a sum is, or how high a power."""
    sizes: list[Term] = []
    for term in subterms(formula):
        if term.op in ("range", "maps", "factorial", "comb"):
            sizes += term.args
        elif term.op == "pow" or (term.op == "eq" and term.args[0].op == "size"):
            sizes.append(term.args[1])
    return {v.name for size in sizes for v in size.free if v.sort is not REAL}


class Grounding:
    """`unknowns` names the variable of each cell, and `calls` the arguments of each function."""

    def __init__(self, sizes: Cells, work: Work) -> None:
        self.sizes, self.work = sizes, work
        self.unknowns: dict[Cell, Term] = {}
        self.calls: dict[Cell, tuple[Term, ...]] = {}
        """Under (name, count), which stands in a cell's path until the arguments have values."""
        self.congruences: list[Term] = []
        self._done: dict[tuple[Term, bool | None], Term] = {}
        self._fresh = itertools.count()

    def formula(self, formula: Term, parameters: Sequence[Term]) -> Term:
        values = {p: self._parameter(p) for p in parameters if not isinstance(p.sort, FunctionSort)}
        return self._ground(normal(substitute(formula, values)), True)

    def _entry(self, cell: Cell, kind: Scalar) -> Term:
        if cell in self.sizes:
            return number(self.sizes[cell])
        self.work.spend(_STEPS_A_TERM)
        return self.unknowns.setdefault(cell, variable(f"#{next(self._fresh)}", kind))

    def _size(self, cell: Cell) -> int:
        """A function's results all get the shape of the first one seen."""
        alike = (n for c, n in self.sizes.items() if (c[0], c[2:]) == (cell[0], cell[2:]))
        size: int = self.sizes[cell] if cell in self.sizes else next(alike, 1)
        self.sizes[cell] = size
        return size

    def _parameter(self, parameter: Term) -> Term:
        if parameter.sort != SEQUENCE:
            return assemble((parameter.name,), parameter.sort, self._size, self._entry)
        length = 4 + 2 * max(0, *self.sizes.values(), 0)
        return make("sequence", *(self._entry((parameter.name, i), REAL) for i in range(length)))

    def _ground(self, term: Term, sign: bool | None = None) -> Term:
        """`sign` is the truth value that is wanted of the term, where only one is."""
        if not term.args or term.loose or term.op == "lambda":
            return term
        if (term, sign) not in self._done:
            self.work.spend(_STEPS_A_TERM)
            self._done[term, sign] = self._expand(term, sign)
        return self._done[term, sign]

    def _expand(self, term: Term, sign: bool | None) -> Term:
        signs: list[bool | None] = [None] * len(term.args)
        if sign is not None and term.op in ("and", "or", "not", "implies"):
            signs = [sign] * len(term.args)
            signs[0] = sign != (term.op in ("not", "implies"))
        args = list(map(self._ground, term.args, signs))
        match term.op, args:
            case "apply", [function, *arguments] if function.op == "variable":
                return self._call(function, tuple(arguments))
            case "tabulate", [*sizes, entry] if all(size.op == "number" for size in sizes):
                shape = tuple(max(0, int(size.data)) for size in sizes)
                self.work.spend(_STEPS_A_TERM * math.prod(shape))
                places = itertools.product(*map(range, shape))
                entries = [self._ground(value_at(entry, *map(number, p))) for p in places]
                return make("literal", *entries, data=(shape, entry.args[0].sort))
            case "clip", [table]:
                return table
            case (("factorial" | "comb"), _) if all(
                a.op == "number" and 0 <= a.data <= UNROLLED for a in args
            ):
                return number(getattr(math, term.op)(*(int(a.data) for a in args)))
            case op, [domain, function] if op in _JOINS:
                inner = sign if op == "all" else None
                members = self._members(domain, inner)
                values = [self._ground(value_at(function, x), inner) for x in members]
                if op == "all":
                    return build("and", *values)
                empty = ONE if op == "prod" else ZERO
                return reduce(lambda a, b: build(_JOINS[op], a, b), values or [empty])
        return build(term.op, *args, data=term.data)

    def _members(self, domain: Term, sign: bool | None) -> list[Term]:
        if domain.op == "every":
            if (
                sign is False
                and domain.data != SEQUENCE
                and not isinstance(domain.data, FunctionSort)
            ):
                path, length = (WITNESS, next(self._fresh)), self.sizes.get((WITNESS, SIZE), 1)
                return [assemble(path, domain.data, lambda _: length, self._entry)]
            if domain.data is BOOL:
                return [truth(False), truth(True)]
            if domain.data in (INT, REAL):
                return [number(i) for i in range(-2, 4)]
        elif all(arg.op == "number" for arg in domain.args):
            a, b = (int(arg.data) for arg in domain.args)
            if domain.op == "range":
                self.work.spend(_STEPS_A_TERM * max(0, b - a))
                return [number(i) for i in range(a, b)]
            if a < 0:
                return []
            self.work.spend(_STEPS_A_TERM * (a + max(0, b) ** min(a, UNROLLED)))
            labellings = itertools.product(map(number, range(b)), repeat=a)
            return [make("literal", *labels, data=((a,), INT)) for labels in labellings]
        raise Exhausted

    def _call(self, function: Term, arguments: tuple[Term, ...]) -> Term:
        name, sort = function.data
        earlier = {path: args for path, args in self.calls.items() if path[0] == name}
        path = next((p for p, args in earlier.items() if args == arguments), (name, len(earlier)))
        result = assemble(path, sort.result, self._size, self._entry)
        if path not in earlier:
            self.calls[path] = arguments
            for other, others in earlier.items():
                self.work.spend(_STEPS_A_TERM)
                same = build("and", *(make("eq", *p) for p in zip(arguments, others, strict=True)))
                value = assemble(other, sort.result, self._size, self._entry)
                self.congruences.append(build("implies", same, make("eq", result, value)))
        return result


def sizes_of(cells: Cells, names: set[str], parameters: Sequence[Term]) -> Cells:
    """The cells of a point that a grounding holds fixed."""
    tables = {p.name for p in parameters if isinstance(p.sort, TableSort | FunctionSort)}

    def is_size(cell: Cell, value: Any) -> bool:
        is_named = cell[0] in names - tables and all(isinstance(step, str) for step in cell)
        return SIZE in cell or (is_named and type(value) is int)

    return {cell: value for cell, value in cells.items() if is_size(cell, value)}
