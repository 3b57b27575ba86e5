"""Section 43.8 and Exercise 43.3: randomised response, and what it costs in Fisher information."""

from collections.abc import Callable

from claims.ledger.chapter.physics import logistic_link
from claims.notation import (
    Real,
    ceil,
    cited,
    claim,
    counterexample,
    definition,
    derivative,
    example,
    exp,
    given,
    invariant,
    lemma,
    log,
    normal_cdf,
    prod,
    refuted,
    show,
    tanh,
)


@definition(source="chapter, Section 43.8")
def randomised_response(ε: Real, answer: bool, report: bool) -> Real:
    """The probability of this report, given the true answer."""
    truthful = exp(ε) / (1 + exp(ε))
    return truthful if report == answer else 1 - truthful


@definition(source="chapter, Section 43.8")
def reported_yes(ε: Real, p: Real) -> Real:
    """The probability that the report is yes, when the true answer is yes with probability p."""
    return p * randomised_response(ε, True, True) + (1 - p) * randomised_response(ε, False, True)


@definition(source="chapter, Section 43.8")
def fisher_information(yes: Callable[[Real], Real], θ: Real) -> Real:
    """The expected squared score of one answer, which is yes with probability yes(θ)."""
    score_of_yes = derivative(lambda t: log(yes(t)), θ)
    score_of_no = derivative(lambda t: log(1 - yes(t)), θ)
    return yes(θ) * score_of_yes**2 + (1 - yes(θ)) * score_of_no**2


@definition(source="chapter, Section 43.8")
def information_kept(ε: Real, p: Real, slope: Real) -> Real:
    """The Fisher information of a private answer over that of a plain one.

    Information at a point depends only on the link's value p and its slope there, so the link is
    replaced by its tangent, with t the distance from that point.
    """
    plain = fisher_information(lambda t: p + slope * t, 0)
    private = fisher_information(lambda t: reported_yes(ε, p + slope * t), 0)
    return private / plain


@cited(source="chapter, Section 43.8", reason="minimax rates and experiments from other works")
def private_learning_rates() -> None:
    """Learning a Bradley–Terry reward privately has known rates (Chowdhury et al., 2024).

    In dimension d, from n comparisons whose labels are private, local privacy adds error of order
    √(d/n)/(e^ε − 1), and central privacy poly(d)/(εn), which is tight in n and ε only. The section
    also reports bounds for duelling bandits and offline reinforcement learning, and membership
    inference attacks on preference data (Feng et al., 2025).
    """


@claim(source="chapter, Section 43.8")
def one_answer_is_private(ε: Real, answer: bool, other: bool, report: bool) -> None:
    """Changing one answer changes the probability of its report by a factor of at most e^ε."""
    given(ε_nonnegative=ε >= 0)
    show(randomised_response(ε, answer, report) <= exp(ε) * randomised_response(ε, other, report))


@claim(source="chapter, Section 43.8")
def flip_probability(ε: Real, answer: bool) -> None:
    """Randomised response flips either answer with probability q = 1/(1 + e^ε)."""
    show(randomised_response(ε, answer, not answer) == 1 / (1 + exp(ε)))


@claim(source="chapter, Section 43.8")
def reported_probability(ε: Real, p: Real) -> None:
    """The report is yes with probability q + (1 − 2q)p."""
    q = 1 / (1 + exp(ε))
    show(reported_yes(ε, p) == q + (1 - 2 * q) * p)


@claim(source="chapter, Section 43.8")
def slope_shrinks(ε: Real, p: Real) -> None:
    """Randomised response multiplies the slope of the probability by 1 − 2q = tanh(ε/2)."""
    q = 1 / (1 + exp(ε))
    show(derivative(reported_yes(ε, p), p) == 1 - 2 * q == tanh(ε / 2))


@lemma
def shrinking_raises_variance(c: Real, p: Real, r: Real) -> None:
    """Moving p towards 1/2 raises p(1 − p), unless p is there already."""
    given(shrinks=-1 < c < 1, uncertain=0 < p < 1, moved=r == 1 / 2 + c * (p - 1 / 2))
    kept = c**2 * p * (1 - p) / (r * (1 - r))
    show(0 < r < 1, kept <= c**2, (kept == c**2) == (p == 1 / 2 or c == 0))


