"""The main case in the proof of the notes' Theorem 13, with ε = 1/4.

The labelling is f, and least[z] is the notes' i_z: of the first k circuits, the one that the
learner is least likely to use at representation z.
"""

from collections.abc import Callable

from claims.ledger.notes.comparator import (
    expected_utility_nonnegative,
    ratio_from_product,
    route_below_comparator,
    utility_from_circuits,
)
from claims.ledger.notes.labelling import occupancy, sum_of_minima
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    distortion_at_least,
    expected_utility,
    is_bounded_utility,
    is_model,
    is_nonnegative,
    is_routing,
    is_separated,
    is_unit_sum,
    is_utility,
    ratio_at_least,
    two_circuits,
    worth,
)
from claims.ledger.notes.rank_weights import (
    has_fixed_order,
    place,
    rank_weight,
    rank_weights_bounded,
    rank_weights_sum,
)
from claims.ledger.notes.theorem_13_steps import ratio_chain, ratio_floor
from claims.library.fibres import mixture_at_most, sum_by_fibres
from claims.library.sums import (
    some_term_at_most_mean,
    sum_split,
)
from claims.notation import (
    Real,
    choose,
    claim,
    definition,
    example,
    exists,
    given,
    lemma,
    maps,
    show,
)


@definition(source="notes, Theorem 13")
def is_selected(encoder: list[int], f: list[int], least: list[int], q: int) -> bool:
    """Query q is in the notes' set A: its favourite is the circuit that the learner neglects."""
    return f[q] == least[encoder[q]]


@definition(source="notes, Theorem 13")
def selected_count(encoder: list[int], f: list[int], least: list[int], N: int) -> int:
    """The notes' S."""
    return sum(1 for q in range(N) if is_selected(encoder, f, least, q))


@definition(source="notes, Theorem 13")
def peaked_value(m: int, i: int, selected: bool, j: int) -> Real:
    """Circuit j's utility at a query whose favourite is i."""
    epsilon = 1 / 4
    peak = (1 if j == i else 0) if selected else 1 / m
    return (1 - epsilon) * peak + epsilon * rank_weight(m, i, j)


@definition(source="notes, Theorem 13")
def is_peaked(model: Model, u: list[list[Real]], e: int, f: list[int], least: list[int]) -> bool:
    """u is the utility of the main case, against encoder e."""
    return is_utility(model, u) and all(
        worth(model, u, q, j)
        == peaked_value(model.m, f[q], is_selected(model.encoders[e], f, least, q), j)
        for q in range(model.N)
        for j in range(model.m)
    )


@claim(source="notes, Theorem 13")
def least_likely_circuit(h: Callable[[int], Real], m: int, k: int) -> None:
    """Under a law on m circuits, the least likely of the first k has probability at most 1/k."""
    given(nonnegative=all(h(j) >= 0 for j in range(m)), unit_sum=sum(h(j) for j in range(m)) == 1)
    given(some_label=k >= 1, few_labels=k <= m)
    show(min(h(j) for j in range(k)) <= 1 / k)
    example(h=lambda j: 1 / 3, m=3, k=2)
    sum_split(h, 0, k, m)
    assert sum(h(j) for j in range(k)) <= 1
    i = some_term_at_most_mean(h, 0, k)


@claim(source="notes, Theorem 13")
def many_selected(
    encoder: list[int], f: list[int], least: list[int], N: int, r: int, k: int, D: Real
) -> None:
    """S ≥ N/(2k), by the lower partition bound."""
    given(tables=k >= 1 and encoder in maps(N, r) and len(f) == N and least in maps(r, k))
    given(balanced=sum_of_minima(encoder, f, N, r, k) >= N / k - D, small_slack=k * D <= N / 2)
    show(selected_count(encoder, f, least, N) >= N / (2 * k))
    example(encoder=[0, 0], f=[0, 1], least=[1], N=2, r=1, k=2, D=0)

    def X(z: int, j: int) -> int:
        return occupancy(encoder, f, N, z, j)

    sum_by_fibres(lambda q, z: 1 if f[q] == least[z] else 0, lambda q: encoder[q], r, N)
    assert sum(min(X(z, j) for j in range(k)) for z in range(r)) <= sum(
        X(z, least[z]) for z in range(r)
    )


