"""Expectation and independence. A random variable is a function on one unknown set of outcomes.

The operand D is always `every(Outcome)`, except that of `independent`, which is a range.
"""

from collections.abc import Sequence
from typing import Any

from certificates.language.operators.records import (
    ALWAYS,
    BY_MEANING,
    SYNTAX,
    InModel,
    Operator,
    Primitive,
    Reads,
    called,
)
from certificates.language.signature import Takes
from certificates.language.sorts import (
    BOOL,
    EVENT,
    INT,
    OUTCOME,
    RANDOM_VARIABLE,
    RANDOM_VECTOR,
    REAL,
    VECTOR,
    DomainSort,
    FunctionSort,
    Sort,
)


def _of(*functions: Sort, result: Sort = REAL) -> Takes:
    return Takes((DomainSort(OUTCOME), *functions), result)


def _family(sorts: Sequence[Sort], data: Any) -> Sort:
    vectors = FunctionSort((INT, OUTCOME), VECTOR)
    family = vectors if vectors in sorts else FunctionSort((INT, OUTCOME), REAL)
    return Takes((DomainSort(INT), family), BOOL)(sorts, data)


_EACH = "all(D, ok)"
_ON_EVENT = ("all(implies(c(w), ok(w)) for w in D)", _EACH)
_BOTH = "X: RandomVariable, Y: RandomVariable"
_EXPECTATION = {
    "expectation_of_constant": ("c: Real", "", "integrable(c) and E(c) == c"),
    "expectation_linear": (
        f"{_BOTH}, a: Real, b: Real",
        "integrable(X) and integrable(Y)",
        "integrable(a*X + b*Y) and E(a*X + b*Y) == a*E(X) + b*E(Y)",
    ),
    "expectation_monotone": (_BOTH, "integrable(X) and integrable(Y) and X <= Y", "E(X) <= E(Y)"),
}
_DOMINATION = {"dominated": (_BOTH, "integrable(Y) and abs(X) <= abs(Y)", "integrable(X)")}
_MEAN = {
    "mean_inner": (
        "X: RandomVector, v: Vector",
        "integrable(X)",
        "integrable(inner(X, v)) and inner(E(X), v) == E(inner(X, v))",
    )
}
_INDEPENDENCE = {
    "independent_product": (
        "X: Callable[[int], RandomVariable], a: int, b: int",
        "independent(X(i) for i in range(a, b)) and all(integrable(X(i)) for i in range(a, b))",
        "integrable(prod(X(i) for i in range(a, b)))"
        " and E(prod(X(i) for i in range(a, b))) == prod(E(X(i)) for i in range(a, b))",
    ),
    "independent_inner": (
        "X: RandomVector, Y: RandomVector",
        "independent(X, Y) and integrable(X) and integrable(Y)",
        "integrable(inner(X, Y)) and E(inner(X, Y)) == inner(E(X), E(Y))",
    ),
}

OPERATORS = (
    Operator(
        "indicator(p)",
        called("indicator", "", ""),
        Takes((BOOL,), INT),
        ALWAYS,
        int,
        "1 if p else 0",
    ),
    Operator(
        "integrable(D, f)",
        SYNTAX,
        _of(RANDOM_VARIABLE, result=BOOL),
        Reads((_EACH,), ALWAYS),
        InModel("all(f(w) == f(w) for w in D)"),
        Primitive(None, _DOMINATION),
    ),
    Operator(
        "expect(D, f)",
        SYNTAX,
        _of(RANDOM_VARIABLE),
        Reads((_EACH,), "integrable(D, f)"),
        InModel("sum(chances[w] * f(w) for w in D)"),
        Primitive(None, _EXPECTATION),
    ),
    Operator(
        "mean(D, f)",
        SYNTAX,
        _of(RANDOM_VECTOR, result=VECTOR),
        Reads((_EACH,), "integrable(norm(f(w)) for w in D)"),
        InModel("sum(chances[w] * f_(w) for w in D)"),
        Primitive(None, _MEAN),
    ),
    Operator(
        "chance(D, f)",
        SYNTAX,
        _of(EVENT),
        Reads((_EACH,), ALWAYS),
        BY_MEANING,
        "expect(indicator(f(w)) for w in D)",
    ),
    Operator(
        "variance(D, f)",
        SYNTAX,
        _of(RANDOM_VARIABLE),
        Reads((_EACH,), "integrable(D, f) and integrable(f(w)**2 for w in D)"),
        BY_MEANING,
        "expect((f(w) - expect(D, f))**2 for w in D)",
    ),
    Operator(
        "covariance(D, f, g)",
        SYNTAX,
        _of(RANDOM_VARIABLE, RANDOM_VARIABLE),
        Reads(
            (_EACH, _EACH),
            "integrable(D, f) and integrable(D, g) and integrable(f(w) * g(w) for w in D)",
        ),
        BY_MEANING,
        "expect((f(w) - expect(D, f)) * (g(w) - expect(D, g)) for w in D)",
    ),
    Operator(
        "expect_given(D, f, c)",
        SYNTAX,
        _of(RANDOM_VARIABLE, EVENT),
        Reads(_ON_EVENT, "integrable((f(w) if c(w) else 0) for w in D) and chance(D, c) > 0"),
        BY_MEANING,
        "expect((f(w) if c(w) else 0) for w in D) / chance(D, c)",
    ),
    Operator(
        "chance_given(D, f, c)",
        SYNTAX,
        _of(EVENT, EVENT),
        Reads(_ON_EVENT, "chance(D, c) > 0"),
        BY_MEANING,
        "chance(c(w) and f(w) for w in D) / chance(D, c)",
    ),
    Operator(
        "independent(D, f)",
        SYNTAX,
        _family,
        Reads(("all(all(ok(i, w) for w in every(Outcome)) for i in D)",), ALWAYS),
        # The values that occur together already have all the probability, so they are enough.
        InModel(
            "all(sum((chances[v] if all(f(i, v) == f(i, w) for i in D) else 0) for v in outcomes)"
            " == prod(sum((chances[v] if f(i, v) == f(i, w) else 0) for v in outcomes) for i in D)"
            " for w in outcomes)"
        ),
        Primitive(None, _INDEPENDENCE),
    ),
)
