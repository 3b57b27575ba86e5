"""Products of matrices and vectors, written as sums."""

from collections.abc import Callable

from claims.library.sums import sum_equal, sum_exchange
from claims.notation import Real, example, given, lemma, show


@lemma
def transpose_moves_across(
    A: Callable[[int, int], Real],
    x: Callable[[int], Real],
    y: Callable[[int], Real],
    m: int,
    n: int,
) -> None:
    """For a matrix A with m rows and n columns, x·Aᵀy = y·Ax."""
    show(
        sum(x(i) * sum(A(t, i) * y(t) for t in range(m)) for i in range(n))
        == sum(y(t) * sum(A(t, i) * x(i) for i in range(n)) for t in range(m))
    )
    example(A=lambda t, i: t + i, x=lambda i: 1, y=lambda t: t, m=2, n=2)
    sum_exchange(lambda i, t: x(i) * A(t, i) * y(t), 0, n, 0, m)


@lemma
def orthonormal_combination(
    P: Callable[[int], Real],
    z: Callable[[int, int], Real],
    c: Callable[[int], Real],
    K: int,
    T: int,
) -> None:
    """If the columns of z are orthonormal under the weights P, then zc has the length of c."""
    given(
        orthonormal=all(
            sum(z(w, s) * (P(w) * z(w, t)) for w in range(K)) == (1 if s == t else 0)
            for t in range(T)
            for s in range(T)
        )
    )
    show(
        sum(P(w) * sum(z(w, t) * c(t) for t in range(T)) ** 2 for w in range(K))
        == sum(c(t) ** 2 for t in range(T))
    )
    example(P=lambda w: 1 / 2, z=lambda w, t: 2 * w - 1, c=lambda t: 3, K=2, T=1)

    def X(w: int) -> Real:
        return sum(z(w, t) * c(t) for t in range(T))

    def moment(t: int) -> Real:
        return sum(z(w, t) * (P(w) * X(w)) for w in range(K))

    for t in range(T):
        transpose_moves_across(z, c, lambda w: P(w) * z(w, t), K, T)
        sum_equal(
            lambda s: c(s) * sum(z(w, s) * (P(w) * z(w, t)) for w in range(K)),
            lambda s: c(s) if s == t else 0,
            0,
            T,
        )
        sum_equal(lambda w: z(w, t) * (P(w) * X(w)), lambda w: P(w) * z(w, t) * X(w), 0, K)
        assert moment(t) == c(t)
    sum_equal(lambda t: c(t) * moment(t), lambda t: c(t) ** 2, 0, T)
    transpose_moves_across(z, c, lambda w: P(w) * X(w), K, T)
    sum_equal(lambda w: P(w) * X(w) ** 2, lambda w: P(w) * X(w) * X(w), 0, K)
