"""A link as a formula, under one way to read it, and the paper's facts as formulas beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from certificates.language.sorts import BOOL, REAL
from certificates.language.terms import ZERO, Term, conjunction, make, variable
from certificates.reading.documents import folds, words
from certificates.reading.documents.definitions import unfolded
from certificates.reading.documents.facts import Fact
from certificates.reading.documents.grouping import Grouping
from certificates.reading.documents.interpretation import COMPARISONS, Reader
from certificates.reading.documents.links import Link
from certificates.reading.documents.norm_laws import angles, triangles
from certificates.reading.documents.place import is_order, is_vague
from certificates.reading.documents.spelling import family, spelled
from certificates.reading.documents.stand_ins import Norm, Unknowns
from certificates.reading.documents.trees import bracketed, letters, rebuilt, tree
from certificates.reading.documents.uses import MATRIX_ORDERS, Uses, is_capital
from certificates.reading.latex.letter_kinds import Letters
from certificates.reading.latex.tokens import LatexError
from certificates.reading.latex.tree import Node, walk

OTHER_READINGS = {
    "wide": "a sum covers the terms after it",
    "slash": "a slash groups the other way",
    "limits": "the limits exist",
    "base 2": "logarithms are to base 2",
    "base 10": "logarithms are to base 10",
    "products": "a letter before a bracket is a factor",
    "numbers": "its letters are numbers, or commute",
}
IMPLIED = {r"\prec": "lt", r"\preceq": "le", r"\succ": "gt", r"\succeq": "ge"}
IMPLIED |= {r"\lesssim": "le", r"\gtrsim": "ge"}
IMPLIED |= dict.fromkeys((r"\approx", r"\simeq", r"\propto", r"\asymp", r"\equiv"), "eq")
"""These hold if the comparison does, with a word of matrices standing for its quadratic form."""
AS_GOOD = "wide", "slash", "limits"
"""The readings under which a link may be said to follow. Any of the rest may hide a slip."""


@dataclass(frozen=True)
class Formula:
    """A comparison, with what reading it has noted."""

    term: Term
    truths: tuple[Term, ...]
    ranges: tuple[Term, ...]
    vectors: tuple[words.Words, ...] = ()
    norms: tuple[Norm, ...] = ()


class Reading:
    """All that one reading gives shares its unknowns."""

    def __init__(self, link: Link, other: str = "", definitions: Sequence[Fact] = ()) -> None:
        self.link, self.other, self.definitions = link, other, tuple(definitions)
        self.unknowns = Unknowns()
        uses = _uses(link, other)
        self._grouping = Grouping(uses, other, self.unknowns.notes)
        self.sides = self.prepared(link.left), self.prepared(link.right)
        if other == "limits" and link.relation in ("=", r"\le", r"\ge"):
            self.sides = _without_limits(self.sides)
        self._prepared = dict(zip((link.left, link.right), self.sides, strict=True))
        letters = Letters(log_base=int(other[5:]) if other.startswith("base") else None)
        self._reader = Reader(letters, uses=uses, unknowns=self.unknowns, whole=self.sides)
        self._read: dict[tuple[str, bool], Formula] = {}

    def prepared(self, latex: str) -> Node:
        node = self._grouping.of(tree(latex))
        for fact in self.definitions:
            node = self.unfolded(node, fact)
        return node

    def unfolded(self, node: Node, definition: Fact) -> Node:
        plain = Grouping(self._grouping.uses)
        return unfolded(node, plain.of(tree(definition.left)), plain.of(tree(definition.right)))

    def _noting(
        self, node: Node, is_condition: bool = False, reader: Reader | None = None
    ) -> Formula:
        unknowns, reader = self.unknowns, reader or self._reader
        unknowns.truths, unknowns.ranges, unknowns.vectors, unknowns.norms = [], [], [], []
        term = reader.term(node, BOOL) if is_condition else reader.entry(reader.value(node))
        truths, ranges = (
            tuple(dict.fromkeys(noted)) for noted in (unknowns.truths, unknowns.ranges)
        )
        return Formula(term, truths, ranges, tuple(unknowns.vectors), tuple(unknowns.norms))

    def side(self, latex: str, is_right: bool) -> Formula:
        if (latex, is_right) not in self._read:
            self.unknowns.places.clear()
            self.unknowns.places["…"] = 1000 * is_right
            self._read[latex, is_right] = self._noting(
                self._prepared.get(latex) or self.prepared(latex)
            )
        return self._read[latex, is_right]

    def compared(self, left: str, relation: str, right: str) -> Formula:
        a, b = self.side(left, False), self.side(right, True)
        term = make((COMPARISONS | IMPLIED)[relation], a.term, b.term)
        truths = *a.truths, *b.truths, *triangles(a.norms + b.norms)
        if relation in MATRIX_ORDERS and (unit := variable(words.IDENTITY.name, REAL)) in term.free:
            truths = *truths, make("gt", unit, ZERO)
        return Formula(term, truths, a.ranges + b.ranges, a.vectors + b.vectors)

    @cached_property
    def formula(self) -> Formula:
        return self.compared(self.link.left, self.link.relation, self.link.right)

    @property
    def compares_matrices(self) -> bool:
        values = [self._reader.value(side) for side in self.sides]
        arrays = [value for value in values if not isinstance(value, Term)]
        return bool(arrays) and not any(map(words.is_column, arrays))

    @property
    def notes(self) -> list[str]:
        """What was taken from the letters' use."""
        found = [*self.unknowns.notes, *filter(None, [OTHER_READINGS.get(self.other)])]
        if any(is_order(node) for side in self.sides for node in walk(side)):
            found.append("each O(…) on the right is some such function, and on the left any")
        return found

    def fact(self, fact: Fact) -> Formula | None:
        """For every value of an index that the link binds, and at every outcome."""
        left, right = self.prepared(fact.left), self.prepared(fact.right)
        if is_vague(left) or is_vague(right):
            return None
        node = Node("chain", "", (left, Node("sign", fact.relation), right))
        notes = dict(self.unknowns.notes)
        try:
            found = [self._noting(one, True) for one in self._instances(node)]
            found += self._almost_surely(node)
        except LatexError:
            return None
        finally:
            self.unknowns.notes.clear()
            self.unknowns.notes.update(notes)
        term = conjunction(one.term for one in found)
        truths = tuple(truth for one in found for truth in one.truths)
        return Formula(term, truths, tuple(r for one in found for r in one.ranges))

    def _instances(self, fact: Node) -> Iterator[Node]:
        free = self.sides[0].free | self.sides[1].free
        subscripts = {
            n for one in walk(fact) if one.kind == "letter" for i in one.parts for n in i.free
        } & fact.free
        seen = set[str]()
        for binder in (n for side in self.sides for n in walk(side) if n.kind == "binder"):
            letter, where, _ = binder.parts
            is_closed = where.free - {letter.name} <= free
            is_fold = binder.text in folds.FOLDS and spelled(where) not in seen
            if letter.name in subscripts and is_closed and is_fold:
                seen.add(spelled(where))
                yield Node("binder", "all", (letter, where, fact))
        if not seen or subscripts <= free:
            yield fact

    def _almost_surely(self, fact: Node) -> list[Formula]:
        letters = [node for node in walk(fact) if node.kind == "letter"]
        varying = frozenset(spelled(n) for n in letters if self._reader.uses.is_random(n.text))
        has_moment = any(
            node.text in ("E", "Var", "Cov", "Pr") and node.kind == "function"
            for node in walk(fact)
        )
        if not varying or has_moment or "|Ω|" not in self.unknowns.roles:
            return []
        inner, index, _ = folds.drawn(self._reader, ("", ()), varying)
        found = [self._noting(one, True, inner) for one in self._instances(fact)]
        return [
            Formula(
                index.over("all", one.term), tuple(index.over("all", t) for t in one.truths), ()
            )
            for one in found
        ]

    def geometry(self, formula: Formula) -> list[Term]:
        return list(dict.fromkeys(angles(self._reader, formula.vectors)))


