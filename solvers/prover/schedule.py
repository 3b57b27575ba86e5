"""The one table of tactics, in the order tried: what is cheap and often works comes first."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.sorts import is_random
from certificates.language.terms import conjuncts, subterms
from solvers.prover import arguments
from solvers.prover.goals import LINEAR_STEPS, Effort, Goal, Prover
from solvers.prover.monomials import TooLarge, degree
from solvers.prover.shapes import (
    AREAS,
    LIMITING,
    high_exponents,
    is_about_vectors,
    is_limiting,
    suprema_in,
    visible,
)
from solvers.prover.tactics.algebra import exponents
from solvers.prover.tactics.logic import closing, deduction, triggers
from solvers.prover.tactics.logic.closing import LARGE, MEDIUM, SMALL, linear, nonlinear, simplex
from solvers.prover.tactics.order import abstraction, densities, scaling, signs
from solvers.prover.tactics.sums import descents, induction, reindexing, termwise
from solvers.prover.views import Views, has_sums, swaps_sums

GLANCE, SIDE, STEP, FULL = Effort
_BRIEF_STEPS = 60_000


@dataclass(frozen=True)
class Row:
    effort: Effort
    """The least effort at which the tactic is tried."""
    tactic: Callable[[Prover, Goal], Theorem | None]
    view: str = "given"
    """The attribute of `Views` that the tactic gets as its goal."""
    when: tuple[Callable[[Goal], bool], ...] = ()
    """What must all be true of the goal as it was given."""


def many_facts(goal: Goal) -> bool:
    """With few facts the goal is likely a whole problem; with many, one step of a long proof."""
    return len(goal.facts) > arguments.FEW_FACTS


def few_facts(goal: Goal) -> bool:
    return not many_facts(goal)


def is_step(goal: Goal) -> bool:
    return many_facts(goal) or bool(goal.hints)


def is_whole(goal: Goal) -> bool:
    return not is_step(goal)


def is_equation(goal: Goal) -> bool:
    return goal.target.op == "eq"


def divides(goal: Goal) -> bool:
    return bool(visible([goal.target], "inv"))


def crowded(goal: Goal) -> bool:
    return sum(formula.op == "all" for formula in goal.formulas) > 4


def quantified(goal: Goal) -> bool:
    return any(formula.op == "all" for formula in goal.formulas[1:])


def familiar(goal: Goal) -> bool:
    return not (crowded(goal) and closing.mentions_new_entry(goal))


def scalar(goal: Goal) -> bool:
    return not has_sums(goal)


def transcendental(goal: Goal) -> bool:
    return scalar(goal) and bool(triggers.special_terms(goal.formulas, under_binders=True))


def running_total(goal: Goal) -> bool:
    return induction.has_running_total(goal.target)


def random(goal: Goal) -> bool:
    return any(is_random(v.sort) for formula in goal.formulas for v in formula.free)


def geometric(goal: Goal) -> bool:
    return any(map(is_about_vectors, goal.formulas if is_whole(goal) else [goal.target]))


def late(path: str, **options: object) -> Callable[[Prover, Goal], Theorem | None]:
    """A tactic whose module is imported when its row first runs, so that `prove` starts quickly."""
    module, name = f"solvers.prover.tactics.{path}".rsplit(".", 1)
    return lambda prover, goal: getattr(import_module(module), name)(prover, goal, **options)


def on_sums(path: str) -> Callable[[Prover, Goal], Theorem | None]:
    return late(f"sums.{path}", attack=arguments.canonically)


def counting(goal: Goal) -> bool:
    return any(term.op in ("comb", "factorial") for term in subterms(goal.target))


def steep(goal: Goal) -> bool:
    return bool(high_exponents([goal.target]))


def limiting(goal: Goal) -> bool:
    return is_limiting(goal.target)


def after_limits(goal: Goal) -> bool:
    return not limiting(goal) and bool(visible(filter(is_limiting, goal.formulas), *LIMITING))


def about_suprema(goal: Goal) -> bool:
    """Whether a supremum exists is asked with no such word, so the hints show it."""
    hints = goal.hints if goal.target.op == "not" else ()
    return bool(suprema_in([*goal.formulas, *hints]))


def has_integrals(goal: Goal) -> bool:
    formulas = goal.formulas if is_whole(goal) else [goal.target]
    return any(is_limiting(formula) and visible([formula], *AREAS) for formula in formulas)


def is_about_existence(goal: Goal) -> bool:
    return limiting(goal) and bool(visible([goal.target], "has_integral"))


def evaluation(_: Prover, goal: Goal) -> Theorem | None:
    return None if goal.target.free else rules.compute(goal.target, fuel=2_000_000)


def plain(prover: Prover, goal: Goal) -> Theorem | None:
    """On a whole problem of high degree, z3 multiplies for seconds and seldom succeeds."""
    is_high = is_whole(goal) and degree(goal.target) >= 4
    return linear(prover, goal, _BRIEF_STEPS if is_high else LINEAR_STEPS)


def brief(prover: Prover, goal: Goal) -> Theorem | None:
    """Among many facts, z3 seldom finds the ones to multiply unless it does so at once."""
    return linear(prover, goal, _BRIEF_STEPS) if len(goal.facts) > 30 else plain(prover, goal)


small, medium, large = (partial(nonlinear, steps=steps) for steps in (SMALL, MEDIUM, LARGE))
SCHEDULE = (
    Row(
        GLANCE,
        partial(exponents.by_named_exponents, attack=exponents.by_order_of_powers),
        when=(steep,),
    ),
    Row(STEP, partial(exponents.by_named_exponents, attack=arguments.canonically), when=(steep,)),
    Row(GLANCE, closing.by_bounds, when=(many_facts,)),
    Row(GLANCE, simplex, when=(many_facts, familiar)),
    Row(GLANCE, plain, when=(few_facts,)),
    Row(GLANCE, evaluation),
    Row(GLANCE, partial(deduction.by_witness, effort=GLANCE)),
    Row(GLANCE, simplex, "close", (crowded,)),
    Row(GLANCE, simplex, "near", (many_facts,)),
    Row(GLANCE, brief, "near"),
    Row(GLANCE, late("integrals.integration.by_pole"), when=(is_about_existence,)),
    Row(GLANCE, late("integrals.integration.by_existence"), when=(is_about_existence,)),
    Row(STEP, late("integrals.integration.by_sums"), when=(has_integrals, has_sums)),
    Row(SIDE, late("integrals.integration.by_values", effort=SIDE), when=(has_integrals,)),
    Row(STEP, late("integrals.integration.by_values", effort=STEP), when=(has_integrals,)),
    Row(STEP, late("integrals.integration.by_integrands"), when=(has_integrals,)),
    Row(SIDE, late("probability.expectations.by_expectations", effort=SIDE), when=(random,)),
    Row(SIDE, late("limits.tactic.by_limits", effort=SIDE), when=(limiting,)),
    Row(STEP, late("limits.tactic.by_limits", effort=STEP), when=(limiting,)),
    Row(SIDE, signs.by_signs, when=(signs.is_about_sign,)),
    Row(SIDE, simplex, "unrolled", (has_sums,)),
    Row(SIDE, simplex, "summed"),
    Row(SIDE, brief, "informed"),
    Row(SIDE, late("sums.elimination.by_telescoping"), when=(has_sums, is_whole, geometric)),
    Row(SIDE, late("vectors.geometry.by_geometry", effort=SIDE), when=(geometric,)),
    Row(STEP, descents.by_descent),
    Row(SIDE, partial(termwise.termwise, effort=GLANCE), when=(has_sums,)),
    Row(SIDE, small, "summed"),
    Row(STEP, late("probability.expectations.by_expectations", effort=STEP), when=(random,)),
    Row(SIDE, simplex, "rewritten", (is_equation, swaps_sums)),
    Row(STEP, simplex, "saturated", (is_step,)),
    Row(STEP, simplex, "signed", (is_step,)),
    Row(STEP, simplex, "bounded", (is_step,)),
    Row(STEP, densities.by_exponents),
    Row(STEP, simplex, "rewritten", (is_step, is_equation)),
    Row(STEP, scaling.by_scaling, "informed", (is_step,)),
    Row(STEP, simplex, "rewritten", (is_step,)),
    Row(STEP, arguments.by_factors, when=(has_sums,)),
    Row(SIDE, partial(termwise.termwise, effort=SIDE), when=(has_sums,)),
    Row(SIDE, partial(termwise.factorwise, effort=SIDE), when=(has_sums,)),
    Row(SIDE, small, "informed"),
    Row(SIDE, simplex, "wide"),
    Row(SIDE, late("limits.tactic.by_suprema", effort=SIDE), when=(few_facts, about_suprema)),
    Row(STEP, late("vectors.geometry.by_geometry", effort=STEP), when=(geometric,)),
    Row(STEP, partial(deduction.by_witness, effort=SIDE)),
    Row(STEP, simplex, "signed", (is_whole,)),
    Row(STEP, simplex, "rewritten", (is_whole,)),
    Row(STEP, scaling.by_scaling, "simplified", (has_sums, divides)),
    Row(STEP, late("sums.nested.by_inner_sums"), when=(has_sums, few_facts)),
    Row(STEP, late("sums.normalisers.by_close_exponents"), when=(has_sums, few_facts, quantified)),
    Row(STEP, plain, "saturated"),
    Row(STEP, small, "saturated", (many_facts,)),
    Row(STEP, induction.by_last_terms, when=(is_step,)),
    Row(STEP, abstraction.by_letters, "near", (is_step,)),
    Row(STEP, medium, "summed", (many_facts,)),
    Row(STEP, medium, "saturated", (many_facts,)),
    Row(STEP, late("sums.elimination.by_elimination"), when=(has_sums, few_facts)),
    Row(STEP, late("sums.recurrences.by_recurrence"), when=(few_facts, quantified)),
    Row(STEP, on_sums("inward.by_exponential_form"), when=(has_sums, few_facts)),
    Row(STEP, late("sums.inward.by_matching_terms"), when=(few_facts,)),
    Row(STEP, simplex, "reindexed", (has_sums,)),
    Row(STEP, small, "reindexed", (has_sums, few_facts)),
    Row(STEP, reindexing.by_rectangles, when=(has_sums,)),
    Row(STEP, arguments.by_ratios, when=(scalar, lambda goal: len(goal.target.free) == 1)),
    Row(
        STEP,
        late("analysis.known_bounds.by_known_bounds", attack=arguments.canonically),
        when=(counting,),
    ),
    Row(STEP, on_sums("binomial_sums.by_binomial_theorem"), when=(has_sums, counting)),
    Row(STEP, on_sums("majorants.by_majorant"), when=(has_sums,)),
    Row(STEP, late("limits.tactic.by_limits", effort=STEP), when=(after_limits,)),
    Row(STEP, late("limits.tactic.by_suprema", effort=STEP), when=(about_suprema,)),
    Row(STEP, on_sums("tangent_planes.by_tangent_plane"), when=(has_sums, few_facts)),
    Row(STEP, on_sums("dominating.by_explicit_terms"), when=(has_sums, few_facts)),
    Row(STEP, on_sums("majorants.by_majorants"), when=(has_sums, few_facts)),
    Row(STEP, arguments.by_closed_forms, when=(has_sums,)),
    Row(
        STEP,
        late("sums.hypergeometric.by_certificate", attack=arguments.by_canonical_form),
        when=(has_sums,),
    ),
    Row(STEP, arguments.by_induction, when=(running_total,)),
    Row(STEP, arguments.by_terms, when=(has_sums,)),
    Row(STEP, arguments.by_classical_inequality, when=(has_sums,)),
    Row(STEP, termwise.by_branches, when=(has_sums,)),
    Row(STEP, partial(closing.with_integers, steps=MEDIUM), "near", (scalar,)),
    Row(STEP, late("algebra.integers.by_division"), "near", (scalar,)),
    Row(STEP, late("algebra.residues.by_residues"), "near", (scalar,)),
    Row(STEP, arguments.by_canonical_form, "near", (scalar, few_facts)),
    Row(STEP, arguments.by_ratios, when=(scalar, lambda goal: len(goal.target.free) > 1)),
    Row(STEP, arguments.by_laws, "near", (transcendental,)),
    Row(STEP, arguments.by_calculus, "near", (transcendental,)),
    Row(STEP, late("analysis.exponentials.by_exponentials"), "near"),
    Row(STEP, arguments.by_induction, when=(lambda goal: not running_total(goal),)),
    Row(STEP, late("sums.logarithms.by_logarithms"), when=(has_sums, few_facts)),
    Row(STEP, arguments.by_log_products, "near", (transcendental,)),
    Row(STEP, arguments.by_canonical_form, "near", (scalar, many_facts)),
    Row(STEP, arguments.by_refinement, "near", (transcendental,)),
    Row(STEP, arguments.by_laws_at_length, "near", (transcendental,)),
    Row(STEP, small, "saturated"),
    Row(STEP, scaling.by_scaling, "informed", (is_whole,)),
    Row(STEP, abstraction.by_common_factor),
    Row(STEP, abstraction.by_letters, "near", (is_whole,)),
    Row(STEP, medium, "summed"),
    Row(STEP, medium, "saturated"),
    Row(FULL, linear, "saturated"),
    Row(FULL, large, "summed"),
    Row(FULL, large, "saturated"),
)
"""A query that has failed is not asked again, so a row may stand twice at no cost."""


def prove(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """A theorem whose conclusion is the goal's target, if one is found with this effort."""
    if found := deduction.known(goal) or evaluation(prover, goal):
        return found
    parts = conjuncts(goal.target)
    if len(parts) > 1 and all(p.op != "all" for p in parts) and (found := brief(prover, goal)):
        return found
    return deduction.take_apart(prover, goal, lambda part: _first(prover, part, effort))


def _first(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    views = Views(prover, goal)
    for row in SCHEDULE:
        try:
            applies = row.effort <= effort and all(test(goal) for test in row.when)
            if applies and (found := row.tactic(prover, getattr(views, row.view))):
                return found
        except TooLarge:
            prover.cut["polynomials too large to multiply out"] += 1
    return None
