"""Bounds on one moment by others: by a threshold, by interpolation, and for exp."""

from claims.library.exp_log import (
    power_add,
    power_monotone_in_base,
    power_of_power,
    power_of_zero,
    power_positive,
)
from claims.library.maxima import argmax
from claims.library.moments import cauchy_schwarz_pointwise, holder_pointwise
from claims.library.sums import Terms, term_below_sum
from claims.notation import (
    E,
    RandomVariable,
    Real,
    almost_surely,
    example,
    exp,
    given,
    implies,
    lemma,
    log,
    show,
    sqrt,
)


@lemma
def power_grows(x: Real, y: Real, r: Real) -> None:
    """A positive power grows with its base, from 0 on."""
    given(ordered=0 <= x <= y, positive=r > 0)
    show(0 <= x**r <= y**r)
    example(x=0, y=1, r=1)
    if x > 0:
        power_positive(x, r)
        power_monotone_in_base(x, y, r)
    else:
        power_of_zero(x, r)
        if y > 0:
            power_positive(y, r)
        else:
            power_of_zero(y, r)


@lemma
def power_across_threshold(x: Real, b: Real, r: Real, p: Real) -> None:
    """Above b a higher power dominates, and below b a lower one does."""
    given(signs=x >= 0 and b > 0 and r >= 0 and p > 0)
    is_dominated = (x >= b and r <= p) or (x <= b and p <= r)
    show(b ** (r - p) * x**p >= 0, implies(is_dominated, x**r <= b ** (r - p) * x**p))
    example(x=1, b=1, r=1, p=2)
    power_positive(b, r - p)
    power_grows(x, x, p)
    if is_dominated:
        if x > 0:
            power_add(x, r - p, p)
            power_monotone_in_base(x, b, r - p)
            assert x ** (r - p) <= b ** (r - p)
            assert x**r == x ** (r - p) * x**p
        else:
            power_of_zero(x, r)
        assert x**r <= b ** (r - p) * x**p


@lemma
def nested_powers(x: Real, p: Real, r: Real, a: Real) -> None:
    """Positive exponents multiply, at 0 too."""
    given(signs=x >= 0 and p > 0 and r > 0, product=a == p * r)
    show(x**p >= 0, x**a >= 0, (x**p) ** r == x**a)
    example(x=1, p=1, r=1, a=1)
    assert a > 0
    power_grows(x, x, p)
    power_grows(x, x, a)
    if x > 0:
        power_of_power(x, p, r)
    else:
        power_of_zero(x, p)
        power_of_zero(x, a)
        power_of_zero(x**p, r)


@lemma
def power_between(x: Real, p: Real, q: Real, r: Real, s: Real, a: Real) -> None:
    """A power as a geometric mean of two others."""
    given(signs=x >= 0 and p > 0 and q > 0 and r > 0 and s > 0, mean=a == p * r + q * s)
    show(x**p >= 0, x**q >= 0, x**a >= 0, (x**p) ** r * (x**q) ** s == x**a)
    example(x=1, p=1, q=1, r=1, s=1, a=2)
    assert p * r > 0 and q * s > 0
    nested_powers(x, p, r, p * r)
    nested_powers(x, q, s, q * s)
    power_grows(x, x, a)
    if x > 0:
        power_add(x, p * r, q * s)
    else:
        power_of_zero(x, p * r)
        power_of_zero(x, a)
    assert x ** (p * r) * x ** (q * s) == x**a


@lemma
def holder_with_bounds(
    X: RandomVariable, Y: RandomVariable, Z: RandomVariable, r: Real, s: Real, a: Real, b: Real
) -> None:
    """Hölder's inequality, with any bounds in place of the two means."""
    given(shares=r > 0 and s >= 0 and r + s == 1, bounds=E(X) <= a and E(Y) <= b)
    given(signs=X >= 0 and Y >= 0, below=abs(Z) <= X**r * Y**s)
    show(a >= 0, b >= 0, abs(E(Z)) <= a**r * b**s)
    example(probabilities=[1], X=[0], Y=[0], Z=[0], r=1 / 2, s=1 / 2, a=1, b=1)
    assert E(X) >= 0 and E(Y) >= 0
    assert abs(E(Z)) <= E(abs(Z))
    if s > 0:
        holder_pointwise(X, Y, abs(Z), r, s)
        power_grows(E(X), a, r)
        power_grows(E(Y), b, s)
        assert E(X) ** r * E(Y) ** s <= a**r * b**s
    else:
        assert s == 0 and r == 1
        assert X**r * Y**s == X and a**r * b**s == a
        assert E(abs(Z)) <= E(X)


