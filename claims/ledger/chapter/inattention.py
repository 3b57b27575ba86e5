"""Section 43.2: rational inattention gives a logit, weighted by how often options are chosen.

There are K states and m options. State s has probability prior[s], and option x pays f[s][x] in it.
"""

from claims.library.exp_log import log_exp, log_product
from claims.library.matrices import transpose_moves_across
from claims.library.relative_entropy import (
    gibbs_term,
    log_or_zero,
    no_distance,
    relative_entropy_of_laws,
    surprise,
)
from claims.library.sums import Terms, sum_equal, sum_monotone, sum_nonnegative, term_below_sum
from claims.notation import (
    Real,
    choose,
    claim,
    counterexample,
    definition,
    every,
    example,
    exp,
    given,
    implies,
    lemma,
    log,
    refuted,
    shape,
    show,
)

Table = list[list[Real]]


@definition(source="chapter, Section 43.2")
def is_decision_problem(prior: list[Real], f: Table, β: Real, K: int, m: int) -> bool:
    """Every state is possible, and a nat of information has the positive price 1/β."""
    return (
        len(prior) == K
        and shape(f) == (K, m)
        and all(prior[s] > 0 for s in range(K))
        and sum(prior[s] for s in range(K)) == 1
        and β > 0
    )


@definition(source="chapter, Section 43.2")
def is_choice_rule(P: Table, K: int, m: int) -> bool:
    """In state s, option x is chosen with probability P[s][x]."""
    return (
        shape(P) == (K, m)
        and all(P[s][x] >= 0 for s in range(K) for x in range(m))
        and all(sum(P[s][x] for x in range(m)) == 1 for s in range(K))
    )


@definition(source="chapter, Equation 43.1")
def prior_weight(prior: list[Real], P: Table, K: int, x: int) -> Real:
    """w(x): the probability that x is chosen, before the state is known."""
    return sum(P[s][x] * prior[s] for s in range(K))


@definition(source="chapter, Section 43.2")
def information_used(prior: list[Real], P: Table, K: int, m: int) -> Real:
    """The mutual information of the state and the choice, in nats."""
    return sum(
        prior[s] * sum(P[s][x] * log_or_zero(P[s][x]) for x in range(m)) for s in range(K)
    ) - sum(
        log_or_zero(prior_weight(prior, P, K, x)) * prior_weight(prior, P, K, x) for x in range(m)
    )


@definition(source="chapter, Section 43.2")
def net_payoff(prior: list[Real], f: Table, β: Real, P: Table, K: int, m: int) -> Real:
    """The expected payoff, less the cost of the information."""
    payoff = sum(prior[s] * sum(P[s][x] * f[s][x] for x in range(m)) for s in range(K))
    return payoff - information_used(prior, P, K, m) / β


@definition(source="chapter, Section 43.2")
def is_best_rule(prior: list[Real], f: Table, β: Real, P: Table, K: int, m: int) -> bool:
    """No choice rule has a larger net payoff than P."""
    return is_choice_rule(P, K, m) and all(
        net_payoff(prior, f, β, Q, K, m) <= net_payoff(prior, f, β, P, K, m)
        for Q in every(Table)
        if is_choice_rule(Q, K, m)
    )


@definition
def logit_total(w: list[Real], f: Table, β: Real, m: int, s: int) -> Real:
    """The denominator of the weighted logit in state s."""
    return sum(w[y] * exp(β * f[s][y]) for y in range(m))


@definition(source="chapter, Equation 43.1")
def weighted_logit(w: list[Real], f: Table, β: Real, m: int, s: int, x: int) -> Real:
    """The chance of x in state s is in proportion to w(x)e^(βf(x))."""
    return w[x] * exp(β * f[s][x]) / logit_total(w, f, β, m, s)


@lemma
def logit_term(p: Real, w: Real, gain: Real, Z: Real) -> None:
    """What one option adds to the net payoff, in terms of its chance q under the logit."""
    given(weight=w >= 0 and Z > 0, supported=implies(w == 0, p == 0))
    q = w * exp(gain) / Z
    show(
        q >= 0,
        (q == 0) == (w == 0),
        p * gain - p * log_or_zero(p) + p * log_or_zero(w) == p * log(Z) + q - p - surprise(p, q),
    )
    assert exp(gain) > 0
    if w > 0:
        assert q > 0
        log_product(q, Z)
        log_product(w, exp(gain))
        log_exp(gain)
        assert log(q * Z) == log(w * exp(gain))
        assert log_or_zero(q) == log_or_zero(w) + gain - log(Z)


