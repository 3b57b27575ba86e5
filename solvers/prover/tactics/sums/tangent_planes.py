"""Compare functions of several sums term by term, through the tangent plane at those sums.

This is the common proof of the inequalities of Jensen, Hölder, Minkowski and Gibbs, and of the
log-sum inequality.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal, value_at
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ONE, ZERO, Term, abstract, number, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import over, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, infer, need, within
from solvers.prover.tactics.algebra.rational import vanishing
from solvers.prover.tactics.algebra.regions import Region, times
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.sums import termwise

Attack = Callable[[Prover, Goal], Theorem | None]
_SECONDS = 5.0
_PLANS = 2
_SHARES = Fraction(1, 2), Fraction(1, 3), Fraction(2, 3)
_HOLE = variable("#sum", REAL)


@dataclass(frozen=True)
class _Total:
    """The summand adds up to the value."""

    summand: Term
    value: Term
    proof: Theorem


Plane = list[tuple[Term, _Total]]
"""Each total with its multiplier, which is free of the index."""


def _fixed_totals(region: Region, domain: Term, i: Term) -> Iterator[_Total]:
    """The sums that a hypothesis gives, and last the number of terms."""
    for fact in region.goal.facts:
        for whole in sums_in([fact.conclusion]) if fact.conclusion.op == "eq" else ():
            value = poly.root(poly.slack(fact.conclusion), whole)
            if whole.args[0] is domain and value and value is not ZERO and not sums_in([value]):
                same = attempt(partial(region.close, build("eq", whole, value), fact))
                yield from [_Total(value_at(whole.args[1], i), value, same)] if same else []
    if is_filled := region.shows(build("lt", *domain.args)):
        count = build("sub", *domain.args[::-1])
        counted = region.by("sum_constant", ONE, *domain.args)
        length = build("eq", build("sum", domain, over(i, ONE)), count)
        yield _Total(ONE, count, region.close(length, counted, is_filled))


def _planes(gap: Term, i: Term, fixed: list[_Total]) -> Iterator[Plane]:
    """What the tangent plane leaves over is spread by one weight, or shared between two."""
    tangent = []
    for whole in sums_in([gap]):
        curve = normal(abstract([_HOLE], replaced(gap, whole, _HOLE)))
        total = _Total(value_at(whole.args[1], i), whole, rules.join())
        tangent.append((build("derivative", curve, whole), total))
    rest = poly.tidy(build("sub", gap, poly.total(build("mul", c, t.value) for c, t in tangent)))
    is_homogeneous = samples.signs(rest, samples.sample(Goal(rest))) in ({0}, None)
    yield from [tangent] * is_homogeneous
    for weight in fixed:
        spread = [*tangent, (build("div", rest, weight.value), weight)]
        yield spread
        for (a, b), way in itertools.product(itertools.combinations(fixed, 2), (1, -1)):
            shares = times(way, build("inv", a.value)), times(-way, build("inv", b.value))
            yield [*spread, *zip(shares, (a, b), strict=True)]
    for pair, share in itertools.product(itertools.combinations(fixed, 2), _SHARES):
        parts = (build("mul", number(c), rest) for c in (share, 1 - share))
        yield [*tangent, *((build("div", c, t.value), t) for c, t in zip(parts, pair, strict=True))]


def _summand(plane: Plane) -> Term:
    parts = (build("mul", c, total.summand) for c, total in plane)
    return reduce(lambda rest, part: build("add", part, rest), parts, ZERO)


def _added(region: Region, domain: Term, i: Term, plane: Plane) -> tuple[Term, Theorem]:
    """The sum of the plane's summand, as the same combination of the totals."""
    summand, value = ZERO, ZERO
    known = region.by("sum_constant", ZERO, *domain.args)
    for c, total in plane:
        before, each = (build("sum", domain, over(i, s)) for s in (summand, total.summand))
        linear = region.by("sum_linear", c, over(i, total.summand), over(i, summand), *domain.args)
        summand = build("add", build("mul", c, total.summand), summand)
        terms = build("sum", domain, over(i, summand)), c, each, before, total.value, value
        law = "a == b*c + d and c == e and d == f => a == b*e + f"
        known = infer(
            law, terms, linear, total.proof, region.close(build("eq", before, value), known)
        )
        value = build("add", build("mul", c, total.value), value)
    return value, known


