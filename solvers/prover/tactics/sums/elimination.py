"""Take an unknown out of a sum with a multiple of what holds at each index, and telescope the rest.

This is how a regret bound follows from a bound on each step, and weak duality from feasibility.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import TRUE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.monomials import Polynomial
from solvers.prover.shapes import concluded, onward, over, replaced, sums_in
from solvers.prover.tactics.algebra.inference import attempt, infer, need, within
from solvers.prover.tactics.logic import primitives
from solvers.prover.tactics.logic.closing import MEDIUM, linear, nonlinear, simplex
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.sums import rewriting, termwise
from solvers.prover.tactics.sums.descents import in_normal_form
from solvers.prover.tactics.sums.linearity import normal_forms
from solvers.prover.tactics.sums.replacing import without

_SECONDS = 5.0
_PLANS = 2


@dataclass(frozen=True)
class _Plan:
    """At the index i, summand == weight·slack + potential(i) - potential(i + 1) + rest."""

    source: Theorem
    comparison: Term
    weight: Term
    potential: Term
    rest: Term


def _unknowns(term: Term, i: Term) -> list[Term]:
    """What an explicit summand lacks. The largest of some entries counts as one."""
    parts = samples.unknowns([term])
    return [u for u in parts if u.op == "maximum" or (i in u.free and u is not i)]


def _quotient(top: Term, bottom: Term) -> Term | None:
    """If the bottom is one monomial, which divides each of the top's."""
    if len(divisor := poly.expand(bottom)) != 1:
        return None
    ((factors, scale),) = divisor.items()
    found: Polynomial = {}
    for monomial, c in poly.expand(top).items():
        powers = dict(monomial)
        for factor, power in factors:
            powers[factor] = powers.get(factor, 0) - power
        if min(powers.values(), default=0) < 0:
            return None
        found = poly.plus(found, {tuple(pair for pair in powers.items() if pair[1]): c / scale})
    return poly.as_term(found)


def _potential(term: Term, i: Term) -> Term:
    """The part that holds the earlier of two entries of a sequence."""
    unknowns = _unknowns(term, i)
    earlier = {u for u in unknowns if i in u.free and onward(u, i) in unknowns}
    parts = poly.expand(term).items()
    return poly.as_term({m: c for m, c in parts if earlier & set(samples.unknowns(dict(m)))})


def _telescoped(term: Term, i: Term) -> tuple[Term, Term]:
    """The potential and the rest, where term == potential(i) - potential(i + 1) + rest."""
    potential = _potential(term, i)
    return potential, poly.tidy(build("add", build("sub", term, potential), onward(potential, i)))


def _plans(source: Theorem, summand: Term, i: Term) -> Iterator[_Plan]:
    for comparison in poly.comparisons(concluded(value_at(source.conclusion.args[1], i))):
        slack = poly.expand(poly.slack(comparison))
        for unknown in _unknowns(summand, i) if len(slack) > 1 else ():
            own = (poly.apart(side, unknown)[0] for side in (poly.expand(summand), slack))
            if (weight := _quotient(*own)) is None or weight is ZERO:
                continue
            lower = poly.tidy(build("sub", summand, build("mul", weight, poly.slack(comparison))))
            potential, rest = _telescoped(lower, i)
            if unknown not in _unknowns(rest, i):
                yield _Plan(source, comparison, weight, potential, rest)


def _as_it_stands(summand: Term, i: Term) -> Iterator[_Plan]:
    """With no hypothesis, where the summand's own unknowns telescope away."""
    potential, rest = _telescoped(summand, i)
    if potential is not ZERO and set(_unknowns(rest, i)).isdisjoint(_unknowns(potential, i)):
        yield _Plan(rules.join(), TRUE, ZERO, potential, rest)


def _at_each_index(prover: Prover, inside: Goal, plan: _Plan, lower: Term, upper: Term) -> Theorem:
    if plan.comparison is TRUE:
        return need(simplex(prover, Goal(build("le", lower, upper))))
    inside, relation = inside.knowing(plan.source), plan.comparison.op
    fact = need(prover.prove(inside.aiming(plan.comparison), Effort.GLANCE))
    terms = *plan.comparison.args, plan.weight, lower, upper
    if relation == "eq":
        return infer("a == b and e - d == c*(b - a) => d <= e", terms, fact)
    sign = need(prover.prove(inside.aiming(build("le", ZERO, plan.weight)), Effort.SIDE))
    law = "a ? b and 0 <= c and e - d == c*(b - a) => d <= e"
    return infer(law, terms, fact, sign, relation=relation)


