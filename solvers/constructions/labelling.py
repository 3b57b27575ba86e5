"""Label the queries so that every encoder's fibres are balanced, greedily and in integers.

With X[e][z][j] queries of representation z and label j, the potential at base b is
Σ_e Π_z Σ_j b^X[e][z][j]. Each query takes the label that raises it least.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from solvers.constructions import bounds
from solvers.constructions.routing import index_table, whole

_MOST_LABELS = 100_000


@dataclass(frozen=True)
class Labelling:
    """`most` is the largest Σ_z max_j X of any encoder, and `least` the smallest Σ_z min_j X.

    `claim` is the id of the claim whose bounds they meet.
    """

    claim: str
    encoders: tuple[tuple[int, ...], ...]
    k: int
    labels: tuple[int, ...]
    most: int
    least: int


class _Potential:
    """The potential at base a/c. A fibre's sum is kept as a^min / c^max times an integer, whose
    size depends on how uneven the fibre is and not on how many queries it has."""

    def __init__(self, encoders: Sequence[Sequence[int]], k: int, a: int, c: int) -> None:
        self.encoders, self.a, self.c = encoders, a, c
        r = 1 + max(map(max, encoders))
        self.counts = [{z: [0] * k for z in set(encoder)} for encoder in encoders]
        self.weights = [{z: [1] * k for z in fibres} for fibres in self.counts]
        self.products = [k**r] * len(encoders)
        self.minima = [0] * len(encoders)
        self.maxima = [0] * len(encoders)

    def rises(self, q: int) -> list[int]:
        """For each label, the rise over (a/c - 1)·a^least / c^most."""
        least, most, rows = min(self.minima), max(self.maxima), []
        for e, encoder in enumerate(self.encoders):
            weights = self.weights[e][encoder[q]]
            scale = self.a ** (self.minima[e] - least) * self.c ** (most - self.maxima[e])
            others = self.products[e] // sum(weights) * scale
            rows.append([others * weight for weight in weights])
        return [sum(column) for column in zip(*rows, strict=True)]

    def give(self, q: int, label: int) -> None:
        for e, encoder in enumerate(self.encoders):
            z = encoder[q]
            counts = self.counts[e][z]
            self.minima[e] -= min(counts)
            self.maxima[e] -= max(counts)
            counts[label] += 1
            low, high = min(counts), max(counts)
            self.minima[e] += low
            self.maxima[e] += high
            weights = [self.a ** (x - low) * self.c ** (high - x) for x in counts]
            self.products[e] = self.products[e] // sum(self.weights[e][z]) * sum(weights)
            self.weights[e][z] = weights


def greedy_labelling(encoders: Sequence[Sequence[int]], k: int) -> Labelling:
    """Labels from range(k) with `most` ≤ (3/2)(N/k + r log k + log p), by the base 2."""
    table, k = index_table(encoders, "encoders"), whole(k, "k", 1, _MOST_LABELS)
    potential, labels = _Potential(table, k, 2, 1), []
    for q in range(len(table[0])):
        rises = potential.rises(q)
        labels.append(rises.index(min(rises)))
        potential.give(q, labels[-1])
    most, least = max(potential.maxima), min(potential.minima)
    return Labelling("greedy_labelling", table, k, tuple(labels), most, least)


def balanced_labelling(encoders: Sequence[Sequence[int]], k: int) -> Labelling:
    """Lemma 15's labels from range(k): N/k - D ≤ `least` and `most` ≤ N/k + D.

    It lowers the sum of the potentials at b and 1/b, each weighted by its expected growth over
    the queries still to come and by its distance from the bound that it guards.
    """
    table, k = index_table(encoders, "encoders"), whole(k, "k", 1, _MOST_LABELS)
    N, r, p = len(table[0]), 1 + max(map(max, table)), len(table)
    D = bounds.slack(N, r, p)
    if k == 1 or bounds.holds(f"{D} >= {N}"):
        # Every labelling meets both bounds.
        return replace(greedy_labelling(table, k), claim="lemma_15")
    too_many = bounds.integer(f"floor({N}/{k} + {D})") + 1
    too_few = bounds.integer(f"ceil({N}/{k} - {D})") - 1
    b = _base(N, k, D)
    growth = (k + b - 1) / (k + 1 / b - 1)
    up = _Potential(table, k, b.numerator, b.denominator)
    down = _Potential(table, k, b.denominator, b.numerator)
    # What a unit of `up.rises` costs, in the units of `down.rises` that it saves.
    price = growth ** (N - 1) * b ** (1 - too_many - too_few)
    labels, level = [], 0
    for q in range(N):
        offers = list(zip(up.rises(q), down.rises(q), strict=True))
        best = min(
            dict.fromkeys(offers), key=lambda o: price.numerator * o[0] - price.denominator * o[1]
        )
        labels.append(offers.index(best))
        up.give(q, labels[-1])
        down.give(q, labels[-1])
        before, level = level, min(up.minima) + max(up.maxima)
        price *= b ** (level - before) / growth
    most, least = max(up.maxima), min(up.minima)
    if most >= too_many or least <= too_few:
        raise RuntimeError(f"the labelling misses Lemma 15's bounds at N = {N}, k = {k}")
    return Labelling("lemma_15", table, k, tuple(labels), most, least)


def _base(N: int, k: int, D: str) -> Fraction:
    """A short rational b > 1 with log b within 1/√N of 2D/(κN), for the Kearns–Saul constant κ."""
    kappa = "(1/2)" if k == 2 else f"({k - 2}/({k}*log({k - 1})))"
    steps = math.isqrt(N) + 1
    return Fraction(bounds.integer(f"ceil({steps}*exp(2*{D}/({kappa}*{N})))"), steps)
