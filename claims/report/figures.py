"""The ledger's figures, computed from its own definitions and from the proofs' adversaries."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, PercentFormatter

from certificates.instances.findings import examine
from certificates.instances.values import read_formula
from certificates.language.evaluator import evaluate
from certificates.language.proofs import Claim
from certificates.language.statements import Definition
from certificates.language.terms import number
from claims.report.drawing import ACCENT, BAD, CAUTION, GOOD, INK, MUTED, PAPER, RULE, svg
from solvers.constructions import figure_draws as draws
from solvers.constructions.adversaries import adversary
from solvers.constructions.routing import Model

Definitions = Mapping[str, Definition]
_DASHED = (0, (4, 2.5))
_CIRCUITS = (4, 9, 16, 36, 64, 144, 256)
_QUERIES_A_CIRCUIT = 16
_COMPARISONS = 11


@dataclass(frozen=True)
class Figure:
    anchor: str
    title: str
    panels: tuple[Markup, ...]
    caption: str
    illustrates: tuple[str, ...]
    """Claims, by id."""


def _value(formula: str, definitions: Definitions) -> Any:
    return evaluate(read_formula(formula, None, definitions, "figure"))


def region(claim: Claim) -> dict[tuple[Fraction, Fraction], str]:
    """What exact evaluation says of a claim about a and b, at each point of a lattice."""
    if claim.statement is None:
        raise ValueError(f"{claim.id} states no formula")
    lattice = [(Fraction(i, 20), Fraction(j, 12)) for i in range(18) for j in range(22)]
    stated = claim.statement
    return {(a, b): examine(stated, {"a": number(a), "b": number(b)}).outcome for a, b in lattice}


def _draw_region(title: str, claim: Claim, axes: Axes) -> None:
    found = region(claim)
    axes.plot([0, 0.9], [0, 1.8], [0, 0.9], [1, 1], color=MUTED, linewidth=0.6)
    axes.text(0.66, 1.2, "b = 2a", color=MUTED, fontsize=9)
    marks = ("excluded", ".", RULE, 2.5), ("holds", "o", GOOD, 4), ("fails", "x", BAD, 3.6)
    for outcome, marker, colour, size in marks:
        if points := [point for point, said in found.items() if said == outcome]:
            a, b = np.array(points, dtype=float).T
            axes.plot(a, b, marker, color=colour, markersize=size, markeredgewidth=0.9)
    axes.set(xlabel="a", xlim=(-0.04, 0.88), ylim=(-0.06, 1.8), title=title)
    axes.set_ylabel("b", rotation=0, labelpad=8)
    axes.set_xticks([0, 0.25, 0.5, 0.75], ["0", "1/4", "1/2", "3/4"])
    axes.set_yticks([0, 0.5, 1, 1.5], ["0", "1/2", "1", "3/2"])


def _example_12(claims: Mapping[str, Claim]) -> Figure:
    titles = {"example_12_printed": "As reported", "example_12": "Corrected"}
    panels = tuple(
        svg(partial(_draw_region, title, claims[name]), f"Example 12: {title}", (3.5, 3.4))
        for name, title in titles.items()
    )
    caption = (
        "Each statement, evaluated exactly on a lattice. A disc: the hypotheses and the conclusion "
        "hold. A cross: the hypotheses hold and the conclusion fails. A speck: the hypotheses "
        "exclude the point."
    )
    return Figure("example-12", "Where Example 12 holds", panels, caption, tuple(titles))


def distortions(theorem: str) -> list[tuple[float, float]]:
    """For each number of circuits, the theorem's bound and what its adversary does to Borda."""
    models = (Model(m, [[0] * (_QUERIES_A_CIRCUIT * m)]) for m in _CIRCUITS)
    defeats = (adversary(theorem, model, "borda") for model in models)
    return [(float(_value(defeat.bound, {})), float(defeat.distortion)) for defeat in defeats]


