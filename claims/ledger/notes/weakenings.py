"""Theorem 13 and Corollary 14 fail when an assumption is changed.

Each refutation takes a learner with Dist ≤ 1, at sizes where the bound exceeds 1. The refutation
without separation stands with the preprint's theorem.
"""

from collections.abc import Callable

from claims.ledger.notes.favourites import (
    distinct_responses,
    distinct_responses_are_separated,
)
from claims.ledger.notes.freed_learners import (
    best_in_total,
    best_in_total_matches_comparator,
    circuit_of_favourites,
    encode_by_favourite,
    follow_first_query,
    follow_first_query_learns,
    free_encoder_matches_comparator,
    keeps_circuits,
    keeps_encoders,
    new_circuit_matches_comparator,
    one_telling_query_matches_comparator,
    point_mass,
    point_mass_matches_comparator,
    under_law,
    worths,
)
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    distortion_at_least,
    expected_utility,
    is_bounded_utility,
    is_learner,
    is_model,
    is_routing,
    is_separated,
    is_strict,
    is_unit_sum,
    is_utility,
    profile,
    query_rate,
    ratio_at_least,
)
from claims.ledger.notes.theorem_13 import corollary_14, theorem_13
from claims.notation import (
    Real,
    counterexample,
    definition,
    every,
    exists,
    given,
    lemma,
    refuted,
    show,
    sqrt,
)


@definition
def passed_to(
    reader: Callable[[list[list[list[bool]]]], list[list[list[bool]]]],
    prefers: list[list[list[bool]]],
) -> list[list[list[bool]]]:
    """What a function makes of a profile."""
    return reader(prefers)


@definition
def as_input(prefers: list[list[list[bool]]]) -> list[list[list[bool]]]:
    """The same profile, in the form that a learner gets it: with no entries outside its shape."""
    return passed_to(lambda table: table, prefers)


@definition
def promised_distortion(model: Model) -> Real:
    """Theorem 13's bound, T/80."""
    return min(sqrt(model.m), query_rate(model.N, model.r, model.p)) / 80


@lemma
def bound_exceeds_one() -> None:
    """T > 80 at p = 1 and m = 6401, both with r = 1, N = 6560 and with r = m, N = 10⁸."""
    show(sqrt(6401) > 80, query_rate(6560, 1, 1) > 80, query_rate(10**8, 6401, 1) > 80)


@lemma
def no_ratio_above_one(best: Real, attained: Real, c: Real) -> None:
    """Who earns as much as the comparator has no distortion above 1."""
    given(matched=best <= attained, above_one=c > 1)
    show(not ratio_at_least(best, attained, c))


@refuted(source="ours, on notes, Theorem 13", standing="stronger", limits=theorem_13)
def theorem_13_seeing_utility(
    model: Model, learner: Callable[[Model, list[list[Real]]], Routing]
) -> None:
    """The bound holds for a learner that sees each circuit's utility, and not just the profile."""
    given(valid=is_model(model), separated=is_separated(model))
    given(
        learns=all(
            is_routing(model, learner(model, worths(model, v)))
            for v in every(list[list[Real]])
            if is_utility(model, v)
        )
    )
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u))
    show(
        distortion_at_least(model, u, learner(model, worths(model, u)), promised_distortion(model))
    )
    counterexample(
        model=distinct_responses(6560, 6401, 1),
        learner=lambda known, seen: best_in_total(distinct_responses(6560, 6401, 1), seen),
    )

    distinct_responses_are_separated(6560, 6401, 1)
    bound_exceeds_one()
    for v in every(list[list[Real]]):
        if is_utility(model, v):
            best_in_total_matches_comparator(model, v, worths(model, v))
    if is_utility(model, u):
        best_in_total_matches_comparator(model, u, worths(model, u))
        no_ratio_above_one(
            comparator(model, u),
            expected_utility(model, u, learner(model, worths(model, u))),
            promised_distortion(model),
        )


