"""The language's operators on floats and in SymPy. Integers of a modest size stay exact."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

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


class Counterpart(NamedTuple):
    on_floats: Callable[..., Any]
    in_sympy: Callable[..., Any]
    """Takes the module before the operands, so that nothing here need import it."""


def _named(on_floats: Callable[..., Any], name: str) -> Counterpart:
    return Counterpart(on_floats, lambda sympy, *operands: getattr(sympy, name)(*operands))


def _shared(function: Callable[..., Any]) -> Counterpart:
    return Counterpart(function, lambda _, *operands: function(*operands))


COUNTERPARTS: dict[str, Counterpart] = {
    **{name: _named(getattr(math, name), name) for name in "sqrt exp log tanh sinh cosh".split()},
    **{name: _named(getattr(math, name), name) for name in ("sin", "cos", "tan")},
    **{f"arc{name[1:]}": _named(getattr(math, name), name) for name in ("asin", "acos", "atan")},
    **{name: _shared(getattr(operator, name)) for name in ("add", "sub", "mul", "neg", "abs")},
    **dict.fromkeys(("pow", "real_pow"), Counterpart(_power, lambda _, a, b: a**b)),
    "pi": Counterpart(lambda: math.pi, lambda sympy: sympy.pi),
    "div": _shared(operator.truediv),
    "inv": _shared(lambda x: 1 / x),
    "floordiv": Counterpart(
        lambda a, b: a // b if type(a) is type(b) is int else _floor(a / b),
        lambda sympy, a, b: sympy.floor(a / b),
    ),
    # SymPy's Mod misreads 2*(n % 3) % 3.
    "mod": Counterpart(
        lambda a, b: a % b if type(a) is type(b) is int else a - b * _floor(a / b),
        lambda sympy, a, b: a - b * sympy.floor(a / b),
    ),
    "log_base": _named(math.log, "log"),
    "floor": _named(_floor, "floor"),
    "whole": Counterpart(_floor, lambda _, x: x),
    "ceil": _named(lambda x: -_floor(-x), "ceiling"),
    "min": _named(min, "Min"),
    "max": _named(max, "Max"),
    "factorial": _named(_counting(math.factorial), "factorial"),
    "comb": _named(_counting(math.comb), "binomial"),
    "normal_cdf": Counterpart(
        lambda x: math.erfc(-x / math.sqrt(2)) / 2,
        lambda sympy, x: (1 + sympy.erf(x / sympy.sqrt(2))) / 2,
    ),
    "not": _named(operator.neg, "Not"),
}
FOLDS: dict[str, Callable[[list[Any]], Any]] = {
    "sum": sum,
    "prod": math.prod,
    "maximum": max,
    "minimum": min,
    "all": lambda slacks: min(slacks, default=1.0),
    "any": lambda slacks: max(slacks, default=-1.0),
}
