"""The unknowns of a link: its letters, and the opaque terms that stand for all the rest."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from certificates.language.sorts import INT, REAL, FunctionSort, Sort
from certificates.language.terms import ONE, ZERO, Term, abstract, make, number, variable
from certificates.printing.printer import opened, text
from certificates.reading.documents.words import Index, Word, Words, least, spelling, transposed

Role = Literal[
    "letter",
    "opaque",
    "vague",
    "nonnegative",
    "probability",
    "product",
    "size",
    "outcomes",
    "weight",
]
"""`vague` only looks like a term, as O(1) does. A `product` is of a row and a column."""


@dataclass(frozen=True)
class Norm:
    """One that is opaque, but for the triangle inequality."""

    kind: str
    of: Words
    length: Term


@dataclass
class Unknowns:
    """What reading some formulas has made. A name has a `#` for each argument."""

    roles: dict[str, Role] = field(default_factory=dict)
    integers: set[str] = field(default_factory=set)
    words: dict[str, Word] = field(default_factory=dict)
    truths: list[Term] = field(default_factory=list)
    """What holds of the opaque terms by their nature, as that a probability is at most 1."""
    ranges: list[Term] = field(default_factory=list)
    """That no range of a sum is written backwards."""
    vectors: list[Words] = field(default_factory=list)
    """Those that stand in a norm or an inner product."""
    norms: list[Norm] = field(default_factory=list)
    closed: dict[Term, Index] = field(default_factory=dict)
    """Each binder that has been read, by its variable."""
    notes: dict[str, None] = field(default_factory=dict)
    places: Counter[str] = field(default_factory=Counter)
    """How often each vague text has occurred."""
    is_endless: bool = False
    """Whether a sum or an extremum is over a set that may be infinite."""
    _numbers: "itertools.count[int]" = field(default_factory=itertools.count)

    def index(self) -> Term:
        return variable(f"#{next(self._numbers):04}", INT)

    def unknown(self, name: str, arguments: Sequence[Term], role: Role, sort: Sort = REAL) -> Term:
        self.roles[name] = role
        if sort is INT:
            self.integers.add(name)
        found = variable(name, FunctionSort((REAL,) * len(arguments), sort) if arguments else sort)
        found = make("apply", found, *arguments) if arguments else found
        if role in ("nonnegative", "probability", "size", "outcomes", "weight"):
            self.truths.append(make("ge", found, ZERO))
        if role == "probability":
            self.truths.append(make("le", found, ONE))
        return found

    def of_word(self, word: Word, role: Role = "opaque", form: str = "{}") -> Term:
        name = form.format(spelling(word))
        self.words[name] = word
        return self.unknown(name, [a for factor in word for a in factor.arguments], role)

    def product(self, word: Word) -> Term:
        """The same for a word and its transpose, also when only their indices tell them apart."""
        other = transposed(word)
        if spelling(word) != spelling(other) or word == other:
            return self.of_word(least([word, other]), "product")
        both = make("add", self.of_word(word, "product"), self.of_word(other, "product"))
        return make("div", both, number(2))

    def close(self, index: Index) -> None:
        """What was noted under a binder holds throughout its range."""
        self.closed[at := index.variable] = index
        self.truths[:] = [index.over("all", t) if at in t.free else t for t in self.truths]
        # To assume that an inner range runs forwards would restrict the outer one.
        self.ranges[:] = [t for t in self.ranges if at not in t.free]


def filled(name: str, arguments: Iterable[str]) -> str:
    pieces = name.split("#")
    found = itertools.zip_longest(pieces, arguments, fillvalue="")
    return re.sub(r"(?<![\w./*])1·", "", "".join(itertools.chain(*found))).replace("+ -", "- ")


def shown(term: Term, roles: Mapping[str, Role]) -> str:
    """The term as text, with each opaque term between ‹ and ›."""

    def named(inner: Term, is_inside: bool = False) -> Term:
        if inner.op == "lambda":
            indices, body = opened(inner)
            return abstract(indices, named(body, is_inside))
        if inner.op not in ("variable", "apply") or not inner.args and inner.name not in roles:
            return make(inner.op, *(named(arg, is_inside) for arg in inner.args), data=inner.data)
        unknown, *arguments = inner.args or (inner,)
        name = filled(unknown.name, [text(named(argument, True)) for argument in arguments])
        is_plain = is_inside or roles.get(unknown.name, "letter") in ("letter", "size", "outcomes")
        return variable(name if is_plain else f"‹{name}›", inner.sort)

    return text(named(term))