@refuted(source="ours, on notes, Theorem 13", standing="stronger", limits=theorem_13)
def theorem_13_free_encoder(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Model]
) -> None:
    """The bound holds for a learner whose encoder may leave E. It returns the whole new model."""
    given(valid=is_model(model), separated=is_separated(model))
    given(
        learns=all(
            keeps_circuits(model, learner(model, profile(model, v)))
            for v in every(list[list[Real]])
            if is_utility(model, v)
        )
    )
    u: list[list[Real]] = exists()
    after = learner(model, profile(model, u))
    show(is_bounded_utility(model, u))
    show(
        ratio_at_least(
            comparator(model, u),
            expected_utility(after, u, after.pretrained),
            promised_distortion(model),
        )
    )
    counterexample(
        model=distinct_responses(10**8, 6401, 6401),
        learner=lambda known, prefers: encode_by_favourite(
            distinct_responses(10**8, 6401, 6401), prefers
        ),
    )
    distinct_responses_are_separated(10**8, 6401, 6401)
    bound_exceeds_one()
    for v in every(list[list[Real]]):
        if is_utility(model, v):
            free_encoder_matches_comparator(model, v, profile(model, v))
    if is_utility(model, u):
        free_encoder_matches_comparator(model, u, profile(model, u))
        no_ratio_above_one(
            comparator(model, u),
            expected_utility(after, u, after.pretrained),
            promised_distortion(model),
        )


@refuted(source="ours, on notes, Theorem 13", standing="stronger", limits=theorem_13)
def theorem_13_new_circuits(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Model]
) -> None:
    """The bound holds for a learner that may build new circuits. It returns the whole new model."""
    given(valid=is_model(model), separated=is_separated(model))
    given(
        learns=all(
            keeps_encoders(model, learner(model, profile(model, v)))
            for v in every(list[list[Real]])
            if is_utility(model, v)
        )
    )
    u: list[list[Real]] = exists()
    after = learner(model, profile(model, u))
    show(is_bounded_utility(model, u))
    show(
        ratio_at_least(
            comparator(model, u),
            expected_utility(after, u, after.pretrained),
            promised_distortion(model),
        )
    )
    counterexample(
        model=distinct_responses(6560, 6401, 1),
        learner=lambda known, prefers: circuit_of_favourites(
            distinct_responses(6560, 6401, 1), prefers
        ),
    )
    distinct_responses_are_separated(6560, 6401, 1)
    bound_exceeds_one()
    for v in every(list[list[Real]]):
        if is_utility(model, v):
            new_circuit_matches_comparator(model, v, profile(model, v))
    if is_utility(model, u):
        new_circuit_matches_comparator(model, u, profile(model, u))
        no_ratio_above_one(
            comparator(model, u),
            expected_utility(after, u, after.pretrained),
            promised_distortion(model),
        )


@refuted(source="ours, on notes, Theorem 13", standing="stronger", limits=theorem_13)
def theorem_13_any_query_law(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Routing], law: list[Real]
) -> None:
    """The bound holds for any law of the queries.

    It fails for a point mass.
    """
    given(valid=is_model(model), separated=is_separated(model), learns=is_learner(model, learner))
    given(
        is_law=len(law) == model.N
        and all(law[q] >= 0 for q in range(model.N))
        and sum(law[q] for q in range(model.N)) == 1
    )
    u: list[list[Real]] = exists()
    v = under_law(model, u, law)
    routing = learner(model, profile(model, u))
    show(is_bounded_utility(model, u), is_strict(model, u))
    show(distortion_at_least(model, v, routing, promised_distortion(model)))
    counterexample(
        model=distinct_responses(6560, 6401, 1),
        learner=follow_first_query,
        law=point_mass(6560, 0),
    )
    distinct_responses_are_separated(6560, 6401, 1)
    bound_exceeds_one()
    follow_first_query_learns(model)
    if is_utility(model, u):
        point_mass_matches_comparator(model, u, profile(model, u), 0)
        no_ratio_above_one(
            comparator(model, v), expected_utility(model, v, routing), promised_distortion(model)
        )


@refuted(source="ours, on notes, Corollary 14", weakens=corollary_14, drops="growth")
def corollary_14_without_growth(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Routing]
) -> None:
    """The bound √m/80 holds without R ≥ √m.

    It fails at N = r = p = 1 and m = 6401.
    """
    given(valid=is_model(model), separated=is_separated(model), learns=is_learner(model, learner))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(distortion_at_least(model, u, learner(model, profile(model, u)), sqrt(model.m) / 80))
    counterexample(model=distinct_responses(1, 6401, 1), learner=follow_first_query)
    distinct_responses_are_separated(1, 6401, 1)
    bound_exceeds_one()
    follow_first_query_learns(model)
    if is_utility(model, u):
        one_telling_query_matches_comparator(model, u, profile(model, u))
        no_ratio_above_one(
            comparator(model, u),
            expected_utility(model, u, learner(model, profile(model, u))),
            sqrt(model.m) / 80,
        )
