"""Put a formula's pieces together as chains of relations, across rows and past reasons."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from certificates.reading.documents.pieces import OPERATORS, Piece, Tokens, pieces
from certificates.reading.latex.symbols import GAPS, RELATIONS, letter_name
from certificates.reading.latex.tokens import Token, written

_CONDITION = re.compile(
    r"\b(for|if|where|when|whenever|with|since|because|by|as|using|provided|all|any|every|each)\b"
    r"( \w+)?$|^(for|by|since|because|using|\()"
)
_CONSTRAINT = re.compile(r"\b(s\.t|subject to|such that|for some|w\.p)")
_ALMOST = re.compile(r"[- ]*(a\. ?[se]\b|almost)")
"""The words after the measure in `P-a.s.`"""
_CELL, _BOUND = 200, 8
"""The most pieces in one cell of an array, and the most tokens in a side of a range."""
_ORDERS = {"<", ">", r"\le", r"\ge", r"\ne"}
_DOTS = {r"\dots", r"\ldots", r"\cdots", "."}


@dataclass(frozen=True)
class Sign:
    relation: str
    tokens: Tokens

    @property
    def token(self) -> Token:
        """The sign itself, among what is written on it."""
        return next((t for t in self.tokens if t.text in RELATIONS), self.tokens[0])


@dataclass
class Chain:
    role: str
    """`step` if it is asserted; `condition` if it qualifies a step; `constraint` if it is imposed,
    or is the premise of an implication."""
    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    signs: list[Sign] = field(default_factory=list)

    @cached_property
    def texts(self) -> list[str]:
        """Its sides in LaTeX, once it is complete."""
        return [written(_trimmed(_trimmed(side[::-1])[::-1])) for side in self.sides]

    @property
    def is_open(self) -> bool:
        """Whether it ends where a term must follow."""
        side = [token.text for token in self.sides[-1] if token.text not in (*GAPS, "{", "}")]
        return side[-1] in OPERATORS if side else bool(self.signs)

    def extend(self, stretch: Sequence[Piece]) -> None:
        for piece in stretch:
            if piece.kind == "math":
                self.sides[-1] += piece.tokens
            elif piece.kind == "relation":
                if self.signs and self.is_open and not self.sides[-1]:
                    self.signs.pop()  # a sign that is repeated at the start of the next row
                    self.sides.pop()
                self.signs.append(Sign(piece.text, piece.tokens))
                self.sides.append([])


def _trimmed(tokens: list[Token]) -> list[Token]:
    return list(itertools.dropwhile(lambda token: token.text in GAPS, tokens))


@dataclass(frozen=True)
class _Stretch:
    """Mathematics with nothing between, and what separates it from that before."""

    apart: tuple[Piece, ...]
    pieces: tuple[Piece, ...]
    ending: Piece

    @property
    def words(self) -> str:
        """Those on its own row, and a connective that ends the row before."""
        row = itertools.takewhile(lambda piece: piece.kind != "row", reversed(self.apart))
        own = [piece.text for piece in row if piece.kind == "words"][::-1]
        return " ".join(own or [p.text for p in self.apart if p.text in ("implies", "iff", "dots")])

    def follows(self, kind: str) -> bool:
        return any(piece.kind == kind for piece in self.apart)

    @property
    def has_relation(self) -> bool:
        return any(piece.kind == "relation" for piece in self.pieces)


def _is_blank(piece: Piece) -> bool:
    return piece.kind == "math" and all(t.text in (*GAPS, "{", "}") for t in piece.tokens)


def _parts_columns(before: Sequence[Piece], after: Sequence[Piece]) -> bool:
    """Whether a tab stands between two whole relations, as in `a = 1 & b = 2`."""
    cell = list(itertools.takewhile(lambda piece: piece.kind in ("math", "relation"), after))
    left, right = ([p for p in pieces if not _is_blank(p)] for pieces in (before, cell))
    is_whole = all(any(piece.kind == "relation" for piece in side) for side in (left, right))
    return is_whole and all(
        p.kind == "math" and p.text not in OPERATORS for p in (left[-1], right[0])
    )


def _stretches(cut: Sequence[Piece]) -> Iterator[_Stretch]:
    apart, run, tabs = list[Piece](), list[Piece](), 0
    ended = [*cut, Piece("row"), Piece("row")]
    for at, (piece, following) in enumerate(itertools.pairwise(ended)):
        tabs = 0 if piece.kind == "row" else tabs + (piece.kind == "tab")
        if piece.kind == "tab" and run:
            beside_sign = "relation" in (run[-1].kind, following.kind)
            is_inside = tabs == 1 and following.kind != "tab"
            if beside_sign or (is_inside and not _parts_columns(run, ended[at + 1 : at + _CELL])):
                run.append(piece)
                continue
        if piece.kind in ("math", "relation"):
            run += [piece] if run or not _is_blank(piece) else []
        elif run:
            yield _Stretch(tuple(apart), tuple(run), piece)
            apart, run = [piece], []
        else:
            apart.append(piece)


def _continues(stretch: _Stretch, chain: Chain) -> bool:
    """Whether the stretch is more of this chain."""
    first, kinds = stretch.pieces[0], [piece.kind for piece in stretch.pieces]
    if first.kind == "relation" or (chain.is_open and not stretch.words):
        return True
    if stretch.words or (stretch.follows("comma") and not stretch.follows("row")):
        return False
    is_remark = stretch.follows("gap") and not stretch.follows("row")
    if is_remark and _ALMOST.match(stretch.ending.text):
        return False
    if first.text in OPERATORS:
        is_left_side = first.text == "-" and stretch.has_relation and bool(chain.signs)
        is_indented = stretch.follows("row") and stretch.follows("tab")
        return not is_left_side or (is_indented and "tab" not in kinds)
    return not stretch.has_relation and not stretch.follows("comma") and bool(chain.signs)


def chains(tokens: Sequence[Token]) -> list[Chain]:
    """Raises LatexError if a brace or an argument is missing."""
    cut, found = pieces(tokens), list[Chain]()
    main: Chain | None = None
    names: list[list[Token]] = []
    """The `a, b` of `a, b > 0`."""
    for stretch in _stretches(cut):
        last, words = found[-1] if found else None, stretch.words
        is_listed = stretch.follows("comma") and not (stretch.follows("row") or words)
        target = main if stretch.follows("row") else last
        if target and _continues(stretch, target):
            if words == "dots":
                dots = Token(r"\dots", stretch.pieces[0].tokens[0].file)
                target.sides[-1] = target.sides[-1] if target.sides[-1] else [dots]
                found.append(main := Chain(target.role, [[dots]]))
                target = main
            target.extend(stretch.pieces)
            continue
        chain = Chain(_role(stretch, last))
        chain.extend(stretch.pieces)
        if main and chain.role == "step" and _is_range(chain, stretch, main):
            chain.role = "condition"
        if last and is_listed and not chain.signs and last.signs:
            if not stretch.follows("gap"):
                found += _enumerated(last, chain.sides[0])
            continue
        names = [*names, last.sides[0]] if last and is_listed and not last.signs else []
        is_premise = words in ("implies", "iff") and not stretch.follows("row")
        if last and is_premise and len(last.signs) == 1 and last.role == "step":
            last.role = "constraint"
        found += [Chain("condition", [name, *chain.sides[1:]], chain.signs) for name in names]
        found.append(chain)
        main = chain if chain.role != "condition" or main is None else main
    is_modular = any(piece.text == "mod" for piece in cut)
    for chain in found if is_modular else ():
        chain.signs = [Sign(r"\equiv", sign.tokens) for sign in chain.signs]
    return [chain for chain in found if chain.signs]


def _role(stretch: _Stretch, last: Chain | None) -> str:
    if _CONSTRAINT.search(stretch.words):
        return "constraint"
    if _CONDITION.search(stretch.words):
        return "condition"
    if last is None or any(piece.text == ":" for piece in stretch.apart):
        return "step"
    start = last.sides[0][0].text if last.sides[0] else ""
    is_programme = not last.signs and start in (r"\min", r"\max")
    if is_programme or (last.role == "constraint" and not stretch.words):
        return "constraint"
    is_same_row = not stretch.follows("row") and stretch.words in ("", "and")
    is_prefix = last.role == "condition" and stretch.follows("gap") and not stretch.words
    return last.role if is_same_row and not is_prefix else "step"


def _is_range(chain: Chain, stretch: _Stretch, main: Chain) -> bool:
    """Whether this is the `x > 0` that says where the formula beside it holds."""
    is_beside = stretch.follows("gap") or stretch.follows("comma") or stretch.follows("tab")
    if stretch.follows("row") or not is_beside or stretch.words not in ("", "integer", "real"):
        return False
    return main.role == "step" and bool(main.signs) and _is_bound(chain) and not _is_bound(main)


def _is_bound(chain: Chain) -> bool:
    """Whether it only puts one letter, or its size, between short terms."""
    sides = [[token.text for token in side if token.text not in GAPS] for side in chain.sides]
    names = ([text for text in side if text != "|"] for side in sides)
    has_letter = any(len(name) == 1 and letter_name(name[0]) for name in names)
    is_order = bool(chain.signs) and all(sign.relation in _ORDERS for sign in chain.signs)
    return is_order and has_letter and all(len(side) <= _BOUND for side in sides)


def _enumerated(chain: Chain, item: list[Token]) -> list[Chain]:
    """What `0 < a, b` adds to `0 < a`. In `i = 1, \\dots, n` it turns the equation into a range."""
    relation = chain.signs[-1].relation
    if relation == "=":
        if len(item) < 4 and (len(chain.signs) == 1 or item[0].text.isdigit()):
            chain.role = chain.role if chain.signs[1:] else "condition"
            chain.signs[-1] = Sign(r"\in", chain.signs[-1].tokens)
        return []
    is_name = 0 < len(item) < 8 and item[0].text not in _DOTS
    return [Chain("condition", [chain.sides[-2], item], chain.signs[-1:])] if is_name else []
