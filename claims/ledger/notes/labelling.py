"""Occupancy counts, and a labelling whose largest counts are small for every encoder at once.

Queries, representations, encoders and labels are numbered from 0. Row `e` of `encoders` lists the
representation of each of the N queries.
"""

from claims.notation import claim, definition, example, exists, given, log, maps, shape, show


@definition(source="notes, Lemma 15")
def occupancy(encoder: list[int], f: list[int], N: int, z: int, j: int) -> int:
    """X[z, j]: how many queries have representation z and label j."""
    return sum(1 for q in range(N) if encoder[q] == z and f[q] == j)


@definition
def sum_of_maxima(encoder: list[int], f: list[int], N: int, r: int, k: int) -> int:
    """The largest occupancy of each representation, summed over representations."""
    return sum(max(occupancy(encoder, f, N, z, j) for j in range(k)) for z in range(r))


@definition
def sum_of_minima(encoder: list[int], f: list[int], N: int, r: int, k: int) -> int:
    """The smallest occupancy of each representation, summed over representations."""
    return sum(min(occupancy(encoder, f, N, z, j) for j in range(k)) for z in range(r))


@claim(source="ours, on notes, Lemma 15")
def greedy_labelling(encoders: list[list[int]], N: int, r: int, p: int, k: int) -> None:
    """Some labelling has Σ_z max_j X ≤ (3/2)(N/k + r log k + log p) for every encoder."""
    given(
        sizes=N >= 1 and r >= 1 and p >= 1,
        some_label=k >= 1,
        encoders_are_maps=shape(encoders) == (p, N)
        and all(0 <= encoders[e][q] < r for e in range(p) for q in range(N)),
    )
    f: list[int] = exists()
    U = 3 / 2 * (N / k + r * log(k) + log(p))
    show(f in maps(N, k), all(sum_of_maxima(encoders[e], f, N, r, k) <= U for e in range(p)))
    example(encoders=[[0, 0, 1, 1], [0, 1, 0, 1]], N=4, r=2, p=2, k=2, f=[0, 1, 1, 0])
