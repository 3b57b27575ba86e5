"""Taylor's theorem at 0, to any order, for exp, sin, cos, log(1 + x) and arctan."""

from collections.abc import Callable

from claims.library.estimates import size_of_power
from claims.library.exp_log import (
    factorial_next,
    factorial_positive,
    power_as_exp,
    power_next,
    power_of_zero,
    power_positive,
)
from claims.library.gaussian_integral import arctan_of_one, normal_tail
from claims.library.trigonometry import (
    arctan_range,
    cos_add,
    sin_add,
    sin_cos_bounded,
    sin_cos_of_whole_turns,
)
from claims.notation import (
    Real,
    arcsin,
    arctan,
    axiom,
    cos,
    definition,
    derivative,
    every,
    exp,
    factorial,
    given,
    implies,
    invariant,
    lemma,
    log,
    mean_value,
    normal_cdf,
    pi,
    proving,
    show,
    sin,
    sqrt,
)

Coefficients = Callable[[int], Real]


@definition
def polynomial(a: Coefficients, n: int, x: Real) -> Real:
    """The first n terms of a power series."""
    return sum(a(k) * x**k for k in range(n))


@lemma
def power_of_multiple(c: Real, x: Real, n: int) -> None:
    """A natural power of a product, whatever the signs."""
    given(natural=n >= 0)
    show((c * x) ** n == c**n * x**n)
    for k in range(n):
        invariant((c * x) ** k == c**k * x**k)
        power_next(c * x, k)
        power_next(c, k)
        power_next(x, k)


@lemma
def power_of_one(p: Real) -> None:
    """Every power of 1 is 1."""
    show(1**p == 1)
    power_as_exp(1, p)


@lemma
def polynomial_slope(a: Coefficients, b: Coefficients, n: int, x: Real, c: Real) -> None:
    """A polynomial along the ray from 0 to x: its first value and its derivative."""
    given(natural=n >= 0, derived=all((k + 1) * a(k + 1) == b(k) for k in range(n)))
    show(
        polynomial(a, n + 1, 0) == a(0),
        derivative(lambda s: polynomial(a, n + 1, s * x), c) == x * polynomial(b, n, c * x),
    )
    for m in range(n):
        invariant(
            polynomial(a, m + 1, 0) == a(0)
            and derivative(lambda s: polynomial(a, m + 1, s * x), c) == x * polynomial(b, m, c * x)
        )
        power_of_zero(0, m + 1)
        assert polynomial(a, m + 2, 0) == polynomial(a, m + 1, 0) + a(m + 1) * 0 ** (m + 1)
        before = derivative(lambda s: polynomial(a, m + 1, s * x), c)
        after = derivative(lambda s: polynomial(a, m + 2, s * x), c)
        assert after == before + a(m + 1) * (x * ((m + 1) * (c * x) ** m))
        assert polynomial(b, m + 1, c * x) == polynomial(b, m, c * x) + b(m) * (c * x) ** m
        assert (m + 1) * a(m + 1) == b(m)
        assert after == x * polynomial(b, m + 1, c * x)


@lemma
def remainder_step(R: Real, r: Real, x: Real, c: Real, n: int, C: Real) -> None:
    """From a bound on the derivative r of a remainder at c·x, one on the remainder R at x."""
    given(inside=c > 0 and n >= 0, mean=(n + 1) * c**n * R == x * r)
    given(known=abs(r) <= C * abs((c * x) ** n))
    show(abs(R) <= C / (n + 1) * abs(x ** (n + 1)))
    power_of_multiple(c, x, n)
    power_positive(c, n)
    power_next(x, n)
    assert abs((c * x) ** n) == c**n * abs(x**n)
    assert (n + 1) * c**n * abs(R) == abs(x) * abs(r) <= abs(x) * (C * c**n * abs(x**n))
    assert (n + 1) * abs(R) <= C * (abs(x) * abs(x**n))
    assert abs(x) * abs(x**n) == abs(x ** (n + 1))


