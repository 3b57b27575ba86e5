"""Finite sums and products: linearity, order, exchange, telescoping and averaging."""

from collections.abc import Callable

from claims.notation import (
    Real,
    axiom,
    choose,
    example,
    exists,
    given,
    invariant,
    lemma,
    prod,
    show,
)

Terms = Callable[[int], Real]


@lemma
def sum_constant(c: Real, a: int, b: int) -> None:
    """A constant is counted once for each index."""
    show(sum(c for i in range(a, b)) == c * max(0, b - a))
    for n in range(a, b):
        invariant(sum(c for i in range(a, n)) == c * (n - a))


@lemma
def sum_linear(c: Real, f: Terms, g: Terms, a: int, b: int) -> None:
    """Summation is linear."""
    show(
        sum(c * f(i) + g(i) for i in range(a, b))
        == c * sum(f(i) for i in range(a, b)) + sum(g(i) for i in range(a, b))
    )
    for n in range(a, b):
        invariant(
            sum(c * f(i) + g(i) for i in range(a, n))
            == c * sum(f(i) for i in range(a, n)) + sum(g(i) for i in range(a, n))
        )


@lemma
def sum_monotone(f: Terms, g: Terms, a: int, b: int) -> None:
    """Inequalities can be summed."""
    given(termwise=all(f(i) <= g(i) for i in range(a, b)))
    show(sum(f(i) for i in range(a, b)) <= sum(g(i) for i in range(a, b)))
    example(f=lambda i: 0, g=lambda i: i, a=0, b=2)
    for n in range(a, b):
        invariant(sum(f(i) for i in range(a, n)) <= sum(g(i) for i in range(a, n)))


@lemma
def sum_equal(f: Terms, g: Terms, a: int, b: int) -> None:
    """Equations can be summed."""
    given(termwise=all(f(i) == g(i) for i in range(a, b)))
    show(sum(f(i) for i in range(a, b)) == sum(g(i) for i in range(a, b)))
    example(f=lambda i: i * i, g=lambda i: i, a=0, b=2)
    sum_monotone(f, g, a, b)
    sum_monotone(g, f, a, b)


@lemma
def sum_single(f: Terms, t: int, a: int, b: int) -> None:
    """A sum with one term that is not 0 is that term."""
    show(sum(f(i) for i in range(a, b) if i == t) == (f(t) if t in range(a, b) else 0))
    for n in range(a, b):
        invariant(sum(f(i) for i in range(a, n) if i == t) == (f(t) if t in range(a, n) else 0))


@lemma
def sum_strict(f: Terms, g: Terms, a: int, b: int) -> None:
    """Strict inequalities can be summed, if there is at least one."""
    given(nonempty=a < b, termwise=all(f(i) < g(i) for i in range(a, b)))
    show(sum(f(i) for i in range(a, b)) < sum(g(i) for i in range(a, b)))
    example(f=lambda i: 0, g=lambda i: 1, a=0, b=2)
    for n in range(a + 1, b):
        invariant(sum(f(i) for i in range(a, n)) < sum(g(i) for i in range(a, n)))


@lemma
def sum_nonnegative(f: Terms, a: int, b: int) -> None:
    """A sum of terms that are not negative is not negative."""
    given(termwise=all(f(i) >= 0 for i in range(a, b)))
    show(sum(f(i) for i in range(a, b)) >= 0)
    example(f=lambda i: i, a=0, b=2)
    sum_monotone(lambda i: 0, f, a, b)


@lemma
def sum_positive(f: Terms, a: int, b: int) -> None:
    """A sum of positive terms is positive, if there is at least one."""
    given(nonempty=a < b, termwise=all(f(i) > 0 for i in range(a, b)))
    show(sum(f(i) for i in range(a, b)) > 0)
    example(f=lambda i: 1, a=0, b=2)
    sum_strict(lambda i: 0, f, a, b)


@lemma
def sum_split(f: Terms, a: int, m: int, b: int) -> None:
    """A range can be cut in two."""
    given(between=a <= m <= b)
    show(
        sum(f(i) for i in range(a, b))
        == sum(f(i) for i in range(a, m)) + sum(f(i) for i in range(m, b))
    )
    example(f=lambda i: i, a=0, m=1, b=3)
    for n in range(m, b):
        invariant(
            sum(f(i) for i in range(a, n))
            == sum(f(i) for i in range(a, m)) + sum(f(i) for i in range(m, n))
        )


@lemma
def term_below_sum(f: Terms, t: int, a: int, b: int) -> None:
    """A sum of terms that are not negative is at least each of them."""
    given(inside=t in range(a, b), termwise=all(f(i) >= 0 for i in range(a, b)))
    show(f(t) <= sum(f(i) for i in range(a, b)))
    example(f=lambda i: i, t=1, a=0, b=3)
    sum_single(f, t, a, b)
    sum_monotone(lambda i: f(i) if i == t else 0, f, a, b)


