"""Expectations over labellings, and the tails in the printed proof of Lemma 15.

The k^N labellings are equally likely, and labelling number w is the N digits of w in base k.
"""

from collections.abc import Callable

from claims.ledger.notes.labelling import occupancy, sum_of_maxima, sum_of_minima
from claims.ledger.notes.partition_steps import bounded_differences, differ_only_at, mcdiarmid
from claims.library.digits import (
    digits_of,
    place_value,
    place_values_grow,
    place_values_multiply,
    sum_in_blocks,
)
from claims.library.maxima import max_monotone, min_monotone
from claims.library.means import mean_below_root_mean_square
from claims.library.sums import Terms, sum_equal, sum_exchange, sum_monotone, sum_nonnegative
from claims.notation import (
    Real,
    axiom,
    claim,
    definition,
    example,
    exp,
    given,
    lemma,
    maps,
    show,
    sqrt,
)


@definition(source="notes, Lemma 15")
def mean_over_labellings(X: Terms, N: int, k: int) -> Real:
    """The expectation of a quantity that is X(w) under labelling w."""
    return sum(X(w) for w in range(k**N)) / k**N


@definition(source="notes, Lemma 15")
def share_of_labellings(happens: Callable[[int], bool], N: int, k: int) -> Real:
    """The probability of an event."""
    return sum(1 for w in range(k**N) if happens(w)) / k**N


@lemma
def means_add(X: Callable[[int, int], Real], r: int, N: int, k: int) -> None:
    """The expectation of a sum is the sum of the expectations."""
    given(sizes=N >= 0 and k >= 1)
    show(
        mean_over_labellings(lambda w: sum(X(z, w) for z in range(r)), N, k)
        == sum(mean_over_labellings(lambda w: X(z, w), N, k) for z in range(r))
    )
    example(X=lambda z, w: z + w, r=2, N=1, k=2)
    sum_exchange(X, 0, r, 0, k**N)


@lemma
def means_within_norm(
    most: Terms, least: Terms, square: Terms, centre: Real, moment: Real, N: int, k: int
) -> None:
    """Jensen's step: what is within ‖a‖ of a centre has a mean within √(E‖a‖²) of it."""
    given(sizes=N >= 0 and k >= 1, second_moment=mean_over_labellings(square, N, k) == moment)
    given(
        within=all(
            square(w) >= 0
            and most(w) <= centre + sqrt(square(w))
            and least(w) >= centre - sqrt(square(w))
            for w in range(k**N)
        )
    )
    show(
        moment >= 0,
        mean_over_labellings(most, N, k) <= centre + sqrt(moment),
        mean_over_labellings(least, N, k) >= centre - sqrt(moment),
    )
    example(most=lambda w: 1, least=lambda w: 0, square=lambda w: 1, centre=0, moment=1, N=1, k=2)
    place_values_grow(k, N)
    K: int = k**N
    norms = sum(sqrt(square(w)) for w in range(K))
    sum_nonnegative(square, 0, K)
    sum_equal(lambda w: sqrt(square(w)) ** 2, square, 0, K)
    mean_below_root_mean_square(lambda w: 1 / k**N, lambda w: sqrt(square(w)), 0, K)
    assert sum(1 / k**N * sqrt(square(w)) ** 2 for w in range(K)) == moment
    assert norms / k**N == sum(1 / k**N * sqrt(square(w)) for w in range(K)) <= sqrt(moment)
    sum_monotone(most, lambda w: centre + sqrt(square(w)), 0, K)
    sum_monotone(lambda w: centre - sqrt(square(w)), least, 0, K)
    assert sum(most(w) for w in range(K)) <= k**N * centre + norms
    assert sum(least(w) for w in range(K)) >= k**N * centre - norms
    assert mean_over_labellings(most, N, k) <= centre + norms / k**N
    assert mean_over_labellings(least, N, k) >= centre - norms / k**N


