"""Turn a solver step into an arithmetic step, from as few of its premises as will do."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from certificates.kernel.evidence import Evidence, Have, Knowledge, Signed
from certificates.kernel.polynomials import TooLarge
from certificates.kernel.rules import Theorem
from certificates.language.terms import Term, conjuncts
from solvers.backends.cores import unsat_core
from solvers.evidence.finder import Finder, GivenUp, refutes, trimmed

_FEW_PREMISES = 3
_MOST_NEAR = 20
_QUICK, _THOROUGH = (15_000, 1, 1.5), (150_000, 2, 15.0)
"""The work allowed, the depth of products, and the seconds of processor time behind the work.
None of them depends on the machine's load."""


def _news(p: Term, facts: Iterable[Term]) -> list[Signed]:
    return [*((fact, True) for fact in facts), (p, False)]


def _conclusions(premises: Sequence[Theorem]) -> list[Term]:
    return [premise.conclusion for premise in premises]


def _found(
    p: Term, facts: Sequence[Term], finder: Callable[[list[Signed]], Finder]
) -> Evidence | None:
    """The parts of a conjunction are proved in turn, each with all the work that is allowed."""
    evidence: Evidence = ()
    with suppress(GivenUp, TooLarge):
        for i, part in enumerate(parts := conjuncts(p)):
            found = finder(_news(part, [*facts, *parts[:i]])).evidence()
            evidence += (Have(part, found),) if len(parts) > 1 else found
        return evidence if refutes(Knowledge(), _news(p, facts), evidence) else None
    return None


def _selections(theorem: Theorem, thorough: bool) -> Iterator[Sequence[Theorem]]:
    """z3's core may do without a premise that spares it a deep search, so more are then tried."""
    p, premises, strategy, budget = theorem.arguments
    more = replace(budget, steps=3 * budget.steps)
    core = unsat_core(p, premises, strategy, more) if len(premises) > _FEW_PREMISES else None
    yield premises if core is None else core
    if core is not None and thorough:
        free = p.free.union(*(fact.free for fact in _conclusions(core)))
        near = [q for q in premises if q.conclusion.free <= free and q.conclusion.op != "all"]
        wider = list(dict.fromkeys([*core, *near[-_MOST_NEAR:]]))
        if len(wider) > len(core):
            yield wider


def certified(theorem: Theorem, deadline: float, thorough: bool) -> tuple[Any, ...] | None:
    """The call of `rules.arithmetic` that proves the same, if evidence is found."""
    p, (work, depth, seconds) = theorem.conclusion, _THOROUGH if thorough else _QUICK
    spent = time.process_time() + seconds

    def is_late() -> bool:
        return time.process_time() > spent or time.monotonic() > deadline

    finder = partial(Finder, work=work, deepest=depth, is_late=is_late)
    for premises in _selections(theorem, thorough):
        if (evidence := _found(p, _conclusions(premises), finder)) is not None:
            return "arithmetic", p, _needed(p, premises, evidence), evidence
    return None


def _needed(p: Term, premises: Sequence[Theorem], evidence: Evidence) -> tuple[Theorem, ...]:
    return trimmed(
        premises, lambda fewer: refutes(Knowledge(), _news(p, _conclusions(fewer)), evidence)
    )
