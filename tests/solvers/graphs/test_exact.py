"""Floating-point results against exact rational ones, with every triangle listed."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from flint import fmpq, fmpq_mat
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers.graphs import resistance
from solvers.graphs.graph import Answers, tally
from solvers.graphs.hodge import hodge_rank, shares
from solvers.graphs.laplacian import pseudoinverse
from solvers.graphs.uncertainty import flow_variance, uncertainty

quick = settings(derandomize=True, max_examples=60, deadline=None)


def answers_of(rows):
    left, right, outcome, count = np.array(rows).T
    options, numbered = np.unique([left, right], return_inverse=True)
    left, right = numbered.reshape(2, -1)
    return Answers(len(options), left, right, outcome, count.astype(float), 0 * left)


@st.composite
def logs(draw, connected=False):
    size = draw(st.integers(2, 8))
    pairs = draw(
        st.lists(st.permutations(range(size)).map(lambda p: p[:2]), min_size=1, max_size=18)
    )
    if connected:
        pairs += [(k, draw(st.integers(0, k - 1))) for k in range(1, size)]
    counts = st.sampled_from([1, 1, 2, 3, 50, 10_000])
    return answers_of([(*pair, draw(st.integers(-1, 1)), draw(counts)) for pair in pairs])


def exact(rows):
    return fmpq_mat([[fmpq(*Fraction(float(x)).as_integer_ratio()) for x in row] for row in rows])


def floats(matrix):
    return np.array([[float(x) for x in row] for row in matrix.tolist()])


def moore_penrose(matrix):
    """Of a symmetric matrix, on a basis of its range."""
    reduced, rank = matrix.rref()
    basis = fmpq_mat(reduced.tolist()[:rank])
    return basis.transpose() * (basis * matrix * basis.transpose()).inv() * basis


def operators(graph):
    edges = list(zip(graph.tail, graph.head, strict=True))
    b = exact([[int(k == i) - int(k == j) for k in range(graph.size)] for i, j in edges])
    w = exact(np.diag(graph.weight))
    return edges, b, w, b.transpose() * w * b


@quick
@given(logs())
def test_scores_and_their_errors_are_those_of_exact_least_squares(answers):
    graph = tally(answers)
    _, b, w, laplacian = operators(graph)
    estimator = moore_penrose(laplacian) * b.transpose() * w
    covariance = floats(estimator * exact(np.diag(flow_variance(graph))) * estimator.transpose())
    inverse = pseudoinverse(graph)
    scores = hodge_rank(graph, inverse)
    errors = uncertainty(graph, inverse, scores, answers, np.random.default_rng(0))
    assert graph.components == graph.size - laplacian.rank()
    assert scores == pytest.approx(floats(estimator * exact(graph.flow[:, None]))[:, 0], abs=1e-9)
    assert errors.of_scores() ** 2 == pytest.approx(np.diag(covariance), rel=1e-6)
    i, j = graph.tail[0], graph.head[0]
    variance = covariance[i, i] + covariance[j, j] - 2 * covariance[i, j]
    assert errors.of_difference(i, j) ** 2 == pytest.approx(variance, rel=1e-5)


@quick
@given(logs())
def test_shares_are_the_exact_projections(answers):
    graph = tally(answers)
    found = shares(graph, hodge_rank(graph, pseudoinverse(graph)))
    edges, b, w, laplacian = operators(graph)
    flow = exact(graph.flow[:, None])
    total = (flow.transpose() * w * flow)[0, 0]
    if total == 0:
        assert found is None
        return
    divergence = b.transpose() * w * flow
    gradient = (divergence.transpose() * moore_penrose(laplacian) * divergence)[0, 0] / total
    triangles = [
        [{(i, j): 1, (j, k): 1, (i, k): -1}.get(edge, 0) for edge in edges]
        for i, j, k in combinations(range(graph.size), 3)
        if {(i, j), (j, k), (i, k)} <= set(edges)
    ]
    curl = 0
    if triangles:
        c = exact(triangles)
        sums = c * flow
        curl = (sums.transpose() * moore_penrose(c * w.inv() * c.transpose()) * sums)[0, 0] / total
    expected = [float(gradient), float(curl), float(1 - gradient - curl)]
    assert [found.gradient, found.curl, found.harmonic] == pytest.approx(expected, abs=1e-8)


@quick
@given(logs(connected=True))
def test_resistance_connectivity_and_the_next_comparison_are_exact(answers):
    graph = tally(answers)
    laplacian = operators(graph)[3]
    plus = moore_penrose(laplacian)
    block = pseudoinverse(graph).blocks[0].inverse[0]
    options = range(graph.size)
    ohms = np.array(
        [[float(plus[i, i] + plus[j, j] - 2 * plus[i, j]) for j in options] for i in options]
    )
    assert resistance.farthest_pair(block)[2] == pytest.approx(ohms.max())
    assert resistance.mean_resistance(block) == pytest.approx(ohms.sum(1) / (graph.size - 1))
    roots = laplacian.charpoly().complex_roots()
    second = min(float(root.real) for root, _ in roots if not root.real.contains(0))
    assert resistance.algebraic_connectivity(block) == pytest.approx(second)

    def asked(matrix, i, j):
        edge = exact([[int(k == i) - int(k == j) for k in options]])
        return matrix + edge.transpose() * edge

    def trace(matrix):
        inverse = moore_penrose(matrix)
        return sum(inverse[k, k] for k in options)

    open_pairs = set(combinations(options, 2))
    for i, j, gain in resistance.next_comparisons(block, 2):
        gains = {p: float(1 - trace(asked(laplacian, *p)) / trace(laplacian)) for p in open_pairs}
        assert gain == pytest.approx(gains[i, j]) == pytest.approx(max(gains.values()))
        laplacian = asked(laplacian, i, j)
        open_pairs.remove((i, j))


def test_a_dense_component_with_a_hole_has_the_shares_of_its_listed_triangles():
    rng = np.random.default_rng(0)
    pairs = [pair for pair in combinations(range(70), 2) if rng.random() < 0.7]
    pairs += [(0, 70), (70, 71), (71, 72), (0, 72), (80, 81), (81, 82), (80, 82)]
    graph = tally(answers_of([(*pair, rng.choice([-1, 1]), rng.integers(1, 30)) for pair in pairs]))
    # The square 0, 70, 71, 72 hangs on one option, so its circulation is all of the harmonic part.
    square = graph.edge(np.array([0, 70, 71, 0]), np.array([70, 71, 72, 72]))
    harmonic = (graph.flow[square] @ [1, 1, 1, -1]) ** 2 / (1 / graph.weight[square]).sum()
    found = shares(graph, hodge_rank(graph, pseudoinverse(graph)))
    assert found.harmonic == pytest.approx(harmonic / (graph.weight @ graph.flow**2), abs=1e-10)
    assert found.harmonic > 0


def test_a_long_chain_has_the_known_spectrum_and_is_closed_near_its_ends():
    m = 600
    block = pseudoinverse(tally(answers_of([(k, k + 1, 1, 1) for k in range(m - 1)]))).blocks[0]
    assert resistance.algebraic_connectivity(block.inverse[0]) == pytest.approx(
        2 - 2 * np.cos(np.pi / m)
    )
    assert resistance.farthest_pair(block.inverse[0]) == (0, m - 1, pytest.approx(m - 1))
    i, j, _ = resistance.next_comparisons(block.inverse[0], 1)[0]
    assert i < m / 5 and j > 4 * m / 5
