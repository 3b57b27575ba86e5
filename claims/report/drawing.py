"""matplotlib figures as inline SVG whose colours are the stylesheet's, in light and in dark."""

import io
import re
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.style
from markupsafe import Markup, escape
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Stand-ins to draw with. Each becomes the stylesheet's variable of the same name.
INK = "#010101"
MUTED = "#020202"
RULE = "#030303"
PAPER = "#040404"
ACCENT = "#050505"
GOOD = "#060606"
BAD = "#070707"
CAUTION = "#080808"

_VARIABLES = {
    INK: "ink",
    MUTED: "muted",
    RULE: "rule",
    PAPER: "paper",
    ACCENT: "accent",
    GOOD: "good",
    BAD: "bad",
    CAUTION: "caution",
}

_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",  # text stays text, in any script that the reader's fonts have
    "text.parse_math": False,  # a $ in a user's name is not TeX
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=[ACCENT, BAD, GOOD, CAUTION, MUTED]),
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "grid.color": RULE,
    "patch.edgecolor": INK,
    "legend.frameon": False,
}


def svg(draw: Callable[[Axes], None], description: str, size: tuple[float, float]) -> Markup:
    """Let `draw` fill one pair of axes, `size` inches large. Up to 5 wide is legible on a phone.

    The description is read out in place of the picture, and must differ within a page.
    """
    text = io.StringIO()
    style = _STYLE | {"svg.hashsalt": description}
    with matplotlib.style.context(["default", style]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=size, layout="constrained")
        draw(figure.subplots())
        metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", transparent=True, metadata=metadata)
    picture = text.getvalue()
    picture = picture[picture.index("<svg") + len("<svg") :]
    # matplotlib's own rule for * would reach the whole page, and its group ids would repeat.
    picture = re.sub(r"<style.*?</style>", "", picture, count=1, flags=re.DOTALL)
    picture = re.sub(r'<g id="[\w.]+_\d+"', "<g", picture)
    picture = re.sub(r"<[^<>]+>", lambda tag: _themed(tag[0]), picture)
    return Markup(f'<svg class="drawing" role="img" aria-label="{escape(description)}"{picture}')


def _themed(tag: str) -> str:
    for colour, name in _VARIABLES.items():
        tag = tag.replace(f": {colour}", f": var(--{name})")
    return tag
