"""Check the evidence that some formulas contradict each other. It never searches.

Evidence is a list of steps. Each adds a formula to what is known, or ends the argument. After each,
the connectives are followed as far as they go without a choice: from `p or q` and `not p`, q.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Literal

from certificates.kernel.polynomials import (
    Polynomial,
    as_constant,
    constant,
    difference,
    plus,
    polynomial,
    times,
)
from certificates.kernel.translation import skeleton
from certificates.language.normal import normal
from certificates.language.sorts import BOOL, INT, REAL, Scalar, Sort, fits
from certificates.language.terms import ONE, ZERO, Term, is_closed, make


class NoContradiction(Exception):
    """The evidence does not show what it should."""


@dataclass(frozen=True)
class Have:
    """The formula holds, because these steps refute its negation. Every split into cases is one."""

    formula: Term
    because: "Evidence"


@dataclass(frozen=True)
class Meaning:
    """What defines 1/x, a root, a floor, a size or a conditional; or that a = b, a < b or b < a."""

    term: Term


@dataclass(frozen=True)
class Congruence:
    """Two terms of one shape are equal if their parts are."""

    first: Term
    second: Term


@dataclass(frozen=True)
class Product:
    """The weight, times the margin of each comparison, times the square of `multiplier`.

    If one comparison is a true equation, the product is 0, so the multiplier is not squared.
    """

    weight: Fraction
    comparisons: tuple[Term, ...] = ()
    multiplier: Term = ONE


@dataclass(frozen=True)
class Combination:
    """Products, none of them negative, whose sum is a number too small for them."""

    products: tuple[Product, ...]


Evidence = tuple[Have | Meaning | Congruence | Combination, ...]
Signed = tuple[Term, bool]
"""A formula, and whether it is said to hold."""
Sign = Literal["= 0", ">= 0", "> 0"]


def is_comparison(formula: Term) -> bool:
    return formula.op in ("lt", "le", "eq") and fits(formula.args[0].sort, REAL)


@cache
def margin(comparison: Term, holds: bool) -> tuple[Polynomial, Sign]:
    """What a true or false comparison says of a polynomial. Integers differ by at least 1."""
    a, b = comparison.args if holds else comparison.args[::-1]
    gap = difference(b, a)
    if comparison.op == "eq":
        return (gap, "= 0") if holds else (times(gap, gap), "> 0")
    if (comparison.op == "le") == holds:
        return gap, ">= 0"
    return (plus(gap, constant(-1)), ">= 0") if a.sort is b.sort is INT else (gap, "> 0")


def same(a: Term, b: Term) -> Term:
    return make("eq" if isinstance(a.sort, Scalar) else "identical", a, b)


def meaning(term: Term) -> Term:
    match term.op, term.args:
        case "inv", (a,):
            return make("or", same(a, ZERO), same(make("mul", a, term), ONE))
        case "sqrt", (a,):
            is_root = make("and", make("le", ZERO, term), same(make("mul", term, term), a))
            return make("or", make("lt", a, ZERO), is_root)
        case "floor", (a,):
            return make("and", make("le", term, a), make("lt", a, make("add", term, ONE)))
        case "size", _:
            return make("le", ZERO, term)
        case "if", (condition, a, b):
            return make("if", condition, same(term, a), same(term, b))
        case "eq", (a, b) if is_comparison(term):
            return make("or", term, make("lt", a, b), make("lt", b, a))
    raise NoContradiction(f"{term} has no defining property")


def congruence(first: Term, second: Term) -> Term:
    (shape, parts), (other, others) = skeleton(first), skeleton(second)
    # Equal parts give equal values only once what depends on a term's spelling is unfolded.
    if shape != other or any(t.op != "identical" and normal(t) is not t for t in (first, second)):
        raise NoContradiction(f"{first} and {second} are not normal terms of one shape")
    pairs = [same(a, b) for a, b in zip(parts, others, strict=True) if a is not b]
    return make("implies", make("and", *pairs), same(first, second))


@cache
def ways(formula: Term, holds: bool) -> tuple[tuple[Signed, ...], ...] | None:
    """The ways in which the formula can be true, or false. None if it has no parts to go by."""
    decided: bool | None = None
    match formula.op, formula.args:
        case "not", (p,):
            return (((p, not holds),),)
        case (("and" | "or" | "implies") as op, parts):
            signed = tuple((p, holds != (op == "implies" and not i)) for i, p in enumerate(parts))
            return (signed,) if (op == "and") == holds else tuple((part,) for part in signed)
        case "if", (condition, p, q):
            return ((condition, True), (p, holds)), ((condition, False), (q, holds))
        case "eq", (p, q) if p.sort is BOOL:
            return ((p, True), (q, holds)), ((p, False), (q, not holds))
        case "truth", _:
            decided = formula.data
        case "identical", (a, b) if a is b:
            decided = True
        case op, (a, b) if is_comparison(formula):
            if (gap := as_constant(difference(b, a))) is not None:
                decided = {"lt": gap > 0, "le": gap >= 0, "eq": gap == 0}[op]
    return None if decided is None else ((),) if decided == holds else ()


@dataclass
class Knowledge:
    """What is known in one case of an argument."""

    truth: dict[Term, bool] = field(default_factory=dict)
    undecided: list[Signed] = field(default_factory=list)
    """Known formulas that can still hold in several ways."""

    def copy(self) -> "Knowledge":
        return Knowledge(dict(self.truth), list(self.undecided))

    def excludes(self, signed: Signed, seen: dict[Signed, bool]) -> bool:
        formula, holds = signed
        if formula in self.truth:
            return self.truth[formula] != holds
        if signed not in seen:
            seen[signed] = (found := ways(*signed)) is not None and not self.open(found, seen)
        return seen[signed]

    def open(
        self, found: Iterable[Sequence[Signed]], seen: dict[Signed, bool]
    ) -> list[Sequence[Signed]]:
        return [way for way in found if not any(self.excludes(part, seen) for part in way)]

    def clashes_with(self, *news: Signed) -> bool:
        """Learn these, and all that follows without a choice. Whether that is a contradiction."""
        fresh = list(news)
        while fresh:
            for formula, holds in fresh:
                if formula not in self.truth and ways(formula, holds) is not None:
                    self.undecided.append((formula, holds))
                if self.truth.setdefault(formula, holds) != holds:
                    return True
            seen: dict[Signed, bool] = {}
            waiting, self.undecided, fresh = self.undecided, [], []
            for signed in waiting:
                match self.open(ways(*signed) or (), seen):
                    case []:
                        return True
                    case [way]:
                        fresh += way
                    case _:
                        self.undecided.append(signed)
        return False


def _closed(term: Term, sort: Sort | None = None) -> Term:
    if not is_closed(term) or (sort and not fits(term.sort, sort)):
        raise NoContradiction(f"{term} is not a closed term of the right type")
    return term


def _value(product: Product, known: Knowledge) -> tuple[Polynomial, Sign]:
    total, signs = constant(product.weight), set()
    for comparison in product.comparisons:
        if not is_comparison(comparison) or comparison not in known.truth:
            raise NoContradiction("a product uses a comparison that is not known")
        factor, sign = margin(comparison, known.truth[comparison])
        total = times(total, factor)
        signs.add(sign)
    multiplier = polynomial(_closed(product.multiplier, REAL))
    total = times(total, multiplier)
    if "= 0" in signs:
        return total, "= 0"
    if product.weight <= 0:
        raise NoContradiction(f"an inequality is multiplied by {product.weight}")
    is_strict = signs <= {"> 0"} and product.multiplier is ONE
    return times(total, multiplier), "> 0" if is_strict else ">= 0"


def _add_up(products: Sequence[Product], known: Knowledge) -> None:
    values = [_value(product, known) for product in products]
    total = as_constant(plus(*(value for value, _ in values)))
    if total is None or total > 0 or (total == 0 and all(sign != "> 0" for _, sign in values)):
        raise NoContradiction("the products do not add up to a false comparison of numbers")


def refute(known: Knowledge, news: Sequence[Signed], evidence: Evidence) -> None:
    """Return only if the evidence shows that the news contradict what is known."""
    steps = iter(evidence)
    while not known.clashes_with(*news):
        match next(steps, None):
            case Have(formula, because):
                refute(known.copy(), [(_closed(formula, BOOL), False)], because)
                news = [(formula, True)]
            case Meaning(term):
                news = [(meaning(_closed(term)), True)]
            case Congruence(first, second):
                news = [(congruence(_closed(first), _closed(second)), True)]
            case Combination(products):
                return _add_up(products, known)
            case _:
                raise NoContradiction("the evidence ends before a contradiction")
