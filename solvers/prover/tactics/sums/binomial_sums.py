"""Sums along a row of Pascal's triangle, by the binomial theorem and its moments."""

from collections.abc import Callable
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import onward, over, replaced, sums_in
from solvers.prover.tactics.algebra.inference import (
    Rewrite,
    Stuck,
    attempt,
    need,
    onto,
    rewritten,
    within,
)
from solvers.prover.tactics.algebra.rational import by_power
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.sums.telescoping import ratio_of

Attack = Callable[[Prover, Goal], Theorem | None]
_SECONDS = 5.0


def _factors(term: Term) -> list[Term]:
    return [f for part in term.args for f in _factors(part)] if term.op == "mul" else [term]


def _instance(summand: Term, n: Term, k: Term) -> tuple[str, list[Term]]:
    """The lemma whose summand this is, and its arguments."""
    x, y, rest, factors = ONE, ONE, ONE, _factors(summand)
    rows = [f for f in factors if f.op == "comb" and f.args[1] is k and poly.tidy(f.args[0]) is n]
    if len(rows) != 1:
        raise Stuck
    for factor in (factor for factor in factors if factor is not rows[0]):
        if factor.op == "pow" and poly.tidy(build("add", factor.args[1], k)) is n:
            y = build("mul", y, factor.args[0])
        elif k in factor.free and (ratio := ratio_of(factor, k)):
            x, rest = build("mul", x, ratio), build("mul", rest, replaced(factor, k, ZERO))
        else:
            rest = build("mul", rest, factor)
    share = build("inv", onward(k, k))
    scale, others = poly.apart(poly.expand(rest), share)
    powers = by_power(poly.expand(rest), k)
    if others is ZERO:
        name, weights = "binomial_reciprocal", [scale]
    else:
        name, weights = "binomial_quadratic", [poly.as_term(powers.get(j, {})) for j in range(3)]
    if max(powers) > 2 or any(k in part.free for part in (x, y, *weights)):
        raise Stuck
    return name, [*weights, x, y, n]


def _value(region: Region, total: Term, attack: Attack) -> Rewrite:
    prover, (domain, function), k = region.prover, total.args, region.prover.fresh(INT)
    n, summand = poly.tidy(build("sub", domain.args[1], ONE)), value_at(function, k)
    if domain.args[0] is not ZERO:
        raise Stuck
    name, arguments = _instance(summand, n, k)
    known = region.by(name, *arguments)
    whole, value = known.conclusion.args
    if whole is total:
        return value, known
    inside = region.goal.knowing(rules.assume(build("member", k, domain)))
    theirs = value_at(whole.args[1], k)
    each = need(attack(prover, inside.aiming(build("eq", summand, theirs))))
    same = prover.use("sum_equal", function, over(k, theirs), *domain.args)
    facts = same, rules.generalise(k, domain, each), known
    return value, region.close(build("eq", total, value), *facts)


def _closed(region: Region, comparison: Term, attack: Attack) -> Theorem:
    gap = poly.slack(comparison)
    equal = gap, rules.join()
    for total in sums_in([gap]):
        if value := attempt(partial(_value, region, total, attack)):
            equal = onto(gap, equal, rewritten(equal[0], total, *value))
    if equal[0] is gap:
        raise Stuck
    goal = region.goal.aiming(build(comparison.op, ZERO, equal[0]))
    found = attack(region.prover, goal) or need(region.prover.prove(goal, Effort.STEP))
    found = region.close(region.goal.target, equal[1], found)
    return region.prover.remark(found, "sum by the binomial theorem")


def by_binomial_theorem(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """`attack` is how a comparison with no sum in it is tried."""
    comparison = poly.positive_form(goal.target)
    if comparison is None:
        return None
    return within(prover, _SECONDS, partial(_closed, Region(prover, goal), comparison, attack))
