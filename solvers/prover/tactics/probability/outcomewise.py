"""Compare expectations by comparing their integrands at each outcome."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import BOOL
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort
from solvers.prover.shapes import is_about_vectors, replaced, visible
from solvers.prover.tactics.probability.averaging import averaged
from solvers.prover.tactics.probability.integrability import is_polynomial
from solvers.prover.tactics.probability.integrands import (
    Weighted,
    averages_in,
    by_monomial,
    combination,
    expectation,
    indicator,
    inside_abs,
    integrand,
    linear_in,
    moves,
    unaveraged,
)
from solvers.prover.tactics.probability.points import on_a_line, points_of
from solvers.prover.tactics.probability.setting import Setting

MINUS = number(-1)
_MOST_EVENTS = 4


def weighted(*pairs: tuple[Term, Term]) -> Weighted:
    """A combination of the expectations of these integrands."""
    return [(w, expectation(b)) if moves(b) else (build("mul", w, b), ONE) for w, b in pairs]


def at_outcome(pairs: Weighted) -> Term:
    return combination([(weight, unaveraged(average)) for weight, average in pairs])


@dataclass(frozen=True)
class Survey:
    """Some integrands, with sample values that show which comparisons are worth a proof."""

    setting: Setting
    bodies: tuple[Term, ...]
    own: frozenset[Term]
    """Those that come from the target."""
    effort: Effort

    @cached_property
    def points(self) -> Sequence[samples.Point]:
        terms = [*self.bodies, *map(expectation, self.bodies), *self.setting.goal.formulas]
        numbers = [u for u in samples.unknowns(terms) if u.op not in _NOT_SAMPLED]
        values = [indicator(u) if u.sort is BOOL else u for u in numbers]
        return points_of(self.setting.at_outcome(build("le", ZERO, poly.total(values))))

    def signs(self, term: Term) -> set[int]:
        """The signs that it is seen to take. Nothing is seen of a sum that no sample has."""
        term = on_a_line(term)
        if not self.points or not set(samples.unknowns([term])) <= self.points[0].keys():
            return set()
        taken = samples.signs(term, self.points)
        return {-1, 0, 1} if taken is None else taken

    def effort_for(self, term: Term) -> Effort:
        return Effort.SIDE if is_polynomial(term) else min(self.effort, Effort.STEP)

    def shown(self, pairs: Weighted, facts: Sequence[Theorem] = ()) -> Theorem | None:
        """That the combination is not negative; or that it is 0, if it is seen to be."""
        term = at_outcome(pairs)
        taken = self.signs(term)
        if -1 in taken:
            return None
        relations = ["eq", "le"] if taken == {0} else ["le"]
        effort = self.effort_for(term)
        return next(
            filter(None, (averaged(self.setting, r, pairs, effort, facts) for r in relations)), None
        )

    def all_shown(
        self,
        candidates: Iterable[Weighted],
        kind: str,
        most: int = 10,
        facts: Sequence[Theorem] = (),
    ) -> list[Theorem]:
        likely = (pairs for pairs in candidates if -1 not in self.signs(at_outcome(pairs)))
        found = (
            self.shown(pairs, facts) for pairs in self.setting.prover.first(most, likely, kind)
        )
        return list(filter(None, found))


_NOT_SAMPLED = ("all", "integrable", "independent")


def signs(survey: Survey) -> list[Theorem]:
    """Each expectation is at least 0, or at most 0, or at most 1, if its integrand is."""
    # Nothing is seen of a sum, and the sign of a sum of inner products is slow to find out.
    bodies = [b for b in survey.bodies if not (is_about_vectors(b) and visible([b], "sum"))]
    candidates = [weighted((sign, body)) for body in bodies for sign in (ONE, MINUS)]
    candidates += [weighted((ONE, ONE), (MINUS, body)) for body in bodies]
    return replace(survey, effort=Effort.SIDE).all_shown(candidates, "signs of expectations", 20)


def signs_of(setting: Setting, body: Term) -> list[Theorem]:
    return signs(Survey(setting, (body,), frozenset([body]), Effort.SIDE))


def sure_slacks(setting: Setting) -> list[tuple[str, Term]]:
    found = []
    for fact in setting.sure:
        if (comparison := poly.positive_form(fact.conclusion)) and moves(comparison):
            found.append(("eq" if comparison.op == "eq" else "le", poly.slack(comparison)))
            low, high = comparison.args
            if low.op == "if" and low is build("abs", low.args[1]) and comparison.op != "eq":
                found += [("le", build(op, high, low.args[1])) for op in ("add", "sub")]
        elif fact.conclusion.op == "or":
            cases = fact.conclusion.args
            if len(cases) == 2 and all(c.op == "eq" and poly.positive_form(c) for c in cases):
                found.append(("eq", poly.product(map(poly.slack, cases))))
    return found


def assumed(survey: Survey) -> list[Theorem]:
    """The expectation of each comparison that holds almost surely, and of the product of two."""
    setting, slacks = survey.setting, sure_slacks(survey.setting)
    present = {m for body in survey.bodies for m in by_monomial(body)} | {()}
    products = [
        ("le", product)
        for (_, a), (_, b) in itertools.combinations(slacks, 2)
        if max(by_monomial(product := build("mul", a, b)), key=_degree, default=()) in present
    ]
    chosen = setting.prover.first(10, slacks + products, "almost sure facts")
    found = (averaged(setting, op, weighted((ONE, slack)), Effort.SIDE) for op, slack in chosen)
    return list(filter(None, found))


def _degree(monomial: poly.Monomial) -> int:
    return sum(power for _, power in monomial)


def pairs(survey: Survey) -> list[Theorem]:
    """One integrand is at most another, perhaps in size, or after a shift."""
    negative = {body for body in survey.bodies if -1 in survey.signs(body)}
    candidates = [
        weighted((ONE, large), (sign, small))
        for large, small in itertools.permutations(survey.bodies, 2)
        if survey.own & {large, small}
        for sign in ((MINUS, ONE) if small in negative and large not in negative else (MINUS,))
    ]
    sizes = [(body, inner) for body in survey.bodies if (inner := inside_abs(body))]
    for (large, u), (small, v) in itertools.permutations(sizes, 2):
        if not moves(gap := poly.tidy(build("sub", u, v))):
            candidates.append(weighted((ONE, large), (MINUS, small), (ONE, build("abs", gap))))
    return survey.all_shown(candidates, "pairs of expectations", 16)


def values(survey: Survey) -> list[Theorem]:
    """For a variable with a few values, each expectation as a sum over them."""
    candidates = []
    for fact in survey.setting.sure:
        cases = fact.conclusion.args
        if fact.conclusion.op == "or" and all(c.op == "eq" and moves(c.args[0]) for c in cases):
            for body in (ONE, *survey.bodies):
                terms = [(replaced(body, *case.args), indicator(case)) for case in cases]
                if not any(moves(value) for value, _ in terms):
                    candidates.append(weighted((MINUS, body), *terms))
    return survey.all_shown(candidates, "sums over a variable's values")


def means(survey: Survey) -> list[Theorem]:
    """The mean of a random vector is no longer than the vector is on average."""
    candidates = []
    for mean in visible(survey.setting.goal.formulas, "mean", under_binders=True):
        vector = integrand(mean)
        centred = build("plus", vector, build("scale", MINUS, mean))
        length, along = build("norm", vector), build("inner", vector, mean)
        if build("inner", vector, vector) in survey.bodies:
            candidates.append(weighted((ONE, build("inner", centred, centred))))
        if length in survey.bodies:
            candidates.append(weighted((build("norm", mean), length), (MINUS, along)))
    return survey.all_shown(candidates, "means of vectors")


def cells(survey: Survey) -> list[Theorem]:
    """No cell of the events' Venn diagram has a negative probability, and an empty one has none."""
    monomials = [m for body in survey.bodies for m in by_monomial(body)]
    events = [f for m in monomials if all(poly.is_indicator(f) for f, _ in m) for f, _ in m]
    events = survey.setting.prover.first(_MOST_EVENTS, dict.fromkeys(events), "events")
    found = []
    for sides in (
        itertools.product(*((e, build("sub", ONE, e)) for e in events)) if events[1:] else ()
    ):
        cell = by_monomial(poly.product(sides)).items()
        found.append(survey.shown(weighted(*((w, poly.monomial_term(m)) for m, w in cell))))
    return list(filter(None, found))


