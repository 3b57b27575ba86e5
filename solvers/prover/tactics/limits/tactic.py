"""Prove a goal about limits: find what each of them is, and leave the rest to other tactics."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakKeyDictionary

from certificates.kernel import rules
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.normal import build
from certificates.language.terms import FALSE, TRUE, Term
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.monomials import positive_form
from solvers.prover.shapes import is_limiting, sums_in, suprema_in, visible
from solvers.prover.tactics.algebra.inference import attempt, need, within
from solvers.prover.tactics.limits import bounding, suprema
from solvers.prover.tactics.limits.constants import Cases, Constants
from solvers.prover.tactics.limits.derivations import plainly
from solvers.prover.tactics.limits.settling import Findings
from solvers.prover.tactics.logic.closing import simplex
from solvers.prover.tactics.logic.substitution import abstracted

Tactic = Callable[[Findings, Goal], Theorem | None]
_MOST_SPLITS = 3
_SECONDS = 2.5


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
    return _once(prover, goal, partial(_by_findings, effort=effort))


def by_suprema(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """A proof that calls the axiom by hand has no use for it."""
    if suprema_in(fact for fact in goal.formulas[1:] if fact.op == "all"):
        return None
    is_existence = (
        goal.target.op == "not" and not positive_form(goal.target) and not is_limiting(goal.target)
    )
    tactic = suprema.by_existence if is_existence else suprema.by_suprema
    return within(
        prover, _SECONDS * effort, partial(_once, prover, goal, partial(tactic, effort=effort))
    )


def _once(prover: Prover, goal: Goal, tactic: Tactic) -> Theorem | None:
    """No target is attacked again from within its own attack."""
    busy = _MEMORIES.setdefault(prover, _Memory()).busy
    if goal.target in busy:
        return None
    busy.add(goal.target)
    try:
        return attempt(partial(_in_cases, prover, goal, tactic, _MOST_SPLITS))
    except KernelError:
        prover.cut["expansions too large to check"] += 1
        return None
    finally:
        busy.remove(goal.target)


def _in_cases(prover: Prover, goal: Goal, tactic: Tactic, splits: int) -> Theorem | None:
    try:
        return tactic(findings_for(prover, goal), goal)
    except Cases as cases:
        proofs = []
        for condition in cases.conditions if splits else ():
            case = goal.knowing(rules.assume(condition))
            numbers = (fact for fact in case.facts if not is_limiting(fact.conclusion))
            absurd = prover.prove(Goal(FALSE).knowing(*numbers), Effort.SIDE)
            found = need(absurd or _in_cases(prover, case, tactic, splits - 1))
            proofs.append(rules.discharge(condition, found))
        return plainly(prover, goal.target, *proofs) if proofs else None


def _by_larger_integrals(findings: Findings, goal: Goal) -> Theorem | None:
    prover, atoms = findings.constants.prover, visible([goal.target], "limit")
    for bound in findings.dominated(atoms[0].args[1]) if len(atoms) == 1 else ():
        limited = [part for part in rules.split(bound) if positive_form(part.conclusion)]
        numbers = (fact for fact in goal.facts if not is_limiting(fact.conclusion))
        there = Goal(goal.target).knowing(*numbers, *limited)
        attack = partial(prover.prove, effort=Effort.STEP)
        if found := simplex(prover, there) or abstracted(prover, there, atoms, attack):
            return prover.remark(found, "compare the integrands")
    return None


def _by_findings(findings: Findings, goal: Goal, effort: Effort) -> Theorem | None:
    prover = findings.constants.prover
    if not is_limiting(goal.target):
        return _from_hypotheses(prover, goal, effort)
    rest, proofs = findings.simplified(goal.target, effort)
    if effort >= Effort.STEP and (found := _by_larger_integrals(findings, goal.aiming(rest))):
        return plainly(prover, goal.target, found, *(proof() for proof in proofs))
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
