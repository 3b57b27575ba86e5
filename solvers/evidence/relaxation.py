"""Take each monomial as an unknown: refute what is known, or see what a solution of it violates."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from flint import fmpq

from certificates.kernel.evidence import (
    Combination,
    Congruence,
    Knowledge,
    Product,
    Signed,
    is_comparison,
    margin,
    ways,
)
from certificates.kernel.polynomials import Monomial, Polynomial, difference, polynomial
from certificates.kernel.translation import is_interpreted, skeleton
from certificates.language.sorts import BOOL, INT, Scalar, fits, is_finite_data
from certificates.language.terms import Term, make
from solvers.evidence import simplex
from solvers.evidence.simplex import Conflict, Constraint, Rational
from solvers.evidence.survey import differing


def rational(value: Fraction | int) -> Rational:
    return fmpq(value.numerator, value.denominator)


def fraction(value: Rational) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def comparisons(known: Knowledge) -> list[Signed]:
    """The known equations and inequalities."""
    truths = known.truth.items()
    return [(f, holds) for f, holds in truths if is_comparison(f) and (holds or f.op != "eq")]


def disequalities(known: Knowledge) -> list[Term]:
    false = (f for f, holds in known.truth.items() if not holds)
    return [f for f in false if f.op == "eq" and is_comparison(f)]


@cache
def _constraint(comparison: Term, holds: bool) -> Constraint:
    gap, sign = margin(comparison, holds)
    return {m: rational(c) for m, c in gap.items() if m}, rational(gap.get((), Fraction(0))), sign


def examined(known: Knowledge) -> "Combination | Model":
    signed = comparisons(known)
    found = simplex.solve([_constraint(*one) for one in signed])
    if not isinstance(found, Conflict):
        return Model(known, found)
    weights = sorted(found.weights.items())
    return Combination(tuple(Product(fraction(w), (signed[i][0],)) for i, w in weights))


class Model:
    """Values of the monomials at which every known comparison holds."""

    def __init__(self, known: Knowledge, values: dict[Monomial, Rational]) -> None:
        self.known, self.values = known, values
        self._truths: dict[Term, bool | None] = {}
        self._numbers: dict[Term, Rational] = {}

    def of_monomial(self, monomial: Monomial) -> Rational:
        if monomial and monomial not in self.values:
            self.values[monomial] = simplex.unlike_any_other(len(self.values) + 1)
        return self.values[monomial] if monomial else fmpq(1)

    def of_polynomial(self, p: Polynomial) -> Rational:
        return sum((rational(c) * self.of_monomial(m) for m, c in p.items()), fmpq(0))

    def number(self, term: Term) -> Rational:
        if term not in self._numbers:
            self._numbers[term] = self.of_polynomial(polynomial(term))
        return self._numbers[term]

    def truth(self, formula: Term) -> bool | None:
        """None if it turns on an opaque formula that is not known either way."""
        if formula not in self._truths:
            self._truths[formula] = self._truth(formula)
        return self._truths[formula]

    def _truth(self, formula: Term) -> bool | None:
        if is_comparison(formula):
            gap = self.of_polynomial(difference(*formula.args))
            return bool(
                gap < 0 if formula.op == "lt" else gap <= 0 if formula.op == "le" else gap == 0
            )
        if ways(formula, True) is None:
            return self.known.truth.get(formula)
        return next((holds for holds in (True, False) if self.bears_out(formula, holds)), None)

    def bears_out(self, formula: Term, holds: bool) -> bool:
        found = ways(formula, holds) or ()
        return any(all(self.truth(part) is sign for part, sign in way) for way in found)

    def fractional(self) -> Iterator[tuple[Monomial, Rational]]:
        """The products of integers that have no whole value."""
        for monomial, value in list(self.values.items()):
            if value.q != 1 and all(atom.sort is INT for atom in monomial):
                yield monomial, value

    def why_equal(
        self, a: Term, b: Term, avoiding: frozenset[Term] = frozenset()
    ) -> list[Congruence] | None:
        """The congruences that would make two terms equal here, or None if they are not."""
        if a is b:
            return []
        if a.sort is BOOL:
            return [] if {self.truth(a), self.truth(b)} != {True, False} else None
        if isinstance(a.sort, Scalar):
            return [] if self.number(a) == self.number(b) else None
        avoiding |= {a}
        if (direct := self._one_move(a, b)) is not None:
            return direct
        for formula, holds in self.known.truth.items():
            if holds and formula.op == "identical":
                for near, far in (formula.args, formula.args[::-1]):
                    if far in avoiding or (first := self._one_move(a, near)) is None:
                        continue
                    if (rest := self.why_equal(far, b, avoiding)) is not None:
                        steps = [*first, *(self._one_move(near, far) or ())]
                        return [*steps, _chained(a, near, far), *rest, _chained(a, far, b)]
        return None

    def _one_move(self, a: Term, b: Term) -> list[Congruence] | None:
        if a is b or (_may_be_identical(a, b) and self.known.truth.get(make("identical", a, b))):
            return []
        if _may_be_identical(a, b) and self.known.truth.get(make("identical", b, a)):
            return [Congruence(make("identical", b, b), make("identical", a, b))]
        return self.why_congruent(a, b)

    def why_congruent(self, a: Term, b: Term) -> list[Congruence] | None:
        if skeleton(a)[0] != skeleton(b)[0] or (is_interpreted(a) and a.op != "identical"):
            return None
        steps = []
        for x, y in differing(a, b):
            if (why := self.why_equal(x, y)) is None:
                return None
            steps += why
        return [*steps, Congruence(a, b)]


def _may_be_identical(a: Term, b: Term) -> bool:
    return is_finite_data(a.sort) and (fits(a.sort, b.sort) or fits(b.sort, a.sort))


def _chained(a: Term, b: Term, c: Term) -> Congruence:
    """From b ≡ c, that a ≡ b exactly if a ≡ c."""
    return Congruence(make("identical", a, b), make("identical", a, c))
