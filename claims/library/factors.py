"""Taking a finite product apart."""

from collections.abc import Callable

from claims.library.exp_log import exp_add, power_next
from claims.notation import Real, axiom, example, exp, given, invariant, lemma, prod, show


@lemma
def factor_out(f: Callable[[int], Real], g: Callable[[int], Real], t: int, a: int, b: int) -> None:
    """A product is one factor times the others, which may be read from another function."""
    given(in_range=a <= t < b, agree=all(f(i) == g(i) for i in range(a, b) if i != t))
    show(prod(f(i) for i in range(a, b)) == f(t) * prod(1 if i == t else g(i) for i in range(a, b)))
    example(f=lambda i: i, g=lambda i: i, t=2, a=1, b=4)

    def whole(n: int) -> Real:
        return prod(f(i) for i in range(a, n))

    def other(i: int) -> Real:
        return 1 if i == t else g(i)

    def others(n: int) -> Real:
        return prod(other(i) for i in range(a, n))

    axiom("prod_empty", f, a, a)
    axiom("prod_empty", other, a, a)
    for n in range(a, b):
        invariant(whole(n) == (f(t) * others(n) if t < n else others(n)))
        axiom("prod_step", f, a, n)
        axiom("prod_step", other, a, n)
        assert n == t or f(n) == g(n)


@lemma
def prod_of_exponentials(f: Callable[[int], Real], a: int, b: int) -> None:
    """A product of exponentials is the exponential of the sum."""
    given(ordered=a <= b)
    show(prod(exp(f(i)) for i in range(a, b)) == exp(sum(f(i) for i in range(a, b))))
    example(f=lambda i: 0, a=0, b=3)

    def factor(i: int) -> Real:
        return exp(f(i))

    axiom("prod_empty", factor, a, a)
    assert sum(f(i) for i in range(a, a)) == 0
    for n in range(a, b):
        invariant(prod(exp(f(i)) for i in range(a, n)) == exp(sum(f(i) for i in range(a, n))))
        axiom("prod_step", factor, a, n)
        axiom("sum_step", f, a, n)
        exp_add(sum(f(i) for i in range(a, n)), f(n))


@lemma
def prod_constant(c: Real, a: int, b: int) -> None:
    """A product of equal factors is a power."""
    given(ordered=a <= b)
    show(prod(c for i in range(a, b)) == c ** (b - a))
    example(c=2, a=0, b=3)
    for n in range(a, b):
        invariant(prod(c for i in range(a, n)) == c ** (n - a))
        power_next(c, n - a)


@lemma
def prod_times(f: Callable[[int], Real], g: Callable[[int], Real], a: int, b: int) -> None:
    """A product of products can be taken apart."""
    show(
        prod(f(i) * g(i) for i in range(a, b))
        == prod(f(i) for i in range(a, b)) * prod(g(i) for i in range(a, b))
    )
    for n in range(a, b):
        invariant(
            prod(f(i) * g(i) for i in range(a, n))
            == prod(f(i) for i in range(a, n)) * prod(g(i) for i in range(a, n))
        )
