"""Logs drawn from known models, for the calibration tests and the benchmark."""

import numpy as np
from scipy.special import expit, logit

from solvers.graphs.chance_level import chance
from solvers.graphs.graph import Answers, tally
from solvers.graphs.hodge import hodge_rank
from solvers.graphs.laplacian import pseudoinverse
from solvers.graphs.uncertainty import uncertainty


def draw(rng, left, right, odds, answers, ties=0.0, group=None):
    """The left option is shown first."""
    answers = np.broadcast_to(answers, len(left))
    tied = rng.binomial(answers, ties)
    won = rng.binomial(answers - tied, expit(odds))
    count = np.concatenate([won, answers - tied - won, tied]).astype(float)
    kept = count > 0
    return Answers(
        int(max(left.max(), right.max())) + 1,
        np.tile(left, 3)[kept],
        np.tile(right, 3)[kept],
        np.repeat([1, -1, 0], len(left))[kept],
        count[kept],
        np.ones(kept.sum(), dtype=int),
        None if group is None else np.tile(group, 3)[kept],
    )


def transitive_log(rng, options, density, answers, ties=0.0, spread=1.0):
    """A chain, and each other pair with probability `density`. No `answers` means uneven counts."""
    left, right = np.triu_indices(options, 1)
    kept = (right == left + 1) | (rng.random(len(left)) < density)
    left, right, utility = left[kept], right[kept], spread * rng.normal(size=options)
    if answers is None:
        answers = np.minimum(rng.zipf(1.7, len(left)), 300)
    return draw(rng, left, right, utility[left] - utility[right], answers, ties), utility


def chapter_log(rng, kappa, answers):
    """Figure 43.2: five options half a unit apart, and a cycle of strength kappa on three."""
    left, right = np.triu_indices(5, 1)
    cycle = np.array([1, -1, 0, 0, 1, 0, 0, 0, 0, 0])
    return draw(rng, left, right, (right - left) / 2 + kappa * cycle, answers)


def p_value(answers, rng):
    graph = tally(answers)
    return chance(graph, pseudoinverse(graph), answers, rng).p_value if graph.flow.any() else 1.0


def fitted(answers, rng):
    graph = tally(answers)
    inverse = pseudoinverse(graph)
    scores = hodge_rank(graph, inverse)
    return scores, uncertainty(graph, inverse, scores, answers, rng)


def coverage(rng, logs, options, density, answers, spread=1.0, ties=0.0):
    """How often a 95% interval covers the true difference, over five random pairs a log.

    The true scores fit the true log-odds, a tie counting half. With no ties they are the utility.
    """
    covered = []
    for _ in range(logs):
        log, utility = transitive_log(rng, options, density, answers, ties, spread)
        scores, errors = fitted(log, rng)
        incidence = tally(log).incidence.toarray()
        odds = logit(ties / 2 + (1 - ties) * expit(incidence @ utility))
        truth = np.linalg.lstsq(incidence, odds, rcond=None)[0]
        for _ in range(5):
            i, j = rng.choice(options, 2, replace=False)
            gap, lacking = scores[i] - scores[j], errors.shrinkage[i] - errors.shrinkage[j]
            low, high = errors.interval(gap, errors.of_difference(i, j), lacking)
            covered.append(low <= truth[i] - truth[j] <= high)
    return np.mean(covered)
