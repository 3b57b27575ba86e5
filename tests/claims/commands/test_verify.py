from dataclasses import replace

import pytest

import claims
from claims.catalogue import Catalogue
from claims.commands import dispatch
from solvers.keeping.jobs import task_for
from solvers.prover.outcomes import Outcome

PAIR = """
    @refuted(source="draft, Lemma 2")
    def printed(x: Real) -> None:
        given(nonzero=x != 0)
        show(x + 1 / x >= 2)

    @claim(source="draft, Lemma 2", corrects=printed)
    def mended(x: Real) -> None:
        given(positive=x > 0)
        show(x + 1 / x >= 2)
"""
CHAIN = """
    @{decorator}
    def bottom(x: Real) -> None:
        given(large=x > 10**9)
        show({bottom})

    @lemma
    def middle(x: Real) -> None:
        given(large=x > 10**9)
        show({bottom} or x < 0)
        bottom(x)

    @claim(source="draft")
    def top(x: Real) -> None:
        given(large=x > 10**9 + 1)
        show({bottom} or x < 1)
        middle(x)
"""


def verdicts(run):
    return {claim["id"]: claim["verdict"] for claim in run.json["claims"]}


def test_a_file_whose_claims_are_as_expected_passes(command, draft):
    run = command("verify", draft(PAIR), "--json")
    assert (run.status, run.json["ok"], run.err) == (0, True, "")
    assert verdicts(run) == {"printed": "refuted", "mended": "proved"}
    assert run.json["claims"][0]["counterexample"]["x"].startswith("-")


def test_the_table_gives_sources_and_counts(command, draft):
    out = command("verify", draft(PAIR), "--jobs", 1).out
    assert "draft, Lemma 2  printed  refuted" in out
    assert "2 claims: 1 proved, 1 refuted" in out


@pytest.mark.parametrize(
    ("decorator", "body", "verdict", "status"),
    [
        ("claim", "show(x**2 > 0)", "refuted", 1),
        ("refuted", "show(x**2 >= 0)", "proved", 1),
        ("claim", "show(x / x == 1)", "ill-defined", 1),
        ("claim", "given(a=x > 1, b=x < 0); show(x == 5)", "vacuous", 1),
        ("cited(source='book')", "show(x**2 > 0)", "refuted", 1),
        ("cited(source='book')", "show(x**2 >= 0)", "cited", 0),
        ("tested", "show(x * x >= 0); example(x=1)", "tested", 0),
        ("tested", "show(x > 0); example(x=1); example(x=0)", "refuted", 1),
        ("claim", "show(x**2 >= 0); assert x > 0", "unknown", 3),
    ],
)
def test_the_status_follows_the_verdict(command, draft, decorator, body, verdict, status):
    run = command("verify", draft(f"@{decorator}\ndef c(x: Real) -> None: {body}"), "--json")
    assert (verdicts(run), run.status, run.json["ok"]) == ({"c": verdict}, status, status == 0)


@pytest.mark.parametrize(
    ("decorator", "body", "complaint"),
    [
        ("claim", "show(x > -1); example(x=-1)", "x = -1, where x > 0 is false"),
        ("claim", "show(x > -1); example(x=1); example(x=0)", "x = 0, where x > 0 is false"),
        ("refuted", "show(x > 1); counterexample(x=2)", "x = 2, where the conclusion holds"),
        ("claim", "show(x > -1); example(x=1); example(x=2)", None),
        ("claim", "show(x > -1)\n    for i in range(3): example(x=i)", None),
    ],
)
def test_a_stated_instance_that_is_none_is_not_as_expected(
    command, draft, decorator, body, complaint
):
    text = f"@{decorator}\ndef c(x: Real) -> None:\n    given(h=x > 0); {body}"
    run = command("verify", draft(f"from claims.notation import counterexample\n{text}"))
    assert run.status == bool(complaint)
    assert (complaint or "All as expected") in run.out


def test_a_false_lemma_proves_nothing(command, draft):
    run = command("verify", draft(CHAIN.format(decorator="lemma", bottom="x < 5")), "--json")
    assert verdicts(run)["bottom"] == "refuted"
    assert not {"proved", "conditional"} & set(verdicts(run).values())
    assert run.status == 1


def test_a_citation_is_inherited(draft):
    path = draft(CHAIN.format(decorator="cited(source='book')", bottom="log(x) < x"))
    top = claims.verify(path)["top"]
    assert (top.verdict, top.citations, top.ok) == ("conditional", ("bottom",), True)


