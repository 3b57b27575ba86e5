"""Limits, orders of growth, suprema and integrals.

F is a way to approach a point. A normal term has only one, `upward`, along the reals to infinity:
`normal.py` rewrites x → a from above as x = a + 1/t, an integer n → ∞ as n = floor(t), and so on.
"""

from collections.abc import Sequence
from typing import Any

from certificates.language.operators.records import (
    ALWAYS,
    BUILT_IN,
    BY_CASES,
    NO_VALUE,
    SYNTAX,
    Operator,
    Primitive,
    Reads,
    called,
)
from certificates.language.signature import Takes, Typing
from certificates.language.sorts import (
    BOOL,
    INT,
    REAL,
    SEQUENCE,
    ApproachSort,
    DomainSort,
    FunctionSort,
    Sort,
)


def _over(kind: type[ApproachSort | DomainSort], *bodies: Sort, result: Sort) -> Typing:
    """A domain or an approach, and functions of its members with these results."""

    def typing(sorts: Sequence[Sort], data: Any) -> Sort | None:
        if not sorts or not isinstance(first := sorts[0], kind):
            return None
        return Takes((first, *(FunctionSort((first.member,), b) for b in bodies)), result)(sorts, 0)

    return typing


def _tending(sorts: Sequence[Sort], data: Any) -> Sort | None:
    return _BEHAVES(sorts[:2], data) and Takes((REAL,), BOOL)(sorts[2:], data)


_AT_A_POINT = Takes((REAL,), ApproachSort(REAL))
_BEHAVES = _over(ApproachSort, REAL, result=BOOL)
_COMPARES = _over(ApproachSort, REAL, REAL, result=BOOL)
_BOUND = _over(DomainSort, BOOL, REAL, result=REAL)
_AREA = (FunctionSort((REAL,), REAL), REAL, REAL)

_LATE = "eventually(F, ok)"
_WHERE = ("all(D, ok)", "all(implies(c(x), ok(x)) for x in D)")
_BOUNDED = "any(D, c) and any(all(implies(c(x), {}) for x in D) for M in every(Real))"
_INSIDE = "all(implies(min(a, b) < x < max(a, b), ok(x)) for x in every(Real))"

_F, _G = "f: Callable[[Real], Real]", "g: Callable[[Real], Real]"
_P, _ON = "P: Callable[[Real], bool]", "for t in towards(infinity)"
_ENDS, _BETWEEN = "a: Real, b: Real", "for x in every(Real) if a < x < b"
_SUP = "sup(y for y in every(Real) if P(y))"


def _defining(name: str, parameters: str, term: str, meaning: str) -> Primitive:
    return Primitive(None, {f"{name}_definition": (parameters, "", f"{term} == {meaning}")})


_INTEGRALS = {
    "integral_reversed": (
        f"{_F}, {_ENDS}",
        "has_integral(f, a, b)",
        "has_integral(f, b, a) and integral(f, b, a) == -integral(f, a, b)",
    ),
    "integral_split": (
        f"{_F}, {_ENDS}, c: Real",
        "a <= c <= b",
        "has_integral(f, a, b) == (has_integral(f, a, c) and has_integral(f, c, b)) and implies("
        "has_integral(f, a, b), integral(f, a, b) == integral(f, a, c) + integral(f, c, b))",
    ),
    "integral_linear": (
        f"{_F}, {_G}, h: Callable[[Real], Real], {_ENDS}, c: Real, d: Real",
        "a <= b and has_integral(f, a, b) and has_integral(g, a, b)"
        f" and all(h(x) == c*f(x) + d*g(x) {_BETWEEN})",
        "has_integral(h, a, b) and integral(h, a, b) == c*integral(f, a, b) + d*integral(g, a, b)",
    ),
    "integral_nonnegative": (
        f"{_F}, {_ENDS}",
        f"a <= b and has_integral(f, a, b) and all(f(x) >= 0 {_BETWEEN})",
        "integral(f, a, b) >= 0",
    ),
    **{
        f"integral_at_{end}_end": (
            f"{_F}, {_ENDS}, L: Real",
            f"a < b and all(has_integral(f, {part}) {_BETWEEN})",
            "(has_integral(f, a, b) and integral(f, a, b) == L)"
            f" == tends_to((integral(f, {part}) for x in {approach}), L)",
        )
        for end, part, approach in [
            ("upper", "a, x", "from_below(b)"),
            ("lower", "x, b", "from_above(a)"),
        ]
    },
}

