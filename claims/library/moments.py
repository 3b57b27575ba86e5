"""The inequalities of Cauchy–Schwarz, Jensen and Hölder, and the variance of a sum."""

from collections.abc import Callable

from claims.library.elementary import exp_above_tangent, log_below_tangent
from claims.library.exp_log import (
    exp_against_log,
    exp_log,
    power_of_power,
    power_of_product,
    power_of_zero,
    power_positive,
)
from claims.library.expectation import Family
from claims.library.powers import young
from claims.notation import (
    E,
    RandomVariable,
    Real,
    Var,
    axiom,
    choose,
    definition,
    every,
    example,
    exists,
    exp,
    given,
    implies,
    independent,
    lemma,
    log,
    show,
    sup,
)


@lemma
def cauchy_schwarz_pointwise(X: RandomVariable, Y: RandomVariable, Z: RandomVariable) -> None:
    """Cauchy–Schwarz, for any Z whose square is at most XY."""
    given(signs=X >= 0 and Y >= 0, below=Z**2 <= X * Y)
    show(E(Z) ** 2 <= E(X) * E(Y))
    example(probabilities=[1], X=[1], Y=[1], Z=[1])
    assert E(X) >= 0 and E(Y) >= 0
    for t in every(Real):
        assert 2 * t * Z <= t**2 * X + Y
        assert 2 * t * E(Z) <= t**2 * E(X) + E(Y)
    best = E(Z) / E(X) if E(X) > 0 else (E(Y) + 1) / E(Z)
    assert 2 * best * E(Z) <= best**2 * E(X) + E(Y)


@lemma
def cauchy_schwarz_for_expectations(X: RandomVariable, Y: RandomVariable) -> None:
    """The Cauchy–Schwarz inequality."""
    show(E(X * Y) ** 2 <= E(X**2) * E(Y**2))


@lemma
def jensen_by_tangent(X: RandomVariable, f: Callable[[Real], Real], slope: Real) -> None:
    """Jensen's inequality, for a function that lies above a line through its value at the mean."""
    given(tangent=f(X) >= f(E(X)) + slope * (X - E(X)))
    show(f(E(X)) <= E(f(X)))
    example(probabilities=[1 / 2, 1 / 2], X=[-1, 1], f=lambda x: x**2, slope=0)


@definition
def convex(f: Callable[[Real], Real]) -> bool:
    """On each interval, f lies below its chord."""
    return all(
        f(p * x + (1 - p) * y) <= p * f(x) + (1 - p) * f(y)
        for x in every(Real)
        for y in every(Real)
        for p in every(Real)
        if 0 <= p <= 1
    )


@lemma
def chord_at(f: Callable[[Real], Real], x: Real, y: Real, p: Real) -> None:
    """Convexity, at one point of one chord."""
    given(bent=convex(f), share=0 <= p <= 1)
    show(f(p * x + (1 - p) * y) <= p * f(x) + (1 - p) * f(y))
    example(f=lambda x: 0, x=0, y=1, p=0)


@lemma
def slopes_grow(f: Callable[[Real], Real], x: Real, m: Real, y: Real) -> None:
    """A convex function is steeper to the right of a point than to its left."""
    given(bent=convex(f), ordered=x < m < y)
    show((f(m) - f(x)) / (m - x) <= (f(y) - f(m)) / (y - m))
    example(f=lambda x: 0, x=0, m=1, y=2)
    p = (y - m) / (y - x)
    chord_at(f, x, y, p)
    assert p * x + (1 - p) * y == m
    assert f(m) <= p * f(x) + (1 - p) * f(y)


