"""Find the interval to which the facts confine a function's one variable."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ONE, ZERO, Term, abstract, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Goal
from solvers.prover.shapes import replaced
from solvers.prover.tactics.algebra.inference import Stuck, attempt, need
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.analysis.curves import grid, near, sign_at, simple_between
from solvers.prover.tactics.analysis.minima import solutions
from solvers.prover.tactics.analysis.slopes import functions, leaves
from solvers.prover.tactics.analysis.variables import for_any

_MOST_INTEGERS = 3000
End = Term | None
"""A closed term, or infinity."""


def ordered(a: Term, b: Term, way: int, relation: str = "le") -> Term:
    """That b lies this way from a."""
    return build(relation, *(a, b)[::way])


def _guesses(region: Region, x: Term) -> list[Term]:
    found = [ZERO, ONE, number(-1)]
    for comparison in filter(None, map(poly.positive_form, region.goal.formulas[1:])):
        found += [side for side in comparison.args if not side.free]
        for y in x, *leaves(comparison)[:1]:
            found += [root for root in solutions(poly.slack(comparison), y) if not root.free]
    found = list(map(_simplest, found))
    return list(dict.fromkeys([*found, *(build("neg", guess) for guess in found)]))


def _by_denial(region: Region, x: Term, bound: Term) -> Theorem:
    """A bound on x, since without it some hypothesis on x alone would fail."""
    denial = build("not", bound)
    for fact in region.goal.facts[::-1]:
        opposite = poly.positive_form(build("not", fact.conclusion))
        if opposite and leaves(opposite) == [x] and functions(opposite):
            plain = [f for f in region.goal.facts if not functions(f.conclusion)]
            case = Region(region.prover, Goal(x, tuple(plain))).assuming(denial)
            if samples.signs(gap := poly.slack(opposite), case.points) == {1}:
                found = need(region.signer)(case, gap, opposite.op)
                return region.close(bound, rules.discharge(denial, found), fact)
    raise Stuck


def _simplest(guess: Term) -> Term:
    size = near(guess)
    simple = size and size.limit_denominator(1000)
    return number(simple) if simple and size and abs(simple - size) < 1e-40 else guess


def _bound(region: Region, x: Term, way: int) -> Theorem | None:
    """The tightest closed term from which the facts show x to lie this way."""
    values = [way * samples.approximate(x, point) for point in region.points]
    least = min(filter(math.isfinite, values), default=math.inf)
    sized = [(way * size, g) for g in _guesses(region, x) if (size := near(g)) is not None]
    possible = sorted((pair for pair in sized if pair[0] <= least + 1e-12), key=lambda p: -p[0])
    for _, guess in region.prover.first(3, possible, "ends of an interval"):
        bound = ordered(guess, x, way)
        if weak := region.shows(bound) or attempt(partial(_by_denial, region, x, bound)):
            is_given = weak.conclusion in region.goal.formulas[1:]
            return (None if is_given else region.shows(ordered(guess, x, way, "lt"))) or weak
    return None


def _last_good(curve: Term, t: Term, good: Fraction, bad: Fraction, is_whole: bool) -> Term:
    """A rational just short of where the curve stops being positive."""
    way = 1 if good > bad else -1
    for _ in range(36):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if sign_at(curve, t, middle) == 1 else (good, middle)
    if is_whole:
        return number(way * math.ceil(way * good - Fraction(1, 10**6)))
    return number(simple_between(good, good + 64 * (good - bad)))


def _few_integers(region: Region, target: Term, x: Term, inside: Term) -> Theorem:
    """The target, by evaluation, at the few whole values of x that are not inside."""
    outside = build("not", inside)
    case = region.assuming(outside)
    low, high = (need(_bound(case, x, way)) for way in (1, -1))
    start = math.floor(need(near(low.conclusion.args[0])))
    stop = math.ceil(need(near(high.conclusion.args[1]))) + 1
    if stop - start > _MOST_INTEGERS:
        raise Stuck
    k, domain = region.prover.fresh(INT), build("range", number(start), number(stop))
    there = build("implies", build("and", low.conclusion, high.conclusion), target)
    each = normal(abstract([k], replaced(there, x, k)))
    everywhere = need(rules.compute(build("all", domain, each)))
    return rules.discharge(
        outside, region.close(target, everywhere, rules.instance(domain, each, x), low, high)
    )


def on_interval(
    region: Region, term: Term, relation: str, attack: Callable[[Region, Term, End, End], Theorem]
) -> Theorem:
    """The attack gets the term in a new real variable, of which only the two ends are known."""
    (x,), t = leaves(term), region.prover.fresh(REAL)
    curve, target = replaced(term, x, t), build(relation, ZERO, term)
    links = [_bound(region, x, way) for way in (1, -1)]
    bounds = [link.conclusion if link else None for link in links]
    ends = [bound and bound.args[i] for i, bound in enumerate(bounds)]
    seen = sorted(filter(math.isfinite, (samples.approximate(x, p) for p in region.points)))
    places = grid(*map(near, ends))
    signs = {place: sign_at(curve, t, place) for place in places}
    bad = [p for p in places if signs[p] == -1 or (signs[p] is None and abs(p) < 1e5)]
    for i, way in enumerate((1, -1) if seen else ()):
        edge = seen[-1] if x.sort is INT and way > 0 else seen[-i]
        if beyond := [place for place in bad if way * place < way * edge]:
            ends[i] = end = _last_good(curve, t, Fraction(edge), beyond[i - 1], x.sort is INT)
            bounds[i] = bound = ordered(end, x, way)
            links[i] = region.shows(bound) or attempt(partial(_by_denial, region, x, bound))
            if links[i] is None and x.sort is not INT:
                raise Stuck
            links[i] = links[i] or _few_integers(region, target, x, bound)
            bad = [place for place in bad if place not in beyond]
    if bad:
        raise Stuck
    premise = build("and", *(replaced(bound, x, t) for bound in bounds if bound))
    line = Region(region.prover, Goal(t).knowing(rules.assume(premise)))
    general = for_any(t, x, rules.discharge(premise, attack(line, curve, *ends)))
    return region.close(target, general, *filter(None, links))
