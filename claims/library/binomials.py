"""Binomial coefficients, and the size of a factorial."""

from claims.library.elementary import log_below_tangent
from claims.library.exp_log import factorial_next, factorial_positive, log_product
from claims.notation import (
    axiom,
    comb,
    factorial,
    given,
    implies,
    invariant,
    lemma,
    log,
    show,
    trigger,
)


@lemma
def comb_by_factorials(n: int, k: int) -> None:
    """The value of a binomial coefficient, inside Pascal's triangle and beyond it."""
    given(natural=n >= 0 and k >= 0)
    show(
        implies(k <= n, comb(n, k) * factorial(k) * factorial(n - k) == factorial(n)),
        implies(k <= n, comb(n, k) >= 1),
        implies(k > n, comb(n, k) == 0),
        implies(k == 0 or k == n, comb(n, k) == 1),
    )
    trigger(comb(n, k))
    if k > n:
        axiom("comb_beyond", n, k)
    else:
        axiom("comb_value", n, k)
        factorial_positive(n)
        factorial_positive(k)
        factorial_positive(n - k)
        assert comb(n, k) > 0
        assert implies(k == 0 or k == n, factorial(k) * factorial(n - k) == factorial(n))


@lemma
def comb_next(n: int, k: int) -> None:
    """One step along a row."""
    given(natural=n >= 0 and k >= 0)
    show((k + 1) * comb(n, k + 1) == (n - k) * comb(n, k))
    comb_by_factorials(n, k)
    comb_by_factorials(n, k + 1)
    if k < n:
        factorial_next(k)
        factorial_next(n - (k + 1))
        rest = factorial(k) * factorial(n - (k + 1))
        assert rest > 0
        assert factorial(n - k) == (n - k) * factorial(n - (k + 1))
        assert (k + 1) * comb(n, k + 1) * rest == factorial(n) == (n - k) * comb(n, k) * rest


@lemma
def comb_next_row(n: int, k: int) -> None:
    """One step down a column."""
    given(natural=n >= 0 and k >= 0)
    show((n + 1 - k) * comb(n + 1, k) == (n + 1) * comb(n, k))
    comb_by_factorials(n, k)
    comb_by_factorials(n + 1, k)
    if k <= n:
        factorial_next(n)
        factorial_next(n - k)
        rest = factorial(k) * factorial(n - k)
        assert rest > 0
        assert factorial(n + 1 - k) == (n + 1 - k) * factorial(n - k)
        assert (n + 1 - k) * comb(n + 1, k) * rest == factorial(n + 1)
        assert factorial(n + 1) == (n + 1) * comb(n, k) * rest


@lemma
def log_factorial_bounds(n: int) -> None:
    """Stirling's formula, to within a factor of n."""
    given(positive=n >= 1)
    show(0 <= log(factorial(n)) - (n * log(n) - n + 1) <= log(n))
    trigger(log(factorial(n)))
    for k in range(1, n):
        invariant(0 <= log(factorial(k)) - (k * log(k) - k + 1) <= log(k))
        factorial_next(k)
        factorial_positive(k)
        log_product(k + 1, factorial(k))
        log_below_tangent(k + 1, k)
        log_below_tangent(k, k + 1)
        assert k * (log(k + 1) - log(k)) <= 1 <= (k + 1) * (log(k + 1) - log(k))
