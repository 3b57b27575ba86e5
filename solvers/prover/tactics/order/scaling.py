"""Multiply facts by monomials until they meet the goal, and finish by linear arithmetic.

This is what a paper does unsaid: divide by the rate, multiply by a weight, square both sides.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build, normal
from certificates.language.terms import ONE, ZERO, Term, rewrite
from solvers.prover import monomials as poly
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic.closing import simplex
from solvers.prover.tactics.logic.triggers import special_terms
from solvers.prover.tactics.order import signs

Powers = frozenset[tuple[Term, int]]
"""A monomial with its exponents counted in halves. They may be negative, and a base any term."""
Reduced = tuple[tuple[Powers, ...], tuple[Theorem, ...]]
"""The monomials that something comes to, and the reasons."""
_ROUNDS, _EACH_ROUND, _MOST_TERMS = 3, 14, 24


@dataclass(frozen=True)
class _Margin:
    """A polynomial whose sign may be known, as the product of `factors` if those are given."""

    term: Term
    factors: tuple[Term, ...] = ()
    is_equation: bool = False


def _times(*parts: Iterable[tuple[Term, int]]) -> Powers:
    halves: dict[Term, int] = {}
    for base, n in itertools.chain(*parts):
        halves[base] = halves.get(base, 0) + n
    return frozenset(pair for pair in halves.items() if pair[1])


def _in_halves(factor: Term, n: int) -> tuple[Term, int]:
    if factor.op == "inv":
        return _in_halves(factor.args[0], -n)
    return (factor.args[0], n) if factor.op == "sqrt" else (factor, 2 * n)


def _powers(monomial: poly.Monomial) -> Powers:
    return _times(_in_halves(*pair) for pair in monomial)


def _factors(powers: Powers) -> poly.Monomial:
    found = []
    for base, halves in sorted(powers, key=lambda pair: poly.digest(pair[0])):
        whole, half = divmod(halves, 2)
        found += [(base if whole > 0 else build("inv", base), abs(whole))] if whole else []
        found += [(build("sqrt", base), 1)] if half else []
    return tuple(found)


@cache
def _monomials(term: Term) -> tuple[poly.Monomial, ...]:
    with suppress(poly.TooLarge):
        return tuple(poly.expand(term))
    return ()


@cache
def _cancelled(monomial: poly.Monomial) -> Reduced:
    """What the monomial becomes when x/x and √x·√x are worked out, and the reasons."""
    left = Counter[Term]()
    for factor, power in monomial:
        left[factor] += power
    for factor in left:
        if factor.op == "inv" and factor.args[0] in left:
            used, value = [factor, factor.args[0]], ONE
        elif factor.op == "sqrt" and left[factor] > 1:
            used, value = [factor, factor], factor.args[0]
        elif factor.op == "inv" and (root := factor.args[0]).op == "sqrt":
            used, value = [factor], build("div", root, root.args[0])
        else:
            continue
        rest = tuple((left - Counter(used)).items())
        law = signs.of_multiple(build("sub", poly.product(used), value), poly.monomial_term(rest))
        reasons = (law,) if len(used) > 1 else (law, signs.of_root(root.args[0]))
        return _joined((_cancelled(rest + more) for more in _monomials(value)), reasons)
    if any(is_interpreted(factor) and factor.op != "if" for factor in left):
        return _joined(map(_cancelled, _monomials(poly.monomial_term(monomial))))
    return (_powers(monomial),), ()


def _joined(parts: Iterable[Reduced], reasons: tuple[Theorem, ...] = ()) -> Reduced:
    every = list(parts)
    return sum((a for a, _ in every), ()), sum((b for _, b in every), reasons)


def _inside_abs(term: Term) -> Term:
    def leaf(part: Term, _: int) -> Term | None:
        if part.op == "if" and part is build("abs", part.args[1]):
            return part.args[1]
        return None if part.op in ("add", "mul") else part

    return normal(rewrite(term, leaf))


@cache
def _margins(formula: Term) -> tuple[_Margin, ...]:
    found = []
    for comparison in filter(poly.positive_form, visible([formula], "lt", "le", "eq")):
        slack = poly.slack(comparison)
        if len(_monomials(slack)) > 1 or comparison.op == "eq":
            found.append(_Margin(slack, is_equation=comparison.op == "eq"))
        a, b = map(_inside_abs, comparison.args)
        if ZERO not in (a, b) and len(_monomials(slack)) == 2:
            sides = build("sub", b, a), build("add", b, a)
            found.append(_Margin(build("mul", *sides), sides))
    for quotient in visible([formula], "inv"):
        if quotient.args[0].op == "add":
            unit = build("mul", quotient.args[0], quotient)
            found.append(_Margin(build("sub", unit, ONE), is_equation=True))
    return tuple(margin for margin in found if len(_monomials(margin.term)) <= _MOST_TERMS)


@cache
def _product(margin: _Margin, by: Powers) -> Reduced:
    return _joined(_cancelled(monomial + _factors(by)) for monomial in _monomials(margin.term))


@cache
def _terms(margin: _Margin) -> tuple[Powers, ...]:
    return tuple(map(_powers, _monomials(margin.term)))


@dataclass
class _Search:
    margins: list[_Margin]
    stated: set[Powers]
    """The monomials that some fact speaks of as it stands."""
    wanted: dict[Powers, None] = field(default_factory=dict)
    """The monomials of the target, and those that the chosen products have brought in."""
    chosen: set[tuple[_Margin, Powers]] = field(default_factory=set)

    def choose(self, margin: _Margin, by: Powers) -> Iterator[Theorem]:
        self.chosen.add((margin, by))
        monomials, reasons = _product(margin, by)
        self.wanted |= dict.fromkeys(monomials)
        yield from reasons
        if margin.factors:
            yield signs.of_product(*margin.factors)
        if by:
            law = signs.of_multiple if margin.is_equation else signs.of_product
            yield law(margin.term, poly.monomial_term(_factors(by)))

    def candidates(self) -> list[tuple[_Margin, Powers]]:
        """The products that meet a wanted monomial, those that leave the fewest new ones first."""
        costs: dict[tuple[_Margin, Powers], tuple[float, int]] = {}
        for aim in self.wanted:
            bases = {base for base, _ in aim}
            for margin in self.margins:
                for own in _terms(margin):
                    if not any(base in bases for base, _ in own):
                        continue
                    by = _times(aim, ((base, -n) for base, n in own))
                    if (margin, by) not in self.chosen and (margin, by) not in costs:
                        results = [_times(term, by) for term in _terms(margin)]
                        new = sum(m not in self.wanted and m not in self.stated for m in results)
                        met = sum(m in self.wanted for m in results if m)
                        costs[margin, by] = new - met, sum(abs(n) for _, n in by)
        return sorted((pair for pair in costs if costs[pair][0] <= 1), key=costs.__getitem__)


def by_scaling(prover: Prover, goal: Goal) -> Theorem | None:
    formulas = [goal.target, *(f for f in goal.formulas[:0:-1] if f.op != "all")]
    margins = list(dict.fromkeys(m for formula in formulas for m in _margins(formula)))
    search = _Search(margins, {powers for margin in margins for powers in _terms(margin)})
    comparisons = filter(poly.positive_form, visible([goal.target], "lt", "le", "eq"))
    aims = [_Margin(poly.slack(comparison)) for comparison in comparisons]
    operands = [_Margin(a) for term in special_terms(formulas[:3]) for a in term.args]
    facts = [law for aim in (*aims, *operands) for law in search.choose(aim, frozenset())]
    multipliers = [q.args[0] for q in visible([goal.target], "inv") if q.args[0].op == "add"]
    for aim in aims[:1]:
        for divisor in multipliers:
            facts += search.choose(aim, _powers(((divisor, 1),)))
    for _ in range(_ROUNDS if aims else 0):
        candidates = search.candidates()
        plain = [pair for pair in candidates if not pair[1] and not pair[0].factors]
        scaled = (pair for pair in candidates if pair[1] or pair[0].factors)
        for margin, by in [*plain, *prover.first(_EACH_ROUND, scaled, "multiples of facts")]:
            facts += search.choose(margin, by)
            multipliers += [] if margin.is_equation else [poly.monomial_term(_factors(by))]
        wanted = (poly.monomial_term(_factors(powers)) for powers in search.wanted)
        rules = signs.laws(prover, [goal.target, *multipliers], strict=True)
        rules += signs.laws(prover, wanted)
        if found := simplex(prover, goal.knowing(*facts, *signs.ready(goal, rules))):
            return prover.remark(found, "multiply the known comparisons by terms of known sign")
    return None
