import subprocess
import sys
from fractions import Fraction

import pytest
import z3

import claims

BOUND = """
    @claim(source="draft")
    def bound(x: Real, y: Real, z: Real) -> None:
        given(above_one=x > 1, positive=x > 0, small=y < 1, nonzero=z != 0)
        show(x * x > y * z / z)
"""
AUDITED = """
    @definition
    def squares(x: Real) -> list[list[Real]]:
        return [[x, 1], [x * x, 1]]

    @refuted(source="draft, Lemma 1")
    def printed(x: Real) -> None:
        given(positive=x > 0)
        table = squares(x)
        show(table[1][0] >= table[0][0])

    @claim(source="draft, Lemma 1", corrects=printed)
    def mended(x: Real) -> None:
        "The bound needs x to be at least 1."
        given(large=x >= 1)
        table = squares(x)
        show(table[1][0] >= table[0][0])

    @refuted(source="ours", limits=mended)
    def strictly(x: Real) -> None:
        given(large=x >= 1)
        show(x * x > x)
"""


def needs(run):
    return {hypothesis["name"]: hypothesis["verdict"] for hypothesis in run.json["hypotheses"]}


def test_each_hypothesis_is_dropped_in_turn(command, draft):
    run = command("drop", "bound", "--file", draft(BOUND), "--json")
    expected = dict.fromkeys(["above_one", "small", "nonzero"], "needed")
    assert (needs(run), run.status) == ({**expected, "positive": "redundant"}, 0)
    first, _, _, last = (hypothesis["counterexample"] for hypothesis in run.json["hypotheses"])
    x, y, z = (Fraction(first[name]) for name in "xyz")
    assert x > 0 and z != 0 and x * x <= y < 1
    assert last["z"] == "0"


def test_hypotheses_that_are_redundant_alone_can_be_needed_together(draft):
    path = draft("@claim\ndef c(x: Real) -> None: given(a=x > 1, b=2 * x > 2); show(x > 0)")
    assert [dropped.verdict for dropped in claims.drop("c", file=path)] == ["redundant"] * 2
    assert claims.drop("c", "a", "b", file=path)["a"].counterexample["x"] <= 0


def test_a_hypothesis_that_only_the_written_proof_needs_is_redundant(draft):
    path = draft("@claim\ndef c(x: Real) -> None: given(a=x > 0); show(x * x >= 0); assert x >= 0")
    assert claims.drop("c", file=path)["a"].verdict == "redundant"


def test_a_written_weakening_is_used(command, draft):
    path = draft("""
        @claim
        def c(x: Real) -> None:
            given(positive=x > 0)
            show(x > -1)

        @refuted(weakens=c, drops="positive")
        def weaker(x: Real) -> None:
            show(x > -1)
    """)
    (found,) = command("drop", "c", "--file", path, "--json").json["hypotheses"]
    assert (found["verdict"], found["shown_by"]) == ("needed", "weaker")


@pytest.mark.parametrize("conclusion", ["x > 1", "1 / (x - 1) != 0"])
def test_no_hypothesis_of_a_false_claim_is_called_needed(command, draft, conclusion):
    path = draft(f"@claim\ndef c(x: Real) -> None: given(a=x > 0); show({conclusion})")
    run = command("drop", "c", "--file", path, "--json")
    (found,) = run.json["hypotheses"]
    assert (run.status, found["verdict"], found["counterexample"]) == (1, "unknown", None)
    assert "fails with all its hypotheses" in found["notes"][0]


def test_drop_all_covers_the_true_claims_of_a_file(command, draft):
    run = command("drop", "all", "--file", draft(AUDITED), "--json")
    assert [claim["id"] for claim in run.json["claims"]] == ["mended"]


def test_a_misspelt_hypothesis_gets_the_nearest(command, draft):
    run = command("drop", "bound", "positve", "--file", draft(BOUND))
    assert run.status == 2 and "did you mean positive?" in run.err


def test_example_12_needs_three_of_its_four_hypotheses():
    found = {dropped.statement: dropped.verdict for dropped in claims.drop("example_12")}
    assert found.pop("a < 1/2") == "redundant"
    assert list(found.values()) == ["needed"] * 3


