"""The moments and means in the printed proof of Lemma 15.

Two of the claims write a labelling as a pair (u, v): a labelling of the first half of the queries
and one of the rest. Its occupancy is the sum of theirs, which makes an instance quick to evaluate.
"""

from claims.ledger.notes.labelling import occupancy
from claims.ledger.notes.partition_steps import (
    fibre_norms_by_cauchy_schwarz,
    fibre_size,
    fibre_sizes_add_up,
    occupancies_within_norm,
    squared_imbalance,
)
from claims.ledger.notes.partition_tails import (
    equal_extremes,
    maxima_under,
    mean_over_labellings,
    mean_square_about,
    means_add,
    means_within_norm,
    minima_under,
    occupancy_tails,
    sum_over_halves,
    variance_from_totals,
)
from claims.library.concentration import binomial_moments
from claims.library.digits import (
    digit_at,
    digits_of,
    digits_of_block,
    leading_digits,
    place_value,
    place_values_grow,
)
from claims.library.sums import (
    sum_equal,
    sum_monotone,
    sum_nonnegative,
    sum_shift,
    sum_split,
)
from claims.notation import (
    Real,
    claim,
    definition,
    example,
    exp,
    given,
    lemma,
    maps,
    shape,
    show,
    sqrt,
)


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


@definition
def occupancy_under(encoder: list[int], w: int, N: int, k: int, z: int, j: int) -> int:
    """X[z, j], under labelling w."""
    return occupancy(encoder, digits_of(w, N, k), N, z, j)


@lemma
def halves_add_up(encoder: list[int], N: int, k: int, z: int, j: int, u: int, v: int) -> None:
    """The pair (u, v) is the labelling whose digits are those of u, and then those of v."""
    n = N // 2
    given(sizes=len(encoder) == N and k >= 1, first_half=0 <= u < place_value(k, n))
    w = v * place_value(k, n) + u
    show(
        sum(1 for q in range(n) if encoder[q] == z and base_digit(u, q, k) == j)
        + sum(1 for q in range(N - n) if encoder[n + q] == z and base_digit(v, q, k) == j)
        == occupancy_under(encoder, w, N, k, z, j)
    )
    example(encoder=[0, 0], N=2, k=2, z=0, j=1, u=1, v=0)

    def counted(q: int) -> Real:
        return 1 if encoder[q] == z and digit_at(w, q, k) == j else 0

    for q in range(n):
        place_values_grow(k, q)
        digits_of_block(k, v, n, u, q)
        assert (1 if encoder[q] == z and base_digit(u, q, k) == j else 0) == counted(q)
    assert sum(1 for q in range(n) if encoder[q] == z and base_digit(u, q, k) == j) == sum(
        counted(q) for q in range(n)
    )
    for q in range(N - n):
        place_values_grow(k, q)
        leading_digits(k, v, n, u, q)
        assert (1 if encoder[n + q] == z and base_digit(v, q, k) == j else 0) == counted(q + n)
    assert sum(1 for q in range(N - n) if encoder[n + q] == z and base_digit(v, q, k) == j) == sum(
        counted(q + n) for q in range(N - n)
    )
    sum_split(counted, 0, n, N)
    sum_shift(counted, n, 0, N - n)


