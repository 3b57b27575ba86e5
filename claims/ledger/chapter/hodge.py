"""Section 43.3.2: loops, and the orthogonal parts of a flow of margins."""

from collections.abc import Callable
from typing import NamedTuple

from claims.ledger.chapter.laplacian import (
    Graph,
    difference,
    divergence,
    gradient,
    incidence,
    is_graph,
    summation_by_parts,
)
from claims.ledger.chapter.physics import logistic_link, logit
from claims.ledger.chapter.resistance import is_divergence_free
from claims.notation import (
    Real,
    cited,
    claim,
    counterexample,
    definition,
    example,
    exp,
    given,
    lemma,
    refuted,
    shape,
    show,
)


class Loop(NamedTuple):
    """A walk of K steps. Step k goes from stops[k] to stops[k + 1] along answers[k]."""

    K: int
    stops: list[int]
    answers: list[int]


@definition
def direction(G: Graph, loop: Loop, k: int) -> Real:
    """1 if step k follows its answer from the first option to the second, and otherwise -1."""
    return 1 if G.first[loop.answers[k]] == loop.stops[k] else -1


@definition(source="chapter, Section 43.3.2")
def is_loop(G: Graph, loop: Loop) -> bool:
    """The walk keeps to the graph's edges, and ends where it began. A triangle has K = 3."""
    return (
        len(loop.answers) == loop.K
        and len(loop.stops) == loop.K + 1
        and loop.stops[loop.K] == loop.stops[0]
        and all(
            0 <= loop.answers[k] < G.T
            and (
                G.first[loop.answers[k]] == loop.stops[k]
                and G.second[loop.answers[k]] == loop.stops[k + 1]
                or G.second[loop.answers[k]] == loop.stops[k]
                and G.first[loop.answers[k]] == loop.stops[k + 1]
            )
            for k in range(loop.K)
        )
    )


@definition
def cycle(G: Graph, loop: Loop) -> list[Real]:
    """The unit flow around a loop."""
    return [
        sum((1 if t == loop.answers[k] else 0) * direction(G, loop, k) for k in range(loop.K))
        for t in range(G.T)
    ]


@definition
def circulation(G: Graph, y: list[Real], loop: Loop) -> Real:
    """The sum of the margins y around a loop. Around a triangle it is the curl."""
    return sum(direction(G, loop, k) * y[loop.answers[k]] for k in range(loop.K))


@definition
def inner(G: Graph, y: list[Real], z: list[Real]) -> Real:
    """The inner product of two flows."""
    return sum(y[t] * z[t] for t in range(G.T))


@definition
def triangle() -> Graph:
    """Three options, each pair compared once."""
    return Graph(n=3, T=3, first=[0, 1, 2], second=[1, 2, 0])


@definition
def around_triangle() -> Loop:
    """The loop 0, 1, 2 in that graph."""
    return Loop(K=3, stops=[0, 1, 2, 0], answers=[0, 1, 2])


@claim(source="chapter, Section 43.3.2")
def hodge_orthogonal(G: Graph, s: list[Real], y: list[Real]) -> None:
    """Every gradient is orthogonal to every divergence-free flow."""
    given(graph=is_graph(G), on_options=len(s) == G.n, divergence_free=is_divergence_free(G, y))
    show(inner(G, y, gradient(G, s)) == 0)
    example(G=triangle(), s=[2, 1, 0], y=[1, 1, 1])
    summation_by_parts(G, s, y)


@lemma
def cycle_reads_circulation(G: Graph, y: list[Real], loop: Loop) -> None:
    """A flow's inner product with a cycle is its circulation."""
    given(graph=is_graph(G), on_answers=len(y) == G.T, closed=is_loop(G, loop))
    show(inner(G, y, cycle(G, loop)) == circulation(G, y, loop))
    example(G=triangle(), y=[1, 2, 3], loop=around_triangle())


