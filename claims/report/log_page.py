"""One self-contained page for a diagnosis."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from string import ascii_uppercase

import numpy as np
from markupsafe import Markup, escape
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator, PercentFormatter

from claims.diagnosis.names import ISOLATED, shown
from claims.diagnosis.presentation import Diagnosis, standings
from claims.diagnosis.sentences import findings, summary
from claims.outputs import write_whole
from claims.report.drawing import ACCENT, BAD, CAUTION, INK, MUTED, PAPER, svg
from claims.report.pages import render
from solvers.graphs.chance_level import Chance

_COMPONENTS = 12
_ROWS = 300
_NODES = 300
_EDGES = 1500
_NAMED = 16


@dataclass(frozen=True)
class _Drawing:
    svg: Markup
    caption: str
    key: tuple[str, ...] = ()  # the names that its letters stand for


def write_page(result: Diagnosis, path: Path) -> None:
    tables = [standings(result, k, _ROWS) for k in range(min(result.components, _COMPONENTS))]
    listed = [row[1] for rows in tables for row in rows if not isinstance(row, int)]
    figures = result.scores, result.standard_errors, result.shrinkage
    ends = {n: result.workings.uncertainty.interval(*(f[n] for f in figures)) for n in listed}
    reach = np.abs([*ends.values()]).max() or 1
    ticks = np.asarray(MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(-reach, reach))
    page = render(
        "diagnosis.html",
        result=result,
        name=result.source or "a log",
        summary=summary(result),
        findings=findings(result),
        tables=tables,
        ends=ends,
        shown=shown,
        ticks=ticks[abs(ticks) <= reach],
        at=lambda score: f"{50 + 50 * score / reach:.1f}%",
        signed=lambda number, form="+z.2f": format(number, form).replace("-", "−"),
        isolated=lambda sentence: Markup(ISOLATED.sub(r"<bdi>\1</bdi>", str(escape(sentence)))),
        drawings={"graph": [_graph(result)], "cycles": _shares(result)},
    )
    write_whole(path, page)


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
    step = -(-len(slots) // _NAMED)
    labelled = [name for name in slots[: len(slots) - step // 2 : step] if name is not None]
    # Only a short name in a narrow script fits beside its point. Otherwise there is a key.
    named = step == 1 and all(
        len(n) <= 14 and n.isprintable() and max(n) < "\u0530" for n in labelled
    )

    def draw(axes: Axes) -> None:
        lines = np.stack([place[graph.tail[edges]], place[graph.head[edges]]], axis=1)
        faint = float(np.clip(6 / np.sqrt(len(edges) + 1), 0.2, 0.8))
        width = 0.3 + 2.2 * faint * graph.weight[edges] / graph.weight.max()
        axes.add_collection(LineCollection(list(lines), colors=ACCENT, lw=width, alpha=faint))
        for each in result.next_comparisons:
            ends = place[[number[name] for name in each.options]]
            axes.plot(*ends.T, color=PAPER, linewidth=5)
            axes.plot(*ends.T, color=BAD, linestyle=(0, (2.5, 1.2)), linewidth=2.5)
        dot = float(np.clip(500 / len(slots), 2, 7))
        axes.plot(*place[drawn].T, "o", color=INK, markersize=dot, mec=PAPER, mew=0.4)
        for name, label in zip(labelled, labelled if named else ascii_uppercase, strict=False):
            x, y = place[number[name]]
            side = "center" if abs(x) < 0.05 or not named else "left" if x > 0 else "right"
            axes.text(1.1 * x, 1.11 * y, label, ha=side, va="center", fontsize=9)
        axes.set(xlim=(-1.9, 1.9) if named else (-1.3, 1.3), ylim=(-1.2, 1.2), aspect="equal")
        axes.set_axis_off()

    caption = (
        "The comparison graph. Options run clockwise from the top, best first"
        + (", one component after another" if result.components > 1 else "")
        + ". A heavier line has more answers; the dashed lines are the comparisons that "
        + ("sharpen the whole order most." if result.best else "would join components.")
    )
    if len(edges) < result.pairs:
        caption += (
            f" Drawn are {drawn.sum():,} of {result.options:,} options "
            f"and {len(edges):,} of {result.pairs:,} pairs."
        )
    size = (5, 3.3) if len(slots) <= _NAMED else (5, 4.6)
    key = () if named else tuple(map(shown, labelled))
    return _Drawing(svg(draw, "The comparison graph", size), caption, key)


def _shares(result: Diagnosis) -> Iterator[_Drawing]:
    if (null := result.workings.chance) is None:
        return
    parts = {
        "Gradient": result.gradient_share,
        "Curl": result.curl_share,
        "Harmonic": result.harmonic_share,
    }
    # The share by chance is for independent answers, and would contradict a test by groups.
    parts |= {} if result.clusters else {"Cyclic, by chance": null.share}
    yield _Drawing(
        svg(partial(_draw_parts, parts), "The three shares of the flow", (5, 1.9)),
        "The flow’s three parts. One utility explains the gradient. Curl and harmonic "
        "together are the cyclic share, which is to be read against chance.",
    )
    if null.simulated.any():
        made = (
            "made by giving each whole group’s residuals one random sign"
            if null.by_groups
            else "simulated from one logistic utility, with the same pairs, counts and ties"
        )
        yield _Drawing(
            svg(partial(_draw_chance, null), "This log among simulated ones", (5, 2.1)),
            f"The cyclic part’s squared norm in {len(null.simulated):,} logs {made}. The p-value "
            "is the fraction of them at or beyond this log.",
        )


def _draw_parts(parts: dict[str, float | None], axes: Axes) -> None:
    shares = [share or 0 for share in parts.values()]
    bars = axes.barh(list(parts), shares, 0.62, color=[ACCENT, BAD, CAUTION, MUTED])
    axes.bar_label(bars, fmt="{:.1%}", padding=4)
    axes.set(xlim=(0, 1.16), xticks=np.linspace(0, 1, 5), ylim=(len(parts) - 0.4, -0.6))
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
