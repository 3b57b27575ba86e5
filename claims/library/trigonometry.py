"""The sine, the cosine and their inverses, from their derivatives and cos(π/2) = 0."""

from claims.library.exp_log import power_next
from claims.notation import (
    Real,
    arcsin,
    arctan,
    axiom,
    cos,
    derivative,
    every,
    given,
    implies,
    invariant,
    lemma,
    mean_value,
    pi,
    show,
    sin,
    sqrt,
    trigger,
)


@lemma
def sin_add(x: Real, y: Real) -> None:
    """The sine of a sum."""
    show(sin(x + y) == sin(x) * cos(y) + cos(x) * sin(y))
    axiom("sin_zero")
    axiom("cos_zero")
    if y > 0:
        a = mean_value(lambda t: sin(x + y - t) * cos(t) + cos(x + y - t) * sin(t), 0, y)
    elif y < 0:
        b = mean_value(lambda t: sin(x + y - t) * cos(t) + cos(x + y - t) * sin(t), y, 0)
    assert sin(x + y - y) == sin(x) and cos(x + y - y) == cos(x)


@lemma
def cos_add(x: Real, y: Real) -> None:
    """The cosine of a sum."""
    show(cos(x + y) == cos(x) * cos(y) - sin(x) * sin(y))
    axiom("sin_zero")
    axiom("cos_zero")
    if y > 0:
        a = mean_value(lambda t: cos(x + y - t) * cos(t) - sin(x + y - t) * sin(t), 0, y)
    elif y < 0:
        b = mean_value(lambda t: cos(x + y - t) * cos(t) - sin(x + y - t) * sin(t), y, 0)
    assert sin(x + y - y) == sin(x) and cos(x + y - y) == cos(x)


@lemma
def pythagoras(x: Real) -> None:
    """The point (cos x, sin x) lies on the unit circle."""
    show(cos(x) ** 2 == 1 - sin(x) ** 2)
    trigger(sin(x), cos(x))
    axiom("sin_zero")
    axiom("cos_zero")
    if x > 0:
        a = mean_value(lambda t: sin(t) ** 2 + cos(t) ** 2, 0, x)
    elif x < 0:
        b = mean_value(lambda t: sin(t) ** 2 + cos(t) ** 2, x, 0)
    else:
        assert sin(x) == 0 and cos(x) == 1


@lemma
def sin_cos_bounded(x: Real) -> None:
    """Both lie between −1 and 1."""
    show(-1 <= sin(x) <= 1, -1 <= cos(x) <= 1)
    trigger(sin(x))
    trigger(cos(x))
    pythagoras(x)


@lemma
def sin_cos_negative(x: Real) -> None:
    """The sine is odd, and the cosine even."""
    show(sin(-x) == -sin(x), cos(-x) == cos(x))
    trigger(sin(-x))
    trigger(cos(-x))
    axiom("sin_zero")
    axiom("cos_zero")
    sin_add(x, -x)
    cos_add(x, -x)
    pythagoras(x)
    assert sin(x) * cos(-x) + cos(x) * sin(-x) == 0
    assert cos(x) * cos(-x) - sin(x) * sin(-x) == 1


@lemma
def sin_cos_lipschitz(x: Real, y: Real) -> None:
    """Neither moves faster than its argument."""
    show(abs(sin(x) - sin(y)) <= abs(x - y), abs(cos(x) - cos(y)) <= abs(x - y))
    trigger(sin(x), sin(y))
    trigger(cos(x), cos(y))
    if x < y:
        a = mean_value(lambda t: sin(t), x, y)
        b = mean_value(lambda t: cos(t), x, y)
        assert -1 <= cos(a) <= 1 and -1 <= sin(b) <= 1
    elif y < x:
        c = mean_value(lambda t: sin(t), y, x)
        d = mean_value(lambda t: cos(t), y, x)
        assert -1 <= cos(c) <= 1 and -1 <= sin(d) <= 1


@lemma
def sin_below_angle(x: Real) -> None:
    """|sin x| ≤ |x|."""
    show(abs(sin(x)) <= abs(x))
    trigger(sin(x))
    axiom("sin_zero")
    sin_cos_lipschitz(x, 0)


@lemma
def sin_cos_of_special_angles() -> None:
    """Their values at 0, π/6, π/4, π/3 and π/2."""
    show(
        sin(0) == 0 and cos(0) == 1,
        sin(pi / 6) == 1 / 2 and cos(pi / 6) == sqrt(3) / 2,
        sin(pi / 4) == sqrt(2) / 2 and cos(pi / 4) == sqrt(2) / 2,
        sin(pi / 3) == sqrt(3) / 2 and cos(pi / 3) == 1 / 2,
        sin(pi / 2) == 1 and cos(pi / 2) == 0,
    )
    axiom("sin_zero")
    axiom("cos_zero")
    axiom("cos_quarter_turn")
    pythagoras(pi / 2)
    assert sin(pi / 2) > 0
    assert sin(pi / 2) == 1
    cos_add(pi / 4, pi / 4)
    pythagoras(pi / 4)
    assert sin(pi / 4) > 0 and cos(pi / 4) > 0 and cos(pi / 4 + pi / 4) == 0
    assert sin(pi / 4) == sqrt(2) / 2 and cos(pi / 4) == sqrt(2) / 2
    s = sin(pi / 6)
    c = cos(pi / 6)
    sin_add(pi / 6, pi / 6)
    cos_add(pi / 6, pi / 6)
    cos_add(pi / 3, pi / 6)
    pythagoras(pi / 6)
    assert sin(pi / 3) == 2 * s * c and cos(pi / 3) == c**2 - s**2
    assert cos(pi / 3) * c == sin(pi / 3) * s
    assert s > 0 and c > 0
    assert s == 1 / 2 and c == sqrt(3) / 2


