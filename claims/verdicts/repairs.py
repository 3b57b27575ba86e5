"""Look for one simple hypothesis under which a false statement can be proved."""

import itertools
import operator
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from certificates.language.instances import examine
from certificates.language.sorts import INT, REAL
from certificates.language.statements import Hypothesis, Instance, Statement
from certificates.language.terms import Term, make, number
from claims.verdicts.schedule import Schedule
from solvers.outcomes import Job

_SECONDS = 1.5
_SECONDS_EACH = 0.5
_SAMPLING_SECONDS = 0.1
_FUEL = 500
_BOUNDS = (
    *[("ne", 0), ("ne", 1), ("ge", -1), ("gt", -1), ("ge", 0), ("gt", 0)],
    *[("le", 1), ("lt", 1), ("ge", 1), ("gt", 1), ("le", 0), ("lt", 0)],
)
"""Of two that imply one another, the weaker comes first."""
_NEARBY = tuple(map(Fraction, "0 1 -1 2 -2 1/2 -1/2 3 10 -10 1/10 -1/10 9/10".split()))


@dataclass(frozen=True)
class _Bound:
    variable: Term
    relation: str
    limit: int

    @property
    def term(self) -> Term:
        return make(self.relation, self.variable, number(self.limit))

    def admits(self, point: Instance) -> bool:
        value = point[self.variable.name]
        if value.op == "number":
            return bool(getattr(operator, self.relation)(value.data, self.limit))
        return examine(Statement((self.variable,), (), (self.term,)), point).outcome == "holds"

    def has_inside(self, point: Instance) -> bool:
        return self.admits(point) and point[self.variable.name] is not number(self.limit)


def _neighbours(scalars: list[Term], point: Instance) -> Iterator[Instance]:
    """The point with one coordinate changed, and then with two."""
    moves = [(v.name, number(x)) for x in _NEARBY for v in scalars if v.sort is REAL or x % 1 == 0]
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
        known = [*instances, *filter(None, [result.outcome.example])]
        # With x >= 0 given, x <= 0 would "repair" the statement by leaving nothing of it.
        if result.verdict == "proved" and any(map(bound.has_inside, known)):
            return str(bound.term)
    return None
