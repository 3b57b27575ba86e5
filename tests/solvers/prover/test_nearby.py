"""A dropped hypothesis is called needed only at a point that meets all the others."""

from fractions import Fraction

import pytest

import claims

HEADER = """
from collections.abc import Callable
from claims.notation import Real, claim, every, example, exists, given, implies, maps, show
"""
PICKER = """
@claim
def c(a: list[Real], n: int, pick: Callable[[list[Real]], int]) -> None:
    given(length=len(a) == n, picks=all(0 <= pick(v) < n for v in every(list[Real])))
    u: list[Real] = exists()
    show(len(u) == n and u[pick(u)] == a[pick(u)])
    example(a=[1, 2], n=2, pick=lambda v: 1, u=[1, 2])
    return a
"""


@pytest.fixture
def drop(tmp_path):
    def run(text, name):
        path = tmp_path / "draft.py"
        path.write_text(HEADER + text, encoding="utf-8")
        return claims.drop("c", name, file=path, jobs=1)[name]

    return run


def test_the_kernel_proves_the_hypothesis_that_the_evaluator_cannot_decide(drop):
    found = drop(PICKER, "length")
    assert (found.verdict, found.without.verdict) == ("needed", "ill-defined")
    assert found.without.outcome.award.title == "ill-defined"
    assert len(found.counterexample["a"]) <= 1 < found.counterexample["n"]


def test_a_function_is_varied_too(drop):
    found = drop(PICKER, "picks")
    assert (found.verdict, found.without.verdict) == ("needed", "ill-defined")


def test_a_point_that_breaks_an_undecided_hypothesis_shows_nothing(drop):
    text = """
@claim
def c(x: Real) -> None:
    given(positive=x > 0, above=all(implies(t == 17, t * x > 1) for t in every(Real)))
    show(1 / x > 0)
    example(x=1)
"""
    assert drop(text, "positive").verdict != "needed"
    found = drop(text.replace("t * x > 1", "t * x < 18"), "positive")
    assert found.verdict == "needed" and found.counterexample["x"] <= 0


def test_a_witness_that_stops_serving_is_no_counterexample(drop):
    text = """
@claim
def c(x: Real) -> None:
    given(one=x == 1)
    y: Real = exists()
    show(y == 1000 * x)
    example(x=1, y=1000)
    return 1000 * x
"""
    assert drop(text, "one").verdict == "redundant"


def test_the_loss_of_every_witness_is_proved(drop):
    text = """
@claim
def c(k: int) -> None:
    given(some_label=k >= 1)
    f: list[int] = exists()
    show(f in maps(3, k))
    example(k=1, f=[0, 0, 0])
    return [0, 0, 0]
"""
    found = drop(text, "some_label")
    assert found.without.verdict == "refuted" and dict(found.counterexample) == {"k": Fraction(0)}


def test_tables_grow_together_when_the_example_is_too_small_to_fail():
    found = claims.drop("one_telling_query_matches_comparator", "agree_elsewhere", jobs=1)
    dropped = found["agree_elsewhere"]
    assert dropped.without.verdict == "refuted" and dropped.counterexample["model"]["N"] >= 2
