"""Put bounds in place of the target's expectations, one by one, until it is about numbers.

A bound may bring in simpler expectations, which cancel or are bounded in their turn.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.terms import ONE, ZERO, Term, number, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import index_for, over, visible
from solvers.prover.tactics.algebra.inference import attempt, infer
from solvers.prover.tactics.logic.closing import SMALL, linear, nonlinear
from solvers.prover.tactics.probability import moment_bounds, outcomewise, parabolas, powers
from solvers.prover.tactics.probability.expansion import at_index, forms, rewritten
from solvers.prover.tactics.probability.finishing import on_numbers, related
from solvers.prover.tactics.probability.integrability import Attempts
from solvers.prover.tactics.probability.integrands import (
    added_up,
    averages_in,
    expectation,
    expectations_in,
    function,
    indicator,
    inside_abs,
    integrand,
    is_range_sum,
    moves,
)
from solvers.prover.tactics.probability.outcomewise import MINUS, Survey
from solvers.prover.tactics.probability.setting import Setting

Floor = tuple[Term, Theorem]
"""A term, and the theorem that it is at most another."""
Library = Callable[[Setting, Term], Iterator[tuple[Theorem | None, str]]]
"""Named upper bounds for the expectation of an integrand."""
_SCALING = "0 <= a and b <= c => a*b <= a*c"
_MOST_FLOORS, _MOST_STEPS = 3, 6


def _unknowns(term: Term) -> list[Term]:
    """The expectations, and the sums and products of them, the most intricate first."""

    def rank(part: Term) -> tuple[int, int]:
        if part.op != "expect":
            return 3, 0
        body = integrand(part)
        degree = poly.degree(body) + (body.op == "inner" and all(map(moves, body.args)))
        has_event = any(map(poly.is_indicator, visible([body], "if")))
        return 2 if has_event else int(body.op == "exp"), degree

    parts = visible([term], "expect", "sum", "prod", "exp", "log")
    found = [part for part in parts if any(t.op == "expect" for t in subterms(part))]
    return sorted(found, key=rank, reverse=True)


def _square(term: Term) -> Term:
    return term.args[0] if term.op == "sqrt" else build("pow", inside_abs(term) or term, number(2))


@dataclass(frozen=True)
class _Elimination:
    setting: Setting
    effort: Effort
    library: Library
    kept: frozenset[Term] = frozenset()
    """Expectations that may stay."""
    gone: tuple[Term, ...] = ()

    def shown(self, low: Term, high: Term, relation: str = "le") -> Theorem | None:
        goal = self.setting.plain.aiming(build(relation, low, high))
        return self.setting.prover.prove(goal, Effort.SIDE)

    def floors(self, term: Term, equations: Sequence[Theorem]) -> Iterator[Floor]:
        """Lower bounds with no expectation in them. The equations expand the term."""
        equations = [*equations, *self._counted(rewritten(term, equations))]
        expanded = poly.tidy(rewritten(term, equations))
        for low, below in itertools.islice(self._lowered(expanded), _MOST_FLOORS):
            same = self.setting.algebra(build("eq", term, expanded), equations)
            yield from self._follows(low, term, below, same)

    def _counted(self, term: Term) -> Iterator[Theorem]:
        """An equation for each sum that has a constant part or a constant factor."""
        for total in filter(is_range_sum, visible([term], "sum")):
            domain, i = total.args[0], index_for(total)
            value = added_up(domain, i, value_at(total.args[1], i))
            if value is not total and (same := self.shown(total, value, "eq")):
                yield same

    def _lowered(self, term: Term) -> Iterator[Floor]:
        if not (unknowns := [x for x in _unknowns(term) if x not in self.kept]):
            yield term, rules.join()
        elif len(self.gone) < _MOST_STEPS and set(unknowns).isdisjoint(self.gone):
            onward = replace(self, gone=(*self.gone, unknowns[0]))
            for middle, step in self._without(term, unknowns[0]):
                for low, rest in onward._lowered(middle):
                    yield from self._follows(low, term, step, rest)

    def _without(self, term: Term, x: Term) -> Iterator[Floor]:
        weight, rest = poly.apart(poly.expand(term), x)
        if x in subterms(weight, rest):
            yield from self._vertex(term, x)
            return
        for way in MINUS, ONE:
            size = poly.tidy(build("mul", way, weight))
            if sign := self.shown(ZERO, size):
                for low, below in self._limits(x, way):
                    terms = size, low, build("mul", way, x)
                    scaled = attempt(partial(infer, _SCALING, terms, sign, below))
                    lower = poly.tidy(build("add", build("mul", size, low), rest))
                    step = scaled and self.setting.algebra(build("le", lower, term), [scaled])
                    yield from [(lower, step)] if step else []
                return

    def _vertex(self, term: Term, x: Term) -> Iterator[Floor]:
        """The least value of a parabola."""
        polynomial = poly.expand(term)
        slope, _ = poly.apart(polynomial, x)
        bend = polynomial.get(((x, 2),), 0)
        if bend > 0:
            half = build("add", x, build("div", slope, number(2 * bend)))
            square = build("mul", number(bend), build("pow", half, number(2)))
            low = poly.tidy(build("sub", term, square))
            sign = self.shown(ZERO, square)
            if found := sign and self.setting.algebra(build("le", low, term), [sign]):
                yield low, found

    def _limits(self, x: Term, way: Term) -> Iterator[Floor]:
        """Lower bounds for x, or for -x."""
        prover = self.setting.prover
        if x.op == "exp" and way is ONE:
            yield from self._follows(
                build("add", ONE, *x.args), x, prover.use("exp_above_line", *x.args)
            )
        if x.op == "log" and way is MINUS:
            law = self.setting.applied(prover.use("log_below_line", *x.args))
            yield from self._follows(build("sub", ONE, *x.args), build("neg", x), law)
        for fact in self._constraints(x, way):
            if found := self._solved(fact, x, way):
                yield found
        if x.op == "expect" and way is MINUS and self.effort > Effort.SIDE:
            yield from self._by_squares(x)
        if x.op in ("sum", "prod") and x.args[0].op == "range":
            yield from self._of_sum(x, way) if x.op == "sum" else self._of_product(x, way)

    def _constraints(self, x: Term, way: Term) -> Iterator[Theorem]:
        setting = self.setting
        stated = related(setting)
        yield from (fact for fact in setting.goal.facts[::-1] if fact.conclusion in stated)
        if x.op != "expect" or not (setting.bound or self.effort > Effort.SIDE):
            return
        yield from parabolas.respelt(setting, x, expectations_in(stated))
        if not visible([body := integrand(x)], "sum", "maximum", "all"):
            yield from self._outcome_by_outcome(x, stated)
        if self.effort > Effort.SIDE and (setting.bound or body.op == "exp"):
            if way is ONE and poly.is_indicator(body):
                body = indicator(build("not", body.args[0]))
            for bound, name in self.library(setting, body):
                yield from filter(None, [setting.prover.remark(bound, name)])

    def _outcome_by_outcome(self, x: Term, stated: Sequence[Term]) -> Iterator[Theorem]:
        setting, body = self.setting, integrand(x)
        bodies = dict.fromkeys(map(integrand, [x, *expectations_in(stated)]))
        survey = Survey(setting, tuple(bodies), frozenset([body]), self.effort)
        yield from outcomewise.assumed(survey)
        if self.effort > Effort.SIDE:
            yield from (beyond := list(powers.thresholds(survey, body)))
            yield from moment_bounds.markov(survey) if not beyond else ()
            yield from parabolas.above_exp(survey, body)
        yield from outcomewise.signs_of(setting, body)

    def _by_squares(self, mean: Term) -> Iterator[Floor]:
        """A mean size, or a mean maximum, is at most the root of a second moment."""
        setting, body, laws = self.setting, integrand(mean), list[Theorem | None]()
        if body.op == "maximum" and body.args[0].op == "range":
            i = index_for(body)
            squares = over(i, _square(value_at(body.args[1], i)))
            square = build("sum", body.args[0], squares)
            lemma = setting.prover.use(
                "square_of_maximum", body.args[1], squares, *body.args[0].args
            )
            laws.append(setting.met(lemma))
        elif body.op == "sqrt" or inside_abs(body):
            square = _square(body)
        else:
            return
        term = build("neg", expectation(square))
        for low, below in self.floors(term, forms(setting, [term])):
            arguments = function(body), function(square), poly.tidy(build("neg", low))
            lemma = setting.prover.use("mean_below_root", *arguments)
            if found := setting.applied(lemma, below, facts=list(filter(None, laws))):
                floor = build("neg", build("sqrt", arguments[2]))
                yield from self._follows(floor, build("neg", mean), found)

    def _follows(self, low: Term, high: Term, *facts: Theorem | None) -> Iterator[Floor]:
        target, given = build("le", low, high), list(filter(None, facts))
        if all(facts) and (found := self.setting.prover.solve(target, given)):
            yield low, found

    def _solved(self, fact: Theorem, x: Term, way: Term) -> Floor | None:
        if (comparison := poly.positive_form(fact.conclusion)) is None:
            return None
        setting = self.setting
        equations = [e for e in at_index(setting, comparison) if e.conclusion.args[0] is not x]
        slack = rewritten(poly.slack(comparison), equations)
        weight, rest = poly.apart(poly.expand(slack), x)
        if weight is ZERO or _unknowns(weight) or {x, *self.gone} & set(_unknowns(rest)):
            return None
        size = poly.tidy(build("mul", way, weight))
        is_equation = comparison.op == "eq" and size.op == "number"
        sign = rules.join() if is_equation else self.shown(ZERO, size, "lt")
        low = poly.tidy(build("neg", build("div", rest, size)))
        if sign is None:
            return None
        goal = setting.plain.aiming(build("le", low, build("mul", way, x)))
        goal = replace(goal, facts=()).knowing(fact, sign, *equations)
        found = linear(setting.prover, goal) or nonlinear(setting.prover, goal, SMALL)
        return (low, found) if found else None

    def _inside(self, x: Term, way: Term) -> tuple[Term, Setting, Iterator[Floor]]:
        """An index of the sum or product, and the floors for its term there."""
        i, inner = self.setting.within(*x.args)
        term = build("mul", way, value_at(x.args[1], i))
        return (
            i,
            inner,
            _Elimination(inner, self.effort, self.library).floors(term, at_index(inner, term)),
        )

    def _of_sum(self, total: Term, way: Term) -> Iterator[Floor]:
        setting, (domain, summand) = self.setting, total.args
        i, inner, floors = self._inside(total, way)
        for low, below in floors:
            bound = poly.tidy(build("mul", way, low))
            sides = (over(i, bound), summand)[:: int(way.data)]
            each = setting.prover.solve(build("le", *(value_at(f, i) for f in sides)), [below])
            each = each and rules.generalise(i, domain, each)
            law = setting.by("sum_monotone", [*sides, *domain.args], each)
            floor = build("mul", way, build("sum", domain, over(i, bound)))
            counts = list(self._counted(floor))
            floor = poly.tidy(rewritten(floor, counts))
            yield from self._follows(floor, build("mul", way, total), law, *counts)

    def _of_product(self, product: Term, way: Term) -> Iterator[Floor]:
        if way is ONE:
            return
        setting, (domain, factor) = self.setting, product.args
        i, inner, floors = self._inside(product, way)
        for low, below in floors:
            bound, own = poly.tidy(build("neg", low)), value_at(factor, i)
            goal = inner.plain.aiming(build("le", ZERO, own))
            sign = setting.prover.prove(replace(inner.goal, target=goal.target), Effort.SIDE)
            above = setting.prover.solve(build("le", own, bound), [below])
            if sign is None or above is None:
                return
            each = rules.generalise(i, domain, rules.join(sign, above))
            if i in bound.free:
                law = setting.by("prod_monotone", [factor, over(i, bound), *domain.args], each)
            else:
                some = self.shown(domain.args[0], domain.args[1])
                law = setting.by("prod_below_power", [factor, bound, *domain.args], each, some)
            if law and law.conclusion.op == "le":
                floor = build("neg", law.conclusion.args[1])
                yield from self._follows(floor, build("neg", product), law)


def spoken_of(setting: Setting) -> frozenset[Term]:
    """The target's expectations, and the current term of each sum of them in the goal."""
    sums = filter(is_range_sum, averages_in(f for f in setting.goal.formulas if f.op != "all"))
    terms = [value_at(total.args[1], i) for total in sums for i in setting.bound]
    return frozenset(expectations_in([setting.goal.target, *terms]))