def test_a_lemma_from_a_file_beside_is_checked_and_not_believed(command, draft):
    draft("@lemma\ndef wrong(x: Real) -> None: show(x < 0)", "aside.py")
    path = draft("from aside import wrong\n@claim\ndef c(y: Real) -> None: show(y < 1); wrong(y)")
    run = command("verify", path, "--json")
    assert verdicts(run) == {"c": "unknown", "wrong": "refuted"}
    assert run.json["claims"][0]["notes"] == ["it rests on wrong, which is refuted"]


def test_the_shipped_lemmas_that_the_automation_used_are_checked(draft):
    run = claims.verify(draft("@claim\ndef c(x: Real) -> None: show(exp(x) > 0)"))
    assert run["c"].uses
    assert set(run["c"].uses) <= {lemma.id for lemma in run.lemmas if lemma.verdict == "proved"}


def test_a_failed_step_shows_the_authors_line(command, draft):
    path = draft("""
        @claim
        def bound(x: Real) -> None:
            given(positive=x > 0)
            show(x + 1 > 0)
            assert x**2 <= x
    """)
    out = command("verify", path).out
    for part in (f"{path}:7  bound:", "assert x**2 <= x", "positive: x > 0", "fails at x = "):
        assert part in out


@pytest.mark.parametrize(
    ("function", "arguments", "why"),
    [("os:_exit", (1,), "died"), ("copy:copy", (Outcome("proved"),), "did not award")],
)
def test_a_worker_that_dies_or_lies_costs_one_unknown(draft, monkeypatch, function, arguments, why):
    def sabotaged(tag, job, queries):
        task = task_for(tag, job, queries)
        broken = task._replace(function=function, arguments=arguments, shared={})
        return broken if job.claim.id == "mended" else task

    monkeypatch.setattr(dispatch, "task_for", sabotaged)
    run = claims.verify(draft(PAIR), jobs=1)
    assert (run.counts, run.status) == ({"refuted": 1, "unknown": 1}, 3)
    assert why in run["mended"].notes[0]


def test_an_award_for_another_statement_is_refused(draft, monkeypatch):
    def weakened(tag, job, queries):
        trivial = replace(job.claim.statement, conclusions=())
        return task_for(tag, replace(job, claim=replace(job.claim, statement=trivial)), queries)

    monkeypatch.setattr(dispatch, "task_for", weakened)
    path = draft("@claim\ndef c(x: Real) -> None: show(x > 0)")
    assert claims.verify(path)["c"].verdict == "unknown"


def test_a_library_lemma_may_use_only_those_before_it():
    catalogue = Catalogue()
    keys = [claim.key for claim in catalogue.library if claim.lemma]
    for place in (0, 1, len(keys) - 1):
        assert [lemma.key for lemma in catalogue.lemmas_for(keys[place])] == keys[:place]


def test_both_second_opinions_are_counted(command, draft):
    path = draft("@claim\ndef c(x: Real) -> None: show(derivative(x**3, x) == 3 * x * x)")
    second = command("verify", path, "--cross-check", "--json").json["cross_check"]
    assert second["cvc5"]["agreed"] >= 1
    assert second["sympy"] == {"agreed": 2, "undecided": 0, "disagreed": 0}


@pytest.mark.parametrize(
    ("text", "way_out"),
    [
        ("def c(:", ":3: syntax error"),
        ("@claim\ndef c(x: Real) -> None: show(sqr(x) > 0)", ":4: unknown name sqr; did you mean"),
        ("@claim\ndef c(x: float) -> None: show(x > 0)", "write Real"),
        ("while True: pass", ":3: unsupported construct"),
        ("", "claims nothing"),
    ],
)
def test_a_wrong_file_gets_its_place_and_a_way_out(command, draft, text, way_out):
    path = draft(f"\n{text}")
    run = command("verify", path)
    assert (run.status, run.out) == (2, "")
    assert str(path) in run.err and way_out in run.err
    assert list(command("verify", path, "--json").json) == ["error"]


def test_a_file_is_never_run(command, draft, tmp_path):
    mark = tmp_path / "mark"
    assert command("verify", draft(f"open({str(mark)!r}, 'w')")).status == 2
    assert not mark.exists()


@pytest.mark.parametrize(
    ("arguments", "way_out"),
    [
        (["ratio_flor"], "did you mean ratio_floor?"),
        (["my_own_bound"], "For your own claims: `verify FILE.py`"),
        (["absent.py"], "cannot be read"),
        (["all", "--jobs", "0"], "from 1 to"),
        (["all", "--timeout", "nan"], "seconds"),
        ([], "--help"),
    ],
)
def test_misuse_is_explained(command, arguments, way_out):
    run = command("verify", *arguments)
    assert run.status == 2 and way_out in run.err


def test_a_source_cannot_drive_the_terminal(command, draft):
    path = draft('@claim(source="[red]\\x1b[2J")\ndef c() -> None: show(1 < 2)')
    assert "[red]\\x1b[2J" in command("verify", path).out
