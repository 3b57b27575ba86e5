"""Signs that mean one thing between numbers, and another between vectors or matrices."""

from certificates.language.linear import zero
from certificates.language.sorts import MATRIX, VECTOR, Sort
from certificates.language.terms import ZERO, Term, abstract, make
from certificates.reading.forms import Unreadable

_LINEAR = (VECTOR, MATRIX)


def as_sort(term: Term, sort: Sort | None) -> Term:
    """The numeral 0 is also the zero vector, and the zero matrix."""
    return zero(sort) if term is ZERO and sort is not None and sort in _LINEAR else term


def alike(a: Term, b: Term) -> tuple[Term, Term]:
    return as_sort(a, b.sort), as_sort(b, a.sort)


def operation(op: str, a: Term, b: Term) -> Term:
    """`op` is a sign of arithmetic or a comparison, under its name between numbers."""
    match op, a.sort in _LINEAR, b.sort in _LINEAR:
        case _, False, False:
            return make(op, a, b)
        case (("add" | "sub" | "eq" | "ne"), _, _):
            return make({"add": "plus", "sub": "minus"}.get(op, op), *alike(a, b))
        case "mul", False, True:
            return make("scale", a, b)
        case "mul", True, False:
            return make("scale", b, a)
        case "div", True, False:
            return make("shrink", a, b)
        case "mul", True, True:
            raise Unreadable("write inner(x, y) for two vectors, and A @ x for a matrix")
    raise Unreadable(f"this sign has no meaning between a {a.sort} and a {b.sort}")


def negative(a: Term) -> Term:
    return make("opposite" if a.sort in _LINEAR else "neg", a)


def matrix_product(a: Term, b: Term) -> Term:
    if a.sort is VECTOR:
        return make("inner", a, b) if b.sort is VECTOR else make("act", make("transpose", b), a)
    return make("compose" if b.sort is MATRIX else "act", a, b)


def summed(index: Term, domain: Term, body: Term) -> Term:
    return make("total" if body.sort in _LINEAR else "sum", domain, abstract([index], body))
