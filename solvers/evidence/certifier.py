"""Turn a solver step into an arithmetic step, from as few of its premises as will do."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from certificates.kernel.evidence import Evidence, Have, Knowledge, Signed
from certificates.kernel.polynomials import TooLarge
from certificates.kernel.rules import Theorem
from certificates.language.terms import Term, conjuncts
from solvers.backends.cores import unsat_core
from solvers.evidence.finder import Finder, GivenUp, refutes, trimmed

_FEW_PREMISES = 3
_MOST_NEAR = 20
_MOST_TO_SHED = 40


@dataclass(frozen=True)
class _Effort:
    """None of this depends on the machine's load."""

    work: int
    depth: int
    """Of products."""
    seconds: float
    """The processor time that stands behind the work."""


_QUICK, _THOROUGH = _Effort(15_000, 1, 1.5), _Effort(150_000, 2, 7.0)


def _news(p: Term, facts: Iterable[Term]) -> list[Signed]:
    return [*((fact, True) for fact in facts), (p, False)]


def _conclusions(premises: Sequence[Theorem]) -> list[Term]:
    return [premise.conclusion for premise in premises]


def _found(p: Term, facts: Sequence[Term], effort: _Effort, deadline: float) -> Evidence | None:
    """The parts of a conjunction are proved in turn, each with all the work that is allowed."""
    spent = time.process_time() + effort.seconds

    def is_late() -> bool:
        return time.process_time() > spent or time.monotonic() > deadline

    evidence: Evidence = ()
    with suppress(GivenUp, TooLarge):
        for i, part in enumerate(parts := conjuncts(p)):
            news = _news(part, [*facts, *parts[:i]])
            found = Finder(news, effort.work, effort.depth, is_late).evidence()
            evidence += (Have(part, found),) if len(parts) > 1 else found
        return evidence if refutes(Knowledge(), _news(p, facts), evidence) else None
    return None


def _attempts(theorem: Theorem, deadline: float) -> Iterator[tuple[Sequence[Theorem], _Effort]]:
    """z3's core may hold much that it did not need, or lack what would spare a deep search."""
    p, premises, strategy, budget = theorem.arguments
    budget = replace(budget, steps=3 * budget.steps)
    core = unsat_core(p, premises, strategy, budget) if len(premises) > _FEW_PREMISES else None
    yield (least := premises if core is None else core), _QUICK
    longest_first = sorted(least, key=lambda premise: -premise.conclusion.length)
    spent = time.process_time() + _QUICK.seconds
    for premise in longest_first if len(least) <= _MOST_TO_SHED else ():
        if premise in least and time.process_time() < spent and time.monotonic() < deadline:
            others = [other for other in least if other is not premise]
            least = unsat_core(p, others, strategy, budget) or least
    yield least, _THOROUGH
    free = p.free.union(*(fact.free for fact in _conclusions(least)))
    near = [q for q in premises if q.conclusion.free <= free and q.conclusion.op != "all"]
    if len(wider := list(dict.fromkeys([*least, *near[-_MOST_NEAR:]]))) > len(least):
        yield wider, _QUICK


def certified(theorem: Theorem, deadline: float, thorough: bool) -> tuple[Any, ...] | None:
    """The call of `rules.arithmetic` that proves the same, if evidence is found."""
    p = theorem.conclusion
    for premises, effort in islice(_attempts(theorem, deadline), None if thorough else 1):
        if (evidence := _found(p, _conclusions(premises), effort, deadline)) is not None:
            return "arithmetic", p, _needed(p, premises, evidence), evidence
    return None


def _needed(p: Term, premises: Sequence[Theorem], evidence: Evidence) -> tuple[Theorem, ...]:
    return trimmed(
        premises, lambda fewer: refutes(Knowledge(), _news(p, _conclusions(fewer)), evidence)
    )
