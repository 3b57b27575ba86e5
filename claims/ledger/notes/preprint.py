"""The preprint's Theorem A.1 and its companions, each beside what the notes put in its place.

We have the preprint only as the notes report it. Where they give no formula, the entry is prose.
"""

from collections.abc import Callable

from claims.ledger.notes.collisions import bound_without_separation, linear_bound_without_separation
from claims.ledger.notes.comparator import stochastic_below_comparator
from claims.ledger.notes.freed_learners import seeing_utility_matches_comparator
from claims.ledger.notes.labelling import sum_of_minima
from claims.ledger.notes.model import (
    Model,
    Routing,
    comparator,
    distortion_at_least,
    expected_utility,
    has_linear_profile,
    is_bounded_utility,
    is_learner,
    is_linear_learner,
    is_model,
    is_routing,
    is_separated,
    is_strict,
    is_unit_sum,
    is_utility,
    linear_profile,
    partition_slack,
    profile,
    query_rate,
    two_circuits,
    worth,
)
from claims.ledger.notes.partition import lemma_15
from claims.ledger.notes.range_voting import (
    are_favourites,
    corollary_23,
    has_nonnegative_values,
    social_welfare,
    wins_range_voting,
)
from claims.ledger.notes.rank_weights import rank_weight
from claims.ledger.notes.theorem_13 import theorem_13
from claims.ledger.notes.theorem_13_steps import label_count, promised_rate
from claims.ledger.notes.theorem_19 import theorem_19
from claims.notation import (
    Real,
    ceil,
    cited,
    claim,
    counterexample,
    definition,
    example,
    exists,
    floor,
    given,
    lemma,
    log,
    maps,
    refuted,
    shape,
    show,
    sqrt,
)


@definition
def colliding_circuits() -> Model:
    """Two queries and the circuits (0, 0) and (0, 1), which give query 0 the same response."""
    return Model(
        N=2,
        Y=2,
        m=2,
        r=1,
        p=1,
        circuits=[[0, 0], [0, 1]],
        encoders=[[0, 0]],
        pretrained=Routing(encoder=0, h=[[1, 0]]),
    )


@refuted(
    source="preprint, Theorem A.1, as the notes report it",
    standing="stand-in",
    weakens=theorem_13,
    drops="separated",
)
def theorem_13_without_separation(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Routing]
) -> None:
    """The lower bound for every pretrained model, with no condition on its circuits.

    Where two circuits give one response, no utility has a strict profile. That demand and the
    constant 1/80 are the notes', who do not quote Theorem A.1, so this form is ours. With ties
    allowed it fails too: bound_without_separation.
    """
    given(valid=is_model(model), learns=is_learner(model, learner))
    T = min(sqrt(model.m), query_rate(model.N, model.r, model.p))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(distortion_at_least(model, u, learner(model, profile(model, u)), T / 80))
    counterexample(model=colliding_circuits(), learner=lambda start, prefers: start.pretrained)
    assert worth(model, u, 0, 0) == worth(model, u, 0, 1)
    assert not is_strict(model, u)


@claim(
    source="notes, Theorem 13", corrects=(theorem_13_without_separation, bound_without_separation)
)
def theorem_13_with_separation(
    model: Model, learner: Callable[[Model, list[list[list[bool]]]], Routing]
) -> None:
    """This is theorem_13: the notes add that no two circuits agree at any query.

    They also keep to deterministic learners, which randomized_distortion shows to be unnecessary.
    """
    given(valid=is_model(model), separated=is_separated(model), learns=is_learner(model, learner))
    T = min(sqrt(model.m), query_rate(model.N, model.r, model.p))
    u: list[list[Real]] = exists()
    show(is_bounded_utility(model, u), is_strict(model, u), is_unit_sum(model, u))
    show(distortion_at_least(model, u, learner(model, profile(model, u)), T / 80))
    example(model=two_circuits(), learner=lambda start, prefers: start.pretrained, u=[[1, 0]])
    u = theorem_13(model, learner)
    return u


@definition
def index_perturbed(m: int, j: int) -> Real:
    """Circuit j's utility at a query outside the selected group, with weights by index."""
    return 3 / 4 / m + 1 / 4 * rank_weight(m, 0, j)


