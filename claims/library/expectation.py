"""What is integrable, and how expectations pass through sums and independent products.

The automation rests on these lemmas, so a proof seldom has to call one.
"""

from collections.abc import Callable

from claims.library.elementary import log_of_prod
from claims.library.exp_log import (
    exp_add,
    exp_increasing,
    exp_positive,
    power_add,
    power_as_exp,
    power_monotone_in_exponent,
)
from claims.library.maxima import argmax
from claims.library.sums import Terms, sum_equal, sum_monotone, term_below_sum
from claims.notation import (
    E,
    Event,
    RandomVariable,
    RandomVector,
    Real,
    almost_surely,
    axiom,
    every,
    example,
    exp,
    given,
    independent,
    inner,
    integrable,
    invariant,
    lemma,
    log,
    norm,
    prod,
    show,
    sqrt,
)

Family = Callable[[int], RandomVariable]


@lemma
def integrable_below(X: RandomVariable, Y: RandomVariable) -> None:
    """What an integrable variable dominates is integrable."""
    given(finite=integrable(Y), dominated=abs(X) <= Y)
    show(integrable(X))
    example(probabilities=[1], X=[0], Y=[1])
    axiom("dominated", X, Y)


@lemma
def same_expectation(X: RandomVariable, Y: RandomVariable) -> None:
    """Variables that are equal almost surely have the same expectation."""
    given(finite=integrable(Y), same=X == Y)
    show(integrable(X), E(X) == E(Y))
    example(probabilities=[1], X=[1], Y=[1])
    axiom("dominated", X, Y)
    axiom("expectation_monotone", X, Y)
    axiom("expectation_monotone", Y, X)


@lemma
def integrable_by_cases(A: Event, X: RandomVariable, Y: RandomVariable) -> None:
    """A choice between integrable variables is integrable, and so are their maximum and size."""
    given(finite=integrable(X) and integrable(Y))
    show(integrable(X if A else Y))
    example(probabilities=[1], A=[True], X=[0], Y=[1])
    axiom("dominated", abs(X), X)
    axiom("dominated", abs(Y), Y)
    integrable_below(X if A else Y, abs(X) + abs(Y))


@lemma
def size_of_product(x: Real, y: Real, a: Real, b: Real) -> None:
    """Bounds on sizes multiply."""
    given(bounded=abs(x) <= a and abs(y) <= b)
    show(abs(x * y) <= a * b)
    example(x=1, y=1, a=1, b=1)


@lemma
def size_of_exp(x: Real, a: Real) -> None:
    """The exponential of a bounded number is bounded."""
    given(bounded=abs(x) <= a)
    show(abs(exp(x)) <= exp(a))
    example(x=0, a=1)
    exp_positive(x)
    exp_increasing(x, a)


@lemma
def opposite_powers(x: Real, p: Real, q: Real) -> None:
    """Powers with opposite exponents are reciprocals."""
    given(positive=x > 0, opposite=p + q == 0)
    show(x**p * x**q == 1)
    example(x=2, p=1, q=-1)
    power_add(x, p, q)
    power_as_exp(x, p + q)


@lemma
def below_one_plus_power(x: Real, p: Real) -> None:
    """So a finite moment of order p >= 1 makes the mean finite."""
    given(sign=x >= 0, order=p >= 1)
    show(x <= 1 + abs(x**p))
    example(x=2, p=2)
    if x > 1:
        power_monotone_in_exponent(x, 1, p)


@lemma
def size_of_sum(f: Terms, c: Terms, a: int, b: int) -> None:
    """The triangle inequality, with a bound for each term."""
    given(bounded=all(abs(f(i)) <= c(i) for i in range(a, b)))
    show(abs(sum(f(i) for i in range(a, b))) <= sum(c(i) for i in range(a, b)))
    example(f=lambda i: -i, c=lambda i: i, a=0, b=2)
    sum_monotone(f, c, a, b)
    sum_monotone(lambda i: -c(i), f, a, b)


@lemma
def bounded_factor(X: RandomVariable, Y: RandomVariable, c: Real) -> None:
    """A bounded variable times an integrable one is integrable."""
    given(bounded=abs(X) <= c, finite=integrable(Y))
    show(integrable(X * Y))
    example(probabilities=[1], X=[1], Y=[1], c=1)
    size_of_product(X, Y, c, abs(Y))
    integrable_below(X * Y, c * abs(Y))


@lemma
def integrable_product(X: RandomVariable, Y: RandomVariable) -> None:
    """The product of two variables with finite second moments is integrable."""
    given(finite=integrable(X**2) and integrable(Y**2))
    show(integrable(X * Y))
    example(probabilities=[1], X=[1], Y=[1])
    integrable_below(X * Y, X**2 + Y**2)


