"""The scalar steps in the proof of the notes' Theorem 13."""

from claims.ledger.notes.model import partition_slack, query_rate
from claims.library.exp_log import log_product
from claims.notation import (
    Real,
    claim,
    definition,
    example,
    floor,
    given,
    implies,
    lemma,
    log,
    show,
    sqrt,
)


@definition(source="notes, Theorem 13")
def promised_rate(N: int, r: int, p: int, m: int) -> Real:
    """The notes' T, the smaller of √m and R."""
    return min(sqrt(m), query_rate(N, r, p))


@lemma
def root_at_most_multiple(x: Real, y: Real, c: Real) -> None:
    """Square roots keep the order x ≤ cy."""
    given(nonnegative=x >= 0 and y >= 0 and c >= 0, below=x <= c * y)
    show(sqrt(x) <= sqrt(c) * sqrt(y))


@claim(source="ours, on notes, Theorem 13")
def d_sharp_constant(N: int, r: int, p: int) -> None:
    """D ≤ (1 + √log 2)·B."""
    given(some_query=N >= 1, some_representation=r >= 1, some_encoder=p >= 1)
    D = sqrt(N * r) + sqrt(N / 2 * log(4 * p))
    B = sqrt(N * (r + log(p)))
    show(D <= (1 + sqrt(log(2))) * B)
    log_product(2, 2)
    assert sqrt(N * r) <= B
    root_at_most_multiple(N / 2 * log(4 * p), N * (r + log(p)), log(2))


@claim(source="ours, on notes, Theorem 13")
def d_sharp_constant_attained(N: int) -> None:
    """At r = p = 1, D = (1 + √log 2)·B, and that constant is 1.8325546."""
    given(some_query=N >= 1)
    show(partition_slack(N, 1, 1) == (1 + sqrt(log(2))) * sqrt(N * (1 + log(1))))
    show(1.8325546 <= 1 + sqrt(log(2)) < 1.83255465)
    assert sqrt(N / 2 * log(4)) == sqrt(log(2)) * sqrt(N)


@claim(source="notes, Theorem 13")
def d_at_most_2b(N: int, r: int, p: int) -> None:
    """D ≤ 2B."""
    given(some_query=N >= 1, some_representation=r >= 1, some_encoder=p >= 1)
    D = sqrt(N * r) + sqrt(N / 2 * log(4 * p))
    B = sqrt(N * (r + log(p)))
    show(D <= 2 * B)
    assert sqrt(N * r) <= B
    assert N / 2 * log(4 * p) <= N * (r + log(p))


@lemma
def quotients_in_order(N: Real, r: Real, D: Real, B: Real) -> None:
    """A larger denominator gives a smaller quotient, twice."""
    given(signs=N > 0 and r > 0 and D > 0, slack=D <= 2 * B)
    show(N / (2 * D) >= N / (4 * B) >= N / (B + r) / 4 > 0)


@claim(source="notes, Theorem 13")
def rate_chain(N: int, r: int, p: int) -> None:
    """N/(2D) ≥ N/(4B) ≥ R/4, and D and R are positive."""
    given(some_query=N >= 1, some_representation=r >= 1, some_encoder=p >= 1)
    D = partition_slack(N, r, p)
    B = sqrt(N * (r + log(p)))
    show(D > 0, N / (2 * D) >= N / (4 * B) >= query_rate(N, r, p) / 4 > 0)
    d_at_most_2b(N, r, p)
    quotients_in_order(N, r, D, B)


@claim(source="notes, Theorem 13")
def x_at_least_quarter(N: int, r: int, p: int, m: int) -> None:
    """x ≥ T/4, and so x < 2 gives T < 8."""
    given(some_query=N >= 1, some_representation=r >= 1, some_encoder=p >= 1, some_circuit=m >= 1)
    T = promised_rate(N, r, p, m)
    x = min(sqrt(m), N / (2 * partition_slack(N, r, p)))
    show(x >= T / 4, implies(x < 2, T < 8))
    rate_chain(N, r, p)


@lemma
def floor_of_smaller(m: int, N: Real, D: Real) -> None:
    """The floor of min(√m, N/(2D)) is below both, and at least half of it."""
    x = min(sqrt(m), N / (2 * D))
    k = floor(x)
    given(signs=m >= 1 and D > 0, large=x >= 2)
    show(2 <= k <= sqrt(m), k**2 <= m, k * D <= N / 2, k >= x / 2)


@claim(source="notes, Theorem 13")
def label_count(N: int, r: int, p: int, m: int) -> None:
    """For x ≥ 2 and k = ⌊x⌋: 2 ≤ k ≤ √m, kD ≤ N/2 and k ≥ x/2 ≥ T/8."""
    D = partition_slack(N, r, p)
    x = min(sqrt(m), N / (2 * D))
    k = floor(x)
    given(sizes=N >= 1 and r >= 1 and p >= 1 and m >= 1, main_case=x >= 2)
    show(2 <= k <= sqrt(m), k**2 <= m, k * D <= N / 2, k >= x / 2 >= promised_rate(N, r, p, m) / 8)
    example(N=100, r=1, p=1, m=4)
    rate_chain(N, r, p)
    x_at_least_quarter(N, r, p, m)
    floor_of_smaller(m, N, D)


@claim(source="ours, on notes, Theorem 13")
def label_count_sharper(N: int, r: int, p: int, m: int) -> None:
    """For x ≥ 2, k = ⌊x⌋ ≥ 2x/3 ≥ T/6: the notes' last step gives k/10 ≥ T/60, not only T/80."""
    x = min(sqrt(m), N / (2 * partition_slack(N, r, p)))
    k = floor(x)
    given(sizes=N >= 1 and r >= 1 and p >= 1 and m >= 1, main_case=x >= 2)
    show(k >= 2 * x / 3, k / 10 >= promised_rate(N, r, p, m) / 60)
    example(N=100, r=1, p=1, m=4)
    rate_chain(N, r, p)
    x_at_least_quarter(N, r, p, m)


@claim(source="notes, Theorem 13")
def ratio_chain(S: Real, N: int, k: int, m: int) -> None:
    """(S/2)/(S/k + 2N/m) = k/(2(1 + 2kN/(mS))) ≥ k/(2(1 + 4k²/m))."""
    given(some_query=N >= 1, some_label=k >= 1, some_circuit=m >= 1, selected=S >= N / (2 * k))
    show(
        (S / 2) / (S / k + 2 * N / m)
        == k / (2 * (1 + 2 * k * N / (m * S)))
        >= k / (2 * (1 + 4 * k**2 / m))
    )


@claim(source="notes, Theorem 13")
def ratio_floor(k: int, m: int) -> None:
    """k/(2(1 + 4k²/m)) ≥ k/10."""
    given(k_at_least_two=k >= 2, m_positive=m >= 1, k_squared_at_most_m=k**2 <= m)
    show(k / (2 * (1 + 4 * k**2 / m)) >= k / 10)


@claim(source="ours, on notes, Theorem 13")
def bound_trivial_when_small(N: int, r: int, p: int, m: int) -> None:
    """T/80 ≤ 1, so that Theorem 13 says nothing, unless m ≥ 6401 and N ≥ 6560."""
    given(sizes=N >= 1 and r >= 1 and p >= 1 and m >= 1, small=m <= 6400 or N <= 6559)
    show(promised_rate(N, r, p, m) / 80 <= 1)


@claim(source="ours, on notes, Theorem 13")
def bound_first_exceeds_one() -> None:
    """T/80 > 1 at N = 6560, m = 6401 and r = p = 1."""
    show(promised_rate(6560, 1, 1, 6401) / 80 > 1)
