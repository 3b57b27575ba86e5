"""The notes' Example 12: Borda count can miss the best compromise.

A table has a row for each query and a column for each circuit: A, B, C are columns 0, 1, 2.
"""

from claims.ledger.notes.model import borda_total, is_borda_choice, rank
from claims.notation import Real, claim, counterexample, definition, given, refuted, shape, show


@definition
def table_profile(table: list[list[Real]]) -> list[list[list[bool]]]:
    """The ordinal profile of a table: entry [q][i][j] says that i beats j at query q."""
    m = shape(table)[1]
    return [
        [[table[q][i] > table[q][j] for j in range(m)] for i in range(m)] for q in range(len(table))
    ]


@definition
def borda_ranks(table: list[list[Real]]) -> list[list[int]]:
    """Each circuit's rank at each query, the best being 1.

    Definition 11 assumes that there are no ties. Here tied circuits share the better rank.
    """
    m = shape(table)[1]
    return [[rank(table_profile(table), q, j) for j in range(m)] for q in range(len(table))]


@definition
def borda_count(table: list[list[Real]]) -> list[int]:
    """Each circuit's Borda total."""
    return [borda_total(table_profile(table), j) for j in range(shape(table)[1])]


@definition
def column_totals(table: list[list[Real]]) -> list[Real]:
    """Each circuit's utility, summed over the queries."""
    return [sum(table[q][c] for q in range(len(table))) for c in range(shape(table)[1])]


@definition(source="notes, Example 12")
def compromise_table(a: Real, b: Real) -> list[list[Real]]:
    """The utilities of circuits A, B and C at the three queries."""
    return [[1, 0, 1 - a], [1, 0, 1 - a], [0, 1, b]]


@refuted(source="preprint, Example 3.2, as the notes report it", standing="reported")
def example_12_printed(a: Real, b: Real) -> None:
    """a ≥ 0 and 2a < b force the rankings A > C > B, A > C > B, B > C > A and totals (4, 2, 3).

    At a = 0, C ties with A at the first two queries.
    """
    given(a_nonnegative=a >= 0, b_above_2a=2 * a < b)
    table = compromise_table(a, b)
    rankings = borda_ranks(table)
    borda_totals = borda_count(table)
    utility_totals = column_totals(table)
    show(
        rankings == [[1, 3, 2], [1, 3, 2], [3, 1, 2]],
        borda_totals == [4, 2, 3],
        utility_totals[2] > utility_totals[0],
    )
    counterexample(a=0, b=1 / 2)


@refuted(source="preprint, Example 3.2, as the notes report it", standing="reported")
def example_12_printed_reversal(a: Real, b: Real) -> None:
    """a ≥ 0 and 2a < b force the stated rankings at least up to ties.

    This follows from the printed claim, and no way of breaking ties saves it: for b > 1, C is
    strictly better than B at the third query.
    """
    given(a_nonnegative=a >= 0, b_above_2a=2 * a < b)
    table = compromise_table(a, b)
    rankings = borda_ranks(table)
    borda_totals = borda_count(table)  # noqa: F841
    utility_totals = column_totals(table)  # noqa: F841
    show(
        all(rankings[q][0] <= rankings[q][2] <= rankings[q][1] for q in range(2)),
        rankings[2][1] <= rankings[2][2] <= rankings[2][0],
    )
    counterexample(a=1 / 4, b=2)


@claim(source="notes, Example 12", corrects=(example_12_printed, example_12_printed_reversal))
def example_12(a: Real, b: Real) -> None:
    """Borda count selects A, although the compromise C has the larger total utility.

    The notes replace a ≥ 0 by 0 < a < 1/2, which excludes the tie, and add b < 1, which excludes
    the reversal.
    """
    given(a_positive=a > 0, a_below_half=a < 1 / 2, b_above_2a=2 * a < b, b_below_one=b < 1)
    table = compromise_table(a, b)
    rankings = borda_ranks(table)
    borda_totals = borda_count(table)
    utility_totals = column_totals(table)
    show(
        rankings == [[1, 3, 2], [1, 3, 2], [3, 1, 2]],
        borda_totals == [4, 2, 3],
        all(is_borda_choice(table_profile(table), c) == (c == 0) for c in range(3)),
        utility_totals == [2, 1, 2 - 2 * a + b],
        utility_totals[2] > utility_totals[0],
    )


@claim(source="ours, on notes, Example 12")
def example_12_necessary(a: Real, b: Real) -> None:
    """The stated rankings hold, with C beating A, only if 0 < 2a < b < 1."""
    table = compromise_table(a, b)
    rankings = borda_ranks(table)
    utility_totals = column_totals(table)
    given(
        stated_rankings=rankings == [[1, 3, 2], [1, 3, 2], [3, 1, 2]],
        c_beats_a=utility_totals[2] > utility_totals[0],
    )
    show(0 < 2 * a < b < 1)


@claim(source="ours, on notes, Example 12")
def example_12_distortion(a: Real, b: Real) -> None:
    """Borda's choice A has distortion 1 + (b - 2a)/2, which stays below 3/2.

    With one representation, the comparator of Definition 10 is the best single circuit.
    """
    given(a_positive=a > 0, b_above_2a=2 * a < b, b_below_one=b < 1)
    table = compromise_table(a, b)
    utility_totals = column_totals(table)
    borda_distortion = max(utility_totals[c] for c in range(3)) / utility_totals[0]
    show(
        is_borda_choice(table_profile(table), 0),
        borda_distortion == 1 + (b - 2 * a) / 2,
        1 < borda_distortion < 3 / 2,
    )
