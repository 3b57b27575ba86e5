"""TeX's tokens, each with its place, and the error that points at one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from certificates.errors import InputError


@dataclass(frozen=True, slots=True)
class Token:
    """One character, command or comment. A blank line is `\\par`, and `$$` is one token."""

    text: str
    file: str = ""
    line: int = 1
    offset: int = 0
    spaced: bool = False
    """Whether white space stands before it."""


class LatexError(InputError):
    """Text that has no reading, or more than one."""

    def __init__(self, token: Token | None, problem: str) -> None:
        super().__init__(
            f"{token.file}:{token.line}: {problem}" if token and token.file else problem
        )
        self.token, self.problem = token, problem

    def __reduce__(self) -> tuple[type, tuple[Token | None, str]]:
        return type(self), (self.token, self.problem)


def tokenise(text: str, file: str = "") -> list[Token]:
    walker = LatexWalker(text, latex_context=LatexContextDb())
    state = walker.make_parsing_state()
    tokens, end, line, counted = list[Token](), 0, 1, 0
    while True:
        try:
            found = walker.get_token(end, environments=False, parsing_state=state)
        except LatexWalkerEndOfStream:
            if not text[end:].strip():
                return tokens
            # The library passes over a backslash at the very end.
            return [*tokens, Token("\\", file, line + text.count("\n", counted), len(text) - 1)]
        start, end = found.pos, found.pos + found.len
        line, counted = line + text.count("\n", counted, start), start
        match found.tok:
            case "macro":
                spelling = "\\ " if found.arg.isspace() else f"\\{found.arg}"
            case "comment":
                spelling = f"%{found.arg}"
            case _:
                spelling = "\\par" if found.arg == "\n\n" else found.arg
        tokens.append(Token(spelling, file, line, start, text[start - 1 : start].isspace()))


def is_word(text: str) -> bool:
    """Whether this is a command made of letters."""
    return text[:1] == "\\" and text[1:].isalpha()


def written(tokens: Iterable[Token]) -> str:
    """The tokens as one line of LaTeX, without comments."""
    pieces = [""]
    for token in tokens:
        if not token.text.startswith("%"):
            is_apart = token.spaced or (is_word(pieces[-1]) and token.text[0].isalpha())
            pieces += [" ", token.text] if is_apart else [token.text]
    return "".join(pieces).strip()


def argument(tokens: Sequence[Token], start: int) -> tuple[list[Token], int]:
    """The one token or the inside of the braces at `start`, and the position after it."""
    if start >= len(tokens) or tokens[start].text == "}":
        before = tokens[min(start, len(tokens)) - 1] if tokens else None
        raise LatexError(before, f"an argument is missing after {before.text if before else 'it'}")
    if tokens[start].text != "{":
        return [tokens[start]], start + 1
    depth = 0
    for end in range(start, len(tokens)):
        depth += (tokens[end].text == "{") - (tokens[end].text == "}")
        if not depth:
            return list(tokens[start + 1 : end]), end + 1
    raise LatexError(tokens[start], "this { is never closed")
