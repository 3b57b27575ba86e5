"""Mills' bounds on the tail of the normal distribution."""

from claims.library.limits import limit_order
from claims.notation import (
    Real,
    definition,
    every,
    example,
    exp,
    given,
    lemma,
    mean_value,
    normal_cdf,
    pi,
    show,
    sqrt,
    trigger,
)


@definition
def normal_density(x: Real) -> Real:
    """φ, the slope of Φ."""
    return exp(x**2 / -2) / sqrt(2 * pi)


@lemma
def mills_upper_bound(x: Real) -> None:
    """1 − Φ(x) ≤ φ(x)/x."""
    given(positive=x > 0)
    show(1 - normal_cdf(x) <= normal_density(x) / x)
    example(x=1)
    trigger(normal_cdf(x))

    def h(t: Real) -> Real:
        return normal_cdf(t) + normal_density(t) / t

    for t in every(Real):
        if t > x:
            c = mean_value(h, x, t)
            assert h(t) - h(x) == -normal_density(c) / c**2 * (t - x)
            assert h(t) <= h(x)
    limit_order(h, lambda t: h(x), 1, h(x))


@lemma
def mills_lower_bound(x: Real) -> None:
    """1 − Φ(x) ≥ xφ(x)/(1 + x²)."""
    show(1 - normal_cdf(x) >= x * normal_density(x) / (1 + x**2))
    trigger(normal_cdf(x))

    def h(t: Real) -> Real:
        return normal_cdf(t) + t * normal_density(t) / (1 + t**2)

    for t in every(Real):
        if t > x:
            c = mean_value(h, x, t)
            assert h(t) - h(x) == 2 * normal_density(c) / (1 + c**2) ** 2 * (t - x)
            assert h(x) <= h(t)
    limit_order(lambda t: h(x), h, h(x), 1)
