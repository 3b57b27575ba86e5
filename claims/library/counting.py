"""The binomial theorem, and the usual bounds on binomial coefficients and factorials."""

from claims.library.binomials import comb_by_factorials, comb_next
from claims.library.sums import sum_monotone, sum_nonnegative, sum_split, term_below_sum
from claims.notation import (
    Real,
    comb,
    exp,
    factorial,
    given,
    invariant,
    lemma,
    show,
    sqrt,
)


@lemma
def binomial_theorem(x: Real, y: Real, n: int) -> None:
    """A power of a sum, multiplied out."""
    given(natural=n >= 0)
    show(sum(comb(n, k) * x**k * y ** (n - k) for k in range(n + 1)) == (x + y) ** n)


@lemma
def binomial_mean(x: Real, y: Real, n: int) -> None:
    """The binomial theorem, differentiated once."""
    given(natural=n >= 1)
    show(
        sum(k * (comb(n, k) * x**k * y ** (n - k)) for k in range(n + 1))
        == n * x * (x + y) ** (n - 1)
    )


@lemma
def binomial_pairs(x: Real, y: Real, n: int) -> None:
    """The binomial theorem, differentiated twice."""
    given(natural=n >= 2)
    show(
        sum(k * (k - 1) * (comb(n, k) * x**k * y ** (n - k)) for k in range(n + 1))
        == n * (n - 1) * x**2 * (x + y) ** (n - 2)
    )


@lemma
def binomial_quadratic(a: Real, b: Real, c: Real, x: Real, y: Real, n: int) -> None:
    """The mean of a quadratic under the binomial law, with weights x and y."""
    given(natural=n >= 0, weights=x + y != 0)
    p = x / (x + y)
    show(
        sum((a + b * k + c * k**2) * (comb(n, k) * x**k * y ** (n - k)) for k in range(n + 1))
        == (a + (b + c) * n * p + c * n * (n - 1) * p**2) * (x + y) ** n
    )
    binomial_theorem(x, y, n)
    first = sum(k * (comb(n, k) * x**k * y ** (n - k)) for k in range(n + 1))
    second = sum(k * (k - 1) * (comb(n, k) * x**k * y ** (n - k)) for k in range(n + 1))
    if n >= 1:
        assert n * x * (x + y) ** (n - 1) == n * p * (x + y) ** n
        binomial_mean(x, y, n)
    else:
        assert first == 0
    assert first == n * p * (x + y) ** n
    if n >= 2:
        assert n * (n - 1) * x**2 * (x + y) ** (n - 2) == n * (n - 1) * p**2 * (x + y) ** n
        binomial_pairs(x, y, n)
    else:
        assert all(k * (k - 1) == 0 for k in range(n + 1)) and n * (n - 1) == 0
        assert second == 0
    assert second == n * (n - 1) * p**2 * (x + y) ** n
    assert (
        sum((a + b * k + c * k**2) * (comb(n, k) * x**k * y ** (n - k)) for k in range(n + 1))
        == a * sum(comb(n, k) * x**k * y ** (n - k) for k in range(n + 1))
        + (b + c) * first
        + c * second
    )


@lemma
def binomial_reciprocal(a: Real, x: Real, y: Real, n: int) -> None:
    """The binomial theorem, integrated."""
    given(natural=n >= 0, weight=x != 0)
    show(
        sum(a / (k + 1) * (comb(n, k) * x**k * y ** (n - k)) for k in range(n + 1))
        == a * ((x + y) ** (n + 1) - y ** (n + 1)) / ((n + 1) * x)
    )


@lemma
def stirling_from_below(n: int) -> None:
    """Stirling's formula, with 2.5 for √(2π) = 2.506…"""
    given(positive=n >= 1)
    show(2.5 * sqrt(n) * (n / exp(1)) ** n * exp(1 / (12 * n)) <= factorial(n))


@lemma
def stirling_from_above(n: int) -> None:
    """Stirling's formula, with e for √(2π)."""
    given(positive=n >= 1)
    show(factorial(n) <= exp(1) * sqrt(n) * (n / exp(1)) ** n)


@lemma
def factorial_between(n: int) -> None:
    """Both of Stirling's bounds, and the one that serves most often."""
    given(positive=n >= 1)
    show(
        (n / exp(1)) ** n <= factorial(n),
        2.5 * sqrt(n) * (n / exp(1)) ** n * exp(1 / (12 * n)) <= factorial(n),
        factorial(n) <= exp(1) * sqrt(n) * (n / exp(1)) ** n,
    )
    stirling_from_below(n)
    stirling_from_above(n)
    assert (n / exp(1)) ** n <= 2.5 * sqrt(n) * (n / exp(1)) ** n * exp(1 / (12 * n))


