"""Tactics that are put together from several others, and stand in for a written argument."""

import itertools
from collections.abc import Iterable
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.monomials import tidy
from solvers.prover.shapes import visible
from solvers.prover.tactics.analysis import laws
from solvers.prover.tactics.logic import deduction, primitives, triggers
from solvers.prover.tactics.logic.closing import MEDIUM, SMALL, linear, nonlinear, with_integers
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.logic.substitution import abstracted
from solvers.prover.tactics.sums import (
    classical,
    factor_bounds,
    induction,
    telescoping,
    termwise,
)

FEW_FACTS = 10


def _with_floors(prover: Prover, goal: Goal, steps: int) -> Theorem | None:
    if not visible([goal.target], "floor"):
        return None
    hidden = triggers.special_terms(goal.formulas)
    for a, b in itertools.combinations(prover.first(8, hidden, "functions under a floor"), 2):
        alike = a.op == b.op and list(map(tidy, a.args)) == list(map(tidy, b.args))
        if alike and (same := prover.solve(build("eq", a, b), [])):
            goal = goal.knowing(same)
    return abstracted(prover, goal, hidden, lambda plain: with_integers(prover, plain, steps))


def _closed_with(
    prover: Prover, goal: Goal, facts: Iterable[Theorem], steps: int
) -> Theorem | None:
    """Close the goal with some more facts, and what the library says of all their terms."""
    extra = [deduction.detach(fact, goal) for fact in facts]
    plain = goal.knowing(*extra)
    formulas = [goal.target, *plain.formulas[:0:-1]]
    informed = plain.knowing(*triggers.lemma_instances(prover, formulas, 1))
    informed = informed.knowing(*triggers.constants(informed.formulas, 6))
    return (
        linear(prover, informed, steps)
        or _with_floors(prover, plain, steps)
        or (nonlinear(prover, plain, steps, whole=True) if extra else None)
        or nonlinear(prover, informed, steps, whole=True)
    )


def direct(prover: Prover, goal: Goal) -> Theorem | None:
    """Algebra, with the laws and the plainest bounds of exp, log and powers."""
    if found := deduction.known(goal) or linear(prover, goal, SMALL):
        return found
    if len(goal.facts) <= FEW_FACTS and samples.looks_false(goal):
        return None
    if found := nonlinear(prover, goal, SMALL):
        return found
    if not goal.target.free and (found := rules.compute(goal.target)):
        return found
    algebra = list(laws.algebra(prover, [goal.target]))
    bounds = list(laws.bounds(prover, [goal.target]))
    convex = list(laws.convex_powers(prover, [goal.target]))
    return (
        _closed_with(prover, goal, [], 4 * SMALL)
        or _closed_with(prover, goal, algebra, 4 * SMALL)
        or _closed_with(prover, goal, [*algebra, *bounds], 4 * SMALL)
        or (_closed_with(prover, goal, convex, 4 * SMALL) if convex else None)
    )


def by_canonical_form(prover: Prover, goal: Goal) -> Theorem | None:
    from solvers.prover.tactics.analysis import inequalities  # late, as most goals never get here

    return inequalities.by_canonical_form(prover, goal)


def by_calculus(prover: Prover, goal: Goal) -> Theorem | None:
    from solvers.prover.tactics.analysis import calculus

    return calculus.by_calculus(prover, goal, direct)


def canonically(prover: Prover, goal: Goal) -> Theorem | None:
    if not goal.target.free and (found := rules.compute(goal.target)):
        return found
    found = deduction.known(goal) or linear(prover, goal, SMALL)
    return found or by_canonical_form(prover, goal)


def elementary(prover: Prover, goal: Goal) -> Theorem | None:
    """How a tactic for sums or induction attacks the comparison that it is left with."""
    return canonically(prover, goal) or direct(prover, goal)


def _scalar(prover: Prover, goal: Goal) -> Theorem | None:
    goal = with_instances(goal)
    return elementary(prover, goal) or by_calculus(prover, goal)


def _with_extremes(prover: Prover, goal: Goal) -> Goal:
    return goal.knowing(*primitives.extremes(prover, [goal.target]))


def by_closed_forms(prover: Prover, goal: Goal) -> Theorem | None:
    closed = list(telescoping.closed_forms(prover, goal, partial(direct, prover)))
    closed += laws.algebra(prover, [fact.conclusion for fact in closed])
    found = _closed_with(prover, with_instances(goal), closed, MEDIUM) if closed else None
    return prover.remark(found, "sum in closed form")


def by_induction(prover: Prover, goal: Goal) -> Theorem | None:
    if visible([goal.target], "sum", "prod"):
        return induction.by_induction(prover, _with_extremes(prover, goal), _scalar)
    return induction.by_induction(prover, goal, lambda p, g: direct(p, g) or canonically(p, g))


def by_ratios(prover: Prover, goal: Goal) -> Theorem | None:
    from solvers.prover.tactics.sums import hypergeometric

    return hypergeometric.by_ratios(prover, goal, by_canonical_form)


def by_terms(prover: Prover, goal: Goal) -> Theorem | None:
    goal = _with_extremes(prover, goal)
    attack = partial(termwise.termwise, prover, effort=Effort.STEP)
    return attack(goal) or termwise.by_clearing(prover, goal, attack)


def by_factors(prover: Prover, goal: Goal) -> Theorem | None:
    for facts in factor_bounds.multiplied_facts(prover, goal):
        if found := _closed_with(prover, goal, facts, 4 * SMALL):
            return prover.remark(found, "multiply the bounds on the factors")
    return None


def by_classical_inequality(prover: Prover, goal: Goal) -> Theorem | None:
    goal = _with_extremes(prover, goal)
    return classical.by_classical_inequality(prover, goal, partial(_scalar, prover))


def by_laws(prover: Prover, goal: Goal) -> Theorem | None:
    algebra = laws.algebra(prover, goal.formulas)
    return direct(prover, goal) or _closed_with(prover, goal, algebra, 4 * SMALL)


def by_laws_at_length(prover: Prover, goal: Goal) -> Theorem | None:
    algebra = list(laws.algebra(prover, goal.formulas))
    return nonlinear(prover, goal.knowing(*algebra), 4 * MEDIUM, whole=True) if algebra else None


def by_log_products(prover: Prover, goal: Goal) -> Theorem | None:
    return _closed_with(prover, goal, laws.log_products(prover, goal.formulas), 4 * SMALL)


def by_refinement(prover: Prover, goal: Goal) -> Theorem | None:
    from solvers.prover.tactics.analysis import refinement

    powers = [t for t in triggers.special_terms(goal.formulas) if t.op == "pow"]
    goal = goal.knowing(
        *laws.algebra(prover, goal.formulas),
        *laws.expansions(prover, goal.formulas),
        *(prover.use("power_as_exp", *term.args) for term in powers),
    )
    return refinement.by_refinement(prover, triggers.with_lemmas(prover, goal, rounds=1, wide=True))
