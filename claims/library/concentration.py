"""Hoeffding's lemma, and McDiarmid's inequality for independent uniform digits.

A function of N digits is read as a function of one number below k^N. Fixing all but the last i
digits leaves a block of kⁱ numbers, and the blocks' means are Doob's martingale.
"""

from collections.abc import Callable

from claims.library.digits import (
    block_splits,
    digit_at,
    digits_of_block,
    last_digit,
    one_digit_differs,
    place_value,
    place_values_grow,
    sum_in_blocks,
)
from claims.library.elementary import exp_below_chord
from claims.library.exp_log import exp_add, exp_increasing, exp_log
from claims.library.maxima import argmin, term_above_min
from claims.library.sums import Terms, sum_equal, sum_monotone
from claims.notation import (
    Real,
    definition,
    every,
    example,
    exp,
    given,
    implies,
    invariant,
    lemma,
    log,
    mean_value,
    show,
)


@lemma
def tilted_mean(p: Real, s: Real) -> None:
    """Tilting a coin by e^s raises its mean by at most s/4."""
    given(probability=0 <= p <= 1, positive=s > 0)
    show(1 - p + p * exp(s) > 0, p * exp(s) / (1 - p + p * exp(s)) <= p + s / 4)
    for x in every(Real):
        assert 1 - p + p * exp(x) > 0
    c = mean_value(lambda x: p * exp(x) / (1 - p + p * exp(x)), 0, s)
    tilted = p * exp(c) / (1 - p + p * exp(c))
    assert p * exp(s) / (1 - p + p * exp(s)) - p == (tilted - tilted**2) * s
    assert (tilted - 1 / 2) ** 2 * s >= 0


@lemma
def hoeffding_for_a_coin(p: Real, s: Real) -> None:
    """Hoeffding's lemma, for a variable that is 1 with probability p and otherwise 0."""
    given(probability=0 <= p <= 1, positive=s > 0)
    show(1 - p + p * exp(s) <= exp(p * s + s**2 / 8))
    for x in every(Real):
        assert 1 - p + p * exp(x) > 0
    c = mean_value(lambda x: log(1 - p + p * exp(x)) - p * x - x**2 / 8, 0, s)
    tilted_mean(p, c)
    assert (p * exp(c) / (1 - p + p * exp(c)) - p - c / 4) * s <= 0
    assert log(1 - p + p * exp(s)) <= p * s + s**2 / 8
    exp_log(1 - p + p * exp(s))
    exp_increasing(log(1 - p + p * exp(s)), p * s + s**2 / 8)


@lemma
def exp_below_unit_chord(s: Real, x: Real, low: Real) -> None:
    """Between `low` and low + 1, e^(sx) lies below its chord."""
    given(positive=s > 0, between=low <= x <= low + 1)
    show(exp(s * x) <= exp(s * low) * (1 + (x - low) * (exp(s) - 1)))
    exp_below_chord(s * (x - low), 0, s)
    assert exp(s * (x - low)) <= 1 + (x - low) * (exp(s) - 1)
    exp_add(s * low, s * (x - low))
    assert exp(s * x) == exp(s * low) * exp(s * (x - low)) and exp(s * low) > 0


@lemma
def hoeffding_for_equal_chances(x: Terms, k: int, s: Real) -> None:
    """Hoeffding's lemma, for k equally likely values that differ by at most 1."""
    given(some=k >= 1, positive=s > 0)
    given(close=all(x(j) - x(i) <= 1 for j in range(k) for i in range(k)))
    mean = sum(x(j) for j in range(k)) / k
    show(sum(exp(s * x(j)) for j in range(k)) <= k * exp(s * mean + s**2 / 8))
    example(x=lambda j: j, k=2, s=1)
    least = argmin(x, 0, k)
    low = x(least)
    p = mean - low
    for j in range(k):
        term_above_min(x, j, 0, k)
        assert low <= x(j) <= low + 1
    assert k * low <= sum(x(j) for j in range(k)) <= k * (low + 1)
    assert 0 <= p <= 1
    for j in range(k):
        exp_below_unit_chord(s, x(j), low)
    chords = sum(exp(s * low) * (1 + (x(j) - low) * (exp(s) - 1)) for j in range(k))
    assert sum(exp(s * x(j)) for j in range(k)) <= chords
    assert chords == k * exp(s * low) * (1 - p + p * exp(s))
    hoeffding_for_a_coin(p, s)
    assert k * exp(s * low) > 0
    assert chords <= k * exp(s * low) * exp(p * s + s**2 / 8)
    exp_add(s * low, p * s + s**2 / 8)
    assert exp(s * mean + s**2 / 8) == exp(s * low) * exp(p * s + s**2 / 8)


