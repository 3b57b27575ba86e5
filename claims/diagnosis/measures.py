"""What a diagnosis found, as immutable data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from certificates.errors import InputError

if TYPE_CHECKING:
    from solvers.graphs.chance_level import Chance
    from solvers.graphs.graph import Graph
    from solvers.graphs.uncertainty import Uncertainty


@dataclass(frozen=True)
class Anchoring:
    option: str
    mean_resistance: float  # to the other options of its component
    answers: int


@dataclass(frozen=True)
class Suggestion:
    options: tuple[str, str]
    variance_removed: float | None  # a fraction of the total; None if it joins two components


@dataclass(frozen=True)
class Difference:
    estimate: float
    standard_error: float
    low: float  # of the 95% interval
    high: float


@dataclass(frozen=True)
class Cycle:
    options: tuple[str, ...]
    circulation: float  # the log-odds summed around it, which one utility makes 0
    standard_error: float
    majorities: bool  # each option beats the next more often than not, in this log
    p_value: float | None = None  # of that, corrected for all pairs; only where it is significant


@dataclass(frozen=True)
class OrderEffect:
    column: str
    answers: int  # those with a winner and a known order
    first_wins: int
    pairs_in_both_orders: int
    identifiable: bool
    log_odds: float | None
    standard_error: float | None
    p_value: float | None


@dataclass(frozen=True)
class PrivacyCost:
    epsilon: float
    flip_probability: float
    best_case_factor: float
    factor: float  # at this log's fitted win probabilities
    answers_needed: int
    worst_pair: tuple[str, str]
    worst_factor: float


@dataclass(frozen=True, eq=False)
class Workings:
    """The arrays behind the figures, with options numbered in the order of `names`."""

    names: tuple[str, ...]
    graph: "Graph"
    uncertainty: "Uncertainty"
    chance: "Chance | None"


@dataclass(frozen=True, repr=False)
class Measures:
    source: str | None
    columns: Mapping[str, str]
    options: int
    answers: int
    pairs: int
    ties: int
    left_out: Mapping[str, int]
    notes: tuple[str, ...]
    seed: int

    components: int
    algebraic_connectivity: float
    max_resistance: float | None
    farthest_pair: tuple[str, str] | None
    worst_anchored: tuple[Anchoring, ...]
    next_comparisons: tuple[Suggestion, ...]

    best: str | None
    tied_with_best: tuple[str, ...]
    ranking: tuple[tuple[str, ...], ...]  # components from the largest, each from its best
    scores: Mapping[str, float]
    standard_errors: Mapping[str, float]
    shrinkage: Mapping[str, float]
    clusters: int | None
    never_wins: tuple[str, ...]
    never_loses: tuple[str, ...]
    unanimous_pairs: int

    independent_cycles: int
    gradient_share: float | None
    curl_share: float | None
    harmonic_share: float | None
    chance_share: float | None
    p_value: float | None
    strongest_cycles: tuple[Cycle, ...]
    majority_cycle: Cycle | None

    order_effect: OrderEffect | None
    privacy: PrivacyCost | None

    workings: Workings = field(compare=False)  # for the page; not part of the stable API

    def difference(self, one: str, other: str) -> Difference:
        """The first option's score minus the second's, with a 95% interval."""
        one, other, workings = str(one), str(other), self.workings
        for name in (one, other):
            if name not in self.scores:
                raise InputError(f"the log has no option {name!r}")
        i, j = workings.names.index(one), workings.names.index(other)
        if workings.graph.component[i] != workings.graph.component[j]:
            raise InputError(f"no chain of comparisons joins {one!r} to {other!r}")
        gap, error = self.scores[one] - self.scores[other], workings.uncertainty.of_difference(i, j)
        lacking = self.shrinkage[one] - self.shrinkage[other]
        return Difference(gap, error, *workings.uncertainty.interval(gap, error, lacking))
