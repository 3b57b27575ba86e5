"""What a worker makes of one link: the statements to be proved, and where it fails."""

import re
from dataclasses import dataclass, replace

from certificates.language.statements import Statement
from certificates.reading.documents.links import Link
from certificates.reading.documents.strictly import Strict, strictly
from solvers.scanning.faults import Fault, fault
from solvers.scanning.plans import Plan, Screening, statement_of
from solvers.scanning.screening import screened


@dataclass(frozen=True)
class Case:
    """If the statement is proved, the link follows or, with a fault, is doubtful."""

    plan: Plan
    statement: Statement
    assuming: tuple[str | int, ...]
    fault: Fault | None = None
    is_final: bool = False
    """Whether the link is refuted if the statement is."""


@dataclass(frozen=True)
class Prepared:
    screening: Screening
    cases: tuple[Case, ...] = ()
    refutation: Fault | None = None


def _is_final(link: Link, strict: Strict) -> bool:
    """A decimal may be rounded, and a logarithm may be to another base."""
    is_loose = re.search(r"\d\.\d|\\log(?! ?_)", link.latex)
    return strict.is_whole and link.role in ("step", "claim") and not is_loose


def _case(link: Link, plan: Plan) -> Case | None:
    if plan.other == "strict":
        if (strict := strictly(link, plan.premises)) is None:
            return None
        return Case(plan, strict.statement, strict.assuming, None, _is_final(link, strict))
    failing = fault(link, plan) if plan.edit else None
    if plan.edit and not failing:
        return None
    claim = statement_of(link, plan)
    return Case(plan, claim.statement, claim.assuming, failing)


def prepared(link: Link, kept: Screening | None) -> Prepared:
    screening = kept or screened(link)
    cases = tuple(case for plan in screening.plans if (case := _case(link, plan)))
    refutation = fault(link, screening.refutes) if screening.refutes else None
    if any(plan.edit for plan in screening.plans) and not any(case.fault for case in cases):
        screening = replace(screening, finding="context", reason="")
    plans, refutes = tuple(case.plan for case in cases), screening.refutes if refutation else None
    return Prepared(replace(screening, plans=plans, refutes=refutes), cases, refutation)