@lemma
def taylor_exp(a: Coefficients, n: int, radius: Real, x: Real) -> None:
    """The error of the first n terms of the exponential series."""
    given(natural=n >= 0, within=abs(x) <= radius)
    given(coefficients=a(0) == 1 and all((k + 1) * a(k + 1) == a(k) for k in range(n)))
    show(abs(exp(x) - polynomial(a, n, x)) <= exp(radius) / factorial(n) * abs(x**n))
    factorial_positive(0)
    for m in range(n):
        invariant(
            all(
                abs(exp(y) - polynomial(a, m, y)) <= exp(radius) / factorial(m) * abs(y**m)
                for y in every(Real)
                if abs(y) <= radius
            )
        )
        factorial_next(m)
        factorial_positive(m)
        assert exp(radius) / factorial(m) / (m + 1) == exp(radius) / factorial(m + 1)
        power_of_one(m + 1)
        power_of_zero(0, m + 1)
        for y in every(Real):
            if abs(y) <= radius:
                R = exp(y) - polynomial(a, m + 1, y)
                c = mean_value(
                    lambda s: exp(s * y) - polynomial(a, m + 1, s * y) - R * s ** (m + 1), 0, 1
                )
                polynomial_slope(a, a, m, y, c)
                r = exp(c * y) - polynomial(a, m, c * y)
                assert (m + 1) * c**m * R == y * r
                near = c * y
                assert abs(near) <= radius
                remainder_step(R, r, y, c, m, exp(radius) / factorial(m))
                assert abs(R) <= exp(radius) / factorial(m + 1) * abs(y ** (m + 1))


@lemma
def taylor_waves(a: Coefficients, b: Coefficients, n: int, x: Real) -> None:
    """The errors of the first n terms of the series of the sine and the cosine."""
    given(natural=n >= 0, first=a(0) == 0 and b(0) == 1)
    given(sine=all((k + 1) * a(k + 1) == b(k) for k in range(n)))
    given(cosine=all((k + 1) * b(k + 1) == -a(k) for k in range(n)))
    show(
        abs(sin(x) - polynomial(a, n, x)) <= 1 / factorial(n) * abs(x**n),
        abs(cos(x) - polynomial(b, n, x)) <= 1 / factorial(n) * abs(x**n),
    )
    factorial_positive(0)
    axiom("sin_zero")
    axiom("cos_zero")
    for z in every(Real):
        sin_cos_bounded(z)
    for m in range(n):
        invariant(
            all(
                abs(sin(y) - polynomial(a, m, y)) <= 1 / factorial(m) * abs(y**m)
                and abs(cos(y) - polynomial(b, m, y)) <= 1 / factorial(m) * abs(y**m)
                for y in every(Real)
            )
        )
        factorial_next(m)
        factorial_positive(m)
        assert 1 / factorial(m) / (m + 1) == 1 / factorial(m + 1)
        power_of_one(m + 1)
        power_of_zero(0, m + 1)
        for y in every(Real):
            R = sin(y) - polynomial(a, m + 1, y)
            with proving(abs(R) <= 1 / factorial(m + 1) * abs(y ** (m + 1))):
                c = mean_value(
                    lambda s: sin(s * y) - polynomial(a, m + 1, s * y) - R * s ** (m + 1), 0, 1
                )
                polynomial_slope(a, b, m, y, c)
                near = c * y
                remainder_step(R, cos(near) - polynomial(b, m, near), y, c, m, 1 / factorial(m))
            S = cos(y) - polynomial(b, m + 1, y)
            with proving(abs(S) <= 1 / factorial(m + 1) * abs(y ** (m + 1))):
                d = mean_value(
                    lambda s: cos(s * y) - polynomial(b, m + 1, s * y) - S * s ** (m + 1), 0, 1
                )
                polynomial_slope(b, lambda k: -a(k), m, y, d)
                close = d * y
                assert polynomial(lambda k: -a(k), m, close) == -polynomial(a, m, close)
                remainder_step(S, polynomial(a, m, close) - sin(close), y, d, m, 1 / factorial(m))
            bound = 1 / factorial(m + 1) * abs(y ** (m + 1))
            assert implies(True, abs(R) <= bound and abs(S) <= bound)


@lemma
def geometric_remainder(n: int, x: Real) -> None:
    """What the first n terms of the series of 1/(1 + x) leave."""
    given(natural=n >= 0)
    show((1 + x) * polynomial(lambda k: (-1) ** k, n, x) == 1 - (-1) ** n * x**n)
    for m in range(n):
        invariant((1 + x) * polynomial(lambda k: (-1) ** k, m, x) == 1 - (-1) ** m * x**m)
        power_next(-1, m)
        power_next(x, m)
        assert (
            polynomial(lambda k: (-1) ** k, m + 1, x)
            == polynomial(lambda k: (-1) ** k, m, x) + (-1) ** m * x**m
        )


