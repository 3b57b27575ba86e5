"""Long sums and infinite series: how they grow, when they converge, and their bounds."""

from collections.abc import Callable

from claims.library.estimates import factorial_neighbours
from claims.library.exp_log import (
    exp_positive,
    factorial_next,
    factorial_positive,
    power_at_zero_and_one,
    power_next,
)
from claims.library.limits import (
    big_o_by_bound,
    big_o_constant,
    eventually_beyond,
    eventually_counting,
    eventually_threshold,
    limit_equal,
    limit_exists,
    limit_is_unique,
    limit_linear,
    limit_order,
    tends_to_along,
)
from claims.library.sums import sum_monotone, sum_shift, sum_split
from claims.library.taylor_remainders import polynomial, power_of_multiple, taylor_exp, taylor_log
from claims.notation import (
    O,
    Real,
    axiom,
    choose,
    converges,
    definition,
    eventually,
    every,
    example,
    exists,
    exp,
    factorial,
    floor,
    given,
    implies,
    infinity,
    invariant,
    lemma,
    limit,
    log,
    proving,
    show,
    sup,
    tends_to,
    towards,
)

Terms = Callable[[int], Real]


@definition
def partial(g: Terms, a: int, n: int) -> Real:
    """The sum of the terms from a up to, but not including, n."""
    return sum(g(k) for k in range(a, n))


@lemma
def sum_of_differences(g: Terms, F: Terms, a: int, b: int) -> None:
    """A sum of differences telescopes."""
    given(forwards=a <= b, differences=all(g(k) == F(k + 1) - F(k) for k in every(int) if k >= a))
    show(partial(g, a, b) == F(b) - F(a))
    for n in range(a, b):
        invariant(partial(g, a, n) == F(n) - F(a))


@lemma
def power_add_whole(a: Real, m: int, n: int) -> None:
    """Whole exponents add, whatever the sign of the base."""
    given(defined=a != 0 or (m >= 0 and n >= 0))
    show(a ** (m + n) == a**m * a**n)
    if n >= 0:
        for j in range(n):
            invariant(a ** (m + j) == a**m * a**j)
            power_next(a, m + j)
            power_next(a, j)
    else:
        for j in range(-n):
            invariant(a ** (m - j) == a**m * a**-j)
            power_next(a, m - (j + 1))
            power_next(a, -(j + 1))
            assert a ** (m - j) == a * a ** (m - (j + 1)) and a**-j == a * a ** -(j + 1)


@lemma
def reciprocal_ratio(u: Real, following: Real, ratio: Real) -> None:
    """Reciprocals have the reciprocal ratio."""
    given(step=following == ratio * u, nonzero=ratio != 0 and u != 0)
    show(1 / following == 1 / ratio * (1 / u))


@lemma
def factorial_reciprocals(n: int, following: int) -> None:
    """The reciprocal of the next factorial."""
    given(natural=n >= 0, next_one=following == n + 1)
    show(1 / factorial(following) == 1 / (n + 1) * (1 / factorial(n)))
    factorial_neighbours(n, following)
    factorial_positive(n)


@lemma
def geometric_terms(u: Terms, ratio: Real, a: int, first: int, k: int, n: int) -> None:
    """Terms with a constant ratio are a multiple of its powers, counted from any first one."""
    given(forwards=a <= k, steps=all(u(i + 1) == ratio * u(i) for i in every(int) if i >= a))
    given(counted=n == first + (k - a), defined=first == 0 or ratio != 0)
    show(u(k) == u(a) / ratio**first * ratio**n)
    power_add_whole(ratio, first, -first)
    power_at_zero_and_one(ratio, first + -first)
    assert ratio**first != 0
    for m in range(a, k):
        invariant(u(m) * ratio**first == u(a) * ratio ** (first + (m - a)))
        power_next(ratio, first + (m - a))
        assert ratio ** (first + (m + 1 - a)) == ratio * ratio ** (first + (m - a))
        assert u(m + 1) == ratio * u(m)
    assert ratio**n == ratio ** (first + (k - a))