@lemma
def moments_of_halves(encoder: list[int], N: int, k: int, z: int, j: int) -> None:
    """An occupancy has the same two moments, however the labellings are numbered."""
    given(length=len(encoder) == N, label=0 <= j < k, representation=z >= 0)
    head = occupancy_table(encoder, 0, N // 2, k, z + 1)[z]
    tail = occupancy_table(encoder, N // 2, N - N // 2, k, z + 1)[z]
    show(
        sum(head[u][j] + tail[v][j] for u in range(len(head)) for v in range(len(tail)))
        == sum(occupancy_under(encoder, w, N, k, z, j) for w in range(k**N)),
        sum((head[u][j] + tail[v][j]) ** 2 for u in range(len(head)) for v in range(len(tail)))
        == sum(occupancy_under(encoder, w, N, k, z, j) ** 2 for w in range(k**N)),
    )
    example(encoder=[0, 0], N=2, k=2, z=0, j=1)

    def H(u: int, v: int) -> Real:
        return head[u][j] + tail[v][j]

    def X(w: int) -> Real:
        return occupancy_under(encoder, w, N, k, z, j)

    for u in range(len(head)):
        for v in range(len(tail)):
            halves_add_up(encoder, N, k, z, j, u, v)
    sum_over_halves(H, X, N, k, len(head), len(tail))
    sum_over_halves(lambda u, v: H(u, v) ** 2, lambda w: X(w) ** 2, N, k, len(head), len(tail))


@claim(source="notes, Lemma 15")
def imbalance_second_moment(encoder: list[int], N: int, k: int, z: int) -> None:
    """Each occupancy has mean n_z/k and variance n_z(1/k)(1 - 1/k), so E‖a‖² = n_z(1 - 1/k)."""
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
    for j in range(k):
        moments_of_halves(encoder, N, k, z, j)
        binomial_moments(lambda q: encoder[q] == z, j, N, k)
        variance_from_totals(
            n,
            k,
            k**N,
            sum(head[u][j] + tail[v][j] for u in range(len(head)) for v in range(len(tail))),
            sum((head[u][j] + tail[v][j]) ** 2 for u in range(len(head)) for v in range(len(tail))),
        )


@lemma
def mean_imbalance(encoder: list[int], N: int, k: int, z: int) -> None:
    """E‖a‖² = n_z(1 - 1/k), with the labellings numbered."""
    given(length=len(encoder) == N, some_label=k >= 1, representation=z >= 0)
    n = fibre_size(encoder, N, z)
    show(
        mean_over_labellings(
            lambda w: squared_imbalance(encoder, digits_of(w, N, k), N, k, z), N, k
        )
        == n * (1 - 1 / k)
    )
    example(encoder=[0, 0], N=2, k=2, z=0)
    head = occupancy_table(encoder, 0, N // 2, k, z + 1)[z]
    tail = occupancy_table(encoder, N // 2, N - N // 2, k, z + 1)[z]

    def square(j: int, w: int) -> Real:
        return (occupancy_under(encoder, w, N, k, z, j) - n / k) ** 2

    def first(j: int) -> Real:
        return sum(head[u][j] + tail[v][j] for u in range(len(head)) for v in range(len(tail)))

    def second(j: int) -> Real:
        return sum(
            (head[u][j] + tail[v][j]) ** 2 for u in range(len(head)) for v in range(len(tail))
        )

    imbalance_second_moment(encoder, N, k, z)
    for j in range(k):
        moments_of_halves(encoder, N, k, z, j)
        mean_square_about(
            lambda w: occupancy_under(encoder, w, N, k, z, j), first(j), second(j), n, N, k
        )
    sum_equal(
        lambda j: second(j) / k**N - 2 * (first(j) / k**N) * n / k + (n / k) ** 2,
        lambda j: mean_over_labellings(lambda w: square(j, w), N, k),
        0,
        k,
    )
    means_add(square, k, N, k)


@claim(source="notes, Lemma 15")
def occupancy_means(encoder: list[int], N: int, r: int, k: int) -> None:
    """E Σ_z max_j X ≤ N/k + √(Nr(1 - 1/k)), and E Σ_z min_j X ≥ N/k - √(Nr(1 - 1/k))."""
    given(encoder_is_map=r >= 1 and encoder in maps(N, r), some_label=k >= 1)
    spread = sqrt(N * r * (1 - 1 / k))
    show(
        mean_over_labellings(lambda w: maxima_under(encoder, w, N, r, k), N, k) <= N / k + spread,
        mean_over_labellings(lambda w: minima_under(encoder, w, N, r, k), N, k) >= N / k - spread,
    )
    example(encoder=[0, 0, 1], N=3, r=2, k=2)

    def most(z: int, w: int) -> Real:
        return max(occupancy_under(encoder, w, N, k, z, j) for j in range(k))

    def least(z: int, w: int) -> Real:
        return min(occupancy_under(encoder, w, N, k, z, j) for j in range(k))

    def square(z: int, w: int) -> Real:
        return squared_imbalance(encoder, digits_of(w, N, k), N, k, z)

    def share(z: int) -> Real:
        return fibre_size(encoder, N, z) / k

    def norm(z: int) -> Real:
        return sqrt(fibre_size(encoder, N, z) * (1 - 1 / k))

    for z in range(r):
        for w in range(k**N):
            sum_nonnegative(
                lambda j: (occupancy_under(encoder, w, N, k, z, j) - share(z)) ** 2, 0, k
            )
            occupancies_within_norm(encoder, digits_of(w, N, k), N, k, z)
            assert (
                square(z, w) >= 0
                and most(z, w) <= share(z) + sqrt(square(z, w))
                and least(z, w) >= share(z) - sqrt(square(z, w))
            )
        mean_imbalance(encoder, N, k, z)
        means_within_norm(
            lambda w: most(z, w),
            lambda w: least(z, w),
            lambda w: square(z, w),
            share(z),
            fibre_size(encoder, N, z) * (1 - 1 / k),
            N,
            k,
        )
    sum_monotone(
        lambda z: mean_over_labellings(lambda w: most(z, w), N, k),
        lambda z: share(z) + norm(z),
        0,
        r,
    )
    sum_monotone(
        lambda z: share(z) - norm(z),
        lambda z: mean_over_labellings(lambda w: least(z, w), N, k),
        0,
        r,
    )
    means_add(most, r, N, k)
    means_add(least, r, N, k)
    fibre_sizes_add_up(encoder, N, r)
    fibre_norms_by_cauchy_schwarz(encoder, N, r, k)
    assert sum(share(z) + norm(z) for z in range(r)) == N / k + sum(norm(z) for z in range(r))
    assert sum(share(z) - norm(z) for z in range(r)) == N / k - sum(norm(z) for z in range(r))


@claim(source="notes, Lemma 15")
def occupancy_means_and_tails(encoder: list[int], N: int, r: int, k: int) -> None:
    """Both means are on their side of N/k ± √(Nr(1 - 1/k)), and both tails obey exp(-2t²/N).

    The sums are integers from 0 to N, so the thresholds s cover every t > 0. This joins
    `occupancy_means` and `occupancy_tails`.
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

    def high(w: int) -> Real:
        return maxima_under(encoder, w, N, r, k)

    def low(w: int) -> Real:
        return minima_under(encoder, w, N, r, k)

    for u in range(U):
        for v in range(V):
            for z in range(r):
                for j in range(k):
                    halves_add_up(encoder, N, k, z, j, u, v)
            equal_extremes(
                lambda z, j: head[z][u][j] + tail[z][v][j],
                lambda z, j: occupancy_under(encoder, v * place_value(k, N // 2) + u, N, k, z, j),
                r,
                k,
            )
    sum_over_halves(lambda u, v: most[u][v], high, N, k, U, V)
    sum_over_halves(lambda u, v: least[u][v], low, N, k, U, V)
    occupancy_means(encoder, N, r, k)
    for s in range(N + 1):
        if s > mean_most:
            occupancy_tails(encoder, N, r, k, s - mean_most)
            level = mean_over_labellings(high, N, k) + (s - mean_most)
            sum_over_halves(
                lambda u, v: 1 if most[u][v] >= s else 0,
                lambda w: 1 if high(w) >= level else 0,
                N,
                k,
                U,
                V,
            )
            assert sum(1 for u in range(U) for v in range(V) if most[u][v] >= s) / k**N <= exp(
                -2 * (s - mean_most) ** 2 / N
            )
    for s in range(N + 1):
        if s < mean_least:
            occupancy_tails(encoder, N, r, k, mean_least - s)
            level = mean_over_labellings(low, N, k) - (mean_least - s)
            sum_over_halves(
                lambda u, v: 1 if least[u][v] <= s else 0,
                lambda w: 1 if low(w) <= level else 0,
                N,
                k,
                U,
                V,
            )
            assert sum(1 for u in range(U) for v in range(V) if least[u][v] <= s) / k**N <= exp(
                -2 * (s - mean_least) ** 2 / N
            )
