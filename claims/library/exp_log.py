"""The exponential, the logarithm and powers. The automation uses those with a trigger unasked."""

from claims.notation import (
    Real,
    axiom,
    exp,
    factorial,
    floor,
    given,
    implies,
    invariant,
    lemma,
    log,
    show,
    sqrt,
    trigger,
)


@lemma
def exp_add(x: Real, y: Real) -> None:
    """exp turns sums into products."""
    show(exp(x + y) == exp(x) * exp(y))
    trigger(exp(x + y))
    axiom("exp_of_sum", x, y)


@lemma
def exp_negative(x: Real) -> None:
    """exp(-x) is the reciprocal of exp(x)."""
    show(exp(x) * exp(-x) == 1)
    trigger(exp(-x))
    exp_add(x, -x)
    axiom("exp_tangent", x + -x)
    exp_add(x + -x, x + -x)
    assert exp(x + -x) == exp(x + -x) * exp(x + -x)


@lemma
def exp_positive(x: Real) -> None:
    """exp is positive."""
    show(exp(x) > 0)
    trigger(exp(x))
    exp_negative(x)
    axiom("exp_tangent", x)
    axiom("exp_tangent", -x)


@lemma
def exp_above_line(x: Real) -> None:
    """exp lies above its tangent at 0, and meets it only there."""
    show(1 + x <= exp(x), (exp(x) == 1 + x) == (x == 0), (exp(x) < 1) == (x < 0))
    trigger(exp(x))
    exp_add(x / 2, x / 2)
    exp_negative(x)
    exp_positive(x)
    axiom("exp_tangent", x / 2)
    axiom("exp_tangent", -x)
    assert implies(x == 0, exp(x) == 1)
    assert implies(x != 0, exp(x) > 1 + x)


@lemma
def exp_increasing(x: Real, y: Real) -> None:
    """exp is strictly increasing."""
    show((x < y) == (exp(x) < exp(y)), (y < x) == (exp(y) < exp(x)))
    trigger(exp(x), exp(y))
    exp_add(x, y - x)
    exp_above_line(y - x)
    exp_positive(x)
    assert exp(y) == exp(x) * exp(y - x)


@lemma
def exp_log(x: Real) -> None:
    """exp undoes log."""
    given(positive=x > 0)
    show(exp(log(x)) == x)
    trigger(exp(log(x)))
    axiom("exp_of_log", x)


@lemma
def log_exp(x: Real) -> None:
    """log undoes exp."""
    show(log(exp(x)) == x)
    trigger(log(exp(x)))
    exp_log(exp(x))
    exp_increasing(log(exp(x)), x)


@lemma
def log_increasing(x: Real, y: Real) -> None:
    """log is strictly increasing."""
    given(positive=x > 0 and y > 0)
    show((x < y) == (log(x) < log(y)), (y < x) == (log(y) < log(x)))
    trigger(log(x), log(y))
    exp_log(x)
    exp_log(y)
    exp_increasing(log(x), log(y))


@lemma
def exp_against_log(x: Real, y: Real) -> None:
    """A comparison with exp(x) is one with log(y)."""
    given(positive=y > 0)
    show((exp(x) < y) == (x < log(y)), (y < exp(x)) == (log(y) < x))
    trigger(exp(x), log(y))
    exp_log(y)
    exp_increasing(x, log(y))


@lemma
def log_product(x: Real, y: Real) -> None:
    """log turns products into sums."""
    given(positive=x > 0 and y > 0)
    show(log(x * y) == log(x) + log(y))
    trigger(log(x * y))
    exp_log(x)
    exp_log(y)
    exp_add(log(x), log(y))
    assert exp(log(x) + log(y)) == x * y
    log_exp(log(x) + log(y))


@lemma
def log_below_line(x: Real) -> None:
    """log lies below its tangent at 1, and meets it only there."""
    given(positive=x > 0)
    show(log(x) <= x - 1, (log(x) == x - 1) == (x == 1), (log(x) < 0) == (x < 1))
    trigger(log(x))
    exp_log(x)
    exp_above_line(log(x))


@lemma
def log_reciprocal(x: Real) -> None:
    """The logarithm of a reciprocal changes sign."""
    given(positive=x > 0)
    show(log(1 / x) == -log(x))
    trigger(log(1 / x))
    log_product(x, 1 / x)
    assert x * (1 / x) == 1
    log_below_line(x * (1 / x))


@lemma
def power_as_exp(a: Real, b: Real) -> None:
    """A power of a positive number, through exp and log."""
    given(positive=a > 0)
    show(a**b == exp(b * log(a)))
    axiom("power_of_positive", a, b)


@lemma
def power_positive(a: Real, b: Real) -> None:
    """A power of a positive number is positive."""
    given(positive=a > 0)
    show(a**b > 0)
    trigger(a**b)
    power_as_exp(a, b)


@lemma
def power_next(a: Real, n: int) -> None:
    """One more factor."""
    given(defined=n >= 0 or a != 0)
    show(a ** (n + 1) == a * a**n)
    trigger(a ** (n + 1))
    axiom("power_step", a, n)


