"""Theorem 22 and Corollary 23 of the notes: range voting as one mechanism that asks and elects.

`next_query` and `mechanism_winner` are the mechanism. Neither is given the values: they see the
rankings and the answers so far. Each agent is asked once for its favourite's value, and then, for
each of k thresholds, answers the ⌈log₂m⌉ queries of a binary search.
"""

from collections.abc import Callable

from claims.ledger.notes.range_voting import (
    are_favourites,
    corollary_23,
    doublings_reach,
    has_nonnegative_values,
    range_voting_distortion,
    simulated_value,
    social_welfare,
    threshold_ratio,
    threshold_ratio_spreads,
    value_query,
    wins_range_voting,
)
from claims.ledger.notes.searching import (
    answers_search,
    next_position,
    position_reached,
    replies_exist,
    search_finds_the_last,
    search_length,
)
from claims.library.exp_log import power_against_one
from claims.library.maxima import argmax, argmin, max_monotone, term_above_min
from claims.notation import (
    Real,
    ceil,
    choose,
    claim,
    definition,
    every,
    example,
    exists,
    given,
    lemma,
    log,
    shape,
    show,
)

Values = list[list[Real]]

Rankings = list[list[int]]
"""Row i lists the alternatives in agent i's order, from its favourite down."""

Replies = list[list[list[Real]]]
"""At [i][t][s], agent i's answer to query s of the search for threshold t."""


@definition(source="notes, Definition 21")
def are_rankings(v: Values, rankings: Rankings, n: int, m: int) -> bool:
    """Each agent lists all m alternatives by falling value, with ties in any order."""
    return (
        m >= 1
        and shape(v) == (n, m)
        and shape(rankings) == (n, m)
        and all(0 <= rankings[i][p] < m for i in range(n) for p in range(m))
        and all(any(rankings[i][p] == j for p in range(m)) for i in range(n) for j in range(m))
        and all(
            v[i][rankings[i][p]] >= v[i][rankings[i][q]]
            for i in range(n)
            for p in range(m)
            for q in range(m)
            if p <= q
        )
    )


@definition
def threshold_below(top: Real, m: int, k: int, t: int) -> Real:
    """The favourite's value, divided by m^(t/(k+1))."""
    return top / threshold_ratio(m, k) ** t


@definition(source="notes, Theorem 22")
def next_query(
    ranking: list[int], top: Real, earlier: list[Real], m: int, k: int, t: int, s: int
) -> int:
    """The alternative whose value search t asks for, after its s earlier answers."""
    return ranking[next_position(earlier, threshold_below(top, m, k, t + 1), m, s)]


@definition(source="notes, Theorem 22")
def are_true_answers(
    v: Values, rankings: Rankings, tops: list[Real], replies: Replies, n: int, m: int, k: int
) -> bool:
    """The mechanism has asked all its queries, and these are the agents' answers."""
    return (
        len(tops) == n
        and shape(replies) == (n, k, search_length(m))
        and all(tops[i] == value_query(v, i, rankings[i][0]) for i in range(n))
        and all(
            replies[i][t][s]
            == value_query(
                v,
                i,
                next_query(rankings[i], tops[i], [replies[i][t][b] for b in range(s)], m, k, t, s),
            )
            for i in range(n)
            for t in range(k)
            for s in range(search_length(m))
        )
    )


@definition(source="notes, Definition 21")
def queries_per_agent(replies: Replies) -> int:
    """One for the favourite, and one for each reply."""
    return 1 + shape(replies)[1] * shape(replies)[2]


@definition
def is_accepted(ranking: list[int], replies: list[Real], threshold: Real, m: int, j: int) -> bool:
    """Alternative j is ranked no lower than the position at which a search ended."""
    last = position_reached(replies, threshold, m, search_length(m))
    return any(ranking[p] == j and p <= last for p in range(m))


