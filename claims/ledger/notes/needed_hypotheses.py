"""Hypotheses whose loss the search cannot judge, or would judge on an unfair instance.

The notes' circuits form a set, so a model that shows separation to be needed must have distinct
circuits that agree at some query, and not one circuit twice.
"""

from collections.abc import Callable

from claims.ledger.notes.collisions import (
    first_majority_is_enough,
    first_majority_learns,
    follow_first_majority,
)
from claims.ledger.notes.comparator import distortion_at_least_one
from claims.ledger.notes.favourites import (
    distinct_responses,
    distinct_responses_are_separated,
)
from claims.ledger.notes.labelling import (
    greedy_labelling,
    greedy_potential_bound,
    labelling_potential,
    sum_of_maxima,
)
from claims.ledger.notes.lotteries import (
    Lottery,
    is_randomized_learner,
    is_randomized_linear_learner,
    lottery_distortion_at_least,
)
from claims.ledger.notes.model import (
    Model,
    Routing,
    distortion_at_least,
    has_linear_profile,
    is_bounded_utility,
    is_learner,
    is_linear_learner,
    is_model,
    is_routing,
    is_separated,
    is_strict,
    is_unit_sum,
    is_utility,
    linear_profile,
    profile,
    query_rate,
    two_circuits,
    worth,
)
from claims.ledger.notes.randomized import randomized_distortion
from claims.ledger.notes.theorem_13 import corollary_14
from claims.ledger.notes.theorem_19 import randomized_linear_distortion, remark_20
from claims.notation import (
    Real,
    counterexample,
    definition,
    exists,
    given,
    log,
    maps,
    refuted,
    shape,
    show,
    sqrt,
)


@definition
def one_collision(N: int) -> Model:
    """Two circuits that give the same response to query 0, and to no other."""
    return Model(
        N=N,
        Y=2,
        m=2,
        r=1,
        p=1,
        circuits=[[j if q > 0 else 0 for q in range(N)] for j in range(2)],
        encoders=[[0 for q in range(N)] for e in range(1)],
        pretrained=Routing(encoder=0, h=[[1, 0]]),
    )


@definition
def first_circuit_surely() -> Lottery:
    """The lottery that always routes to the first of two circuits."""
    return Lottery(weights=[1], encoders=[0], routers=[[[1, 0]]])


@refuted(source="ours, on notes, Corollary 14", weakens=corollary_14, drops="separated")
def corollary_14_without_separation(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Routing]
) -> None:
    """Corollary 14 holds without separation.

    Where two circuits give one response, no utility is strict, however many the queries.
    """
    given(valid=is_model(model), learns=is_learner(model, learner))
    given(growth=query_rate(model.N, model.r, model.p) >= sqrt(model.m))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(distortion_at_least(model, u, learner(model, profile(model, u)), sqrt(model.m) / 80))
    counterexample(model=one_collision(6), learner=lambda start, prefers: start.pretrained)
    assert worth(model, u, 0, 0) == worth(model, u, 0, 1)
    assert not is_strict(model, u)


@refuted(source="ours, on notes, Remark 20", weakens=remark_20, drops="separated")
def remark_20_without_separation(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Routing]
) -> None:
    """Remark 20's bound holds without separation.

    Where two circuits give one response, every utility has a tie, however many the queries.
    """
    given(valid=is_model(model), learns=is_linear_learner(model, learner))
    given(many_queries=query_rate(model.N, model.r, model.p) >= model.m)
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_strict(model, u), has_linear_profile(model, u))
    show(distortion_at_least(model, u, learner(model, linear_profile(model, u)), model.m / 3))
    counterexample(model=one_collision(9), learner=lambda start, seen: start.pretrained)
    assert worth(model, u, 0, 0) == worth(model, u, 0, 1)
    assert not is_strict(model, u)


@refuted(source="ours, on notes, Theorem 13", weakens=randomized_distortion, drops="separated")
def randomized_distortion_without_separation(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Lottery]
) -> None:
    """The bound for randomised learners holds without separation.

    Where two circuits give one response, no utility is strict.
    """
    given(valid=is_model(model), learns=is_randomized_learner(model, learner))
    u: list[list[Real]] = exists()
    R = query_rate(model.N, model.r, model.p)
    T = min(sqrt(model.m), R)
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(lottery_distortion_at_least(model, u, learner(model, profile(model, u)), T / 4))
    counterexample(model=one_collision(2), learner=lambda start, prefers: first_circuit_surely())
    assert worth(model, u, 0, 0) == worth(model, u, 0, 1)
    assert not is_strict(model, u)


