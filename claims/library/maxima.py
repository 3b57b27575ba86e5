"""The largest and the smallest value of a function on a range."""

from collections.abc import Callable

from claims.notation import Real, axiom, choose, example, exists, given, lemma, show


@lemma
def term_below_max(f: Callable[[int], Real], t: int, a: int, b: int) -> None:
    """No value exceeds the maximum."""
    given(in_range=a <= t < b)
    show(f(t) <= max(f(i) for i in range(a, b)))
    example(f=lambda i: i, t=1, a=0, b=3)
    axiom("max_bounds", f, a, b)


@lemma
def term_above_min(f: Callable[[int], Real], t: int, a: int, b: int) -> None:
    """No value is below the minimum."""
    given(in_range=a <= t < b)
    show(min(f(i) for i in range(a, b)) <= f(t))
    example(f=lambda i: i, t=1, a=0, b=3)
    term_below_max(lambda i: -f(i), t, a, b)


@lemma
def argmax(f: Callable[[int], Real], a: int, b: int) -> None:
    """The maximum is attained."""
    given(nonempty=a < b)
    j: int = exists()
    show(a <= j < b, f(j) == max(f(i) for i in range(a, b)))
    example(f=lambda i: i, a=0, b=3, j=2)
    axiom("max_attained", f, a, b)
    best = choose(t for t in range(a, b) if f(t) == max(f(i) for i in range(a, b)))
    return best


@lemma
def argmin(f: Callable[[int], Real], a: int, b: int) -> None:
    """The minimum is attained."""
    given(nonempty=a < b)
    j: int = exists()
    show(a <= j < b, f(j) == min(f(i) for i in range(a, b)))
    example(f=lambda i: i, a=0, b=3, j=0)
    best = argmax(lambda i: -f(i), a, b)
    return best


@lemma
def max_at_most(f: Callable[[int], Real], c: Real, a: int, b: int) -> None:
    """An upper bound of every value bounds the maximum."""
    given(nonempty=a < b, bounded=all(f(i) <= c for i in range(a, b)))
    show(max(f(i) for i in range(a, b)) <= c)
    example(f=lambda i: i, c=2, a=0, b=3)
    j = argmax(f, a, b)
    assert f(j) <= c


@lemma
def min_at_least(f: Callable[[int], Real], c: Real, a: int, b: int) -> None:
    """A lower bound of every value bounds the minimum."""
    given(nonempty=a < b, bounded=all(f(i) >= c for i in range(a, b)))
    show(min(f(i) for i in range(a, b)) >= c)
    example(f=lambda i: i, c=0, a=0, b=3)
    j = argmin(f, a, b)
    assert f(j) >= c


@lemma
def max_monotone(
    f: Callable[[int], Real], g: Callable[[int], Real], c: Real, a: int, b: int
) -> None:
    """If no value rises by more than c, neither does the maximum."""
    given(nonempty=a < b, below=all(f(i) <= g(i) + c for i in range(a, b)))
    show(max(f(i) for i in range(a, b)) <= max(g(i) for i in range(a, b)) + c)
    example(f=lambda i: i, g=lambda i: 1, c=1, a=0, b=3)
    j = argmax(f, a, b)
    term_below_max(g, j, a, b)
    assert f(j) <= g(j) + c


@lemma
def min_monotone(
    f: Callable[[int], Real], g: Callable[[int], Real], c: Real, a: int, b: int
) -> None:
    """If no value rises by more than c, neither does the minimum."""
    given(nonempty=a < b, below=all(f(i) <= g(i) + c for i in range(a, b)))
    show(min(f(i) for i in range(a, b)) <= min(g(i) for i in range(a, b)) + c)
    example(f=lambda i: i, g=lambda i: 1, c=1, a=0, b=3)
    j = argmin(g, a, b)
    term_above_min(f, j, a, b)
    assert f(j) <= g(j) + c