@claim(source="chapter, Section 43.3.2")
def gradient_has_no_curl(G: Graph, s: list[Real], loop: Loop) -> None:
    """The differences of one score add up to 0 around every loop, so around every triangle."""
    given(graph=is_graph(G), on_options=len(s) == G.n, closed=is_loop(G, loop))
    show(circulation(G, gradient(G, s), loop) == 0)
    example(G=triangle(), s=[2, 1, 0], loop=around_triangle())
    for k in range(loop.K):
        drop = s[loop.stops[k]] - s[loop.stops[k + 1]]
        assert direction(G, loop, k) * difference(G, s, loop.answers[k]) == drop


@claim(source="chapter, Section 43.3.2")
def cycle_is_divergence_free(G: Graph, loop: Loop) -> None:
    """A pure cycle is divergence-free, and so orthogonal to every gradient."""
    given(graph=is_graph(G), closed=is_loop(G, loop))
    show(is_divergence_free(G, cycle(G, loop)))
    example(G=triangle(), loop=around_triangle())
    for i in range(G.n):
        only_i: list[Real] = [1 if i == k else 0 for k in range(G.n)]
        gradient_has_no_curl(G, only_i, loop)
        cycle_reads_circulation(G, [incidence(G, t, i) for t in range(G.T)], loop)
        assert divergence(G, cycle(G, loop), i) == 0


@definition
def combination(G: Graph, amounts: list[Real], cycles: list[list[Real]]) -> list[Real]:
    """The flow that runs amounts[c] around each of the cycles."""
    return [sum(cycles[c][t] * amounts[c] for c in range(len(amounts))) for t in range(G.T)]


@lemma
def orthogonal_to_combination(
    G: Graph, y: list[Real], amounts: list[Real], cycles: list[list[Real]]
) -> None:
    """A flow that is orthogonal to each cycle is orthogonal to their combinations."""
    given(
        sizes=len(y) == G.T and shape(cycles) == (len(amounts), G.T),
        orthogonal=all(inner(G, cycles[c], y) == 0 for c in range(len(amounts))),
    )
    show(inner(G, y, combination(G, amounts, cycles)) == 0)
    example(G=triangle(), y=[1, -1, 0], amounts=[2], cycles=[[1, 1, 1]])
    assert inner(G, y, combination(G, amounts, cycles)) == sum(
        amounts[c] * inner(G, cycles[c], y) for c in range(len(amounts))
    )


@lemma
def pythagoras_for_flows(G: Graph, a: list[Real], b: list[Real], c: list[Real]) -> None:
    """The squared sizes of three orthogonal flows add."""
    given(
        sizes=len(a) == len(b) == len(c) == G.T,
        orthogonal=inner(G, a, b) == inner(G, c, a) == inner(G, c, b) == 0,
    )
    y = [a[t] + b[t] + c[t] for t in range(G.T)]
    show(inner(G, y, y) == inner(G, a, a) + inner(G, b, b) + inner(G, c, c))
    example(G=triangle(), a=[1, 0, 0], b=[0, 1, 0], c=[0, 0, 1])


@lemma
def shares_of_a_total(a: Real, b: Real, c: Real, total: Real) -> None:
    """The parts of a nonzero total have shares that add up to 1."""
    given(parts=total == a + b + c, nonzero=total != 0)
    show(a / total + b / total + c / total == 1)


