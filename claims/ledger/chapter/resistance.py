"""Section 43.3.1 and Exercise 43.1: effective resistance, and its reading as a variance.

The chapter writes R_ij = (e_i - e_j)ᵀL⁺(e_i - e_j). Here R_ij = v_i - v_j for any v with
Lv = e_i - e_j. Within a component L⁺(e_i - e_j) is such a v, and all give one value. Across
components there is none, which is what an infinite resistance means. The claims take v as given.
"""

from claims.ledger.chapter.laplacian import (
    Graph,
    difference,
    divergence,
    gradient,
    incidence,
    is_graph,
    laplacian_bilinear_form,
    laplacian_is_divergence,
    laplacian_times,
    one_pair,
    summation_by_parts,
)
from claims.library.matrices import orthonormal_combination, transpose_moves_across
from claims.library.sums import sum_monotone, sum_shift, sum_split
from claims.notation import (
    Real,
    cited,
    claim,
    definition,
    example,
    exists,
    given,
    lemma,
    shape,
    show,
    sqrt,
)


@definition(source="chapter, Section 43.3.1")
def is_potential(G: Graph, v: list[Real], i: int, j: int) -> bool:
    """Lv = e_i - e_j: the voltages under a unit current from i to j. Then R_ij = v[i] - v[j]."""
    return (
        0 <= i < G.n
        and 0 <= j < G.n
        and len(v) == G.n
        and all(
            laplacian_times(G, v, k) == (1 if k == i else 0) - (1 if k == j else 0)
            for k in range(G.n)
        )
    )


@lemma
def potential_reads_difference(G: Graph, v: list[Real], i: int, j: int, x: list[Real]) -> None:
    """Weighted by the unit current from i to j, the differences of any x add up to x_i - x_j."""
    given(graph=is_graph(G), potential=is_potential(G, v, i, j), on_options=len(x) == G.n)
    show(sum(difference(G, v, t) * difference(G, x, t) for t in range(G.T)) == x[i] - x[j])
    example(G=one_pair(), v=[1, 0], i=0, j=1, x=[3, 1])
    laplacian_bilinear_form(G, x, v)


@claim(source="chapter, Section 43.3.1")
def resistance_is_unique(G: Graph, v: list[Real], w: list[Real], i: int, j: int) -> None:
    """Every solution of Lv = e_i - e_j gives the same resistance."""
    given(graph=is_graph(G), potentials=is_potential(G, v, i, j) and is_potential(G, w, i, j))
    show(v[i] - v[j] == w[i] - w[j])
    example(G=one_pair(), v=[1, 0], w=[2, 1], i=0, j=1)
    potential_reads_difference(G, v, i, j, w)
    potential_reads_difference(G, w, i, j, v)


@definition
def residual(G: Graph, y: list[Real], s: list[Real]) -> list[Real]:
    """What the scores s leave unexplained of the margins y."""
    return [y[t] - difference(G, s, t) for t in range(G.T)]


@definition
def is_divergence_free(G: Graph, y: list[Real]) -> bool:
    """As much flows into each option as out of it."""
    return len(y) == G.T and all(divergence(G, y, i) == 0 for i in range(G.n))


@definition(source="chapter, Section 43.3.1")
def is_least_squares(G: Graph, y: list[Real], s: list[Real]) -> bool:
    """The scores s solve the normal equations for the margins y."""
    return len(y) == G.T and len(s) == G.n and is_divergence_free(G, residual(G, y, s))


@lemma
def residual_is_orthogonal(G: Graph, y: list[Real], s: list[Real], x: list[Real]) -> None:
    """The residual of least squares is orthogonal to every gradient."""
    given(graph=is_graph(G), fitted=is_least_squares(G, y, s), on_options=len(x) == G.n)
    show(sum((y[t] - difference(G, s, t)) * difference(G, x, t) for t in range(G.T)) == 0)
    example(G=one_pair(), y=[1], s=[1, 0], x=[0, 2])
    summation_by_parts(G, x, residual(G, y, s))


@claim(source="chapter, Section 43.3.1")
def normal_equations_minimise(G: Graph, y: list[Real], s: list[Real], x: list[Real]) -> None:
    """No scores leave a smaller squared residual than those that solve the normal equations."""
    given(graph=is_graph(G), fitted=is_least_squares(G, y, s), on_options=len(x) == G.n)
    show(
        sum((y[t] - difference(G, s, t)) ** 2 for t in range(G.T))
        <= sum((y[t] - difference(G, x, t)) ** 2 for t in range(G.T))
    )
    example(G=one_pair(), y=[1], s=[1, 0], x=[0, 2])
    step = [s[i] - x[i] for i in range(G.n)]
    r = residual(G, y, s)
    residual_is_orthogonal(G, y, s, step)
    sum_monotone(
        lambda t: r[t] ** 2 + 2 * r[t] * difference(G, step, t),
        lambda t: (y[t] - difference(G, x, t)) ** 2,
        0,
        G.T,
    )


