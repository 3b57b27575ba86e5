"""The routing model of the notes: Definitions 3 to 11 and 18.

Queries, responses, circuits, representations and encoders are numbered from 0. The notes let the
responses be any set; only those that a circuit gives matter, so here there are finitely many.
Their circuits and encoders are sets; here they are rows of tables, and rows may repeat.
"""

from collections.abc import Callable
from typing import NamedTuple

from claims.notation import Real, definition, every, log, maps, shape, sqrt


class Routing(NamedTuple):
    """What post-training may change: which encoder is used, and the law h[z][j] of the circuit."""

    encoder: int
    h: list[list[Real]]


class Model(NamedTuple):
    """A pretrained model with N queries, Y responses, m circuits, r representations, p encoders.

    Circuit j answers query q with circuits[j][q]; encoder e represents it by encoders[e][q].
    """

    N: int
    Y: int
    m: int
    r: int
    p: int
    circuits: list[list[int]]
    encoders: list[list[int]]
    pretrained: Routing


@definition(source="notes, Definition 3")
def has_circuits(model: Model) -> bool:
    """There are queries and circuits, and each circuit maps queries to responses."""
    return (
        model.N >= 1
        and model.m >= 1
        and shape(model.circuits) == (model.m, model.N)
        and all(0 <= model.circuits[j][q] < model.Y for j in range(model.m) for q in range(model.N))
    )


@definition(source="notes, Definition 4")
def has_encoders(model: Model) -> bool:
    """There are representations and encoders, and each encoder maps queries to representations."""
    return (
        model.r >= 1
        and model.p >= 1
        and shape(model.encoders) == (model.p, model.N)
        and all(0 <= model.encoders[e][q] < model.r for e in range(model.p) for q in range(model.N))
    )


@definition(source="notes, Definitions 4 and 5")
def is_routing(model: Model, routing: Routing) -> bool:
    """The encoder is admissible, and each row of h is a law on the model's own circuits."""
    return (
        0 <= routing.encoder < model.p
        and shape(routing.h) == (model.r, model.m)
        and all(routing.h[z][j] >= 0 for z in range(model.r) for j in range(model.m))
        and all(sum(routing.h[z][j] for j in range(model.m)) == 1 for z in range(model.r))
    )


@definition(source="notes, Definition 5")
def is_model(model: Model) -> bool:
    """The tables form a pretrained routing model."""
    return has_circuits(model) and has_encoders(model) and is_routing(model, model.pretrained)


@definition(source="notes, Theorem 13")
def is_separated(model: Model) -> bool:
    """No two circuits give the same response to any query."""
    return all(
        model.circuits[i][q] != model.circuits[j][q]
        for q in range(model.N)
        for i in range(model.m)
        for j in range(model.m)
        if i != j
    )


@definition(source="notes, Definition 6")
def is_utility(model: Model, u: list[list[Real]]) -> bool:
    """u[q][y] is a real number for each query and response."""
    return shape(u) == (model.N, model.Y)


@definition(source="notes, Theorem 13")
def is_bounded_utility(model: Model, u: list[list[Real]]) -> bool:
    """u is a utility with values in [0, 1]."""
    return is_utility(model, u) and all(
        0 <= u[q][y] <= 1 for q in range(model.N) for y in range(model.Y)
    )


@definition(source="notes, Definition 6")
def worth(model: Model, u: list[list[Real]], q: int, j: int) -> Real:
    """The utility of circuit j's response to query q."""
    return u[q][model.circuits[j][q]]


@definition
def is_nonnegative(model: Model, u: list[list[Real]]) -> bool:
    """No circuit's response has a negative utility."""
    return all(worth(model, u, q, j) >= 0 for q in range(model.N) for j in range(model.m))


@definition(source="notes, Theorem 13")
def is_unit_sum(model: Model, u: list[list[Real]]) -> bool:
    """At each query the circuits' utilities add up to 1."""
    return all(sum(worth(model, u, q, j) for j in range(model.m)) == 1 for q in range(model.N))


@definition(source="notes, Definition 6")
def expected_utility(model: Model, u: list[list[Real]], routing: Routing) -> Real:
    """The mean utility, over a uniform query and the router's draw."""
    W = sum(
        routing.h[model.encoders[routing.encoder][q]][j] * worth(model, u, q, j)
        for q in range(model.N)
        for j in range(model.m)
    )
    return W / model.N


@definition(source="notes, Definition 7")
def is_strict(model: Model, u: list[list[Real]]) -> bool:
    """No two circuits tie at any query."""
    return all(
        worth(model, u, q, i) != worth(model, u, q, j)
        for q in range(model.N)
        for i in range(model.m)
        for j in range(model.m)
        if i != j
    )


@definition(source="notes, Definition 7")
def profile(model: Model, u: list[list[Real]]) -> list[list[list[bool]]]:
    """The ordinal profile: entry [q][i][j] says that circuit i beats circuit j at query q."""
    return [
        [
            [worth(model, u, q, i) > worth(model, u, q, j) for j in range(model.m)]
            for i in range(model.m)
        ]
        for q in range(model.N)
    ]


