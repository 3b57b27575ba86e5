"""Closed forms for sums of polynomial and geometric terms, by writing each as a difference."""

from collections.abc import Iterator
from fractions import Fraction

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.terms import ONE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Goal, Prover
from solvers.prover.monomials import Monomial, Polynomial
from solvers.prover.shapes import index_for, onward, over, sums_in
from solvers.prover.tactics.logic.deduction import Attack, apply_by


def _next(polynomial: Polynomial, i: Term) -> Polynomial:
    return poly.expand(onward(poly.as_term(polynomial), i))


def ratio_of(factor: Term, i: Term) -> Term | None:
    """By what a geometric factor grows from one index to the next."""
    match factor.op, factor.args:
        case "inv", (inner,) if ratio := ratio_of(inner, i):
            return build("inv", ratio)
        case (("pow" | "exp"), (*base, exponent)) if all(i not in b.free for b in base):
            step = poly.as_term(poly.minus(_next(poly.expand(exponent), i), poly.expand(exponent)))
            return None if i in step.free else build(factor.op, *base, step)
    return None


def summed_polynomial(p: Polynomial, ratio: Term, i: Term) -> Polynomial:
    """The polynomial P in i with ratio·P(i + 1) - P(i) = p(i)."""
    if not p:
        return p
    if ratio is not ONE:
        rest = summed_polynomial(poly.minus(_next(p, i), p), ratio, i)
        scale = poly.expand(build("inv", build("sub", ratio, ONE)))
        return poly.times(scale, poly.minus(p, poly.times(poly.expand(ratio), rest)))
    highest = max(p, key=lambda monomial: dict(monomial).get(i, 0))
    share = p[highest] * Fraction(1, dict(highest).get(i, 0) + 1)
    part = poly.times({highest: share}, poly.atom(i))
    return poly.plus(
        part, summed_polynomial(poly.minus(p, poly.minus(_next(part, i), part)), ratio, i)
    )


def antidifference(summand: Term, i: Term) -> Term | None:
    """F with F(i + 1) - F(i) equal to the summand."""
    groups: dict[Monomial, Polynomial] = {}
    for monomial, coefficient in poly.expand(summand).items():
        geometric = tuple(pair for pair in monomial if i in pair[0].free and pair[0] is not i)
        plain = tuple(pair for pair in monomial if pair not in geometric)
        groups[geometric] = poly.plus(groups.get(geometric, {}), {plain: coefficient})
    found = ZERO
    for geometric, p in groups.items():
        ratios = [(ratio, power) for factor, power in geometric if (ratio := ratio_of(factor, i))]
        if len(ratios) < len(geometric):
            return None
        part = poly.as_term(summed_polynomial(p, poly.monomial_term(ratios), i))
        found = build("add", found, build("mul", part, poly.monomial_term(geometric)))
    return found


def closed_forms(prover: Prover, goal: Goal, attack: Attack) -> Iterator[Theorem]:
    """`attack` is how a term is shown to be its difference."""
    for term in sums_in([goal.target]):
        domain, function = term.args
        i = index_for(term)
        if primitive := antidifference(value_at(function, i), i):
            difference = over(i, build("sub", onward(primitive, i), primitive))
            lemma = prover.use("sum_equal", function, difference, *domain.args)
            if same := apply_by(prover, lemma, goal, attack):
                yield same
                yield prover.use("sum_empty", function, *domain.args)
                yield prover.use("sum_telescopes", over(i, primitive), *domain.args)
