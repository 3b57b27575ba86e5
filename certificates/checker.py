"""Re-check a certificate with the exact evaluator. Nothing that it records is taken on trust."""

import json
from dataclasses import dataclass

from certificates.contents import Contents, declarations, read_contents
from certificates.errors import InputError
from certificates.format import CONCLUSION, Certificate, Fault, Rejected, Shows, digests
from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Undefined, evaluate
from certificates.language.instances import Finding, examine
from certificates.language.printer import statement_source
from certificates.language.sorts import FunctionSort
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, conjunction
from certificates.values import agrees, decode, measure, read_formula


@dataclass(frozen=True)
class Checked:
    contents: Contents
    values: Instance
    left_to_verify: tuple[str, ...]
    """The parts that evaluation cannot decide. Unless it is empty, nothing is established."""


def check(certificate: Certificate, original: Statement | None = None) -> Checked:
    """Raise Rejected unless the values show what is said. `original` is the ledger's statement."""
    contents = _contents(certificate, original)
    values = _values(certificate, contents)
    left = open_parts(contents.statement, values, certificate.shows)
    for part, reason in left.items():
        if part not in certificate.left_to_verify:
            raise Rejected("wrong value", f"{part} cannot be decided at these values: {reason}")
    recorded = certificate.sha256
    edited = recorded is not None and recorded.values != digests(certificate).values
    for formula, written in certificate.quantities.items():
        if difference := _difference(formula, written, contents, values):
            raise Rejected("wrong value" if edited else "wrong derived quantity", difference)
    if edited:
        raise Rejected("wrong value", "the values are not those that were certified")
    return Checked(contents, values, tuple(left))


def open_parts(statement: Statement, values: Instance, shows: Shows) -> dict[str, str]:
    """Each part that is beyond the evaluator, and why. Raises Rejected if any other is amiss."""
    if shows == "undefined":
        if examine(statement, values).outcome != "undefined":
            raise Rejected("wrong value", "the hypotheses admit no undefined term at these values")
        return {}
    parts = [(h.name, f"the hypothesis {h.name}", h.term, "holds") for h in statement.hypotheses]
    if shows != "hypotheses":
        named = all(witness.name in values for witness in statement.witnesses)
        term = conjunction(statement.conclusions) if named else statement.conclusion
        parts.append((CONCLUSION, CONCLUSION, term, "holds" if shows == "example" else "fails"))
    left = {}
    for name, title, term, expected in parts:
        finding = _finding(term, values)
        if finding.outcome == "undecided":
            left[name] = finding.reason
        elif finding.outcome == "undefined":
            raise Rejected("wrong value", f"in {title}, {finding.term} has no value")
        elif finding.outcome != expected:
            truth = "true, so this is no counterexample" if expected == "fails" else "false"
            raise Rejected("wrong value", f"at these values {title} is {truth}")
    return left


def _finding(term: Term, values: Instance) -> Finding:
    return examine(Statement((), (), (term,)), values)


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
        _compare(contents, original)
    if edited:
        raise Rejected("changed statement", "it, or a definition, is not what was certified")
    return contents


def _compare(contents: Contents, original: Statement) -> None:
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


def _values(certificate: Certificate, contents: Contents) -> Instance:
    statement, written = contents.statement, certificate.values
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
            if not isinstance(variable.sort, FunctionSort):
                evaluate(values[name])
        except InputError as error:
            raise Rejected("wrong value", str(error)) from error
        except (Undefined, Undecided) as error:
            raise Rejected("wrong value", f"{name} cannot be evaluated: {error}") from error
    return values


def _difference(formula: str, written: object, contents: Contents, values: Instance) -> str:
    try:
        term = read_formula(formula, None, contents.names, f"the quantity {formula:.100}")
    except InputError as error:
        raise Rejected("wrong derived quantity", str(error)) from error
    if agrees(written, term, values):
        return ""
    found = measure(term, values)
    given = "none" if found is None else _brief(found)
    return f"{formula} is recorded as {_brief(written)}, but the values give {given}"


def _brief(written: object) -> str:
    text = json.dumps(written)
    return text if len(text) <= 200 else f"{text[:197]}..."
