"""Lemma 15 of the notes by its printed proof: a union bound leaves a balanced labelling."""

from collections.abc import Callable

from claims.ledger.notes.empty_partitions import empty_sets_are_balanced
from claims.ledger.notes.labelling import sum_of_maxima, sum_of_minima
from claims.ledger.notes.partition_moments import occupancy_means
from claims.ledger.notes.partition_steps import fibre_norms_by_cauchy_schwarz, union_bound_is_half
from claims.ledger.notes.partition_tails import (
    maxima_under,
    mean_over_labellings,
    minima_under,
    occupancy_tails,
    share_of_labellings,
)
from claims.library.digits import digits_are_labels, digits_of, place_values_grow
from claims.library.sums import some_term_at_most_mean, sum_exchange, term_below_sum
from claims.notation import (
    Real,
    claim,
    example,
    exists,
    exp,
    given,
    lemma,
    log,
    maps,
    shape,
    show,
    sqrt,
)

Events = Callable[[int, int], bool]
"""Whether event e happens under labelling w."""


@lemma
def some_labelling_escapes(high: Events, low: Events, p: int, N: int, k: int, risk: Real) -> None:
    """The union bound: 2p events, whose chances add up to less than 1, can all fail to happen."""
    given(sizes=p >= 0 and N >= 0 and k >= 1, small=2 * p * risk < 1)
    given(
        rare=all(
            share_of_labellings(lambda w: high(e, w), N, k) <= risk
            and share_of_labellings(lambda w: low(e, w), N, k) <= risk
            for e in range(p)
        )
    )
    good: int = exists()
    show(all(not high(e, good) and not low(e, good) for e in range(p)))
    example(high=lambda e, w: False, low=lambda e, w: w == 0, p=1, N=1, k=3, risk=1 / 3, good=1)
    place_values_grow(k, N)
    K: int = k**N

    def failures(e: int, w: int) -> int:
        return (1 if high(e, w) else 0) + (1 if low(e, w) else 0)

    for e in range(p):
        assert share_of_labellings(lambda w: high(e, w), N, k) <= risk
        assert share_of_labellings(lambda w: low(e, w), N, k) <= risk
        assert sum(1 for w in range(K) if high(e, w)) <= K * risk
        assert sum(1 for w in range(K) if low(e, w)) <= K * risk
        assert sum(failures(e, w) for w in range(K)) <= 2 * K * risk
    assert sum(failures(e, w) for e in range(p) for w in range(K)) <= p * (2 * K * risk) < K
    sum_exchange(failures, 0, p, 0, K)
    good = some_term_at_most_mean(lambda w: sum(failures(e, w) for e in range(p)), 0, K)
    assert sum(failures(e, good) for e in range(p)) < 1
    for e in range(p):
        term_below_sum(lambda d: failures(d, good), e, 0, p)
        assert not high(e, good) and not low(e, good)
    return good


@claim(source="notes, Lemma 15")
def lemma_15_by_printed_proof(encoders: list[list[int]], N: int, r: int, p: int, k: int) -> None:
    """Lemma 15 again, by the notes' own argument: means, McDiarmid's tails and a union bound."""
    given(
        sizes=N >= 1 and r >= 1 and p >= 1,
        some_label=k >= 1,
        encoders_are_maps=shape(encoders) == (p, N)
        and all(0 <= encoders[e][q] < r for e in range(p) for q in range(N)),
    )
    f: list[int] = exists()
    D = sqrt(N * r) + sqrt(N / 2 * log(4 * p))
    show(
        f in maps(N, k),
        all(sum_of_maxima(encoders[e], f, N, r, k) <= N / k + D for e in range(p)),
        all(sum_of_minima(encoders[e], f, N, r, k) >= N / k - D for e in range(p)),
    )
    example(encoders=[[0, 0, 1, 1], [0, 1, 0, 1]], N=4, r=2, p=2, k=2, f=[0, 1, 1, 0])
    if not (N >= 1 and r >= 1 and p >= 1):  # so that `drop` finds `sizes` redundant
        anything = empty_sets_are_balanced(encoders, N, r, p, k)
        return anything
    t = sqrt(N / 2 * log(4 * p))
    assert log(4 * p) > 0
    assert N / 2 * log(4 * p) > 0
    assert t > 0

    def most(e: int, w: int) -> Real:
        return maxima_under(encoders[e], w, N, r, k)

    def least(e: int, w: int) -> Real:
        return minima_under(encoders[e], w, N, r, k)

    def high(e: int, w: int) -> bool:
        return most(e, w) >= mean_over_labellings(lambda u: most(e, u), N, k) + t

    def low(e: int, w: int) -> bool:
        return least(e, w) <= mean_over_labellings(lambda u: least(e, u), N, k) - t

    for e in range(p):
        occupancy_tails(encoders[e], N, r, k, t)
    union_bound_is_half(N, p)
    good = some_labelling_escapes(high, low, p, N, k, exp(-2 * t**2 / N))
    for e in range(p):
        assert not high(e, good) and not low(e, good)
        occupancy_means(encoders[e], N, r, k)
        fibre_norms_by_cauchy_schwarz(encoders[e], N, r, k)
        assert most(e, good) <= N / k + D and least(e, good) >= N / k - D
    digits_are_labels(good, N, k)
    return digits_of(good, N, k)
