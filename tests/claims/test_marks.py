"""The ledger's marks of faithfulness, and the overview that is drawn from them."""

from dataclasses import replace
from typing import get_args

import pytest

from claims.catalogue import Catalogue
from claims.commands.overview import IN_PART, overview
from claims.commands.results import Result
from claims.commands.verifying import Verification
from claims.marks import Faithfulness, Mark, is_a_sources_own, mark_of, marks
from claims.terminal.tabulating import verification_text
from solvers.prover.outcomes import Outcome


@pytest.fixture(scope="module")
def shipped():
    return Catalogue().shipped


def supposed(claims):
    """Results with the verdicts that the ledger expects. Nothing is verified."""
    blank = [Result(claim, Outcome("unknown"), "unknown") for claim in claims]
    return [replace(result, verdict=result.expected) for result in blank]


def part(results, name):
    return next(part for part in overview(results).parts if part.name == name)


def test_every_claim_that_stands_for_a_source_has_a_mark_and_no_other(shipped):
    assert set(marks()) == {name for name, claim in shipped.items() if is_a_sources_own(claim)}


def test_a_mark_says_how_its_claim_differs_and_points_to_one_that_is_counted(shipped):
    for name, mark in marks().items():
        assert mark.mark in get_args(Faithfulness), name
        assert bool(mark.how) or mark.mark == "as stated", name
        if other := mark.restates or mark.superseded_by:
            assert marks()[other].role != "restatement" and other != name, name
        if mark.superseded_by:
            assert marks()[other].mark != "restricted", name


def test_a_restatement_says_just_what_the_other_claim_does(shipped):
    restated = {name: mark.restates for name, mark in marks().items() if mark.restates}
    assert "theorem_13_with_separation" in restated
    for name, other in restated.items():
        assert shipped[name].statement.formula is shipped[other].statement.formula


def test_each_claim_is_counted_once_and_a_restatement_as_no_result(shipped):
    whole = overview(supposed(shipped.values()))
    assert sum(n for counts in whole.groups.values() for n in counts.values()) == len(shipped)
    ids = [result.id for part in whole.parts for result in part.results]
    assert len(ids) == len(set(ids)) and "theorem_13_with_separation" not in ids
    assert [r.id for r in part(supposed(shipped.values()), "Theorem 13").results] == ["theorem_13"]


def test_a_restricted_claim_does_not_count_as_its_sources_theorem(shipped, monkeypatch):
    monkeypatch.setitem(marks(), "theorem_13", Mark("restricted", "It is for two circuits."))
    found = part(supposed([shipped["theorem_13"]]), "Theorem 13")
    assert (found.mark, found.verdict, found.counts) == ("restricted", IN_PART, {IN_PART: 1})


def test_a_users_claim_gets_no_mark_from_sharing_an_id(shipped, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        "from claims.notation import claim, show\n"
        '@claim(source="notes, Theorem 13")\ndef theorem_13() -> None: show(1 < 2)\n'
    )
    assert mark_of(shipped["theorem_13"]) and not mark_of(Catalogue().find("theorem_13", path))


def test_the_whole_ledger_takes_one_screen_unless_every_claim_is_asked_for(shipped):
    results = supposed(shipped.values())
    run = Verification(tuple(results), overview=overview(results))
    screen = verification_text(run).splitlines()
    assert len(screen) <= 50 and max(map(len, screen)) <= 100
    words = verification_text(run, in_full=True).replace(",", " ").split()
    assert set(shipped) <= set(words)


def test_the_overview_names_a_lemma_that_failed(shipped):
    results = supposed(shipped.values())
    results[-1] = replace(results[-1], verdict="unknown")
    text = verification_text(Verification(tuple(results), overview=overview(results)))
    assert text.endswith(f"Not as expected: {results[-1].id}")


def test_the_audit_blames_authors_only_for_what_they_said(shipped):
    assert shipped["bound_without_separation"].standing == "stand-in"
    assert shipped["hessian_is_plain_laplacian"].standing == "printed"
