"""Hypotheses of the chapter's claims whose loss the search cannot judge."""

from claims.ledger.chapter.connectivity import (
    connected_gap_bound,
    gap_at_least,
    is_centred,
    squared_length,
)
from claims.ledger.chapter.laplacian import Graph, energy, is_graph
from claims.notation import counterexample, given, refuted, show


@refuted(source="ours, on chapter, Section 43.3.1", weakens=connected_gap_bound, drops="connected")
def gap_bound_on_any_graph(G: Graph) -> None:
    """Every graph has λ₂ ≥ 1/n³, connected or not.

    Two options that are never compared can be pulled apart at no cost in energy.
    """
    given(graph=is_graph(G))
    show(gap_at_least(G, 1 / G.n**3))
    counterexample(G=Graph(n=2, T=1, first=[0], second=[0]))
    x = [1 / 2, -1 / 2]
    assert is_centred(G, x) and energy(G, x) < squared_length(G, x) / 8
