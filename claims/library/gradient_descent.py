"""Gradient descent on convex functions, in any real inner-product space."""

from collections.abc import Callable

from claims.notation import (
    Real,
    Vector,
    claim,
    counterexample,
    definition,
    every,
    example,
    given,
    implies,
    inner,
    invariant,
    lemma,
    norm,
    refuted,
    show,
)

Region = Callable[[Vector], bool]
Losses = Callable[[int, Vector], Real]
Function = Callable[[Vector], Real]
Gradient = Callable[[Vector], Vector]
Path = Callable[[int], Vector]


@definition
def is_convex_set(K: Region) -> bool:
    """K holds the segment between any two of its points."""
    return all(
        K(p + s * (q - p))
        for p in every(Vector)
        for q in every(Vector)
        for s in every(Real)
        if K(p) and K(q) and 0 <= s <= 1
    )


@definition
def is_projection(p: Vector, y: Vector, K: Region) -> bool:
    """No point of K is nearer to y than its point p is."""
    return K(p) and all(norm(p - y) <= norm(q - y) for q in every(Vector) if K(q))


@definition
def are_subgradients(g: Path, f: Losses, x: Path, K: Region, T: int) -> bool:
    """On K, each loss f(t, ·) lies above its tangent at x(t), whose slope is g(t)."""
    return all(
        f(t, z) >= f(t, x(t)) + inner(g(t), z - x(t))
        for t in range(T)
        for z in every(Vector)
        if K(z)
    )


@definition
def is_convex(f: Function, grad: Gradient) -> bool:
    """f lies above each of its tangents."""
    return all(f(q) >= f(p) + inner(grad(p), q - p) for p in every(Vector) for q in every(Vector))


@definition
def is_smooth(f: Function, grad: Gradient, L: Real) -> bool:
    """f rises above a tangent by at most L/2 times the squared distance."""
    return all(
        f(q) <= f(p) + inner(grad(p), q - p) + L / 2 * norm(q - p) ** 2
        for p in every(Vector)
        for q in every(Vector)
    )


@lemma
def projection_is_nearer(K: Region, y: Vector, p: Vector, u: Vector) -> None:
    """Projecting onto a convex set brings a point no further from any member of the set."""
    given(convex=is_convex_set(K), projected=is_projection(p, y, K), member=K(u))
    show(norm(p - u) ** 2 <= norm(y - u) ** 2)
    example(dimension=1, K=lambda v: v[0] >= 0, y=[-1], p=[0], u=[0])
    lean = inner(y - p, u - p)
    gap = norm(u - p) ** 2
    for s in every(Real):
        if 0 < s <= 1:
            assert K(p + s * (u - p))
            assert norm(p - y) <= norm(p + s * (u - p) - y)
            assert 2 * lean <= s * gap
    assert gap >= 0
    small = lean / (lean + gap)
    assert implies(0 < small <= 1, 2 * lean <= small * gap)
    assert lean <= 0


@claim
def online_gradient_descent_regret(
    K: Region, f: Losses, g: Path, x: Path, u: Vector, eta: Real, G: Real, D: Real, T: int
) -> None:
    """Projected online gradient descent has regret at most D²/(2η) + ηG²T/2 against any u in K."""
    given(convex=is_convex_set(K), member=K(u), rate=eta > 0, horizon=T >= 0)
    given(subgradients=are_subgradients(g, f, x, K, T))
    given(step=all(is_projection(x(t + 1), x(t) - eta * g(t), K) for t in range(T)))
    given(lipschitz=all(norm(g(t)) <= G for t in range(T)), start=norm(x(0) - u) <= D)
    regret = sum(f(t, x(t)) - f(t, u) for t in range(T))
    show(regret <= D**2 / (2 * eta) + eta * G**2 * T / 2)
    example(
        dimension=1,
        K=lambda v: v[0] >= 0,
        f=lambda t, v: v[0],
        g=lambda t: [1],
        x=lambda t: [1 if t == 0 else 0],
        u=[0],
        eta=1,
        G=1,
        D=1,
        T=1,
    )
    example(
        dimension=1,
        K=lambda v: v[0] >= 0,
        f=lambda t, v: v[0],
        g=lambda t: [1],
        x=lambda t: [0],
        u=[0],
        eta=1,
        G=1,
        D=1,
        T=2,
    )

    def d(t: int) -> Real:
        return norm(x(t) - u) ** 2

    for t in range(T):
        projection_is_nearer(K, x(t) - eta * g(t), x(t + 1), u)
        assert d(t + 1) <= d(t) - 2 * eta * inner(g(t), x(t) - u) + eta**2 * G**2
        assert f(t, x(t)) - f(t, u) <= inner(g(t), x(t) - u)
        assert f(t, x(t)) - f(t, u) <= (d(t) - d(t + 1)) / (2 * eta) + eta * G**2 / 2
    assert regret <= (d(0) - d(T)) / (2 * eta) + eta * G**2 * T / 2


