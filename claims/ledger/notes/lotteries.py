"""Randomised learners, and why none can find the favourites of a balanced labelling.

A randomised learner returns a lottery over routings. Finitely many draws lose nothing: utility is
linear in the router, so any law on routings earns as much as one with a draw for each encoder.
"""

from collections.abc import Callable
from typing import NamedTuple

from claims.ledger.notes.comparator import constant_below_comparator, ratio_from_product
from claims.ledger.notes.labelling import greedy_labelling, occupancy, sum_of_maxima
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    expected_utility,
    has_linear_profile,
    is_bounded_utility,
    is_model,
    is_routing,
    is_strict,
    is_utility,
    linear_profile,
    profile,
    query_rate,
    ratio_at_least,
    two_circuits,
    worth,
)
from claims.library.exp_log import log_below_line
from claims.library.sums import (
    sum_split,
)
from claims.notation import (
    Real,
    ceil,
    definition,
    every,
    example,
    exists,
    given,
    lemma,
    log,
    maps,
    show,
)


class Lottery(NamedTuple):
    """With probability weights[t], the encoder is encoders[t] and the router is routers[t]."""

    weights: list[Real]
    encoders: list[int]
    routers: list[list[list[Real]]]


@definition
def draw(lottery: Lottery, t: int) -> Routing:
    """The routing that the lottery gives with probability weights[t]."""
    return Routing(encoder=lottery.encoders[t], h=lottery.routers[t])


@definition
def is_lottery(model: Model, lottery: Lottery) -> bool:
    """The weights are a law on the draws, and each draw is a routing of this model."""
    n = len(lottery.weights)
    return (
        len(lottery.encoders) == n
        and len(lottery.routers) == n
        and all(lottery.weights[t] >= 0 for t in range(n))
        and sum(lottery.weights[t] for t in range(n)) == 1
        and all(is_routing(model, draw(lottery, t)) for t in range(n))
    )


@definition
def is_randomized_learner(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Lottery]
) -> bool:
    """The learner answers each strict profile with a lottery over this model's routings."""
    return all(
        is_lottery(model, learner(model, profile(model, u)))
        for u in every(list[list[Real]])
        if is_bounded_utility(model, u) and is_strict(model, u)
    )


@definition
def is_randomized_linear_learner(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Lottery]
) -> bool:
    """The learner answers each linear-link profile with a lottery over this model's routings."""
    return all(
        is_lottery(model, learner(model, linear_profile(model, u)))
        for u in every(list[list[Real]])
        if is_bounded_utility(model, u) and has_linear_profile(model, u)
    )


@definition
def lottery_utility(model: Model, u: list[list[Real]], lottery: Lottery) -> Real:
    """The mean utility, over the learner's draw, a uniform query and the router's draw."""
    return sum(
        lottery.weights[t] * expected_utility(model, u, draw(lottery, t))
        for t in range(len(lottery.weights))
    )


@definition
def lottery_distortion_at_least(
    model: Model, u: list[list[Real]], lottery: Lottery, c: Real
) -> bool:
    """Dist ≥ c, where Definition 10's denominator is averaged over the learner's draw."""
    return ratio_at_least(comparator(model, u), lottery_utility(model, u, lottery), c)


@definition
def is_positive(model: Model, u: list[list[Real]]) -> bool:
    """Every circuit's response has a positive utility."""
    return all(worth(model, u, q, j) > 0 for q in range(model.N) for j in range(model.m))


@definition
def circuit_utility(model: Model, u: list[list[Real]], j: int) -> Real:
    """The mean utility of sending every query to circuit j."""
    return sum(worth(model, u, q, j) for q in range(model.N)) / model.N


@definition
def circuit_chance(model: Model, lottery: Lottery, q: int, j: int) -> Real:
    """P(q, j): the probability that query q goes to circuit j."""
    return sum(
        lottery.weights[t] * lottery.routers[t][model.encoders[lottery.encoders[t]][q]][j]
        for t in range(len(lottery.weights))
    )


@definition
def has_enough_queries(N: int, r: int, p: int, T: Real) -> bool:
    """There are enough queries to hide ⌈T⌉ favourites from every encoder."""
    return 2 * T * (r * log(T + 1) + log(p)) <= N


@definition
def coin_toss() -> Lottery:
    """A lottery for examples: one of two circuits, by a fair coin."""
    return Lottery(weights=[1 / 2, 1 / 2], encoders=[0, 0], routers=[[[1, 0]], [[0, 1]]])


