"""Names, functions, connectives and comparisons."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from certificates.language.arithmetic import compare
from certificates.language.operators.records import (
    ALWAYS,
    BUILT_IN,
    BY_CASES,
    NO_VALUE,
    SYNTAX,
    Operator,
    Primitive,
    called,
)
from certificates.language.signature import Takes, expect, wider
from certificates.language.sorts import BOOL, REAL, FunctionSort, Sort, is_value


def _declared(sorts: Sequence[Sort], data: tuple[Any, Sort]) -> Sort | None:
    return None if sorts else data[1]


def _same(sorts: Sequence[Sort], data: Any) -> Sort | None:
    return sorts[0] if len(sorts) == 1 else None


def _connective(sorts: Sequence[Sort], data: Any) -> Sort:
    return Takes((BOOL,) * len(sorts), BOOL)(sorts, data)


def _equation(sorts: Sequence[Sort], data: Any) -> Sort | None:
    return BOOL if len(sorts) == 2 and wider(*sorts) else None


def _conditional(sorts: Sequence[Sort], data: Any) -> Sort | None:
    expect(sorts[:1], [BOOL])
    return wider(*sorts[1:]) if len(sorts) == 3 else None


def _function(sorts: Sequence[Sort], data: Any) -> Sort | None:
    if len(sorts) != 1 or not is_value(sorts[0]):
        return None
    return FunctionSort(tuple(sort for _, sort in data), sorts[0])


def _application(sorts: Sequence[Sort], data: Any) -> Sort | None:
    match sorts:
        case [FunctionSort(parameters, result), *arguments]:
            return Takes(parameters, result)(arguments, data)
    return None


def _call(sorts: Sequence[Sort], definition: Any) -> Sort:
    return Takes(tuple(p.sort for p in definition.parameters), definition.result)(sorts, None)


def _signs(*signs: int) -> Callable[[Any, Any], bool]:
    return lambda a, b: compare(a, b) in signs


_ORDER = Takes((REAL, REAL), BOOL)
_IMPLIES = called("implies", "", "Implies")

OPERATORS = (
    Operator("truth", SYNTAX, Takes((), BOOL), ALWAYS, BY_CASES, BUILT_IN),
    Operator("variable", SYNTAX, _declared, ALWAYS, BY_CASES, BUILT_IN),
    Operator("bound", SYNTAX, _declared, ALWAYS, BY_CASES, Primitive(BY_CASES, {})),
    Operator("named(a)", SYNTAX, _same, ALWAYS, lambda a: a, "a"),
    Operator("checked(a)", SYNTAX, _same, BY_CASES, lambda a: a, "a"),
    Operator("lambda", SYNTAX, _function, BY_CASES, NO_VALUE, BUILT_IN),
    Operator("apply", SYNTAX, _application, BY_CASES, BY_CASES, BUILT_IN),
    Operator("call", SYNTAX, _call, BY_CASES, BY_CASES, BUILT_IN),
    Operator("not", SYNTAX, Takes((BOOL,), BOOL), ALWAYS, operator.not_, BUILT_IN),
    Operator("and", SYNTAX, _connective, BY_CASES, BY_CASES, BUILT_IN),
    Operator("or", SYNTAX, _connective, BY_CASES, BY_CASES, BUILT_IN),
    Operator("implies(p, q)", _IMPLIES, Takes((BOOL, BOOL), BOOL), BY_CASES, BY_CASES, BUILT_IN),
    Operator("if", SYNTAX, _conditional, BY_CASES, BY_CASES, Primitive(BY_CASES, {})),
    Operator("lt", SYNTAX, _ORDER, ALWAYS, _signs(-1), BUILT_IN),
    Operator("le", SYNTAX, _ORDER, ALWAYS, _signs(-1, 0), BUILT_IN),
    Operator("gt(a, b)", SYNTAX, _ORDER, ALWAYS, _signs(1), "b < a"),
    Operator("ge(a, b)", SYNTAX, _ORDER, ALWAYS, _signs(0, 1), "b <= a"),
    Operator("eq", SYNTAX, _equation, ALWAYS, BY_CASES, BUILT_IN),
    Operator("ne(a, b)", SYNTAX, _equation, ALWAYS, BY_CASES, "not a == b"),
    Operator("identical", SYNTAX, _equation, ALWAYS, NO_VALUE, BUILT_IN),
)
