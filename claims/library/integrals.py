"""Integrals keep the order of their integrands, and lie between sums of monotone ones."""

from collections.abc import Callable

from claims.notation import (
    Real,
    axiom,
    every,
    example,
    given,
    has_integral,
    integral,
    invariant,
    lemma,
    show,
)

Curve = Callable[[Real], Real]


@lemma
def integral_over_point(f: Curve, a: Real, b: Real) -> None:
    """Over a single point, every function has the integral 0."""
    given(point=a == b)
    show(has_integral(f, a, b), integral(f, a, b) == 0)
    example(f=lambda x: x, a=0, b=0)
    assert has_integral(lambda x: 0, a, b)
    axiom("integral_linear", lambda x: 0, lambda x: 0, f, a, b, 0, 0)


@lemma
def integral_monotone(f: Curve, g: Curve, a: Real, b: Real) -> None:
    """Inequalities can be integrated."""
    given(forwards=a <= b, first=has_integral(f, a, b), second=has_integral(g, a, b))
    given(pointwise=all(f(x) <= g(x) for x in every(Real) if a < x < b))
    show(integral(f, a, b) <= integral(g, a, b))
    example(f=lambda x: 0, g=lambda x: x, a=0, b=1)
    axiom("integral_linear", f, g, lambda x: g(x) - f(x), a, b, -1, 1)
    axiom("integral_nonnegative", lambda x: g(x) - f(x), a, b)


@lemma
def integral_equal(f: Curve, g: Curve, a: Real, b: Real) -> None:
    """Only the values between the ends matter."""
    given(forwards=a <= b, first=has_integral(f, a, b))
    given(pointwise=all(f(x) == g(x) for x in every(Real) if a < x < b))
    show(has_integral(g, a, b), integral(f, a, b) == integral(g, a, b))
    example(f=lambda x: x, g=lambda x: abs(x), a=0, b=1)
    axiom("integral_linear", f, f, g, a, b, 1, 0)


@lemma
def integral_of_decreasing(f: Curve, a: int, b: int) -> None:
    """The integral test: a decreasing function's integral lies between two sums of its values."""
    given(forwards=a <= b, exists=has_integral(f, a, b))
    given(falls=all(f(y) <= f(x) for x in every(Real) for y in every(Real) if a <= x <= y <= b))
    show(
        sum(f(k) for k in range(a + 1, b + 1)) <= integral(f, a, b),
        integral(f, a, b) <= sum(f(k) for k in range(a, b)),
    )
    example(f=lambda x: -x, a=0, b=2)
    integral_over_point(f, a, a)
    for n in range(a, b):
        invariant(
            sum(f(k) for k in range(a + 1, n + 1))
            <= integral(f, a, n)
            <= sum(f(k) for k in range(a, n))
        )
        assert f(n + 1) <= integral(f, n, n + 1) <= f(n)
        assert integral(f, a, n + 1) == integral(f, a, n) + integral(f, n, n + 1)


@lemma
def integral_of_increasing(f: Curve, a: int, b: int) -> None:
    """An increasing function's integral lies between two sums of its values."""
    given(forwards=a <= b, exists=has_integral(f, a, b))
    given(rises=all(f(x) <= f(y) for x in every(Real) for y in every(Real) if a <= x <= y <= b))
    show(
        sum(f(k) for k in range(a, b)) <= integral(f, a, b),
        integral(f, a, b) <= sum(f(k) for k in range(a + 1, b + 1)),
    )
    example(f=lambda x: x, a=0, b=2)
    axiom("integral_linear", f, f, lambda x: -f(x), a, b, -1, 0)
    integral_of_decreasing(lambda x: -f(x), a, b)
