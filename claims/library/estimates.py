"""The arithmetic of error terms at one point, from which the automation builds its expansions."""

from claims.library.elementary import log_below_tangent
from claims.library.exp_log import (
    exp_above_line,
    exp_add,
    exp_against_log,
    exp_increasing,
    exp_positive,
    factorial_next,
    factorial_positive,
    log_below_line,
    log_exp,
    log_increasing,
    log_product,
    power_as_exp,
    power_next,
    power_of_product,
    power_positive,
)
from claims.library.expansions import log_between_means
from claims.notation import (
    Real,
    axiom,
    comb,
    example,
    exp,
    factorial,
    floor,
    given,
    implies,
    invariant,
    lemma,
    log,
    show,
)


@lemma
def near_itself(f: Real, p: Real) -> None:
    """An equation is an estimate with no error."""
    given(same=f == p)
    show(abs(f - p) <= 0)


@lemma
def near_sum(f: Real, p: Real, g: Real, q: Real, s: Real, A: Real, B: Real, w: Real) -> None:
    """Errors add."""
    given(first=abs(f - p) <= A * w, second=abs(g - q) <= B * w, total=s == p + q)
    show(abs(f + g - s) <= (A + B) * w)


@lemma
def near_product(f: Real, p: Real, g: Real, q: Real, s: Real, A: Real, B: Real, w: Real) -> None:
    """The error of a product has a part from each factor."""
    given(first=abs((f - p) * g) <= A * w, second=abs((g - q) * p) <= B * w, total=s == p * q)
    show(abs(f * g - s) <= (A + B) * w)
    near_sum((f - p) * g, 0, (g - q) * p, 0, 0, A, B, w)
    assert f * g - s == (f - p) * g + (g - q) * p


@lemma
def near_shorter(f: Real, p: Real, q: Real, d: Real, A: Real, B: Real, w: Real) -> None:
    """A small part of an approximation can be counted as error."""
    given(near=abs(f - p) <= A * w, small=abs(d) <= B * w, parts=p == q + d)
    show(abs(f - q) <= (A + B) * w)


@lemma
def near_equal(f: Real, p: Real, g: Real, q: Real, b: Real) -> None:
    """Equals may stand for equals in an estimate."""
    given(near=abs(f - p) <= b, same=g == f, likewise=q == p)
    show(abs(g - q) <= b)


@lemma
def near_either(holds: bool, f: Real, g: Real, p: Real, A: Real, B: Real, w: Real) -> None:
    """What is one of two things is near whatever both are near."""
    given(first=abs(f - p) <= A * w, second=abs(g - p) <= B * w)
    show(abs((f if holds else g) - p) <= (A + B) * w)


@lemma
def bounds_multiply(f: Real, g: Real, A: Real, r: Real, B: Real, s: Real, w: Real) -> None:
    """Bounds multiply."""
    given(first=abs(f) <= A * r, second=abs(g) <= B * s, order=w == r * s)
    show(abs(f * g) <= A * B * w)
    assert abs(f * g) == abs(f) * abs(g) <= A * r * (B * s)


@lemma
def size_of_multiple(c: Real, m: Real, K: Real, w: Real) -> None:
    """A constant factor goes into the constant of a bound."""
    given(bound=abs(m) <= K * w)
    show(abs(c * m) <= abs(c) * K * w)
    bounds_multiply(c, m, abs(c), 1, K, w, w)


@lemma
def size_in_turn(e: Real, A: Real, r: Real, K: Real, w: Real) -> None:
    """A bound on a bound is a bound."""
    given(first=abs(e) <= A * r, second=abs(r) <= K * w)
    show(abs(e) <= abs(A) * K * w)
    size_of_multiple(A, r, K, w)


@lemma
def size_by_logs(m: Real, a: Real, w: Real, b: Real, K: Real) -> None:
    """Positive numbers compare as their logarithms do."""
    given(first=m == exp(a), second=w == exp(b), logs=abs(b - a) <= K)
    show(abs(m) <= exp(K) * w)
    exp_add(K, b)
    exp_increasing(a, K + b)
    exp_positive(a)


@lemma
def size_below(m: Real, a: Real, w: Real, b: Real) -> None:
    """The number with the smaller logarithm is the smaller."""
    given(first=m == exp(a), second=w == exp(b), logs=b - a > 0)
    show(abs(m) <= w)
    example(m=1, a=0, w=exp(1), b=1)
    exp_increasing(a, b)
    exp_positive(a)


