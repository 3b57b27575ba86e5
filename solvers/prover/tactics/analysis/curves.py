"""Look at a function of one variable in ball arithmetic, to plan a proof of its sign."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from certificates.language import arithmetic
from certificates.language.arithmetic import Undecided
from certificates.language.evaluator import Undefined, evaluate
from certificates.language.terms import Term, number
from solvers.prover import samples

_BITS = 256
_OUTWARD = [Fraction(n, 16) for n in (1, 2, 4, 6, 9, 12, 16, 20, 26, 33, 42, 54, 70, 90, 120, 160)]
_OUTWARD += [Fraction(n) for n in (14, 20, 30, 45, 70, 110, 200, 500, 2000, 10**4, 10**6, 10**9)]


def _value(term: Term, values: dict[str, Term]) -> Any:
    from flint import ctx

    with ctx.workprec(_BITS), suppress(Undefined, Undecided):
        if (value := arithmetic.ball(evaluate(term, values, fuel=10_000))).is_finite():
            return value
    return None


@lru_cache(maxsize=10_000)
def sign_at(term: Term, t: Term, place: Term | Fraction) -> int | None:
    """0 where the value cannot be told from 0, and None where there is none."""
    if (
        isinstance(place, Fraction)
        and abs(place) < 1e12
        and (rough := samples.signs(term, [{t: float(place)}])) in ({1}, {-1})
    ):
        return min(rough)
    value = _value(term, {t.name: place if isinstance(place, Term) else number(place)})
    return None if value is None else int(value > 0) - int(value < 0)


def near(constant: Term | None) -> Fraction | None:
    """A rational very close to a closed term."""
    if constant is None:
        return None
    if constant.op == "number":
        return Fraction(constant.data)
    value = _value(constant, {})
    if value is None or not abs(value) < 2**500:
        return None
    mantissa, exponent = value.mid().man_exp()
    return Fraction(int(mantissa) * Fraction(2) ** max(int(exponent), -4 * _BITS))


def grid(low: Fraction | None, high: Fraction | None) -> list[Fraction]:
    """Points strictly inside an interval, crowded towards its finite ends and about 0."""
    found = {side * step for side in (1, -1) for step in _OUTWARD} | {Fraction(0)}
    is_finite = low is not None and high is not None
    width = high - low if low is not None and high is not None else Fraction(1)
    width = simple_between(width, width * 0.999) if is_finite else width
    for end, way in (low, 1), (high, -1):
        if end is not None:
            start = end if end.denominator < 2**40 else simple_between(end, end + width / 2**40)
            steps = [width / 4**n for n in (2, 3, 4, 6, 9)]
            steps += [width * n / 32 for n in range(1, 17)] if is_finite else []
            steps += [] if is_finite else [s * max(1, int(abs(start)) // 8) for s in _OUTWARD]
            found |= {start + way * step for step in steps}
    return sorted(x for x in found if (low is None or low < x) and (high is None or x < high))


def simple_between(a: Fraction | float, b: Fraction | float) -> Fraction:
    """A rational of few digits, strictly between two numbers."""
    low, high = sorted((Fraction(a), Fraction(b)))
    middle = (low + high) / 2
    nearby = (middle.limit_denominator(2**n) for n in itertools.count())
    return next(x for x in nearby if low < x < high or x == middle)


def crossings(term: Term, t: Term, places: Sequence[Fraction]) -> Iterator[tuple[Fraction, int]]:
    """Close to where the term changes sign, each with the sign that follows."""
    signed = [(x, sign) for x in places if (sign := sign_at(term, t, x))]
    for (low, before), (high, after) in itertools.pairwise(signed):
        if before != after:
            for _ in range(44):
                middle = (low + high) / 2
                low, high = (middle, high) if sign_at(term, t, middle) == before else (low, middle)
            yield (low + high) / 2, after