@lemma
def counting_threshold(holds: Callable[[int], bool]) -> None:
    """What holds for every large integer holds from some integer on."""
    given(late=eventually(holds(n) for n in towards(infinity, int)))
    N: int = exists()
    show(all(holds(n) for n in every(int) if n >= N))
    T = eventually_threshold(lambda t: holds(floor(t)))
    for n in every(int):
        assert implies(n >= floor(T) + 1, holds(n))
    return floor(T) + 1


@lemma
def monotone_converges(u: Terms, N: int, B: Real) -> None:
    """A sequence that rises from N on, and is bounded, converges to a bound on it."""
    given(
        rises=all(u(n) <= u(n + 1) for n in every(int) if n >= N),
        bounded=all(u(n) <= B for n in every(int) if n >= N),
    )
    L: Real = exists()
    show(
        tends_to((u(n) for n in towards(infinity, int)), L),
        L <= B,
        all(u(n) <= L for n in every(int) if n >= N),
    )

    def taken(y: Real) -> bool:
        return any(n >= N and y == u(n) for n in every(int))

    top = sup(y for y in every(Real) if taken(y))
    for n in every(int):
        assert implies(n >= N, taken(u(n)))
    assert taken(u(N))
    assert all(y <= B for y in every(Real) if taken(y))
    axiom("least_upper_bound", taken, u(N), B)
    for n in every(int):
        value = u(n)
        assert implies(n >= N, value <= top)
    for eps in every(Real):
        if eps > 0:
            with proving(any(n >= N and u(n) > top - eps for n in every(int))):
                if all(u(n) <= top - eps for n in every(int) if n >= N):
                    assert all(y <= top - eps for y in every(Real) if taken(y))
                    axiom("least_upper_bound", taken, u(N), top - eps)
            m = choose(n for n in every(int) if n >= N and u(n) > top - eps)
            for n in every(int):
                if n > m:
                    for k in range(m, n):
                        invariant(u(m) <= u(k))
                    assert abs(u(n) - top) < eps
            eventually_counting(lambda n: abs(u(n) - top) < eps, m)
    axiom("tends_to_definition", lambda t: u(floor(t)), top)
    return top


@lemma
def increments_add_up(D: Terms, G: Terms, m: int, n: int) -> None:
    """If each step of D is within that of G, so is the whole change."""
    given(
        forwards=m <= n,
        steps=all(abs(D(k + 1) - D(k)) <= G(k + 1) - G(k) for k in every(int) if k >= m),
    )
    show(abs(D(n) - D(m)) <= G(n) - G(m))
    for j in range(m, n):
        invariant(abs(D(j) - D(m)) <= G(j) - G(m))


@lemma
def sum_increments(g: Terms, a: int, F: Terms, G: Terms) -> None:
    """If the terms are the differences of F, up to those of G, then their sum follows F."""
    given(
        near=eventually(
            g(k) - (F(k + 1) - F(k)) == O(G(k + 1) - G(k)) for k in towards(infinity, int)
        )
    )
    given(rises=eventually(0 <= G(k + 1) - G(k) for k in towards(infinity, int)))
    N: int = exists()
    C: Real = exists()
    show(
        C > 0,
        all(
            abs(partial(g, a, k + 1) - F(k + 1) - (partial(g, a, k) - F(k)))
            <= C * G(k + 1) - C * G(k)
            for k in every(int)
            if k >= N
        ),
    )

    def error(k: int) -> Real:
        return g(k) - (F(k + 1) - F(k))

    K = big_o_constant(lambda t: error(floor(t)), lambda t: G(floor(t) + 1) - G(floor(t)))
    first = counting_threshold(lambda k: abs(error(k)) <= K * abs(G(k + 1) - G(k)))
    second = counting_threshold(lambda k: 0 <= G(k + 1) - G(k))
    for k in every(int):
        if k >= max(a, first, second):
            assert partial(g, a, k + 1) == partial(g, a, k) + g(k)
            assert abs(error(k)) <= K * abs(G(k + 1) - G(k)) and 0 <= G(k + 1) - G(k)
            assert abs(error(k)) <= (abs(K) + 1) * G(k + 1) - (abs(K) + 1) * G(k)
            assert abs(partial(g, a, k + 1) - F(k + 1) - (partial(g, a, k) - F(k))) <= (
                abs(K) + 1
            ) * G(k + 1) - (abs(K) + 1) * G(k)
    return max(a, first, second), abs(K) + 1