@lemma
def weighted_sum_below(w: Callable[[int], Real], x: Callable[[int], Real], c: Real, n: int) -> None:
    """Weights that add up to at most 1 keep a nonnegative upper bound."""
    given(weights=all(w(i) >= 0 for i in range(n)), total=sum(w(i) for i in range(n)) <= 1)
    given(bounded=all(x(i) <= c for i in range(n)), nonnegative=c >= 0)
    show(sum(w(i) * x(i) for i in range(n)) <= c)
    example(w=lambda i: 1 / 2, x=lambda i: i, c=1, n=2)
    assert sum(w(i) * x(i) for i in range(n)) <= c * sum(w(i) for i in range(n)) <= c


@lemma
def chances_are_a_law(model: Model, lottery: Lottery, q: int) -> None:
    """P(q, ·) is a law on the circuits."""
    given(valid=is_model(model), drawn=is_lottery(model, lottery), query=0 <= q < model.N)
    show(all(circuit_chance(model, lottery, q, j) >= 0 for j in range(model.m)))
    show(sum(circuit_chance(model, lottery, q, j) for j in range(model.m)) == 1)
    example(model=two_circuits(), lottery=coin_toss(), q=0)
    for t in range(len(lottery.weights)):
        row = lottery.routers[t][model.encoders[lottery.encoders[t]][q]]
        assert sum(row[j] for j in range(model.m)) == 1


@lemma
def lottery_utility_by_chances(model: Model, u: list[list[Real]], lottery: Lottery) -> None:
    """A lottery's utility depends on it only through P."""
    given(valid=is_model(model), utility=is_utility(model, u), drawn=is_lottery(model, lottery))
    W = sum(
        circuit_chance(model, lottery, q, j) * worth(model, u, q, j)
        for q in range(model.N)
        for j in range(model.m)
    )
    show(lottery_utility(model, u, lottery) == W / model.N)
    example(model=two_circuits(), u=[[1, 0]], lottery=coin_toss())


@lemma
def sum_by_occupancy(
    h: Callable[[int, int], Real], encoder: list[int], f: list[int], N: int, r: int, k: int
) -> None:
    """A sum over queries can be grouped by representation and label."""
    given(encodes=encoder in maps(N, r), labels=f in maps(N, k))
    show(
        sum(h(encoder[q], f[q]) for q in range(N))
        == sum(h(z, j) * occupancy(encoder, f, N, z, j) for z in range(r) for j in range(k))
    )
    example(h=lambda z, j: j, encoder=[0, 0], f=[0, 1], N=2, r=1, k=2)

    def term(q: int, z: int, j: int) -> Real:
        return h(z, j) * (1 if encoder[q] == z and f[q] == j else 0)

    for q in range(N):
        assert sum(term(q, z, j) for z in range(r) for j in range(k)) == h(encoder[q], f[q])


@lemma
def routing_misses_favourites(model: Model, routing: Routing, f: list[int], k: int) -> None:
    """A routing finds at most Σ_z max_j X of the favourites f(q), on average."""
    given(valid=is_model(model), routes=is_routing(model, routing))
    given(few_labels=1 <= k <= model.m, labels=f in maps(model.N, k))
    encoder = model.encoders[routing.encoder]
    show(
        sum(routing.h[encoder[q]][f[q]] for q in range(model.N))
        <= sum_of_maxima(encoder, f, model.N, model.r, k)
    )
    example(model=two_circuits(), routing=two_circuits().pretrained, f=[1], k=2)

    def X(z: int, j: int) -> int:
        return occupancy(encoder, f, model.N, z, j)

    sum_by_occupancy(lambda z, j: routing.h[z][j], encoder, f, model.N, model.r, k)
    for z in range(model.r):
        largest = max(X(z, j) for j in range(k))
        sum_split(lambda j: routing.h[z][j], 0, k, model.m)
        weighted_sum_below(lambda j: routing.h[z][j], lambda j: X(z, j), largest, k)


@lemma
def lottery_misses_favourites(
    model: Model, lottery: Lottery, f: list[int], k: int, U: Real
) -> None:
    """If Σ_z max_j X ≤ U for every encoder, a lottery finds at most U favourites, on average."""
    given(valid=is_model(model), drawn=is_lottery(model, lottery))
    given(few_labels=1 <= k <= model.m, labels=f in maps(model.N, k), nonnegative=U >= 0)
    given(
        balanced=all(
            sum_of_maxima(model.encoders[e], f, model.N, model.r, k) <= U for e in range(model.p)
        )
    )
    show(sum(circuit_chance(model, lottery, q, f[q]) for q in range(model.N)) <= U)
    example(model=two_circuits(), lottery=coin_toss(), f=[1], k=2, U=1)
    n = len(lottery.weights)

    def hit(t: int, q: int) -> Real:
        return lottery.routers[t][model.encoders[lottery.encoders[t]][q]][f[q]]

    for t in range(n):
        routing_misses_favourites(model, draw(lottery, t), f, k)
    weighted_sum_below(
        lambda t: lottery.weights[t], lambda t: sum(hit(t, q) for q in range(model.N)), U, n
    )


