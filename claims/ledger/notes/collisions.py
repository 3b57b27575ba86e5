"""Without separation the lower bounds themselves fail, even if the utility may have ties.

Let the circuits be distinct maps that differ only at query 0. No other query can tell them apart,
so its favourite is best everywhere, and Dist ≤ 1 however many queries and circuits there are.
"""

from collections.abc import Callable

from claims.ledger.notes.freed_learners import (
    follow_first_query,
    one_telling_query_matches_comparator,
)
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    distortion_at_least,
    expected_utility,
    has_linear_profile,
    is_bounded_utility,
    is_linear_learner,
    is_model,
    is_routing,
    is_utility,
    linear_profile,
    profile,
    query_rate,
    two_circuits,
)
from claims.ledger.notes.weakenings import bound_exceeds_one, no_ratio_above_one
from claims.notation import (
    Real,
    counterexample,
    definition,
    every,
    example,
    exists,
    given,
    lemma,
    refuted,
    show,
    sqrt,
)


@definition
def one_telling_query(N: int, m: int) -> Model:
    """Circuit j answers j to query 0, and every circuit answers 0 to the other queries."""
    return Model(
        N=N,
        Y=m,
        m=m,
        r=1,
        p=1,
        circuits=[[j if q == 0 else 0 for q in range(N)] for j in range(m)],
        encoders=[[0 for q in range(N)] for e in range(1)],
        pretrained=Routing(encoder=0, h=[[1 if j == 0 else 0 for j in range(m)] for z in range(1)]),
    )


@lemma
def one_telling_query_is_model(N: int, m: int) -> None:
    """Those tables form a model."""
    given(sizes=N >= 1 and m >= 1)
    show(is_model(one_telling_query(N, m)))


@lemma
def first_favourite_is_enough(
    N: int, m: int, u: list[list[Real]], prefers: list[list[list[bool]]]
) -> None:
    """In that model, at any size, following the favourite of query 0 has Dist ≤ 1."""
    model = one_telling_query(N, m)
    given(sizes=N >= 1 and m >= 1, utility=is_utility(model, u))
    given(sees_profile=prefers == profile(model, u))
    routing = follow_first_query(model, prefers)
    show(is_routing(model, routing), comparator(model, u) <= expected_utility(model, u, routing))
    example(N=1, m=1, u=[[1]], prefers=[[[False]]])
    one_telling_query_is_model(N, m)
    one_telling_query_matches_comparator(model, u, prefers)


@refuted(source="preprint, Theorem A.1, as the notes report it", standing="stand-in")
def bound_without_separation(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Routing]
) -> None:
    """For every pretrained model and learner, some utility has Dist ≥ min(√m, R)/80.

    The utility need be neither strict nor unit-sum. The constant is the notes', and no other would
    do: first_favourite_is_enough gives Dist ≤ 1 at all sizes. The notes report a gap in the proof
    of Theorem A.1, and do not say that the preprint printed this formula. So the formula and the
    counterexample are ours. Ties stay in the profile here, where Definition 7 would break them.
    """
    given(valid=is_model(model))
    given(
        learns=all(
            is_routing(model, learner(model, profile(model, v)))
            for v in every(list[list[Real]])
            if is_utility(model, v)
        )
    )
    T = min(sqrt(model.m), query_rate(model.N, model.r, model.p))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u))
    show(distortion_at_least(model, u, learner(model, profile(model, u)), T / 80))
    counterexample(model=one_telling_query(6560, 6401), learner=follow_first_query)
    one_telling_query_is_model(6560, 6401)
    bound_exceeds_one()
    for v in every(list[list[Real]]):
        if is_utility(model, v):
            first_favourite_is_enough(6560, 6401, v, profile(model, v))
    if is_utility(model, u):
        first_favourite_is_enough(6560, 6401, u, profile(model, u))
        attained = expected_utility(model, u, learner(model, profile(model, u)))
        no_ratio_above_one(comparator(model, u), attained, T / 80)


@definition
def majority_profile(model: Model, seen: list[list[list[Real]]]) -> list[list[list[bool]]]:
    """Entry [q][i][j] says that circuit i beats circuit j more often than not."""
    return [
        [[seen[q][i][j] > 1 / 2 for j in range(model.m)] for i in range(model.m)]
        for q in range(model.N)
    ]


@definition
def follow_first_majority(model: Model, seen: list[list[list[Real]]]) -> Routing:
    """Always use the circuit that no majority beats at query 0."""
    return follow_first_query(model, majority_profile(model, seen))


@lemma
def majorities_give_profile(
    model: Model, u: list[list[Real]], seen: list[list[list[Real]]]
) -> None:
    """The linear-link profile reveals the ordinal one."""
    given(valid=is_model(model), utility=is_utility(model, u), linear=has_linear_profile(model, u))
    given(observed=seen == linear_profile(model, u))
    show(majority_profile(model, seen) == profile(model, u))
    example(model=two_circuits(), u=[[1, 0]], seen=[[[1 / 2, 1], [0, 1 / 2]]])


@lemma
def first_majority_learns(model: Model) -> None:
    """Following the majority at query 0 is a linear-score learner."""
    given(valid=is_model(model))
    show(is_linear_learner(model, follow_first_majority))
    example(model=two_circuits())


@lemma
def first_majority_is_enough(
    model: Model, u: list[list[Real]], seen: list[list[list[Real]]], c: Real
) -> None:
    """If the circuits differ only at query 0, following its majority has Dist ≤ 1."""
    given(valid=is_model(model), utility=is_bounded_utility(model, u), above_one=c > 1)
    given(linear=has_linear_profile(model, u), observed=seen == linear_profile(model, u))
    given(
        agree_elsewhere=all(
            model.circuits[j][q] == model.circuits[0][q]
            for q in range(1, model.N)
            for j in range(model.m)
        )
    )
    routing = follow_first_majority(model, seen)
    show(not distortion_at_least(model, u, routing, c))
    example(model=two_circuits(), u=[[1, 0]], seen=[[[1 / 2, 1], [0, 1 / 2]]], c=2)
    majorities_give_profile(model, u, seen)
    one_telling_query_matches_comparator(model, u, majority_profile(model, seen))
    no_ratio_above_one(comparator(model, u), expected_utility(model, u, routing), c)


@refuted(source="preprint, Theorem A.5, as the notes report it", standing="stand-in")
def linear_bound_without_separation(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Routing]
) -> None:
    """For every pretrained model and linear-score learner, some utility has Dist ≥ min(m, R)/3.

    The utility may have ties. The explicit rate is ours; the learner has Dist ≤ 1 at all sizes.
    """
    given(valid=is_model(model), learns=is_linear_learner(model, learner))
    T = min(model.m, query_rate(model.N, model.r, model.p))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), has_linear_profile(model, u))
    show(distortion_at_least(model, u, learner(model, linear_profile(model, u)), T / 3))
    counterexample(model=one_telling_query(81, 4), learner=follow_first_majority)

    one_telling_query_is_model(81, 4)
    first_majority_learns(model)
    if is_bounded_utility(model, u) and has_linear_profile(model, u):
        first_majority_is_enough(model, u, linear_profile(model, u), T / 3)