@lemma
def product_by_logs(m: Real, a: Real, n: Real, b: Real, w: Real, c: Real) -> None:
    """Positive numbers multiply as their logarithms add."""
    given(first=m == exp(a), second=n == exp(b), third=w == exp(c), logs=c == a + b)
    show(w == m * n)
    exp_add(a, b)


@lemma
def power_by_logs(m: Real, a: Real, p: Real, w: Real, c: Real) -> None:
    """A power multiplies the logarithm."""
    given(base=m == exp(a), result=w == exp(c), logs=c == p * a)
    show(w == m**p)
    exp_positive(a)
    log_exp(a)
    power_as_exp(m, p)
    assert p * log(m) == c


@lemma
def positive_by_log(m: Real, a: Real) -> None:
    """What has a logarithm is positive, and larger than it."""
    given(logarithm=m == exp(a))
    show(m > 0, m > a, abs(m) <= m, log(m) == a)
    exp_positive(a)
    exp_above_line(a)
    log_exp(a)


@lemma
def negligible_by_logs(e: Real, A: Real, m: Real, a: Real, w: Real, b: Real, eps: Real) -> None:
    """A multiple of m is small beside w, once their logarithms are far enough apart."""
    given(bound=abs(e) <= A * m, first=m == exp(a), second=w == exp(b), positive=eps > 0)
    given(apart=b - a > A / eps)
    show(abs(e) < eps * w)
    example(e=0, A=0, m=1, a=0, w=exp(1), b=1, eps=1)
    product_by_logs(m, a, exp(b - a), b - a, w, b)
    exp_above_line(b - a)
    exp_positive(a)
    assert A < eps * exp(b - a)
    assert A * m < eps * exp(b - a) * m


@lemma
def nothing_is_negligible(e: Real, w: Real, eps: Real) -> None:
    """0 is small beside any positive number."""
    given(nothing=abs(e) <= 0, positive=w > 0 and eps > 0)
    show(abs(e) < eps * w)


@lemma
def large_with_leader(f: Real, c: Real, m: Real, M: Real) -> None:
    """What is near a large term is large."""
    given(near=abs(f - c * m) < c / 2 * m, positive=c > 0, large=m > 2 * M / c)
    show(f > M)
    assert c * m > 2 * M


@lemma
def large_by_log(m: Real, a: Real, M: Real) -> None:
    """A number is large if its logarithm is."""
    given(logarithm=m == exp(a), large=a > M)
    show(m > M)
    exp_above_line(a)


@lemma
def log_is_large(y: Real, M: Real) -> None:
    """The logarithm passes every bound."""
    given(large=y > exp(M))
    show(log(y) > M)
    exp_positive(M)
    exp_against_log(M, y)


@lemma
def far_above_log(y: Real, v: Real, M: Real) -> None:
    """A large number leaves its logarithm far behind."""
    given(positive=y > 0, below=v <= log(y), large=y > 2 * M)
    show(y - v > M)
    log_below_tangent(y, 2)
    log_below_line(2)


@lemma
def past_both(a: Real, b: Real, x: Real) -> None:
    """What is past the larger of two numbers is past both."""
    given(past=x > max(a, b))
    show(x > a, x > b)


@lemma
def leader_factored(f: Real, c: Real, m: Real, n: Real) -> None:
    """A leading term taken out as a factor, where n is 1/m."""
    u = (f - c * m) * (1 / c * n)
    given(nonzero=c != 0, reciprocal=1 == m * n, small=abs(u) < 1 / 2)
    show(f == c * m * (1 + u), 1 + u > 0, 1 / f == 1 / c * n * (1 / (1 + u)))
    assert c * m * (1 / c * n) == 1
    assert f == c * m * (1 + u)


@lemma
def log_of_factored(f: Real, c: Real, m: Real, a: Real, v: Real) -> None:
    """The logarithm of a product of three."""
    given(factored=f == c * m * v, positive=c > 0 and v > 0, logarithm=m == exp(a))
    show(log(f) == log(c) + a + log(v))
    positive_by_log(m, a)
    log_product(c, m)
    assert c * m > 0
    log_product(c * m, v)


@lemma
def power_of_factored(f: Real, c: Real, m: Real, v: Real, p: Real, w: Real) -> None:
    """A power of a product of three."""
    given(factored=f == c * m * v, positive=c > 0 and m > 0 and v > 0, power=w == m**p)
    show(f**p == c**p * w * exp(p * log(v)))
    power_of_product(c, m, p)
    assert c * m > 0
    power_of_product(c * m, v, p)
    power_as_exp(v, p)
    assert f**p == (c * m) ** p * v**p


