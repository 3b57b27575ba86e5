"""The pseudoinverse of a comparison graph's Laplacian, one dense block for each component."""

from dataclasses import dataclass

import numpy as np

from certificates.errors import InputError
from solvers.graphs.graph import Floats, Graph, Ints, totals

LARGEST_COMPONENT = 5000


@dataclass(frozen=True, eq=False)
class Blocks:
    """All the components of one size, stacked so that many small ones cost one call."""

    members: Ints  # component, place
    inverse: Floats  # component, place, place


@dataclass(frozen=True, eq=False)
class Pseudoinverse:
    blocks: tuple[Blocks, ...]  # by increasing size

    def __matmul__(self, columns: Floats) -> Floats:
        """L⁺ times a vector, or times a matrix with a row for each option."""
        matrix = columns.reshape(len(columns), -1)
        product = np.empty_like(matrix)
        for block in self.blocks:
            product[block.members] = block.inverse @ matrix[block.members]
        return product.reshape(columns.shape)


def pseudoinverse(graph: Graph) -> Pseudoinverse:
    size = np.bincount(graph.component)[graph.component]
    if (largest := int(size.max())) > LARGEST_COMPONENT:
        raise InputError(
            f"one component ties {largest:,} options together, and the limit is "
            f"{LARGEST_COMPONENT:,}: resistances and standard errors need a dense inverse, whose "
            "time grows with the cube of that number. Pool similar options or split the log"
        )
    degree = totals(graph.tail, graph.weight, graph.size)
    degree += totals(graph.head, graph.weight, graph.size)
    order = np.argsort(graph.component, kind="stable")
    return Pseudoinverse(
        tuple(
            _invert(graph, order[size[order] == m].reshape(-1, m), degree) for m in np.unique(size)
        )
    )


def _invert(graph: Graph, members: Ints, degree: Floats) -> Blocks:
    count, m = members.shape
    position = np.full(graph.size, -1)
    position[members.ravel()] = np.arange(members.size)
    inside = position[graph.tail] >= 0
    block, i = np.divmod(position[graph.tail[inside]], m)
    j = position[graph.head[inside]] % m
    laplacian = np.zeros((count, m, m))
    laplacian[block, i, j] = laplacian[block, j, i] = -graph.weight[inside]
    laplacian[:, np.arange(m), np.arange(m)] = degree[members]
    # The zero eigenvalue is lifted to the scale of the others, and centring removes it again.
    laplacian += degree[members].mean(axis=1)[:, None, None] / m
    inverse = np.linalg.inv(laplacian)
    inverse -= inverse.mean(axis=1, keepdims=True)
    inverse -= inverse.mean(axis=2, keepdims=True)
    return Blocks(members, np.asarray(inverse, dtype=np.float64))