@claim(source="chapter, Section 43.3.2")
def hodge_shares_add_to_one(
    G: Graph, s: list[Real], amounts: list[Real], cycles: list[list[Real]], harmonic: list[Real]
) -> None:
    """The gradient, curl and harmonic parts are orthogonal, and their shares add up to 1.

    The chapter's cycles are those of the triangles; any divergence-free flows will do. The three
    parts are given here. `hodge_decomposition` shows that every flow has them.
    """
    given(
        graph=is_graph(G),
        sizes=len(s) == G.n and shape(cycles) == (len(amounts), G.T),
        cycles_close=all(is_divergence_free(G, cycles[c]) for c in range(len(amounts))),
        harmonic_closes=is_divergence_free(G, harmonic),
        no_curl=all(inner(G, cycles[c], harmonic) == 0 for c in range(len(amounts))),
    )
    grad = gradient(G, s)
    curl = combination(G, amounts, cycles)
    y = [grad[t] + curl[t] + harmonic[t] for t in range(G.T)]
    size = inner(G, y, y)
    given(some_flow=size != 0)
    show(
        inner(G, grad, curl) == inner(G, harmonic, grad) == inner(G, harmonic, curl) == 0,
        inner(G, grad, grad) / size
        + inner(G, curl, curl) / size
        + inner(G, harmonic, harmonic) / size
        == 1,
    )
    example(G=triangle(), s=[2, 1, 0], amounts=[1], cycles=[[1, 1, 1]], harmonic=[0, 0, 0])
    for c in range(len(amounts)):
        hodge_orthogonal(G, s, cycles[c])
    orthogonal_to_combination(G, grad, amounts, cycles)
    orthogonal_to_combination(G, harmonic, amounts, cycles)
    hodge_orthogonal(G, s, harmonic)
    pythagoras_for_flows(G, grad, curl, harmonic)
    shares_of_a_total(
        inner(G, grad, grad), inner(G, curl, curl), inner(G, harmonic, harmonic), size
    )


@lemma
def log_odds_recover_gap(gap: Real) -> None:
    """The log-odds undo the logistic link."""
    show(0 < logistic_link(gap) < 1, logit(logistic_link(gap)) == gap)
    assert logistic_link(gap) / (1 - logistic_link(gap)) == exp(gap)


@claim(source="chapter, Section 43.3.2")
def margins_add(a: Real, b: Real, c: Real) -> None:
    """With a utility and the logistic link, the log-odds of A over B and of B over C add up."""
    show(logit(logistic_link(a - b)) + logit(logistic_link(b - c)) == logit(logistic_link(a - c)))
    log_odds_recover_gap(a - b)
    log_odds_recover_gap(b - c)
    log_odds_recover_gap(a - c)


@claim(source="chapter, Section 43.3.2")
def margins_add_around_loops(
    G: Graph, f: list[Real], link: Callable[[Real], Real], scale: Callable[[Real], Real], loop: Loop
) -> None:
    """With a utility and any link, margins on that link's own scale add to 0 around every loop.

    That the scale undoes the link is assumed here. `margins_add` proves it for the logistic link.
    """
    margins = [scale(link(difference(G, f, t))) for t in range(G.T)]
    given(
        graph=is_graph(G),
        on_options=len(f) == G.n,
        closed=is_loop(G, loop),
        own_scale=all(margins[t] == difference(G, f, t) for t in range(G.T)),
    )
    show(circulation(G, margins, loop) == 0)
    example(
        G=triangle(),
        f=[2, 1, 0],
        link=lambda gap: 1 / 2 + gap / 8,
        scale=lambda p: 8 * p - 4,
        loop=around_triangle(),
    )
    gradient_has_no_curl(G, f, loop)


@refuted(source="ours, on chapter, Section 43.3.2", standing="stronger", limits=margins_add)
def win_rate_margins_add(a: Real, b: Real, c: Real) -> None:
    """Under one utility, margins add up even when they are measured as win rates above 1/2."""
    show(
        (logistic_link(a - b) - 1 / 2) + (logistic_link(b - c) - 1 / 2)
        == logistic_link(a - c) - 1 / 2
    )
    counterexample(a=2, b=1, c=0)


@cited(
    source="chapter, Section 43.3.2",
    reason="It credits methods and their uses, and states no formula.",
)
def hodge_literature() -> None:
    """The decomposition is from Jiang et al. (2011).

    Strang et al. (2022) apply it to tournaments, and Chau et al. (2022) give a Gaussian process
    kernel that can express cycles.
    """