@lemma
def logit_in_one_state(p: Terms, w: Terms, f: Terms, β: Real, m: int) -> None:
    """The same, summed over the options."""
    Z = sum(w(y) * exp(β * f(y)) for y in range(m))
    given(law=sum(p(x) for x in range(m)) == 1, total=Z > 0)
    given(supported=all(w(x) >= 0 and implies(w(x) == 0, p(x) == 0) for x in range(m)))
    show(
        β * sum(p(x) * f(x) for x in range(m))
        - sum(p(x) * log_or_zero(p(x)) for x in range(m))
        + sum(p(x) * log_or_zero(w(x)) for x in range(m))
        == log(Z) - sum(surprise(p(x), w(x) * exp(β * f(x)) / Z) for x in range(m))
    )
    example(p=lambda x: 1, w=lambda x: 1, f=lambda x: 0, β=1, m=1)

    def q(x: int) -> Real:
        return w(x) * exp(β * f(x)) / Z

    for x in range(m):
        logit_term(p(x), w(x), β * f(x), Z)
    assert sum(q(x) for x in range(m)) == 1
    assert sum(
        p(x) * (β * f(x)) - p(x) * log_or_zero(p(x)) + p(x) * log_or_zero(w(x)) for x in range(m)
    ) == sum(p(x) * log(Z) + q(x) - p(x) - surprise(p(x), q(x)) for x in range(m))
    assert sum(p(x) * log(Z) for x in range(m)) == log(Z)


@lemma
def weighted_totals(
    g: Terms, β: Real, a: Terms, b: Terms, c: Terms, d: Terms, e: Terms, K: int
) -> None:
    """An equation that holds in every state holds in expectation."""
    given(statewise=all(β * a(s) - b(s) + c(s) == d(s) - e(s) for s in range(K)))
    show(
        β * sum(g(s) * a(s) for s in range(K))
        - sum(g(s) * b(s) for s in range(K))
        + sum(g(s) * c(s) for s in range(K))
        == sum(g(s) * d(s) for s in range(K)) - sum(g(s) * e(s) for s in range(K))
    )
    example(
        g=lambda s: 1,
        β=1,
        a=lambda s: 1,
        b=lambda s: 1,
        c=lambda s: s,
        d=lambda s: s,
        e=lambda s: 0,
        K=2,
    )
    sum_equal(lambda s: g(s) * (β * a(s) - b(s) + c(s)), lambda s: g(s) * (d(s) - e(s)), 0, K)


@definition
def are_weights(w: list[Real], m: int) -> bool:
    """w is a law on the options."""
    return len(w) == m and all(w[x] >= 0 for x in range(m)) and sum(w[x] for x in range(m)) == 1


@definition
def keeps_to(P: Table, w: list[Real], K: int, m: int) -> bool:
    """The rule never chooses an option of weight 0."""
    return all(implies(w[x] == 0, P[s][x] == 0) for s in range(K) for x in range(m))


@lemma
def weights_of_a_rule(prior: list[Real], f: Table, β: Real, P: Table, K: int, m: int) -> None:
    """A rule's prior weights are a law, and it keeps to them."""
    given(problem=is_decision_problem(prior, f, β, K, m), rule=is_choice_rule(P, K, m))
    w = [prior_weight(prior, P, K, x) for x in range(m)]
    show(are_weights(w, m), keeps_to(P, w, K, m))
    example(prior=[1], f=[[1, 0]], β=1, P=[[1, 0]], K=1, m=2)
    for x in range(m):
        for s in range(K):
            assert P[s][x] * prior[s] >= 0
        sum_nonnegative(lambda s: P[s][x] * prior[s], 0, K)
    for s in range(K):
        for x in range(m):
            term_below_sum(lambda r: P[r][x] * prior[r], s, 0, K)
            assert P[s][x] >= 0 and prior[s] > 0
            assert implies(w[x] == 0, P[s][x] == 0)
    transpose_moves_across(lambda s, x: P[s][x], lambda x: 1, lambda s: prior[s], K, m)
    for s in range(K):
        assert sum(P[s][x] for x in range(m)) == 1
        assert prior[s] * sum(P[s][x] for x in range(m)) == prior[s]


