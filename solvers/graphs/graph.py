"""Answers, and the comparison graph that tallies them by pair."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Answers:
    """Rows of a log. Options are numbered from 0 to size - 1, and left differs from right."""

    size: int
    left: Ints
    right: Ints
    outcome: Ints  # 1 if left won, -1 if right won, 0 for a tie
    count: Floats
    first: Ints  # 1 if left was shown first, -1 if right was, 0 if that is not known
    group: Ints | None = None  # numbered from 0; answers of one group may be correlated


@dataclass(frozen=True, eq=False)
class Graph:
    """One edge for each compared pair, in order of (tail, head), with tail < head."""

    size: int
    tail: Ints
    head: Ints
    wins: Floats  # of the tail
    losses: Floats
    ties: Floats

    @cached_property
    def weight(self) -> Floats:
        return self.wins + self.losses + self.ties

    @cached_property
    def flow(self) -> Floats:
        return log_odds(self.wins - self.losses, self.weight)

    @cached_property
    def incidence(self) -> sparse.csr_array:
        return incidence(self.size, self.tail, self.head)

    @cached_property
    def component(self) -> Ints:
        """The label of each option's component."""
        links = adjacency(self.size, self.tail, self.head)
        return np.asarray(connected_components(links, directed=False)[1], dtype=np.int64)

    @property
    def components(self) -> int:
        return int(self.component.max()) + 1

    @property
    def loops(self) -> int:
        """The number of independent cycles; 0 for a forest."""
        return len(self.tail) - self.size + self.components

    def edge(self, one: Ints, other: Ints) -> Ints:
        """The edges between options that were compared, given in either order."""
        wanted = np.minimum(one, other) * self.size + np.maximum(one, other)
        return np.asarray(np.searchsorted(self.tail * self.size + self.head, wanted))


def tally(answers: Answers) -> Graph:
    tail, head = np.minimum(answers.left, answers.right), np.maximum(answers.left, answers.right)
    pairs, edge = np.unique(tail * answers.size + head, return_inverse=True)
    outcome = _for_tail(answers)
    wins, losses, ties = (totals(edge, answers.count * (outcome == k)) for k in (1, -1, 0))
    return Graph(answers.size, pairs // answers.size, pairs % answers.size, wins, losses, ties)


def tally_by_group(
    graph: Graph, answers: Answers, group: Ints
) -> tuple[sparse.csr_array, sparse.csr_array, sparse.csr_array]:
    """Wins, losses and ties, each with a row for an edge and a column for a group."""
    edge, outcome = graph.edge(answers.left, answers.right), _for_tail(answers)
    shape = (len(graph.tail), int(group.max()) + 1)
    wins, losses, ties = (
        sparse.csr_array((answers.count * (outcome == k), (edge, group)), shape) for k in (1, -1, 0)
    )
    return wins, losses, ties


def _for_tail(answers: Answers) -> Ints:
    return np.where(answers.left < answers.right, answers.outcome, -answers.outcome)


def log_odds(margin: Floats, answers: Floats) -> Floats:
    """log((w + ½)/(n − w + ½)) for n answers and w wins, a tie counting half."""
    return np.log(answers + 1 + margin) - np.log(answers + 1 - margin)


def totals(label: Ints, amount: Floats, size: int = 0) -> Floats:
    return np.asarray(np.bincount(label, amount, size), dtype=np.float64)


def incidence(size: int, tail: Ints, head: Ints) -> sparse.csr_array:
    """The matrix that takes scores to the differences tail minus head."""
    edges = len(tail)
    ends = np.column_stack([tail, head]).ravel()
    starts = np.arange(0, 2 * edges + 1, 2)
    return sparse.csr_array((np.tile([1.0, -1.0], edges), ends, starts), (edges, size))


def adjacency(size: int, source: Ints, target: Ints) -> sparse.csr_array:
    # The graph routines of older scipy releases take 32-bit indices only.
    ends = (source.astype(np.int32), target.astype(np.int32))
    return sparse.csr_array((np.ones(len(source)), ends), (size, size))


def strong_components(size: int, source: Ints, target: Ints) -> Ints:
    labels = connected_components(adjacency(size, source, target), connection="strong")[1]
    return np.asarray(labels, dtype=np.int64)


def batches(draws: int, width: int) -> list[int]:
    """Split simulations of `width` numbers each, so that memory does not grow with their number."""
    step = max(1, 1_000_000 // width)
    return [min(step, draws - done) for done in range(0, draws, step)]
