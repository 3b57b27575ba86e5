"""What `drop` finds on the shipped claims, checked with arithmetic of the test's own."""

import pytest

import claims


@pytest.fixture(scope="module")
def theorem_13():
    return claims.drop("theorem_13", jobs=1)


def test_each_counterexample_to_example_12_breaks_only_its_own_hypothesis():
    found = claims.drop("example_12", jobs=1)
    for name in ("a_positive", "b_above_2a", "b_below_one"):
        a, b = (found[name].counterexample[x] for x in "ab")
        truths = {"a_positive": a > 0, "a_below_half": 2 * a < 1, "b_above_2a": 2 * a < b}
        truths["b_below_one"] = b < 1
        assert [key for key, holds in truths.items() if not holds] == [name]
        assert found[name].without.verdict == "refuted"


def test_the_ratio_floor_fails_at_two_labels_and_one_circuit():
    dropped = claims.drop("ratio_floor", jobs=1)["k_squared_at_most_m"]
    assert (dropped.without.verdict, dict(dropped.counterexample)) == ("refuted", {"k": 2, "m": 1})


def test_separation_is_needed_even_for_distinct_circuits(theorem_13):
    dropped = theorem_13["separated"]
    assert dropped.as_json()["shown_by"] == "theorem_13_without_separation"
    first, second = dropped.counterexample["model"]["circuits"]
    assert dropped.verdict == "needed" and first != second


def test_theorem_13_has_no_value_without_a_model_or_a_learner(theorem_13):
    assert [theorem_13[name].without.verdict for name in ("valid", "learns")] == ["ill-defined"] * 2


def test_corollary_14_needs_its_growth_condition():
    found = claims.drop("corollary_14", "growth", jobs=1)["growth"].as_json()
    assert (found["verdict"], found["shown_by"]) == ("needed", "corollary_14_without_growth")


def test_a_restated_claim_shares_the_weakenings_of_the_original(draft):
    path = draft("""
        @claim
        def c(x: Real) -> None:
            given(positive=x > 0)
            show(x > -1)

        @claim
        def again(x: Real) -> None:
            given(positive=x > 0)
            show(x > -1)

        @refuted(weakens=c, drops="positive")
        def weaker(x: Real) -> None:
            show(x > -1)
    """)
    assert claims.drop("again", file=path)["positive"].as_json()["shown_by"] == "weaker"
