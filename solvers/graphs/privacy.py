"""What randomised response costs in Fisher information, at given win probabilities."""

import numpy as np
from scipy.special import expit

from solvers.graphs.graph import Floats


def information_kept(odds: Floats, epsilon: float) -> Floats:
    """Private over plain information of one answer; tanh²(ε/2) at even odds, and less elsewhere."""
    slope, flip = np.tanh(epsilon / 2), expit(-epsilon)
    p, q = expit(odds), expit(-odds)
    return np.asarray(slope**2 * p * q / ((flip + slope * p) * (flip + slope * q)))


def answers_factor(odds: Floats, weight: Floats, epsilon: float) -> float:
    """How many times the answers, on the same pairs, restore the log's total information."""
    plain = weight * expit(odds) * expit(-odds)
    return float(plain.sum() / (plain @ information_kept(odds, epsilon)))
