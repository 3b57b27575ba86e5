"""Hoeffding's lemma and inequality, and the tails and maxima of sub-Gaussian variables."""

from claims.library.concentration import exp_below_unit_chord, hoeffding_for_a_coin
from claims.library.elementary import exp_below_chord
from claims.library.exp_log import exp_add, exp_log
from claims.library.expectation import Family, exp_of_terms, integrable_below, same_expectation
from claims.library.maxima import argmax
from claims.library.moments import jensen_for_exp
from claims.library.sums import Terms, prod_monotone, term_below_sum
from claims.library.tails import chernoff_bound
from claims.notation import (
    E,
    Event,
    P,
    RandomVariable,
    Real,
    almost_surely,
    axiom,
    definition,
    every,
    example,
    exp,
    given,
    implies,
    independent,
    integrable,
    invariant,
    lemma,
    log,
    prod,
    show,
    sqrt,
)


@lemma
def prod_below_exp_of_sum(f: Terms, c: Terms, a: int, b: int) -> None:
    """Exponential bounds on the factors multiply."""
    given(termwise=all(0 <= f(i) <= exp(c(i)) for i in range(a, b)))
    show(prod(f(i) for i in range(a, b)) <= exp(sum(c(i) for i in range(a, b))))
    example(f=lambda i: 0, c=lambda i: 0, a=0, b=1)
    prod_monotone(f, lambda i: exp(c(i)), a, b)
    exp_of_terms(c, a, b)


@lemma
def prod_below_power(f: Terms, c: Real, a: int, b: int) -> None:
    """A common bound on the factors gives a power."""
    given(forwards=a <= b, termwise=all(0 <= f(i) <= c for i in range(a, b)))
    show(prod(f(i) for i in range(a, b)) <= c ** (b - a))
    example(f=lambda i: 0, c=1, a=0, b=1)
    for n in range(a, b):
        invariant(0 <= prod(f(i) for i in range(a, n)) <= c ** (n - a))
        assert 0 <= f(n) <= c
        axiom("power_step", c, n - a)
        assert c ** (n + 1 - a) == c * c ** (n - a)


@lemma
def prod_is_power(f: Terms, c: Real, a: int, b: int) -> None:
    """Equal factors give a power."""
    given(forwards=a <= b, termwise=all(f(i) == c for i in range(a, b)))
    show(prod(f(i) for i in range(a, b)) == c ** (b - a))
    example(f=lambda i: 1, c=1, a=0, b=1)
    for n in range(a, b):
        invariant(prod(f(i) for i in range(a, n)) == c ** (n - a))
        axiom("power_step", c, n - a)
        assert f(n) == c and c ** (n + 1 - a) == c * c ** (n - a)


@lemma
def hoeffding_by_width(X: RandomVariable, a: Real, c: Real) -> None:
    """Hoeffding's lemma at s = 1, for a range of width c."""
    given(bounded=a <= X <= a + c)
    show(E(exp(X)) <= exp(E(X) + c**2 / 8))
    example(probabilities=[1 / 2, 1 / 2], X=[0, 1], a=0, c=1)
    assert a <= E(X) <= a + c
    if c == 0:
        assert exp(X) == exp(E(X) + c**2 / 8)
    else:
        p = (E(X) - a) / c
        with almost_surely():
            exp_below_unit_chord(c, X / c, a / c)
            assert c * (X / c) == X and c * (a / c) == a
            assert exp(X) <= exp(a) * (1 + (X / c - a / c) * (exp(c) - 1))
        assert E(exp(X)) <= exp(a) * (1 - p + p * exp(c))
        hoeffding_for_a_coin(p, c)
        assert E(exp(X)) <= exp(a) * exp(p * c + c**2 / 8)
        exp_add(a, p * c + c**2 / 8)
        assert a + (p * c + c**2 / 8) == E(X) + c**2 / 8


@lemma
def hoeffding_for_a_line(
    Y: RandomVariable, X: RandomVariable, s: Real, d: Real, a: Real, b: Real
) -> None:
    """Hoeffding's lemma, for any exponent that is linear in X."""
    given(line=Y == s * X + d, bounded=a <= X <= b)
    show(E(exp(Y)) <= exp(s * E(X) + d + s**2 * (b - a) ** 2 / 8))
    example(probabilities=[1 / 2, 1 / 2], Y=[0, 1], X=[0, 1], s=1, d=0, a=0, b=1)
    width = abs(s) * (b - a)
    hoeffding_by_width(Y, s * (a if s >= 0 else b) + d, width)
    assert E(Y) + width**2 / 8 == s * E(X) + d + s**2 * (b - a) ** 2 / 8


