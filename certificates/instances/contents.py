"""Print the statement and definitions that a certificate carries, and read them back."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from certificates.errors import InputError
from certificates.instances.values import bound_names
from certificates.language.proofs import Claim
from certificates.language.statements import Statement, definitions_in, records_in
from certificates.language.terms import Term
from certificates.printing.printer import definition_source, record_source
from certificates.reading.files import Shelf
from certificates.reading.scope import NOTATION, PYTHON, TYPING, Meaning, Scope
from certificates.reading.source import Source


@dataclass(frozen=True)
class Contents:
    id: str
    statement: Statement
    declared: Mapping[str, Meaning]
    """The records and definitions, by name."""

    @property
    def names(self) -> dict[str, Meaning]:
        """All that a quantity's formula may mention."""
        statement = self.statement
        variables = {v.name: v for v in (*statement.parameters, *statement.witnesses)}
        return {**self.declared, **variables, **{q.data: q for q in statement.quantities}}


def declared_in(terms: Iterable[Term]) -> dict[str, Meaning]:
    roots = tuple(terms)
    return {r.name: r for r in records_in(*roots)} | {d.name: d for d in definitions_in(*roots)}


def declarations(terms: Iterable[Term]) -> tuple[str, ...]:
    """The text of every record and definition that the terms rest on, in an order that reads."""
    roots = tuple(terms)
    return *map(record_source, records_in(*roots)), *map(definition_source, definitions_in(*roots))


def read_declarations(definitions: Sequence[str]) -> dict[str, Meaning]:
    declared: dict[str, Meaning] = {}
    for position, text in enumerate(definitions):
        name, meaning = _declaration(f"definitions[{position}]", text, declared)
        if isinstance(meaning, Claim):
            raise InputError(f"definitions[{position}]: {name} is a claim, not a definition")
        declared[name] = meaning
    return declared


def read_contents(definitions: Sequence[str], statement: str) -> Contents:
    declared = read_declarations(definitions)
    name, claim = _declaration("statement", f"@claim\n{statement}", declared)
    if not isinstance(claim, Claim) or claim.statement is None or claim.proof:
        raise InputError("statement: expected one function that ends with show(...)")
    return Contents(name, claim.statement, declared)


def _declaration(label: str, text: str, declared: Mapping[str, Meaning]) -> tuple[str, Meaning]:
    source = Source(label, text, is_file=False)
    match source.parse().body:
        case [ast.FunctionDef(name) | ast.ClassDef(name) as node] if name not in declared:
            # Declarations come from several files, so one's parameter may be another's name.
            own = {name, *(bound_names(node) if isinstance(node, ast.FunctionDef) else ())}
            offered = {**NOTATION, **TYPING, **declared}
            names = {n: meaning for n, meaning in offered.items() if n not in own}
            scope = Scope(source, {**names, **PYTHON})
            return name, Shelf().read_source(source, scope, None).names[name]
    source.refuse(1, "expected one declaration, under a name of its own")
