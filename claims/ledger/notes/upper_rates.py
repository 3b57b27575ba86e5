"""Theorem 22 and Corollary 23 of the notes, with O in place of their constants.

A rate is stated along any sequence of runs of the mechanism, so its constant cannot depend on the
agents, the alternatives or the values. By `theorem_22_mechanism`, all values have a run.
"""

from collections.abc import Callable
from typing import NamedTuple

from claims.ledger.notes.mechanism import (
    are_rankings,
    are_true_answers,
    favourites_of,
    mechanism_is_range_voting,
    mechanism_winner,
    queries_per_agent,
)
from claims.ledger.notes.range_voting import (
    has_nonnegative_values,
    range_voting_distortion,
    social_welfare,
)
from claims.library.exp_log import exp_increasing, log_increasing, power_as_exp
from claims.library.maxima import argmax
from claims.library.rates import multiple_is_big_o
from claims.library.sums import sum_nonnegative
from claims.notation import (
    O,
    Real,
    ceil,
    claim,
    definition,
    eventually,
    every,
    example,
    exp,
    given,
    infinity,
    lemma,
    log,
    show,
    towards,
)


class Run(NamedTuple):
    """The values of n agents for m alternatives, and what a mechanism with k thresholds sees."""

    n: int
    m: int
    k: int
    v: list[list[Real]]
    rankings: list[list[int]]
    tops: list[Real]
    replies: list[list[list[Real]]]


@definition(source="notes, Theorem 22")
def is_run(run: Run) -> bool:
    """The agents have answered every query truly. With one alternative, log m would be 0."""
    return (
        run.m >= 2
        and run.k >= 1
        and are_rankings(run.v, run.rankings, run.n, run.m)
        and has_nonnegative_values(run.v, run.n, run.m)
        and are_true_answers(run.v, run.rankings, run.tops, run.replies, run.n, run.m, run.k)
    )


@definition(source="notes, Theorem 22")
def best_welfare(run: Run) -> Real:
    """The welfare of the best alternative."""
    return max(social_welfare(run.v, run.n, j) for j in range(run.m))


@definition(source="notes, Theorem 22")
def elected_welfare(run: Run) -> Real:
    """The welfare of the alternative that the mechanism elects."""
    winner = mechanism_winner(run.rankings, run.tops, run.replies, run.n, run.m, run.k)
    return sum(social_welfare(run.v, run.n, j) for j in range(run.m) if j == winner)


@definition
def small_run() -> Run:
    """One agent, two alternatives and one threshold, for examples."""
    return Run(n=1, m=2, k=1, v=[[1, 2]], rankings=[[1, 0]], tops=[2], replies=[[[1]]])


@lemma
def searches_are_logarithmic(m: int, k: int) -> None:
    """1 + k⌈log₂m⌉ is at most 5k·log m."""
    given(sizes=m >= 2 and k >= 1)
    show(log(m) > 0, 0 <= 1 + k * ceil(log(m, 2)) <= 5 * (k * log(m)))
    log_increasing(2, m)
    assert log(m) >= log(2) > 2 / 3
    assert 1 <= log(m, 2) <= 3 / 2 * log(m)
    assert 1 <= ceil(log(m, 2)) <= 3 * log(m)
    assert k * ceil(log(m, 2)) <= 3 * (k * log(m))


@lemma
def run_is_bounded(run: Run) -> None:
    """The explicit bounds of Theorem 22, for one run."""
    given(answered=is_run(run))
    show(log(run.m) > 0, 0 <= queries_per_agent(run.replies) <= 5 * (run.k * log(run.m)))
    show(elected_welfare(run) >= 0)
    show(0 <= best_welfare(run) <= 2 * (run.m ** (1 / (run.k + 1)) * elected_welfare(run)))
    example(run=small_run())
    n = run.n
    m = run.m
    k = run.k
    searches_are_logarithmic(m, k)
    mechanism_is_range_voting(run.v, run.rankings, run.tops, run.replies, n, m, k)
    winner = mechanism_winner(run.rankings, run.tops, run.replies, n, m, k)
    rival = argmax(lambda j: social_welfare(run.v, n, j), 0, m)
    sum_nonnegative(lambda i: run.v[i][rival], 0, n)
    range_voting_distortion(run.v, favourites_of(run.rankings, n), n, m, k, winner, rival)
    assert elected_welfare(run) == social_welfare(run.v, n, winner)


