"""Look for one simple hypothesis under which a false statement can be proved."""

import itertools
import operator
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from certificates.instances.findings import examine
from certificates.language.normal import normal
from certificates.language.sorts import INT, REAL
from certificates.language.statements import Hypothesis, Instance, Statement
from certificates.language.terms import Term, conjunction, conjuncts, make, number
from claims.commands.dispatch import Schedule
from solvers.prover.outcomes import Job

_SECONDS = 3.0
_SECONDS_EACH = 2.0
_SAMPLING_SECONDS = 0.1
_FUEL = 500
_BOUNDS = (
    *[("ne", 0), ("ne", 1), ("ge", -1), ("gt", -1), ("ge", 0), ("gt", 0)],
    *[("le", 1), ("lt", 1), ("ge", 1), ("gt", 1), ("le", 0), ("lt", 0)],
)
"""Of two that imply one another, the weaker comes first."""
_NEARBY = tuple(map(Fraction, "0 1 -1 2 -2 1/2 -1/2 3 10 -10 0.1 -0.1 0.9 1e-6 -1e-6".split()))
_OFFSETS = tuple(sign * Fraction(10) ** power for power in (-30, -6, -2, 2, 6) for sign in (1, -1))


@dataclass(frozen=True)
class _Bound:
    variable: Term
    relation: str
    limit: int

    @property
    def term(self) -> Term:
        return make(self.relation, self.variable, number(self.limit))

    def is_twin_of(self, other: "_Bound") -> bool:
        """As x > 0 is of x >= 0."""
        same_side = self.relation[0] == other.relation[0]
        return same_side and self.variable is other.variable and self.limit == other.limit

    def admits(self, point: Instance) -> bool:
        value = point[self.variable.name]
        if value.op == "number":
            return bool(getattr(operator, self.relation)(value.data, self.limit))
        return examine(Statement((self.variable,), (), (self.term,)), point).outcome == "holds"

    def has_inside(self, point: Instance) -> bool:
        """One or two cases at the edge do not count."""
        edge = range(-1, 2) if self.variable.sort is INT else [0]
        value = point[self.variable.name]
        return self.admits(point) and all(value is not number(self.limit + step) for step in edge)

    def has_room(self, statement: Statement) -> bool:
        """Whether the hypotheses about this variable alone let it inside, at some likely value."""
        own = [
            part for part in conjuncts(normal(statement.premise)) if part.free == {self.variable}
        ]
        alone = Statement((self.variable,), (), (conjunction(own),))
        values = (*_NEARBY, *(self.limit + offset for offset in _OFFSETS))
        points = ({self.variable.name: number(x)} for x in values if _fits(self.variable, x))
        return any(
            examine(alone, point, _FUEL).outcome != "fails"
            for point in filter(self.has_inside, points)
        )


def _fits(variable: Term, value: Fraction) -> bool:
    return variable.sort is REAL or value % 1 == 0


def _neighbours(scalars: list[Term], point: Instance) -> Iterator[Instance]:
    """The point with one coordinate changed, and then with two."""
    moves = [(v.name, number(x)) for x in _NEARBY for v in scalars if _fits(v, x)]
    for count in (1, 2):
        for chosen in itertools.combinations(moves, count):
            yield {**point, **dict(chosen)}


def repair(schedule: Schedule, job: Job, point: Instance, deadline: float) -> str | None:
    """A bound on one variable that makes the statement true, and that leaves it some instances."""
    statement, now = job.claim.statement, time.monotonic()
    if statement is None:
        return None
    deadline = min(deadline, now + _SECONDS)
    scalars = [v for v in statement.parameters if v.sort in (INT, REAL)]
    bounds = [_Bound(v, *bound) for bound in _BOUNDS for v in scalars]
    bounds = [b for b in bounds if not b.admits(point) and b.term not in statement.conclusions]
    bounds = [bound for bound in bounds if bound.has_room(statement)]
    instances = []
    for nearby in _neighbours(scalars, point):
        if not bounds or time.monotonic() > now + _SAMPLING_SECONDS:
            break
        if any(bound.admits(nearby) for bound in bounds):
            match examine(statement, nearby, _FUEL).outcome:
                case "fails" | "undefined":
                    bounds = [bound for bound in bounds if not bound.admits(nearby)]
                case "holds":
                    instances.append(nearby)
    while bounds and time.monotonic() < deadline:
        bound = bounds.pop(0)
        hypotheses = (*statement.hypotheses, Hypothesis("repair", bound.term))
        claim = replace(job.claim, statement=replace(statement, hypotheses=hypotheses))
        schedule.attempt(bound, replace(job, claim=claim, seconds=_SECONDS_EACH))
        schedule.finish(deadline)
        result = schedule.result(bound)
        if result.point:
            bounds = [other for other in bounds if not other.admits(result.point)]
        else:  # its strict twin would fare no better
            bounds = [other for other in bounds if not other.is_twin_of(bound)]
        known = [*instances, *filter(None, [result.outcome.example])]
        # With x >= 0 given, x <= 0 would "repair" the statement by leaving nothing of it.
        if result.verdict == "proved" and any(map(bound.has_inside, known)):
            return str(bound.term)
    return None