@lemma
def sum_over_halves(
    H: Callable[[int, int], Real], X: Terms, N: int, k: int, U: int, V: int
) -> None:
    """A sum over the pairs (u, v) is a sum over the labellings."""
    given(sizes=N >= 0 and k >= 1)
    given(halves=U == max(0, place_value(k, N // 2)) and V == max(0, place_value(k, N - N // 2)))
    given(
        numbered=all(
            H(u, v) == X(v * place_value(k, N // 2) + u) for u in range(U) for v in range(V)
        )
    )
    show(sum(H(u, v) for u in range(U) for v in range(V)) == sum(X(w) for w in range(k**N)))
    example(H=lambda u, v: u + 2 * v, X=lambda w: w, N=2, k=2, U=2, V=2)
    B = place_value(k, N // 2)
    place_values_grow(k, N // 2)
    place_values_grow(k, N - N // 2)
    place_values_multiply(k, N - N // 2, N // 2)
    assert U == B and V * B == place_value(k, N)
    for v in range(V):
        sum_equal(lambda u: H(u, v), lambda u: X(v * B + u), 0, U)
        assert sum(H(u, v) for u in range(U)) == sum(X(v * B + u) for u in range(B))
    sum_exchange(H, 0, U, 0, V)
    sum_in_blocks(X, V, B)


@lemma
def variance_from_totals(n: Real, k: int, K: Real, first: Real, second: Real) -> None:
    """The mean and variance of a binomial count, from its totals over K outcomes."""
    given(sizes=k >= 1 and K > 0, mean=k * first == K * n)
    given(square=k**2 * second == K * n * (n + k - 1))
    show(
        first / K == n / k,
        second / K - (first / K) ** 2 == n * (1 / k) * (1 - 1 / k),
        second / K - 2 * (first / K) * n / k + (n / k) ** 2 == n * (1 / k) * (1 - 1 / k),
    )
    assert first / K == n / k
    assert second / K == n * (n + k - 1) / k**2


@lemma
def mean_square_about(X: Terms, H1: Real, H2: Real, n: Real, N: int, k: int) -> None:
    """The mean square about n/k, from the totals of X and of its square."""
    given(sizes=N >= 0 and k >= 1)
    given(totals=H1 == sum(X(w) for w in range(k**N)) and H2 == sum(X(w) ** 2 for w in range(k**N)))
    show(
        H2 / k**N - 2 * (H1 / k**N) * n / k + (n / k) ** 2
        == mean_over_labellings(lambda w: (X(w) - n / k) ** 2, N, k)
    )
    example(X=lambda w: w, H1=1, H2=1, n=1, N=1, k=2)
    place_values_grow(k, N)
    assert (
        sum((X(w) - n / k) ** 2 for w in range(k**N)) == H2 - 2 * H1 * n / k + k**N * (n / k) ** 2
    )


@definition
def maxima_under(encoder: list[int], w: int, N: int, r: int, k: int) -> int:
    """Σ_z max_j X[z, j], under labelling w."""
    return sum_of_maxima(encoder, digits_of(w, N, k), N, r, k)


@definition
def minima_under(encoder: list[int], w: int, N: int, r: int, k: int) -> int:
    """Σ_z min_j X[z, j], under labelling w."""
    return sum_of_minima(encoder, digits_of(w, N, k), N, r, k)


@lemma
def equal_extremes(
    X: Callable[[int, int], Real], Y: Callable[[int, int], Real], r: int, k: int
) -> None:
    """Equal tables have equal sums of row maxima, and of row minima."""
    given(some_label=k >= 1, equal=all(X(z, j) == Y(z, j) for z in range(r) for j in range(k)))
    show(
        sum(max(X(z, j) for j in range(k)) for z in range(r))
        == sum(max(Y(z, j) for j in range(k)) for z in range(r))
        and sum(min(X(z, j) for j in range(k)) for z in range(r))
        == sum(min(Y(z, j) for j in range(k)) for z in range(r))
    )
    example(X=lambda z, j: j, Y=lambda z, j: j * j, r=1, k=2)
    for z in range(r):
        max_monotone(lambda j: X(z, j), lambda j: Y(z, j), 0, 0, k)
        max_monotone(lambda j: Y(z, j), lambda j: X(z, j), 0, 0, k)
        min_monotone(lambda j: X(z, j), lambda j: Y(z, j), 0, 0, k)
        min_monotone(lambda j: Y(z, j), lambda j: X(z, j), 0, 0, k)
        assert max(X(z, j) for j in range(k)) == max(Y(z, j) for j in range(k)) and min(
            X(z, j) for j in range(k)
        ) == min(Y(z, j) for j in range(k))


@lemma
def mcdiarmid_by_number(F: Callable[[list[int]], Real], X: Terms, N: int, k: int, t: Real) -> None:
    """McDiarmid's inequality, with the labellings numbered."""
    given(sizes=N >= 1 and k >= 1, t_positive=t > 0)
    given(numbered=all(X(w) == F(digits_of(w, N, k)) for w in range(k**N)))
    given(
        differences_bounded=all(
            abs(F(f) - F(g)) <= 1
            for f in maps(N, k)
            for g in maps(N, k)
            for changed in range(N)
            if differ_only_at(f, g, N, changed)
        )
    )
    mean = mean_over_labellings(X, N, k)
    show(share_of_labellings(lambda w: X(w) >= mean + t, N, k) <= exp(-2 * t**2 / N))
    example(F=lambda f: 0, X=lambda w: 0, N=1, k=2, t=1)
    mcdiarmid(F, N, k, t)
    level = sum(F(f) for f in maps(N, k)) / k**N + t
    axiom("sum_over_maps", F, N, k)
    axiom("sum_over_maps", lambda f: 1 if F(f) >= level else 0, N, k)
    sum_equal(X, lambda w: F(digits_of(w, N, k)), 0, k**N)
    assert level == mean + t
    sum_equal(
        lambda w: 1 if X(w) >= mean + t else 0,
        lambda w: 1 if F(digits_of(w, N, k)) >= level else 0,
        0,
        k**N,
    )


@claim(source="notes, Lemma 15")
def occupancy_tails(encoder: list[int], N: int, r: int, k: int, t: Real) -> None:
    """Σ_z max_j X rises t above its mean with chance at most exp(-2t²/N), as Σ_z min_j X falls."""
    given(sizes=len(encoder) == N >= 1 and k >= 1, t_positive=t > 0)
    mean_most = mean_over_labellings(lambda w: maxima_under(encoder, w, N, r, k), N, k)
    mean_least = mean_over_labellings(lambda w: minima_under(encoder, w, N, r, k), N, k)
    show(
        share_of_labellings(lambda w: maxima_under(encoder, w, N, r, k) >= mean_most + t, N, k)
        <= exp(-2 * t**2 / N),
        share_of_labellings(lambda w: minima_under(encoder, w, N, r, k) <= mean_least - t, N, k)
        <= exp(-2 * t**2 / N),
    )
    example(encoder=[0, 0, 1], N=3, r=2, k=2, t=1)

    def labels(f: list[int]) -> list[int]:
        return f

    def most(f: list[int]) -> Real:
        return sum_of_maxima(encoder, f, N, r, k)

    def shortfall(f: list[int]) -> Real:
        return -sum_of_minima(encoder, f, N, r, k)

    for f in maps(N, k):
        for g in maps(N, k):
            for changed in range(N):
                if differ_only_at(f, g, N, changed):
                    bounded_differences(encoder, labels(f), labels(g), N, r, k, changed)
                    assert abs(most(f) - most(g)) <= 1 and abs(shortfall(f) - shortfall(g)) <= 1
    for w in range(k**N):
        f = digits_of(w, N, k)
        equal_extremes(
            lambda z, j: occupancy(encoder, f, N, z, j),
            lambda z, j: occupancy(encoder, labels(f), N, z, j),
            r,
            k,
        )
    mcdiarmid_by_number(most, lambda w: maxima_under(encoder, w, N, r, k), N, k, t)
    mcdiarmid_by_number(shortfall, lambda w: -minima_under(encoder, w, N, r, k), N, k, t)
    mean_shortfall = mean_over_labellings(lambda w: -minima_under(encoder, w, N, r, k), N, k)
    assert mean_shortfall == -mean_least
    sum_equal(
        lambda w: 1 if minima_under(encoder, w, N, r, k) <= mean_least - t else 0,
        lambda w: 1 if -minima_under(encoder, w, N, r, k) >= mean_shortfall + t else 0,
        0,
        k**N,
    )
