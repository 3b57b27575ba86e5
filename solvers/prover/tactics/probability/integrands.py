"""Expectations as terms. An integrand is a term in which `W` stands for the outcome."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from certificates.language.normal import build, normal, value_at
from certificates.language.sorts import BOOL, OUTCOME, is_random
from certificates.language.terms import (
    ONE,
    ZERO,
    Term,
    abstract,
    is_natural,
    make,
    subterms,
    variable,
)
from solvers.prover import monomials as poly
from solvers.prover.monomials import Monomial, Polynomial
from solvers.prover.shapes import index_for, over, visible

W = variable("#w", OUTCOME)
OUTCOMES = make("every", data=OUTCOME)
Weighted = Sequence[tuple[Term, Term]]
"""A combination: pairs of a weight that is not random, and what it multiplies."""


def is_about_chance(formula: Term) -> bool:
    return any(is_random(v.sort) for v in formula.free)


def moves(term: Term) -> bool:
    return W in term.free


def function(body: Term, *indices: Term) -> Term:
    """The random variable, or the family of them, as a lemma takes it."""
    return normal(abstract([*indices, W], body))


def expectation(body: Term) -> Term:
    return build("expect", OUTCOMES, function(body))


def finite(body: Term) -> Term:
    return build("integrable", OUTCOMES, function(body))


def integrand(term: Term) -> Term:
    """What stands inside an expectation, an `integrable` or an `almost_surely`."""
    return value_at(term.args[1], W)


def is_almost_sure(formula: Term) -> bool:
    return formula.op == "all" and formula.args[0] is OUTCOMES


def indicator(event: Term) -> Term:
    return build("if", event, ONE, ZERO)


def inside_abs(term: Term) -> Term | None:
    is_abs = term.op == "if" and term.sort is not BOOL and term is build("abs", term.args[1])
    return term.args[1] if is_abs else None


def is_range_sum(term: Term) -> bool:
    return term.op == "sum" and term.args[0].op == "range"


@cache
def is_average(term: Term) -> bool:
    """Whether the term is an expectation, or a sum with expectations that depend on its index."""
    if is_range_sum(term):
        return any(part.op in ("expect", "mean") and part.loose for part in subterms(term.args[1]))
    return term.op == "expect" and not moves(term)


def averages_in(formulas: Iterable[Term]) -> list[Term]:
    return [t for t in visible(formulas, "expect", "sum", under_binders=True) if is_average(t)]


def expectations_in(formulas: Iterable[Term]) -> list[Term]:
    return [term for term in averages_in(formulas) if term.op == "expect"]


def _event(condition: Term) -> Polynomial:
    one = poly.constant(1)
    match condition.op, condition.args:
        case "not", (inner,):
            return poly.minus(one, _event(inner))
        case "and", (first, *rest):
            return poly.times(_event(first), _event(build("and", *rest)))
        case "or", parts:
            return poly.minus(one, _event(build("and", *(build("not", p) for p in parts))))
        case "implies", (premise, conclusion):
            return _event(build("or", build("not", premise), conclusion))
        case "lt", (a, b):
            return poly.minus(one, _event(build("le", b, a)))
    return poly.expand(indicator(condition))


def _leaf(term: Term) -> Polynomial:
    if term.op == "if" and moves(term):
        condition, *branches = term.args
        is_extreme = condition.op == "le" and not {*filter(moves, branches)}.isdisjoint(
            condition.args
        )
        if not is_extreme:
            a, b = (poly.expand(branch, _leaf) for branch in branches)
            return poly.plus(poly.times(_event(condition), poly.minus(a, b)), b)
    return poly.atom(term)


def _without_squared_sizes(term: Term) -> Term:
    if term.op == "pow" and is_natural(term.args[1]) and term.args[1].data % 2 == 0:
        base = inside_abs(term.args[0]) or term.args[0]
        return build("pow", _without_squared_sizes(base), term.args[1])
    if term.op in ("add", "mul"):
        return build(term.op, *map(_without_squared_sizes, term.args))
    return term


@cache
def by_monomial(body: Term) -> dict[Monomial, Term]:
    """The integrand multiplied out: the weight of each product of random factors."""
    groups: dict[Monomial, Polynomial] = {}
    for monomial, coefficient in poly.expand(_without_squared_sizes(body), _leaf).items():
        moving = tuple(factor for factor in monomial if moves(factor[0]))
        fixed = tuple(factor for factor in monomial if not moves(factor[0]))
        groups[moving] = poly.plus(groups.get(moving, {}), {fixed: coefficient})
    return {monomial: poly.as_term(weight) for monomial, weight in groups.items()}


def factors(monomial: Monomial) -> list[Term]:
    return [factor for factor, power in monomial for _ in range(power)]


def product(parts: Iterable[Term]) -> Term:
    """The product of some of a monomial's factors, as `by_monomial` would write it."""
    (monomial,) = poly.expand(poly.product(parts))
    return poly.monomial_term(monomial)


