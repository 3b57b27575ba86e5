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


def prepared(link: Link, kept: Screening | None) -> Prepared:
    screening = kept or screened(link)
    cases, faults = list[Case](), dict[Plan, Fault | None]()
    for plan in screening.plans:
        if plan.other == "strict":
            if found := strictly(link):
                cases.append(
                    Case(plan, found.statement, found.assuming, None, _is_final(link, found))
                )
            continue
        plain = Plan(plan.definitions, plan.premises)
        if plan.edit and plain not in faults:
            faults[plain] = fault(link, plain)
        if not plan.edit or faults[plain]:
            claim = statement_of(link, plan)
            cases.append(Case(plan, claim.statement, claim.assuming, plan.edit and faults[plain]))
    refutation = screening.refutes and fault(link, screening.refutes)
    if not cases and any(plan.edit for plan in screening.plans):
        screening = replace(screening, finding="context", reason="")
    screening = replace(
        screening,
        plans=tuple(case.plan for case in cases),
        refutes=refutation and screening.refutes,
    )
    return Prepared(screening, tuple(cases), refutation)
