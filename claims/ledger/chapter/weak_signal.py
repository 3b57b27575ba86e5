"""Section 43.8: the Fisher information that a private answer keeps, as the signal weakens."""

from claims.ledger.chapter.privacy import (
    information_kept,
    privacy_shrinks_towards_half,
    reported_yes,
    shrinking_raises_variance,
)
from claims.library.limits import eventually_beyond, limit_equal
from claims.notation import (
    Real,
    claim,
    derivative,
    every,
    example,
    given,
    lemma,
    show,
    tanh,
    tends_to,
    towards,
)


@lemma
def shrinking_keeps_exactly(c: Real, p: Real, dp: Real, r: Real, dr: Real) -> None:
    """The share of the expected squared score that is left when p moves towards 1/2 by c."""
    given(shrinks=-1 < c < 1, uncertain=0 < p < 1, informative=dp != 0)
    given(moved=r == 1 / 2 + c * (p - 1 / 2), flattened=dr == c * dp)
    plain = p * (dp / p) ** 2 + (1 - p) * (-dp / (1 - p)) ** 2
    private = r * (dr / r) ** 2 + (1 - r) * (-dr / (1 - r)) ** 2
    variance = 1 / 4 - c**2 * (p - 1 / 2) ** 2
    show(0 < r < 1, plain != 0, variance > 0, private / plain == c**2 * (p * (1 - p)) / variance)
    example(c=1 / 2, p=1 / 2, dp=1, r=1 / 2, dr=1 / 2)
    shrinking_raises_variance(c, p, r)
    assert variance == r * (1 - r) > 0
    assert plain == dp**2 / (p * (1 - p))
    assert private == dr**2 / variance
    assert plain > 0


@lemma
def information_kept_exactly(ε: Real, p: Real, slope: Real) -> None:
    """The factor is tanh²(ε/2), times the plain answer's variance over the report's."""
    given(uncertain=0 < p < 1, informative=slope != 0)
    c = tanh(ε / 2)
    show(information_kept(ε, p, slope) == c**2 * (p * (1 - p)) / (1 / 4 - c**2 * (p - 1 / 2) ** 2))
    example(ε=1, p=0.9, slope=1)
    privacy_shrinks_towards_half(ε, p)
    r = reported_yes(ε, p)
    dr = derivative(lambda t: reported_yes(ε, p + slope * t), 0)
    shrinking_keeps_exactly(c, p, slope, r, dr)


@lemma
def variance_ratio_limit(c: Real) -> None:
    """Both variances tend to 1/4."""
    show(
        tends_to(
            (c**2 * (p * (1 - p)) / (1 / 4 - c**2 * (p - 1 / 2) ** 2) for p in towards(1 / 2)), c**2
        )
    )


@claim(source="chapter, Section 43.8")
def fisher_loss_weak_signal(ε: Real, slope: Real) -> None:
    """As p → 1/2, the share of the Fisher information that privacy keeps tends to tanh²(ε/2)."""
    given(informative=slope != 0)
    show(tends_to((information_kept(ε, p, slope) for p in towards(1 / 2)), tanh(ε / 2) ** 2))
    example(ε=1, slope=1)
    c = tanh(ε / 2)

    def exact(p: Real) -> Real:
        return c**2 * (p * (1 - p)) / (1 / 4 - c**2 * (p - 1 / 2) ** 2)

    def kept(p: Real) -> Real:
        return information_kept(ε, p, slope)

    variance_ratio_limit(c)
    for u in every(Real):
        if u > 2:
            information_kept_exactly(ε, 1 / 2 + 1 / u, slope)
    eventually_beyond(lambda t: exact(1 / 2 + 1 / t) == kept(1 / 2 + 1 / t), 2)
    limit_equal(lambda t: exact(1 / 2 + 1 / t), lambda t: kept(1 / 2 + 1 / t), c**2)
    for u in every(Real):
        if u > 2:
            information_kept_exactly(ε, 1 / 2 - 1 / u, slope)
    eventually_beyond(lambda t: exact(1 / 2 - 1 / t) == kept(1 / 2 - 1 / t), 2)
    limit_equal(lambda t: exact(1 / 2 - 1 / t), lambda t: kept(1 / 2 - 1 / t), c**2)