def _follow(prover: Prover, goal: Goal, parts: tuple[Term, ...], i: Term, plan: _Plan) -> Theorem:
    (domain, function, remainder), relation = parts, need(poly.positive_form(goal.target)).op
    fall = build("sub", plan.potential, onward(plan.potential, i))
    lower = build("add", fall, plan.rest)
    inside = goal.knowing(rules.assume(build("member", i, domain))).naming(i)
    each = _at_each_index(prover, inside, plan, lower, value_at(function, i))
    length = build("sub", domain.args[1], domain.args[0])
    counted = need(simplex(prover, goal.aiming(build("eq", build("max", ZERO, length), length))))
    first, last = (replaced(plan.potential, i, end) for end in domain.args)
    total = build("sum", domain, over(i, plan.rest))
    left = in_normal_form(prover, poly.total([total, first, build("neg", last), remainder]), domain)
    smaller = without(goal, plan.source.conclusion).aiming(build(relation, ZERO, left))
    found = need(_eliminating(prover, smaller) or prover.prove(smaller, Effort.STEP))
    lemmas = [
        prover.use("sum_monotone", over(i, lower), function, *domain.args),
        prover.use("sum_telescopes", over(i, plan.potential), *domain.args),
    ]
    given = goal.knowing(rules.generalise(i, domain, each))
    facts = [need(apply(prover, lemma, given, Effort.GLANCE)) for lemma in lemmas]
    forms = normal_forms(prover, [goal.target, total, *(fact.conclusion for fact in facts)])
    forms += rewriting.weighted(prover, goal.target, forms)
    closing = Goal(goal.target).knowing(found, counted, *facts, *forms)
    return need(linear(prover, closing) or nonlinear(prover, closing, MEDIUM, whole=True))


def _sources(prover: Prover, goal: Goal) -> list[Theorem]:
    """The facts about every integer of a range, those about the target's maxima among them."""
    bounds = primitives.extremes(prover, [goal.target])
    facts = [
        *goal.facts[::-1],
        *filter(None, (apply(prover, f, goal, Effort.GLANCE) for f in bounds)),
    ]
    return [f for f in facts if f.conclusion.op == "all" and f.conclusion.args[1].data[0][1] is INT]


def _eliminating(prover: Prover, goal: Goal) -> Theorem | None:
    comparison = poly.positive_form(goal.target)
    if comparison is None or comparison.op == "eq" or not termwise.is_linear_in_sums(comparison):
        return None
    i, sources = goal.unused_variable(INT), _sources(prover, goal)
    plans = [
        (parts, plan)
        for parts in termwise.combinations(comparison)
        if all(s.args[0] is parts[0] or s in sums_in([parts[2]]) for s in sums_in([comparison]))
        for plan in itertools.chain(
            _as_it_stands(value_at(parts[1], i), i),
            *(_plans(source, value_at(parts[1], i), i) for source in sources),
        )
    ]
    plans.sort(key=lambda pair: (pair[1].potential is ZERO, len(_unknowns(pair[1].rest, i))))
    for parts, plan in prover.first(_PLANS, plans, "multiples of a hypothesis"):
        if found := attempt(partial(_follow, prover, goal, parts, i, plan)):
            return found
    return None


def _telescopes(goal: Goal) -> bool:
    """Whether a sum in the target has two neighbouring entries of a sequence."""
    i = goal.unused_variable(INT)
    return any(_potential(value_at(s.args[1], i), i) is not ZERO for s in sums_in([goal.target]))


def by_telescoping(prover: Prover, goal: Goal) -> Theorem | None:
    return by_elimination(prover, goal) if _telescopes(goal) else None


def by_elimination(prover: Prover, goal: Goal) -> Theorem | None:
    def proof() -> Theorem | None:
        attack = partial(_eliminating, prover)
        return termwise.by_clearing(prover, goal, attack) or attack(goal)

    found = within(prover, _SECONDS, proof) if "sum_telescopes" in prover.library else None
    return prover.remark(found, "add up a multiple of the hypothesis at each index")