@lemma
def cos_positive(x: Real) -> None:
    """The cosine is positive within a quarter turn of 0."""
    given(within=-pi / 2 < x < pi / 2)
    show(cos(x) > 0)
    trigger(cos(x))


@lemma
def sin_positive(x: Real) -> None:
    """The sine is positive over the first half turn."""
    given(within=0 < x < pi)
    show(sin(x) > 0)
    trigger(sin(x))
    cos_positive(x - pi / 2)
    sin_add(x - pi / 2, pi / 2)
    sin_cos_of_special_angles()


@lemma
def half_turn(x: Real) -> None:
    """Half a turn changes the sign of both."""
    show(sin(x + pi) == -sin(x), cos(x + pi) == -cos(x))


@lemma
def sin_cos_of_half_turns(n: int) -> None:
    """At a whole multiple of π the sine vanishes, and the cosine alternates."""
    show(sin(n * pi) == 0, cos(n * pi) == (-1) ** n)
    axiom("sin_zero")
    axiom("cos_zero")
    for k in range(abs(n)):
        invariant(sin(k * pi) == 0 and cos(k * pi) == (-1) ** k and cos(k * pi) == (-1) ** -k)
        half_turn(k * pi)
        assert sin((k + 1) * pi) == sin(k * pi + pi) and cos((k + 1) * pi) == cos(k * pi + pi)
        power_next(-1, k)
        power_next(-1, -(k + 1))
    if n < 0:
        assert sin(-n * pi) == 0 and cos(-n * pi) == (-1) ** n
        sin_cos_negative(n * pi)


@lemma
def sin_cos_of_whole_turns(n: int) -> None:
    """Both have the period 2π."""
    show(sin(2 * n * pi) == 0, cos(2 * n * pi) == 1)
    sin_cos_of_half_turns(n)
    pythagoras(n * pi)
    sin_add(n * pi, n * pi)
    cos_add(n * pi, n * pi)
    assert sin(2 * n * pi) == sin(n * pi + n * pi) and cos(2 * n * pi) == cos(n * pi + n * pi)


@lemma
def arctan_undoes_tan(x: Real) -> None:
    """On the principal branch."""
    given(within=-pi / 2 < x < pi / 2)
    show(arctan(sin(x) / cos(x)) == x)
    trigger(arctan(sin(x) / cos(x)))
    axiom("sin_zero")
    axiom("arctan_zero")
    if x > 0:
        a = mean_value(lambda t: arctan(sin(t) / cos(t)), 0, x)
        assert derivative(lambda t: arctan(sin(t) / cos(t)), a) == 1
    elif x < 0:
        b = mean_value(lambda t: arctan(sin(t) / cos(t)), x, 0)
        assert derivative(lambda t: arctan(sin(t) / cos(t)), b) == 1
    assert arctan(sin(0) / cos(0)) == 0


@lemma
def on_tangent(c: Real, s: Real, x: Real) -> None:
    """A tangent meets the unit circle at one point."""
    given(circle=c**2 == 1 - s**2, tangent=(c + x * s) / sqrt(1 + x**2) == 1)
    show(s == x / sqrt(1 + x**2), c == 1 / sqrt(1 + x**2))


@lemma
def sin_cos_of_arctan(x: Real) -> None:
    """The angle of the point (1, x)."""
    show(sin(arctan(x)) == x / sqrt(1 + x**2), cos(arctan(x)) == 1 / sqrt(1 + x**2))
    axiom("arctan_zero")
    sin_cos_of_special_angles()
    assert cos(arctan(0)) == 1 and sin(arctan(0)) == 0
    if x > 0:
        a = mean_value(lambda t: (cos(arctan(t)) + t * sin(arctan(t))) / sqrt(1 + t**2), 0, x)
        assert derivative(lambda t: (cos(arctan(t)) + t * sin(arctan(t))) / sqrt(1 + t**2), a) == 0
    elif x < 0:
        b = mean_value(lambda t: (cos(arctan(t)) + t * sin(arctan(t))) / sqrt(1 + t**2), x, 0)
        assert derivative(lambda t: (cos(arctan(t)) + t * sin(arctan(t))) / sqrt(1 + t**2), b) == 0
    assert (cos(arctan(x)) + x * sin(arctan(x))) / sqrt(1 + x**2) == 1
    pythagoras(arctan(x))
    on_tangent(cos(arctan(x)), sin(arctan(x)), x)


