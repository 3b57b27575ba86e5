"""Theorem 19 and Remark 20 of the notes, with the constant 1/3 and no logarithm.

The linear link cannot see how much each query matters. So the adversary waits for the learner's
answer, finds a query whose favourite it rarely picks, and makes only that query matter.
"""

from collections.abc import Callable

from claims.ledger.notes.comparator import utility_from_circuits
from claims.ledger.notes.lotteries import (
    Lottery,
    chances_are_a_law,
    circuit_chance,
    circuit_utility,
    coin_toss,
    common_favourite_beats_lottery,
    distortion_from_one_circuit,
    has_enough_queries,
    hidden_favourites,
    is_lottery,
    is_positive,
    is_randomized_linear_learner,
    lottery_distortion_at_least,
    lottery_misses_favourites,
    lottery_utility,
    lottery_utility_by_chances,
    query_rate_above_zero,
    rate_gives_enough_queries,
    weighted_sum_below,
)
from claims.ledger.notes.model import (
    Model,
    Routing,
    distortion_at_least,
    expected_utility,
    has_linear_profile,
    is_bounded_utility,
    is_linear_learner,
    is_model,
    is_routing,
    is_separated,
    is_strict,
    is_utility,
    linear_profile,
    query_rate,
    two_circuits,
    worth,
)
from claims.library.sums import some_term_at_most_mean, term_below_sum
from claims.notation import (
    Real,
    ceil,
    claim,
    definition,
    every,
    example,
    exists,
    given,
    implies,
    lemma,
    maps,
    shape,
    show,
)


@definition
def spike(m: int, k: int, favourite: int, i: int) -> Real:
    """1 for the favourite, and distinct values of at most 1/(4k) for the other circuits."""
    return 1 if i == favourite else (i + 1) / (4 * k * m)


@definition
def stake(N: int, k: int, decisive: int, q: int) -> Real:
    """How much query q matters: 1 if it is the decisive one, and else 1/(4kN)."""
    return 1 if q == decisive else 1 / (4 * k * N)


@definition
def has_spikes(model: Model, u: list[list[Real]], f: list[int], k: int, decisive: int) -> bool:
    """At each query q, u is the spike at f(q), scaled by the query's stake."""
    return all(
        worth(model, u, q, i) == stake(model.N, k, decisive, q) * spike(model.m, k, f[q], i)
        for q in range(model.N)
        for i in range(model.m)
    )


@lemma
def spike_bounds(m: int, k: int, favourite: int, i: int) -> None:
    """A spike is positive, at most 1, and at most 1/(4k) away from the favourite."""
    given(some_label=k >= 1, circuit=0 <= i < m)
    show(0 < spike(m, k, favourite, i) <= 1)
    show(implies(i != favourite, spike(m, k, favourite, i) <= 1 / (4 * k)))


@lemma
def spike_has_no_ties(m: int, k: int, favourite: int, a: int, b: int) -> None:
    """Different circuits have different values."""
    given(some_label=k >= 1, circuits=0 <= a < m and 0 <= b < m, distinct=a != b)
    show(spike(m, k, favourite, a) != spike(m, k, favourite, b))


@lemma
def stake_bounds(N: int, k: int, decisive: int, q: int) -> None:
    """A stake lies in (0, 1]."""
    given(some_query=N >= 1, some_label=k >= 1)
    show(0 < stake(N, k, decisive, q) <= 1)


@lemma
def scaled_pair(s: Real, a: Real, b: Real) -> None:
    """Scaling two values in (0, 1] keeps them there, and keeps their ratio."""
    given(scale=0 < s <= 1, values=0 < a <= 1 and 0 < b <= 1)
    show(0 < s * a <= 1, implies(a != b, s * a != s * b), s * a / (s * a + s * b) == a / (a + b))


