"""Definition 21, Theorem 22 and Corollary 23 of the notes: the distortion of range voting.

There are n agents and m alternatives, numbered from 0. The notes name k-Acceptable Range Voting
without defining it; the rule here is the one that the package socialchoicekit 1.0.0 implements.
Ties, in a ranking or between totals, may be broken in any way. `mechanism.py` asks the queries.
"""

from claims.library.maxima import argmax
from claims.library.sums import sum_exchange, sum_monotone, term_below_sum
from claims.notation import (
    Real,
    ceil,
    claim,
    counterexample,
    definition,
    example,
    given,
    invariant,
    lemma,
    log,
    maps,
    refuted,
    shape,
    show,
)


@definition(source="notes, Definition 21")
def value_query(v: list[list[Real]], i: int, j: int) -> Real:
    """What agent i answers when asked for the value of alternative j."""
    return v[i][j]


@definition(source="notes, Definition 21")
def has_nonnegative_values(v: list[list[Real]], n: int, m: int) -> bool:
    """No agent values any alternative below 0."""
    return all(v[i][j] >= 0 for i in range(n) for j in range(m))


@definition
def are_favourites(v: list[list[Real]], first: list[int], n: int, m: int) -> bool:
    """Agent i ranks first[i] first, so values nothing above it."""
    return first in maps(n, m) and all(
        v[i][j] <= v[i][first[i]] for i in range(n) for j in range(m)
    )


@definition
def social_welfare(v: list[list[Real]], n: int, j: int) -> Real:
    """The agents' total value for alternative j."""
    return sum(v[i][j] for i in range(n))


@definition
def highest_threshold_met(value: Real, top: Real, alpha: Real, k: int) -> Real:
    """The largest of top/α, ..., top/α^k that the value reaches, or else 0."""
    return max(top / alpha**t if t >= 1 and value >= top / alpha**t else 0 for t in range(k + 1))


@definition(source="notes, Theorem 22")
def simulated_value(
    v: list[list[Real]], first: list[int], alpha: Real, k: int, i: int, j: int
) -> Real:
    """What the rule takes v[i][j] to be: exact for the favourite, and otherwise rounded down."""
    top = value_query(v, i, first[i])
    return top if j == first[i] else highest_threshold_met(v[i][j], top, alpha, k)


@definition(source="notes, Theorem 22")
def threshold_ratio(m: int, k: int) -> Real:
    """The ratio α of one threshold to the next, so that threshold t is top/m^(t/(k+1))."""
    return m ** (1 / (k + 1))


@definition(source="notes, Theorem 22")
def wins_range_voting(
    v: list[list[Real]], first: list[int], n: int, m: int, k: int, winner: int
) -> bool:
    """No alternative has a larger simulated total than the winner."""
    alpha = threshold_ratio(m, k)
    return 0 <= winner < m and all(
        sum(simulated_value(v, first, alpha, k, i, j) for i in range(n))
        <= sum(simulated_value(v, first, alpha, k, i, winner) for i in range(n))
        for j in range(m)
    )


@lemma
def threshold_rounding(value: Real, top: Real, alpha: Real, k: int) -> None:
    """Rounding down to a threshold loses a factor α, or less than the last threshold."""
    given(between=0 <= value <= top, ratio=alpha >= 1, natural=k >= 0)
    s = highest_threshold_met(value, top, alpha, k)
    show(0 <= s <= value, value <= alpha * s + top / alpha**k)

    def met(t: int) -> Real:
        return top / alpha**t if t >= 1 and value >= top / alpha**t else 0

    highest = argmax(met, 0, k + 1)
    for t in range(k):
        invariant(value <= alpha * s or value <= top / alpha**t)