@lemma
def taylor_log(a: Coefficients, n: int, least: Real, x: Real) -> None:
    """The error of the series of log(1 + x), up to degree n."""
    given(natural=n >= 0, within=0 < least <= 1 and least <= 1 + x)
    given(coefficients=a(0) == 0 and all((k + 1) * a(k + 1) == (-1) ** k for k in range(n)))
    show(abs(log(1 + x) - polynomial(a, n + 1, x)) <= 1 / least / (n + 1) * abs(x ** (n + 1)))
    R = log(1 + x) - polynomial(a, n + 1, x)
    power_of_one(n + 1)
    power_of_zero(0, n + 1)
    assert all(1 + t * x >= least for t in every(Real) if 0 <= t <= 1)
    c = mean_value(lambda s: log(1 + s * x) - polynomial(a, n + 1, s * x) - R * s ** (n + 1), 0, 1)
    polynomial_slope(a, lambda k: (-1) ** k, n, x, c)
    r = 1 / (1 + c * x) - polynomial(lambda k: (-1) ** k, n, c * x)
    assert (n + 1) * c**n * R == x * r
    assert 1 + c * x >= least
    geometric_remainder(n, c * x)
    size_of_power(1, n)
    assert r * (1 + c * x) == (-1) ** n * (c * x) ** n
    assert abs(r) * (1 + c * x) == abs((c * x) ** n)
    remainder_step(R, r, x, c, n, 1 / least)


@definition
def arctan_terms(n: int, x: Real) -> Real:
    """The first n terms of the series of arctan."""
    return sum((-1) ** k / (2 * k + 1) * x ** (2 * k + 1) for k in range(n))


@lemma
def taylor_arctan(n: int, x: Real) -> None:
    """The error of the first n terms of the series of arctan."""
    given(natural=n >= 0)
    show(abs(arctan(x) - arctan_terms(n, x)) <= 1 / (2 * n + 1) * abs(x ** (2 * n + 1)))
    R = arctan(x) - arctan_terms(n, x)
    power_of_one(2 * n + 1)
    power_of_zero(0, 2 * n + 1)
    axiom("arctan_zero")
    c = mean_value(lambda s: arctan(s * x) - arctan_terms(n, s * x) - R * s ** (2 * n + 1), 0, 1)
    y = c * x

    def slope(m: int) -> Real:
        return derivative(lambda s: arctan_terms(m, s * x), c)

    for m in range(n):
        invariant(
            arctan_terms(m, 0) == 0 and (1 + y**2) * slope(m) == x * (1 - (-1) ** m * y ** (2 * m))
        )
        power_of_zero(0, 2 * m + 1)
        assert arctan_terms(m + 1, 0) == arctan_terms(m, 0) + (-1) ** m / (2 * m + 1) * 0 ** (
            2 * m + 1
        )
        assert slope(m + 1) == slope(m) + (-1) ** m / (2 * m + 1) * (
            x * ((2 * m + 1) * y ** (2 * m))
        )
        assert slope(m + 1) == slope(m) + (-1) ** m * x * y ** (2 * m)
        power_next(-1, m)
        power_next(y, 2 * m)
        power_next(y, 2 * m + 1)
        assert y ** (2 * (m + 1)) == y**2 * y ** (2 * m)
    r = (-1) ** n * y ** (2 * n) / (1 + y**2)
    assert (2 * n + 1) * c ** (2 * n) * R == x / (1 + y**2) - slope(n) == x * r
    size_of_power(1, n)
    assert abs(r) * (1 + y**2) == abs(y ** (2 * n))
    remainder_step(R, r, x, c, 2 * n, 1)


@lemma
def waves_repeat(x: Real, k: int, y: Real) -> None:
    """Whole turns change neither the sine nor the cosine."""
    given(turns=x == 2 * k * pi + y)
    show(sin(x) == sin(y), cos(x) == cos(y))
    sin_cos_of_whole_turns(k)
    sin_add(2 * k * pi, y)
    cos_add(2 * k * pi, y)


