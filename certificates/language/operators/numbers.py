"""Numbers, their arithmetic, rounding and powers."""

import operator
from fractions import Fraction
from functools import partial

from certificates.language import arithmetic as exact
from certificates.language.operators.records import (
    ALWAYS,
    BUILT_IN,
    BY_CASES,
    SYNTAX,
    Operator,
    Primitive,
    Slope,
    called,
)
from certificates.language.signature import Takes
from certificates.language.sorts import INT, REAL

_ONE, _TWO = Takes((REAL,), None), Takes((REAL, REAL), None)
_REAL, _REALS, _ROUNDS = Takes((REAL,), REAL), Takes((REAL, REAL), REAL), Takes((REAL,), INT)
_INTEGER_POWER = "b >= 0 or a != 0"
_REAL_POWER = "a > 0 or (a >= 0 and b > 0)"
_POWER = (
    f"({_INTEGER_POWER}) if is_int(b) else {_REAL_POWER} or floor(b) == b and ({_INTEGER_POWER})"
)

OPERATORS = (
    Operator(
        "number",
        SYNTAX,
        lambda sorts, value: None if sorts else INT if value.denominator == 1 else REAL,
        ALWAYS,
        BY_CASES,
        BUILT_IN,
    ),
    Operator(
        "add(a, b)",
        SYNTAX,
        _TWO,
        ALWAYS,
        exact.add,
        Primitive(Slope("da + db", ALWAYS, ALWAYS), {}),
    ),
    Operator(
        "mul(a, b)",
        SYNTAX,
        _TWO,
        ALWAYS,
        exact.multiply,
        Primitive(Slope("da*b + a*db", ALWAYS, ALWAYS), {}),
    ),
    Operator(
        "inv(a)",
        SYNTAX,
        _REAL,
        "a != 0",
        exact.reciprocal,
        Primitive(Slope("-(da * inv(a)**2)", "a != 0", "a != 0"), {}),
    ),
    Operator("neg(a)", SYNTAX, _ONE, ALWAYS, operator.neg, "-1 * a"),
    Operator("sub(a, b)", SYNTAX, _TWO, ALWAYS, lambda a, b: exact.add(a, -b), "a + -b"),
    Operator("div(a, b)", SYNTAX, _REALS, "b != 0", exact.divide, "a * inv(b)"),
    Operator("abs(a)", called("abs", "", "Abs"), _ONE, ALWAYS, abs, "a if 0 <= a else -a"),
    Operator(
        "min(a, b)",
        called("min", r"\min", "Min"),
        _TWO,
        ALWAYS,
        partial(exact.extremum, False),
        "a if a <= b else b",
    ),
    Operator(
        "max(a, b)",
        called("max", r"\max", "Max"),
        _TWO,
        ALWAYS,
        partial(exact.extremum, True),
        "b if a <= b else a",
    ),
    Operator("floor(a)", called("floor", "", "floor"), _ROUNDS, ALWAYS, exact.floor, BUILT_IN),
    Operator(
        "ceil(a)",
        called("ceil", "", "ceiling"),
        _ROUNDS,
        ALWAYS,
        lambda a: -exact.floor(-a),
        "-floor(-a)",
    ),
    Operator("whole(a)", SYNTAX, _ROUNDS, "floor(a) == a", exact.floor, "floor(a)"),
    Operator(
        "floordiv(a, b)",
        SYNTAX,
        Takes((REAL, REAL), INT),
        "b != 0",
        lambda a, b: exact.floor(exact.divide(a, b)),
        "floor(a / b)",
    ),
    Operator("mod(a, b)", SYNTAX, _TWO, "b != 0", exact.remainder, "a - b*floordiv(a, b)"),
    Operator(
        "sqrt(a)",
        called("sqrt", "", ""),
        _REAL,
        "a >= 0",
        lambda a: exact.power(a, Fraction(1, 2)),
        Primitive(Slope("da / (2*sqrt(a))", "a > 0", "a >= 0"), {}),
    ),
    Operator("real_pow(a, b)", SYNTAX, _REALS, _POWER, exact.power, "a**b"),
    Operator(
        "pow(a, b)",
        SYNTAX,
        _REALS,
        _POWER,
        exact.power,
        Primitive(
            Slope(
                "da*(b * a**(b - 1)) + db*(log(a) * a**b)",
                f"({_INTEGER_POWER}) if is_int(b) else a > 0",
                f"({_INTEGER_POWER}) if is_int(b) else {_REAL_POWER}",
            ),
            {
                "power_of_positive": ("a: Real, b: Real", "a > 0", "a**b == exp(b * log(a))"),
                "power_of_zero": ("b: Real", "b > 0", "0**b == 0"),
                "power_zero": ("a: Real, n: int", "n == 0", "a**n == 1"),
                "power_step": ("a: Real, n: int", "n >= 0 or a != 0", "a**(n + 1) == a * a**n"),
            },
        ),
    ),
)
