"""Section 43.3.2: every flow is a gradient, a curl and a harmonic flow, in exactly one way."""

from claims.ledger.chapter.components import least_squares_fit_exists
from claims.ledger.chapter.hodge import (
    Loop,
    circulation,
    combination,
    cycle,
    cycle_reads_circulation,
    gradient_has_no_curl,
    hodge_orthogonal,
    inner,
    is_loop,
    orthogonal_to_combination,
    triangle,
)
from claims.ledger.chapter.laplacian import Graph, divergence, gradient, is_graph
from claims.ledger.chapter.resistance import is_divergence_free, residual
from claims.library.classes import is_row, triples_can_be_listed
from claims.library.least_squares import least_squares_exist, squares_vanish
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
    shape,
    show,
)

Flow = list[Real]


@definition
def walk_along(G: Graph, a: int, b: int, c: int) -> Loop:
    """The walk that takes answer a forwards, goes on along b, and comes back along c."""
    far = G.second[b] if G.first[b] == G.second[a] else G.first[b]
    return Loop(K=3, stops=[G.first[a], G.second[a], far, G.first[a]], answers=[a, b, c])


@definition(source="chapter, Section 43.3.2")
def is_triangle(G: Graph, a: int, b: int, c: int) -> bool:
    """Answers a, b and c lead around three different options."""
    return (
        0 <= a < G.T
        and 0 <= b < G.T
        and 0 <= c < G.T
        and G.first[a] != G.second[a]
        and G.first[b] != G.second[b]
        and G.first[c] != G.second[c]
        and is_loop(G, walk_along(G, a, b, c))
    )


@definition
def are_triangles(G: Graph, sides: list[list[int]]) -> bool:
    """Each row names the three answers of a triangle."""
    return shape(sides)[1] == 3 and all(
        is_triangle(G, sides[r][0], sides[r][1], sides[r][2]) for r in range(len(sides))
    )


@definition
def triangle_flows(G: Graph, sides: list[list[int]]) -> list[list[Real]]:
    """Row r is the unit flow around triangle r."""
    return [
        [cycle(G, walk_along(G, sides[r][0], sides[r][1], sides[r][2]))[t] for t in range(G.T)]
        for r in range(len(sides))
    ]


@definition(source="chapter, Section 43.3.2")
def is_gradient(G: Graph, y: Flow) -> bool:
    """The flow is the differences of one score per option."""
    return any(len(s) == G.n and y == gradient(G, s) for s in every(list[Real]))


@definition
def circulates(G: Graph, y: Flow, sides: list[list[int]], amounts: list[Real]) -> bool:
    """The flow runs amounts[r] around triangle r, and nothing else."""
    return (
        are_triangles(G, sides)
        and len(amounts) == len(sides)
        and y == combination(G, amounts, triangle_flows(G, sides))
    )


@definition(source="chapter, Section 43.3.2")
def is_curl(G: Graph, y: Flow) -> bool:
    """The flow is made of cycles around triangles."""
    return any(
        circulates(G, y, sides, amounts)
        for sides in every(list[list[int]])
        for amounts in every(list[Real])
    )


@definition
def is_curl_free(G: Graph, y: Flow) -> bool:
    """The flow adds up to 0 around every triangle."""
    return all(
        circulation(G, y, walk_along(G, a, b, c)) == 0
        for a in range(G.T)
        for b in range(G.T)
        for c in range(G.T)
        if is_triangle(G, a, b, c)
    )


@definition(source="chapter, Section 43.3.2")
def is_harmonic(G: Graph, y: Flow) -> bool:
    """The flow is made of loops, and no triangle sees it."""
    return is_divergence_free(G, y) and is_curl_free(G, y)


@definition(source="chapter, Section 43.3.2")
def are_hodge_parts(G: Graph, y: Flow, grad: Flow, curl: Flow, harmonic: Flow) -> bool:
    """A gradient, a curl and a harmonic flow that add up to y."""
    return (
        len(grad) == len(curl) == len(harmonic) == G.T
        and all(y[t] == grad[t] + curl[t] + harmonic[t] for t in range(G.T))
        and is_harmonic(G, harmonic)
        and is_gradient(G, grad)
        and is_curl(G, curl)
    )


@lemma
def curl_against_curl_free(
    G: Graph, y: Flow, sides: list[list[int]], amounts: list[Real], z: Flow
) -> None:
    """A curl is orthogonal to every flow that adds up to 0 around each triangle."""
    given(graph=is_graph(G), curl=circulates(G, y, sides, amounts))
    given(curl_free=len(z) == G.T and is_curl_free(G, z))
    show(inner(G, z, y) == 0)
    example(G=triangle(), y=[1, 1, 1], sides=[[0, 1, 2]], amounts=[1], z=[1, -1, 0])
    flows = triangle_flows(G, sides)
    for r in range(len(sides)):
        assert is_triangle(G, sides[r][0], sides[r][1], sides[r][2])
        loop = walk_along(G, sides[r][0], sides[r][1], sides[r][2])
        assert circulation(G, z, loop) == 0
        cycle_reads_circulation(G, z, loop)
        assert inner(G, flows[r], z) == inner(G, z, cycle(G, loop)) == 0
    orthogonal_to_combination(G, z, amounts, flows)
    sum_equal(lambda t: z[t] * y[t], lambda t: z[t] * combination(G, amounts, flows)[t], 0, G.T)


