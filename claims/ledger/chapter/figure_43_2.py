"""Figure 43.2: five options A to E, every pair compared, with a cycle of strength κ on A, B, C."""

from claims.ledger.chapter.draws import (
    first_draw_5,
    first_draw_100,
    sessions_1,
    sessions_5,
    sessions_100,
)
from claims.ledger.chapter.laplacian import Graph, difference
from claims.ledger.chapter.physics import logistic_link
from claims.ledger.chapter.resistance import is_least_squares, residual
from claims.notation import (
    Real,
    claim,
    comb,
    definition,
    example,
    exp,
    given,
    log,
    maps,
    prod,
    show,
    tested,
)


@definition(source="chapter, Figure 43.2")
def all_pairs() -> Graph:
    """The ten pairs AB, AC, ..., DE."""
    return Graph(
        n=5, T=10, first=[0, 0, 0, 0, 1, 1, 1, 2, 2, 3], second=[1, 2, 3, 4, 2, 3, 4, 3, 4, 4]
    )


@definition(source="chapter, Figure 43.2")
def true_utilities() -> list[Real]:
    """The transitive part."""
    return [1, 1 / 2, 0, -1 / 2, -1]


@definition(source="chapter, Figure 43.2")
def abc_cycle() -> list[Real]:
    """The unit flow from A to B to C and back."""
    return [1, -1, 0, 0, 1, 0, 0, 0, 0, 0]


@definition(source="chapter, Figure 43.2")
def true_log_odds(κ: Real) -> list[Real]:
    """The log-odds that the first option of each pair wins."""
    return [difference(all_pairs(), true_utilities(), t) + κ * abc_cycle()[t] for t in range(10)]


@definition(source="chapter, Figure 43.2")
def hodge_rank(y: list[Real]) -> list[Real]:
    """The least-squares scores that sum to 0: each option's net margin, over 5."""
    return [
        (y[0] + y[1] + y[2] + y[3]) / 5,
        (-y[0] + y[4] + y[5] + y[6]) / 5,
        (-y[1] - y[4] + y[7] + y[8]) / 5,
        (-y[2] - y[5] - y[7] + y[9]) / 5,
        (-y[3] - y[6] - y[8] - y[9]) / 5,
    ]


@definition(source="chapter, Figure 43.2")
def share_of_cycles(y: list[Real]) -> Real:
    """The share of the flow that the scores leave unexplained: 1 less the gradient's share."""
    s = hodge_rank(y)
    return 1 - 5 * sum(s[i] ** 2 for i in range(5)) / sum(y[t] ** 2 for t in range(10))


@claim(source="chapter, Figure 43.2")
def hodge_rank_fits(y: list[Real]) -> None:
    """For any margins those scores are least squares, and that share is the residual's."""
    size = sum(y[t] ** 2 for t in range(10))
    given(on_pairs=len(y) == 10, some_flow=size != 0)
    left = residual(all_pairs(), y, hodge_rank(y))
    show(
        is_least_squares(all_pairs(), y, hodge_rank(y)),
        share_of_cycles(y) == sum(left[t] ** 2 for t in range(10)) / size,
    )
    example(y=true_log_odds(1))


@claim(source="chapter, Figure 43.2")
def cyclic_share(κ: Real) -> None:
    """With exact probabilities the cyclic share is 3κ²/(25/2 + 3κ²).

    The scores are the utilities exactly, and the residual is the cycle on A, B and C.
    """
    y = true_log_odds(κ)
    show(
        share_of_cycles(y) == 3 * κ**2 / (25 / 2 + 3 * κ**2),
        hodge_rank(y) == true_utilities(),
        residual(all_pairs(), y, hodge_rank(y)) == [κ * abc_cycle()[t] for t in range(10)],
    )
    example(κ=0.6)


@claim(source="chapter, Figure 43.2")
def opening_cyclic_share() -> None:
    """At κ = 0.6 the cyclic share is 54/679, or 8%."""
    y = true_log_odds(0.6)
    share = share_of_cycles(y)
    show(share == 54 / 679, abs(share - 0.08) < 0.005)


@definition
def majority_prefers(y: list[Real], i: int, j: int) -> bool:
    """Option i beats option j more often than not: the log-odds are positive."""
    G = all_pairs()
    return any(
        G.first[t] == i
        and G.second[t] == j
        and y[t] > 0
        or G.first[t] == j
        and G.second[t] == i
        and y[t] < 0
        for t in range(10)
    )


@claim(source="chapter, Figure 43.2")
def majorities_cycle_above_one(κ: Real) -> None:
    """For κ ≥ 0, three options' majorities form a cycle exactly when κ > 1; then A, B and C do.

    Where no pair ties, as at κ = 0.6, no such cycle means that the majorities are transitive.
    """
    given(nonnegative=κ >= 0)
    y = true_log_odds(κ)
    beats = [[majority_prefers(y, i, j) for j in range(5)] for i in range(5)]
    show(
        any(
            beats[i][j] and beats[j][k] and beats[k][i]
            for i in range(5)
            for j in range(5)
            for k in range(5)
        )
        == (κ > 1),
        (beats[0][1] and beats[1][2] and beats[2][0]) == (κ > 1),
    )
    example(κ=2)


@definition(source="chapter, Figure 43.2")
def observed_margin(w: int, n: int) -> Real:
    """The log-odds of w wins in n answers, with half an answer added to each side."""
    return log((w + 1 / 2) / (n - w + 1 / 2))


@definition(source="chapter, Figure 43.2")
def observed_share(wins: list[int], n: int) -> Real:
    """The cyclic share of a session with n answers a pair."""
    return share_of_cycles([observed_margin(wins[t], n) for t in range(10)])


