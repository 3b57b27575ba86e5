"""Which columns of a log hold what: the layouts known by name, and the user's own choice."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

from certificates.errors import InputError


@dataclass(frozen=True)
class Layout:
    """Column names. The outcome is in `winner` or `left_won`, or the log has `loser`."""

    left: str | None = None
    right: str | None = None
    winner: str | None = None
    left_won: str | None = None
    loser: str | None = None
    count: str | None = None
    first: str | None = None
    cluster: str | None = None

    @property
    def columns(self) -> list[str]:
        return [column for column in dict.fromkeys(astuple(self)) if column is not None]


_SIDES = (
    ("left", "right"),
    ("model_a", "model_b"),
    ("condition_A", "condition_B"),
    ("home_team", "away_team"),
)
_SHOWN_FIRST = ("left", "modela")
_ADVICE = (
    "Known layouts are left,right,winner; model_a,model_b,winner; "
    "condition_A,condition_B,is_A_selected; home_team,away_team,winner; and winner,loser. "
    "Name other columns with --left, --right and --winner or --left-won, or --winner and --loser"
)


def key(column: str) -> str:
    """`Model A`, `model-a` and `ModelA` are all `model_a`."""
    return re.sub(r"[\s_-]", "", column.casefold())


def check_choice(chosen: Layout) -> None:
    if chosen.loser and (chosen.left or chosen.right or chosen.left_won):
        raise InputError("--loser goes with --winner alone, not with --left, --right or --left-won")
    if chosen.winner and chosen.left_won:
        raise InputError("--winner and --left-won both name the outcome: give one of them")
    if (chosen.left is None) != (chosen.right is None):
        raise InputError("--left and --right go together: give both")


def recognise(header: Sequence[str], chosen: Layout) -> Layout | None:
    """The options and the outcome under this header, or None if it lacks them."""
    present = {key(column) for column in header}
    outcomes = [chosen]
    if not (chosen.winner or chosen.left_won):
        outcomes = [replace(chosen, winner="winner"), replace(chosen, left_won="is_A_selected")]
    candidates = []
    if not chosen.loser:
        sides = [(chosen.left, chosen.right)] if chosen.left else _SIDES
        candidates = [replace(each, left=a, right=b) for a, b in sides for each in outcomes]
    if not (chosen.left or chosen.left_won):
        candidates.append(replace(outcomes[0], loser=chosen.loser or "loser"))
    for layout in candidates:
        if all(key(column) in present for column in _essential(layout)):
            return layout
    return None


def resolve(header: Sequence[str], chosen: Layout) -> Layout:
    """The whole layout, with each column spelled as the header spells it."""
    keys = [key(column) for column in header]
    listed = ", ".join(repr(column[:40]) for column in header[:30])
    layout = recognise(header, chosen)
    for column in chosen.columns:
        if key(column) not in keys:
            raise InputError(f"there is no column {column!r}; the columns are {listed}")
    if layout is None:
        raise InputError(f"no known layout has the columns {listed}. {_ADVICE}")
    if layout.count is None and "count" in keys:
        layout = replace(layout, count="count")
    if layout.first is None:
        sides = (side for side in (layout.left, layout.right) if side)
        layout = replace(layout, first=next((s for s in sides if key(s) in _SHOWN_FIRST), None))
    layout = Layout(*(name and _spelled(name, header) for name in astuple(layout)))
    if len(set(_essential(layout))) < len(_essential(layout)):
        raise InputError("one column is named for two roles: options and outcome need their own")
    if layout.first is not None and layout.first in (layout.winner, layout.loser):
        raise InputError("--first must not name the outcome: the winner would always be first")
    return layout


def _spelled(column: str, header: Sequence[str]) -> str:
    alike = [each for each in header if key(each) == key(column)]
    same = [each for each in alike if each.strip().casefold() == column.strip().casefold()] or alike
    if len(same) > 1:
        raise InputError(f"two columns are called {column!r}: rename one of them")
    return same[0]


def _essential(layout: Layout) -> list[str]:
    roles = (layout.left, layout.right, layout.winner, layout.left_won, layout.loser)
    return [column for column in roles if column is not None]
