"""The steps of the printed proof of Lemma 15. `partition_by_chance.py` joins them.

The labels are independent and uniform, so an expectation is a mean over all of `maps(N, k)`.
"""

from collections.abc import Callable

from claims.ledger.notes.labelling import occupancy, sum_of_maxima, sum_of_minima
from claims.library.concentration import tail_of_digit_function
from claims.library.digits import digits_are_labels, digits_of, place_value, place_values_grow
from claims.library.maxima import argmax, argmin, max_monotone, min_monotone
from claims.library.means import cauchy_schwarz, mean_below_root_mean_square
from claims.library.sums import term_below_sum
from claims.notation import (
    Real,
    Sequence,
    axiom,
    claim,
    counterexample,
    definition,
    every,
    example,
    exp,
    given,
    lemma,
    log,
    maps,
    refuted,
    show,
    sqrt,
)


@definition(source="notes, Lemma 15")
def fibre_size(encoder: list[int], N: int, z: int) -> int:
    """n_z: how many queries have representation z."""
    return sum(1 for q in range(N) if encoder[q] == z)


@definition(source="notes, Lemma 15")
def squared_imbalance(encoder: list[int], f: list[int], N: int, k: int, z: int) -> Real:
    """‖a‖², where a_j = X[z, j] - n_z/k."""
    share = fibre_size(encoder, N, z) / k
    return sum((occupancy(encoder, f, N, z, j) - share) ** 2 for j in range(k))


@lemma
def entry_within_norm(a: Callable[[int], Real], i: int, k: int) -> None:
    """No entry of a vector exceeds its length in size."""
    given(in_range=0 <= i < k)
    square = sum(a(j) ** 2 for j in range(k))
    show(square >= 0, -sqrt(square) <= a(i) <= sqrt(square))
    example(a=lambda j: j, i=1, k=3)
    term_below_sum(lambda j: a(j) ** 2, i, 0, k)


@claim(source="notes, Lemma 15")
def occupancies_within_norm(encoder: list[int], f: list[int], N: int, k: int, z: int) -> None:
    """A fibre's largest and smallest occupancies lie within ‖a‖₂ of n_z/k."""
    given(lengths=len(encoder) == len(f) == N, some_label=k >= 1)
    share = fibre_size(encoder, N, z) / k
    norm = sqrt(squared_imbalance(encoder, f, N, k, z))
    show(
        max(occupancy(encoder, f, N, z, j) for j in range(k)) <= share + norm,
        min(occupancy(encoder, f, N, z, j) for j in range(k)) >= share - norm,
    )
    example(encoder=[0, 0, 0], f=[0, 1, 1], N=3, k=2, z=0)
    most = argmax(lambda j: occupancy(encoder, f, N, z, j), 0, k)
    least = argmin(lambda j: occupancy(encoder, f, N, z, j), 0, k)
    entry_within_norm(lambda j: occupancy(encoder, f, N, z, j) - share, most, k)
    entry_within_norm(lambda j: occupancy(encoder, f, N, z, j) - share, least, k)


@claim(source="notes, Lemma 15")
def mean_norm_by_jensen(chance: Sequence, norm: Sequence, outcomes: int, n: int, k: int) -> None:
    """If E‖a‖² = n(1 - 1/k), then E‖a‖ ≤ √(n(1 - 1/k)).

    It is stated for any law on finitely many outcomes. That the uniform law on labellings has this
    second moment is `imbalance_second_moment`.
    """
    given(
        chances_nonnegative=all(chance[i] >= 0 for i in range(outcomes)),
        chances_sum_to_one=sum(chance[i] for i in range(outcomes)) == 1,
        second_moment=k >= 1
        and sum(chance[i] * norm[i] ** 2 for i in range(outcomes)) == n * (1 - 1 / k),
    )
    show(sum(chance[i] * norm[i] for i in range(outcomes)) <= sqrt(n * (1 - 1 / k)))
    example(chance=[1 / 2, 1 / 2], norm=[0, 2], outcomes=2, n=4, k=2)
    mean_below_root_mean_square(lambda i: chance[i], lambda i: norm[i], 0, outcomes)