@lemma
def shrinking_loses_information(c: Real, p: Real, dp: Real, r: Real, dr: Real) -> None:
    """Moving p towards 1/2 by a factor c keeps at most c² of the expected squared score.

    The moved probability is r, and the two slopes are dp and dr.
    """
    given(shrinks=-1 < c < 1, uncertain=0 < p < 1, informative=dp != 0)
    given(moved=r == 1 / 2 + c * (p - 1 / 2), flattened=dr == c * dp)
    plain = p * (dp / p) ** 2 + (1 - p) * (-dp / (1 - p)) ** 2
    private = r * (dr / r) ** 2 + (1 - r) * (-dr / (1 - r)) ** 2
    show(0 < r < 1, plain != 0)
    show(private / plain <= c**2, (private / plain == c**2) == (p == 1 / 2 or c == 0))
    example(c=1 / 2, p=1 / 2, dp=1, r=1 / 2, dr=1 / 2)
    shrinking_raises_variance(c, p, r)
    assert private / plain == c**2 * p * (1 - p) / (r * (1 - r))


@lemma
def privacy_shrinks_towards_half(ε: Real, p: Real) -> None:
    """Randomised response moves p towards 1/2 by the factor tanh(ε/2)."""
    c = tanh(ε / 2)
    show(-1 < c < 1, (c > 0) == (ε > 0), reported_yes(ε, p) == 1 / 2 + c * (p - 1 / 2))


@claim(source="chapter, Section 43.8")
def fisher_loss(ε: Real, p: Real, slope: Real) -> None:
    """A private answer keeps at most tanh²(ε/2) of the Fisher information, equal just at p = 1/2.

    The chapter gives the factor for a weak signal, with p near 1/2: `fisher_loss_weak_signal`.
    """
    given(ε_positive=ε > 0, uncertain=0 < p < 1, informative=slope != 0)
    kept = information_kept(ε, p, slope)
    show(kept <= tanh(ε / 2) ** 2, (kept == tanh(ε / 2) ** 2) == (p == 1 / 2))
    example(ε=1, p=0.9, slope=1)
    privacy_shrinks_towards_half(ε, p)
    reported_slope = derivative(lambda t: reported_yes(ε, p + slope * t), 0)
    shrinking_loses_information(tanh(ε / 2), p, slope, reported_yes(ε, p), reported_slope)


@refuted(source="ours, on chapter, Section 43.8", standing="stronger", limits=fisher_loss)
def fisher_loss_for_every_signal(ε: Real, p: Real, slope: Real) -> None:
    """A private answer keeps exactly tanh²(ε/2) of the information, however strong the signal."""
    given(ε_positive=ε > 0, uncertain=0 < p < 1, informative=slope != 0)
    show(information_kept(ε, p, slope) == tanh(ε / 2) ** 2)
    counterexample(ε=1, p=0.9, slope=1)


@claim(source="ours, on chapter, Section 43.8")
def fisher_loss_logistic(ε: Real, gap: Real) -> None:
    """The bound holds for the logistic link itself, at every gap in utility."""
    plain = fisher_information(lambda t: logistic_link(t), gap)
    private = fisher_information(lambda t: reported_yes(ε, logistic_link(t)), gap)
    show(private / plain <= tanh(ε / 2) ** 2)
    p = logistic_link(gap)
    r = reported_yes(ε, p)
    privacy_shrinks_towards_half(ε, p)
    shrinking_loses_information(tanh(ε / 2), p, derivative(p, gap), r, derivative(r, gap))


@claim(source="ours, on chapter, Section 43.8")
def fisher_loss_probit(ε: Real, gap: Real) -> None:
    """The bound holds for the probit link itself, at every gap in utility."""
    plain = fisher_information(lambda t: normal_cdf(t), gap)
    private = fisher_information(lambda t: reported_yes(ε, normal_cdf(t)), gap)
    show(private / plain <= tanh(ε / 2) ** 2)
    p = normal_cdf(gap)
    r = reported_yes(ε, p)
    privacy_shrinks_towards_half(ε, p)
    shrinking_loses_information(tanh(ε / 2), p, derivative(p, gap), r, derivative(r, gap))


@definition(source="chapter, Section 43.8")
def query_factor(ε: Real) -> Real:
    """How many private answers carry the information of one plain answer, at p = 1/2."""
    return 1 / tanh(ε / 2) ** 2


@claim(source="chapter, Section 43.8")
def query_factors() -> None:
    """Privacy at ε = 2, 1 and 0.5 takes about 1.7, 4.7 and 17 times as many queries."""
    at_two = query_factor(2)
    at_one = query_factor(1)
    at_half = query_factor(0.5)
    show(abs(at_two - 1.7) < 0.05, abs(at_one - 4.7) < 0.05, abs(at_half - 17) < 0.5)
    show(abs(at_two - 1.724062) < 5e-7, abs(at_one - 4.682694) < 5e-7)
    show(abs(at_half - 16.670792) < 5e-7)