@lemma
def merging_blocks(M: Terms, S: Terms, w: int, k: int, B: int, C: int, s: Real, i: int) -> None:
    """One step of the martingale: k blocks with totals S and exponential totals M become one."""
    given(sizes=k >= 1 and B >= 1 and C == k * B, positive=s > 0)
    given(close=all(S(w * k + j) - S(w * k + h) <= B for j in range(k) for h in range(k)))
    given(so_far=all(M(b) <= B * exp(s * (S(b) / B) + i * s**2 / 8) for b in every(int)))
    mean = sum(S(w * k + j) for j in range(k)) / C
    show(sum(M(w * k + j) for j in range(k)) <= C * exp(s * mean + (i + 1) * s**2 / 8))
    example(M=lambda b: 0, S=lambda b: b, w=0, k=2, B=1, C=2, s=1, i=0)
    for j in range(k):
        for h in range(k):
            assert S(w * k + j) - S(w * k + h) <= B
            assert S(w * k + j) / B - S(w * k + h) / B <= 1
    hoeffding_for_equal_chances(lambda j: S(w * k + j) / B, k, s)
    assert sum(S(w * k + j) / B for j in range(k)) / k == mean
    total = sum(exp(s * (S(w * k + j) / B)) for j in range(k))
    assert total <= k * exp(s * mean + s**2 / 8)
    spent = exp(i * s**2 / 8)
    for j in range(k):
        exp_add(s * (S(w * k + j) / B), i * s**2 / 8)
        assert M(w * k + j) <= B * spent * exp(s * (S(w * k + j) / B))
    assert sum(M(w * k + j) for j in range(k)) <= B * spent * total
    assert B * spent > 0
    assert B * spent * total <= B * spent * (k * exp(s * mean + s**2 / 8))
    exp_add(s * mean + s**2 / 8, i * s**2 / 8)
    assert exp(s * mean + (i + 1) * s**2 / 8) == exp(s * mean + s**2 / 8) * spent


@definition
def one_digit_matters_little(G: Terms, N: int, k: int) -> bool:
    """Changing one of the last N digits of a number changes G by at most 1."""
    return all(
        G(a) - G(b) <= 1
        for a in every(int)
        for b in every(int)
        for changed in range(N)
        if all(digit_at(a, q, k) == digit_at(b, q, k) for q in range(N) if q != changed)
    )


@definition
def block_total(G: Terms, k: int, i: int, w: int) -> Real:
    """The sum of G over the numbers that are w followed by i digits."""
    return sum(G(w * place_value(k, i) + v) for v in range(place_value(k, i)))


@lemma
def sibling_blocks_are_close(G: Terms, N: int, k: int, i: int, w: int, j: int, h: int) -> None:
    """Two blocks whose numbers differ in one digit have means within 1."""
    given(digits=0 <= j < k and 0 <= h < k, place=0 <= i < N)
    given(bounded=one_digit_matters_little(G, N, k))
    B = place_value(k, i)
    show(block_total(G, k, i, w * k + j) - block_total(G, k, i, w * k + h) <= B)
    example(G=lambda u: 0, N=1, k=2, i=0, w=0, j=0, h=1)
    place_values_grow(k, i)
    for v in range(B):
        a = (w * k + j) * B + v
        b = (w * k + h) * B + v
        for q in range(N):
            one_digit_differs(k, w, j, i, v, q)
            one_digit_differs(k, w, h, i, v, q)
            assert implies(q != i, digit_at(a, q, k) == digit_at(b, q, k))
        assert G(a) <= G(b) + 1
    sum_monotone(lambda v: G((w * k + j) * B + v), lambda v: G((w * k + h) * B + v) + 1, 0, B)


