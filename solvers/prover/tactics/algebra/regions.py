"""The region in which a goal's facts hold, and the signs that terms plainly have there."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from certificates.kernel import rules
from certificates.kernel.postulates import AXIOMS
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_linear
from certificates.language.normal import build
from certificates.language.sorts import REAL
from certificates.language.terms import FALSE, ONE, TRUE, ZERO, Term, conjuncts, is_natural, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.samples import Point
from solvers.prover.shapes import visible
from solvers.prover.tactics.algebra.inference import (
    Rewrite,
    Stuck,
    attempt,
    evident,
    infer,
    need,
    within,
)

_ENOUGH_POINTS = 8
_SECONDS = 0.7


def times(sign: int, term: Term) -> Term:
    return build("mul", number(sign), term)


def solved(equation: Term) -> tuple[Term, Term] | None:
    """A real variable that the equation gives, itself or by its reciprocal, and its value."""
    if equation.op != "eq" or not poly.positive_form(equation):
        return None
    gap = poly.slack(equation)
    for x in sorted(samples.unknowns([gap]), key=lambda x: x not in equation.args):
        is_plain = x.op == "variable" and not poly.apart(poly.expand(gap), x)[0].free
        if is_plain and x.sort is REAL and (value := poly.root(gap, x)):
            return x, value
    for inverse in visible([gap], "inv"):
        x, value = inverse.args[0], poly.root(gap, inverse)
        if x.op == "variable" and x.sort is REAL and value and x not in value.free:
            return x, build("inv", value)
    return None


@dataclass(frozen=True)
class Region:
    """Each method that gives a theorem raises `Stuck` if it finds none."""

    prover: Prover
    goal: Goal
    """The facts. Its target only says which unknowns the points need."""
    known_points: Sequence[Point] | None = None
    is_dry: bool = False
    """Whether side conditions are assumed where the points bear them out, to look ahead."""
    signer: Callable[["Region", Term, str], Theorem] | None = None
    """How to show that a denominator or the like is positive, where that is not easy."""
    _settled: dict[Term, Theorem | None] = field(default_factory=dict, init=False)

    @cached_property
    def points(self) -> Sequence[Point]:
        if self.known_points is not None:
            return self.known_points
        values = [build("eq", *pair) for fact in self.goal.formulas[1:] if (pair := solved(fact))]
        return samples.sample(self.goal.knowing(*map(rules.assume, values)))

    @cached_property
    def dry(self) -> "Region":
        return replace(self, known_points=self.points, is_dry=True)

    @cached_property
    def unaided(self) -> "Region":
        return replace(self, known_points=self.points, signer=None)

    def knowing(self, *facts: Theorem, points: Sequence[Point] | None = None) -> "Region":
        if points is None:
            both = build("and", *(fact.conclusion for fact in facts))
            points = [point for point in self.points if samples.approximate(both, point) == 1]
            others = [point for point in self.points if samples.approximate(both, point) == 0]
            known = [*self.goal.formulas[1:], both]
            pairs = itertools.islice(zip(points, others, strict=False), _ENOUGH_POINTS)
            points = [*points, *(samples.near_edge(known, *pair) for pair in pairs)]
        kept = points if len(points) >= _ENOUGH_POINTS else None
        return replace(self, goal=self.goal.knowing(*facts), known_points=kept)

    def signs(self, term: Term) -> set[int]:
        """The signs other than 0 that the term takes at the points."""
        return (samples.signs(term, self.points) or set()) - {0}

    def shows(self, formula: Term) -> Theorem | None:
        """A side condition, if it is easily proved."""
        if formula not in self._settled:
            self._settled[formula] = self._follows(formula)
        return self._settled[formula]

    def follows(self, formula: Term) -> Theorem:
        return need(self.shows(formula))

    def compared(self, formula: Term) -> Theorem:
        """A side condition, by the whole procedure for signs if need be."""
        plain = poly.positive_form(formula)
        if (found := self.shows(formula)) or plain is None or plain.op == "eq":
            return need(found)
        return self.close(formula, need(self.signer)(self.unaided, poly.slack(plain), plain.op))

    def _follows(self, formula: Term) -> Theorem | None:
        if formula is TRUE or not formula.free and formula is not FALSE:
            return rules.compute(formula)
        comparison = poly.positive_form(formula)
        if comparison and -1 in self.signs(poly.slack(comparison)):
            return None
        if self.is_dry:
            return rules.assume(formula)
        return self.prover.prove(self.goal.aiming(formula), Effort.SIDE)

    def sign(self, term: Term) -> tuple[int, Theorem]:
        """The sign s of a term that is never 0, and that 0 < s·term."""
        seen = self.signs(term)
        for sign in (1, -1):
            if -sign not in seen and (found := attempt(lambda: self.positive(times(sign, term)))):  # noqa: B023
                return sign, found
        raise Stuck

    def positive(self, term: Term) -> Theorem:
        formula = build("lt", ZERO, term)
        is_new = formula not in self._settled and term.free and not self.is_dry
        if is_new and (found := attempt(lambda: self._by_shape(term))):
            self._settled[formula] = found
        is_plain = term.op in ("mul", "inv", "sqrt", "pow") or is_linear(term)
        if is_new and not is_plain and self.signs(term) == {1}:
            self._settled[formula] = within(self.prover, _SECONDS, partial(self.compared, formula))
        return self.follows(formula)

    def _by_shape(self, term: Term) -> Theorem:
        target = build("lt", ZERO, term)
        if target in self.goal.formulas[1:]:
            raise Stuck
        match term.op, term.args:
            case ("log", (a,)) | ("mul", (Term("number", _, -1), Term("log", (a,)))):
                order = build("lt", *((ONE, a) if term.op == "log" else (a, ONE)))
                return self.close(target, self.follows(order), self.by("log_increasing", ONE, a))
            case "mul", (a, b) if self.signs(a) <= {1} and self.signs(b) <= {1}:
                return infer("0 < a and 0 < b => 0 < a*b", (a, b), *map(self.positive, (a, b)))
            case "inv", (a,):
                return infer("0 < a => 0 < 1/a", (a,), self.positive(a))
            case "sqrt", (a,):
                return infer("0 < a => 0 < sqrt(a)", (a,), self.positive(a))
            case "pow", (a, b) if is_natural(b) and b.data <= 12:
                return infer(f"0 < a => 0 < a**{b.data}", (a,), self.positive(a))
            case "pow", (a, b) if "power_positive" in self.prover.library:
                return self.by("power_positive", a, b)
            case "factorial", (n,):
                return self.close(target, self.by("factorial_positive", n))
            case "exp", (a,) if "exp_positive" in self.prover.library:
                return evident(target, self.prover.use("exp_positive", a))
        raise Stuck

    def by(self, lemma: str, *arguments: Term) -> Theorem:
        """The conclusion of a lemma or an axiom, once its hypotheses are shown."""
        if lemma not in self.prover.library and lemma not in AXIOMS:
            raise Stuck
        theorem = self.prover.use(lemma, *arguments)
        if theorem.conclusion.op != "implies":
            return theorem
        met = [
            self.positive(part.args[1])
            if part.op == "lt" and part.args[0] is ZERO
            else self.follows(part)
            for part in conjuncts(theorem.conclusion.args[0])
        ]
        return rules.modus_ponens(theorem, rules.join(*met))

    def law(self, lemma: str, old: Term, *arguments: Term) -> Rewrite:
        """The right side of a lemma's equation for `old`."""
        theorem = self.by(lemma, *arguments)
        for part in rules.split(theorem) if theorem.conclusion.op == "and" else [theorem]:
            if part.conclusion.op == "eq" and part.conclusion.args[0] is old:
                return part.conclusion.args[1], part
        raise Stuck

    def close(self, target: Term, *facts: Theorem) -> Theorem:
        """The target, by linear arithmetic from just these facts."""
        if self.is_dry:
            return rules.assume(target)
        return attempt(lambda: evident(target, *facts)) or need(self.prover.solve(target, facts))

    def cases(
        self,
        guard: Term,
        target: Term,
        attack: Callable[["Region", bool], Theorem],
        both_occur: bool = False,
    ) -> Theorem:
        """The target, by an attack where the guard holds and another where it fails."""
        proofs = []
        for holds, side in (True, guard), (False, build("not", guard)):
            case = self.assuming(side)
            is_seen = both_occur or any(samples.approximate(side, p) == 1 for p in self.points)
            empty = None if is_seen else self.prover.prove(case.goal.aiming(FALSE), Effort.GLANCE)
            if not (empty or is_seen or case.points):
                empty = case.shows(FALSE) or attempt(partial(self._excluded, side))
            proofs.append(rules.discharge(side, empty or attack(case, holds)))
        return self.close(target, *proofs)

    def _excluded(self, formula: Term) -> Theorem:
        return self.close(FALSE, self.compared(build("not", formula)), rules.assume(formula))

    def assuming(self, formula: Term) -> "Region":
        plain, assumed = poly.positive_form(formula), rules.assume(formula)
        if plain is None or plain is formula:
            return self.knowing(assumed)
        law = "not b <= a => a < b" if plain.op == "lt" else "not b < a => a <= b"
        return self.knowing(infer(law, plain.args, assumed))
