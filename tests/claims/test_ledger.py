"""The shipped ledger: its permanent ids, its standings, and false neighbours of its claims."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from claims import diagnose, verify
from claims.catalogue import Catalogue
from claims.commands.overview import overview
from claims.commands.results import Result
from claims.diagnosis.sentences import findings
from solvers.prover.deciding import decide
from solvers.prover.outcomes import Job, Outcome

FINDINGS = Path(__file__).parents[2] / "docs" / "findings.md"

PERMANENT = {
    "example_12_printed": ("refuted", "preprint, Example 3.2"),
    "example_12": ("claim", "notes, Example 12"),
    "d_at_most_2b": ("claim", "notes, Theorem 13"),
    "ratio_floor": ("claim", "notes, Theorem 13"),
    "theorem_13": ("claim", "notes, Theorem 13"),
    "corollary_14": ("claim", "notes, Corollary 14"),
    "lemma_15": ("claim", "notes, Lemma 15"),
    "theorem_19": ("claim", "notes, Theorem 19"),
    "theorem_22": ("claim", "notes, Theorem 22"),
    "corollary_23": ("claim", "notes, Corollary 23"),
    "randomized_distortion": ("claim", "ours, on notes, Theorem 13"),
    "routed_range_voting": ("claim", "ours, on notes, Theorem 22"),
    "probit_is_luce": ("refuted", "chapter, Table 43.1"),
    "hodge_orthogonal": ("claim", "chapter, Section 43.3.2"),
    "cyclic_share": ("claim", "chapter, Figure 43.2"),
    "answer_entropy": ("claim", "chapter, Section 43.5"),
    "fisher_loss": ("claim", "chapter, Section 43.8"),
}

# Each edit makes the claim false, and its comment says where.
EDITS = [
    ("d_at_most_2b", "show(D <= 2 * B)", "show(D <= 1.83 * B)"),  # r = p = 1
    ("ratio_floor", ">= k / 10", ">= k / 9.99"),  # m = k²
    ("example_12", "b_below_one=b < 1", "b_below_one=b <= 1"),  # b = 1
    ("example_12_distortion", "distortion < 3 / 2", "distortion < 1.499"),  # a → 0, b → 1
    ("bound_trivial_when_small", "N <= 6559", "N <= 6560"),  # m = 6401, r = p = 1
    ("lemma_15", "<= N / k + D for e", "<= N / k for e"),  # N = 1, k = 2
    ("theorem_19", "u)), T / 3))", "u)), 3 * T))"),  # N = m = 1
    ("fisher_loss", "kept <= tanh(ε / 2) ** 2,", "kept < tanh(ε / 2) ** 2,"),  # p = 1/2
    ("answer_entropy", "show(entropy(p) <= log(n, 2))", "show(entropy(p) <= log(n))"),  # a coin
    ("cyclic_share", "(25 / 2 + 3", "(12 + 3"),  # κ = 1
    ("query_factors", "at_one - 4.7", "at_one - 4.6"),
]

NEEDED = [
    ("example_12", "a_positive"),
    ("ratio_floor", "k_squared_at_most_m"),
    ("theorem_13", "separated"),
    ("theorem_22", "nonnegative"),
    ("corollary_23", "elected"),
    ("routed_range_voting", "elected"),
    ("hodge_orthogonal", "divergence_free"),
    ("answer_entropy", "total"),
]


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue()


def searched(catalogue, claim):
    """The verdict of the search alone, which ends as soon as it has a counterexample."""
    return decide(Job(claim, catalogue.lemmas_for(claim.key), 600, "search")).verdict


def edited(catalogue, folder, name, printed, false):
    claim = catalogue.find(name)
    assert claim.text.count(printed) == 1
    above, _, _ = Path(claim.place.path).read_text(encoding="utf-8").partition(claim.text)
    path = folder / f"{name}.py"
    path.write_text(above + claim.text.replace(printed, false), encoding="utf-8")
    return catalogue.find(name, path)


@pytest.mark.parametrize("name", PERMANENT)
def test_a_permanent_id_keeps_its_kind_and_source(catalogue, name):
    kind, source = PERMANENT[name]
    claim = catalogue.find(name)
    assert claim.kind == kind
    assert claim.source.startswith(source)


def test_example_12_has_exactly_the_four_printed_hypotheses(catalogue):
    hypotheses = catalogue.find("example_12").statement.hypotheses
    assert [str(each.term) for each in hypotheses] == ["a > 0", "a < 1/2", "2*a < b", "b < 1"]


def test_theorem_13_rests_on_the_notes_own_steps():
    run = verify("theorem_13").as_json()
    used = {name for claim in (*run["claims"], *run["lemmas"]) for name in claim["uses"]}
    assert run["ok"]
    assert used >= {"lemma_15", "d_at_most_2b", "label_count", "ratio_chain", "ratio_floor"}
    assert "randomized_distortion" not in used


def test_no_statement_of_ours_is_laid_at_an_authors_door(catalogue):
    refuted = [claim for claim in catalogue.shipped.values() if claim.kind == "refuted"]
    blamed = [claim for claim in refuted if claim.standing in ("printed", "reported")]
    assert blamed
    assert [claim.id for claim in blamed if claim.source.startswith("ours")] == []


def test_the_preprint_is_known_only_as_the_notes_report_it(catalogue):
    claims = [claim for claim in catalogue.shipped.values() if claim.source.startswith("preprint")]
    assert claims
    for claim in claims:
        assert claim.source.endswith("as the notes report it")
        assert claim.standing != "printed"


@pytest.mark.parametrize(("name", "printed", "false"), EDITS, ids=[name for name, *_ in EDITS])
def test_a_tightened_claim_is_refuted(catalogue, tmp_path, name, printed, false):
    assert searched(catalogue, edited(catalogue, tmp_path, name, printed, false)) == "refuted"


@pytest.mark.parametrize(("name", "hypothesis"), NEEDED)
def test_a_claim_without_a_needed_hypothesis_fails(catalogue, name, hypothesis):
    claim = catalogue.find(name)
    assert hypothesis in [each.name for each in claim.statement.hypotheses]
    weakened = replace(claim, statement=claim.statement.without([hypothesis]))
    assert searched(catalogue, weakened) in ("refuted", "ill-defined")


def test_diagnose_rests_on_claims_that_the_ledger_proves(catalogue):
    result = diagnose([("tea", "coffee"), ("coffee", "water"), ("water", "tea")], epsilon=1)
    names = {name for finding in findings(result) for name in finding.rests_on}
    assert "fisher_loss" in names
    assert {catalogue.find(name).kind for name in names} == {"claim"}


def test_every_id_in_the_findings_page_exists(catalogue):
    names = set(re.findall(r"`(\w+)`", FINDINGS.read_text(encoding="utf-8")))
    assert names >= set(PERMANENT)
    assert names - set(catalogue.shipped) == set()


def test_the_findings_page_gives_each_part_its_recorded_mark(catalogue):
    blank = [Result(claim, Outcome("unknown"), "unknown") for claim in catalogue.shipped.values()]
    rows = [
        f"| {part.work}, {part.name} | {part.mark} | `{part.results[0].id}` | "
        + " ".join(
            f"`{r.id}`: {r.mark.how}"
            for r in part.results
            if r.mark.mark == part.mark != "as stated"
        )
        + " |"
        for part in overview(blank).parts
    ]
    table = "\n".join(rows).replace("|  |", "| |")
    assert table in FINDINGS.read_text(encoding="utf-8"), f"the table should read:\n{table}"
