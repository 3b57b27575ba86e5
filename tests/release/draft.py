"""A claims file as the release read it."""

from claims.notation import Real, Sequence, claim, given, log, refuted, show


@refuted(source="draft, Lemma 1")
def log_bound_printed(x: Real) -> None:
    given(in_domain=x > -1)
    show(log(1 + x) >= x - x**2)


@claim(source="draft, Lemma 1", corrects=log_bound_printed)
def log_bound(x: Real) -> None:
    """The bound needs x to stay away from -1."""
    given(not_too_negative=x >= -1 / 2)
    show(log(1 + x) >= x - x**2)


@claim(source="draft, Theorem 2")
def log_wealth(bet: Real, gain: Sequence, n: int) -> None:
    """The draft allows bets up to 1, where the wealth can reach 0."""
    given(some_rounds=n >= 1, cautious=0 <= bet <= 1 / 2)
    given(bounded=all(-1 <= gain[t] <= 1 for t in range(n)))
    growth = sum(log(1 + bet * gain[t]) for t in range(n))
    show(growth >= sum(bet * gain[t] - bet**2 for t in range(n)))
    for t in range(n):
        log_bound(bet * gain[t])
        assert (bet * gain[t]) ** 2 <= bet**2
        assert log(1 + bet * gain[t]) >= bet * gain[t] - bet**2


@refuted(source="ours", limits=log_bound)
def log_bound_strictly(x: Real) -> None:
    given(not_too_negative=x >= -1 / 2)
    show(log(1 + x) > x - x**2)
