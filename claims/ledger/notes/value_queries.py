"""Theorem 22 and Corollary 23 of the notes: how many values range voting asks of one agent.

`row` lists the agent's values in the order of its ranking, which the rule knows. A binary search
is written as its trace: after s probes, the last position that meets the threshold is known to
lie in range(low[s], high[s]).
"""

from collections.abc import Callable

from claims.ledger.notes.range_voting import (
    doublings_reach,
    threshold_ratio,
    threshold_ratio_spreads,
)
from claims.library.sums import (
    sum_exchange,
    sum_monotone,
)
from claims.notation import (
    Real,
    ceil,
    claim,
    definition,
    example,
    given,
    invariant,
    lemma,
    log,
    show,
)


@definition
def is_descending(row: list[Real], m: int) -> bool:
    """The row has m values, from the largest down."""
    return (
        m >= 1
        and len(row) == m
        and all(row[i] >= row[j] for i in range(m) for j in range(m) if i <= j)
    )


@definition
def probe_position(low: int, high: int) -> int:
    """The one position whose value a step of the search asks for."""
    return (low + high) // 2


@definition(source="notes, Theorem 22")
def is_binary_search(
    row: list[Real], m: int, threshold: Real, low: list[int], high: list[int]
) -> bool:
    """From the whole row, each of ⌈log₂m⌉ probes keeps the half that its answer points to."""
    T = ceil(log(m, 2))
    return (
        len(low) == len(high) == T + 1
        and low[0] == 0
        and high[0] == m
        and all(
            0 <= probe_position(low[s], high[s]) < m
            and (
                low[s + 1] == probe_position(low[s], high[s]) and high[s + 1] == high[s]
                if row[probe_position(low[s], high[s])] >= threshold
                else low[s + 1] == low[s] and high[s + 1] == probe_position(low[s], high[s])
            )
            for s in range(T)
        )
    )


@claim(source="notes, Theorem 22")
def binary_search_locates(
    row: list[Real], m: int, threshold: Real, low: list[int], high: list[int]
) -> None:
    """⌈log₂m⌉ probes find exactly which positions of a sorted row meet a threshold."""
    given(descending=is_descending(row, m), favourite_meets=row[0] >= threshold)
    given(search=is_binary_search(row, m, threshold, low, high))
    T = ceil(log(m, 2))
    show(all((row[j] >= threshold) == (j <= low[T]) for j in range(m)))
    example(row=[9, 7, 4, 2, 1], m=5, threshold=3, low=[0, 2, 2, 2], high=[5, 5, 3, 3])
    doublings_reach(m)
    for s in range(T):
        invariant(
            0 <= low[s] < high[s] <= m
            and row[low[s]] >= threshold
            and (high[s] == m or row[high[s]] < threshold)
            and (high[s] - low[s] - 1) * 2**s < m
        )
        assert 2 * (high[s + 1] - low[s + 1] - 1) <= high[s] - low[s] - 1
        assert (high[s + 1] - low[s + 1] - 1) * 2 ** (s + 1) <= (high[s] - low[s] - 1) * 2**s
    assert high[T] - low[T] - 1 < 1


@lemma
def union_is_small(inside: Callable[[int, int], bool], k: int, m: int, size: int) -> None:
    """k sets of positions, none larger than `size`, together hold at most k times as many."""
    given(natural=k >= 0)
    given(small=all(sum(1 for j in range(m) if inside(t, j)) <= size for t in range(k)))
    show(sum(1 for j in range(m) if any(inside(t, j) for t in range(k))) <= k * size)
    example(inside=lambda t, j: t == j, k=2, m=3, size=1)

    def counted(t: int, j: int) -> Real:
        return 1 if inside(t, j) else 0

    for j in range(m):
        covered = 1 if any(inside(t, j) for t in range(k)) else 0
        assert covered <= sum(counted(t, j) for t in range(k))
    sum_exchange(counted, 0, k, 0, m)


