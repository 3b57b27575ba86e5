"""What every rule of meaning has at hand. Terms are built by the notation's own reader."""

import ast
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from typing import Any, Self

from certificates.errors import InputError
from certificates.language.sorts import Sort
from certificates.language.terms import Term
from certificates.reading.expressions import read_expression
from certificates.reading.forms.orders import Symbols
from certificates.reading.latex.letter_kinds import Letters
from certificates.reading.latex.tree import Node
from certificates.reading.scope import NOTATION, PYTHON, Meaning, Scope
from certificates.reading.source import Source

_WORDS: Any = {**PYTHON, **NOTATION}


@dataclass(frozen=True)
class Approach:
    """What the letter of O(n) does, and the order symbols that were read so far."""

    way: Term
    x: Term
    symbols: Symbols = field(default_factory=dict)


@dataclass(frozen=True)
class Context(ABC):
    letters: Letters
    bound: Mapping[str, Term] = field(default_factory=dict)
    """What each bound letter stands for."""
    steps: Iterator[int] = field(default_factory=count)
    done: dict[tuple[Node, Sort | None], Term] = field(default_factory=dict)
    """The middle of a chain is in two links, and is read once."""
    alone: frozenset[Node] = frozenset()
    """The signs of the relations that are stated outright, under no `or`, `not` or arrow."""
    approach: Approach | None = None

    @abstractmethod
    def term(self, node: Node, expected: Sort | None = None) -> Term: ...

    def binding(self, letter: Node, value: Term) -> Self:
        return replace(self, bound={**self.bound, letter.name: value}, done={})

    def note(self, sentence: str) -> None:
        self.letters.notes[sentence] = None


@lru_cache(maxsize=512)
def _parsed(template: str) -> ast.expr:
    return ast.parse(template, mode="eval").body


def notation(at: Node, template: str, expected: Sort | None = None, /, **names: Meaning) -> Term:
    """A formula of ours, with these terms for its names. So both readers give the same terms."""
    scope = Scope(Source("", template, is_file=False), ChainMap(names, _WORDS))
    try:
        return read_expression(_parsed(template), scope, expected)
    except InputError as error:
        problem = str(error).removeprefix(": ")
        at.refuse(problem.replace("use // or floor, or declare it an int", _WHOLE))


def numbered(prefix: str, terms: list[Term]) -> dict[str, Term]:
    return {f"{prefix}{i}": term for i, term in enumerate(terms)}


_WHOLE = r"write \lfloor ... \rfloor, or give n \in \mathbb{Z}"