@lemma
def supporting_line(f: Callable[[Real], Real], m: Real) -> None:
    """A convex function lies above some line through each of its points."""
    given(bent=convex(f))
    slope: Real = exists()
    show(all(f(y) >= f(m) + slope * (y - m) for y in every(Real)))
    example(f=lambda x: 0, m=0)

    def is_left_slope(c: Real) -> bool:
        return any(x < m and c == (f(m) - f(x)) / (m - x) for x in every(Real))

    steepest = sup(c for c in every(Real) if is_left_slope(c))
    for x in every(Real):
        if x < m:
            assert is_left_slope((f(m) - f(x)) / (m - x))
    for y in every(Real):
        if y > m:
            for c in every(Real):
                if is_left_slope(c):
                    x = choose(x for x in every(Real) if x < m and c == (f(m) - f(x)) / (m - x))
                    slopes_grow(f, x, m, y)
                    assert c <= (f(y) - f(m)) / (y - m)
            before = m - 1
            axiom(
                "least_upper_bound",
                is_left_slope,
                (f(m) - f(before)) / (m - before),
                (f(y) - f(m)) / (y - m),
            )
    after = m + 1
    assert steepest <= (f(after) - f(m)) / (after - m)
    assert all(c <= steepest for c in every(Real) if is_left_slope(c))
    for y in every(Real):
        if y < m:
            left = (f(m) - f(y)) / (m - y)
            assert is_left_slope(left)
            assert left <= steepest
        elif y > m:
            assert steepest <= (f(y) - f(m)) / (y - m)
        assert f(y) >= f(m) + steepest * (y - m)
    return steepest


@lemma
def jensen_inequality(X: RandomVariable, f: Callable[[Real], Real]) -> None:
    """Jensen's inequality."""
    given(bent=convex(f))
    show(f(E(X)) <= E(f(X)))
    example(probabilities=[1], X=[0], f=lambda x: 0)
    slope = supporting_line(f, E(X))
    jensen_by_tangent(X, f, slope)


@lemma
def jensen_for_exp(X: RandomVariable) -> None:
    """Jensen's inequality for the exponential."""
    show(exp(E(X)) <= E(exp(X)))
    exp_above_tangent(X, E(X))
    jensen_by_tangent(X, lambda x: exp(x), exp(E(X)))


@lemma
def jensen_for_log(X: RandomVariable) -> None:
    """Jensen's inequality for the logarithm."""
    given(positive=X > 0)
    show(E(X) > 0, E(log(X)) <= log(E(X)))
    example(probabilities=[1], X=[1])
    exp_log(X)
    jensen_for_exp(log(X))
    assert E(exp(log(X))) == E(X) > 0
    exp_against_log(E(log(X)), E(X))


@lemma
def log_times_below(x: Real, c: Real) -> None:
    """The tangent of log at c, with no division, as entropies need it."""
    given(positive=x > 0 and c > 0)
    show(c * log(x) <= c * log(c) + x - c)
    example(x=1, c=1)
    log_below_tangent(x, c)


@lemma
def root_of_power(x: Real, p: Real, r: Real) -> None:
    """A root undoes a power, at 0 too."""
    given(base=x >= 0, inverse=r > 0 and p * r == 1)
    show(x**p >= 0, (x**p) ** r == x)
    example(x=2, p=2, r=1 / 2)
    assert p > 0
    if x == 0:
        power_of_zero(x, p)
        power_of_zero(x**p, r)
    else:
        power_of_power(x, p, r)


@lemma
def power_of_zero_or_one(x: Real, r: Real) -> None:
    """A positive power leaves an indicator as it is."""
    given(bit=x == 0 or x == 1, positive=r > 0)
    show(x**r == x)
    example(x=1, r=2)


@lemma
def weighted_means(x: Real, y: Real, a: Real, b: Real, r: Real, s: Real) -> None:
    """The geometric mean of x and y lies below its tangent plane at (a, b)."""
    given(signs=x >= 0 and y >= 0 and a > 0 and b > 0, shares=r > 0 and s > 0 and r + s == 1)
    show(x**r * y**s <= a**r * b**s * (r * x / a + s * y / b))
    example(x=0, y=0, a=1, b=1, r=1 / 2, s=1 / 2)
    assert a**r * b**s > 0 and r * x / a + s * y / b >= 0
    if x == 0:
        power_of_zero(x, r)
    elif y == 0:
        power_of_zero(y, s)
    else:
        young((x / a) ** r, (y / b) ** s, 1 / r, 1 / s)
        root_of_power(x / a, r, 1 / r)
        root_of_power(y / b, s, 1 / s)
        assert (x / a) ** r * (y / b) ** s <= r * x / a + s * y / b
        power_of_product(a, x / a, r)
        power_of_product(b, y / b, s)
        assert a * (x / a) == x and b * (y / b) == y
        assert x**r == a**r * (x / a) ** r and y**s == b**s * (y / b) ** s
        assert x**r * y**s == a**r * b**s * ((x / a) ** r * (y / b) ** s)