@lemma
def integrable_root(X: RandomVariable) -> None:
    """The root of an integrable variable is integrable."""
    given(finite=integrable(X), sign=X >= 0)
    show(integrable(sqrt(X)))
    example(probabilities=[1], X=[1])
    integrable_below(sqrt(X), 1 + X)


@lemma
def integrable_inner(X: RandomVector, Y: RandomVector) -> None:
    """The inner product of two vectors with finite second moments is integrable."""
    given(finite=integrable(norm(X) ** 2) and integrable(norm(Y) ** 2))
    show(integrable(inner(X, Y)))
    example(probabilities=[1], dimension=1, X=[[1]], Y=[[1]])
    axiom("inner_square", X + Y)
    axiom("inner_square", X - Y)
    integrable_below(inner(X, Y), norm(X) ** 2 + norm(Y) ** 2)


@lemma
def expectation_of_sum(X: Family, a: int, b: int) -> None:
    """Expectation is linear, for a sum of any length."""
    given(finite=all(integrable(X(i)) for i in range(a, b)))
    show(
        integrable(sum(X(i) for i in range(a, b))),
        E(sum(X(i) for i in range(a, b))) == sum(E(X(i)) for i in range(a, b)),
    )
    example(probabilities=[1], X=lambda i: [i], a=0, b=2)
    axiom("expectation_of_constant", 0)
    if b < a:
        same_expectation(sum(X(i) for i in range(a, b)), 0)
    else:
        same_expectation(sum(X(i) for i in range(a, a)), 0)
        for n in range(a, b):
            invariant(integrable(sum(X(i) for i in range(a, n))))
            invariant(E(sum(X(i) for i in range(a, n))) == sum(E(X(i)) for i in range(a, n)))
            axiom("expectation_linear", sum(X(i) for i in range(a, n)), X(n), 1, 1)
            same_expectation(
                sum(X(i) for i in range(a, n + 1)), sum(X(i) for i in range(a, n)) + X(n)
            )
            axiom("sum_step", lambda i: E(X(i)), a, n)


@lemma
def sum_of_expectations(X: Family, m: Terms, a: int, b: int) -> None:
    """The same, where each expectation is known."""
    given(means=all(integrable(X(i)) and E(X(i)) == m(i) for i in range(a, b)))
    show(
        integrable(sum(X(i) for i in range(a, b))),
        E(sum(X(i) for i in range(a, b))) == sum(m(i) for i in range(a, b)),
    )
    example(probabilities=[1], X=lambda i: [i], m=lambda i: i, a=0, b=2)
    expectation_of_sum(X, a, b)
    sum_equal(lambda i: E(X(i)), m, a, b)


@lemma
def integrable_maximum(X: Family, a: int, b: int) -> None:
    """The largest of some integrable variables is integrable."""
    given(finite=all(integrable(X(i)) for i in range(a, b)), some=a < b)
    show(integrable(max(X(i) for i in range(a, b))))
    example(probabilities=[1], X=lambda i: [i], a=0, b=2)
    with almost_surely():
        j = argmax(lambda i: X(i), a, b)
        term_below_sum(lambda i: abs(X(i)), j, a, b)
        assert abs(max(X(i) for i in range(a, b))) <= sum(abs(X(i)) for i in range(a, b))
    integrable_below(max(X(i) for i in range(a, b)), sum(abs(X(i)) for i in range(a, b)))


@lemma
def expectation_of_product(X: RandomVariable, Y: RandomVariable) -> None:
    """The expectation of a product of independent variables factors."""
    given(apart=independent(X, Y), finite=integrable(X) and integrable(Y))
    show(integrable(X * Y), E(X * Y) == E(X) * E(Y))
    example(probabilities=[1], X=[1], Y=[2])
    axiom("independent_product", lambda i: X if i == 0 else Y, 0, 2)


@lemma
def exp_of_terms(f: Terms, a: int, b: int) -> None:
    """The exponential of a sum is a product."""
    show(exp(sum(f(i) for i in range(a, b))) == prod(exp(f(i)) for i in range(a, b)))
    log_of_prod(lambda i: exp(f(i)), a, b)
    sum_equal(lambda i: log(exp(f(i))), f, a, b)


@lemma
def exponential_moment_of_sum(S: RandomVariable, X: Family, c: Real, a: int, b: int) -> None:
    """The moment generating function of an independent sum factors."""
    given(apart=independent(X(i) for i in range(a, b)))
    given(finite=all(integrable(exp(X(i))) for i in range(a, b)))
    given(total=S == c + sum(X(i) for i in range(a, b)))
    show(integrable(exp(S)), E(exp(S)) == exp(c) * prod(E(exp(X(i))) for i in range(a, b)))
    example(probabilities=[1], S=[1], X=lambda i: [i], c=0, a=0, b=2)
    axiom("independent_product", lambda i: exp(X(i)), a, b)
    product = prod(exp(X(i)) for i in range(a, b))
    axiom("expectation_linear", product, product, exp(c), 0)
    exp_of_terms(lambda i: X(i), a, b)
    exp_add(c, sum(X(i) for i in range(a, b)))
    same_expectation(exp(S), exp(c) * product)