@claim(source="chapter, Section 43.3.1")
def least_squares_error(
    G: Graph, f: list[Real], noise: list[Real], s: list[Real], v: list[Real], i: int, j: int
) -> None:
    """The error of a fitted difference is Σ c_t noise_t, where Σ c_t² is the resistance.

    So the resistance is its variance under any uncorrelated noise of variance 1. The potential and
    the fit are given. `resistance_is_variance_when_joined` shows that they exist.
    """
    y = [difference(G, f, t) + noise[t] for t in range(G.T)]
    given(
        graph=is_graph(G),
        sizes=len(f) == G.n and len(noise) == G.T,
        fitted=is_least_squares(G, y, s),
        potential=is_potential(G, v, i, j),
    )
    c = gradient(G, v)
    show(
        (s[i] - s[j]) - (f[i] - f[j]) == sum(noise[t] * c[t] for t in range(G.T)),
        sum(c[t] ** 2 for t in range(G.T)) == v[i] - v[j],
    )
    example(G=one_pair(), f=[1, 0], noise=[2], s=[3, 0], v=[1, 0], i=0, j=1)
    residual_is_orthogonal(G, y, s, v)
    potential_reads_difference(G, v, i, j, s)
    potential_reads_difference(G, v, i, j, f)
    potential_reads_difference(G, v, i, j, v)


@definition
def is_unit_noise(P: list[Real], noise: list[list[Real]], T: int) -> bool:
    """Outcome w has probability P[w]; the T errors have mean 0, variance 1 and no correlation."""
    K = len(P)
    return (
        shape(noise) == (K, T)
        and all(P[w] >= 0 for w in range(K))
        and sum(P[w] for w in range(K)) == 1
        and all(sum(noise[w][t] * P[w] for w in range(K)) == 0 for t in range(T))
        and all(
            sum(noise[w][u] * (P[w] * noise[w][t]) for w in range(K)) == (1 if u == t else 0)
            for t in range(T)
            for u in range(T)
        )
    )


@claim(source="chapter, Section 43.3.1")
def resistance_is_variance(
    G: Graph,
    f: list[Real],
    P: list[Real],
    noise: list[list[Real]],
    s: list[list[Real]],
    v: list[Real],
    i: int,
    j: int,
) -> None:
    """Under unit noise a least-squares difference is unbiased, and its variance is the resistance.

    The noise has finitely many outcomes w, and s[w] is the fit in outcome w. The potential and
    the fit are given. `resistance_is_variance_when_joined` has none of these restrictions.
    """
    K = len(P)
    given(
        graph=is_graph(G),
        unit_noise=is_unit_noise(P, noise, G.T),
        fitted=len(f) == G.n
        and shape(s) == (K, G.n)
        and all(
            is_least_squares(G, [difference(G, f, t) + noise[w][t] for t in range(G.T)], s[w])
            for w in range(K)
        ),
        potential=is_potential(G, v, i, j),
    )
    error = [(s[w][i] - s[w][j]) - (f[i] - f[j]) for w in range(K)]
    show(
        sum(P[w] * error[w] for w in range(K)) == 0,
        sum(P[w] * error[w] ** 2 for w in range(K)) == v[i] - v[j],
    )
    example(
        G=one_pair(),
        f=[1, 0],
        P=[1 / 2, 1 / 2],
        noise=[[1], [-1]],
        s=[[2, 0], [0, 0]],
        v=[1, 0],
        i=0,
        j=1,
    )
    c = gradient(G, v)

    def X(w: int) -> Real:
        return sum(noise[w][t] * c[t] for t in range(G.T))

    for w in range(K):
        least_squares_error(G, f, noise[w], s[w], v, i, j)
        assert error[w] == X(w)
    assert sum(P[w] * error[w] for w in range(K)) == sum(P[w] * X(w) for w in range(K))
    assert sum(P[w] * error[w] ** 2 for w in range(K)) == sum(P[w] * X(w) ** 2 for w in range(K))
    transpose_moves_across(lambda w, t: noise[w][t], lambda t: c[t], lambda w: P[w], K, G.T)
    assert sum(c[t] * sum(noise[w][t] * P[w] for w in range(K)) for t in range(G.T)) == 0
    orthonormal_combination(lambda w: P[w], lambda w, t: noise[w][t], lambda t: c[t], K, G.T)
    potential_reads_difference(G, v, i, j, v)


@definition
def chain(n: int) -> Graph:
    """n options in a row, each compared once with the next."""
    return Graph(
        n=n,
        T=n - 1,
        first=[t for t in range(n - 1)],
        second=[t + 1 for t in range(n - 1)],
    )