@lemma
def moment_below_chord(
    Y: RandomVariable, X: RandomVariable, s: Real, d: Real, a: Real, b: Real
) -> None:
    """An exponential moment is largest when all the probability is at the ends of the range."""
    given(line=Y == s * X + d, bounded=a <= X <= b, wide=a < b)
    low = exp(s * a + d)
    high = exp(s * b + d)
    show(E(exp(Y)) <= ((b - E(X)) * low + (E(X) - a) * high) / (b - a))
    example(probabilities=[1 / 2, 1 / 2], Y=[0, 1], X=[0, 1], s=1, d=0, a=0, b=1)
    with almost_surely():
        if s > 0:
            exp_below_chord(Y, s * a + d, s * b + d)
        elif s < 0:
            exp_below_chord(Y, s * b + d, s * a + d)
        else:
            assert exp(Y) == low == high
        assert (b - a) * exp(Y) <= (b - X) * low + (X - a) * high
    assert (b - a) * E(exp(Y)) <= (b - E(X)) * low + (E(X) - a) * high


@lemma
def hoeffding_lemma(X: RandomVariable, a: Real, b: Real, s: Real) -> None:
    """Hoeffding's lemma."""
    given(bounded=a <= X <= b)
    show(E(exp(s * (X - E(X)))) <= exp(s**2 * (b - a) ** 2 / 8))
    example(probabilities=[1 / 2, 1 / 2], X=[0, 1], a=0, b=1, s=1)


@definition
def sub_gaussian(X: RandomVariable, v: Real) -> bool:
    """The exponential moments of X are at most those of a centred Gaussian with variance v."""
    return all(integrable(exp(s * X)) and E(exp(s * X)) <= exp(s**2 * v / 2) for s in every(Real))


@lemma
def sub_gaussian_tail(X: RandomVariable, v: Real, t: Real) -> None:
    """A sub-Gaussian variable has a Gaussian tail."""
    given(light=sub_gaussian(X, v), spread=v > 0, sign=t >= 0)
    show(P(X >= t) <= exp(-(t**2) / (2 * v)))
    example(probabilities=[1], X=[0], v=1, t=1)
    s = t / v
    chernoff_bound(X, t, s)
    assert P(X >= t) <= exp(-s * t) * exp(s**2 * v / 2)
    exp_add(-s * t, s**2 * v / 2)
    assert -s * t + s**2 * v / 2 == -(t**2) / (2 * v)


@lemma
def sub_gaussian_sum(X: Family, v: Terms, a: int, b: int) -> None:
    """A sum of independent sub-Gaussian variables is sub-Gaussian."""
    given(apart=independent(X(i) for i in range(a, b)))
    given(light=all(sub_gaussian(X(i), v(i)) for i in range(a, b)))
    total = sum(X(i) for i in range(a, b))
    show(sub_gaussian(total, sum(v(i) for i in range(a, b))))
    example(probabilities=[1], X=lambda i: [0], v=lambda i: 1, a=0, b=1)
    for s in every(Real):
        assert integrable(exp(s * total))
        assert E(exp(s * total)) == prod(E(exp(s * X(i))) for i in range(a, b))
        prod_below_exp_of_sum(lambda i: E(exp(s * X(i))), lambda i: s**2 * v(i) / 2, a, b)
        proxy = sum(v(i) for i in range(a, b))
        assert integrable(exp(s * total)) and E(exp(s * total)) <= exp(s**2 * proxy / 2)


@lemma
def sub_gaussian_multiple(X: RandomVariable, c: Real, v: Real) -> None:
    """A multiple of a sub-Gaussian variable is sub-Gaussian."""
    given(light=sub_gaussian(X, v))
    show(sub_gaussian(c * X, c**2 * v))
    example(probabilities=[1], X=[0], c=1, v=1)
    for s in every(Real):
        assert E(exp(s * c * X)) <= exp((s * c) ** 2 * v / 2)
        same_expectation(exp(s * (c * X)), exp(s * c * X))
        assert integrable(exp(s * (c * X))) and E(exp(s * (c * X))) <= exp(s**2 * (c**2 * v) / 2)


@lemma
def hoeffding_as_proxy(X: RandomVariable, c: Real, a: Real, b: Real) -> None:
    """By Hoeffding's lemma, any multiple of a bounded variable is sub-Gaussian about its mean."""
    given(bounded=a <= X <= b)
    show(sub_gaussian(c * (X - E(X)), c**2 * ((b - a) ** 2 / 4)))
    example(probabilities=[1], X=[0], c=1, a=0, b=1)
    assert sub_gaussian(X - E(X), (b - a) ** 2 / 4)
    sub_gaussian_multiple(X - E(X), c, (b - a) ** 2 / 4)


@lemma
def gaussian_tail_of_event(B: Event, X: RandomVariable, v: Real, t: Real, z: Real) -> None:
    """A Gaussian tail, for any event on which X is large and any exponent that is small enough."""
    given(light=sub_gaussian(X, v), far=almost_surely(implies(B, X >= t)))
    given(sign=t >= 0, spread=v > 0, exponent=2 * v * z <= t**2)
    show(P(B) <= exp(-z))
    example(probabilities=[1], B=[False], X=[0], v=1, t=1, z=0)
    sub_gaussian_tail(X, v, t)
    assert -(t**2) / (2 * v) <= -z
    assert P(B) <= P(X >= t)


