"""Changing the range of a finite sum: backwards, and by a condition on the index."""

from claims.library.sums import Terms, sum_split
from claims.notation import axiom, example, given, invariant, lemma, show


@lemma
def sum_reversed(f: Terms, s: int, a: int, b: int) -> None:
    """A sum can be taken backwards."""
    show(sum(f(s - i) for i in range(a, b)) == sum(f(i) for i in range(s + 1 - b, s + 1 - a)))
    for n in range(a, b):
        invariant(
            sum(f(s - i) for i in range(a, n)) == sum(f(i) for i in range(s + 1 - n, s + 1 - a))
        )
        sum_split(f, s - n, s + 1 - n, s + 1 - a)
        axiom("sum_step", f, s - n, s - n)
        axiom("sum_empty", f, s - n, s - n)


@lemma
def sum_within(f: Terms, a: int, c: int, d: int, b: int) -> None:
    """A sum over a part of a range is the sum over all of it of the terms that lie in the part."""
    given(inside=a <= c and d <= b)
    show(sum(f(i) for i in range(c, d)) == sum(f(i) for i in range(a, b) if c <= i and i < d))
    example(f=lambda i: i, a=0, c=1, d=3, b=4)
    for n in range(a, b):
        invariant(
            sum(f(i) for i in range(c, min(n, d)))
            == sum(f(i) for i in range(a, n) if c <= i and i < d)
        )
        if c <= n:
            axiom("sum_step", f, c, n)
