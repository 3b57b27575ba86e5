"""Limits at infinity, to which every other approach is reduced, and orders of growth."""

from collections.abc import Callable

from claims.notation import (
    O,
    Real,
    axiom,
    choose,
    converges,
    eventually,
    every,
    example,
    exists,
    floor,
    given,
    implies,
    infinity,
    lemma,
    limit,
    o,
    show,
    tends_to,
    towards,
)

Curve = Callable[[Real], Real]
Property = Callable[[Real], bool]


@lemma
def eventually_beyond(holds: Property, T: Real) -> None:
    """What holds beyond some point holds eventually."""
    given(beyond=all(holds(t) for t in every(Real) if t > T))
    show(eventually(holds(t) for t in towards(infinity)))
    example(holds=lambda t: t > 0, T=0)
    axiom("eventually_definition", holds)
    start = T + 1
    for t in every(Real):
        assert implies(t >= start, holds(t))


@lemma
def eventually_threshold(holds: Property) -> None:
    """What holds eventually holds beyond some point."""
    given(late=eventually(holds(t) for t in towards(infinity)))
    T: Real = exists()
    show(all(holds(t) for t in every(Real) if t > T))
    example(holds=lambda t: t > 0)
    axiom("eventually_definition", holds)
    start = choose(s for s in every(Real) if all(holds(t) for t in every(Real) if t >= s))
    return start


@lemma
def eventually_counting(holds: Callable[[int], bool], T: Real) -> None:
    """What holds at each integer beyond some point holds eventually."""
    given(beyond=all(holds(n) for n in every(int) if n > T))
    show(eventually(holds(n) for n in towards(infinity, int)))
    example(holds=lambda n: n > 0, T=0)
    for t in every(Real):
        n = floor(t)
        assert implies(t > T + 1, holds(n))
    eventually_beyond(lambda t: holds(floor(t)), T + 1)


@lemma
def limit_threshold(f: Curve, L: Real, eps: Real) -> None:
    """Beyond some point a function is as near to its limit as one likes."""
    given(tends=tends_to((f(t) for t in towards(infinity)), L), positive=eps > 0)
    T: Real = exists()
    show(all(abs(f(t) - L) < eps for t in every(Real) if t > T))
    example(f=lambda t: 1, L=1, eps=1)
    axiom("tends_to_definition", f, L)
    start = eventually_threshold(lambda t: abs(f(t) - L) < eps)
    return start


@lemma
def limit_order(f: Curve, g: Curve, L: Real, M: Real) -> None:
    """Limits keep a weak inequality."""
    given(
        first=tends_to((f(t) for t in towards(infinity)), L),
        second=tends_to((g(t) for t in towards(infinity)), M),
    )
    given(below=eventually(f(t) <= g(t) for t in towards(infinity)))
    show(L <= M)
    example(f=lambda t: 0, g=lambda t: 1, L=0, M=1)
    if L > M:
        a = limit_threshold(f, L, (L - M) / 2)
        b = limit_threshold(g, M, (L - M) / 2)
        c = eventually_threshold(lambda t: f(t) <= g(t))
        late = max(a, b, c) + 1
        assert (
            abs(f(late) - L) < (L - M) / 2 and abs(g(late) - M) < (L - M) / 2 and f(late) <= g(late)
        )


@lemma
def limit_exists(f: Curve, L: Real) -> None:
    """What tends to L has the limit L."""
    given(tends=tends_to((f(t) for t in towards(infinity)), L))
    show(limit(f(t) for t in towards(infinity)) == L, converges(f(t) for t in towards(infinity)))
    example(f=lambda t: 1, L=1)
    axiom("limit_definition", f, L)


@lemma
def squeeze(low: Curve, f: Curve, high: Curve, L: Real) -> None:
    """What lies between two functions with one limit has that limit."""
    given(
        first=tends_to((low(t) for t in towards(infinity)), L),
        second=tends_to((high(t) for t in towards(infinity)), L),
    )
    given(between=eventually(low(t) <= f(t) <= high(t) for t in towards(infinity)))
    show(tends_to((f(t) for t in towards(infinity)), L))
    example(low=lambda t: 1, f=lambda t: 1, high=lambda t: 1, L=1)
    c = eventually_threshold(lambda t: low(t) <= f(t) <= high(t))
    for eps in every(Real):
        if eps > 0:
            a = limit_threshold(low, L, eps)
            b = limit_threshold(high, L, eps)
            eventually_beyond(lambda t: abs(f(t) - L) < eps, max(a, b, c))
    axiom("tends_to_definition", f, L)


@lemma
def limit_equal(f: Curve, g: Curve, L: Real) -> None:
    """Functions that are eventually equal have the same limit."""
    given(
        tends=tends_to((f(t) for t in towards(infinity)), L),
        same=eventually(f(t) == g(t) for t in towards(infinity)),
    )
    show(tends_to((g(t) for t in towards(infinity)), L))
    example(f=lambda t: 1, g=lambda t: 1, L=1)
    T = eventually_threshold(lambda t: f(t) == g(t))
    eventually_beyond(lambda t: f(t) <= g(t) <= f(t), T)
    squeeze(f, g, f, L)


