"""The standard normal distribution function."""

from claims.library.exp_log import exp_positive
from claims.notation import Real, axiom, given, lemma, mean_value, normal_cdf, pi, show


@lemma
def normal_cdf_complement(x: Real) -> None:
    """Φ(−x) = 1 − Φ(x), and both are probabilities strictly between 0 and 1."""
    show(normal_cdf(-x) == 1 - normal_cdf(x), 0 < normal_cdf(x) < 1)
    axiom("normal_cdf_symmetric", x)
    axiom("normal_cdf_positive", x)
    axiom("normal_cdf_positive", -x)


@lemma
def normal_cdf_increasing(x: Real, y: Real) -> None:
    """Φ is strictly increasing."""
    given(ordered=x < y)
    show(normal_cdf(x) < normal_cdf(y))
    assert pi > 3
    c = mean_value(lambda t: normal_cdf(t), x, y)
    exp_positive(c**2 / -2)
