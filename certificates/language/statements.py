"""Definitions and statements: what a claim says, apart from any proof."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from certificates.language.sorts import FunctionSort, RecordSort, Sort
from certificates.language.terms import Term, abstract, conjunction, make, quantify, subterms

Instance = Mapping[str, Term]
"""A closed term for each parameter of a statement, by name."""


@dataclass(frozen=True)
class Definition:
    name: str
    parameters: tuple[Term, ...]
    result: Sort
    body: Term
    quantities: tuple[Term, ...] = ()
    """The `named` terms that the body abbreviates, in the order written."""
    doc: str = field(default="", compare=False)
    source: str = field(default="", compare=False)

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def function(self) -> Term:
        return abstract(self.parameters, self.body)


@dataclass(frozen=True)
class Hypothesis:
    name: str
    term: Term

    @property
    def is_implicit(self) -> bool:
        """Whether a reader added it, as it adds that each expectation written is finite."""
        return self.term.op == "checked"


@dataclass(frozen=True)
class Statement:
    """For all parameters that meet the hypotheses, some witnesses meet the conclusions."""

    parameters: tuple[Term, ...]
    hypotheses: tuple[Hypothesis, ...]
    conclusions: tuple[Term, ...]
    witnesses: tuple[Term, ...] = ()
    quantities: tuple[Term, ...] = ()
    """The `named` terms that the statement abbreviates, in the order written."""

    @property
    def premise(self) -> Term:
        return conjunction(hypothesis.term for hypothesis in self.hypotheses)

    @property
    def conclusion(self) -> Term:
        return quantify("any", self.witnesses, conjunction(self.conclusions))

    @cached_property
    def formula(self) -> Term:
        """The whole statement as one closed term."""
        return quantify("all", self.parameters, make("implies", self.premise, self.conclusion))

    @property
    def terms(self) -> tuple[Term, ...]:
        hypotheses = (hypothesis.term for hypothesis in self.hypotheses)
        return *self.parameters, *self.witnesses, *self.quantities, *hypotheses, *self.conclusions

    def without(self, names: Collection[str]) -> "Statement":
        """The same statement, less the named hypotheses."""
        return replace(self, hypotheses=tuple(h for h in self.hypotheses if h.name not in names))


def definitions_in(*terms: Term) -> list[Definition]:
    """Every definition that the terms rest on, each after those that it uses."""
    found: dict[Definition, None] = {}

    def visit(*roots: Term) -> None:
        for term in subterms(*roots):
            if term.op == "call" and term.data not in found:
                visit(*term.data.quantities, term.data.body)
                found[term.data] = None

    visit(*terms)
    return list(found)


def records_in(*terms: Term) -> list[RecordSort]:
    """Every record type that the terms and their definitions use, each after its fields' types."""
    found: dict[RecordSort, None] = {}

    def visit(sort: Sort) -> None:
        match sort:
            case RecordSort(_, fields) if sort not in found:
                for _, inner in fields:
                    visit(inner)
                found[sort] = None
            case FunctionSort(parameters, result):
                for inner in (*parameters, result):
                    visit(inner)

    inside = [t for d in definitions_in(*terms) for t in (*d.parameters, *d.quantities, d.body)]
    for term in subterms(*terms, *inside):
        visit(term.sort)
    return list(found)
