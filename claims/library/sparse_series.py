"""The series of cos, sin, cosh and sinh, which have every other power."""

from claims.library.estimates import sign_by_parity
from claims.library.exp_log import factorial_positive, power_next
from claims.library.series import exp_terms, factorial_reciprocals, power_below_next
from claims.library.taylor_remainders import (
    polynomial,
    power_of_multiple,
    power_of_one,
    taylor_waves,
)
from claims.notation import (
    Real,
    axiom,
    cos,
    definition,
    exp,
    factorial,
    given,
    invariant,
    lemma,
    show,
    sin,
)


@definition
def every_other(x: Real, s: int, r: int, n: int) -> Real:
    """The first n terms, with the powers 2k + r and the signs s to the power k."""
    return sum(s**k * x ** (2 * k + r) / factorial(2 * k + r) for k in range(n))


@definition
def spaced(s: int, r: int, k: int) -> Real:
    """The coefficient of degree k in that series."""
    return s ** (k // 2) / factorial(k) if k % 2 == r else 0


@lemma
def spaced_polynomial(x: Real, s: int, r: int, n: int) -> None:
    """The same terms, with the zeros between them."""
    given(natural=n >= 0, sign=s == 1 or s == -1, parity=0 <= r <= 1)
    show(polynomial(lambda k: spaced(s, r, k), 2 * n + r, x) == every_other(x, s, r, n))

    def term(k: int) -> Real:
        return spaced(s, r, k) * x**k

    axiom("sum_step", term, 0, 0)
    axiom("sum_empty", term, 0, 0)
    for m in range(n):
        invariant(sum(term(k) for k in range(2 * m + r)) == every_other(x, s, r, m))
        axiom("sum_step", term, 0, 2 * m + r)
        axiom("sum_step", term, 0, 2 * m + r + 1)
        assert (2 * m + r) // 2 == m and (2 * m + r + 1) % 2 != r
        assert term(2 * m + r + 1) == 0
        assert spaced(s, r, 2 * m + r) == s**m / factorial(2 * m + r)
        assert term(2 * m + r) == s**m * x ** (2 * m + r) / factorial(2 * m + r)


@lemma
def spaced_slopes(s: int, r: int, k: int) -> None:
    """The derivative of each series is the other, or s times it."""
    given(natural=k >= 0, sign=s == 1 or s == -1, parity=0 <= r <= 1)
    show((k + 1) * spaced(s, r, k + 1) == (1 if r == 1 else s) * spaced(s, 1 - r, k))
    factorial_reciprocals(k, k + 1)
    power_next(s, k // 2)
    if k % 2 == r:
        assert spaced(s, r, k + 1) == 0 == spaced(s, 1 - r, k)
    else:
        assert (k + 1) % 2 == r and k % 2 == 1 - r and (k + 1) // 2 == k // 2 + 1 - r
        assert s ** ((k + 1) // 2) == (1 if r == 1 else s) * s ** (k // 2)
        assert spaced(s, r, k + 1) == s ** ((k + 1) // 2) / factorial(k + 1)
        assert spaced(s, 1 - r, k) == s ** (k // 2) / factorial(k)


@lemma
def every_other_terms(x: Real, s: int, r: int, n: int) -> None:
    """The error of the first n terms of each of the four series."""
    given(natural=n >= 0, sign=s == 1 or s == -1, parity=0 <= r <= 1)
    total = (sin(x) if r == 1 else cos(x)) if s == -1 else (exp(x) + (1 - 2 * r) * exp(-x)) / 2
    N = 2 * n + r
    show(
        abs(every_other(x, s, r, n) - total) <= exp(abs(x)) * (1 / factorial(N) * (abs(x) + 1) ** N)
    )
    spaced_polynomial(x, s, r, n)
    factorial_positive(0)
    if s == -1:
        for k in range(N):
            spaced_slopes(-1, 0, k)
            spaced_slopes(-1, 1, k)
            assert (k + 1) * spaced(-1, 1, k + 1) == spaced(-1, 0, k) and (k + 1) * spaced(
                -1, 0, k + 1
            ) == -spaced(-1, 1, k)
        taylor_waves(lambda k: spaced(-1, 1, k), lambda k: spaced(-1, 0, k), N, x)
        power_below_next(x, N)
        factorial_positive(N)
        most = 1 / factorial(N) * (abs(x) + 1) ** N
        assert 0 <= 1 / factorial(N) * abs(x**N) <= most <= exp(abs(x)) * most
        assert abs(polynomial(lambda k: spaced(s, r, k), N, x) - total) <= 1 / factorial(N) * abs(
            x**N
        )
    else:
        exp_terms(x, N)
        exp_terms(-x, N)
        assert abs(-x) == abs(x)
        assert exp(abs(-x)) * (1 / factorial(N) * (abs(-x) + 1) ** N) == exp(abs(x)) * (
            1 / factorial(N) * (abs(x) + 1) ** N
        )
        for k in range(N):
            power_of_one(k // 2)
            sign_by_parity(k, k // 2, k % 2)
            power_of_multiple(-1, x, k)
            assert (
                spaced(s, r, k) * x**k
                == (1 / factorial(k) * x**k + (1 - 2 * r) * (1 / factorial(k) * (-x) ** k)) / 2
            )
        assert (
            polynomial(lambda k: spaced(s, r, k), N, x)
            == (
                sum(1 / factorial(k) * x**k for k in range(N))
                + (1 - 2 * r) * sum(1 / factorial(k) * (-x) ** k for k in range(N))
            )
            / 2
        )
