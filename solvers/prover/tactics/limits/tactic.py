"""Prove a goal about limits: find what each of them is, and leave the rest to other tactics."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from certificates.kernel import rules
from certificates.kernel.polynomials import TooLarge
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import FALSE, TRUE, Term
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.monomials import positive_form
from solvers.prover.shapes import is_limiting, sums_in, visible
from solvers.prover.tactics.algebra.inference import Stuck
from solvers.prover.tactics.limits import bounding, suprema
from solvers.prover.tactics.limits.constants import Cases, Constants
from solvers.prover.tactics.limits.derivations import plainly
from solvers.prover.tactics.limits.findings import Findings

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
    findings = findings_for(prover, goal)
    if visible(goal.formulas if positive_form(goal.target) else [goal.target], "supremum"):
        return suprema.by_suprema(findings, goal, effort)
    if not is_limiting(goal.target):
        if any(hint.op == "supremum" for hint in goal.hints) and goal.target.op == "not":
            return suprema.by_existence(findings, goal, effort)
        return _from_hypotheses(prover, goal, effort)
    rest, proofs = findings.simplified(goal.target, effort)
    if (
        (is_limiting(rest) or sums_in([rest]))
        and effort >= Effort.STEP
        and (found := bounding.by_bounds(findings, goal, effort))
    ):
        return found
    found = (
        None
        if rest is goal.target
        else prover.prove(goal.aiming(rest), Effort.GLANCE if rest is FALSE else effort)
    )
    if found is None and goal.target.op == "not" and effort >= Effort.STEP:
        denied = goal.target.args[0]
        clash = _from_hypotheses(prover, goal.knowing(rules.assume(denied)).aiming(FALSE), effort)
        return clash and plainly(prover, goal.target, rules.discharge(denied, clash))
    theorem = found and plainly(prover, goal.target, found, *(proof() for proof in proofs))
    return prover.remark(
        theorem, "expand in powers, logarithms and exponentials, with a bound on the error"
    )


def _from_hypotheses(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """What each hypothesis comes to in the light of the others, and in the limit."""
    plain = [fact for fact in goal.facts if not is_limiting(fact.conclusion)]
    learnt = list(_in_the_limit(findings_for(prover, goal)))
    for fact in (fact for fact in goal.facts if fact not in plain):
        others = findings_for(
            prover, replace(goal, facts=tuple(f for f in goal.facts if f is not fact))
        )
        rest, proofs = others.simplified(fact.conclusion, Effort.GLANCE)
        if rest is not TRUE and not is_limiting(rest):
            learnt.append(plainly(prover, rest, fact, *(proof() for proof in proofs)))
    return prover.prove(Goal(goal.target).knowing(*plain, *learnt), effort) if learnt else None


def _in_the_limit(findings: Findings) -> Iterator[Theorem]:
    """A comparison that holds at every large point holds, weakly, between the limits."""
    frame = findings.study().frame
    for fact in (part for known in frame.facts for part in rules.split(known)):
        comparison = positive_form(fact.conclusion)
        for a, b in (
            (comparison.args, comparison.args[::-1])[: 1 + (comparison.op == "eq")]
            if comparison
            else ()
        ):
            functions = [frame.function(side) for side in (a, b)]
            low, high = map(findings.course, functions)
            if low and high and low.value and high.value:
                late = frame.closed(frame.plainly(build("le", a, b), fact))
                yield findings.use(
                    "limit_order",
                    [*functions, low.value, high.value],
                    late,
                    low.tends(),
                    high.tends(),
                )