@lemma
def mean_below_root(X: RandomVariable, Y: RandomVariable, c: Real) -> None:
    """A mean is at most the root of any bound on the second moment."""
    given(below=X**2 <= Y, bound=E(Y) <= c)
    show(c >= 0, E(X) <= sqrt(c))
    example(probabilities=[1], X=[1], Y=[1], c=1)
    cauchy_schwarz_pointwise(Y, 1, X)
    assert E(X) ** 2 <= c


@lemma
def square_of_maximum(f: Terms, g: Terms, a: int, b: int) -> None:
    """The square of the largest term is at most the sum of the squares."""
    given(some=a < b, squares=all(f(i) ** 2 <= g(i) for i in range(a, b)))
    show(max(f(i) for i in range(a, b)) ** 2 <= sum(g(i) for i in range(a, b)))
    example(f=lambda i: 1, g=lambda i: 1, a=0, b=1)
    j = argmax(f, a, b)
    term_below_sum(g, j, a, b)


@lemma
def exp_below_parabola(x: Real) -> None:
    """To the left of 0, exp lies below its Taylor polynomial of degree 2."""
    given(sign=x <= 0)
    show(exp(x) <= 1 + x + x**2 / 2)
    example(x=0)


@lemma
def bennett_parabola(x: Real, b: Real) -> None:
    """Up to b, exp lies below the parabola that touches it at 0 and meets it at b."""
    given(bounded=x <= b, positive=b > 0)
    show(exp(x) <= 1 + x + (exp(b) - 1 - b) / b**2 * x**2)
    example(x=0, b=1)


@lemma
def bernstein_parabola(x: Real, b: Real) -> None:
    """The same, with the rational coefficient that gives Bernstein's inequality."""
    given(bounded=x <= b, small=0 <= b < 3)
    show(exp(x) <= 1 + x + x**2 / (2 * (1 - b / 3)))
    example(x=0, b=1)


@lemma
def change_of_measure(L: RandomVariable, X: RandomVariable) -> None:
    """The inequality of Donsker and Varadhan, for a density L."""
    given(density=L > 0 and E(L) == 1)
    gap = E(L * X) - E(L * log(L))
    show(exp(gap) <= E(exp(X)), E(exp(X)) > 0, gap <= log(E(exp(X))))
    example(probabilities=[1], L=[1], X=[0])
    assert L * X <= L * log(L) + gap * L + exp(X) / exp(gap) - L
    assert E(L * X) <= E(L * log(L)) + gap * E(L) + E(exp(X)) / exp(gap) - E(L)
    assert E(exp(X)) >= exp(gap) > 0


@lemma
def minkowski_with_bound(Z: RandomVariable, X: RandomVariable, Y: RandomVariable, c: Real) -> None:
    """The triangle inequality in mean square, with a bound for one side."""
    given(sides=almost_surely(Y == Z + X or Y == Z - X), bound=E(Y**2) <= c, sign=c >= 0)
    show(sqrt(E(Z**2)) <= sqrt(E(X**2)) + sqrt(c))
    example(probabilities=[1], Z=[0], X=[0], Y=[0], c=0)
    assert E(X**2) >= 0 and E(Y**2) >= 0 and E(Z**2) >= 0
    cauchy_schwarz_pointwise(X**2, Y**2, abs(X * Y))
    assert E(abs(X * Y)) ** 2 <= E(X**2) * c
    assert E(abs(X * Y)) <= sqrt(E(X**2)) * sqrt(c)
    assert Z**2 <= X**2 + Y**2 + 2 * abs(X * Y)
    assert E(Z**2) <= E(X**2) + E(Y**2) + 2 * E(abs(X * Y))
    assert E(Z**2) <= (sqrt(E(X**2)) + sqrt(c)) ** 2
