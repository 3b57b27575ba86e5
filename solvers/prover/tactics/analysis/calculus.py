"""Prove f >= 0 from its value at one point and the sign of its derivative on each side.

Applied again to the derivative, this is the argument from convexity. Sample points choose the
variable and the point, so that the solver is asked only what looks true.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.derivative import NotDifferentiable
from certificates.language.normal import build, normal, value_at
from certificates.language.signature import SortError
from certificates.language.sorts import REAL
from certificates.language.terms import FALSE, ONE, ZERO, Term, abstract, number, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover, specialise
from solvers.prover.samples import Point
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.analysis import laws
from solvers.prover.tactics.analysis.reformulations import (
    Form,
    cancelled,
    equal_where_defined,
    forms,
)
from solvers.prover.tactics.logic import deduction
from solvers.prover.tactics.logic.closing import identity
from solvers.prover.tactics.logic.substitution import substituted
from solvers.prover.tactics.logic.triggers import special_terms

_DEEPEST = 4
_PLANS = 3
_ANOTHER_ROUND = 2
_BETWEEN = (0.5, 0.07, 0.93, 0.27, 0.73)
_HOLE = variable("#x", REAL)
Direct = Callable[[Prover, Goal], Theorem | None]


@dataclass(frozen=True)
class _Plan:
    form: Form
    x: Term
    curve: Term
    """The form as a function of x."""
    anchor: Term
    touches: bool
    """Whether the form is 0 at the anchor."""
    difficulty: tuple[int, ...]


def _slope(curve: Term, at: Term) -> Term:
    return build("derivative", curve, at)


def _lowest(curve: Term, x: Term, points: Sequence[Point]) -> Iterator[Term]:
    """A rational point at which the derivative changes sign."""
    slope, point = _slope(curve, _HOLE), points[0]
    places = sorted(p[x] for p in points)
    rising = [samples.approximate(slope, {**point, _HOLE: place}) > 0 for place in places]
    if rising[-1] and not rising[0]:
        low, high = places[rising.index(True) - 1], places[rising.index(True)]
        for _ in range(60):
            middle = (low + high) / 2
            up = samples.approximate(slope, {**point, _HOLE: middle}) > 0
            low, high = (low, middle) if up else (middle, high)
        if abs(samples.simple(low) - Fraction(low)) < 1e-9:
            yield number(samples.simple(low))


def _anchors(goal: Goal, curve: Term, x: Term, points: Sequence[Point]) -> list[Term]:
    f = value_at(curve, x)
    others = [u for u in samples.unknowns([f]) if u is not x]
    edges = [poly.slack(c) for fact in goal.formulas[1:] if (c := poly.positive_form(fact))]
    edges += [
        build("sub", t.args[0], ZERO if t.op == "exp" else ONE) for t in visible([f], "exp", "log")
    ]
    edges.append(_slope(curve, x))
    found = [ZERO, ONE, *others, *(root for edge in edges if (root := poly.root(edge, x)))]
    found += [*_lowest(curve, x, points)]
    found += [build(op, other) for other in others for op in ("log", "exp")]
    return list(dict.fromkeys(found))


def _side(points: Sequence[Point], x: Term, anchor: Term, t: Term, up: bool) -> list[Point]:
    """The points on one side of the anchor, each with a value of t between the two."""
    found: list[Point] = []
    for n, point in enumerate(points):
        start = samples.approximate(anchor, point)
        if point[x] > start if up else point[x] < start:
            found.append({**point, t: start + _BETWEEN[n % len(_BETWEEN)] * (point[x] - start)})
    return found


def _difficulty(term: Term) -> int:
    """A guess at how hard the term's sign is. A transcendental part counts for several others."""
    special = [part for part in special_terms([term]) if _HOLE in part.free]
    return 4 * len(special) + len(poly.expand(term))


def _plans(
    prover: Prover, goal: Goal, f: Term, points: Sequence[Point], only: Term | None
) -> Iterator[_Plan]:
    seen: set[tuple[Term, Term]] = set()
    for form in forms(f, points):
        inside = samples.unknowns(special_terms([form.function]) or [form.function])
        inside = [x for x in inside if x.op not in ("sum", "prod")]
        for x in inside if only is None else [only] * (only in inside):
            try:
                curve = normal(abstract([_HOLE], replaced(form.function, x, _HOLE)))
                slope = cancelled(_slope(curve, _HOLE))
                bend = cancelled(_slope(normal(abstract([_HOLE], slope)), _HOLE))
            except (NotDifferentiable, SortError, poly.TooLarge):
                continue
            difficulty = min(_difficulty(slope), _difficulty(bend) + _ANOTHER_ROUND)
            if (x, slope) in seen:
                continue
            seen.add((x, slope))
            for anchor in _anchors(goal, curve, x, points):
                prover.seconds_left()
                there = samples.signs(value_at(curve, anchor), points)
                if (
                    there is not None
                    and -1 not in there
                    and (
                        samples.never_negative(slope, _side(points, x, anchor, _HOLE, True))
                        and samples.never_negative(
                            build("neg", slope), _side(points, x, anchor, _HOLE, False)
                        )
                    )
                ):
                    yield _Plan(form, x, curve, anchor, there == {0}, (there != {0}, difficulty))


