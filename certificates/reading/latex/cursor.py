"""A place in a row of factors. A function or a derivative takes its operand through it."""

from abc import ABC, abstractmethod

from certificates.reading.latex.dots import gathered
from certificates.reading.latex.tree import Node, Parser, Row, spanning

Factors = list[tuple[str, Node]]
"""Each with the sign before it: a space for none, `*` or `/`."""

JOINS = {r"\cdot": "*", r"\times": "*", "*": "*", "/": "/", r"\div": "/"}


class Cursor(ABC):
    def __init__(self, parser: Parser, row: Row) -> None:
        self.parser, self.row, self.at = parser, row, 0

    def peek(self, ahead: int = 0) -> Node:
        at = self.at + ahead
        return self.row[at] if at < len(self.row) else Node("end", tokens=self.row[-1].tokens[-1:])

    def take(self) -> Node:
        self.at += 1
        return self.peek(-1)

    def since(self, start: int) -> Row:
        return self.row[start : self.at]

    @abstractmethod
    def factor(self, join: str = " ") -> Factors:
        """The next factor. Braces, or a big operator, may give several."""

    @abstractmethod
    def rest(self) -> Factors:
        """All the factors to the end of the row."""


def multiplied(factors: Factors, over: Row) -> Node:
    parts, signs = gathered([node for _, node in factors], "".join(s for s, _ in factors), "prod")
    return parts[0] if len(parts) == 1 else spanning("product", " " + signs[1:], parts, over)
