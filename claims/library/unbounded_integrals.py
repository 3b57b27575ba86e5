"""An improper integral exists if its integrand lies between 0 and one whose integral does."""

from collections.abc import Callable

from claims.library.integrals import integral_monotone
from claims.library.limits import (
    eventually_beyond,
    eventually_threshold,
    limit_exists,
    limit_order,
    squeeze,
)
from claims.library.normal_distribution import normal_cdf_complement
from claims.library.series import monotone_converges
from claims.library.standard_bounds import normal_cdf_bounds
from claims.notation import (
    Real,
    axiom,
    converges,
    eventually,
    every,
    example,
    exists,
    exp,
    floor,
    given,
    has_integral,
    infinity,
    integral,
    lemma,
    limit,
    normal_cdf,
    show,
    tends_to,
    towards,
    trigger,
)

Curve = Callable[[Real], Real]


@lemma
def rising_converges(F: Curve, a: Real, B: Real) -> None:
    """A function that rises from a on, and is bounded, has a limit."""
    given(rises=all(F(s) <= F(t) for s in every(Real) for t in every(Real) if a <= s <= t))
    given(bounded=all(F(t) <= B for t in every(Real) if a <= t))
    L: Real = exists()
    show(tends_to((F(t) for t in towards(infinity)), L), L <= B)
    example(F=lambda t: 0, a=0, B=0)
    top = monotone_converges(lambda n: F(n), floor(a) + 1, B)
    for t in every(Real):
        if t > a + 2:
            assert F(floor(t)) <= F(t) <= F(floor(t) + 1) <= top
    eventually_beyond(lambda t: F(floor(t)) <= F(t) <= top, a + 2)
    squeeze(lambda t: F(floor(t)), F, lambda t: top, top)
    return top


@lemma
def integral_of_part(f: Curve, a: Real, c: Real, d: Real, b: Real) -> None:
    """If the integrand is not negative, a part of the interval has no more than the whole."""
    given(inside=a <= c <= d <= b, exists=has_integral(f, a, b))
    given(sign=all(0 <= f(x) for x in every(Real) if a < x < b))
    show(has_integral(f, c, d), integral(f, c, d) <= integral(f, a, b))
    example(f=lambda x: 1, a=0, c=0, d=1, b=1)
    axiom("integral_split", f, a, b, c)
    axiom("integral_split", f, c, b, d)
    axiom("integral_nonnegative", f, a, c)
    axiom("integral_nonnegative", f, d, b)


@lemma
def dominated_near_start(f: Curve, g: Curve, a: Real, b: Real) -> None:
    """The comparison test, for an integrand that is singular at the lower end."""
    given(forwards=a < b, larger=has_integral(g, a, b))
    given(parts=all(has_integral(f, x, b) for x in every(Real) if a < x < b))
    given(between=all(0 <= f(x) <= g(x) for x in every(Real) if a < x < b))
    show(has_integral(f, a, b))
    example(f=lambda x: 0, g=lambda x: 1, a=0, b=1)
    start = 2 / (b - a)
    for t in every(Real):
        if start <= t:
            assert 0 < t and a < a + 1 / t < b
            x = a + 1 / t
            assert has_integral(f, x, b)
            integral_monotone(f, g, a + 1 / t, b)
            integral_of_part(g, a, a + 1 / t, b, b)
            assert integral(f, a + 1 / t, b) <= integral(g, a, b)
    for s in every(Real):
        for t in every(Real):
            if start <= s <= t:
                assert 0 < s and a < a + 1 / t <= a + 1 / s < b
                x = a + 1 / t
                integral_of_part(f, x, a + 1 / s, b, b)
                assert integral(f, a + 1 / s, b) <= integral(f, a + 1 / t, b)
    L = rising_converges(lambda t: integral(f, a + 1 / t, b), start, integral(g, a, b))
    axiom("integral_at_lower_end", f, a, b, L)


@lemma
def integrals_up_to_any_end(f: Curve, a: Real) -> None:
    """What has an integral up to every distant end has one up to every nearer end."""
    given(distant=eventually(has_integral(f, a, t) for t in towards(infinity)))
    show(all(has_integral(f, a, t) for t in every(Real) if a <= t))
    example(f=lambda x: 0, a=0)
    T = eventually_threshold(lambda t: has_integral(f, a, t))
    for t in every(Real):
        if a <= t:
            far = max(t, T) + 1
            assert has_integral(f, a, far)
            axiom("integral_split", f, a, far, t)
            assert has_integral(f, a, t)


@lemma
def dominated_to_infinity(f: Curve, g: Curve, a: Real, M: Real) -> None:
    """The comparison test, for an integral to infinity."""
    given(parts=eventually(has_integral(f, a, t) for t in towards(infinity)))
    given(larger_parts=eventually(has_integral(g, a, t) for t in towards(infinity)))
    given(larger=tends_to((integral(g, a, t) for t in towards(infinity)), M))
    given(between=all(0 <= f(x) <= g(x) for x in every(Real) if a < x))
    show(
        converges(integral(f, a, t) for t in towards(infinity)),
        limit(integral(f, a, t) for t in towards(infinity)) <= M,
    )
    example(f=lambda x: 0, g=lambda x: 0, a=0, M=0)
    integrals_up_to_any_end(f, a)
    integrals_up_to_any_end(g, a)
    for s in every(Real):
        if a <= s:
            for t in every(Real):
                if s <= t:
                    integral_of_part(f, a, a, s, t)
                    integral_monotone(f, g, a, t)
                    assert integral(f, a, s) <= integral(f, a, t) <= integral(g, a, t)
            eventually_beyond(lambda t: integral(f, a, s) <= integral(g, a, t), s)
            limit_order(
                lambda t: integral(f, a, s), lambda t: integral(g, a, t), integral(f, a, s), M
            )
            assert integral(f, a, s) <= M
    for s in every(Real):
        for t in every(Real):
            if a <= s <= t:
                integral_of_part(f, a, a, s, t)
                assert integral(f, a, s) <= integral(f, a, t)
    L = rising_converges(lambda t: integral(f, a, t), a, M)
    limit_exists(lambda t: integral(f, a, t), L)


@lemma
def normal_tail_halved(x: Real) -> None:
    """1 − Φ(x) ≤ exp(−x²/2)/2, with equality at 0."""
    given(not_negative=x >= 0)
    show(1 - normal_cdf(x) <= exp(x**2 / -2) / 2)
    example(x=1)
    trigger(normal_cdf(x))
    if x > 0:
        normal_cdf_bounds(x)
    else:
        normal_cdf_complement(x)
        assert normal_cdf(x) == normal_cdf(-x) and exp(x**2 / -2) == 1
