"""Replace a sum by one with explicit terms, where the hypotheses bound each unknown entry."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import over, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import Stuck, infer, need, within
from solvers.prover.tactics.algebra.regions import Region, times
from solvers.prover.tactics.logic.quantifiers import with_instances

Attack = Callable[[Prover, Goal], Theorem | None]
_SECONDS = 4.0


def _entries(term: Term, i: Term) -> list[Term]:
    return [part for part in samples.unknowns([term]) if i in part.free and part is not i]


def _bounds(inside: Goal, entry: Term, i: Term) -> Iterator[Term]:
    for comparison in filter(None, map(poly.positive_form, inside.formulas[1:])):
        for side, other in comparison.args, comparison.args[::-1]:
            if side is entry and not _entries(other, i):
                yield other
            elif side is build("abs", entry) and not _entries(other, i):
                yield from (other, build("neg", other))


def _counted(region: Region, inner: Term) -> Theorem:
    """An inner sum whose terms are all the same."""
    (domain, function), j = inner.args, region.prover.fresh(INT)
    if j in (each := value_at(function, j)).free:
        raise Stuck
    count, (start, stop) = poly.tidy(build("sub", *domain.args[::-1])), domain.args
    larger = build("max", ZERO, build("sub", stop, start))
    facts = region.by("sum_constant", each, start, stop), region.follows(build("eq", larger, count))
    return infer("a == b*c and c == d => a == b*d", (inner, each, larger, count), *facts)


def _dominated(region: Region, comparison: Term, total: Term, attack: Attack) -> Theorem:
    prover, gap, i = region.prover, poly.slack(comparison), region.prover.fresh(INT)
    (domain, function), (weight, rest) = total.args, poly.apart(poly.expand(gap), total)
    summand, way = value_at(function, i), min(region.signs(weight), default=1)
    member = region.goal.knowing(rules.assume(build("member", i, domain))).naming(i)
    inside = with_instances(member.aiming(build("le", ZERO, summand)))
    entries = _entries(summand, i)
    for inner in (entry for entry in entries if entry.op == "sum"):
        inside = inside.knowing(_counted(Region(prover, inside), inner))
    points = samples.sample(inside)
    for choice in itertools.product(*(list(_bounds(inside, e, i)) for e in entries)):
        plain = summand
        for entry, bound in zip(entries, choice, strict=True):
            plain = replaced(plain, entry, bound)
        sides = (plain, summand)[::way]
        if entries and points and samples.never_negative(build("sub", *sides[::-1]), points):
            other = build("sum", domain, over(i, plain))
            enough = build(comparison.op, ZERO, build("add", build("mul", weight, other), rest))
            found = need(
                prover.prove(
                    _on_numbers(region.goal, value_at(function, domain.args[0])).aiming(enough),
                    Effort.STEP,
                )
            )
            each = rules.generalise(
                i, domain, need(attack(prover, inside.aiming(build("le", *sides))))
            )
            lemma = prover.use("sum_monotone", *(over(i, side) for side in sides), *domain.args)
            loss, size = times(way, build("sub", total, other)), times(way, weight)
            facts = (
                region.close(build("le", ZERO, loss), lemma, each),
                region.follows(build("le", ZERO, size)),
            )
            law = "0 <= a and 0 <= b and 0 ? c and d == c + a*b => 0 ? d"
            terms = loss, size, enough.args[1], gap
            found = infer(law, terms, *facts, found, relation=comparison.op)
            return prover.remark(
                region.close(region.goal.target, found), f"bound each term by {plain}"
            )
    raise Stuck


def _on_numbers(goal: Goal, first: Term) -> Goal:
    """With only the instances at the first term, which may give the sign of a bound."""
    known = with_instances(goal.aiming(build("le", ZERO, first)))
    return Goal(goal.target, tuple(f for f in known.facts if f.conclusion.op != "all"))


def by_explicit_terms(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """`attack` is how the bound on one term is tried."""
    comparison, totals = poly.positive_form(goal.target), sums_in([goal.target])
    if comparison is None or comparison.op == "eq" or len(totals) != 1:
        return None
    bound = poly.root(poly.slack(comparison), *totals)
    if bound is None or visible([bound], "prod", "maximum"):
        return None
    work = partial(_dominated, Region(prover, goal), comparison, totals[0], attack)
    return within(prover, _SECONDS, work)
