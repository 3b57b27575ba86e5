"""Regret bounds for learning with experts."""

from collections.abc import Callable

from claims.notation import Real, claim, definition, example, exp, given, log, show

Loss = Callable[[int, int], Real]


@definition
def hedge_weight(loss: Loss, eta: Real, t: int, i: int) -> Real:
    """Expert i's weight before round t, where loss(s, i) is what it lost in round s."""
    return exp(-eta * sum(loss(s, i) for s in range(t)))


@definition
def hedge_loss(loss: Loss, eta: Real, N: int, t: int) -> Real:
    """Hedge's loss in round t: the mean of the N experts' losses under their weights."""
    total = sum(hedge_weight(loss, eta, t, i) for i in range(N))
    return sum(hedge_weight(loss, eta, t, i) / total * loss(t, i) for i in range(N))


@claim
def hedge_regret(loss: Loss, eta: Real, N: int, T: int, k: int) -> None:
    """Hedge (exponential weights) has regret at most log(N)/η + ηT against each of N experts."""
    given(rate=eta > 0, horizon=T >= 0, expert=k in range(N))
    given(nonnegative=all(loss(t, i) >= 0 for t in range(T) for i in range(N)))
    given(bounded=all(loss(t, i) <= 1 for t in range(T) for i in range(N)))
    learner = sum(hedge_loss(loss, eta, N, t) for t in range(T))
    expert = sum(loss(t, k) for t in range(T))
    show(learner - expert <= log(N) / eta + eta * T)
    example(loss=lambda t, i: i, eta=1, N=2, T=2, k=0)

    def w(t: int, i: int) -> Real:
        return hedge_weight(loss, eta, t, i)

    def W(t: int) -> Real:
        return sum(w(t, i) for i in range(N))

    for t in range(T):
        for i in range(N):
            assert w(t + 1, i) == w(t, i) * exp(-eta * loss(t, i))
            assert w(t + 1, i) <= w(t, i) * (1 - eta * loss(t, i) + eta**2)
        assert W(t + 1) <= W(t) * (1 - eta * hedge_loss(loss, eta, N, t) + eta**2)
        assert log(W(t + 1)) <= log(W(t)) - eta * hedge_loss(loss, eta, N, t) + eta**2
    assert -eta * expert <= log(W(T)) <= log(N) - eta * learner + eta**2 * T
