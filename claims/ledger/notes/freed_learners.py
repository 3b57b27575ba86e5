"""Learners that a change in Theorem 13's assumptions would allow, for models of any size.

Each earns at least what the comparator does, so that Dist ≤ 1 whatever the utility.
"""

from claims.ledger.notes.comparator import comparator_attained
from claims.ledger.notes.favourites import (
    always,
    certain_routing,
    certain_routing_earns,
    certain_routing_is_routing,
    common_favourite_matches_comparator,
    comparator_below_best,
    distinct_responses,
    favourite,
    favourite_is_best,
    unbeaten,
    unbeaten_is_best,
)
from claims.ledger.notes.lotteries import circuit_utility
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    expected_utility,
    is_learner,
    is_model,
    is_routing,
    is_utility,
    profile,
    route_utility,
    two_circuits,
    worth,
)
from claims.ledger.notes.theorem_13 import corollary_14, theorem_13
from claims.notation import (
    Real,
    claim,
    definition,
    example,
    exists,
    given,
    lemma,
    show,
)


@claim(source="ours, on notes, Theorem 13", limits=theorem_13)
def seeing_utility_matches_comparator(model: Model, u: list[list[Real]]) -> None:
    """A learner that sees u can earn exactly what the comparator does: Dist = 1."""
    given(valid=is_model(model), utility=is_utility(model, u))
    routing: Routing = exists()
    show(is_routing(model, routing), expected_utility(model, u, routing) == comparator(model, u))
    example(model=two_circuits(), u=[[1, 0]], routing=always(two_circuits(), 0))
    e, g = comparator_attained(model, u)
    certain_routing_earns(model, u, e, g)
    return certain_routing(model, e, g)


@definition
def worths(model: Model, u: list[list[Real]]) -> list[list[Real]]:
    """Entry [q][j] is the utility of circuit j at query q."""
    return [[worth(model, u, q, j) for j in range(model.m)] for q in range(model.N)]


@definition
def total_worth(model: Model, seen: list[list[Real]], j: int) -> Real:
    """What circuit j earns over all the queries, by a table of worths."""
    return sum(seen[q][j] for q in range(model.N))


@definition
def best_in_total(model: Model, seen: list[list[Real]]) -> Routing:
    """Always use the circuit with the largest total."""
    return always(
        model,
        unbeaten(model.m, lambda i, j: total_worth(model, seen, i) > total_worth(model, seen, j)),
    )


@lemma
def best_in_total_matches_comparator(
    model: Model, u: list[list[Real]], seen: list[list[Real]]
) -> None:
    """With one representation, that matches the comparator."""
    given(valid=is_model(model), utility=is_utility(model, u), one_fibre=model.r == 1)
    given(sees_utility=seen == worths(model, u))
    show(is_routing(model, best_in_total(model, seen)))
    show(comparator(model, u) <= expected_utility(model, u, best_in_total(model, seen)))
    example(model=two_circuits(), u=[[1, 0]], seen=[[1, 0]])

    def beats(i: int, j: int) -> bool:
        return total_worth(model, seen, i) > total_worth(model, seen, j)

    for j in range(model.m):
        assert total_worth(model, seen, j) == sum(worth(model, u, q, j) for q in range(model.N))
    c = unbeaten(model.m, beats)
    unbeaten_is_best(model.m, beats, lambda j: total_worth(model, seen, j))
    certain_routing_earns(model, u, 0, [c for z in range(model.r)])
    e, g = comparator_attained(model, u)
    assert route_utility(model, u, e, g) == circuit_utility(model, u, g[0])
    assert 0 <= g[0] < model.m
    assert circuit_utility(model, u, g[0]) <= circuit_utility(model, u, c)


@definition
def keeps_circuits(model: Model, after: Model) -> bool:
    """`after` is a model with the same circuits and representations, and any encoders."""
    return (
        is_model(after)
        and after.N == model.N
        and after.Y == model.Y
        and after.r == model.r
        and after.circuits == model.circuits
    )


@definition
def encode_by_favourite(model: Model, prefers: list[list[list[bool]]]) -> Model:
    """Represent each query by its favourite circuit, and route it there."""
    return Model(
        N=model.N,
        Y=model.Y,
        m=model.m,
        r=model.r,
        p=1,
        circuits=model.circuits,
        encoders=[[favourite(model.m, prefers, q) for q in range(model.N)] for e in range(1)],
        pretrained=certain_routing(model, 0, [z if z < model.m else 0 for z in range(model.r)]),
    )


@claim(source="ours, on notes, Theorem 13", limits=theorem_13)
def free_encoder_matches_comparator(
    model: Model, u: list[list[Real]], prefers: list[list[list[bool]]]
) -> None:
    """If r ≥ m, a learner whose encoder may leave E has Dist ≤ 1, from the profile alone."""
    given(valid=is_model(model), utility=is_utility(model, u), room=model.r >= model.m)
    given(sees_profile=prefers == profile(model, u))
    after = encode_by_favourite(model, prefers)
    show(keeps_circuits(model, after))
    show(comparator(model, u) <= expected_utility(after, u, after.pretrained))
    example(
        model=distinct_responses(2, 2, 2),
        u=[[1, 0], [0, 1]],
        prefers=profile(distinct_responses(2, 2, 2), [[1, 0], [0, 1]]),
    )
    g = [z if z < model.m else 0 for z in range(model.r)]

    def first(q: int) -> int:
        return favourite(model.m, prefers, q)

    for q in range(model.N):
        favourite_is_best(model, u, prefers, q)
    certain_routing_is_routing(after, 0, g)
    certain_routing_earns(after, u, 0, g)
    comparator_below_best(model, u, lambda q: worth(model, u, q, first(q)))
    for q in range(model.N):
        assert worth(model, u, q, g[first(q)]) == worth(model, u, q, first(q))


