"""HodgeRank, and the split of a flow into its gradient, curl and harmonic parts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from solvers.graphs.graph import Floats, Graph, Ints, totals
from solvers.graphs.laplacian import Pseudoinverse

# CᵀC, for the matrix C that sums a flow around each triangle.
_NormalForm = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Shares:
    gradient: float
    curl: float
    harmonic: float


def least_squares(graph: Graph, inverse: Pseudoinverse, flow: Floats) -> Floats:
    """The scores whose differences fit a flow best, with mean 0 in each component."""
    current: Floats = graph.incidence.T @ (graph.weight * flow)
    return inverse @ current


def hodge_rank(graph: Graph, inverse: Pseudoinverse) -> Floats:
    """The least-squares scores of the log's own flow."""
    scores: Floats = np.zeros(graph.size)
    # The second pass recovers the digits that very uneven counts cost the first.
    for _ in range(2):
        scores += least_squares(graph, inverse, graph.flow - graph.incidence @ scores)
    return scores


def shares(graph: Graph, scores: Floats) -> Shares | None:
    """Each part's weighted squared norm over the whole flow's; None if there is no flow."""
    if not graph.flow.any():
        return None
    if not graph.loops:
        return Shares(1.0, 0.0, 0.0)
    residual = graph.flow - graph.incidence @ scores
    total, cyclic = graph.weight @ graph.flow**2, graph.weight @ residual**2
    curl = sum(
        _curl_norm(normal_form, residual[edges], graph.weight[edges])
        for edges, normal_form in _pieces(graph)
    )
    # Rounding keeps a part that is absent at 0, and not at some 1e-17.
    parts = (total - cyclic, curl, cyclic - curl)
    return Shares(*(max(0.0, round(float(part / total), 12)) for part in parts))


def _curl_norm(normal_form: _NormalForm, residual: Floats, weight: Floats) -> float:
    """The squared norm of the lightest flow that has the residual's sum around every triangle."""
    # Most logs have no harmonic part. That shows without weights, where the solve is much faster.
    current = weight * residual
    rest = current - _lightest(normal_form, current, np.ones_like(weight))
    if rest @ (rest / weight) <= 1e-13 * (current @ residual):
        return float(current @ residual)
    return float(weight @ _lightest(normal_form, residual, weight) ** 2)


def _lightest(normal_form: _NormalForm, flow: Floats, weight: Floats) -> Floats:
    # Started at 0 and preconditioned by 1/weight, conjugate gradients never leave the curl space.
    shape = (len(flow), len(flow))
    solution, unfinished = cg(
        LinearOperator(shape, normal_form, dtype=float),
        normal_form(flow),
        M=sparse.diags_array(1 / weight),
        rtol=1e-11,
        atol=1e-12 * np.linalg.norm(flow),
        maxiter=100 * len(flow),
    )
    if unfinished:
        raise ArithmeticError("the projection on the curl space did not converge")
    return np.asarray(solution)


def _pieces(graph: Graph) -> Iterator[tuple[Ints, _NormalForm]]:
    """Each component that is rich in triangles by itself, then all the others together."""
    label = graph.component[graph.tail]
    later = np.bincount(graph.tail, minlength=graph.size)
    listed = np.ones(len(label), dtype=bool)
    for component in np.flatnonzero(totals(label, later[graph.head].astype(float)) > 20_000):
        edges = np.flatnonzero(label == component)
        members = np.flatnonzero(graph.component == component)
        i, j = np.searchsorted(members, (graph.tail[edges], graph.head[edges]))
        links = np.zeros((len(members), len(members)), dtype=np.float32)
        links[i, j] = links[j, i] = 1
        triangles = (links @ links)[i, j].astype(float)
        if triangles.sum() > len(members) ** 3 / 3000:
            listed[edges] = False
            yield edges, _by_products(links.astype(float), i, j, triangles)
    if listed.any():
        yield (
            np.flatnonzero(listed),
            _by_listing(graph.size, graph.tail[listed], graph.head[listed]),
        )


def _by_products(links: Floats, i: Ints, j: Ints, triangles: Floats) -> _NormalForm:
    """Y∘(A·A) − A·Y − Y·A, where Y·A = −(A·Y)ᵀ because Y is antisymmetric."""

    def normal_form(flow: Floats) -> Floats:
        matrix = np.zeros_like(links)
        matrix[i, j], matrix[j, i] = flow, -flow
        product = links @ matrix
        return np.asarray(flow * triangles - product[i, j] + product[j, i])

    return normal_form


def _by_listing(size: int, tail: Ints, head: Ints) -> _NormalForm:
    edges = len(tail)
    number = sparse.csr_array((np.arange(1, edges + 1, dtype=np.int32), (tail, head)), (size, size))
    later = np.diff(number.indptr)
    work = np.cumsum(later[tail] + later[head])
    cuts = np.searchsorted(work, np.arange(2_000_000, work[-1], 2_000_000))
    found = []
    for chunk in np.split(np.arange(edges, dtype=np.int32), cuts):
        from_tail, from_head = number[tail[chunk]], number[head[chunk]]
        onward, back = from_head.multiply(from_tail > 0), from_tail.multiply(from_head > 0)
        first = np.repeat(chunk, np.diff(onward.indptr))
        found.append(np.column_stack([first, onward.data - 1, back.data - 1]))
    sides = np.concatenate(found).ravel()
    signs = np.tile([1.0, 1.0, -1.0], len(sides) // 3)
    starts = np.arange(0, len(sides) + 1, 3, dtype=np.int32)
    curl = sparse.csr_array((signs, sides, starts), (len(sides) // 3, edges))
    return lambda flow: np.asarray(curl.T @ (curl @ flow))
