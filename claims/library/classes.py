"""Finite sets that are given by a condition can be numbered."""

from collections.abc import Callable

from claims.library.digits import triples_can_be_numbered
from claims.notation import (
    choose,
    definition,
    every,
    example,
    exists,
    given,
    implies,
    invariant,
    lemma,
    maps,
    shape,
    show,
)


@definition
def numbers_classes(same: Callable[[int, int], bool], label: list[int], c: int, n: int) -> bool:
    """The labels 0, ..., c - 1 are all used, and two of n points share one if they are `same`."""
    return (
        c >= 0
        and label in maps(n, c)
        and all(any(label[i] == a for i in range(n)) for a in range(c))
        and all((label[i] == label[j]) == same(i, j) for i in range(n) for j in range(n))
    )


@definition
def is_equivalence(same: Callable[[int, int], bool], n: int) -> bool:
    """The relation is reflexive on n points, and related points are related to the same ones."""
    return all(same(i, i) for i in range(n)) and all(
        implies(same(i, j), same(i, k) == same(j, k) and same(k, i) == same(k, j))
        for i in range(n)
        for j in range(n)
        for k in range(n)
    )


@lemma
def one_more_point(same: Callable[[int, int], bool], label: list[int], c: int, n: int) -> None:
    """A new point joins a class, or starts one."""
    given(equivalence=is_equivalence(same, n + 1), numbered=numbers_classes(same, label, c, n))
    more: int = exists()
    longer: list[int] = exists()
    show(numbers_classes(same, longer, more, n + 1))
    example(same=lambda i, j: i == j, label=[0], c=1, n=1, more=2, longer=[0, 1])
    assert same(n, n)
    if any(same(n, i) for i in range(n)):
        peer = choose(i for i in range(n) if same(n, i))
        joined = [label[peer] if i == n else label[i] for i in range(n + 1)]
        for a in range(c):
            holder = choose(i for i in range(n) if label[i] == a)
            assert joined[holder] == a
            assert any(joined[i] == a for i in range(n + 1))
        for i in range(n):
            assert same(n, i) == same(peer, i) and same(i, n) == same(i, peer)
        return c, joined
    else:
        apart = [c if i == n else label[i] for i in range(n + 1)]
        for a in range(c + 1):
            if a < c:
                holder = choose(i for i in range(n) if label[i] == a)
                assert apart[holder] == a
                assert any(apart[i] == a for i in range(n + 1))
            else:
                last = n
                assert any(apart[i] == a for i in range(n + 1))
        for i in range(n):
            assert same(i, i) and not same(n, i) and not same(i, n)
        return c + 1, apart


@lemma
def classes_can_be_numbered(same: Callable[[int, int], bool], n: int) -> None:
    """The classes of an equivalence on n points can be numbered from 0."""
    given(natural=n >= 0, equivalence=is_equivalence(same, n))
    c: int = exists()
    label: list[int] = exists()
    show(numbers_classes(same, label, c, n))
    example(same=lambda i, j: i == j, n=2, c=2, label=[0, 1])
    none = 0
    empty: list[int] = []
    assert numbers_classes(same, empty, none, 0)
    for k in range(n):
        invariant(any(numbers_classes(same, f, c, k) for c in every(int) for f in every(list[int])))
        count = choose(
            c for c in every(int) if any(numbers_classes(same, f, c, k) for f in every(list[int]))
        )
        so_far = choose(f for f in every(list[int]) if numbers_classes(same, f, count, k))
        one_more_point(same, so_far, count, k)


@definition
def is_row(listed: list[list[int]], a: int, b: int, c: int) -> bool:
    """Some row of a table with three columns is a, b, c."""
    return any(
        listed[r][0] == a and listed[r][1] == b and listed[r][2] == c for r in range(len(listed))
    )


@definition
def lists_triples(holds: Callable[[int, int, int], bool], listed: list[list[int]], T: int) -> bool:
    """The rows are the triples from range(T) that meet the condition, perhaps with repeats."""
    return (
        shape(listed)[1] == 3
        and all(holds(listed[r][0], listed[r][1], listed[r][2]) for r in range(len(listed)))
        and all(
            is_row(listed, a, b, c)
            for a in range(T)
            for b in range(T)
            for c in range(T)
            if holds(a, b, c)
        )
    )


@lemma
def triples_can_be_listed(holds: Callable[[int, int, int], bool], T: int) -> None:
    """The triples that meet a condition are the rows of some table."""
    listed: list[list[int]] = exists()
    show(lists_triples(holds, listed, T))
    example(holds=lambda a, b, c: a < b == c, T=2, listed=[[0, 1, 1]])
    if any(holds(a, b, c) for a in range(T) for b in range(T) for c in range(T)):
        x = choose(a for a in range(T) if any(holds(a, b, c) for b in range(T) for c in range(T)))
        y = choose(b for b in range(T) if any(holds(x, b, c) for c in range(T)))
        z = choose(c for c in range(T) if holds(x, y, c))
        listed = [
            [
                [u // T // T, u // T % T, u % T][i]
                if holds(u // T // T, u // T % T, u % T)
                else [x, y, z][i]
                for i in range(3)
            ]
            for u in range(T * T * T)
        ]
        assert len(listed) == T * T * T
        for a in range(T):
            for b in range(T):
                for c in range(T):
                    if holds(a, b, c):
                        triples_can_be_numbered(a, b, c, T)
                        u = (a * T + b) * T + c
                        assert listed[u][0] == a and listed[u][1] == b and listed[u][2] == c
                        assert is_row(listed, a, b, c)
        return listed
    return [[0 for i in range(3)] for u in range(0)]
