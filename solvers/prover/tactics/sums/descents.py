"""Add up a hypothesis that bounds how a potential changes at each step, as in gradient descent."""

from collections.abc import Iterator

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.terms import ZERO, Term, conjuncts
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import index_for, onward, over, visible
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.sums.linearity import normal_forms


def _potentials(fact: Term, i: Term) -> Iterator[tuple[Term, Term]]:
    """Each F for which the fact bounds F(i + 1) - F(i) at every index, with the bound's slack."""
    for part in conjuncts(value_at(fact.args[1], i)):
        if comparison := poly.positive_form(part):
            slack = poly.expand(poly.slack(comparison))
            terms = [poly.as_term({monomial: weight}) for monomial, weight in slack.items()]
            potential = poly.total(
                term
                for term in terms
                if visible([term], "read", "apply")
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


def by_descent(prover: Prover, goal: Goal) -> Theorem | None:
    if not visible([goal.target], "sum", "maximum"):
        return None
    for fact in goal.facts:
        formula, i = fact.conclusion, index_for(fact.conclusion)
        if formula.op != "all" or formula.args[0].op != "range":
            continue
        ends = formula.args[0].args
        for potential, slack in _potentials(formula, i):
            change = build("sub", onward(potential, i), potential)
            bound = poly.tidy(build("add", slack, change))
            lemma = prover.use("sum_monotone", over(i, change), over(i, bound), *ends)
            if summed := apply(prover, lemma, goal, Effort.GLANCE):
                found = [summed, prover.use("sum_telescopes", over(i, potential), *ends)]
                found += _below_maxima(prover, goal)
                found += normal_forms(prover, [goal.target, *(each.conclusion for each in found)])
                if proof := prover.prove(goal.knowing(*found), Effort.SIDE):
                    return prover.remark(proof, "add up the steps, whose sum telescopes")
    return None
