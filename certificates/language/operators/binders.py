"""Domains, what ranges over them, and the derivative."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

from certificates.language import arithmetic as exact
from certificates.language.operators.records import (
    ALWAYS,
    BUILT_IN,
    BY_CASES,
    BY_MEANING,
    NO_VALUE,
    SYNTAX,
    Fold,
    Operator,
    Primitive,
    Reads,
)
from certificates.language.signature import Binds, Takes
from certificates.language.sorts import BOOL, INT, REAL, DomainSort, FunctionSort, Sort, TableSort


def _membership(sorts: Sequence[Sort], data: Any) -> Sort | None:
    match sorts:
        case [element, DomainSort(member)]:
            return Takes((member,), BOOL)([element], data)
    return None


def _chosen(sorts: Sequence[Sort], data: Any) -> Sort | None:
    return sorts[0].member if _CONDITION(sorts, data) and isinstance(sorts[0], DomainSort) else None


def _extreme(greatest: bool) -> Fold:
    return Fold(partial(reduce, partial(exact.extremum, greatest)))


_NUMBER, _CONDITION = Binds(REAL, None), Binds(BOOL, BOOL)
_EACH, _INHABITED = Reads(("all(D, ok)",), ALWAYS), Reads(("all(D, ok)",), BY_CASES)
_RANGE = "f: Callable[[int], Real], a: int, b: int"
_MAPS = "f: Callable[[list[int]], Real], n: int, k: int"
_CURVE, _PROPERTY = FunctionSort((REAL,), REAL), FunctionSort((REAL,), BOOL)

_INDUCTION = {
    "induction": (
        "P: Callable[[int], bool], a: int, b: int",
        "a <= b and P(a) and all(implies(P(i), P(i + 1)) for i in range(a, b))",
        "P(b)",
    )
}
_SUMS = {
    "sum_empty": (_RANGE, "b <= a", "sum(f(i) for i in range(a, b)) == 0"),
    "sum_step": (
        _RANGE,
        "a <= b",
        "sum(f(i) for i in range(a, b + 1)) == sum(f(i) for i in range(a, b)) + f(b)",
    ),
    "sum_over_maps": (
        _MAPS,
        "n >= 0 and k >= 1",
        "sum(f(g) for g in maps(n, k))"
        " == sum(f([u // k**q % k for q in range(n)]) for u in range(k**n))",
    ),
}
_PRODUCTS = {
    "prod_empty": (_RANGE, "b <= a", "prod(f(i) for i in range(a, b)) == 1"),
    "prod_step": (
        _RANGE,
        "a <= b",
        "prod(f(i) for i in range(a, b + 1)) == prod(f(i) for i in range(a, b)) * f(b)",
    ),
}
_MAXIMA = {
    "max_bounds": (_RANGE, "", "all(f(j) <= max(f(i) for i in range(a, b)) for j in range(a, b))"),
    "max_attained": (
        _RANGE,
        "a < b",
        "any(f(j) == max(f(i) for i in range(a, b)) for j in range(a, b))",
    ),
    "max_over_maps_bounds": (
        _MAPS,
        "",
        "all(f(h) <= max(f(g) for g in maps(n, k)) for h in maps(n, k))",
    ),
    "max_over_maps_attained": (
        _MAPS,
        "n == 0 or (n >= 1 and k >= 1)",
        "any(f(h) == max(f(g) for g in maps(n, k)) for h in maps(n, k))",
    ),
}

OPERATORS = (
    Operator(
        "range",
        SYNTAX,
        Takes((INT, INT), DomainSort(INT)),
        ALWAYS,
        NO_VALUE,
        Primitive(None, _INDUCTION),
    ),
    Operator(
        "maps", SYNTAX, Takes((INT, INT), DomainSort(TableSort(INT, 1))), ALWAYS, NO_VALUE, BUILT_IN
    ),
    Operator(
        "every",
        SYNTAX,
        lambda sorts, sort: None if sorts else DomainSort(sort),
        ALWAYS,
        NO_VALUE,
        BUILT_IN,
    ),
    Operator("member", SYNTAX, _membership, ALWAYS, BY_CASES, BUILT_IN),
    Operator("all(D, f)", SYNTAX, _CONDITION, _EACH, Fold(all), BUILT_IN),
    Operator("any(D, f)", SYNTAX, _CONDITION, _EACH, Fold(any), "not all(not f(x) for x in D)"),
    Operator("counter(D, f)", SYNTAX, _chosen, _EACH, NO_VALUE, BUILT_IN),
    Operator("choose(D, f)", SYNTAX, _chosen, _EACH, NO_VALUE, "counter(not f(x) for x in D)"),
    Operator(
        "sum(D, f)",
        SYNTAX,
        _NUMBER,
        _EACH,
        Fold(lambda values: reduce(exact.add, values, 0)),
        Primitive(BY_CASES, _SUMS),
    ),
    Operator(
        "prod(D, f)",
        SYNTAX,
        _NUMBER,
        _EACH,
        Fold(lambda values: reduce(exact.multiply, values, 1)),
        Primitive(None, _PRODUCTS),
    ),
    Operator(
        "maximum(D, f)", SYNTAX, _NUMBER, _INHABITED, _extreme(True), Primitive(None, _MAXIMA)
    ),
    Operator(
        "minimum(D, f)", SYNTAX, _NUMBER, _INHABITED, _extreme(False), "-maximum(-f(x) for x in D)"
    ),
    Operator(
        "derivative(f, a)",
        SYNTAX,
        Takes((_CURVE, REAL), REAL),
        Reads(("ok(a) and holds_near(ok, a)",), "differentiable(f, a)"),
        BY_MEANING,
        BUILT_IN,
    ),
    Operator("differentiable", SYNTAX, Takes((_CURVE, REAL), BOOL), ALWAYS, BY_MEANING, BUILT_IN),
    Operator("holds_near", SYNTAX, Takes((_PROPERTY, REAL), BOOL), ALWAYS, BY_MEANING, BUILT_IN),
)