@lemma
def sum_times_uncorrelated(X: Family, Y: RandomVariable, a: int, b: int) -> None:
    """What is uncorrelated with each term is uncorrelated with their sum."""
    given(finite=integrable(Y))
    given(terms=all(integrable(X(i)) and integrable(X(i) * Y) for i in range(a, b)))
    given(uncorrelated=all(E(X(i) * Y) == E(X(i)) * E(Y) for i in range(a, b)))
    total = sum(X(i) for i in range(a, b))
    show(integrable(total * Y), E(total * Y) == sum(E(X(i)) for i in range(a, b)) * E(Y))
    example(probabilities=[1], X=lambda i: [i], Y=[1], a=0, b=2)
    sum_of_expectations(lambda i: X(i) * Y, lambda i: E(X(i)) * E(Y), a, b)
    same_expectation(total * Y, sum(X(i) * Y for i in range(a, b)))


@lemma
def product_of_sums(X: Family, Y: Family, a: int, b: int) -> None:
    """Where terms at different indices are uncorrelated, the covariances of the others add up."""
    given(
        finite=all(
            integrable(X(j)) and integrable(Y(j)) and integrable(X(j) * Y(j)) for j in range(a, b)
        ),
        uncorrelated=all(
            integrable(X(i) * Y(j))
            and E(X(i) * Y(j)) == E(X(i)) * E(Y(j))
            and integrable(X(j) * Y(i))
            and E(X(j) * Y(i)) == E(X(j)) * E(Y(i))
            for j in range(a, b)
            for i in range(a, j)
        ),
    )
    show(
        integrable(sum(X(i) for i in range(a, b)) * sum(Y(i) for i in range(a, b))),
        E(sum(X(i) for i in range(a, b)) * sum(Y(i) for i in range(a, b)))
        == sum(E(X(i)) for i in range(a, b)) * sum(E(Y(i)) for i in range(a, b))
        + sum(E(X(i) * Y(i)) - E(X(i)) * E(Y(i)) for i in range(a, b)),
    )
    example(probabilities=[1], X=lambda i: [i], Y=lambda i: [1], a=0, b=2)

    def S(n: int) -> RandomVariable:
        return sum(X(i) for i in range(a, n))

    def T(n: int) -> RandomVariable:
        return sum(Y(i) for i in range(a, n))

    def value(n: int) -> Real:
        return sum(E(X(i)) for i in range(a, n)) * sum(E(Y(i)) for i in range(a, n)) + sum(
            E(X(i) * Y(i)) - E(X(i)) * E(Y(i)) for i in range(a, n)
        )

    axiom("expectation_of_constant", 0)
    for n in every(int):
        if n <= a:
            axiom("sum_empty", lambda i: X(i), a, n)
            axiom("sum_empty", lambda i: E(X(i)), a, n)
            axiom("sum_empty", lambda i: E(X(i) * Y(i)) - E(X(i)) * E(Y(i)), a, n)
            assert value(n) == 0
            same_expectation(S(n) * T(n), 0)
            assert integrable(S(n) * T(n)) and E(S(n) * T(n)) == value(n)
    for n in range(a, b):
        invariant(integrable(S(n) * T(n)) and E(S(n) * T(n)) == value(n))
        for i in range(a, n):
            same_expectation(Y(i) * X(n), X(n) * Y(i))
        sum_times_uncorrelated(X, Y(n), a, n)
        sum_times_uncorrelated(Y, X(n), a, n)
        axiom("expectation_linear", S(n) * Y(n), T(n) * X(n), 1, 1)
        axiom("expectation_linear", S(n) * T(n), X(n) * Y(n), 1, 1)
        crossed = S(n) * Y(n) + T(n) * X(n)
        axiom("expectation_linear", S(n) * T(n) + X(n) * Y(n), crossed, 1, 1)
        with almost_surely():
            axiom("sum_step", lambda i: X(i), a, n)
            axiom("sum_step", lambda i: Y(i), a, n)
            assert S(n + 1) * T(n + 1) == S(n) * T(n) + X(n) * Y(n) + crossed
        same_expectation(S(n + 1) * T(n + 1), S(n) * T(n) + X(n) * Y(n) + crossed)
        axiom("sum_step", lambda i: E(X(i)), a, n)
        axiom("sum_step", lambda i: E(Y(i)), a, n)
        axiom("sum_step", lambda i: E(X(i) * Y(i)) - E(X(i)) * E(Y(i)), a, n)