@lemma
def probes_are_few(probe: Callable[[int, int], int], k: int, T: int, m: int) -> None:
    """Position 0 and k rounds of T probes make at most 1 + kT positions."""
    given(natural=k >= 0 and T >= 0)
    show(
        sum(
            1
            for j in range(m)
            if j == 0 or any(j == probe(t, s) for t in range(k) for s in range(T))
        )
        <= 1 + k * T
    )
    example(probe=lambda t, s: t + s, k=2, T=2, m=4)

    def probed(t: int, j: int) -> bool:
        return any(j == probe(t, s) for s in range(T))

    for t in range(k):
        union_is_small(lambda s, j: j == probe(t, s), T, m, 1)
    union_is_small(probed, k, m, T)
    sum_monotone(
        lambda j: 1 if j == 0 or any(probed(t, j) for t in range(k)) else 0,
        lambda j: (1 if j == 0 else 0) + (1 if any(probed(t, j) for t in range(k)) else 0),
        0,
        m,
    )


@definition
def nth_threshold(row: list[Real], m: int, k: int, t: int) -> Real:
    """The threshold of search t, counting from 0."""
    return row[0] / threshold_ratio(m, k) ** (t + 1)


@definition
def searches_every_threshold(
    row: list[Real], m: int, k: int, low: list[list[int]], high: list[list[int]]
) -> bool:
    """Row t of `low` and `high` is the trace of the search for threshold t."""
    return len(low) == len(high) == k and all(
        is_binary_search(row, m, nth_threshold(row, m, k, t), low[t], high[t]) for t in range(k)
    )


@definition
def locates_every_threshold(row: list[Real], m: int, k: int, low: list[list[int]]) -> bool:
    """Each search ends at the last position that meets its threshold."""
    return all(
        (row[j] >= nth_threshold(row, m, k, t)) == (j <= low[t][ceil(log(m, 2))])
        for t in range(k)
        for j in range(m)
    )


@definition(source="notes, Definition 21")
def values_asked(m: int, k: int, low: list[list[int]], high: list[list[int]]) -> int:
    """How many of the agent's values are asked for: the favourite's, and those that are probed."""
    T = ceil(log(m, 2))
    return sum(
        1
        for j in range(m)
        if j == 0
        or any(j == probe_position(low[t][s], high[t][s]) for t in range(k) for s in range(T))
    )


@claim(source="notes, Theorem 22")
def theorem_22_queries(
    row: list[Real], m: int, k: int, low: list[list[int]], high: list[list[int]]
) -> None:
    """At most 1 + k⌈log₂m⌉ value queries to an agent show which alternatives meet each threshold.

    The notes print O(k log m), for 1 ≤ k ≤ m; this holds for any number of searches. The searches
    are given as traces; `theorem_22_mechanism` runs them, and elects from their answers.
    """
    given(descending=is_descending(row, m), nonnegative=row[0] >= 0)
    given(searches=searches_every_threshold(row, m, k, low, high))
    T = ceil(log(m, 2))
    show(locates_every_threshold(row, m, k, low), values_asked(m, k, low, high) <= 1 + k * T)
    example(row=[4, 3, 1, 0], m=4, k=1, low=[[0, 0, 1]], high=[[4, 2, 2]])
    doublings_reach(m)
    threshold_ratio_spreads(m, k)
    for t in range(k):
        binary_search_locates(row, m, nth_threshold(row, m, k, t), low[t], high[t])
    probes_are_few(lambda t, s: probe_position(low[t][s], high[t][s]), k, T, m)


@claim(source="notes, Corollary 23")
def corollary_23_queries(
    row: list[Real], m: int, low: list[list[int]], high: list[list[int]]
) -> None:
    """With k = ⌈log₂m⌉ thresholds, 1 + ⌈log₂m⌉² value queries to an agent are enough.

    The notes print O(log²m). The searches are given as traces; `corollary_23_mechanism` runs them,
    and elects from their answers.
    """
    given(descending=is_descending(row, m), nonnegative=row[0] >= 0)
    k = ceil(log(m, 2))
    given(searches=searches_every_threshold(row, m, k, low, high))
    show(locates_every_threshold(row, m, k, low), values_asked(m, k, low, high) <= 1 + k**2)
    example(row=[2, 1], m=2, low=[[0, 0]], high=[[2, 1]])
    theorem_22_queries(row, m, k, low, high)
