"""Hash-consed terms, so that `is` is equality. `lambda` is the one binder, with de Bruijn indices.

`operators/` lists the operators. The `data` of a term is the part that is not a subterm:

    number    a Fraction             truth     a bool                every   a sort
    variable  (name, sort)           bound     (index, sort)         lambda  ((name, sort), ...)
    call      a Definition           named     the abbreviation      size    the axis
    literal   (shape, entry sort)    record    its RecordSort        field   the name
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar

from certificates.language.operators import OPERATORS
from certificates.language.signature import SortError, expect
from certificates.language.sorts import INT, Sort, fits


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Term:
    """Made only by `make`."""

    op: str
    args: tuple["Term", ...]
    data: Any
    sort: Sort
    loose: int
    """Bit i is set if de Bruijn index i is bound outside the term."""
    free: frozenset["Term"]
    depth: int
    length: int
    """How many parts it has in print, where a shared part is written each time."""
    printer: ClassVar[Callable[["Term"], str]] = object.__repr__
    """The package `certificates` puts the notation's printer here."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _intern, (self.op, self.args, self.data)

    def __repr__(self) -> str:
        return Term.printer(self)

    def __format__(self, style: str) -> str:
        return format(repr(self) if self.length < 50_000 else "a very long formula", style)

    @property
    def name(self) -> str:
        """The name of a variable."""
        return str(self.data[0])


_TERMS: dict[tuple[str, tuple[Term, ...], Any], Term] = {}
_NOTHING: frozenset[Term] = frozenset()
_NO_INDICES: frozenset[tuple[int, Sort]] = frozenset()
_ROOM = [math.inf]


class NoRoom(Exception):
    """More terms were made than `room_for` allowed."""


@contextmanager
def room_for(count: int) -> Iterator[None]:
    """Bound the work of a block by how many new terms it may make."""
    _ROOM.append(min(_ROOM[-1], len(_TERMS) + count))
    try:
        yield
    finally:
        _ROOM.pop()


def _intern(op: str, args: tuple[Term, ...], data: Any) -> Term:
    known = _TERMS.get((op, args, data))
    if known is not None:
        return known
    if len(_TERMS) > _ROOM[-1]:
        raise NoRoom
    sorts = [arg.sort for arg in args]
    sort = OPERATORS[op].typing(sorts, data) if op in OPERATORS else None
    if sort is None:
        raise SortError(f"`{op}` does not apply to {', '.join(map(str, sorts))}")
    if op == "pow" and args[0].sort is INT and is_natural(args[1]):
        sort = INT
    loose, free, depth = (1 << data[0] if op == "bound" else 0), _NOTHING, 0
    for arg in args:
        loose |= arg.loose
        depth = max(depth, arg.depth)
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
    if op == "lambda":
        loose >>= len(data)
    length = 1 if op == "named" else 1 + sum([arg.length for arg in args])
    term = Term(op, args, data, sort, loose, free, depth + 1, length)
    if op == "variable":
        object.__setattr__(term, "free", frozenset([term]))
    return _TERMS.setdefault((op, args, data), term)


def make(op: str, *args: Term, data: Any = None) -> Term:
    """The term `op(args)`. Raises SortError if the operands do not suit the operator."""
    return _intern(op, args, data)


@cache
def number(value: int | Fraction) -> Term:
    return _intern("number", (), Fraction(value))


def truth(value: bool) -> Term:
    return _intern("truth", (), value)


def variable(name: str, sort: Sort) -> Term:
    return _intern("variable", (), (name, sort))


def bound(index: int, sort: Sort) -> Term:
    return _intern("bound", (), (index, sort))


TRUE, FALSE, ZERO, ONE = truth(True), truth(False), number(0), number(1)


def is_natural(term: Term) -> bool:
    return term.op == "number" and term.sort is INT and term.data >= 0


