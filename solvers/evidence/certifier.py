"""Turn a solver step into an arithmetic step, from as few of its premises as will do."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from certificates.kernel.evidence import Evidence, Knowledge, Signed
from certificates.kernel.polynomials import TooLarge
from certificates.kernel.rules import Theorem
from certificates.language.normal import normal
from certificates.language.terms import Term
from solvers.backends.cores import unsat_core
from solvers.evidence.finder import Finder, GivenUp, refutes, trimmed

_FEW_PREMISES = 3
_QUICK, _THOROUGH = (15_000, 1), (150_000, 2)
"""The work allowed, and the depth of products. Neither depends on the machine's load."""


def _news(p: Term, premises: Sequence[Theorem]) -> list[Signed]:
    return [*((premise.conclusion, True) for premise in premises), (normal(p), False)]


def _found(
    p: Term, premises: Sequence[Theorem], effort: tuple[int, int], deadline: float
) -> Evidence | None:
    with suppress(GivenUp, TooLarge):
        evidence = Finder(_news(p, premises), *effort, deadline).evidence()
        return evidence if refutes(Knowledge(), _news(p, premises), evidence) else None
    return None


def certified(theorem: Theorem, deadline: float, thorough: bool) -> tuple[Any, ...] | None:
    """The call of `rules.arithmetic` that proves the same, if evidence is found."""
    p, premises, strategy, budget = theorem.arguments
    if len(premises) > _FEW_PREMISES:
        core = unsat_core(p, premises, strategy, replace(budget, steps=3 * budget.steps))
        premises = premises if core is None else core
    evidence = _found(p, premises, _THOROUGH if thorough else _QUICK, deadline)
    if evidence is None:
        return None
    needed = trimmed(premises, lambda fewer: refutes(Knowledge(), _news(p, fewer), evidence))
    return "arithmetic", p, needed, evidence
