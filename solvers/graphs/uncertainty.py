"""Standard errors and intervals for HodgeRank scores and for their differences."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import stdtr, stdtrit

from solvers.graphs.graph import Answers, Floats, Graph, Ints, batches, log_odds, tally_by_group
from solvers.graphs.laplacian import Pseudoinverse
from solvers.graphs.shrinkage import shrinkage

_RESAMPLES = 400


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """The scores' covariance is L⁺·noiseᵀ·noise·L⁺ for independent answers.

    With groups, an error is the larger of that one and the resampled one, because resampling
    sees no noise in a pair that only one group answered.
    """

    inverse: Pseudoinverse
    noise: sparse.csr_array  # edge, option
    deviations: Floats | None  # option, resample; scaled so that a row's norm is its error
    shrinkage: Floats
    freedom: float  # of Student's t; infinite for independent answers

    def of_scores(self) -> Floats:
        # Summed as squares, edge by edge: forming the covariance cancels badly on uneven counts.
        variance = np.zeros(self.noise.shape[1])
        for block in self.inverse.blocks:
            components, m = block.members.shape
            noise = self.noise[:, block.members.ravel()]
            edges = np.flatnonzero(np.diff(noise.indptr))
            for chunk in np.array_split(edges, 1 + len(edges) * m // 1_000_000):
                rows = noise[chunk]
                owner = (rows.indices[::2] // m, np.arange(len(chunk)))
                gather = sparse.csr_array((np.ones(len(chunk)), owner), (components, len(chunk)))
                variance[block.members] += gather @ (rows @ block.inverse.reshape(-1, m)) ** 2
        if self.deviations is not None:
            variance = np.maximum(variance, (self.deviations**2).sum(axis=1))
        return np.sqrt(variance)

    def of_difference(self, i: int, j: int) -> float:
        """For two options of one component."""
        contrast = np.zeros(self.noise.shape[1])
        contrast[i] += 1
        contrast[j] -= 1
        variance = ((self.noise @ (self.inverse @ contrast)) ** 2).sum()
        if self.deviations is not None:
            variance = max(variance, ((self.deviations[i] - self.deviations[j]) ** 2).sum())
        return float(np.sqrt(variance))

    def interval(self, estimate: float, error: float, lacking: float) -> tuple[float, float]:
        """The 95% interval: the usual one, stretched on the side where shrinkage hides the truth.

        The other end stays, so a lead never becomes significant through the correction.
        """
        # A shrinkage above 1 comes from unanimous pairs, which bound the truth on one side only,
        # so the fit underrates it. The factor is set by the benchmark's simulations.
        hidden = abs(lacking) + 4 * max(0, abs(lacking) - 1)
        near = float(stdtrit(self.freedom, 0.975)) * error
        missed = stdtr(self.freedom, -(near + hidden) / error) if error else 0.0
        far = hidden + float(stdtrit(self.freedom, 0.95 + missed)) * error
        below, above = (near, far) if lacking > 0 else (far, near)
        return estimate - below, estimate + above


def flow_variance(graph: Graph) -> Floats:
    """Gart's estimate for an empirical logit, less the part that ties do not have."""
    n = graph.weight
    won, lost = graph.wins + (graph.ties + 1) / 2, graph.losses + (graph.ties + 1) / 2
    # A flow lies within ±log(2n + 1), which bounds its variance better when n is 1.
    variance = np.minimum(1 / won + 1 / lost, np.log(2 * n + 1) ** 2)
    return np.asarray(variance * (1 - graph.ties * (n + 1) / (4 * won * lost)))


def uncertainty(
    graph: Graph, inverse: Pseudoinverse, scores: Floats, answers: Answers, rng: np.random.Generator
) -> Uncertainty:
    spread = sparse.diags_array(graph.weight * np.sqrt(flow_variance(graph)))
    noise = sparse.csr_array(spread @ graph.incidence)
    lacking = shrinkage(graph, inverse)
    if answers.group is None:
        return Uncertainty(inverse, noise, None, lacking, math.inf)
    deviations = _resample(graph, inverse, scores, answers, answers.group, rng)
    return Uncertainty(inverse, noise, deviations, lacking, int(answers.group.max()))


def _resample(
    graph: Graph,
    inverse: Pseudoinverse,
    scores: Floats,
    answers: Answers,
    group: Ints,
    rng: np.random.Generator,
) -> Floats:
    """Draw groups with replacement, and take one least-squares step from the log's own scores.

    The step uses the log's own Laplacian, so a resample that falls apart still has scores.
    """
    wins, losses, ties = tally_by_group(graph, answers, group)
    margin, weight, groups = wins - losses, wins + losses + ties, wins.shape[1]
    fitted = (graph.incidence @ scores)[:, None]
    resamples = int(np.clip(20_000_000 // graph.size, 50, _RESAMPLES))
    steps = []
    for draws in batches(resamples, max(groups, len(graph.tail))):
        picks = rng.integers(groups, size=(draws, groups))
        times = np.column_stack([np.bincount(row, minlength=groups) for row in picks])
        n = weight @ times
        steps.append(inverse @ (graph.incidence.T @ (n * (log_odds(margin @ times, n) - fitted))))
    deviations = np.hstack(steps)
    deviations -= deviations.mean(axis=1, keepdims=True)
    deviations *= np.sqrt(groups / (groups - 1) / (resamples - 1))
    return deviations