@lemma
def exponential_moment(G: Terms, N: int, k: int, s: Real, block: int) -> None:
    """With bounded differences, the mean of e^(sG) on a block is at most e^(s·mean + Ns²/8)."""
    given(sizes=N >= 0 and k >= 1, positive=s > 0, bounded=one_digit_matters_little(G, N, k))
    K = place_value(k, N)
    mean = block_total(G, k, N, block) / K
    show(
        K >= 1,
        block_total(lambda u: exp(s * G(u)), k, N, block) <= K * exp(s * mean + N * s**2 / 8),
    )
    example(G=lambda u: 0, N=1, k=2, s=1, block=0)

    def M(i: int, w: int) -> Real:
        return block_total(lambda u: exp(s * G(u)), k, i, w)

    def bound(i: int, w: int) -> Real:
        return place_value(k, i) * exp(
            s * (block_total(G, k, i, w) / place_value(k, i)) + i * s**2 / 8
        )

    for i in range(N):
        invariant(all(M(i, w) <= bound(i, w) for w in every(int)))
        place_values_grow(k, i)
        for w in every(int):
            for j in range(k):
                for h in range(k):
                    sibling_blocks_are_close(G, N, k, i, w, j, h)
            merging_blocks(
                lambda b: M(i, b),
                lambda b: block_total(G, k, i, b),
                w,
                k,
                place_value(k, i),
                place_value(k, i + 1),
                s,
                i,
            )
            block_splits(G, k, i, w)
            block_splits(lambda u: exp(s * G(u)), k, i, w)
            assert M(i + 1, w) <= bound(i + 1, w)
    place_values_grow(k, N)
    assert M(N, block) <= bound(N, block)


@lemma
def chernoff_count(G: Terms, K: int, s: Real, level: Real, c: Real) -> None:
    """Markov's inequality for e^(sG), on K equally likely outcomes."""
    given(some=K >= 1, positive=s > 0, moment=sum(exp(s * G(u)) for u in range(K)) <= K * exp(c))
    count = sum(1 for u in range(K) if G(u) >= level)
    show(count / K <= exp(c - s * level))
    example(G=lambda u: 0, K=1, s=1, level=1, c=0)
    for u in range(K):
        exp_increasing(s * level, s * G(u))
        assert exp(s * level) * (1 if G(u) >= level else 0) <= exp(s * G(u))
    assert exp(s * level) * count <= K * exp(c)
    exp_add(c - s * level, s * level)
    assert exp(s * level) * count <= exp(s * level) * (K * exp(c - s * level))
    assert count <= K * exp(c - s * level)


@lemma
def tail_of_digit_function(G: Terms, N: int, k: int, t: Real) -> None:
    """McDiarmid's inequality, for a function of the N digits of a uniform number."""
    given(sizes=N >= 1 and k >= 1, positive=t > 0, bounded=one_digit_matters_little(G, N, k))
    K = place_value(k, N)
    mean = sum(G(u) for u in range(K)) / K
    show(K >= 1, sum(1 for u in range(K) if G(u) >= mean + t) / K <= exp(-2 * t**2 / N))
    example(G=lambda u: 0, N=1, k=2, t=1)
    s = 4 * t / N
    exponential_moment(G, N, k, s, 0)
    chernoff_count(G, K, s, mean + t, s * mean + N * s**2 / 8)
    assert s * mean + N * s**2 / 8 - s * (mean + t) == -2 * t**2 / N


@definition
def digit_count(chosen: Callable[[int], bool], j: int, u: int, n: int, k: int) -> int:
    """How many of the chosen places, among the last n of u, hold the digit j."""
    return sum(1 for q in range(n) if chosen(q) and digit_at(u, q, k) == j)


@lemma
def count_with_leading_digit(
    chosen: Callable[[int], bool], j: int, h: int, v: int, n: int, k: int
) -> None:
    """A leading digit h adds 1 to the count, if it is j and its place is chosen."""
    given(digit=0 <= h < k, natural=n >= 0, place=0 <= v < place_value(k, n))
    u = h * place_value(k, n) + v
    show(
        digit_count(chosen, j, u, n + 1, k)
        == digit_count(chosen, j, v, n, k) + (1 if chosen(n) else 0) * (1 if h == j else 0)
    )
    example(chosen=lambda q: True, j=0, h=1, v=0, n=1, k=2)
    for q in range(n):
        digits_of_block(k, h, n, v, q)
        assert digit_at(u, q, k) == digit_at(v, q, k)
    assert digit_count(chosen, j, u, n, k) == digit_count(chosen, j, v, n, k)
    digits_of_block(k, h, n, v, n)
    last_digit(k, h, n - n)
    assert digit_at(u, n, k) == h