@lemma
def hoeffding_inequality(X: Family, a: Terms, b: Terms, n: int, t: Real) -> None:
    """Hoeffding's inequality, for n independent variables, each in its own range."""
    spread = sum((b(i) - a(i)) ** 2 for i in range(n))
    given(apart=independent(X(i) for i in range(n)))
    given(bounded=all(a(i) <= X(i) <= b(i) for i in range(n)), sign=t >= 0, wide=spread > 0)
    S = sum(X(i) for i in range(n))
    show(P(S - E(S) >= t) <= exp(-2 * t**2 / spread))
    example(
        probabilities=[1 / 2, 1 / 2], X=lambda i: [0, 1], a=lambda i: 0, b=lambda i: 1, n=1, t=1 / 2
    )
    for i in range(n):
        hoeffding_as_proxy(X(i), 1, a(i), b(i))
    sub_gaussian_sum(lambda i: X(i) - E(X(i)), lambda i: (b(i) - a(i)) ** 2 / 4, 0, n)
    deviation = sum(X(i) - E(X(i)) for i in range(n))
    proxy = sum((b(i) - a(i)) ** 2 / 4 for i in range(n))
    assert S - E(S) == deviation and proxy == spread / 4
    gaussian_tail_of_event(S - E(S) >= t, deviation, proxy, t, 2 * t**2 / spread)


@lemma
def best_rate(m: Real, c: Real, v: Real) -> None:
    """The best choice of s in a bound of Chernoff's kind."""
    given(sign=c >= 0, each=all(s * m <= c + s**2 * v / 2 for s in every(Real)))
    show(v * c >= 0, m <= sqrt(2 * v * c))
    example(m=0, c=0, v=0)
    s = m / v if v > 0 else (c + 1) / m if m != 0 else 2 - 2 * c / v
    assert s * m <= c + s**2 * v / 2
    assert v >= 0 and m**2 <= 2 * v * c


@lemma
def maximum_by_moments(X: Family, s: Real, c: Real, a: int, b: int) -> None:
    """The expected maximum of variables with one bounded exponential moment."""
    given(some=a < b, positive=s > 0, bounded=all(E(exp(s * X(i))) <= c for i in range(a, b)))
    largest = max(X(i) for i in range(a, b))
    given(room=c > 0)
    show(E(largest) <= (log(b - a) + log(c)) / s)
    example(probabilities=[1], X=lambda i: [0], s=1, c=1, a=0, b=2)
    total = sum(exp(s * X(i)) for i in range(a, b))
    with almost_surely():
        j = argmax(lambda i: X(i), a, b)
        term_below_sum(lambda i: exp(s * X(i)), j, a, b)
        assert exp(s * largest) <= total
    integrable_below(exp(s * largest), total)
    jensen_for_exp(s * largest)
    assert E(exp(s * largest)) <= sum(E(exp(s * X(i))) for i in range(a, b)) <= (b - a) * c
    assert E(s * largest) == s * E(largest)
    assert exp(s * E(largest)) <= (b - a) * c
    assert s * E(largest) <= log((b - a) * c) == log(b - a) + log(c)


@lemma
def expected_maximum(X: Family, v: Real, a: int, b: int) -> None:
    """The expected maximum of n sub-Gaussian variables, which need not be independent."""
    n = b - a
    given(some=a < b, light=all(sub_gaussian(X(i), v) for i in range(a, b)))
    largest = max(X(i) for i in range(a, b))
    show(integrable(largest), E(largest) <= sqrt(2 * v * log(n)))
    example(probabilities=[1], X=lambda i: [0], v=1, a=0, b=2)
    for i in range(a, b):
        integrable_below(X(i), exp(1 * X(i)) + exp(-1 * X(i)))
    for s in every(Real):
        total = sum(exp(s * X(i)) for i in range(a, b))
        with almost_surely():
            j = argmax(lambda i: X(i), a, b)
            term_below_sum(lambda i: exp(s * X(i)), j, a, b)
            assert exp(s * largest) <= total
        integrable_below(exp(s * largest), total)
        jensen_for_exp(s * largest)
        moments = sum(E(exp(s * X(i))) for i in range(a, b))
        assert E(exp(s * largest)) <= moments <= n * exp(s**2 * v / 2)
        assert E(s * largest) == s * E(largest)
        exp_log(n)
        exp_add(log(n), s**2 * v / 2)
        assert exp(s * E(largest)) <= exp(log(n) + s**2 * v / 2)
        assert s * E(largest) <= log(n) + s**2 * v / 2
    best_rate(E(largest), log(n), v)