@refuted(standing="stronger", weakens=online_gradient_descent_regret, drops="convex")
def regret_on_any_set(
    K: Region, f: Losses, g: Path, x: Path, u: Vector, eta: Real, G: Real, D: Real, T: int
) -> None:
    """On a set of two points, small steps are projected back for ever."""
    given(member=K(u), rate=eta > 0, horizon=T >= 0)
    given(subgradients=are_subgradients(g, f, x, K, T))
    given(step=all(is_projection(x(t + 1), x(t) - eta * g(t), K) for t in range(T)))
    given(lipschitz=all(norm(g(t)) <= G for t in range(T)), start=norm(x(0) - u) <= D)
    regret = sum(f(t, x(t)) - f(t, u) for t in range(T))
    show(regret <= D**2 / (2 * eta) + eta * G**2 * T / 2)
    counterexample(
        dimension=1,
        K=lambda v: v[0] == 0 or v[0] == 1,
        f=lambda t, v: v[0],
        g=lambda t: [1],
        x=lambda t: [1],
        u=[0],
        eta=1 / 2,
        G=1,
        D=1,
        T=2,
    )


@claim
def gradient_descent_rate(f: Function, grad: Gradient, x: Path, u: Vector, L: Real, T: int) -> None:
    """On an L-smooth convex function, T steps of size 1/L come within L‖x(0) - u‖²/(2T) of f(u).

    This holds for every u, and so for a minimiser.
    """
    given(convex=is_convex(f, grad), smooth=is_smooth(f, grad, L), constant=L > 0, horizon=T >= 1)
    given(step=all(x(t + 1) == x(t) - grad(x(t)) / L for t in range(T)))
    show(f(x(T)) - f(u) <= L * norm(x(0) - u) ** 2 / (2 * T))
    example(dimension=1, f=lambda v: v[0], grad=lambda v: [1], x=lambda t: [-t], u=[-2], L=1, T=1)

    def d(t: int) -> Real:
        return norm(x(t) - u) ** 2

    for t in range(T):
        invariant(t * (f(x(t)) - f(u)) + L / 2 * d(t) <= L / 2 * d(0))
        assert f(x(t + 1)) <= f(x(t))
        assert f(x(t + 1)) - f(u) <= L / 2 * (d(t) - d(t + 1))


@refuted(standing="stronger", weakens=gradient_descent_rate, drops="convex")
def rate_without_convexity(
    f: Function, grad: Gradient, x: Path, u: Vector, L: Real, T: int
) -> None:
    """The descent may rest at a maximum."""
    given(smooth=is_smooth(f, grad, L), constant=L > 0, horizon=T >= 1)
    given(step=all(x(t + 1) == x(t) - grad(x(t)) / L for t in range(T)))
    show(f(x(T)) - f(u) <= L * norm(x(0) - u) ** 2 / (2 * T))
    counterexample(
        dimension=1,
        f=lambda v: -(v[0] ** 2),
        grad=lambda v: [-2 * v[0]],
        x=lambda t: [0],
        u=[1],
        L=1,
        T=1,
    )


@refuted(standing="stronger", weakens=gradient_descent_rate, drops="smooth")
def rate_without_smoothness(
    f: Function, grad: Gradient, x: Path, u: Vector, L: Real, T: int
) -> None:
    """Where f bends more than L allows, a step may overshoot the minimum."""
    given(convex=is_convex(f, grad), constant=L > 0, horizon=T >= 1)
    given(step=all(x(t + 1) == x(t) - grad(x(t)) / L for t in range(T)))
    show(f(x(T)) - f(u) <= L * norm(x(0) - u) ** 2 / (2 * T))
    counterexample(
        dimension=1,
        f=lambda v: v[0] ** 2,
        grad=lambda v: [2 * v[0]],
        x=lambda t: [1 - 2 * t],
        u=[0],
        L=1,
        T=1,
    )
