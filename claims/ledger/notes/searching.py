"""A binary search that is told only the answers to its own queries, for Theorem 22.

It looks for the last position of a falling row that meets a threshold. Its answers are the binary
digits of that position, from the highest down. Positions past the row's end stand for the last.
"""

from claims.ledger.notes.range_voting import doublings_reach
from claims.ledger.notes.value_queries import is_descending
from claims.library.digits import place_value, place_values_grow
from claims.library.sums import sum_equal
from claims.notation import (
    Real,
    ceil,
    choose,
    definition,
    every,
    example,
    exists,
    given,
    invariant,
    lemma,
    log,
    show,
)


@definition
def search_length(m: int) -> int:
    """How many queries one search of m positions asks."""
    return ceil(log(m, 2))


@definition
def stride(m: int, s: int) -> int:
    """How far ahead query s looks. Each looks half as far as the one before."""
    return place_value(2, search_length(m) - 1 - s)


@definition
def position_reached(replies: list[Real], threshold: Real, m: int, s: int) -> int:
    """The search moves ahead on each of its first s answers that meets the threshold."""
    return sum(stride(m, b) for b in range(s) if replies[b] >= threshold)


@definition
def within_row(position: int, m: int) -> int:
    """The nearest of the m positions."""
    return max(0, min(position, m - 1))


@definition(source="notes, Theorem 22")
def next_position(replies: list[Real], threshold: Real, m: int, s: int) -> int:
    """The position that query s asks about, which only the earlier answers decide."""
    return within_row(position_reached(replies, threshold, m, s) + stride(m, s), m)


@definition
def answers_so_far(row: list[Real], replies: list[Real], threshold: Real, m: int, T: int) -> bool:
    """The row gives these answers to the first T queries."""
    return len(replies) == T and all(
        replies[s] == row[next_position(replies, threshold, m, s)] for s in range(T)
    )


@definition
def answers_search(row: list[Real], replies: list[Real], threshold: Real, m: int) -> bool:
    """The row gives these answers to the whole search."""
    return answers_so_far(row, replies, threshold, m, search_length(m))


@lemma
def replies_exist(row: list[Real], threshold: Real, m: int) -> None:
    """Each answer decides the next query, so every row answers a whole search."""
    given(positions=len(row) == m >= 1)
    replies: list[Real] = exists()
    show(answers_search(row, replies, threshold, m))
    example(row=[2, 1], threshold=2, m=2, replies=[1])
    doublings_reach(m)
    silence: list[Real] = []
    assert answers_so_far(row, silence, threshold, m, 0)
    for T in range(search_length(m)):
        invariant(any(answers_so_far(row, a, threshold, m, T) for a in every(list[Real])))
        before = choose(a for a in every(list[Real]) if answers_so_far(row, a, threshold, m, T))
        answer = row[next_position(before, threshold, m, T)]
        after = [before[s] if s < T else answer for s in range(T + 1)]
        for s in range(T + 1):
            sum_equal(
                lambda b: stride(m, b) if after[b] >= threshold else 0,
                lambda b: stride(m, b) if before[b] >= threshold else 0,
                0,
                s,
            )
            assert after[s] == row[next_position(after, threshold, m, s)]
        assert answers_so_far(row, after, threshold, m, T + 1)


@lemma
def search_finds_the_last(row: list[Real], replies: list[Real], threshold: Real, m: int) -> None:
    """The positions that meet the threshold are those up to where the search ends."""
    given(descending=is_descending(row, m), favourite_meets=row[0] >= threshold)
    given(answered=answers_search(row, replies, threshold, m))
    T = search_length(m)
    last = position_reached(replies, threshold, m, T)
    show(all((row[p] >= threshold) == (p <= last) for p in range(m)))
    example(row=[9, 7, 4, 2, 1], replies=[1, 4, 2], threshold=3, m=5)
    doublings_reach(m)
    place_values_grow(2, T)

    def low(s: int) -> int:
        return position_reached(replies, threshold, m, s)

    def high(s: int) -> int:
        return low(s) + place_value(2, T - s)

    for s in range(T):
        invariant(low(s) >= 0 and row[within_row(low(s), m)] >= threshold)
        invariant(high(s) >= m or row[within_row(high(s), m)] < threshold)
        place_values_grow(2, T - 1 - s)
        assert place_value(2, T - s) == 2 * stride(m, s)
        assert place_value(2, T - (s + 1)) == stride(m, s)
        assert replies[s] == row[within_row(low(s) + stride(m, s), m)]
        assert low(s + 1) == low(s) + (stride(m, s) if replies[s] >= threshold else 0)
    assert 2 ** (T - T) == 1
    assert high(T) == last + 1
    for p in range(m):
        if p <= last:
            assert row[p] >= row[within_row(last, m)] >= threshold
        else:
            assert row[p] <= row[within_row(high(T), m)] < threshold
        assert (row[p] >= threshold) == (p <= last)