def _draw_bounds(axes: Axes) -> None:
    theorems = (
        ("theorem_13", CAUTION, "s", "the notes’ adversary", "printed bound, T/80"),
        ("randomized_distortion", ACCENT, "o", "our adversary", "sharper bound, T/4"),
    )
    for theorem, colour, marker, reached_name, bound_name in theorems:
        bound, reached = zip(*distortions(theorem), strict=True)
        axes.plot(_CIRCUITS, reached, marker=marker, color=colour, markersize=4, linewidth=1.2)
        axes.plot(_CIRCUITS, bound, color=colour, linestyle=_DASHED, linewidth=1.2)
        for name, end in ((reached_name, reached[-1]), (bound_name, bound[-1])):
            axes.text(1.15 * _CIRCUITS[-1], end, name, color=colour, va="center", fontsize=9)
    axes.axhline(1, color=MUTED, linewidth=0.6)
    axes.set(xscale="log", yscale="log", xlabel="circuits, m", ylabel="distortion")
    axes.set_xticks([4, 16, 64, 256], ["4", "16", "64", "256"])
    axes.set_yticks([0.03, 0.1, 0.3, 1, 3, 10], ["0.03", "0.1", "0.3", "1", "3", "10"])
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_minor_locator(NullLocator())


def _bounds() -> Figure:
    description = "Two lower bounds, and the distortion that each one's adversary reaches"
    caption = (
        "Dashed: the lower bounds, with T = min(√m, R). Solid: the exact distortion that each "
        f"proof’s adversary inflicts on Borda’s rule, with N = {_QUERIES_A_CIRCUIT}m queries, one "
        "encoder and one representation. No distortion is below 1, so a bound under that line "
        "says nothing yet."
    )
    panels = (svg(_draw_bounds, description, (5, 3.4)),)
    shown = "theorem_13", "randomized_distortion"
    return Figure("bounds", "The bounds and their adversaries", panels, caption, shown)


def _draw_fisher(definitions: Definitions, axes: Axes) -> None:
    chances = [Fraction(i, 100) for i in (1, *range(2, 100, 2), 99)]
    for epsilon, colour in (("0.5", GOOD), ("1", CAUTION), ("2", ACCENT), ("4", INK)):
        kept = [float(_value(f"information_kept({epsilon}, {p}, 1)", definitions)) for p in chances]
        printed = float(_value(f"tanh({epsilon}/2)**2", {}))
        axes.plot(np.array(chances, dtype=float), kept, color=colour, linewidth=1.4)
        axes.hlines(printed, 0, 1, color=colour, linestyle=_DASHED, linewidth=0.8)
        axes.text(1.02, printed, f"ε = {epsilon}", color=colour, va="center", fontsize=9)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="win probability, p", ylabel="information kept")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _fisher(definitions: Definitions) -> Figure:
    description = "The Fisher information that a private answer keeps, over p and ε"
    caption = (
        "Solid: the share of its Fisher information that one answer keeps under randomised "
        "response. Dashed: the chapter’s factor tanh²(ε/2), which it gives for a weak signal."
    )
    panels = (svg(partial(_draw_fisher, definitions), description, (5, 3.1)),)
    shown = "fisher_loss", "fisher_loss_for_every_signal"
    return Figure("fisher-loss", "What privacy costs", panels, caption, shown)


def comparisons(design: str, definitions: Definitions) -> list[tuple[int, int]]:
    fields = _value(f"{design}({_COMPARISONS})", definitions).fields
    pairs = zip(fields["first"].entries, fields["second"].entries, strict=True)
    return [(int(i), int(j)) for i, j in pairs]


def anchoring(pairs: Sequence[tuple[int, int]]) -> tuple[float, float]:
    """λ₂, and the largest standard deviation of a design's difference from design 0."""
    incidence = np.array([np.eye(draws.DESIGNS)[i] - np.eye(draws.DESIGNS)[j] for i, j in pairs])
    laplacian = incidence.T @ incidence
    gap = float(np.linalg.eigvalsh(laplacian)[1])
    if gap < 1e-9:
        return 0.0, np.inf
    return gap, float(np.sqrt(np.linalg.inv(laplacian[1:, 1:]).diagonal().max()))


