"""Show that an integral exists, and find its value, piece by piece."""

import itertools
import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from weakref import WeakKeyDictionary

from certificates.kernel import rules
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.normal import UPWARD, build, value_at
from certificates.language.sorts import INT, REAL, fits
from certificates.language.terms import (
    ONE,
    ZERO,
    Term,
    conjuncts,
    number,
    rewrite,
    subterms,
)
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover, specialise
from solvers.prover.shapes import over, replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, for_all, need, rewritten
from solvers.prover.tactics.algebra.rational import factors
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.analysis.canonical import canonical
from solvers.prover.tactics.integrals.cuts import signs_of_unknowns, zeros_of
from solvers.prover.tactics.integrals.domination import majorants
from solvers.prover.tactics.integrals.gaussians import as_gaussian
from solvers.prover.tactics.logic.deduction import apply, apply_by

_MOST_CUTS = 4
_STEP = 1e-6


@dataclass(frozen=True)
class Area:
    value: Term | None
    """None if the integral does not exist. It is the integral itself if no more is known."""
    proof: Theorem


def _claim(f: Term, a: Term, b: Term, value: Term | None) -> Term:
    exists = build("has_integral", f, a, b)
    if value is None:
        return build("not", exists)
    return build("and", exists, build("eq", build("integral", f, a, b), value))


