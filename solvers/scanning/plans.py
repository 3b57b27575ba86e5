"""What screening proposes for a link. It is plain data, so it can be kept, and is only a hint."""

from dataclasses import dataclass
from typing import Literal

from certificates.reading.documents.links import Link
from certificates.reading.documents.premises import Premise, Stated, premises, stated
from certificates.reading.documents.readings import AS_GOOD, Formula, Reading
from solvers.scanning.edits import Edit


@dataclass(frozen=True)
class Plan:
    """What to prove: the link, or else its repair, from these of its facts and signs."""

    definitions: tuple[int, ...] = ()
    premises: tuple[str, ...] = ()
    edit: Edit | None = None
    is_geometric: bool = False
    other: str = ""
    """The reading to take in place of the usual one, or `strict`."""


@dataclass(frozen=True)
class Screening:
    finding: Literal["context", "definition", "unknown", "unread"]
    """What the link is, unless one of the plans is proved."""
    read: str = ""
    needs: str = ""
    reason: str = ""
    notes: tuple[str, ...] = ()
    """What its letters were taken for."""
    plans: tuple[Plan, ...] = ()
    refutes: Plan | None = None
    """The author's own hypotheses, if it may be false under them."""


def reading_of(link: Link, definitions: tuple[int, ...] = (), other: str = "") -> Reading:
    return Reading(link, other, [link.facts[at] for at in definitions if link.facts[at].unfolds])


def chosen(reading: Reading, plan: Plan) -> list[Premise]:
    offered = {premise.key: premise for premise in premises(reading, reading.formula)}
    return [offered[key] for key in plan.premises if key in offered]


def goal_of(reading: Reading, plan: Plan) -> Formula:
    if (edit := plan.edit) is None:
        return reading.formula
    return reading.compared(edit.left, edit.relation, edit.right)


def statement_of(link: Link, plan: Plan) -> Stated:
    reading = reading_of(link, plan.definitions, plan.other if plan.other in AS_GOOD else "")
    taken = chosen(reading, plan)
    return stated(reading, goal_of(reading, plan), taken, plan.is_geometric)
