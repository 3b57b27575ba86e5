"""Convexity of real powers, and the inequality of the means."""

from claims.library.elementary import exp_above_tangent, log_below_tangent, log_of_prod
from claims.library.exp_log import exp_add, exp_log, power_as_exp
from claims.library.sums import Terms, sum_strict
from claims.notation import Real, axiom, example, exp, given, implies, lemma, log, prod, show


@lemma
def bernoulli_through_exp(t: Real, r: Real) -> None:
    """Bernoulli's inequality for a real exponent, at the base exp(t)."""
    show(
        implies(0 <= r <= 1, exp(r * t) <= 1 + r * (exp(t) - 1)),
        implies(r <= 0 or r >= 1, exp(r * t) >= 1 + r * (exp(t) - 1)),
    )
    if r < 0:
        axiom("exp_tangent", t)
        axiom("exp_tangent", r * t)
        assert r * (exp(t) - 1 - t) <= 0
    elif r > 1:
        exp_above_tangent(r * t, t)
        exp_above_tangent(0, t)
        assert (r - 1) * (1 - exp(t) * (1 - t)) >= 0
    else:
        exp_above_tangent(t, r * t)
        exp_above_tangent(0, r * t)
        assert r * (exp(t) - exp(r * t) * (1 + t - r * t)) >= 0
        assert (1 - r) * (1 - exp(r * t) * (1 - r * t)) >= 0
        assert implies(r == 0, r * t == 0) and implies(r == 1, r * t == t)


@lemma
def power_tangent(x: Real, c: Real, r: Real) -> None:
    """A power lies below its tangents if the exponent is between 0 and 1, and else above them."""
    given(positive=x > 0 and c > 0)
    show(
        implies(0 <= r <= 1, c * x**r <= c**r * (c + r * (x - c))),
        implies(r <= 0 or r >= 1, c * x**r >= c**r * (c + r * (x - c))),
    )
    t = log(x) - log(c)
    exp_log(x)
    exp_log(c)
    exp_add(log(c), t)
    assert x == c * exp(t)
    power_as_exp(x, r)
    power_as_exp(c, r)
    exp_add(r * log(c), r * t)
    assert x**r == c**r * exp(r * t) and c**r > 0
    gap = exp(r * t) - 1 - r * (exp(t) - 1)
    assert c * x**r - c**r * (c + r * (x - c)) == c * c**r * gap
    bernoulli_through_exp(t, r)


@lemma
def young(x: Real, y: Real, p: Real, q: Real) -> None:
    """Young's inequality for conjugate exponents."""
    given(positive=x > 0 and y > 0 and p > 0 and q > 0, conjugate=1 / p + 1 / q == 1)
    show(x * y <= x**p / p + y**q / q)
    example(x=1, y=2, p=2, q=2)
    t = log(x) + log(y)
    exp_log(x)
    exp_log(y)
    exp_add(log(x), log(y))
    power_as_exp(x, p)
    power_as_exp(y, q)
    exp_above_tangent(p * log(x), t)
    exp_above_tangent(q * log(y), t)
    assert exp(t) * ((1 - t) / p + log(x)) <= x**p / p
    assert exp(t) * ((1 - t) / q + log(y)) <= y**q / q
    assert exp(t) * (1 - t) * (1 / p + 1 / q) == exp(t) * (1 - t)


@lemma
def geometric_below_arithmetic(f: Terms, a: int, b: int) -> None:
    """A product of positive numbers is at most that of as many copies of their mean."""
    given(nonempty=a < b, termwise=all(f(i) > 0 for i in range(a, b)))
    mean = sum(f(i) for i in range(a, b)) / (b - a)
    show(prod(f(i) for i in range(a, b)) <= mean ** (b - a))
    example(f=lambda i: i, a=1, b=3)
    sum_strict(lambda i: 0, f, a, b)
    assert mean > 0
    for i in range(a, b):
        log_below_tangent(f(i), mean)
    assert sum(log(f(i)) for i in range(a, b)) <= sum(
        log(mean) + f(i) / mean - 1 for i in range(a, b)
    )
    assert sum(f(i) for i in range(a, b)) / mean == b - a
    assert sum(log(f(i)) for i in range(a, b)) <= (b - a) * log(mean)
    log_of_prod(f, a, b)
    power_as_exp(mean, b - a)
