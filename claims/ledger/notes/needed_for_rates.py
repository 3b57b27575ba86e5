"""The rates fail without their hypotheses, which the search cannot judge along a sequence."""

from collections.abc import Callable

from claims.ledger.notes.lower_rates import (
    LinearLearner,
    Models,
    OrdinalLearner,
    corollary_14_rate,
    rate_of,
    remark_20_rate,
    suffers,
    suffers_under_linear_link,
    theorem_19_rate,
)
from claims.ledger.notes.mechanism import queries_per_agent
from claims.ledger.notes.model import Model, Routing, is_strict, two_circuits
from claims.ledger.notes.preprint import colliding_circuits
from claims.ledger.notes.upper_rates import (
    Run,
    best_welfare,
    corollary_23_rate,
    elected_welfare,
    theorem_22_rate,
    total_queries,
)
from claims.notation import (
    O,
    Omega,
    Real,
    counterexample,
    definition,
    eventually,
    every,
    exists,
    infinity,
    lemma,
    log,
    refuted,
    show,
    sqrt,
    towards,
)


@refuted(source="ours, on notes, Corollary 14", weakens=corollary_14_rate, drops="setting")
def corollary_14_rate_in_any_setting(models: Models, learner: OrdinalLearner) -> None:
    """The rate Ω(√m) holds for any models. Where two circuits collide, no utility is strict."""
    bound: Callable[[int], Real] = exists()
    show(all(suffers(models(n), learner, bound(n)) for n in every(int)))
    show(eventually(bound(n) == Omega(sqrt(models(n).m)) for n in towards(infinity, int)))
    counterexample(models=lambda n: colliding_circuits(), learner=lambda start, _: start.pretrained)
    for u in every(list[list[Real]]):
        assert not is_strict(models(0), u)
    assert not suffers(models(0), learner, bound(0))


@definition
def negative_router(start: Model, seen: list[list[list[Real]]]) -> Routing:
    """An answer that is no routing, and earns less than nothing on two circuits."""
    return Routing(encoder=0, h=[[-1, -1]])


@lemma
def negative_router_has_no_distortion(c: Real) -> None:
    """Distortion is defined only for a learner whose utility is not negative."""
    show(not suffers_under_linear_link(two_circuits(), negative_router, c))


@refuted(source="ours, on notes, Theorem 19", weakens=theorem_19_rate, drops="setting")
def theorem_19_rate_in_any_setting(models: Models, learner: LinearLearner) -> None:
    """The rate Ω(min(m, R)) holds even for a learner that returns no routing."""
    bound: Callable[[int], Real] = exists()
    show(all(suffers_under_linear_link(models(n), learner, bound(n)) for n in every(int)))
    show(
        eventually(
            bound(n) == Omega(min(models(n).m, rate_of(models(n)))) for n in towards(infinity, int)
        )
    )
    counterexample(models=lambda n: two_circuits(), learner=negative_router)
    negative_router_has_no_distortion(bound(0))


@refuted(source="ours, on notes, Remark 20", weakens=remark_20_rate, drops="setting")
def remark_20_rate_in_any_setting(models: Models, learner: LinearLearner) -> None:
    """The rate Ω(m) holds even for a learner that returns no routing."""
    bound: Callable[[int], Real] = exists()
    show(all(suffers_under_linear_link(models(n), learner, bound(n)) for n in every(int)))
    show(eventually(bound(n) == Omega(models(n).m) for n in towards(infinity, int)))
    counterexample(models=lambda n: two_circuits(), learner=negative_router)
    negative_router_has_no_distortion(bound(0))


@definition
def lone_alternative() -> Run:
    """With one alternative log m is 0, and the mechanism still asks for the favourite's value."""
    return Run(
        n=1,
        m=1,
        k=1,
        v=[[1]],
        rankings=[[0]],
        tops=[1],
        replies=[[[0 for s in range(0)] for t in range(1)] for i in range(1)],
    )


@refuted(source="ours, on notes, Theorem 22", weakens=theorem_22_rate, drops="answered")
def theorem_22_rate_for_any_runs(runs: Callable[[int], Run]) -> None:
    """The rates hold for any runs, even with one alternative."""
    show(
        eventually(
            queries_per_agent(runs(s).replies) == O(runs(s).k * log(runs(s).m))
            for s in towards(infinity, int)
        ),
        eventually(
            best_welfare(runs(s))
            == O(runs(s).m ** (1 / (runs(s).k + 1)) * elected_welfare(runs(s)))
            for s in towards(infinity, int)
        ),
    )
    counterexample(runs=lambda s: lone_alternative())
    assert not eventually(1 == O(0 * s) for s in towards(infinity, int))


@refuted(source="ours, on notes, Corollary 23", weakens=corollary_23_rate, drops="answered")
def corollary_23_rate_for_any_runs(runs: Callable[[int], Run], c: Real) -> None:
    """The rates hold for any runs, even with one alternative."""
    show(
        eventually(
            best_welfare(runs(s)) == O(elected_welfare(runs(s))) for s in towards(infinity, int)
        ),
        eventually(
            queries_per_agent(runs(s).replies) == O(log(runs(s).m) ** 2)
            for s in towards(infinity, int)
        ),
        eventually(
            total_queries(runs(s)) == O(runs(s).n * log(runs(s).m) ** 2)
            for s in towards(infinity, int)
        ),
    )
    counterexample(runs=lambda s: lone_alternative(), c=1)
    assert not eventually(1 == O(0 * s) for s in towards(infinity, int))
