"""What a worker makes of one link: the statements to be proved, and where it fails."""

from dataclasses import dataclass, replace

from certificates.language.statements import Statement
from certificates.reading.documents.links import Link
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


@dataclass(frozen=True)
class Prepared:
    screening: Screening
    cases: tuple[Case, ...] = ()
    refutation: Fault | None = None


def prepared(link: Link, kept: Screening | None) -> Prepared:
    screening = kept or screened(link)
    cases, faults = list[Case](), dict[Plan, Fault | None]()
    for plan in screening.plans:
        plain = Plan(plan.definitions, plan.premises)
        if plan.edit and plain not in faults:
            faults[plain] = fault(link, plain)
        if not plan.edit or faults[plain]:
            claim = statement_of(link, plan)
            cases.append(Case(plan, claim.statement, claim.assuming, plan.edit and faults[plain]))
    refutation = screening.refutes and fault(link, screening.refutes)
    screening = replace(
        screening,
        plans=tuple(case.plan for case in cases),
        refutes=refutation and screening.refutes,
    )
    return Prepared(screening, tuple(cases), refutation)
