"""Parsed text that can say where in it something went wrong."""

import ast
import difflib
import io
import tokenize
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NoReturn

from certificates.errors import InputError
from certificates.language import limits
from certificates.language.proofs import Place

Located = ast.expr | ast.stmt | ast.arg | ast.keyword | ast.alias


def suggestion(name: str, known: Iterable[str]) -> str:
    """A clause that names the nearest known spelling, or nothing."""
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""


@dataclass(frozen=True)
class Source:
    path: str
    text: str
    is_file: bool = True
    spelling: Callable[[str], str] = str
    """How a name in the text is shown to its author."""

    @cached_property
    def lines(self) -> list[bytes]:
        return self.text.encode(errors="replace").splitlines()

    def place(self, node: Located) -> Place:
        return Place(self.path, node.lineno)

    def line(self, number: int) -> str:
        return self.lines[number - 1].decode() if 0 < number <= len(self.lines) else ""

    def refuse(self, at: Located | int, problem: str) -> NoReturn:
        if not self.is_file:
            raise InputError(f"{self.path}: {problem}")
        number = at if isinstance(at, int) else at.lineno
        raise InputError(f"{self.path}:{number}: {problem}\n    {self.line(number).strip()[:200]}")

    def parse(self) -> ast.Module:
        limits.make_room()
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return ast.parse(self.text)
        except SyntaxError as error:
            self.refuse(error.lineno or 1, _syntax_advice(error.msg))
        except (RecursionError, MemoryError):
            self.refuse(
                self.longest_statement(),
                f"more than {limits.CHAIN} operations in a row, or nested more than "
                f"{limits.NESTING} deep; use sum or prod",
            )
        except ValueError as error:
            self.refuse(1, f"this is not text that Python can read ({error})")

    def longest_statement(self) -> int:
        """Its first line. Python does not say where an expression was too much for it."""
        lengths, start = Counter[int](), 0
        with suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens(io.StringIO(self.text).readline):
                if token.type == tokenize.NEWLINE:
                    start = 0
                elif token.type in (tokenize.NAME, tokenize.OP):
                    lengths[start := start or token.start[0]] += 1
        return max(lengths, key=lengths.__getitem__, default=1)

    def number(self, node: ast.Constant) -> Fraction:
        """The exact value of a literal, from its digits and never from a float."""
        too_long = f"a number may have at most {limits.DIGITS:,} digits"
        if isinstance(node.value, int):
            if node.value.bit_length() > 300_000 and node.value >= 10**limits.DIGITS:
                self.refuse(node, too_long)
            return Fraction(node.value)
        typed = self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        digits, _, exponent = typed.replace("_", "").lower().partition("e")
        if len(exponent) > 20 or len(digits) + abs(int(exponent or 0)) > limits.DIGITS:
            self.refuse(node, too_long)
        return Fraction(digits) * Fraction(10) ** int(exponent or 0)


def _syntax_advice(message: str) -> str:
    if "nested" in message:
        return f"brackets are nested more than {limits.NESTING} deep"
    if "Exceeds the limit" in message:
        return f"a number may have at most {limits.DIGITS:,} digits"
    if "invalid decimal literal" in message:
        return "syntax error: a product needs its sign, as in 2*x"
    return f"syntax error: {message}"
