"""Corollary 14, Theorem 19 and Remark 20 of the notes, with Ω in place of their constants.

A rate is stated along any sequence of models, so its constant cannot depend on the model. The
distortion may be +∞, so the rate is that of a positive lower bound on it.
"""

from collections.abc import Callable

from claims.ledger.notes.lotteries import query_rate_above_zero
from claims.ledger.notes.model import (
    Model,
    Routing,
    distortion_at_least,
    has_linear_profile,
    is_bounded_utility,
    is_learner,
    is_linear_learner,
    is_model,
    is_separated,
    is_strict,
    is_unit_sum,
    linear_profile,
    profile,
    query_rate,
    two_circuits,
)
from claims.ledger.notes.theorem_13 import corollary_14
from claims.ledger.notes.theorem_19 import one_fibre_model, remark_20, theorem_19
from claims.library.rates import multiple_is_big_o
from claims.notation import (
    Omega,
    Real,
    claim,
    definition,
    eventually,
    every,
    example,
    exists,
    given,
    infinity,
    show,
    sqrt,
    towards,
)

Models = Callable[[int], Model]
OrdinalLearner = Callable[[Model, list[list[list[bool]]]], Routing]
LinearLearner = Callable[[Model, list[list[list[Real]]]], Routing]


@definition(source="notes, Theorem 13")
def rate_of(model: Model) -> Real:
    """The model's R."""
    return query_rate(model.N, model.r, model.p)


@definition(source="notes, Theorem 13")
def suffers(model: Model, learner: OrdinalLearner, c: Real) -> bool:
    """Under some strict unit-sum utility, the learner has Dist ≥ c > 0."""
    return c > 0 and any(
        is_bounded_utility(model, u)
        and is_strict(model, u)
        and is_unit_sum(model, u)
        and distortion_at_least(model, u, learner(model, profile(model, u)), c)
        for u in every(list[list[Real]])
    )


@definition(source="notes, Theorem 19")
def suffers_under_linear_link(model: Model, learner: LinearLearner, c: Real) -> bool:
    """Under some utility with values in [0, 1], the linear-score learner has Dist ≥ c > 0."""
    return c > 0 and any(
        is_bounded_utility(model, u)
        and has_linear_profile(model, u)
        and distortion_at_least(model, u, learner(model, linear_profile(model, u)), c)
        for u in every(list[list[Real]])
    )


@definition(source="notes, Corollary 14")
def meets_corollary_14(model: Model, learner: OrdinalLearner) -> bool:
    """The hypotheses of Theorem 13 hold, and R ≥ √m."""
    return (
        is_model(model)
        and is_separated(model)
        and is_learner(model, learner)
        and rate_of(model) >= sqrt(model.m)
    )


@definition(source="notes, Theorem 19")
def meets_theorem_19(model: Model, learner: LinearLearner) -> bool:
    """The model's circuits are separated, and the learner returns routings of it."""
    return is_model(model) and is_separated(model) and is_linear_learner(model, learner)


@claim(source="notes, Corollary 14")
def corollary_14_rate(models: Models, learner: OrdinalLearner) -> None:
    """Where R ≥ √m, every deterministic learner has Dist ≥ Ω(√m)."""
    given(setting=all(meets_corollary_14(models(n), learner) for n in every(int)))
    bound: Callable[[int], Real] = exists()
    show(all(suffers(models(n), learner, bound(n)) for n in every(int)))
    show(eventually(bound(n) == Omega(sqrt(models(n).m)) for n in towards(infinity, int)))
    example(models=lambda n: one_fibre_model(6, 2), learner=lambda start, seen: start.pretrained)
    for n in every(int):
        assert meets_corollary_14(models(n), learner)
        u = corollary_14(models(n), learner)
        assert suffers(models(n), learner, sqrt(models(n).m) / 80)
    multiple_is_big_o(lambda n: sqrt(models(n).m), lambda n: sqrt(models(n).m) / 80, 80)
    return lambda n: sqrt(models(n).m) / 80


@claim(source="notes, Theorem 19")
def theorem_19_rate(models: Models, learner: LinearLearner) -> None:
    """Every linear-score learner has Dist ≥ Ω(min(m, R)).

    The notes print Ω̃, which allows a loss of logarithmic factors. None is lost here.
    """
    given(setting=all(meets_theorem_19(models(n), learner) for n in every(int)))
    bound: Callable[[int], Real] = exists()
    show(all(suffers_under_linear_link(models(n), learner, bound(n)) for n in every(int)))
    show(
        eventually(
            bound(n) == Omega(min(models(n).m, rate_of(models(n)))) for n in towards(infinity, int)
        )
    )
    example(models=lambda n: two_circuits(), learner=lambda start, seen: start.pretrained)

    def T(n: int) -> Real:
        return min(models(n).m, rate_of(models(n)))

    for n in every(int):
        assert meets_theorem_19(models(n), learner)
        query_rate_above_zero(models(n).N, models(n).r, models(n).p)
        u = theorem_19(models(n), learner)
        assert suffers_under_linear_link(models(n), learner, T(n) / 3)
    multiple_is_big_o(T, lambda n: T(n) / 3, 3)
    return lambda n: T(n) / 3


@claim(source="notes, Remark 20")
def remark_20_rate(models: Models, learner: LinearLearner) -> None:
    """Where R ≥ m, Dist ≥ Ω(m): the rate of the preprint's main text.

    The condition R ≥ m is ours: the notes do not give the preprint's regime.
    """
    given(
        setting=all(
            meets_theorem_19(models(n), learner) and rate_of(models(n)) >= models(n).m
            for n in every(int)
        )
    )
    bound: Callable[[int], Real] = exists()
    show(all(suffers_under_linear_link(models(n), learner, bound(n)) for n in every(int)))
    show(eventually(bound(n) == Omega(models(n).m) for n in towards(infinity, int)))
    example(models=lambda n: one_fibre_model(9, 2), learner=lambda start, seen: start.pretrained)
    for n in every(int):
        assert meets_theorem_19(models(n), learner) and rate_of(models(n)) >= models(n).m
        u = remark_20(models(n), learner)
        assert suffers_under_linear_link(models(n), learner, models(n).m / 3)
    multiple_is_big_o(lambda n: models(n).m, lambda n: models(n).m / 3, 3)
    return lambda n: models(n).m / 3