@lemma
def simulated_value_bounds(
    v: list[list[Real]], first: list[int], n: int, m: int, alpha: Real, k: int, i: int, j: int
) -> None:
    """A simulated value is at most the true one, and not far below it."""
    given(table=shape(v) == (n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(ranked=are_favourites(v, first, n, m), ratio=alpha >= 1, natural=k >= 0)
    given(inside=0 <= i < n and 0 <= j < m)
    s = simulated_value(v, first, alpha, k, i, j)
    show(0 <= s <= v[i][j], v[i][j] <= alpha * s + v[i][first[i]] / alpha**k)
    example(v=[[2, 1]], first=[0], n=1, m=2, alpha=2, k=1, i=0, j=1)
    top = v[i][first[i]]
    threshold_rounding(v[i][j], top, alpha, k)


@lemma
def welfare_chain(best: Real, S: Real, tops: Real, W: Real, m: int, alpha: Real, P: Real) -> None:
    """The last step of range_voting_over_any_class, where P is α^k."""
    given(positive=alpha > 0 and P > 0 and m >= 0, rounded=best <= alpha * S + tops / P)
    given(favourites=tops <= m * W, winner=S <= W)
    show(best <= (alpha + m / P) * W)


@claim(source="ours, on notes, Theorem 22")
def range_voting_over_any_class(
    v: list[list[Real]],
    first: list[int],
    n: int,
    m: int,
    alpha: Real,
    k: int,
    x: list[int],
    y: list[int],
) -> None:
    """A map y whose simulated welfare reaches x's and every constant map's is within 2α of x.

    So in any class of maps from agents to alternatives that has the constant ones, the best by
    simulated welfare has distortion at most α + m/α^k ≤ 2α.
    """
    given(table=shape(v) == (n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(ranked=are_favourites(v, first, n, m), assignments=x in maps(n, m) and y in maps(n, m))
    given(thresholds=k >= 0 and alpha >= 1, spread=alpha ** (k + 1) >= m)
    S_x = sum(simulated_value(v, first, alpha, k, i, x[i]) for i in range(n))
    S_y = sum(simulated_value(v, first, alpha, k, i, y[i]) for i in range(n))
    given(
        beats_x=S_x <= S_y,
        beats_constants=all(
            sum(simulated_value(v, first, alpha, k, i, j) for i in range(n)) <= S_y
            for j in range(m)
        ),
    )
    SW_x = sum(v[i][x[i]] for i in range(n))
    SW_y = sum(v[i][y[i]] for i in range(n))
    show(SW_x <= (alpha + m / alpha**k) * SW_y <= 2 * alpha * SW_y)
    example(v=[[2, 1], [0, 1]], first=[0, 1], n=2, m=2, alpha=2, k=1, x=[1, 1], y=[0, 1])

    def s(i: int, j: int) -> Real:
        return simulated_value(v, first, alpha, k, i, j)

    tops = sum(v[i][first[i]] for i in range(n))
    for i in range(n):
        simulated_value_bounds(v, first, n, m, alpha, k, i, y[i])
    assert 0 <= S_y <= SW_y

    for i in range(n):
        simulated_value_bounds(v, first, n, m, alpha, k, i, x[i])

    for i in range(n):
        for j in range(m):
            simulated_value_bounds(v, first, n, m, alpha, k, i, j)
        term_below_sum(lambda j: s(i, j), first[i], 0, m)
    sum_exchange(s, 0, n, 0, m)
    sum_monotone(lambda j: sum(s(i, j) for i in range(n)), lambda j: SW_y, 0, m)

    welfare_chain(SW_x, S_x, tops, SW_y, m, alpha, alpha**k)
    assert m / alpha**k <= alpha


@refuted(
    source="ours, on notes, Theorem 22",
    standing="stronger",
    limits=range_voting_over_any_class,
    weakens=range_voting_over_any_class,
    drops="beats_x",
)
def range_voting_outside_the_class(
    v: list[list[Real]],
    first: list[int],
    n: int,
    m: int,
    alpha: Real,
    k: int,
    x: list[int],
    y: list[int],
) -> None:
    """The bound holds against a map that y was not compared with."""
    given(table=shape(v) == (n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(ranked=are_favourites(v, first, n, m), assignments=x in maps(n, m) and y in maps(n, m))
    given(thresholds=k >= 0 and alpha >= 1, spread=alpha ** (k + 1) >= m)
    S_y = sum(simulated_value(v, first, alpha, k, i, y[i]) for i in range(n))
    given(
        beats_constants=all(
            sum(simulated_value(v, first, alpha, k, i, j) for i in range(n)) <= S_y
            for j in range(m)
        )
    )
    SW_x = sum(v[i][x[i]] for i in range(n))
    SW_y = sum(v[i][y[i]] for i in range(n))
    show(SW_x <= (alpha + m / alpha**k) * SW_y <= 2 * alpha * SW_y)
    counterexample(
        v=[[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        first=[0, 1, 2],
        n=3,
        m=3,
        alpha=3 / 2,
        k=2,
        x=[0, 1, 2],
        y=[0, 0, 0],
    )


@refuted(
    source="ours, on notes, Theorem 22",
    standing="stronger",
    limits=range_voting_over_any_class,
    weakens=range_voting_over_any_class,
    drops="beats_constants",
)
def range_voting_without_constant_maps(
    v: list[list[Real]],
    first: list[int],
    n: int,
    m: int,
    alpha: Real,
    k: int,
    x: list[int],
    y: list[int],
) -> None:
    """The bound holds in a class that lacks the constant maps."""
    given(table=shape(v) == (n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(ranked=are_favourites(v, first, n, m), assignments=x in maps(n, m) and y in maps(n, m))
    given(thresholds=k >= 0 and alpha >= 1, spread=alpha ** (k + 1) >= m)
    S_x = sum(simulated_value(v, first, alpha, k, i, x[i]) for i in range(n))
    S_y = sum(simulated_value(v, first, alpha, k, i, y[i]) for i in range(n))
    given(beats_x=S_x <= S_y)
    SW_x = sum(v[i][x[i]] for i in range(n))
    SW_y = sum(v[i][y[i]] for i in range(n))
    show(SW_x <= (alpha + m / alpha**k) * SW_y <= 2 * alpha * SW_y)
    counterexample(v=[[4, 1, 0]], first=[0], n=1, m=3, alpha=2, k=1, x=[1], y=[2])


@lemma
def threshold_ratio_spreads(m: int, k: int) -> None:
    """The printed ratio is at least 1, and its power k + 1 is m."""
    given(alternatives=m >= 1, natural=k >= 0)
    alpha = threshold_ratio(m, k)
    show(alpha >= 1, alpha ** (k + 1) == m)


@lemma
def range_voting_distortion(
    v: list[list[Real]], first: list[int], n: int, m: int, k: int, winner: int, rival: int
) -> None:
    """Theorem 22's bound against one rival, for every k from 0 on."""
    given(table=shape(v) == (n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(ranked=are_favourites(v, first, n, m), natural=k >= 0, alternative=0 <= rival < m)
    given(elected=wins_range_voting(v, first, n, m, k, winner))
    W = social_welfare(v, n, winner)
    show(W >= 0, social_welfare(v, n, rival) <= 2 * threshold_ratio(m, k) * W)
    example(v=[[2, 1]], first=[0], n=1, m=2, k=1, winner=0, rival=1)
    threshold_ratio_spreads(m, k)
    range_voting_over_any_class(
        v,
        first,
        n,
        m,
        threshold_ratio(m, k),
        k,
        [rival for i in range(n)],
        [winner for i in range(n)],
    )


@claim(source="notes, Theorem 22")
def theorem_22(v: list[list[Real]], first: list[int], n: int, m: int, k: int, winner: int) -> None:
    """k-Acceptable Range Voting has distortion at most 2·m^(1/(k+1)).

    The notes print O(m^(1/(k+1))); the constant 2 is ours. The ratio is multiplied out, so that
    the claim also covers a table of zeros.
    """
    given(table=shape(v) == (n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(ranked=are_favourites(v, first, n, m), thresholds=1 <= k <= m)
    given(elected=wins_range_voting(v, first, n, m, k, winner))
    best = max(social_welfare(v, n, j) for j in range(m))
    show(best <= 2 * m ** (1 / (k + 1)) * social_welfare(v, n, winner))
    example(v=[[4, 3, 1, 0], [0, 1, 3, 2]], first=[0, 2], n=2, m=4, k=1, winner=0)
    rival = argmax(lambda j: social_welfare(v, n, j), 0, m)
    range_voting_distortion(v, first, n, m, k, winner, rival)


@refuted(
    source="ours, on notes, Theorem 22",
    standing="stronger",
    limits=theorem_22,
    weakens=theorem_22,
    drops="nonnegative",
)
def theorem_22_with_negative_values(
    v: list[list[Real]], first: list[int], n: int, m: int, k: int, winner: int
) -> None:
    """The bound for utilities of any sign, which Definition 6 allows and Definition 21 does not.

    The rule counts a negative value as 0, and here its distortion is 20.
    """
    given(table=shape(v) == (n, m))
    given(ranked=are_favourites(v, first, n, m), thresholds=1 <= k <= m)
    given(elected=wins_range_voting(v, first, n, m, k, winner))
    best = max(social_welfare(v, n, j) for j in range(m))
    show(best <= 2 * m ** (1 / (k + 1)) * social_welfare(v, n, winner))
    counterexample(v=[[2, 1], [-1.9, 1]], first=[0, 1], n=2, m=2, k=1, winner=0)


@refuted(source="ours, on notes, Theorem 22", standing="stronger", limits=theorem_22)
def theorem_22_with_constant_one(
    v: list[list[Real]], first: list[int], n: int, m: int, k: int, winner: int
) -> None:
    """The distortion is at most m^(1/(k+1)) itself.

    With m = 4 and k = 1 it can be 2.46: three agents value the best alternative just below their
    one threshold.
    """
    given(table=shape(v) == (n, m), nonnegative=has_nonnegative_values(v, n, m))
    given(ranked=are_favourites(v, first, n, m), thresholds=1 <= k <= m)
    given(elected=wins_range_voting(v, first, n, m, k, winner))
    best = max(social_welfare(v, n, j) for j in range(m))
    show(best <= m ** (1 / (k + 1)) * social_welfare(v, n, winner))
    counterexample(
        v=[[100, 0, 0, 49], [0, 99, 0, 49], [0, 0, 99, 49], [0, 0, 0, 99]],
        first=[0, 1, 2, 3],
        n=4,
        m=4,
        k=1,
        winner=0,
    )


@lemma
def doublings_reach(m: int) -> None:
    """⌈log₂m⌉ doublings take 1 to m or beyond."""
    given(positive=m >= 1)
    T = ceil(log(m, 2))
    show(T >= 0, m <= 2**T)
    assert log(m) <= T * log(2)


@lemma
def threshold_ratio_at_most_two(m: int, k: int) -> None:
    """With enough thresholds, each is at least half the one before."""
    given(alternatives=m >= 1, natural=k >= 0, enough=m <= 2**k)
    alpha = threshold_ratio(m, k)
    show(alpha <= 2)
    threshold_ratio_spreads(m, k)


@claim(source="notes, Corollary 23")
def corollary_23(v: list[list[Real]], first: list[int], n: int, m: int, winner: int) -> None:
    """With k = ⌈log₂m⌉ thresholds, range voting has distortion at most 4.

    The notes say "constant", for k proportional to log m; the choice of k and the 4 are ours.
    `corollary_23_queries` counts the queries.
    """
    given(table=shape(v) == (n, m) and m >= 1, nonnegative=has_nonnegative_values(v, n, m))
    k = ceil(log(m, 2))
    given(ranked=are_favourites(v, first, n, m))
    given(elected=wins_range_voting(v, first, n, m, k, winner))
    show(max(social_welfare(v, n, j) for j in range(m)) <= 4 * social_welfare(v, n, winner))
    example(v=[[4, 3, 1, 0], [0, 1, 3, 2]], first=[0, 2], n=2, m=4, winner=0)
    doublings_reach(m)
    threshold_ratio_at_most_two(m, k)
    rival = argmax(lambda j: social_welfare(v, n, j), 0, m)
    range_voting_distortion(v, first, n, m, k, winner, rival)
