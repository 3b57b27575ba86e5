"""The union bound, and the bounds of Markov, Chebyshev, Cantelli and Chernoff."""

from collections.abc import Callable

from claims.library.exp_log import exp_add
from claims.library.expectation import same_expectation
from claims.library.sums import term_below_sum
from claims.notation import (
    E,
    Event,
    P,
    RandomVariable,
    Real,
    Var,
    almost_surely,
    axiom,
    choose,
    example,
    exp,
    given,
    implies,
    independent,
    indicator,
    invariant,
    lemma,
    prod,
    show,
)

Events = Callable[[int], Event]


@lemma
def covered_by_events(B: Event, A: Events, a: int, b: int) -> None:
    """The union bound, for any event that implies one of the others."""
    given(covered=almost_surely(implies(B, any(A(i) for i in range(a, b)))))
    show(P(B) <= sum(P(A(i)) for i in range(a, b)))
    example(probabilities=[1], B=[True], A=lambda i: [True], a=0, b=1)
    with almost_surely():
        if B:
            j = choose(j for j in range(a, b) if A(j))
            term_below_sum(lambda i: indicator(A(i)), j, a, b)
        assert indicator(B) <= sum(indicator(A(i)) for i in range(a, b))


@lemma
def union_bound(A: Events, n: int) -> None:
    """The union bound."""
    show(P(any(A(i) for i in range(n))) <= sum(P(A(i)) for i in range(n)))


@lemma
def covered_by_two(B: Event, A: Event, C: Event, p: Real, q: Real) -> None:
    """The union bound for two events, with a bound on each."""
    given(first=P(A) <= p, second=P(C) <= q, covered=almost_surely(implies(B, A or C)))
    show(P(B) <= p + q)
    example(probabilities=[1], B=[True], A=[True], C=[False], p=1, q=0)


@lemma
def all_independent_events(B: Event, A: Events, a: int, b: int) -> None:
    """The probability that independent events all occur is a product."""
    given(same=almost_surely(B == all(A(i) for i in range(a, b))))
    given(apart=independent(A(i) for i in range(a, b)))
    show(P(B) == prod(P(A(i)) for i in range(a, b)))
    example(probabilities=[1], B=[True], A=lambda i: [True], a=0, b=1)
    with almost_surely():
        for n in range(a, b):
            invariant(
                prod(indicator(A(i)) for i in range(a, n))
                == indicator(all(A(i) for i in range(a, n)))
            )
            assert all(A(i) for i in range(a, n + 1)) == (all(A(i) for i in range(a, n)) and A(n))
        assert indicator(B) == prod(indicator(A(i)) for i in range(a, b))
    axiom("independent_product", lambda i: indicator(A(i)), a, b)
    same_expectation(indicator(B), prod(indicator(A(i)) for i in range(a, b)))


@lemma
def markov_inequality(X: RandomVariable, t: Real) -> None:
    """Markov's inequality."""
    given(sign=X >= 0, positive=t > 0)
    show(P(X >= t) <= E(X) / t)
    example(probabilities=[1 / 2, 1 / 2], X=[0, 1], t=1)


@lemma
def chebyshev_inequality(X: RandomVariable, t: Real) -> None:
    """Chebyshev's inequality."""
    given(positive=t > 0)
    show(P(abs(X - E(X)) >= t) <= Var(X) / t**2)
    example(probabilities=[1 / 2, 1 / 2], X=[-1, 1], t=1)


@lemma
def cantelli_inequality(X: RandomVariable, t: Real) -> None:
    """Cantelli's inequality, which is Chebyshev's for one side."""
    given(positive=t > 0)
    show(P(X - E(X) >= t) <= Var(X) / (Var(X) + t**2))
    example(probabilities=[1 / 2, 1 / 2], X=[-1, 1], t=1)
    u = Var(X) / t
    assert u >= 0
    assert (t + u) ** 2 * P(X - E(X) >= t) <= E((X - E(X) + u) ** 2) == Var(X) + u**2


@lemma
def chebyshev_for_event(B: Event, X: RandomVariable, t: Real) -> None:
    """Chebyshev's inequality about any centre, for any event on which X is large."""
    given(positive=t > 0, far=almost_surely(implies(B, abs(X) >= t)))
    show(P(B) <= E(X**2) / t**2)
    example(probabilities=[1], B=[True], X=[1], t=1)


@lemma
def cantelli_for_event(B: Event, X: RandomVariable, t: Real) -> None:
    """Cantelli's inequality, for any event on which X is far above its mean."""
    given(positive=t > 0, far=almost_surely(implies(B, X - E(X) >= t)))
    show(P(B) <= Var(X) / (Var(X) + t**2))
    example(probabilities=[1], B=[False], X=[1], t=1)
    cantelli_inequality(X, t)
    assert P(B) <= P(X - E(X) >= t)


@lemma
def chernoff_bound(X: RandomVariable, t: Real, s: Real) -> None:
    """The Chernoff step: Markov's inequality for exp(sX)."""
    given(sign=s >= 0)
    show(P(X >= t) <= exp(-s * t) * E(exp(s * X)))
    example(probabilities=[1 / 2, 1 / 2], X=[0, 1], t=1, s=1)
    assert exp(s * t) * P(X >= t) <= E(exp(s * X))
    exp_add(-s * t, s * t)


@lemma
def markov_for_event(B: Event, X: RandomVariable, t: Real) -> None:
    """Markov's inequality, for any event on which X is large."""
    given(positive=t > 0, sign=X >= 0, far=almost_surely(implies(B, X >= t)))
    show(P(B) <= E(X) / t)
    example(probabilities=[1], B=[True], X=[1], t=1)


@lemma
def chernoff_for_event(B: Event, Y: RandomVariable, c: Real, t: Real, z: Real) -> None:
    """The Chernoff step, for any event on which the exponent is large."""
    given(moment=E(exp(Y)) <= exp(c), far=almost_surely(implies(B, Y >= t)), exponent=z <= t - c)
    show(P(B) <= exp(-z))
    example(probabilities=[1], B=[True], Y=[0], c=0, t=0, z=0)
    assert exp(t) * P(B) <= E(exp(Y))
    exp_add(t, -z)
    assert exp(c) <= exp(t + -z)
