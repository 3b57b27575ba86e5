"""Definition 16 of the notes: the comparison probabilities fix the scores, up to one factor."""

from claims.ledger.notes.score_links import comparison_law
from claims.library.sums import term_below_sum
from claims.notation import Real, claim, definition, example, given, lemma, show


@definition(source="notes, Definition 16")
def are_scores(a: list[Real], m: int) -> bool:
    """Each of m circuits has a score that is not negative, and every two can be compared."""
    return (
        len(a) == m
        and all(a[i] >= 0 for i in range(m))
        and all(a[i] + a[j] > 0 for i in range(m) for j in range(m) if i != j)
    )


@lemma
def same_law_same_ratio(a_i: Real, a_j: Real, b_i: Real, b_j: Real) -> None:
    """Two pairs of scores give one probability exactly when they are in one ratio."""
    given(compared=a_i + a_j > 0 and b_i + b_j > 0)
    show((comparison_law(a_i, a_j) == comparison_law(b_i, b_j)) == (a_i * b_j == b_i * a_j))


@claim(source="notes, Definition 16")
def score_ratios_identified(a: list[Real], b: list[Real], m: int) -> None:
    """Scores that give the same comparison probabilities differ by one positive factor.

    So the probabilities fix every ratio of scores. That they fix no more is
    `bradley_terry_scale_invariant`. A score may be 0, as in the notes.
    """
    given(some_pair=m >= 2, scores=are_scores(a, m) and are_scores(b, m))
    given(
        same_probabilities=all(
            comparison_law(a[i], a[j]) == comparison_law(b[i], b[j])
            for i in range(m)
            for j in range(m)
            if i != j
        )
    )
    factor = sum(b[i] for i in range(m)) / sum(a[i] for i in range(m))
    show(factor > 0, all(b[i] == factor * a[i] for i in range(m)))
    example(a=[0, 1, 2], b=[0, 3, 6], m=3)
    A = sum(a[i] for i in range(m))
    B = sum(b[i] for i in range(m))
    assert a[0] + a[1] > 0 and b[0] + b[1] > 0
    term_below_sum(lambda i: a[i], 0 if a[0] > 0 else 1, 0, m)
    term_below_sum(lambda i: b[i], 0 if b[0] > 0 else 1, 0, m)
    assert A > 0 and B > 0
    for i in range(m):
        for j in range(m):
            if i != j:
                same_law_same_ratio(a[i], a[j], b[i], b[j])
            assert a[i] * b[j] == b[i] * a[j]
        assert a[i] * B == b[i] * A
        assert b[i] == factor * a[i]
