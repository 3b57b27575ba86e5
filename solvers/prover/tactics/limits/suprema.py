"""Least upper bounds: that they exist, and what they lie between."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial, reduce

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.derivative import NotDifferentiable
from certificates.language.normal import UPWARD, build, normal, value_at
from certificates.language.signature import SortError
from certificates.language.sorts import INT, REAL
from certificates.language.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    number,
    subterms,
    variable,
)
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, specialise
from solvers.prover.shapes import over, replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, need
from solvers.prover.tactics.limits.derivations import plainly, term
from solvers.prover.tactics.limits.settling import Findings
from solvers.prover.tactics.limits.solving import zeros
from solvers.prover.tactics.logic.deduction import exhibit, existential, member_sort, obtain
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.logic.substitution import abstracted

_T = variable("#t", REAL)
_MOST_TRIES = 4


@dataclass(frozen=True)
class _Values:
    """The values of f at the x of a domain that meet a condition, membership included."""

    findings: Findings
    x: Term
    domain: Term
    condition: Term
    f: Term

    @property
    def goal(self) -> Goal:
        return self.findings.constants.goal

    @cached_property
    def inside(self) -> Goal:
        return self.goal.knowing(rules.assume(self.condition)).naming(self.x)

    def at(self, part: Term, point: Term) -> Term:
        return replaced(part, self.x, point)

    def samples(self, *terms: Term) -> list[samples.Point]:
        return samples.sample(self.inside.aiming(build("le", self.x, poly.total([self.f, *terms]))))

    @cached_property
    def edges(self) -> list[Term]:
        slacks = (
            poly.slack(c)
            for c in visible([self.condition], "lt", "le", "eq")
            if poly.positive_form(c)
        )
        roots = (zero for slack in slacks for zero in zeros(slack, self.x))

        ends = [
            c.args[1]
            for c in visible([self.condition], "lt", "le")
            if c.args[0].op == "if" and self.x not in c.args[1].free
        ]
        return list(dict.fromkeys([*roots, *ends, *(build("neg", end) for end in ends), ZERO]))

    def points(self) -> Iterator[Term]:
        """Where the greatest value may be taken, and then some that may just be inside."""
        x, critical = self.x, list[Term]()
        with suppress(NotDifferentiable, SortError):
            slope = build("derivative", over(_T, self.at(self.f, _T)), _T)
            critical += zeros(slope, _T)
        kinks = (zero for c in visible([self.f], "lt", "le") for zero in zeros(poly.slack(c), x))
        best = [*critical, *kinks, *self.edges]
        near = (build("add", edge, number(step)) for edge in self.edges for step in (1, -1))
        middles = (term("(a + b)/2", a=a, b=b) for a, b in itertools.combinations(self.edges, 2))
        known = (
            side
            for fact in self.goal.formulas[1:]
            for side in samples.unknowns([fact])
            if side.op == "variable"
        )
        for point in dict.fromkeys([*best, *near, *middles, *known]):
            if point.sort in (INT, REAL):
                rounded = build("floor", point), build("ceil", point)
                yield from [point] if x.sort is REAL else dict.fromkeys(rounded)

    def members(self) -> Iterator[Term]:
        for point in self.points():
            claim = self.at(self.condition, point)
            there = self.findings.constants.points(build("indicator", claim))
            if all(samples.approximate(claim, p) != 0 for p in there) and claim is not FALSE:
                yield point

    def paths(self) -> Iterator[tuple[Term, Theorem]]:
        """Points that move with t, towards infinity or an edge; and that they stay inside."""
        t = _T if self.x.sort is REAL else build("floor", _T)
        inwards = (
            term(s, a=edge, t=t) for edge in self.edges for s in ("a + 1/t", "a - 1/t") if t is _T
        )
        for path in (t, build("neg", t), *inwards):
            stays = build("eventually", UPWARD, over(_T, self.at(self.condition, path)))
            found = stays is TRUE or self.findings.finding(stays, Effort.GLANCE)
            if found is True or (found and found.value is TRUE):
                yield path, rules.join() if found is True else found.proof()

    @cached_property
    def peaks(self) -> list[tuple[Term, Term, Theorem | None]]:
        """Values that look no less than any, each at a point or along a path that stays inside."""
        found: list[tuple[Term, Term, Theorem | None]] = [
            (self.at(self.f, p), p, None) for p in self.members()
        ]
        for path, stays in self.paths():
            course = self.findings.course(over(_T, self.at(self.f, path)))
            if course and course.grows and course.grows[0]:
                return []
            found += [(course.value, path, stays)] if course and course.value else []
        return [each for each in found if self.looks_above(each[0])]

    def looks_above(self, bound: Term) -> bool:
        return samples.never_negative(build("sub", bound, self.f), self.samples(bound))

    def bounds(self) -> Iterator[Term]:
        """Guesses at an upper bound."""
        if not any(
            part.op in ("apply", "read") and self.x in part.free for part in subterms(self.f)
        ):
            yield from (value for value, *_ in self.peaks)
            taken = [
                self.at(self.f, point) for point in itertools.islice(self.members(), _MOST_TRIES)
            ]
            highest = [reduce(partial(build, "max"), taken)] if taken else []
            yield from filter(self.looks_above, [*highest, *(number(10**k) for k in range(4))])
            return
        facts = with_instances(self.inside.aiming(build("le", self.f, ZERO))).formulas[1:]
        sides = (side for c in visible(facts, "lt", "le") if self.x in c.free for side in c.args)
        fixed = [build("abs", side) for side in dict.fromkeys(sides) if self.x not in side.free]
        weights = (
            build("abs", poly.as_term({tuple(p for p in m if self.x not in p[0].free): c}))
            for m, c in poly.expand(self.f).items()
        )
        yield build("mul", poly.total(weights), poly.total([*fixed, ONE]))

    def below(self, bound: Term, effort: Effort, *facts: Theorem) -> Theorem:
        """f <= bound, assuming the condition."""
        goal = self.inside.knowing(*facts).aiming(build("le", self.f, bound))
        return need(self.findings.constants.prover.prove(goal, effort))


def _values(findings: Findings, domain: Term, body: Term, y: Term | None = None) -> _Values:
    """From `all(not condition …)`, where the last part of the condition may say that y is f."""
    if member_sort(domain) not in (INT, REAL):
        raise Stuck
    x = findings.constants.prover.fresh(member_sort(domain))
    parts = [*conjuncts(build("member", x, domain)), *conjuncts(build("not", value_at(body, x)))]
    f = parts.pop().args[1] if y else ZERO
    return _Values(findings, x, domain, normal(conjunction(parts)), f)


def _member(values: _Values, effort: Effort) -> tuple[Term, Theorem]:
    """A point that meets the condition."""
    findings, prover = values.findings, values.findings.constants.prover
    for point in itertools.islice(values.members(), 2 * _MOST_TRIES):
        if found := findings.constants.shown(
            values.at(values.condition, point), min(effort, Effort.SIDE)
        ):
            return point, found
    for path, stays in values.paths():
        holds = stays.conclusion.args[1]
        t, found = need(obtain(prover, findings.use("eventually_happens", [holds, holds], stays)))
        return replaced(path, _T, t), found
    raise Stuck


def by_existence(findings: Findings, goal: Goal, effort: Effort) -> Theorem | None:
    """What a supremum asks: that the set has a member, and a bound. Or that it lacks one."""
    for part in reversed(conjuncts(goal.target.args[0])) if not existential(goal.target) else ():
        if existential(part) and (
            found := findings.constants.prover.prove(goal.aiming(build("not", part)), effort)
        ):
            return plainly(findings.constants.prover, goal.target, found)
    domain, body = need(existential(goal.target))
    prover, values = findings.constants.prover, _values(findings, domain, body)
    match values.condition:
        case Term("all", (inner, claim)):
            x = prover.fresh(member_sort(inner))
            implication = value_at(claim, x)
            condition, comparison = (
                implication.args if implication.op == "implies" else (TRUE, implication)
            )
            slack = poly.expand(poly.slack(need(poly.positive_form(comparison))))
            weight, rest = poly.apart(slack, values.x)
            condition = build("and", build("member", x, inner), condition)
            bounded = _Values(findings, x, inner, condition, poly.tidy(build("neg", rest)))
            for bound in itertools.islice(bounded.bounds(), _MOST_TRIES):
                if found := exhibit(
                    prover,
                    goal,
                    [build("mul", weight, bound)],
                    partial(prover.prove, effort=effort),
                ):
                    return found
            return None
    point, found = _member(values, effort)
    return exhibit(
        prover, goal.knowing(found), [point], partial(prover.prove, effort=Effort.GLANCE)
    )


@dataclass(frozen=True)
class _Supremum:
    value: Term
    values: _Values
    effort: Effort

    @classmethod
    def of(cls, findings: Findings, value: Term, effort: Effort) -> "_Supremum":
        y = findings.constants.prover.fresh(REAL)
        taken = value_at(value.args[1], y)
        if (some := existential(taken)) and member_sort(some[0]) in (INT, REAL):
            return cls(value, _values(findings, *some, y), effort)
        return cls(value, _Values(findings, y, value.args[0], taken, y), effort)

    def _taken(self, point: Term, meets: Theorem) -> Theorem:
        """That the value at the point is one of those in the set."""
        claim = value_at(self.value.args[1], self.values.at(self.values.f, point))
        some = existential(claim)
        links = [rules.instance(*some, point)] if some else []
        return plainly(self.values.findings.constants.prover, claim, meets, *links)

    @cached_property
    def _inhabited(self) -> tuple[Term, Theorem]:
        point, meets = _member(self.values, self.effort)
        return self.values.at(self.values.f, point), self._taken(point, meets)

    def at_most(self, bound: Term, *facts: Theorem) -> Theorem:
        """That it is at most the bound, and that no value is above it."""
        values, holds = self.values, self.value.args[1]
        prover, x = values.findings.constants.prover, values.x
        below = rules.discharge(values.condition, values.below(bound, self.effort, *facts))
        general = rules.generalise(x, build("every", data=x.sort), below)
        y = prover.fresh(REAL)
        taken = rules.assume(value_at(holds, y))
        point, meets = obtain(prover, taken) or (y, taken)
        each = plainly(prover, build("le", y, bound), meets, specialise(general, [point]))
        every = rules.generalise(y, self.value.args[0], rules.discharge(taken.conclusion, each))
        some, is_taken = self._inhabited
        law = values.findings.use("least_upper_bound", [holds, some, bound], is_taken, every)
        inside = rules.assume(values.condition)
        here = specialise(rules.part(law, 0), [values.f])
        above = plainly(prover, build("le", values.f, self.value), here, self._taken(x, inside))
        above = rules.generalise(
            x, build("every", data=x.sort), rules.discharge(values.condition, above)
        )
        return rules.join(above, rules.part(law, 1))

    def at_least(self, above: Theorem, point: Term, stays: Theorem | None) -> Theorem:
        """That it is at least the value at a point, or the limit along a path."""
        values, findings = self.values, self.values.findings
        prover, f = findings.constants.prover, values.at(values.f, point)
        if stays is None:
            meets = need(findings.constants.shown(values.at(values.condition, point), self.effort))
            return plainly(prover, build("le", f, self.value), specialise(above, [point]), meets)
        function, constant = over(_T, f), over(_T, self.value)
        course, frame = (
            need(findings.course(function)),
            findings.study(function, over(_T, point)).frame,
        )
        there = frame.at(over(_T, point))
        inside = [] if stays.conclusion is TRUE else [frame.late(stays)]
        late = frame.closed(
            frame.plainly(
                build("le", frame.at(function), self.value), specialise(above, [there]), *inside
            )
        )
        arguments = [function, constant, need(course.value), self.value]
        return findings.use(
            "limit_order", arguments, late, course.tends(), need(findings.course(constant)).tends()
        )

    def facts(self) -> list[Theorem]:
        """Its value, where that can be found; or else just that no value is above it."""
        for value, point, stays in self.values.peaks[:_MOST_TRIES]:
            with suppress(Stuck):
                bounds = self.at_most(value)
                return [bounds, self.at_least(rules.part(bounds, 0), point, stays)]
        for bound in itertools.islice(self.values.bounds(), _MOST_TRIES):
            with suppress(Stuck):
                above = rules.part(bounds := self.at_most(bound), 0)
                members = itertools.islice(self.values.members(), _MOST_TRIES)
                return [
                    bounds,
                    *filter(
                        None, (attempt(partial(self.at_least, above, p, None)) for p in members)
                    ),
                ]
        return []


def likely_value(findings: Findings, supremum: Term) -> Term | None:
    peaks = attempt(lambda: _Supremum.of(findings, supremum, Effort.GLANCE).values.peaks)
    return peaks[0][0] if peaks else None


def _upper_bounds_wanted(
    findings: Findings, target: Term, suprema: list[_Supremum]
) -> Iterator[tuple[_Supremum, Term]]:
    if (comparison := poly.positive_form(target)) is None:
        return
    for each in suprema:
        weight, _ = poly.apart(poly.expand(slack := poly.slack(comparison)), each.value)
        is_below = samples.never_negative(weight, findings.constants.points(weight))
        if (comparison.op == "eq" or not is_below) and (bound := poly.root(slack, each.value)):
            yield each, bound


def by_suprema(findings: Findings, goal: Goal, effort: Effort) -> Theorem | None:
    prover = findings.constants.prover
    atoms = visible(goal.formulas, "supremum")
    suprema = [_Supremum.of(findings, atom, effort) for atom in atoms]
    wanted = list(_upper_bounds_wanted(findings, goal.target, suprema))
    for each, bound in wanted if len(suprema) == 1 and goal.target.op == "le" else ():
        if found := attempt(partial(each.at_most, bound)):
            return prover.remark(
                plainly(prover, goal.target, found, *goal.facts), "bound every value"
            )
    facts = [fact for each in suprema for fact in each.facts()]
    facts += filter(
        None,
        (
            attempt(partial(each.at_most, bound, *facts))
            for each, bound in wanted
            if len(suprema) > 1
        ),
    )
    found = (
        abstracted(prover, goal.knowing(*facts), atoms, partial(prover.prove, effort=effort))
        if facts
        else None
    )
    return prover.remark(
        found, "bound every value, and find where the bound is reached or approached"
    )