@lemma
def sum_exchange(F: Callable[[int, int], Real], a: int, b: int, c: int, d: int) -> None:
    """A double sum can be taken in either order."""
    show(
        sum(F(i, j) for i in range(a, b) for j in range(c, d))
        == sum(F(i, j) for j in range(c, d) for i in range(a, b))
    )
    if b <= a:
        sum_equal(lambda j: sum(F(i, j) for i in range(a, b)), lambda j: 0, c, d)
    else:
        sum_equal(lambda j: sum(F(i, j) for i in range(a, a)), lambda j: 0, c, d)
        for n in range(a, b):
            invariant(
                sum(F(i, j) for i in range(a, n) for j in range(c, d))
                == sum(F(i, j) for j in range(c, d) for i in range(a, n))
            )
            sum_equal(
                lambda j: sum(F(i, j) for i in range(a, n + 1)),
                lambda j: sum(F(i, j) for i in range(a, n)) + F(n, j),
                c,
                d,
            )


@lemma
def sum_telescopes(f: Terms, a: int, b: int) -> None:
    """Successive differences add up to the whole difference."""
    given(forwards=a <= b)
    show(sum(f(i + 1) - f(i) for i in range(a, b)) == f(b) - f(a))
    example(f=lambda i: i * i, a=0, b=2)
    for n in range(a, b):
        invariant(sum(f(i + 1) - f(i) for i in range(a, n)) == f(n) - f(a))


@lemma
def sum_shift(f: Terms, s: int, a: int, b: int) -> None:
    """The index can be shifted."""
    show(sum(f(i + s) for i in range(a, b)) == sum(f(i) for i in range(a + s, b + s)))
    for n in range(a, b):
        invariant(sum(f(i + s) for i in range(a, n)) == sum(f(i) for i in range(a + s, n + s)))
        axiom("sum_step", f, a + s, n + s)


@lemma
def some_term_at_most_mean(f: Terms, a: int, b: int) -> None:
    """The averaging argument: some term is at most the mean."""
    given(nonempty=a < b)
    j: int = exists()
    show(j in range(a, b), (b - a) * f(j) <= sum(f(i) for i in range(a, b)))
    example(f=lambda i: i, a=0, b=2)
    least = choose(j for j in range(a, b) if f(j) == min(f(i) for i in range(a, b)))
    sum_monotone(lambda i: f(least), f, a, b)
    return least


@lemma
def some_term_at_least_mean(f: Terms, a: int, b: int) -> None:
    """The averaging argument: some term is at least the mean."""
    given(nonempty=a < b)
    j: int = exists()
    show(j in range(a, b), (b - a) * f(j) >= sum(f(i) for i in range(a, b)))
    example(f=lambda i: i, a=0, b=2)
    greatest = some_term_at_most_mean(lambda i: -f(i), a, b)
    return greatest


@lemma
def prod_equal(f: Terms, g: Terms, a: int, b: int) -> None:
    """Equations can be multiplied."""
    given(termwise=all(f(i) == g(i) for i in range(a, b)))
    show(prod(f(i) for i in range(a, b)) == prod(g(i) for i in range(a, b)))
    example(f=lambda i: i * i, g=lambda i: i, a=0, b=2)
    for n in range(a, b):
        invariant(prod(f(i) for i in range(a, n)) == prod(g(i) for i in range(a, n)))


@lemma
def prod_positive(f: Terms, a: int, b: int) -> None:
    """A product of positive factors is positive."""
    given(termwise=all(f(i) > 0 for i in range(a, b)))
    show(prod(f(i) for i in range(a, b)) > 0)
    example(f=lambda i: i, a=1, b=3)
    for n in range(a, b):
        invariant(prod(f(i) for i in range(a, n)) > 0)
        assert f(n) > 0


@lemma
def prod_nonnegative(f: Terms, a: int, b: int) -> None:
    """A product of factors that are not negative is not negative."""
    given(termwise=all(f(i) >= 0 for i in range(a, b)))
    show(prod(f(i) for i in range(a, b)) >= 0)
    example(f=lambda i: i, a=0, b=3)
    for n in range(a, b):
        invariant(prod(f(i) for i in range(a, n)) >= 0)
        assert f(n) >= 0


@lemma
def prod_monotone(f: Terms, g: Terms, a: int, b: int) -> None:
    """Inequalities between factors that are not negative can be multiplied."""
    given(termwise=all(0 <= f(i) <= g(i) for i in range(a, b)))
    show(prod(f(i) for i in range(a, b)) <= prod(g(i) for i in range(a, b)))
    example(f=lambda i: 1, g=lambda i: i, a=1, b=3)
    for n in range(a, b):
        invariant(0 <= prod(f(i) for i in range(a, n)) <= prod(g(i) for i in range(a, n)))
        assert 0 <= f(n) <= g(n)
