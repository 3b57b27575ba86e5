"""What holds of every routing model: Remark 8, and the first facts in Theorem 13's proof."""

from collections.abc import Callable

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
    route_utility,
    two_circuits,
    worth,
)
from claims.notation import Real, claim, example, exists, given, lemma, maps, show


@lemma
def route_below_comparator(model: Model, u: list[list[Real]], e: int, g: list[int]) -> None:
    """No deterministic route earns more than the comparator."""
    given(valid=is_model(model), utility=is_utility(model, u))
    given(admissible=0 <= e < model.p, deterministic=g in maps(model.r, model.m))
    show(route_utility(model, u, e, g) <= comparator(model, u))
    example(model=two_circuits(), u=[[1, 0]], e=0, g=[1])


@lemma
def constant_below_comparator(model: Model, u: list[list[Real]], j: int) -> None:
    """No single circuit earns more than the comparator."""
    given(valid=is_model(model), utility=is_utility(model, u), retained=0 <= j < model.m)
    show(sum(worth(model, u, q, j) for q in range(model.N)) / model.N <= comparator(model, u))
    example(model=two_circuits(), u=[[1, 0]], j=1)


@lemma
def comparator_attained(model: Model, u: list[list[Real]]) -> None:
    """Some deterministic route earns the comparator's value."""
    given(valid=is_model(model), utility=is_utility(model, u))
    e: int = exists()
    g: list[int] = exists()
    show(0 <= e < model.p, g in maps(model.r, model.m))
    show(route_utility(model, u, e, g) == comparator(model, u))
    example(model=two_circuits(), u=[[1, 0]], e=0, g=[0])


@claim(source="notes, Theorem 13")
def comparator_floor(model: Model, u: list[list[Real]]) -> None:
    """Under a unit-sum utility the comparator earns at least 1/m."""
    given(valid=is_model(model), utility=is_utility(model, u), unit_sum=is_unit_sum(model, u))
    show(comparator(model, u) >= 1 / model.m)
    example(model=two_circuits(), u=[[1, 0]])


@claim(source="notes, Theorem 13")
def stochastic_below_comparator(model: Model, u: list[list[Real]], routing: Routing) -> None:
    """No stochastic router earns more than the comparator, whatever the signs of u."""
    given(valid=is_model(model), utility=is_utility(model, u), routes=is_routing(model, routing))
    show(expected_utility(model, u, routing) <= comparator(model, u))
    example(model=two_circuits(), u=[[1, 0]], routing=two_circuits().pretrained)


@lemma
def expected_utility_nonnegative(model: Model, u: list[list[Real]], routing: Routing) -> None:
    """A routing earns at least 0 where every circuit does."""
    given(valid=is_model(model), utility=is_utility(model, u), routes=is_routing(model, routing))
    given(nonnegative=is_nonnegative(model, u))
    show(expected_utility(model, u, routing) >= 0)
    example(model=two_circuits(), u=[[1, 0]], routing=two_circuits().pretrained)


@lemma
def ratio_from_product(best: Real, attained: Real, c: Real) -> None:
    """A bound on Definition 10's ratio needs no division."""
    given(positive=best > 0, nonnegative=attained >= 0, product=c * attained <= best)
    show(ratio_at_least(best, attained, c))


@claim(source="notes, Theorem 13")
def distortion_at_least_one(model: Model, u: list[list[Real]], routing: Routing) -> None:
    """Under a nonnegative unit-sum utility, every routing has distortion at least 1."""
    given(valid=is_model(model), utility=is_utility(model, u), routes=is_routing(model, routing))
    given(nonnegative=is_nonnegative(model, u), unit_sum=is_unit_sum(model, u))
    show(distortion_at_least(model, u, routing, 1))
    example(model=two_circuits(), u=[[1, 0]], routing=two_circuits().pretrained)


@lemma
def utility_from_circuits(model: Model, v: Callable[[int, int], Real]) -> None:
    """Under separation, any values v(q, j) in [0, 1] for the circuits come from a utility."""
    given(valid=is_model(model), separated=is_separated(model))
    given(bounded=all(0 <= v(q, j) <= 1 for q in range(model.N) for j in range(model.m)))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u))
    show(all(worth(model, u, q, j) == v(q, j) for q in range(model.N) for j in range(model.m)))
    example(model=two_circuits(), v=lambda q, j: j, u=[[0, 1]])