@lemma
def eventually_happens(holds: Property, other: Property) -> None:
    """Two things that hold eventually hold together somewhere."""
    given(
        first=eventually(holds(t) for t in towards(infinity)),
        second=eventually(other(t) for t in towards(infinity)),
    )
    point: Real = exists()
    show(holds(point) and other(point))
    a = eventually_threshold(holds)
    b = eventually_threshold(other)
    return max(a, b) + 1


@lemma
def limit_is_unique(f: Curve, c: Real, L: Real) -> None:
    """What tends to c tends to nothing else."""
    given(tends=tends_to((f(t) for t in towards(infinity)), c))
    show(tends_to((f(t) for t in towards(infinity)), L) == (L == c))
    example(f=lambda t: 1, c=1, L=1)
    limit_exists(f, c)
    if tends_to((f(t) for t in towards(infinity)), L):
        limit_exists(f, L)


@lemma
def growth_threshold(f: Curve, M: Real) -> None:
    """Beyond some point a function that tends to infinity is as large as one likes."""
    given(grows=tends_to((f(t) for t in towards(infinity)), infinity))
    T: Real = exists()
    show(all(f(t) > M for t in every(Real) if t > T))
    axiom("tends_to_infinity_definition", f)
    start = eventually_threshold(lambda t: f(t) > M)
    return start


@lemma
def big_o_by_bound(f: Curve, g: Curve, C: Real) -> None:
    """A constant shows that f is O(g)."""
    given(bound=eventually(abs(f(t)) <= C * abs(g(t)) for t in towards(infinity)))
    show(eventually(f(t) == O(g(t)) for t in towards(infinity)))
    axiom("big_o_definition", f, g)
    constant = C
    assert any(
        eventually(abs(f(t)) <= K * abs(g(t)) for t in towards(infinity)) for K in every(Real)
    )


@lemma
def big_o_constant(f: Curve, g: Curve) -> None:
    """If f is O(g), some constant shows it."""
    given(order=eventually(f(t) == O(g(t)) for t in towards(infinity)))
    C: Real = exists()
    show(eventually(abs(f(t)) <= C * abs(g(t)) for t in towards(infinity)))
    axiom("big_o_definition", f, g)
    constant = choose(
        K for K in every(Real) if eventually(abs(f(t)) <= K * abs(g(t)) for t in towards(infinity))
    )
    return constant


@lemma
def little_o_threshold(f: Curve, g: Curve, eps: Real) -> None:
    """If f is o(g), then beyond some point it is as small a part of g as one likes."""
    given(order=eventually(f(t) == o(g(t)) for t in towards(infinity)), positive=eps > 0)
    T: Real = exists()
    show(all(abs(f(t)) <= eps * abs(g(t)) for t in every(Real) if t > T))
    axiom("little_o_definition", f, g)
    start = eventually_threshold(lambda t: abs(f(t)) <= eps * abs(g(t)))
    return start


@lemma
def never_if_eventually_not(holds: Property) -> None:
    """A statement and its negation do not both hold eventually."""
    given(fails=eventually(not holds(t) for t in towards(infinity)))
    show(not eventually(holds(t) for t in towards(infinity)))
    if eventually(holds(t) for t in towards(infinity)):
        _point = eventually_happens(holds, lambda t: not holds(t))


@lemma
def no_limit_if_far(f: Curve, L: Real) -> None:
    """What stays away from L does not tend to it."""
    given(far=eventually(not abs(f(t) - L) < 1 for t in towards(infinity)))
    show(not tends_to((f(t) for t in towards(infinity)), L))
    never_if_eventually_not(lambda t: abs(f(t) - L) < 1)
    if tends_to((f(t) for t in towards(infinity)), L):
        T = limit_threshold(f, L, 1)
        eventually_beyond(lambda t: abs(f(t) - L) < 1, T)


@lemma
def no_growth_if_bounded(f: Curve, M: Real) -> None:
    """What stays below a bound does not tend to infinity."""
    given(bounded=eventually(not f(t) > M for t in towards(infinity)))
    show(not tends_to((f(t) for t in towards(infinity)), infinity))
    never_if_eventually_not(lambda t: f(t) > M)
    axiom("tends_to_infinity_definition", f)
    bound = M
    assert implies(
        tends_to((f(t) for t in towards(infinity)), infinity),
        eventually(f(t) > bound for t in towards(infinity)),
    )


