"""Reasoning about one large value of a variable.

A theorem may assume that the variable is past any thresholds. `closed` turns it into one that
says `eventually`.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ONE, ZERO, Term, number, subterms
from solvers.prover.goals import Effort, Goal, specialise
from solvers.prover.shapes import AREAS, over, replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck
from solvers.prover.tactics.integrals.cuts import breaks
from solvers.prover.tactics.limits.constants import Constants
from solvers.prover.tactics.limits.derivations import derive, plainly, term
from solvers.prover.tactics.logic.deduction import obtain

_LARGE = number(100)


class Frame:
    """`functions` are those of t whose behaviour is wanted. If they read only floor(t), the
    variable is an integer."""

    def __init__(self, constants: Constants, *functions: Term) -> None:
        self.constants, self.prover = constants, constants.prover
        self.t = self.prover.fresh(REAL)
        whole = self.prover.fresh(INT)
        bodies = (value_at(function, self.t) for function in functions)
        is_whole = all(
            self.t not in replaced(b, build("floor", self.t), whole).free for b in bodies
        )
        self.x = whole if is_whole else self.t
        self.thresholds: dict[Term, Term] = {}
        self.constant_of = cache(self._constant_of)

    def moves(self, part: Term) -> bool:
        return self.x in part.free

    def at(self, function: Term) -> Term:
        return value_at(function, self.x)

    def function(self, body: Term) -> Term:
        """The body as a function of the real t."""
        there = build("floor", self.t) if self.x.sort is INT else self.t
        return over(self.t, replaced(body, self.x, there))

    def use(self, name: str, arguments: Sequence[Term], *premises: Theorem) -> Theorem:
        return derive(self.prover, name, arguments, *premises)

    def plainly(self, target: Term, *premises: Theorem) -> Theorem:
        return plainly(self.prover, target, *premises)

    def past(self, threshold: Term) -> Theorem:
        if self.moves(threshold):
            raise Stuck
        self.thresholds[build("lt", threshold, self.x)] = threshold
        return rules.assume(build("lt", threshold, self.x))

    def opened(self, existence: Theorem) -> Theorem:
        """From the theorem that something holds beyond some point: that it holds here."""
        if (found := obtain(self.prover, existence)) is None:
            raise Stuck
        return self._here(found[1], self.past(found[0]))

    def _here(self, general: Theorem, *premises: Theorem) -> Theorem:
        found = specialise(general, [self.x])
        for _ in range(2):
            if found.conclusion.op == "implies" and premises:
                condition = self.plainly(found.conclusion.args[0], *premises)
                found, premises = rules.modus_ponens(found, condition), ()
        return found

    def late(self, theorem: Theorem) -> Theorem:
        """From `eventually P`: P here."""
        return self.opened(self.use("eventually_threshold", theorem.conclusion.args[1:], theorem))

    def exceeding(self, grows: Theorem, bound: Term) -> Theorem:
        """From that f tends to infinity: f > bound here."""
        return self.opened(self.use("growth_threshold", [grows.conclusion.args[1], bound], grows))

    def _constant_of(self, order: Theorem) -> tuple[Term, Theorem]:
        """From f = O(g): C, and |f| <= C*|g| here."""
        existence = self.use("big_o_constant", order.conclusion.args[1:], order)
        if (found := obtain(self.prover, existence)) is None:
            raise Stuck
        return found[0], self.late(found[1])

    def beyond(self, theorem: Theorem) -> tuple[Term, Theorem]:
        """One threshold, and the theorem that the conclusion holds at every point past it."""
        waiting = [t for past, t in self.thresholds.items() if past in theorem.assumptions] or [
            ZERO
        ]
        while len(waiting) > 1:
            a, b, *rest = waiting
            larger = build("max", a, b)
            both = self.use("past_both", [a, b, self.x], self.past(larger))
            for each in (build("lt", a, self.x), build("lt", b, self.x)):
                freed = rules.discharge(each, theorem)
                if each in theorem.assumptions and freed.conclusion.op == "implies":
                    theorem = rules.modus_ponens(freed, self.plainly(each, both))
                elif each in theorem.assumptions:
                    theorem = self.plainly(each, both)
            waiting = list(dict.fromkeys([*rest, larger]))
        freed = rules.discharge(build("lt", waiting[0], self.x), theorem)
        return waiting[0], rules.generalise(self.x, build("every", data=self.x.sort), freed)

    def closed(self, theorem: Theorem) -> Theorem:
        """From P here: `eventually P`."""
        start, general = self.beyond(theorem)
        holds = self.function(theorem.conclusion)
        if self.x.sort is REAL:
            return self.use("eventually_beyond", [holds, start], general)
        return self.use("eventually_counting", [over(self.x, theorem.conclusion), start], general)

    @cached_property
    def facts(self) -> list[Theorem]:
        """What the goal's facts say about this point."""
        return list(self._facts())

    def _facts(self) -> Iterator[Theorem]:
        for fact in self.constants.goal.facts:
            match fact.conclusion:
                case Term("eventually"):
                    yield self.late(fact)
                case Term("big_o"):
                    yield self.constant_of(fact)[1]
                case Term("little_o", (_, *functions)):
                    yield self.opened(self.use("little_o_threshold", [*functions, ONE], fact))
                case Term("all", (Term("every", _, sort), Term("lambda", (body,)))) if (
                    sort in (REAL, self.x.sort) and body.op != "all"
                ):
                    yield self._unguarded(specialise(fact, [self.x]))

    def _unguarded(self, theorem: Theorem) -> Theorem:
        match theorem.conclusion:
            case Term("implies", (Term("lt" | "le", (start, self.x)) as guard, _)) if (
                not self.moves(start)
            ):
                return rules.modus_ponens(theorem, self.plainly(guard, self.past(start)))
        return theorem

    def here(self, claim: Term) -> Goal:
        """The claim as a goal about a large point, which is past each constant in sight."""
        goal = self.constants.goal
        names = [v for v in subterms(claim) if v.op == "variable" and v.sort in (INT, REAL)]
        sizes = (term("abs(v) + 1", v=v) for v in names if v is not self.x)
        waves = [self.use("sin_cos_bounded", w.args) for w in visible([claim], "sin", "cos")]
        flips = [
            self.use("size_of_power", [ONE, power.args[1]])
            for power in visible([claim], "pow")
            if power.args[0] is number(-1) and power.args[1].sort is INT
        ]
        areas = visible([claim], *AREAS)
        cuts = [
            c
            for area in areas
            for c in breaks(self.prover, goal, area.args[0])
            if not self.moves(c)
        ]
        ends = [*cuts, *(build("neg", c) for c in cuts)]
        return goal.knowing(
            *map(self.past, (_LARGE, *sizes, *ends)), *waves, *flips, *self.facts
        ).aiming(claim)

    def shown(self, claim: Term, effort: Effort, *facts: Theorem) -> Theorem | None:
        return self.prover.prove(self.here(claim).knowing(*facts).naming(self.x), effort)
