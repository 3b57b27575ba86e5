"""Which columns of a log hold what: the layouts known by name, and the user's own choice."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache

from certificates.errors import InputError


@dataclass(frozen=True)
class Layout:
    """Column names: `left` and `right` with an outcome, or `winner` and `loser`."""

    left: str | None = None
    right: str | None = None
    winner: str | None = None
    left_won: str | None = None
    loser: str | None = None
    count: str | None = None
    first: str | None = None
    cluster: str | None = None
    preference: str | None = None
    right_won: str | None = None
    tied: str | None = None
    left_score: str | None = None
    right_score: str | None = None
    wins: str | None = None
    losses: str | None = None
    ties: str | None = None

    @property
    def outcome(self) -> list[str]:
        """The one to three columns that say who won."""
        sides = (self.left_won, self.right_won, self.tied, self.left_score, self.right_score)
        roles = (self.winner, self.preference, *sides, self.wins, self.losses, self.ties)
        return [column for column in roles if column is not None]

    @property
    def columns(self) -> list[str]:
        return [column for column in dict.fromkeys(astuple(self)) if column is not None]


_SIDES = (
    ("left", "right"),
    ("model_a", "model_b"),
    ("condition_A", "condition_B"),
    ("home_team", "away_team"),
)
_MORE_SIDES = (
    ("home", "away"),
    ("a", "b"),
    *(
        (f"{noun}_{one}", f"{noun}_{other}")
        for noun in "generator model system option item player team".split()
        for one, other in ("12", "ab")
    ),
)
_WORDS = ({"winner": "winner"}, {"left_won": "is_A_selected"})
_ARENA = {"left_won": "winner_model_a", "right_won": "winner_model_b"}
_NUMBERS = (
    _ARENA | {"tied": "winner_tie"},
    _ARENA,
    {"left_score": "home_score", "right_score": "away_score"},
    {"left_score": "score_a", "right_score": "score_b"},
    *({"wins": "wins", "losses": "losses", "ties": ties} for ties in ("ties", "draws")),
    {"wins": "wins", "losses": "losses"},
    {"preference": "preference"},
)
_SHOWN_FIRST = ("left", "modela")
_ADVICE = (
    "Known are winner,loser, and two options (such as left,right or model_a,model_b) with one of: "
    "winner; is_A_selected; winner_model_a,winner_model_b,winner_tie; score_a,score_b; "
    "home_score,away_score; wins,losses; preference. Name other columns with --left, --right and "
    "--winner, --left-won or --preference, or with --winner and --loser"
)


def key(column: str) -> str:
    """`Model A`, `model-a` and `ModelA` are all `model_a`."""
    return re.sub(r"[\s_-]", "", column.casefold())


def check_choice(chosen: Layout) -> None:
    if chosen.loser and (chosen.left or chosen.right or chosen.left_won or chosen.preference):
        raise InputError("--loser goes with --winner alone, not with other options or outcomes")
    if len(chosen.outcome) > 1:
        raise InputError("--winner, --left-won and --preference each name the outcome: give one")
    if (chosen.left is None) != (chosen.right is None):
        raise InputError("--left and --right go together: give both")


def recognise(header: Sequence[str], chosen: Layout) -> Layout | None:
    """The options and the outcome under this header, or None if it lacks them."""
    present = {key(column) for column in header}
    return next((layout for needed, layout in _needs(chosen) if needed <= present), None)


@cache
def _needs(chosen: Layout) -> list[tuple[set[str], Layout]]:
    return [({*map(key, _essential(layout))}, layout) for layout in _candidates(chosen)]


def _candidates(chosen: Layout) -> list[Layout]:
    """The layouts that agree with the user's choice. The first that a header has is read."""
    words: Sequence[dict[str, str]] = [{}] if chosen.outcome else _WORDS
    numbers: Sequence[dict[str, str]] = [] if chosen.outcome else _NUMBERS
    if key(chosen.left_won or "") == key(_ARENA["left_won"]):
        words = [*_NUMBERS[:2], {}]  # read alone, that column has a 0 for a tie
    named = [(chosen.left, chosen.right)] if chosen.left and chosen.right else []
    known = [*_SIDES, *_MORE_SIDES]
    # home_score belongs to home_team, even if the user calls that the right option.
    turned = [(a, b) for a, b in known for c, d in named if (key(a), key(b)) == (key(d), key(c))]

    def paired(sides: Sequence[tuple[str, str]], ends: Sequence[dict[str, str]]) -> list[Layout]:
        return [replace(chosen, left=a, right=b, **end) for a, b in sides for end in ends]

    ranked = [replace(chosen, winner=chosen.winner or "winner", loser=chosen.loser or "loser")]
    if chosen.loser:
        return ranked
    return [
        *paired(named or _SIDES, words),
        *([] if named or chosen.left_won or chosen.preference else ranked),
        *paired(named or _MORE_SIDES, words),
        *paired(turned or named or known, numbers),
    ]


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
    # Beside wins and losses, a count is more likely their total than a number of repeats.
    if layout.count is None and "count" in keys and not layout.wins:
        layout = replace(layout, count="count")
    if layout.first is None:
        sides = (side for side in (layout.left, layout.right) if side)
        layout = replace(layout, first=next((s for s in sides if key(s) in _SHOWN_FIRST), None))
    layout = Layout(*(name and _spelled(name, header) for name in astuple(layout)))
    if len(set(_essential(layout))) < len(_essential(layout)):
        raise InputError("one column is named for two roles: options and outcome need their own")
    if layout.first is not None and layout.first in (*layout.outcome, layout.loser):
        raise InputError("--first must not name the outcome: the winner would always be first")
    return layout


def _spelled(column: str, header: Sequence[str]) -> str:
    alike = [each for each in header if key(each) == key(column)]
    same = [each for each in alike if each.strip().casefold() == column.strip().casefold()] or alike
    if len(same) > 1:
        raise InputError(f"two columns are called {column!r}: rename one of them")
    return same[0]


def _essential(layout: Layout) -> list[str]:
    roles = (layout.left, layout.right, *layout.outcome, layout.loser)
    return [column for column in roles if column is not None]
