"""Range voting against the routing comparator, which the notes' Theorem 22 does not cover.

Queries are the agents and circuits the alternatives, as in Definition 21. One common circuit loses
the bound; choosing the encoder and the circuits by simulated welfare restores it.
"""

from claims.ledger.notes.comparator import comparator_attained
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    distortion_at_most,
    expected_utility,
    is_model,
    is_nonnegative,
    is_utility,
    route_utility,
    two_circuits,
    worth,
)
from claims.ledger.notes.range_voting import (
    are_favourites,
    range_voting_over_any_class,
    simulated_value,
    theorem_22,
    threshold_ratio,
    threshold_ratio_spreads,
    wins_range_voting,
)
from claims.library.fibres import sum_by_fibres
from claims.library.sums import sum_monotone
from claims.notation import (
    Real,
    claim,
    counterexample,
    definition,
    example,
    given,
    implies,
    lemma,
    maps,
    refuted,
    show,
)


@definition(source="notes, Definition 21")
def circuit_values(model: Model, u: list[list[Real]]) -> list[list[Real]]:
    """The table that value queries read: entry [q][j] is what circuit j earns at query q."""
    return [[worth(model, u, q, j) for j in range(model.m)] for q in range(model.N)]


@definition
def routing_by(model: Model, e: int, g: list[int]) -> Routing:
    """The routing that uses encoder e, and always sends representation z to circuit g[z]."""
    return Routing(
        encoder=e, h=[[1 if j == g[z] else 0 for j in range(model.m)] for z in range(model.r)]
    )


@refuted(source="ours, on notes, Theorem 22", standing="stronger", limits=theorem_22)
def one_circuit_against_routing(
    model: Model, u: list[list[Real]], first: list[int], k: int, winner: int
) -> None:
    """The one circuit that range voting elects keeps the bound against the routing comparator.

    The notes warn that it need not. Here Dist is 3000/1003, which is above 2·3^(1/3).
    """
    given(valid=is_model(model), utility=is_utility(model, u), thresholds=1 <= k <= model.m)
    v = circuit_values(model, u)
    given(nonnegative=is_nonnegative(model, u), ranked=are_favourites(v, first, model.N, model.m))
    given(elected=wins_range_voting(v, first, model.N, model.m, k, winner))
    best = comparator(model, u)
    attained = route_utility(model, u, 0, [winner for z in range(model.r)])
    show(best <= 2 * model.m ** (1 / (k + 1)) * attained)
    counterexample(
        model=Model(
            N=3,
            Y=3,
            m=3,
            r=3,
            p=1,
            circuits=[[0, 0, 0], [1, 1, 1], [2, 2, 2]],
            encoders=[[0, 1, 2]],
            pretrained=Routing(encoder=0, h=[[1, 0, 0], [1, 0, 0], [1, 0, 0]]),
        ),
        u=[[1, 0.001, 0.002], [0.002, 1, 0.001], [0.001, 0.002, 1]],
        first=[0, 1, 2],
        k=2,
        winner=0,
    )


@definition
def simulated_worth(
    model: Model, u: list[list[Real]], first: list[int], k: int, q: int, j: int
) -> Real:
    """What range voting takes circuit j to earn at query q."""
    return simulated_value(circuit_values(model, u), first, threshold_ratio(model.m, k), k, q, j)


@definition
def simulated_welfare(
    model: Model, u: list[list[Real]], first: list[int], k: int, e: int, g: list[int]
) -> Real:
    """The simulated total of encoder e, when representation z goes to circuit g[z]."""
    return sum(
        simulated_worth(model, u, first, k, q, g[model.encoders[e][q]]) for q in range(model.N)
    )


@definition(source="ours, on notes, Theorem 22")
def wins_routed_voting(
    model: Model, u: list[list[Real]], first: list[int], k: int, e: int, g: list[int]
) -> bool:
    """No encoder with any deterministic router has a larger simulated total than e with g."""
    return (
        0 <= e < model.p
        and g in maps(model.r, model.m)
        and all(
            simulated_welfare(model, u, first, k, d, x)
            <= simulated_welfare(model, u, first, k, e, g)
            for d in range(model.p)
            for x in maps(model.r, model.m)
        )
    )


