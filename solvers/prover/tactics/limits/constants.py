"""The signs of the terms that do not move with the variable, and which of them are equal."""

import math
from dataclasses import dataclass, field
from functools import cache

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.tactics.algebra.inference import Stuck, need
from solvers.prover.tactics.limits.derivations import Later, ready


@dataclass
class Cases(Exception):
    """The answer depends on which of these holds. One of them does."""

    conditions: tuple[Term, ...]


def has_sign(c: Term, sign: int) -> Term:
    return build("eq", c, ZERO) if not sign else build("lt", *(ZERO, c)[::sign])


@dataclass
class Constants:
    prover: Prover
    goal: Goal
    laws: dict[tuple[str, int], tuple[Term, Theorem]] = field(default_factory=dict)
    """Taylor’s formulas, by function and order."""
    _signs: dict[Term, tuple[int, Later] | Cases] = field(default_factory=dict)
    _simplest: dict[Term, tuple[Term, Later]] = field(default_factory=dict)

    def shown(self, claim: Term, effort: Effort = Effort.STEP) -> Theorem | None:
        return self.prover.prove(self.goal.aiming(claim), effort)

    def points(self, c: Term) -> list[samples.Point]:
        return samples.sample(self.goal.aiming(build("lt", ZERO, c)), 16) if c.free else [{}]

    def seen(self, c: Term) -> set[int]:
        """The signs that it takes at some points that meet the facts."""
        return samples.signs(c, self.points(c)) or set()

    def sign(self, c: Term) -> tuple[int, Later]:
        if c not in self._signs:
            self._signs[c] = self._sign(c)
        if isinstance(found := self._signs[c], Cases):
            raise found
        return found

    def _sign(self, c: Term) -> tuple[int, Later] | Cases:
        if c.op == "number":
            return (c.data > 0) - (c.data < 0), rules.join
        seen = self.seen(c)
        if len(seen) == 1 and (not c.free or seen == {0}):
            (only,) = seen
            return only, cache(lambda: need(self.shown(has_sign(c, only))))
        for sign in (sign for sign in (1, -1, 0) if seen <= {sign}):
            if found := self.shown(has_sign(c, sign), Effort.SIDE):
                return sign, ready(found)
        if not c.free:
            raise Stuck
        if len(seen) == 1 and (found := self._unless_zero(c, *seen)):
            return min(seen), ready(found)
        return Cases((has_sign(c, 1), has_sign(c, -1), _vanishing(c)))

    def _unless_zero(self, c: Term, sign: int) -> Theorem | None:
        """A long search for a strict sign is in vain where only the weak one is plain."""
        weak = build("not", has_sign(c, -sign))
        return None if self.shown(weak, Effort.GLANCE) else self.shown(has_sign(c, sign))

    def truth(self, claim: Term) -> tuple[bool, Theorem]:
        denial = build("not", claim)
        for effort in (Effort.GLANCE, Effort.SIDE):
            for each in (claim, denial):
                if found := self.shown(each, effort):
                    return each is claim, found
        raise Cases((claim, denial))

    def simplest(self, c: Term) -> tuple[Term, Later]:
        """A number or an earlier term that equals c, or else c; and that c equals it."""
        if c.op == "number":
            return c, rules.join
        if c not in self._simplest:
            points = self.points(c)
            value = samples.approximate(c, points[0]) if points else 0.0
            guess = [number(samples.simple(value, 60))] if math.isfinite(value) else []
            self._simplest[c] = c, rules.join
            for other in dict.fromkeys([*guess, *(kept for kept, _ in self._simplest.values())]):
                seen = self.seen(build("sub", c, other)) if other is not c else {1}
                effort = Effort.STEP if seen else Effort.GLANCE
                if seen <= {0} and (same := self.shown(build("eq", c, other), effort)):
                    self._simplest[c] = other, ready(same)
                    break
        return self._simplest[c]


def _vanishing(c: Term) -> Term:
    """c == 0, solved for a variable where that is plain, so that sample points can meet it."""
    for name in samples.unknowns([c]):
        weight, _ = poly.apart(poly.expand(c), name)
        if weight.op == "number" and (value := poly.root(c, name)):
            return build("eq", name, value)
    return has_sign(c, 0)
