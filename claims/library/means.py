"""The inequalities of Cauchy and Schwarz and of Jensen, for finite sums."""

from collections.abc import Callable

from claims.library.sums import sum_monotone, sum_nonnegative
from claims.notation import Real, example, given, invariant, lemma, show, sqrt


@lemma
def gram_step(A: Real, B: Real, C: Real, x: Real, y: Real) -> None:
    """A semidefinite 2 by 2 matrix keeps a nonnegative determinant when (x, y)ᵀ(x, y) is added."""
    given(diagonal=A >= 0 and B >= 0, determinant=C**2 <= A * B)
    show((C + x * y) ** 2 <= (A + x**2) * (B + y**2))
    if A == 0:
        assert C == 0
        assert B * x**2 >= 0
    else:
        assert (A * y - C * x) ** 2 + (A * B - C**2) * x**2 >= 0
        assert A * y**2 + B * x**2 >= 2 * C * x * y


@lemma
def cauchy_schwarz(f: Callable[[int], Real], g: Callable[[int], Real], a: int, b: int) -> None:
    """The square of an inner product is at most the product of the squared lengths."""
    show(
        sum(f(i) * g(i) for i in range(a, b)) ** 2
        <= sum(f(i) ** 2 for i in range(a, b)) * sum(g(i) ** 2 for i in range(a, b))
    )
    example(f=lambda i: i, g=lambda i: 1, a=0, b=3)

    def A(n: int) -> Real:
        return sum(f(i) ** 2 for i in range(a, n))

    def B(n: int) -> Real:
        return sum(g(i) ** 2 for i in range(a, n))

    def C(n: int) -> Real:
        return sum(f(i) * g(i) for i in range(a, n))

    if a <= b:
        for n in range(a, b):
            invariant(C(n) ** 2 <= A(n) * B(n))
            sum_nonnegative(lambda i: f(i) ** 2, a, n)
            sum_nonnegative(lambda i: g(i) ** 2, a, n)
            assert A(n + 1) == A(n) + f(n) ** 2
            assert B(n + 1) == B(n) + g(n) ** 2
            assert C(n + 1) == C(n) + f(n) * g(n)
            gram_step(A(n), B(n), C(n), f(n), g(n))
    else:
        assert A(b) == 0 == C(b)


@lemma
def jensen(
    phi: Callable[[Real], Real],
    slope: Real,
    w: Callable[[int], Real],
    x: Callable[[int], Real],
    a: int,
    b: int,
) -> None:
    """φ at the mean is at most the mean of φ, if φ has a supporting line at the mean.

    The line need only lie below φ at the points x(i). A convex φ has one inside its domain.
    """
    mean = sum(w(i) * x(i) for i in range(a, b))
    given(
        weights_nonnegative=all(w(i) >= 0 for i in range(a, b)),
        weights_sum_to_one=sum(w(i) for i in range(a, b)) == 1,
        supported=all(phi(mean) + slope * (x(i) - mean) <= phi(x(i)) for i in range(a, b)),
    )
    show(phi(mean) <= sum(w(i) * phi(x(i)) for i in range(a, b)))
    example(phi=lambda t: t**2, slope=2, w=lambda i: 1 / 3, x=lambda i: i, a=0, b=3)

    def line(i: int) -> Real:
        return phi(mean) + slope * (x(i) - mean)

    for i in range(a, b):
        assert w(i) >= 0 and line(i) <= phi(x(i))
        assert w(i) * line(i) <= w(i) * phi(x(i))
    sum_monotone(lambda i: w(i) * line(i), lambda i: w(i) * phi(x(i)), a, b)
    total = sum(w(i) for i in range(a, b))
    assert (
        sum(w(i) * line(i) for i in range(a, b))
        == (phi(mean) - slope * mean) * total + slope * mean
        == phi(mean)
    )


@lemma
def mean_below_root_mean_square(
    w: Callable[[int], Real], x: Callable[[int], Real], a: int, b: int
) -> None:
    """A weighted mean is at most the root of the mean square."""
    given(
        weights_nonnegative=all(w(i) >= 0 for i in range(a, b)),
        weights_sum_to_one=sum(w(i) for i in range(a, b)) == 1,
    )
    mean = sum(w(i) * x(i) for i in range(a, b))
    show(mean <= sqrt(sum(w(i) * x(i) ** 2 for i in range(a, b))))
    example(w=lambda i: 1 / 3, x=lambda i: i, a=0, b=3)
    for i in range(a, b):
        assert mean**2 + 2 * mean * (x(i) - mean) <= x(i) ** 2
    jensen(lambda t: t**2, 2 * mean, w, x, a, b)
    assert sum(w(i) * x(i) ** 2 for i in range(a, b)) >= 0