def test_the_audit_keeps_errors_apart_from_limits(command, draft):
    run = command("audit", draft(AUDITED), "--json")
    (pair,), (limit,) = run.json["corrections"], run.json["limits"]
    assert (pair["printed"], pair["corrected"], pair["error"]) == ("printed", "mended", True)
    assert (pair["removed"], pair["added"]) == (["given x > 0"], ["given x >= 1"])
    x = Fraction(pair["counterexample"]["x"])
    assert 0 < x < 1 and pair["quantities"]["table"] == [[str(x), "1"], [str(x * x), "1"]]
    assert (limit["id"], limit["limits"], run.status) == ("strictly", "mended", 0)
    errors, limits = command("audit", draft(AUDITED)).out.split("Limits:")
    assert "table =" in errors and "strictly" not in errors and "strictly" in limits


def test_the_audit_leads_with_its_errors_and_then_says_what_holds_instead(command, draft):
    out = command("audit", draft(AUDITED)).out
    order = ["1 error,", "draft, Lemma 1  printed  refuted  mended", "says", "that is,", "instead"]
    assert sorted(order, key=out.index) == order
    assert "- given x > 0" in out


def test_statements_that_share_no_line_are_not_compared_line_by_line(command, draft):
    other = """
    @claim(corrects=printed)
    def unlike(y: Real) -> None:
        show(y * y >= 0)
    """
    out = command("audit", "unlike", "--file", draft(AUDITED + other)).out
    assert "y·y ≥ 0" in out and "changed" not in out


@pytest.mark.parametrize(
    ("name", "corrections", "limits"), [("printed", 1, 0), ("mended", 1, 1), ("strictly", 0, 1)]
)
def test_an_audit_of_one_claim_gives_only_its_entries(command, draft, name, corrections, limits):
    found = command("audit", name, "--file", draft(AUDITED), "--json").json
    assert (len(found["corrections"]), len(found["limits"])) == (corrections, limits)
    assert found["uncorrected"] == []


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [('Lemma 1")', 'Lemma 1", standing="stand-in")', 0), ("positive=x > 0", "large=x > 2", 1)],
)
def test_no_author_is_blamed_for_our_stand_in_or_for_a_true_claim(command, draft, old, new, status):
    run = command("audit", draft(AUDITED.replace(old, new, 1)), "--json")
    assert (run.json["corrections"][0]["error"], run.status) == (False, status)


def test_show_gives_definitions_axioms_and_citations(command, draft):
    path = draft("""
        @definition
        def growth(x: Real) -> Real:
            return exp(x) - 1

        @cited(source="a book", reason="too long")
        def known(x: Real) -> None:
            show(log(1 + x * x) <= abs(x))

        @claim
        def c(x: Real) -> None:
            show(growth(x) >= x, log(1 + x * x) < abs(x) + 1 / 10**9)
            known(x)
    """)
    out = command("show", "c", "--file", path).out
    for part in ("growth(x) = exp(x) - 1", "Verdict: conditional", "exp_tangent", "known (a book)"):
        assert part in out
    code = command("show", "c", "--file", path, "--source").out
    assert "def growth" in code and "def known" in code and "def " not in out


def test_exported_queries_replay_on_z3_alone(command, draft, tmp_path):
    folder = tmp_path / "new" / "queries"
    assert command("show", "bound", "--file", draft(BOUND), "--smt2", folder).status == 0
    contexts = {path: z3.Context() for path in folder.glob("*.smt2")}
    answers = {z3.Z3_eval_smtlib2_string(c.ref(), path.read_text()) for path, c in contexts.items()}
    assert answers == {"unsat\n"}


def test_show_prints_latex_and_sympy(command, draft):
    path = draft(BOUND)
    assert r"\frac{y \, z}{z}" in command("show", "bound", "--file", path, "--latex").out
    assert "sympy.Symbol('x'" in command("show", "bound", "--file", path, "--sympy").out
    assert command("show", "bound", "--file", path, "--sympy", "--latex").status == 2


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import claims\nprint('once')\nprint(claims.prove('x*x >= 0').verdict)\n")
    run = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("once\nproved\n", "")
