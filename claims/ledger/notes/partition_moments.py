"""The probabilistic steps of the printed proof of Lemma 15, tested by going through all labellings.

A labelling is a pair (u, v): a labelling of the first half of the queries and one of the rest. Its
occupancy is the sum of theirs. Counting each half once keeps the 4⁶ labellings quick to evaluate.
"""

from claims.ledger.notes.labelling import occupancy
from claims.ledger.notes.partition_steps import fibre_size
from claims.notation import definition, example, exp, given, maps, shape, show, sqrt, tested


@definition
def base_digit(u: int, q: int, k: int) -> int:
    """Digit q of u in base k ≥ 1."""
    return u // k**q % k if k**q > 0 else 0


@definition
def occupancy_table(
    encoder: list[int], start: int, n: int, k: int, r: int
) -> list[list[list[int]]]:
    """At [z][u][j]: X[z, j] on the n queries from `start`, labelled by u's digits in base k."""
    part = [encoder[start + q] for q in range(n)]
    return [
        [
            [occupancy(part, [base_digit(u, q, k) for q in range(n)], n, z, j) for j in range(k)]
            for u in range(k**n)
        ]
        for z in range(r)
    ]


@tested(source="notes, Lemma 15")
def imbalance_second_moment(encoder: list[int], N: int, k: int, z: int) -> None:
    """Each occupancy has mean n_z/k and variance n_z(1/k)(1 - 1/k), so E‖a‖² = n_z(1 - 1/k).

    Tested for all k ≤ 4 and N ≤ 6 with every query in the fibre, and on one smaller fibre.
    """
    given(length=len(encoder) == N, some_label=k >= 1, representation=z >= 0)
    n = fibre_size(encoder, N, z)
    head = occupancy_table(encoder, 0, N // 2, k, z + 1)[z]
    tail = occupancy_table(encoder, N // 2, N - N // 2, k, z + 1)[z]
    first = [
        sum(head[u][j] + tail[v][j] for u in range(len(head)) for v in range(len(tail))) / k**N
        for j in range(k)
    ]
    second = [
        sum((head[u][j] + tail[v][j]) ** 2 for u in range(len(head)) for v in range(len(tail)))
        / k**N
        for j in range(k)
    ]
    show(
        all(first[j] == n / k for j in range(k)),
        all(second[j] - first[j] ** 2 == n * (1 / k) * (1 - 1 / k) for j in range(k)),
        sum(second[j] - 2 * first[j] * n / k + (n / k) ** 2 for j in range(k)) == n * (1 - 1 / k),
    )
    example(encoder=[0, 1, 1, 0], N=4, k=3, z=1)
    for labels in range(1, 5):
        for queries in range(1, 7):
            example(encoder=[0 for q in range(queries)], N=queries, k=labels, z=0)


@tested(source="notes, Lemma 15")
def occupancy_means_and_tails(encoder: list[int], N: int, r: int, k: int) -> None:
    """Both means are on their side of N/k ± √(Nr(1 - 1/k)), and both tails obey exp(-2t²/N).

    The sums are integers from 0 to N, so the thresholds s cover every t > 0. Tested for all k ≤ 4
    and N ≤ 6 with one fibre, and on three encoders with more.
    """
    given(sizes=N >= 1 and r >= 1 and k >= 1, encoder_is_map=encoder in maps(N, r))
    head = occupancy_table(encoder, 0, N // 2, k, r)
    tail = occupancy_table(encoder, N // 2, N - N // 2, k, r)
    U = shape(head)[1]
    V = shape(tail)[1]
    most = [
        [
            sum(max(head[z][u][j] + tail[z][v][j] for j in range(k)) for z in range(r))
            for v in range(V)
        ]
        for u in range(U)
    ]
    least = [
        [
            sum(min(head[z][u][j] + tail[z][v][j] for j in range(k)) for z in range(r))
            for v in range(V)
        ]
        for u in range(U)
    ]
    mean_most = sum(most[u][v] for u in range(U) for v in range(V)) / k**N
    mean_least = sum(least[u][v] for u in range(U) for v in range(V)) / k**N
    spread = sqrt(N * r * (1 - 1 / k))
    show(
        mean_most <= N / k + spread,
        mean_least >= N / k - spread,
        all(
            sum(1 for u in range(U) for v in range(V) if most[u][v] >= s) / k**N
            <= exp(-2 * (s - mean_most) ** 2 / N)
            for s in range(N + 1)
            if s > mean_most
        ),
        all(
            sum(1 for u in range(U) for v in range(V) if least[u][v] <= s) / k**N
            <= exp(-2 * (s - mean_least) ** 2 / N)
            for s in range(N + 1)
            if s < mean_least
        ),
    )
    example(encoder=[0, 0, 1, 0, 1, 0], N=6, r=2, k=2)
    example(encoder=[0, 1, 2, 0, 1, 0], N=6, r=4, k=2)
    example(encoder=[0, 1, 1, 0], N=4, r=2, k=3)
    for labels in range(1, 5):
        for queries in range(1, 7):
            example(encoder=[0 for q in range(queries)], N=queries, r=1, k=labels)
