"""The known comparisons as polynomials, simplified by the known equations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from certificates.kernel.evidence import Combination, Knowledge, Product, Sign, margin, meaning
from certificates.kernel.polynomials import Polynomial, polynomial
from certificates.language.terms import ONE, Term, make, number
from solvers.evidence.relaxation import comparisons, disequalities, fraction, rational
from solvers.evidence.simplex import Constraint, Rational
from solvers.evidence.survey import ROOTS_AND_INVERSES, Survey

Poly = Any
"""One of flint's polynomials in several variables."""


@dataclass(frozen=True, eq=False)
class Fact:
    """A product as the kernel knows them, with its value once simplified, and the sign of that."""

    value: Poly
    sign: Sign
    comparisons: tuple[Term, ...]
    multiplier: Poly
    factors: "tuple[Fact, Fact | Poly] | None" = None
    """What was multiplied to make it."""

    @cached_property
    def constraint(self) -> Constraint:
        terms = dict(zip(self.value.monoms(), self.value.coeffs(), strict=True))
        return terms, terms.pop((0,) * self.value.context().nvars(), fmpq(0)), self.sign


@dataclass(frozen=True)
class _Rule:
    """An equation to divide by: the comparison's margin, less these multiples of earlier rules."""

    divisor: Poly
    comparison: Term
    less: list[Poly]
    solves: int | None