@lemma
def holder_with_room(
    X: RandomVariable, Y: RandomVariable, Z: RandomVariable, r: Real, s: Real, a: Real, b: Real
) -> None:
    """Hölder's inequality, with positive bounds a and b in place of the two means."""
    given(signs=X >= 0 and Y >= 0, shares=r > 0 and s > 0 and r + s == 1, below=Z <= X**r * Y**s)
    given(room=a > 0 and b > 0 and E(X) <= a and E(Y) <= b)
    show(E(Z) <= a**r * b**s)
    example(probabilities=[1], X=[0], Y=[0], Z=[0], r=1 / 2, s=1 / 2, a=1, b=1)
    weighted_means(X, Y, a, b, r, s)
    assert E(Z) <= a**r * b**s * (r * E(X) / a + s * E(Y) / b)
    assert r * E(X) / a + s * E(Y) / b <= 1 and a**r * b**s > 0


@lemma
def holder_at_zero(
    X: RandomVariable, Y: RandomVariable, Z: RandomVariable, r: Real, s: Real
) -> None:
    """If one mean is 0, its bound can be made as small as need be."""
    given(signs=X >= 0 and Y >= 0, shares=r > 0 and s > 0 and r + s == 1, below=Z <= X**r * Y**s)
    given(zero=E(X) == 0 and E(Y) >= 0)
    show(E(Z) <= 0)
    example(probabilities=[1], X=[0], Y=[0], Z=[0], r=1 / 2, s=1 / 2)
    if E(Z) > 0:
        power_positive(E(Y) + 1, s)
        half = E(Z) / (2 * (E(Y) + 1) ** s)
        assert half > 0
        holder_with_room(X, Y, Z, r, s, half ** (1 / r), E(Y) + 1)
        root_of_power(half, 1 / r, r)
        assert E(Z) <= half * (E(Y) + 1) ** s == E(Z) / 2


@lemma
def holder_pointwise(
    X: RandomVariable, Y: RandomVariable, Z: RandomVariable, r: Real, s: Real
) -> None:
    """Hölder's inequality, for any Z that is at most a geometric mean of X and Y."""
    given(signs=X >= 0 and Y >= 0, shares=r > 0 and s > 0 and r + s == 1, below=Z <= X**r * Y**s)
    show(E(Z) <= E(X) ** r * E(Y) ** s)
    example(probabilities=[1], X=[0], Y=[0], Z=[0], r=1 / 2, s=1 / 2)
    assert E(X) >= 0 and E(Y) >= 0
    if E(X) == 0:
        holder_at_zero(X, Y, Z, r, s)
        power_of_zero(E(X), r)
    elif E(Y) == 0:
        holder_at_zero(Y, X, Z, s, r)
        power_of_zero(E(Y), s)
    else:
        holder_with_room(X, Y, Z, r, s, E(X), E(Y))


@lemma
def jensen_for_pow(X: RandomVariable, p: Real) -> None:
    """Jensen's inequality for a power, which is concave up to p = 1 and convex from there."""
    given(sign=X >= 0, positive=p > 0)
    show(implies(p < 1, E(X**p) <= E(X) ** p), implies(p >= 1, E(X) ** p <= E(X**p)))
    example(probabilities=[1], X=[1], p=2)
    assert E(X) >= 0
    root_of_power(X, p, 1 / p)
    assert E(X**p) >= 0
    if p < 1:
        assert E(X**p) <= E(X) ** p
    elif p > 1:
        assert E(X) <= E(X**p) ** (1 / p)
        root_of_power(E(X**p), 1 / p, p)
        assert E(X) ** p <= (E(X**p) ** (1 / p)) ** p
    else:
        root_of_power(X, 1, p)
        root_of_power(E(X), 1, p)
        assert E(X) ** p == E(X) == E(X**p)


@lemma
def variance_of_sum(X: Family, n: int) -> None:
    """The variances of variables that are independent in pairs add up."""
    given(apart=all(independent(X(i), X(j)) for j in range(n) for i in range(j)))
    show(Var(sum(X(i) for i in range(n))) == sum(Var(X(i)) for i in range(n)))
    example(probabilities=[1 / 2, 1 / 2], X=lambda i: [0, i], n=2)