@definition(source="notes, Definition 9")
def is_learner(model: Model, learner: Callable[[Model, list[list[list[bool]]]], Routing]) -> bool:
    """The learner answers each strict profile with a routing of this model."""
    return all(
        is_routing(model, learner(model, profile(model, u)))
        for u in every(list[list[Real]])
        if is_bounded_utility(model, u) and is_strict(model, u)
    )


@definition(source="notes, Definition 9")
def route_utility(model: Model, u: list[list[Real]], e: int, g: list[int]) -> Real:
    """The mean utility of encoder e, when representation z always goes to circuit g[z]."""
    return sum(worth(model, u, q, g[model.encoders[e][q]]) for q in range(model.N)) / model.N


@definition(source="notes, Definitions 9 and 10")
def comparator(model: Model, u: list[list[Real]]) -> Real:
    """The best mean utility of any admissible encoder with any deterministic router."""
    return max(
        route_utility(model, u, e, g) for e in range(model.p) for g in maps(model.r, model.m)
    )


@definition(source="notes, Definition 10")
def ratio_at_least(best: Real, attained: Real, c: Real) -> bool:
    """best/attained ≥ c, where a positive number over 0 is +∞ and no other case has a value."""
    return best / attained >= c if attained > 0 else attained == 0 and best > 0


@definition(source="notes, Definition 10")
def distortion_at_least(model: Model, u: list[list[Real]], routing: Routing, c: Real) -> bool:
    """Dist ≥ c, for an algorithm whose output under u is this routing."""
    return ratio_at_least(comparator(model, u), expected_utility(model, u, routing), c)


@definition(source="notes, Definition 10")
def distortion_at_most(model: Model, u: list[list[Real]], routing: Routing, c: Real) -> bool:
    """Dist ≤ c, for an algorithm whose output under u is this routing."""
    attained = expected_utility(model, u, routing)
    return attained > 0 and comparator(model, u) / attained <= c


@definition(source="notes, Definition 11")
def rank(prefers: list[list[list[bool]]], q: int, j: int) -> int:
    """The place of circuit j at query q. The favourite has rank 1."""
    return 1 + sum(1 for i in range(shape(prefers)[1]) if prefers[q][i][j])


@definition(source="notes, Definition 11")
def borda_total(prefers: list[list[list[bool]]], j: int) -> int:
    """Circuit j's Borda score, m less its rank, added over the queries."""
    return sum(shape(prefers)[1] - rank(prefers, q, j) for q in range(len(prefers)))


@definition(source="notes, Definition 11")
def is_borda_choice(prefers: list[list[list[bool]]], j: int) -> bool:
    """No circuit has a larger Borda total than circuit j."""
    return all(borda_total(prefers, i) <= borda_total(prefers, j) for i in range(shape(prefers)[1]))


@definition(source="notes, Theorem 13")
def query_rate(N: int, r: int, p: int) -> Real:
    """The notes' R."""
    return N / (sqrt(N * (r + log(p))) + r)


@definition(source="notes, Theorem 13 and Lemma 15")
def partition_slack(N: int, r: int, p: int) -> Real:
    """The notes' D."""
    return sqrt(N * r) + sqrt(N / 2 * log(4 * p))


@definition(source="notes, Definition 18")
def has_linear_profile(model: Model, u: list[list[Real]]) -> bool:
    """The linear link applies: utilities are nonnegative, and no two circuits both have 0."""
    return is_nonnegative(model, u) and all(
        worth(model, u, q, i) + worth(model, u, q, j) > 0
        for q in range(model.N)
        for i in range(model.m)
        for j in range(model.m)
        if i != j
    )


@definition(source="notes, Definition 18")
def linear_profile(model: Model, u: list[list[Real]]) -> list[list[list[Real]]]:
    """Entry [q][i][j] is the chance that circuit i beats circuit j; the diagonal is 1/2."""
    return [
        [
            [
                worth(model, u, q, i) / (worth(model, u, q, i) + worth(model, u, q, j))
                if i != j
                else 1 / 2
                for j in range(model.m)
            ]
            for i in range(model.m)
        ]
        for q in range(model.N)
    ]


@definition(source="notes, Definition 18")
def is_linear_learner(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Routing]
) -> bool:
    """The learner answers each linear-link profile with a routing of this model."""
    return all(
        is_routing(model, learner(model, linear_profile(model, u)))
        for u in every(list[list[Real]])
        if is_bounded_utility(model, u) and has_linear_profile(model, u)
    )


@definition
def two_circuits() -> Model:
    """The smallest model with a choice to make, for examples: one query and two circuits."""
    return Model(
        N=1,
        Y=2,
        m=2,
        r=1,
        p=1,
        circuits=[[0], [1]],
        encoders=[[0]],
        pretrained=Routing(encoder=0, h=[[1 / 2, 1 / 2]]),
    )