@lemma
def exp_of_parts(f: Real, a: Real, c: Real, u: Real, m: Real, factor: Real) -> None:
    """The exponential of a large part, a constant and a rest."""
    given(parts=f == a + c + u, logarithm=m == exp(a), constant=factor == exp(c))
    show(exp(f) == factor * m * exp(u))
    exp_add(a, c)
    exp_add(a + c, u)
    assert exp(f) == exp(a + c) * exp(u)


@lemma
def exp_by_log(f: Real, m: Real, a: Real) -> None:
    """Equal exponents give equal values."""
    given(logarithm=m == exp(a), same=a == f)
    show(exp(f) == m)


@lemma
def size_of_power(a: Real, n: int) -> None:
    """A whole power of a negative number, or of any other but 0."""
    given(nonzero=a != 0)
    show(a**n == (-1) ** n * (-a) ** n, abs((-1) ** n) == 1)
    for k in range(abs(n)):
        invariant(
            a**k == (-1) ** k * (-a) ** k
            and abs((-1) ** k) == 1
            and a**-k == (-1) ** -k * (-a) ** -k
            and abs((-1) ** -k) == 1
        )
        power_next(a, k)
        power_next(-a, k)
        power_next(-1, k)
        assert a ** (k + 1) == (-1) ** (k + 1) * (-a) ** (k + 1)
        power_next(a, -(k + 1))
        power_next(-a, -(k + 1))
        power_next(-1, -(k + 1))
        assert a**-k == a * a ** -(k + 1) and (-a) ** -k == -a * (-a) ** -(k + 1)
        assert (-1) ** -k == -((-1) ** -(k + 1))
        assert a ** -(k + 1) == (-1) ** -(k + 1) * (-a) ** -(k + 1)
    if n >= 0:
        assert a**n == a ** abs(n) and (-a) ** n == (-a) ** abs(n) and (-1) ** n == (-1) ** abs(n)
    else:
        assert (
            a**n == a ** -abs(n) and (-a) ** n == (-a) ** -abs(n) and (-1) ** n == (-1) ** -abs(n)
        )


@lemma
def share_of(h: Real, g: Real, C: Real) -> None:
    """What is at most a multiple of g is g times a number no larger than that."""
    share = 0 if g == 0 else h / g
    given(bound=abs(h) <= C * abs(g))
    show(h == share * g, abs(share) <= abs(C))


@lemma
def slower_scale(z: Real, e: Real, M: Real) -> None:
    """If z is large and e is small, this is large too, and below both z and 1/e."""
    slower = 1 / (1 / z + e)
    given(large=z > 2 * (abs(M) + 1), small=0 <= e <= 1 / (2 * (abs(M) + 1)))
    show(slower > M, slower <= z, 1 / z > 0)


@lemma
def stirling_bounds(n: int) -> None:
    """Stirling's formula, to within a constant factor."""
    given(positive=n >= 1)
    show(abs(log(factorial(n)) - ((n + 1 / 2) * log(n) - n)) <= 1)

    def excess(k: int) -> Real:
        return log(factorial(k)) - ((k + 1 / 2) * log(k) - k)

    factorial_positive(1)
    for k in range(1, n):
        invariant(1 / (4 * k) <= excess(k) <= 1)
        factorial_next(k)
        factorial_positive(k)
        log_product(k + 1, factorial(k))
        log_product(k, 1 + 1 / k)
        assert k * (1 + 1 / k) == k + 1
        assert log(k + 1) == log(k) + log(1 + 1 / k)
        assert log(factorial(k + 1)) == log(k + 1) + log(factorial(k))
        assert excess(k) - excess(k + 1) == (k + 1 / 2) * log(1 + 1 / k) - 1
        log_between_means(1 + 1 / k)
        assert 0 <= (k + 1 / 2) * log(1 + 1 / k) - 1 <= 1 / (4 * k) - 1 / (4 * (k + 1))


@lemma
def sign_by_parity(n: int, k: int, r: int) -> None:
    """A power of -1 depends only on whether the exponent is even."""
    given(parts=n == 2 * k + r, remainder=0 <= r <= 1)
    show((-1) ** n == 1 - 2 * r)
    for j in range(abs(k)):
        invariant((-1) ** (2 * j) == 1 and (-1) ** (-2 * j) == 1)
        power_next(-1, 2 * j)
        power_next(-1, 2 * j + 1)
        power_next(-1, -2 * j - 1)
        power_next(-1, -2 * j - 2)
    power_next(-1, 2 * k)