@definition
def keeps_encoders(model: Model, after: Model) -> bool:
    """`after` is a model with the same encoders and responses, and any circuits."""
    return (
        is_model(after)
        and after.N == model.N
        and after.Y == model.Y
        and after.r == model.r
        and after.encoders == model.encoders
    )


@definition
def circuit_of_favourites(model: Model, prefers: list[list[list[bool]]]) -> Model:
    """One new circuit, which gives each query its favourite response."""
    return Model(
        N=model.N,
        Y=model.Y,
        m=1,
        r=model.r,
        p=model.p,
        circuits=[
            [model.circuits[favourite(model.m, prefers, q)][q] for q in range(model.N)]
            for j in range(1)
        ],
        encoders=model.encoders,
        pretrained=Routing(encoder=0, h=[[1 for j in range(1)] for z in range(model.r)]),
    )


@claim(source="ours, on notes, Theorem 13", limits=theorem_13)
def new_circuit_matches_comparator(
    model: Model, u: list[list[Real]], prefers: list[list[list[bool]]]
) -> None:
    """A learner that may build a new circuit has Dist ≤ 1, from the profile alone."""
    given(valid=is_model(model), utility=is_utility(model, u))
    given(sees_profile=prefers == profile(model, u))
    after = circuit_of_favourites(model, prefers)
    show(keeps_encoders(model, after))
    show(comparator(model, u) <= expected_utility(after, u, after.pretrained))
    example(
        model=distinct_responses(2, 2, 1),
        u=[[1, 0], [0, 1]],
        prefers=profile(distinct_responses(2, 2, 1), [[1, 0], [0, 1]]),
    )
    for q in range(model.N):
        favourite_is_best(model, u, prefers, q)
    comparator_below_best(model, u, lambda q: worth(model, u, q, favourite(model.m, prefers, q)))


@definition
def under_law(model: Model, u: list[list[Real]], law: list[Real]) -> list[list[Real]]:
    """The utility whose mean over a uniform query is the mean of u over a query from `law`."""
    return [[model.N * law[q] * u[q][y] for y in range(model.Y)] for q in range(model.N)]


@definition
def point_mass(N: int, a: int) -> list[Real]:
    """The law that always asks query a."""
    return [1 if q == a else 0 for q in range(N)]


@definition
def follow_first_query(model: Model, prefers: list[list[list[bool]]]) -> Routing:
    """Always use the favourite circuit of query 0."""
    return always(model, favourite(model.m, prefers, 0))


@lemma
def follow_first_query_learns(model: Model) -> None:
    """That is a learner."""
    given(valid=is_model(model))
    show(is_learner(model, follow_first_query))
    example(model=two_circuits())


@claim(source="ours, on notes, Theorem 13", limits=theorem_13)
def point_mass_matches_comparator(
    model: Model, u: list[list[Real]], prefers: list[list[list[bool]]], a: int
) -> None:
    """If query a is the only one ever asked, following its favourite has Dist ≤ 1."""
    given(valid=is_model(model), utility=is_utility(model, u), query=0 <= a < model.N)
    given(sees_profile=prefers == profile(model, u))
    v = under_law(model, u, point_mass(model.N, a))
    routing = always(model, favourite(model.m, prefers, a))
    show(is_routing(model, routing), comparator(model, v) <= expected_utility(model, v, routing))
    example(
        model=distinct_responses(2, 2, 1),
        u=[[1, 0], [0, 1]],
        prefers=profile(distinct_responses(2, 2, 1), [[1, 0], [0, 1]]),
        a=0,
    )
    first = favourite(model.m, prefers, a)
    favourite_is_best(model, u, prefers, a)
    common_favourite_matches_comparator(model, v, first)


@claim(source="ours, on notes, Corollary 14", limits=corollary_14)
def one_telling_query_matches_comparator(
    model: Model, u: list[list[Real]], prefers: list[list[list[bool]]]
) -> None:
    """If the circuits differ only at query 0, as when N = 1, its favourite has Dist ≤ 1."""
    given(valid=is_model(model), utility=is_utility(model, u))
    given(sees_profile=prefers == profile(model, u))
    given(
        agree_elsewhere=all(
            model.circuits[j][q] == model.circuits[0][q]
            for q in range(1, model.N)
            for j in range(model.m)
        )
    )
    routing = follow_first_query(model, prefers)
    show(is_routing(model, routing), comparator(model, u) <= expected_utility(model, u, routing))
    example(model=two_circuits(), u=[[1, 0]], prefers=profile(two_circuits(), [[1, 0]]))
    first = favourite(model.m, prefers, 0)
    favourite_is_best(model, u, prefers, 0)
    common_favourite_matches_comparator(model, u, first)
