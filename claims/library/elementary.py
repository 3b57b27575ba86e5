"""Textbook facts that the tactics call on: tangents and chords, roots, and bounds on sums."""

from claims.library.exp_log import (
    exp_above_line,
    exp_add,
    exp_log,
    log_below_line,
    log_exp,
    log_increasing,
    log_product,
    log_reciprocal,
    power_as_exp,
    power_next,
    power_of_power,
    power_of_zero,
    power_positive,
)
from claims.library.sums import Terms, sum_nonnegative
from claims.notation import (
    Real,
    example,
    exp,
    given,
    implies,
    invariant,
    lemma,
    log,
    prod,
    show,
)


@lemma
def sign_of_product(x: Real, y: Real) -> None:
    """A positive factor keeps the sign."""
    given(positive=y > 0)
    show((x * y > 0) == (x > 0), (x * y < 0) == (x < 0))


@lemma
def exp_multiple(c: Real, x: Real) -> None:
    """A factor in the exponent is a power."""
    show(exp(c * x) == exp(x) ** c)
    power_as_exp(exp(x), c)
    log_exp(x)
    assert c * log(exp(x)) == c * x


@lemma
def exp_above_tangent(x: Real, c: Real) -> None:
    """exp lies above each of its tangents."""
    show(exp(c) * (1 + x - c) <= exp(x))
    exp_add(c, x - c)
    exp_above_line(x - c)
    assert exp(x) == exp(c) * exp(x - c) and exp(c) > 0


@lemma
def log_below_tangent(x: Real, c: Real) -> None:
    """log lies below each of its tangents."""
    given(positive=x > 0 and c > 0)
    show(log(x) <= log(c) + x / c - 1)
    log_reciprocal(c)
    log_product(x, 1 / c)
    log_below_line(x / c)


@lemma
def chord_from_tangent(
    a: Real, x: Real, b: Real, fa: Real, fx: Real, fb: Real, slope: Real
) -> None:
    """A function that lies above a tangent at x lies, at x, below a chord across x."""
    given(between=a <= x <= b, left=fx + slope * (a - x) <= fa, right=fx + slope * (b - x) <= fb)
    show((b - a) * fx <= (b - x) * fa + (x - a) * fb)
    assert (b - x) * (fa - fx - slope * (a - x)) >= 0
    assert (x - a) * (fb - fx - slope * (b - x)) >= 0


@lemma
def exp_below_chord(x: Real, a: Real, b: Real) -> None:
    """exp is convex."""
    given(between=a <= x <= b)
    show((b - a) * exp(x) <= (b - x) * exp(a) + (x - a) * exp(b))
    exp_above_tangent(a, x)
    exp_above_tangent(b, x)
    chord_from_tangent(a, x, b, exp(a), exp(x), exp(b), exp(x))


@lemma
def log_above_chord(x: Real, a: Real, b: Real) -> None:
    """log is concave."""
    given(between=0 < a <= x <= b)
    show((b - a) * log(x) >= (b - x) * log(a) + (x - a) * log(b))
    log_below_tangent(a, x)
    log_below_tangent(b, x)
    assert x / x == 1
    chord_from_tangent(a, x, b, -log(a), -log(x), -log(b), -1 / x)


@lemma
def power_by_root(a: Real, p: Real, q: int) -> None:
    """A fractional power is a power of a root."""
    given(degree=q >= 1, defined=a > 0 or (a == 0 and p > 0))
    show(a ** (1 / q) >= 0, (a ** (1 / q)) ** q == a, a ** (p / q) == (a ** (1 / q)) ** p)
    if a == 0:
        power_of_zero(a, 1 / q)
        power_of_zero(a, p / q)
        power_of_zero(a ** (1 / q), q)
        power_of_zero(a ** (1 / q), p)
    else:
        power_positive(a, 1 / q)
        power_of_power(a, 1 / q, q)
        power_of_power(a, 1 / q, p)
        power_as_exp(a, 1 / q * q)
        assert 1 / q * q * log(a) == log(a)
        exp_log(a)
        assert (a ** (1 / q)) ** q == a


@lemma
def power_nonnegative(a: Real, n: int) -> None:
    """A natural power of a number that is not negative is not negative."""
    given(base=a >= 0, natural=n >= 0)
    show(a**n >= 0)
    for k in range(n):
        invariant(a**k >= 0)
        power_next(a, k)


