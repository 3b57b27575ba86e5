"""Prove a comparison with a bound in place of one of its terms."""

from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.algebra.inference import attempt, evident, need, signed_as
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.analysis.canonical import canonical
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.order.abstraction import by_letters


def without(goal: Goal, *formulas: Term) -> Goal:
    """So that a subgoal does not start on the same facts again."""
    kept = tuple(fact for fact in goal.facts if fact.conclusion not in formulas)
    return Goal(goal.target, kept, goal.hints)


def _simplified(prover: Prover, goal: Goal) -> Theorem:
    """The logarithm of a bound such as a·exp(S) is taken apart first."""
    comparison = need(poly.positive_form(goal.target))
    gap, region = poly.slack(comparison), Region(prover, with_instances(goal))
    equal = attempt(partial(canonical, region, gap)) if visible([gap], "log") else None
    if equal is None or comparison.op == "eq":
        return need(by_letters(prover, region.goal) or prover.prove(goal, Effort.STEP))
    found = need(prover.prove(goal.aiming(build(comparison.op, ZERO, equal[0])), Effort.STEP))
    return region.close(goal.target, signed_as(gap, equal, found, comparison.op))


def through(prover: Prover, goal: Goal, old: Term, new: Term, bound: Theorem) -> Theorem:
    """`bound` compares the two terms. Raises Stuck, also if it compares them the wrong way."""
    enough = replaced(goal.target, old, new)
    signs = (goal.aiming(build("lt", ZERO, *log.args)) for log in visible([goal.target], "log"))
    goal = goal.knowing(*filter(None, (prover.prove(sign, Effort.SIDE) for sign in signs)))
    supposing = with_instances(goal).knowing(bound, rules.assume(enough))
    link = need(prover.prove(supposing, Effort.SIDE) or by_letters(prover, supposing))
    found = _simplified(prover, goal.aiming(enough))
    return evident(goal.target, rules.discharge(enough, link), found)