@lemma
def logit_is_a_rule(w: list[Real], f: Table, β: Real, K: int, m: int) -> None:
    """The weighted logit is a choice rule that keeps to its weights."""
    given(weights=are_weights(w, m), payoffs=shape(f) == (K, m))
    Q = [[weighted_logit(w, f, β, m, s, x) for x in range(m)] for s in range(K)]
    show(
        all(logit_total(w, f, β, m, s) > 0 for s in range(K))
        and is_choice_rule(Q, K, m)
        and keeps_to(Q, w, K, m)
    )
    example(w=[1, 0], f=[[0, 1]], β=1, K=1, m=2)
    if all(w[x] <= 0 for x in range(m)):
        sum_monotone(lambda x: w[x], lambda x: 0, 0, m)
    used = choose(x for x in range(m) if w[x] > 0)
    for s in range(K):
        term_below_sum(lambda y: w[y] * exp(β * f[s][y]), used, 0, m)
        assert logit_total(w, f, β, m, s) > 0
    for s in range(K):
        for x in range(m):
            assert logit_total(w, f, β, m, s) > 0 and w[x] * exp(β * f[s][x]) >= 0
            assert Q[s][x] >= 0
    for s in range(K):
        assert logit_total(w, f, β, m, s) > 0
        assert sum(Q[s][x] for x in range(m)) == 1


@definition
def distance_in_state(P: Table, w: list[Real], f: Table, β: Real, m: int, s: int) -> Real:
    """The relative entropy of the rule to the weighted logit, in state s."""
    return sum(surprise(P[s][x], weighted_logit(w, f, β, m, s, x)) for x in range(m))


@lemma
def net_payoff_by_entropies(
    prior: list[Real], f: Table, β: Real, P: Table, w: list[Real], K: int, m: int
) -> None:
    """For any weights, the net payoff is the logit's log-totals, with two relative entropies."""
    given(problem=is_decision_problem(prior, f, β, K, m), rule=is_choice_rule(P, K, m))
    given(weights=are_weights(w, m) and keeps_to(P, w, K, m))
    given(totals=all(logit_total(w, f, β, m, s) > 0 for s in range(K)))
    show(
        β * net_payoff(prior, f, β, P, K, m)
        == sum(prior[s] * log(logit_total(w, f, β, m, s)) for s in range(K))
        - sum(prior[s] * distance_in_state(P, w, f, β, m, s) for s in range(K))
        + sum(surprise(prior_weight(prior, P, K, x), w[x]) for x in range(m))
    )
    example(prior=[1], f=[[0, 0]], β=1, P=[[1, 0]], w=[1, 0], K=1, m=2)

    def gain(s: int) -> Real:
        return sum(P[s][x] * f[s][x] for x in range(m))

    def order(s: int) -> Real:
        return sum(P[s][x] * log_or_zero(P[s][x]) for x in range(m))

    def habit(s: int) -> Real:
        return sum(P[s][x] * log_or_zero(w[x]) for x in range(m))

    def Z(s: int) -> Real:
        return logit_total(w, f, β, m, s)

    for s in range(K):
        logit_in_one_state(lambda x: P[s][x], lambda x: w[x], lambda x: f[s][x], β, m)
    weighted_totals(
        lambda s: prior[s],
        β,
        gain,
        order,
        habit,
        lambda s: log(Z(s)),
        lambda s: distance_in_state(P, w, f, β, m, s),
        K,
    )
    transpose_moves_across(
        lambda s, x: P[s][x], lambda x: log_or_zero(w[x]), lambda s: prior[s], K, m
    )
    weights_of_a_rule(prior, f, β, P, K, m)
    relative_entropy_of_laws(lambda x: prior_weight(prior, P, K, x), lambda x: w[x], m)
    assert β * net_payoff(prior, f, β, P, K, m) == β * sum(
        prior[s] * gain(s) for s in range(K)
    ) - information_used(prior, P, K, m)


