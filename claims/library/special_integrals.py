"""The integrals of Gauss and Euler, for any values of their parameters."""

from collections.abc import Callable

from claims.library.estimates import factorial_neighbours
from claims.library.exp_log import power_next
from claims.library.integrals import integral_equal
from claims.library.limits import eventually_beyond, limit_equal, limit_linear
from claims.notation import (
    Real,
    axiom,
    definition,
    derivative,
    every,
    example,
    exp,
    factorial,
    fundamental,
    given,
    has_integral,
    infinity,
    integral,
    invariant,
    lemma,
    normal_cdf,
    pi,
    show,
    sqrt,
    tends_to,
    towards,
)

Curve = Callable[[Real], Real]


@definition
def bell(c: Real, m: Real, x: Real) -> Real:
    """The normal density with mean m and variance 1/c, without its constant factor."""
    return exp(c * (x - m) ** 2 / -2)


@definition
def bell_area(c: Real, m: Real, x: Real) -> Real:
    """Its integral up to x."""
    return sqrt(2 * pi) / sqrt(c) * normal_cdf(sqrt(c) * (x - m))


@lemma
def integral_of_gaussian(c: Real, m: Real, a: Real, b: Real) -> None:
    """The area under a bell, in terms of Φ."""
    given(positive=c > 0, forwards=a <= b)
    show(
        has_integral(lambda x: bell(c, m, x), a, b),
        integral(lambda x: bell(c, m, x), a, b) == bell_area(c, m, b) - bell_area(c, m, a),
    )
    example(c=1, m=0, a=0, b=0)
    assert pi > 3
    fundamental(lambda y: bell_area(c, m, y), a, b)
    for x in every(Real):
        assert (sqrt(c) * (x - m)) ** 2 / -2 == c * (x - m) ** 2 / -2
        assert derivative(lambda y: bell_area(c, m, y), x) == bell(c, m, x)
    integral_equal(
        lambda x: derivative(lambda y: bell_area(c, m, y), x), lambda x: bell(c, m, x), a, b
    )


@definition
def gamma_part(n: int, c: Real, t: Real) -> Real:
    """Euler's integral for the factorial, up to t."""
    return integral(lambda x: x**n * exp(-c * x), 0, t)


@lemma
def gamma_by_parts(n: int, c: Real, t: Real) -> None:
    """Integration by parts lowers the exponent."""
    given(natural=n >= 0, positive=c > 0, forwards=0 <= t)
    show(
        gamma_part(n + 1, c, t)
        == (n + 1) / c * gamma_part(n, c, t) + -1 / c * (t ** (n + 1) * exp(-c * t))
    )
    example(n=0, c=1, t=0)

    def F(y: Real) -> Real:
        return y ** (n + 1) * exp(-c * y)

    fundamental(F, 0, t)
    assert has_integral(lambda x: x**n * exp(-c * x), 0, t)
    assert has_integral(F, 0, t)
    axiom(
        "integral_linear",
        lambda x: x**n * exp(-c * x),
        F,
        lambda x: derivative(lambda y: F(y), x),
        0,
        t,
        n + 1,
        -c,
    )
    assert F(0) == 0
    assert F(t) == (n + 1) * gamma_part(n, c, t) - c * gamma_part(n + 1, c, t)


