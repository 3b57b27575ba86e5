"""Occupancy counts, and a labelling whose largest counts are small for every encoder at once.

Queries, representations, encoders and labels are numbered from 0. Row `e` of `encoders` lists the
representation of each of the N queries.
"""

from collections.abc import Callable

from claims.library.exp_log import (
    exp_add,
)
from claims.library.factors import factor_out, prod_of_exponentials
from claims.library.maxima import argmax, argmin
from claims.library.sums import (
    prod_equal,
    prod_monotone,
    some_term_at_most_mean,
    term_below_sum,
)
from claims.notation import (
    Real,
    choose,
    claim,
    definition,
    example,
    exists,
    exp,
    given,
    invariant,
    lemma,
    log,
    maps,
    prod,
    proving,
    shape,
    show,
)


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


@definition
def extended(f: list[int], n: int, label: int) -> list[int]:
    """A labelling of n queries, and a label for the next."""
    return [label if q == n else f[q] for q in range(n + 1)]


@definition
def encoder_weight(encoder: list[int], f: list[int], n: int, r: int, k: int, t: Real) -> Real:
    """Π_z Σ_j b^X[z, j] on the first n queries, for the base b = exp(t)."""
    return prod(sum(exp(t * occupancy(encoder, f, n, z, j)) for j in range(k)) for z in range(r))


@definition
def label_growth(k: int, t: Real) -> Real:
    """g: the mean factor by which one more label multiplies a weight."""
    return 1 + (exp(t) - 1) / k


@definition
def labelling_potential(
    encoders: list[list[int]], f: list[int], n: int, r: int, p: int, k: int, t: Real
) -> Real:
    """The encoders' total weight, divided by kʳgⁿ."""
    scale = exp(-n * log(label_growth(k, t)) - r * log(k))
    return scale * sum(encoder_weight(encoders[e], f, n, r, k, t) for e in range(p))


@definition
def joint_potential(
    encoders: list[list[int]], f: list[int], n: int, r: int, p: int, k: int, s: Real, t: Real
) -> Real:
    """The sum of the potentials of the bases exp(s) and exp(t)."""
    first = labelling_potential(encoders, f, n, r, p, k, s)
    return first + labelling_potential(encoders, f, n, r, p, k, t)


@lemma
def label_growth_positive(k: int, t: Real) -> None:
    """g is positive."""
    given(some_label=k >= 1)
    show(label_growth(k, t) > 0)


@lemma
def occupancy_extended(encoder: list[int], f: list[int], n: int, i: int, z: int, j: int) -> None:
    """One more label raises one count by 1."""
    given(next_query=len(f) == n < len(encoder))
    show(
        occupancy(encoder, extended(f, n, i), n + 1, z, j)
        == occupancy(encoder, f, n, z, j) + (1 if encoder[n] == z and i == j else 0)
    )
    example(encoder=[0, 0], f=[1], n=1, i=1, z=0, j=1)
    assert occupancy(encoder, extended(f, n, i), n, z, j) == occupancy(encoder, f, n, z, j)


@lemma
def encoder_weight_extended(
    encoder: list[int], f: list[int], n: int, r: int, k: int, t: Real
) -> None:
    """Summed over the next label, a weight is multiplied by k + b - 1."""
    given(next_query=len(f) == n < len(encoder), represented=0 <= encoder[n] < r, some_label=k >= 1)
    show(
        sum(encoder_weight(encoder, extended(f, n, i), n + 1, r, k, t) for i in range(k))
        == (k + exp(t) - 1) * encoder_weight(encoder, f, n, r, k, t)
    )
    example(encoder=[0, 0], f=[1], n=1, r=1, k=2, t=0)

    def term(z: int, j: int) -> Real:
        return exp(t * occupancy(encoder, f, n, z, j))

    def new_term(i: int, z: int, j: int) -> Real:
        return exp(t * occupancy(encoder, extended(f, n, i), n + 1, z, j))

    def S(z: int) -> Real:
        return sum(term(z, j) for j in range(k))

    def new_S(i: int, z: int) -> Real:
        return sum(new_term(i, z, j) for j in range(k))

    own = encoder[n]
    others = prod(1 if z == own else S(z) for z in range(r))
    for i in range(k):
        for z in range(r):
            rise = (exp(t) - 1) * term(own, i) if z == own else 0
            for j in range(k):
                occupancy_extended(encoder, f, n, i, z, j)
                exp_add(t * occupancy(encoder, f, n, z, j), t)
                assert new_term(i, z, j) == term(z, j) + (rise if j == i else 0)
            assert new_S(i, z) == S(z) + rise
        factor_out(lambda z: new_S(i, z), S, own, 0, r)
        assert encoder_weight(encoder, extended(f, n, i), n + 1, r, k, t) == others * (
            S(own) + (exp(t) - 1) * term(own, i)
        )
    factor_out(S, S, own, 0, r)