@lemma
def routing_by_earns(model: Model, u: list[list[Real]], e: int, g: list[int]) -> None:
    """As a routing, a deterministic route earns its route utility."""
    given(valid=is_model(model), utility=is_utility(model, u))
    given(admissible=0 <= e < model.p, deterministic=g in maps(model.r, model.m))
    show(expected_utility(model, u, routing_by(model, e, g)) == route_utility(model, u, e, g))
    example(model=two_circuits(), u=[[1, 0]], e=0, g=[1])
    assert all(0 <= g[model.encoders[e][q]] < model.m for q in range(model.N))


@lemma
def distortion_from_product(best: Real, attained: Real, c: Real) -> None:
    """An upper bound on a ratio with a positive numerator needs no division."""
    given(factor=c > 0, product=best <= c * attained)
    show(implies(best > 0, attained > 0 and best / attained <= c))


@claim(source="ours, on notes, Theorem 22")
def routed_range_voting(
    model: Model, u: list[list[Real]], first: list[int], k: int, e: int, g: list[int]
) -> None:
    """The route with the best simulated total has Dist ≤ 2·m^(1/(k+1)), whatever r and p are.

    This is range_voting_over_any_class for the routing comparator. It reads the same simulated
    values as Theorem 22, so it asks the same queries. Dist has no value if the comparator earns 0.
    """
    given(valid=is_model(model), utility=is_utility(model, u), nonnegative=is_nonnegative(model, u))
    v = circuit_values(model, u)
    given(ranked=are_favourites(v, first, model.N, model.m), thresholds=k >= 0)
    given(elected=wins_routed_voting(model, u, first, k, e, g))
    bound = 2 * model.m ** (1 / (k + 1))
    best = comparator(model, u)
    attained = route_utility(model, u, e, g)
    show(best <= bound * attained)
    show(implies(best > 0, distortion_at_most(model, u, routing_by(model, e, g), bound)))
    example(model=two_circuits(), u=[[1, 1 / 2]], first=[0], k=1, e=0, g=[0])
    N = model.N
    m = model.m
    d, rival = comparator_attained(model, u)
    x = [rival[model.encoders[d][q]] for q in range(N)]
    y = [g[model.encoders[e][q]] for q in range(N)]
    S = simulated_welfare(model, u, first, k, e, g)
    for j in range(m):
        constant = [j for z in range(model.r)]
        assert simulated_welfare(model, u, first, k, e, constant) <= S
    threshold_ratio_spreads(m, k)
    range_voting_over_any_class(v, first, N, m, threshold_ratio(m, k), k, x, y)
    routing_by_earns(model, u, e, g)
    distortion_from_product(best, expected_utility(model, u, routing_by(model, e, g)), bound)


@claim(source="ours, on notes, Theorem 22")
def fibre_winners_suffice(
    model: Model, u: list[list[Real]], first: list[int], k: int, e: int, g: list[int], x: list[int]
) -> None:
    """For one encoder, the router that takes each fibre's winner has the best simulated total.

    So the rule compares p routes, and not all p·m^r.
    """
    given(valid=is_model(model), utility=is_utility(model, u), thresholds=k >= 0)
    given(ranked=first in maps(model.N, model.m), admissible=0 <= e < model.p)
    given(routers=g in maps(model.r, model.m) and x in maps(model.r, model.m))
    totals = [
        [
            sum(
                simulated_worth(model, u, first, k, q, j)
                for q in range(model.N)
                if model.encoders[e][q] == z
            )
            for j in range(model.m)
        ]
        for z in range(model.r)
    ]
    given(
        winners=all(totals[z][j] <= totals[z][g[z]] for z in range(model.r) for j in range(model.m))
    )
    show(simulated_welfare(model, u, first, k, e, x) <= simulated_welfare(model, u, first, k, e, g))
    example(model=two_circuits(), u=[[1, 1 / 2]], first=[0], k=1, e=0, g=[0], x=[1])

    def s(q: int, j: int) -> Real:
        return simulated_worth(model, u, first, k, q, j)

    sum_monotone(lambda z: totals[z][x[z]], lambda z: totals[z][g[z]], 0, model.r)
    sum_by_fibres(lambda q, z: s(q, x[z]), lambda q: model.encoders[e][q], model.r, model.N)
    sum_by_fibres(lambda q, z: s(q, g[z]), lambda q: model.encoders[e][q], model.r, model.N)