@lemma
def weights_are_no_nearer(
    prior: list[Real], f: Table, β: Real, Q: Table, w: list[Real], K: int, m: int
) -> None:
    """The relative entropy of a rule's own weights to those that it keeps to is not negative."""
    given(problem=is_decision_problem(prior, f, β, K, m), rule=is_choice_rule(Q, K, m))
    given(weights=are_weights(w, m) and keeps_to(Q, w, K, m))
    show(sum(surprise(prior_weight(prior, Q, K, x), w[x]) for x in range(m)) >= 0)
    example(prior=[1], f=[[0, 0]], β=1, Q=[[1, 0]], w=[1, 0], K=1, m=2)
    weights_of_a_rule(prior, f, β, Q, K, m)
    for x in range(m):
        if w[x] == 0:
            sum_equal(lambda s: Q[s][x] * prior[s], lambda s: 0, 0, K)
        gibbs_term(prior_weight(prior, Q, K, x), w[x])
    sum_nonnegative(lambda x: surprise(prior_weight(prior, Q, K, x), w[x]), 0, m)


@claim(source="chapter, Section 43.2")
def inattention_is_weighted_logit(
    prior: list[Real], f: Table, β: Real, P: Table, K: int, m: int
) -> None:
    """A rule that maximises payoff less the cost of information is a weighted logit.

    The weight of an option is how often the rule chooses it, and may be 0. For two options this is
    Equation 43.1. The theorem is Matějka and McKay's (2015), here for finitely many states.
    """
    given(problem=is_decision_problem(prior, f, β, K, m), best=is_best_rule(prior, f, β, P, K, m))
    w = [prior_weight(prior, P, K, x) for x in range(m)]
    show(all(P[s][x] == weighted_logit(w, f, β, m, s, x) for s in range(K) for x in range(m)))
    example(prior=[1], f=[[1, 0]], β=1, P=[[1, 0]], K=1, m=2)
    weights_of_a_rule(prior, f, β, P, K, m)
    logit_is_a_rule(w, f, β, K, m)
    Q = [[weighted_logit(w, f, β, m, s, x) for x in range(m)] for s in range(K)]
    assert net_payoff(prior, f, β, Q, K, m) <= net_payoff(prior, f, β, P, K, m)
    assert β * net_payoff(prior, f, β, Q, K, m) <= β * net_payoff(prior, f, β, P, K, m)
    net_payoff_by_entropies(prior, f, β, P, w, K, m)
    net_payoff_by_entropies(prior, f, β, Q, w, K, m)
    weights_are_no_nearer(prior, f, β, Q, w, K, m)
    assert sum(surprise(w[x], w[x]) for x in range(m)) == 0
    for s in range(K):
        assert distance_in_state(Q, w, f, β, m, s) == 0
    sum_equal(lambda s: prior[s] * distance_in_state(Q, w, f, β, m, s), lambda s: 0, 0, K)
    assert sum(prior[s] * distance_in_state(P, w, f, β, m, s) for s in range(K)) <= 0
    for s in range(K):
        for x in range(m):
            assert logit_total(w, f, β, m, s) > 0
            logit_term(P[s][x], w[x], β * f[s][x], logit_total(w, f, β, m, s))
            assert P[s][x] >= 0 and Q[s][x] >= 0 and implies(Q[s][x] == 0, P[s][x] == 0)
    no_distance(lambda s: prior[s], lambda s, x: P[s][x], lambda s, x: Q[s][x], K, m)


@refuted(
    source="ours, on chapter, Section 43.2", weakens=inattention_is_weighted_logit, drops="problem"
)
def inattention_in_impossible_states(
    prior: list[Real], f: Table, β: Real, P: Table, K: int, m: int
) -> None:
    """A best rule is a weighted logit even in a state of probability 0, where nothing counts."""
    given(best=is_best_rule(prior, f, β, P, K, m))
    w = [prior_weight(prior, P, K, x) for x in range(m)]
    show(all(P[s][x] == weighted_logit(w, f, β, m, s, x) for s in range(K) for x in range(m)))
    counterexample(prior=[1, 0], f=[[0, 0], [0, 0]], β=1, P=[[1, 0], [0, 1]], K=2, m=2)