@lemma
def arctan_of_difference(x: Real, c: Real) -> None:
    """The subtraction formula."""
    given(near=1 + x * c > 0)
    show(arctan(x) == arctan(c) + arctan((x - c) / (1 + x * c)))
    axiom("arctan_zero")

    def on_the_way(s: Real) -> Real:
        return c + s * (x - c)

    assert all(1 + on_the_way(t) * c > 0 for t in every(Real) if 0 <= t <= 1)
    m = mean_value(
        lambda s: arctan(on_the_way(s)) - arctan(s * (x - c) / (1 + on_the_way(s) * c)), 0, 1
    )
    assert 1 + on_the_way(m) * c > 0
    assert (
        derivative(
            lambda s: arctan(on_the_way(s)) - arctan(s * (x - c) / (1 + on_the_way(s) * c)), m
        )
        == 0
    )
    assert on_the_way(1) == x
    assert (x - c) / (1 + on_the_way(1) * c) == (x - c) / (1 + x * c)


@lemma
def arctan_of_reciprocal(x: Real, sign: int) -> None:
    """The two acute angles of a right triangle add up to a quarter turn."""
    given(signed=(sign == 1 and x > 0) or (sign == -1 and x < 0))
    show(arctan(x) == sign * pi / 2 - arctan(1 / x))
    arctan_of_one()
    axiom("arctan_zero")
    _odd = mean_value(lambda s: arctan(s) + arctan(-s), 0, 1)
    assert arctan(-1) == -arctan(1)

    def on_the_way(s: Real) -> Real:
        return sign + s * (x - sign)

    assert all(on_the_way(t) != 0 for t in every(Real) if 0 <= t <= 1)
    m = mean_value(lambda s: arctan(on_the_way(s)) + arctan(1 / on_the_way(s)), 0, 1)
    assert on_the_way(m) != 0
    assert derivative(lambda s: arctan(on_the_way(s)) + arctan(1 / on_the_way(s)), m) == 0
    assert on_the_way(1) == x and 1 / on_the_way(1) == 1 / x and 1 / on_the_way(0) == sign


@lemma
def arctan_bounded(x: Real) -> None:
    """arctan stays within a quarter turn, and so within 2."""
    show(abs(arctan(x)) <= 2)
    arctan_range(x)
    assert pi < 4


@lemma
def arcsin_by_arctan(x: Real) -> None:
    """The angle with a given sine, by its tangent."""
    given(inside=abs(x) < 1)
    show(arcsin(x) == arctan(x / sqrt(1 - x**2)))
    axiom("arctan_zero")
    axiom("arcsin_zero")
    assert all(-1 < t * x < 1 and 1 - (t * x) ** 2 > 0 for t in every(Real) if 0 <= t <= 1)
    m = mean_value(lambda s: arcsin(s * x) - arctan(s * x / sqrt(1 - (s * x) ** 2)), 0, 1)
    assert 1 - (m * x) ** 2 > 0
    assert derivative(lambda s: arcsin(s * x) - arctan(s * x / sqrt(1 - (s * x) ** 2)), m) == 0


@lemma
def normal_cdf_far_out(x: Real, end: int) -> None:
    """Φ is within a Gaussian tail of 0 on the left, and of 1 on the right."""
    given(side=(end == 1 and x > 0) or (end == 0 and x < 0))
    show(abs(normal_cdf(x) - end) <= exp(x**2 / -2))
    normal_tail(abs(x))
    axiom("normal_cdf_symmetric", x)
    axiom("normal_cdf_positive", -abs(x))
    assert abs(x) ** 2 / -2 == x**2 / -2


@lemma
def normal_cdf_is_gentle(x: Real, c: Real) -> None:
    """The distribution function has a slope below 1."""
    show(abs(normal_cdf(x) - normal_cdf(c)) <= abs(x - c))
    m = mean_value(lambda s: normal_cdf(c + s * (x - c)), 0, 1)
    density = exp((c + m * (x - c)) ** 2 / -2) / sqrt(2 * pi)
    assert sqrt(2 * pi) > 1
    assert 0 < exp((c + m * (x - c)) ** 2 / -2) <= 1
    assert 0 < density <= 1
    assert normal_cdf(x) - normal_cdf(c) == (x - c) * density
