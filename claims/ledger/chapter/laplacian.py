"""Section 43.3: the comparison graph, its Laplacian, and the Hessian of the likelihood.

Options and answers are numbered from 0. A pair that is asked twice has two edges.
"""

from typing import NamedTuple

from claims.ledger.chapter.physics import logistic_link
from claims.notation import (
    Real,
    claim,
    counterexample,
    definition,
    derivative,
    example,
    exp,
    given,
    lemma,
    log,
    normal_cdf,
    pi,
    refuted,
    show,
    sqrt,
)


class Graph(NamedTuple):
    """n options and T answers. Answer t compares first[t] with second[t]."""

    n: int
    T: int
    first: list[int]
    second: list[int]


@definition(source="chapter, Section 43.3")
def is_graph(G: Graph) -> bool:
    """Each answer compares two of the options."""
    return (
        G.n >= 1
        and len(G.first) == G.T
        and len(G.second) == G.T
        and all(0 <= G.first[t] < G.n and 0 <= G.second[t] < G.n for t in range(G.T))
    )


@definition
def one_pair() -> Graph:
    """Two options, compared once."""
    return Graph(n=2, T=1, first=[0], second=[1])


@definition
def incidence(G: Graph, t: int, i: int) -> Real:
    """Entry i of the vector e_first - e_second of answer t."""
    return (1 if i == G.first[t] else 0) - (1 if i == G.second[t] else 0)


@definition(source="chapter, Section 43.3.1")
def laplacian(G: Graph, i: int, j: int) -> Real:
    """Entry (i, j) of L, the sum over the answers of (e_first - e_second)(e_first - e_second)ᵀ."""
    return sum(incidence(G, t, j) * incidence(G, t, i) for t in range(G.T))


@definition
def laplacian_times(G: Graph, x: list[Real], i: int) -> Real:
    """Entry i of Lx."""
    return sum(x[j] * laplacian(G, i, j) for j in range(G.n))


@definition
def difference(G: Graph, x: list[Real], t: int) -> Real:
    """How far x puts the first option of answer t above the second."""
    return x[G.first[t]] - x[G.second[t]]


@definition
def gradient(G: Graph, x: list[Real]) -> list[Real]:
    """The flow of the differences of x."""
    return [difference(G, x, t) for t in range(G.T)]


@definition
def divergence(G: Graph, y: list[Real], i: int) -> Real:
    """The net flow out of option i, where y[t] runs from first[t] to second[t]."""
    return sum(incidence(G, t, i) * y[t] for t in range(G.T))


@definition
def energy(G: Graph, x: list[Real]) -> Real:
    """The sum over the answers of the squared differences of x."""
    return sum(difference(G, x, t) ** 2 for t in range(G.T))


@lemma
def summation_by_parts(G: Graph, x: list[Real], y: list[Real]) -> None:
    """The divergence is the transpose of the gradient."""
    given(graph=is_graph(G), on_options=len(x) == G.n, on_answers=len(y) == G.T)
    show(
        sum(x[i] * divergence(G, y, i) for i in range(G.n))
        == sum(y[t] * difference(G, x, t) for t in range(G.T))
    )
    example(G=one_pair(), x=[1, 0], y=[2])
    for t in range(G.T):
        assert sum(incidence(G, t, i) * x[i] for i in range(G.n)) == difference(G, x, t)


@lemma
def laplacian_is_divergence(G: Graph, x: list[Real], i: int) -> None:
    """Lx is the divergence of the gradient of x."""
    given(graph=is_graph(G), on_options=len(x) == G.n)
    show(laplacian_times(G, x, i) == divergence(G, gradient(G, x), i))
    example(G=one_pair(), x=[1, 0], i=0)
    summation_by_parts(G, x, [incidence(G, t, i) for t in range(G.T)])


@lemma
def laplacian_bilinear_form(G: Graph, x: list[Real], v: list[Real]) -> None:
    """xᵀLv is the inner product of the two gradients."""
    given(graph=is_graph(G), on_options=len(x) == G.n and len(v) == G.n)
    show(
        sum(x[i] * laplacian_times(G, v, i) for i in range(G.n))
        == sum(difference(G, v, t) * difference(G, x, t) for t in range(G.T))
    )
    example(G=one_pair(), x=[1, 0], v=[0, 2])
    for i in range(G.n):
        laplacian_is_divergence(G, v, i)
        assert x[i] * laplacian_times(G, v, i) == x[i] * divergence(G, gradient(G, v), i)
    summation_by_parts(G, x, gradient(G, v))


