"""Section 43.3.1: the Laplacian's kernel, and the equations that can therefore be solved."""

from claims.ledger.chapter.connectivity import is_uncrossed
from claims.ledger.chapter.laplacian import (
    Graph,
    difference,
    divergence,
    incidence,
    is_graph,
    laplacian,
    laplacian_is_divergence,
    laplacian_quadratic_form,
    laplacian_times,
    one_pair,
)
from claims.ledger.chapter.resistance import is_least_squares, is_potential, residual
from claims.library.classes import classes_can_be_numbered, numbers_classes
from claims.library.least_squares import least_squares_exist, orthogonal_to_columns, squares_vanish
from claims.library.sums import sum_equal
from claims.notation import (
    Real,
    choose,
    claim,
    definition,
    every,
    example,
    exists,
    given,
    implies,
    lemma,
    maps,
    show,
)


@definition(source="chapter, Section 43.3.1")
def are_joined(G: Graph, i: int, j: int) -> bool:
    """Options i and j are in one component: an answer crosses every split that parts them."""
    return all(implies(is_uncrossed(G, side), side[i] == side[j]) for side in maps(G.n, 2))


@definition(source="chapter, Section 43.3.1")
def in_kernel(G: Graph, x: list[Real]) -> bool:
    """Lx = 0."""
    return all(laplacian_times(G, x, i) == 0 for i in range(G.n))


@definition
def is_constant_on_components(G: Graph, x: list[Real]) -> bool:
    """Options of one component have one value."""
    return all(x[i] == x[j] for i in range(G.n) for j in range(G.n) if are_joined(G, i, j))


@lemma
def kernel_is_level(G: Graph, x: list[Real]) -> None:
    """Lx = 0 exactly when x differs across no answer, since xᵀLx is a sum of squares."""
    given(graph=is_graph(G), on_options=len(x) == G.n)
    show(in_kernel(G, x) == all(difference(G, x, t) == 0 for t in range(G.T)))
    example(G=one_pair(), x=[1, 1])
    if in_kernel(G, x):
        laplacian_quadratic_form(G, x)
        sum_equal(lambda i: x[i] * laplacian_times(G, x, i), lambda i: 0, 0, G.n)
        squares_vanish(lambda t: difference(G, x, t), G.T)
    elif all(difference(G, x, t) == 0 for t in range(G.T)):
        for i in range(G.n):
            laplacian_is_divergence(G, x, i)
            sum_equal(lambda t: incidence(G, t, i) * difference(G, x, t), lambda t: 0, 0, G.T)
            assert laplacian_times(G, x, i) == 0


@lemma
def kernel_is_constant_on_components(G: Graph, x: list[Real]) -> None:
    """Lx = 0 exactly when x is constant on each component."""
    given(graph=is_graph(G), on_options=len(x) == G.n)
    show(in_kernel(G, x) == is_constant_on_components(G, x))
    example(G=one_pair(), x=[1, 1])
    kernel_is_level(G, x)
    if in_kernel(G, x):
        for i in range(G.n):
            for j in range(G.n):
                if are_joined(G, i, j):
                    side = [1 if x[k] == x[i] else 0 for k in range(G.n)]
                    assert side in maps(G.n, 2) and is_uncrossed(G, side)
                    assert x[i] == x[j]
    elif is_constant_on_components(G, x):
        for t in range(G.T):
            assert 0 <= G.first[t] < G.n and 0 <= G.second[t] < G.n
            assert are_joined(G, G.first[t], G.second[t])
            assert difference(G, x, t) == 0


@definition
def spread_over(label: list[int], values: list[Real]) -> list[Real]:
    """The vector that takes values[a] on the options with label a."""
    return [values[label[i]] for i in range(len(label))]


@definition(source="chapter, Section 43.3.1")
def indicators_are_basis(G: Graph, label: list[int], c: int) -> bool:
    """Lx = 0 exactly when x combines the indicators of the c labels, and it does so in one way."""
    return all(
        in_kernel(G, x)
        == any(len(a) == c and spread_over(label, a) == x for a in every(list[Real]))
        for x in every(list[Real])
        if len(x) == G.n
    ) and all(
        implies(spread_over(label, a) == spread_over(label, b), a == b)
        for a in every(list[Real])
        for b in every(list[Real])
        if len(a) == len(b) == c
    )


@lemma
def components_give_basis(G: Graph, label: list[int], c: int) -> None:
    """The indicators of the components are a basis of the kernel."""
    given(graph=is_graph(G))
    given(components=numbers_classes(lambda i, j: are_joined(G, i, j), label, c, G.n))
    show(indicators_are_basis(G, label, c))
    example(G=one_pair(), label=[0, 0], c=1)
    member = [choose(i for i in range(G.n) if label[i] == k) for k in range(c)]
    for k in range(c):
        assert any(label[i] == k for i in range(G.n))
        assert 0 <= member[k] < G.n and label[member[k]] == k
    for x in every(list[Real]):
        if len(x) == G.n:
            kernel_is_constant_on_components(G, x)
            if in_kernel(G, x):
                values = [x[member[k]] for k in range(c)]
                for i in range(G.n):
                    assert 0 <= label[i] < c
                    assert 0 <= member[label[i]] < G.n and label[member[label[i]]] == label[i]
                    assert are_joined(G, member[label[i]], i)
                    assert values[label[i]] == x[i]
                assert any(len(a) == c and spread_over(label, a) == x for a in every(list[Real]))
            elif any(len(a) == c and spread_over(label, a) == x for a in every(list[Real])):
                values = choose(
                    a for a in every(list[Real]) if len(a) == c and spread_over(label, a) == x
                )
                assert is_constant_on_components(G, x)
            assert in_kernel(G, x) == any(
                len(a) == c and spread_over(label, a) == x for a in every(list[Real])
            )
    for a in every(list[Real]):
        for b in every(list[Real]):
            if len(a) == len(b) == c:
                if spread_over(label, a) == spread_over(label, b):
                    for k in range(c):
                        assert 0 <= member[k] < G.n and label[member[k]] == k
                        assert a[label[member[k]]] == b[label[member[k]]]
                        assert a[k] == b[k]
                assert implies(spread_over(label, a) == spread_over(label, b), a == b)