def _cleared(slack: Term) -> Term:
    """Times each expectation that it divides by, such as the probability of a condition."""
    polynomial = poly.expand(slack)
    for inverse in visible([slack], "inv"):
        if inverse.args[0].op == "expect" and any((inverse, 1) in m for m in polynomial):
            weight, rest = poly.apart(polynomial, inverse)
            polynomial = poly.expand(build("add", weight, build("mul", inverse.args[0], rest)))
    return poly.as_term(polynomial)


def _multipliers(slack: Term, constraint: Term) -> list[Term]:
    """Among them, those that would cancel a part of the constraint in the slack."""
    own, theirs = poly.expand(slack), poly.expand(poly.slack(constraint))
    found = [ZERO, ONE, *([MINUS] if constraint.op == "eq" else [])]
    for monomial, coefficient in theirs.items():
        alike = {m: c for m, c in own.items() if monomial and set(monomial) <= set(m)}
        share = {
            tuple(f for f in m if f not in monomial): c / coefficient for m, c in alike.items()
        }
        found.append(poly.as_term(share))
    if not any(monomial in own for monomial in theirs if monomial):
        ours, its = (by_monomial(at_outcome(linear_in(t))) for t in (slack, poly.slack(constraint)))
        shared = (m for m in its if m and m in ours and its[m].op == "number")
        found += [poly.tidy(build("div", ours[m], its[m])) for m in shared]
    is_allowed = constraint.op == "eq"
    return [m for m in dict.fromkeys(found) if is_allowed or m.op != "number" or m.data >= 0]