class Ring:
    def __init__(self, known: Knowledge, survey: Survey, eliminating: bool = True) -> None:
        self.known = known
        unequal = [(formula, False) for formula in disequalities(known)]
        signed = [*comparisons(known), *unequal]
        atoms = {atom for one in signed for monomial in margin(*one)[0] for atom in monomial}
        # Division removes the earliest variables first, and those should be the outermost.
        self.atoms = sorted(atoms, key=lambda atom: (-atom.depth, survey.terms[atom]))
        self._context = fmpq_mpoly_ctx.get(("x", len(self.atoms) or 1), "lex")
        self._places = {atom: i for i, atom in enumerate(self.atoms)}
        self.variables = self._context.gens()
        self.one = self._context.constant(1)
        self._margins = {f: self._converted(margin(f, holds)[0]) for f, holds in signed}
        self._rules: list[_Rule] = []
        defining = {
            equation: atom
            for atom in self.atoms
            if atom.op in ROOTS_AND_INVERSES and known.truth.get(equation := _equation(atom))
        }
        for formula, holds in signed if eliminating else ():
            if holds and formula.op == "eq" and formula not in defining:
                self._add_rule(formula, must_solve=True)
        for formula in reversed(defining) if eliminating else ():
            self._add_rule(formula, must_solve=True)  # with s for √x, x becomes s²
        for formula in reversed(defining):
            self._add_rule(formula, must_solve=False)
        self.inverses = [atom for atom in defining.values() if atom.op == "inv"]
        self.facts = [
            Fact(self.simplified(self._margins[f]), margin(f, holds)[1], (f,), self.one)
            for f, holds in signed
        ]
        self._unequal = set(disequalities(known))

    def _converted(self, p: Polynomial) -> Poly:
        terms = {}
        for monomial, coefficient in p.items():
            powers = [0] * len(self.variables)
            for atom in monomial:
                powers[self._places[atom]] += 1
            terms[tuple(powers)] = rational(coefficient)
        return self._context.from_dict(terms)

    def of(self, term: Term) -> Poly | None:
        """None if it has an atom of which nothing is known."""
        p = polynomial(term)
        is_known = all(atom in self._places for monomial in p for atom in monomial)
        return self.simplified(self._converted(p)) if is_known else None

    def monomial(self, powers: tuple[int, ...]) -> Poly:
        return self._context.from_dict({powers: 1})

    def term(self, p: Poly) -> Term:
        """In factors and in Horner's form, since a multiplier can have thousands of monomials."""
        if p.is_constant():
            return number(fraction(p.leading_coefficient()) if p else 0)
        scale, factors = p.factor()
        if len(factors) == 1 == factors[0][1]:
            return self._by_horner(p)
        parts = [self._by_horner(factor) for factor, power in factors for _ in range(power)]
        return _product(number(fraction(scale)), reduce(_product, parts))

    def _by_horner(self, p: Poly) -> Term:
        uses = [sum(map(bool, column)) for column in zip(*p.monoms(), strict=True)]
        commonest = uses.index(max(uses))
        quotient, rest = divmod(p, self.variables[commonest])
        multiple = _product(self.term(quotient), self.atoms[commonest])
        return make("add", multiple, self.term(rest)) if rest else multiple

    def _add_rule(self, comparison: Term, must_solve: bool) -> None:
        less = [self.one * 0] * len(self._rules)
        divisor = self.simplified(self._margins[comparison], less)
        solvable = (
            i
            for i, degree in enumerate(divisor.degrees())
            if degree == 1 and self.atoms[i].op not in ROOTS_AND_INVERSES
            if divisor.derivative(i).is_constant()
        )
        solves = next(solvable, None) if must_solve else None
        if not divisor.is_constant() and (solves is not None or not must_solve):
            self._rules.append(_Rule(divisor, comparison, less, solves))

    def simplified(self, p: Poly, quotients: list[Poly] | None = None) -> Poly:
        """`quotients` gains the multiple of each rule that was taken away."""
        for i, rule in enumerate(self._rules):
            if rule.solves is not None and p.degrees()[rule.solves] > 0:
                values = list(self.variables)
                values[rule.solves] -= rule.divisor / rule.divisor.derivative(rule.solves)
                before, p = p, p.compose(*values)
                if quotients:
                    quotients[i] += (before - p) / rule.divisor
        return self._reduced(p, quotients)

    def _reduced(self, p: Poly, quotients: list[Poly] | None = None) -> Poly:
        """Divide by the rules that solve for nothing, outermost first, for as long as any goes."""
        before = None
        while before is None or p != before:
            before = p
            for i, rule in reversed(list(enumerate(self._rules))):
                if rule.solves is None:
                    quotient, p = divmod(p, rule.divisor)
                    if quotients:
                        quotients[i] += quotient
        return p

    def times(self, a: Fact, b: Fact) -> Fact:
        """The second must be no equation."""
        sign = a.sign if a.sign == "= 0" or b.sign == "> 0" else ">= 0"
        multiplier = a.multiplier * b.multiplier ** (2 if a.sign == "= 0" else 1)
        value = self._reduced(a.value * b.value)
        return Fact(value, sign, a.comparisons + b.comparisons, multiplier, (a, b))

    def scaled(self, equation: Fact, by: Poly) -> Fact:
        value, multiplier = self._reduced(equation.value * by), equation.multiplier * by
        return replace(equation, value=value, multiplier=multiplier, factors=(equation, by))

    def square(self, p: Poly) -> Fact:
        return Fact(self._reduced(p * p), ">= 0", (), p)

    def given(self) -> list[Fact]:
        """What is known. A disequality is known by its square, which helps only if it is short."""
        facts = [*self.facts, *self._without_fractions()]
        return [f for f in facts if f.comparisons[0] not in self._unequal or len(f.value) <= 3]

    def _without_fractions(self) -> Iterator[Fact]:
        """Each fact times its denominators, where their signs are known; and those multipliers."""
        strict = [fact for fact in self.facts if fact.sign == "> 0"]
        clearing: dict[int, tuple[Fact, int]] = {}
        for inverse in self.inverses:
            if (below := self.of(inverse.args[0])) is not None and not below.is_constant():
                for power in (2, 1):
                    for fact in strict:
                        if are_proportional(fact.value, below**power):
                            clearing[self._places[inverse]] = fact, power
        for fact in self.facts:
            scale = None
            for place, (denominator, power) in clearing.items():
                for _ in range(-(-max(0, fact.value.degrees()[place]) // power)):
                    fact = self.times(fact, denominator)
                    scale = self.times(scale, denominator) if scale else denominator
            if scale:
                yield from (fact, scale)

    def _unsimplified(self, fact: Fact) -> Poly:
        multiplier = fact.multiplier ** (1 if fact.sign == "= 0" else 2)
        return reduce(lambda p, f: p * self._margins[f], fact.comparisons, multiplier)

    def _taken(self, fact: Fact) -> list[Poly]:
        """The multiple of each rule that its value has lost. The order of the divisions matters."""
        lost = [self.one * 0] * len(self._rules)
        match fact.factors:
            case None:
                self.simplified(self._unsimplified(fact), lost)
                return lost
            case a, Fact() as b:
                self._reduced(a.value * b.value, lost)
                lost = [q + a.value * own for q, own in zip(lost, self._taken(b), strict=True)]
                by = self._unsimplified(b)
            case a, by:
                self._reduced(a.value * by, lost)
        return [q + own * by for q, own in zip(lost, self._taken(a), strict=True)]

    def combination(self, weights: Iterable[tuple[Fact, Rational]]) -> Combination:
        """The facts' sum, with the multiples of equations that simplified them."""
        products, quotients = [], [self.one * 0] * len(self._rules)
        for fact, weight in weights:
            products.append(Product(fraction(weight), fact.comparisons, self.term(fact.multiplier)))
            quotients = [q + weight * x for q, x in zip(quotients, self._taken(fact), strict=True)]
        for i, rule in reversed(list(enumerate(self._rules))):
            if quotients[i]:
                products.append(Product(Fraction(-1), (rule.comparison,), self.term(quotients[i])))
                for j, earlier in enumerate(rule.less):
                    quotients[j] -= quotients[i] * earlier
        return Combination(tuple(products))


def are_proportional(p: Poly, q: Poly) -> bool:
    return len(p) == len(q) > 0 and p * q.leading_coefficient() == q * p.leading_coefficient()


def _equation(atom: Term) -> Term:
    """x·(1/x) = 1, or √x·√x = x."""
    defining = meaning(atom).args[1]
    return defining if atom.op == "inv" else defining.args[1]


def _product(a: Term, b: Term) -> Term:
    return b if a is ONE else make("mul", a, b)
