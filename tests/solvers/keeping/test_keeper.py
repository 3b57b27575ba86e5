import json

import pytest

from certificates.reading.files import read_text
from solvers.keeping.keeper import settled
from solvers.prover import schedule
from solvers.prover.outcomes import Job, Outcome

CHAIN = """
@claim
def chain(x: Real, y: Real) -> None:
    given(ordered=x <= y, positive=x >= 1)
    show(y*y + y >= 2)
    assert x*x >= x
    assert y*y >= x*x
    assert y + x >= 2
    assert y*y + y + x >= 2 + x
"""


def outcome_of(text, kept=None, keep="draft", **more):
    return settled(Job(read_text("draft", text).claims[-1], kept=kept, keep=keep, **more))


@pytest.fixture(scope="module")
def kept():
    return outcome_of(CHAIN).certificate


@pytest.fixture
def searched(monkeypatch):
    """The targets for which the automation is started."""
    targets, prove = [], schedule.prove

    def recording(prover, goal, effort):
        targets.append(str(goal.target))
        return prove(prover, goal, effort)

    monkeypatch.setattr(schedule, "prove", recording)
    return targets


def test_a_kept_proof_is_replayed_with_no_search_and_no_solver(kept, searched):
    outcome = outcome_of(CHAIN.replace("    assert x*x", "    # a remark\n    assert  x*x"), kept)
    assert (outcome.verdict, outcome.by_solver, searched) == ("proved", 0, [])
    assert outcome.certified > 0 and outcome.certificate == kept and outcome.example


def test_a_proof_is_written_the_same_way_each_time(kept):
    trimmed = outcome_of(CHAIN, keep="trimmed").certificate
    assert outcome_of(CHAIN).certificate == kept
    assert outcome_of(CHAIN, trimmed, "again").certificate == trimmed


def test_after_an_edit_only_the_new_step_is_searched_for(kept, searched):
    edited = CHAIN + "    assert y + 2*x >= 3\n"
    assert outcome_of(edited, kept).verdict == "proved"
    assert set(searched) == {"3 <= y + 2*x"}


def test_after_an_edit_the_example_is_kept_only_if_it_is_still_one(kept):
    fields = json.loads(kept)
    fields["hints"]["example"] = {"x": "7", "y": "11"}
    hinted = json.dumps(fields).encode()
    assert outcome_of(CHAIN + "    assert y > 0\n", hinted).example["y"].data == 11
    assert outcome_of(CHAIN.replace("x >= 1)", "x >= 8)"), hinted).example["x"].data >= 8


@pytest.mark.parametrize(
    ("mark", "body"), [("tested", "example(x=2)"), ("cited(reason='known')", "pass")]
)
def test_only_a_shipped_file_spares_an_unproved_claim_its_search(mark, body, monkeypatch):
    text = f"@{mark}\ndef square(x: Real) -> None:\n    show(x*x >= 0)\n    {body}"
    first = outcome_of(text)
    monkeypatch.setattr("solvers.prover.deciding.decide", lambda *_: Outcome("unknown"))
    assert (
        outcome_of(text, first.certificate, is_shipped=True).verdict
        == first.verdict
        == mark.split("(")[0]
    )
    assert outcome_of(text, first.certificate).verdict == "unknown"


def test_the_steps_of_a_failing_proof_are_kept_and_survive_its_repair(searched):
    failing = outcome_of(CHAIN.replace("assert x*x >= x", "assert x*x >= x and x*y != 7"))
    assert (failing.verdict, failing.stuck[0].goal) == ("unknown", "x*y != 7")
    searched.clear()
    assert outcome_of(CHAIN, failing.certificate).verdict == "proved"
    assert not {"x*x <= y*y", "2 <= y + x"} & set(searched)


def test_steps_are_replayed_under_another_list_of_hypotheses(kept, searched):
    outcome = outcome_of(CHAIN.replace("x >= 1)", "x >= 1, small=y <= 9)"), kept)
    assert outcome.verdict == "proved" and set(searched) <= {"True"}


def test_a_step_that_has_become_false_is_reported_though_the_claim_was_proved(kept):
    outcome = outcome_of(CHAIN.replace("y + x >= 2", "y + x >= 3"), kept)
    assert (outcome.verdict, outcome.stuck[0].goal) == ("unknown", "y + x >= 3")


@pytest.mark.parametrize(
    ("old", "new"), [("y*y + y >= 2)", "y*y + y >= 3)"), ("x >= 1)", "x >= 0)")]
)
def test_a_proof_with_a_forged_fingerprint_gives_no_verdict(kept, old, new):
    false = CHAIN.replace(old, new)
    refutation = outcome_of(false, kept)
    forged = json.loads(kept)
    forged["hints"]["fingerprint"] = json.loads(refutation.certificate)["hints"]["fingerprint"]
    assert outcome_of(false, json.dumps(forged).encode()).verdict == refutation.verdict == "refuted"


def test_a_forged_counterexample_or_example_gives_no_verdict(kept):
    for changes in (
        {"establishes": "refuted", "theorems": [], "values": {"x": "0", "y": "0"}},
        {"hints": json.loads(kept)["hints"] | {"example": {"x": "0", "y": "0"}}},
    ):
        outcome = outcome_of(CHAIN, json.dumps(json.loads(kept) | changes).encode())
        assert outcome.verdict == "proved" and outcome.example["x"].data >= 1


def test_a_kept_proof_cannot_hide_that_a_claim_is_vacuous():
    empty = "@claim\ndef empty(x: Real) -> None:\n    given(a=x > 1, b=x < 0)\n    show(x > 0)"
    sound = json.loads(outcome_of(empty.replace("x < 0", "x < 2")).certificate)
    sound["hints"]["fingerprint"] = json.loads(outcome_of(empty).certificate)["hints"][
        "fingerprint"
    ]
    forged = json.dumps(sound).replace('0,"2"]', '0,"0"]').replace('0, "2"]', '0, "0"]')
    assert outcome_of(empty, forged.encode()).verdict == "vacuous"


def test_a_damaged_certificate_costs_a_search_and_is_replaced(kept):
    fields = json.loads(kept)
    damaged = [kept[: len(kept) // 2], b"\xff\x00", b"[]"]
    damaged += [json.dumps(fields | {key: []}).encode() for key in ("terms", "proof", "hints")]
    damaged += [json.dumps(fields | {"hints": {"steps": [[], [10**6]]}}).encode()]
    for content in damaged:
        outcome = outcome_of(CHAIN, content)
        assert (outcome.verdict, outcome.certificate) == ("proved", kept)
