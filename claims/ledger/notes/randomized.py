"""Our extension of Theorem 13 to randomised learners, with the constant 1/4 in place of 1/80.

Each query q gets a favourite f(q) among k circuits. For each label j there is a utility that
peaks at circuit j where f(q) = j, and is almost flat elsewhere. All k have the same profile, so
the learner gives all the same lottery, and on one of them it does badly.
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
    is_randomized_learner,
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
    is_bounded_utility,
    is_model,
    is_separated,
    is_strict,
    is_unit_sum,
    is_utility,
    profile,
    query_rate,
    two_circuits,
    worth,
)
from claims.library.sums import some_term_at_most_mean, sum_exchange, term_below_sum
from claims.notation import (
    Real,
    ceil,
    claim,
    definition,
    example,
    exists,
    given,
    implies,
    lemma,
    maps,
    show,
    sqrt,
)


@definition
def precedence(m: int, favourite: int, i: int) -> int:
    """Larger is better: the favourite comes first, and the rest by falling index."""
    return i + 1 + (m if i == favourite else 0)


@definition
def peak(m: int, favourite: int, j: int, i: int) -> Real:
    """All weight on circuit j where it is the favourite, and equal weights elsewhere."""
    return (1 if i == j else 0) if favourite == j else 1 / m


@definition
def peaked_score(m: int, k: int, favourite: int, j: int, i: int) -> Real:
    """The peak, with ties broken by at most 1/(km)."""
    return peak(m, favourite, j, i) + precedence(m, favourite, i) / (2 * k * m * m)


@lemma
def peaked_score_bounds(m: int, k: int, favourite: int, j: int, i: int) -> None:
    """Breaking ties adds something, and at most 1/(km)."""
    given(some_label=k >= 1, circuit=0 <= i < m)
    base = peak(m, favourite, j, i)
    show(0 <= base < peaked_score(m, k, favourite, j, i) <= base + 1 / (k * m))


@lemma
def peaked_score_order(m: int, k: int, favourite: int, j: int, a: int, b: int, Z: Real) -> None:
    """Whatever j is, the scores follow the order of precedence."""
    given(some_label=k >= 1, circuits=0 <= a < m and 0 <= b < m, positive=Z > 0)
    given(precedes=precedence(m, favourite, a) > precedence(m, favourite, b))
    show(peaked_score(m, k, favourite, j, a) / Z > peaked_score(m, k, favourite, j, b) / Z)


@lemma
def peaked_score_total(m: int, k: int) -> None:
    """The scores of a query have the same total Z, whatever its favourite and j are."""
    given(few_labels=1 <= k <= m)
    Z: Real = exists()
    show(Z > 0)
    show(
        all(
            sum(peaked_score(m, k, favourite, j, i) for i in range(m)) == Z
            for favourite in range(k)
            for j in range(k)
        )
    )
    example(m=1, k=1, Z=2)
    Z = 1 + (sum(i + 1 for i in range(m)) + m) / (2 * k * m * m)
    return Z


@definition
def follows_precedence(model: Model, u: list[list[Real]], f: list[int]) -> bool:
    """At each query q, u ranks the circuits in the order of precedence for the favourite f(q)."""
    return all(
        (worth(model, u, q, a) > worth(model, u, q, b))
        == (precedence(model.m, f[q], a) > precedence(model.m, f[q], b))
        for q in range(model.N)
        for a in range(model.m)
        for b in range(model.m)
    )


@lemma
def peaked_score_utility(model: Model, f: list[int], k: int, j: int, Z: Real) -> None:
    """The scores, divided by their total, are a strict unit-sum utility."""
    m = model.m
    given(valid=is_model(model), separated=is_separated(model), labels=f in maps(model.N, k))
    given(label=0 <= j < k <= m, positive=Z > 0)
    given(
        total=all(
            sum(peaked_score(m, k, f[q], j, i) for i in range(m)) == Z for q in range(model.N)
        )
    )
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_positive(model, u), is_strict(model, u))
    show(is_unit_sum(model, u), follows_precedence(model, u, f))
    show(
        all(
            worth(model, u, q, i) == peaked_score(m, k, f[q], j, i) / Z
            for q in range(model.N)
            for i in range(m)
        )
    )
    example(model=two_circuits(), f=[0], k=1, j=0, Z=13 / 8, u=[[11 / 13, 2 / 13]])

    def score(q: int, i: int) -> Real:
        return peaked_score(m, k, f[q], j, i)

    for q in range(model.N):
        for i in range(m):
            peaked_score_bounds(m, k, f[q], j, i)
        for i in range(m):
            term_below_sum(lambda a: score(q, a), i, 0, m)
    u = utility_from_circuits(model, lambda q, i: score(q, i) / Z)
    for q in range(model.N):
        assert sum(worth(model, u, q, i) for i in range(m)) == sum(
            score(q, i) / Z for i in range(m)
        )
    for q in range(model.N):
        for a in range(m):
            for b in range(m):
                if precedence(m, f[q], a) > precedence(m, f[q], b):
                    peaked_score_order(m, k, f[q], j, a, b, Z)
    return u


@lemma
def peaked_gains(P: Callable[[int], Real], m: int, k: int, favourite: int) -> None:
    """Over all k peaks, a law P on the circuits scores at most P(favourite) + k/m."""
    given(label=0 <= favourite < k <= m)
    given(law=all(P(i) >= 0 for i in range(m)) and sum(P(i) for i in range(m)) == 1)
    show(
        sum(P(i) * peaked_score(m, k, favourite, j, i) for j in range(k) for i in range(m))
        <= P(favourite) + k / m
    )
    example(P=lambda i: 1 / 2, m=2, k=2, favourite=0)
    for j in range(k):
        for i in range(m):
            peaked_score_bounds(m, k, favourite, j, i)
        weighted_sum_below(
            P,
            lambda i: peaked_score(m, k, favourite, j, i) - peak(m, favourite, j, i),
            1 / (k * m),
            m,
        )


@lemma
def some_peak_is_missed(
    P: Callable[[int, int], Real], f: list[int], N: int, m: int, k: int, U: Real, c: Real
) -> None:
    """If P finds at most U favourites, some circuit j scores c times as much on its own peak."""
    given(few_labels=1 <= k <= m, labels=f in maps(N, k), ratio=c >= 0 and c * (U + N * k / m) <= N)
    given(nonnegative=all(P(q, i) >= 0 for q in range(N) for i in range(m)))
    given(laws=all(sum(P(q, i) for i in range(m)) == 1 for q in range(N)))
    given(misses=sum(P(q, f[q]) for q in range(N)) <= U)
    j: int = exists()
    show(0 <= j < k)
    show(
        c * sum(P(q, i) * peaked_score(m, k, f[q], j, i) for q in range(N) for i in range(m))
        <= sum(peaked_score(m, k, f[q], j, j) for q in range(N))
    )
    example(P=lambda q, i: 1 / 2, f=[0], N=1, m=2, k=1, U=1 / 2, c=1, j=0)

    def gain(q: int, a: int) -> Real:
        return sum(P(q, i) * peaked_score(m, k, f[q], a, i) for i in range(m))

    def own(q: int, a: int) -> Real:
        return peaked_score(m, k, f[q], a, a)

    for q in range(N):
        peaked_gains(lambda i: P(q, i), m, k, f[q])
    assert sum(gain(q, a) for q in range(N) for a in range(k)) <= U + N * k / m
    for q in range(N):
        for a in range(k):
            peaked_score_bounds(m, k, f[q], a, a)
        peaked_score_bounds(m, k, f[q], f[q], f[q])
        assert sum(own(q, a) for a in range(k)) >= 1
    sum_exchange(gain, 0, N, 0, k)
    sum_exchange(own, 0, N, 0, k)

    def excess(a: int) -> Real:
        return c * sum(gain(q, a) for q in range(N)) - sum(own(q, a) for q in range(N))

    assert sum(excess(a) for a in range(k)) <= 0
    j = some_term_at_most_mean(excess, 0, k)
    return j


@lemma
def scaled_values_beat_lottery(
    model: Model,
    u: list[list[Real]],
    lottery: Lottery,
    v: Callable[[int, int], Real],
    Z: Real,
    j: int,
    c: Real,
) -> None:
    """A ratio between totals of v is one between mean utilities under u = v/Z."""
    N = model.N
    m = model.m
    given(valid=is_model(model), utility=is_utility(model, u), drawn=is_lottery(model, lottery))
    given(positive=Z > 0, retained=0 <= j < m)
    given(scaled=all(worth(model, u, q, i) == v(q, i) / Z for q in range(N) for i in range(m)))
    W = sum(circuit_chance(model, lottery, q, i) * v(q, i) for q in range(N) for i in range(m))
    given(beats=c * W <= sum(v(q, j) for q in range(N)))
    show(c * lottery_utility(model, u, lottery) <= circuit_utility(model, u, j))
    example(model=two_circuits(), u=[[0, 1]], lottery=coin_toss(), v=lambda q, i: i, Z=1, j=1, c=2)

    def P(q: int, i: int) -> Real:
        return circuit_chance(model, lottery, q, i)

    for q in range(N):
        assert sum(P(q, i) * worth(model, u, q, i) for i in range(m)) == (
            sum(P(q, i) * v(q, i) for i in range(m)) / Z
        )
    assert circuit_utility(model, u, j) == sum(v(q, j) for q in range(N)) / Z / N
    lottery_utility_by_chances(model, u, lottery)


@lemma
def quarter_suffices(N: int, m: int, k: int, T: Real) -> None:
    """For 4 < T ≤ √m and k ≤ T + 1, the learner's share 9/(4T) + k/m is at most 4/T."""
    given(some_query=N >= 1, some_circuit=m >= 1, large=4 < T <= sqrt(m), ceiling=k <= T + 1)
    show(k <= m, T / 4 * (9 * N / (4 * T) + N * k / m) <= N)
    example(N=1, m=25, k=5, T=5)


