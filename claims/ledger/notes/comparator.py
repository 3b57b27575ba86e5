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
    profile,
    ratio_at_least,
    route_utility,
    two_circuits,
    worth,
)
from claims.library.fibres import mixture_at_most, sum_by_fibres
from claims.library.maxima import argmax
from claims.library.sums import (
    some_term_at_least_mean,
)
from claims.notation import (
    Real,
    choose,
    claim,
    example,
    exists,
    given,
    lemma,
    maps,
    shape,
    show,
)


@claim(source="notes, Remark 8")
def table_is_oracle(model: Model, u: list[list[Real]], v: list[list[Real]]) -> None:
    """Two utilities have one table of comparisons exactly when an oracle answers alike for both."""
    given(valid=is_model(model), utilities=is_utility(model, u) and is_utility(model, v))
    same_answers = all(
        (worth(model, u, q, i) > worth(model, u, q, j))
        == (worth(model, v, q, i) > worth(model, v, q, j))
        for q in range(model.N)
        for i in range(model.m)
        for j in range(model.m)
    )
    show((profile(model, u) == profile(model, v)) == same_answers)
    example(model=two_circuits(), u=[[1, 0]], v=[[2 / 3, 1 / 3]])


@lemma
def route_below_comparator(model: Model, u: list[list[Real]], e: int, g: list[int]) -> None:
    """No deterministic route earns more than the comparator."""
    given(valid=is_model(model), utility=is_utility(model, u))
    given(admissible=0 <= e < model.p, deterministic=g in maps(model.r, model.m))
    show(route_utility(model, u, e, g) <= comparator(model, u))
    example(model=two_circuits(), u=[[1, 0]], e=0, g=[1])

    def earns(x: list[int]) -> Real:
        return route_utility(model, u, e, x)

    def best(d: int) -> Real:
        return max(route_utility(model, u, d, x) for x in maps(model.r, model.m))

    assert route_utility(model, u, e, g) == earns(g) <= best(e) <= comparator(model, u)


@lemma
def constant_below_comparator(model: Model, u: list[list[Real]], j: int) -> None:
    """No single circuit earns more than the comparator."""
    given(valid=is_model(model), utility=is_utility(model, u), retained=0 <= j < model.m)
    show(sum(worth(model, u, q, j) for q in range(model.N)) / model.N <= comparator(model, u))
    example(model=two_circuits(), u=[[1, 0]], j=1)
    route_below_comparator(model, u, 0, [j for z in range(model.r)])


@lemma
def comparator_attained(model: Model, u: list[list[Real]]) -> None:
    """Some deterministic route earns the comparator's value."""
    given(valid=is_model(model), utility=is_utility(model, u))
    e: int = exists()
    g: list[int] = exists()
    show(0 <= e < model.p, g in maps(model.r, model.m))
    show(route_utility(model, u, e, g) == comparator(model, u))
    example(model=two_circuits(), u=[[1, 0]], e=0, g=[0])

    def best(d: int) -> Real:
        return max(route_utility(model, u, d, x) for x in maps(model.r, model.m))

    top = argmax(best, 0, model.p)

    def earns(x: list[int]) -> Real:
        return route_utility(model, u, top, x)

    route = choose(x for x in maps(model.r, model.m) if earns(x) == best(top))
    assert route_utility(model, u, top, route) == earns(route)
    return top, route


@claim(source="notes, Theorem 13")
def comparator_floor(model: Model, u: list[list[Real]]) -> None:
    """Under a unit-sum utility the comparator earns at least 1/m."""
    given(valid=is_model(model), utility=is_utility(model, u), unit_sum=is_unit_sum(model, u))
    show(comparator(model, u) >= 1 / model.m)
    example(model=two_circuits(), u=[[1, 0]])
    N = model.N
    m = model.m

    def total(j: int) -> Real:
        return sum(worth(model, u, q, j) for q in range(N))

    assert sum(total(j) for j in range(m)) == N
    good = some_term_at_least_mean(total, 0, m)
    constant_below_comparator(model, u, good)