@lemma
def sum_grows_as(g: Terms, a: int, F: Terms, G: Terms) -> None:
    """The growth of a sum, from that of its terms."""
    given(
        near=eventually(
            g(k) - (F(k + 1) - F(k)) == O(G(k + 1) - G(k)) for k in towards(infinity, int)
        )
    )
    given(rises=eventually(0 <= G(k + 1) - G(k) for k in towards(infinity, int)))
    show(eventually(partial(g, a, n) - F(n) == O(1 + abs(G(n))) for n in towards(infinity, int)))
    N, C = sum_increments(g, a, F, G)
    K = C + abs(partial(g, a, N) - F(N)) + abs(C * G(N))
    for n in every(int):
        if n > N:
            increments_add_up(lambda k: partial(g, a, k) - F(k), lambda k: C * G(k), N, n)
            assert C * G(n) <= C * abs(G(n)) and (K - C) * abs(G(n)) >= 0
            assert abs(partial(g, a, n) - F(n)) <= K * abs(1 + abs(G(n)))
    eventually_counting(lambda n: abs(partial(g, a, n) - F(n)) <= K * abs(1 + abs(G(n))), N)
    big_o_by_bound(
        lambda t: partial(g, a, floor(t)) - F(floor(t)), lambda t: 1 + abs(G(floor(t))), K
    )


@lemma
def rising_to_zero(G: Terms, m: int) -> None:
    """What rises to 0 is not positive."""
    given(
        rises=all(G(k) <= G(k + 1) for k in every(int) if k >= m),
        vanishes=tends_to((G(n) for n in towards(infinity, int)), 0),
    )
    show(G(m) <= 0)
    for n in every(int):
        if n > m:
            for k in range(m, n):
                invariant(G(m) <= G(k))
            assert G(m) <= G(n)
    eventually_counting(lambda n: G(m) <= G(n), m)
    limit_order(lambda t: G(m), lambda t: G(floor(t)), G(m), 0)


@lemma
def increments_settle(D: Terms, G: Terms, N: int) -> None:
    """If each step of D is within that of a G which tends to 0, then D converges as fast."""
    given(
        steps=all(abs(D(k + 1) - D(k)) <= G(k + 1) - G(k) for k in every(int) if k >= N),
        vanishes=tends_to((G(n) for n in towards(infinity, int)), 0),
    )
    L: Real = exists()
    show(
        tends_to((D(n) for n in towards(infinity, int)), L),
        all(abs(D(n) - L) <= abs(G(n)) for n in every(int) if n >= N),
    )

    def above(m: int, n: int) -> bool:
        return D(n) + G(n) <= D(m) - G(m)

    for m in every(int):
        if m >= N:
            with proving(all(above(m, n) for n in every(int) if n >= m)):
                for n in every(int):
                    if n >= m:
                        increments_add_up(D, G, m, n)
                        rising_to_zero(G, n)
                        assert above(m, n)
    assert all(above(N, n) for n in every(int) if n >= N)
    top = monotone_converges(lambda n: D(n) + G(n), N, D(N) - G(N))
    for m in every(int):
        if m >= N:
            assert all(above(m, n) for n in every(int) if n >= m)
            again = monotone_converges(lambda n: D(n) + G(n), m, D(m) - G(m))
            limit_is_unique(lambda t: D(floor(t)) + G(floor(t)), top, again)
            assert abs(D(m) - top) <= abs(G(m))
    assert tends_to((D(n) for n in towards(infinity, int)), top)
    return top