@lemma
def power_at_zero_and_one(a: Real, n: int) -> None:
    """The first two powers, for exponents that are known only to equal 0 or 1."""
    show(implies(n == 0, a**n == 1), implies(n == 1, a**n == a))
    trigger(a**n)
    if n == 0:
        axiom("power_zero", a, n)
    elif n == 1:
        axiom("power_zero", a, n - 1)
        power_next(a, n - 1)


@lemma
def power_of_zero(a: Real, b: Real) -> None:
    """A positive power of 0 is 0."""
    given(zero=a == 0, positive=b > 0)
    show(a**b == 0)
    trigger(a**b)
    axiom("power_of_zero", b)


@lemma
def power_add(a: Real, b: Real, c: Real) -> None:
    """Exponents add."""
    given(positive=a > 0)
    show(a ** (b + c) == a**b * a**c)
    trigger(a ** (b + c))
    power_as_exp(a, b)
    power_as_exp(a, c)
    power_as_exp(a, b + c)
    exp_add(b * log(a), c * log(a))


@lemma
def log_power(a: Real, b: Real) -> None:
    """An exponent comes out of a logarithm."""
    given(positive=a > 0)
    show(log(a**b) == b * log(a))
    trigger(log(a**b))
    power_as_exp(a, b)
    log_exp(b * log(a))


@lemma
def power_of_power(a: Real, b: Real, c: Real) -> None:
    """Exponents multiply."""
    given(positive=a > 0)
    show((a**b) ** c == a ** (b * c))
    trigger((a**b) ** c)
    power_as_exp(a**b, c)
    power_as_exp(a, b * c)
    log_power(a, b)
    assert c * log(a**b) == b * c * log(a)


@lemma
def power_of_product(a: Real, b: Real, c: Real) -> None:
    """A power of a product is the product of the powers."""
    given(positive=a > 0 and b > 0)
    show((a * b) ** c == a**c * b**c)
    trigger((a * b) ** c)
    power_as_exp(a * b, c)
    power_as_exp(a, c)
    power_as_exp(b, c)
    log_product(a, b)
    assert c * log(a * b) == c * log(a) + c * log(b)
    exp_add(c * log(a), c * log(b))


@lemma
def power_against_one(a: Real, b: Real) -> None:
    """Which side of 1 a power lies on."""
    given(positive=a > 0)
    show((a**b > 1) == ((a - 1) * b > 0), (a**b < 1) == ((a - 1) * b < 0))
    trigger(a**b)
    power_as_exp(a, b)
    exp_above_line(b * log(a))
    log_below_line(a)


@lemma
def power_monotone_in_exponent(a: Real, b: Real, c: Real) -> None:
    """A power grows with its exponent if the base is above 1, and falls if it is below."""
    given(positive=a > 0)
    show(
        (a**b < a**c) == ((a > 1 and b < c) or (a < 1 and c < b)),
        (a**c < a**b) == ((a > 1 and c < b) or (a < 1 and b < c)),
    )
    trigger(a**b, a**c)
    power_as_exp(a, b)
    power_as_exp(a, c)
    log_below_line(a)
    exp_increasing(b * log(a), c * log(a))


@lemma
def power_monotone_in_base(a: Real, b: Real, c: Real) -> None:
    """A power grows with its base if the exponent is positive, and falls if it is negative."""
    given(positive=a > 0 and b > 0)
    show(
        (a**c < b**c) == ((c > 0 and a < b) or (c < 0 and b < a)),
        (b**c < a**c) == ((c > 0 and b < a) or (c < 0 and a < b)),
    )
    trigger(a**c, b**c)
    power_as_exp(a, c)
    power_as_exp(b, c)
    log_increasing(a, b)
    exp_increasing(c * log(a), c * log(b))


@lemma
def log_root(x: Real) -> None:
    """A square root halves the logarithm."""
    given(positive=x > 0)
    show(log(sqrt(x)) == log(x) / 2)
    trigger(log(sqrt(x)))
    log_power(x, 1 / 2)


@lemma
def power_whole(a: int, n: int) -> None:
    """A natural power of an integer is an integer."""
    given(natural=n >= 0)
    show(floor(a**n) == a**n)
    trigger(a**n)
    for k in range(n):
        invariant(floor(a**k) == a**k)
        power_next(a, k)
        assert a ** (k + 1) == a * floor(a**k) == floor(a ** (k + 1))


@lemma
def factorial_next(n: int) -> None:
    """One more factor."""
    given(natural=n >= 0)
    show(factorial(n + 1) == (n + 1) * factorial(n))
    trigger(factorial(n + 1))
    axiom("factorial_step", n)


@lemma
def factorial_positive(n: int) -> None:
    """A factorial is at least 1, and is 1 at 0 and 1."""
    given(natural=n >= 0)
    show(factorial(n) >= 1, implies(n <= 1, factorial(n) == 1))
    trigger(factorial(n))
    for k in range(n):
        invariant(factorial(k) >= 1 and implies(k <= 1, factorial(k) == 1))
        factorial_next(k)
