"""The order in which tactics are tried: what is cheap and often works comes first."""

from collections.abc import Iterator

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.sorts import INT, fits
from certificates.language.terms import conjuncts
from solvers.prover.arguments import FEW_FACTS, arguments
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.tactics.algebra import high_powers
from solvers.prover.tactics.algebra.closing import (
    LARGE,
    MEDIUM,
    SMALL,
    by_bounds,
    linear,
    mentions_new_entry,
    nonlinear,
)
from solvers.prover.tactics.algebra.polynomials import TooLarge
from solvers.prover.tactics.logic import deduction, primitives, triggers
from solvers.prover.tactics.logic.quantifiers import CLOSE, WIDE, with_instances
from solvers.prover.tactics.sums import linearity, termwise

_FEW_QUANTIFIERS = 4


def prove(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """A theorem whose conclusion is the goal's target, if one is found with this effort."""
    if found := deduction.known(goal):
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
    return deduction.take_apart(prover, goal, lambda part: _first(prover, part, effort))


def _first(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    try:
        return next(filter(None, _attempts(prover, goal, effort)), None)
    except TooLarge:
        return nonlinear(prover, goal, LARGE if effort >= Effort.STEP else SMALL)


def _witnesses(prover: Prover, goal: Goal, effort: Effort) -> Iterator[Theorem | None]:
    if quantifier := deduction.existential(goal.target):
        sort = deduction.member_sort(quantifier[0])
        for hint in [hint for hint in goal.hints[::-1] if fits(hint.sort, sort)][:3]:
            yield deduction.exhibit(
                prover, goal, [hint], lambda inner: prove(prover, inner, effort)
            )


def _attempts(prover: Prover, goal: Goal, effort: Effort) -> Iterator[Theorem | None]:
    target, recent = [goal.target], goal.formulas[:0:-1][:6]
    few = len(goal.facts) <= FEW_FACTS
    yield high_powers.by_order_of_powers(prover, goal, degree=10)
    crowded = sum(formula.op == "all" for formula in goal.formulas) > _FEW_QUANTIFIERS
    yield None if few else by_bounds(prover, goal)
    yield None if crowded and mentions_new_entry(goal) else linear(prover, goal)
    if not goal.target.free:
        yield rules.compute(goal.target, fuel=2_000_000)
    quantifier = deduction.existential(goal.target)
    if quantifier and deduction.member_sort(quantifier[0]) is not INT:
        yield from _witnesses(prover, goal, Effort.GLANCE)
    leads = [*primitives.extremes(prover, target), *primitives.same_arguments(goal)]
    if crowded:
        yield linear(prover, with_instances(goal, leads, CLOSE))
    near = with_instances(goal, leads)
    yield linear(prover, near)
    if effort is Effort.GLANCE:
        return

    has_sums = bool(linearity.visible(target, "sum", "prod"))
    if has_sums or linearity.sums_in(recent[:2]):
        near = near.knowing(*primitives.last_terms(prover, target))
        yield linear(prover, near)
        related = [f for f in near.formulas[::-1] if f.op != "all" and linearity.sums_in([f])][:10]
        near = near.knowing(
            *linearity.normal_forms(prover, [*target, *recent, *related]), *goal.facts
        )
        yield linear(prover, near)
    if has_sums:
        summed = termwise.summed_facts(prover, goal, 1)
        forms = linearity.normal_forms(prover, [fact.conclusion for fact in summed])
        near = near.knowing(*forms, *summed)
        yield linear(prover, near)
        yield termwise.termwise(prover, goal, Effort.GLANCE)
    informed = triggers.with_lemmas(prover, near, rounds=1, wide=False)
    yield linear(prover, informed)
    yield nonlinear(prover, near, SMALL)
    if has_sums:
        yield termwise.termwise(prover, goal, Effort.SIDE)
        yield termwise.factorwise(prover, goal, Effort.SIDE)
    yield nonlinear(prover, informed, SMALL)
    wide = with_instances(near, primitives.extremes(prover, recent), WIDE)
    yield linear(prover, wide)
    if effort is Effort.SIDE:
        return

    yield from _witnesses(prover, goal, Effort.SIDE)
    if has_sums:
        extra = [
            *termwise.signs(prover, goal),
            *linearity.exchanges(prover, goal),
            *termwise.summed_facts(prover, goal, 4),
            *primitives.last_terms(prover, [*target, *recent], always=True),
        ]
        forms = linearity.normal_forms(
            prover, [*(fact.conclusion for fact in extra), *goal.formulas]
        )
        wide = wide.knowing(*forms, *extra, *goal.facts)
        yield linear(prover, wide)
    informed = triggers.with_lemmas(prover, wide, rounds=2, wide=True)
    yield linear(prover, informed)
    # With few facts the goal is likely a whole problem; with many, one step of a long proof.
    if few:
        yield from arguments(prover, goal)
    yield nonlinear(prover, informed, SMALL)
    yield nonlinear(prover, near, MEDIUM)
    yield nonlinear(prover, informed, MEDIUM)
    if not few:
        yield from arguments(prover, goal)
    if effort is Effort.FULL:
        yield nonlinear(prover, near, LARGE)
        yield nonlinear(prover, informed, LARGE)