@lemma
def sum_settles_as(g: Terms, a: int, F: Terms, E: Terms, G: Terms) -> None:
    """A sum less its large part F converges, if its error G and its small part E tend to 0."""
    given(
        near=eventually(
            g(k) - (F(k + 1) + E(k + 1) - (F(k) + E(k))) == O(G(k + 1) - G(k))
            for k in towards(infinity, int)
        )
    )
    given(rises=eventually(0 <= G(k + 1) - G(k) for k in towards(infinity, int)))
    given(
        small=tends_to((E(n) for n in towards(infinity, int)), 0),
        error=tends_to((G(n) for n in towards(infinity, int)), 0),
    )
    L = limit(partial(g, a, n) - F(n) for n in towards(infinity, int))
    show(
        converges(partial(g, a, n) - F(n) for n in towards(infinity, int)),
        eventually(partial(g, a, n) - (F(n) + E(n)) - L == O(G(n)) for n in towards(infinity, int)),
    )

    def D(n: int) -> Real:
        return partial(g, a, n) - (F(n) + E(n))

    N, C = sum_increments(g, a, lambda k: F(k) + E(k), G)
    limit_linear(C, lambda t: G(floor(t)), 0, lambda t: 0, 0)
    top = increments_settle(D, lambda k: C * G(k), N)
    limit_linear(1, lambda t: D(floor(t)), top, lambda t: E(floor(t)), 0)
    limit_equal(
        lambda t: D(floor(t)) + E(floor(t)), lambda t: partial(g, a, floor(t)) - F(floor(t)), top
    )
    limit_exists(lambda t: partial(g, a, floor(t)) - F(floor(t)), top)
    for n in every(int):
        if n > N:
            assert abs(D(n) - top) <= abs(C * G(n)) == C * abs(G(n))
            assert abs(D(n) - L) <= C * abs(G(n))
    eventually_counting(lambda n: abs(D(n) - L) <= C * abs(G(n)), N)
    big_o_by_bound(lambda t: D(floor(t)) - L, lambda t: G(floor(t)), C)


@lemma
def power_below_next(x: Real, n: int) -> None:
    """A bound on a power whose base is positive whatever x is."""
    given(natural=n >= 0)
    show(abs(x**n) <= (abs(x) + 1) ** n)
    for m in range(n):
        invariant(abs(x**m) <= (abs(x) + 1) ** m)
        power_next(x, m)
        power_next(abs(x) + 1, m)


@lemma
def exp_terms(x: Real, n: int) -> None:
    """The error of the first n terms of the exponential series."""
    given(natural=n >= 0)
    show(
        abs(sum(1 / factorial(k) * x**k for k in range(n)) - exp(x))
        <= exp(abs(x)) * (1 / factorial(n) * (abs(x) + 1) ** n)
    )
    factorial_positive(0)
    for k in range(n):
        factorial_next(k)
        factorial_positive(k)
        assert (k + 1) * (1 / factorial(k + 1)) == 1 / factorial(k)
    taylor_exp(lambda k: 1 / factorial(k), n, abs(x), x)
    power_below_next(x, n)
    factorial_positive(n)
    exp_positive(abs(x))
    C = exp(abs(x)) / factorial(n)
    assert C > 0
    assert C * abs(x**n) <= C * (abs(x) + 1) ** n


@lemma
def log_terms(x: Real, n: int) -> None:
    """The error of the series of -log(1 - x), below degree n."""
    given(positive=n >= 1, within=-1 <= x < 1)
    show(abs(sum(1 / k * x**k for k in range(1, n)) - -log(1 - x)) <= 1 / min(1, 1 - x) * (1 / n))

    def a(k: int) -> Real:
        return 0 if k == 0 else -((-1) ** k) / k

    for k in range(n - 1):
        power_next(-1, k)
        assert (k + 1) * a(k + 1) == (-1) ** k
    taylor_log(a, n - 1, min(1, 1 - x), -x)
    for m in range(1, n):
        invariant(
            polynomial(a, m, -x) == -sum(1 / k * x**k for k in range(1, m)) and abs((-x) ** m) <= 1
        )
        power_of_multiple(-1, -x, m)
        power_next(-x, m)
        assert a(m) * (-x) ** m == -(1 / m * x**m)
        assert polynomial(a, m + 1, -x) == polynomial(a, m, -x) + a(m) * (-x) ** m
    C = 1 / min(1, 1 - x) * (1 / n)
    assert C > 0
    assert abs(log(1 + -x) - polynomial(a, n, -x)) <= C * abs((-x) ** n) <= C


