"""The sums of Euler and Leibniz. The first is found by halving angles, as Hofbauer did."""

from claims.library.gaussian_integral import arctan_of_one
from claims.library.limits import limit_threshold
from claims.library.taylor_remainders import arctan_terms, power_of_one, taylor_arctan
from claims.library.trigonometry import (
    cos_positive,
    pythagoras,
    sin_add,
    sin_below_angle,
    sin_cos_negative,
    sin_cos_of_special_angles,
    sin_positive,
)
from claims.notation import (
    Real,
    axiom,
    choose,
    cos,
    definition,
    every,
    example,
    floor,
    given,
    infinity,
    invariant,
    lemma,
    mean_value,
    pi,
    show,
    sin,
    tends_to,
)


@definition
def cosecants(n: int) -> Real:
    """The squared cosecants at the midpoints of n equal parts of a quarter turn, added up."""
    return sum(1 / sin((2 * k + 1) * pi / (4 * n)) ** 2 for k in range(n))


@lemma
def cosecant_halves(x: Real, half: Real, rest: Real) -> None:
    """The squared cosecant of an angle, from those of its half and of that half's complement."""
    given(acute=0 < x < pi / 2, angles=x == half + half and rest + half == pi / 2)
    show(1 / sin(half) ** 2 + 1 / sin(rest) ** 2 == 4 * (1 / sin(x) ** 2))
    sin_cos_of_special_angles()
    sin_cos_negative(half)
    sin_add(pi / 2, -half)
    sin_add(half, half)
    pythagoras(half)
    sin_positive(half)
    cos_positive(half)
    assert sin(rest) == cos(half)
    assert sin(x) == 2 * sin(half) * cos(half)


@lemma
def cosecants_double(n: int) -> None:
    """Twice as many parts give four times the sum."""
    given(positive=n >= 1)
    show(cosecants(2 * n) == 4 * cosecants(n))

    def term(k: int, m: int) -> Real:
        return 1 / sin((2 * k + 1) * pi / (4 * m)) ** 2

    def fine(k: int) -> Real:
        return term(k, 2 * n)

    for j in range(n):
        invariant(
            sum(fine(k) for k in range(j))
            + sum(fine(k) for k in range(2 * n))
            - sum(fine(k) for k in range(2 * n - j))
            == 4 * sum(term(k, n) for k in range(j))
        )
        x = (2 * j + 1) * pi / (4 * n)
        assert pi > 0
        assert 0 < x < pi / 2
        cosecant_halves(
            x, (2 * j + 1) * pi / (4 * (2 * n)), (2 * (2 * n - (j + 1)) + 1) * pi / (4 * (2 * n))
        )
        axiom("sum_step", fine, 0, 2 * n - (j + 1))
        axiom("sum_step", fine, 0, j)
        axiom("sum_step", lambda k: term(k, n), 0, j)


@lemma
def cosecant_against_angle(x: Real) -> None:
    """1/x² lies between the squared cotangent and the squared cosecant."""
    given(acute=0 < x < pi / 2)
    show(1 / sin(x) ** 2 - 1 <= 1 / x**2 <= 1 / sin(x) ** 2)
    sin_positive(x)
    cos_positive(x)
    sin_below_angle(x)
    pythagoras(x)
    axiom("sin_zero")
    c = mean_value(lambda s: sin(s) - s * cos(s), 0, x)
    sin_positive(c)
    assert c * sin(c) * x > 0
    assert 0 < x * cos(x) <= sin(x) <= x
    assert x**2 * (1 - sin(x) ** 2) <= sin(x) ** 2 <= x**2


@definition
def inverse_squares(n: int) -> Real:
    """The sum of 1/k² for k below n."""
    return sum((1 / k) ** 2 for k in range(1, n))