@claim(source="notes, Theorem 22")
def theorem_22_rate(runs: Callable[[int], Run]) -> None:
    """The mechanism asks each agent O(k log m) value queries, and has distortion O(m^(1/(k+1))).

    The ratio is multiplied out, so that the claim also covers a table of zeros.
    """
    given(answered=all(is_run(runs(s)) for s in every(int)))
    show(
        eventually(
            queries_per_agent(runs(s).replies) == O(runs(s).k * log(runs(s).m))
            for s in towards(infinity, int)
        ),
        eventually(
            best_welfare(runs(s))
            == O(runs(s).m ** (1 / (runs(s).k + 1)) * elected_welfare(runs(s)))
            for s in towards(infinity, int)
        ),
    )
    example(runs=lambda s: small_run())
    for s in every(int):
        run_is_bounded(runs(s))
    multiple_is_big_o(
        lambda s: queries_per_agent(runs(s).replies), lambda s: runs(s).k * log(runs(s).m), 5
    )
    multiple_is_big_o(
        lambda s: best_welfare(runs(s)),
        lambda s: runs(s).m ** (1 / (runs(s).k + 1)) * elected_welfare(runs(s)),
        2,
    )


@definition(source="notes, Corollary 23")
def total_queries(run: Run) -> int:
    """The value queries to all agents together."""
    return sum(queries_per_agent(run.replies) for i in range(run.n))


@lemma
def logarithmic_root_is_bounded(m: int, k: int, c: Real) -> None:
    """If log m ≤ ck, then m^(1/(k+1)) ≤ e^c."""
    given(sizes=m >= 2 and k >= 1, enough=0 < log(m) <= c * k)
    show(m ** (1 / (k + 1)) <= exp(c))
    example(m=2, k=1, c=1)
    power_as_exp(m, 1 / (k + 1))
    assert 1 / (k + 1) * log(m) <= c
    exp_increasing(1 / (k + 1) * log(m), c)


@lemma
def logarithmic_run_is_bounded(run: Run, c: Real) -> None:
    """The explicit bounds of Theorem 22, where k is within a factor c of log m."""
    given(answered=is_run(run), proportional=log(run.m) <= c * run.k and run.k <= c * log(run.m))
    show(0 <= best_welfare(run) <= 2 * exp(c) * elected_welfare(run), elected_welfare(run) >= 0)
    show(0 <= queries_per_agent(run.replies) <= 5 * c * log(run.m) ** 2)
    show(0 <= total_queries(run) <= 5 * c * (run.n * log(run.m) ** 2), run.n * log(run.m) ** 2 >= 0)
    example(run=small_run(), c=2)
    run_is_bounded(run)
    logarithmic_root_is_bounded(run.m, run.k, c)
    assert run.m ** (1 / (run.k + 1)) * elected_welfare(run) <= exp(c) * elected_welfare(run)
    assert run.k * log(run.m) <= c * log(run.m) ** 2
    assert run.n >= 0 and total_queries(run) == run.n * queries_per_agent(run.replies)
    assert queries_per_agent(run.replies) <= 5 * c * log(run.m) ** 2


@claim(source="notes, Corollary 23")
def corollary_23_rate(runs: Callable[[int], Run], c: Real) -> None:
    """With k proportional to log m, the distortion is O(1), from O(log²m) queries to each agent.

    The agents are the n queries of Q, so the total is O(|Q| log²m). Proportional means within any
    fixed factor c, either way.
    """
    given(
        answered=all(
            is_run(runs(s)) and log(runs(s).m) <= c * runs(s).k and runs(s).k <= c * log(runs(s).m)
            for s in every(int)
        )
    )
    show(
        eventually(
            best_welfare(runs(s)) == O(elected_welfare(runs(s))) for s in towards(infinity, int)
        ),
        eventually(
            queries_per_agent(runs(s).replies) == O(log(runs(s).m) ** 2)
            for s in towards(infinity, int)
        ),
        eventually(
            total_queries(runs(s)) == O(runs(s).n * log(runs(s).m) ** 2)
            for s in towards(infinity, int)
        ),
    )
    example(runs=lambda s: small_run(), c=2)
    for s in every(int):
        logarithmic_run_is_bounded(runs(s), c)
    multiple_is_big_o(
        lambda s: best_welfare(runs(s)), lambda s: elected_welfare(runs(s)), 2 * exp(c)
    )
    multiple_is_big_o(
        lambda s: queries_per_agent(runs(s).replies), lambda s: log(runs(s).m) ** 2, 5 * c
    )
    multiple_is_big_o(
        lambda s: total_queries(runs(s)), lambda s: runs(s).n * log(runs(s).m) ** 2, 5 * c
    )