def _draw_design(title: str, pairs: Sequence[tuple[int, int]], axes: Axes) -> None:
    angles = 2 * np.pi * np.arange(draws.DESIGNS) / draws.DESIGNS
    place = np.column_stack([np.sin(angles), np.cos(angles)])
    for pair, count in Counter(pairs).items():
        axes.plot(*place[list(pair)].T, color=ACCENT, linewidth=1.6 * count - 0.5)
    axes.plot(*place[1:].T, "o", color=INK, markersize=6.5, mec=PAPER)
    axes.plot(*place[0], "s", color=INK, markersize=9, mec=PAPER)
    gap, deviation = anchoring(pairs)
    worst = f"largest sd {deviation:.2f}" if gap else "not connected"
    axes.text(0, -1.4, f"λ₂ = {gap:.2f}, {worst}", ha="center", va="center", fontsize=9)
    axes.set(xlim=(-1.3, 1.3), ylim=(-1.55, 1.15), aspect="equal", title=title)
    axes.set_axis_off()


def _designs(definitions: Definitions) -> Figure:
    titles = {"disjoint_design": "Disjoint pairs", "star_design": "Star", "chain_design": "Chain"}
    panels = tuple(
        svg(partial(_draw_design, title, comparisons(name, definitions)), title, (2.3, 2.5))
        for name, title in titles.items()
    )
    caption = (
        f"The chapter’s Figure 43.1 after {_COMPARISONS} comparisons. The square is the incumbent, "
        "and a heavy line is a pair asked twice. The standard deviation is that of a design’s "
        "estimated difference from the incumbent, under unit noise."
    )
    shown = "disjoint_pairs_stay_apart", "star_deviation", "star_gap", "chain_deviation"
    return Figure("designs", "Three ways to compare twelve designs", panels, caption, shown)


def cyclic_shares(answers: int, definitions: Definitions) -> tuple[float, list[float]]:
    """The share in the chapter's first draw, and in each of its sessions with no cycle."""
    sessions = [draws.first_draw(answers), *draws.chance_sessions(answers)]
    first, *rest = (float(_value(f"observed_share({w}, {answers})", definitions)) for w in sessions)
    return first, rest


def _draw_cycles(definitions: Definitions, axes: Axes) -> None:
    counts = (1, 5, 100)
    for row, answers in enumerate(counts):
        first, chance = cyclic_shares(answers, definitions)
        mean = float(np.mean(chance))
        spread = row + np.linspace(-0.17, 0.17, len(chance))
        axes.plot(chance, spread, "o", color=MUTED, markersize=2.2, alpha=0.5, markeredgewidth=0)
        axes.vlines(mean, row - 0.25, row + 0.25, color=INK, linewidth=1.4)
        axes.text(mean, row - 0.3, f"chance {mean:.0%}", fontsize=9)
        if answers > 1:  # the chapter draws no session with one answer a pair
            axes.plot(first, row, "D", color=BAD, markersize=7, mec=PAPER)
            axes.text(first, row + 0.38, f"first draw {first:.0%}", color=BAD, fontsize=9)
    axes.set(xlim=(-0.01, 1.02), ylim=(2.6, -0.55), xlabel="cyclic share", ylabel="answers a pair")
    axes.set_yticks(range(len(counts)), map(str, counts))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _cycles(definitions: Definitions) -> Figure:
    description = "The cyclic share of a planted cycle, among those of sessions with none"
    exact = float(_value("share_of_cycles(true_log_odds(0.6))", definitions))
    caption = (
        f"The chapter’s Figure 43.2, by its own generator. The dots are {draws.SESSIONS} sessions "
        "with no cycle, and the bar is their mean. The diamond is the first session with a cycle "
        f"of strength κ = 0.6, whose share with exact probabilities is {exact:.0%}."
    )
    panels = (svg(partial(_draw_cycles, definitions), description, (5, 3.2)),)
    shown = "cyclic_share", "first_draws", "printed_chance_levels"
    return Figure("cycles", "The cyclic share against chance", panels, caption, shown)


def ledger_figures(claims: Mapping[str, Claim], definitions: Definitions) -> list[Figure]:
    return [
        _example_12(claims),
        _bounds(),
        _fisher(definitions),
        _designs(definitions),
        _cycles(definitions),
    ]
