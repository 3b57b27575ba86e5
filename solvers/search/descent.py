"""Numerical minimisation of the slack, from one starting point."""

import math
from collections.abc import Sequence

from solvers.search.cells import SIZE, Cell, Cells
from solvers.search.landscape import Landscape, Reading

_MOST_AXES = 10


def descend(landscape: Landscape, start: Reading, rounds: int) -> Reading:
    """The best point found. Random moves handle integers and edges, and a simplex valleys."""
    best = _wander(landscape, start, rounds)
    axes = [cell for cell, value in best.cells.items() if isinstance(value, float)]
    if best.is_feasible and not best.is_hit and 1 < len(axes) <= _MOST_AXES:
        best = _simplex(landscape, best, axes, rounds)
    return best


def _wander(landscape: Landscape, best: Reading, rounds: int) -> Reading:
    rng, stride = landscape.random, 0.5
    for _ in range(rounds):
        movable = [cell for cell in best.cells if SIZE not in cell]
        if best.is_hit or not movable:
            break
        chosen = movable if rng.random() < 0.3 else [rng.choice(movable)]
        cells, shared = dict(best.cells), rng.gauss(0, 1) if rng.random() < 0.3 else None
        scale = stride if rng.random() < 0.7 else 10 ** rng.uniform(-3, 0.5)
        for cell in chosen:
            value, step = cells[cell], scale * (shared or rng.gauss(0, 1))
            if isinstance(value, bool):
                cells[cell] = value != (len(chosen) == 1)
            elif isinstance(value, int):
                jump = int(min(abs(value), 10**15) * step)
                cells[cell] = value + (jump or (len(chosen) == 1) * (1 if step > 0 else -1))
            elif value and rng.random() < 0.8:
                cells[cell] = max(-1e300, min(1e300, value * math.exp(step)))
            else:
                cells[cell] = value + step
        trial = landscape.settle(cells, 3, chosen if len(chosen) < len(movable) else ())
        stride = min(2.0, stride * 1.5) if trial.score < best.score else max(1e-7, stride * 0.93)
        if trial.score <= best.score:
            best = trial
    return best


def _simplex(landscape: Landscape, start: Reading, axes: Sequence[Cell], rounds: int) -> Reading:
    """The method of Nelder and Mead."""

    def towards(centre: Cells, corner: Reading, factor: float) -> Reading:
        moved = {a: centre[a] + factor * (corner.cells[a] - centre[a]) for a in axes}
        if not all(map(math.isfinite, moved.values())):
            return corner
        return landscape.settle(start.cells | moved, 2)

    corners = [start]
    corners += [landscape.settle(start.cells | {a: start.cells[a] * 0.8 or 0.1}, 2) for a in axes]
    for _ in range(rounds):
        corners.sort(key=lambda corner: corner.score)
        best, worst = corners[0], corners[-1]
        if best.is_hit or worst.score - best.score < 1e-14:
            break
        centre = {a: sum(c.cells[a] for c in corners[:-1]) / len(axes) for a in axes}
        trial = towards(centre, worst, -1)
        if trial.score < best.score:
            trial = min(trial, towards(centre, worst, -2), key=lambda corner: corner.score)
        elif trial.score >= corners[-2].score:
            trial = towards(centre, worst, 0.5)
        if trial.score < worst.score:
            corners[-1] = trial
        else:
            corners[1:] = [towards(best.cells, corner, 0.5) for corner in corners[1:]]
    return min(corners, key=lambda corner: corner.score)
