"""The syntax tree of a formula, before its letters have a meaning.

A row, as TeX lays it out, holds these kinds. Any of them may have a row `below` and `above`.

    number letter word big constant sign prose unread     leaves, told apart by `text`
    group fence accent row                                a row of `parts`; `text` names the fence
    frac binom root grid                                  rows as `parts`; a grid has lines of rows

The grammar turns rows into these.

    letter     parts are its indices             call       a letter and the bracket after it
    function   text names it; `below` a base     brackets   text is the fence; parts are listed
    add        text has each part's sign         product    text has the sign before each part
    chain      side, sign, side, ...             binder     text names it; letter, where, body

and into frac, binom, root, pow, transpose, factorial, entry, field, degrees, percent, mod, abs,
norm, floor, ceil, inner, and, or, not, implies, iff, list, cup, cap, setminus, given, span, cases,
matrix, derivative, side, lambda, predicate and such_that. An `unread` has its reason as `text`.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NoReturn

from certificates.language import limits
from certificates.reading.latex.tokens import LatexError, Token, written

THIN, WIDE = 1, 2
STEPS = 30_000
"""How many parts may be read in one formula. Some are read several times."""
TOO_INVOLVED = f"a formula may have at most {STEPS:,} parts, once its lists are written out"


@dataclass(frozen=True, eq=False)
class Node:
    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()
    tokens: tuple[Token, ...] = ()
    below: "Node | None" = None
    above: "Node | None" = None
    gap: int = 0
    """The space before it: none, THIN, or WIDE enough to part two formulas."""
    mark: str = ""
    """What more is known: a name is `upright`, a binder is `whole`, or its range is `loose`."""

    @property
    def children(self) -> tuple["Node", ...]:
        return *self.parts, *(script for script in (self.below, self.above) if script)

    @property
    def latex(self) -> str:
        return written(self.tokens)

    @property
    def is_bare(self) -> bool:
        return not (self.below or self.above)

    @cached_property
    def name(self) -> str:
        """A letter's name with its subscripts, as in x_1. It is empty if one is not simple."""
        simple = all(p.kind in ("number", "letter") and p.name for p in self.parts)
        if self.kind == "letter" and simple or self.kind == "number" and self.text.isdigit():
            return "_".join([self.text, *(part.name for part in self.parts)])
        return ""

    @cached_property
    def free(self) -> frozenset[str]:
        """The names of the letters that nothing here binds, with and without their subscripts."""
        own = {self.text, self.name} - {""} if self.kind == "letter" else ()
        names = frozenset(own).union(*(child.free for child in self.children))
        if self.kind != "binder":
            return names
        return names - {self.parts[0].name} | (self.parts[1].free if self.text == "at" else set())

    def is_sign(self, *texts: str) -> bool:
        return self.kind == "sign" and self.text in texts and self.is_bare

    def refuse(self, problem: str) -> NoReturn:
        raise LatexError(self.tokens[0] if self.tokens else None, problem)


Row = Sequence[Node]


def spanning(kind: str, text: str, parts: Row, over: Row | None = None, mark: str = "") -> Node:
    """A node that stands for the text of the row `over`, by default that of its parts."""
    over = parts if over is None else over
    tokens = tuple(token for item in over for token in item.tokens)
    return Node(kind, text, tuple(parts), tokens, gap=over[0].gap if over else 0, mark=mark)


def split(row: Row, *signs: str) -> list[list[Node]]:
    pieces: list[list[Node]] = [[]]
    for item in row:
        if item.is_sign(*signs):
            pieces.append([])
        else:
            pieces[-1].append(item)
    return pieces


def find(row: Row, *signs: str) -> int | None:
    return next((i for i, item in enumerate(row) if item.is_sign(*signs)), None)


def walk(root: Node) -> Iterator[Node]:
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(node.children)


def unbracketed(node: Node) -> Node:
    while node.kind == "brackets" and node.text == "()" and len(node.parts) == 1:
        node = node.parts[0]
    return node


def outline(node: Node | None, renamed: Mapping[str, str]) -> Hashable:
    """What two trees share if only spacing, sizes and the names of these letters differ."""
    if node is None:
        return None
    text = renamed.get(node.text, node.text) if node.kind == "letter" else node.text
    parts = tuple(outline(part, renamed) for part in (*node.parts, node.below, node.above))
    return node.kind, "" if node.kind == "unread" else text, parts


@dataclass(frozen=True)
class Parser:
    """What the rules of the grammar share. Through `read` an inner rule calls the outermost."""

    formula: Callable[["Parser", Row], Node]
    tolerant: bool = False
    bound: frozenset[str] = frozenset()
    depth: int = 0
    steps: Iterator[int] = field(default_factory=count)

    def read(self, row: Row, at: Node, rule: Callable[["Parser", Row], Node] | None = None) -> Node:
        """`at` is the place to name if the row is empty."""
        if not row:
            at.refuse(f"something is missing at {at.latex or 'the start'}")
        try:
            return (rule or self.formula)(self.deeper(at), row)
        except LatexError as error:
            if not self.tolerant:
                raise
            return spanning("unread", error.problem, row)

    def deeper(self, at: Node) -> "Parser":
        if self.depth > 3 * limits.NESTING:
            at.refuse(f"a formula may be nested at most {limits.NESTING} deep")
        if next(self.steps) > STEPS:
            at.refuse(TOO_INVOLVED)
        return Parser(self.formula, self.tolerant, self.bound, self.depth + 1, self.steps)

    def binding(self, *letters: Node) -> "Parser":
        return replace(self, bound=self.bound | {letter.name for letter in letters})
