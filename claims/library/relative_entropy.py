"""Gibbs' inequality for laws that may give an outcome probability 0."""

from collections.abc import Callable

from claims.library.exp_log import log_below_line, log_product
from claims.library.sums import Terms, sum_nonnegative, term_below_sum
from claims.notation import Real, definition, example, given, implies, lemma, log, show


@definition
def log_or_zero(p: Real) -> Real:
    """So that p log p is 0 at p = 0."""
    return log(p) if p > 0 else 0


@definition
def surprise(p: Real, q: Real) -> Real:
    """One term of the relative entropy of p to q, with q - p added so that it is not negative."""
    return p * log_or_zero(p) - p * log_or_zero(q) + q - p


@lemma
def gibbs_term(p: Real, q: Real) -> None:
    """Gibbs' inequality for one term, and when it is an equation."""
    given(nonnegative=p >= 0 and q >= 0, supported=implies(q == 0, p == 0))
    show(surprise(p, q) >= 0, implies(surprise(p, q) == 0, p == q))
    if p > 0:
        log_below_line(q / p)
        log_product(q / p, p)
        assert log(q) == log(q / p) + log(p)
        assert surprise(p, q) == p * (q / p - 1 - log(q / p))
        assert implies(surprise(p, q) == 0, log(q / p) == q / p - 1)


@lemma
def relative_entropy_of_laws(p: Terms, q: Terms, m: int) -> None:
    """Between two laws, the added terms q - p cancel."""
    given(laws=sum(p(x) for x in range(m)) == 1 and sum(q(x) for x in range(m)) == 1)
    show(
        sum(surprise(p(x), q(x)) for x in range(m))
        == sum(log_or_zero(p(x)) * p(x) for x in range(m))
        - sum(log_or_zero(q(x)) * p(x) for x in range(m))
    )
    example(p=lambda x: 1, q=lambda x: 1, m=1)


@lemma
def no_distance(
    g: Terms, p: Callable[[int, int], Real], q: Callable[[int, int], Real], K: int, m: int
) -> None:
    """Two rules agree, if their expected relative entropy is not positive."""
    given(possible=all(g(s) > 0 for s in range(K)))
    given(
        supported=all(
            p(s, x) >= 0 and q(s, x) >= 0 and implies(q(s, x) == 0, p(s, x) == 0)
            for s in range(K)
            for x in range(m)
        )
    )
    given(near=sum(g(s) * sum(surprise(p(s, x), q(s, x)) for x in range(m)) for s in range(K)) <= 0)
    show(all(p(s, x) == q(s, x) for s in range(K) for x in range(m)))
    example(g=lambda s: 1, p=lambda s, x: 1, q=lambda s, x: 1, K=1, m=1)

    def distance(s: int) -> Real:
        return sum(surprise(p(s, x), q(s, x)) for x in range(m))

    for s in range(K):
        for x in range(m):
            gibbs_term(p(s, x), q(s, x))
    for s in range(K):
        sum_nonnegative(lambda x: surprise(p(s, x), q(s, x)), 0, m)
        assert g(s) * distance(s) >= 0
    for s in range(K):
        term_below_sum(lambda r: g(r) * distance(r), s, 0, K)
        assert g(s) > 0 >= distance(s)
        for x in range(m):
            term_below_sum(lambda y: surprise(p(s, y), q(s, y)), x, 0, m)
            assert p(s, x) == q(s, x)