@lemma
def log_above_hyperbola(x: Real) -> None:
    """The bound log(x) <= x - 1, read at 1/x."""
    given(positive=x > 0)
    show(1 - 1 / x <= log(x), implies(x > 1, log(x) > 0))
    log_reciprocal(x)
    log_below_line(1 / x)
    log_increasing(1, x)


@lemma
def prod_below_exp(f: Terms, a: int, b: int) -> None:
    """The bound 1 + x <= exp(x), multiplied over a range."""
    given(termwise=all(f(i) >= 0 for i in range(a, b)))
    show(prod(f(i) for i in range(a, b)) <= exp(sum(f(i) - 1 for i in range(a, b))))
    example(f=lambda i: i, a=1, b=3)
    for n in range(a, b):
        invariant(prod(f(i) for i in range(a, n)) <= exp(sum(f(i) - 1 for i in range(a, n))))
        before = sum(f(i) - 1 for i in range(a, n))
        exp_add(before, f(n) - 1)
        exp_above_line(f(n) - 1)
        assert f(n) >= 0 and exp(before) > 0
        assert prod(f(i) for i in range(a, n)) * f(n) <= exp(before) * exp(f(n) - 1)


@lemma
def log_of_prod(f: Terms, a: int, b: int) -> None:
    """The logarithm of a product is the sum of the logarithms."""
    given(termwise=all(f(i) > 0 for i in range(a, b)))
    show(prod(f(i) for i in range(a, b)) == exp(sum(log(f(i)) for i in range(a, b))))
    example(f=lambda i: 1, a=1, b=3)
    for n in range(a, b):
        invariant(prod(f(i) for i in range(a, n)) == exp(sum(log(f(i)) for i in range(a, n))))
        before = sum(log(f(i)) for i in range(a, n))
        exp_add(before, log(f(n)))
        exp_log(f(n))
        assert prod(f(i) for i in range(a, n)) * f(n) == exp(before + log(f(n)))


@lemma
def mean_of_two(x: Real, y: Real, z: Real) -> None:
    """The geometric mean of two numbers is at most their arithmetic mean."""
    given(nonnegative=x >= 0 and y >= 0, below=z**2 <= x * y)
    show(2 * z <= x + y)


@lemma
def gram_matrices_add(A: Real, B: Real, C: Real, a: Real, b: Real, c: Real) -> None:
    """The sum of two positive semidefinite 2 by 2 matrices is one."""
    given(diagonal=A >= 0 and B >= 0 and a >= 0 and b >= 0, first=C**2 <= A * B, then=c**2 <= a * b)
    show((C + c) ** 2 <= (A + a) * (B + b))
    assert A * b >= 0 and a * B >= 0
    assert (C * c) ** 2 <= (A * B) * (a * b)
    mean_of_two(A * b, a * B, C * c)


@lemma
def cauchy_schwarz_termwise(f: Terms, g: Terms, h: Terms, a: int, b: int) -> None:
    """Cauchy–Schwarz without roots: if h² <= f·g term by term, so it is for the sums."""
    given(termwise=all(f(i) >= 0 and g(i) >= 0 and h(i) ** 2 <= f(i) * g(i) for i in range(a, b)))
    show(
        sum(h(i) for i in range(a, b)) ** 2
        <= sum(f(i) for i in range(a, b)) * sum(g(i) for i in range(a, b))
    )
    example(f=lambda i: 1, g=lambda i: i * i, h=lambda i: i, a=0, b=3)
    for n in range(a, b):
        invariant(
            sum(h(i) for i in range(a, n)) ** 2
            <= sum(f(i) for i in range(a, n)) * sum(g(i) for i in range(a, n))
        )
        F = sum(f(i) for i in range(a, n))
        G = sum(g(i) for i in range(a, n))
        H = sum(h(i) for i in range(a, n))
        sum_nonnegative(f, a, n)
        sum_nonnegative(g, a, n)
        gram_matrices_add(F, G, H, f(n), g(n), h(n))
        assert sum(f(i) for i in range(a, n + 1)) == F + f(n)
        assert sum(g(i) for i in range(a, n + 1)) == G + g(n)
        assert sum(h(i) for i in range(a, n + 1)) == H + h(n)
