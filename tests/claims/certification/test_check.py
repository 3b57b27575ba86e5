"""`claims check` on the shipped certificates, and on damaged copies of them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from certificates.instances.findings import examine
from claims.catalogue import Catalogue
from claims.commands.checking import check_content, stated_claims
from claims.terminal.checked import check_text

ROOT = Path(__file__).parents[3]
SHIPPED = ROOT / "certificates" / "shipped"


@pytest.fixture(scope="module")
def ledger():
    return stated_claims(Catalogue())


def shipped(name):
    return json.loads((SHIPPED / f"{name}.json").read_bytes())


def unsealed(name):
    return {key: value for key, value in shipped(name).items() if key != "sha256"}


def test_the_shipped_certificates_pass_in_a_process_with_no_solver():
    arguments = [sys.executable, "-X", "importtime", "-m", "claims", "check", SHIPPED, "--json"]
    done = subprocess.run(arguments, capture_output=True, text=True, cwd=ROOT)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "msgspec" in imported and not imported & {"z3", "sympy", "cvc5"}
    checks = json.loads(done.stdout)["certificates"]
    assert [c for c in checks if c["fault"] or not c["compared_with_ledger"]] == []
    assert done.returncode == 0 and len(checks) == len(list(SHIPPED.glob("*.json")))


def test_every_refuted_claim_and_stated_example_is_shipped():
    claims = Catalogue().shipped.values()
    wanted = {c.id for c in claims if c.kind == "refuted" or (c.kind != "lemma" and c.examples)}
    missing = wanted - {path.stem for path in SHIPPED.glob("*.json")}
    # Evaluation shows nothing of a limit, or of all functions. There the proof is the certificate.
    for claim in (claim for claim in claims if claim.id in missing):
        assert (SHIPPED / "proofs" / f"{claim.id}.proof.json").is_file()
        for values in claim.examples or [claim.counterexample]:
            assert examine(claim.statement, values).outcome == "undecided", claim.id


def test_each_fault_is_named_and_the_other_files_are_still_checked(command, tmp_path):
    good = shipped("example_12_printed")
    files = {
        None: good,
        "wrong value": good | {"values": {"a": "1/8", "b": "1/2"}},
        "wrong derived quantity": good | {"quantities": {"borda_totals": ["4", "2", "3"]}},
        "changed statement": good | {"statement": good["statement"].replace("a >= 0", "a >= -1")},
        "unknown format version": good | {"format": 2},
    }
    texts = {fault: json.dumps(fields) for fault, fields in files.items()}
    texts["truncated file"] = texts[None][:-40]
    for position, text in enumerate(texts.values()):
        (tmp_path / f"{position}.json").write_text(text)
    status, answer = command("check", tmp_path)
    assert (status, answer["ok"]) == (1, False)
    assert [found["fault"] for found in answer["certificates"]] == list(texts)


def test_under_a_shipped_id_a_true_certificate_of_something_else_is_rejected(ledger):
    text = json.dumps(unsealed("example_12_printed") | {"quantities": {}})
    changed = text.replace("[0, 1, b]", "[0, 2, b]")
    assert "compromise_table differs from the ledger's" in str(check_content("f", changed, ledger))
    renamed = check_content("f", changed.replace("example_12_printed", "mine"), ledger)
    assert (renamed.verdict, renamed.compared) == ("checked", False)


def test_what_only_verify_establishes_is_named_and_never_called_checked(command):
    status, answer = command("check", SHIPPED / "theorem_13.json")
    (found,) = answer["certificates"]
    assert (status, answer["complete"]) == (0, False)
    assert (found["verdict"], found["left_to_verify"]) == ("partly checked", ["learns"])


def test_a_partial_certificate_that_the_ledger_does_not_state_is_undecided(ledger):
    fields = unsealed("theorem_13")
    del fields["values"]["u"]
    fields |= {"shows": "counterexample", "quantities": {}}
    fields["left_to_verify"].append("the conclusion")
    found = check_content("f", json.dumps(fields), ledger)
    assert (found.verdict, found.status) == ("partly checked", 3)
    assert "not checked: the hypothesis learns, the conclusion" in check_text(found)


def test_a_missing_file_or_an_empty_folder_is_bad_input(command, tmp_path):
    for path in (tmp_path / "none.json", tmp_path):
        status, answer = command("check", path)
        assert status == 2 and str(path) in answer["error"]