@lemma
def gamma_integral(f: Curve, k: Real, n: int, c: Real) -> None:
    """The moments of the exponential law."""
    given(natural=n >= 0, positive=c > 0)
    given(shape=all(f(x) == k * (x**n * exp(-c * x)) for x in every(Real) if 0 < x))
    show(
        tends_to((integral(f, 0, t) for t in towards(infinity)), k * (factorial(n) / c ** (n + 1)))
    )
    example(f=lambda x: 0, k=0, n=0, c=1)
    for j in range(n):
        invariant(
            tends_to((gamma_part(j, c, t) for t in towards(infinity)), factorial(j) / c ** (j + 1))
        )

        def edge(t: Real) -> Real:
            return -1 / c * (t ** (j + 1) * exp(-c * t))

        assert tends_to((edge(t) for t in towards(infinity)), 0)
        value = factorial(j) / c ** (j + 1)
        limit_linear((j + 1) / c, lambda t: gamma_part(j, c, t), value, edge, 0)
        for t in every(Real):
            if t > 0:
                gamma_by_parts(j, c, t)
                assert (j + 1) / c * gamma_part(j, c, t) + edge(t) == gamma_part(j + 1, c, t)
        eventually_beyond(
            lambda t: (j + 1) / c * gamma_part(j, c, t) + edge(t) == gamma_part(j + 1, c, t), 0
        )
        factorial_neighbours(j, j + 1)
        power_next(c, j + 1)
        assert (j + 1) / c * value == factorial(j + 1) / c ** (j + 1 + 1)
        limit_equal(
            lambda t: (j + 1) / c * gamma_part(j, c, t) + edge(t),
            lambda t: gamma_part(j + 1, c, t),
            factorial(j + 1) / c ** (j + 1 + 1),
        )
    whole = factorial(n) / c ** (n + 1)
    limit_linear(k, lambda t: gamma_part(n, c, t), whole, lambda t: 0, 0)
    for t in every(Real):
        if t > 0:
            assert has_integral(lambda x: x**n * exp(-c * x), 0, t)
            axiom(
                "integral_linear",
                lambda x: x**n * exp(-c * x),
                lambda x: x**n * exp(-c * x),
                f,
                0,
                t,
                k,
                0,
            )
            assert has_integral(f, 0, t) and k * gamma_part(n, c, t) == integral(f, 0, t)
    eventually_beyond(lambda t: k * gamma_part(n, c, t) == integral(f, 0, t), 0)
    limit_equal(lambda t: k * gamma_part(n, c, t), lambda t: integral(f, 0, t), k * whole)


@definition
def beta_function(j: int, k: int) -> Real:
    """Euler's other integral, by its two exponents."""
    return integral(lambda x: x**j * (1 - x) ** k, 0, 1)


@lemma
def beta_by_parts(j: int, k: int) -> None:
    """Integration by parts moves one factor across."""
    given(natural=j >= 0 and k >= 0)
    show((j + 1) * beta_function(j, k + 1) == (k + 1) * beta_function(j + 1, k))
    example(j=0, k=0)

    def F(y: Real) -> Real:
        return y ** (j + 1) * (1 - y) ** (k + 1)

    def before(x: Real) -> Real:
        return x**j * (1 - x) ** (k + 1)

    def after(x: Real) -> Real:
        return x ** (j + 1) * (1 - x) ** k

    fundamental(F, 0, 1)
    assert has_integral(before, 0, 1) and has_integral(after, 0, 1)
    axiom(
        "integral_linear",
        before,
        after,
        lambda x: derivative(lambda y: F(y), x),
        0,
        1,
        j + 1,
        -(k + 1),
    )
    assert F(0) == 0 and F(1) == 0


@lemma
def beta_integral(j: int, k: int) -> None:
    """The normalising constant of the beta law, for whole exponents."""
    given(natural=j >= 0 and k >= 0)
    show(
        has_integral(lambda x: x**j * (1 - x) ** k, 0, 1),
        beta_function(j, k) == factorial(j) * factorial(k) / factorial(j + k + 1),
    )
    example(j=0, k=0)
    n = j + k
    factorial_neighbours(n, n + 1)
    assert beta_function(n, 0) == 1 / (n + 1)
    for i in range(k):
        invariant(beta_function(n - i, i) == factorial(n - i) * factorial(i) / factorial(n + 1))
        beta_by_parts(n - (i + 1), i)
        factorial_neighbours(i, i + 1)
        factorial_neighbours(n - (i + 1), n - i)
        assert (n - i) * beta_function(n - (i + 1), i + 1) == (i + 1) * beta_function(n - i, i)