@lemma
def comb_sum_weighted(x: Real, n: int, d: int) -> None:
    """The start of a row, against the binomial theorem at x."""
    given(within=0 < x <= 1 and 0 <= d <= n)
    show(sum(comb(n, k) for k in range(d + 1)) <= (1 + x) ** n / x**d)
    for k in range(n + 1):
        assert comb(n, k) >= 1 and x**k > 0 and 1 ** (n - k) == 1
        assert comb(n, k) * x**k * 1 ** (n - k) == comb(n, k) * x**k
        assert comb(n, k) * x**k * 1 ** (n - k) >= 0
    sum_nonnegative(lambda k: comb(n, k) * x**k * 1 ** (n - k), d + 1, n + 1)
    for k in range(d + 1):
        assert x**d <= x**k and comb(n, k) >= 1
        assert x**d * comb(n, k) <= comb(n, k) * x**k * 1 ** (n - k)
    sum_monotone(lambda k: x**d * comb(n, k), lambda k: comb(n, k) * x**k * 1 ** (n - k), 0, d + 1)
    sum_split(lambda k: comb(n, k) * x**k * 1 ** (n - k), 0, d + 1, n + 1)
    binomial_theorem(x, 1, n)
    assert x**d * sum(comb(n, k) for k in range(d + 1)) <= (1 + x) ** n and x**d > 0


@lemma
def sauer(n: int, d: int) -> None:
    """The bound in the Sauer–Shelah lemma."""
    given(within=1 <= d <= n)
    show(sum(comb(n, k) for k in range(d + 1)) <= (exp(1) * n / d) ** d)
    assert (1 + d / n) ** n / (d / n) ** d <= (exp(1) * n / d) ** d
    comb_sum_weighted(d / n, n, d)


@lemma
def comb_sum_below_entropy(n: int, d: int) -> None:
    """The volume of a Hamming ball is at most exp(n·H(d/n))."""
    given(within=1 <= d and 2 * d <= n)
    show(sum(comb(n, k) for k in range(d + 1)) <= (n / d) ** d * (n / (n - d)) ** (n - d))
    assert (1 + d / (n - d)) ** n / (d / (n - d)) ** d == (n / d) ** d * (n / (n - d)) ** (n - d)
    comb_sum_weighted(d / (n - d), n, d)


@lemma
def comb_below_power(n: int, k: int) -> None:
    """Each factor of the falling power is at most n."""
    given(natural=n >= 1 and k >= 0)
    show(comb(n, k) <= n**k / factorial(k))
    for j in range(k):
        invariant(comb(n, j) * factorial(j) <= n**j)
        comb_next(n, j)
        comb_by_factorials(n, j)
        assert factorial(j + 1) == (j + 1) * factorial(j) and factorial(j) >= 1
        assert comb(n, j + 1) * factorial(j + 1) == (n - j) * (comb(n, j) * factorial(j))
        assert n ** (j + 1) == n * n**j and comb(n, j) * factorial(j) >= 0


@lemma
def comb_sum_below_power(n: int, d: int) -> None:
    """Two cruder bounds on the start of a row."""
    given(within=0 <= d <= n and n >= 1)
    show(
        sum(comb(n, k) for k in range(d + 1)) <= (n + 1) ** d,
        sum(comb(n, k) for k in range(d + 1)) <= 2**n,
    )
    for j in range(d):
        invariant(sum(comb(n, k) for k in range(j + 1)) <= (n + 1) ** j)
        assert n ** (j + 1) + (n + 1) ** j <= (n + 1) ** (j + 1)
        comb_below_power(n, j + 1)
        assert comb(n, j + 1) <= n ** (j + 1)
    assert 1**d == 1
    comb_sum_weighted(1, n, d)


@lemma
def comb_below_binomial(x: Real, y: Real, n: int, k: int) -> None:
    """One term of the binomial theorem."""
    given(positive=x > 0 and y > 0, within=0 <= k <= n)
    show(comb(n, k) <= (x + y) ** n / (x**k * y ** (n - k)))
    for j in range(n + 1):
        assert comb(n, j) * x**j * y ** (n - j) >= 0
    term_below_sum(lambda j: comb(n, j) * x**j * y ** (n - j), k, 0, n + 1)
    binomial_theorem(x, y, n)
    assert x**k > 0 and y ** (n - k) > 0


@lemma
def comb_below_two_power(n: int, k: int) -> None:
    """A set has 2ⁿ subsets."""
    given(natural=n >= 0 and k >= 0)
    show(comb(n, k) <= 2**n)
    if k <= n:
        assert 1**k == 1 and 1 ** (n - k) == 1
        comb_below_binomial(1, 1, n, k)


@lemma
def comb_below_entropy(n: int, k: int) -> None:
    """A binomial coefficient is at most exp(n·H(k/n))."""
    given(within=1 <= k < n)
    show(comb(n, k) <= (n / k) ** k * (n / (n - k)) ** (n - k))
    assert (k + (n - k)) ** n / (k**k * (n - k) ** (n - k)) == (n / k) ** k * (n / (n - k)) ** (
        n - k
    )
    comb_below_binomial(k, n - k, n, k)


@lemma
def comb_above_power(n: int, k: int) -> None:
    """Each factor (n − j)/(k − j) is at least n/k."""
    given(within=1 <= k <= n)
    show((n / k) ** k <= comb(n, k))


@lemma
def comb_between_powers(n: int, k: int) -> None:
    """(n/k)ᵏ ≤ C(n, k) ≤ (en/k)ᵏ."""
    given(within=1 <= k <= n)
    show((n / k) ** k <= comb(n, k), comb(n, k) <= (exp(1) * n / k) ** k)
    assert n**k / (k / exp(1)) ** k == (exp(1) * n / k) ** k
    comb_above_power(n, k)
    comb_below_power(n, k)
    factorial_between(k)
    assert n**k > 0 and (k / exp(1)) ** k > 0
    assert n**k / factorial(k) <= n**k / (k / exp(1)) ** k
