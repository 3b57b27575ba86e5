"""Lemma 15 of the notes: one labelling that is nearly balanced for every encoder."""

from claims.ledger.notes.labelling import sum_of_maxima, sum_of_minima
from claims.notation import claim, example, exists, given, log, maps, shape, show, sqrt


@claim(source="notes, Lemma 15")
def lemma_15(encoders: list[list[int]], N: int, r: int, p: int, k: int) -> None:
    """Some labelling has Σ_z max_j X ≤ N/k + D and Σ_z min_j X ≥ N/k - D for every encoder.

    The statement is the printed one, with indices from 0; the rows of `encoders` may repeat. The
    proof is ours, by a greedy potential. The printed proof, by McDiarmid's inequality, is only
    partly checked.
    """
    given(
        sizes=N >= 1 and r >= 1 and p >= 1,
        some_label=k >= 1,
        encoders_are_maps=shape(encoders) == (p, N)
        and all(0 <= encoders[e][q] < r for e in range(p) for q in range(N)),
    )
    f: list[int] = exists()
    D = sqrt(N * r) + sqrt(N / 2 * log(4 * p))
    show(
        f in maps(N, k),
        all(sum_of_maxima(encoders[e], f, N, r, k) <= N / k + D for e in range(p)),
        all(sum_of_minima(encoders[e], f, N, r, k) >= N / k - D for e in range(p)),
    )
    example(encoders=[[0, 0, 1, 1], [0, 1, 0, 1]], N=4, r=2, p=2, k=2, f=[0, 1, 1, 0])
