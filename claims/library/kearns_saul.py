"""The inequality of Kearns and Saul: a sharp Hoeffding's lemma for an event of chance 1/k."""

from claims.library.exp_log import (
    exp_above_line,
    exp_add,
    exp_log,
    exp_positive,
    log_below_line,
    log_exp,
    log_increasing,
    log_product,
)
from claims.notation import (
    Real,
    definition,
    derivative,
    every,
    example,
    exists,
    exp,
    given,
    implies,
    lemma,
    log,
    mean_value,
    proving,
    show,
)


@definition
def tanh_of_half(y: Real) -> Real:
    """tanh(y/2)."""
    return (exp(y) - 1) / (exp(y) + 1)


@definition
def tanh_chord(y: Real) -> Real:
    """The slope of the chord of tanh(y/2) from 0 to y ≥ 0."""
    return tanh_of_half(y) / y if y > 0 else 1 / 2


@definition
def variance_proxy(k: int) -> Real:
    """κ = (k - 2)/(k log(k - 1)), or 1/2 for k ≤ 2."""
    return tanh_chord(log(k - 1)) if k >= 2 else 1 / 2


@lemma
def sinh_above_line(y: Real) -> None:
    """y ≤ sinh y, multiplied by 2 exp y."""
    given(positive=y > 0)
    show(2 * y * exp(y) <= exp(y) ** 2 - 1)
    c = mean_value(lambda x: exp(x) ** 2 - 2 * x * exp(x), 0, y)
    exp_above_line(c)
    exp_positive(c)
    assert y * exp(c) * (exp(c) - 1 - c) >= 0


@lemma
def tanh_below_line(y: Real) -> None:
    """tanh(y/2) ≤ y/2, multiplied out."""
    given(positive=y > 0)
    show(2 * (exp(y) - 1) <= y * (exp(y) + 1))
    c = mean_value(lambda x: x * (exp(x) + 1) - 2 * exp(x), 0, y)
    exp_above_line(-c)
    exp_positive(c)
    exp_add(c, -c)
    assert (1 - c) * exp(c) <= 1
    assert y * (1 - (1 - c) * exp(c)) >= 0


@lemma
def tanh_chord_log_falls(x: Real, y: Real) -> None:
    """The logarithm of tanh(y/2)/y does not rise."""
    given(ordered=0 < x < y)
    show(log(exp(y) - 1) - log(exp(y) + 1) - log(y) <= log(exp(x) - 1) - log(exp(x) + 1) - log(x))
    exp_above_line(x)
    exp_above_line(y)
    c = mean_value(lambda s: log(exp(s) - 1) - log(exp(s) + 1) - log(s), x, y)
    sinh_above_line(c)
    exp_above_line(c)
    slope = exp(c) / (exp(c) - 1) - exp(c) / (exp(c) + 1) - 1 / c
    assert slope <= 0
    assert slope * (y - x) <= 0


@lemma
def log_tanh_chord(y: Real) -> None:
    """The logarithm of tanh(y/2)/y, taken apart."""
    given(positive=y > 0)
    chord = tanh_of_half(y) / y
    show(chord > 0, log(chord) == log(exp(y) - 1) - log(exp(y) + 1) - log(y))
    exp_above_line(y)
    assert tanh_of_half(y) > 0 and chord > 0
    assert chord * y == tanh_of_half(y) and tanh_of_half(y) * (exp(y) + 1) == exp(y) - 1
    log_product(chord, y)
    log_product(tanh_of_half(y), exp(y) + 1)


@lemma
def tanh_chord_falls(x: Real, y: Real) -> None:
    """The chords of tanh from the origin grow flatter."""
    given(ordered=0 <= x <= y)
    show(0 < tanh_chord(y) <= tanh_chord(x))
    exp_above_line(y)
    assert 0 < tanh_chord(y)
    if x < y:
        if x == 0:
            tanh_below_line(y)
            assert tanh_of_half(y) / y <= 1 / 2
        else:
            tanh_chord_log_falls(x, y)
            log_tanh_chord(x)
            log_tanh_chord(y)
            log_increasing(tanh_of_half(x) / x, tanh_of_half(y) / y)
            assert tanh_of_half(y) / y <= tanh_of_half(x) / x