def _without_limits(sides: tuple[Node, Node]) -> tuple[Node, Node]:
    """What holds of the terms holds of their limits, if all are along one variable, and are only
    added, multiplied and divided."""
    along: dict[str, str] = {}

    def visit(node: Node) -> Node:
        if node.kind == "binder" and node.text == "lim":
            along[spelled(node.parts[1])] = node.parts[0].name
            return bracketed(node.parts[2])
        is_continuous = node.kind in ("add", "product", "frac") or node.text == "()"
        return rebuilt(node, visit) if is_continuous else node

    bare = visit(sides[0]), visit(sides[1])
    is_outside = any(name in side.free for name in along.values() for side in sides)
    return bare if len(along) == 1 and not is_outside else sides


def undecided_capitals(link: Link) -> list[str]:
    """Those that nothing shows to be numbers, and that may be matrices."""
    used = letters(link.left) | letters(link.right)
    names = {family(name) for name in used if is_capital(name) and not link.uses.kind(name)}
    functions = {key.partition("[")[0] for key, is_call in link.uses.calls.items() if is_call}
    return sorted(names - set(map(family, link.uses.random)) - functions - link.uses.sets)


def _uses(link: Link, other: str) -> Uses:
    uses = link.uses
    if other == "numbers":
        return replace(uses, kinds=dict.fromkeys(uses.kinds, "number"))
    if other == "matrices":
        return replace(uses, kinds=uses.kinds | dict.fromkeys(undecided_capitals(link), "matrix"))
    return uses
