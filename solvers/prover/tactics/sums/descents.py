"""Add up a hypothesis that bounds how a potential changes at each step, as in gradient descent."""

from collections.abc import Iterator

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.terms import ZERO, Term, conjuncts
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import index_for, onward, over, replaced, sums_in, visible
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.order.scaling import by_scaling
from solvers.prover.tactics.sums.linearity import normal_form, normal_forms


def _potentials(fact: Term, i: Term) -> Iterator[tuple[Term, Term]]:
    """Each F for which the fact bounds F(i + 1) - F(i) at every index, with the bound's slack."""
    for part in conjuncts(value_at(fact.args[1], i)):
        if comparison := poly.positive_form(part):
            slack = poly.expand(poly.slack(comparison))
            terms = [poly.as_term({monomial: weight}) for monomial, weight in slack.items()]
            potential = poly.total(
                term
                for term in terms
                if i in term.free
                and poly.expand(build("neg", onward(term, i))).items() <= slack.items()
            )
            if potential is not ZERO:
                yield potential, poly.slack(comparison)


def _below_maxima(prover: Prover, goal: Goal) -> Iterator[Theorem]:
    """A sum is at most its length times its largest term."""
    for largest in visible([goal.target], "maximum"):
        domain, function = largest.args
        if domain.op == "range":
            level = over(index_for(largest), largest)
            lemma = prover.use("sum_monotone", function, level, *domain.args)
            if bound := apply(prover, lemma, goal, Effort.GLANCE):
                yield bound


def _remainder(prover: Prover, target: Term, gained: Term, domain: Term) -> Term | None:
    """What is left of the target once `gained` >= 0 is taken from it, if their sums cancel."""
    comparison, (start, stop) = poly.positive_form(target), domain.args
    if comparison is None or comparison.op == "eq":
        return None
    length = build("sub", stop, start)

    def leaf(term: Term) -> poly.Polynomial:
        if term.op == "sum" and term.args[0] is domain and (form := normal_form(prover, term)):
            return poly.expand(
                replaced(form.conclusion.args[1], build("max", ZERO, length), length)
            )
        return poly.atom(term)

    left = poly.as_term(poly.expand(build("sub", poly.slack(comparison), gained), leaf))
    return (
        None
        if any(s.args[0] is domain for s in sums_in([left]))
        else build(comparison.op, ZERO, left)
    )


def _finish(prover: Prover, goal: Goal, found: list[Theorem], left: Term | None) -> Theorem | None:
    found += normal_forms(prover, [goal.target, *(each.conclusion for each in found)])
    enough = goal.knowing(*found)
    if left is None:
        return prover.prove(enough, Effort.SIDE)
    rest = prover.prove(goal.aiming(left), Effort.STEP)
    return rest and (
        by_scaling(prover, enough.knowing(rest)) or prover.prove(enough.knowing(rest), Effort.SIDE)
    )


def by_descent(prover: Prover, goal: Goal) -> Theorem | None:
    if not visible([goal.target], "sum", "maximum"):
        return None
    for formula in goal.formulas[:0:-1]:
        if formula.op != "all" or formula.args[0].op != "range":
            continue
        domain, i = formula.args[0], index_for(formula)
        for potential, slack in _potentials(formula, i):
            change = build("sub", onward(potential, i), potential)
            bound = over(i, poly.tidy(build("add", slack, change)))
            first, last = (replaced(potential, i, end) for end in domain.args)
            gained = build("sub", build("sum", domain, bound), build("sub", last, first))
            left = _remainder(prover, goal.target, gained, domain)
            lemma = prover.use("sum_monotone", over(i, change), bound, *domain.args)
            if summed := apply(prover, lemma, goal, Effort.GLANCE):
                found = [summed, prover.use("sum_telescopes", over(i, potential), *domain.args)]
                if proof := _finish(prover, goal, [*found, *_below_maxima(prover, goal)], left):
                    return prover.remark(proof, "add up the steps, whose sum telescopes")
    return None
