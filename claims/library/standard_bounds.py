"""The bounds by which papers replace exp, log, a power or the normal tail, crudest first."""

from claims.library.powers import power_tangent
from claims.library.upper_tails import mills_lower_bound, mills_upper_bound
from claims.notation import Real, exp, given, implies, lemma, log, normal_cdf, pi, show, sqrt


@lemma
def exp_bounds(x: Real) -> None:
    """Bounds that are tight at 0."""
    show(
        1 + x <= exp(x),
        implies(x >= 0, 1 + x + x**2 / 2 <= exp(x)),
        implies(0 <= x <= 1.25, exp(x) <= 1 + 2 * x),
        implies(-1.5 <= x <= 0, exp(x) <= 1 + x / 2),
        implies(x <= 0, exp(x) <= 1 + x + x**2 / 2),
        implies(x <= 1.75, exp(x) <= 1 + x + x**2),
        implies(x < 1, exp(x) <= 1 / (1 - x)),
        implies(0 <= x < 3, exp(x) <= 1 + x + x**2 / (2 - 2 * x / 3)),
    )


@lemma
def log_bounds(x: Real) -> None:
    """Bounds that are tight at 1."""
    given(positive=x > 0)
    show(
        log(x) <= x - 1,
        1 - 1 / x <= log(x),
        implies(x >= 1, 2 * (x - 1) / (x + 1) <= log(x)),
        implies(x >= 1, log(x) <= (x - 1 / x) / 2),
        implies(x <= 1, log(x) <= x - 1 - (x - 1) ** 2 / 2),
        implies(x >= 1 / 2, x - 1 - (x - 1) ** 2 <= log(x)),
        implies(x <= 1, (x - 1 / x) / 2 <= log(x)),
    )


@lemma
def power_bounds(a: Real, b: Real) -> None:
    """Bernoulli's inequality, and 1 + x ≤ exp(x) raised to a power."""
    given(positive=a > 0)
    show(
        implies(b >= 0, a**b <= exp(b * (a - 1))),
        implies(b >= 1 or b <= 0, 1 + b * (a - 1) <= a**b),
        implies(0 <= b <= 1, a**b <= 1 + b * (a - 1)),
    )
    assert 1**b == 1
    power_tangent(a, 1, b)


@lemma
def normal_cdf_bounds(x: Real) -> None:
    """Chernoff's bound on the tail, halved, and Mills' two."""
    given(positive=x > 0)
    show(
        1 - exp(x**2 / -2) / 2 <= normal_cdf(x),
        1 - exp(x**2 / -2) / sqrt(2 * pi) / x <= normal_cdf(x),
        normal_cdf(x) <= 1 - x * (exp(x**2 / -2) / sqrt(2 * pi)) / (1 + x**2),
    )
    mills_upper_bound(x)
    mills_lower_bound(x)
    if x >= 4 / 5:
        assert exp(x**2 / -2) / sqrt(2 * pi) / x <= exp(x**2 / -2) / 2
    else:
        assert 1 - exp(x**2 / -2) / 2 <= normal_cdf(x)
