"""The names in force at a point of a file. None may be given a second meaning."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from certificates.language.operators import WORDS
from certificates.language.proofs import Claim
from certificates.language.sorts import (
    BOOL,
    EVENT,
    INT,
    MATRIX,
    RANDOM_VARIABLE,
    RANDOM_VECTOR,
    REAL,
    SEQUENCE,
    VECTOR,
    FunctionSort,
    Scalar,
    Sort,
    TableSort,
    is_value,
)
from certificates.language.statements import Definition
from certificates.language.terms import Term
from certificates.reading.source import Located, Source, suggestion


@dataclass(frozen=True)
class Word:
    """A name whose meaning the notation fixes."""

    name: str


Meaning = Term | Definition | Claim | Sort | Word

PYTHON: Mapping[str, Meaning] = {
    "int": INT,
    "bool": BOOL,
    **{name: Word(name) for name in ("abs", "min", "max", "sum", "all", "any", "len", "range")},
    "list": Word("list"),
}
_MATHEMATICS = (
    "pi sqrt exp log tanh sinh cosh floor ceil factorial comb prod normal_cdf derivative "
    "implies every maps shape"
).split()
_STRUCTURE = (
    "definition claim lemma refuted cited tested given show exists example counterexample "
    "trigger invariant proving choose mean_value axiom"
).split()
FIXED: Mapping[str, Meaning] = {
    "Real": REAL,
    "Sequence": SEQUENCE,
    **{name: Word(name) for name in _MATHEMATICS + _STRUCTURE},
}
_PHRASES = (
    "E P Var Cov integrable independent almost_surely infinity towards from_above from_below "
    "limit tends_to converges eventually O o Omega omega Theta sup inf integral fundamental"
).split()
YIELDING: Mapping[str, Meaning] = {
    **{str(sort): sort for sort in (VECTOR, MATRIX, RANDOM_VARIABLE, EVENT, RANDOM_VECTOR)},
    **{name: Word(name) for name in (*WORDS, *_PHRASES) if name not in {**FIXED, **PYTHON}},
}
"""The other words. An author may give any of these names a meaning of their own."""
NOTATION: Mapping[str, Meaning] = {**FIXED, **YIELDING}
TYPING: Mapping[str, Meaning] = {name: Word(name) for name in ("NamedTuple", "Callable")}
_RESERVED = {*PYTHON, *_MATHEMATICS, *TYPING, "Real", "Sequence", "given", "show", "exists"}


@dataclass(frozen=True)
class Scope:
    source: Source
    names: Mapping[str, Meaning] = field(default_factory=lambda: PYTHON)
    in_proof: bool = False
    undeclared: Callable[[str], Term] | None = None
    """In a lone formula, what a name that nothing declares stands for."""
    unimported: Mapping[str, Meaning] = field(default_factory=dict)
    """In text with no imports, the words that are there unless something else has their name."""
    fixed: tuple[Term, ...] = ()
    """The parameters that the file declares once, for all its definitions and claims."""
    is_pointwise: bool = False
    """Whether the steps are about one outcome, inside `with almost_surely():`."""
    orders: dict[Term, tuple[str, Term]] | None = None
    """Inside `eventually`, the symbols such as O(n) that were read so far."""

    def bind(self, at: Located, name: str, meaning: Meaning) -> "Scope":
        if name in self.names or (
            name in _RESERVED and meaning != {**NOTATION, **TYPING}.get(name)
        ):
            shown = self.source.spelling(name)
            self.source.refuse(at, f"{shown} already has a meaning; choose another name")
        return replace(self, names={**self.names, name: meaning})

    def look_up(self, node: ast.Name) -> Meaning:
        if node.id in self.names:
            return self.names[node.id]
        if node.id in self.unimported:
            return self.unimported[node.id]
        if self.undeclared:
            return self.undeclared(node.id)
        if node.id in NOTATION or node.id in TYPING:
            module = "claims.notation" if node.id in NOTATION else "typing"
            self.source.refuse(node, f"unknown name {node.id}; add: from {module} import {node.id}")
        hint = {"float": "; write Real", "ln": "; write log"}.get(node.id) or suggestion(
            node.id, [*self.names, *FIXED, *WORDS]
        )
        advice = hint or "; make it a parameter, or define or import it above this line"
        self.source.refuse(node, f"unknown name {node.id}{advice}")

    def callee(self, node: ast.Name) -> Meaning:
        """A number cannot be called, so a word of the same name is meant."""
        meaning = self.look_up(node)
        is_data = isinstance(meaning, Term) and not isinstance(meaning.sort, FunctionSort)
        return self.unimported.get(node.id, meaning) if is_data else meaning

    def word(self, node: ast.expr) -> str | None:
        """The notation's word that this node names or calls, if any."""
        head = node.func if isinstance(node, ast.Call) else node
        look_up = self.look_up if head is node else self.callee
        meaning = look_up(head) if isinstance(head, ast.Name) else None
        return meaning.name if isinstance(meaning, Word) else None

    def sort(self, node: ast.expr) -> Sort:
        """The type that an annotation names."""
        match node:
            case ast.Name(name):
                for meaning in (self.look_up(node), self.unimported.get(name)):
                    if isinstance(meaning, Sort):
                        return meaning
            case ast.Subscript(head, entry) if self.word(head) == "list":
                match self.sort(entry):
                    case Scalar() as scalar:
                        return TableSort(scalar, 1)
                    case TableSort(scalar, rank):
                        return TableSort(scalar, rank + 1)
            case ast.Subscript(head, ast.Tuple([ast.List([_, *_] as inputs), output])) if (
                self.word(head) == "Callable"
            ):
                sorts = [self.sort(part) for part in (*inputs, output)]
                *parameters, result = sorts
                if all(map(is_value, sorts)):
                    return FunctionSort(tuple(parameters), result)
                if (
                    all(map(is_value, parameters))
                    and isinstance(result, FunctionSort)
                    and result in YIELDING.values()
                ):
                    return FunctionSort((*parameters, *result.parameters), result.result)
        self.source.refuse(
            node,
            "unsupported type; use Real, int, bool, Sequence, nested lists of the first three, "
            "a NamedTuple, Vector, Matrix, RandomVariable, Event, RandomVector, or a Callable "
            "on numbers, lists, NamedTuples, vectors and matrices",
        )
