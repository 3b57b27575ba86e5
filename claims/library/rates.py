"""An order of growth by a bound, and the limit of a ratio, which written proofs need."""

from claims.library.limits import Curve, big_o_by_bound, eventually_counting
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
def limit_of_ratio(f: Curve, L: Real, g: Curve, M: Real) -> None:
    """The limit of a ratio is the ratio of the limits."""
    given(top=tends_to((f(t) for t in towards(infinity)), L))
    given(bottom=tends_to((g(t) for t in towards(infinity)), M), positive=M > 0)
    show(tends_to((f(t) / g(t) for t in towards(infinity)), L / M))
    example(f=lambda t: 1, L=1, g=lambda t: 1, M=1)
