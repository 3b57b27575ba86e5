"""Exact polynomials in a term's atoms, which are its parts other than numbers, +, * and powers."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache

from certificates.language import limits
from certificates.language.terms import Term, is_natural

Monomial = tuple[Term, ...]
"""Atoms with their repetitions, in an order that holds only within one process."""
Coefficient = Fraction | int
Polynomial = Mapping[Monomial, Coefficient]
"""No coefficient is 0. Most are whole, and are much quicker as ints."""
_HIGHEST_POWER = 64


class TooLarge(Exception):
    """Multiplying out would pass `limits.PRODUCTS`."""


def is_small_power(power: Term) -> bool:
    return is_natural(power.args[1]) and 2 <= power.args[1].data <= _HIGHEST_POWER


def constant(value: Coefficient) -> Polynomial:
    return {(): value.numerator if value.denominator == 1 else value} if value else {}


def as_constant(p: Polynomial) -> Coefficient | None:
    return None if any(p) else p.get((), 0)


def _collected(parts: Iterable[tuple[Monomial, Coefficient]]) -> Polynomial:
    total: dict[Monomial, Coefficient] = {}
    for monomial, coefficient in parts:
        total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def plus(*summands: Polynomial) -> Polynomial:
    return _collected(part for p in summands for part in p.items())


def _weight(p: Polynomial) -> int:
    """The number of terms, in which a long monomial or a long coefficient counts as several."""
    bits = (c.numerator.bit_length() + c.denominator.bit_length() for c in p.values())
    return sum(1 + len(m) // 64 + size // 1024 for m, size in zip(p, bits, strict=True))


def times(p: Polynomial, q: Polynomial) -> Polynomial:
    if _weight(p) * _weight(q) > limits.PRODUCTS:
        raise TooLarge(f"a product of polynomials has more than {limits.PRODUCTS:,} terms")
    pairs = ((m + n, c * d) for m, c in p.items() for n, d in q.items())
    return _collected((tuple(sorted(atoms, key=id)), c) for atoms, c in pairs)


@cache
def polynomial(term: Term) -> Polynomial:
    """A numeric term, multiplied out."""
    match term.op, term.args:
        case "number", _:
            return constant(term.data)
        case "add", (a, b):
            return plus(polynomial(a), polynomial(b))
        case "mul", (a, b):
            return times(polynomial(a), polynomial(b))
        case "pow", (base, exponent) if is_small_power(term):
            power = polynomial(base)
            for _ in range(int(exponent.data) - 1):
                power = times(power, polynomial(base))
            return power
    return {(term,): 1}


@cache
def difference(a: Term, b: Term) -> Polynomial:
    """a − b."""
    return plus(polynomial(a), {monomial: -c for monomial, c in polynomial(b).items()})
