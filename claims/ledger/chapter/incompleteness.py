"""Section 43.4.2: an incomplete preference as the agreement of several utilities."""

from claims.ledger.chapter.representation import Preference, is_transitive
from claims.notation import (
    Real,
    cited,
    claim,
    counterexample,
    definition,
    example,
    exists,
    given,
    implies,
    refuted,
    shape,
    show,
)


@definition
def is_reflexive(R: Preference, n: int) -> bool:
    """Each of the n options is at least as good as itself."""
    return all(R[x][x] for x in range(n))


@definition(source="chapter, Section 43.4.2")
def dominates(U: list[list[Real]], x: int, y: int) -> bool:
    """Pareto dominance: every utility U[k] puts x at least as high as y."""
    return all(U[k][x] >= U[k][y] for k in range(len(U)))


@definition(source="chapter, Section 43.4.2")
def jointly_represent(U: list[list[Real]], R: Preference, n: int) -> bool:
    """The relation is Pareto dominance for n utilities on the n options."""
    return shape(U) == (n, n) and all(
        R[x][y] == dominates(U, x, y) for x in range(n) for y in range(n)
    )


@claim(source="chapter, Section 43.4.2")
def preorder_is_pareto(R: Preference, n: int) -> None:
    """Every preorder on n options is Pareto dominance for some n utilities.

    This is the finite case of the representation that the chapter cites from Evren and Ok (2011).
    """
    given(square=shape(R) == (n, n), reflexive=is_reflexive(R, n), transitive=is_transitive(R, n))
    U: list[list[Real]] = exists()
    show(jointly_represent(U, R, n))
    example(R=[[True, False], [False, True]], n=2, U=[[1, 0], [0, 1]])
    reaches: list[list[Real]] = [[1 if R[x][k] else 0 for x in range(n)] for k in range(n)]
    return reaches


@refuted(source="ours, on chapter, Section 43.4.2", weakens=preorder_is_pareto, drops="reflexive")
def irreflexive_relation_is_pareto(R: Preference, n: int) -> None:
    """Every transitive relation on a finite set is Pareto dominance."""
    given(square=shape(R) == (n, n), transitive=is_transitive(R, n))
    U: list[list[Real]] = exists()
    show(jointly_represent(U, R, n))
    counterexample(R=[[False]], n=1)


@refuted(source="ours, on chapter, Section 43.4.2", weakens=preorder_is_pareto, drops="transitive")
def cyclic_relation_is_pareto(R: Preference, n: int) -> None:
    """Every reflexive relation on a finite set is Pareto dominance, even a cycle."""
    given(square=shape(R) == (n, n), reflexive=is_reflexive(R, n))
    U: list[list[Real]] = exists()
    show(jointly_represent(U, R, n))
    counterexample(R=[[True, True, False], [False, True, True], [True, False, True]], n=3)
    assert implies(dominates(U, 0, 1) and dominates(U, 1, 2), dominates(U, 0, 2))


@cited(source="chapter, Section 43.4.2", reason="experiments and theory from other works")
def incompleteness_findings() -> None:
    """An even split of choices may be indifference, indecision or experiment.

    Ok and Tserenjigmid (2022) tell these apart. About half of the people in Cettolin and Riedl
    (2019) did not fit complete preferences with certainty independence. Cervantes and Dzhafarov
    (2018) showed contextuality beyond direct influences, and Basieva et al. (2019) found it in
    tasks built for it. The chapter infers that it appears only there.
    """
