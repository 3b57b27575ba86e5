"""A point at which a link is false, simple enough to check by eye, and confirmed exactly."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from certificates.instances.values import Json
from certificates.kernel.awards import Award, award
from certificates.kernel.rules import KernelError
from certificates.reading.documents.links import Link
from certificates.reading.documents.premises import stated
from certificates.reading.documents.stand_ins import Unknowns, filled
from solvers.scanning.plans import Plan, chosen, reading_of
from solvers.scanning.random_points import ARRAY, Budget, Regime, Spent
from solvers.scanning.trials import Trial
from solvers.search.cells import Cells, instance_at, rational

_STEPS = 1_000_000
_ROUNDS: tuple[tuple[Regime, int], ...] = ("simple", 60), ("any", 100), ("small", 20), ("large", 20)
_CHECKS = 8


@dataclass(frozen=True)
class Fault:
    award: Award
    """The exact evaluator's."""
    values: dict[str, Json]
    assuming: tuple[str | int, ...]


def _named(name: str, arguments: tuple[Any, ...]) -> str:
    return filled(
        name.replace("@#", "(ω = #)"), [str(rational(a)) if a else "0" for a in arguments]
    )


def _written(cells: Cells, read: Cells, unknowns: Unknowns) -> dict[str, Json]:
    """Each unknown's value. Vectors and matrices stand in for the products that they give."""
    found: dict[str, Json] = {}
    arrays: dict[str, dict[tuple[int, int], str]] = {}
    factors = {f.name for cell in read for f in unknowns.words.get(cell[0], ())}
    for cell, value in (pair for pair in cells.items() if pair[1] is not False):
        text = str(rational(value)) if value else "0"
        if cell[0] == ARRAY and cell[1] in factors:
            arrays.setdefault(_named(cell[1], cell[2]), {})[cell[3], cell[4]] = text
        elif cell in read and unknowns.roles.get(cell[0]) not in ("product", "outcomes", None):
            found[_named(cell[0], cell[1] if cell[1:] else ())] = text
    for name, entries in arrays.items():
        rows = [[entries[at] for at in sorted(entries) if at[0] == i] for i in (0, 1)]
        found[name] = [row[0] if len(row) == 1 else list[Json](row) for row in rows]
    return dict(sorted(found.items()))


def _rounded(cells: Mapping[Any, Any]) -> Cells:
    return {
        cell: float(f"{value:.2g}") if isinstance(value, float) else value
        for cell, value in cells.items()
    }


def fault(link: Link, plan: Plan) -> Fault | None:
    """One at which the plan's premises hold, and the link as it is written does not."""
    reading = reading_of(link, plan.definitions)
    taken, trial = chosen(reading, plan), Trial(reading, Budget(_STEPS))
    claim, sampler = stated(reading, trial.goal, taken), trial.sampler

    def failing() -> Iterator[Cells]:
        for regime, count in _ROUNDS:
            for cells in trial.points(trial.goal, taken, count, regime):
                if sampler.holds(trial.goal.term, cells) is False:
                    yield from (sampler.without_products(_rounded(cells)), cells)

    with suppress(Spent):
        for _, cells in zip(range(2 * _CHECKS), failing(), strict=False):
            read: Cells = {}
            for term in claim.terms:
                sampler.holds(term, cells)
                read |= sampler.machine.read
            raw = instance_at(list(claim.names), cells)
            values = {new.name: raw[old.name] for old, new in claim.names.items()}
            with suppress(KernelError):
                refuted = award("refuted", claim.statement, values=values)
                return Fault(refuted, _written(cells, read, reading.unknowns), claim.assuming)
    return None
