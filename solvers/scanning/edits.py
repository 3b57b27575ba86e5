"""The small edits of a link: a sign, a constant, an exponent, a bound, a symbol or the relation."""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from certificates.reading.latex import symbols
from certificates.reading.latex.tokens import tokenise

_Pieces = list[str]
_Change = tuple[str, int, int, str]
"""Its kind, the stretch of pieces that goes, and what comes in their place."""

_TURNED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}
_CLOSED = {"<": r"\le", ">": r"\ge"}
_ENDS = {*symbols.CLOSING, *symbols.BARS}
_NAMED = {r"\text", r"\mathrm", r"\operatorname", r"\mbox", r"\mathbb", r"\begin", r"\end"}
_MARKS = {*symbols.FONTS, *symbols.ACCENTS}
_COUNTERS = frozenset("ijkmntKNT")
_FACTORS = "2", r"\frac{1}{2}", "4", r"\frac{1}{4}"


@dataclass(frozen=True)
class Edit:
    kind: str
    left: str
    relation: str
    right: str
    change: str
    """In words."""

    @property
    def latex(self) -> str:
        return f"{self.left} {self.relation} {self.right}"


@dataclass(frozen=True)
class Hints:
    """What the link itself suggests for an edit."""

    others: Sequence[str]
    """Symbols that may replace one."""
    lonely: Collection[str]
    """If some letters are lonely, one of those goes, or comes in."""
    numerals: Sequence[str] = ()
    powers: Sequence[str] = ()
    """Letters that are exponents elsewhere."""
    lost: Sequence[str] = ()
    """Letters that may have been factors."""


def _pieces(latex: str) -> _Pieces:
    """Tokens, each with the space before it. A numeral and a name set in type are one piece."""
    found: _Pieces = []
    for token in tokenise(latex):
        last = found[-1].strip() if found else ""
        is_in_name = last.partition("{")[0] in _NAMED and (
            last.count("{") > last.count("}") or "{" not in last
        )
        is_script = len(found) > 1 and found[-2].strip() in ("^", "_", r"\frac", r"\tfrac")
        is_digit = token.text.isdigit() and last.isdigit() and not (token.spaced or is_script)
        if (is_in_name and (token.text == "{" or "{" in last)) or is_digit:
            found[-1] += " " * token.spaced + token.text
        else:
            is_apart = token.spaced or (last[:1] == "\\" and token.text.isalpha())
            found.append(" " * is_apart + token.text)
    return found


