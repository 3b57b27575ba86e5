"""The fixed order and the rank weights in the proof of the notes' Theorem 13."""

from claims.ledger.notes.comparator import utility_from_circuits
from claims.ledger.notes.model import (
    Model,
    is_bounded_utility,
    is_model,
    is_nonnegative,
    is_separated,
    is_strict,
    is_unit_sum,
    is_utility,
    two_circuits,
    worth,
)
from claims.notation import (
    Real,
    claim,
    definition,
    example,
    exists,
    given,
    invariant,
    lemma,
    maps,
    show,
)


@definition(source="notes, Theorem 13")
def place(i: int, j: int) -> int:
    """The rank of circuit j, from 1, when circuit i comes first and the rest in index order."""
    return 1 if j == i else j + 2 if j < i else j + 1


@definition(source="notes, Theorem 13")
def rank_weight(m: int, i: int, j: int) -> Real:
    """The notes' v_i(j)."""
    return 2 * (m - place(i, j)) / (m * (m - 1))


@definition(source="notes, Theorem 13")
def has_fixed_order(model: Model, u: list[list[Real]], f: list[int]) -> bool:
    """At each query q, u puts circuit f[q] first and the rest in index order."""
    return all(
        (worth(model, u, q, a) > worth(model, u, q, b)) == (place(f[q], a) < place(f[q], b))
        for q in range(model.N)
        for a in range(model.m)
        for b in range(model.m)
    )


@claim(source="notes, Theorem 13")
def rank_weights_fall(m: int, i: int, a: int, b: int) -> None:
    """The rank weights fall strictly along the fixed order."""
    given(several=m >= 2)
    show((rank_weight(m, i, a) > rank_weight(m, i, b)) == (place(i, a) < place(i, b)))


@claim(source="notes, Theorem 13")
def rank_weights_sum(m: int, i: int) -> None:
    """The rank weights add up to 1."""
    given(several=m >= 2, favourite=0 <= i < m)
    show(sum(rank_weight(m, i, j) for j in range(m)) == 1)
    for n in range(m):
        invariant(sum(place(i, j) for j in range(n)) == n * (n + 1) / 2 + (n if n <= i else 0))


@claim(source="notes, Theorem 13")
def rank_weights_bounded(m: int, i: int, j: int) -> None:
    """The rank weights lie in [0, 2/m]."""
    given(several=m >= 2, favourite=0 <= i < m, retained=0 <= j < m)
    show(0 <= rank_weight(m, i, j) <= 2 / m)


@lemma
def fixed_order_is_strict(model: Model, u: list[list[Real]], f: list[int]) -> None:
    """A utility with the fixed order has no ties."""
    given(valid=is_model(model), utility=is_utility(model, u), labels=f in maps(model.N, model.m))
    given(ordered=has_fixed_order(model, u, f))
    show(is_strict(model, u))
    example(model=two_circuits(), u=[[1, 0]], f=[0])


@lemma
def ranked_utility(model: Model, f: list[int]) -> None:
    """Some unit-sum utility has the fixed order: the rank weights, or 1 for a sole circuit."""
    given(valid=is_model(model), separated=is_separated(model), labels=f in maps(model.N, model.m))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_nonnegative(model, u), is_unit_sum(model, u))
    show(has_fixed_order(model, u, f))
    example(model=two_circuits(), f=[0], u=[[1, 0]])
    m = model.m
    if m == 1:
        sole = utility_from_circuits(model, lambda q, j: 1)
        return sole
    else:
        for q in range(model.N):
            for j in range(m):
                rank_weights_bounded(m, f[q], j)
        ranked = utility_from_circuits(model, lambda q, j: rank_weight(m, f[q], j))
        for q in range(model.N):
            rank_weights_sum(m, f[q])
            assert sum(worth(model, ranked, q, j) for j in range(m)) == 1
        for q in range(model.N):
            for a in range(m):
                for b in range(m):
                    rank_weights_fall(m, f[q], a, b)
        return ranked
