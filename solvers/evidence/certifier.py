"""Turn a solver step into an arithmetic step, from as few of its premises as will do."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from certificates.kernel.evidence import Evidence, Have, Knowledge, Signed
from certificates.kernel.polynomials import TooLarge
from certificates.kernel.rules import Theorem
from certificates.language.terms import Term, conjuncts
from solvers.backends.cores import unsat_core
from solvers.evidence.finder import Finder, GivenUp, refutes, trimmed

_FEW_PREMISES = 3
_MOST_NEAR = 20
_Effort = tuple[int, int]
_QUICK, _THOROUGH = (15_000, 1), (150_000, 2)
"""The work allowed, and the depth of products. Neither depends on the machine's load."""


def _news(p: Term, facts: Iterable[Term]) -> list[Signed]:
    return [*((fact, True) for fact in facts), (p, False)]


def _conclusions(premises: Sequence[Theorem]) -> list[Term]:
    return [premise.conclusion for premise in premises]


def _found(p: Term, facts: Sequence[Term], effort: _Effort, deadline: float) -> Evidence | None:
    """The parts of a conjunction are proved in turn, each with all the work that is allowed."""
    evidence: Evidence = ()
    with suppress(GivenUp, TooLarge):
        for i, part in enumerate(parts := conjuncts(p)):
            found = Finder(_news(part, [*facts, *parts[:i]]), *effort, deadline).evidence()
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
    p, effort = theorem.conclusion, _THOROUGH if thorough else _QUICK
    for premises in _selections(theorem, thorough):
        if (evidence := _found(p, _conclusions(premises), effort, deadline)) is not None:
            return "arithmetic", p, _needed(p, premises, evidence), evidence
    return None


def _needed(p: Term, premises: Sequence[Theorem], evidence: Evidence) -> tuple[Theorem, ...]:
    return trimmed(
        premises, lambda fewer: refutes(Knowledge(), _news(p, _conclusions(fewer)), evidence)
    )
