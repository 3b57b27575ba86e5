"""Tokens to a row, as TeX lays them out. Decoration is dropped here, and nothing else is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from certificates.language import limits
from certificates.reading.latex import symbols
from certificates.reading.latex.compound_signs import delimiter, joined, signs_for
from certificates.reading.latex.fences import fenced
from certificates.reading.latex.fonts import accented, blackboard_words, in_font, spelt_words, word
from certificates.reading.latex.named_functions import WORDS
from certificates.reading.latex.tokens import LatexError, Token, argument, is_word, written
from certificates.reading.latex.tree import THIN, WIDE, Node, Row, find, spanning, split

_FRACTIONS = dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac", r"\cfrac", r"\nicefrac"), "frac")
_FRACTIONS |= dict.fromkeys((r"\binom", r"\dbinom", r"\tbinom"), "binom")
_PACKAGED = {r"\abs": "||", r"\norm": r"\|\|", r"\floor": r"\lfloor\rfloor"}
_PACKAGED |= {r"\ceil": r"\lceil\rceil"}
_LINES = "equation align aligned split gather gathered multline eqnarray displaymath math".split()
_GRIDS = "cases dcases array subarray matrix bmatrix pmatrix".split()
_NUMBER = re.compile(r"[1-9]\d{0,2}(?:(?:,\d{3}){2,}|(?:_\d{3})+)(?!\d)|\d+(?:\.\d+)?|\.\d+")
_DIGITS = frozenset("0123456789")
_BREAKS = "&", "\\\\"


def lay_out(tokens: Sequence[Token], tolerant: bool = False, depth: int = 0) -> Node:
    """If `tolerant`, a group that cannot be laid out becomes an `unread` that lists its tokens."""
    try:
        items = _Atoms(tokens, tolerant, depth).items()
        return Node("row", "", tuple(_arranged(items, depth)), tuple(tokens))
    except LatexError as error:
        if not tolerant:
            raise
        return Node("row", "", (_unread(tokens, error.problem),), tuple(tokens))


def _unread(tokens: Sequence[Token], problem: str) -> Node:
    names = ((symbols.letter_name(token.text), token) for token in tokens)
    parts = [Node("letter" if name else "token", name or t.text, (), (t,)) for name, t in names]
    return Node("unread", problem, tuple(parts), tuple(tokens))


def _arranged(items: Row, depth: int) -> list[Node]:
    items = [
        replace(item, gap=WIDE) if i and items[i - 1].is_sign(*_BREAKS) else item
        for i, item in enumerate(items)
        if not item.is_sign(*_BREAKS)
    ]
    if (at := find(items, r"\over", r"\choose")) is None:
        return fenced(spelt_words(blackboard_words(items)), depth)
    if find(items[at + 1 :], r"\over", r"\choose") is not None:
        items[at].refuse(f"{items[at].text} twice in one group is an error in TeX")
    rows = [spanning("row", "", _arranged(half, depth)) for half in (items[:at], items[at + 1 :])]
    return [spanning("frac" if items[at].text == r"\over" else "binom", "", rows, items)]


class _Atoms:
    def __init__(self, tokens: Sequence[Token], tolerant: bool, depth: int) -> None:
        if depth > limits.NESTING:
            problem = f"a formula may be nested at most {limits.NESTING} deep"
            raise LatexError(tokens[0] if tokens else None, problem)
        self.tokens, self.tolerant, self.depth, self.at = tokens, tolerant, depth, 0

    def inner(self, tokens: Sequence[Token]) -> "_Atoms":
        return _Atoms(tokens, self.tolerant, self.depth + 1)

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead].text if self.at + ahead < len(self.tokens) else ""

    def skip(self, text: str) -> bool:
        found = self.peek() == text
        self.at += found
        return found

    def raw(self) -> list[Token]:
        tokens, self.at = argument(self.tokens, self.at)
        return tokens

    def optional(self) -> Sequence[Token] | None:
        if not self.skip("["):
            return None
        start = self.at
        while not self.skip("]"):
            self.raw()
        return self.tokens[start : self.at - 1]

    def items(self) -> list[Node]:
        found, gap = list[Node](), 0
        while self.at < len(self.tokens):
            if self.peek() in symbols.GAPS:
                is_wide = "quad" in self.peek() or (gap and self.peek() != r"\,")
                gap, self.at = WIDE if is_wide else max(gap, THIN), self.at + 1
            elif self.skip(r"\hspace"):
                gap, _, _ = WIDE, self.skip("*"), self.raw()
            elif new := self.item():
                found += [replace(new[0], gap=gap) if gap else new[0], *new[1:]]
                gap = 0
        return joined(found)

    def item(self) -> list[Node]:
        start = self.at
        self.at += 1
        found = self.atom(self.tokens[start])
        if isinstance(found, Node):
            return [replace(found, tokens=tuple(self.tokens[start : self.at]))]
        return found

    def argument(self) -> Node:
        """A group, one digit, or one command with its own arguments."""
        start = self.at
        if self.peek() in ("{", "}", ""):
            inside = lay_out(self.raw(), self.tolerant, self.depth + 1)
            return replace(inside, tokens=tuple(self.tokens[start : self.at]))
        token, command = self.tokens[start], self.tokens[start - 1].text
        if token.text in _DIGITS:
            self.at += 1
            return spanning("row", "", [Node("number", token.text, (), (token,))])
        rest = self.inner(self.tokens)
        rest.at = start
        items = rest.item()
        self.at = rest.at
        if not items or items[0].kind in ("open", "close", "bar", "script"):
            problem = f"TeX gives {command} only the {token.text} after it; write {command}{{...}}"
            raise LatexError(token, problem)
        return spanning("row", "", _arranged(items, self.depth + 1), items)

    def last_argument(self) -> Node:
        """One that more digits must not follow: x^23 is printed as x squared, times 3."""
        first, row = self.peek(), self.argument()
        is_close = self.at < len(self.tokens) and not self.tokens[self.at].spaced
        more = self.peek() in _DIGITS or (self.peek() == "." and self.peek(1) in _DIGITS)
        if first in _DIGITS and more and is_close:
            row.refuse(
                f"TeX takes only the digit {first} here; put all the digits in braces, "
                f"as in x^{{23}}, or write x^2 \\cdot 3"
            )
        if first == "-" and (more or self.peek() == "(" or symbols.letter_name(self.peek() or "?")):
            row.refuse("TeX takes only the minus sign here; write x^{-1}")
        return row

    def atom(self, token: Token) -> Node | list[Node]:
        text = token.text
        if name := symbols.letter_name(text):
            return Node("letter", name)
        if text in _DIGITS or (text == "." and self.peek() in _DIGITS):
            return self.number()
        match text:
            case "{":
                if self.peek(1) == "}" and (lone := delimiter(self.peek(), "")):
                    self.at += 2  # as in \lVert x {\rVert}
                    return lone
                self.at -= 1
                return self.group(self.raw())
            case "}":
                raise LatexError(token, "this } closes nothing")
            case "^" | "_":
                parts = self.last_argument().parts
                return Node("script", text, parts) if parts else []
            case "'" | "′":
                return Node("script", "^", (Node("sign", r"\prime", (), (token,)),))
            case "²" | "³":
                return Node("script", "^", (Node("number", "23"["²³".index(text)], (), (token,)),))
            case "°":
                return Node("script", "^", (Node("sign", r"\circ", (), (token,)),))
            case "." if self.peek() == r"\mathrm":
                self.at += 1
                return Node("field", written(self.raw()).replace("\\_", "_"))
            case "&" | "\\\\":
                if text != "&" and self.peek() == "[" and not self.tokens[self.at].spaced:
                    self.optional()
                return Node("sign", text)
        if text in symbols.SIGNS:
            return Node("sign", symbols.SIGNS[text])
        if text in symbols.BIG:
            return Node("big", symbols.BIG[text])
        if text in symbols.CONSTANTS:
            return Node("constant", symbols.CONSTANTS[text])
        if text in symbols.SIZES:
            return self.sized(token)
        return delimiter(text, "") or self.decoration(token) or self.command(token)

    def number(self) -> Node:
        """Groups of three digits may be set apart by thin spaces, or by two or more `{,}`."""
        self.at -= 1
        text, ends = "", []
        while True:
            if (one := self.peek()) in _DIGITS or one == ".":
                if text and self.tokens[self.at].spaced and text[-1] != "_":
                    break
            elif (one, self.peek(1), self.peek(2)) == ("{", ",", "}"):
                one, self.at = ",", self.at + 2
            elif one == r"\,":
                one = "_"
            else:
                break
            self.at += 1
            text += one
            ends.append(self.at)
        digits = found[0] if (found := _NUMBER.match(text)) else text
        self.at = ends[len(digits) - 1]
        if re.match(r"[,.]\d", text[len(digits) :]) or re.match(r"0\d", digits):
            problem = "write a number with a decimal point and no other mark, as in 2.5 or 2500"
            raise LatexError(self.tokens[self.at - 1], problem)
        if len(digits) > limits.DIGITS:
            problem = f"a number may have at most {limits.DIGITS:,} digits"
            raise LatexError(self.tokens[self.at - 1], problem)
        return Node("number", re.sub("[,_]", "", digits))

    def group(self, tokens: Sequence[Token]) -> Node | list[Node]:
        match parts := lay_out(tokens, self.tolerant, self.depth + 1).parts:
            case []:
                is_base = self.peek() in ("^", "_")
                return Node("group") if is_base else []
            case [only]:
                return replace(only, mark=only.mark or "braced")
        return Node("group", "", parts)

    def sized(self, token: Token) -> Node | list[Node]:
        text = self.peek()
        self.at += 1
        side = {r"\left": "l", r"\right": "r", r"\middle": "m"}.get(token.text, token.text[-1])
        if text == ".":
            return self.evaluated() if token.text == r"\left" else []
        if text in ("<", ">") and side in "lr":
            text = r"\langle" if text == "<" else r"\rangle"
        if text == "/" or text == r"\mid" or (text in ("|", r"\vert") and side == "m"):
            return Node("sign", "/" if text == "/" else r"\mid")
        if found := delimiter(text, side):
            return found
        raise LatexError(token, f"{token.text} needs a bracket after it")

    def evaluated(self) -> Node | list[Node]:
        """After `\\left.`, all up to its `\\right|` is a bracket that is to be evaluated."""
        depth, start = 1, self.at
        for end in range(start, len(self.tokens) - 2):
            depth += (self.tokens[end].text == r"\left") - (self.tokens[end].text == r"\right")
            if not depth:
                bar, script = (token.text for token in self.tokens[end + 1 : end + 3])
                if symbols.BARS.get(bar) != "|" or script not in ("_", "^"):
                    break
                self.at, inside = end + 2, self.tokens[start:end]
                parts = lay_out(inside, self.tolerant, self.depth + 1).parts
                return Node("fence", "[]", parts, mark="evaluated")
        return []

    def decoration(self, token: Token) -> Node | None:
        """Commands that frame or annotate one item."""
        match token.text:
            case r"\underbrace" | r"\overbrace":
                inside = self.argument()
                if self.skip("_" if token.text == r"\underbrace" else "^"):
                    self.raw()
                return Node("fence", "()", inside.parts, mark="brace")
            case r"\overset" | r"\stackrel" | r"\underset":
                return self.stacked(token)
            case r"\xrightarrow":
                return self.arrow(token, [*(self.optional() or ()), *self.raw()])
        return None

    def arrow(self, token: Token, note: Sequence[Token]) -> Node:
        below = lay_out(note, self.tolerant, self.depth + 1)
        if find(below.parts, r"\to", r"\downarrow", r"\uparrow") is None:
            raise LatexError(token, r"a note on an arrow is read only if it is like n \to \infty")
        return Node("sign", r"\to", below=below)

    def stacked(self, token: Token) -> Node:
        note, base = self.raw(), self.argument()
        label = re.sub(r"\\(math|text)\w*|[{}\\ .]", "", written(note))
        match base.parts:
            case [Node("big") as big] if token.text == r"\underset" and not big.below:
                return replace(big, below=lay_out(note, self.tolerant, self.depth + 1))
            case [Node("sign", "=")] if label in ("d", "D", "L", "law", "dist"):
                raise LatexError(token, "equality in distribution is not in the notation")
            case [Node("sign", "=") as sign] if label in ("def", "Delta", "triangle"):
                return replace(sign, text=":=")
            case [Node("sign", r"\to")]:
                return self.arrow(token, note)
            case [Node("sign", text) as sign] if text != r"\sim":
                return sign
        raise LatexError(token, f"{token.text} is read only as a note on a relation")

    def command(self, token: Token) -> Node | list[Node]:
        match text := token.text:
            case _ if text in symbols.IGNORED:
                return []
            case _ if text in symbols.HIDDEN:
                self.skip("*")
                self.raw()
                return []
            case _ if text in symbols.WRAPPERS or text == r"\textcolor":
                if text == r"\textcolor":
                    self.raw()
                return self.group(self.raw())
            case _ if text in _FRACTIONS:
                return Node(_FRACTIONS[text], "", (self.argument(), self.last_argument()))
            case _ if text in _PACKAGED and self.peek() == "{":
                return Node("fence", _PACKAGED[text], self.argument().parts)
            case r"\sqrt" | "√":
                degree = self.optional()
                rows = [] if degree is None else [lay_out(degree, self.tolerant, self.depth + 1)]
                return Node("root", "", (self.last_argument(), *rows))
            case r"\not" if (sign := symbols.SIGNS.get(self.peek())) in symbols.NEGATED:
                self.at += 1
                return Node("sign", symbols.NEGATED[sign])
            case r"\pmod":
                return Node("modulus", "", self.argument().parts)
            case r"\substack":
                lines = split(self.inner(self.raw()).items(), "\\\\")
                comma = Node("sign", ",", (), (replace(token, text=","),))
                return [item for line in lines for item in (comma, *line)][1:]
            case r"\begin":
                return self.environment(token)
            case _ if text in symbols.ACCENTS:
                return accented(symbols.ACCENTS[text], self.argument().parts)
            case _ if text in symbols.FONTS:
                return self.font(token)
            case _ if text[0] == "\\" and (text[1:] in WORDS or text[1:] in symbols.OUT_OF_REACH):
                return word(text[1:], "rm")
        kind = "command" if is_word(text) else "sign"
        problem = f"the {kind} {text if text.isprintable() else ascii(text)} is not in the notation"
        advice = "; define it with --macros" if is_word(text) else ""
        return Node("unread", symbols.ADVICE.get(text, problem + advice), (Node("token", text),))

    def font(self, token: Token) -> Node | list[Node]:
        font, start = symbols.FONTS[token.text], self.at
        is_prose = token.text.startswith((r"\text", r"\mbox", r"\hbox"))
        if token.text in symbols.SWITCHES:
            tokens, self.at = self.tokens[start:], len(self.tokens)
        elif self.skip("*") or self.peek() in ("{", "}", "") or not is_word(self.peek()):
            tokens = self.raw()
        else:
            return in_font(font, self.argument().parts)
        letters = "".join(t.text for t in tokens if t.text not in ("{", "}", *symbols.SWITCHES))
        name = letters.replace("\\_", "_").replace(r"\,", "")
        if is_prose:
            is_spaced = any(t.spaced for t in (*tokens, self.tokens[self.at - 1]))
            is_name = name.isidentifier() and not is_spaced and name not in symbols.PHRASES
            if not is_name and name not in WORDS and name not in symbols.OUT_OF_REACH:
                return self.prose(tokens)
        if name.isidentifier() and (name in WORDS or font in ("rm", "it", "sf", "tt")):
            if token.text == r"\operatorname" and len(name) > 1:
                return word(name, "operator")
            if len(name) > 1 or not symbols.letter_name(name):
                return word(name, font)
        return in_font(font, lay_out(tokens, self.tolerant, self.depth + 1).parts)

    def prose(self, tokens: Sequence[Token]) -> list[Node]:
        """Words that stand for signs, and the mathematics between their dollars."""
        stretches: list[list[Token]] = [[]]
        for token in tokens:
            if token.text in ("$", r"\(", r"\)"):
                stretches.append([])
            else:
                stretches[-1].append(token)
        found: list[Node] = []
        for i, stretch in enumerate(stretches):
            if i % 2:
                items = self.inner(stretch).items()
                is_bold = any(t.text == r"\boldmath" for t in stretches[0])
                found += [in_font("bold", _arranged(items, self.depth))] if is_bold else items
                continue
            spaced = (replace(t, text=" ") if t.text in symbols.GAPS else t for t in stretch)
            words = " ".join(written(spaced).replace(r"\boldmath", "").lower().split())
            phrase = re.sub(r"^(is|are) ", "", words.strip(" ,"))
            if signs := signs_for(phrase):
                found += [Node("sign", sign, (), tuple(stretch)) for sign in signs]
            elif words in (",", ".", ";", ":"):
                found.append(Node("sign", words, (), tuple(stretch)))
            elif words:
                found.append(Node("prose", words, (), tuple(stretch)))
        return found

    def environment(self, token: Token) -> Node | list[Node]:
        name = written(self.raw()).rstrip("*")
        if name.endswith("array") and name != "eqnarray":
            self.raw()
        start, depth = self.at, 1
        while depth:
            if not self.peek():
                raise LatexError(token, f"\\begin{{{name}}} is never ended")
            depth += (self.peek() == r"\begin") - (self.peek() == r"\end")
            self.at += 1
        body = self.tokens[start : self.at - 1]
        if written(self.raw()).rstrip("*") != name:
            raise LatexError(token, f"\\begin{{{name}}} is ended by another environment's \\end")
        if name not in _LINES and name not in _GRIDS:
            return _unread([Token(name), *body], f"the environment {name} is not in the notation")
        items = self.inner(body).items()
        if name in _LINES:
            return items
        lines = [
            [spanning("row", "", _arranged(cell, self.depth + 1)) for cell in split(line, "&")]
            for line in split(items, "\\\\")
            if line
        ]
        if name == "array" and (self.peek(), self.peek(1)) == (r"\right", "."):
            name = "braced array"
        return Node("grid", name, tuple(spanning("line", "", line) for line in lines))