@lemma
def query_rate_above_zero(N: int, r: int, p: int) -> None:
    """R is positive."""
    given(sizes=N >= 1 and r >= 1 and p >= 1)
    show(query_rate(N, r, p) > 0)


@lemma
def rate_gives_enough_queries(N: int, r: int, p: int, T: Real) -> None:
    """Any T from 3 to the notes' R has enough queries."""
    given(sizes=N >= 1 and r >= 1 and p >= 1, within_rate=3 <= T <= query_rate(N, r, p))
    show(has_enough_queries(N, r, p, T))
    example(N=16, r=1, p=1, T=3)
    log_below_line((T + 1) / 4)
    assert r * log(T + 1) <= r * T / 2
    assert log(p) <= log(p) * T / 2
    assert 2 * T * (r * log(T + 1) + log(p)) <= T * T * (r + log(p)) <= N


@lemma
def labelling_bound_at_ceiling(N: int, r: int, p: int, k: int, T: Real) -> None:
    """With enough queries and ⌈T⌉ labels, the greedy labelling's bound is at most 9N/(4T)."""
    given(sizes=N >= 1 and r >= 1 and p >= 1, positive=T > 0, ceiling=T <= k <= T + 1)
    given(enough=has_enough_queries(N, r, p, T))
    show(3 / 2 * (N / k + r * log(k) + log(p)) <= 9 * N / (4 * T))
    example(N=2, r=1, p=1, k=1, T=1)


@lemma
def hidden_favourites(model: Model, T: Real) -> None:
    """With enough queries, some labelling by ⌈T⌉ labels has Σ_z max_j X ≤ 9N/(4T) throughout."""
    given(valid=is_model(model), positive=T > 0)
    given(enough=has_enough_queries(model.N, model.r, model.p, T))
    f: list[int] = exists()
    show(f in maps(model.N, ceil(T)))
    show(
        all(
            sum_of_maxima(model.encoders[e], f, model.N, model.r, ceil(T)) <= 9 * model.N / (4 * T)
            for e in range(model.p)
        )
    )
    example(model=two_circuits(), T=1 / 2, f=[0])
    labelling_bound_at_ceiling(model.N, model.r, model.p, ceil(T), T)
    f = greedy_labelling(model.encoders, model.N, model.r, model.p, ceil(T))
    return f


@lemma
def common_favourite_beats_lottery(
    model: Model, u: list[list[Real]], lottery: Lottery, j: int, c: Real
) -> None:
    """A circuit that is best at every query earns at least c ≤ 1 times what any lottery does."""
    given(valid=is_model(model), utility=is_utility(model, u), drawn=is_lottery(model, lottery))
    given(positive=is_positive(model, u), retained=0 <= j < model.m, at_most_one=0 <= c <= 1)
    given(
        best=all(
            worth(model, u, q, i) <= worth(model, u, q, j)
            for q in range(model.N)
            for i in range(model.m)
        )
    )
    show(c * lottery_utility(model, u, lottery) <= circuit_utility(model, u, j))
    example(model=two_circuits(), u=[[1, 1 / 2]], lottery=coin_toss(), j=0, c=1)
    for q in range(model.N):
        chances_are_a_law(model, lottery, q)
        weighted_sum_below(
            lambda i: circuit_chance(model, lottery, q, i),
            lambda i: worth(model, u, q, i),
            worth(model, u, q, j),
            model.m,
        )
    lottery_utility_by_chances(model, u, lottery)
    assert lottery_utility(model, u, lottery) <= circuit_utility(model, u, j)
    assert circuit_utility(model, u, j) >= 0


@lemma
def distortion_from_one_circuit(
    model: Model, u: list[list[Real]], lottery: Lottery, j: int, c: Real
) -> None:
    """If one circuit earns c times what the lottery does, then Dist ≥ c."""
    given(valid=is_model(model), utility=is_utility(model, u), drawn=is_lottery(model, lottery))
    given(positive=is_positive(model, u), retained=0 <= j < model.m)
    given(beats=c * lottery_utility(model, u, lottery) <= circuit_utility(model, u, j))
    show(lottery_distortion_at_least(model, u, lottery, c))
    example(model=two_circuits(), u=[[1, 1 / 2]], lottery=coin_toss(), j=0, c=1)

    for q in range(model.N):
        chances_are_a_law(model, lottery, q)
    lottery_utility_by_chances(model, u, lottery)
    assert circuit_utility(model, u, j) > 0
    constant_below_comparator(model, u, j)
    ratio_from_product(comparator(model, u), lottery_utility(model, u, lottery), c)
