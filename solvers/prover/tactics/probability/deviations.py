"""Upper bounds from the library for a probability or an exponential moment in the target."""

import itertools
from collections.abc import Iterator

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import index_for, over, replaced, visible
from solvers.prover.tactics.algebra.inference import within
from solvers.prover.tactics.probability import chernoff, gaussian
from solvers.prover.tactics.probability.integrands import (
    as_one_sum,
    by_monomial,
    expectation,
    function,
    inside_abs,
    integrand,
    moves,
)
from solvers.prover.tactics.probability.setting import Setting

Bound = tuple[Theorem | None, str]
"""A theorem `term <= bound` or `term == bound`, and its name."""
_MOMENT_LEMMAS = (
    ("hoeffding_for_a_line", "Hoeffding's lemma"),
    ("moment_below_chord", "exp lies below its chord"),
)


def _covers(setting: Setting, event: Term, binder: Term, i: Term) -> Iterator[Term]:
    """Events at the index i, one of which may have to occur: first any that are spoken of."""
    own = replaced(event, binder, value_at(binder.args[1], i))
    stated = visible(setting.goal.formulas, "sum", "all")
    terms = [value_at(t.args[1], i) for t in stated if t.args[0] is binder.args[0]]
    bodies = map(integrand, visible(terms, "expect"))
    spoken = [body.args[0] for body in bodies if poly.is_indicator(body) and i in body.free]
    if binder.op != "sum":
        yield own
    if own not in spoken and build("not", own) not in spoken:
        yield from spoken[:2]


def _none_occurs(setting: Setting, event: Term, binder: Term, absent: Term) -> list[Theorem]:
    """That an event about a sum fails if each of those about its terms does."""
    if binder.op != "sum":
        return []
    none = build("all", binder.args[0], absent)
    goal = setting.at_outcome(build("not", event)).knowing(rules.assume(none))
    found = within(setting.prover, 1.5, lambda: setting.prover.prove(goal, Effort.STEP))
    return [rules.discharge(none, found)] if found else []


def _union_bounds(setting: Setting, event: Term) -> Iterator[Bound]:
    """For an event that some index, the largest term or the sum meets a condition."""
    binders = (b for b in visible([event], "all", "maximum", "sum") if b.args[0].op == "range")
    for binder in itertools.islice(filter(moves, binders), 1):
        i = setting.prover.fresh(INT)
        for each in _covers(setting, event, binder, i):
            arguments = function(event), function(each, i), *binder.args[0].args
            lemma = setting.prover.use("covered_by_events", *arguments)
            facts = _none_occurs(setting, event, binder, over(i, build("not", each)))
            yield setting.applied(lemma, facts=facts), "the union bound"


def _tail(setting: Setting, side: Term) -> Theorem | None:
    slack = poly.slack(side)
    return gaussian.tail(setting, side, slack) or chernoff.tail(setting, side, slack, bounds)


def _deviations(setting: Setting, event: Term) -> Iterator[Bound]:
    """For an event that something random exceeds a level, or does so in size."""
    comparison = poly.positive_form(event)
    if comparison is None or comparison.op == "eq":
        return
    low, high = comparison.args
    slack, prover = poly.slack(comparison), setting.prover
    if moves(low) and inside_abs(low):
        return
    if moves(high) and (inner := inside_abs(high)) and not moves(low):
        sides = [build("le", low, side) for side in (inner, build("neg", inner))]
        first = _tail(setting, sides[0])
        if first and (second := _tail(setting, sides[1])):
            limits = (side.conclusion.args[1] for side in (first, second))
            lemma = prover.use("covered_by_two", *map(function, (event, *sides)), *limits)
            yield setting.applied(lemma, first, second), "an exponential tail on each side"
        lemma = prover.use("chebyshev_for_event", function(event), function(inner), low)
        yield setting.applied(lemma), "Chebyshev's inequality"
        return
    yield gaussian.tail(setting, event, slack), "a Gaussian tail, by Chernoff's method"
    yield chernoff.tail(setting, event, slack, bounds), "Chernoff's method"
    if visible([setting.goal.target], "exp"):
        return
    if not moves(low) and visible([high], "sum", "maximum"):
        lemma = prover.use("markov_for_event", function(event), function(high), low)
        yield setting.applied(lemma), "Markov's inequality"
    has_variance = visible([event], "sum") or any(
        visible([integrand(mean)], "pow") for mean in visible(setting.goal.formulas, "expect")
    )
    if has_variance and any(t.args[0].op == "add" for t in visible([setting.goal.target], "inv")):
        level = build("neg", by_monomial(slack).get((), ZERO))
        x = poly.tidy(build("add", slack, level))
        arguments = function(event), function(x), build("sub", level, expectation(x))
        yield setting.applied(prover.use("cantelli_for_event", *arguments)), "Cantelli's inequality"


