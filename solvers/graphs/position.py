"""The advantage of being shown first: log(w(x)/w(y)) in Equation 43.1, fitted with the utility."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit, ndtr, stdtr

from solvers.graphs import logistic
from solvers.graphs.graph import Answers, Floats, Ints, incidence, strong_components, totals

_RIDGE = 1e-8
_ADVANTAGE_RIDGE = 0.04  # keeps the estimate finite when the first option always wins
_LEAST_FREE = 0.1  # below this, strengths have absorbed the answers and the error is not sound


@dataclass(frozen=True)
class Advantage:
    log_odds: float
    standard_error: float
    p_value: float


@dataclass(frozen=True)
class Position:
    answers: int  # those with a winner and a known order
    first_wins: int
    both_orders: int  # pairs with such answers in either order
    advantage: Advantage | None  # None when strength alone could explain any advantage


def position(answers: Answers) -> Position:
    known = (answers.first != 0) & (answers.outcome != 0)
    size, count = answers.size, answers.count[known]
    first = np.where(answers.first > 0, answers.left, answers.right)[known]
    second = np.where(answers.first > 0, answers.right, answers.left)[known]
    won = (answers.outcome == answers.first)[known]
    reversed_too = np.intersect1d(first * size + second, second * size + first)

    # Between strong components of "beat", infinite strengths fit every answer at any advantage.
    label = strong_components(size, np.where(won, first, second), np.where(won, second, first))
    telling = label[first] == label[second]
    advantage = None
    if telling.any():
        cells, cell = np.unique((first * size + second)[telling], return_inverse=True)
        advantage = _advantage(
            incidence(size, cells // size, cells % size),
            _Rows(
                cell,
                (count * won)[telling],
                (count * ~won)[telling],
                None if answers.group is None else answers.group[known][telling],
            ),
            strengths=size - (int(label.max()) + 1),
        )
    return Position(int(count.sum()), round(count[won].sum()), len(reversed_too) // 2, advantage)


@dataclass(frozen=True, eq=False)
class _Rows:
    cell: Ints  # the ordered pair
    wins: Floats
    losses: Floats
    group: Ints | None


def _advantage(design: sparse.csr_array, rows: _Rows, strengths: int) -> Advantage | None:
    wins, losses = totals(rows.cell, rows.wins), totals(rows.cell, rows.losses)
    # Each fitted strength uses up an answer. Uncorrected, two answers a pair double the estimate.
    free = float(1 - strengths / (wins + losses).sum())
    if free < _LEAST_FREE:
        return None

    # The p-value is a score test, which stays sound when the first option nearly always wins.
    p = expit(design @ logistic.fit(design, wins, losses, _RIDGE))
    score, information, variance, groups = _score(design, rows, p)
    if information < 1e-6:
        return None
    z = -abs(score) * np.sqrt(free / variance)
    p_value = 2 * (ndtr(z) if rows.group is None else stdtr(max(1, groups - 1), z))

    joint = sparse.hstack([design, sparse.csr_array(np.ones((len(wins), 1)))], format="csr")
    ridge = np.append(np.full(design.shape[1], 1e-4), _ADVANTAGE_RIDGE)
    fitted = logistic.fit(joint, wins, losses, ridge)
    _, information, variance, _ = _score(design, rows, expit(joint @ fitted))
    error = np.sqrt(free * (variance + _ADVANTAGE_RIDGE)) / (information + _ADVANTAGE_RIDGE)
    return Advantage(float(free * fitted[-1]), float(error), float(p_value))


def _score(design: sparse.csr_array, rows: _Rows, p: Floats) -> tuple[float, float, float, int]:
    """The advantage's efficient score, its information and variance, and the number of groups."""
    weight = totals(rows.cell, rows.wins + rows.losses) * p * (1 - p)
    # What is left of "shown first" once strengths have imitated it as well as they can.
    lever = 1 - design @ logistic.solve(design, weight, _RIDGE, design.T @ weight)
    parts = (rows.wins - (rows.wins + rows.losses) * p[rows.cell]) * lever[rows.cell]
    information = variance = float(weight @ lever**2)
    groups = 0
    if rows.group is not None:
        groups = len(np.unique(rows.group))
        clustered = (totals(rows.group, parts) ** 2).sum() * groups / max(1, groups - 1)
        variance = max(variance, float(clustered))
    return float(parts.sum()), information, variance, groups
