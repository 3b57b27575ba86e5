import json
import os
import subprocess
import sys
from pathlib import Path

from claims.store import SHIPPED

NAMED = ("example_12", "d_at_most_2b", "ratio_floor", "fisher_loss", "theorem_13")
WITH_NO_SOLVER = """
import sys
sys.modules.update(dict.fromkeys(["z3", "cvc5", "sympy", "highspy", "solvers"]))
from claims.cli import main
main(sys.argv[1:])
"""


def test_the_main_results_are_checked_where_no_solver_can_be_imported():
    files = [SHIPPED / f"{name}.proof.json" for name in NAMED]
    run = subprocess.run(
        [sys.executable, "-c", WITH_NO_SOLVER, "check", "--json", *files],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])},
        capture_output=True,
    )
    checks = json.loads(run.stdout)["certificates"]
    found = [(check["claim"], check["verdict"], check["compared_with_ledger"]) for check in checks]
    assert found == [(name, "checked", True) for name in NAMED]


def test_the_shipped_proofs_take_under_ten_megabytes_and_few_steps_need_a_solver():
    contents = [path.read_bytes() for path in SHIPPED.iterdir()]
    certified, by_solver = (
        sum(c.count(b'\n["%s"' % rule) for c in contents) for rule in (b"arithmetic", b"solve")
    )
    assert sum(map(len, contents)) < 10_000_000
    assert certified > 5_000 and by_solver <= (certified + by_solver) / 100


def test_a_proof_under_a_ledgers_id_must_be_of_its_statement(command, tmp_path):
    proof = json.loads((SHIPPED / "exp_positive.proof.json").read_bytes())
    for name in ("theorem_13", "exp_above_line", "mine"):
        renamed = {"claim": name, "statement": proof["statement"].replace("exp_positive", name)}
        (tmp_path / f"{name}.proof.json").write_text(
            "\ufeff" + json.dumps(proof | renamed), "utf-8"
        )
    status, answer = command("check", tmp_path)
    found = {c["claim"]: (c["fault"], c["compared_with_ledger"]) for c in answer["certificates"]}
    assert status == 1 and found.pop("theorem_13") == ("changed statement", False)
    assert set(found.values()) == {(None, False)}
