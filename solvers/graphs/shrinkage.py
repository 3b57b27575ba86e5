"""How far the ½ in each flow pulls HodgeRank's scores from the true log-odds."""

import numpy as np
from scipy.special import expit

from solvers.graphs import logistic
from solvers.graphs.graph import Floats, Graph, log_odds
from solvers.graphs.hodge import least_squares
from solvers.graphs.laplacian import Pseudoinverse

_RIDGE = 1e-3
_MANY_UPSETS = 15
"""With more expected wins for the weaker option, a flow's bias is below 0.001."""


def shrinkage(graph: Graph, inverse: Pseudoinverse) -> Floats:
    """What each score lacks on average, if the fitted Bradley–Terry utility is the true one."""
    # Firth's correction, with every pair at the mean leverage, keeps an unbeaten option finite.
    added = (graph.ties + (graph.size - graph.components) / len(graph.tail)) / 2
    utility = logistic.fit(graph.incidence, graph.wins + added, graph.losses + added, _RIDGE)
    return least_squares(graph, inverse, flow_shortfall(graph.incidence @ utility, graph.weight))


def flow_shortfall(odds: Floats, answers: Floats) -> Floats:
    """The true log-odds less the mean flow, summed over the weaker option's number of wins."""
    shortfall = np.zeros(len(odds))
    rare = np.flatnonzero(answers * expit(-np.abs(odds)) < _MANY_UPSETS)
    n, gap = answers[rare], np.abs(odds[rare])
    probability, mean = np.exp(-n * np.logaddexp(0, -gap)), np.zeros(len(rare))
    for upsets in range(int(min(n.max(initial=0), 4 * _MANY_UPSETS)) + 1):
        mean += probability * log_odds(n - 2 * np.minimum(upsets, n), n)
        probability *= (n - upsets) / (upsets + 1) * np.exp(-gap)
    shortfall[rare] = np.sign(odds[rare]) * (gap - mean)
    return shortfall
