"""Limits, series, improper integrals and suprema as they are written."""

from enum import Enum

from certificates.language.sorts import INT, REAL, Sort
from certificates.language.terms import (
    TRUE,
    ZERO,
    Term,
    abstract,
    conjunction,
    conjuncts,
    make,
    variable,
)
from certificates.reading.forms import Unreadable

ENDLESS = "∞"
"""The variable of the limit that a series or an improper integral is. The printers look for it."""


class Infinity(Enum):
    PLUS = 1
    MINUS = -1


def approach(point: Term | Infinity, sort: Sort = REAL) -> Term:
    """Towards a point from both sides, or towards ±∞ along the reals or the integers."""
    if isinstance(point, Infinity):
        ups, downs = ("counting_up", "counting_down") if sort is INT else ("upward", "downward")
        return make(ups if point is Infinity.PLUS else downs)
    if sort is INT:
        raise Unreadable("an integer can tend only to infinity")
    return make("towards", point)


def along(op: str, way: Term, x: Term, body: Term) -> Term:
    """`limit`, `converges` or `eventually`, as the variable x makes this approach."""
    return make(op, way, abstract([x], body))


def series(index: Term, start: Term, body: Term, op: str = "sum") -> Term:
    """The limit of the partial sums, or products, from `start` on."""
    stop = variable(ENDLESS, INT)
    partial = make(op, make("range", start, stop), abstract([index], body))
    return along("limit", approach(Infinity.PLUS, INT), stop, partial)


def integral(function: Term, a: Term | Infinity, b: Term | Infinity) -> Term:
    end = variable(ENDLESS, REAL)
    match a, b:
        case Term(), Term():
            return make("integral", function, a, b)
        case Term(), Infinity.PLUS:
            return along("limit", approach(b), end, integral(function, a, end))
        case Infinity.MINUS, Term():
            return along("limit", approach(a), end, integral(function, end, b))
        case Infinity.MINUS, Infinity.PLUS:
            return make("add", integral(function, a, ZERO), integral(function, ZERO, b))
    raise Unreadable("an integral can start at -infinity, and end at infinity")


def extremum(op: str, x: Term, domain: Term, body: Term, condition: Term = TRUE) -> Term:
    """The `supremum` or `infimum` of the body, over the members that meet the condition."""
    return make(op, domain, abstract([x], condition), abstract([x], body))


def _limit_in(term: Term) -> Term | None:
    return _limit_in(term.args[0]) if term.op == "named" else term if term.op == "limit" else None


def _parts(limit: Term) -> tuple[Term, ...]:
    if (found := _limit_in(limit)) is None:
        raise Unreadable(f"{limit} is not one limit, one series or one integral to infinity")
    return found.args


def converges(limit: Term) -> Term:
    """That a limit, a series or an integral to infinity has a value."""
    return make("converges", *_parts(limit))


def tends_to(limit: Term, value: Term | Infinity) -> Term:
    """That it has this value. Unlike an equation, this is defined when it has none."""
    way, function = _parts(limit)
    if isinstance(value, Term):
        return make("tends_to", way, function, value)
    if value is Infinity.MINUS:
        function = make("lambda", make("neg", function.args[0]), data=function.data)
    return make("grows", way, function)


def as_hypothesis(formula: Term) -> Term:
    """To suppose that a limit equals L is to suppose that it exists."""
    parts = []
    for part in conjuncts(formula):
        limits = [side for side in part.args if _limit_in(side)] if part.op == "eq" else []
        value = part.args[part.args[0] is limits[0]] if limits else part
        parts.append(tends_to(limits[0], value) if len(limits) == 1 else part)
    return formula if tuple(parts) == conjuncts(formula) else conjunction(parts)