@claim(source="chapter, Section 43.3.1")
def kernel_counts_components(G: Graph) -> None:
    """Lx = 0 exactly when x is constant on each component, so zero's multiplicity is their number.

    The graph has c components, and their indicators are a basis of the eigenspace of 0. L is
    symmetric, so that is the multiplicity in either sense.
    """
    given(graph=is_graph(G))
    c: int = exists()
    label: list[int] = exists()
    show(
        all(
            in_kernel(G, x) == is_constant_on_components(G, x)
            for x in every(list[Real])
            if len(x) == G.n
        ),
        numbers_classes(lambda i, j: are_joined(G, i, j), label, c, G.n),
        indicators_are_basis(G, label, c),
    )
    example(G=Graph(n=3, T=1, first=[0], second=[2]), c=2, label=[0, 1, 0])
    for x in every(list[Real]):
        if len(x) == G.n:
            kernel_is_constant_on_components(G, x)
    c, label = classes_can_be_numbered(lambda i, j: are_joined(G, i, j), G.n)
    components_give_basis(G, label, c)
    return c, label


@lemma
def least_squares_fit_exists(G: Graph, y: list[Real]) -> None:
    """Any margins on any graph have least-squares scores."""
    given(graph=is_graph(G), on_answers=len(y) == G.T)
    s: list[Real] = exists()
    show(is_least_squares(G, y, s))
    example(G=one_pair(), y=[1], s=[1, 0])
    s = least_squares_exist(lambda t, i: incidence(G, t, i), y, G.T, G.n)

    def fitted(t: int) -> Real:
        return sum(incidence(G, t, i) * s[i] for i in range(G.n))

    for t in range(G.T):
        assert 0 <= G.first[t] < G.n and 0 <= G.second[t] < G.n
        assert fitted(t) == difference(G, s, t)
    for i in range(G.n):
        sum_equal(
            lambda t: incidence(G, t, i) * (y[t] - fitted(t)),
            lambda t: incidence(G, t, i) * (y[t] - difference(G, s, t)),
            0,
            G.T,
        )
        assert divergence(G, residual(G, y, s), i) == 0
    return s


@lemma
def laplacian_is_symmetric(G: Graph, i: int, j: int) -> None:
    """L is its own transpose."""
    given(graph=is_graph(G))
    show(laplacian(G, i, j) == laplacian(G, j, i))
    example(G=one_pair(), i=0, j=1)
    sum_equal(
        lambda t: incidence(G, t, j) * incidence(G, t, i),
        lambda t: incidence(G, t, i) * incidence(G, t, j),
        0,
        G.T,
    )


@lemma
def kernel_is_equal_when_joined(G: Graph, x: list[Real], i: int, j: int) -> None:
    """If Lx = 0, then x is equal at two options of one component."""
    given(graph=is_graph(G), on_options=len(x) == G.n, kernel=in_kernel(G, x))
    given(options=0 <= i < G.n and 0 <= j < G.n, joined=are_joined(G, i, j))
    show(x[i] == x[j])
    example(G=one_pair(), x=[1, 1], i=0, j=1)
    kernel_is_constant_on_components(G, x)


@lemma
def potential_exists(G: Graph, i: int, j: int) -> None:
    """For two options of one component, Lv = e_i - e_j has a solution.

    The residual of least squares is in the kernel, so it is equal at i and j, and so orthogonal to
    itself.
    """
    given(graph=is_graph(G), options=0 <= i < G.n and 0 <= j < G.n, joined=are_joined(G, i, j))
    v: list[Real] = exists()
    show(is_potential(G, v, i, j))
    example(G=one_pair(), i=0, j=1, v=[1, 0])
    source: list[Real] = [(1 if k == i else 0) - (1 if k == j else 0) for k in range(G.n)]
    v = least_squares_exist(lambda a, b: laplacian(G, a, b), source, G.n, G.n)

    def supplied(a: int) -> Real:
        return sum(laplacian(G, a, b) * v[b] for b in range(G.n))

    r = [source[a] - supplied(a) for a in range(G.n)]
    sum_equal(
        lambda a: r[a] * source[a],
        lambda a: (r[i] if a == i else 0) - (r[j] if a == j else 0),
        0,
        G.n,
    )
    for b in range(G.n):
        for a in range(G.n):
            laplacian_is_symmetric(G, a, b)
        sum_equal(lambda a: r[a] * laplacian(G, b, a), lambda a: laplacian(G, a, b) * r[a], 0, G.n)
        assert laplacian_times(G, r, b) == 0
    kernel_is_equal_when_joined(G, r, i, j)
    assert sum(r[a] * source[a] for a in range(G.n)) == r[i] - r[j] == 0
    orthogonal_to_columns(lambda a, b: laplacian(G, a, b), lambda a: r[a], lambda b: v[b], G.n, G.n)
    squares_vanish(lambda a: r[a], G.n)
    for a in range(G.n):
        assert r[a] == 0
        assert laplacian_times(G, v, a) == supplied(a) == source[a]
    return v
