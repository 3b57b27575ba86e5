"""Lemma 15 of the notes: one labelling that is nearly balanced for every encoder."""

from claims.ledger.notes.empty_partitions import empty_sets_are_balanced
from claims.ledger.notes.labelling import (
    greedy_potential,
    label_growth,
    labelling_potential,
    potential_bounds_counts,
    sum_of_maxima,
    sum_of_minima,
)
from claims.ledger.notes.model import partition_slack
from claims.library.exp_log import log_increasing
from claims.library.kearns_saul import kearns_saul, variance_proxy, variance_proxy_bounds
from claims.notation import (
    Real,
    claim,
    example,
    exists,
    given,
    lemma,
    log,
    maps,
    shape,
    show,
    sqrt,
)


@lemma
def slack_covers_potential(N: int, r: int, p: int, k: int) -> None:
    """D² ≥ κN(r log k + log 2p), because κ log k ≤ 1 and κ ≤ 1/2."""
    given(sizes=N >= 1 and r >= 1 and p >= 1 and k >= 1)
    D = partition_slack(N, r, p)
    kappa = variance_proxy(k)
    show(D > 0, kappa > 0, kappa * N * (r * log(k) + log(2 * p)) <= D**2)
    variance_proxy_bounds(k)
    assert D > 0 and D**2 >= N * r + N / 2 * log(4 * p)
    assert N * r * (kappa * log(k)) <= N * r
    assert kappa * log(2 * p) <= log(4 * p) / 2
    assert N * (kappa * log(2 * p)) <= N / 2 * log(4 * p)


@lemma
def best_exponent(kappa: Real, N: Real, L: Real, D: Real) -> None:
    """The exponent λ = 2D/(κN) is the one that makes the most of D."""
    given(positive=kappa > 0 and N > 0 and D > 0, covered=kappa * N * L <= D**2)
    t: Real = exists()
    show(t > 0, N * kappa * t**2 / 4 + L <= t * D)
    example(kappa=1, N=1, L=1, D=1, t=2)
    return 2 * D / (kappa * N)


@lemma
def chernoff_exponent(N: int, r: int, p: int, k: int) -> None:
    """At λ = 2D/(κN), the bounds that the potentials give are within λD of ±λN/k."""
    given(sizes=N >= 1 and r >= 1 and p >= 1 and k >= 1)
    D = partition_slack(N, r, p)
    L = r * log(k) + log(2 * p)
    t: Real = exists()
    show(
        t > 0,
        N * log(label_growth(k, t)) + L <= t * (N / k + D),
        N * log(label_growth(k, -t)) + L <= -t * (N / k - D),
    )
    example(N=1, r=1, p=1, k=1, t=1)
    kappa = variance_proxy(k)
    slack_covers_potential(N, r, p, k)
    rate = best_exponent(kappa, N, L, D)
    kearns_saul(k, rate)
    kearns_saul(k, -rate)
    return rate


@claim(source="notes, Lemma 15")
def lemma_15(encoders: list[list[int]], N: int, r: int, p: int, k: int) -> None:
    """Some labelling has Σ_z max_j X ≤ N/k + D and Σ_z min_j X ≥ N/k - D for every encoder.

    The statement is the printed one, with indices from 0; the rows of `encoders` may repeat. The
    proof is ours, by a greedy potential. The printed proof, by McDiarmid's inequality, is
    `lemma_15_by_printed_proof`.
    """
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
    t = chernoff_exponent(N, r, p, k)
    labels = greedy_potential(encoders, N, r, p, k, t, -t)
    potential_bounds_counts(encoders, labels, N, r, p, k, t)
    potential_bounds_counts(encoders, labels, N, r, p, k, -t)
    log_increasing(labelling_potential(encoders, labels, N, r, p, k, t), 2 * p)
    log_increasing(labelling_potential(encoders, labels, N, r, p, k, -t), 2 * p)
    for e in range(p):
        assert t * sum_of_maxima(encoders[e], labels, N, r, k) <= t * (N / k + D)
    for e in range(p):
        assert t * sum_of_minima(encoders[e], labels, N, r, k) >= t * (N / k - D)
    return labels