@lemma
def odd_squares_near(n: int) -> None:
    """The odd terms of Euler's sum, where the cosecants are known."""
    given(positive=n >= 1, known=cosecants(n) == 2 * n**2)
    show(abs(inverse_squares(2 * n + 1) - inverse_squares(n + 1) / 4 - pi**2 / 8) <= 1 / n)
    example(n=1)
    scale = 16 * n**2 / pi**2

    def odd(m: int) -> Real:
        return inverse_squares(2 * m + 1) - inverse_squares(m + 1) / 4

    def some(m: int) -> Real:
        return sum(1 / sin((2 * k + 1) * pi / (4 * n)) ** 2 for k in range(m))

    assert 3 < pi < 4
    for j in range(n):
        invariant(some(j) - j <= scale * odd(j) <= some(j))
        x = (2 * j + 1) * pi / (4 * n)
        assert 0 < x < pi / 2
        cosecant_against_angle(x)
        axiom("sum_step", lambda k: (1 / k) ** 2, 1, j + 1)
        axiom("sum_step", lambda k: (1 / k) ** 2, 1, 2 * j + 1)
        axiom("sum_step", lambda k: (1 / k) ** 2, 1, 2 * j + 2)
        assert (1 / (2 * j + 2)) ** 2 == (1 / (j + 1)) ** 2 / 4
        assert inverse_squares(2 * (j + 1) + 1) == inverse_squares(2 * j + 3)
        assert odd(j + 1) == odd(j) + (1 / (2 * j + 1)) ** 2
        assert scale * (1 / (2 * j + 1)) ** 2 == 1 / x**2
        assert scale * odd(j + 1) == scale * odd(j) + 1 / x**2
        assert some(j + 1) == some(j) + 1 / sin(x) ** 2
    assert 2 * n**2 - n <= scale * odd(n) <= 2 * n**2
    assert pi**2 / 8 - 1 / n <= odd(n) <= pi**2 / 8


@lemma
def euler_sum(L: Real) -> None:
    """The sum of 1/k² is π²/6."""
    given(converges_to=tends_to(sum((1 / k) ** 2 for k in range(1, infinity)), L))
    show(L == pi**2 / 6)
    if L != pi**2 / 6:
        eps = abs(L - pi**2 / 6) / 4
        T = limit_threshold(lambda t: inverse_squares(floor(t)), L, eps)
        least = floor(abs(T) + 1 / eps) + 1
        sin_cos_of_special_angles()
        assert cosecants(1) == 2
        first = 1
        assert any(m > 0 and cosecants(m) == 2 * m**2 for m in every(int))
        assert 1 / eps > 0
        for j in range(least):
            invariant(any(m > j and cosecants(m) == 2 * m**2 for m in every(int)))
            known = choose(m for m in every(int) if m > j and cosecants(m) == 2 * m**2)
            cosecants_double(known)
            twice = 2 * known
            assert twice > j + 1 and cosecants(twice) == 2 * twice**2
        n = choose(m for m in every(int) if m > least and cosecants(m) == 2 * m**2)
        odd_squares_near(n)
        assert n > 1 / eps
        assert 1 / n < eps
        following = n + 1
        assert abs(inverse_squares(following) - L) < eps
        doubled = 2 * n + 1
        assert abs(inverse_squares(doubled) - L) < eps


@lemma
def leibniz_terms(n: int) -> None:
    """The error of the first n terms of 1 - 1/3 + 1/5 - …."""
    given(natural=n >= 0)
    show(abs(sum((-1) ** k / (2 * k + 1) for k in range(n)) - pi / 4) <= 1 / (2 * n + 1))
    taylor_arctan(n, 1)
    arctan_of_one()
    power_of_one(2 * n + 1)
    for k in range(n):
        power_of_one(2 * k + 1)
        assert (-1) ** k / (2 * k + 1) * 1 ** (2 * k + 1) == (-1) ** k / (2 * k + 1)
    assert arctan_terms(n, 1) == sum((-1) ** k / (2 * k + 1) for k in range(n))
