"""Runs the numerics on a log, and puts the options' names back on the figures."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from types import MappingProxyType
from unicodedata import normalize

import numpy as np
from scipy.special import expit

from claims.diagnosis.logs import Log
from claims.diagnosis.measures import (
    Anchoring,
    Cycle,
    OrderEffect,
    PrivacyCost,
    Suggestion,
    Workings,
)
from claims.diagnosis.presentation import Diagnosis
from solvers.graphs import resistance
from solvers.graphs.chance_level import chance
from solvers.graphs.cycles import Loop, majority_cycle, strongest_cycles
from solvers.graphs.graph import Floats, Graph, Ints, tally, totals
from solvers.graphs.hodge import hodge_rank, shares
from solvers.graphs.laplacian import Pseudoinverse, pseudoinverse
from solvers.graphs.position import position
from solvers.graphs.privacy import answers_factor, information_kept
from solvers.graphs.uncertainty import uncertainty

_FEW = 3


def assemble(log: Log, epsilon: float | None, seed: int) -> Diagnosis:
    names, graph = tuple(log.names), tally(log.answers)
    inverse = pseudoinverse(graph)
    for_errors, for_chance = np.random.default_rng(seed).spawn(2)

    # Rounding makes scores that are equal in exact arithmetic equal here, and adding 0 clears -0.
    scores = hodge_rank(graph, inverse).round(11) + 0.0
    errors = uncertainty(graph, inverse, scores, log.answers, for_errors)
    ranking = _ranking(graph, scores)
    clusters = None if log.answers.group is None else int(log.answers.group.max()) + 1

    connected = graph.components == 1
    members, block = inverse.blocks[-1].members[0], inverse.blocks[-1].inverse[0]
    i, j, farthest = resistance.farthest_pair(block)
    top = [names[k] for k in ranking[0] if connected and scores[k] > scores.max() - 1e-9]
    won = _per_option(graph, graph.wins, graph.losses)
    lost = _per_option(graph, graph.losses, graph.wins)

    parts = shares(graph, scores)
    null = chance(graph, inverse, log.answers, for_chance) if parts else None
    majority = majority_cycle(graph, log.answers)
    columns = {role: c.strip().casefold() for role, c in asdict(log.layout).items() if c}

    return Diagnosis(
        source=log.source,
        columns=MappingProxyType(columns),
        options=graph.size,
        answers=int(graph.weight.sum()),
        pairs=len(graph.tail),
        ties=int(graph.ties.sum()),
        left_out=MappingProxyType(log.left_out),
        notes=tuple(_notes(log)),
        seed=seed,
        components=graph.components,
        algebraic_connectivity=resistance.algebraic_connectivity(block) if connected else 0.0,
        max_resistance=farthest if connected else None,
        farthest_pair=(names[i], names[j]) if connected else None,
        worst_anchored=_worst_anchored(graph, names, members, block),
        next_comparisons=_suggestions(names, inverse),
        best=top[0] if top else None,
        tied_with_best=tuple(top[1:]),
        ranking=tuple(tuple(names[k] for k in component) for component in ranking),
        scores=_by_name(names, ranking, scores),
        standard_errors=_by_name(names, ranking, errors.of_scores()),
        shrinkage=_by_name(names, ranking, errors.shrinkage.round(6) + 0.0),
        clusters=clusters,
        never_wins=tuple(names[k] for k in np.flatnonzero((won == 0) & (lost > 0))),
        never_loses=tuple(names[k] for k in np.flatnonzero((lost == 0) & (won > 0))),
        unanimous_pairs=int((np.maximum(graph.wins, graph.losses) == graph.weight).sum()),
        independent_cycles=graph.loops,
        gradient_share=parts.gradient if parts else None,
        curl_share=parts.curl if parts else None,
        harmonic_share=parts.harmonic if parts else None,
        chance_share=null.share if null else None,
        p_value=null.p_value if null else None,
        strongest_cycles=tuple(_cycle(names, c) for c in strongest_cycles(graph, scores, _FEW)),
        majority_cycle=_cycle(names, *majority) if majority else None,
        order_effect=_order_effect(log, columns["first"]) if "first" in columns else None,
        privacy=None if epsilon is None else _privacy(graph, names, scores, float(epsilon)),
        workings=Workings(names, graph, errors, null),
    )


def _ranking(graph: Graph, scores: Floats) -> list[list[int]]:
    size = np.bincount(graph.component)[graph.component]
    order = np.lexsort((-scores, graph.component, -size))
    cuts = np.flatnonzero(np.diff(graph.component[order])) + 1
    return [component.tolist() for component in np.split(order, cuts)]


def _by_name(
    names: Sequence[str], ranking: list[list[int]], values: Floats
) -> MappingProxyType[str, float]:
    numbers = values.tolist()
    return MappingProxyType({names[k]: numbers[k] for component in ranking for k in component})


def _per_option(graph: Graph, for_tail: Floats, for_head: Floats) -> Floats:
    return totals(graph.tail, for_tail, graph.size) + totals(graph.head, for_head, graph.size)


def _worst_anchored(
    graph: Graph, names: Sequence[str], members: Ints, block: Floats
) -> tuple[Anchoring, ...]:
    mean = resistance.mean_resistance(block)
    answers = _per_option(graph, graph.weight, graph.weight)[members]
    return tuple(
        Anchoring(names[members[k]], float(mean[k]), int(answers[k]))
        for k in np.argsort(-mean.round(12), kind="stable")[:_FEW]
    )


def _suggestions(names: Sequence[str], inverse: Pseudoinverse) -> tuple[Suggestion, ...]:
    """Joining components comes first, the largest ones at their best-anchored options."""
    hubs = [
        names[members[np.diagonal(block).argmin()]]
        for blocks in reversed(inverse.blocks)
        for members, block in zip(blocks.members[: _FEW + 1], blocks.inverse, strict=False)
    ]
    if len(hubs) > 1:
        return tuple(Suggestion((hubs[0], hub), None) for hub in hubs[1 : _FEW + 1])
    picks = resistance.next_comparisons(inverse.blocks[0].inverse[0], _FEW)
    return tuple(Suggestion((names[i], names[j]), gain) for i, j, gain in picks)


def _cycle(names: Sequence[str], loop: Loop, p_value: float | None = None) -> Cycle:
    options = tuple(names[k] for k in loop.options)
    return Cycle(options, loop.circulation, loop.standard_error, loop.majorities, p_value)


def _order_effect(log: Log, column: str) -> OrderEffect:
    found = position(log.answers)
    fitted = found.advantage
    return OrderEffect(
        column=column,
        answers=found.answers,
        first_wins=found.first_wins,
        pairs_in_both_orders=found.both_orders,
        identifiable=fitted is not None,
        log_odds=fitted.log_odds if fitted else None,
        standard_error=fitted.standard_error if fitted else None,
        p_value=fitted.p_value if fitted else None,
    )


def _privacy(graph: Graph, names: Sequence[str], scores: Floats, epsilon: float) -> PrivacyCost:
    odds = graph.incidence @ scores
    factor, worst = answers_factor(odds, graph.weight, epsilon), int(np.abs(odds).argmax())
    return PrivacyCost(
        epsilon=epsilon,
        flip_probability=float(expit(-epsilon)),
        best_case_factor=1 / math.tanh(epsilon / 2) ** 2,
        factor=factor,
        answers_needed=math.ceil(round(factor * graph.weight.sum(), 6)),
        worst_pair=(names[graph.tail[worst]], names[graph.head[worst]]),
        worst_factor=float(1 / information_kept(odds[[worst]], epsilon)[0]),
    )


def _notes(log: Log) -> Iterator[str]:
    yield from log.notes
    seen: dict[str, str] = {}
    for name in log.names:
        letters = "".join(
            filter(str.isprintable, normalize("NFKC", name).casefold().replace(" ", ""))
        )
        if (twin := seen.setdefault(letters.removesuffix(".0").rstrip("."), name)) != name:
            yield f"These names are nearly the same, and are two options: {twin!r}, {name!r}."
            return