@refuted(source="preprint, Theorem A.1, as the notes report it", standing="stand-in")
def index_perturbation_keeps_favourite(N: int, m: int, k: int, f: list[int]) -> None:
    """A perturbation by the circuit's index keeps each query's prescribed favourite f[q] on top.

    The notes say that the preprint's need not, and do not quote it. This formula is ours: their
    own row, with ε = 1/4, but with the same weights at every query. Labels start at 0.
    """
    given(sizes=m >= 2 and k <= m, labels=f in maps(N, k))
    rows = [[index_perturbed(m, j) for j in range(m)] for q in range(N)]
    show(all(rows[q][j] < rows[q][f[q]] for q in range(N) for j in range(m) if j != f[q]))
    counterexample(N=2, m=2, k=2, f=[0, 1])


@claim(source="notes, Theorem 13", corrects=index_perturbation_keeps_favourite)
def rank_perturbation_keeps_favourite(N: int, m: int, k: int, f: list[int]) -> None:
    """Weights by the query's own ranking keep its favourite: (5/8, 3/8) becomes (3/8, 5/8)."""
    given(sizes=m >= 2 and k <= m, labels=f in maps(N, k))
    rows = [[3 / 4 / m + 1 / 4 * rank_weight(m, f[q], j) for j in range(m)] for q in range(N)]
    show(all(rows[q][j] < rows[q][f[q]] for q in range(N) for j in range(m) if j != f[q]))
    example(N=2, m=2, k=2, f=[0, 1])


@cited(
    source="preprint, Theorem A.1 and Lemma A.2, as the notes report it",
    reason="The notes quote neither the parameter nor the lemma, so there is no formula to check.",
    standing="reported",
)
def balancing_with_log_factors() -> None:
    """The proof's balancing parameter has factors of log N, which its final rate lacks."""


@lemma
def half_is_left(N: Real, k: Real, D: Real) -> None:
    """A slack of at most half the even share leaves the other half."""
    given(positive=k > 0, small=k * D <= N / 2)
    show(N / k - D >= N / (2 * k))


@claim(source="notes, Theorem 13 and Lemma 15", corrects=balancing_with_log_factors)
def balancing_without_log_factors(
    encoders: list[list[int]], N: int, r: int, p: int, m: int
) -> None:
    """Lemma 15 takes the place of the occupancy estimate, and balances k ≥ T/8 labels: no log N."""
    x = min(sqrt(m), N / (2 * partition_slack(N, r, p)))
    k = floor(x)
    given(
        sizes=N >= 1 and r >= 1 and p >= 1 and m >= 1,
        main_case=x >= 2,
        encoders_are_maps=shape(encoders) == (p, N)
        and all(0 <= encoders[e][q] < r for e in range(p) for q in range(N)),
    )
    f: list[int] = exists()
    show(k >= promised_rate(N, r, p, m) / 8, f in maps(N, k))
    show(all(sum_of_minima(encoders[e], f, N, r, k) >= N / (2 * k) for e in range(p)))
    example(
        encoders=[[0 for q in range(100)] for e in range(1)],
        N=100,
        r=1,
        p=1,
        m=4,
        f=[q % 2 for q in range(100)],
    )
    label_count(N, r, p, m)
    half_is_left(N, k, partition_slack(N, r, p))
    f = lemma_15(encoders, N, r, p, k)
    return f


@cited(
    source="preprint, Theorem 3.3, as the notes report it",
    reason="The notes do not say how the preprint bounds its regime.",
    standing="reported",
)
def square_root_rate_for_many_queries() -> None:
    """With many queries the distortion grows as √m."""


@lemma
def rate_from_count(N: Real, r: Real, L: Real, m: Real) -> None:
    """If N ≥ 4mL, each term of the rate's denominator is at most N/(2√m)."""
    given(sizes=m >= 1 and 1 <= r <= L, many=N >= 4 * m * L)
    show(N * L > 0, N / (sqrt(N * L) + r) >= sqrt(m))


@claim(source="ours, on notes, Corollary 14", corrects=square_root_rate_for_many_queries)
def growth_from_query_count(N: int, r: int, p: int, m: int) -> None:
    """Corollary 14 makes the regime explicit, as R ≥ √m. That holds from N = 4m(r + log p) on."""
    given(sizes=r >= 1 and p >= 1 and m >= 1, many_queries=N >= 4 * m * (r + log(p)))
    show(query_rate(N, r, p) >= sqrt(m))
    example(N=4, r=1, p=1, m=1)
    rate_from_count(N, r, r + log(p), m)


