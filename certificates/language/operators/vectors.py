"""The vectors of one real inner-product space, and its linear maps that have transposes.

`linear.py` expands them into inner products of unknown vectors, so that one axiom is enough.
"""

from collections.abc import Sequence
from typing import Any

from certificates.language.operators.records import (
    ALWAYS,
    BUILT_IN,
    BY_MEANING,
    SYNTAX,
    InModel,
    Operator,
    Primitive,
    Reads,
    called,
)
from certificates.language.signature import Takes, Typing
from certificates.language.sorts import INT, MATRIX, REAL, VECTOR, DomainSort, FunctionSort, Sort


def _linear(*operands: Sort | None) -> Typing:
    """None stands for vectors throughout, or for matrices throughout."""

    def typing(sorts: Sequence[Sort], data: Any) -> Sort:
        space = MATRIX if MATRIX in sorts else VECTOR
        return Takes(tuple(sort or space for sort in operands), space)(sorts, data)

    return typing


def _summed(sorts: Sequence[Sort], data: Any) -> Sort | None:
    signatures = {(DomainSort(INT), FunctionSort((INT,), s)): s for s in (VECTOR, MATRIX)}
    return next((space for wanted, space in signatures.items() if wanted == tuple(sorts)), None)


OPERATORS = (
    Operator("zero_vector", SYNTAX, Takes((), VECTOR), ALWAYS, InModel("0"), BUILT_IN),
    Operator("zero_matrix", SYNTAX, Takes((), MATRIX), ALWAYS, InModel("0"), BUILT_IN),
    Operator(
        "identity",
        called("identity", "", ""),
        Takes((), MATRIX),
        ALWAYS,
        InModel("1 if j == k else 0"),
        BUILT_IN,
    ),
    Operator("plus(a, b)", SYNTAX, _linear(None, None), ALWAYS, InModel("a_ + b_"), BUILT_IN),
    Operator("scale(c, a)", SYNTAX, _linear(REAL, None), ALWAYS, InModel("c * a_"), BUILT_IN),
    Operator("opposite(a)", SYNTAX, _linear(None), ALWAYS, BY_MEANING, "scale(-1, a)"),
    Operator(
        "minus(a, b)", SYNTAX, _linear(None, None), ALWAYS, BY_MEANING, "plus(a, opposite(b))"
    ),
    Operator("shrink(a, c)", SYNTAX, _linear(None, REAL), "c != 0", BY_MEANING, "scale(1 / c, a)"),
    Operator(
        "total(D, f)",
        SYNTAX,
        _summed,
        Reads(("all(D, ok)",), ALWAYS),
        InModel("sum(f_(i) for i in D)"),
        BUILT_IN,
    ),
    Operator(
        "inner(x, y)",
        called("inner", "", ""),
        Takes((VECTOR, VECTOR), REAL),
        ALWAYS,
        InModel("sum(x[i] * y[i] for i in axes)"),
        Primitive(None, {"inner_square": ("x: Vector", "", "inner(x, x) >= 0")}),
    ),
    Operator(
        "norm(x)",
        called("norm", "", ""),
        Takes((VECTOR,), REAL),
        ALWAYS,
        BY_MEANING,
        "sqrt(inner(x, x))",
    ),
    Operator(
        "act(A, x)",
        SYNTAX,
        Takes((MATRIX, VECTOR), VECTOR),
        ALWAYS,
        InModel("sum(A[j][i] * x[i] for i in axes)"),
        BUILT_IN,
    ),
    Operator(
        "compose(A, B)",
        SYNTAX,
        Takes((MATRIX, MATRIX), MATRIX),
        ALWAYS,
        InModel("sum(A[j][i] * B[i][k] for i in axes)"),
        BUILT_IN,
    ),
    Operator(
        "transpose(A)", SYNTAX, Takes((MATRIX,), MATRIX), ALWAYS, InModel("A[k][j]"), BUILT_IN
    ),
    Operator(
        "outer(x, y)",
        called("outer", "", ""),
        Takes((VECTOR, VECTOR), MATRIX),
        ALWAYS,
        InModel("x[j] * y[k]"),
        BUILT_IN,
    ),
)
