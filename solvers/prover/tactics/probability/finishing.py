"""Finish a goal by arithmetic, once there are enough facts about its expectations."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.terms import ONE, TRUE, ZERO, Term, subterms
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import is_about_vectors, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import within
from solvers.prover.tactics.logic import triggers
from solvers.prover.tactics.logic.closing import SMALL, linear, nonlinear
from solvers.prover.tactics.probability.expansion import at_index, forms, rewritten
from solvers.prover.tactics.probability.integrability import Attempts
from solvers.prover.tactics.probability.integrands import (
    OUTCOMES,
    averages_in,
    expectations_in,
    is_about_chance,
    is_almost_sure,
    is_average,
    is_range_sum,
)
from solvers.prover.tactics.probability.setting import (
    Setting,
    is_quality,
    marked,
    setting_of,
    without_qualities,
)
from solvers.prover.tactics.sums import linearity, termwise

_SECONDS = 3.0


def related(setting: Setting) -> list[Term]:
    """The facts on expectations, the latest first."""
    facts = setting.goal.formulas[:0:-1]
    found = [f for f in facts if f.op != "all" and not is_quality(f) and averages_in([f])]
    own = set(averages_in([setting.goal.target]))
    if own and not any(map(is_range_sum, subterms(setting.goal.target))):  # about one term, say
        found = [
            f for f in found if own & {*averages_in([f])} or not any(map(is_range_sum, subterms(f)))
        ]
    return setting.prover.first(8, found, "facts on expectations")


def _summed(setting: Setting) -> list[Theorem]:
    """What is known of the expectations at each index, expanded and then summed."""
    found: list[Theorem] = []
    for fact in setting.plain.facts:
        formula = fact.conclusion
        if formula.op == "all" and formula.args[0].op == "range":
            domain, each = formula.args
            i, inner = setting.within(domain, each)
            if expectations_in([here := value_at(each, i)]):
                equations = at_index(inner, here)
                goal = inner.plain.knowing(*equations)
                same = inner.algebra(rewritten(here, equations), goal.facts)
                general = [fact, *([rules.generalise(i, domain, same)] if same else [])]
                found += termwise.summed_facts(setting.prover, Goal(formula).knowing(*general), 2)
    return found


def numerical(setting: Setting, goal: Goal, facts: Sequence[Theorem], expand: bool) -> Goal:
    """The goal as one about numbers, knowing these facts."""
    prover = setting.prover
    formulas = [goal.target, *(fact.conclusion for fact in facts), *related(setting)]
    extra = [*(forms(setting, formulas) if expand else ()), *facts]
    formulas += [fact.conclusion for fact in extra]
    if expand and any(map(is_average, sums_in(formulas))):
        extra += _summed(setting)
        extra += linearity.normal_forms(prover, [*formulas, *(f.conclusion for f in extra)])
    known = without_qualities(
        Goal(goal.target, setting.goal.facts, goal.hints).knowing(*goal.facts)
    )
    if all(v.sort != OUTCOMES.data for v in goal.target.free):
        known = replace(
            known, facts=tuple(f for f in known.facts if not is_almost_sure(f.conclusion))
        )
    return marked(known.knowing(*extra))


def on_numbers(
    setting: Setting, target: Term, effort: Effort, facts: Sequence[Theorem] = ()
) -> Theorem | None:
    """Prove the target by the other tactics, knowing nothing about chance but these facts."""
    prover = setting.prover
    plain = (fact for fact in setting.goal.facts if not is_about_chance(fact.conclusion))
    goal = marked(Goal(target, tuple(plain)).knowing(*facts))
    goal = goal if any(map(is_about_chance, goal.formulas)) else replace(goal, hints=())
    if not is_about_vectors(target) and not sums_in([target]) and samples.looks_false(goal):
        return None
    return within(prover, _SECONDS, lambda: prover.prove(goal, effort))


def _exponents_add(prover: Prover, goal: Goal) -> Iterator[Theorem]:
    """The law of exponents, where the product of two exponentials or powers is 1 or a third."""
    exponents = [term.args[0] for term in visible(goal.formulas, "exp")]
    sums = {poly.tidy(exponent) for exponent in exponents}
    for a, b in itertools.combinations(prover.first(6, exponents, "exponentials"), 2):
        if (total := poly.tidy(build("add", a, b))) is ZERO:
            yield prover.use("exp_negative", a)
        elif total in sums:
            yield prover.use("exp_add", a, b)
    powers = prover.first(6, triggers.special_terms(visible(goal.formulas, "pow")), "powers")
    for (x, a), (y, b) in itertools.combinations([p.args for p in powers if p.op == "pow"], 2):
        if x is y and poly.tidy(build("add", a, b)) is ZERO:
            yield prover.use("opposite_powers", x, a, b)


def closed(setting: Setting, goal: Goal, facts: Sequence[Theorem], steps: int) -> Attempts:
    """Attempts by arithmetic, first with the expectations as written and then expanded."""
    prover = setting.prover
    for expand in (False, True) if facts else (True,):
        closing = numerical(setting, goal, facts, expand)
        yield linear(prover, closing, 5 * steps) or nonlinear(prover, closing, steps)
        if expand:  # most of its many unknowns are given by equations, which nlsat eliminates
            yield prover.solve(closing.target, closing.facts, "nlsat", steps)
        if expand and is_about_vectors(goal.target):
            yield prover.prove(closing, Effort.SIDE)
        if triggers.special_terms(closing.formulas):
            closing = closing.knowing(*_exponents_add(prover, closing))
            informed = triggers.with_lemmas(prover, closing, rounds=1, wide=True)
            yield linear(prover, informed) or nonlinear(prover, informed, steps)


def through(
    setting: Setting,
    goal: Goal,
    onward: Callable[[Setting, Term], Theorem | None],
    bound: Theorem,
    opposite: Theorem | None = None,
) -> Theorem | None:
    """Prove the target with a bound in place of one term, if that is enough. The term may be the
    probability of the opposite event, and then `opposite` is its equation. `onward` is tried
    first on what is left."""
    old, new = bound.conclusion.args
    if opposite:
        old, new = opposite.conclusion.args[0], build("sub", ONE, new)
    prover, enough = setting.prover, replaced(goal.target, old, new)
    if enough is TRUE:
        return next(filter(None, closed(setting, goal, [bound, opposite or bound], SMALL)), None)
    supposing = numerical(setting, goal, [bound, opposite or bound, rules.assume(enough)], False)
    supposing = supposing.knowing(*triggers.lemma_instances(prover, [goal.target], 1))
    if link := linear(prover, supposing) or nonlinear(prover, supposing, SMALL):
        rest = marked(goal).aiming(enough)
        found = onward(setting_of(prover, rest), enough) or prover.prove(rest, Effort.STEP)
        return found and prover.solve(goal.target, [rules.discharge(enough, link), found])
    return None
