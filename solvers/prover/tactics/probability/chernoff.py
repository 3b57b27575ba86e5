"""Chernoff's method, with whatever bounds an exponential moment: Bernstein's tails and others."""

import itertools
from collections.abc import Iterator

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import REAL
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, specialise
from solvers.prover.shapes import over, visible
from solvers.prover.tactics.algebra.inference import for_all, within
from solvers.prover.tactics.probability import gaussian
from solvers.prover.tactics.probability.eliminating import Library, ceilings, spoken_of
from solvers.prover.tactics.probability.expansion import at_index, rewritten
from solvers.prover.tactics.probability.finishing import on_numbers, related
from solvers.prover.tactics.probability.integrability import exponential_of_sum, integrable
from solvers.prover.tactics.probability.integrands import (
    added_up,
    as_one_sum,
    by_monomial,
    expectation,
    expectations_in,
    function,
    integrand,
)
from solvers.prover.tactics.probability.outcomewise import signs_of
from solvers.prover.tactics.probability.setting import Setting

_SECONDS = 4.0
Growth = tuple[Term, Theorem]
"""A number c, and the theorem `E(exp(u)) <= exp(c)`."""


def _of_one(setting: Setting, u: Term, library: Library) -> Iterator[Growth]:
    moment = expectation(build("exp", u))
    for bound, above in ceilings(setting, moment, library):
        c = bound.args[0] if bound.op == "exp" else poly.tidy(build("sub", bound, ONE))
        line = setting.prover.use("exp_above_line", c)
        if found := setting.prover.solve(build("le", moment, build("exp", c)), [above, line]):
            yield c, found


def _of_sum(setting: Setting, u: Term, library: Library) -> Iterator[Growth]:
    gathered, factored = as_one_sum(u), exponential_of_sum(setting, u)
    if gathered is None or factored is None:
        return
    prover, (domain, summand, _) = setting.prover, gathered
    i, inner = setting.within(domain, summand)
    inner = inner.at(body := build("exp", value_at(summand, i)))
    signs, moments = signs_of(inner, body), over(i, expectation(body))
    for c, above in _of_one(inner, body.args[0], library):
        between = build("and", build("le", ZERO, expectation(body)), above.conclusion)
        each = prover.solve(between, [above, *signs])
        each = each and rules.generalise(i, domain, each)
        law = setting.by("prod_below_exp_of_sum", [moments, over(i, c), *domain.args], each)
        total = added_up(domain, i, c)
        count = build("eq", build("sum", domain, over(i, c)), total)
        same = prover.prove(setting.plain.aiming(count), Effort.SIDE)
        target = build("le", expectation(build("exp", u)), build("exp", total))
        if found := law and same and prover.solve(target, [factored, law, same]):
            yield total, found


def _mean(setting: Setting, x: Term) -> Term:
    """What the hypotheses say that the mean is, or 0 if they say nothing of it."""
    if gathered := as_one_sum(x):
        domain, summand, _ = gathered
        i, inner = setting.within(domain, summand)
        each = _mean(inner, value_at(summand, i))
        return added_up(domain, i, each)
    if not integrable(setting, x):
        return ZERO
    mean = rewritten(expectation(x), at_index(setting, expectation(x)))
    return mean if set(expectations_in([mean])) <= spoken_of(setting) else ZERO


def _stated_rates(setting: Setting, x: Term) -> Iterator[Term]:
    """The multiples of x of which a hypothesis has an exponential moment."""
    if gathered := as_one_sum(x):
        i, setting = setting.within(*gathered[:2])
        x = value_at(gathered[1], i)
    own = gaussian.one_factor(x)
    for body in map(integrand, visible(setting.goal.formulas[1:], "expect")):
        line = gaussian.one_factor(body.args[0]) if body.op == "exp" else None
        if own and line and line[1] is own[1] and line[0].free.isdisjoint(setting.bound):
            yield poly.tidy(build("div", line[0], own[0]))


def _at_rate(
    setting: Setting, event: Term, slack: Term, s: Term, z: Term, library: Library
) -> Theorem | None:
    prover, level = setting.prover, build("neg", by_monomial(slack).get((), ZERO))
    u = poly.tidy(build("mul", s, build("add", slack, level)))
    setting = setting.at(build("exp", u))
    means = [fact for fact in setting.goal.facts if fact.conclusion in related(setting)]
    for c, moment in (_of_sum if as_one_sum(u) else _of_one)(setting, u, library):
        edge = poly.tidy(build("mul", s, level))
        lemma = prover.use("chernoff_for_event", function(event), function(u), c, edge, z)
        if enough := on_numbers(setting, build("le", z, build("sub", edge, c)), Effort.STEP, means):
            return setting.applied(lemma, moment, enough, integrable(setting, build("exp", u)))
    return None


def _tail(setting: Setting, event: Term, slack: Term, z: Term, library: Library) -> Theorem | None:
    prover, shift = setting.prover, by_monomial(slack).get((), ZERO)
    x = poly.tidy(build("sub", slack, shift))
    for rate in itertools.islice(_stated_rates(setting, x), 1):
        return _at_rate(setting, event, slack, rate, z, library)
    # This rate is the best one for a Gaussian tail, and the usual one for Bernstein's.
    gap = poly.tidy(build("neg", build("add", shift, _mean(setting, x))))
    if gap is ZERO:
        return None
    # Either way it is dz/dt, so a part of the level that is linear in z counts twice.
    gap = poly.tidy(build("add", gap, build("mul", z, poly.apart(poly.expand(gap), z)[0])))
    s, rate = prover.fresh(REAL), build("div", build("mul", number(2), z), gap)
    named = rules.assume(build("eq", s, rate))
    sign = prover.prove(setting.plain.knowing(named).aiming(build("lt", ZERO, s)), Effort.SIDE)
    found = sign and _at_rate(setting.knowing(named, sign), event, slack, s, z, library)
    return found and specialise(for_all([s], rules.discharge(named.conclusion, found)), [rate])


def tail(setting: Setting, event: Term, slack: Term, library: Library) -> Theorem | None:
    """`P(event) <= exp(-z)`, for an event on which the slack is not negative."""
    if not (wanted := gaussian.exponents(setting, event)):
        return None
    return within(
        setting.prover, _SECONDS, lambda: _tail(setting, event, slack, wanted[0], library)
    )
