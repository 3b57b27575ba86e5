"""Routings that give each query its favourite circuit, and so match the comparator."""

from collections.abc import Callable

from claims.ledger.notes.comparator import comparator_attained
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    expected_utility,
    is_model,
    is_routing,
    is_separated,
    is_utility,
    profile,
    route_utility,
    two_circuits,
    worth,
)
from claims.library.maxima import argmax
from claims.notation import Real, definition, example, given, lemma, maps, show


@definition
def unbeaten(m: int, beats: Callable[[int, int], bool]) -> int:
    """The last of m circuits that none beats, or 0 if each is beaten."""
    return max(0 if any(beats(i, j) for i in range(m)) else j for j in range(m))


@lemma
def unbeaten_is_a_circuit(m: int, beats: Callable[[int, int], bool]) -> None:
    """Whatever the comparisons are, the choice is one of the circuits."""
    given(some_circuit=m >= 1)
    show(0 <= unbeaten(m, beats) < m)
    example(m=2, beats=lambda i, j: i < j)


@lemma
def unbeaten_is_best(m: int, beats: Callable[[int, int], bool], v: Callable[[int], Real]) -> None:
    """If the comparisons follow the values v, the choice has the largest."""
    given(
        some_circuit=m >= 1,
        by_value=all(beats(i, j) == (v(i) > v(j)) for j in range(m) for i in range(m)),
    )
    show(0 <= unbeaten(m, beats) < m, all(v(j) <= v(unbeaten(m, beats)) for j in range(m)))
    example(m=2, beats=lambda i, j: i > j, v=lambda j: j)

    def score(j: int) -> int:
        return 0 if any(beats(i, j) for i in range(m)) else j

    best = argmax(v, 0, m)
    assert all(not beats(i, best) for i in range(m))
    last = argmax(score, 0, m)


@definition
def favourite(m: int, prefers: list[list[list[bool]]], q: int) -> int:
    """The circuit that the profile puts first at query q."""
    return unbeaten(m, lambda i, j: prefers[q][i][j])


@lemma
def favourite_is_best(
    model: Model, u: list[list[Real]], prefers: list[list[list[bool]]], q: int
) -> None:
    """The profile reveals a best circuit at each query."""
    given(valid=is_model(model), utility=is_utility(model, u), query=0 <= q < model.N)
    given(sees_profile=prefers == profile(model, u))
    first = favourite(model.m, prefers, q)
    show(0 <= first < model.m)
    show(all(worth(model, u, q, j) <= worth(model, u, q, first) for j in range(model.m)))
    example(model=two_circuits(), u=[[0, 1]], prefers=profile(two_circuits(), [[0, 1]]), q=0)
    unbeaten_is_best(model.m, lambda i, j: prefers[q][i][j], lambda j: worth(model, u, q, j))


@definition
def certain_routing(model: Model, e: int, g: list[int]) -> Routing:
    """Encoder e, with representation z always sent to circuit g[z]."""
    return Routing(
        encoder=e, h=[[1 if j == g[z] else 0 for j in range(model.m)] for z in range(model.r)]
    )


@definition
def always(model: Model, j: int) -> Routing:
    """Every query goes to circuit j."""
    return certain_routing(model, 0, [j for z in range(model.r)])


@lemma
def certain_routing_is_routing(model: Model, e: int, g: list[int]) -> None:
    """A deterministic router is a router."""
    given(admissible=0 <= e < model.p, sizes=model.r >= 1, routes=g in maps(model.r, model.m))
    show(is_routing(model, certain_routing(model, e, g)))
    example(model=two_circuits(), e=0, g=[1])


@lemma
def certain_routing_earns(model: Model, u: list[list[Real]], e: int, g: list[int]) -> None:
    """A deterministic router earns what its route does."""
    given(valid=is_model(model), utility=is_utility(model, u))
    given(admissible=0 <= e < model.p, routes=g in maps(model.r, model.m))
    show(is_routing(model, certain_routing(model, e, g)))
    show(expected_utility(model, u, certain_routing(model, e, g)) == route_utility(model, u, e, g))
    example(model=two_circuits(), u=[[0, 1]], e=0, g=[1])


@lemma
def comparator_below_best(model: Model, u: list[list[Real]], top: Callable[[int], Real]) -> None:
    """If no circuit earns more than top(q) at query q, the comparator earns at most their mean."""
    given(valid=is_model(model), utility=is_utility(model, u))
    given(best=all(worth(model, u, q, j) <= top(q) for q in range(model.N) for j in range(model.m)))
    show(comparator(model, u) <= sum(top(q) for q in range(model.N)) / model.N)
    example(model=two_circuits(), u=[[0, 1]], top=lambda q: 1)
    e, g = comparator_attained(model, u)
    assert route_utility(model, u, e, g) <= sum(top(q) for q in range(model.N)) / model.N


@lemma
def common_favourite_matches_comparator(model: Model, u: list[list[Real]], c: int) -> None:
    """If one circuit is best at every query, always using it matches the comparator."""
    given(valid=is_model(model), utility=is_utility(model, u), retained=0 <= c < model.m)
    given(
        best=all(
            worth(model, u, q, j) <= worth(model, u, q, c)
            for q in range(model.N)
            for j in range(model.m)
        )
    )
    show(is_routing(model, always(model, c)))
    show(comparator(model, u) <= expected_utility(model, u, always(model, c)))
    example(model=two_circuits(), u=[[0, 1]], c=1)
    certain_routing_earns(model, u, 0, [c for z in range(model.r)])
    comparator_below_best(model, u, lambda q: worth(model, u, q, c))


@definition
def distinct_responses(N: int, m: int, r: int) -> Model:
    """Circuit j answers j everywhere, and the one encoder sends every query to representation 0."""
    return Model(
        N=N,
        Y=m,
        m=m,
        r=r,
        p=1,
        circuits=[[j for q in range(N)] for j in range(m)],
        encoders=[[0 for q in range(N)] for e in range(1)],
        pretrained=Routing(encoder=0, h=[[1 if j == 0 else 0 for j in range(m)] for z in range(r)]),
    )


@lemma
def distinct_responses_are_separated(N: int, m: int, r: int) -> None:
    """That is a separated model, of any size."""
    given(sizes=N >= 1 and m >= 1 and r >= 1)
    show(is_model(distinct_responses(N, m, r)), is_separated(distinct_responses(N, m, r)))
