"""How tightly one component is tied together, from its block of the Laplacian's pseudoinverse."""

import numpy as np
from scipy.sparse.linalg import eigsh

from solvers.graphs.graph import Floats, Ints

_CANDIDATES = 500


def algebraic_connectivity(inverse: Floats) -> float:
    """λ₂, which is one over the pseudoinverse's largest eigenvalue."""
    if len(inverse) <= 500:
        return float(1 / np.linalg.eigvalsh(inverse)[-1])
    start = np.random.default_rng(0).normal(size=len(inverse))
    return float(1 / eigsh(inverse, k=1, which="LA", v0=start, tol=1e-10)[0][0])


def effective_resistance(inverse: Floats) -> Floats:
    """(e_i − e_j)ᵀ M (e_i − e_j) for every i and j."""
    diagonal = np.diagonal(inverse)
    resistance = -2 * inverse
    resistance += diagonal[:, None]
    resistance += diagonal
    return resistance


def farthest_pair(inverse: Floats) -> tuple[int, int, float]:
    resistance = effective_resistance(inverse)
    i, j = sorted(divmod(int(resistance.argmax()), len(inverse)))
    return i, j, float(resistance[i, j])


def mean_resistance(inverse: Floats) -> Floats:
    """From each option to the others. The largest marks the worst-anchored option."""
    m = len(inverse)
    return np.asarray((m * np.diagonal(inverse) + np.trace(inverse)) / (m - 1))


def next_comparisons(inverse: Floats, count: int) -> list[tuple[int, int, float]]:
    """Greedily, the distinct pairs whose next answer most lowers the total resistance.

    Each comes with the fraction of the total that it removes, after those before it.
    """
    candidates = _candidates(inverse)
    columns = inverse[:, candidates]
    total = float(np.trace(inverse))
    allowed = np.triu(np.ones((len(candidates),) * 2, dtype=bool), 1)
    chosen = []
    for _ in range(min(count, int(allowed.sum()))):
        # Sherman–Morrison: an answer on b = e_i − e_j lowers the trace by |L⁺b|² / (1 + R_ij).
        damping = 1 + effective_resistance(columns[candidates])
        gain = np.where(allowed, effective_resistance(columns.T @ columns) / damping, -1)
        i, j = divmod(int(gain.argmax()), len(candidates))
        chosen.append((int(candidates[i]), int(candidates[j]), float(gain[i, j] / total)))
        current = columns[:, i] - columns[:, j]
        columns -= np.outer(current, current[candidates]) / damping[i, j]
        total -= gain[i, j]
        allowed[i, j] = False
    return chosen


def _candidates(inverse: Floats) -> Ints:
    """Every option or, of too many, the worst-anchored and an even sample of the rest."""
    order = np.argsort(-np.diagonal(inverse))
    half = _CANDIDATES // 2
    if len(order) > _CANDIDATES:
        order = np.append(order[:half], order[np.linspace(half, len(order) - 1, half, dtype=int)])
    return np.sort(order)