def _moment_bounds(setting: Setting, body: Term) -> Iterator[Bound]:
    if body.op == "exp" and (line := gaussian.one_factor(body.args[0])):
        slope, x, shift = line
        if between := gaussian.ends(setting, x):
            arguments = function(body.args[0]), function(x), slope, shift, *between
            # Only Hoeffding's bound has a square.
            has_square = bool(visible([setting.goal.target], "pow"))
            for name, how in _MOMENT_LEMMAS[:: 1 if has_square else -1]:
                yield setting.applied(setting.prover.use(name, *arguments)), how


def _maximum_bounds(setting: Setting, body: Term) -> Iterator[Bound]:
    if body.op == "maximum" and body.args[0].op == "range":
        domain, member = body.args
        i, inner = setting.within(domain, member)
        x = value_at(member, i)
        for proxy in [v for centred, v in gaussian.given(inner, x) if centred is x]:
            lemma = setting.prover.use("expected_maximum", function(x, i), proxy, *domain.args)
            found = setting.applied(lemma) if i not in proxy.free else None
            yield found and rules.split(found)[-1], "the maximum of sub-Gaussian variables"
        for rate, limit in _moment_limits(inner, x):
            if i not in rate.free | limit.free:
                arguments = function(x, i), rate, limit, *domain.args
                lemma = setting.prover.use("maximum_by_moments", *arguments)
                yield setting.applied(lemma), "bound the maximum by a sum of exponentials"


def _moment_limits(setting: Setting, x: Term) -> Iterator[tuple[Term, Term]]:
    """The s and c of each fact `E(exp(s*x)) <= c`."""
    for formula in setting.goal.formulas[1:]:
        match formula:
            case Term("le" | "eq", (Term("expect") as moment, limit)):
                body = integrand(moment)
                line = gaussian.one_factor(body.args[0]) if body.op == "exp" else None
                if line and line[1:] == (x, ZERO):
                    yield line[0], limit


def joint_moments(target: Term) -> Iterator[Term]:
    """For each product of exponential moments, the integrand whose expectation it may be."""
    for product in visible([target], "prod"):
        i = index_for(product)
        factor = value_at(product.args[1], i)
        if factor.op == "expect" and (body := integrand(factor)).op == "exp":
            slope, each = body.args[0].args if body.args[0].op == "mul" else (ONE, body.args[0])
            if i in slope.free or moves(slope):
                slope, each = ONE, body.args[0]
            yield build("exp", build("mul", slope, build("sum", product.args[0], over(i, each))))


def bounds(setting: Setting, body: Term) -> Iterator[Bound]:
    """For the expectation of this integrand, or for the probability of the opposite event."""
    if poly.is_indicator(body):
        events = body.args[0], build("not", body.args[0])
        comparison = poly.positive_form(setting.goal.target)
        if comparison and expectation(body) in visible(comparison.args[1:], "expect"):
            events = events[::-1]
        yield from _union_bounds(setting, events[0])
        yield from _deviations(setting, events[0])
    yield from _moment_bounds(setting, body)
    yield from _maximum_bounds(setting, body)


def product_bounds(setting: Setting, target: Term) -> Iterator[Bound]:
    """A product of expectations, against an exponential or a power with a share for each factor."""
    if (comparison := poly.positive_form(target)) is None:
        return
    for product in visible([target], "prod")[:1]:
        domain, factor = product.args
        weight = poly.apart(poly.expand(poly.slack(comparison)), product)[0]
        is_bounded = domain.op == "range" and weight.op == "number" and weight.data < 0
        for limit in visible([target], "exp", "pow") if is_bounded else ():
            if limit.op == "pow" and limit.args[1] is poly.tidy(build("sub", *domain.args[::-1])):
                name = "prod_is_power" if target.op == "eq" else "prod_below_power"
                lemma = setting.prover.use(name, factor, limit.args[0], *domain.args)
            elif limit.op == "exp" and (shared := as_one_sum(limit.args[0], domain)):
                lemma = setting.prover.use("prod_below_exp_of_sum", factor, shared[1], *domain.args)
            else:
                continue
            yield setting.applied(lemma, effort=Effort.STEP), "bound the product factor by factor"
