"""Sums grouped by the value of a label, and mixtures within a group."""

from collections.abc import Callable

from claims.library.sums import sum_equal, sum_exchange, sum_monotone
from claims.notation import Real, example, given, lemma, show


@lemma
def sum_by_fibres(
    F: Callable[[int, int], Real], label: Callable[[int], int], r: int, n: int
) -> None:
    """A sum may be taken one fibre of a labelling at a time."""
    given(labelled=all(0 <= label(q) < r for q in range(n)))
    show(
        sum(F(q, label(q)) for q in range(n))
        == sum(sum(F(q, z) for q in range(n) if label(q) == z) for z in range(r))
    )
    example(F=lambda q, z: q + z, label=lambda q: q % 2, r=2, n=3)

    def part(q: int, z: int) -> Real:
        return F(q, z) if label(q) == z else 0

    for q in range(n):
        assert F(q, label(q)) == sum(part(q, z) for z in range(r))
    sum_equal(lambda q: F(q, label(q)), lambda q: sum(part(q, z) for z in range(r)), 0, n)
    sum_exchange(part, 0, n, 0, r)


@lemma
def mixture_at_most(w: Callable[[int], Real], f: Callable[[int], Real], c: Real, n: int) -> None:
    """A mixture of values is at most any upper bound of them."""
    given(law=all(w(j) >= 0 for j in range(n)) and sum(w(j) for j in range(n)) == 1)
    given(bounded=all(f(j) <= c for j in range(n)))
    show(sum(w(j) * f(j) for j in range(n)) <= c)
    example(w=lambda j: 1 / 2, f=lambda j: j, c=1, n=2)
    for j in range(n):
        assert w(j) * f(j) <= c * w(j)
    sum_monotone(lambda j: w(j) * f(j), lambda j: c * w(j), 0, n)
    assert sum(c * w(j) for j in range(n)) == c * sum(w(j) for j in range(n)) == c