def linear_in(term: Term, is_part: Callable[[Term], bool] = is_average) -> Weighted:
    """The term as a combination of 1 and such parts. Any other factor counts as a weight."""
    groups: dict[Term, Polynomial] = {}
    for monomial, coefficient in poly.expand(term).items():
        part = next((f for f, power in monomial if power == 1 and is_part(f)), ONE)
        others = tuple(factor for factor in monomial if factor[0] is not part)
        groups[part] = poly.plus(groups.get(part, {}), {others: coefficient})
    return [(poly.as_term(weight), part) for part, weight in groups.items()]


def combination(pairs: Weighted) -> Term:
    return poly.total(build("mul", weight, part) for weight, part in pairs)


def unaveraged(average: Term) -> Term:
    """An integrand whose expectation is this average, or 1."""
    if not is_range_sum(average):
        return ONE if average is ONE else integrand(average)
    i = index_for(average)
    pairs = linear_in(value_at(average.args[1], i))
    body = combination([(weight, unaveraged(part)) for weight, part in pairs])
    return build("sum", average.args[0], over(i, body))


def added_up(domain: Term, i: Term, term: Term) -> Term:
    """The sum over a range that runs forwards, with no sum of what does not depend on i."""
    if i not in term.free:
        return poly.tidy(build("mul", term, build("sub", *domain.args[::-1])))
    pairs = linear_in(term, lambda part: is_average(part) and i in part.free)
    if any(i in weight.free for weight, _ in pairs):
        return build("sum", domain, over(i, term))
    return poly.total(
        added_up(domain, i, weight)
        if part is ONE
        else build("mul", weight, build("sum", domain, over(i, part)))
        for weight, part in pairs
    )


def as_one_sum(term: Term, domain: Term | None = None) -> tuple[Term, Term, Term] | None:
    """The domain, summand and remainder of a term that is linear in sums over one range: this
    one, or else that of its random sums.

    The summand takes its share of whatever else is a sum over that range or a multiple of its
    length, so that n·μ goes with a sum of n terms.
    """
    domains = {s.args[0] for s in visible([term], "sum") if moves(s) and is_range_sum(s)}
    if domain is None and len(domains) != 1:
        return None
    domain = domain or domains.pop()
    i, length = index_for(term), poly.tidy(build("sub", domain.args[1], domain.args[0]))
    pairs = linear_in(term, lambda f: f is length or (f.op == "sum" and f.args[0] is domain))
    shares = [
        (weight, ONE if part is length else value_at(part.args[1], i))
        for weight, part in pairs
        if part is not ONE
    ]
    remainder = combination([pair for pair in pairs if pair[1] is ONE])
    if moves(remainder) or any(moves(weight) for weight, _ in shares):
        return None
    return domain, over(i, combination(shares)), remainder