@lemma
def moments_with_one_more_trial(X: Terms, Y: Terms, c: int, j: int, k: int, B: int) -> None:
    """The totals of a count and of its square, after one more trial that counts c times."""
    given(sizes=0 <= j < k and B >= 0)
    given(
        trial=all(
            Y(h * B + v) == X(v) + c * (1 if h == j else 0) for h in range(k) for v in range(B)
        )
    )
    first = sum(X(v) for v in range(B))
    second = sum(X(v) ** 2 for v in range(B))
    show(
        sum(Y(u) for u in range(k * B)) == k * first + c * B,
        sum(Y(u) ** 2 for u in range(k * B)) == k * second + 2 * c * first + c**2 * B,
    )
    example(X=lambda v: 0, Y=lambda u: u, c=1, j=1, k=2, B=1)
    sum_in_blocks(Y, k, B)
    sum_in_blocks(lambda u: Y(u) ** 2, k, B)
    for h in range(k):
        sum_equal(lambda v: Y(h * B + v), lambda v: X(v) + c * (1 if h == j else 0), 0, B)
        assert sum(Y(h * B + v) for v in range(B)) == first + (c * B if h == j else 0)
    assert sum(Y(u) for u in range(k * B)) == k * first + c * B
    for h in range(k):
        sum_equal(
            lambda v: Y(h * B + v) ** 2, lambda v: (X(v) + c * (1 if h == j else 0)) ** 2, 0, B
        )
        assert sum(Y(h * B + v) ** 2 for v in range(B)) == second + (
            2 * c * first + c**2 * B if h == j else 0
        )


@lemma
def moment_recursion(
    k: int, B: int, c: int, n: int, first: Real, second: Real, C: int, more: int
) -> None:
    """The binomial moments obey the recursion for one more trial."""
    given(trial=c == 0 or c == 1, mean=k * first == B * n)
    given(square=k**2 * second == B * n * (n + k - 1), grown=C == k * B and more == n + c)
    show(
        k * (k * first + c * B) == C * more,
        k**2 * (k * second + 2 * c * first + c * B) == C * more * (more + k - 1),
    )


@lemma
def binomial_moments(chosen: Callable[[int], bool], j: int, N: int, k: int) -> None:
    """Among n chosen uniform digits, the count of j has mean n/k and variance n(k - 1)/k²."""
    given(digit=0 <= j < k, natural=N >= 0)
    n = sum(1 for q in range(N) if chosen(q))
    K = place_value(k, N)
    show(
        k * sum(digit_count(chosen, j, u, N, k) for u in range(K)) == K * n,
        k**2 * sum(digit_count(chosen, j, u, N, k) ** 2 for u in range(K)) == K * n * (n + k - 1),
    )
    example(chosen=lambda q: q > 0, j=0, N=2, k=2)

    def size(i: int) -> int:
        return sum(1 for q in range(i) if chosen(q))

    def first(i: int) -> int:
        return sum(digit_count(chosen, j, u, i, k) for u in range(place_value(k, i)))

    def second(i: int) -> Real:
        return sum(digit_count(chosen, j, u, i, k) ** 2 for u in range(place_value(k, i)))

    for i in range(N):
        invariant(k * first(i) == place_value(k, i) * size(i))
        invariant(k**2 * second(i) == place_value(k, i) * size(i) * (size(i) + k - 1))
        B = place_value(k, i)
        c = 1 if chosen(i) else 0
        place_values_grow(k, i)
        for h in range(k):
            for v in range(B):
                count_with_leading_digit(chosen, j, h, v, i, k)
        moments_with_one_more_trial(
            lambda v: digit_count(chosen, j, v, i, k),
            lambda u: digit_count(chosen, j, u, i + 1, k),
            c,
            j,
            k,
            B,
        )
        assert first(i + 1) == k * first(i) + c * B
        assert second(i + 1) == k * second(i) + 2 * c * first(i) + c * B
        assert size(i + 1) == size(i) + c
        moment_recursion(k, B, c, size(i), first(i), second(i), place_value(k, i + 1), size(i + 1))
        assert k * first(i + 1) == k * (k * first(i) + c * B)
        assert k**2 * second(i + 1) == k**2 * (k * second(i) + 2 * c * first(i) + c * B)
