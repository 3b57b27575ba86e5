"""`claims certify` writes what `claims check` then accepts."""

import json

from claims.commands.certifying import certificate_json
from claims.commands.verifying import verify

DRAFT = '''
from claims.notation import Real, cited, claim, definition, example, given, log
from claims.notation import refuted, show, tested


@definition
def parabola(x: Real) -> Real:
    return x - x**2


@refuted(source="draft, Lemma 2")
def draft_bound(x: Real) -> None:
    given(in_domain=x > -1)
    show(log(1 + x) >= parabola(x))


@claim
def draft_top(x: Real) -> None:
    given(positive=x > 0)
    show(parabola(x) <= 1 / 4)


@tested
def draft_squares(n: int) -> None:
    given(natural=n >= 0)
    show(sum(2 * i + 1 for i in range(n)) == n**2)
    for size in range(3):
        example(n=size)


@cited(source="elsewhere")
def draft_prose() -> None:
    """It is known."""
'''


def test_a_users_certificates_stand_without_the_file(command, tmp_path):
    draft, out = tmp_path / "draft.py", tmp_path / "new" / "folder"
    draft.write_text(DRAFT)
    status, answer = command("certify", draft, "--out", out)
    assert (status, answer["skipped"]) == (0, [{"id": "draft_prose", "reason": "it is prose"}])
    draft.unlink()
    status, answer = command("check", out)
    assert (status, answer["complete"]) == (0, True)
    assert [(found["claim"], found["shows"]) for found in answer["certificates"]] == [
        ("draft_bound", "counterexample"),
        *[("draft_squares", "example")] * 3,
        ("draft_top", "example"),
    ]


def test_a_false_or_ill_defined_claim_is_certified_as_such_and_fails_the_run(command, tmp_path):
    (tmp_path / "wrong.py").write_text(
        "from claims.notation import Real, claim, show\n"
        "@claim\ndef grows(x: Real) -> None:\n    show(x**2 >= x)\n"
        "@claim\ndef cancels(x: Real) -> None:\n    show(x / x == 1)\n"
    )
    status, answer = command("certify", tmp_path / "wrong.py", "--out", tmp_path)
    assert status == 1
    assert [made["shows"] for made in answer["certificates"]] == ["counterexample", "undefined"]
    assert command("check", tmp_path)[0] == 0


def test_one_result_gives_the_json_of_its_file(command, tmp_path):
    assert command("certify", "example_12_printed", "--out", tmp_path)[0] == 0
    made = certificate_json(verify(["example_12_printed"])["example_12_printed"])
    assert made == json.loads((tmp_path / "example_12_printed.json").read_text())
    assert (made["format"], made["values"]) == (1, {"a": "0", "b": "1/2"})


def test_two_claims_never_share_a_file(command, tmp_path):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text(DRAFT)
    status, answer = command("certify", tmp_path / "a.py", tmp_path / "b.py", "--out", tmp_path)
    assert status == 2 and "would share draft_bound.json" in answer["error"]