@lemma
def orders_exclude(f: Curve, g: Curve) -> None:
    """f is not both O(g) and of a higher order than g, unless both vanish."""
    given(nonzero=eventually(f(t) != 0 or g(t) != 0 for t in towards(infinity)))
    show(
        not (
            eventually(f(t) == O(g(t)) for t in towards(infinity))
            and eventually(g(t) == o(f(t)) for t in towards(infinity))
        )
    )
    if eventually(f(t) == O(g(t)) for t in towards(infinity)) and eventually(
        g(t) == o(f(t)) for t in towards(infinity)
    ):
        C = big_o_constant(f, g)
        a = eventually_threshold(lambda t: abs(f(t)) <= C * abs(g(t)))
        eps = 1 / (abs(C) + 1)
        b = little_o_threshold(g, f, eps)
        c = eventually_threshold(lambda t: f(t) != 0 or g(t) != 0)
        s = max(a, b, c) + 1
        assert abs(f(s)) <= C * abs(g(s)) and abs(g(s)) <= eps * abs(f(s))
        assert f(s) != 0 or g(s) != 0
        assert (abs(C) + 1) * abs(g(s)) <= abs(f(s))
        assert False


@lemma
def eventually_along(holds: Property, path: Curve) -> None:
    """What holds eventually does so along any path to infinity."""
    given(
        path_grows=tends_to((path(t) for t in towards(infinity)), infinity),
        late=eventually(holds(t) for t in towards(infinity)),
    )
    show(eventually(holds(path(t)) for t in towards(infinity)))
    T = eventually_threshold(holds)
    start = growth_threshold(path, T)
    for s in every(Real):
        point = path(s)
        assert implies(s > start, point > T)
        assert implies(s > start, holds(point))
    eventually_beyond(lambda t: holds(path(t)), start)


@lemma
def tends_to_along(f: Curve, L: Real, path: Curve) -> None:
    """A limit is the same along any path to infinity."""
    given(
        path_grows=tends_to((path(t) for t in towards(infinity)), infinity),
        tends=tends_to((f(t) for t in towards(infinity)), L),
    )
    show(tends_to((f(path(t)) for t in towards(infinity)), L))
    axiom("tends_to_definition", f, L)
    for eps in every(Real):
        if eps > 0:
            eventually_along(lambda t: abs(f(t) - L) < eps, path)
    axiom("tends_to_definition", lambda t: f(path(t)), L)


@lemma
def grows_along(f: Curve, path: Curve) -> None:
    """What tends to infinity does so along any path to infinity."""
    given(
        path_grows=tends_to((path(t) for t in towards(infinity)), infinity),
        grows=tends_to((f(t) for t in towards(infinity)), infinity),
    )
    show(tends_to((f(path(t)) for t in towards(infinity)), infinity))
    axiom("tends_to_infinity_definition", f)
    for M in every(Real):
        eventually_along(lambda t: f(t) > M, path)
    axiom("tends_to_infinity_definition", lambda t: f(path(t)))


@lemma
def big_o_along(f: Curve, g: Curve, path: Curve) -> None:
    """A bound O(g) holds along any path to infinity."""
    given(
        path_grows=tends_to((path(t) for t in towards(infinity)), infinity),
        order=eventually(f(t) == O(g(t)) for t in towards(infinity)),
    )
    show(eventually(f(path(t)) == O(g(path(t))) for t in towards(infinity)))
    C = big_o_constant(f, g)
    eventually_along(lambda t: abs(f(t)) <= C * abs(g(t)), path)
    big_o_by_bound(lambda t: f(path(t)), lambda t: g(path(t)), C)


@lemma
def little_o_along(f: Curve, g: Curve, path: Curve) -> None:
    """A bound o(g) holds along any path to infinity."""
    given(
        path_grows=tends_to((path(t) for t in towards(infinity)), infinity),
        order=eventually(f(t) == o(g(t)) for t in towards(infinity)),
    )
    show(eventually(f(path(t)) == o(g(path(t))) for t in towards(infinity)))
    axiom("little_o_definition", f, g)
    for eps in every(Real):
        if eps > 0:
            eventually_along(lambda t: abs(f(t)) <= eps * abs(g(t)), path)
    axiom("little_o_definition", lambda t: f(path(t)), lambda t: g(path(t)))


@lemma
def limit_linear(c: Real, f: Curve, L: Real, g: Curve, M: Real) -> None:
    """Limits are linear."""
    given(
        first=tends_to((f(t) for t in towards(infinity)), L),
        second=tends_to((g(t) for t in towards(infinity)), M),
    )
    show(tends_to((c * f(t) + g(t) for t in towards(infinity)), c * L + M))
    example(c=1, f=lambda t: 1, L=1, g=lambda t: 1, M=1)


@lemma
def limit_product(f: Curve, L: Real, g: Curve, M: Real) -> None:
    """The limit of a product is the product of the limits."""
    given(
        first=tends_to((f(t) for t in towards(infinity)), L),
        second=tends_to((g(t) for t in towards(infinity)), M),
    )
    show(tends_to((f(t) * g(t) for t in towards(infinity)), L * M))
