"""Cut a formula, outside its brackets, into mathematics, relations, and what stands between."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from certificates.reading.latex import symbols
from certificates.reading.latex.tokens import Token, argument, written

Tokens = tuple[Token, ...]

_UNSEEN = {
    **dict.fromkeys(symbols.HIDDEN, 1),
    **dict.fromkeys((*symbols.IGNORED, "#", r"\MoveEqLeft", r"\displaybreak", r"\hline"), 0),
    **dict.fromkeys((r"\qed", r"\small", r"\footnotesize", r"\centering"), 0),
    **dict.fromkeys((r"\intertext", r"\shortintertext", r"\footnote", r"\noalign"), 1),
    **dict.fromkeys((r"\stepcounter", r"\refstepcounter", r"\textcolor", r"\index"), 1),
    **dict.fromkeys((r"\addtocounter", r"\setcounter"), 2),
}
"""Commands that are no part of the mathematics, and how many arguments go with each."""
_BREAKS = {r"\displaybreak", r"\allowdisplaybreaks", r"\pagebreak", r"\nopagebreak"}
_SKIPS = {r"\hskip", r"\kern", r"\mkern", r"\mskip"}
_FRAMES = {r"\boxed", r"\lefteqn", r"\ensuremath", r"\shoveleft", r"\shoveright", r"\mathrlap"}
_STACKS = {r"\overset", r"\stackrel", r"\underset"}
_TEXTS = {r"\text", r"\textrm", r"\mbox", r"\hbox", r"\textit", r"\textnormal", r"\mathrm"}
_TEXTS |= {r"\textbf", r"\textup", r"\emph", r"\textsf"}
_ROWS = re.compile(r"\\begin\{(split|align\*?|aligned|gathered|alignedat|multlined|array)\}")
_RELATIONS = {
    **{s: name for s, name in symbols.RELATIONS.items() if name != r"\perp"},
    **dict.fromkeys((r"\xrightarrow", r"\mapsto", r"\rightsquigarrow"), r"\to"),
    r"\doteq": ":=",
}
_PAIRS = {":=": ":=", "=:": "=:", "<=": r"\le", ">=": r"\ge", r"\not=": r"\ne", "<<": r"\ll"}
_PAIRS |= {">>": r"\gg", r"\colon=": ":=", r"\vcentcolon=": ":=", r"\not\in": r"\notin"}
_WORDS = {
    **dict.fromkeys(r"\implies \Rightarrow \Longrightarrow \therefore ⇒ ⟹".split(), "implies"),
    **dict.fromkeys(r"\iff \Leftrightarrow \Longleftrightarrow \leftrightarrow".split(), "iff"),
    **dict.fromkeys(r"\impliedby \Leftarrow \Longleftarrow \because".split(), "because"),
    r"\forall": "for all",
    "∀": "for all",
    r"\exists": "for some",
    r"\pmod": "mod",
    r"\vdots": "dots",
    r"\eqref": "by",
    r"\ref": "by",
    r"\cref": "by",
    r"\mod": "mod",
}
_CONNECTING = re.compile(
    r"and|or|if|iff|for|where|with|when|while|since|by|as|so|then|hence|thus|but|otherwise|implies"
)
_WIDE = {r"\quad", r"\qquad"}
OPERATORS = {"+", "-", r"\cdot", r"\times", r"\pm", "/", "−"}


@dataclass(frozen=True)
class Piece:
    kind: str
    """`math`, `relation`, `words`, `comma`, `gap`, `tab` or `row`."""
    text: str = ""
    tokens: Tokens = ()


def visible(tokens: Sequence[Token]) -> list[Token]:
    """Without labels, tags and colours."""
    kept, at = list[Token](), 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        if token.text in (r"\eqno", r"\leqno"):
            break
        if token.text in _BREAKS and re.fullmatch(r"\[\d\]", _text(tokens, at, 3)):
            at += 3
        elif token.text in _UNSEEN:
            at += bool(_UNSEEN[token.text]) and _text(tokens, at) == "*"
            for _ in range(_UNSEEN[token.text]):
                at = argument(tokens, at)[1]
        elif token.text in _SKIPS:
            length = re.match(r"[-.\d]*[a-z]{2}", _text(tokens, at, 10))
            at += length.end() if length else 0
        else:
            kept.append(token)
    return kept


def _rejoined(tokens: list[Token]) -> list[Token]:
    """Without the `\\right.` and `\\left.` that carry a bracket over to the next row."""
    dropped, waiting, carried = set[int](), list[int](), list[int]()
    for at, token in enumerate(tokens):
        if token.text == "\\\\":
            carried, waiting = carried + waiting, []
        elif _text(tokens, at, 2) == r"\right.":
            waiting.append(at)
        elif _text(tokens, at, 2) == r"\left." and carried:
            dropped |= {(start := carried.pop()), start + 1, at, at + 1}
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _text(tokens: Sequence[Token], at: int, count: int = 1) -> str:
    return "".join(token.text for token in tokens[at : at + count])


def _option_end(tokens: Sequence[Token], at: int) -> int:
    """The position after a short `[...]` of lengths or placements, if one stands here."""
    found = re.match(r"\[([tbc]|[-.\d]+(\\\w+|[a-z]{2})|\\\w+)\]", _text(tokens, at, 12))
    return next(i for i in range(at, len(tokens)) if tokens[i].text == "]") + 1 if found else at


def _relation(tokens: Sequence[Token], at: int) -> tuple[str, int] | None:
    """The relation that starts here, with whatever is written on it, and the position after it."""
    text = tokens[at].text
    if name := _PAIRS.get(_text(tokens, at, 2)):
        return name, at + 2
    if text in _STACKS:
        note, middle = argument(tokens, at + 1)
        base, end = argument(tokens, middle)
        found = _whole_relation(base)
        label = re.sub(r"\\(math|text|script|tiny|rm)\w*|\\mbox|[{}\\ .]", "", written(note))
        if found == "=" and label in ("def", "Delta", "triangle"):
            return ":=", end
        if found == "=" and label in ("d", "D", "L", "law", "dist", "?", "!"):
            return rf"\overset{{{label}}}{{=}}", end
        return (found, end) if found else None
    if text in ("{", r"\mathrel", r"\mathop") and _text(tokens, max(at - 1, 0)) not in ("_", "^"):
        inside, end = argument(tokens, at + (text != "{"))
        name = _whole_relation(inside) if len(inside) < 40 else None
    else:
        name, end = _RELATIONS.get(text), at + 1
        if text == r"\xrightarrow":
            closers = (i + 1 for i in range(end, len(tokens)) if tokens[i].text == "]")
            end = argument(tokens, next(closers, end) if _text(tokens, end) == "[" else end)[1]
    while name and _text(tokens, end) in ("_", "^"):
        end = argument(tokens, end + 1)[1]
    return (name, end) if name else None


def _whole_relation(tokens: Sequence[Token]) -> str | None:
    tokens = [token for token in tokens if token.text not in symbols.GAPS]
    found = _relation(tokens, 0) if tokens else None
    return found[0] if found and found[1] == len(tokens) else None


class _Cutter:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens, self.at = _rejoined(visible(tokens)), 0
        self.brackets = 0
        self.last = Piece("row")
        self.is_spaced = False

    def pieces(self) -> Iterator[Piece]:
        while self.at < len(self.tokens):
            start, text = self.at, self.tokens[self.at].text
            self.at += 1
            if piece := self.layout(text) or (not self.brackets and self.between(start, text)):
                if piece.kind != "nothing":
                    self.last = replace(piece, tokens=tuple(self.tokens[start : self.at]))
                    yield self.last
            else:
                self.mathematics(start, text)
                piece = Piece("math", text, tuple(self.tokens[start : self.at]))
                self.last = self.last if text in symbols.GAPS else piece
                yield piece
            self.is_spaced = text in symbols.GAPS or text == "&"

    def layout(self, text: str) -> Piece | None:
        if text == "&":
            return Piece("nothing" if self.brackets else "tab")
        if text == "\\\\":
            self.at = _option_end(self.tokens, self.at + (_text(self.tokens, self.at) == "*"))
            ahead = self.at + (_text(self.tokens, self.at) == "&")
            if self.brackets and ahead < len(self.tokens) and _relation(self.tokens, ahead):
                self.brackets = 0  # one that the author left open must not cost the later rows
            return Piece("nothing" if self.brackets else "row")
        if text in _FRAMES:
            inside, end = argument(self.tokens, self.at)
            self.tokens[self.at : end] = inside
            return Piece("nothing")
        rows = _ROWS.match(_text(self.tokens, self.at - 1, 14)) if text == r"\begin" else None
        if rows and (rows[1] != "array" or self.at == 1):
            start = _option_end(self.tokens, argument(self.tokens, self.at)[1])
            start = argument(self.tokens, start)[1] if rows[1] in ("array", "alignedat") else start
            stop = self.environment_end(start)
            self.tokens[self.at : argument(self.tokens, stop + 1)[1]] = self.tokens[start:stop]
            return Piece("nothing")
        return None

    def environment_end(self, at: int) -> int:
        depth = 1
        for end in range(at, len(self.tokens)):
            depth += (self.tokens[end].text == r"\begin") - (self.tokens[end].text == r"\end")
            if not depth:
                return end
        return len(self.tokens)

    def between(self, start: int, text: str) -> Piece | None:
        if found := _relation(self.tokens, start):
            self.at = found[1]
            return Piece("relation", found[0])
        if text in _WORDS:
            if text.endswith(("ref", "pmod")):
                self.at = argument(self.tokens, self.at)[1]
            return Piece("words", _WORDS[text])
        if short := re.match(r"(a\.s|s\.t|a\.e|w\.p)\.?", _text(self.tokens, start, 4)):
            self.at = start + short.end()
            return Piece("words", short[0])
        if text in _WIDE:
            return Piece("gap")
        if text == "." and _text(self.tokens, start, 3) != "...":
            return None if _text(self.tokens, self.at).isdigit() else Piece("comma", text)
        if text == "," and self.parts_thousands(start):
            return Piece("nothing")
        if text in (",", ";", ":", r"\colon"):
            return Piece("comma", text)
        if text in _TEXTS:
            return self.words(text)
        if text == "(" and (self.last.kind in ("gap", "tab") or self.is_spaced):
            return self.reason()
        return None

    def parts_thousands(self, at: int) -> bool:
        is_close = not any(token.spaced for token in self.tokens[at : at + 4])
        return is_close and bool(re.match(r"\d,\d{3}(?!\d)", _text(self.tokens, max(at - 1, 0), 6)))

    def reason(self) -> Piece | None:
        """A remark in brackets beside a row, such as `(\\text{by convexity})` or `(ii)`."""
        depth = 1
        for end in range(self.at, len(self.tokens)):
            depth += (self.tokens[end].text == "(") - (self.tokens[end].text == ")")
            if not depth:
                inside = [token.text for token in self.tokens[self.at : end]]
                is_last = _text(self.tokens, end + 1) in ("", "\\\\", ".", ",")
                is_remark = bool({*inside} & {*_TEXTS, *_RELATIONS, *_WORDS})
                is_tag = self.last.kind == "gap" and len(inside) < 4
                if is_last and (is_remark or is_tag):
                    self.at = end + 1
                    return Piece("words", "by")
                break
        return None

    def words(self, command: str) -> Piece | None:
        """Prose, unless the text is a name such as Var or OPT."""
        inside, end = argument(self.tokens, self.at)
        prose = written(replace(t, text=" ") if t.text in symbols.GAPS else t for t in inside)
        prose = " ".join(re.sub(r"\\(bf|rm|it|sc)\b", "", prose).lower().split())
        if r"\boldmath" in prose:
            return None
        is_operand = self.last.kind == "relation" or self.last.text in OPERATORS
        following = _text(self.tokens, end)
        is_used = following in ("(", "[", "_", "^", r"\{", r"\left", *OPERATORS, *symbols.SIZES)
        is_used |= following in _RELATIONS
        is_apart = self.is_spaced or self.last.kind == "gap" or any(t.spaced for t in inside[:1])
        is_name = bool(re.fullmatch(r"[\w\\-]+", prose)) and not _CONNECTING.fullmatch(prose)
        if is_name and (is_used or not is_apart or command == r"\mathrm" or is_operand):
            return None
        if is_operand and not _CONNECTING.match(prose):
            return None
        self.at = end
        return Piece("words", prose)

    def mathematics(self, start: int, text: str) -> None:
        """Pass over one unit, in which nothing separates."""
        if text == "{":
            self.at = argument(self.tokens, start)[1]
        elif text in ("_", "^") and _text(self.tokens, self.at) in _TEXTS:
            self.at = argument(self.tokens, self.at + 1)[1]
        elif text in ("_", "^"):
            self.at = argument(self.tokens, self.at)[1]
        elif text == r"\begin":
            self.at = argument(self.tokens, self.environment_end(self.at) + 1)[1]
        elif _text(self.tokens, start, 3) == "...":
            self.at += 2
        elif text in (r"\left", r"\right", r"\middle"):
            self.at += 1
            self.brackets = max(0, self.brackets + (text == r"\left") - (text == r"\right"))
        elif text in symbols.OPENING or text in symbols.CLOSING:
            self.brackets = max(0, self.brackets + (1 if text in symbols.OPENING else -1))


def pieces(tokens: Sequence[Token]) -> list[Piece]:
    """Raises LatexError if a brace or an argument is missing."""
    return list(_Cutter(tokens).pieces())


def ends_sentence(tokens: Sequence[Token]) -> bool:
    texts = [token.text for token in visible(tokens) if token.text not in (*symbols.GAPS, "\\\\")]
    return texts[-1:] == ["."] and texts[-2:-1] not in (["."], [r"\right"])