@claim(source="notes, Theorem 13")
def peaked_row_is_law(m: int, i: int, selected: bool) -> None:
    """Each row lies in [0, 1] and adds up to 1."""
    given(several=m >= 2, favourite=0 <= i < m)
    show(all(0 <= peaked_value(m, i, selected, j) <= 1 for j in range(m)))
    show(sum(peaked_value(m, i, selected, j) for j in range(m)) == 1)
    for j in range(m):
        rank_weights_bounded(m, i, j)
    rank_weights_sum(m, i)


@claim(source="notes, Theorem 13")
def peaked_row_keeps_order(m: int, i: int, selected: bool, a: int, b: int) -> None:
    """Each row induces exactly the fixed order."""
    given(several=m >= 2, retained=a >= 0 and b >= 0)
    show(
        (peaked_value(m, i, selected, a) > peaked_value(m, i, selected, b))
        == (place(i, a) < place(i, b))
    )


@lemma
def peaked_row_mean(h: Callable[[int], Real], m: int, i: int, selected: bool) -> None:
    """What a law on the circuits earns at one query."""
    given(nonnegative=all(h(j) >= 0 for j in range(m)), unit_sum=sum(h(j) for j in range(m)) == 1)
    given(several=m >= 2, favourite=0 <= i < m)
    earned = sum(h(j) * peaked_value(m, i, selected, j) for j in range(m))
    show(earned <= 3 / 4 * (h(i) if selected else 1 / m) + 1 / (2 * m))
    example(h=lambda j: 1 / 2, m=2, i=0, selected=True)
    for j in range(m):
        rank_weights_bounded(m, i, j)
    mixture_at_most(h, lambda j: rank_weight(m, i, j), 2 / m, m)


@claim(source="notes, Theorem 13")
def learner_earns_little(
    model: Model, u: list[list[Real]], routing: Routing, f: list[int], least: list[int], k: int
) -> None:
    """W ≤ (1 - ε)S/k + (1 - ε)(N - S)/m + 2εN/m ≤ S/k + 2N/m."""
    N = model.N
    m = model.m
    given(valid=is_model(model) and is_routing(model, routing) and m >= 2)
    given(labels=1 <= k <= m and f in maps(N, k) and least in maps(model.r, k))
    given(neglected=all(routing.h[z][least[z]] <= 1 / k for z in range(model.r)))
    given(peaked=is_peaked(model, u, routing.encoder, f, least))
    encoder = model.encoders[routing.encoder]
    S = selected_count(encoder, f, least, N)
    epsilon = 1 / 4
    middle = (1 - epsilon) * S / k + (1 - epsilon) * (N - S) / m + 2 * epsilon * N / m
    show(N * expected_utility(model, u, routing) <= middle <= S / k + 2 * N / m)
    example(
        model=two_circuits(), u=[[1, 0]], routing=two_circuits().pretrained, f=[0], least=[0], k=2
    )

    def in_set(q: int) -> int:
        return 1 if is_selected(encoder, f, least, q) else 0

    for q in range(N):
        z = encoder[q]
        selected = is_selected(encoder, f, least, q)
        peaked_row_mean(lambda j: routing.h[z][j], m, f[q], selected)
        earned = sum(routing.h[z][j] * worth(model, u, q, j) for j in range(m))
        assert earned == sum(routing.h[z][j] * peaked_value(m, f[q], selected, j) for j in range(m))
        assert earned <= 3 / 4 * (in_set(q) / k + (1 - in_set(q)) / m) + 1 / (2 * m)


@claim(source="notes, Theorem 13")
def comparator_earns_much(
    model: Model, u: list[list[Real]], e: int, f: list[int], least: list[int]
) -> None:
    """The comparator's total is at least S/2."""
    N = model.N
    m = model.m
    given(valid=is_model(model) and 0 <= e < model.p and m >= 2)
    given(labels=f in maps(N, m) and least in maps(model.r, m))
    given(peaked=is_peaked(model, u, e, f, least))
    encoder = model.encoders[e]
    S = selected_count(encoder, f, least, N)
    show(N * comparator(model, u) >= S / 2)
    example(model=two_circuits(), u=[[1, 0]], e=0, f=[0], least=[0])

    def earned(q: int) -> Real:
        return worth(model, u, q, least[encoder[q]])

    for q in range(N):
        j = least[encoder[q]]
        rank_weights_bounded(m, f[q], j)
    route_below_comparator(model, u, e, least)
    assert S / 2 <= sum(earned(q) for q in range(N)) <= N * comparator(model, u)