@claim(source="chapter, Section 43.8")
def privacy_rate(ε: Real) -> None:
    """The standard error grows by 1/tanh(ε/2) = 1 + 2/(e^ε − 1), which has the cited rate."""
    given(ε_positive=ε > 0)
    show(1 / tanh(ε / 2) == 1 + 2 / (exp(ε) - 1))


@claim(source="ours, on chapter, Section 43.8", limits=query_factors)
def query_factors_for_strong_signal() -> None:
    """The printed factors are best cases: at p = 0.9 they are 3.011, 11.230 and 44.530."""
    at_two = 1 / information_kept(2, 0.9, 1)
    at_one = 1 / information_kept(1, 0.9, 1)
    at_half = 1 / information_kept(0.5, 0.9, 1)
    show(abs(at_two - 3.011) < 5e-4, abs(at_one - 11.230) < 5e-4, abs(at_half - 44.530) < 5e-4)


@definition(source="ours, on chapter, Section 43.8")
def session_response(ε: Real, answers: list[bool], reports: list[bool]) -> Real:
    """The probability of these reports, when each answer is randomised on its own."""
    return prod(randomised_response(ε, answers[i], reports[i]) for i in range(len(reports)))


@refuted(source="ours, on chapter, Section 43.8", standing="stronger", limits=one_answer_is_private)
def session_is_as_private_as_one_answer(
    ε: Real, answers: list[bool], others: list[bool], reports: list[bool]
) -> None:
    """Randomised response is ε-private for a person's whole session, and not only for each answer.

    The chapter defines privacy by one person's data, and claims it only for one comparison.
    """
    given(ε_nonnegative=ε >= 0, one_length=len(answers) == len(others) == len(reports))
    show(session_response(ε, answers, reports) <= exp(ε) * session_response(ε, others, reports))
    counterexample(ε=1, answers=[True, True], others=[False, False], reports=[True, True])


@lemma
def ratios_multiply(a: Real, b: Real, r: Real, x: Real, y: Real, s: Real) -> None:
    """Bounds on two ratios give a bound on their product."""
    given(first=0 <= a <= r * b, second=0 <= x <= s * y)
    show(0 <= a * x <= r * s * (b * y))


@claim(source="ours, on chapter, Section 43.8")
def session_privacy(ε: Real, answers: list[bool], others: list[bool], reports: list[bool]) -> None:
    """A session of n randomised answers is nε-private for the person."""
    given(ε_nonnegative=ε >= 0, one_length=len(answers) == len(others) == len(reports))
    n = len(reports)
    show(session_response(ε, answers, reports) <= exp(n * ε) * session_response(ε, others, reports))
    example(ε=1, answers=[True, True], others=[True, False], reports=[True, True])

    def mine(i: int) -> Real:
        return randomised_response(ε, answers[i], reports[i])

    def theirs(i: int) -> Real:
        return randomised_response(ε, others[i], reports[i])

    for k in range(n):
        invariant(
            0 <= prod(mine(i) for i in range(k)) <= exp(k * ε) * prod(theirs(i) for i in range(k))
        )
        a = prod(mine(i) for i in range(k))
        b = prod(theirs(i) for i in range(k))
        one_answer_is_private(ε, answers[k], others[k], reports[k])
        ratios_multiply(a, b, exp(k * ε), mine(k), theirs(k), exp(ε))
        assert exp((k + 1) * ε) == exp(k * ε) * exp(ε)


@claim(source="ours, on chapter, Section 43.8")
def session_privacy_is_tight(ε: Real, n: int) -> None:
    """Nothing below nε will do: n reports of yes are e^(nε) times likelier if all are true."""
    given(n_nonnegative=n >= 0)
    yes = [True for i in range(n)]
    no = [False for i in range(n)]
    show(session_response(ε, yes, yes) == exp(n * ε) * session_response(ε, no, yes))
    kept = randomised_response(ε, True, True)
    flipped = randomised_response(ε, False, True)
    for k in range(n):
        invariant(prod(kept for i in range(k)) == exp(k * ε) * prod(flipped for i in range(k)))
        assert exp((k + 1) * ε) == exp(k * ε) * exp(ε)


@claim(source="chapter, Exercise 43.3")
def exercise_43_3() -> None:
    """At ε = 1, matching 60 plain answers takes about 280 private ones: 281, when rounded up.

    "About 280" is read as rounding to the nearest ten.
    """
    needed = 60 * query_factor(1)
    show(abs(tanh(1 / 2) - 0.462) < 5e-4, abs(tanh(1 / 2) ** 2 - 0.21) < 0.005)
    show(abs(needed - 280) < 5, ceil(needed) == 281, needed > 4 * 60)
