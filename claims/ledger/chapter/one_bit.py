"""Section 43.5 and Exercise 43.2: one bit under any prior, and when an answer comes near it.

Given the utility, the answer is yes with probability W. The prior makes W a random variable.
"""

from collections.abc import Callable

from claims.ledger.chapter.information import (
    binary_entropy,
    exercise_43_2,
    exercise_43_2_nears_one_bit,
    probit_information,
)
from claims.ledger.chapter.physics import logistic_link
from claims.library.exp_log import (
    exp_add,
    exp_increasing,
    exp_negative,
    log_below_line,
    log_reciprocal,
)
from claims.library.gaussian_integral import normal_tail
from claims.library.limits import (
    Curve,
    eventually_beyond,
    eventually_counting,
    limit_threshold,
    squeeze,
    tends_to_along,
)
from claims.library.normal_distribution import normal_cdf_complement, normal_cdf_increasing
from claims.library.series import Terms
from claims.notation import (
    E,
    Event,
    P,
    RandomVariable,
    Real,
    almost_surely,
    axiom,
    claim,
    definition,
    derivative,
    eventually,
    every,
    example,
    exp,
    floor,
    from_above,
    given,
    implies,
    indicator,
    infinity,
    integrable,
    lemma,
    log,
    mean_value,
    normal_cdf,
    proving,
    show,
    sqrt,
    tends_to,
    towards,
)


@definition(source="chapter, Section 43.5")
def expected_information(W: RandomVariable) -> Real:
    """The answer's entropy, less what is expected to remain of it once the utility is known."""
    return binary_entropy(E(W)) - E(binary_entropy(W))


@lemma
def binary_entropy_above_variance(p: Real) -> None:
    """An answer has at least twice its variance in bits."""
    given(probability=0 <= p <= 1)
    show(binary_entropy(p) >= 2 * p * (1 - p) >= 0)
    assert 0 < log(2) < 1
    if 0 < p < 1:
        log_below_line(p)
        log_below_line(1 - p)
        assert -p * log(p) - (1 - p) * log(1 - p) >= 2 * p * (1 - p)


@lemma
def log_odds_are_steep(p: Real) -> None:
    """Above 1/2, the log-odds lie above their tangent there."""
    given(uncertain=0 < p < 1)
    show(implies(p > 1 / 2, log(p) - log(1 - p) >= 4 * (p - 1 / 2)))
    if p > 1 / 2:
        b = mean_value(lambda q: log(q) - log(1 - q), 1 / 2, p)
        assert derivative(lambda q: log(q) - log(1 - q), b) >= 4


@lemma
def pinsker_against_fair_coin(p: Real) -> None:
    """Pinsker's inequality, in nats."""
    given(uncertain=0 < p < 1)
    show(p * log(p) + (1 - p) * log(1 - p) + log(2) >= 2 * (p - 1 / 2) ** 2)
    log_reciprocal(2)

    def excess(q: Real) -> Real:
        return q * log(q) + (1 - q) * log(1 - q) - 2 * (q - 1 / 2) ** 2

    if p != 1 / 2:
        low = min(p, 1 / 2)
        high = max(p, 1 / 2)
        a = mean_value(excess, low, high)
        log_odds_are_steep(a)
        log_odds_are_steep(1 - a)
        slope = log(a) - log(1 - a) - 4 * (a - 1 / 2)
        assert derivative(lambda q: excess(q), a) == slope
        assert excess(high) - excess(low) == slope * (high - low)
        if p > 1 / 2:
            assert excess(p) == excess(high) >= excess(low) == excess(1 / 2)
        else:
            assert excess(p) == excess(low) >= excess(high) == excess(1 / 2)


@lemma
def binary_entropy_below_parabola(p: Real) -> None:
    """An answer loses entropy as its odds move away from even."""
    given(probability=0 <= p <= 1)
    show(binary_entropy(p) <= 1 - 2 * (p - 1 / 2) ** 2)
    assert 0 < log(2) < 1
    if 0 < p < 1:
        pinsker_against_fair_coin(p)
        assert (1 - binary_entropy(p)) * log(2) >= 2 * (p - 1 / 2) ** 2


@claim(source="chapter, Section 43.5")
def one_bit_for_any_prior(W: RandomVariable) -> None:
    """Under any prior, an answer tells at most its entropy, which is at most one bit.

    It nears one bit only when the predicted win probability E(W) nears 1/2 and the noise is small:
    the shortfall bounds both. The noise W(1 − W) is the answer's variance given the utility.
    """
    given(probability=0 <= W <= 1)
    bits = expected_information(W)
    noise = E(W * (1 - W))
    show(integrable(W), integrable(W * (1 - W)), integrable(binary_entropy(W)), 0 <= E(W) <= 1)
    show(bits <= binary_entropy(E(W)) <= 1)
    show(noise >= 0, 2 * (E(W) - 1 / 2) ** 2 + 2 * noise <= 1 - bits)
    example(probabilities=[1 / 2, 1 / 2], W=[1 / 4, 1])
    binary_entropy_above_variance(W)
    binary_entropy_below_parabola(W)
    assert 0 <= 2 * (W * (1 - W)) <= binary_entropy(W) <= 1
    assert integrable(W) and integrable(W * (1 - W)) and integrable(binary_entropy(W))
    assert 0 <= E(W) <= 1
    assert 0 <= 2 * noise <= E(binary_entropy(W))
    binary_entropy_below_parabola(E(W))