@lemma
def series_split(g: Terms, a: int, m: int, L: Real) -> None:
    """A series is its first terms and the rest."""
    given(forwards=a <= m)
    show(
        tends_to(sum(g(k) for k in range(a, infinity)), L)
        == tends_to(sum(g(k) for k in range(m, infinity)), L - partial(g, a, m))
    )
    head = partial(g, a, m)
    for n in every(int):
        if n > m:
            sum_split(g, a, m, n)
            assert partial(g, a, n) + -head == partial(g, m, n) and partial(
                g, m, n
            ) + head == partial(g, a, n)
    eventually_counting(lambda n: partial(g, a, n) + -head == partial(g, m, n), m)
    eventually_counting(lambda n: partial(g, m, n) + head == partial(g, a, n), m)
    if tends_to(sum(g(k) for k in range(a, infinity)), L):
        limit_linear(1, lambda t: partial(g, a, floor(t)), L, lambda t: -head, -head)
        limit_equal(
            lambda t: partial(g, a, floor(t)) + -head, lambda t: partial(g, m, floor(t)), L + -head
        )
    if tends_to(sum(g(k) for k in range(m, infinity)), L - head):
        limit_linear(1, lambda t: partial(g, m, floor(t)), L - head, lambda t: head, head)
        limit_equal(
            lambda t: partial(g, m, floor(t)) + head,
            lambda t: partial(g, a, floor(t)),
            L - head + head,
        )


@lemma
def series_monotone(f: Terms, g: Terms, a: int, A: Real, B: Real) -> None:
    """Series compare as their terms do."""
    given(
        first=tends_to(sum(f(k) for k in range(a, infinity)), A),
        second=tends_to(sum(g(k) for k in range(a, infinity)), B),
    )
    given(termwise=all(f(k) <= g(k) for k in every(int) if k >= a))
    show(A <= B)
    for n in every(int):
        sum_monotone(f, g, a, n)
    eventually_counting(lambda n: partial(f, a, n) <= partial(g, a, n), a)
    limit_order(lambda t: partial(f, a, floor(t)), lambda t: partial(g, a, floor(t)), A, B)


@lemma
def series_against_differences(g: Terms, F: Terms, s: Real, a: int, m: int, L: Real) -> None:
    """A bound on a series, if from m on its terms are all below, or all above, the falls of F."""
    given(forwards=a <= m, converges_to=tends_to(sum(g(k) for k in range(a, infinity)), L))
    given(vanishes=tends_to((F(n) for n in towards(infinity, int)), 0))
    given(termwise=all(s * g(k) <= s * (F(k) - F(k + 1)) for k in every(int) if k >= m))
    show(s * L <= s * (partial(g, a, m) + F(m)))
    for n in every(int):
        if n > m:
            for j in range(m, n):
                invariant(s * partial(g, a, j) + s * F(j) <= s * (partial(g, a, m) + F(m)))
                assert partial(g, a, j + 1) == partial(g, a, j) + g(j)
                assert s * g(j) <= s * (F(j) - F(j + 1))
            assert s * partial(g, a, n) + s * F(n) <= s * (partial(g, a, m) + F(m))
    most = s * (partial(g, a, m) + F(m))
    eventually_counting(lambda n: s * partial(g, a, n) + s * F(n) <= most, m)
    limit_linear(s, lambda t: F(floor(t)), 0, lambda t: 0, 0)
    limit_linear(s, lambda t: partial(g, a, floor(t)), L, lambda t: s * F(floor(t)), 0)
    limit_order(
        lambda t: s * partial(g, a, floor(t)) + s * F(floor(t)), lambda t: most, s * L, most
    )


@lemma
def comparison_test(f: Terms, g: Terms, a: int, b: int, B: Real) -> None:
    """A series converges if its terms are O of the terms, none negative, of one that does."""
    given(
        order=eventually(f(k) == O(g(k)) for k in towards(infinity, int)),
        signs=eventually(0 <= g(k) for k in towards(infinity, int)),
    )
    given(larger=tends_to(sum(g(k) for k in range(b, infinity)), B))
    show(converges(sum(f(k) for k in range(a, infinity))))

    def G(n: int) -> Real:
        return partial(g, b, n) + -B

    K = big_o_constant(lambda t: f(floor(t)), lambda t: g(floor(t)))
    first = counting_threshold(lambda k: abs(f(k)) <= K * abs(g(k)))
    second = counting_threshold(lambda k: 0 <= g(k))
    N = max(a, b, first, second)
    for k in every(int):
        if k >= N:
            assert partial(f, a, k + 1) == partial(f, a, k) + f(k) and G(k + 1) == G(k) + g(k)
            assert abs(f(k)) <= K * abs(g(k)) and 0 <= g(k)
            assert abs(partial(f, a, k + 1) - partial(f, a, k)) <= K * G(k + 1) - K * G(k)
    limit_linear(1, lambda t: partial(g, b, floor(t)), B, lambda t: -B, -B)
    limit_linear(K, lambda t: G(floor(t)), B + -B, lambda t: 0, 0)
    L = increments_settle(lambda n: partial(f, a, n), lambda n: K * G(n), N)
    limit_exists(lambda t: partial(f, a, floor(t)), L)


