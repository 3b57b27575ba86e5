"""Search for an instance of a statement. Floats and z3 suggest points; the evaluator decides."""

from collections.abc import Sequence
from dataclasses import dataclass

from certificates.instances.findings import Finding, examine
from certificates.language import limits
from certificates.language.models import finite_form
from certificates.language.statements import Instance, Statement
from solvers.search.coins import OPEN, QUICK, STOCKED, Layout, tossings
from solvers.search.landscape import Landscape, Wanted, target_of
from solvers.search.referee import Found, Referee
from solvers.search.rounds import EFFORTS, GLIMPSE, Effort, Schedule
from solvers.search.work import Work

__all__ = ["Search", "Wanted", "find"]


@dataclass(frozen=True)
class Search:
    instance: Instance | None
    """Only ever one that the exact evaluator has confirmed."""
    finding: Finding | None
    tried: int
    closest: Instance | None
    """With no counterexample, the point that met the hypotheses with the least margin."""
    margin: float | None
    """The gap there between the two sides of the conclusion's tightest comparison, in floats."""
    candidates: tuple[Instance, ...]
    """Points that look right, but that the evaluator could not decide."""


def find(statement: Statement, wanted: Wanted, effort: int, deadline: float) -> Search:
    """Look for a point where the statement fails or has no value, or where its hypotheses hold.

    The efforts 0, 1 and 2 each take about ten times the one before. Until `deadline`, a reading of
    `time.monotonic()`, work is counted in steps, so the same call gives the same result.
    """
    limits.make_room()
    plan = EFFORTS[effort]
    stocked = [(STOCKED if effort else QUICK, GLIMPSE if effort < 2 else EFFORTS[0])]
    on_coins = [*stocked, (OPEN, EFFORTS[effort - 1])] if effort else stocked
    # Blind search finds the simplest instances, but beyond its lowest effort it finds few others.
    if effort and (tossed := _on_coins(statement, wanted, on_coins, deadline)):
        return tossed
    search = _searched(finite_form(statement), wanted, plan, deadline)
    if effort or search.instance is not None:
        return search
    return _on_coins(statement, wanted, on_coins, deadline) or search


def _on_coins(
    statement: Statement,
    wanted: Wanted,
    plans: Sequence[tuple[Sequence[Layout], Effort]],
    deadline: float,
) -> Search | None:
    for layouts, plan in plans:
        for tossed in tossings(statement, layouts, is_total=wanted != "undefined"):
            found = _searched(tossed.statement, wanted, plan, deadline)
            if found.instance is not None:
                instance = tossed.instance(statement, found.instance)
                finding = examine(statement, instance)
                is_met = finding.hypotheses_hold and wanted == "satisfied"
                if is_met or finding.outcome in (wanted, "undefined"):
                    return Search(instance, finding, found.tried, None, None, ())
    return None


def _searched(statement: Statement, wanted: Wanted, plan: Effort, deadline: float) -> Search:
    landscape = Landscape(
        target_of(statement, wanted), wanted, Work(0, deadline), plan.reach, plan.seed
    )
    referee = Referee(statement, wanted, landscape)
    try:
        Schedule(referee, plan).run()
    except Found as found:
        return Search(found.instance, found.finding, landscape.tried, None, None, ())
    closest = referee.instance(referee.closest.cells) if referee.closest else None
    return Search(None, None, landscape.tried, closest, referee.margin, tuple(referee.candidates))