@lemma
def spiked_utility(model: Model, f: list[int], k: int, decisive: int) -> None:
    """The scaled spikes are a tie-free utility, whose linear-link profile ignores the stakes."""
    N = model.N
    m = model.m
    given(valid=is_model(model), separated=is_separated(model))
    given(some_label=k >= 1, labels=f in maps(N, k))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_positive(model, u), is_strict(model, u))
    show(has_linear_profile(model, u), has_spikes(model, u, f, k, decisive))
    show(
        all(
            worth(model, u, q, a) / (worth(model, u, q, a) + worth(model, u, q, b))
            == spike(m, k, f[q], a) / (spike(m, k, f[q], a) + spike(m, k, f[q], b))
            for q in range(N)
            for a in range(m)
            for b in range(m)
        )
    )
    example(model=two_circuits(), f=[0], k=1, decisive=0, u=[[1, 1 / 4]])

    def value(q: int, i: int) -> Real:
        return stake(N, k, decisive, q) * spike(m, k, f[q], i)

    for q in range(N):
        stake_bounds(N, k, decisive, q)
        for a in range(m):
            spike_bounds(m, k, f[q], a)
            scaled_pair(stake(N, k, decisive, q), spike(m, k, f[q], a), 1)
            assert 0 < value(q, a) <= 1
    u = utility_from_circuits(model, value)
    assert is_positive(model, u)
    for q in range(N):
        stake_bounds(N, k, decisive, q)
        for a in range(m):
            for b in range(m):
                spike_bounds(m, k, f[q], a)
                spike_bounds(m, k, f[q], b)
                scaled_pair(stake(N, k, decisive, q), spike(m, k, f[q], a), spike(m, k, f[q], b))
                if a != b:
                    spike_has_no_ties(m, k, f[q], a, b)
                first = worth(model, u, q, a)
                second = worth(model, u, q, b)
                assert first == value(q, a) and second == value(q, b)
                odds = spike(m, k, f[q], a) / (spike(m, k, f[q], a) + spike(m, k, f[q], b))
                assert implies(a != b, first != second) and first / (first + second) == odds
    return u


@lemma
def spike_gain(P: Callable[[int], Real], m: int, k: int, favourite: int) -> None:
    """A law P on the circuits earns at most 1 from a spike, and at most P(favourite) + 1/(4k)."""
    given(some_label=k >= 1, circuit=0 <= favourite < m)
    given(law=all(P(i) >= 0 for i in range(m)) and sum(P(i) for i in range(m)) == 1)
    gain = sum(P(i) * spike(m, k, favourite, i) for i in range(m))
    show(gain <= 1, gain <= P(favourite) + 1 / (4 * k))
    example(P=lambda i: 1 / 2, m=2, k=1, favourite=0)
    for i in range(m):
        spike_bounds(m, k, favourite, i)
    weighted_sum_below(P, lambda i: spike(m, k, favourite, i), 1, m)
    assert gain <= sum((P(i) if i == favourite else 0) + P(i) / (4 * k) for i in range(m))


@lemma
def spiked_totals(
    model: Model, u: list[list[Real]], lottery: Lottery, f: list[int], k: int, decisive: int
) -> None:
    """The decisive query's favourite earns 1 in all, and a lottery its chance there plus 1/(2k)."""
    N = model.N
    m = model.m
    given(valid=is_model(model), utility=is_utility(model, u), drawn=is_lottery(model, lottery))
    given(few_labels=1 <= k <= m, labels=f in maps(N, k), query=0 <= decisive < N)
    given(positive=is_positive(model, u), spiked=has_spikes(model, u, f, k, decisive))
    hit = circuit_chance(model, lottery, decisive, f[decisive])
    show(circuit_utility(model, u, f[decisive]) >= 1 / N)
    show(lottery_utility(model, u, lottery) <= (hit + 1 / (2 * k)) / N)
    example(model=two_circuits(), u=[[1, 1 / 4]], lottery=coin_toss(), f=[0], k=1, decisive=0)

    def P(q: int, i: int) -> Real:
        return circuit_chance(model, lottery, q, i)

    def gain(q: int) -> Real:
        return sum(P(q, i) * worth(model, u, q, i) for i in range(m))

    term_below_sum(lambda q: worth(model, u, q, f[decisive]), decisive, 0, N)
    small = 1 / (4 * k * N)
    for q in range(N):
        chances_are_a_law(model, lottery, q)
        spike_gain(lambda i: P(q, i), m, k, f[q])
        unscaled = sum(P(q, i) * spike(m, k, f[q], i) for i in range(m))
        if q == decisive:
            assert gain(q) == unscaled
        else:
            assert gain(q) == small * unscaled <= small
        assert gain(q) <= (hit + 1 / (4 * k) if q == decisive else 0) + small
    lottery_utility_by_chances(model, u, lottery)