@dataclass(frozen=True)
class Integrator:
    """Each method raises `Stuck` if it finds nothing."""

    region: Region
    f: Term
    a: Term
    b: Term
    wants_value: bool
    cuts: int = _MOST_CUTS

    @property
    def prover(self) -> Prover:
        return self.region.prover

    @cached_property
    def x(self) -> Term:
        return self.region.goal.naming(self.f, self.a, self.b).unused_variable(REAL)

    @cached_property
    def body(self) -> Term:
        return value_at(self.f, self.x)

    @cached_property
    def between(self) -> Term:
        return build("and", build("lt", self.a, self.x), build("lt", self.x, self.b))

    @cached_property
    def inside(self) -> Region:
        """With the variable strictly between the ends."""
        x, a, b = self.x, self.a, self.b
        points = [
            {**point, x: low + share * (high - low)}
            for point, share in zip(itertools.cycle(self.region.points), _shares(), strict=False)
            if (low := samples.approximate(a, point)) < (high := samples.approximate(b, point))
        ]
        return Region(
            self.prover, self.region.goal.knowing(rules.assume(self.between)), points[:40]
        )

    def area(self, value: Term | None, *facts: Theorem) -> Area:
        return Area(value, need(self.prover.solve(_claim(self.f, self.a, self.b, value), facts)))

    def run(self) -> Area:
        f, a, b = self.f, self.a, self.b
        if self.region.shows(build("le", a, b)):
            return self.forwards()
        if not self.region.shows(build("le", b, a)):
            return self.by_cases(build("le", a, b), Integrator.run)
        back = replace(self, a=b, b=a).forwards()
        laws = (self.prover.use("integral_reversed", f, *ends) for ends in ((a, b), (b, a)))
        return self.area(back.value and build("neg", back.value), back.proof, *laws)

    def by_cases(self, guard: Term, work: Callable[["Integrator"], Area]) -> Area:
        if not self.cuts:
            raise Stuck
        sides, areas = (guard, build("not", guard)), []
        for side in sides:
            areas.append(work(replace(self, region=self.region.assuming(side), cuts=self.cuts - 1)))
        first, second = (need(area.value) for area in areas)
        is_alike = poly.tidy(build("sub", first, second)) is ZERO
        value = first if is_alike else build("if", guard, first, second)
        return self.area(value, *map(rules.discharge, sides, (area.proof for area in areas)))

    def forwards(self) -> Area:
        whole = build("integral", self.f, self.a, self.b)
        for fact in self.region.goal.facts if not self.wants_value else ():
            if fact.conclusion.op == "has_integral" and (
                found := attempt(partial(self.within, fact))
            ):
                return found
        for choice in (c for c in visible([self.body], "if") if self.x in c.args[0].free):
            return self.piecewise(choice)
        if self.wants_value:
            return attempt(self.by_gauss) or attempt(self.by_euler) or self.by_antiderivative()
        if exists := attempt(partial(self.principle, rules.continuous_integrand, self.f)):
            return Area(whole, exists)
        valued = replace(self, wants_value=True)
        return attempt(self.by_terms) or attempt(valued.by_antiderivative) or self.by_domination()

    def by_gauss(self) -> Area:
        x, a, b = self.x, self.a, self.b
        g = as_gaussian(self.region, self.body, x)
        area = self.region.by("integral_of_gaussian", g.precision, g.centre, a, b)
        curve = over(x, g.primitive)
        slope, rise = (
            over(x, build("derivative", curve, x)),
            self.principle(rules.fundamental, curve),
        )
        weight, whole = build("mul", g.height, g.share), build("integral", over(x, g.bell), a, b)
        law = self.linear((g.height, slope), (weight, over(x, g.bell)), area, rise, same=g.proof)
        under = next(
            p.args[1] for p in conjuncts(area.conclusion) if p.op == "eq" and p.args[0] is whole
        )
        change = build("sub", value_at(curve, b), value_at(curve, a))
        value = build("add", build("mul", g.height, change), build("mul", weight, under))
        root = build("sqrt", g.precision)
        plain, same = rewritten(value, root, *canonical(self.region, root))
        return self.area(plain, self.area(value, law, area, rise).proof, same)

    def by_euler(self) -> Area:
        """A multiple of xʲ(1 - x)ᵏ over [0, 1], where the exponents are unknown whole numbers."""
        x, other = self.x, build("sub", ONE, self.x)
        powers = [p for p in visible([self.body], "pow") if x in p.free and p.args[1].sort is INT]
        if (self.a, self.b) != (ZERO, ONE) or not any(p.args[1].free for p in powers):
            raise Stuck
        exponents, rest = {x: ZERO, other: ZERO}, self.body
        for power in (p for p in powers if p.args[0] in exponents):
            exponents[power.args[0]], rest = power.args[1], replaced(rest, power, ONE)
        if (weight := poly.apart(poly.expand(rest), x))[1] is ZERO:
            exponents[x], rest = build("add", exponents[x], ONE), weight[0]
        if x in rest.free or exponents[other] is ZERO:
            raise Stuck
        area = self.region.by("beta_integral", *exponents.values())
        whole, value = conjuncts(area.conclusion)[1].args
        law = self.linear((rest, whole.args[0]), (ZERO, whole.args[0]), area)
        return self.area(build("mul", rest, value), law, area)

    def majorants(self) -> Iterator[tuple[Term, Area]]:
        """Larger functions whose integrals have closed forms."""

        def closed(body: Term) -> Area | None:
            parts = over(self.x, body), self.a, self.b
            found = area_of(self.prover, self.region.goal, *parts, wants_value=True)
            return found if found and found.value else None

        def mean(body: Term) -> Term | None:
            if (found := closed(body)) is None:
                return None
            return poly.tidy(build("div", need(found.value), build("sub", self.b, self.a)))

        larger = majorants(self.inside, self.body, self.x, (self.a, self.b), mean)
        return ((g, area) for g in itertools.islice(larger, 3) if (area := closed(g)))

    def by_domination(self) -> Area:
        """That an integral exists in spite of a singularity at the lower end."""
        for g, area in self.majorants() if "dominated_near_start" in self.prover.library else ():
            law = self.prover.use("dominated_near_start", self.f, over(self.x, g), self.a, self.b)
            if found := apply(self.prover, law, self.region.goal.knowing(area.proof), Effort.STEP):
                return self.area(build("integral", self.f, self.a, self.b), found)
        raise Stuck

    def within(self, fact: Theorem) -> Area:
        """A function that has an integral over an interval has one over each part of it."""
        f, low, high = fact.conclusion.args
        if f is not self.f:
            raise Stuck
        ordered = [
            self.region.follows(build("le", *pair))
            for pair in ((low, self.a), (self.a, self.b), (self.b, high))
        ]
        cuts = (low, high, self.a), (self.a, high, self.b)
        laws = (self.prover.use("integral_split", f, *cut) for cut in cuts)
        return self.area(build("integral", f, self.a, self.b), fact, *ordered, *laws)

    def by_terms(self) -> Area:
        """That a combination of functions with integrals has one."""
        match self.body.op, self.body.args:
            case "add", (u, v):
                parts = (ONE, u), (ONE, v)
            case "mul", (c, u) if self.x not in c.free:
                parts = (c, u), (ZERO, u)
            case "mul", (u, c) if self.x not in c.free:
                parts = (c, u), (ZERO, u)
            case _:
                raise Stuck
        areas = [replace(self, f=over(self.x, part)).forwards() for _, part in parts]
        first, second = ((c, over(self.x, part)) for c, part in parts)
        law = self.linear(first, second, *(area.proof for area in areas))
        return self.area(build("integral", self.f, self.a, self.b), law)

    def linear(
        self,
        first: tuple[Term, Term],
        second: tuple[Term, Term],
        *facts: Theorem,
        same: Theorem | None = None,
    ) -> Theorem:
        """The integral, as its integrand is this combination of two that have integrals.

        `same` helps to show that. It speaks of the variable, and may assume it between the ends.
        """

        def attack(part: Goal) -> Theorem | None:
            if same and part.hints[len(self.region.goal.hints) :]:
                there = specialise(
                    for_all([self.x], rules.discharge(self.between, same)), part.hints[-1:]
                )
                if found := self.prover.prove(part.knowing(there), Effort.GLANCE):
                    return found
            return self.prover.prove(part, Effort.STEP)

        (c, g), (d, h) = first, second
        law = self.prover.use("integral_linear", g, h, self.f, self.a, self.b, c, d)
        return need(apply_by(self.prover, law, self.region.goal.knowing(*facts), attack))

    def like(self, g: Term, area: Area, same: Theorem | None = None) -> Area:
        """From the integral of a function with the same values between the ends."""
        if area.value is None:
            exists = rules.assume(build("has_integral", self.f, self.a, self.b))
            law = replace(self, f=g).linear((ONE, self.f), (ZERO, self.f), exists)
            return self.area(None, area.proof, rules.discharge(exists.conclusion, law))
        return self.area(
            area.value, area.proof, self.linear((ONE, g), (ZERO, g), area.proof, same=same)
        )

    def principle(self, rule: Callable[[Term, Term, Term], Theorem], function: Term) -> Theorem:
        try:
            theorem = rule(function, self.a, self.b)
        except KernelError as error:
            raise Stuck from error
        return need(apply_by(self.prover, theorem, self.region.goal, self.side))

    def side(self, goal: Goal) -> Theorem | None:
        """A condition for continuity or for a derivative. Floats rule out the false ones first."""
        ends = [
            {**p, y: samples.approximate(end, p)}
            for y in goal.hints[-1:]
            for end in (self.a, self.b)
            for p in self.region.points[:4]
        ]
        facts = [fact for fact in goal.formulas[1:] if fact not in self.region.goal.formulas]
        if any(
            samples.approximate(build("implies", build("and", *facts), goal.target), p) == 0
            for p in ends
        ):
            return None
        return None if samples.looks_false(goal) else self.prover.prove(goal, Effort.STEP)

    def piecewise(self, choice: Term) -> Area:
        guard = choice.args[0]
        for side, branch in (guard, choice.args[1]), (build("not", guard), choice.args[2]):
            is_plausible = all(samples.approximate(side, p) != 0 for p in self.inside.points)
            if is_plausible and (
                holds := self.prover.prove(self.inside.goal.aiming(side), Effort.STEP)
            ):
                g = over(self.x, replaced(self.body, choice, branch))
                return self.like(g, replace(self, f=g).forwards(), holds)
        comparisons = filter(poly.positive_form, visible([guard], "lt", "le", "eq"))
        return self.cut_at_zeros([poly.slack(comparison) for comparison in comparisons])

    def cut_at_zeros(self, terms: list[Term]) -> Area:
        for term in (term for term in terms if self.x in term.free):
            for c in zeros_of(self.inside, term, self.x, self.a, self.b):
                outside = build("le", c, self.a), build("le", self.b, c)
                if not any(map(self.region.shows, outside)):
                    return self.cut_at(c)
        raise Stuck

    def cut_at(self, c: Term) -> Area:
        for low, high in (self.a, c), (c, self.b):
            if not self.region.shows(build("le", low, high)):
                return self.by_cases(build("le", high, low), Integrator.forwards)
        if not self.cuts:
            raise Stuck
        ordered = (self.region.follows(build("le", *ends)) for ends in ((self.a, c), (c, self.b)))
        facts, value = (
            [self.prover.use("integral_split", self.f, self.a, self.b, c), *ordered],
            ZERO,
        )
        for a, b in (self.a, c), (c, self.b):
            part = replace(self, a=a, b=b, cuts=self.cuts - 1).forwards()
            if part.value is None:
                return self.area(None, part.proof, *facts)
            facts, value = [*facts, part.proof], build("add", value, part.value)
        return self.area(value, *facts)

    def candidates(self) -> Iterator[Term]:
        """Antiderivatives whose slope is the integrand at the sample points."""
        from solvers.backends.integrating import antiderivatives  # late, as it loads SymPy

        def turned(part: Term, _: int) -> Term | None:
            is_negative = part.op == "log" and self.inside.signs(part.args[0]) == {-1}
            return build("log", build("neg", part.args[0])) if is_negative else None

        for suggested in antiderivatives(
            self.body, self.x, signs_of_unknowns(self.inside, self.body)
        ):
            F = build("checked", rewrite(suggested, turned))
            for each in F, build("neg", F):
                if all(self._has_slope(each, point) for point in self.inside.points[:12]):
                    yield each

    def _has_slope(self, F: Term, point: samples.Point) -> bool:
        values = [
            samples.approximate(F, {**point, self.x: point[self.x] + h}) for h in (-_STEP, _STEP)
        ]
        slope, wanted = (values[1] - values[0]) / (2 * _STEP), samples.approximate(self.body, point)
        noise = 1e-3 * abs(wanted) + 1e-7 * (1 + abs(values[0]))
        return not math.isfinite(wanted) or abs(slope - wanted) <= noise

    def by_antiderivative(self) -> Area:
        F = next(self.candidates(), None)
        divisors = (d for q in visible(filter(None, [F]), "inv") for d, _ in factors(q.args[0])[1])
        for d in (d for d in divisors if self.x not in d.free):
            if not self.region.shows(build("ne", d, ZERO)):
                return self.by_cases(build("eq", d, ZERO), partial(Integrator.special, divisor=d))
        if F is not None and (found := attempt(partial(self.fundamental, F))):
            return found
        parts = subterms(self.body, *filter(None, [F]))
        singular = [part.args[0] for part in parts if part.op in ("inv", "log", "sqrt", "pow")]
        singular = [term for term in singular if F is not None or poly.root(term, self.x)]
        if found := attempt(partial(self.cut_at_zeros, singular)):
            return found
        return self.improper(need(F))

    def special(self, divisor: Term) -> Area:
        """Where the usual antiderivative would divide by 0, the integrand has another form."""
        if not self.region.shows(build("eq", divisor, ZERO)):
            return self.forwards()
        roots = ((v, poly.root(divisor, v)) for v in samples.unknowns([divisor]))
        v, value = need(next(((v, r) for v, r in roots if r and fits(r.sort, v.sort)), None))
        g = replaced(self.f, v, value)
        return self.like(g, replace(self, f=g).forwards())

    def fundamental(self, F: Term) -> Area:
        curve = over(self.x, F)
        theorem = self.principle(rules.fundamental, curve)
        slope = over(self.x, build("derivative", curve, self.x))
        rise = build("sub", value_at(curve, self.b), value_at(curve, self.a))
        return Area(rise, theorem) if slope is self.f else self.like(slope, Area(rise, theorem))

    def improper(self, F: Term) -> Area:
        """As a limit, where the antiderivative has no value at an end."""
        from solvers.backends.integrating import rise  # late, as it loads SymPy

        prover, f, a, b, t = self.prover, self.f, self.a, self.b, self.prover.fresh(REAL)
        if not self.region.shows(build("lt", a, b)):
            if not self.region.shows(build("le", b, a)):
                return self.by_cases(build("lt", a, b), Integrator.forwards)
            law = prover.use("integral_over_point", f, a, b)
            return self.area(ZERO, need(apply(prover, law, self.region.goal, Effort.SIDE)))
        is_regular = [self.is_regular_at(F, end) for end in (a, b)]
        if not any(is_regular):
            return self.cut_at(build("div", build("add", a, b), number(2)))
        ends = (
            (a, build("sub", b, build("inv", t)))
            if is_regular[0]
            else (build("add", a, build("inv", t)), b)
        )
        axiom = "integral_at_upper_end" if is_regular[0] else "integral_at_lower_end"
        parts, goal = over(t, build("integral", f, *ends)), self.region.goal
        guess = rise(F, self.x, a, b, signs_of_unknowns(self.inside, F))
        for value, is_limit in (
            *([(guess, True)] if guess else []),
            (build("limit", UPWARD, parts), True),
            (build("integral", f, a, b), False),
        ):
            tends = build("tends_to", UPWARD, parts, value)
            if found := prover.prove(
                goal.aiming(tends if is_limit else build("not", tends)), Effort.SIDE
            ):
                law = need(apply(prover, prover.use(axiom, f, a, b, value), goal, Effort.SIDE))
                return self.area(value if is_limit else None, law, found)
        raise Stuck

    def is_regular_at(self, F: Term, end: Term) -> bool:
        smooth = build("differentiable", over(self.x, F), end)
        return all(samples.approximate(smooth, point) == 1 for point in self.region.points[:4])