@refuted(
    source="ours, on notes, Theorem 19", weakens=randomized_linear_distortion, drops="separated"
)
def randomized_linear_distortion_without_separation(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Lottery]
) -> None:
    """The randomised linear-link bound holds without separation.

    Where two circuits give one response, every utility has a tie.
    """
    given(valid=is_model(model), learns=is_randomized_linear_learner(model, learner))
    u: list[list[Real]] = exists()
    R = query_rate(model.N, model.r, model.p)
    T = min(model.m, R)
    show(is_bounded_utility(model, u), is_strict(model, u), has_linear_profile(model, u))
    show(lottery_distortion_at_least(model, u, learner(model, linear_profile(model, u)), T / 3))
    counterexample(model=one_collision(2), learner=lambda start, seen: first_circuit_surely())
    assert worth(model, u, 0, 0) == worth(model, u, 0, 1)
    assert not is_strict(model, u)


@refuted(
    source="ours, on notes, Definition 10", weakens=distortion_at_least_one, drops="nonnegative"
)
def distortion_at_least_one_with_negative_utilities(
    model: Model, u: list[list[Real]], routing: Routing
) -> None:
    """Dist ≥ 1 for utilities of any sign.

    A routing that earns a negative utility has no distortion at all.
    """
    given(valid=is_model(model), utility=is_utility(model, u), routes=is_routing(model, routing))
    given(unit_sum=is_unit_sum(model, u))
    show(distortion_at_least(model, u, routing, 1))
    counterexample(model=two_circuits(), u=[[2, -1]], routing=Routing(encoder=0, h=[[0, 1]]))


@refuted(source="ours, on notes, Remark 20", weakens=remark_20, drops="many_queries")
def remark_20_with_few_queries(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Routing]
) -> None:
    """The bound m/3 holds without R ≥ m.

    With one query, a learner has Dist ≤ 1.
    """
    given(valid=is_model(model), separated=is_separated(model))
    given(learns=is_linear_learner(model, learner))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_strict(model, u), has_linear_profile(model, u))
    show(distortion_at_least(model, u, learner(model, linear_profile(model, u)), model.m / 3))
    counterexample(model=distinct_responses(1, 100, 1), learner=follow_first_majority)

    distinct_responses_are_separated(1, 100, 1)
    first_majority_learns(model)
    if is_bounded_utility(model, u) and has_linear_profile(model, u):
        first_majority_is_enough(model, u, linear_profile(model, u), model.m / 3)


@refuted(source="ours, on notes, Lemma 15", weakens=greedy_potential_bound, drops="sizes")
def greedy_potential_bound_at_any_sizes(
    encoders: list[list[int]], N: int, r: int, p: int, k: int, t: Real
) -> None:
    """The bound on the greedy potential holds at any sizes.

    With no queries nothing else keeps r from being negative, and the potential exceeds p.
    """
    given(some_label=k >= 1)
    given(
        encoders_are_maps=shape(encoders) == (p, N)
        and all(0 <= encoders[e][q] < r for e in range(p) for q in range(N))
    )
    f: list[int] = exists()
    show(f in maps(N, k))
    show(labelling_potential(encoders, f, N, r, p, k, t) <= p)
    counterexample(encoders=[[0 for q in range(0)] for e in range(1)], N=0, r=-1, p=1, k=2, t=0)


@refuted(source="ours, on notes, Lemma 15", weakens=greedy_labelling, drops="sizes")
def greedy_labelling_at_any_sizes(
    encoders: list[list[int]], N: int, r: int, p: int, k: int
) -> None:
    """The greedy labelling's bound holds at any sizes.

    With no queries nothing else keeps r from being negative, and then so is the bound.
    """
    given(some_label=k >= 1)
    given(
        encoders_are_maps=shape(encoders) == (p, N)
        and all(0 <= encoders[e][q] < r for e in range(p) for q in range(N))
    )
    f: list[int] = exists()
    U = 3 / 2 * (N / k + r * log(k) + log(p))
    show(f in maps(N, k))
    show(all(sum_of_maxima(encoders[e], f, N, r, k) <= U for e in range(p)))
    counterexample(encoders=[[0 for q in range(0)] for e in range(1)], N=0, r=-1, p=1, k=2)