@lemma
def terms_vanish(g: Terms, a: int, L: Real) -> None:
    """The terms of a convergent series tend to 0."""
    given(converges_to=tends_to(sum(g(k) for k in range(a, infinity)), L))
    show(tends_to((g(n) for n in towards(infinity, int)), 0))
    tends_to_along(lambda t: partial(g, a, floor(t)), L, lambda t: floor(t) + 1)
    limit_linear(-1, lambda t: partial(g, a, floor(t)), L, lambda t: partial(g, a, floor(t) + 1), L)
    eventually_counting(lambda n: -partial(g, a, n) + partial(g, a, n + 1) == g(n), a)
    limit_equal(
        lambda t: -partial(g, a, floor(t)) + partial(g, a, floor(t) + 1),
        lambda t: g(floor(t)),
        -L + L,
    )


@lemma
def divergence_test(g: Terms, a: int, L: Real) -> None:
    """A series whose terms do not tend to 0 has no sum."""
    given(terms=not tends_to((g(n) for n in towards(infinity, int)), 0))
    show(not tends_to(sum(g(k) for k in range(a, infinity)), L))
    if tends_to(sum(g(k) for k in range(a, infinity)), L):
        terms_vanish(g, a, L)


@lemma
def limit_termwise(F: Callable[[int, Real], Real], L: Terms, a: int, b: int) -> None:
    """The limit of a sum over any range is the sum of the limits."""
    given(termwise=all(tends_to((F(i, t) for t in towards(infinity)), L(i)) for i in range(a, b)))
    show(tends_to((partial(lambda i: F(i, t), a, b) for t in towards(infinity)), partial(L, a, b)))
    example(F=lambda i, t: 1, L=lambda i: 1, a=0, b=1)

    def upto(m: int, t: Real) -> Real:
        return partial(lambda i: F(i, t), a, m)

    end = max(a, b)
    assert tends_to((0 for t in towards(infinity)), 0)
    eventually_beyond(lambda t: upto(a, t) * 0 == upto(a, t), 0)
    limit_equal(lambda t: 0, lambda t: upto(a, t), 0)
    for m in range(a, end):
        invariant(tends_to((upto(m, t) for t in towards(infinity)), partial(L, a, m)))
        limit_linear(1, lambda t: upto(m, t), partial(L, a, m), lambda t: F(m, t), L(m))
        eventually_beyond(lambda t: upto(m, t) + F(m, t) == upto(m + 1, t), 0)
        limit_equal(
            lambda t: upto(m, t) + F(m, t), lambda t: upto(m + 1, t), partial(L, a, m) + L(m)
        )
        assert partial(L, a, m + 1) == partial(L, a, m) + L(m)
    eventually_beyond(lambda t: upto(end, t) == upto(b, t), 0)
    limit_equal(lambda t: upto(end, t), lambda t: upto(b, t), partial(L, a, end))
    assert partial(L, a, end) == partial(L, a, b)


@lemma
def series_shift(g: Terms, s: int, a: int, L: Real) -> None:
    """A series with its index shifted."""
    given(converges_to=tends_to(sum(g(k) for k in range(a, infinity)), L))
    show(tends_to(sum(g(k + s) for k in range(a - s, infinity)), L))
    tends_to_along(lambda t: partial(g, a, floor(t)), L, lambda t: floor(t) + s)
    for n in every(int):
        sum_shift(g, s, a - s, n)
        assert partial(g, a, n + s) == partial(lambda k: g(k + s), a - s, n)
    eventually_counting(lambda n: partial(g, a, n + s) == partial(lambda k: g(k + s), a - s, n), 0)
    limit_equal(
        lambda t: partial(g, a, floor(t) + s),
        lambda t: partial(lambda k: g(k + s), a - s, floor(t)),
        L,
    )
