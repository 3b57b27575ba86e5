"""The axioms, written in the notation, so that they can be listed and tested on instances."""

from collections.abc import Mapping

_RANGE = "f: Callable[[int], Real], a: int, b: int"
_MAPS = "f: Callable[[list[int]], Real], n: int, k: int"

AXIOMS: Mapping[str, tuple[str, str, str]] = {
    "induction": (
        "P: Callable[[int], bool], a: int, b: int",
        "a <= b and P(a) and all(implies(P(i), P(i + 1)) for i in range(a, b))",
        "P(b)",
    ),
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
    "prod_empty": (_RANGE, "b <= a", "prod(f(i) for i in range(a, b)) == 1"),
    "prod_step": (
        _RANGE,
        "a <= b",
        "prod(f(i) for i in range(a, b + 1)) == prod(f(i) for i in range(a, b)) * f(b)",
    ),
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
    "exp_of_sum": ("x: Real, y: Real", "", "exp(x + y) == exp(x) * exp(y)"),
    "exp_tangent": ("x: Real", "", "1 + x <= exp(x)"),
    "exp_of_log": ("x: Real", "x > 0", "exp(log(x)) == x"),
    "power_of_positive": ("a: Real, b: Real", "a > 0", "a**b == exp(b * log(a))"),
    "power_of_zero": ("b: Real", "b > 0", "0**b == 0"),
    "power_zero": ("a: Real, n: int", "n == 0", "a**n == 1"),
    "power_step": ("a: Real, n: int", "n >= 0 or a != 0", "a**(n + 1) == a * a**n"),
    "factorial_zero": ("", "", "factorial(0) == 1"),
    "factorial_step": ("n: int", "n >= 0", "factorial(n + 1) == (n + 1) * factorial(n)"),
    "comb_value": (
        "n: int, k: int",
        "0 <= k <= n",
        "comb(n, k) * factorial(k) * factorial(n - k) == factorial(n)",
    ),
    "comb_beyond": ("n: int, k: int", "0 <= n < k", "comb(n, k) == 0"),
    "normal_cdf_symmetric": ("x: Real", "", "normal_cdf(x) + normal_cdf(-x) == 1"),
    "normal_cdf_positive": ("x: Real", "", "normal_cdf(x) > 0"),
}
"""By name: the parameters, the hypothesis if any, and the conclusion."""
