"""The order in which tactics are tried: what is cheap and often works comes first."""

from collections.abc import Iterable, Iterator
from functools import partial

from certificates.language.sorts import INT, fits
from certificates.language.terms import conjuncts
from solvers.kernel import rules
from solvers.kernel.rules import Theorem
from solvers.tactics import (
    calculus,
    classical,
    high_powers,
    induction,
    laws,
    logic,
    primitives,
    refinement,
    residues,
    samples,
    sums,
    telescoping,
    termwise,
    triggers,
)
from solvers.tactics.arithmetic import linear, nonlinear, with_integers
from solvers.tactics.goals import Effort, Goal, Prover
from solvers.tactics.polynomials import TooLarge
from solvers.tactics.quantifiers import CLOSE, WIDE, with_instances
from solvers.tactics.substitution import abstracted

_FEW_QUANTIFIERS, _FEW_FACTS = 4, 10
_SMALL, _MEDIUM, _LARGE = 12_000, 150_000, 2_000_000
"""Budgets for one nonlinear query."""


def prove(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """A theorem whose conclusion is the goal's target, if one is found with this effort."""
    if found := logic.known(goal):
        return found
    if not goal.target.free and (found := rules.compute(goal.target, fuel=2_000_000)):
        return found
    parts = conjuncts(goal.target)
    if (
        len(parts) > 1
        and all(part.op != "all" for part in parts)
        and (found := linear(prover, goal))
    ):
        return found
    return logic.take_apart(prover, goal, lambda part: _first(prover, part, effort))


def _first(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    try:
        return next(filter(None, _attempts(prover, goal, effort)), None)
    except TooLarge:
        return nonlinear(prover, goal, _LARGE if effort >= Effort.STEP else _SMALL)


def _witnesses(prover: Prover, goal: Goal, effort: Effort) -> Iterator[Theorem | None]:
    if quantifier := logic.existential(goal.target):
        sort = logic.member_sort(quantifier[0])
        for hint in [hint for hint in goal.hints[::-1] if fits(hint.sort, sort)][:3]:
            yield logic.exhibit(prover, goal, [hint], lambda inner: prove(prover, inner, effort))


def _attempts(prover: Prover, goal: Goal, effort: Effort) -> Iterator[Theorem | None]:
    target, recent = [goal.target], goal.formulas[:0:-1][:6]
    few = len(goal.facts) <= _FEW_FACTS
    yield high_powers.by_order_of_powers(prover, goal, degree=10)
    yield linear(prover, goal)
    if not goal.target.free:
        yield rules.compute(goal.target, fuel=2_000_000)
    quantifier = logic.existential(goal.target)
    if quantifier and logic.member_sort(quantifier[0]) is not INT:
        yield from _witnesses(prover, goal, Effort.GLANCE)
    leads = [*primitives.extremes(prover, target), *primitives.same_arguments(goal)]
    if sum(formula.op == "all" for formula in goal.formulas) > _FEW_QUANTIFIERS:
        yield linear(prover, with_instances(goal, leads, CLOSE))
    near = with_instances(goal, leads)
    yield linear(prover, near)
    if effort is Effort.GLANCE:
        return

    has_sums = bool(sums.visible(target, "sum", "prod"))
    if has_sums or sums.sums_in(recent[:2]):
        near = near.knowing(*primitives.last_terms(prover, target))
        yield linear(prover, near)
        related = [f for f in near.formulas[::-1] if f.op != "all" and sums.sums_in([f])][:10]
        near = near.knowing(*sums.normal_forms(prover, [*target, *recent, *related]), *goal.facts)
        yield linear(prover, near)
    if has_sums:
        summed = termwise.summed_facts(prover, goal, 1)
        forms = sums.normal_forms(prover, [fact.conclusion for fact in summed])
        near = near.knowing(*forms, *summed)
        yield linear(prover, near)
        yield termwise.termwise(prover, goal, Effort.GLANCE)
    informed = triggers.with_lemmas(prover, near, rounds=1, wide=False)
    yield linear(prover, informed)
    yield nonlinear(prover, near, _SMALL)
    if has_sums:
        yield termwise.termwise(prover, goal, Effort.SIDE)
        yield termwise.factorwise(prover, goal, Effort.SIDE)
    yield nonlinear(prover, informed, _SMALL)
    wide = with_instances(near, primitives.extremes(prover, recent), WIDE)
    yield linear(prover, wide)
    if effort is Effort.SIDE:
        return

    yield from _witnesses(prover, goal, Effort.SIDE)
    if has_sums:
        extra = [
            *termwise.signs(prover, goal),
            *sums.exchanges(prover, goal),
            *termwise.summed_facts(prover, goal, 4),
            *primitives.last_terms(prover, [*target, *recent], always=True),
        ]
        forms = sums.normal_forms(prover, [*(fact.conclusion for fact in extra), *goal.formulas])
        wide = wide.knowing(*forms, *extra, *goal.facts)
        yield linear(prover, wide)
    informed = triggers.with_lemmas(prover, wide, rounds=2, wide=True)
    yield linear(prover, informed)
    # With few facts the goal is likely a whole problem; with many, one step of a long proof.
    if few:
        yield from _analysis(prover, goal)
    yield nonlinear(prover, informed, _SMALL)
    yield nonlinear(prover, near, _MEDIUM)
    yield nonlinear(prover, informed, _MEDIUM)
    if not few:
        yield from _analysis(prover, goal)
    if effort is Effort.FULL:
        yield nonlinear(prover, near, _LARGE)
        yield nonlinear(prover, informed, _LARGE)


def _with_floors(prover: Prover, goal: Goal, steps: int) -> Theorem | None:
    if not sums.visible([goal.target], "floor"):
        return None
    hidden = triggers.special_terms(goal.formulas)
    return abstracted(prover, goal, hidden, lambda plain: with_integers(prover, plain, steps))


def _closed_with(
    prover: Prover, goal: Goal, facts: Iterable[Theorem], steps: int
) -> Theorem | None:
    """Close the goal with some more facts, and what the library says of all their terms."""
    extra = [logic.detach(fact, goal) for fact in facts]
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
    if found := logic.known(goal) or linear(prover, goal, _SMALL):
        return found
    if len(goal.facts) <= _FEW_FACTS and samples.looks_false(goal):
        return None
    if found := nonlinear(prover, goal, _SMALL):
        return found
    if not goal.target.free and (found := rules.compute(goal.target)):
        return found
    algebra = list(laws.algebra(prover, [goal.target]))
    bounds = list(laws.bounds(prover, [goal.target]))
    return (
        _closed_with(prover, goal, [], 4 * _SMALL)
        or _closed_with(prover, goal, algebra, 4 * _SMALL)
        or _closed_with(prover, goal, [*algebra, *bounds], 4 * _SMALL)
    )


def _scalar(prover: Prover, goal: Goal) -> Theorem | None:
    goal = with_instances(goal)
    return _direct(prover, goal) or calculus.by_calculus(prover, goal, _direct)


def _analysis(prover: Prover, goal: Goal) -> Iterator[Theorem | None]:
    """The tactics that stand in for an argument."""
    near = with_instances(goal)
    if sums.visible([goal.target], "sum", "prod"):
        if closed := list(telescoping.closed_forms(prover, goal, partial(_direct, prover))):
            closed += laws.algebra(prover, [fact.conclusion for fact in closed])
            yield prover.remark(_closed_with(prover, near, closed, _MEDIUM), "sum in closed form")
        yield termwise.termwise(prover, goal, Effort.STEP)
        yield classical.by_classical_inequality(prover, goal, partial(_scalar, prover))
        yield induction.by_induction(prover, goal, _scalar)
        return
    yield with_integers(prover, near, _MEDIUM)
    yield residues.by_residues(prover, near)
    yield high_powers.by_order_of_powers(prover, near, degree=5)
    if not triggers.special_terms(near.formulas):
        return
    algebra = list(laws.algebra(prover, near.formulas))
    yield _direct(prover, near) or _closed_with(prover, near, algebra, 4 * _SMALL)
    yield calculus.by_calculus(prover, near, _direct)
    yield induction.by_induction(prover, goal, _direct)
    yield _closed_with(prover, near, laws.log_products(prover, near.formulas), 4 * _SMALL)
    lawful = near.knowing(*algebra, *laws.expansions(prover, near.formulas))
    powers = [t for t in triggers.special_terms(near.formulas) if t.op == "pow"]
    lawful = lawful.knowing(*(prover.use("power_as_exp", *term.args) for term in powers))
    yield refinement.by_refinement(
        prover, triggers.with_lemmas(prover, lawful, rounds=1, wide=True)
    )
    yield nonlinear(prover, near.knowing(*algebra), 4 * _MEDIUM, whole=True) if algebra else None