@lemma
def curl_is_divergence_free(G: Graph, y: Flow, sides: list[list[int]], amounts: list[Real]) -> None:
    """Cycles around triangles bring as much to each option as they take."""
    given(graph=is_graph(G), curl=circulates(G, y, sides, amounts))
    show(is_divergence_free(G, y))
    example(G=triangle(), y=[1, 1, 1], sides=[[0, 1, 2]], amounts=[1])
    for i in range(G.n):
        only_i: Flow = [1 if i == k else 0 for k in range(G.n)]
        for a in range(G.T):
            for b in range(G.T):
                for c in range(G.T):
                    if is_triangle(G, a, b, c):
                        gradient_has_no_curl(G, only_i, walk_along(G, a, b, c))
        curl_against_curl_free(G, y, sides, amounts, gradient(G, only_i))
        assert divergence(G, y, i) == 0


@lemma
def curl_part_exists(G: Graph, y: Flow) -> None:
    """The least-squares fit of a flow by all the triangles leaves a flow with no curl."""
    given(graph=is_graph(G), on_answers=len(y) == G.T)
    curl: Flow = exists()
    sides: list[list[int]] = exists()
    amounts: list[Real] = exists()
    show(circulates(G, curl, sides, amounts), is_curl_free(G, [y[t] - curl[t] for t in range(G.T)]))
    example(G=triangle(), y=[3, 0, 0], curl=[1, 1, 1], sides=[[0, 1, 2]], amounts=[1])
    sides = triples_can_be_listed(lambda a, b, c: is_triangle(G, a, b, c), G.T)
    flows = triangle_flows(G, sides)
    amounts = least_squares_exist(lambda t, r: flows[r][t], y, G.T, len(sides))
    curl = [sum(flows[r][t] * amounts[r] for r in range(len(sides))) for t in range(G.T)]
    rest = [y[t] - curl[t] for t in range(G.T)]
    for r in range(len(sides)):
        assert is_triangle(G, sides[r][0], sides[r][1], sides[r][2])
        loop = walk_along(G, sides[r][0], sides[r][1], sides[r][2])
        cycle_reads_circulation(G, rest, loop)
        sum_equal(lambda t: rest[t] * flows[r][t], lambda t: flows[r][t] * rest[t], 0, G.T)
        assert circulation(G, rest, loop) == 0
    for a in range(G.T):
        for b in range(G.T):
            for c in range(G.T):
                if is_triangle(G, a, b, c):
                    assert is_row(sides, a, b, c)
                    r = choose(
                        r
                        for r in range(len(sides))
                        if sides[r][0] == a and sides[r][1] == b and sides[r][2] == c
                    )
                    assert circulation(G, rest, walk_along(G, a, b, c)) == 0
    return curl, sides, amounts


@definition
def are_orthogonal(G: Graph, grad: Flow, curl: Flow, harmonic: Flow) -> bool:
    """Each two of the three flows have inner product 0."""
    return inner(G, curl, grad) == inner(G, harmonic, grad) == inner(G, harmonic, curl) == 0


@lemma
def kinds_are_orthogonal(G: Graph, grad: Flow, curl: Flow, harmonic: Flow) -> None:
    """Any gradient, any curl and any harmonic flow are orthogonal."""
    given(graph=is_graph(G), sizes=len(grad) == len(curl) == len(harmonic) == G.T)
    show(
        implies(
            is_gradient(G, grad) and is_curl(G, curl) and is_harmonic(G, harmonic),
            are_orthogonal(G, grad, curl, harmonic),
        )
    )
    example(G=triangle(), grad=[1, -1, 0], curl=[1, 1, 1], harmonic=[0, 0, 0])
    if is_gradient(G, grad) and is_curl(G, curl) and is_harmonic(G, harmonic):
        s = choose(s for s in every(list[Real]) if len(s) == G.n and grad == gradient(G, s))
        sides = choose(
            sides
            for sides in every(list[list[int]])
            if any(circulates(G, curl, sides, amounts) for amounts in every(list[Real]))
        )
        amounts = choose(a for a in every(list[Real]) if circulates(G, curl, sides, a))
        curl_against_curl_free(G, curl, sides, amounts, harmonic)
        curl_is_divergence_free(G, curl, sides, amounts)
        hodge_orthogonal(G, s, curl)
        hodge_orthogonal(G, s, harmonic)
        sum_equal(lambda t: curl[t] * grad[t], lambda t: curl[t] * gradient(G, s)[t], 0, G.T)
        sum_equal(
            lambda t: harmonic[t] * grad[t], lambda t: harmonic[t] * gradient(G, s)[t], 0, G.T
        )