@lemma
def potential_extended(
    encoders: list[list[int]], f: list[int], n: int, r: int, p: int, k: int, t: Real
) -> None:
    """The potential is its own mean over the next label."""
    given(
        next_query=len(encoders) == p and len(f) == n < shape(encoders)[1],
        represented=all(0 <= encoders[e][n] < r for e in range(p)),
        some_label=k >= 1,
    )
    show(
        sum(labelling_potential(encoders, extended(f, n, i), n + 1, r, p, k, t) for i in range(k))
        == k * labelling_potential(encoders, f, n, r, p, k, t)
    )
    example(encoders=[[0, 0]], f=[1], n=1, r=1, p=1, k=2, t=0)

    def new(i: int, e: int) -> Real:
        return encoder_weight(encoders[e], extended(f, n, i), n + 1, r, k, t)

    g = label_growth(k, t)
    scale = exp(-n * log(g) - r * log(k))
    new_scale = exp(-(n + 1) * log(g) - r * log(k))
    total = sum(encoder_weight(encoders[e], f, n, r, k, t) for e in range(p))
    label_growth_positive(k, t)
    with proving(new_scale * (k + exp(t) - 1) == k * scale):
        exp_add(-(n + 1) * log(g) - r * log(k), log(g))
        assert new_scale * g == scale
    with proving(
        sum(sum(new(i, e) for e in range(p)) for i in range(k)) == (k + exp(t) - 1) * total
    ):
        for e in range(p):
            encoder_weight_extended(encoders[e], f, n, r, k, t)


@lemma
def potential_at_start(
    encoders: list[list[int]], f: list[int], r: int, p: int, k: int, t: Real
) -> None:
    """With no query labelled, the potential is p."""
    given(rows=len(encoders) == p, sizes=r >= 0 and k >= 1)
    show(labelling_potential(encoders, f, 0, r, p, k, t) == p)
    example(encoders=[[0]], f=[0], r=1, p=1, k=1, t=0)
    label_growth_positive(k, t)
    prod_of_exponentials(lambda z: log(k), 0, r)
    prod_equal(lambda z: sum(1 for j in range(k)), lambda z: exp(log(k)), 0, r)


@lemma
def greedy_potential(
    encoders: list[list[int]], N: int, r: int, p: int, k: int, s: Real, t: Real
) -> None:
    """Labelling greedily keeps the sum of the potentials of two bases at most 2p."""
    given(
        sizes=r >= 0 and k >= 1,
        encoders_are_maps=shape(encoders) == (p, N)
        and all(0 <= encoders[e][q] < r for e in range(p) for q in range(N)),
    )
    f: list[int] = exists()
    show(f in maps(N, k), joint_potential(encoders, f, N, r, p, k, s, t) <= 2 * p)
    example(encoders=[[0]], N=1, r=1, p=1, k=1, s=0, t=0, f=[0])
    label_growth_positive(k, s)
    label_growth_positive(k, t)
    empty = [0 for q in range(0)]
    potential_at_start(encoders, empty, r, p, k, s)
    potential_at_start(encoders, empty, r, p, k, t)
    for n in range(N):
        invariant(any(joint_potential(encoders, h, n, r, p, k, s, t) <= 2 * p for h in maps(n, k)))
        so_far = choose(
            h for h in maps(n, k) if joint_potential(encoders, h, n, r, p, k, s, t) <= 2 * p
        )
        potential_extended(encoders, so_far, n, r, p, k, s)
        potential_extended(encoders, so_far, n, r, p, k, t)

        def after(i: int) -> Real:
            return joint_potential(encoders, extended(so_far, n, i), n + 1, r, p, k, s, t)

        assert sum(after(i) for i in range(k)) == k * joint_potential(
            encoders, so_far, n, r, p, k, s, t
        )
        best = some_term_at_most_mean(after, 0, k)
        longer = extended(so_far, n, best)
    whole = choose(h for h in maps(N, k) if joint_potential(encoders, h, N, r, p, k, s, t) <= 2 * p)
    return whole


@claim(source="ours, on notes, Lemma 15")
def greedy_potential_bound(
    encoders: list[list[int]], N: int, r: int, p: int, k: int, t: Real
) -> None:
    """For every base b = exp(t), some labelling has Σ_e Π_z Σ_j b^X ≤ p kʳ g^N."""
    given(
        sizes=N >= 1 and r >= 1 and p >= 1,
        some_label=k >= 1,
        encoders_are_maps=shape(encoders) == (p, N)
        and all(0 <= encoders[e][q] < r for e in range(p) for q in range(N)),
    )
    f: list[int] = exists()
    show(f in maps(N, k), labelling_potential(encoders, f, N, r, p, k, t) <= p)
    example(encoders=[[0, 0, 1, 1], [0, 1, 0, 1]], N=4, r=2, p=2, k=2, t=1, f=[0, 1, 1, 0])
    label_growth_positive(k, t)
    labels = greedy_potential(encoders, N, r, p, k, t, t)
    return labels


