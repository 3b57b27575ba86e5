"""Section 43.2: Luce's rule, the Boltzmann distribution, and which links are a softmax."""

from claims.library.exp_log import (
    log_product,
)
from claims.notation import (
    Real,
    cited,
    claim,
    counterexample,
    definition,
    derivative,
    example,
    exists,
    exp,
    given,
    lemma,
    log,
    normal_cdf,
    refuted,
    show,
)


@definition(source="chapter, Section 43.2")
def luce(w: list[Real], menu: list[bool], x: int) -> Real:
    """Luce's probability of choosing x, among the options y for which menu[y] holds."""
    return w[x] / sum(w[y] for y in range(len(menu)) if menu[y])


@definition(source="chapter, Section 43.2")
def luce_pair(w_x: Real, w_y: Real) -> Real:
    """Luce's probability of choosing x over y."""
    return luce([w_x, w_y], [True, True], 0)


@definition(source="chapter, Section 43.2")
def boltzmann(energy: list[Real], β: Real, menu: list[bool], x: int) -> Real:
    """The probability of state x among those in the menu, at inverse temperature β."""
    return exp(-β * energy[x]) / sum(exp(-β * energy[y]) for y in range(len(menu)) if menu[y])


@definition(source="chapter, Section 43.2")
def logistic_link(gap: Real) -> Real:
    """σ, the probability of choosing an option whose utility is higher by this gap."""
    return 1 / (1 + exp(-gap))


@definition
def logit(p: Real) -> Real:
    """The log-odds of a probability."""
    return log(p / (1 - p))


@lemma
def menu_has_weight(w: list[Real], menu: list[bool], x: int) -> None:
    """Luce's denominator is positive on a menu that offers something."""
    given(
        positive=len(w) == len(menu) and all(w[y] > 0 for y in range(len(w))),
        offered=x in range(len(menu)) and menu[x],
    )
    show(sum(w[y] for y in range(len(menu)) if menu[y]) > 0)
    example(w=[1, 2], menu=[True, False], x=0)


@claim(source="chapter, Section 43.2")
def luce_is_boltzmann(f: list[Real], β: Real, menu: list[bool], x: int) -> None:
    """Luce's rule with weights e^(βf) is the Boltzmann distribution with energy −f."""
    given(one_length=len(f) == len(menu), offered=x in range(len(menu)) and menu[x])
    w = [exp(β * f[y]) for y in range(len(f))]
    energy = [-f[y] for y in range(len(f))]
    show(luce(w, menu, x) == boltzmann(energy, β, menu, x))
    example(f=[0, 0, 1], β=2, menu=[True, True, False], x=0)
    menu_has_weight(w, menu, x)
    partition = sum(exp(-β * energy[z]) for z in range(len(menu)) if menu[z])
    assert sum(w[z] for z in range(len(menu)) if menu[z]) == partition


@claim(source="ours, on chapter, Section 43.2")
def luce_log_odds_add(w_a: Real, w_b: Real, w_c: Real) -> None:
    """Under Luce's rule, and so under any softmax, log-odds add along a chain of options."""
    given(positive=w_a > 0 and w_b > 0 and w_c > 0)
    ab = luce_pair(w_a, w_b)
    bc = luce_pair(w_b, w_c)
    ac = luce_pair(w_a, w_c)
    show(logit(ab) + logit(bc) == logit(ac))
    log_product(w_a / w_b, w_b / w_c)


@refuted(source="chapter, Table 43.1, on Section 43.2", standing="reported")
def probit_is_luce(a: Real, b: Real, c: Real) -> None:
    """The likelihood of a comparison is a softmax, even with the probit link.

    It is stated by what every softmax obeys, whatever its weights (`luce_log_odds_add`): for
    options with utilities a, b and c, the log-odds add.
    """
    in_two_steps = logit(normal_cdf(a - b)) + logit(normal_cdf(b - c))
    in_one_step = logit(normal_cdf(a - c))
    show(in_two_steps == in_one_step)
    counterexample(a=2, b=1, c=0)


@claim(source="ours, on chapter, Section 43.2")
def probit_log_odds() -> None:
    """Two probit steps of 1 have log-odds 3.33654 in all, and one step of 2 has 3.76017."""
    in_two_steps = 2 * logit(normal_cdf(1))
    in_one_step = logit(normal_cdf(2))
    show(abs(in_two_steps - 3.33654) < 5e-6, abs(in_one_step - 3.76017) < 5e-6)