@lemma
def third_suffices(N: int, k: int, T: Real, hit: Real, attained: Real) -> None:
    """For k ≥ T, the learner's share 9/(4T) + 1/(2k) is at most 3/T."""
    given(some_query=N >= 1, ceiling=0 < T <= k, rare=hit <= 9 * N / (4 * T) / N)
    given(share=attained <= (hit + 1 / (2 * k)) / N)
    show(T / 3 * attained <= 1 / N)


@lemma
def linear_learner_answers(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Lottery], u: list[list[Real]]
) -> None:
    """The learner's answer is a lottery wherever the linear link applies."""
    given(valid=is_model(model), learns=is_randomized_linear_learner(model, learner))
    given(utility=is_bounded_utility(model, u), linear=has_linear_profile(model, u))
    show(is_lottery(model, learner(model, linear_profile(model, u))))
    example(model=two_circuits(), learner=lambda _, seen: coin_toss(), u=[[1, 0]])


@lemma
def one_circuit_beats_linear_learner(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Lottery], T: Real
) -> None:
    """Under some tie-free positive utility, one circuit earns T/3 times what the learner does."""
    N = model.N
    given(valid=is_model(model), separated=is_separated(model))
    given(learns=is_randomized_linear_learner(model, learner), positive=T > 0)
    given(in_range=implies(T > 3, T <= model.m and has_enough_queries(N, model.r, model.p, T)))
    u: list[list[Real]] = exists()
    j: int = exists()
    answer = learner(model, linear_profile(model, u))
    show(is_bounded_utility(model, u), is_positive(model, u), is_strict(model, u))
    show(has_linear_profile(model, u), is_lottery(model, answer), 0 <= j < model.m)
    show(T / 3 * lottery_utility(model, u, answer) <= circuit_utility(model, u, j))
    example(model=two_circuits(), learner=lambda _, seen: coin_toss(), T=3, u=[[1, 1 / 2]], j=0)
    if T <= 3:
        u = spiked_utility(model, [0 for q in range(N)], 1, 0)
        lottery = learner(model, linear_profile(model, u))
        linear_learner_answers(model, learner, u)
        for q in range(N):
            stake_bounds(N, 1, 0, q)
            for i in range(model.m):
                spike_bounds(model.m, 1, 0, i)
                assert worth(model, u, q, i) <= stake(N, 1, 0, q) == worth(model, u, q, 0)
                assert worth(model, u, q, i) <= worth(model, u, q, 0)
        common_favourite_beats_lottery(model, u, lottery, 0, T / 3)
        return u, 0
    else:
        k = ceil(T)
        f = hidden_favourites(model, T)
        first = spiked_utility(model, f, k, 0)
        lottery = learner(model, linear_profile(model, first))
        linear_learner_answers(model, learner, first)
        lottery_misses_favourites(model, lottery, f, k, 9 * N / (4 * T))
        decisive = some_term_at_most_mean(lambda q: circuit_chance(model, lottery, q, f[q]), 0, N)
        u = spiked_utility(model, f, k, decisive)
        same = learner(model, linear_profile(model, u))
        linear_learner_answers(model, learner, u)
        assert linear_profile(model, u) == linear_profile(model, first)
        assert lottery_utility(model, u, same) == lottery_utility(model, u, lottery)
        spiked_totals(model, u, lottery, f, k, decisive)
        hit = circuit_chance(model, lottery, decisive, f[decisive])
        third_suffices(N, k, T, hit, lottery_utility(model, u, lottery))
        return u, f[decisive]


