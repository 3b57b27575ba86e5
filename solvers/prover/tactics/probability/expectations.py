"""The order in which the tactics for expectations are tried."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from certificates.kernel.rules import Theorem
from certificates.language.terms import ONE, Term, subterms
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic.closing import MEDIUM, SMALL
from solvers.prover.tactics.probability import (
    deviations,
    moment_bounds,
    outcomewise,
    parabolas,
    powers,
    restricting,
    spreads,
)
from solvers.prover.tactics.probability.averaging import equated
from solvers.prover.tactics.probability.eliminating import eliminated
from solvers.prover.tactics.probability.expansion import forms, rewritten
from solvers.prover.tactics.probability.finishing import closed, numerical, related, through
from solvers.prover.tactics.probability.independence import independent
from solvers.prover.tactics.probability.integrability import Attempts, integrable, written
from solvers.prover.tactics.probability.integrands import (
    OUTCOMES,
    averages_in,
    expectations_in,
    integrand,
    is_range_sum,
    moves,
)
from solvers.prover.tactics.probability.outcomewise import MINUS, Survey
from solvers.prover.tactics.probability.setting import (
    Setting,
    marked,
    setting_of,
)
from solvers.prover.tactics.sums import termwise

Source = Callable[[Survey], list[Theorem]]
_EARLY: Sequence[tuple[Source, str]] = (
    (outcomewise.assumed, "take expectations of what holds almost surely"),
    (outcomewise.values, "go through the values that a variable takes"),
    (outcomewise.means, "Jensen's inequality for the norm"),
    (outcomewise.pairs, "compare the integrands outcome by outcome"),
    (moment_bounds.exponential_means, "Jensen's inequality"),
)
_LATE: Sequence[tuple[Source, str]] = (
    (moment_bounds.markov, "Markov's inequality"),
    (moment_bounds.holder, "Hölder's inequality"),
    (moment_bounds.cauchy_schwarz, "Cauchy–Schwarz"),
    (parabolas.entropies, "change the measure"),
    (outcomewise.cells, "split the events into disjoint cases"),
    (moment_bounds.jensen, "Jensen's inequality, by the tangent at the mean"),
)
_AFRESH: Sequence[tuple[Sequence[Source], str]] = (
    ([spreads.recentred], "a variance is the least mean square about any centre"),
    ([restricting.restrictions], "average over an event and over its opposite"),
    ([restricting.restrictions, restricting.on_events], "Cauchy–Schwarz on an event"),
    ([restricting.restrictions, restricting.covariances], "Cauchy–Schwarz about the means"),
    ([restricting.against_signs], "compare with the sign of the variable"),
)
"""These bring in new expectations, so each is tried without the facts of the others."""
_LINEARITY = "expand the expectations, by linearity and any independence"


def _is_begun(goal: Goal) -> bool:
    """Whether this is a subgoal of these tactics, with no average that they have not met."""
    averages = averages_in([goal.target])
    return OUTCOMES in goal.hints and all(average.args[1] in goal.hints for average in averages)


def _survey(setting: Setting, effort: Effort) -> Survey:
    def bodies(formulas: Sequence[Term]) -> list[Term]:
        stated = expectations_in(formulas)
        simpler = expectations_in(form.conclusion for form in forms(setting, formulas))
        return [body for body in map(integrand, dict.fromkeys(stated + simpler)) if moves(body)]

    own, others = bodies([setting.goal.target]), bodies(related(setting))
    own += deviations.joint_moments(setting.goal.target)
    others += [b for b in written(setting) if b.op in ("log", "inv") and b.args[0] in own]
    chosen = setting.prover.first(12, dict.fromkeys(own + others), "expectations to compare")
    return Survey(setting, tuple(chosen), frozenset(own or others), effort)


def _bounded(setting: Setting, target: Term) -> Theorem | None:
    return next(filter(None, eliminated(setting, target, Effort.STEP, deviations.bounds)), None)


def _by_library(setting: Setting, goal: Goal) -> Attempts:
    for average in expectations_in([goal.target]):
        for bound, name in deviations.bounds(setting, integrand(average)):
            if bound is None or bound.conclusion.op != "le":
                continue
            bounded = bound.conclusion.args[0]
            if bounded is average:
                found = through(setting, goal, _bounded, bound)
            elif opposite := equated(setting, average, [(ONE, ONE), (MINUS, bounded)], None):
                found = through(setting, goal, _bounded, bound, opposite)
            else:
                continue
            yield setting.prover.remark(found, name)


def _term_by_term(setting: Setting, goal: Goal, effort: Effort) -> Attempts:
    """Once its expectations are expanded, the target may be one about sums."""
    equations = forms(setting, [goal.target])
    expanded = rewritten(goal.target, equations)
    if expanded is not goal.target and visible([expanded], "sum", "prod"):
        found = setting.prover.prove(marked(goal, expanded).aiming(expanded), effort)
        yield found and setting.algebra(goal.target, [found, *equations])


def _factor_by_factor(setting: Setting, goal: Goal) -> Attempts:
    equations = forms(setting, [goal.target])
    expanded = goal.aiming(rewritten(goal.target, equations))
    for bound, name in deviations.product_bounds(setting, expanded.target):
        if bound and bound.conclusion.op in ("le", "eq"):
            found = through(setting, expanded, _bounded, bound)
            found = found and setting.algebra(goal.target, [found, *equations])
            yield setting.prover.remark(found, name)


def _directly(survey: Survey, goal: Goal, facts: Sequence[Theorem]) -> Attempts:
    setting = survey.setting
    for fact in filter(None, outcomewise.directly(survey, setting.goal.target)):
        setting.prover.remark(fact, "compare the two sides outcome by outcome")
        yield from closed(setting, goal, [fact], SMALL)
        yield from closed(setting, goal, [*facts, fact], 4 * SMALL)


def _afresh(survey: Survey, goal: Goal, signs: Sequence[Theorem]) -> Attempts:
    found: dict[Source, list[Theorem]] = {}
    for sources, how in _AFRESH:
        found |= {source: source(survey) for source in sources if source not in found}
        if found[sources[-1]]:
            facts = [*signs, *(fact for source in sources for fact in found[source])]
            for proof in closed(survey.setting, goal, facts, MEDIUM):
                yield survey.setting.prover.remark(proof, how)


def _attempts(setting: Setting, goal: Goal, effort: Effort) -> Iterator[Theorem | None]:
    remark, steps = setting.prover.remark, SMALL if effort is Effort.SIDE else 4 * SMALL
    yield from (remark(found, _LINEARITY) for found in closed(setting, goal, [], steps))
    yield from eliminated(setting, goal.target, effort, deviations.bounds)
    if effort is Effort.SIDE and all(map(is_range_sum, own := averages_in([goal.target]))) and own:
        yield termwise.termwise(setting.prover, marked(goal), effort)
    survey = _survey(setting, effort)
    signs = outcomewise.signs(survey)
    facts = list(signs)
    if facts:
        how = "an expectation has the sign of its integrand"
        yield from (remark(found, how) for found in closed(setting, goal, facts, steps))
    yield from (remark(found, _LINEARITY) for found in _term_by_term(setting, goal, Effort.SIDE))
    yield from _directly(replace(survey, effort=Effort.SIDE), goal, facts)
    if effort > Effort.SIDE:
        yield from spreads.triangles(survey, goal.target)
        yield from powers.interpolated(survey, goal.target)
        yield from _factor_by_factor(setting, goal)
        yield from _by_library(setting, goal.knowing(*signs))
        yield from (remark(found, _LINEARITY) for found in _term_by_term(setting, goal, effort))
    for source, how in (*_EARLY, *(_LATE if effort > Effort.SIDE else ())):
        if (
            source is moment_bounds.jensen
        ):  # a tangent needs the mean to be in the function's domain
            survey = replace(
                survey,
                setting=setting.knowing(*facts, *forms(setting, [f.conclusion for f in facts])),
            )
        if new := source(survey):
            facts += [remark(fact, how) or fact for fact in new]
            yield from closed(setting, goal, facts, steps)
    if effort > Effort.SIDE:
        yield from _directly(replace(survey, setting=setting), goal, facts)
        yield from _afresh(survey, goal, signs)
        yield from closed(setting, goal, facts, MEDIUM)
        if facts:
            yield setting.prover.prove(numerical(setting, goal, facts, expand=False), effort)


def by_expectations(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    if goal.target.op not in ("integrable", "independent") and _is_begun(goal):
        return None
    setting = setting_of(prover, goal)
    match goal.target.op:
        case "integrable":
            return None if moves(goal.target) else integrable(setting, integrand(goal.target))
        case "independent":
            return independent(setting, goal.target)
    if not any(term.op in ("expect", "mean") for term in subterms(*setting.goal.formulas)):
        return None
    return next(filter(None, _attempts(setting, goal, effort)), None)
