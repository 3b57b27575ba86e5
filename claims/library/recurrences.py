"""What a bound on each step of a sequence says of its last term, and sums over a triangle."""

from collections.abc import Callable

from claims.library.exp_log import exp_above_line, exp_add, exp_log
from claims.library.sums import Terms, sum_equal
from claims.notation import Real, axiom, example, exp, given, invariant, lemma, log, show


@lemma
def affine_recurrence(f: Terms, r: Real, p: Real, a: int, b: int) -> None:
    """The distance above a fixed point p changes by at most a factor r at each step."""
    given(forwards=a <= b, sign=r >= 0)
    given(steps=all(f(t + 1) - p <= r * (f(t) - p) for t in range(a, b)))
    show(f(b) <= p + r ** (b - a) * (f(a) - p))
    example(f=lambda t: 0, r=1, p=0, a=0, b=1)
    for n in range(a, b):
        invariant(f(n) - p <= r ** (n - a) * (f(a) - p))
        axiom("power_step", r, n - a)
        assert r ** (n + 1 - a) == r * r ** (n - a)
        assert f(n + 1) - p <= r * (f(n) - p) <= r * (r ** (n - a) * (f(a) - p))


@lemma
def growth_by_rates(f: Terms, c: Terms, a: int, b: int) -> None:
    """Grönwall's inequality: growth by a factor 1 + c(t) is at most exponential in their sum."""
    given(forwards=a <= b, start=f(a) >= 0)
    given(signs=all(f(t) >= 0 or 1 + c(t) >= 0 for t in range(a, b)))
    given(steps=all(f(t + 1) <= (1 + c(t)) * f(t) for t in range(a, b)))
    show(f(b) <= f(a) * exp(sum(c(t) for t in range(a, b))))
    example(f=lambda t: 0, c=lambda t: 0, a=0, b=1)
    for n in range(a, b):
        invariant(f(n) <= f(a) * exp(sum(c(t) for t in range(a, n))))
        before = sum(c(t) for t in range(a, n))
        bound = f(a) * exp(before)
        assert bound >= 0 and exp(c(n)) > 0
        exp_above_line(c(n))
        assert f(n) >= 0 or 1 + c(n) >= 0
        assert f(n + 1) <= (1 + c(n)) * f(n) <= exp(c(n)) * bound
        exp_add(before, c(n))
        assert exp(sum(c(t) for t in range(a, n + 1))) == exp(before) * exp(c(n))


@lemma
def gain_after_growth(x: Real, y: Real, G: Real, C: Real, c: Real, g: Real) -> None:
    """One step of Grönwall's inequality with gains."""
    given(signs=G >= 0 and C >= 0 and c >= 0 and g >= 0)
    given(before=x <= G * exp(C), step=y <= (1 + c) * x + g)
    show(y <= (G + g) * exp(C + c))
    example(x=0, y=0, G=0, C=0, c=0, g=0)
    exp_above_line(c)
    exp_add(C, c)
    assert G * exp(C) >= 0 and exp(C + c) >= 1
    assert (1 + c) * x <= (1 + c) * (G * exp(C)) <= exp(c) * (G * exp(C)) == G * exp(C + c)


@lemma
def growth_with_gains(f: Terms, c: Terms, g: Terms, a: int, b: int) -> None:
    """Grönwall's inequality with gains, each of which grows as if it had come at the start."""
    given(forwards=a <= b, start=f(a) >= 0, signs=all(c(t) >= 0 and g(t) >= 0 for t in range(a, b)))
    given(steps=all(f(t + 1) <= (1 + c(t)) * f(t) + g(t) for t in range(a, b)))
    show(f(b) <= (f(a) + sum(g(t) for t in range(a, b))) * exp(sum(c(t) for t in range(a, b))))
    example(f=lambda t: 0, c=lambda t: 0, g=lambda t: 0, a=0, b=1)
    for n in range(a, b):
        invariant(
            f(n) <= (f(a) + sum(g(t) for t in range(a, n))) * exp(sum(c(t) for t in range(a, n)))
        )
        gains = f(a) + sum(g(t) for t in range(a, n))
        rates = sum(c(t) for t in range(a, n))
        assert c(n) >= 0 and g(n) >= 0 and gains >= 0 and rates >= 0
        gain_after_growth(f(n), f(n + 1), gains, rates, c(n), g(n))
        assert exp(sum(c(t) for t in range(a, n + 1))) == exp(rates + c(n))
        assert f(a) + sum(g(t) for t in range(a, n + 1)) == gains + g(n)


@lemma
def growth_by_factors(f: Terms, r: Terms, a: int, b: int) -> None:
    """Positive factors multiply up, so their logarithms add."""
    given(forwards=a <= b, signs=all(r(t) > 0 for t in range(a, b)))
    given(steps=all(f(t + 1) <= r(t) * f(t) for t in range(a, b)))
    show(f(b) <= f(a) * exp(sum(log(r(t)) for t in range(a, b))))
    example(f=lambda t: 0, r=lambda t: 1, a=0, b=1)
    for n in range(a, b):
        invariant(f(n) <= f(a) * exp(sum(log(r(t)) for t in range(a, n))))
        before = sum(log(r(t)) for t in range(a, n))
        assert r(n) > 0
        assert f(n + 1) <= r(n) * f(n) <= r(n) * (f(a) * exp(before))
        exp_log(r(n))
        exp_add(before, log(r(n)))
        assert exp(sum(log(r(t)) for t in range(a, n + 1))) == exp(before) * r(n)


@lemma
def sum_over_triangle(F: Callable[[int, int], Real], d: int, a: int, b: int) -> None:
    """A sum over the pairs s < t, or with d = 1 over s <= t, can be taken in either order."""
    given(edge=0 <= d <= 1)
    show(
        sum(F(t, s) for t in range(a, b) for s in range(a, t + d))
        == sum(F(t, s) for s in range(a, b) for t in range(s + 1 - d, b))
    )
    example(F=lambda t, s: t, d=0, a=0, b=2)
    for n in range(a, b):
        invariant(
            sum(F(t, s) for t in range(a, n) for s in range(a, t + d))
            == sum(F(t, s) for s in range(a, n) for t in range(s + 1 - d, n))
        )
        sum_equal(
            lambda s: sum(F(t, s) for t in range(s + 1 - d, n + 1)),
            lambda s: sum(F(t, s) for t in range(s + 1 - d, n)) + F(n, s),
            a,
            n,
        )
        assert sum(F(t, n) for t in range(n + 1 - d, n + 1)) == (F(n, n) if d == 1 else 0)
        axiom("sum_step", lambda s: F(n, s), a, n)
        assert sum(F(n, s) for s in range(a, n + d)) == sum(F(n, s) for s in range(a, n)) + (
            F(n, n) if d == 1 else 0
        )
