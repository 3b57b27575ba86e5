"""Prove a goal about limits: find what each of them is, and leave the rest to other tactics."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from certificates.kernel import rules
from certificates.kernel.polynomials import TooLarge
from certificates.kernel.rules import Theorem
from certificates.language.terms import FALSE, Term
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.tactics.limits.constants import Cases, Constants
from solvers.prover.tactics.limits.findings import Findings
from solvers.prover.tactics.limits.inference import Stuck, plainly

_MOST_SPLITS = 3


@dataclass
class _Memory:
    findings: dict[frozenset[Term], Findings] = field(default_factory=dict)
    busy: set[Term] = field(default_factory=set)
    """The targets being worked on."""


_MEMORIES: WeakKeyDictionary[Prover, _Memory] = WeakKeyDictionary()


def findings_for(prover: Prover, goal: Goal) -> Findings:
    known = _MEMORIES.setdefault(prover, _Memory()).findings
    key = frozenset([*goal.formulas[1:], *goal.assumptions])
    if key not in known:
        known[key] = Findings(Constants(prover, goal))
    return known[key]


def by_limits(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    busy = _MEMORIES.setdefault(prover, _Memory()).busy
    if goal.target in busy:
        return None
    busy.add(goal.target)
    try:
        return _in_cases(prover, goal, effort, _MOST_SPLITS)
    except (Stuck, TooLarge):
        return None
    finally:
        busy.remove(goal.target)


def _in_cases(prover: Prover, goal: Goal, effort: Effort, splits: int) -> Theorem | None:
    try:
        return _by_findings(prover, goal, effort)
    except Cases as cases:
        proofs = []
        for condition in cases.conditions if splits else ():
            case = goal.knowing(rules.assume(condition))
            found = prover.prove(case.aiming(FALSE), Effort.SIDE) or _in_cases(
                prover, case, effort, splits - 1
            )
            if found is None:
                return None
            proofs.append(rules.discharge(condition, found))
        return plainly(prover, goal.target, *proofs) if proofs else None


def _by_findings(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    rest, proofs = findings_for(prover, goal).simplified(goal.target, effort)
    if rest is goal.target:
        return None
    found = prover.prove(goal.aiming(rest), Effort.GLANCE if rest is FALSE else effort)
    theorem = found and plainly(prover, goal.target, found, *(proof() for proof in proofs))
    return prover.remark(
        theorem, "expand in powers, logarithms and exponentials, with a bound on the error"
    )
