"""Expand vectors and matrices by linearity, down to inner products ⟨x, A₁…Aₖ y⟩ of unknowns.

Each rule takes normal operands, and gives a term of the same value that is nearer to normal form.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from certificates.language.schemas import fill
from certificates.language.sorts import MATRIX, REAL, VECTOR, Sort
from certificates.language.terms import ONE, ZERO, Term, make, shift

_ZEROS: dict[Sort, Term] = {REAL: ZERO, VECTOR: make("zero_vector"), MATRIX: make("zero_matrix")}


def zero(sort: Sort) -> Term:
    return _ZEROS[sort]


def expanded(op: str, args: Sequence[Term]) -> Term | None:
    match op, args:
        case "plus", [a, b] if zero(a.sort) in args:
            return a if b is zero(a.sort) else b
        case "scale", [c, a] if c is ONE or c is ZERO or a is zero(a.sort):
            return a if c is ONE else zero(a.sort)
        case "scale", [c, Term("scale", (d, a))]:
            return make("scale", make("mul", c, d), a)
        case "transpose", [A]:
            return _spread(A, MATRIX, lambda B, _: make("transpose", B)) or _transposed(A)
        case "act", [A, x]:
            return _in_each(op, A, x, VECTOR) or _applied(A, x)
        case "inner", [x, y]:
            return _in_each(op, x, y, REAL) or _ordered(x, y)
        case "eq", [a, b] if a.sort in (VECTOR, MATRIX):
            alike = "inner(v, a) == inner(v, b)" if a.sort is VECTOR else "act(a, v) == act(b, v)"
            return fill(f"all({alike} for v in every(Vector))", {"a": a, "b": b})
    return None


def _spread(term: Term, sort: Sort, linear: Callable[[Term, int], Term]) -> Term | None:
    """A linear map's value on a combination. It is also told how many binders were entered."""
    plus, times, total = ("add", "mul", "sum") if sort is REAL else ("plus", "scale", "total")
    match term.op, term.args:
        case (("zero_vector" | "zero_matrix"), _):
            return zero(sort)
        case "plus", (a, b):
            return make(plus, linear(a, 0), linear(b, 0))
        case "scale", (c, a):
            return make(times, c, linear(a, 0))
        case "if", (condition, a, b):
            return make("if", condition, linear(a, 0), linear(b, 0))
        case "total", (domain, Term("lambda", (body,), parameters)):
            return make(total, domain, make("lambda", linear(body, 1), data=parameters))
    return None


def _in_each(op: str, a: Term, b: Term, sort: Sort) -> Term | None:
    first = _spread(a, sort, lambda part, depth: make(op, part, shift(b, depth)))
    return first or _spread(b, sort, lambda part, depth: make(op, shift(a, depth), part))


def _transposed(A: Term) -> Term | None:
    match A.op, A.args:
        case "identity", _:
            return A
        case "transpose", (B,):
            return B
        case "compose", (B, C):
            return make("compose", make("transpose", C), make("transpose", B))
        case "outer", (x, y):
            return make("outer", y, x)
    return None


def _applied(A: Term, x: Term) -> Term | None:
    match A.op, A.args:
        case "identity", _:
            return x
        case "compose", (B, C):
            return make("act", B, make("act", C, x))
        case "outer", (u, v):
            return make("scale", make("inner", v, x), u)
    return None


def _ordered(x: Term, y: Term) -> Term | None:
    """⟨x, Wy⟩ is ⟨y, Wᵀx⟩. The normal one is the one that sorts first."""
    if x.op == "act":
        return make("inner", x.args[1], make("act", make("transpose", x.args[0]), y))
    first, second = y, x
    while first.op == "act":
        A, first = first.args
        second = make("act", _transposed(A) or make("transpose", A), second)
    is_earlier = (_rank(first), _rank(second)) < (_rank(x), _rank(y))
    return make("inner", first, second) if is_earlier else None


@cache
def _rank(term: Term) -> tuple[Any, ...]:
    """An order on terms that is the same in every process."""
    return term.op, str(term.data), tuple(map(_rank, term.args))
