"""Section 43.5 and Exercise 43.2: how many bits one answer can carry."""

from claims.library.exp_log import log_reciprocal
from claims.library.normal_distribution import normal_cdf_complement, normal_cdf_increasing
from claims.notation import (
    Real,
    cited,
    claim,
    definition,
    example,
    given,
    lemma,
    log,
    normal_cdf,
    shape,
    show,
    sqrt,
)


@definition
def is_answer_law(p: list[Real]) -> bool:
    """The entries are probabilities that add up to 1."""
    return all(p[i] >= 0 for i in range(len(p))) and sum(p[i] for i in range(len(p))) == 1


@definition
def entropy_term(p: Real) -> Real:
    """−p·log₂p, which is 0 at p = 0."""
    return 0 if p == 0 else -p * log(p, 2)


@definition(source="chapter, Section 43.5")
def entropy(p: list[Real]) -> Real:
    """The entropy, in bits, of an answer that is i with probability p[i]."""
    return sum(entropy_term(p[i]) for i in range(len(p)))


@definition
def answer_law(prior: list[Real], P: list[list[Real]]) -> list[Real]:
    """The law of the answer, when state k has probability prior[k] and gives the law P[k]."""
    return [sum(prior[k] * P[k][i] for k in range(len(prior))) for i in range(shape(P)[1])]


@definition(source="chapter, Section 43.5")
def mutual_information(prior: list[Real], P: list[list[Real]]) -> Real:
    """The answer's entropy, less what is expected to remain of it once the state is known."""
    return entropy(answer_law(prior, P)) - sum(prior[k] * entropy(P[k]) for k in range(len(prior)))


@lemma
def answer_has_a_value(p: list[Real]) -> None:
    """Probabilities that add up to 1 are not an empty list."""
    given(total=sum(p[i] for i in range(len(p))) == 1)
    show(len(p) >= 1)
    example(p=[1])


@lemma
def entropy_term_below_tangent(p: Real, n: Real) -> None:
    """The term lies below its tangent at 1/n."""
    given(p_nonnegative=p >= 0, n_positive=n > 0)
    show(entropy_term(p) <= (p * log(n) + 1 / n - p) / log(2))
    if p > 0:
        log_reciprocal(p * n)
        assert -p * log(p) <= p * log(n) + 1 / n - p


@claim(source="chapter, Section 43.5")
def answer_entropy(p: list[Real]) -> None:
    """An answer with n possible values has an entropy of at most log₂n bits."""
    n = len(p)
    given(nonnegative=all(p[i] >= 0 for i in range(n)), total=sum(p[i] for i in range(n)) == 1)
    show(entropy(p) <= log(n, 2))
    example(p=[1 / 2, 1 / 4, 1 / 4])
    answer_has_a_value(p)
    for i in range(n):
        entropy_term_below_tangent(p[i], n)
    assert entropy(p) <= sum((p[j] * log(n) + 1 / n - p[j]) / log(2) for j in range(n)) == log(n, 2)


@claim(source="chapter, Section 43.5")
def binary_answer_entropy(p: Real) -> None:
    """A yes-or-no answer has at most 1 bit, and a fair one has exactly that."""
    given(probability=0 <= p <= 1)
    show(entropy([p, 1 - p]) <= 1, entropy([1 / 2, 1 / 2]) == 1)
    answer_entropy([p, 1 - p])


@claim(source="chapter, Section 43.5")
def ternary_answer_entropy(p: Real, q: Real) -> None:
    """Allowing a tie raises the ceiling to log₂3 bits, which three equally likely answers reach."""
    given(probabilities=p >= 0 and q >= 0 and p + q <= 1)
    show(entropy([p, q, 1 - p - q]) <= log(3, 2), entropy([1 / 3, 1 / 3, 1 / 3]) == log(3, 2))
    answer_entropy([p, q, 1 - p - q])


@lemma
def entropy_nonnegative(p: list[Real]) -> None:
    """No law has negative entropy."""
    given(law=is_answer_law(p))
    show(entropy(p) >= 0)
    example(p=[1 / 2, 1 / 2])
    for i in range(len(p)):
        assert p[i] <= 1
        assert entropy_term(p[i]) >= 0


@claim(source="chapter, Section 43.5")
def information_below_entropy(prior: list[Real], P: list[list[Real]]) -> None:
    """What an answer tells of the utility is at most its entropy, and so at most log₂n bits.

    The unknown utility has finitely many possible states here. `one_bit_for_any_prior` allows any.
    """
    states = len(prior)
    n = shape(P)[1]
    given(
        prior_is_law=is_answer_law(prior),
        rows_are_laws=len(P) == states and all(is_answer_law(P[k]) for k in range(states)),
    )
    law = answer_law(prior, P)
    show(mutual_information(prior, P) <= entropy(law) <= log(n, 2))
    example(prior=[1 / 2, 1 / 2], P=[[1, 0], [1 / 2, 1 / 2]])
    for k in range(states):
        entropy_nonnegative(P[k])
    assert sum(prior[s] * entropy(P[s]) for s in range(states)) >= 0
    assert all(law[i] >= 0 for i in range(len(law)))
    assert sum(sum(prior[s] * P[s][j] for s in range(states)) for j in range(n)) == 1
    answer_entropy(law)
    answer_has_a_value(law)