@claim(source="chapter, Section 43.3")
def laplacian_quadratic_form(G: Graph, x: list[Real]) -> None:
    """xᵀLx is the sum over the answers of (x_i - x_j)²."""
    given(graph=is_graph(G), on_options=len(x) == G.n)
    show(sum(x[i] * laplacian_times(G, x, i) for i in range(G.n)) == energy(G, x))
    example(G=one_pair(), x=[3, 1])
    laplacian_bilinear_form(G, x, x)


@definition
def weighted_laplacian(G: Graph, w: list[Real], i: int, j: int) -> Real:
    """Entry (i, j) of the Laplacian in which answer t counts w[t] times."""
    return sum(w[t] * incidence(G, t, j) * incidence(G, t, i) for t in range(G.T))


@definition
def moved(f: list[Real], i: int, a: Real, j: int, b: Real) -> list[Real]:
    """The vector f + a e_i + b e_j."""
    return [f[k] + a * (1 if i == k else 0) + b * (1 if j == k else 0) for k in range(len(f))]


@definition
def logistic_log_likelihood(G: Graph, f: list[Real]) -> Real:
    """Under the logistic link and the utilities f, when each answer lists its winner first."""
    return sum(log(logistic_link(difference(G, f, t))) for t in range(G.T))


@definition
def logistic_hessian(G: Graph, f: list[Real], i: int, j: int) -> Real:
    """The second derivative of that log-likelihood in f_i and f_j."""
    return derivative(
        lambda a: derivative(lambda b: logistic_log_likelihood(G, moved(f, i, a, j, b)), 0), 0
    )


@definition
def logistic_weight(d: Real) -> Real:
    """p(1 - p), where p is the win probability at the gap d."""
    p = logistic_link(d)
    return p * (1 - p)


@refuted(source="chapter, Section 43.3")
def hessian_is_plain_laplacian(G: Graph, f: list[Real], i: int, j: int) -> None:
    """Minus the Hessian of the log-likelihood is the comparison graph's Laplacian.

    The chapter says that the likelihood's Hessian is that Laplacian, in which each answer counts
    1. We read the sign in its favour, and take the logistic link. An answer between equal options
    counts 1/4 in the Hessian. The chapter refers to its Section 27.6, which we do not have.
    """
    given(graph=is_graph(G), on_options=len(f) == G.n)
    show(-logistic_hessian(G, f, i, j) == laplacian(G, i, j))
    counterexample(G=one_pair(), f=[0, 0], i=0, j=0)


@claim(source="chapter, Section 43.3", corrects=hessian_is_plain_laplacian)
def hessian_is_weighted_laplacian(G: Graph, f: list[Real], i: int, j: int) -> None:
    """Minus the Hessian of the logistic log-likelihood is a Laplacian with weights p(1 - p).

    What changed: each answer has a weight, which depends on its win probability p.
    """
    given(graph=is_graph(G), on_options=len(f) == G.n)
    w = [logistic_weight(difference(G, f, t)) for t in range(G.T)]
    show(-logistic_hessian(G, f, i, j) == weighted_laplacian(G, w, i, j))
    example(G=one_pair(), f=[0, 0], i=0, j=1)


@definition
def probit_log_likelihood(G: Graph, f: list[Real]) -> Real:
    """Under the probit link, with f in units of the noise and each winner listed first."""
    return sum(log(normal_cdf(difference(G, f, t))) for t in range(G.T))


@definition
def probit_weight(d: Real) -> Real:
    """h(h + d), where h = φ(d)/Φ(d)."""
    h = exp(-(d**2) / 2) / sqrt(2 * pi) / normal_cdf(d)
    return h * (h + d)


@claim(source="chapter, Section 43.3")
def probit_hessian_is_weighted_laplacian(G: Graph, f: list[Real], i: int, j: int) -> None:
    """Under the probit link too, minus the Hessian is a weighted Laplacian."""
    given(graph=is_graph(G), on_options=len(f) == G.n)
    w = [probit_weight(difference(G, f, t)) for t in range(G.T)]
    hessian = derivative(
        lambda a: derivative(lambda b: probit_log_likelihood(G, moved(f, i, a, j, b)), 0), 0
    )
    show(-hessian == weighted_laplacian(G, w, i, j))
    example(G=one_pair(), f=[0, 0], i=0, j=1)
    for t in range(G.T):
        assert normal_cdf(difference(G, f, t)) > 0