@lemma
def size_beside(f: Real, A: Real, g: Real, c: Real, m: Real) -> None:
    """A bound by the leading term of g is a bound by g."""
    given(bound=abs(f) <= A * m, near=abs(g - c * m) < abs(c) / 2 * m)
    show(abs(f) <= 2 * A / abs(c) * abs(g))
    assert m > 0 and c != 0 and A >= 0
    assert abs(g) >= abs(c) / 2 * m


@lemma
def small_beside(f: Real, eps: Real, g: Real, c: Real, m: Real) -> None:
    """What is small beside the leading term of g is small beside g."""
    given(small=abs(f) < eps * abs(c) / 2 * m, near=abs(g - c * m) < abs(c) / 2 * m)
    show(abs(f) <= eps * abs(g))
    assert m > 0 and c != 0
    assert eps > 0
    assert abs(g) >= abs(c) / 2 * m


@lemma
def log_between(m: Real, f: Real, low: Real, C: Real, w: Real, a: Real) -> None:
    """The logarithm of what lies between two multiples of w is near that of w."""
    given(positive=low > 0, above=low * w < m, size=abs(m) == abs(f), bound=abs(f) <= C * w)
    given(logarithm=w == exp(a))
    show(abs(log(m) - a) <= abs(log(low)) + abs(log(C)))
    positive_by_log(w, a)
    assert low * w > 0 and C > 0
    log_product(low, w)
    log_product(C, w)
    log_increasing(low * w, m)
    log_increasing(m, C * w)


@lemma
def rounding_error(f: Real) -> None:
    """Rounding changes a number by at most 1."""
    show(abs(floor(f) - f) <= 1)


@lemma
def factorial_neighbours(n: int, following: int) -> None:
    """Each of two neighbouring factorials in terms of the other."""
    given(natural=n >= 0, next_one=following == n + 1)
    show(
        factorial(following) == following * factorial(n),
        factorial(n) == 1 / following * factorial(following),
    )
    factorial_next(n)
    assert factorial(following) == following * factorial(n)


@lemma
def comb_as_quotient(n: int, k: int, rest: int) -> None:
    """A binomial coefficient in factorials."""
    given(natural=k >= 0 and rest >= 0, parts=rest == n - k)
    show(comb(n, k) == factorial(n) / factorial(k) / factorial(rest))
    axiom("comb_value", n, k)
    factorial_positive(k)
    factorial_positive(rest)
    assert factorial(n - k) == factorial(rest)


@lemma
def reciprocal_by_share(h: Real, share: Real, g: Real) -> None:
    """If a multiple of g is not 0, it gives the reciprocal of g."""
    given(nonzero=h != 0, multiple=h == share * g)
    show(1 / g == share * (1 / h))


@lemma
def beyond_share(h: Real, share: Real, g: Real, C: Real) -> None:
    """If h is a bounded multiple of g, with its sign, then g is beyond a part of h."""
    given(multiple=h == share * g, bounded=abs(share) <= C, signs=0 <= g * h)
    show(implies(h > 0, h / (C + 1) <= g), implies(h < 0, g <= h / (C + 1)))
    assert abs(h) == abs(share) * abs(g) <= (C + 1) * abs(g)


@lemma
def exp_below(a: Real, b: Real) -> None:
    """A bound on an exponent is one on the size of the power."""
    given(below=a <= b)
    show(abs(exp(a)) <= exp(b))


@lemma
def comb_near_power(n: int, k: int) -> None:
    """For a fixed k, there are about n**k/k! ways to choose k of n."""
    given(inside=0 <= k < n)
    show(abs(comb(n, k) - n**k / factorial(k)) <= k**2 / factorial(k) * (n**k / n))

    def share(j: int) -> Real:
        return factorial(n) / factorial(n - j) / n**j

    factorial_positive(n)
    for j in range(k):
        invariant(1 - j**2 / n <= share(j) <= 1 and share(j) >= 0)
        factorial_neighbours(n - (j + 1), n - j)
        factorial_positive(n - (j + 1))
        power_next(n, j)
        power_positive(n, j)
        assert share(j + 1) == share(j) * (1 - j / n)
        assert 0 <= j / n <= 1
        assert 0 <= share(j) * (j / n) <= j / n and share(j) * (j / n) <= share(j)
        assert j**2 / n + j / n <= (j + 1) ** 2 / n
    comb_as_quotient(n, k, n - k)
    factorial_positive(k)
    power_positive(n, k)
    most = n**k / factorial(k)
    assert most > 0 and comb(n, k) == share(k) * most
    assert 0 <= (1 - share(k)) * most <= k**2 / n * most
