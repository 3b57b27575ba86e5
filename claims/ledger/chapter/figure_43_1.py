"""Figure 43.1: three ways to compare twelve designs, of which design 0 is the incumbent."""

from claims.ledger.chapter.connectivity import gap_at_least, is_centred, squared_length
from claims.ledger.chapter.draws import designs_1, designs_10, designs_30
from claims.ledger.chapter.laplacian import Graph, energy, laplacian, laplacian_times
from claims.ledger.chapter.resistance import is_potential
from claims.notation import (
    Real,
    claim,
    definition,
    every,
    example,
    exp,
    given,
    implies,
    lemma,
    shape,
    show,
    sqrt,
)


@definition(source="chapter, Figure 43.1")
def disjoint_design(T: int) -> Graph:
    """The first T comparisons of six disjoint pairs, taken in turn."""
    return Graph(
        n=12,
        T=T,
        first=[2 * (t % 6) for t in range(T)],
        second=[2 * (t % 6) + 1 for t in range(T)],
    )


@definition(source="chapter, Figure 43.1")
def star_design(T: int) -> Graph:
    """The first T comparisons of the incumbent with each challenger in turn."""
    return Graph(n=12, T=T, first=[0 for t in range(T)], second=[1 + t % 11 for t in range(T)])


@definition(source="chapter, Figure 43.1")
def chain_design(T: int) -> Graph:
    """The first T comparisons of each design with the next."""
    return Graph(n=12, T=T, first=[t % 11 for t in range(T)], second=[t % 11 + 1 for t in range(T)])


@definition
def names_components(G: Graph, root: list[int]) -> bool:
    """root[i] is the least option in the component of i.

    No answer joins two roots' options, and each other option has a smaller neighbour.
    """
    return all(root[G.first[t]] == root[G.second[t]] for t in range(G.T)) and all(
        root[i] == i or any(laplacian(G, i, j) != 0 for j in range(i)) for i in range(G.n)
    )


@definition
def is_eigenvector(G: Graph, x: list[Real], value: Real) -> bool:
    """Lx = value·x, for an x that is orthogonal to the constants and not 0. So λ₂ ≤ value."""
    return (
        is_centred(G, x)
        and squared_length(G, x) > 0
        and all(laplacian_times(G, x, i) == value * x[i] for i in range(G.n))
    )


