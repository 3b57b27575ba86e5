"""Arithmetic that never guesses: exact where the value is rational, and in Arb balls elsewhere."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from certificates.language import limits

Number = Any
"""An int, a Fraction or a flint.arb."""
_EXACT = (int, Fraction, bool)


class Undecided(Exception):
    """The evaluator cannot tell. More precision may help only if `blurred`."""

    def __init__(self, reason: str, blurred: bool = False) -> None:
        super().__init__(reason)
        self.blurred = blurred


def is_exact(x: Number) -> bool:
    return type(x) in _EXACT


def ball(x: Number) -> Number:
    if not is_exact(x):
        return x
    from flint import arb

    return arb(x.numerator) / arb(x.denominator)


def pi() -> Number:
    return ball(0).pi()


def _bits(x: Number) -> int:
    return int(max(x.numerator.bit_length(), x.denominator.bit_length()))


def _tidy(x: Number) -> Number:
    if _bits(x) > limits.BITS:
        return ball(x)
    return x.numerator if x.denominator == 1 else x


def add(a: Number, b: Number) -> Number:
    return _tidy(a + b) if is_exact(a) and is_exact(b) else ball(a) + ball(b)


def multiply(a: Number, b: Number) -> Number:
    if is_exact(a) and is_exact(b):
        return _tidy(a * b)
    return 0 if (is_exact(a) and not a) or (is_exact(b) and not b) else ball(a) * ball(b)


def reciprocal(x: Number) -> Number:
    return _tidy(1 / Fraction(x)) if is_exact(x) else 1 / x


def divide(a: Number, b: Number) -> Number:
    return multiply(a, reciprocal(b))


def remainder(a: Number, b: Number) -> Number:
    return add(a, -multiply(b, floor(divide(a, b))))


def compare(a: Number, b: Number) -> int:
    """The sign of a - b."""
    if is_exact(a) and is_exact(b):
        return int(a > b) - int(a < b)
    gap = ball(a) - ball(b)
    if gap > 0 or gap < 0 or gap.is_zero():
        return int(gap > 0) - int(gap < 0)
    raise Undecided("two numbers are too close to tell apart", blurred=True)


def floor(x: Number) -> int:
    if is_exact(x):
        return int(math.floor(x))
    small = abs(x) < ball(2) ** limits.BITS
    whole = x.floor().unique_fmpz() if small else None
    if whole is None:
        raise Undecided("a number is too close to an integer, or too large", blurred=small)
    return int(whole)


def extremum(greatest: bool, a: Number, b: Number) -> Number:
    try:
        return a if (compare(a, b) >= 0) == greatest else b
    except Undecided:
        return ball(a).max(ball(b)) if greatest else ball(a).min(ball(b))


def _root(n: int, degree: int) -> int | None:
    """The exact root of a positive integer, if it has one."""
    if n == 1 or degree >= n.bit_length():
        return 1 if n == 1 else None
    if degree == 2:
        root = math.isqrt(n)
    else:
        from flint import fmpz

        root = int(fmpz(n).root(degree))
    return root if root**degree == n else None


def power(a: Number, b: Number) -> Number:
    """a**b, for operands in its domain."""
    if is_exact(b) and b == 0 or is_exact(a) and a == 1:
        return 1
    if compare(a, 0) == 0 if is_exact(a) or not isinstance(b, int) else False:
        return int(compare(b, 0) == 0)
    if is_exact(a) and is_exact(b):
        degree = b.denominator
        roots = [_root(n, degree) if degree > 1 else n for n in (a.numerator, a.denominator)]
        if roots[0] is not None and roots[1] is not None:
            base = Fraction(roots[0], roots[1])
            if (_bits(base) - 1) * abs(b.numerator) <= limits.BITS:
                return _tidy(base**b.numerator)
    if isinstance(b, int) and b > 0 and ball(a).contains(0):
        # flint gives no value for a power of a ball around 0.
        return ball(0).union(ball(a).abs_upper() ** b) * (ball(1).union(-1) if b % 2 else 1)
    return ball(a) ** (b if isinstance(b, int) else ball(b))


def logarithm(x: Number, base: Number) -> Number:
    quotient = divide(log(x), log(base))
    if is_exact(x) and is_exact(base) and not is_exact(quotient) and abs(quotient) < limits.BITS:
        guess = Fraction(float(quotient)).limit_denominator(_bits(base))
        exact = power(base, _tidy(guess))
        if is_exact(exact) and exact == x:
            return _tidy(guess)
    return quotient


def enclosed(function: Callable[[Any], Any], rational: Mapping[int, Number]) -> Callable[..., Any]:
    """A function on balls, which is exact at the points where its value is rational."""
    return lambda x: rational[x] if is_exact(x) and x in rational else function(ball(x))


exp = enclosed(lambda x: x.exp(), {0: 1})
log = enclosed(lambda x: x.log(), {1: 0})


def integer(x: Number) -> int:
    """A value of an integer term, unless it has grown into a ball."""
    if not isinstance(x, int):
        raise Undecided("an integer has too many digits")
    return x


def factorial(n: int) -> Number:
    if integer(n) * n.bit_length() > limits.BITS:
        raise Undecided("a factorial has too many digits")
    return math.factorial(n)


def comb(n: int, k: int) -> Number:
    if min(integer(n), min(integer(k), n - k) * n.bit_length()) > limits.BITS:
        raise Undecided("a binomial coefficient has too many digits")
    return math.comb(n, k)
