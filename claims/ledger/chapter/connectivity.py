"""Section 43.3.1: the Laplacian's second eigenvalue is positive exactly on connected graphs.

The constants are an eigenvector of L with eigenvalue 0. So λ₂ is taken, as in the Courant-Fischer
theorem, to be the least value of xᵀLx / xᵀx over the nonzero x that sum to 0.
"""

from claims.ledger.chapter.laplacian import Graph, difference, energy, is_graph, one_pair
from claims.ledger.chapter.resistance import is_potential, potential_reads_difference
from claims.library.sums import (
    some_term_at_least_mean,
    some_term_at_most_mean,
    sum_monotone,
    sum_nonnegative,
    term_below_sum,
)
from claims.notation import (
    Real,
    choose,
    claim,
    definition,
    every,
    example,
    given,
    implies,
    invariant,
    lemma,
    maps,
    show,
    sqrt,
)


@definition
def is_uncrossed(G: Graph, side: list[int]) -> bool:
    """No answer compares options on different sides."""
    return all(side[G.first[t]] == side[G.second[t]] for t in range(G.T))


@definition(source="chapter, Section 43.3.1")
def is_connected(G: Graph) -> bool:
    """However the options are split into two nonempty sides, some answer crosses."""
    return all(
        implies(is_uncrossed(G, side), all(side[i] == side[0] for i in range(G.n)))
        for side in maps(G.n, 2)
    )


@definition
def squared_length(G: Graph, x: list[Real]) -> Real:
    """xᵀx."""
    return sum(x[i] ** 2 for i in range(G.n))


@definition
def is_centred(G: Graph, x: list[Real]) -> bool:
    """x gives each option a value, and these sum to 0."""
    return len(x) == G.n and sum(x[i] for i in range(G.n)) == 0


@definition(source="chapter, Section 43.3.1")
def gap_at_least(G: Graph, c: Real) -> bool:
    """λ₂ ≥ c. The energy is xᵀLx, by laplacian_quadratic_form."""
    return all(
        implies(is_centred(G, x), c * squared_length(G, x) <= energy(G, x))
        for x in every(list[Real])
    )


@lemma
def connected_spread(G: Graph, x: list[Real], d: Real, p: int, q: int) -> None:
    """If no answer spans more than d, no two options of a connected graph differ by over nd."""
    given(
        graph=is_graph(G),
        connected=is_connected(G),
        options=len(x) == G.n and 0 <= p < G.n and 0 <= q < G.n,
        short=d >= 0 and all(-d <= difference(G, x, t) <= d for t in range(G.T)),
    )
    show(x[q] <= x[p] + G.n * d)
    example(G=one_pair(), x=[0, 1], d=1, p=0, q=1)

    def reached(k: int, i: int) -> int:
        return 1 if x[i] <= x[p] + k * d else 0

    if x[q] > x[p] + G.n * d:
        # Until q is reached, each further step of d reaches a new option.
        for k in range(G.n):
            invariant(sum(reached(k, i) for i in range(G.n)) >= k)
            side = [reached(k, i) for i in range(G.n)]
            assert not all(side[i] == side[0] for i in range(G.n))
            t = choose(t for t in range(G.T) if side[G.first[t]] != side[G.second[t]])
            new = G.first[t] if side[G.first[t]] == 0 else G.second[t]
            term_below_sum(lambda i: reached(k + 1, i) - reached(k, i), new, 0, G.n)
        term_below_sum(lambda i: 1 - reached(G.n, i), q, 0, G.n)


@lemma
def square_within(a: Real, d: Real) -> None:
    """|a| ≤ d exactly when a² ≤ d²."""
    given(nonnegative=d >= 0)
    show((-d <= a <= d) == (a**2 <= d**2))


