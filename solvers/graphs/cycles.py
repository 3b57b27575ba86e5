"""The loops around which margins fail to add up, and loops that majorities go round."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order
from scipy.special import betainc

from solvers.graphs import LEVEL
from solvers.graphs.graph import (
    Answers,
    Floats,
    Graph,
    Ints,
    adjacency,
    strong_components,
    tally_by_group,
)
from solvers.graphs.uncertainty import flow_variance

_SEEDS = 30


@dataclass(frozen=True)
class Loop:
    options: tuple[int, ...]  # in the direction of the flow
    circulation: float  # the flows summed around it, which one utility makes 0
    standard_error: float
    majorities: bool  # each option beats the next more often than not


def strongest_cycles(graph: Graph, scores: Floats, count: int) -> list[Loop]:
    """Through each worst-fitted edge, its strongest triangle or else a shortest loop."""
    variance = flow_variance(graph)
    misfit = np.abs(graph.flow - graph.incidence @ scores) / np.sqrt(variance)
    seeds = [edge for edge in np.argsort(-misfit)[:_SEEDS] if misfit[edge] > 1e-6]
    links = adjacency(graph.size, graph.tail, graph.head)
    links = links + links.T
    loops = {}
    for edge in seeds:
        for options in _through(graph, links, variance, int(edge)):
            loops[frozenset(options)] = _measure(graph, variance, options)
    ranked = sorted(loops.values(), key=lambda loop: -loop.circulation / loop.standard_error)
    return [loop for loop in ranked if loop.circulation > 1e-9][:count]


def majority_cycle(graph: Graph, answers: Answers) -> tuple[Loop, float] | None:
    """A loop on which every majority is significant, and its p-value.

    If the true majorities fit some order, such a loop has a significant majority against that
    order. So sign tests with Bonferroni's correction over all pairs bound the error.
    """
    direction = np.sign(graph.wins - graph.losses)
    p = _sign_test(graph.wins, graph.losses, direction)
    if answers.group is not None:
        wins, losses, _ = tally_by_group(graph, answers, answers.group)
        ayes, noes = (wins > losses).sum(axis=1), (losses > wins).sum(axis=1)
        p = np.maximum(p, _sign_test(ayes, noes, direction))
    p *= len(p)
    winner = np.where(direction > 0, graph.tail, graph.head)
    loser = np.where(direction > 0, graph.head, graph.tail)
    sure = p <= LEVEL
    label = strong_components(graph.size, winner[sure], loser[sure])
    cyclic = np.flatnonzero(sure & (label[winner] == label[loser]))
    if not len(cyclic):
        return None
    links = adjacency(graph.size, winner[cyclic], loser[cyclic])
    seeds = cyclic[np.argsort(p[cyclic])[:_SEEDS]]
    options = min((_path(links, int(loser[e]), int(winner[e])) for e in seeds), key=len)
    edges = graph.edge(np.array(options), np.roll(options, -1))
    return _measure(graph, flow_variance(graph), options), float(p[edges].max())


def _sign_test(wins: Floats, losses: Floats, direction: Floats) -> Floats:
    """The chance that a fair coin leans at least as far in the given direction."""
    more, fewer = np.where(direction > 0, wins, losses), np.where(direction > 0, losses, wins)
    return np.where(more > fewer, betainc(np.maximum(more, 1), fewer + 1, 0.5), 1.0)


def _through(graph: Graph, links: sparse.csr_array, variance: Floats, edge: int) -> list[list[int]]:
    tail, head = int(graph.tail[edge]), int(graph.head[edge])
    third = np.intersect1d(links[[tail]].indices, links[[head]].indices).astype(np.int64)
    if not len(third):
        others = np.arange(len(graph.tail)) != edge
        rest = adjacency(graph.size, graph.tail[others], graph.head[others])
        path = _path(rest + rest.T, head, tail)
        return [path] if path else []
    onward, there = _steps(graph, np.full_like(third, head), third)
    back, home = _steps(graph, third, np.full_like(third, tail))
    spread = np.sqrt(variance[edge] + variance[onward] + variance[back])
    strength = np.abs(graph.flow[edge] + there + home) / spread
    return [[tail, head, int(third[k])] for k in np.argsort(-strength)[:3]]


def _steps(graph: Graph, source: Ints, target: Ints) -> tuple[Ints, Floats]:
    edges = graph.edge(source, target)
    return edges, np.where(source < target, graph.flow[edges], -graph.flow[edges])


def _path(links: sparse.csr_array, start: int, end: int) -> list[int]:
    """A shortest path, or nothing if there is none."""
    before = breadth_first_order(links, start)[1]
    if before[end] < 0:
        return []
    path = [end]
    while path[-1] != start:
        path.append(int(before[path[-1]]))
    return path[::-1]


def _measure(graph: Graph, variance: Floats, options: list[int]) -> Loop:
    edges, flows = _steps(graph, np.array(options), np.roll(options, -1))
    if flows.sum() < 0:
        options, flows = options[::-1], -flows
    start = options.index(min(options))
    return Loop(
        tuple(options[start:] + options[:start]),
        float(flows.sum()),
        float(np.sqrt(variance[edges].sum())),
        bool((flows > 0).all()),
    )
