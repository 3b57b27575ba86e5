"""The normal law has total mass 1, which follows from the slope of Φ and from arctan 1 = π/4.

Φ(x)(1 − Φ(x)) is the integral over [0, 1] of exp(−x²(1 + t²)/2)/(π(1 + t²)). The notation cannot
differentiate under an integral, so a Riemann sum stands in for it.
"""

from claims.library.exp_log import exp_increasing, exp_positive
from claims.library.normal_distribution import normal_cdf_complement, normal_cdf_increasing
from claims.library.sums import sum_monotone, sum_telescopes
from claims.library.trigonometry import arctan_undoes_tan, sin_cos_of_special_angles
from claims.notation import (
    Real,
    arctan,
    axiom,
    cos,
    definition,
    derivative,
    example,
    exp,
    floor,
    given,
    lemma,
    mean_value,
    normal_cdf,
    pi,
    show,
    sin,
    sqrt,
)


@lemma
def arctan_of_one() -> None:
    """The sine and the cosine agree at π/4, and arctan undoes their ratio."""
    show(arctan(1) == pi / 4)
    sin_cos_of_special_angles()
    arctan_undoes_tan(pi / 4)
    assert sin(pi / 4) / cos(pi / 4) == 1


@lemma
def arctan_rises_slowly(a: Real, b: Real) -> None:
    """From a ≥ 0 on, arctan lies below its tangent, and rises."""
    given(ordered=0 <= a < b)
    show(0 < arctan(b) - arctan(a) <= (b - a) / (1 + a**2))
    c = mean_value(lambda t: arctan(t), a, b)


@lemma
def normal_cdf_rises_fast(a: Real, b: Real) -> None:
    """Between a ≥ 0 and b, the slope of Φ is least at b."""
    given(ordered=0 <= a < b)
    show((b - a) * exp(b**2 / -2) <= sqrt(2 * pi) * (normal_cdf(b) - normal_cdf(a)))
    assert pi > 3
    c = mean_value(lambda t: normal_cdf(t), a, b)
    assert sqrt(2 * pi) * (normal_cdf(b) - normal_cdf(a)) == (b - a) * exp(c**2 / -2)
    assert b**2 / -2 < c**2 / -2
    exp_increasing(b**2 / -2, c**2 / -2)


@definition
def wedge(x: Real, t: Real) -> Real:
    """The integrand, without its factor 1/π."""
    return exp(x**2 / -2) * exp((x * t) ** 2 / -2) / (1 + t**2)


@lemma
def wedge_slope(x: Real, t: Real) -> None:
    """Differentiating in x cancels the denominator."""
    show(derivative(wedge(x, t), x) == -x * exp(x**2 / -2) * exp((x * t) ** 2 / -2))


@lemma
def wedge_is_low(x: Real, t: Real) -> None:
    """The integrand is largest at t = 0."""
    show(wedge(x, t) <= exp(x**2 / -2))
    assert 0 < exp((x * t) ** 2 / -2) <= 1 and exp(x**2 / -2) > 0


@definition
def wedges(x: Real, h: Real, n: int) -> Real:
    """Its sum over n steps of length h, taken at their right ends."""
    return sum(h * wedge(x, (k + 1) * h) for k in range(n))


@lemma
def wedges_start_high(h: Real, n: int) -> None:
    """At x = 0 the sum is within one step of arctan 1."""
    given(steps=n >= 1 and n * h == 1)
    show(wedges(0, h, n) >= pi / 4 - h)
    example(h=1, n=1)
    assert h > 0
    for k in range(n):
        arctan_rises_slowly((k + 1) * h, (k + 1 + 1) * h)
        assert arctan((k + 1 + 1) * h) - arctan((k + 1) * h) <= h * wedge(0, (k + 1) * h)
    sum_monotone(
        lambda k: arctan((k + 1 + 1) * h) - arctan((k + 1) * h),
        lambda k: h * wedge(0, (k + 1) * h),
        0,
        n,
    )
    sum_telescopes(lambda k: arctan((k + 1) * h), 0, n)
    arctan_rises_slowly(1, (n + 1) * h)
    arctan_rises_slowly(0, h)
    axiom("arctan_zero")
    arctan_of_one()


@lemma
def wedges_fall_slowly(x: Real, h: Real, n: int) -> None:
    """The sum falls no faster than π(Φ − 1/2)² rises."""
    given(positive=x > 0, steps=n >= 1 and n * h == 1)
    show(derivative(lambda y: wedges(y, h, n) + pi * (normal_cdf(y) - 1 / 2) ** 2, x) >= 0)
    example(x=1, h=1, n=1)
    assert h > 0 and pi > 3
    exp_positive(x**2 / -2)
    scale = exp(x**2 / -2) * sqrt(2 * pi)

    def level(k: int) -> Real:
        return -scale * normal_cdf(x * (k * h))

    def slope(k: int) -> Real:
        return derivative(lambda y: h * wedge(y, (k + 1) * h), x)

    for k in range(n):
        t = (k + 1) * h
        normal_cdf_rises_fast(x * (k * h), x * t)
        wedge_slope(x, t)
        assert slope(k) == -exp(x**2 / -2) * (x * h * exp((x * t) ** 2 / -2))
        assert level(k + 1) - level(k) <= slope(k)
    sum_monotone(lambda k: level(k + 1) - level(k), slope, 0, n)
    sum_telescopes(level, 0, n)
    normal_cdf_complement(0)
    assert normal_cdf(x * (n * h)) == normal_cdf(x)
    assert derivative(lambda y: wedges(y, h, n), x) >= -scale * (normal_cdf(x) - 1 / 2)
    assert derivative(lambda y: pi * (normal_cdf(y) - 1 / 2) ** 2, x) == scale * (
        normal_cdf(x) - 1 / 2
    )


@lemma
def wedges_end_low(x: Real, h: Real, n: int) -> None:
    """No term exceeds h·exp(−x²/2)."""
    given(steps=n >= 1 and n * h == 1)
    show(wedges(x, h, n) <= exp(x**2 / -2))
    example(x=1, h=1, n=1)
    assert h > 0
    for k in range(n):
        wedge_is_low(x, (k + 1) * h)
        assert h * wedge(x, (k + 1) * h) <= h * exp(x**2 / -2)
    sum_monotone(lambda k: h * wedge(x, (k + 1) * h), lambda k: h * exp(x**2 / -2), 0, n)


@lemma
def normal_tail(x: Real) -> None:
    """Φ(−x) ≤ exp(−x²/2)."""
    given(positive=x > 0)
    show(normal_cdf(-x) <= exp(x**2 / -2))
    assert 3 < pi < 4
    exp_positive(x**2 / -2)
    n = floor(2 / exp(x**2 / -2)) + 1
    h = 1 / n
    assert n >= 1 and n * h == 1 and h <= exp(x**2 / -2) / 2
    c = mean_value(lambda y: wedges(y, h, n) + pi * (normal_cdf(y) - 1 / 2) ** 2, 0, x)
    wedges_fall_slowly(c, h, n)
    wedges_start_high(h, n)
    wedges_end_low(x, h, n)
    normal_cdf_complement(0)
    normal_cdf_complement(x)
    normal_cdf_increasing(0, x)
    assert wedges(x, h, n) + pi * (normal_cdf(x) - 1 / 2) ** 2 >= wedges(0, h, n)
    assert pi * normal_cdf(x) * normal_cdf(-x) <= 3 / 2 * exp(x**2 / -2)
