"""Compare moments of any real orders: across a threshold, and by Hölder's inequality."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, is_natural, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic.closing import SMALL, linear, nonlinear
from solvers.prover.tactics.logic.deduction import detach
from solvers.prover.tactics.probability.averaging import averaged
from solvers.prover.tactics.probability.finishing import on_numbers, related
from solvers.prover.tactics.probability.integrability import Attempts, integrable
from solvers.prover.tactics.probability.integrands import (
    expectation,
    function,
    inside_abs,
    moves,
)
from solvers.prover.tactics.probability.outcomewise import MINUS, Survey, at_outcome, weighted
from solvers.prover.tactics.probability.setting import Setting


@dataclass(frozen=True)
class _Moment:
    """An integrand whose size is a product of powers, perhaps on an event."""

    body: Term
    orders: dict[Term, Term]
    """The exponent of each variable, whose absolute value is left out."""
    events: tuple[Term, ...]

    @property
    def is_simple(self) -> bool:
        return len(self.orders) + len(self.events) <= 1

    def order(self, x: Term) -> Term:
        return self.orders.get(x, ZERO)

    def base(self, x: Term) -> Term:
        """The variable, or its size if it may be negative."""
        is_real_power = any(p.args[0] is x and not is_natural(p.args[1]) for p in _powers(self))
        return x if is_real_power else build("abs", x)


def _powers(moment: _Moment) -> list[Term]:
    return visible([moment.body], "pow")


def _moment(body: Term) -> _Moment | None:
    orders, events, parts = dict[Term, Term](), [], [body]
    for part in parts:
        base, order = part.args if part.op == "pow" else (part, ONE)
        if part.op == "mul" or ((inner := inside_abs(part)) and inner.op == "mul"):
            parts += (inside_abs(part) or part).args
        elif poly.is_indicator(part):
            events.append(part)
        elif part is not ONE:
            if moves(order) or not moves(base) or (inside_abs(base) or base) in orders:
                return None
            orders[inside_abs(base) or base] = order
    return _Moment(body, orders, tuple(events))


def _edge(event: Term, x: Term) -> Term | None:
    """The level with which the event compares x, or its size."""
    comparison = poly.positive_form(event.args[0])
    for side, level in itertools.permutations(comparison.args if comparison else (), 2):
        if (inside_abs(side) or side) is x and not moves(level):
            return level
    return None


def thresholds(survey: Survey, body: Term) -> Iterator[Theorem]:
    """A power of x, on one side of a level, against another moment of x."""
    setting, own = survey.setting, _moment(body)
    if own is None or len(own.events) != 1 or len(own.orders) > 1:
        return
    (event,) = own.events
    rest = poly.tidy(build("add", *poly.apart(poly.expand(body), event)))
    for other in filter(None, map(_moment, survey.bodies)):
        if other.events or len(other.orders) != 1 or not own.orders.keys() <= other.orders.keys():
            continue
        ((x, p),) = other.orders.items()
        if (level := _edge(event, x)) is None or (r := own.order(x)) is p:
            continue
        law = setting.met(setting.prover.use("power_across_threshold", other.base(x), level, r, p))
        if law is None:
            continue
        scale = build("pow", level, build("sub", r, p))
        for sign, side in itertools.product((MINUS, ONE), (event, build("sub", ONE, event))):
            pairs = weighted((scale, other.body), (sign, build("mul", rest, side)))
            if sign is ONE and -1 not in survey.signs(rest):
                continue
            if -1 not in survey.signs(at_outcome(pairs)):
                yield from filter(None, [averaged(setting, "le", pairs, Effort.SIDE, [law])])


def _share(h: _Moment, f: _Moment, g: _Moment) -> Term | None:
    """The r for which h may be f**r * g**(1 - r)."""
    if h.orders.keys() != f.orders.keys() | g.orders.keys() or not {*g.events} <= {*h.events}:
        return None
    ((x, p),) = f.orders.items()
    gap = poly.tidy(build("sub", p, g.order(x)))
    return (
        None if gap is ZERO else build("div", poly.tidy(build("sub", h.order(x), g.order(x))), gap)
    )


def _laws(setting: Setting, h: _Moment, f: _Moment, g: _Moment, r: Term, s: Term) -> list[Theorem]:
    use, (x,) = setting.prover.use, f.orders
    if x in g.orders:
        base = x if x in (f.base(x), g.base(x)) else f.base(x)
        return [use("power_between", base, f.order(x), g.order(x), r, s, h.order(x))]
    found = [] if g.orders else [use("power_of_zero_or_one", g.body, s)]
    for factor, share in (f, r), (g, s):
        for y, p in factor.orders.items():
            found.append(use("nested_powers", factor.base(y), p, share, h.order(y)))
    return found


def _ceiling(setting: Setting, body: Term) -> Term:
    """A bound that a hypothesis gives for the expectation, or else the expectation itself."""
    mean = expectation(body) if moves(body) else body
    for formula in filter(None, map(poly.positive_form, related(setting))):
        if formula.args[0] is mean and not visible(formula.args[1:], "expect"):
            return formula.args[1]
    return mean


def _finished(setting: Setting, target: Term, facts: Sequence[Theorem]) -> Theorem | None:
    """The laws of exponents need a positive base, so a base that may be 0 is a case of its own."""
    prover, goal = setting.prover, Goal(target).knowing(*facts)
    numbers = setting.plain.aiming(target).knowing(*facts)
    if found := linear(prover, numbers) or nonlinear(prover, numbers, SMALL):
        return found
    for power in visible(goal.formulas, "pow"):
        base = power.args[0]
        if base.op == "expect" and (positive := build("lt", ZERO, base)) not in goal.formulas:
            zero = build("le", base, ZERO)
            if zero in goal.formulas:
                break
            cases = []
            for case in positive, zero:
                if (found := _finished(setting, target, [*facts, rules.assume(case)])) is None:
                    return None
                cases.append(rules.discharge(case, found))
            return prover.solve(target, cases)
    return on_numbers(setting, target, Effort.STEP, facts)


def interpolated(survey: Survey, target: Term) -> Attempts:
    """Hölder's inequality, with the shares that the orders of three moments call for."""
    setting, prover = survey.setting, survey.setting.prover
    moments = list(filter(None, map(_moment, [*survey.bodies, ONE])))
    if all(p.op == "number" and p.data in (1, 2) for m in moments for p in m.orders.values()):
        return
    triples = [
        (h, f, g, r)
        for h, f, g in itertools.permutations(moments, 3)
        if f.orders and f.is_simple and g.is_simple and survey.own & {h.body, f.body, g.body}
        if not g.orders or moments.index(f) < moments.index(g)
        if (r := _share(h, f, g)) and survey.signs(build("mul", r, build("sub", ONE, r))) <= {0, 1}
    ]
    triples.sort(key=lambda triple: (triple[0].body not in survey.own, triple[2].body is ONE))
    for h, f, g, r in prover.first(3, triples, "forms of Hölder's inequality"):
        s, limits = build("sub", ONE, r), [_ceiling(setting, m.body) for m in (f, g)]
        laws = map(setting.met, _laws(setting, h, f, g, r, s))
        bodies = f.body, g.body, h.body
        lemma = prover.use("holder_with_bounds", *map(function, bodies), r, s, *limits)
        finite = (integrable(setting, body) for body in bodies)
        if bound := setting.applied(lemma, *finite, facts=list(filter(None, laws))):
            facts = [bound, *_roots(setting, zip(limits, (r, s), strict=True), bound)]
            facts += [fact for fact in setting.goal.facts if fact.conclusion in related(setting)]
            facts += filter(None, [survey.shown(weighted((ONE, h.body)))])
            yield prover.remark(_finished(setting, target, facts), "Hölder's inequality")


def _roots(
    setting: Setting, powers: Iterator[tuple[Term, Term]], signs: Theorem
) -> Iterator[Theorem]:
    """A rational power as the root of a polynomial."""
    for base, r in powers:
        if r.op == "number" and r.data.denominator <= 4 and base is not ONE:
            whole = number(r.data.denominator), number(r.data.numerator)
            law = setting.prover.use("nested_powers", base, r, *whole)
            yield detach(law, setting.plain.knowing(signs))