@refuted(
    source="preprint, Theorem A.5, as the notes report it",
    standing="stand-in",
    weakens=theorem_19,
    drops="separated",
)
def theorem_19_without_separation(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Routing]
) -> None:
    """The linear-link bound for every pretrained model, which the notes decline to assert.

    The form is ours, and it fails by asking for no ties: colliding circuits always tie. With ties
    allowed it fails too: linear_bound_without_separation.
    """
    given(valid=is_model(model))
    given(learns=is_linear_learner(model, learner))
    u: list[list[Real]] = exists()
    R = query_rate(model.N, model.r, model.p)
    T = min(model.m, R)
    show(is_bounded_utility(model, u), is_strict(model, u), has_linear_profile(model, u))
    show(distortion_at_least(model, u, learner(model, linear_profile(model, u)), T / 3))
    counterexample(model=colliding_circuits(), learner=lambda known, seen: known.pretrained)
    assert worth(model, u, 0, 0) == worth(model, u, 0, 1)
    assert not is_strict(model, u)


@cited(
    source="preprint, Theorem 3.4, as the notes report it",
    reason="It is asymptotic, and the notes give neither its constant nor its regime.",
    standing="reported",
)
def linear_rate_in_main_text() -> None:
    """The main text has the rate Ω(m), while the appendix's rate may hide logarithmic factors."""


@claim(
    source="notes, Theorem 19 and Remark 20",
    corrects=(
        theorem_19_without_separation,
        linear_bound_without_separation,
        linear_rate_in_main_text,
    ),
)
def theorem_19_with_separation(
    model: Model, learner: Callable[[Model, list[list[list[Real]]]], Routing]
) -> None:
    """This is theorem_19: the notes add separation, and claim only the appendix's rate.

    Our proof loses no logarithm, so the main text's rate holds once R ≥ m; see remark_20. That
    condition is ours: the notes do not give the preprint's regime.
    """
    given(valid=is_model(model), separated=is_separated(model))
    given(learns=is_linear_learner(model, learner))
    u: list[list[Real]] = exists()
    R = query_rate(model.N, model.r, model.p)
    T = min(model.m, R)
    show(is_bounded_utility(model, u), is_strict(model, u), has_linear_profile(model, u))
    show(distortion_at_least(model, u, learner(model, linear_profile(model, u)), T / 3))
    example(model=two_circuits(), learner=lambda known, seen: known.pretrained, u=[[1, 1 / 2]])
    u = theorem_19(model, learner)
    return u


@cited(
    source="preprint, Theorem 3.5, as the notes report it",
    reason="The notes do not quote it, and so its comparator is not known to us.",
    standing="reported",
)
def constant_distortion_from_value_queries() -> None:
    """O(log²m) value queries give constant distortion, by a theorem of social choice."""


@claim(source="notes, Corollary 23", corrects=constant_distortion_from_value_queries)
def constant_distortion_for_one_circuit(
    v: list[list[Real]], first: list[int], n: int, m: int, winner: int
) -> None:
    """This is corollary_23: the notes count per query, and compare only with single circuits.

    Against a routing comparator see one_circuit_against_routing and routed_range_voting.
    """
    given(table=shape(v) == (n, m) and m >= 1, nonnegative=has_nonnegative_values(v, n, m))
    k = ceil(log(m, 2))
    given(ranked=are_favourites(v, first, n, m))
    given(elected=wins_range_voting(v, first, n, m, k, winner))
    show(max(social_welfare(v, n, j) for j in range(m)) <= 4 * social_welfare(v, n, winner))
    example(v=[[4, 3, 1, 0], [0, 1, 3, 2]], first=[0, 2], n=2, m=4, winner=0)
    corollary_23(v, first, n, m, winner)


@cited(
    source="preprint, Section 2, as the notes report it",
    reason="It is a matter of wording, on which Definitions 5 and 9 of the notes take a side.",
    standing="reported",
)
def router_has_two_readings() -> None:
    """A router is declared to return a law on circuits, but the comparator's returns a circuit."""


@claim(source="notes, Definitions 5 and 9", corrects=router_has_two_readings)
def router_readings_agree(model: Model, u: list[list[Real]], routing: Routing) -> None:
    """The notes let learners be stochastic and keep the comparator deterministic, at no loss.

    Its value is also the most that any stochastic routing earns.
    """
    given(valid=is_model(model), utility=is_utility(model, u), routes=is_routing(model, routing))
    best: Routing = exists()
    show(is_routing(model, best))
    show(
        expected_utility(model, u, routing)
        <= expected_utility(model, u, best)
        == comparator(model, u)
    )
    example(model=two_circuits(), u=[[1, 0]], routing=two_circuits().pretrained)
    stochastic_below_comparator(model, u, routing)
    best = seeing_utility_matches_comparator(model, u)
    return best