@lemma
def fibre_sizes_add_up(encoder: list[int], N: int, r: int) -> None:
    """Every query lies in one fibre."""
    given(encoder_is_map=encoder in maps(N, r))
    show(sum(fibre_size(encoder, N, z) for z in range(r)) == N)
    example(encoder=[0, 1, 1], N=3, r=2)
    assert sum(sum(1 for z in range(r) if encoder[q] == z) for q in range(N)) == N


@lemma
def sum_of_roots(x: Callable[[int], Real], r: int) -> None:
    """Σ √x ≤ √(r Σ x), by Cauchy and Schwarz."""
    given(size=r >= 0, nonnegative=all(x(z) >= 0 for z in range(r)))
    total = sum(x(z) for z in range(r))
    show(r * total >= 0, sum(sqrt(x(z)) for z in range(r)) <= sqrt(r * total))
    example(x=lambda z: z, r=3)
    cauchy_schwarz(lambda z: 1, lambda z: sqrt(x(z)), 0, r)
    assert sum(sqrt(x(z)) ** 2 for z in range(r)) == total


@claim(source="notes, Lemma 15")
def fibre_norms_by_cauchy_schwarz(encoder: list[int], N: int, r: int, k: int) -> None:
    """Σ_z √(n_z(1 - 1/k)) ≤ √(Nr(1 - 1/k)) ≤ √(Nr)."""
    given(encoder_is_map=r >= 1 and encoder in maps(N, r), some_label=k >= 1)
    c = 1 - 1 / k
    show(
        sum(sqrt(fibre_size(encoder, N, z) * c) for z in range(r)) <= sqrt(N * r * c) <= sqrt(N * r)
    )
    example(encoder=[0, 1, 1], N=3, r=2, k=2)
    sum_of_roots(lambda z: fibre_size(encoder, N, z) * c, r)
    fibre_sizes_add_up(encoder, N, r)


@definition
def differ_only_at(f: list[int], g: list[int], N: int, changed: int) -> bool:
    """Two labellings agree on every query but one."""
    return all(f[q] == g[q] for q in range(N) if q != changed)


@lemma
def one_label_raises_by_one(
    encoder: list[int], f: list[int], g: list[int], N: int, r: int, k: int, changed: int
) -> None:
    """Changing one label raises neither sum by more than 1."""
    given(
        lengths=len(encoder) == len(f) == len(g) == N,
        some_label=k >= 1,
        one_change=0 <= changed < N and differ_only_at(f, g, N, changed),
    )
    show(
        sum_of_maxima(encoder, f, N, r, k) <= sum_of_maxima(encoder, g, N, r, k) + 1,
        sum_of_minima(encoder, f, N, r, k) <= sum_of_minima(encoder, g, N, r, k) + 1,
    )
    example(encoder=[0, 0], f=[0, 0], g=[0, 1], N=2, r=1, k=2, changed=1)

    def X(z: int, j: int) -> int:
        return occupancy(encoder, f, N, z, j)

    def Y(z: int, j: int) -> int:
        return occupancy(encoder, g, N, z, j)

    def rise(z: int) -> int:
        return 1 if z == encoder[changed] else 0

    for z in range(r):
        for j in range(k):
            for q in range(N):
                assert (1 if encoder[q] == z and f[q] == j else 0) <= (
                    1 if encoder[q] == z and g[q] == j else 0
                ) + (rise(z) if q == changed else 0)
            assert X(z, j) <= Y(z, j) + rise(z)
    for z in range(r):
        max_monotone(lambda j: X(z, j), lambda j: Y(z, j), rise(z), 0, k)
    for z in range(r):
        min_monotone(lambda j: X(z, j), lambda j: Y(z, j), rise(z), 0, k)