@claim(source="chapter, Section 43.3.1")
def resistances_in_series_add(n: int, i: int, j: int) -> None:
    """Along a chain of any length, the resistance is the number of links."""
    given(options=0 <= i <= j < n)
    v: list[Real] = exists()
    show(is_potential(chain(n), v, i, j), v[i] - v[j] == j - i)
    example(n=3, i=0, j=2, v=[2, 1, 0])
    G = chain(n)
    drop: list[Real] = [j - max(i, min(j, k)) for k in range(n)]
    for k in range(n):
        laplacian_is_divergence(G, drop, k)
        for t in range(G.T):
            out = (1 if t == k else 0) * (1 if i <= k < j else 0)
            back = (1 if t == k - 1 else 0) * (1 if i < k <= j else 0)
            assert incidence(G, t, k) * difference(G, drop, t) == out - back
        assert laplacian_times(G, drop, k) == (1 if k == i else 0) - (1 if k == j else 0)
    return drop


@definition
def twice(G: Graph) -> Graph:
    """Every pair is asked once more, in the same order."""
    return Graph(
        n=G.n,
        T=2 * G.T,
        first=[G.first[t if t < G.T else t - G.T] for t in range(2 * G.T)],
        second=[G.second[t if t < G.T else t - G.T] for t in range(2 * G.T)],
    )


@claim(source="chapter, Section 43.3.1")
def asking_twice_halves(G: Graph, v: list[Real], i: int, j: int) -> None:
    """Asking every pair twice halves the voltages, and so every resistance."""
    given(graph=is_graph(G), potential=is_potential(G, v, i, j))
    half = [v[k] / 2 for k in range(G.n)]
    show(is_potential(twice(G), half, i, j))
    example(G=one_pair(), v=[1, 0], i=0, j=1)
    H = twice(G)
    for k in range(G.n):

        def current(t: int) -> Real:
            return incidence(H, t, k) * difference(H, half, t)

        laplacian_is_divergence(G, v, k)
        laplacian_is_divergence(H, half, k)
        sum_split(current, 0, G.T, 2 * G.T)
        sum_shift(current, G.T, 0, G.T)
        for t in range(G.T):
            assert current(t + G.T) == current(t) == incidence(G, t, k) * difference(G, v, t) / 2
        assert laplacian_times(H, half, k) == laplacian_times(G, v, k)


@definition
def star(n: int) -> Graph:
    """The incumbent 0 is compared once with each of the n - 1 challengers."""
    return Graph(
        n=n, T=n - 1, first=[0 for t in range(n - 1)], second=[t + 1 for t in range(n - 1)]
    )


@definition
def star_potential(n: int, i: int, j: int) -> list[Real]:
    """Voltage 1 at i and -1 at j, except that the incumbent stays at 0."""
    return [0 if k == 0 else (1 if k == i else 0) - (1 if k == j else 0) for k in range(n)]


@lemma
def star_carries_unit_current(n: int, i: int, j: int) -> None:
    """Those voltages drive a unit current from i to j."""
    given(options=0 <= i < n and 0 <= j < n)
    show(is_graph(star(n)), is_potential(star(n), star_potential(n, i, j), i, j))
    example(n=3, i=1, j=2)
    G = star(n)
    v = star_potential(n, i, j)
    for k in range(n):
        laplacian_is_divergence(G, v, k)
        for t in range(G.T):
            out = (1 if t == j - 1 else 0) * incidence(G, j - 1, k)
            back = (1 if t == i - 1 else 0) * incidence(G, i - 1, k)
            assert incidence(G, t, k) * difference(G, v, t) == out - back
        assert laplacian_times(G, v, k) == (1 if k == i else 0) - (1 if k == j else 0)


@claim(source="chapter, Exercise 43.1")
def star_resistances(n: int, i: int, j: int) -> None:
    """In a star R is 1 to the incumbent and 2 between challengers; asked twice, it is half that."""
    given(challenger=1 <= i < n, other=0 <= j < n and j != i)
    R = 1 if j == 0 else 2
    v = star_potential(n, i, j)
    half = [v[k] / 2 for k in range(n)]
    show(
        is_potential(star(n), v, i, j),
        v[i] - v[j] == R,
        is_potential(twice(star(n)), half, i, j),
        half[i] - half[j] == R / 2,
    )
    example(n=3, i=1, j=2)
    star_carries_unit_current(n, i, j)
    asking_twice_halves(star(n), v, i, j)


@claim(source="chapter, Exercise 43.1")
def star_deviations() -> None:
    """The resistances 2 and 1/2 are standard deviations of 1.41 and 0.71."""
    show(abs(sqrt(2) - 1.41) < 0.005, abs(sqrt(1 / 2) - 0.71) < 0.005)


@cited(
    source="chapter, Section 43.3.1",
    reason="They are minimax and sample-complexity theorems over all estimators, "
    "and we have them only as the chapter reports them.",
)
def estimation_rates() -> None:
    """Three results on how the comparison graph limits estimation.

    Shah et al. (2016): under the Bradley–Terry and Thurstone models the minimax error follows the
    Laplacian's spectrum, and comparisons match ratings up to constants. Hendrickx et al. (2019):
    with many answers a pair, the relative error goes as the root of the resistance. Heckel et al.
    (2019): in active ranking, counting wins comes within logarithmic factors of the best parametric
    method.
    """