@definition(source="chapter, Section 43.5")
def win_probability(probit: bool, gap: Real) -> Real:
    """The probit or the logistic link, at a gap in utility measured in units of the noise."""
    return normal_cdf(gap) if probit else logistic_link(gap)


@lemma
def small_gap_is_noisy(probit: bool, gap: Real, c: Real) -> None:
    """Within c of a tie, either answer is at least as likely as a win from c behind."""
    w = win_probability(probit, gap)
    least = win_probability(probit, -c)
    show(0 < w < 1, least > 0, w * (1 - w) >= (least**2 if abs(gap) <= c else 0))
    normal_cdf_complement(gap)
    normal_cdf_complement(c)
    assert 0 < w < 1 and least > 0
    if abs(gap) <= c:
        if -c < gap:
            normal_cdf_increasing(-c, gap)
        if gap < c:
            normal_cdf_increasing(gap, c)
        exp_increasing(-gap, c)
        exp_increasing(gap, c)
        exp_negative(gap)
        assert 1 - logistic_link(gap) == logistic_link(-gap)
        assert logistic_link(gap) >= logistic_link(-c) and logistic_link(-gap) >= logistic_link(-c)
        assert w >= least and 1 - w >= least


@lemma
def chance_below_mean(A: Event, X: RandomVariable, t: Real) -> None:
    """Markov's inequality, for an event on which X is at least t."""
    given(finite=integrable(X), positive=t > 0, above=almost_surely(X >= (t if A else 0)))
    show(0 <= P(A) <= E(X) / t)
    assert t * indicator(A) <= X
    assert t * P(A) <= E(X)


@lemma
def shortfall_bounds_both(mean: Real, noise: Real, shortfall: Real, least: Real) -> None:
    """A bound on the sum of two terms that are not negative bounds each."""
    given(total=2 * (mean - 1 / 2) ** 2 + 2 * noise <= shortfall, signs=noise >= 0 and least > 0)
    show((mean - 1 / 2) ** 2 <= shortfall, noise / least <= shortfall / least)


@lemma
def shortfall_bounds_noisy_event(W: RandomVariable, A: Event, least: Real) -> None:
    """The shortfall from one bit bounds the chance of an event on which the answer is noisy."""
    given(probability=0 <= W <= 1, positive=least > 0)
    given(noisy=almost_surely(W * (1 - W) >= (least if A else 0)))
    shortfall = 1 - expected_information(W)
    show(integrable(W), integrable(binary_entropy(W)), 0 <= E(W) <= 1)
    show((E(W) - 1 / 2) ** 2 <= shortfall, 0 <= P(A) <= shortfall / least)
    example(probabilities=[1], W=[1 / 2], A=[True], least=1 / 4)
    one_bit_for_any_prior(W)
    chance_below_mean(A, W * (1 - W), least)
    shortfall_bounds_both(E(W), E(W * (1 - W)), shortfall, least)


@lemma
def shortfall_squeezes(bits: Terms, mean: Terms, chance: Terms, least: Real) -> None:
    """What a vanishing shortfall bounds, vanishes."""
    given(positive=least > 0)
    given(even=all((mean(n) - 1 / 2) ** 2 <= 1 - bits(n) for n in every(int)))
    given(rare=all(0 <= chance(n) <= (1 - bits(n)) / least for n in every(int)))
    show(
        implies(
            tends_to((bits(n) for n in towards(infinity, int)), 1),
            tends_to((mean(n) for n in towards(infinity, int)), 1 / 2)
            and tends_to((chance(n) for n in towards(infinity, int)), 0),
        )
    )
    example(bits=lambda n: 1, mean=lambda n: 1 / 2, chance=lambda n: 0, least=1)
    if tends_to((bits(n) for n in towards(infinity, int)), 1):
        assert tends_to((chance(n) for n in towards(infinity, int)), 0)
        for ε in every(Real):
            if ε > 0:
                T = limit_threshold(lambda t: bits(floor(t)), 1, ε**2)
                for u in every(Real):
                    if u > T:
                        assert (mean(floor(u)) - 1 / 2) ** 2 <= 1 - bits(floor(u)) < ε**2
                        assert abs(mean(floor(u)) - 1 / 2) < ε
                eventually_beyond(lambda t: abs(mean(floor(t)) - 1 / 2) < ε, T)
        axiom("tends_to_definition", lambda t: mean(floor(t)), 1 / 2)


@definition
def has_entropy(p: Real) -> bool:
    """The condition under which `binary_entropy` has a value."""
    return implies(p != 0, p > 0) and implies(1 - p != 0, 1 - p > 0)


