"""Inner-product spaces: Cauchy–Schwarz, the triangle inequality, and norms of sums."""

from collections.abc import Callable

from claims.library.elementary import cauchy_schwarz_termwise
from claims.notation import Matrix, Real, Vector, every, example, given, inner, lemma, norm, show

Vectors = Callable[[int], Vector]
Weights = Callable[[int], Real]


@lemma
def discriminant(a: Real, b: Real, c: Real) -> None:
    """A quadratic form in two variables that is never negative has b² <= ac."""
    given(
        form=all(0 <= a * s**2 + 2 * b * s * t + c * t**2 for s in every(Real) for t in every(Real))
    )
    show(b**2 <= a * c)
    example(a=0, b=0, c=0)
    one = 1
    if a == 0:
        s = -(c + 1) / (2 * b)
        assert 0 <= a * s**2 + 2 * b * s * one + c * one**2
        assert b == 0
    else:
        zero = 0
        assert 0 <= a * one**2 + 2 * b * one * zero + c * zero**2
        r = -b
        assert 0 <= a * r**2 + 2 * b * r * a + c * a**2


@lemma
def root_of_discriminant(a: Real, b: Real, c: Real, x: Real, y: Real) -> None:
    """If b² <= ac, then |b| is at most any bound on √a times any bound on √c."""
    given(first=0 <= a and 0 <= x and a <= x**2, second=0 <= c and 0 <= y and c <= y**2)
    given(squared=b**2 <= a * c)
    show(-(x * y) <= b, b <= x * y)
    example(a=1, b=1, c=1, x=1, y=1)
    assert a * c <= x**2 * y**2
    assert 0 <= x * y


@lemma
def cauchy_schwarz_for_vectors(x: Vector, y: Vector) -> None:
    """The Cauchy–Schwarz inequality, in any real inner-product space."""
    show(abs(inner(x, y)) <= norm(x) * norm(y))


@lemma
def triangle_inequality(x: Vector, y: Vector) -> None:
    """The triangle inequality for the norm of an inner product."""
    show(norm(x + y) <= norm(x) + norm(y))


@lemma
def young_for_vectors(x: Vector, y: Vector, c: Real) -> None:
    """Young's inequality for an inner product."""
    given(weight=c > 0)
    show(inner(x, y) <= c * norm(x) ** 2 / 2 + norm(y) ** 2 / (2 * c))
    example(dimension=1, x=[1], y=[1], c=1)


@lemma
def inner_with_sum(w: Weights, v: Vectors, x: Vector, a: int, b: int) -> None:
    """Cauchy–Schwarz, term by term."""
    total = sum(w(i) * v(i) for i in range(a, b))
    show(inner(total, x) <= sum(abs(w(i)) * norm(v(i)) for i in range(a, b)) * norm(x))
    for i in range(a, b):
        assert w(i) * inner(v(i), x) <= abs(w(i)) * norm(v(i)) * norm(x)


@lemma
def norm_of_sum(w: Weights, v: Vectors, a: int, b: int) -> None:
    """The triangle inequality for a weighted sum of any length."""
    total = sum(w(i) * v(i) for i in range(a, b))
    bound = sum(abs(w(i)) * norm(v(i)) for i in range(a, b))
    show(norm(total) <= bound)
    inner_with_sum(w, v, total, a, b)
    assert all(abs(w(i)) * norm(v(i)) >= 0 for i in range(a, b))
    assert bound >= 0
    assert norm(total) ** 2 >= 0


@lemma
def square_of_sum(w: Weights, v: Vectors, a: int, b: int) -> None:
    """Jensen's inequality for the squared norm. With weights 1: ‖Σv‖² <= n·Σ‖v‖²."""
    given(weights=all(w(i) >= 0 for i in range(a, b)))
    total = sum(w(i) * v(i) for i in range(a, b))
    squares = sum(w(i) * norm(v(i)) ** 2 for i in range(a, b))
    show(norm(total) ** 2 <= sum(w(i) for i in range(a, b)) * squares)
    example(dimension=1, w=lambda i: 1, v=lambda i: [i], a=0, b=2)
    bound = sum(abs(w(i)) * norm(v(i)) for i in range(a, b))
    norm_of_sum(w, v, a, b)
    assert norm(total) ** 2 <= bound**2
    cauchy_schwarz_termwise(
        w, lambda i: w(i) * norm(v(i)) ** 2, lambda i: abs(w(i)) * norm(v(i)), a, b
    )


@lemma
def orthogonal_sum(w: Weights, v: Vectors, a: int, b: int) -> None:
    """Pythagoras' theorem for any number of vectors."""
    given(
        orthogonal=all(inner(v(i), v(j)) == 0 for i in range(a, b) for j in range(a, b) if i != j)
    )
    total = sum(w(i) * v(i) for i in range(a, b))
    show(norm(total) ** 2 == sum(w(i) ** 2 * norm(v(i)) ** 2 for i in range(a, b)))
    example(dimension=2, w=lambda i: 1, v=lambda i: [i, 1 - i], a=0, b=2)
    for i in range(a, b):
        own = w(i) * norm(v(i)) ** 2
        assert all(w(j) * inner(v(i), v(j)) == (own if j == i else 0) for j in range(a, b))
        assert inner(v(i), total) == sum(own for j in range(a, b) if j == i) == own
        assert w(i) * inner(v(i), total) == w(i) ** 2 * norm(v(i)) ** 2


@lemma
def form_between(A: Matrix, m: Real, L: Real, x: Vector) -> None:
    """If A is symmetric and mI ⪯ A ⪯ LI, then (A − mI)(LI − A) is positive semidefinite."""
    given(symmetric=A.T == A)
    given(below=all(m * inner(v, v) <= inner(v, A @ v) for v in every(Vector)))
    given(above=all(inner(v, A @ v) <= L * inner(v, v) for v in every(Vector)))
    show(inner(A @ x, A @ x) + m * L * inner(x, x) <= (m + L) * inner(x, A @ x))
    example(dimension=1, A=[[1]], m=1, L=1, x=[1])
    p = A @ x - m * x
    q = L * x - A @ x
    if m < L:
        assert m * inner(q, q) <= inner(q, A @ q)
        assert inner(p, A @ p) <= L * inner(p, p)
        assert 0 <= (L - m) * inner(p, q)
    elif m == L:
        assert m * inner(x - p, x - p) <= inner(x - p, A @ (x - p))
        assert inner(x + p, A @ (x + p)) <= L * inner(x + p, x + p)
        assert inner(p, p) <= 0
    else:
        assert inner(x, x) <= 0
        assert x == 0