@claim(source="chapter, Figure 43.1")
def disjoint_pairs_stay_apart() -> None:
    """At 11 and 24 comparisons there are 6 components, λ₂ = 0, and ten designs are untied.

    At 24 each pair's own difference has standard deviation 1/2.
    """
    early = disjoint_design(11)
    late = disjoint_design(24)
    root = [i - i % 2 for i in range(12)]
    components = sum(1 for i in range(12) if root[i] == i)
    untied = sum(1 for i in range(12) if root[i] != root[0])
    x: list[Real] = [5 if i < 2 else -1 for i in range(12)]
    v = [1 / 4 if i % 2 == 0 else 0 for i in range(12)]
    show(
        names_components(early, root) and names_components(late, root),
        components == 6 and untied == 10,
        is_eigenvector(early, x, 0) and is_eigenvector(late, x, 0),
        all(
            is_potential(late, [v[i] if i // 2 == c else 0 for i in range(12)], 2 * c, 2 * c + 1)
            and sqrt(v[2 * c] - v[2 * c + 1]) == 1 / 2
            for c in range(6)
        ),
    )


@claim(source="chapter, Figure 43.1")
def star_deviation() -> None:
    """The star connects at 11 comparisons, with every deviation 1; at 22 that is 0.707107."""
    almost = star_design(10)
    once = star_design(11)
    again = star_design(22)
    v: list[list[Real]] = [[1 if k == j else 0 for k in range(12)] for j in range(12)]
    half = [[v[j][k] / 2 for k in range(12)] for j in range(12)]
    show(
        names_components(almost, [0 if i < 11 else 11 for i in range(12)]),
        names_components(once, [0 for i in range(12)]),
        all(is_potential(once, v[j], j, 0) and sqrt(v[j][j] - v[j][0]) == 1 for j in range(1, 12)),
        all(
            is_potential(again, half[j], j, 0)
            and abs(sqrt(half[j][j] - half[j][0]) - 0.707107) < 0.0000005
            for j in range(1, 12)
        ),
    )


@claim(source="chapter, Figure 43.1")
def star_gap() -> None:
    """The star has λ₂ = 1 at 11 comparisons, and 2 at 22."""
    once = star_design(11)
    again = star_design(22)
    swing: list[Real] = [0, 1, -1, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    show(
        gap_at_least(once, 1) and is_eigenvector(once, swing, 1),
        gap_at_least(again, 2) and is_eigenvector(again, swing, 2),
    )
    for y in every(list[Real]):
        if is_centred(once, y):
            assert energy(once, y) == squared_length(once, y) + 12 * y[0] ** 2


@claim(source="chapter, Figure 43.1")
def chain_deviation() -> None:
    """The chain connects at 11 comparisons, and its far end has deviation √11, or 3.32."""
    G = chain_design(11)
    v: list[Real] = [11 - i for i in range(12)]
    resistance = v[0] - v[11]
    show(
        names_components(chain_design(10), [0 if i < 11 else 11 for i in range(12)]),
        names_components(G, [0 for i in range(12)]),
        is_potential(G, v, 0, 11) and resistance == 11,
        abs(sqrt(resistance) - 3.32) < 0.005,
    )


@lemma
def square_is_nonnegative(a: Real) -> None:
    """No square is negative."""
    show(a**2 >= 0)


@lemma
def chain_poincare(g: list[Real]) -> None:
    """λ₂ ≥ 0.0681475 on the chain, for the vector whose partial sums are g.

    The weights w are near sin(πt/12), the lowest mode of those sums.
    """
    given(pinned=len(g) == 13 and g[0] == 0 and g[12] == 0)
    G = chain_design(11)
    c = 0.0681475
    x = [g[i + 1] - g[i] for i in range(12)]
    show(c * squared_length(G, x) <= energy(G, x))
    example(g=[0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0])
    half_wave = [0, 0.258819045, 0.5, 0.707106781, 0.866025404, 0.965925826, 1]
    w = [half_wave[min(t, 12 - t)] for t in range(13)]
    h = [g[t] if 0 < t < 12 else 0 for t in range(13)]
    y = [h[i + 1] - h[i] for i in range(12)]
    for t in range(1, 12):
        square_is_nonnegative(h[t])
    for t in range(1, 11):
        square_is_nonnegative(w[t + 1] * h[t] - w[t] * h[t + 1])
    for t in range(1, 12):
        square_is_nonnegative(y[t - 1] - y[t] - c * h[t])


@claim(source="chapter, Figure 43.1")
def chain_gap() -> None:
    """The chain has λ₂ = 0.068148, which the chapter prints as 0.07."""
    G = chain_design(11)
    mode: list[Real] = [
        9914,
        9239,
        7934,
        6088,
        3827,
        1305,
        -1305,
        -3827,
        -6088,
        -7934,
        -9239,
        -9914,
    ]
    show(
        gap_at_least(G, 0.0681475),
        is_centred(G, mode) and energy(G, mode) < 0.0681485 * squared_length(G, mode),
    )
    for x in every(list[Real]):
        if is_centred(G, x):
            chain_poincare([sum(x[i] for i in range(k)) for k in range(13)])
        assert implies(is_centred(G, x), 0.0681475 * squared_length(G, x) <= energy(G, x))


@definition(source="chapter, Figure 43.1")
def prior_covariance(words: list[list[int]]) -> list[list[Real]]:
    """The squared-exponential kernel with lengthscale 1/2, at the designs words[i]/2³²."""
    d = shape(words)[1]
    return [
        [
            exp(-2 * sum((words[i][k] - words[j][k]) ** 2 for k in range(d)) / 2**64)
            for j in range(12)
        ]
        for i in range(12)
    ]


@definition
def difference_variance(S: list[list[Real]], i: int, j: int) -> Real:
    """The variance of f_i - f_j under the covariance S."""
    return S[i][i] - 2 * S[i][j] + S[j][j]


@definition
def after_pair(S: list[list[Real]], c: int) -> list[list[Real]]:
    """The covariance once disjoint pair c has had its share of the first 11 comparisons.

    Each answer observes f_2c - f_2c+1 with unit noise, so k of them do so with variance 1/k.
    """
    G = disjoint_design(11)
    asked = -laplacian(G, 2 * c, 2 * c + 1)
    h = [S[i][2 * c] - S[i][2 * c + 1] for i in range(12)]
    spread = 1 / asked + difference_variance(S, 2 * c, 2 * c + 1)
    return [[S[i][j] - h[i] * h[j] / spread for j in range(12)] for i in range(12)]


@definition(source="chapter, Figure 43.1")
def posterior_covariance(K: list[list[Real]]) -> list[list[Real]]:
    """The figure's K - KB(I + BᵀKB)⁻¹BᵀK at 11 disjoint comparisons, taken one pair at a time."""
    return after_pair(
        after_pair(after_pair(after_pair(after_pair(after_pair(K, 0), 1), 2), 3), 4), 5
    )


@definition(source="chapter, Figure 43.1")
def worst_variance(S: list[list[Real]]) -> Real:
    """The largest variance of a design's difference to the incumbent."""
    return max(difference_variance(S, j, 0) for j in range(1, 12))


@claim(source="chapter, Figure 43.1")
def kernel_ties_fade_with_dimension() -> None:
    """With disjoint pairs the worst deviation is 0.6822, 1.0940 and 1.1254 at d = 1, 10 and 30.

    The chapter prints 0.68, 1.09 and 1.13. The designs are its generator's, held as data.
    """
    sd_1 = sqrt(worst_variance(posterior_covariance(prior_covariance(designs_1()))))
    sd_10 = sqrt(worst_variance(posterior_covariance(prior_covariance(designs_10()))))
    sd_30 = sqrt(worst_variance(posterior_covariance(prior_covariance(designs_30()))))
    show(abs(sd_1 - 0.6822) < 0.00005, abs(sd_10 - 1.0940) < 0.00005, abs(sd_30 - 1.1254) < 0.00005)


@claim(source="ours, on chapter, Figure 43.1")
def kernel_ties_nothing() -> None:
    """At K = I the worst deviation is √(19/15), or 1.1255: dimension 30 is all but there."""
    S = posterior_covariance([[1 if i == j else 0 for j in range(12)] for i in range(12)])
    variance = worst_variance(S)
    show(variance == 19 / 15, abs(sqrt(variance) - 1.1255) < 0.00005)