@claim(source="chapter, Section 43.5")
def one_bit_needs_even_odds_and_small_noise(
    probit: bool, gap: Callable[[int], RandomVariable], c: Real
) -> None:
    """Under either link, the information nears one bit only at even odds and with small noise.

    Along any sequence of priors for which it tends to 1, the predicted win probability tends to
    1/2. For every c, the chance that the gap in utility is within c times the noise tends to 0.
    """
    show(eventually(integrable(win_probability(probit, gap(n))) for n in towards(infinity, int)))
    show(
        implies(
            tends_to(
                (
                    expected_information(win_probability(probit, gap(n)))
                    for n in towards(infinity, int)
                ),
                1,
            ),
            tends_to((E(win_probability(probit, gap(n))) for n in towards(infinity, int)), 1 / 2)
            and tends_to((P(abs(gap(n)) <= c) for n in towards(infinity, int)), 0),
        )
    )

    def W(n: int) -> RandomVariable:
        return win_probability(probit, gap(n))

    def bits(n: int) -> Real:
        return expected_information(W(n))

    def mean(n: int) -> Real:
        return E(W(n))

    def chance(n: int) -> Real:
        return P(abs(gap(n)) <= c)

    least = win_probability(probit, -c) ** 2
    with proving(least > 0):
        small_gap_is_noisy(probit, 0, c)
    with proving(
        implies(
            tends_to((bits(n) for n in towards(infinity, int)), 1),
            tends_to((mean(n) for n in towards(infinity, int)), 1 / 2)
            and tends_to((chance(n) for n in towards(infinity, int)), 0),
        )
    ):
        for k in every(int):
            small_gap_is_noisy(probit, gap(k), c)
            shortfall_bounds_noisy_event(W(k), abs(gap(k)) <= c, least)
        shortfall_squeezes(bits, mean, chance, least)

    def has_values(n: int) -> bool:
        return (
            almost_surely(implies(not probit, 1 + exp(-gap(n)) != 0))
            and integrable(W(n))
            and has_entropy(E(W(n)))
            and almost_surely(implies(not probit, 1 + exp(-gap(n)) != 0) and has_entropy(W(n)))
            and integrable(binary_entropy(W(n)))
        )

    with proving(eventually(has_values(n) for n in towards(infinity, int))):
        for k in every(int):
            with proving(has_values(k)):
                assert 1 + exp(-gap(k)) > 0
                small_gap_is_noisy(probit, gap(k), c)
                one_bit_for_any_prior(W(k))
        eventually_counting(has_values, 0)


@lemma
def shortfall_vanishes_fast(δ: Real, σ: Real) -> None:
    """The answer falls short of one bit by at most 3·exp(−(δ/σ)²/4)."""
    given(δ_positive=δ > 0, σ_positive=σ > 0)
    show(1 - 3 * exp((δ / σ) ** 2 / -4) <= probit_information(δ, σ) <= 1)
    exercise_43_2(δ, σ)
    exercise_43_2_nears_one_bit(δ, σ)
    normal_cdf_complement(δ / σ)
    binary_entropy_above_variance(normal_cdf(δ / σ))
    normal_tail(δ / σ)
    exp_add((δ / σ) ** 2 / -4, (δ / σ) ** 2 / -4)
    assert 0 < normal_cdf(-δ / σ) <= exp((δ / σ) ** 2 / -2) == exp((δ / σ) ** 2 / -4) ** 2
    assert sqrt(normal_cdf(-δ / σ)) <= exp((δ / σ) ** 2 / -4)


@lemma
def one_bit_along(δ: Curve, σ: Curve) -> None:
    """The information tends to one bit whenever δ/σ tends to infinity."""
    given(positive=all(δ(t) > 0 and σ(t) > 0 for t in every(Real) if t > 0))
    given(clearer=tends_to((δ(t) / σ(t) for t in towards(infinity)), infinity))
    show(tends_to((probit_information(δ(t), σ(t)) for t in towards(infinity)), 1))
    example(δ=lambda t: t, σ=lambda t: 1)

    def least(t: Real) -> Real:
        return 1 - 3 * exp((δ(t) / σ(t)) ** 2 / -4)

    tends_to_along(lambda z: 1 - 3 * exp(z**2 / -4), 1, lambda t: δ(t) / σ(t))
    for u in every(Real):
        if u > 0:
            shortfall_vanishes_fast(δ(u), σ(u))
    eventually_beyond(lambda t: least(t) <= probit_information(δ(t), σ(t)) <= 1, 0)
    squeeze(least, lambda t: probit_information(δ(t), σ(t)), lambda t: 1, 1)


@claim(source="chapter, Exercise 43.2")
def exercise_43_2_limit(δ: Real, σ: Real) -> None:
    """The answer's information tends to one bit as the noise falls to 0, or as the gap grows."""
    show(implies(δ > 0, tends_to((probit_information(δ, s) for s in from_above(0)), 1)))
    show(implies(σ > 0, tends_to((probit_information(d, σ) for d in towards(infinity)), 1)))
    if δ > 0:
        one_bit_along(lambda t: δ, lambda t: 1 / t)
    if σ > 0:
        one_bit_along(lambda t: t, lambda t: σ)
