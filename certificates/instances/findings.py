"""What one instance says about a statement. Only this finds a counterexample to be one."""

from dataclasses import dataclass
from typing import Literal

from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import FUEL, Undefined, evaluate
from certificates.language.models import finite_form
from certificates.language.sorts import FunctionSort, fits
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, conjunction


@dataclass(frozen=True)
class Finding:
    """`excluded`: a hypothesis is false. `holds`, `fails`: all are true, and so is the conclusion,
    or not. `undefined`: none is false, and `term` has no value."""

    outcome: Literal["excluded", "holds", "fails", "undefined", "undecided"]
    hypotheses_hold: bool = False
    term: Term | None = None
    """The false hypothesis, or the term with no value."""
    reason: str = ""


def check_values(variables: tuple[Term, ...], values: Instance) -> None:
    """Raise ValueError unless each variable has a closed value of its own type."""
    for variable in variables:
        value = values.get(variable.name)
        if value is None or value.free or value.loose:
            raise ValueError(f"{variable.name} needs a value")
        if not fits(value.sort, variable.sort):
            raise ValueError(f"{variable.name} must be {variable.sort}, and {value} is not")


def examine(statement: Statement, values: Instance, fuel: int = FUEL) -> Finding:
    """Evaluate a statement at an instance, which may give values to its witnesses too."""
    statement = finite_form(statement)
    check_values(statement.parameters, values)
    try:
        for parameter in statement.parameters:
            if not isinstance(parameter.sort, FunctionSort):
                evaluate(parameter, values, fuel)
    except Undecided as doubt:
        return Finding("undecided", reason=str(doubt))
    findings = [_truth(hypothesis.term, values, fuel) for hypothesis in statement.hypotheses]
    for hypothesis, finding in zip(statement.hypotheses, findings, strict=True):
        if finding.outcome == "fails":
            return Finding("excluded", term=hypothesis.term)
    for outcome in ("undecided", "undefined"):
        for finding in findings:
            if finding.outcome == outcome:
                return Finding(finding.outcome, False, finding.term, finding.reason)
    if statement.witnesses and all(w.name in values for w in statement.witnesses):
        check_values(statement.witnesses, values)
        finding = _truth(conjunction(statement.conclusions), values, fuel)
        if finding.outcome == "fails":
            return Finding("undecided", True, reason="the witness given does not serve")
        return finding
    return _truth(statement.conclusion, values, fuel)


def _truth(formula: Term, values: Instance, fuel: int) -> Finding:
    try:
        return Finding("holds" if evaluate(formula, values, fuel) else "fails", True)
    except Undefined as error:
        return Finding("undefined", True, error.term)
    except Undecided as doubt:
        return Finding("undecided", True, reason=str(doubt))