def _shares() -> Iterator[float]:
    """Well spread in (0, 1), and after the first twenty some near the ends."""
    spread = [k * (math.sqrt(5) - 1) / 2 % 1 for k in range(1, 200)]
    return iter([*spread[:20], 1e-2, 1e-3, 1e-4, 1e-5, 1 - 1e-2, 1 - 1e-4, *spread[20:]])


_FOUND: WeakKeyDictionary[Prover, dict[Hashable, Area | None]] = WeakKeyDictionary()
"""The same integral comes up at each effort, and in each link of a chain."""


def area_of(prover: Prover, goal: Goal, *operands: Term, wants_value: bool) -> Area | None:
    """`operands` are the integrand and the two ends."""
    (f, a, b), found = operands, _FOUND.setdefault(prover, {})
    question = f, a, b, wants_value, goal.assumptions
    if (
        attempted := (question, frozenset(goal.formulas[1:]))
    ) not in found and question not in found:
        x, found[attempted] = goal.naming(f, a, b).unused_variable(REAL), None
        unknowns = samples.unknowns([value_at(f, x), a, b])
        numbers = (u for u in unknowns if x not in u.free and fits(u.sort, REAL))
        region = Region(prover, goal.aiming(poly.total(numbers)))
        try:
            area = attempt(Integrator(region, f, a, b, wants_value).run)
        except BaseException:
            del found[attempted]
            raise
        found |= {question: area} if area else {}
    return found.get(question)
