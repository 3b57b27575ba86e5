"""Taylor's polynomials of exp, and how far they fall short of it."""

from claims.library.exp_log import (
    factorial_positive,
    power_of_zero,
)
from claims.notation import (
    Real,
    derivative,
    exp,
    factorial,
    given,
    invariant,
    lemma,
    mean_value,
    show,
    trigger,
)


@lemma
def exp_polynomial_slope(x: Real, n: int) -> None:
    """Each polynomial is the derivative of the next, and is 1 at 0."""
    given(positive=x > 0, natural=n >= 0)
    show(
        derivative(lambda t: sum(t**k / factorial(k) for k in range(n + 1)), x)
        == sum(x**k / factorial(k) for k in range(n)),
        sum(0**k / factorial(k) for k in range(n + 1)) == 1,
    )
    factorial_positive(0)
    for m in range(n):
        invariant(
            derivative(lambda t: sum(t**k / factorial(k) for k in range(m + 1)), x)
            == sum(x**k / factorial(k) for k in range(m))
            and sum(0**k / factorial(k) for k in range(m + 1)) == 1
        )
        power_of_zero(0, m + 1)
        assert (m + 1) * x**m / factorial(m + 1) == x**m / factorial(m)


@lemma
def exp_above_polynomial(x: Real, n: int) -> None:
    """exp lies above its Taylor polynomials to the right of 0."""
    given(positive=x > 0, natural=n >= 0)
    show(sum(x**k / factorial(k) for k in range(n + 1)) <= exp(x))
    c = mean_value(lambda t: exp(-t) * sum(t**k / factorial(k) for k in range(n + 1)), 0, x)
    exp_polynomial_slope(c, n)
    upto = sum(c**k / factorial(k) for k in range(n + 1))
    slope = derivative(lambda t: sum(t**k / factorial(k) for k in range(n + 1)), c)
    assert c**n / factorial(n) > 0
    assert upto - slope > 0
    assert exp(-c) * (upto - slope) * x > 0
    assert exp(-x) * sum(x**k / factorial(k) for k in range(n + 1)) <= 1


@lemma
def power_below_exp(x: Real, n: int) -> None:
    """Each term of the exponential series is at most its sum."""
    given(nonnegative=x >= 0, natural=n >= 0)
    show(x**n / factorial(n) <= exp(x))
    trigger(x**n, factorial(n))
    if x > 0:
        exp_above_polynomial(x, n)
        assert sum(x**k / factorial(k) for k in range(n)) >= 0
    else:
        assert x**n <= 1 <= factorial(n)