@lemma
def weight_dominates(
    X: Callable[[int, int], Real], x: Callable[[int], Real], r: int, k: int, t: Real
) -> None:
    """A product of sums of exponentials is at least the product of one term from each."""
    given(size=r >= 0, picked=all(any(X(z, j) == x(z) for j in range(k)) for z in range(r)))
    show(
        exp(t * sum(x(z) for z in range(r)))
        <= prod(sum(exp(t * X(z, j)) for j in range(k)) for z in range(r))
    )
    example(X=lambda z, j: j, x=lambda z: 0, r=1, k=2, t=1)
    for z in range(r):
        i = choose(j for j in range(k) if X(z, j) == x(z))
        term_below_sum(lambda j: exp(t * X(z, j)), i, 0, k)
    prod_monotone(lambda z: exp(t * x(z)), lambda z: sum(exp(t * X(z, j)) for j in range(k)), 0, r)
    prod_of_exponentials(lambda z: t * x(z), 0, r)


@lemma
def encoder_weight_dominates(
    encoder: list[int], f: list[int], N: int, r: int, k: int, t: Real
) -> None:
    """An encoder's weight is at least b^(Σ_z max_j X), and at least b^(Σ_z min_j X)."""
    given(lengths=len(encoder) == len(f) == N, sizes=r >= 0 and k >= 1)
    weight = encoder_weight(encoder, f, N, r, k, t)
    show(
        0 < exp(t * sum_of_maxima(encoder, f, N, r, k)) <= weight,
        exp(t * sum_of_minima(encoder, f, N, r, k)) <= weight,
    )
    example(encoder=[0, 0], f=[0, 1], N=2, r=1, k=2, t=1)

    def X(z: int, j: int) -> Real:
        return occupancy(encoder, f, N, z, j)

    for z in range(r):
        most = argmax(lambda j: X(z, j), 0, k)
    weight_dominates(X, lambda z: max(X(z, j) for j in range(k)), r, k, t)
    for z in range(r):
        least = argmin(lambda j: X(z, j), 0, k)
    weight_dominates(X, lambda z: min(X(z, j) for j in range(k)), r, k, t)


@lemma
def exponent_bound(x: Real, y: Real, total: Real) -> None:
    """Take logarithms in exp(x) ≤ total."""
    given(below=exp(x) <= total)
    show(exp(y) * total > 0, x + y <= log(exp(y) * total))
    assert 0 < exp(x + y) <= exp(y) * total


@lemma
def potential_bounds_counts(
    encoders: list[list[int]], f: list[int], N: int, r: int, p: int, k: int, t: Real
) -> None:
    """The logarithm of the potential bounds every encoder's sums of maxima and minima."""
    given(lengths=shape(encoders) == (p, N) and len(f) == N, sizes=r >= 0 and p >= 1 and k >= 1)
    potential = labelling_potential(encoders, f, N, r, p, k, t)
    bound = N * log(label_growth(k, t)) + r * log(k) + log(potential)
    show(
        potential > 0,
        all(t * sum_of_maxima(encoders[e], f, N, r, k) <= bound for e in range(p)),
        all(t * sum_of_minima(encoders[e], f, N, r, k) <= bound for e in range(p)),
    )
    example(encoders=[[0, 0]], f=[0, 1], N=2, r=1, p=1, k=2, t=1)

    def weight(e: int) -> Real:
        return encoder_weight(encoders[e], f, N, r, k, t)

    total = sum(weight(e) for e in range(p))
    log_scale = -N * log(label_growth(k, t)) - r * log(k)
    label_growth_positive(k, t)
    for e in range(p):
        encoder_weight_dominates(encoders[e], f, N, r, k, t)
    for e in range(p):
        most = t * sum_of_maxima(encoders[e], f, N, r, k)
        least = t * sum_of_minima(encoders[e], f, N, r, k)
        encoder_weight_dominates(encoders[e], f, N, r, k, t)
        term_below_sum(weight, e, 0, p)
        exponent_bound(most, log_scale, total)
        exponent_bound(least, log_scale, total)
        assert weight(e) > 0 and potential > 0 and most <= bound and least <= bound


@lemma
def base_two_bound(x: Real, potential: Real, N: int, r: int, p: int, k: int) -> None:
    """At base 2 the bound is at most (3/2)(N/k + r log k + log p), because log 2 ≥ 2/3."""
    given(
        sizes=N >= 0 and r >= 0 and p >= 1 and k >= 1,
        small=0 < potential <= p,
        bounded=log(2) * x <= N * log(label_growth(k, log(2))) + r * log(k) + log(potential),
    )
    L = r * log(k) + log(p)
    show(x <= 3 / 2 * (N / k + L))
    example(x=0, potential=1, N=1, r=1, p=1, k=1)
    assert log(2) * x <= N / k + L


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
    labels = greedy_potential_bound(encoders, N, r, p, k, log(2))
    potential = labelling_potential(encoders, labels, N, r, p, k, log(2))
    potential_bounds_counts(encoders, labels, N, r, p, k, log(2))
    for e in range(p):
        base_two_bound(sum_of_maxima(encoders[e], labels, N, r, k), potential, N, r, p, k)
    return labels