OPERATORS = (
    Operator("towards", SYNTAX, _AT_A_POINT, ALWAYS, NO_VALUE, BUILT_IN),
    Operator("from_above", SYNTAX, _AT_A_POINT, ALWAYS, NO_VALUE, BUILT_IN),
    Operator("from_below", SYNTAX, _AT_A_POINT, ALWAYS, NO_VALUE, BUILT_IN),
    Operator("upward", SYNTAX, Takes((), ApproachSort(REAL)), ALWAYS, NO_VALUE, BUILT_IN),
    Operator("downward", SYNTAX, Takes((), ApproachSort(REAL)), ALWAYS, NO_VALUE, BUILT_IN),
    Operator("counting_up", SYNTAX, Takes((), ApproachSort(INT)), ALWAYS, NO_VALUE, BUILT_IN),
    Operator("counting_down", SYNTAX, Takes((), ApproachSort(INT)), ALWAYS, NO_VALUE, BUILT_IN),
    Operator(
        "eventually(F, f)",
        SYNTAX,
        _over(ApproachSort, BOOL, result=BOOL),
        Reads((_LATE,), ALWAYS),
        NO_VALUE,
        _defining(
            "eventually",
            _P,
            f"eventually(P(t) {_ON})",
            "any(all(P(t) for t in every(Real) if t >= T) for T in every(Real))",
        ),
    ),
    Operator(
        "tends_to(F, f, a)",
        SYNTAX,
        _tending,
        Reads((_LATE,), ALWAYS),
        NO_VALUE,
        _defining(
            "tends_to",
            f"{_F}, L: Real",
            f"tends_to((f(t) {_ON}), L)",
            f"all(eventually(abs(f(t) - L) < eps {_ON}) for eps in every(Real) if eps > 0)",
        ),
    ),
    Operator(
        "grows(F, f)",
        SYNTAX,
        _BEHAVES,
        Reads((_LATE,), ALWAYS),
        NO_VALUE,
        _defining(
            "tends_to_infinity",
            _F,
            f"tends_to((f(t) {_ON}), infinity)",
            f"all(eventually(f(t) > M {_ON}) for M in every(Real))",
        ),
    ),
    Operator(
        "converges(F, f)",
        SYNTAX,
        _BEHAVES,
        Reads((_LATE,), ALWAYS),
        NO_VALUE,
        "tends_to(F, f, limit(F, f))",
    ),
    Operator(
        "limit(F, f)",
        SYNTAX,
        _over(ApproachSort, REAL, result=REAL),
        Reads((_LATE,), "converges(F, f)"),
        NO_VALUE,
        Primitive(
            None,
            {
                "limit_definition": (
                    f"{_F}, L: Real",
                    f"tends_to((f(t) {_ON}), L)",
                    f"limit(f(t) {_ON}) == L",
                )
            },
        ),
    ),
    Operator(
        "big_o(F, f, g)",
        SYNTAX,
        _COMPARES,
        Reads((_LATE, _LATE), ALWAYS),
        NO_VALUE,
        _defining(
            "big_o",
            f"{_F}, {_G}",
            f"eventually(f(t) == O(g(t)) {_ON})",
            f"any(eventually(abs(f(t)) <= C*abs(g(t)) {_ON}) for C in every(Real))",
        ),
    ),
    Operator(
        "little_o(F, f, g)",
        SYNTAX,
        _COMPARES,
        Reads((_LATE, _LATE), ALWAYS),
        NO_VALUE,
        _defining(
            "little_o",
            f"{_F}, {_G}",
            f"eventually(f(t) == o(g(t)) {_ON})",
            f"all(eventually(abs(f(t)) <= eps*abs(g(t)) {_ON}) for eps in every(Real) if eps > 0)",
        ),
    ),
    Operator(
        "supremum(D, c, f)",
        SYNTAX,
        _BOUND,
        Reads(_WHERE, _BOUNDED.format("f(x) <= M")),
        NO_VALUE,
        Primitive(
            None,
            {
                "least_upper_bound": (
                    f"{_P}, {_ENDS}",
                    "P(a) and all(x <= b for x in every(Real) if P(x))",
                    f"all(x <= {_SUP} for x in every(Real) if P(x)) and {_SUP} <= b",
                )
            },
        ),
    ),
    Operator(
        "infimum(D, c, f)",
        SYNTAX,
        _BOUND,
        Reads(_WHERE, _BOUNDED.format("f(x) >= M")),
        NO_VALUE,
        "-supremum(every(Real), lambda y: any(c(x) and y == -f(x) for x in D), lambda y: y)",
    ),
    Operator(
        "has_integral(f, a, b)",
        called("has_integral", "", ""),
        Takes(_AREA, BOOL),
        Reads((_INSIDE,), ALWAYS),
        NO_VALUE,
        BUILT_IN,
    ),
    Operator(
        "integral(f, a, b)",
        SYNTAX,
        Takes(_AREA, REAL),
        Reads((_INSIDE,), "has_integral(f, a, b)"),
        NO_VALUE,
        Primitive(BY_CASES, _INTEGRALS),
    ),
    Operator(
        "sequence_of(f)",
        SYNTAX,
        Takes((FunctionSort((INT,), REAL),), SEQUENCE),
        Reads(("all(implies(i >= 0, ok(i)) for i in every(int))",), ALWAYS),
        NO_VALUE,
        BUILT_IN,
    ),
)