@cited(
    source="chapter, Table 43.1, on Section 43.5",
    reason="a claim about minimax rates, which the notation cannot state",
    standing="reported",
)
def one_bit_makes_comparisons_inefficient() -> None:
    """Comparisons are an inefficient way to learn a utility, because each has at most one bit."""


@cited(
    source="chapter, Section 43.5",
    reason="a minimax theorem from another work",
    corrects=one_bit_makes_comparisons_inefficient,
)
def comparisons_match_ratings_in_rate() -> None:
    """Comparisons and ratings give the same error rates, up to constants (Shah et al., 2016).

    What changed: the bound of one bit stands (`answer_entropy`), but it costs only a constant. This
    holds under the Bradley–Terry and Thurstone models.
    """


@cited(source="chapter, Section 43.5", reason="experiments from other works")
def answer_noise_findings() -> None:
    """Each kind of feedback needs a noise scale of its own (Ghosal et al., 2023).

    Setting it too low harms reward learning. People are most precise about the values that they
    expect to meet (Polanía et al., 2019).
    """


@definition(source="chapter, Exercise 43.2")
def probit_information(δ: Real, σ: Real) -> Real:
    """The bits that a probit answer with noise σ gives on a gap of δ or −δ, equally likely."""
    ahead = normal_cdf(δ / σ)
    behind = normal_cdf(-δ / σ)
    return mutual_information([1 / 2, 1 / 2], [[ahead, 1 - ahead], [behind, 1 - behind]])


@definition(source="chapter, Exercise 43.2")
def binary_entropy(p: Real) -> Real:
    """H₂, the entropy of an answer that is yes with probability p."""
    return entropy([p, 1 - p])


@claim(source="chapter, Exercise 43.2")
def exercise_43_2(δ: Real, σ: Real) -> None:
    """The answer carries 1 − H₂(Φ(δ/σ)) bits."""
    given(σ_positive=σ > 0)
    show(probit_information(δ, σ) == 1 - binary_entropy(normal_cdf(δ / σ)))
    assert normal_cdf(-δ / σ) == 1 - normal_cdf(δ / σ)
    binary_answer_entropy(1 / 2)


@claim(source="chapter, Exercise 43.2")
def exercise_43_2_at_equal_noise() -> None:
    """At δ = σ, Φ is 0.841 and its entropy 0.63, so the answer carries 0.37 bit.

    The information depends on δ/σ alone, so both are taken to be 1.
    """
    bits = probit_information(1, 1)
    show(abs(normal_cdf(1) - 0.841) < 5e-4, abs(binary_entropy(normal_cdf(1)) - 0.63) < 0.005)
    show(abs(bits - 0.37) < 0.005)


@lemma
def binary_entropy_below_root(p: Real) -> None:
    """An answer that is nearly certain has little entropy."""
    given(uncertain=0 < p < 1)
    show(binary_entropy(p) <= 3 * sqrt(1 - p))
    q = 1 - p
    assert -p * log(p) <= q
    log_reciprocal(sqrt(q))
    assert -q * log(q) <= 2 * sqrt(q) - 2 * q


@claim(source="chapter, Exercise 43.2")
def exercise_43_2_nears_one_bit(δ: Real, σ: Real) -> None:
    """The answer falls short of one bit by at most three times the root of its error rate.

    The error rate is Φ(−δ/σ). The limit is `exercise_43_2_limit`, and the chapter's converse is
    `one_bit_needs_even_odds_and_small_noise`.
    """
    given(σ_positive=σ > 0)
    show(1 - 3 * sqrt(normal_cdf(-δ / σ)) <= probit_information(δ, σ))
    exercise_43_2(δ, σ)
    binary_entropy_below_root(normal_cdf(δ / σ))


@claim(source="ours, on chapter, Exercise 43.2")
def clear_gap_gives_nearly_one_bit(δ: Real, σ: Real) -> None:
    """A gap of over five times the noise gives more than 0.998 bit."""
    given(σ_positive=σ > 0, clear=δ > 5 * σ)
    show(probit_information(δ, σ) > 0.998)
    exercise_43_2_nears_one_bit(δ, σ)
    normal_cdf_complement(-δ / σ)
    normal_cdf_increasing(-δ / σ, -5)
