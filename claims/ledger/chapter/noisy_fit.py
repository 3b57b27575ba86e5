"""Section 43.3.1: within a component, resistance is the variance of a fitted difference."""

from collections.abc import Callable

from claims.ledger.chapter.components import are_joined, least_squares_fit_exists, potential_exists
from claims.ledger.chapter.laplacian import Graph, difference, gradient, is_graph, one_pair
from claims.ledger.chapter.resistance import (
    is_least_squares,
    is_potential,
    potential_reads_difference,
    residual_is_orthogonal,
)
from claims.library.expectation import (
    expectation_of_sum,
    integrable_product,
    product_of_sums,
    sum_of_expectations,
)
from claims.library.sums import Terms, sum_equal
from claims.notation import (
    Cov,
    E,
    RandomVariable,
    Real,
    Var,
    claim,
    definition,
    every,
    example,
    exists,
    given,
    implies,
    integrable,
    lemma,
    proving,
    show,
)

Noise = Callable[[int], RandomVariable]
"""The error of each answer."""


@definition(source="chapter, Section 43.3.1")
def is_fitted_difference(G: Graph, c: list[Real], i: int, j: int) -> bool:
    """All margins y have least-squares scores s, and any such scores have s_i − s_j = Σ c_t y_t."""
    return len(c) == G.T and all(
        any(is_least_squares(G, y, s) for s in every(list[Real]))
        and all(
            s[i] - s[j] == sum(c[t] * y[t] for t in range(G.T))
            for s in every(list[Real])
            if is_least_squares(G, y, s)
        )
        for y in every(list[Real])
        if len(y) == G.T
    )


@lemma
def currents_weigh_the_margins(G: Graph, v: list[Real], i: int, j: int) -> None:
    """The fitted difference weighs each margin by the current through its answer."""
    given(graph=is_graph(G), potential=is_potential(G, v, i, j))
    c = gradient(G, v)
    show(is_fitted_difference(G, c, i, j))
    example(G=one_pair(), v=[1, 0], i=0, j=1)
    for y in every(list[Real]):
        if len(y) == G.T:
            fit = least_squares_fit_exists(G, y)
            assert any(is_least_squares(G, y, s) for s in every(list[Real]))
    for y in every(list[Real]):
        for s in every(list[Real]):
            if is_least_squares(G, y, s):
                residual_is_orthogonal(G, y, s, v)
                potential_reads_difference(G, v, i, j, s)
                assert s[i] - s[j] == sum(c[t] * y[t] for t in range(G.T))


@definition(source="chapter, Section 43.3.1")
def is_uncorrelated_unit_noise(noise: Noise, T: int) -> bool:
    """The T errors have variance 1, and no two are correlated."""
    return (
        all(integrable(noise(t)) and integrable(noise(t) ** 2) for t in range(T))
        and all(Var(noise(t)) == 1 for t in range(T))
        and all(Cov(noise(t), noise(u)) == 0 for u in range(T) for t in range(u))
    )


@lemma
def covariance_scales(
    X: RandomVariable, Y: RandomVariable, a: Real, p: Real, b: Real, q: Real
) -> None:
    """Covariance ignores shifts, and is linear in each variable."""
    given(finite=integrable(X) and integrable(Y) and integrable(X**2) and integrable(Y**2))
    U = a * (p + X)
    V = b * (q + Y)
    show(integrable(U), integrable(V), integrable(U * V), integrable(V * U), integrable(X * Y))
    show(E(U) == a * (p + E(X)), E(U * V) == E(V * U) == E(U) * E(V) + a * b * Cov(X, Y))
    integrable_product(X, Y)


@lemma
def variance_by_square(S: RandomVariable) -> None:
    """The variance is the mean square less the squared mean."""
    given(finite=integrable(S) and integrable(S * S))
    show(integrable(S**2), Var(S) == Cov(S, S) == E(S * S) - E(S) * E(S))


