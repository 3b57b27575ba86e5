"""Where in a link the reader stands, and what a letter or an opaque term names there."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from certificates.language.sorts import INT, REAL, Sort
from certificates.language.terms import ONE, Term
from certificates.reading.documents import words
from certificates.reading.documents.grouping import ASYMPTOTIC
from certificates.reading.documents.spelling import family, spelled
from certificates.reading.documents.stand_ins import Role, Unknowns
from certificates.reading.documents.uses import Uses, head, symbol
from certificates.reading.documents.words import Factor, Monomial, Value, Words
from certificates.reading.latex.context import Context
from certificates.reading.latex.tree import Node, walk

Name = tuple[str, tuple[Term, ...]]
"""A text with a `#` for each of these arguments."""

_VAGUE_SIGNS = {r"\dots", r"\pm", r"\mp", r"\vdots", r"\ddots", r"\infty"}
_VAGUE_NAMES = {"const", "constant", "Const", "cst", "poly", "polylog", "negl"}


@dataclass(frozen=True)
class Outcome:
    """The variable of an expectation, of which its random letters are functions."""

    label: str
    variable: Term
    varying: frozenset[str]
    """The spellings of those letters."""


@dataclass(frozen=True)
class Place(Context):
    uses: Uses = field(default_factory=Uses)
    unknowns: Unknowns = field(default_factory=Unknowns)
    members: Mapping[str, Name] = field(default_factory=dict)
    """For a letter that runs through a set, the member at the binder's index."""
    outcomes: tuple[Outcome, ...] = ()
    indices: tuple[Term, ...] = ()
    """Those of all the binders around."""
    whole: tuple[Node, ...] = ()
    """The sides of the link."""

    @abstractmethod
    def value(self, node: Node) -> Value: ...

    def note(self, sentence: str) -> None:
        self.unknowns.notes[sentence] = None

    def entry(self, value: Value) -> Term:
        return words.entry(value, self.unknowns.of_word)

    def product(self, left: Value, right: Value) -> Value:
        unknowns = self.unknowns
        both = words.as_words(left), words.as_words(right)
        return self.settled(words.product(*both, unknowns.product, unknowns.index))

    def settled(self, value: Words) -> Value:
        """A number, if no word is left."""
        return value if any(one.word for one in value) else self.entry(value)

    def base_name(self, letter: Node, spelling: str | None = None) -> Name:
        """The letter without its indices, as a function of the members and outcomes around."""
        name, arguments = self.members.get(letter.text, (letter.text, ()))
        spelling = spelling or spelled(letter)
        for outcome in (one for one in self.outcomes if spelling in one.varying):
            name, arguments = f"{name}@{outcome.label}#", (*arguments, outcome.variable)
        return name, arguments

    def text_name(self, node: Node, own: Mapping[str, str] | None = None) -> Name:
        """Its text, as a function of every bound or random letter in it."""
        arguments: list[Term] = []

        def letter(inner: Node) -> str:
            if own and inner.text in own:
                return own[inner.text]
            if (index := self.bound.get(inner.text)) is not None:
                arguments.append(index)
                return "#"
            name, hidden = self.members.get(inner.text, (inner.text, ()))
            arguments.extend(hidden)
            return name

        text = spelled(node, letter)
        others = [n.text for n in walk(node) if n.kind == "letter" and n.text not in (own or ())]
        is_fixed = own and not any(map(self.uses.is_random, others))
        for outcome in () if is_fixed else self.outcomes:
            text += f" @{outcome.label}#"
            arguments.append(outcome.variable)
        return text, tuple(arguments)

    def argument_names(self, nodes: Sequence[Node]) -> Name:
        """Two lists of arguments get the same name if arithmetic alone could make them equal."""
        names, arguments = list[str](), list[Term]()
        for node in nodes:
            is_value = node.kind not in ("unread", "chain", "given", "list", "and", "or")
            value = self.value(node) if is_value else None
            if isinstance(value, Term):
                name: Name = "#", (value,)
            elif value and (factor := words.collected(value)):
                name = factor.name, factor.arguments
            else:
                name = self.text_name(node)
            names.append(name[0])
            arguments += name[1]
        return ", ".join(names), tuple(arguments)

    def atom(self, name: Name, kind: str | None, role: Role, sort: Sort = REAL) -> Value:
        if kind in ("vector", "matrix"):
            return (Monomial(ONE, (Factor(*name, is_vector=kind == "vector"),)),)
        return self.unknowns.unknown(*name, role, sort)

    def letter(self, node: Node, call: Node | None = None) -> Value:
        name, arguments = self.base_name(node, spelled(call) if call else None)
        for ends, parts in (("[]", node.parts), ("()", call.parts[1].parts if call else ())):
            if parts:
                inside, more = self.argument_names(parts)
                name, arguments = name + ends[0] + inside + ends[1], arguments + more
        is_functional = call is not None and call.parts[1].text == "[]"
        kind = None if is_functional else self.uses.kind(node.text, bool(node.parts))
        if kind in ("vector", "matrix"):
            self.note(f"{family(node.text)} is a {kind}")
        if kind == "matrix" and (node.text in self.uses.symmetric or "hessian" in node.text):
            self.note(f"{node.text} is symmetric")
            return (Monomial(ONE, (Factor(name, arguments, is_symmetric=True),)),)
        is_whole = call is None and symbol(node) in self.uses.integers and name == symbol(node)
        role: Role = "opaque" if call else "letter"
        return self.atom((name, arguments), kind, role, INT if is_whole else REAL)

    def opaque(self, node: Node, role: Role = "opaque") -> Value:
        name, arguments = self.text_name(node)
        if is_vague(node):
            return self.vague(name, arguments, is_order=False)
        return self.atom((name, arguments), self.kind_of(node) if role == "opaque" else None, role)

    def kind_of(self, node: Node) -> str | None:
        """What is not understood may be a matrix, if it holds anything that is no number."""
        for inner in walk(node):
            is_array = self.uses.is_array(inner)
            if is_array or inner.kind in ("matrix", "grid") or inner.text == r"\nabla":
                return "matrix"
        return None

    def vague(self, text: str, arguments: tuple[Term, ...], is_order: bool) -> Term:
        """A new unknown at each place. The k-th O(g) on the right may be the k-th on the left."""
        key = text if is_order else "…"
        self.unknowns.places[key] += 1
        count = self.unknowns.places[key]
        name = text + f" no. {count}" * (count > 1) + " @#" * len(self.indices)
        return self.unknowns.unknown(name, (*arguments, *self.indices), "vague")


def is_order(node: Node) -> bool:
    """Whether this is O(...), or one of its kin."""
    return node.kind == "call" and head(node).text.removesuffix("_P_bb") in ASYMPTOTIC


def is_vague(node: Node) -> bool:
    if node.kind == "binder" and node.text != "list":
        return is_vague(node.parts[2])
    if node.kind == "unread" and any(token.text.endswith("dots") for token in node.tokens):
        return True
    is_named = node.kind in ("letter", "prose") and node.text in _VAGUE_NAMES
    is_laid_out_order = node.kind in ("unread", "fence", "row") and any(
        part.kind == "letter" and part.text in ASYMPTOTIC for part in node.parts
    )
    return (
        is_named
        or is_laid_out_order
        or is_order(node)
        or node.kind == "dots"
        or node.text in _VAGUE_SIGNS
        or any(map(is_vague, node.parts))
    )