@definition
def log_cosh_gap(y: Real, kappa: Real) -> Real:
    """log(2 cosh(y/2)) less the parabola κy²/4."""
    return log(1 + exp(y)) - y / 2 - kappa * y**2 / 4


@lemma
def log_cosh_gap_chord(x: Real, y: Real, kappa: Real) -> None:
    """The gap rises where the chord of tanh is steeper than κ."""
    given(ordered=0 <= x < y)
    c: Real = exists()
    show(
        x < c < y,
        log_cosh_gap(y, kappa) - log_cosh_gap(x, kappa)
        == (tanh_chord(c) - kappa) * c * (y - x) / 2,
    )
    s = mean_value(lambda v: log_cosh_gap(v, kappa), x, y)
    exp_positive(s)
    assert tanh_chord(s) * s == tanh_of_half(s)
    assert derivative(lambda v: log_cosh_gap(v, kappa), s) == (tanh_of_half(s) - kappa * s) / 2
    return s


@lemma
def log_cosh_gap_peaks(y: Real, a: Real, kappa: Real) -> None:
    """The gap is largest where the chord of tanh has slope κ."""
    given(nonnegative=a >= 0, touches=kappa == tanh_chord(a))
    show(log_cosh_gap(y, kappa) <= log_cosh_gap(a, kappa))
    example(y=1, a=0, kappa=1 / 2)
    for x in every(Real):
        with proving(implies(x >= 0, log_cosh_gap(x, kappa) <= log_cosh_gap(a, kappa))):
            if 0 <= x < a:
                before = log_cosh_gap_chord(x, a, kappa)
                tanh_chord_falls(before, a)
                assert (tanh_chord(before) - kappa) * before * (a - x) >= 0
            if a < x:
                after = log_cosh_gap_chord(a, x, kappa)
                tanh_chord_falls(a, after)
                assert (tanh_chord(after) - kappa) * after * (x - a) <= 0
    if y < 0:
        exp_positive(-y)
        exp_positive(y)
        exp_add(y, -y)
        log_product(exp(y), 1 + exp(-y))
        log_exp(y)
        assert exp(y) * (1 + exp(-y)) == 1 + exp(y)
        assert log_cosh_gap(y, kappa) == log_cosh_gap(-y, kappa) <= log_cosh_gap(a, kappa)


@lemma
def variance_proxy_bounds(k: int) -> None:
    """κ is positive, at most Hoeffding's 1/2, and at most 1/log k."""
    given(positive=k >= 1)
    kappa = variance_proxy(k)
    show(0 < kappa <= 1 / 2, kappa * log(k) <= 1, implies(k >= 2, kappa * log(k - 1) == 1 - 2 / k))
    if k >= 2:
        a = log(k - 1)
        exp_log(k - 1)
        assert a >= 0
        tanh_chord_falls(0, a)
        assert tanh_of_half(a) == 1 - 2 / k
        assert kappa * a == 1 - 2 / k
        log_product(k - 1, k / (k - 1))
        log_below_line(k / (k - 1))
        assert (k - 1) * (k / (k - 1)) == k
        assert log(k) - a <= k / (k - 1) - 1 <= 2 / k
        assert kappa * (log(k) - a) <= 2 / k
    else:
        assert log(k) == 0


@lemma
def kearns_saul(k: int, t: Real) -> None:
    """The log moment generating function of an event of chance 1/k is at most t/k + κt²/4."""
    given(positive=k >= 1)
    g = 1 + (exp(t) - 1) / k
    kappa = variance_proxy(k)
    show(g > 0, log(g) <= t / k + kappa * t**2 / 4)
    exp_positive(t)
    assert g > 0
    if k >= 2:
        a = log(k - 1)
        exp_log(k - 1)
        assert a >= 0
        variance_proxy_bounds(k)
        log_cosh_gap_peaks(t - a, a, kappa)
        exp_add(t - a, a)
        exp_positive(t - a)
        assert (k - 1) * (1 + exp(t - a)) == k * g
        log_product(k - 1, 1 + exp(t - a))
        log_product(k, g)
        assert log(1 + exp(t - a)) == log(g) + log(1 + exp(a)) - a
        assert log(g) <= t / 2 + kappa * t**2 / 4 - t * (kappa * a) / 2
        assert t * (kappa * a) == t * (1 - 2 / k)
    else:
        assert g == exp(t)
        log_exp(t)
        assert t / k == t
        assert kappa * t**2 >= 0