@lemma
def sin_cos_of_arcsin(x: Real) -> None:
    """The angle of the point of the right half circle at height x."""
    given(within=-1 <= x <= 1)
    show(sin(arcsin(x)) == x, cos(arcsin(x)) == sqrt(1 - x**2))
    axiom("arcsin_zero")
    sin_cos_of_special_angles()
    assert cos(arcsin(0)) == 1 and sin(arcsin(0)) == 0
    if x > 0:
        a = mean_value(lambda t: sqrt(1 - t**2) * cos(arcsin(t)) + t * sin(arcsin(t)), 0, x)
        assert derivative(lambda t: sqrt(1 - t**2) * cos(arcsin(t)) + t * sin(arcsin(t)), a) == 0
    elif x < 0:
        b = mean_value(lambda t: sqrt(1 - t**2) * cos(arcsin(t)) + t * sin(arcsin(t)), x, 0)
        assert derivative(lambda t: sqrt(1 - t**2) * cos(arcsin(t)) + t * sin(arcsin(t)), b) == 0
    assert sqrt(1 - x**2) * cos(arcsin(x)) + x * sin(arcsin(x)) == 1
    pythagoras(arcsin(x))


@lemma
def arcsin_undoes_sin(x: Real) -> None:
    """On the principal branch."""
    given(within=-pi / 2 <= x <= pi / 2)
    show(arcsin(sin(x)) == x)
    trigger(arcsin(sin(x)))
    axiom("sin_zero")
    axiom("arcsin_zero")
    assert all(implies(-pi / 2 < t < pi / 2, cos(t) > 0 and -1 < sin(t) < 1) for t in every(Real))
    if x > 0:
        a = mean_value(lambda t: arcsin(sin(t)), 0, x)
        pythagoras(a)
        assert derivative(lambda t: arcsin(sin(t)), a) == 1
    elif x < 0:
        b = mean_value(lambda t: arcsin(sin(t)), x, 0)
        pythagoras(b)
        assert derivative(lambda t: arcsin(sin(t)), b) == 1
    assert arcsin(sin(0)) == 0


@lemma
def arcsin_increasing(x: Real, y: Real) -> None:
    """arcsin is strictly increasing."""
    given(ordered=-1 <= x < y <= 1)
    show(arcsin(x) < arcsin(y))
    c = mean_value(lambda t: arcsin(t), x, y)


@lemma
def arcsin_range(x: Real) -> None:
    """arcsin runs from −π/2 to π/2."""
    given(within=-1 <= x <= 1)
    show(-pi / 2 <= arcsin(x) <= pi / 2, arcsin(1) == pi / 2, arcsin(-1) == -pi / 2)
    trigger(arcsin(x))
    arcsin_undoes_sin(pi / 2)
    arcsin_undoes_sin(-pi / 2)
    assert sin(pi / 2) == 1 and sin(-pi / 2) == -1
    if -1 < x < 1:
        arcsin_increasing(-1, x)
        arcsin_increasing(x, 1)


@lemma
def arctan_as_arcsin(x: Real) -> None:
    """The same angle, by its sine."""
    show(arctan(x) == arcsin(x / sqrt(1 + x**2)))
    axiom("arctan_zero")
    axiom("arcsin_zero")
    assert all(-1 < t / sqrt(1 + t**2) < 1 for t in every(Real))
    if x > 0:
        a = mean_value(lambda t: arctan(t) - arcsin(t / sqrt(1 + t**2)), 0, x)
        assert derivative(lambda t: arctan(t) - arcsin(t / sqrt(1 + t**2)), a) == 0
    elif x < 0:
        b = mean_value(lambda t: arctan(t) - arcsin(t / sqrt(1 + t**2)), x, 0)
        assert derivative(lambda t: arctan(t) - arcsin(t / sqrt(1 + t**2)), b) == 0
    assert arcsin(0 / sqrt(1 + 0**2)) == 0


@lemma
def arctan_increasing(x: Real, y: Real) -> None:
    """arctan rises, and no faster than its argument."""
    show(
        implies(x < y, 0 < arctan(y) - arctan(x) <= y - x),
        implies(y < x, 0 < arctan(x) - arctan(y) <= x - y),
    )
    trigger(arctan(x), arctan(y))
    if x < y:
        a = mean_value(lambda t: arctan(t), x, y)
    elif y < x:
        b = mean_value(lambda t: arctan(t), y, x)


@lemma
def arctan_range(x: Real) -> None:
    """arctan stays within a quarter turn of 0."""
    show(-pi / 2 < arctan(x) < pi / 2)
    trigger(arctan(x))
    arctan_as_arcsin(x)
    assert -1 < x / sqrt(1 + x**2) < 1
    arcsin_range(0)
    arcsin_increasing(-1, x / sqrt(1 + x**2))
    arcsin_increasing(x / sqrt(1 + x**2), 1)
