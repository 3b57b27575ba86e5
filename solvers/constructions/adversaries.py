"""For a given learner, a utility on which it does badly, as the ledger's lower bounds promise."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from certificates.errors import InputError
from certificates.reading.source import suggestion
from solvers.constructions import bounds
from solvers.constructions.labelling import balanced_labelling, greedy_labelling
from solvers.constructions.learners import Learner, ask
from solvers.constructions.routing import (
    Lottery,
    Model,
    Profile,
    Row,
    Table,
    comparator,
    expected_utility,
    linear_profile,
    ordinal_profile,
)

_Oracle = Callable[[Table], Lottery]
"""The learner's answer under a utility, of which it is shown only the profile."""


@dataclass(frozen=True)
class Defeat:
    """`utility[q][j]` is what circuit j's response to query q is worth. Under it the learner gives
    `answer` and earns `attained`, where the comparator earns `best`. `bound` is a formula."""

    theorem: str
    model: Model = field(repr=False)
    utility: Table = field(repr=False)
    answer: Lottery = field(repr=False)
    k: int
    best: Fraction
    attained: Fraction
    bound: str

    @property
    def distortion(self) -> Fraction | float:
        """Exact, or `math.inf` if the learner earns nothing."""
        return self.best / self.attained if self.attained else math.inf


def _ranks(m: int, favourite: int) -> list[int]:
    """Each circuit's rank from 1, with the favourite first and the rest in index order."""
    return [1 if j == favourite else j + 1 + (j < favourite) for j in range(m)]


def _spread(rows: Sequence[Row], labels: Sequence[int]) -> Table:
    return tuple(rows[label] for label in labels)


def _chance(model: Model, lottery: Lottery, q: int, j: int) -> Fraction:
    draws = zip(lottery.weights, lottery.routings, strict=True)
    return Fraction(sum(weight * h[model.encoders[e][q]][j] for weight, (e, h) in draws))


def _deterministic(model: Model, oracle: _Oracle) -> tuple[Table, int, str]:
    """The proof of Theorem 13, with its ε = 1/4."""
    N, m, sizes = model.N, model.m, (model.N, model.r, model.p)
    bound = f"min(sqrt({m}), {bounds.query_rate(*sizes)})/80"
    k = max(1, min(math.isqrt(m), bounds.integer(f"floor({N}/(2*{bounds.slack(*sizes)}))")))
    steps = [
        Fraction(2 * (m - rank), m * (m - 1)) if m > 1 else Fraction(1) for rank in _ranks(m, 0)
    ]
    weights = [tuple(steps[rank - 1] for rank in _ranks(m, i)) for i in range(k)]
    f = balanced_labelling(model.encoders, k).labels
    routings = oracle(_spread(weights, f)).routings
    if len(routings) > 1:
        raise InputError("theorem_13 is about deterministic learners; use randomized_distortion")
    if k == 1:
        return _spread(weights, f), k, bound
    e, h = routings[0]
    neglected = [law.index(min(law[:k])) for law in h]
    peaked = [
        tuple((3 * (j == i) + v) / 4 for j, v in enumerate(row)) for i, row in enumerate(weights)
    ]
    flat = [tuple((Fraction(3, m) + v) / 4 for v in row) for row in weights]
    chosen = zip(f, model.encoders[e], strict=True)
    return tuple(peaked[i] if i == neglected[z] else flat[i] for i, z in chosen), k, bound