@dataclass(frozen=True)
class _Search:
    prover: Prover
    direct: Direct

    def sign(
        self, goal: Goal, points: Sequence[Point], depth: int, only: Term | None = None
    ) -> Theorem | None:
        """Prove the target, which is 0 <= f or 0 < f."""
        if depth and (found := self.direct(self.prover, goal)):
            return found
        comparison = poly.positive_form(goal.target)
        if comparison is None or depth >= _DEEPEST or not points:
            return None
        f, relation = poly.slack(comparison), comparison.op
        for branch in visible([f], "if")[:1]:
            return self.by_cases(goal, branch, points, depth, only)
        for form in [form for form in forms(f, points) if form.how][: 0 if depth else 1]:
            easier = goal.aiming(build(relation, ZERO, form.function))
            if form.how == "take logarithms" and (found := self.direct(self.prover, easier)):
                return self.through(form, found, goal)
        for plan in sorted(_plans(self.prover, goal, f, points, only), key=lambda p: p.difficulty)[
            :_PLANS
        ]:
            found = self.follow(plan, relation, goal, points, depth)
            if found := found and self.through(plan.form, found, goal):
                return found
        # A derivative that is not monotone may still be within a third-order bound.
        tight = list(laws.expansions(self.prover, [f])) if depth else []
        return self.direct(self.prover, goal.knowing(*tight)) if len(tight) == 1 else None

    def through(self, form: Form, theorem: Theorem, goal: Goal) -> Theorem | None:
        link = form.link(self.prover, goal)
        found = link and self.prover.solve(goal.target, [link, theorem])
        return self.prover.remark(found, f"{form.how}: {theorem.conclusion}") if form.how else found

    def by_cases(
        self, goal: Goal, branch: Term, points: Sequence[Point], depth: int, only: Term | None
    ) -> Theorem | None:
        condition, proofs = branch.args[0], []
        for guard, value in (condition, branch.args[1]), (build("not", condition), branch.args[2]):
            case = goal.knowing(rules.assume(guard)).aiming(replaced(goal.target, branch, value))
            inside = [point for point in points if samples.approximate(guard, point) == 1]
            found = self.direct(self.prover, case) or self.sign(case, inside, depth, only)
            found = found and identity(self.prover, goal.target, [rules.assume(guard), found])
            if found is None:
                return None
            proofs.append(rules.discharge(guard, found))
        found = self.prover.solve(goal.target, proofs)
        return self.prover.remark(found, f"split on whether {condition}")

    def follow(
        self, plan: _Plan, relation: str, goal: Goal, points: Sequence[Point], depth: int
    ) -> Theorem | None:
        prover, x, anchor = self.prover, plan.x, plan.anchor
        strict_slope = relation == "lt" and plan.touches
        start = goal.aiming(
            build("le" if plan.touches else relation, ZERO, value_at(plan.curve, anchor))
        )
        at_anchor = self.sign(start, [] if plan.touches else points, depth + 1)
        if at_anchor is None:
            return None
        target, cases = build(relation, ZERO, plan.form.function), []
        for up in (True, False, None):
            guard = build("eq" if up is None else "lt", *((anchor, x) if up else (x, anchor)))
            case = goal.knowing(rules.assume(guard))
            t = prover.fresh(REAL)
            inside = [] if up is None else _side(points, x, anchor, t, up)
            if inside:
                rise = self.rise(plan, bool(up), strict_slope, case, t, inside, depth)
                found = rise and prover.solve(target, [rise, at_anchor])
            else:
                found = substituted(prover, at_anchor, target, x, anchor) if up is None else None
                found = found or prover.prove(case.aiming(FALSE), Effort.SIDE)
            if found is None:
                return None
            cases.append(rules.discharge(guard, found))
        side = build("sub", x, anchor)
        how = (
            f"{plan.form.function} is {'0' if plan.touches else 'at least 0'} at {x} = {anchor}, "
            f"and its derivative {cancelled(_slope(plan.curve, x))} has the sign of {side}"
        )
        return prover.remark(prover.solve(target, cases), how)

    def rise(
        self,
        plan: _Plan,
        up: bool,
        strict: bool,
        goal: Goal,
        t: Term,
        points: list[Point],
        depth: int,
    ) -> Theorem | None:
        """That the form is no lower at x than at the anchor."""
        prover, curve = self.prover, plan.curve
        a, b = (plan.anchor, plan.x) if up else (plan.x, plan.anchor)
        relation = "lt" if strict else "le"

        def outward(at: Term) -> Term:
            return _slope(curve, at) if up else build("neg", _slope(curve, at))

        mean = deduction.apply(prover, rules.mean_value(curve, a, b), goal, Effort.SIDE)
        chosen = deduction.obtain(prover, mean) if mean else None
        if chosen is None:
            return None
        between = build("and", build("lt", a, t), build("lt", t, b))
        inner = goal.knowing(rules.assume(between)).aiming(
            build(relation, ZERO, cancelled(outward(t)))
        )
        signed = self.sign(inner, points, depth + 1, t)
        same = signed and equal_where_defined(prover, inner, outward(t), cancelled(outward(t)))
        signed = signed and same and prover.solve(build(relation, ZERO, outward(t)), [signed, same])
        if signed is None:
            return None
        everywhere = rules.generalise(
            t, build("every", data=REAL), rules.discharge(between, signed)
        )
        product = prover.use("sign_of_product", outward(chosen[0]), build("sub", b, a))
        target = build(relation, value_at(curve, plan.anchor), value_at(curve, plan.x))
        return prover.solve(target, [chosen[1], specialise(everywhere, [chosen[0]]), product])


def by_calculus(prover: Prover, goal: Goal, direct: Direct) -> Theorem | None:
    """`direct` is how a goal is tried without calculus."""
    comparison = poly.positive_form(goal.target)
    if comparison is None or not any(term.free for term in special_terms([comparison])):
        return None
    points = samples.sample(goal)
    if comparison.op == "eq" or not samples.never_negative(poly.slack(comparison), points):
        return None
    return _Search(prover, direct).sign(goal, points, 0)
