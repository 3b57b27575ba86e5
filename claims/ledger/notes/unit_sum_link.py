"""A limit of Theorem 19: unlike Theorem 13, it cannot ask for rows that add up to 1.

The linear link gives the ratios within a row, and the row's total then gives the row.
"""

from collections.abc import Callable

from claims.ledger.notes.comparator import comparator_attained, comparator_floor
from claims.ledger.notes.lotteries import circuit_utility
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    distortion_at_least,
    expected_utility,
    has_linear_profile,
    is_bounded_utility,
    is_linear_learner,
    is_model,
    is_separated,
    is_unit_sum,
    linear_profile,
    query_rate,
    route_utility,
    two_circuits,
    worth,
)
from claims.ledger.notes.theorem_19 import one_fibre_model, theorem_19
from claims.library.sums import some_term_at_least_mean
from claims.notation import (
    Real,
    counterexample,
    definition,
    example,
    exists,
    given,
    lemma,
    refuted,
    show,
)


@definition
def revealed(seen: list[list[list[Real]]], m: int, q: int, i: int) -> Real:
    """Circuit i's share of the row: 1/seen[q][i][j] - 1 is the ratio of j's utility to i's."""
    if any(seen[q][i][j] <= 0 for j in range(m)):
        return 0
    return 1 / max(1, sum(1 / seen[q][i][j] - 1 for j in range(m)))


@definition
def last_best(x: Callable[[int], Real], m: int) -> int:
    """The last index at which x is largest."""
    return max(j if x(j) == max(x(i) for i in range(m)) else 0 for j in range(m))


@definition
def best_revealed(model: Model, seen: list[list[list[Real]]]) -> int:
    """A circuit whose revealed utilities have the largest total."""
    return last_best(lambda i: sum(revealed(seen, model.m, q, i) for q in range(model.N)), model.m)


@definition
def constant_routing(model: Model, best: int) -> Routing:
    """Every representation goes to one circuit."""
    return Routing(
        encoder=0, h=[[1 if j == best else 0 for j in range(model.m)] for z in range(model.r)]
    )


@lemma
def last_best_is_best(x: Callable[[int], Real], m: int) -> None:
    """last_best gives an index at which x is largest."""
    given(nonempty=m >= 1)
    show(0 <= last_best(x, m) < m, all(x(i) <= x(last_best(x, m)) for i in range(m)))
    example(x=lambda i: i, m=2)


@lemma
def odds_from_chance(a: Real, b: Real) -> None:
    """The linear link's probability gives the ratio of the two utilities."""
    given(positive=a > 0, nonnegative=b >= 0)
    show(a / (a + b) > 0, 1 / (a / (a + b)) - 1 == b / a)


@lemma
def ratios_reveal_row(
    model: Model, u: list[list[Real]], seen: list[list[list[Real]]], q: int, i: int
) -> None:
    """Where rows add up to 1, the linear-link profile reveals the utility."""
    m = model.m
    given(valid=is_model(model), utility=is_bounded_utility(model, u))
    given(linear=has_linear_profile(model, u), unit_sum=is_unit_sum(model, u))
    given(query=0 <= q < model.N, circuit=0 <= i < m)
    given(observed=seen == linear_profile(model, u))
    show(revealed(seen, m, q, i) == worth(model, u, q, i))
    example(model=two_circuits(), u=[[1, 0]], seen=[[[1 / 2, 1], [0, 1 / 2]]], q=0, i=1)
    own = worth(model, u, q, i)
    if own > 0:
        for j in range(m):
            odds_from_chance(own, worth(model, u, q, j))
            assert seen[q][i][j] > 0 and 1 / seen[q][i][j] - 1 == worth(model, u, q, j) / own
    else:
        other = some_term_at_least_mean(lambda j: worth(model, u, q, j), 0, m)
        assert seen[q][i][other] == 0


@definition
def ratio_reader(model: Model, seen: list[list[list[Real]]]) -> Routing:
    """The learner that reads the utility off the ratios, and picks the best circuit."""
    return constant_routing(model, best_revealed(model, seen))


@lemma
def best_circuit_is_optimal(model: Model, u: list[list[Real]], best: int) -> None:
    """With one representation, the circuit with the largest total earns the comparator's value."""
    N = model.N
    given(valid=is_model(model), one_fibre=model.r == 1, utility=is_bounded_utility(model, u))
    given(retained=0 <= best < model.m)
    given(
        largest=all(
            sum(worth(model, u, q, j) for q in range(N))
            <= sum(worth(model, u, q, best) for q in range(N))
            for j in range(model.m)
        )
    )
    routing = constant_routing(model, best)
    show(comparator(model, u) <= expected_utility(model, u, routing))
    example(model=two_circuits(), u=[[1, 0]], best=0)
    e, g = comparator_attained(model, u)
    assert route_utility(model, u, e, g) == circuit_utility(model, u, g[0])
    assert circuit_utility(model, u, g[0]) <= circuit_utility(model, u, best)


@lemma
def ratio_reader_is_optimal(
    model: Model, u: list[list[Real]], seen: list[list[list[Real]]], c: Real
) -> None:
    """With one representation and unit-sum rows, reading the ratios gives Dist ≤ 1."""
    N = model.N
    given(valid=is_model(model), one_fibre=model.r == 1, utility=is_bounded_utility(model, u))
    given(linear=has_linear_profile(model, u), unit_sum=is_unit_sum(model, u), above_one=c > 1)
    given(observed=seen == linear_profile(model, u))
    show(not distortion_at_least(model, u, ratio_reader(model, seen), c))
    example(model=two_circuits(), u=[[1, 0]], seen=[[[1 / 2, 1], [0, 1 / 2]]], c=2)

    def total(i: int) -> Real:
        return sum(revealed(seen, model.m, q, i) for q in range(N))

    for i in range(model.m):
        for q in range(N):
            ratios_reveal_row(model, u, seen, q, i)
        assert total(i) == sum(worth(model, u, q, i) for q in range(N))
    last_best_is_best(total, model.m)
    best_circuit_is_optimal(model, u, best_revealed(model, seen))
    comparator_floor(model, u)


@lemma
def ratio_reader_learns(model: Model) -> None:
    """Reading the ratios is a linear-score learner."""
    given(valid=is_model(model))
    show(is_linear_learner(model, ratio_reader))
    example(model=two_circuits())


@refuted(source="ours, on notes, Theorem 19", standing="stronger", limits=theorem_19)
def theorem_19_unit_sum(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Routing]
) -> None:
    """Theorem 19's bound holds with a utility whose rows add up to 1, as in Theorem 13.

    The notes do not claim this. With 81 queries and 4 circuits the bound is 4/3, and a learner
    that reads the utility off the ratios has distortion 1.
    """
    given(valid=is_model(model), separated=is_separated(model))
    given(learns=is_linear_learner(model, learner))
    u: list[list[Real]] = exists()
    R = query_rate(model.N, model.r, model.p)
    T = min(model.m, R)
    show(is_bounded_utility(model, u), is_unit_sum(model, u), has_linear_profile(model, u))
    show(distortion_at_least(model, u, learner(model, linear_profile(model, u)), T / 3))
    counterexample(model=one_fibre_model(81, 4), learner=ratio_reader)
    ratio_reader_learns(model)

    if is_bounded_utility(model, u) and is_unit_sum(model, u) and has_linear_profile(model, u):
        ratio_reader_is_optimal(model, u, linear_profile(model, u), T / 3)
