"""The named functions of analysis and of counting."""

from fractions import Fraction

from certificates.language import arithmetic as exact
from certificates.language.arithmetic import enclosed
from certificates.language.operators.records import (
    ALWAYS,
    BUILT_IN,
    SYNTAX,
    Operator,
    Primitive,
    Slope,
    called,
)
from certificates.language.signature import Takes
from certificates.language.sorts import INT, REAL

_REAL = Takes((REAL,), REAL)

OPERATORS = (
    Operator("pi", SYNTAX, Takes((), REAL), ALWAYS, exact.pi, BUILT_IN),
    Operator(
        "exp(a)",
        called("exp", r"\exp", "exp"),
        _REAL,
        ALWAYS,
        exact.exp,
        Primitive(
            Slope("da * exp(a)", ALWAYS, ALWAYS),
            {
                "exp_of_sum": ("x: Real, y: Real", "", "exp(x + y) == exp(x) * exp(y)"),
                "exp_tangent": ("x: Real", "", "1 + x <= exp(x)"),
            },
        ),
    ),
    Operator(
        "log(a)",
        called("log", r"\log \ln", "log"),
        _REAL,
        "a > 0",
        exact.log,
        Primitive(
            Slope("da / a", "a > 0", "a > 0"),
            {"exp_of_log": ("x: Real", "x > 0", "exp(log(x)) == x")},
        ),
    ),
    Operator(
        "log_base(a, b)",
        called("log", "", ""),
        Takes((REAL, REAL), REAL),
        "a > 0 and b > 0 and b != 1",
        exact.logarithm,
        "log(a) / log(b)",
    ),
    Operator(
        "sinh(a)",
        called("sinh", r"\sinh", "sinh"),
        _REAL,
        ALWAYS,
        enclosed(lambda a: a.sinh(), {0: 0}),
        "(exp(a) - exp(-a)) / 2",
    ),
    Operator(
        "cosh(a)",
        called("cosh", r"\cosh", "cosh"),
        _REAL,
        ALWAYS,
        enclosed(lambda a: a.cosh(), {0: 1}),
        "(exp(a) + exp(-a)) / 2",
    ),
    Operator(
        "tanh(a)",
        called("tanh", r"\tanh", "tanh"),
        _REAL,
        ALWAYS,
        enclosed(lambda a: a.tanh(), {0: 0}),
        "(exp(2*a) - 1) / (exp(2*a) + 1)",
    ),
    Operator(
        "normal_cdf(a)",
        called("normal_cdf", r"\Phi_{\mathcal{N}}", ""),
        _REAL,
        ALWAYS,
        enclosed(lambda a: (-a / exact.ball(2).sqrt()).erfc() / 2, {0: Fraction(1, 2)}),
        Primitive(
            Slope("da * (exp(a**2 / -2) / sqrt(2*pi()))", ALWAYS, ALWAYS),
            {
                "normal_cdf_symmetric": ("x: Real", "", "normal_cdf(x) + normal_cdf(-x) == 1"),
                "normal_cdf_positive": ("x: Real", "", "normal_cdf(x) > 0"),
            },
        ),
    ),
    Operator(
        "sin(a)",
        called("sin", r"\sin", "sin"),
        _REAL,
        ALWAYS,
        enclosed(lambda a: a.sin(), {0: 0}),
        Primitive(Slope("da * cos(a)", ALWAYS, ALWAYS), {"sin_zero": ("", "", "sin(0) == 0")}),
    ),
    Operator(
        "cos(a)",
        called("cos", r"\cos", "cos"),
        _REAL,
        ALWAYS,
        enclosed(lambda a: a.cos(), {0: 1}),
        Primitive(
            Slope("-(da * sin(a))", ALWAYS, ALWAYS),
            {
                "cos_zero": ("", "", "cos(0) == 1"),
                "cos_quarter_turn": ("", "", "cos(pi/2) == 0"),
            },
        ),
    ),
    Operator(
        "tan(a)",
        called("tan", r"\tan", "tan"),
        _REAL,
        "cos(a) != 0",
        enclosed(lambda a: a.tan(), {0: 0}),
        "sin(a) / cos(a)",
    ),
    Operator(
        "arctan(a)",
        called("arctan atan", r"\arctan", "atan"),
        _REAL,
        ALWAYS,
        enclosed(lambda a: a.atan(), {0: 0}),
        Primitive(
            Slope("da / (1 + a**2)", ALWAYS, ALWAYS), {"arctan_zero": ("", "", "arctan(0) == 0")}
        ),
    ),
    Operator(
        "arcsin(a)",
        called("arcsin asin", r"\arcsin", "asin"),
        _REAL,
        "-1 <= a <= 1",
        enclosed(lambda a: a.asin(), {0: 0}),
        Primitive(
            Slope("da / sqrt(1 - a**2)", "-1 < a < 1", "-1 <= a <= 1"),
            {"arcsin_zero": ("", "", "arcsin(0) == 0")},
        ),
    ),
    Operator(
        "arccos(a)",
        called("arccos acos", r"\arccos", "acos"),
        _REAL,
        "-1 <= a <= 1",
        enclosed(lambda a: a.acos(), {1: 0}),
        "pi()/2 - arcsin(a)",
    ),
    Operator(
        "factorial(n)",
        called("factorial", "", "factorial"),
        Takes((INT,), INT),
        "n >= 0",
        exact.factorial,
        Primitive(
            None,
            {
                "factorial_zero": ("", "", "factorial(0) == 1"),
                "factorial_step": (
                    "n: int",
                    "n >= 0",
                    "factorial(n + 1) == (n + 1) * factorial(n)",
                ),
            },
        ),
    ),
    Operator(
        "comb(n, k)",
        called("comb", "", "binomial"),
        Takes((INT, INT), INT),
        "n >= 0 and k >= 0",
        exact.comb,
        Primitive(
            None,
            {
                "comb_value": (
                    "n: int, k: int",
                    "0 <= k <= n",
                    "comb(n, k) * factorial(k) * factorial(n - k) == factorial(n)",
                ),
                "comb_beyond": ("n: int, k: int", "0 <= n < k", "comb(n, k) == 0"),
            },
        ),
    ),
)
