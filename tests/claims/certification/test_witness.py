"""A construction's certificate holds against the ledger's definitions, if the run is right."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from certificates.errors import InputError
from certificates.instances.findings import examine
from claims import constructions
from claims.catalogue import Catalogue
from claims.commands.checking import check_content, stated_claims
from claims.commands.witnessing import NAMES
from claims.constructions import Lottery, Model, Routing


@pytest.fixture(scope="module")
def ledger():
    return stated_claims(Catalogue())


@pytest.mark.parametrize("name", NAMES)
def test_the_printed_figures_are_those_that_check_recomputes(name, command, ledger, tmp_path):
    out = tmp_path / "run.json"
    status, figures = command("witness", name, "-N", 9, "-m", 3, "-r", 2, "-p", 2, "--out", out)
    found = check_content(name, out.read_text(), ledger)
    assert (status, found.verdict, found.compared) == (0, "checked", True)
    made = json.loads(out.read_text())
    if "labels" in figures:
        assert made["values"]["f"] == [str(label) for label in figures["labels"]]
    elif made["claim"] != "theorem_22":
        recorded = made["quantities"]["best"], made["quantities"]["attained"]
        assert recorded == (figures["comparator"], figures["attained"])


def test_the_example_of_each_form_holds():
    catalogue = Catalogue()
    forms = catalogue.read(catalogue.root / "witnesses.py")
    assert {examine(form.statement, form.examples[0]).outcome for form in forms} == {"holds"}


def test_a_users_lottery_is_certified_on_the_models_own_responses(ledger):
    def coin(model, profile):
        return Lottery([Fraction(1, 3), Fraction(2, 3)], [Routing(0, [0, 1]), Routing(1, [1, 1])])

    model = Model(2, [[0, 1, 1], [1, 1, 0]], circuits=[[3, 0, 1], [0, 2, 0]])
    run = constructions.adversary("randomized_distortion", model, coin)
    made = constructions.certificate(run)
    assert made["values"]["u"][0] == [str(run.utility[0][1]), "0", "0", str(run.utility[0][0])]
    assert Fraction(made["quantities"]["distortion"]) == run.distortion
    assert check_content("f", json.dumps(made), ledger).verdict == "checked"


def test_the_election_itself_is_certified_where_its_totals_are_rational():
    assert constructions.certificate(constructions.range_voting([[4, 3, 1, 0]], 1))["claim"] == (
        "theorem_22"
    )
    irrational = constructions.range_voting([[5, 4, 0], [4, 5, 0], [5, 4, 0]], 1)
    assert constructions.certificate(irrational)["claim"] == "range_voting_witness"


def test_a_falsified_run_gets_no_certificate():
    election = constructions.range_voting([[4, 3, 1, 0]], 1)
    labelling = constructions.balanced_labelling([[0] * 40], 2)
    defeat = constructions.adversary("randomized_distortion", Model(25, [[0] * 36]), "borda")
    favoured = defeat.answer.routings[0].h[0].index(1)
    row = [Fraction(j + 1, 325) for j in range(25)]
    row[favoured], row[24] = row[24], row[favoured]
    for run in (
        replace(election, winners=(1,)),
        replace(labelling, labels=(0,) * 40),
        replace(defeat, utility=(tuple(row),) * 36),
    ):
        with pytest.raises(InputError, match="does not meet"):
            constructions.certificate(run)


def test_a_file_of_tables_is_read_exactly(command, tmp_path):
    path = tmp_path / "tables.json"
    path.write_text('{"values": [[1, 0, 0.9], [1, 0, "9/10"], [0, 1, 0.7]]}')
    assert command("witness", "borda", "--input", path)[1]["distortion"] == "5/4"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["theorem13"], "did you mean theorem_13"),
        (["theorem_13", "--learner", "bord"], "did you mean borda"),
        (["theorem_13", "-N", 0], "-N must be an integer of at least 1"),
        (["theorem_13", "-k", 2], "takes no k"),
        (["borda", "--learner", "uniform"], "has no learner"),
        (["theorem_13", "-N", 10**9], "lower them"),
        (["lemma_15", "-k", 10**9], "k must be an integer"),
        (["theorem_13", "-N", 200, "-m", 200, "--out", "run.json"], "too large for a certificate"),
        (["theorem_13", "--input", "tables.json"], 'needs "m"'),
        (["theorem_13", "--input", "tables.json", "-N", 3], "fixes the sizes"),
        (["lemma_15", "--input", "tables.json", "--out", "tables.json"], "would overwrite"),
        (["theorem_13", "--input", "none.json"], "none.json"),
    ],
)
def test_bad_input_gets_a_way_out(arguments, says, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tables.json").write_text('{"encoders": [[0, 1]]}')
    status, answer = command("witness", *arguments)
    assert status == 2 and says in answer["error"]
    assert [path.name for path in tmp_path.iterdir()] == ["tables.json"]