@claim(source="ours, on chapter, Section 43.3.1")
def connected_gap_bound(G: Graph) -> None:
    """A connected graph on n options has λ₂ ≥ 1/n³."""
    given(graph=is_graph(G), connected=is_connected(G))
    show(gap_at_least(G, 1 / G.n**3))
    example(G=one_pair())
    for x in every(list[Real]):
        if is_centred(G, x):
            sum_nonnegative(lambda t: difference(G, x, t) ** 2, 0, G.T)
            d = sqrt(energy(G, x))
            assert d >= 0 and d**2 == energy(G, x)
            for t in range(G.T):
                term_below_sum(lambda u: difference(G, x, u) ** 2, t, 0, G.T)
                square_within(difference(G, x, t), d)
                assert -d <= difference(G, x, t) <= d
            low = some_term_at_most_mean(lambda i: x[i], 0, G.n)
            high = some_term_at_least_mean(lambda i: x[i], 0, G.n)
            assert x[low] <= 0 <= x[high]
            assert G.n * d >= 0
            for i in range(G.n):
                connected_spread(G, x, d, low, i)
                connected_spread(G, x, d, i, high)
                square_within(x[i], G.n * d)
                assert x[i] ** 2 <= (G.n * d) ** 2
            sum_monotone(lambda i: x[i] ** 2, lambda i: (G.n * d) ** 2, 0, G.n)
            assert squared_length(G, x) <= G.n**3 * d**2
            assert 1 / G.n**3 * squared_length(G, x) <= energy(G, x)
        assert implies(is_centred(G, x), 1 / G.n**3 * squared_length(G, x) <= energy(G, x))


@lemma
def cut_closes_gap(G: Graph, side: list[int], i: int, c: Real) -> None:
    """If no answer crosses a split of the options, then λ₂ = 0."""
    given(
        graph=is_graph(G),
        split=len(side) == G.n and 0 <= i < G.n and side[i] != side[0],
        uncrossed=is_uncrossed(G, side),
        positive=c > 0,
    )
    show(not gap_at_least(G, c))
    example(G=Graph(n=2, T=1, first=[0], second=[0]), side=[0, 1], i=1, c=1)
    total = sum(side[k] for k in range(G.n))
    x: list[Real] = [G.n * side[k] - total for k in range(G.n)]
    assert energy(G, x) == 0
    k = i if x[i] != 0 else 0
    assert 0 < x[k] ** 2 <= squared_length(G, x)


@lemma
def gap_is_positive(G: Graph, bound: Real) -> None:
    """A positive lower bound makes λ₂ positive."""
    given(graph=is_graph(G), positive=bound > 0, below=gap_at_least(G, bound))
    show(any(c > 0 and gap_at_least(G, c) for c in every(Real)))
    example(G=one_pair(), bound=1)


@claim(source="chapter, Section 43.3.1")
def connected_iff_spectral_gap(G: Graph) -> None:
    """λ₂ > 0 exactly when the comparison graph is connected.

    `kernel_counts_components` gives the multiplicity of the eigenvalue 0.
    """
    given(graph=is_graph(G))
    show(is_connected(G) == any(c > 0 and gap_at_least(G, c) for c in every(Real)))
    example(G=one_pair())
    if is_connected(G):
        connected_gap_bound(G)
        gap_is_positive(G, 1 / G.n**3)
    else:
        side = choose(
            side
            for side in maps(G.n, 2)
            if not implies(is_uncrossed(G, side), all(side[i] == side[0] for i in range(G.n)))
        )
        k = choose(i for i in range(G.n) if side[i] != side[0])
        for c in every(Real):
            if c > 0:
                cut_closes_gap(G, side, k, c)


@claim(source="chapter, Section 43.3.1")
def no_resistance_across_components(
    G: Graph, side: list[int], v: list[Real], i: int, j: int
) -> None:
    """No current flows between options that no answers tie together: R is infinite there."""
    given(
        graph=is_graph(G),
        uncrossed=len(side) == G.n and is_uncrossed(G, side),
        potential=is_potential(G, v, i, j),
    )
    show(side[i] == side[j])
    example(G=one_pair(), side=[0, 0], v=[1, 0], i=0, j=1)
    x: list[Real] = [side[k] for k in range(G.n)]
    potential_reads_difference(G, v, i, j, x)
