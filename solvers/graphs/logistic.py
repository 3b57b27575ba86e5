"""Penalised logistic regression on a sparse design, such as a graph's incidence matrix."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg
from scipy.special import expit

from solvers.graphs.graph import Floats


def fit(design: sparse.csr_array, wins: Floats, losses: Floats, ridge: float | Floats) -> Floats:
    """Maximise the log-likelihood less Σ ridge·x²/2, by damped Newton steps."""

    def loss(x: Floats) -> float:
        odds = design @ x
        misfit = wins @ np.logaddexp(0, -odds) + losses @ np.logaddexp(0, odds)
        return float(misfit + (ridge * x) @ x / 2)

    x: Floats = np.zeros(design.shape[1])
    current = loss(x)
    for _ in range(100):
        p = expit(design @ x)
        slope = design.T @ (wins - (wins + losses) * p) - ridge * x
        step = solve(design, (wins + losses) * p * (1 - p), ridge, slope)
        if slope @ step <= 1e-9 + 1e-13 * current:
            return x + step
        while (improved := loss(x + step)) > current:
            step = step / 2
        x, current = x + step, improved
    return x


def solve(
    design: sparse.csr_array, weight: Floats, ridge: float | Floats, target: Floats
) -> Floats:
    """x with (DᵀWD + ridge)x = target."""
    normal = design.T @ sparse.diags_array(weight) @ design
    normal = sparse.csr_array(normal + sparse.diags_array(ridge * np.ones(len(target))))
    jacobi = sparse.diags_array(1 / normal.diagonal())
    return np.asarray(cg(normal, target, M=jacobi, rtol=1e-9, atol=1e-11)[0])
