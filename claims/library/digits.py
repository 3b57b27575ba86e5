"""The numbers below kⁿ are the lists of n digits in base k."""

from claims.library.exp_log import power_add, power_next, power_positive, power_whole
from claims.library.sums import Terms, sum_shift, sum_split
from claims.notation import (
    Real,
    definition,
    example,
    floor,
    given,
    implies,
    invariant,
    lemma,
    maps,
    show,
)


@lemma
def division_with_remainder(w: int, B: int, v: int) -> None:
    """The quotient and the remainder are unique."""
    given(remainder=0 <= v < B)
    show((w * B + v) // B == w, (w * B + v) % B == v)
    assert (w * B + v) / B == w + v / B
    assert 0 <= v / B < 1
    assert (w * B + v) // B == w


@lemma
def place_in_block(w: int, W: int, v: int, B: int) -> None:
    """Place v of block w lies within W blocks of length B."""
    given(block=0 <= w < W, place=0 <= v < B)
    show(0 <= w * B + v < W * B)
    assert (W - 1 - w) * B >= 0


@lemma
def sum_in_blocks(f: Terms, W: int, B: int) -> None:
    """A sum can be taken in W blocks of length B."""
    given(sizes=W >= 0 and B >= 0)
    show(sum(f(u) for u in range(W * B)) == sum(f(w * B + v) for w in range(W) for v in range(B)))
    example(f=lambda u: u, W=2, B=3)
    for n in range(W):
        invariant(
            sum(f(u) for u in range(n * B)) == sum(f(w * B + v) for w in range(n) for v in range(B))
        )
        sum_split(f, 0, n * B, (n + 1) * B)
        sum_shift(f, n * B, 0, B)
        assert sum(f(n * B + v) for v in range(B)) == sum(f(v + n * B) for v in range(B))
        assert sum(f(u) for u in range(n * B, (n + 1) * B)) == sum(
            f(u) for u in range(n * B, B + n * B)
        )


@lemma
def triples_can_be_numbered(a: int, b: int, c: int, T: int) -> None:
    """A triple from range(T) can be read back from one number below T³."""
    given(inside=0 <= a < T and 0 <= b < T and 0 <= c < T)
    u = (a * T + b) * T + c
    show(0 <= u < T * T * T, u // T // T == a, u // T % T == b, u % T == c)
    place_in_block(a, T, b, T)
    place_in_block(a * T + b, T * T, c, T)
    division_with_remainder(a * T + b, T, c)
    division_with_remainder(a, T, b)
    assert u // T / T == (a * T + b) / T
    assert u // T // T == a


@definition
def place_value(k: int, i: int) -> int:
    """kⁱ, as an integer."""
    return floor(k**i)


@definition
def digit_at(u: int, q: int, k: int) -> int:
    """Digit q of u in base k, counting from the right."""
    return u // k**q % k


@definition
def digits_of(u: int, n: int, k: int) -> list[int]:
    """The last n digits of u in base k. As u runs through range(kⁿ), this is each of maps(n, k)."""
    return [digit_at(u, q, k) for q in range(n)]


@lemma
def place_values_grow(k: int, i: int) -> None:
    """Each place is worth k times the one before."""
    given(base=k >= 1, natural=i >= 0)
    show(place_value(k, i) == k**i, place_value(k, i) >= 1)
    show(place_value(k, i + 1) == k * place_value(k, i))
    power_whole(k, i)
    power_whole(k, i + 1)
    power_positive(k, i)
    power_next(k, i)


@lemma
def place_values_multiply(k: int, a: int, b: int) -> None:
    """Place values multiply as their places add."""
    given(base=k >= 1, natural=a >= 0 and b >= 0)
    show(place_value(k, a + b) == place_value(k, a) * place_value(k, b))
    power_whole(k, a)
    power_whole(k, b)
    power_whole(k, a + b)
    power_add(k, a, b)


@lemma
def remainder_is_small(u: int, B: int) -> None:
    """A remainder is less than the divisor."""
    given(positive=B >= 1)
    show(0 <= u % B < B)
    assert u // B <= u / B < u // B + 1
    assert B * (u // B) <= u < B * (u // B + 1)


@lemma
def quotient_shifts(w: int, B: int, v: int) -> None:
    """Adding a multiple of the divisor adds to the quotient, and keeps the remainder."""
    given(positive=B >= 1)
    show((w * B + v) // B == w + v // B, (w * B + v) % B == v % B)
    assert (w * B + v) / B == w + v / B
    assert (w * B + v) // B == w + v // B


@lemma
def same_digit(u: int, A: Real, v: int, B: Real, k: int) -> None:
    """Equal numbers have equal quotients and digits."""
    given(base=k >= 1, equal=u == v and A == B, positive=A > 0)
    show(u // A == v // B, u // A % k == v // B % k)
    assert u / A == v / B
    assert u // A == v // B
    assert u // A / k == v // B / k
    assert u // A // k == v // B // k


@lemma
def low_digit(w: int, A: int, k: int, B: int, v: int) -> None:
    """A multiple of kB does not show in the digit that counts the Bs."""
    given(positive=k >= 1 and B >= 1)
    show((w * A * k * B + v) // B % k == v // B % k)
    quotient_shifts(w * A * k, B, v)
    quotient_shifts(w * A, k, v // B)
    assert (w * A * k * B + v) // B / k == (w * A * k + v // B) / k
    assert (w * A * k * B + v) // B // k == (w * A * k + v // B) // k


@lemma
def high_quotient(w: int, A: int, B: int, v: int) -> None:
    """Less than one B does not show in the number of ABs."""
    given(positive=A >= 1, remainder=0 <= v < B)
    show((w * B + v) // (A * B) == w // A)
    remainder_is_small(w, A)
    place_in_block(w % A, A, v, B)
    division_with_remainder(w // A, A * B, w % A * B + v)
    assert (w * B + v) / (A * B) == (w // A * (A * B) + (w % A * B + v)) / (A * B)


@lemma
def digits_of_block(k: int, w: int, i: int, v: int, q: int) -> None:
    """The digits of w·kⁱ + v are the i digits of v, and then those of w."""
    given(base=k >= 1, natural=i >= 0 and q >= 0, place=0 <= v < place_value(k, i))
    u = w * place_value(k, i) + v
    show(digit_at(u, q, k) == (digit_at(v, q, k) if q < i else digit_at(w, q - i, k)))
    example(k=2, w=1, i=2, v=3, q=1)
    place_values_grow(k, q)
    B = place_value(k, q)
    if q < i:
        A = place_value(k, i - q - 1)
        place_values_multiply(k, i - q - 1, q + 1)
        assert u == w * A * k * B + v
        low_digit(w, A, k, B, v)
        same_digit(u, k**q, w * A * k * B + v, B, k)
        same_digit(v, k**q, v, B, k)
    else:
        A = place_value(k, q - i)
        place_values_grow(k, q - i)
        place_values_multiply(k, q - i, i)
        high_quotient(w, A, place_value(k, i), v)
        same_digit(u, k**q, u, A * place_value(k, i), k)
        same_digit(w, k ** (q - i), w, A, k)
        same_digit(u // k**q, 1, w // k ** (q - i), 1, k)


@lemma
def leading_digits(k: int, w: int, i: int, v: int, q: int) -> None:
    """Digit q + i of w·kⁱ + v is digit q of w."""
    given(base=k >= 1, natural=i >= 0 and q >= 0, place=0 <= v < place_value(k, i))
    show(digit_at(w * place_value(k, i) + v, q + i, k) == digit_at(w, q, k))
    example(k=2, w=1, i=2, v=3, q=1)
    digits_of_block(k, w, i, v, q + i)
    place_values_grow(k, q)
    same_digit(w, k**q, w, k ** (q + i - i), k)


@lemma
def last_digit(k: int, j: int, q: int) -> None:
    """A number below k is its own last digit."""
    given(digit=0 <= j < k, last=q == 0)
    show(digit_at(j, q, k) == j)
    assert k**q == 1
    same_digit(j, k**q, j, 1, k)
    division_with_remainder(0, k, j)


@lemma
def digits_are_labels(u: int, n: int, k: int) -> None:
    """Digits are in range(k)."""
    given(base=k >= 1, natural=n >= 0)
    show(digits_of(u, n, k) in maps(n, k))
    for q in range(n):
        remainder_is_small(u // k**q, k)


@lemma
def one_digit_differs(k: int, w: int, j: int, i: int, v: int, q: int) -> None:
    """In the number (wk + j)·kⁱ + v, only digit i depends on j."""
    given(digit=0 <= j < k, natural=i >= 0 and q >= 0, place=0 <= v < place_value(k, i))
    u = (w * k + j) * place_value(k, i) + v
    show(
        implies(q < i, digit_at(u, q, k) == digit_at(v, q, k)),
        implies(q > i, digit_at(u, q, k) == digit_at(w, q - i - 1, k)),
    )
    example(k=2, w=1, j=0, i=2, v=3, q=1)
    digits_of_block(k, w * k + j, i, v, q)
    if q > i:
        digits_of_block(k, w, 1, j, q - i)


@lemma
def block_splits(f: Terms, k: int, i: int, w: int) -> None:
    """A block of kⁱ⁺¹ numbers is k blocks of kⁱ."""
    given(base=k >= 1, natural=i >= 0)
    B = place_value(k, i)
    C = place_value(k, i + 1)
    show(
        sum(f(w * C + v) for v in range(C))
        == sum(f((w * k + j) * B + v) for j in range(k) for v in range(B))
    )
    example(f=lambda u: u, k=2, i=1, w=1)
    place_values_grow(k, i)
    sum_in_blocks(lambda v: f(w * C + v), k, B)
    for j in range(k):
        for v in range(B):
            assert w * C + (j * B + v) == (w * k + j) * B + v
            assert f(w * C + (j * B + v)) == f((w * k + j) * B + v)
        assert sum(f(w * C + (j * B + v)) for v in range(B)) == sum(
            f((w * k + j) * B + v) for v in range(B)
        )
