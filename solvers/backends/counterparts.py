"""The language's operators on floats. Integers stay exact while they are of a modest size."""

import math
import operator
from collections.abc import Callable
from typing import Any

ROUNDING = 1e-13
"""Numbers that differ by less than this share of their size are taken to be equal."""


def _power(a: Any, b: Any) -> Any:
    if isinstance(a, int) and isinstance(b, int) and b >= 0 and a.bit_length() * b < 20_000:
        return a**b
    return math.pow(a, b)


def _floor(x: Any) -> int:
    nearest: int = round(x)
    return nearest if abs(x - nearest) <= ROUNDING * abs(x) else int(math.floor(x))


def _counting(function: Callable[..., int]) -> Callable[..., int]:
    def bounded(*operands: int) -> int:
        if min(operands) > 1000:
            raise OverflowError
        return function(*operands)

    return bounded


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(math, name) for name in ("sqrt", "exp", "log", "tanh", "sinh", "cosh")},
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "abs", "mod")},
    "div": operator.truediv,
    "inv": lambda x: 1 / x,
    "floordiv": lambda a, b: a // b if type(a) is type(b) is int else _floor(a / b),
    "pow": _power,
    "real_pow": _power,
    "log_base": math.log,
    "floor": _floor,
    "whole": _floor,
    "ceil": lambda x: -_floor(-x),
    "min": min,
    "max": max,
    "factorial": _counting(math.factorial),
    "comb": _counting(math.comb),
    "normal_cdf": lambda x: math.erfc(-x / math.sqrt(2)) / 2,
    "not": operator.neg,
}
FOLDS: dict[str, Callable[[list[Any]], Any]] = {
    "sum": sum,
    "prod": math.prod,
    "maximum": max,
    "minimum": min,
    "all": lambda slacks: min(slacks, default=1.0),
    "any": lambda slacks: max(slacks, default=-1.0),
}