def ceilings(setting: Setting, term: Term, library: Library) -> Iterator[tuple[Term, Theorem]]:
    """Upper bounds with no expectation in them, but for those that are spoken of."""
    elimination = _Elimination(setting, Effort.STEP, library, spoken_of(setting))
    for low, below in elimination.floors(build("neg", term), []):
        bound = poly.tidy(build("neg", low))
        if found := setting.prover.solve(build("le", term, bound), [below]):
            yield bound, found


def eliminated(setting: Setting, target: Term, effort: Effort, library: Library) -> Attempts:
    comparison = poly.positive_form(target)
    if comparison is None or comparison.op == "eq" or not _unknowns(comparison):
        return
    if (inner := inside_abs(comparison.args[0])) is not None:
        sides = [
            build(comparison.op, side, comparison.args[1]) for side in (inner, build("neg", inner))
        ]
        proofs = (
            next(filter(None, eliminated(setting, side, effort, library)), None) for side in sides
        )
        if len(both := list(itertools.takewhile(bool, proofs))) == 2:
            yield setting.prover.solve(target, list(filter(None, both)))
        return
    slack = poly.slack(comparison)
    for low, below in _Elimination(setting, effort, library).floors(
        slack, at_index(setting, slack)
    ):
        found = on_numbers(setting, _balanced(comparison.op, low), effort)
        found = found and setting.prover.solve(target, [found, below])
        yield setting.prover.remark(found, "put a bound in place of each expectation")


def _balanced(relation: str, slack: Term) -> Term:
    """The comparison with no negative coefficient, as a person would write it."""
    polynomial = poly.expand(slack)
    small = {monomial: -c for monomial, c in polynomial.items() if c < 0}
    return build(relation, poly.as_term(small), poly.as_term(poly.plus(polynomial, small)))