@cache
def _loose_indices(term: Term) -> frozenset[tuple[int, Sort]]:
    """With their sorts. An index stays loose if its lambda gives it a wider sort than it has."""
    if term.op == "bound":
        return frozenset([term.data])
    inside = _NO_INDICES.union(*map(_loose_indices, term.args))
    if term.op != "lambda" or not inside:
        return inside or _NO_INDICES
    count = len(term.data)
    kept = (p for p in inside if not 0 <= p[0] < count or not fits(term.data[-1 - p[0]][1], p[1]))
    return frozenset((i - count, sort) for i, sort in kept)


def is_closed(term: Term) -> bool:
    """Whether a lambda binds each index, at its own sort. The term may have free variables."""
    return not _loose_indices(term)


def conjunction(parts: Iterable[Term]) -> Term:
    kept = [part for part in parts if part is not TRUE]
    return make("and", *kept) if len(kept) > 1 else kept[0] if kept else TRUE


def conjuncts(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "and" else (term,)


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct subterm once, parents first and left to right, those under binders too."""
    seen: set[Term] = set()
    stack = list(reversed(roots))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(term.args))


def rewrite(root: Term, leaf: Callable[[Term, int], Term | None]) -> Term:
    """Rebuild a term. `leaf(term, binders above it)` gives its replacement, or None to go on in."""
    done: dict[tuple[Term, int], Term] = {}

    def walk(term: Term, binders: int) -> Term:
        result = leaf(term, binders) or done.get((term, binders))
        if result is None:
            inner = binders + len(term.data) if term.op == "lambda" else binders
            args = tuple([walk(arg, inner) for arg in term.args])
            result = done[term, binders] = _intern(term.op, args, term.data)
        return result

    return walk(root, 0)


def shift(root: Term, by: int) -> Term:
    """The same term, as it is written under `by` more binders."""

    def leaf(term: Term, binders: int) -> Term | None:
        if not term.loose >> binders:
            return term
        return bound(term.data[0] + by, term.sort) if term.op == "bound" else None

    return rewrite(root, leaf) if by and root.loose else root


@cache
def instantiate(function: Term, *values: Term) -> Term:
    """The body of a lambda, with values for its parameters."""
    if function.op != "lambda":
        return make("apply", function, *values)
    expect([value.sort for value in values], [sort for _, sort in function.data])

    def leaf(term: Term, binders: int) -> Term | None:
        if not term.loose >> binders:
            return term
        if term.op != "bound":
            return None
        position = term.data[0] - binders
        if position < len(values):
            return shift(values[-1 - position], binders)
        return bound(term.data[0] - len(values), term.sort)

    return rewrite(function.args[0], leaf)


def abstract(variables: Sequence[Term], body: Term) -> Term:
    """The lambda that binds these variables in the body."""
    if len(set(variables)) < len(variables) or any(v.op != "variable" for v in variables):
        raise ValueError(f"{variables} are not distinct variables")
    positions = {v: len(variables) - 1 - i for i, v in enumerate(variables)}

    def leaf(term: Term, binders: int) -> Term | None:
        if term in positions:
            return bound(positions[term] + binders, term.sort)
        return term if term.free.isdisjoint(positions) else None

    inner = rewrite(shift(body, len(variables)), leaf)
    return make("lambda", inner, data=tuple(v.data for v in variables))


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace variables by values of their sorts, all at once."""
    expect([value.sort for value in values.values()], [v.sort for v in values])

    def leaf(inner: Term, binders: int) -> Term | None:
        if inner.op == "variable" and inner in values:
            return shift(values[inner], binders)
        return inner if inner.free.isdisjoint(values) else None

    return rewrite(term, leaf)


def quantify(op: str, variables: Sequence[Term], body: Term) -> Term:
    """`all` or `any` over the whole type of each variable."""
    for v in reversed(variables):
        body = make(op, make("every", data=v.sort), abstract([v], body))
    return body