@definition(source="notes, Theorem 22")
def estimated_value(
    ranking: list[int], top: Real, replies: list[list[Real]], m: int, k: int, j: int
) -> Real:
    """The favourite's value is known. Any other counts as the highest threshold that accepts it."""
    if j == ranking[0]:
        return top
    return max(
        threshold_below(top, m, k, t)
        if t >= 1 and is_accepted(ranking, replies[t - 1], threshold_below(top, m, k, t), m, j)
        else 0
        for t in range(k + 1)
    )


@definition
def first_largest(totals: list[Real], m: int) -> int:
    """The first of m positions at which the totals are largest."""
    return min(j if all(totals[x] <= totals[j] for x in range(m)) else m for j in range(m))


@definition(source="notes, Theorem 22")
def mechanism_winner(
    rankings: Rankings, tops: list[Real], replies: Replies, n: int, m: int, k: int
) -> int:
    """The first alternative with the largest estimated total."""
    totals = [
        sum(estimated_value(rankings[i], tops[i], replies[i], m, k, j) for i in range(n))
        for j in range(m)
    ]
    return first_largest(totals, m)


@definition
def favourites_of(rankings: Rankings, n: int) -> list[int]:
    """Each agent's first alternative."""
    return [rankings[i][0] for i in range(n)]


@lemma
def first_largest_wins(totals: list[Real], score: Callable[[int], Real], m: int) -> None:
    """The first largest total has the best score, if the totals are the scores."""
    given(some=len(totals) == m >= 1, equal=all(totals[j] == score(j) for j in range(m)))
    winner = first_largest(totals, m)
    show(0 <= winner < m, all(score(j) <= score(winner) for j in range(m)))
    example(totals=[0, 1], score=lambda j: j, m=2)

    def place(j: int) -> int:
        return j if all(totals[x] <= totals[j] for x in range(m)) else m

    best = argmax(lambda j: totals[j], 0, m)
    assert all(totals[x] <= totals[best] for x in range(m))
    term_above_min(place, best, 0, m)
    first = argmin(place, 0, m)
    assert winner == first and all(totals[x] <= totals[first] for x in range(m))
    for j in range(m):
        assert score(j) == totals[j] <= totals[first] == score(first)
        assert score(j) <= score(winner)


@lemma
def thresholds_are_lower(top: Real, m: int, k: int, t: int) -> None:
    """The favourite meets every threshold."""
    given(nonnegative=top >= 0, sizes=m >= 1 and k >= 0 and t >= 1)
    show(top >= threshold_below(top, m, k, t))
    threshold_ratio_spreads(m, k)
    power_against_one(threshold_ratio(m, k), t)
    assert threshold_ratio(m, k) ** t >= 1


@lemma
def true_answers_exist(v: Values, rankings: Rankings, n: int, m: int, k: int) -> None:
    """The mechanism runs to its end on any values."""
    given(ranked=are_rankings(v, rankings, n, m), thresholds=k >= 0)
    tops: list[Real] = exists()
    replies: Replies = exists()
    show(are_true_answers(v, rankings, tops, replies, n, m, k))
    example(v=[[1, 2]], rankings=[[1, 0]], n=1, m=2, k=1, tops=[2], replies=[[[1]]])
    doublings_reach(m)
    tops = [v[i][rankings[i][0]] for i in range(n)]
    rows = [[v[i][rankings[i][p]] for p in range(m)] for i in range(n)]
    replies = [
        [
            [
                choose(
                    a
                    for a in every(list[Real])
                    if answers_search(rows[i], a, threshold_below(tops[i], m, k, t + 1), m)
                )[s]
                for s in range(search_length(m))
            ]
            for t in range(k)
        ]
        for i in range(n)
    ]
    for i in range(n):
        for t in range(k):
            threshold = threshold_below(tops[i], m, k, t + 1)
            replies_exist(rows[i], threshold, m)
            found = choose(a for a in every(list[Real]) if answers_search(rows[i], a, threshold, m))
            for s in range(search_length(m)):
                assert found[s] == rows[i][next_position(found, threshold, m, s)]
    return tops, replies


