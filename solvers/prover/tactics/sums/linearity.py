"""Write a sum as a combination of sums of monomials, so that linearity needs no proof step."""

import itertools
from collections.abc import Iterable

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import BOOL, INT
from certificates.language.terms import ONE, TRUE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Prover
from solvers.prover.monomials import Monomial, Polynomial
from solvers.prover.shapes import index_for, over, sums_in
from solvers.prover.tactics.logic.closing import identity
from solvers.prover.tactics.order.multiplying import by_expansion


def _indicator(condition: Term) -> Polynomial:
    match condition.op, condition.args:
        case "not", (inner,):
            return poly.minus(poly.constant(1), _indicator(inner))
        case "and", (first, *rest):
            return poly.times(_indicator(first), _indicator(build("and", *rest)))
        case "eq", (a, b) if a.sort is not BOOL:
            condition = build("eq", *sorted((a, b), key=poly.digest))
    return poly.atom(build("if", condition, ONE, ZERO))


def _pinned(monomial: Monomial, index: Term) -> Term | None:
    """The only index at which the monomial is not 0, if a factor says so."""
    for factor, _ in monomial:
        if poly.is_indicator(factor) and factor.args[0].op == "eq":
            for side, other in itertools.permutations(factor.args[0].args):
                if side is index and index not in other.free and other.sort is INT:
                    return other
    return None


def _sum_of_monomial(
    prover: Prover, domain: Term, index: Term, monomial: Monomial
) -> tuple[Term, list[Theorem]]:
    summand = over(index, poly.monomial_term(monomial))
    if not monomial:
        length = build("max", ZERO, build("sub", domain.args[1], domain.args[0]))
        return length, [prover.use("sum_constant", ONE, *domain.args)]
    if (point := _pinned(monomial, index)) is None:
        return build("sum", domain, summand), []
    spike = over(index, build("if", build("eq", index, point), value_at(summand, index), ZERO))
    value = build("if", build("member", point, domain), value_at(summand, point), ZERO)
    same = termwise_equal(
        prover, domain, index, value_at(summand, index), value_at(spike, index), []
    )
    return value, [*same, prover.use("sum_single", summand, point, *domain.args)]


def termwise_equal(
    prover: Prover, domain: Term, index: Term, a: Term, b: Term, facts: list[Theorem]
) -> list[Theorem]:
    """Facts that make the sums of a and of b equal, if a == b by algebra from `facts`."""
    same = None if a is b else by_expansion(prover, build("eq", a, b), facts)
    if same is None:
        return []
    lemma = prover.use("sum_equal", over(index, a), over(index, b), *domain.args)
    return [rules.generalise(index, domain, same), lemma]


def normal_form(prover: Prover, term: Term) -> Theorem | None:
    """The theorem `term == its normal form`, for a sum that is not in that form already."""
    if term not in prover.identities:
        try:
            prover.identities[term] = _normal_form(prover, term)
        except poly.TooLarge:
            prover.identities[term] = None
    return prover.identities[term]


def _normal_form(prover: Prover, term: Term) -> Theorem | None:
    domain, summand = term.args
    index = index_for(term)
    body, inner = value_at(summand, index), list[Theorem]()

    def leaf(part: Term) -> Polynomial:
        if part.op == "if":
            a, b = (poly.expand(branch, leaf) for branch in part.args[1:])
            return poly.plus(poly.times(_indicator(part.args[0]), poly.minus(a, b)), b)
        if part.op == "sum" and part.args[0].op == "range" and (form := normal_form(prover, part)):
            inner.append(form)
            return poly.expand(form.conclusion.args[1], leaf)
        return poly.atom(part)

    groups: dict[Monomial, Polynomial] = {}
    for monomial, coefficient in poly.expand(body, leaf).items():
        moving = tuple(factor for factor in monomial if index in factor[0].free)
        fixed = tuple(factor for factor in monomial if index not in factor[0].free)
        groups[moving] = poly.plus(groups.get(moving, {}), {fixed: coefficient})
    combined, value, facts = ZERO, ZERO, [prover.use("sum_constant", ZERO, *domain.args)]
    for moving, factor in groups.items():
        weight, part = poly.as_term(factor), poly.monomial_term(moving)
        functions = over(index, part), over(index, combined)
        facts.append(prover.use("sum_linear", weight, *functions, *domain.args))
        summed, reasons = _sum_of_monomial(prover, domain, index, moving)
        if reasons and weight.op != "number":
            plain = build("mul", weight, build("sum", domain, functions[0]))
            scaled = by_expansion(prover, build("eq", plain, build("mul", weight, summed)), reasons)
            reasons = [scaled] if scaled else reasons
        facts += reasons
        combined = build("add", build("mul", weight, part), combined)
        value = build("add", build("mul", weight, summed), value)
    equation = build("eq", term, value)
    if equation is TRUE:
        return None
    facts += termwise_equal(prover, domain, index, body, combined, inner)
    return identity(prover, equation, facts)


def normal_forms(prover: Prover, formulas: Iterable[Term]) -> list[Theorem]:
    """Equations for the sums in these formulas, and for those that the equations bring in."""
    forms, queue = [], sums_in(formulas) if "sum_single" in prover.library else []
    for term in queue:
        if form := normal_form(prover, term):
            forms.append(form)
            queue += [s for s in sums_in([form.conclusion]) if s not in queue][: 60 - len(queue)]
    return forms