def _randomized(model: Model, oracle: _Oracle) -> tuple[Table, int, str]:
    """Of k utilities with one profile, each peaked on one label, the worst for the learner."""
    N, m = model.N, model.m
    T = f"min(sqrt({m}), {bounds.query_rate(N, model.r, model.p)})"
    k = bounds.integer(f"ceil({T})")
    f = greedy_labelling(model.encoders, k).labels
    steps = [Fraction(2 * (m - place), m * (m + 1)) for place in range(m)]
    v = [tuple(steps[rank - 1] for rank in _ranks(m, i)) for i in range(k)]
    lottery = oracle(_spread(v, f))
    from_weights = N * expected_utility(model, _spread(v, f), lottery)
    sizes, hits = Counter(f), [Fraction(0)] * k
    for q, i in enumerate(f):
        hits[i] += _chance(model, lottery, q, i)

    def ratio(j: int) -> Fraction:
        """Constant circuit j's total over the learner's, under the utility peaked on label j."""
        elsewhere = Fraction(N - sizes[j], m)
        constant = 2 * k * (sizes[j] + elsewhere) + sum(n * v[i][j] for i, n in sizes.items())
        return constant / (2 * k * (hits[j] + elsewhere) + from_weights)

    j = max(range(k), key=ratio)
    lifted = [(Fraction(2 * k, m) + step) / (2 * k + 1) for step in steps]
    rows = [tuple(lifted[rank - 1] for rank in _ranks(m, i)) for i in range(k)]
    rows[j] = tuple((2 * k * (i == j) + value) / (2 * k + 1) for i, value in enumerate(v[j]))
    return _spread(rows, f), k, f"{T}/4"


def _linear(model: Model, oracle: _Oracle) -> tuple[Table, int, str]:
    """Shrink every query but the one whose favourite the learner is least likely to choose."""
    N, m = model.N, model.m
    T = f"min({m}, {bounds.query_rate(N, model.r, model.p)})"
    k = bounds.integer(f"ceil({T})")
    f = greedy_labelling(model.encoders, k).labels

    def rows(scale: Fraction) -> list[Row]:
        others = tuple(scale * Fraction(j + 1, 4 * k * m) for j in range(m))
        return [(*others[:i], scale, *others[i + 1 :]) for i in range(k)]

    full, shrunk = rows(Fraction(1)), rows(Fraction(1, 4 * k * N))
    lottery = oracle(_spread(full, f))
    kept = min(range(N), key=lambda q: _chance(model, lottery, q, f[q]))
    return tuple(full[i] if q == kept else shrunk[i] for q, i in enumerate(f)), k, f"{T}/3"


ADVERSARIES: Mapping[
    str, tuple[Callable[[Model, _Oracle], tuple[Table, int, str]], Callable[[Table], Profile]]
] = {
    "theorem_13": (_deterministic, ordinal_profile),
    "randomized_distortion": (_randomized, ordinal_profile),
    "theorem_19": (_linear, linear_profile),
}


def adversary(theorem: str, model: Model, learner: Learner | str) -> Defeat:
    """Run the adversary of `theorem_13`, `randomized_distortion` or `theorem_19` on a learner.

    The learner is asked twice: to build the utility, and again on that utility's own profile.
    """
    if theorem not in ADVERSARIES:
        hint = suggestion(theorem, ADVERSARIES) or f"; choose from {', '.join(ADVERSARIES)}"
        raise InputError(f"there is no adversary for {theorem}{hint}")
    _require_separation(model)
    construct, profile_of = ADVERSARIES[theorem]
    answers: list[Lottery] = []

    def oracle(utility: Table) -> Lottery:
        answers.append(ask(learner, model, profile_of(utility)))
        return answers[-1]

    utility, k, bound = construct(model, oracle)
    answer = oracle(utility)
    if answer != answers[0]:
        raise InputError(
            "the learner answered the same profile in two ways; make it a function of (model, "
            "profile), and if it draws at random, return its whole law as a Lottery"
        )
    best, attained = comparator(model, utility), expected_utility(model, utility, answer)
    if not bounds.holds(f"{best} >= {attained}*{bound}"):
        raise RuntimeError(f"the adversary of {theorem} misses its bound {bound}")
    return Defeat(theorem, model, utility, answer, k, best, attained, bound)


def _require_separation(model: Model) -> None:
    for q, responses in enumerate(zip(*model.circuits or (), strict=True)):
        if len(set(responses)) < model.m:
            raise InputError(
                f"two circuits give the same response to query {q}; the theorems need separation"
            )