@lemma
def peaked_utility(model: Model, e: int, f: list[int], least: list[int]) -> None:
    """Under separation the peaked values are those of a unit-sum utility with the fixed order."""
    m = model.m
    given(valid=is_model(model) and 0 <= e < model.p and m >= 2, separated=is_separated(model))
    given(labels=f in maps(model.N, m) and len(least) == model.r)
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_peaked(model, u, e, f, least))
    show(is_nonnegative(model, u), is_unit_sum(model, u), has_fixed_order(model, u, f))
    example(model=two_circuits(), e=0, f=[0], least=[0], u=[[1, 0]])

    def selected(q: int) -> bool:
        return is_selected(model.encoders[e], f, least, q)

    for q in range(model.N):
        peaked_row_is_law(m, f[q], selected(q))
    peaked = utility_from_circuits(model, lambda q, j: peaked_value(m, f[q], selected(q), j))
    for q in range(model.N):
        assert sum(worth(model, peaked, q, j) for j in range(m)) == 1
    for q in range(model.N):
        for a in range(m):
            for b in range(m):
                peaked_row_keeps_order(m, f[q], selected(q), a, b)
    return peaked


@lemma
def ratio_from_totals(best: Real, attained: Real, S: Real, N: int, k: int, m: int) -> None:
    """The two totals and S ≥ N/(2k) give a ratio of at least k/10."""
    given(sizes=N >= 1 and m >= 1 and k >= 2 and k**2 <= m, selected=S >= N / (2 * k))
    given(high=N * best >= S / 2, low=attained >= 0 and N * attained <= S / k + 2 * N / m)
    show(ratio_at_least(best, attained, k / 10))
    example(best=1, attained=1, S=1, N=1, k=2, m=4)
    # The automation needs none of this, but these are the notes' steps, and they are what we check.
    W = S / k + 2 * N / m
    assert S > 0
    assert W > 0
    ratio_chain(S, N, k, m)
    ratio_floor(k, m)
    assert (S / 2) / W >= k / 10
    assert k / 10 * (N * attained) <= k / 10 * W <= S / 2
    assert best > 0
    assert k / 10 * attained <= best
    ratio_from_product(best, attained, k / 10)


@lemma
def main_case(model: Model, routing: Routing, f: list[int], k: int, D: Real) -> None:
    """Against any routing, some utility with the fixed order has distortion at least k/10."""
    N = model.N
    r = model.r
    m = model.m
    e = routing.encoder
    given(valid=is_model(model), separated=is_separated(model), routes=is_routing(model, routing))
    given(labels=k >= 2 and k**2 <= m and f in maps(N, k), small_slack=k * D <= N / 2)
    given(balanced=sum_of_minima(model.encoders[e], f, N, r, k) >= N / k - D)
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_unit_sum(model, u), has_fixed_order(model, u, f))
    show(distortion_at_least(model, u, routing, k / 10))
    example(
        model=Model(
            N=2,
            Y=4,
            m=4,
            r=1,
            p=1,
            circuits=[[j for q in range(2)] for j in range(4)],
            encoders=[[0, 0]],
            pretrained=Routing(encoder=0, h=[[1, 0, 0, 0]]),
        ),
        routing=Routing(encoder=0, h=[[1, 0, 0, 0]]),
        f=[0, 1],
        k=2,
        D=0,
        u=[[15 / 48, 13 / 48, 11 / 48, 9 / 48], [2 / 24, 21 / 24, 1 / 24, 0]],
    )

    def lowest(z: int) -> Real:
        return min(routing.h[z][j] for j in range(k))

    least = [choose(j for j in range(k) if routing.h[z][j] == lowest(z)) for z in range(r)]
    for z in range(r):
        least_likely_circuit(lambda j: routing.h[z][j], m, k)
        assert 0 <= least[z] < k and routing.h[z][least[z]] <= 1 / k
    peaked = peaked_utility(model, e, f, least)
    many_selected(model.encoders[e], f, least, N, r, k, D)
    learner_earns_little(model, peaked, routing, f, least, k)
    comparator_earns_much(model, peaked, e, f, least)
    expected_utility_nonnegative(model, peaked, routing)
    S = selected_count(model.encoders[e], f, least, N)
    ratio_from_totals(
        comparator(model, peaked), expected_utility(model, peaked, routing), S, N, k, m
    )
    return peaked
