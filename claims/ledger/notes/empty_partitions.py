"""Lemma 15 of the notes where a set is empty, which shows that it need not assume otherwise."""

from claims.ledger.notes.labelling import occupancy, sum_of_maxima, sum_of_minima
from claims.library.maxima import argmax, argmin
from claims.notation import example, exists, given, lemma, log, maps, shape, show, sqrt


@lemma
def empty_sets_are_balanced(encoders: list[list[int]], N: int, r: int, p: int, k: int) -> None:
    """With no queries or no encoders, any labelling meets both bounds."""
    given(
        empty=not (N >= 1 and r >= 1 and p >= 1),
        some_label=k >= 1,
        encoders_are_maps=shape(encoders) == (p, N)
        and all(0 <= encoders[e][q] < r for e in range(p) for q in range(N)),
    )
    f: list[int] = exists()
    D = sqrt(N * r) + sqrt(N / 2 * log(4 * p))
    show(
        p == 0 or N == 0,
        f in maps(N, k),
        all(sum_of_maxima(encoders[e], f, N, r, k) <= N / k + D for e in range(p)),
        all(sum_of_minima(encoders[e], f, N, r, k) >= N / k - D for e in range(p)),
    )
    example(encoders=[[0 for q in range(0)] for e in range(1)], N=0, r=1, p=1, k=1)
    if p >= 1 and N >= 1:
        assert 0 <= encoders[0][0] < r
    f = [0 for q in range(N)]
    for e in range(p):
        assert N == 0
        for z in range(r):
            most = argmax(lambda j: occupancy(encoders[e], f, N, z, j), 0, k)
            least = argmin(lambda j: occupancy(encoders[e], f, N, z, j), 0, k)
            assert (
                occupancy(encoders[e], f, N, z, most) == occupancy(encoders[e], f, N, z, least) == 0
            )
            assert (
                max(occupancy(encoders[e], f, N, z, j) for j in range(k))
                == min(occupancy(encoders[e], f, N, z, j) for j in range(k))
                == 0
            )
        assert sum_of_maxima(encoders[e], f, N, r, k) == sum_of_minima(encoders[e], f, N, r, k) == 0
    return f
