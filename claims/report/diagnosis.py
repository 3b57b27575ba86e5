"""One self-contained page for a diagnosis."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import PercentFormatter

from certificates.errors import InputError
from claims.diagnosis.result import Diagnosis
from claims.diagnosis.wording import findings, shown, summary
from claims.report.drawing import ACCENT, BAD, CAUTION, INK, MUTED, PAPER, svg
from claims.report.pages import render
from solvers.graphs.chance import Chance

_COMPONENTS = 12
_ROWS = 300
_NODES = 300
_EDGES = 1500
_NAMED = 16


@dataclass(frozen=True)
class _Drawing:
    svg: Markup
    caption: str


@dataclass(frozen=True)
class _Row:
    place: int
    name: str
    score: float
    error: float
    zero: str  # this and the rest are positions in the column of error bars
    low: str
    centre: str
    high: str


def write_page(result: Diagnosis, path: Path) -> None:
    tables = _tables(result)
    page = render(
        "diagnosis.html",
        result=result,
        name=shown(result.source or "a log"),
        summary=summary(result),
        findings=findings(result),
        tables=tables,
        unlisted=result.options - sum(map(len, tables)),
        drawings={"graph": [_graph(result)], "cycles": _shares(result)},
    )
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: the page cannot be written: {error.strerror}") from None


def _tables(result: Diagnosis) -> list[list[_Row]]:
    tables = []
    for component in result.ranking[:_COMPONENTS]:
        places = range(len(component))
        kept = [k for k in places if k < _ROWS - 50 or k >= len(component) - 50]
        score = np.array([result.scores[component[k]] for k in kept])
        error = np.array([result.standard_errors[component[k]] for k in kept])
        lacking = [result.shrinkage[component[k]] for k in kept]
        low, high = np.array([*map(result.workings.uncertainty.interval, score, error, lacking)]).T
        marks = np.column_stack([0 * score, low, score, high])
        marks = 100 * (marks - marks.min()) / np.ptp(marks)
        tables.append(
            [
                _Row(k + 1, shown(component[k]), s, e, *(f"{mark:.1f}%" for mark in row))
                for k, s, e, row in zip(kept, score, error, marks, strict=True)
            ]
        )
    return tables


def _graph(result: Diagnosis) -> _Drawing:
    """Options on a circle, so that the picture is the same every time and hides no option."""
    graph, number = result.workings.graph, {n: k for k, n in enumerate(result.workings.names)}
    marked = {name for each in result.next_comparisons for name in each.options}
    slots: list[str | None] = []
    for component in result.ranking[:_COMPONENTS]:
        step = -(-len(component) // _NODES)
        slots += [name for k, name in enumerate(component) if k % step == 0 or name in marked]
        slots += [None] * (1 + len(result.ranking[0]) // step // 40) * (result.components > 1)
    place = np.full((graph.size, 2), np.nan)
    for slot, name in enumerate(slots):
        if name is not None:
            angle = 2 * np.pi * slot / len(slots)
            place[number[name]] = np.sin(angle), np.cos(angle)
    drawn = ~np.isnan(place[:, 0])
    edges = np.flatnonzero(drawn[graph.tail] & drawn[graph.head])
    edges = edges[:: max(1, -(-len(edges) // _EDGES))]

    def draw(axes: Axes) -> None:
        lines = np.stack([place[graph.tail[edges]], place[graph.head[edges]]], axis=1)
        faint = float(np.clip(6 / np.sqrt(len(edges) + 1), 0.2, 0.8))
        width = 0.3 + 2.2 * faint * graph.weight[edges] / graph.weight.max()
        axes.add_collection(LineCollection(list(lines), colors=ACCENT, lw=width, alpha=faint))
        for each in result.next_comparisons:
            ends = place[[number[name] for name in each.options]]
            axes.plot(*ends.T, color=BAD, linestyle=(0, (3, 2)), linewidth=1.5)
        dot = float(np.clip(500 / len(slots), 2, 7))
        axes.plot(*place[drawn].T, "o", color=INK, markersize=dot, mec=PAPER, mew=0.4)
        named = len(slots) <= _NAMED
        _label(axes, result, {n: place[number[n]] for n in slots if n is not None}, named)
        axes.set(xlim=(-1.9, 1.9) if named else (-1.3, 1.3), ylim=(-1.2, 1.2), aspect="equal")
        axes.set_axis_off()

    caption = (
        "The comparison graph. Options run clockwise from the top, best first"
        + (", one component after another" if result.components > 1 else "")
        + ". A heavier line has more answers; the dashed lines are the comparisons to ask next."
    )
    if len(edges) < result.pairs:
        caption += (
            f" Drawn are {drawn.sum():,} of {result.options:,} options "
            f"and {len(edges):,} of {result.pairs:,} pairs."
        )
    size = (5, 3.3) if len(slots) <= _NAMED else (5, 4.6)
    return _Drawing(svg(draw, "The comparison graph", size), caption)


def _label(axes: Axes, result: Diagnosis, place: dict[str, np.ndarray], named: bool) -> None:
    """Names where they fit, and otherwise some ranks in the largest component."""
    if named:
        for name, (x, y) in place.items():
            text = shown(name) if len(shown(name)) <= 15 else shown(name)[:14] + "…"
            side = "center" if abs(x) < 0.05 else "left" if x > 0 else "right"
            axes.text(1.08 * x, 1.13 * y, text, ha=side, va="center", fontsize=9)
        return
    ranks = [(k, name) for k, name in enumerate(result.ranking[0], 1) if name in place]
    for rank, name in ranks[:: -(-len(ranks) // 12)]:
        x, y = 1.11 * place[name]
        axes.text(x, y, str(rank), ha="center", va="center", color=MUTED, fontsize=9)


def _shares(result: Diagnosis) -> list[_Drawing]:
    gradient, curl, harmonic = result.gradient_share, result.curl_share, result.harmonic_share
    if gradient is None or curl is None or harmonic is None or result.chance_share is None:
        return []
    parts = partial(_draw_parts, (gradient, curl, harmonic), result.chance_share)
    drawings = [
        _Drawing(
            svg(parts, "The three shares, beside the cyclic share that chance gives", (5, 1.9)),
            "The flow’s three parts. One utility explains the gradient. Curl and harmonic "
            "together are the cyclic share, which is to be read against chance.",
        )
    ]
    if (null := result.workings.chance) and null.simulated.any():
        caption = (
            f"The cyclic part’s squared norm in {len(null.simulated):,} logs simulated from one "
            "logistic utility, with the same pairs, counts and ties. For independent answers, the "
            "p-value is the fraction of them at or beyond this log."
        )
        picture = svg(partial(_draw_chance, null), "This log among simulated ones", (5, 2.1))
        drawings.append(_Drawing(picture, caption))
    return drawings


def _draw_parts(parts: tuple[float, float, float], chance: float, axes: Axes) -> None:
    names = ["Gradient", "Curl", "Harmonic", "Cyclic, by chance"]
    bars = axes.barh(names, [*parts, chance], 0.62, color=[ACCENT, BAD, CAUTION, MUTED])
    axes.bar_label(bars, fmt="{:.1%}", padding=4)
    axes.set(xlim=(0, 1.16), xticks=np.linspace(0, 1, 5), ylim=(3.6, -0.6))
    axes.tick_params(axis="y", length=0, labelcolor=INK)
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _draw_chance(null: Chance, axes: Axes) -> None:
    mean = float(null.simulated.mean())
    simulated, observed = null.simulated / mean, null.cyclic / mean
    span = np.append(simulated, observed)
    margin = max(0.04 * np.ptp(span), 1e-3)
    bins = np.linspace(span.min() - margin, span.max() + margin, 46).tolist()
    axes.hist(simulated, bins, color=MUTED, alpha=0.55, rwidth=0.88)
    axes.axvline(observed, color=BAD, linewidth=1.5)
    above = axes.get_xaxis_transform()
    axes.text(observed, 1.03, "this log", color=BAD, ha="center", va="bottom", transform=above)
    axes.set(xlabel="cyclic part, as a multiple of its mean by chance", yticks=[])
    axes.spines["left"].set_visible(False)
    axes.locator_params(axis="x", nbins=6)
