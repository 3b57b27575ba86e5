"""Theorem 13 and Corollary 14 of the notes, by the notes' own argument."""

from collections.abc import Callable

from claims.ledger.notes.comparator import distortion_at_least_one
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    distortion_at_least,
    expected_utility,
    is_bounded_utility,
    is_learner,
    is_model,
    is_separated,
    is_strict,
    is_unit_sum,
    partition_slack,
    profile,
    query_rate,
    ratio_at_least,
    two_circuits,
)
from claims.ledger.notes.partition import lemma_15
from claims.ledger.notes.rank_weights import fixed_order_is_strict, ranked_utility
from claims.ledger.notes.theorem_13_main_case import main_case
from claims.ledger.notes.theorem_13_steps import (
    label_count,
    rate_chain,
    x_at_least_quarter,
)
from claims.notation import Real, claim, example, exists, floor, given, lemma, show, sqrt


@lemma
def ratio_at_least_smaller(best: Real, attained: Real, c: Real, smaller: Real) -> None:
    """A lower bound on the ratio may be lowered."""
    given(bound=ratio_at_least(best, attained, c), lower=smaller <= c)
    show(ratio_at_least(best, attained, smaller))


@claim(source="notes, Theorem 13")
def theorem_13(model: Model, learner: Callable[[Model, list[list[list[bool]]]], Routing]) -> None:
    """For each deterministic learner some strict unit-sum utility has Dist ≥ min(√m, R)/80.

    Indices start at 0, and the responses are finitely many. The learner need only return a routing
    on strict profiles of this model. Rows of `encoders` may repeat, which only lowers the bound.
    """
    given(valid=is_model(model), separated=is_separated(model), learns=is_learner(model, learner))
    T = min(sqrt(model.m), query_rate(model.N, model.r, model.p))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(distortion_at_least(model, u, learner(model, profile(model, u)), T / 80))
    example(model=two_circuits(), learner=lambda start, prefers: start.pretrained, u=[[1, 0]])
    N = model.N
    r = model.r
    p = model.p
    m = model.m
    D = partition_slack(N, r, p)
    x = min(sqrt(m), N / (2 * D))
    rate_chain(N, r, p)
    if x < 2:  # the notes' case m = 1 falls here too
        x_at_least_quarter(N, r, p, m)
        first = [0 for q in range(N)]
        plain = ranked_utility(model, first)
        fixed_order_is_strict(model, plain, first)
        answer = learner(model, profile(model, plain))
        distortion_at_least_one(model, plain, answer)
        ratio_at_least_smaller(
            comparator(model, plain), expected_utility(model, plain, answer), 1, T / 80
        )
        return plain
    else:
        k = floor(x)
        label_count(N, r, p, m)
        f = lemma_15(model.encoders, N, r, p, k)
        ranked = ranked_utility(model, f)
        fixed_order_is_strict(model, ranked, f)
        routing = learner(model, profile(model, ranked))
        peaked = main_case(model, routing, f, k, D)
        fixed_order_is_strict(model, peaked, f)
        assert profile(model, peaked) == profile(model, ranked)
        again = learner(model, profile(model, peaked))
        ratio_at_least_smaller(
            comparator(model, peaked), expected_utility(model, peaked, again), k / 10, T / 80
        )
        return peaked


@claim(source="notes, Corollary 14")
def corollary_14(model: Model, learner: Callable[[Model, list[list[list[bool]]]], Routing]) -> None:
    """If R ≥ √m, the utility of Theorem 13 has Dist ≥ √m/80."""
    given(valid=is_model(model), separated=is_separated(model), learns=is_learner(model, learner))
    given(growth=query_rate(model.N, model.r, model.p) >= sqrt(model.m))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(distortion_at_least(model, u, learner(model, profile(model, u)), sqrt(model.m) / 80))
    example(
        model=Model(
            N=6,
            Y=2,
            m=2,
            r=1,
            p=1,
            circuits=[[j for q in range(6)] for j in range(2)],
            encoders=[[0, 0, 0, 0, 0, 0]],
            pretrained=Routing(encoder=0, h=[[1, 0]]),
        ),
        learner=lambda start, prefers: start.pretrained,
        u=[[y for y in range(2)] for q in range(6)],
    )
    supplied = theorem_13(model, learner)
    return supplied
