"""Bounds on exp and log that are tight to third order. Calculus finds their proofs."""

from claims.library.exp_log import exp_negative
from claims.notation import Real, exp, given, implies, lemma, log, show


@lemma
def exp_above_cubic(x: Real) -> None:
    """exp lies above its Taylor polynomial of degree 3."""
    show(1 + x + x**2 / 2 + x**3 / 6 <= exp(x))


@lemma
def exp_between_cubics(x: Real) -> None:
    """The cubic bound at x and at -x."""
    show(1 + x + x**2 / 2 + x**3 / 6 <= exp(x), exp(x) * (1 - x + x**2 / 2 - x**3 / 6) <= 1)
    exp_above_cubic(x)
    exp_above_cubic(-x)
    exp_negative(x)


@lemma
def log_between_means(x: Real) -> None:
    """The logarithmic mean of 1 and x lies between their harmonic and arithmetic means."""
    given(positive=x > 0)
    show(
        implies(x >= 1, 2 * (x - 1) / (x + 1) <= log(x) <= (x - 1 / x) / 2),
        implies(x <= 1, 2 * (x - 1) / (x + 1) >= log(x) >= (x - 1 / x) / 2),
    )