def _has_binder(slack: Term) -> bool:
    """Whether samples cannot judge it at an outcome."""
    return bool(visible([at_outcome(linear_in(slack))], "sum", "prod", "maximum", "all"))


def directly(survey: Survey, target: Term) -> Iterator[Theorem | None]:
    """The target itself, less multiples of the hypotheses on expectations, outcome by outcome."""
    if (comparison := poly.positive_form(target)) is None or not averages_in([comparison]):
        return
    if choice := next((t for t in visible([comparison], "if") if averages_in([t])), None):
        # An absolute value, a maximum or a minimum of expectations: take each of its branches.
        branches = (replaced(comparison, choice, branch) for branch in choice.args[1:])
        found = [next(filter(None, directly(survey, branch)), None) for branch in branches]
        yield rules.join(*filter(None, found)) if any(found) else None
        return
    setting, relation = survey.setting, "eq" if comparison.op == "eq" else "le"
    facts = (poly.positive_form(formula) for formula in setting.goal.formulas[:0:-1])
    constraints = [c for c in facts if c and any(a is not ONE for _, a in linear_in(poly.slack(c)))]
    constraints = [c for c in constraints if not _has_binder(poly.slack(c))]
    constraints = setting.prover.first(4, constraints, "hypotheses on expectations")
    slacks = list(dict.fromkeys([poly.slack(comparison), _cleared(poly.slack(comparison))]))
    for slack in slacks:
        if _has_binder(slack):
            yield averaged(setting, relation, linear_in(slack), survey.effort)
            continue
        likely = (p for p in _shifted(slack, constraints) if _looks(survey, relation, p))
        for shifted in itertools.islice(likely, 3):
            yield averaged(setting, relation, shifted, survey.effort_for(at_outcome(shifted)))


def _shifted(slack: Term, constraints: Sequence[Term]) -> Iterator[Weighted]:
    menus = [_multipliers(slack, constraint) for constraint in constraints]
    choices = sorted(itertools.product(*menus), key=lambda ms: sum(m is not ZERO for m in ms))
    for multipliers in choices[:120]:
        parts = zip(multipliers, map(poly.slack, constraints), strict=True)
        yield linear_in(build("sub", slack, combination(list(parts))))


def _looks(survey: Survey, relation: str, pairs: Weighted) -> bool:
    term = at_outcome(pairs)
    allowed = {0} if relation == "eq" else {0, 1}
    return (moves(term) or term is ZERO) and survey.signs(term) <= allowed
