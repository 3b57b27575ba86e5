"""Normal terms as polynomials over their atoms, in an order that depends only on the terms."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, reduce

from certificates.language.normal import build
from certificates.language.sorts import REAL, fits
from certificates.language.terms import ONE, ZERO, Term, conjuncts, is_natural, number, subterms

Monomial = tuple[tuple[Term, int], ...]
Polynomial = Mapping[Monomial, Fraction]
_MOST_TERMS = 400


class TooLarge(Exception):
    """Multiplying out would give too many terms."""


@cache
def digest(term: Term) -> int:
    """A sort key. Variables that a tactic has opened, whose names start with #, are all alike."""
    data = "#" if term.op == "variable" and term.name.startswith("#") else term.data
    label = data[0] if term.op in ("variable", "bound") else None if term.op == "lambda" else data
    return zlib.crc32(f"{term.op}{label}{[digest(arg) for arg in term.args]}".encode())


def constant(value: int | Fraction) -> Polynomial:
    return {(): Fraction(value)} if value else {}


def atom(term: Term) -> Polynomial:
    return {((term, 1),): Fraction(1)}


def is_indicator(term: Term) -> bool:
    return term.op == "if" and term.args[1:] == (ONE, ZERO)


def plus(*polynomials: Polynomial) -> Polynomial:
    total: dict[Monomial, Fraction] = {}
    for polynomial in polynomials:
        for monomial, coefficient in polynomial.items():
            total[monomial] = total.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _merged(first: Monomial, second: Monomial) -> Monomial:
    powers = dict(first)
    for factor, power in second:
        powers[factor] = 1 if is_indicator(factor) else powers.get(factor, 0) + power
    return tuple(sorted(powers.items(), key=lambda item: digest(item[0])))


def times(first: Polynomial, second: Polynomial) -> Polynomial:
    if len(first) * len(second) > 10 * _MOST_TERMS:
        raise TooLarge
    product = plus(*({_merged(m, n): a * b} for m, a in first.items() for n, b in second.items()))
    if len(product) > _MOST_TERMS:
        raise TooLarge
    return product


def minus(first: Polynomial, second: Polynomial) -> Polynomial:
    return plus(first, {monomial: -coefficient for monomial, coefficient in second.items()})


def raised(base: Polynomial, power: int) -> Polynomial:
    return reduce(times, [base] * power, constant(1))


def expand(term: Term, leaf: Callable[[Term], Polynomial] = atom) -> Polynomial:
    """Multiply out. `leaf` says what to make of anything but a sum, product or natural power."""
    match term.op, term.args:
        case "number", _:
            return constant(term.data)
        case "add", (a, b):
            return plus(expand(a, leaf), expand(b, leaf))
        case "mul", (a, b):
            return times(expand(a, leaf), expand(b, leaf))
        case "pow", (a, b) if is_natural(b) and b.data <= 64:
            return raised(expand(a, leaf), int(b.data))
    return leaf(term)


@cache
def degree(term: Term) -> int:
    """Of a term or a comparison as it is written, with nothing cancelled."""
    match term.op, term.args:
        case "mul", (a, b):
            return degree(a) + degree(b)
        case "pow", (a, b) if is_natural(b):
            return degree(a) * int(b.data)
        case (("add" | "lt" | "le"), parts):
            return max(map(degree, parts))
    return int(term.op != "number")


def total(terms: Iterable[Term]) -> Term:
    return reduce(lambda a, b: build("add", a, b), terms, ZERO)


def product(terms: Iterable[Term]) -> Term:
    return reduce(lambda a, b: build("mul", a, b), terms, ONE)


def monomial_term(monomial: Iterable[tuple[Term, int]]) -> Term:
    return product(build("pow", factor, number(power)) for factor, power in monomial)


def as_term(polynomial: Polynomial) -> Term:
    ordered = sorted(polynomial, key=lambda m: (not m, [(digest(f), power) for f, power in m]))
    return total(build("mul", number(polynomial[m]), monomial_term(m)) for m in ordered)


def tidy(term: Term) -> Term:
    return as_term(expand(term))


def apart(polynomial: Polynomial, x: Term) -> tuple[Term, Term]:
    """The weight and the rest of `weight·x + rest`. Higher powers of x go into the rest."""
    inside = {m: c for m, c in polynomial.items() if (x, 1) in m}
    weight = {tuple(pair for pair in m if pair[0] is not x): c for m, c in inside.items()}
    return as_term(weight), as_term(minus(polynomial, inside))


def root(term: Term, x: Term) -> Term | None:
    """The value of x that makes the term 0, if the term is linear in x."""
    weight, rest = apart(expand(term), x)
    if weight is ZERO or x in subterms(weight, rest):
        return None
    return tidy(build("neg", build("div", rest, weight)))


def slack(comparison: Term) -> Term:
    """b - a, for a comparison a < b, a <= b or a == b."""
    return build("sub", comparison.args[1], comparison.args[0])


def positive_form(formula: Term) -> Term | None:
    """The formula as a < b, a <= b or a == b between numbers, if it is one."""
    match formula:
        case Term("not", (Term("lt" | "le" as op, (a, b)),)):
            return build("le" if op == "lt" else "lt", b, a)
        case Term("lt" | "le" | "eq", (a, _)) if fits(a.sort, REAL):
            return formula
    return None


def comparisons(formula: Term) -> Iterator[Term]:
    """Those among the conjuncts of a formula, in positive form."""
    return filter(None, map(positive_form, conjuncts(formula)))