@claim(source="notes, Lemma 15")
def bounded_differences(
    encoder: list[int], f: list[int], g: list[int], N: int, r: int, k: int, changed: int
) -> None:
    """Changing one label changes Σ_z max_j X and Σ_z min_j X by at most 1."""
    given(
        lengths=len(encoder) == len(f) == len(g) == N,
        some_label=k >= 1,
        one_change=0 <= changed < N and differ_only_at(f, g, N, changed),
    )
    show(
        abs(sum_of_maxima(encoder, f, N, r, k) - sum_of_maxima(encoder, g, N, r, k)) <= 1,
        abs(sum_of_minima(encoder, f, N, r, k) - sum_of_minima(encoder, g, N, r, k)) <= 1,
    )
    example(encoder=[0, 0], f=[0, 0], g=[0, 1], N=2, r=1, k=2, changed=1)
    one_label_raises_by_one(encoder, f, g, N, r, k, changed)
    one_label_raises_by_one(encoder, g, f, N, r, k, changed)


@claim(source="notes, Lemma 15")
def mcdiarmid(F: Callable[[list[int]], Real], N: int, k: int, t: Real) -> None:
    """McDiarmid's inequality, for N uniform labels and differences bounded by 1.

    This is the upper tail. The lower tail is the upper tail of -F.
    """
    given(
        sizes=N >= 1 and k >= 1,
        t_positive=t > 0,
        differences_bounded=all(
            abs(F(f) - F(g)) <= 1
            for f in maps(N, k)
            for g in maps(N, k)
            for changed in range(N)
            if differ_only_at(f, g, N, changed)
        ),
    )
    mean = sum(F(f) for f in maps(N, k)) / k**N
    show(sum(1 for f in maps(N, k) if F(f) >= mean + t) / k**N <= exp(-2 * t**2 / N))
    example(F=lambda f: sum(f[q] for q in range(len(f))), N=3, k=2, t=1)

    def G(u: int) -> Real:
        return F(digits_of(u, N, k))

    for a in every(int):
        for b in every(int):
            digits_are_labels(a, N, k)
            digits_are_labels(b, N, k)
            for changed in range(N):
                if differ_only_at(digits_of(a, N, k), digits_of(b, N, k), N, changed):
                    assert G(a) - G(b) <= 1
    tail_of_digit_function(G, N, k, t)
    place_values_grow(k, N)
    axiom("sum_over_maps", F, N, k)
    axiom("sum_over_maps", lambda f: 1 if F(f) >= mean + t else 0, N, k)
    K = place_value(k, N)
    assert mean == sum(G(u) for u in range(K)) / K
    assert sum(1 for f in maps(N, k) if F(f) >= mean + t) == sum(
        1 for u in range(K) if G(u) >= sum(G(v) for v in range(K)) / K + t
    )


@refuted(source="ours, on notes, Lemma 15", weakens=mcdiarmid, drops="differences_bounded")
def mcdiarmid_with_large_differences(
    F: Callable[[list[int]], Real], N: int, k: int, t: Real
) -> None:
    """The tail bound holds for any function, even one that a single label moves by 4."""
    given(sizes=N >= 1 and k >= 1, t_positive=t > 0)
    mean = sum(F(f) for f in maps(N, k)) / k**N
    show(sum(1 for f in maps(N, k) if F(f) >= mean + t) / k**N <= exp(-2 * t**2 / N))
    counterexample(F=lambda f: 4 * sum(f[q] for q in range(len(f))), N=1, k=2, t=2)


@claim(source="notes, Lemma 15")
def union_bound_is_half(N: int, p: int) -> None:
    """At the printed t, the 2p tails have a total chance of at most 2p exp(-2t²/N) = 1/2."""
    given(N_positive=N >= 1, p_positive=p >= 1)
    t = sqrt(N / 2 * log(4 * p))
    show(2 * p * exp(-2 * t**2 / N) == 1 / 2)
    assert -2 * t**2 / N == -log(4 * p)
    assert exp(-2 * t**2 / N) * (4 * p) == 1