@claim(source="chapter, Figure 43.2")
def first_draws() -> None:
    """At κ = 0.6 the first draw shows 0.1126 with 100 answers a pair, and 0.3425 with 5.

    The chapter prints 11% and 34%. The wins are its generator's, held as data.
    """
    share_100 = observed_share(first_draw_100(), 100)
    share_5 = observed_share(first_draw_5(), 5)
    show(abs(share_100 - 0.1126) < 0.00005, abs(share_5 - 0.3425) < 0.00005)


@definition(source="chapter, Figure 43.2")
def mean_share(sessions: list[list[int]], n: int) -> Real:
    """What the figure calls the chance level: a mean over sessions, and no test threshold."""
    return sum(observed_share(sessions[j], n) for j in range(len(sessions))) / len(sessions)


@claim(source="chapter, Figure 43.2")
def printed_chance_levels() -> None:
    """Over the figure's 200 sessions the mean share is 0.0243, 0.2652 and 0.4712.

    That is with 100, 5 and 1 answers a pair; the chapter prints 2%, 27% and 47%. The sessions are
    its generator's, held as data.
    """
    level_100 = mean_share(sessions_100(), 100)
    level_5 = mean_share(sessions_5(), 5)
    level_1 = mean_share(sessions_1(), 1)
    show(
        abs(level_100 - 0.0243) < 0.00005,
        abs(level_5 - 0.2652) < 0.00005,
        abs(level_1 - 0.4712) < 0.00005,
    )


@definition
def chance_of_wins(gap: Real, w: int, n: int) -> Real:
    """The probability of w wins in n answers, at these log-odds."""
    return comb(n, w) * logistic_link(gap) ** w * logistic_link(-gap) ** (n - w)


@claim(source="ours, on chapter, Figure 43.2")
def chance_level_one_answer() -> None:
    """With one answer a pair and κ = 0, the expected share over all 2¹⁰ outcomes is 0.4655029."""
    chance = [[chance_of_wins(true_log_odds(0)[t], w, 1) for w in range(2)] for t in range(10)]
    level = sum(
        prod(chance[t][wins[t]] for t in range(10)) * observed_share(wins, 1)
        for wins in maps(10, 2)
    )
    show(abs(level - 0.4655029) < 0.00000005)


@definition
def dot(a: list[Real], b: list[Real]) -> Real:
    """The inner product."""
    return sum(a[w] * b[w] for w in range(len(a)))


@definition
def margin_moment(gap: Real, n: int, power: int, w: int) -> Real:
    """What w wins and n - w wins, whose margins are opposite, add to a moment of the margin."""
    both = chance_of_wins(gap, w, n) + (-1) ** power * chance_of_wins(gap, n - w, n)
    return observed_margin(w, n) ** power * (both / 2 if 2 * w == n else both)


@definition
def tilted_explained(z: Real, moments: list[list[list[Real]]], margin: list[Real]) -> Real:
    """E[|gradient|² exp(-z|y|²)] at κ = 0, where y is the observed flow.

    moments[g] belongs to a pair that is g + 1 places apart. The pairs are independent, and stay so
    under the tilt, so their own means and variances suffice. A gradient takes 2/5 of a variance.
    """
    G = all_pairs()
    tilt = [exp(-z * margin[w] ** 2) for w in range(len(margin))]
    M = [[dot(moments[g][power], tilt) for power in range(3)] for g in range(4)]
    mass = [M[g][0] for g in range(4)]
    mean = [M[g][1] / mass[g] for g in range(4)]
    square = [M[g][2] / mass[g] for g in range(4)]
    apart = [G.second[t] - G.first[t] - 1 for t in range(10)]
    s = hodge_rank([mean[apart[t]] for t in range(10)])
    variance = sum(square[apart[t]] - mean[apart[t]] ** 2 for t in range(10))
    return prod(mass[apart[t]] for t in range(10)) * (
        5 * sum(s[i] ** 2 for i in range(5)) + 2 / 5 * variance
    )


@definition
def chance_level_by_quadrature(n: int) -> Real:
    """The expected share with n answers a pair, from 1/|y|² = ∫ exp(-z|y|²) dz over z > 0.

    The integral is a trapezoid sum in x, where z = exp(x - exp(-x))/12.
    """
    moments = [
        [[margin_moment((g + 1) / 2, n, power, w) for w in range(n // 2 + 1)] for power in range(3)]
        for g in range(4)
    ]
    margin = [observed_margin(w, n) for w in range(n // 2 + 1)]
    x = [k / 3 - 3 for k in range(24)]
    z = [exp(x[k] - exp(-x[k])) / 12 for k in range(24)]
    return 1 - sum(
        tilted_explained(z[k], moments, margin) * z[k] * (1 + exp(-x[k])) / 3 for k in range(24)
    )


@tested(source="ours, on chapter, Figure 43.2", limits=printed_chance_levels)
def long_run_chance_levels() -> None:
    """The expected share is 0.2737421 with 5 answers a pair, and 0.0255786 with 100.

    So the printed 2% is 3% in the long run, but only by rounding: the two are 2.43% and 2.56%.
    The outcomes are too many to list, and the error of the quadrature is not bounded here; with 1
    answer it matches chance_level_one_answer.
    """
    level_1 = chance_level_by_quadrature(1)
    level_5 = chance_level_by_quadrature(5)
    level_100 = chance_level_by_quadrature(100)
    show(
        abs(level_1 - 0.4655029) < 0.00000005,
        abs(level_5 - 0.2737421) < 0.00000005,
        abs(level_100 - 0.0255786) < 0.00000005,
    )