@lemma
def best_on_each_fibre(
    v: Callable[[int, int], Real],
    e: Callable[[int], int],
    h: list[list[Real]],
    N: int,
    r: int,
    m: int,
) -> None:
    """Taking each fibre's best circuit earns at least what any mixture of circuits does."""
    given(encoder=all(0 <= e(q) < r for q in range(N)), sizes=m >= 1 and shape(h) == (r, m))
    given(nonnegative=all(h[z][j] >= 0 for z in range(r) for j in range(m)))
    given(unit_sum=all(sum(h[z][j] for j in range(m)) == 1 for z in range(r)))
    g: list[int] = exists()
    show(
        g in maps(r, m),
        sum(h[e(q)][j] * v(q, j) for q in range(N) for j in range(m))
        <= sum(v(q, g[e(q)]) for q in range(N)),
    )
    example(v=lambda q, j: j, e=lambda q: 0, h=[[1, 0]], N=1, r=1, m=2, g=[1])

    def total(z: int, j: int) -> Real:
        return sum(v(q, j) for q in range(N) if e(q) == z)

    def top(z: int) -> Real:
        return max(total(z, j) for j in range(m))

    def mixed(q: int, z: int) -> Real:
        return sum(h[z][j] * v(q, j) for j in range(m))

    def mixed_total(z: int) -> Real:
        return sum(mixed(q, z) for q in range(N) if e(q) == z)

    best = [choose(j for j in range(m) if total(z, j) == top(z)) for z in range(r)]
    for z in range(r):
        argmax(lambda j: total(z, j), 0, m)
    for z in range(r):
        mixture_at_most(lambda j: h[z][j], lambda j: total(z, j), top(z), m)
        assert mixed_total(z) <= total(z, best[z])
    sum_by_fibres(mixed, e, r, N)
    sum_by_fibres(lambda q, z: v(q, best[z]), e, r, N)
    return best


@claim(source="notes, Theorem 13")
def stochastic_below_comparator(model: Model, u: list[list[Real]], routing: Routing) -> None:
    """No stochastic router earns more than the comparator, whatever the signs of u."""
    given(valid=is_model(model), utility=is_utility(model, u), routes=is_routing(model, routing))
    show(expected_utility(model, u, routing) <= comparator(model, u))
    example(model=two_circuits(), u=[[1, 0]], routing=two_circuits().pretrained)
    N = model.N
    e = routing.encoder
    g = best_on_each_fibre(
        lambda q, j: worth(model, u, q, j),
        lambda q: model.encoders[e][q],
        routing.h,
        N,
        model.r,
        model.m,
    )
    route_below_comparator(model, u, e, g)


@lemma
def expected_utility_nonnegative(model: Model, u: list[list[Real]], routing: Routing) -> None:
    """A routing earns at least 0 where every circuit does."""
    given(valid=is_model(model), utility=is_utility(model, u), routes=is_routing(model, routing))
    given(nonnegative=is_nonnegative(model, u))
    show(expected_utility(model, u, routing) >= 0)
    example(model=two_circuits(), u=[[1, 0]], routing=two_circuits().pretrained)
    assert (
        sum(
            routing.h[model.encoders[routing.encoder][q]][j] * worth(model, u, q, j)
            for q in range(model.N)
            for j in range(model.m)
        )
        >= 0
    )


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
    comparator_floor(model, u)
    stochastic_below_comparator(model, u, routing)
    expected_utility_nonnegative(model, u, routing)
    ratio_from_product(comparator(model, u), expected_utility(model, u, routing), 1)


@lemma
def utility_from_circuits(model: Model, v: Callable[[int, int], Real]) -> None:
    """Under separation, any values v(q, j) in [0, 1] for the circuits come from a utility."""
    given(valid=is_model(model), separated=is_separated(model))
    given(bounded=all(0 <= v(q, j) <= 1 for q in range(model.N) for j in range(model.m)))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u))
    show(all(worth(model, u, q, j) == v(q, j) for q in range(model.N) for j in range(model.m)))
    example(model=two_circuits(), v=lambda q, j: j, u=[[0, 1]])

    def circuit(q: int, y: int) -> int:
        return choose(j for j in range(model.m) if model.circuits[j][q] == y)

    def value(q: int, y: int) -> Real:
        return v(q, circuit(q, y)) if any(model.circuits[j][q] == y for j in range(model.m)) else 0

    table = [[value(q, y) for y in range(model.Y)] for q in range(model.N)]
    assert model.Y > model.circuits[0][0] >= 0
    return table