@lemma
def randomized_learner_answers(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Lottery], u: list[list[Real]]
) -> None:
    """The learner's answer to a strict utility is a lottery."""
    given(valid=is_model(model), learns=is_randomized_learner(model, learner))
    given(utility=is_bounded_utility(model, u), strict=is_strict(model, u))
    show(is_lottery(model, learner(model, profile(model, u))))
    example(model=two_circuits(), learner=lambda _, seen: coin_toss(), u=[[1, 0]])


@lemma
def one_circuit_beats_learner(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Lottery], T: Real
) -> None:
    """Under some strict unit-sum utility, one circuit earns T/4 times what the learner does."""
    N = model.N
    m = model.m
    given(valid=is_model(model), separated=is_separated(model))
    given(learns=is_randomized_learner(model, learner), positive=T > 0)
    given(in_range=implies(T > 4, T <= sqrt(m) and has_enough_queries(N, model.r, model.p, T)))
    u: list[list[Real]] = exists()
    j: int = exists()
    answer = learner(model, profile(model, u))
    show(is_bounded_utility(model, u), is_positive(model, u), is_strict(model, u))
    show(is_unit_sum(model, u), is_lottery(model, answer), 0 <= j < m)
    show(T / 4 * lottery_utility(model, u, answer) <= circuit_utility(model, u, j))
    example(model=two_circuits(), learner=lambda _, seen: coin_toss(), T=4, u=[[2 / 3, 1 / 3]], j=0)
    if T <= 4:
        Z = peaked_score_total(m, 1)
        u = peaked_score_utility(model, [0 for q in range(N)], 1, 0, Z)
        lottery = learner(model, profile(model, u))
        randomized_learner_answers(model, learner, u)
        common_favourite_beats_lottery(model, u, lottery, 0, T / 4)
        return u, 0
    else:
        k = ceil(T)
        U = 9 * N / (4 * T)
        quarter_suffices(N, m, k, T)
        f = hidden_favourites(model, T)
        Z = peaked_score_total(m, k)
        first = peaked_score_utility(model, f, k, 0, Z)
        lottery = learner(model, profile(model, first))
        randomized_learner_answers(model, learner, first)
        lottery_misses_favourites(model, lottery, f, k, U)
        for q in range(N):
            chances_are_a_law(model, lottery, q)
        j = some_peak_is_missed(
            lambda q, i: circuit_chance(model, lottery, q, i), f, N, m, k, U, T / 4
        )
        u = peaked_score_utility(model, f, k, j, Z)
        scaled_values_beat_lottery(
            model, u, lottery, lambda q, i: peaked_score(m, k, f[q], j, i), Z, j, T / 4
        )
        randomized_learner_answers(model, learner, u)
        same = learner(model, profile(model, u))
        assert lottery_utility(model, u, same) == lottery_utility(model, u, lottery)
        return u, j


@claim(source="ours, on notes, Theorem 13")
def randomized_distortion(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Lottery]
) -> None:
    """Every randomised learner has Dist ≥ min(√m, R)/4 under some strict unit-sum utility.

    The notes leave randomised learners open. The utility is chosen before the learner's draw.
    `one_circuit_beats_learner` has the general form, with a positive utility and one constant
    circuit.
    """
    given(valid=is_model(model), separated=is_separated(model))
    given(learns=is_randomized_learner(model, learner))
    u: list[list[Real]] = exists()
    R = query_rate(model.N, model.r, model.p)
    T = min(sqrt(model.m), R)
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(lottery_distortion_at_least(model, u, learner(model, profile(model, u)), T / 4))
    example(model=two_circuits(), learner=lambda _, seen: coin_toss(), u=[[1, 0]])
    query_rate_above_zero(model.N, model.r, model.p)
    if T > 4:
        rate_gives_enough_queries(model.N, model.r, model.p, T)
    u, j = one_circuit_beats_learner(model, learner, T)
    distortion_from_one_circuit(model, u, learner(model, profile(model, u)), j, T / 4)
    return u