def _by_plane(
    region: Region, inside: Goal, gap: Term, i: Term, plane: Plane, attack: Attack
) -> Theorem:
    domain, summand = sums_in([gap])[0].args[0], _summand(plane)
    each = need(attack(region.prover, inside.aiming(build("le", ZERO, summand))))
    signed = region.prover.use("sum_nonnegative", over(i, summand), *domain.args)
    value, added = _added(region, domain, i, plane)
    left = build("sub", gap, value)
    same = attempt(partial(vanishing, region, left))
    same = same or need(attack(region.prover, region.goal.aiming(build("eq", left, ZERO))))
    whole = build("sum", domain, over(i, summand))
    above = region.close(build("le", ZERO, whole), signed, rules.generalise(i, domain, each))
    return infer(
        "0 <= a and a == b and c - b == 0 => 0 <= c", (whole, value, gap), above, added, same
    )


def _lower_forms(region: Region, gap: Term) -> Iterator[Term]:
    """The gap; with the log of a sum at its tangent at 1; and with a budget that is all spent."""
    yield gap
    for log in (log for log in visible([gap], "log") if sums_in([log])):
        if region.signs(poly.apart(poly.expand(gap), log)[0]) == {-1}:
            yield replaced(gap, log, build("sub", log.args[0], ONE))
    for fact in (fact for fact in region.goal.formulas[1:] if fact.op in ("le", "eq")):
        spent, budget = fact.args
        is_alike = spent.op == "sum" and spent.args[0] is sums_in([gap])[0].args[0]
        if is_alike and budget.op == "variable" and budget.sort is REAL and budget in gap.free:
            yield replaced(gap, budget, spent)


def _compare(region: Region, gap: Term, domain: Term, attack: Attack) -> Theorem:
    i = region.prover.fresh(INT)
    fixed = list(_fixed_totals(region, domain, i))
    member = region.goal.knowing(rules.assume(build("member", i, domain))).naming(i)
    entries = poly.total(value_at(whole.args[1], i) for whole in sums_in(region.goal.formulas))
    facts = with_instances(member.aiming(build("le", entries, gap))).facts
    plain = (f for f in facts if f.conclusion.op != "all")
    inside = Goal(build("le", entries, gap), tuple(plain))
    points = samples.sample(inside, 80)
    plans = (
        (lower, plane)
        for lower in _lower_forms(region, gap)
        for plane in _planes(lower, i, fixed)
        if points and samples.never_negative(_summand(plane), points)
    )
    for lower, plane in itertools.islice(plans, _PLANS):
        if found := attempt(partial(_by_plane, region, inside, lower, i, plane, attack)):
            loss = region.goal.aiming(build("le", ZERO, poly.tidy(build("sub", gap, lower))))
            found = region.close(region.goal.target, found, need(attack(region.prover, loss)))
            return region.prover.remark(found, "compare term by term, with the sums held fixed")
    raise Stuck


def by_tangent_plane(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """`attack` is how the comparison at one index is tried."""
    comparison, sums = poly.positive_form(goal.target), sums_in([goal.target])
    if comparison is None or comparison.op != "le" or len({s.args[0] for s in sums}) != 1:
        return None
    every = build("le", poly.total(sums_in(goal.formulas)), poly.slack(comparison))
    region = Region(prover, goal.knowing(*termwise.signs(prover, goal.aiming(every))))
    work = partial(_compare, region, poly.slack(comparison), sums[0].args[0], attack)
    return within(prover, _SECONDS, work)