@lemma
def weighted_noise(c: Terms, d: Terms, noise: Noise, T: int) -> None:
    """A weighted sum of noisy margins has the sum of the squared weights as its variance."""
    given(natural=T >= 0, unit_noise=is_uncorrelated_unit_noise(noise, T))
    S = sum(c(t) * (d(t) + noise(t)) for t in range(T))
    show(integrable(S), integrable(S**2), Var(S) == sum(c(t) ** 2 for t in range(T)))
    show(E(S) == sum(c(t) * (d(t) + E(noise(t))) for t in range(T)))
    example(
        probabilities=[1 / 2, 1 / 2], c=lambda t: 1, d=lambda t: 0, noise=lambda t: [1, -1], T=1
    )

    def X(t: int) -> RandomVariable:
        return c(t) * (d(t) + noise(t))

    for t in range(T):
        covariance_scales(noise(t), noise(t), c(t), d(t), c(t), d(t))
        variance_by_square(noise(t))
        with proving(
            integrable(X(t))
            and integrable(X(t) * X(t))
            and E(X(t)) == c(t) * (d(t) + E(noise(t)))
            and E(X(t) * X(t)) - E(X(t)) * E(X(t)) == c(t) ** 2
        ):
            assert Var(noise(t)) == 1
    for u in range(T):
        for t in range(u):
            covariance_scales(noise(t), noise(u), c(t), d(t), c(u), d(u))
            with proving(
                integrable(X(t) * X(u))
                and integrable(X(u) * X(t))
                and E(X(t) * X(u)) == E(X(u) * X(t)) == E(X(t)) * E(X(u))
            ):
                assert Cov(noise(t), noise(u)) == 0
    product_of_sums(X, X, 0, T)
    sum_of_expectations(X, lambda t: c(t) * (d(t) + E(noise(t))), 0, T)
    expectation_of_sum(X, 0, T)
    sum_equal(lambda t: E(X(t) * X(t)) - E(X(t)) * E(X(t)), lambda t: c(t) ** 2, 0, T)
    variance_by_square(S)


@claim(source="chapter, Section 43.3.1")
def resistance_is_variance_when_joined(G: Graph, f: Terms, noise: Noise, i: int, j: int) -> None:
    """Within a component of any graph, the least-squares estimate of f_i − f_j has variance R_ij.

    Each margin is the true difference plus noise: any uncorrelated random variables of variance 1.
    The potential v exists, and R_ij = v_i − v_j. So does the fit, whose difference is Σ c_t y_t
    whichever fit is taken. If the noise has mean 0, the estimate is unbiased.
    """
    given(graph=is_graph(G), options=0 <= i < G.n and 0 <= j < G.n, joined=are_joined(G, i, j))
    given(unit_noise=is_uncorrelated_unit_noise(noise, G.T))
    truth = [f(k) for k in range(G.n)]
    v: list[Real] = exists()
    c: list[Real] = exists()
    estimate = sum(c[t] * (difference(G, truth, t) + noise(t)) for t in range(G.T))
    show(is_potential(G, v, i, j), is_fitted_difference(G, c, i, j))
    show(integrable(estimate), integrable(estimate**2), Var(estimate) == v[i] - v[j])
    show(implies(all(E(noise(t)) == 0 for t in range(G.T)), E(estimate) == f(i) - f(j)))
    example(
        G=Graph(n=3, T=1, first=[0], second=[2]),
        f=lambda k: k,
        probabilities=[1 / 2, 1 / 2],
        noise=lambda t: [1, -1],
        i=0,
        j=2,
    )
    v = potential_exists(G, i, j)
    c = gradient(G, v)
    currents_weigh_the_margins(G, v, i, j)
    potential_reads_difference(G, v, i, j, v)
    sum_equal(lambda t: c[t] ** 2, lambda t: difference(G, v, t) * difference(G, v, t), 0, G.T)
    potential_reads_difference(G, v, i, j, truth)
    weighted_noise(lambda t: c[t], lambda t: difference(G, truth, t), noise, G.T)
    if all(E(noise(t)) == 0 for t in range(G.T)):
        sum_equal(
            lambda t: c[t] * (difference(G, truth, t) + E(noise(t))),
            lambda t: difference(G, v, t) * difference(G, truth, t),
            0,
            G.T,
        )
    return v, c