@lemma
def search_accepts_what_meets(
    v: Values,
    rankings: Rankings,
    tops: list[Real],
    replies: Replies,
    n: int,
    m: int,
    k: int,
    i: int,
    t: int,
    j: int,
) -> None:
    """A search accepts exactly the alternatives that meet its threshold."""
    given(ranked=are_rankings(v, rankings, n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(answered=are_true_answers(v, rankings, tops, replies, n, m, k))
    given(inside=0 <= i < n and 0 <= t < k and 0 <= j < m)
    threshold = threshold_below(tops[i], m, k, t + 1)
    show(is_accepted(rankings[i], replies[i][t], threshold, m, j) == (v[i][j] >= threshold))
    example(v=[[1, 2]], rankings=[[1, 0]], tops=[2], replies=[[[1]]], n=1, m=2, k=1, i=0, t=0, j=0)
    row = [v[i][rankings[i][p]] for p in range(m)]
    assert 0 <= rankings[i][0] < m
    assert tops[i] == row[0] >= 0
    thresholds_are_lower(tops[i], m, k, t + 1)
    search_finds_the_last(row, replies[i][t], threshold, m)
    if v[i][j] >= threshold:
        assert any(rankings[i][p] == j for p in range(m))
        place = choose(p for p in range(m) if rankings[i][p] == j)
        assert place <= position_reached(replies[i][t], threshold, m, search_length(m))
        assert is_accepted(rankings[i], replies[i][t], threshold, m, j)
    else:
        assert not is_accepted(rankings[i], replies[i][t], threshold, m, j)


@lemma
def mechanism_is_range_voting(
    v: Values, rankings: Rankings, tops: list[Real], replies: Replies, n: int, m: int, k: int
) -> None:
    """The answers determine every simulated value, so the mechanism elects as range voting does."""
    given(ranked=are_rankings(v, rankings, n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(answered=are_true_answers(v, rankings, tops, replies, n, m, k))
    first = favourites_of(rankings, n)
    winner = mechanism_winner(rankings, tops, replies, n, m, k)
    show(are_favourites(v, first, n, m), wins_range_voting(v, first, n, m, k, winner))
    example(v=[[1, 2]], rankings=[[1, 0]], tops=[2], replies=[[[1]]], n=1, m=2, k=1)
    alpha = threshold_ratio(m, k)
    for i in range(n):
        for j in range(m):
            assert any(rankings[i][p] == j for p in range(m))
            place = choose(p for p in range(m) if rankings[i][p] == j)
            assert v[i][j] == v[i][rankings[i][place]] <= v[i][rankings[i][0]]
            assert v[i][j] <= v[i][first[i]]

    def estimate(i: int, j: int) -> Real:
        return estimated_value(rankings[i], tops[i], replies[i], m, k, j)

    def simulated(i: int, j: int) -> Real:
        return simulated_value(v, first, alpha, k, i, j)

    for j in range(m):
        for i in range(n):

            def level(t: int) -> Real:
                return threshold_below(tops[i], m, k, t)

            def accepted(t: int) -> Real:
                return (
                    level(t)
                    if t >= 1 and is_accepted(rankings[i], replies[i][t - 1], level(t), m, j)
                    else 0
                )

            def met(t: int) -> Real:
                return level(t) if t >= 1 and v[i][j] >= level(t) else 0

            for t in range(k + 1):
                if t >= 1:
                    search_accepts_what_meets(v, rankings, tops, replies, n, m, k, i, t - 1, j)
                assert accepted(t) == met(t)
            max_monotone(accepted, met, 0, 0, k + 1)
            max_monotone(met, accepted, 0, 0, k + 1)
            assert tops[i] == v[i][first[i]]
            assert estimate(i, j) == simulated(i, j)
        assert sum(estimate(i, j) for i in range(n)) == sum(simulated(i, j) for i in range(n))
    first_largest_wins(
        [sum(estimate(i, j) for i in range(n)) for j in range(m)],
        lambda j: sum(simulated(i, j) for i in range(n)),
        m,
    )


@claim(source="notes, Theorem 22")
def theorem_22_mechanism(v: Values, rankings: Rankings, n: int, m: int, k: int) -> None:
    """With 1 + k⌈log₂m⌉ value queries to each agent, the distortion is at most 2·m^(1/(k+1)).

    One mechanism does both, from the rankings and the answers alone, and its winner is that of
    k-Acceptable Range Voting. The notes print O(k log m) and O(m^(1/(k+1))), for 1 ≤ k ≤ m.
    """
    given(ranked=are_rankings(v, rankings, n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(thresholds=k >= 0)
    tops: list[Real] = exists()
    replies: Replies = exists()
    winner: int = exists()
    show(
        are_true_answers(v, rankings, tops, replies, n, m, k),
        queries_per_agent(replies) <= 1 + k * ceil(log(m, 2)),
        winner == mechanism_winner(rankings, tops, replies, n, m, k),
        wins_range_voting(v, favourites_of(rankings, n), n, m, k, winner),
        max(social_welfare(v, n, j) for j in range(m))
        <= 2 * m ** (1 / (k + 1)) * social_welfare(v, n, winner),
    )
    example(
        v=[[4, 3, 1, 0], [0, 1, 3, 2]],
        rankings=[[0, 1, 2, 3], [2, 3, 1, 0]],
        n=2,
        m=4,
        k=1,
        tops=[4, 3],
        replies=[[[1, 3]], [[1, 2]]],
        winner=0,
    )
    tops, replies = true_answers_exist(v, rankings, n, m, k)
    mechanism_is_range_voting(v, rankings, tops, replies, n, m, k)
    winner = mechanism_winner(rankings, tops, replies, n, m, k)
    rival = argmax(lambda j: social_welfare(v, n, j), 0, m)
    range_voting_distortion(v, favourites_of(rankings, n), n, m, k, winner, rival)
    return tops, replies, winner


@claim(source="notes, Corollary 23")
def corollary_23_mechanism(v: Values, rankings: Rankings, n: int, m: int) -> None:
    """With 1 + ⌈log₂m⌉² value queries to each agent, the distortion is at most 4.

    This is the mechanism with k = ⌈log₂m⌉. The agents are the n queries of Q, and all of them
    together are asked for n(1 + ⌈log₂m⌉²) values. The notes print O(log²m) and O(|Q| log²m).
    """
    given(ranked=are_rankings(v, rankings, n, m), nonnegative=has_nonnegative_values(v, n, m))
    k = ceil(log(m, 2))
    tops: list[Real] = exists()
    replies: Replies = exists()
    winner: int = exists()
    show(
        are_true_answers(v, rankings, tops, replies, n, m, k),
        queries_per_agent(replies) <= 1 + k**2,
        sum(queries_per_agent(replies) for i in range(n)) <= n * (1 + k**2),
        winner == mechanism_winner(rankings, tops, replies, n, m, k),
        wins_range_voting(v, favourites_of(rankings, n), n, m, k, winner),
        max(social_welfare(v, n, j) for j in range(m)) <= 4 * social_welfare(v, n, winner),
    )
    example(v=[[1, 2]], rankings=[[1, 0]], n=1, m=2, tops=[2], replies=[[[1]]], winner=1)
    doublings_reach(m)
    tops, replies = true_answers_exist(v, rankings, n, m, k)
    mechanism_is_range_voting(v, rankings, tops, replies, n, m, k)
    winner = mechanism_winner(rankings, tops, replies, n, m, k)
    corollary_23(v, favourites_of(rankings, n), n, m, winner)
    assert queries_per_agent(replies) == 1 + k**2
    return tops, replies, winner
