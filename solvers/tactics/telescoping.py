"""Closed forms for sums of polynomials in the index, by writing the summand as a difference."""

from collections.abc import Iterator
from fractions import Fraction

from certificates.language.normal import build, value_at
from certificates.language.terms import ONE, Term
from solvers.kernel.rules import Theorem
from solvers.tactics import polynomials as poly
from solvers.tactics.goals import Goal, Prover
from solvers.tactics.sums import index_for, over, replaced, sums_in, termwise_equal


def _antidifference(summand: Term, i: Term) -> Term | None:
    """F with F(i + 1) - F(i) equal to the summand, if that is a polynomial in i."""
    rest, found = poly.expand(summand), poly.constant(0)
    if any(i in factor.free and factor is not i for monomial in rest for factor, _ in monomial):
        return None
    while rest:
        highest = max(rest, key=lambda monomial: dict(monomial).get(i, 0))
        share = rest[highest] * Fraction(1, dict(highest).get(i, 0) + 1)
        part = poly.times({highest: share}, poly.atom(i))
        following = poly.expand(replaced(poly.as_term(part), i, build("add", i, ONE)))
        rest, found = poly.minus(rest, poly.minus(following, part)), poly.plus(found, part)
    return poly.as_term(found)


def closed_forms(prover: Prover, goal: Goal) -> Iterator[Theorem]:
    for term in sums_in([goal.target]):
        domain, function = term.args
        i = index_for(term)
        if primitive := _antidifference(value_at(function, i), i):
            curve = over(i, primitive)
            difference = build("sub", value_at(curve, build("add", i, ONE)), primitive)
            yield from termwise_equal(prover, domain, i, value_at(function, i), difference, [])
            yield prover.use("sum_telescopes", curve, *domain.args)
            yield prover.use("sum_empty", function, *domain.args)