@claim(source="chapter, Section 43.2", corrects=probit_is_luce)
def logistic_is_luce(f_x: Real, f_y: Real, β: Real) -> None:
    """For a pair, the softmax is the logistic link.

    What changed: the link must be the logistic one, and not the probit.
    """
    show(luce_pair(exp(β * f_x), exp(β * f_y)) == logistic_link(β * (f_x - f_y)))
    assert exp(β * f_y) == exp(β * f_x) * exp(-(β * (f_x - f_y)))


@refuted(source="chapter, Table 43.1, on Section 43.2", standing="reported")
def case_v_is_luce(a: Real, b: Real, c: Real) -> None:
    """Thurstone's Case V is equivalent to Luce's axiom: some weights give its probabilities.

    The popular claim adds "under a logistic distribution", but Case V is the model with normal
    errors, and is stated so. The unit of utility is the standard deviation of their difference.
    """
    w_a: Real = exists()
    w_b: Real = exists()
    w_c: Real = exists()
    show(w_a > 0 and w_b > 0 and w_c > 0)
    show(luce_pair(w_a, w_b) == normal_cdf(a - b), luce_pair(w_b, w_c) == normal_cdf(b - c))
    show(luce_pair(w_a, w_c) == normal_cdf(a - c))
    counterexample(a=2, b=1, c=0)
    assert 0.84 < normal_cdf(1) < 0.85
    assert normal_cdf(2) > 0.975


@definition(source="chapter, Section 43.2")
def gumbel_cdf(t: Real) -> Real:
    """The probability that a Gumbel error is at most t."""
    return exp(-exp(-t))


@definition
def gumbel_win_below(gap: Real, t: Real) -> Real:
    """The probability that an option ahead by this gap wins, with an error of at most t."""
    return logistic_link(gap) * exp(-(1 + exp(-gap)) * exp(-t))


@claim(source="chapter, Section 43.2", corrects=case_v_is_luce)
def gumbel_difference_is_logistic(gap: Real, t: Real) -> None:
    """The difference of two independent Gumbel errors is logistic.

    What changed: Luce's form comes from Gumbel errors, and not from Case V's normal ones.

    With G the Gumbel distribution function, the option ahead wins with probability
    ∫ G(t + gap) G′(t) dt. This states an antiderivative, and that it tends to 0 as t falls and to
    σ(gap) as t grows. `gumbel_max_is_luce` has the integral, for any number of options.
    """
    below = gumbel_win_below(gap, t)
    show(derivative(below, t) == gumbel_cdf(t + gap) * derivative(gumbel_cdf(t), t))
    show(0 < below <= exp(t), 0 < logistic_link(gap) - below <= exp(-t))
    rate = (1 + exp(-gap)) * exp(-t)
    tail = exp(-(1 + exp(-gap)) * exp(-t))
    assert tail == gumbel_cdf(t + gap) * gumbel_cdf(t)
    assert tail * exp(rate) == 1
    assert 0 < tail and tail * (1 + rate) <= 1
    assert exp(t) * exp(-t) == 1


@cited(source="chapter, Section 43.2", reason="an experiment from another work")
def rational_inattention() -> None:
    """People short of time decide mostly on one feature (Lindig-León et al., 2022).

    The chapter goes on to the theory of costly attention, which is `inattention_is_weighted_logit`.
    """


@claim(source="chapter, Equation 43.1")
def equation_43_1(w_x: Real, w_y: Real, f_x: Real, f_y: Real, β: Real) -> None:
    """Prior weights shift the logistic link by the logarithm of their ratio."""
    given(w_x_positive=w_x > 0, w_y_positive=w_y > 0)
    x_over_y = w_x * exp(β * f_x) / (w_x * exp(β * f_x) + w_y * exp(β * f_y))
    shifted = β * (f_x - f_y) + log(w_x / w_y)
    show(x_over_y == logistic_link(shifted))
    assert exp(β * f_y) == exp(-shifted) * (w_x / w_y) * exp(β * f_x)


@claim(source="chapter, Equation 43.1")
def equal_weights_give_plain_link(w: Real, f_x: Real, f_y: Real, β: Real) -> None:
    """With equal prior weights, Equation 43.1 is the plain logistic link."""
    given(w_positive=w > 0)
    show(luce_pair(w * exp(β * f_x), w * exp(β * f_y)) == logistic_link(β * (f_x - f_y)))
    logistic_is_luce(f_x, f_y, β)