@claim(source="ours, on notes, Theorem 19")
def randomized_linear_distortion(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Lottery]
) -> None:
    """Every randomised linear-score learner has Dist ≥ min(m, R)/3 under some tie-free utility.

    `one_circuit_beats_linear_learner` has the general form.
    """
    given(valid=is_model(model), separated=is_separated(model))
    given(learns=is_randomized_linear_learner(model, learner))
    u: list[list[Real]] = exists()
    R = query_rate(model.N, model.r, model.p)
    T = min(model.m, R)
    show(is_bounded_utility(model, u), is_strict(model, u), has_linear_profile(model, u))
    show(lottery_distortion_at_least(model, u, learner(model, linear_profile(model, u)), T / 3))
    example(model=two_circuits(), learner=lambda _, seen: coin_toss(), u=[[1, 1 / 2]])
    query_rate_above_zero(model.N, model.r, model.p)
    if T > 3:
        rate_gives_enough_queries(model.N, model.r, model.p, T)
    u, j = one_circuit_beats_linear_learner(model, learner, T)
    distortion_from_one_circuit(model, u, learner(model, linear_profile(model, u)), j, T / 3)
    return u


@definition
def certainty(routing: Routing) -> Lottery:
    """The lottery that always draws this routing."""
    r = shape(routing.h)[0]
    m = shape(routing.h)[1]
    return Lottery(
        weights=[1],
        encoders=[routing.encoder],
        routers=[[[routing.h[z][j] for j in range(m)] for z in range(r)] for t in range(1)],
    )


@lemma
def certainty_is_a_lottery(model: Model, u: list[list[Real]], routing: Routing) -> None:
    """A routing is a lottery with one draw, and earns the same."""
    given(valid=is_model(model), utility=is_utility(model, u), routes=is_routing(model, routing))
    show(is_lottery(model, certainty(routing)))
    show(lottery_utility(model, u, certainty(routing)) == expected_utility(model, u, routing))
    example(model=two_circuits(), u=[[1, 0]], routing=two_circuits().pretrained)


@claim(source="notes, Theorem 19")
def theorem_19(model: Model, learner: Callable[[Model, list[list[list[Real]]]], Routing]) -> None:
    """Every linear-score learner has Dist ≥ min(m, R)/3 under some utility with values in [0, 1].

    The notes give no proof, and state the rate up to a constant and logarithmic factors. The
    constant, the absence of logarithms and of ties, and the proof are ours.
    """
    given(valid=is_model(model), separated=is_separated(model))
    given(learns=is_linear_learner(model, learner))
    u: list[list[Real]] = exists()
    R = query_rate(model.N, model.r, model.p)
    T = min(model.m, R)
    show(is_bounded_utility(model, u), is_strict(model, u), has_linear_profile(model, u))
    show(distortion_at_least(model, u, learner(model, linear_profile(model, u)), T / 3))
    example(model=two_circuits(), learner=lambda known, seen: known.pretrained, u=[[1, 1 / 2]])
    for v in every(list[list[Real]]):
        if is_bounded_utility(model, v) and has_linear_profile(model, v):
            certainty_is_a_lottery(model, v, learner(model, linear_profile(model, v)))
    u = randomized_linear_distortion(model, lambda known, seen: certainty(learner(known, seen)))
    certainty_is_a_lottery(model, u, learner(model, linear_profile(model, u)))
    return u


@definition
def one_fibre_model(N: int, m: int) -> Model:
    """A model for examples: circuit j always answers j, and all queries share a representation."""
    return Model(
        N=N,
        Y=m,
        m=m,
        r=1,
        p=1,
        circuits=[[j for q in range(N)] for j in range(m)],
        encoders=[[0 for q in range(N)] for e in range(1)],
        pretrained=Routing(encoder=0, h=[[1 / m for j in range(m)] for z in range(1)]),
    )


@claim(source="notes, Remark 20")
def remark_20(model: Model, learner: Callable[[Model, list[list[list[Real]]]], Routing]) -> None:
    """With R ≥ m, Dist ≥ m/3: the rate of the preprint's main text, with no logarithmic loss.

    The notes say that removing the loss needs a further argument, and give none. The condition
    R ≥ m is ours: the notes do not give the preprint's regime.
    """
    given(valid=is_model(model), separated=is_separated(model))
    given(learns=is_linear_learner(model, learner))
    given(many_queries=query_rate(model.N, model.r, model.p) >= model.m)
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_strict(model, u), has_linear_profile(model, u))
    show(distortion_at_least(model, u, learner(model, linear_profile(model, u)), model.m / 3))
    example(
        model=one_fibre_model(9, 2),
        learner=lambda known, seen: known.pretrained,
        u=[[1 / (j + 1) for j in range(2)] for q in range(9)],
    )
    u = theorem_19(model, learner)
    return u
