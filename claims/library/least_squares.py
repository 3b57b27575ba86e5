"""Every linear system has a least-squares solution."""

from collections.abc import Callable

from claims.library.matrices import transpose_moves_across
from claims.library.sums import Terms, sum_equal, term_below_sum
from claims.notation import (
    Real,
    choose,
    definition,
    every,
    example,
    exists,
    given,
    implies,
    invariant,
    lemma,
    show,
)

Matrix = Callable[[int, int], Real]


@lemma
def squares_vanish(f: Terms, m: int) -> None:
    """A vector of length 0 is 0."""
    given(no_length=sum(f(t) ** 2 for t in range(m)) == 0)
    show(all(f(t) == 0 for t in range(m)))
    example(f=lambda t: 0, m=2)
    for t in range(m):
        term_below_sum(lambda s: f(s) ** 2, t, 0, m)
        assert f(t) == 0


@lemma
def projection_on_line(y: Terms, w: Terms, m: int) -> None:
    """Some multiple of w leaves of y only what is orthogonal to w."""
    c: Real = exists()
    show(sum(w(t) * (y(t) - c * w(t)) for t in range(m)) == 0)
    example(y=lambda t: t, w=lambda t: 1, m=3, c=1)
    square = sum(w(t) ** 2 for t in range(m))
    if square == 0:
        squares_vanish(w, m)
        sum_equal(lambda t: w(t) * y(t), lambda t: 0, 0, m)
        return 0
    return sum(w(t) * y(t) for t in range(m)) / square


@definition
def solves_normal_equations(A: Matrix, y: Terms, x: Terms, m: int, n: int) -> bool:
    """The residual y - Ax is orthogonal to each column of A, which has m rows and n columns."""
    return all(
        sum(A(t, j) * (y(t) - sum(A(t, i) * x(i) for i in range(n))) for t in range(m)) == 0
        for j in range(n)
    )


@lemma
def orthogonal_to_columns(A: Matrix, r: Terms, x: Terms, m: int, n: int) -> None:
    """What is orthogonal to each column of A is orthogonal to Ax."""
    given(orthogonal=all(sum(A(t, j) * r(t) for t in range(m)) == 0 for j in range(n)))
    show(sum(r(t) * sum(A(t, i) * x(i) for i in range(n)) for t in range(m)) == 0)
    example(A=lambda t, j: 1, r=lambda t: t - 1, x=lambda i: 1, m=3, n=1)
    transpose_moves_across(A, x, r, m, n)
    sum_equal(lambda j: x(j) * sum(A(t, j) * r(t) for t in range(m)), lambda j: 0, 0, n)


@lemma
def one_more_column(A: Matrix, y: Terms, p: Terms, q: Terms, m: int, n: int) -> None:
    """Gram and Schmidt's step: fit what n columns leave of y by what they leave of the next."""
    given(natural=n >= 0, fits_target=solves_normal_equations(A, y, p, m, n))
    given(fits_column=solves_normal_equations(A, lambda t: A(t, n), q, m, n))
    x: Terms = exists()
    show(solves_normal_equations(A, y, x, m, n + 1))
    example(A=lambda t, j: 1, y=lambda t: t, p=lambda i: 0, q=lambda i: 0, m=2, n=0)

    def r(t: int) -> Real:
        return y(t) - sum(A(t, i) * p(i) for i in range(n))

    def w(t: int) -> Real:
        return A(t, n) - sum(A(t, i) * q(i) for i in range(n))

    c = projection_on_line(r, w, m)

    def x(i: int) -> Real:
        return c if i == n else p(i) - c * q(i)

    def left(t: int) -> Real:
        return y(t) - sum(A(t, i) * x(i) for i in range(n + 1))

    for t in range(m):
        sum_equal(lambda i: A(t, i) * x(i), lambda i: A(t, i) * (p(i) - c * q(i)), 0, n)
        assert left(t) == r(t) - c * w(t)
    for j in range(n):
        assert sum(A(t, j) * r(t) for t in range(m)) == 0
        assert sum(A(t, j) * w(t) for t in range(m)) == 0
        assert sum(A(t, j) * (r(t) - c * w(t)) for t in range(m)) == 0
    orthogonal_to_columns(A, lambda t: r(t) - c * w(t), q, m, n)
    assert sum(A(t, n) * (r(t) - c * w(t)) for t in range(m)) == 0
    for j in range(n + 1):
        sum_equal(lambda t: A(t, j) * left(t), lambda t: A(t, j) * (r(t) - c * w(t)), 0, m)
        if j < n:
            assert sum(A(t, j) * (r(t) - c * w(t)) for t in range(m)) == 0
        else:
            sum_equal(lambda t: A(t, j) * left(t), lambda t: A(t, n) * (r(t) - c * w(t)), 0, m)
        assert sum(A(t, j) * left(t) for t in range(m)) == 0
    return x


@definition
def is_fit(A: Matrix, y: list[Real], x: list[Real], m: int, n: int) -> bool:
    """The list x solves the normal equations for the list y."""
    return (
        len(y) == m
        and len(x) == n
        and solves_normal_equations(A, lambda t: y[t], lambda i: x[i], m, n)
    )


@definition
def has_fit(A: Matrix, y: list[Real], m: int, n: int) -> bool:
    """The normal equations for y have a solution, if y has an entry for each row."""
    return implies(len(y) == m, any(is_fit(A, y, x, m, n) for x in every(list[Real])))


@lemma
def least_squares_exist(A: Matrix, y: list[Real], m: int, n: int) -> None:
    """The normal equations have a solution, whatever the rank of A."""
    given(sizes=len(y) == m and n >= 0)
    x: list[Real] = exists()
    show(is_fit(A, y, x, m, n))
    example(A=lambda t, j: 1, y=[0, 1, 2], m=3, n=1, x=[1])
    for b in every(list[Real]):
        nothing: list[Real] = []
        assert has_fit(A, b, m, 0)
    for k in range(n):
        invariant(all(has_fit(A, b, m, k) for b in every(list[Real])))
        column = [A(t, k) for t in range(m)]
        assert has_fit(A, column, m, k)
        q = choose(q for q in every(list[Real]) if is_fit(A, column, q, m, k))
        for b in every(list[Real]):
            if len(b) == m:
                assert has_fit(A, b, m, k)
                p = choose(p for p in every(list[Real]) if is_fit(A, b, p, m, k))
                longer = one_more_column(A, lambda t: b[t], lambda i: p[i], lambda i: q[i], m, k)
                fit = [longer(i) for i in range(k + 1)]
                assert is_fit(A, b, fit, m, k + 1)
                assert has_fit(A, b, m, k + 1)
            assert has_fit(A, b, m, k + 1)
    assert has_fit(A, y, m, n)