class _Side:
    def __init__(self, latex: str) -> None:
        self.pieces = _pieces(latex)
        self.texts = [piece.strip() for piece in self.pieces]
        self.in_script = [False] * len(self.texts)
        for at, text in enumerate(self.texts):
            if text in ("^", "_"):
                end = self.after(at + 1)
                self.in_script[at + 1 : end] = [True] * (end - at - 1)

    def text(self, at: int) -> str:
        return self.texts[at] if 0 <= at < len(self.texts) else ""

    def after(self, at: int) -> int:
        """The position after the piece or the group that starts here."""
        if self.text(at) in _MARKS:
            return self.after(at + 1)
        depth = 0
        for end in range(at, len(self.texts)):
            depth += (self.texts[end] == "{") - (self.texts[end] == "}")
            if depth <= 0:
                return end + 1
        return len(self.texts)

    def letters(self) -> Iterator[tuple[int, int, int]]:
        """Where each starts, where its accents and fonts end, and where its subscript does."""
        at = 0
        while at < len(self.texts):
            end = self.after(at) if self.texts[at] in _MARKS else at + 1
            if sum(bool(symbols.letter_name(text)) for text in self.texts[at:end]) == 1:
                yield at, end, self.after(end + 1) if self.text(end) == "_" else end
                at = end - 1
            at += 1

    def span(self, start: int, stop: int) -> str:
        return "".join(self.pieces[start:stop]).strip()

    def changed(self, start: int, stop: int, new: str) -> str:
        if self.text(start - 1) in ("^", "_", r"\frac", r"\tfrac") and self.text(start) != "{":
            new = f"{{{new}}}" if len(new) > 1 else new
        before, rest = "".join(self.pieces[:start]), "".join(self.pieces[stop:])
        gap = " " * (start < stop and self.pieces[start][0] == " ")
        parts = [before, gap + new, rest]
        for i in (0, 1):
            is_word = re.search(r"\\[a-zA-Z]+$", parts[i])
            parts[i] += " " * bool(is_word and "".join(parts[i + 1 :])[:1].isalpha())
        return "".join(parts).strip()

    def term_starts(self) -> Iterator[int]:
        for at in range(len(self.texts)):
            is_first = at == 0 or self.text(at - 1) in ("+", "-", "(", "[")
            if is_first and self.texts[at] not in ("+", "-", "}"):
                yield at

    def signs(self) -> Iterator[_Change]:
        for at, text in enumerate(self.texts):
            is_leading = self.text(at - 1) in ("", "{", "(", "[")
            if text in ("+", "-"):
                yield "sign", at, at + 1, "-" if text == "+" else "" if is_leading else "+"
            elif is_leading and (at == 0 or self.text(at - 2) in ("^", r"\exp", r"\left")):
                yield "sign", at, at, "-"

    def constants(self, numerals: Iterable[str]) -> Iterator[_Change]:
        for at, text in enumerate(self.texts):
            if not text.isdecimal() or len(text) > 9:
                continue
            n, kind = int(text), "exponent" if self.in_script[at] else "constant"
            others = {n + 1, abs(n - 1), 2 * n, n // 2 or 1, n * n, *([1] * (n < 10))}
            others = others.union(map(int, numerals if kind == "constant" else ())) - {n}
            is_factor = self.text(at + 1) not in ("", "}", "+", "-", ")", "/", r"\right", r"\cdot")
            for other in sorted(others):
                is_unit = (
                    other == 1 and is_factor and self.text(at - 1) not in ("^", "_", r"\frac", "1")
                )
                if other or (self.in_script[at] and self.text(at - 1) not in ("+", "-")):
                    yield (
                        kind,
                        at,
                        at + 1,
                        "" if is_unit and self.text(at + 1) not in ("^", "{") else str(other),
                    )
            if self.text(at - 1) in ("+", "-") and not is_factor and text == "1":
                yield kind, at - 1, at + 1, ""

    def factors(self, factors: Iterable[str]) -> Iterator[_Change]:
        starts = [at for at in self.term_starts() if not self.texts[at].isdecimal()]
        starts += [at + 1 for at, text in enumerate(self.texts) if text == "{" and self.is_own(at)]
        for factor in factors:
            yield from (("constant", at, at, factor + " ") for at in starts)

    def is_own(self, at: int) -> bool:
        """Whether this brace opens an exponent, a root or a part of a fraction."""
        before = self.text(at - 1)
        return (before in ("^", r"\sqrt", "}") or "frac" in before) and not self.text(
            at + 1
        ).isdecimal()

    def exponents(self, powers: Sequence[str]) -> Iterator[_Change]:
        for at, text in enumerate(self.texts):
            if text == "^" and self.span(at + 1, self.after(at + 1)).strip("{}").isdecimal():
                yield "exponent", at, self.after(at + 1), ""
            elif text == r"\sqrt" and self.text(at + 1) == "{":
                inside = self.span(at + 2, self.after(at + 1) - 1)
                is_sum = re.search("[+-]", inside)
                yield "exponent", at, self.after(at + 1), f"({inside})" if is_sum else inside
        ends = [stop for start, _, stop in self.letters() if not self.in_script[start]]
        for at, text in enumerate(self.texts):
            if text in _ENDS:
                end = at + 1 + (self.text(at + 1) == "}" and text in symbols.BARS)
                ends += [at + 1, self.after(end + 1) if self.text(end) == "_" else end]
        for power, at in itertools.product(("2", *powers), sorted(set(ends))):
            yield from [("exponent", at, at, f"^{power}")] * (self.text(at) != "^")

    def bounds(self) -> Iterator[_Change]:
        for start, _, stop in self.letters():
            if self.in_script[start] and self.text(stop) not in ("=", r"\in"):
                is_alone = {self.text(start - 1), self.text(stop)} <= {*"^_{}=+,", r"\le", ""}
                is_alone |= self.text(start - 1) in ("^", "_")
                for step in ("+1", "-1"):
                    new = self.span(start, stop) + step
                    yield "bound", start, stop, new if is_alone else f"({new})"

    def units(self) -> Iterator[_Change]:
        """A 1 that was lost at the end of a bracket, or from a letter that is alone in braces."""
        for at, text in enumerate([*self.texts, ""]):
            is_end = text in (")", "]", "") and self.text(at - 1) != r"\right" or text == r"\right"
            is_part = text == "}" and self.text(at - 2) == "{" and not self.in_script[at - 1]
            if at and (is_end or (is_part and self.is_own(at - 2))):
                yield from (("bound", at, at, step) for step in ("+1", "-1"))
        for start, _, stop in self.letters():
            if not self.in_script[start] and self.span(start, stop) in _COUNTERS:
                for step in ("+1", "-1"):
                    yield "bound", start, stop, f"({self.span(start, stop)}{step})"

    def symbols(self, others: Collection[str], only: Collection[str]) -> Iterator[_Change]:
        for start, end, stop in self.letters():
            names = set(map(symbols.letter_name, self.texts[start:end]))
            if only and names.isdisjoint(only):
                continue
            for last in {end, stop}:
                for other in (*others, *(["1"] if self.in_script[start] else [""])):
                    if other != self.span(start, last) and not ("_" in other and last < stop):
                        yield "symbol", start, last, other

    def spellings(self) -> Iterator[str]:
        for start, end, stop in self.letters():
            yield from (self.span(start, end), self.span(start, stop))


def relations(left: str, relation: str, right: str) -> Iterator[Edit]:
    others = [r"\le", r"\ge"] if relation == "=" else [_CLOSED.get(relation), _TURNED.get(relation)]
    for other in filter(None, others):
        yield Edit("relation", left, other, right, f"write {other} for {relation}")


def spellings(sides: Iterable[str]) -> list[str]:
    """The symbols of these sides, with and without their subscripts."""
    found = dict.fromkeys(spelling for side in sides for spelling in _Side(side).spellings())
    return sorted(found, key=lambda spelling: "_" in spelling)[:30]


def changes(
    latex: str,
    way: str,
    hints: Hints,
) -> Iterator[tuple[str, str, str]]:
    """The kind of each edit, its result, and the change in words."""
    side, others, lonely, numerals = _Side(latex), hints.others, hints.lonely, hints.numerals
    lost = [
        spelling
        for spelling in others
        if any(
            symbols.letter_name(p.strip()) in (*lonely, *hints.lost) for p in _pieces(spelling)[:3]
        )
    ]
    lost += [rf"\frac{{1}}{{{spelling}}}" for spelling in lost if "_" not in spelling]
    ways = {
        "sign": side.signs(),
        "constant": side.constants(numerals),
        "exponent": side.exponents(hints.powers),
        "bound": itertools.chain(side.bounds(), side.units()),
        "factor": side.factors(dict.fromkeys([*_FACTORS, *(n for n in numerals if int(n) > 2)])),
        "symbol": itertools.chain(
            side.symbols(others, lonely), (("symbol", *one[1:]) for one in side.factors(lost))
        ),
    }
    for kind, start, stop, new in ways[way]:
        old, put = side.span(start, stop), new.strip()
        words = f"write {put} for {old}" if old and put else f"add {put}" if put else f"drop {old}"
        words = f"put in a factor {put}" if start == stop and new.endswith(" ") else words
        yield kind, side.changed(start, stop, new), words
