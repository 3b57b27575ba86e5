"""Bound a sum inside a sum at each outer index, or take a double sum in the other order."""

from collections.abc import Iterator
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, abstract, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import over, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, need, within
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.sums.replacing import through

_SECONDS = 5.0
_TWO = number(2)


def _inside(goal: Goal, domain: Term) -> tuple[Term, Goal]:
    i = goal.unused_variable(INT)
    return i, goal.knowing(rules.assume(build("member", i, domain))).naming(i)


def _weighted(prover: Prover, goal: Goal, inner: Term) -> tuple[Term, Term, Term]:
    """An index, and the term there as a weight that is not negative times the rest."""
    j, there = _inside(goal.aiming(build("le", ZERO, inner)), inner.args[0])
    term = value_at(inner.args[1], j)
    factors = term.args if term.op == "mul" else ()
    for weight, rest in zip(factors, factors[::-1], strict=True):
        if prover.prove(there.aiming(build("le", ZERO, weight)), Effort.GLANCE):
            return j, weight, rest
    return j, ONE, term


def _ceilings(prover: Prover, goal: Goal, summand: Term) -> Iterator[Term]:
    """The summand after the triangle inequality, or after Jensen's for the square."""
    for inner in sums_in([summand])[:1]:
        size, square, domain = build("abs", inner), build("pow", inner, _TWO), inner.args[0]
        if size in visible([summand], "if"):
            j, weight, x = _weighted(prover, goal, inner)
            each = build("mul", weight, build("abs", x))
            yield replaced(summand, size, build("sum", domain, over(j, each)))
        elif square in visible([summand], "pow"):
            j, weight, x = _weighted(prover, goal, inner)
            weight = build("sub", *domain.args[::-1]) if weight is ONE else weight
            each = build("mul", weight, build("pow", x, _TWO))
            yield replaced(summand, square, build("sum", domain, over(j, each)))


def _bounded(prover: Prover, goal: Goal, whole: Term) -> Theorem:
    domain, function = whole.args
    i, inside = _inside(goal, domain)
    summand = value_at(function, i)
    ceiling = need(next(_ceilings(prover, inside, summand), None))
    own = with_instances(inside.aiming(build("le", summand, ceiling)))
    each = rules.generalise(i, domain, need(prover.prove(own, Effort.STEP)))
    lemma = prover.use("sum_monotone", function, over(i, ceiling), *domain.args)
    bound = need(apply(prover, lemma, goal.knowing(each), Effort.GLANCE))
    return through(prover, goal, whole, build("sum", domain, over(i, ceiling)), bound)


def _turned(prover: Prover, goal: Goal, whole: Term) -> Theorem:
    """For an inner sum that starts with the outer one, and stops at the outer index or before."""
    domain, function = whole.args
    t = goal.unused_variable(INT)
    if (inner := value_at(function, t)).op != "sum":
        raise Stuck
    s = goal.naming(t).unused_variable(INT)
    edge = poly.tidy(build("sub", inner.args[0].args[-1], t))
    if edge not in (ZERO, ONE) or inner.args[0].args[0] is not domain.args[0]:
        raise Stuck
    entry = normal(abstract([t, s], value_at(inner.args[1], s)))
    same = prover.use("sum_over_triangle", entry, edge, *domain.args)
    turned = need(poly.positive_form(same.conclusion)).args[1]
    return through(prover, goal, whole, turned, same)


def by_inner_sums(prover: Prover, goal: Goal) -> Theorem | None:
    def proof() -> Theorem | None:
        for whole in sums_in([goal.target]):
            if found := attempt(partial(_bounded, prover, goal, whole)):
                return prover.remark(found, "bound the inner sum, and exchange the two")
            if found := attempt(partial(_turned, prover, goal, whole)):
                return prover.remark(found, "exchange the order of summation")
        return None

    comparison = poly.positive_form(goal.target)
    is_ready = "sum_over_triangle" in prover.library and comparison and comparison.op != "eq"
    return within(prover, _SECONDS, proof) if is_ready else None
