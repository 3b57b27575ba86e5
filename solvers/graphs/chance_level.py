"""The cyclic share that sampling noise alone gives, and the test of one logistic utility."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit

from solvers.graphs import logistic
from solvers.graphs.graph import Answers, Floats, Graph, Ints, batches, log_odds, tally_by_group
from solvers.graphs.laplacian import Pseudoinverse

# A prior of deviation 2 on utilities. With less, an option that won its only two answers gets a
# huge utility, and the well-measured options are flattened to make up for it.
_RIDGE = 0.25


@dataclass(frozen=True, eq=False)
class Chance:
    share: float  # the mean cyclic share of the simulated logs
    cyclic: float  # the squared norm of this log's cyclic part
    simulated: Floats  # the same of each simulated log
    by_groups: bool = False  # the two above are of the test by groups, which gave the p-value

    @property
    def p_value(self) -> float:
        at_least = np.count_nonzero(self.simulated >= self.cyclic * (1 - 1e-9) - 1e-12)
        return float((1 + at_least) / (1 + len(self.simulated)))


def chance(
    graph: Graph, inverse: Pseudoinverse, answers: Answers, rng: np.random.Generator
) -> Chance:
    """Compare the log's cyclic part with that of logs drawn from one logistic utility.

    Each pair keeps its number of answers and of ties. The test uses the cyclic part's size and not
    its share, because the share also moves with the gradient's noise. The flow must not be zero.
    """
    if not graph.loops:
        return Chance(0.0, 0.0, np.zeros(0))
    gradient, cyclic = _norms(graph, inverse, graph.flow[:, None])
    odds = graph.incidence @ _utility(graph)
    scale = _scale(graph, inverse, odds, float(gradient[0]), rng)
    draws = 999 if len(odds) <= 4000 else 199
    gradients, cyclics = _simulate(graph, inverse, expit(scale * odds), draws, rng)
    whole = gradients + cyclics
    share = (cyclics[whole > 0] / whole[whole > 0]).mean()
    # With few answers a pair, what the gradient lacks the cyclic part gains. No scale matches a
    # log with less gradient than coin flips have, so what remains of the gap is regressed out.
    centred = gradients - gradients.mean()
    slope = np.clip(centred @ cyclics / (centred @ centred + 1e-9), -1, 0)
    cyclics = cyclics + slope * min(0, gradient[0] - gradients.mean())
    found = Chance(float(share), float(cyclic[0]), cyclics)
    if answers.group is None:
        return found
    flipped = _flip_groups(graph, inverse, expit(odds), answers, answers.group, draws, rng)
    return max(Chance(found.share, *flipped, by_groups=True), found, key=lambda test: test.p_value)


def _utility(graph: Graph) -> Floats:
    """Bradley–Terry on the answers with a winner, with a wider prior if the fit asks for one."""
    utility = logistic.fit(graph.incidence, graph.wins, graph.losses, _RIDGE)
    if (ridge := 0.5 / (utility.var() + 1e-9)) < _RIDGE:
        return logistic.fit(graph.incidence, graph.wins, graph.losses, float(ridge))
    return utility


def _scale(
    graph: Graph, inverse: Pseudoinverse, odds: Floats, gradient: float, rng: np.random.Generator
) -> float:
    """The multiple of the fitted utility whose logs have, on average, this log's gradient norm.

    A fitted utility has absorbed the log's noise, and simulating adds noise again. Unscaled, the
    simulated logs of a sparse graph are more orderly than the real one, which is then flagged.
    """
    draws = int(np.clip(100_000 // len(odds), 2, 400))
    seed = rng.integers(2**63)

    def excess(scale: float) -> float:
        same = np.random.default_rng(seed)
        return float(
            _simulate(graph, inverse, expit(scale * odds), draws, same)[0].mean() - gradient
        )

    low, high = 0.0, 2.0
    below, above = excess(low), excess(high)
    if below >= 0 or above <= 0:
        return low if below >= 0 else high
    for _ in range(7):
        middle = (low + high) / 2
        if (found := excess(middle)) < 0:
            low, below = middle, found
        else:
            high, above = middle, found
    return low + (high - low) * below / (below - above)


def _simulate(
    graph: Graph, inverse: Pseudoinverse, p: Floats, draws: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    decisive = (graph.wins + graph.losses).astype(np.int64)[:, None]
    found = []
    for batch in batches(draws, len(p)):
        margin = 2.0 * rng.binomial(decisive, p[:, None], (len(p), batch)) - decisive
        found.append(_norms(graph, inverse, log_odds(margin, graph.weight[:, None])))
    gradient, cyclic = np.hstack(found)
    return gradient, cyclic


def _norms(graph: Graph, inverse: Pseudoinverse, flows: Floats) -> tuple[Floats, Floats]:
    """The squared norms of each column's gradient part and of the rest."""
    gradient = graph.incidence @ (inverse @ (graph.incidence.T @ (graph.weight[:, None] * flows)))
    return graph.weight @ gradient**2, graph.weight @ (flows - gradient) ** 2


def _flip_groups(
    graph: Graph,
    inverse: Pseudoinverse,
    p: Floats,
    answers: Answers,
    group: Ints,
    draws: int,
    rng: np.random.Generator,
) -> tuple[float, Floats]:
    """The wild cluster bootstrap: give each group's residuals one random sign."""
    wins, losses, _ = tally_by_group(graph, answers, group)
    residual = sparse.diags_array((1 - p) / graph.weight) @ wins
    residual -= sparse.diags_array(p / graph.weight) @ losses
    groups = residual.shape[1]
    observed = _norms(graph, inverse, residual @ np.ones((groups, 1)))[1]
    flipped = [
        _norms(graph, inverse, residual @ rng.choice([-1.0, 1.0], (groups, batch)))[1]
        for batch in batches(draws, max(groups, len(p)))
    ]
    # Residuals are smaller than errors, by the degrees of freedom that the fit took.
    cells = (wins + losses).count_nonzero()
    free = max(1, cells - (graph.size - graph.components))
    return float(observed[0]), np.concatenate(flipped) * cells / free