@lemma
def orthogonal_parts_agree(
    G: Graph, g: Flow, c: Flow, h: Flow, g2: Flow, c2: Flow, h2: Flow
) -> None:
    """Two splittings of one flow agree, if parts of different kinds are always orthogonal."""
    given(sizes=len(g) == len(c) == len(h) == len(g2) == len(c2) == len(h2) == G.T)
    given(one_flow=all(g[t] + c[t] + h[t] == g2[t] + c2[t] + h2[t] for t in range(G.T)))
    given(
        orthogonal=are_orthogonal(G, g, c, h)
        and are_orthogonal(G, g, c2, h2)
        and are_orthogonal(G, g2, c, h2)
        and are_orthogonal(G, g2, c2, h)
    )
    show(g2 == g, c2 == c, h2 == h)
    example(
        G=triangle(),
        g=[1, 0, 0],
        c=[0, 1, 0],
        h=[0, 0, 1],
        g2=[1, 0, 0],
        c2=[0, 1, 0],
        h2=[0, 0, 1],
    )
    dg = [g2[t] - g[t] for t in range(G.T)]
    dc = [c2[t] - c[t] for t in range(G.T)]
    dh = [h2[t] - h[t] for t in range(G.T)]
    for t in range(G.T):
        assert dg[t] + dc[t] + dh[t] == 0
    sum_equal(lambda t: dg[t] ** 2, lambda t: -dc[t] * dg[t] - dh[t] * dg[t], 0, G.T)
    sum_equal(lambda t: dc[t] ** 2, lambda t: -dc[t] * dg[t] - dh[t] * dc[t], 0, G.T)
    assert inner(G, dc, dg) == 0 and inner(G, dh, dg) == 0 and inner(G, dh, dc) == 0
    squares_vanish(lambda t: dg[t], G.T)
    squares_vanish(lambda t: dc[t], G.T)


@lemma
def hodge_parts_exist(G: Graph, y: Flow) -> None:
    """Fit the flow by scores, and what is left by triangles. The rest is harmonic."""
    given(graph=is_graph(G), on_answers=len(y) == G.T)
    grad: Flow = exists()
    curl: Flow = exists()
    harmonic: Flow = exists()
    show(are_hodge_parts(G, y, grad, curl, harmonic))
    example(G=triangle(), y=[3, 0, 0])
    s = least_squares_fit_exists(G, y)
    cyclic = residual(G, y, s)
    curl, sides, amounts = curl_part_exists(G, cyclic)
    curl_is_divergence_free(G, curl, sides, amounts)
    harmonic = [cyclic[t] - curl[t] for t in range(G.T)]
    for i in range(G.n):
        assert divergence(G, harmonic, i) == divergence(G, cyclic, i) - divergence(G, curl, i) == 0
    assert is_curl(G, curl)
    scores = s
    assert is_gradient(G, gradient(G, scores))
    return gradient(G, s), curl, harmonic


@claim(source="chapter, Section 43.3.2")
def hodge_decomposition(G: Graph, y: Flow) -> None:
    """Every flow on every graph splits into a gradient, a curl and a harmonic part, in one way.

    The parts are orthogonal. The graph need not be connected, and may repeat a pair.
    """
    given(graph=is_graph(G), on_answers=len(y) == G.T)
    grad: Flow = exists()
    curl: Flow = exists()
    harmonic: Flow = exists()
    show(
        are_hodge_parts(G, y, grad, curl, harmonic),
        are_orthogonal(G, grad, curl, harmonic),
        all(
            implies(are_hodge_parts(G, y, g, c, h), g == grad and c == curl and h == harmonic)
            for g in every(Flow)
            for c in every(Flow)
            for h in every(Flow)
        ),
    )
    example(G=triangle(), y=[3, 0, 0], grad=[2, -1, -1], curl=[1, 1, 1], harmonic=[0, 0, 0])
    grad, curl, harmonic = hodge_parts_exist(G, y)
    kinds_are_orthogonal(G, grad, curl, harmonic)
    for g in every(Flow):
        for c in every(Flow):
            for h in every(Flow):
                if are_hodge_parts(G, y, g, c, h):
                    kinds_are_orthogonal(G, grad, c, h)
                    kinds_are_orthogonal(G, g, curl, h)
                    kinds_are_orthogonal(G, g, c, harmonic)
                    orthogonal_parts_agree(G, grad, curl, harmonic, g, c, h)
    return grad, curl, harmonic
