"""Two ways to a limit or an order of growth that written proofs need: termwise, and by a bound."""

from collections.abc import Callable

from claims.library.limits import (
    Curve,
    big_o_by_bound,
    eventually_beyond,
    eventually_counting,
    limit_equal,
    limit_linear,
)
from claims.library.series import Terms
from claims.notation import (
    O,
    Real,
    eventually,
    every,
    example,
    floor,
    given,
    infinity,
    invariant,
    lemma,
    show,
    tends_to,
    towards,
)


@lemma
def multiple_is_big_o(f: Terms, g: Terms, C: Real) -> None:
    """What never exceeds a fixed multiple of g is O(g)."""
    given(bounded=all(abs(f(n)) <= C * abs(g(n)) for n in every(int)))
    show(eventually(f(n) == O(g(n)) for n in towards(infinity, int)))
    example(f=lambda n: 1, g=lambda n: 1, C=1)
    eventually_counting(lambda n: abs(f(n)) <= C * abs(g(n)), 0)
    big_o_by_bound(lambda t: f(floor(t)), lambda t: g(floor(t)), C)


@lemma
def limit_of_sum(F: Callable[[int, Real], Real], L: Terms, n: int) -> None:
    """The limit of a finite sum is the sum of the limits."""
    given(natural=n >= 0)
    given(termwise=all(tends_to((F(i, t) for t in towards(infinity)), L(i)) for i in range(n)))
    show(
        tends_to(
            (sum(F(i, t) for i in range(n)) for t in towards(infinity)), sum(L(i) for i in range(n))
        )
    )
    example(F=lambda i, t: 1, L=lambda i: 1, n=0)

    def S(k: int, t: Real) -> Real:
        return sum(F(i, t) for i in range(k))

    def total(k: int) -> Real:
        return sum(L(i) for i in range(k))

    for k in range(n):
        invariant(tends_to((S(k, t) for t in towards(infinity)), total(k)))
        limit_linear(1, lambda t: S(k, t), total(k), lambda t: F(k, t), L(k))
        for u in every(Real):
            assert S(k, u) + F(k, u) == S(k + 1, u)
        eventually_beyond(lambda t: S(k, t) + F(k, t) == S(k + 1, t), 0)
        assert total(k) + L(k) == total(k + 1)
        limit_equal(lambda t: S(k, t) + F(k, t), lambda t: S(k + 1, t), total(k + 1))


@lemma
def limit_of_ratio(f: Curve, L: Real, g: Curve, M: Real) -> None:
    """The limit of a ratio is the ratio of the limits."""
    given(top=tends_to((f(t) for t in towards(infinity)), L))
    given(bottom=tends_to((g(t) for t in towards(infinity)), M), positive=M > 0)
    show(tends_to((f(t) / g(t) for t in towards(infinity)), L / M))
    example(f=lambda t: 1, L=1, g=lambda t: 1, M=1)
