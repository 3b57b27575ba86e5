"""Re-check a certificate with the exact evaluator. Nothing that it records is taken on trust."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from certificates.errors import InputError
from certificates.instances.contents import Contents, declarations, read_contents
from certificates.instances.findings import examine
from certificates.instances.format import (
    CONCLUSION,
    VALUES,
    Certificate,
    Fault,
    Rejected,
    Shows,
    digests,
)
from certificates.instances.values import agrees, decode, describe, evaluate_all, read_formula
from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Undefined, Value
from certificates.language.models import finite_form
from certificates.language.sorts import FunctionSort
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, conjunction
from certificates.printing.printer import statement_source

GLANCE = 50_000
"""The fuel for a part that is expected to be beyond the evaluator."""


@dataclass(frozen=True)
class Checked:
    contents: Contents
    values: Instance
    left_to_verify: tuple[str, ...]
    """The parts that evaluation cannot decide. Unless it is empty, nothing is established."""


@dataclass(frozen=True)
class Part:
    """A term that must have a value, and perhaps a given one. `left_to_verify` lists names."""

    name: str
    title: str
    term: Term
    expected: bool | None


def check(certificate: Certificate, original: Statement | None = None) -> Checked:
    """Raise Rejected unless the values show what is said. `original` is the ledger's statement."""
    contents = _contents(certificate, original)
    values = read_values(certificate, contents)
    required = parts(contents.statement, values, certificate.shows)
    recorded = {formula: _quantity(formula, contents) for formula in certificate.quantities}
    hard = [part.term for part in required if part.name in certificate.left_to_verify]
    rest = [part.term for part in required if part.name not in certificate.left_to_verify]
    found = {term: evaluate_all([term], values, GLANCE)[term] for term in hard}
    found |= evaluate_all([*rest, *recorded.values()], values)
    left = open_parts(required, found)
    for name, reason in left.items():
        if name not in certificate.left_to_verify:
            raise Rejected("wrong value", f"{name} cannot be decided at these values: {reason}")
    sealed = certificate.sha256
    edited = sealed is not None and sealed.values != digests(certificate).values
    for formula, written in certificate.quantities.items():
        if not agrees(written, value := found[recorded[formula]]):
            raise Rejected(
                "wrong value" if edited else "wrong derived quantity",
                f"{formula} is recorded as {_brief(written)}, "
                f"but the values give {_brief(describe(value))}",
            )
    if edited:
        raise Rejected("wrong value", "the values are not those that were certified")
    return Checked(contents, values, tuple(left))


def parts(statement: Statement, values: Instance, shows: Shows) -> list[Part]:
    """What must be so at these values, for them to show this."""
    statement = finite_form(statement)
    data = [
        Part(VALUES, name, value, None)
        for name, value in values.items()
        if not isinstance(value.sort, FunctionSort)
    ]
    if shows == "undefined":
        if examine(statement, values).outcome != "undefined":
            raise Rejected("wrong value", "the hypotheses admit no undefined term at these values")
        return data
    given = [Part(h.name, f"the hypothesis {h.name}", h.term, True) for h in statement.hypotheses]
    named = all(witness.name in values for witness in statement.witnesses)
    claimed = conjunction(statement.conclusions) if named else statement.conclusion
    conclusion = Part(CONCLUSION, CONCLUSION, claimed, shows == "example")
    return [*data, *given] if shows == "hypotheses" else [*data, *given, conclusion]


def open_parts(required: Iterable[Part], found: Mapping[Term, Value]) -> dict[str, str]:
    """Each part that is beyond the evaluator, and why. Raises Rejected if any other is amiss."""
    left = {}
    for part in required:
        match found[part.term]:
            case Undecided() as doubt:
                left[part.name] = str(doubt)
            case Undefined() as error:
                raise Rejected("wrong value", f"in {part.title}, {error.term} has no value")
            case value if part.expected is not None and value is not part.expected:
                truth = "true, so this is no counterexample" if value else "false"
                raise Rejected("wrong value", f"at these values {part.title} is {truth}")
    return left


def _contents(certificate: Certificate, original: Statement | None) -> Contents:
    recorded = certificate.sha256
    edited = recorded is not None and recorded.statement != digests(certificate).statement
    try:
        contents = read_contents(certificate.definitions, certificate.statement)
    except InputError as error:
        fault: Fault = "changed statement" if edited else "malformed certificate"
        raise Rejected(fault, str(error)) from error
    if contents.id != certificate.claim:
        raise Rejected(
            "changed statement", f"the statement is {contents.id}'s, not {certificate.claim}'s"
        )
    if original is not None:
        compare(contents, original)
    if edited:
        raise Rejected("changed statement", "it, or a definition, is not what was certified")
    return contents


def compare(contents: Contents, original: Statement) -> None:
    """Both are read from print, so that spelling and layout do not count."""
    ledger = read_contents(declarations(original.terms), statement_source(contents.id, original))
    ours, theirs = contents.statement, ledger.statement
    for name, meaning in contents.declared.items():
        if ledger.declared.get(name, meaning) != meaning:
            raise Rejected(
                "changed statement", f"the definition of {name} differs from the ledger's"
            )
    if (
        ours.formula is not theirs.formula
        or ours.hypotheses != theirs.hypotheses
        or not set(ours.quantities) <= set(theirs.quantities)
    ):
        raise Rejected(
            "changed statement",
            f"it differs from the ledger's {contents.id}; a claim of your own needs another id",
        )


def read_values(certificate: Certificate, contents: Contents) -> Instance:
    statement, written = finite_form(contents.statement), certificate.values
    wanted = {v.name: v for v in statement.parameters}
    # A counterexample must defeat every witness, so it may not choose one.
    if certificate.shows == "example" and any(w.name in written for w in statement.witnesses):
        wanted |= {w.name: w for w in statement.witnesses}
    if set(written) != set(wanted):
        raise Rejected("wrong value", f"expected values for exactly: {', '.join(wanted) or 'none'}")
    values = {}
    for name, variable in wanted.items():
        try:
            values[name] = decode(written[name], variable.sort, contents.declared, name)
        except InputError as error:
            raise Rejected("wrong value", str(error)) from error
    return values


def _quantity(formula: str, contents: Contents) -> Term:
    try:
        return read_formula(formula, None, contents.names, f"the quantity {formula:.100}")
    except InputError as error:
        raise Rejected("wrong derived quantity", str(error)) from error


def _brief(written: object) -> str:
    text = "none" if written is None else json.dumps(written)
    return text if len(text) <= 200 else f"{text[:197]}..."
