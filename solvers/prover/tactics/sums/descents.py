"""Add up a hypothesis that bounds how a potential changes at each step, as in gradient descent."""

import itertools
from collections.abc import Callable, Iterator

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.terms import ZERO, Term, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.monomials import Polynomial
from solvers.prover.shapes import index_for, onward, over, replaced, sums_in, visible
from solvers.prover.tactics.logic.closing import simplex
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.logic.primitives import extremes
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.order.scaling import by_scaling
from solvers.prover.tactics.sums.linearity import normal_form, normal_forms


def _spread(term: Term, leaf: Callable[[Term], Polynomial] = poly.atom) -> Polynomial:
    """Multiply out all but the powers, so that a square is still seen to be one."""
    if term.op in ("add", "mul"):
        join = poly.plus if term.op == "add" else poly.times
        return join(*(_spread(part, leaf) for part in term.args))
    return (
        poly.atom(term)
        if term.op == "pow" and term.args[0].op == "add"
        else poly.expand(term, leaf)
    )


def _potentials(fact: Term, i: Term) -> Iterator[tuple[Term, Term]]:
    """Each F for which the fact bounds F(i + 1) - F(i) at every index, with the bound's slack.

    A chain a <= b <= c counts as a <= c. Where no terms plainly cancel, as under moving weights,
    F is all that holds the earlier of two entries of a sequence.
    """
    links = list(poly.comparisons(value_at(fact.args[1], i)))
    slacks = [poly.slack(link) for link in links]
    if len(links) > 1 and all(a.args[1] is b.args[0] for a, b in itertools.pairwise(links)):
        slacks.insert(0, build("sub", links[-1].args[1], links[0].args[0]))
    slacks += [build("neg", poly.slack(link)) for link in links if link.op == "eq"]
    for slack in slacks:
        for expand in (_spread, poly.expand):
            whole = expand(slack)
            terms = [poly.as_term({monomial: weight}) for monomial, weight in whole.items()]
            potential = poly.total(
                term
                for term in terms
                if i in term.free and expand(build("neg", onward(term, i))).items() <= whole.items()
            )
            if potential is not ZERO:
                yield potential, slack
                break
        else:
            whole = poly.expand(slack)
            entries = {f for m in whole for f, _ in m if f.op in ("read", "apply") and i in f.free}
            earlier = {entry for entry in entries if onward(entry, i) in entries}
            if len(earlier) == 1:
                yield (
                    poly.as_term({m: c for m, c in whole.items() if earlier & set(dict(m))}),
                    slack,
                )


def _below_maxima(prover: Prover, goal: Goal) -> Iterator[Theorem]:
    """A sum is at most its length times its largest term."""
    for largest in visible([goal.target], "maximum"):
        domain, function = largest.args
        if domain.op == "range":
            level = over(index_for(largest), largest)
            lemma = prover.use("sum_monotone", function, level, *domain.args)
            if bound := apply(prover, lemma, goal, Effort.GLANCE):
                yield bound


def in_normal_form(prover: Prover, term: Term, domain: Term) -> Term:
    length = build("sub", domain.args[1], domain.args[0])

    def leaf(part: Term) -> Polynomial:
        if part.op == "sum" and part.args[0] is domain and (form := normal_form(prover, part)):
            value = replaced(form.conclusion.args[1], build("max", ZERO, length), length)
            return poly.expand(value)
        return poly.atom(part)

    return poly.as_term(_spread(term, leaf))


def _added_up(
    prover: Prover,
    goal: Goal,
    comparison: Term,
    domain: Term,
    potential: Term,
    slack: Term,
    i: Term,
) -> Theorem | None:
    def sums(term: Term) -> set[Term]:
        return {s for s in sums_in([in_normal_form(prover, term, domain)]) if s.args[0] is domain}

    change = build("sub", onward(potential, i), potential)
    bound = over(i, poly.tidy(build("add", slack, change)))
    total, maxima = build("sum", domain, bound), list(_below_maxima(prover, goal))
    if not maxima and sums(total).isdisjoint(sums(poly.slack(comparison))):
        return None
    lemma = prover.use("sum_monotone", over(i, change), bound, *domain.args)
    summed = apply(prover, lemma, goal, Effort.GLANCE)
    if summed is None:
        return None
    length = build("sub", domain.args[1], domain.args[0])
    counted = build("eq", build("max", ZERO, length), length)
    found = [summed, prover.use("sum_telescopes", over(i, potential), *domain.args), *maxima]
    found += normal_forms(prover, [goal.target, *(each.conclusion for each in found)])
    found += filter(None, [simplex(prover, goal.aiming(counted))])
    first, last = (replaced(potential, i, end) for end in domain.args)
    left = build("sub", poly.slack(comparison), build("add", total, build("sub", first, last)))
    if not sums(left):
        left = build(comparison.op, ZERO, in_normal_form(prover, left, domain))
        rest = prover.prove(goal.aiming(left), Effort.STEP)
        return rest and by_scaling(prover, goal.knowing(*found, rest))
    enough = with_instances(goal.knowing(*found), extremes(prover, [goal.target]))
    return by_scaling(prover, enough) or prover.prove(enough, Effort.SIDE)


def by_descent(prover: Prover, goal: Goal) -> Theorem | None:
    comparison = poly.positive_form(goal.target)
    if comparison is None or not visible([goal.target], "sum", "maximum"):
        return None
    if all(term.op not in ("read", "apply") for term in subterms(comparison)):
        return None
    for formula in goal.formulas[:0:-1]:
        if formula.op == "all" and formula.args[0].op == "range":
            i = index_for(formula)
            for step in _potentials(formula, i):
                if proof := _added_up(prover, goal, comparison, formula.args[0], *step, i):
                    return prover.remark(proof, "add up the steps, whose sum telescopes")
    return None
