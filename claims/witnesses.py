"""What one run of a construction shows, in the definitions that the ledger's proofs use.

This is a claims file, but no theorem: each statement is the form that a `witness` certificate
fills in. The learner's answer stands where a theorem has the learner, so that every part can be
evaluated.
"""

# ruff: noqa: F841

from claims.ledger.notes.lotteries import (
    Lottery,
    coin_toss,
    is_lottery,
    lottery_distortion_at_least,
    lottery_utility,
)
from claims.ledger.notes.model import (
    Model,
    Routing,
    borda_total,
    comparator,
    distortion_at_least,
    distortion_at_most,
    expected_utility,
    has_linear_profile,
    is_borda_choice,
    is_bounded_utility,
    is_model,
    is_nonnegative,
    is_routing,
    is_separated,
    is_strict,
    is_unit_sum,
    is_utility,
    profile,
    query_rate,
    rank,
    route_utility,
    two_circuits,
)
from claims.notation import Real, example, given, show, sqrt, tested


@tested(source="notes, Theorem 13")
def theorem_13_witness(model: Model, answer: Routing, u: list[list[Real]]) -> None:
    """Under this strict unit-sum utility, the learner's answer has Dist ≥ min(√m, R)/80."""
    given(valid=is_model(model), separated=is_separated(model), routes=is_routing(model, answer))
    ranks = [[rank(profile(model, u), q, j) for j in range(model.m)] for q in range(model.N)]
    best = comparator(model, u)
    attained = expected_utility(model, u, answer)
    distortion = best / attained
    bound = min(sqrt(model.m), query_rate(model.N, model.r, model.p)) / 80
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(distortion_at_least(model, u, answer, bound))
    example(model=two_circuits(), answer=Routing(encoder=0, h=[[0, 1]]), u=[[1, 0]])


@tested(source="ours, on notes, Theorem 13")
def randomized_distortion_witness(model: Model, answer: Lottery, u: list[list[Real]]) -> None:
    """Under this strict unit-sum utility, the learner's lottery has Dist ≥ min(√m, R)/4."""
    given(valid=is_model(model), separated=is_separated(model), routes=is_lottery(model, answer))
    ranks = [[rank(profile(model, u), q, j) for j in range(model.m)] for q in range(model.N)]
    best = comparator(model, u)
    attained = lottery_utility(model, u, answer)
    distortion = best / attained
    bound = min(sqrt(model.m), query_rate(model.N, model.r, model.p)) / 4
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(lottery_distortion_at_least(model, u, answer, bound))
    example(model=two_circuits(), answer=coin_toss(), u=[[1, 0]])


@tested(source="notes, Theorem 19")
def theorem_19_witness(model: Model, answer: Lottery, u: list[list[Real]]) -> None:
    """Under this utility, the linear-score learner's lottery has Dist ≥ min(m, R)/3."""
    given(valid=is_model(model), separated=is_separated(model), routes=is_lottery(model, answer))
    best = comparator(model, u)
    attained = lottery_utility(model, u, answer)
    distortion = best / attained
    bound = min(model.m, query_rate(model.N, model.r, model.p)) / 3
    show(is_bounded_utility(model, u), is_strict(model, u), has_linear_profile(model, u))
    show(lottery_distortion_at_least(model, u, answer, bound))
    example(model=two_circuits(), answer=coin_toss(), u=[[1, 1 / 2]])


@tested(source="notes, Definition 11")
def borda_witness(model: Model, u: list[list[Real]], winner: int) -> None:
    """The winner is a Borda choice."""
    given(valid=is_model(model), strict=is_utility(model, u) and is_strict(model, u))
    borda_totals = [borda_total(profile(model, u), j) for j in range(model.m)]
    best = comparator(model, u)
    attained = route_utility(model, u, 0, [winner for z in range(model.r)])
    distortion = best / attained
    show(0 <= winner < model.m, is_borda_choice(profile(model, u), winner))
    example(model=two_circuits(), u=[[1, 0]], winner=0)


@tested(source="notes, Theorem 22")
def range_voting_witness(model: Model, u: list[list[Real]], k: int, answer: Routing) -> None:
    """The routing that range voting chose has Dist ≤ 2·m^(1/(k+1))."""
    given(valid=is_model(model), routes=is_routing(model, answer), some_threshold=k >= 1)
    given(nonnegative=is_utility(model, u) and is_nonnegative(model, u))
    best = comparator(model, u)
    attained = expected_utility(model, u, answer)
    distortion = best / attained
    bound = 2 * model.m ** (1 / (k + 1))
    show(distortion_at_most(model, u, answer, bound))
    example(model=two_circuits(), u=[[1, 0]], k=1, answer=Routing(encoder=0, h=[[1, 0]]))
