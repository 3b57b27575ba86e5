"""The tactics that stand in for a written argument, and the order in which they are tried."""

import itertools
from collections.abc import Iterable, Iterator
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import INT
from certificates.language.terms import ZERO
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.tactics.algebra import high_powers, residues
from solvers.prover.tactics.algebra.closing import MEDIUM, SMALL, linear, nonlinear, with_integers
from solvers.prover.tactics.algebra.polynomials import tidy
from solvers.prover.tactics.analysis import calculus, exponentials, laws, refinement
from solvers.prover.tactics.logic import deduction, induction, primitives, triggers
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.logic.substitution import abstracted
from solvers.prover.tactics.sums import classical, descents, linearity, telescoping, termwise

FEW_FACTS = 10


def _with_floors(prover: Prover, goal: Goal, steps: int) -> Theorem | None:
    if not linearity.visible([goal.target], "floor"):
        return None
    hidden = triggers.special_terms(goal.formulas)
    for a, b in itertools.combinations(hidden[:8], 2):
        alike = a.op == b.op and list(map(tidy, a.args)) == list(map(tidy, b.args))
        if alike and (same := prover.solve(build("eq", a, b), [])):
            goal = goal.knowing(same)
    return abstracted(prover, goal, hidden, lambda plain: with_integers(prover, plain, steps))


def _with_gaps(prover: Prover, goal: Goal) -> Theorem | None:
    """nlsat works over the reals, so it is told that no integer lies next to a floor."""
    floors = linearity.visible(goal.formulas, "floor")[:3]
    sides = (
        side for part in linearity.visible(goal.formulas, "lt", "le", "eq") for side in part.args
    )
    integers = list(dict.fromkeys([*floors, *(s for s in sides if s.sort is INT), ZERO]))[:8]
    orders = (build("or", build("le", n, f), build("lt", f, n)) for f in floors for n in integers)
    gaps = prover.solve(build("and", *orders), []) if floors else None
    return gaps and nonlinear(prover, goal.knowing(gaps), MEDIUM, whole=True)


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


def _direct(prover: Prover, goal: Goal) -> Theorem | None:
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


def _scalar(prover: Prover, goal: Goal) -> Theorem | None:
    goal = with_instances(goal)
    return _direct(prover, goal) or calculus.by_calculus(prover, goal, _direct)


def arguments(prover: Prover, goal: Goal) -> Iterator[Theorem | None]:
    """One attempt after another, each a theorem or None."""
    near = with_instances(goal)
    yield descents.by_descent(prover, goal)
    if linearity.visible([goal.target], "sum", "prod"):
        goal = goal.knowing(*primitives.extremes(prover, [goal.target]))
        if closed := list(telescoping.closed_forms(prover, goal, partial(_direct, prover))):
            closed += laws.algebra(prover, [fact.conclusion for fact in closed])
            yield prover.remark(_closed_with(prover, near, closed, MEDIUM), "sum in closed form")
        if inductive := induction.has_running_total(goal.target):
            yield induction.by_induction(prover, goal, _scalar)
        yield termwise.termwise(prover, goal, Effort.STEP)
        yield classical.by_classical_inequality(prover, goal, partial(_scalar, prover))
        yield exponentials.by_exponentials(prover, goal)
        yield None if inductive else induction.by_induction(prover, goal, _scalar)
        return
    yield with_integers(prover, near, MEDIUM)
    yield _with_gaps(prover, near)
    yield residues.by_residues(prover, near)
    yield high_powers.by_order_of_powers(prover, near, degree=5)
    if not triggers.special_terms(near.formulas):
        yield induction.by_induction(prover, goal, _direct)
        return
    algebra = list(laws.algebra(prover, near.formulas))
    yield _direct(prover, near) or _closed_with(prover, near, algebra, 4 * SMALL)
    yield calculus.by_calculus(prover, near, _direct)
    yield exponentials.by_exponentials(prover, near)
    yield induction.by_induction(prover, goal, _direct)
    yield _closed_with(prover, near, laws.log_products(prover, near.formulas), 4 * SMALL)
    if doubled := list(laws.doubled_tangents(prover, near.formulas)):
        yield prover.remark(
            _closed_with(prover, near, doubled, 4 * SMALL),
            "bound one log by its tangent at twice the argument of another",
        )
    lawful = near.knowing(*algebra, *laws.expansions(prover, near.formulas))
    powers = [t for t in triggers.special_terms(near.formulas) if t.op == "pow"]
    lawful = lawful.knowing(*(prover.use("power_as_exp", *term.args) for term in powers))
    yield refinement.by_refinement(
        prover, triggers.with_lemmas(prover, lawful, rounds=1, wide=True)
    )
    yield nonlinear(prover, near.knowing(*algebra), 4 * MEDIUM, whole=True) if algebra else None
