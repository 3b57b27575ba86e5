"""`prove` on the kinds of input that other tools have been reported to get wrong."""

import subprocess
import sys
import time
from fractions import Fraction

import psutil
import pytest

import claims
from claims.commands import proving
from solvers.pool.runner import Pool

STATUS = {"proved": 0, "refuted": 1, "ill-defined": 1, "vacuous": 1}
CASES = [
    # A term with no value is never given one, and never cancelled away.
    ("ill-defined", "(1/w)*0 < 1"),
    ("ill-defined", "a < b + 9", "--given", "a/(b + 1) == 1"),
    ("ill-defined", "(t + 1)/(t + 1) > 0"),
    ("proved", "(t + 1)/(t + 1) > 0", "--given", "t != -1"),
    ("ill-defined", "sqrt(w - 1)*sqrt(w - 1) == w - 1"),
    ("ill-defined", "log(w) <= log(w)"),
    ("ill-defined", "0**-1 >= 0"),
    ("ill-defined", "(-8)**(1/3) < 0"),
    ("ill-defined", "log(5, b) != 0", "--given", "b > 0"),
    ("ill-defined", "k % j < abs(j) + 1", "--int", "j,k"),
    ("ill-defined", "sum(1/(i - 2) for i in range(4)) < 9"),
    ("ill-defined", "a[-1] == a[-1]"),
    # Division and decimals are exact.
    ("refuted", "3/k == 0", "--int", "k", "--given", "k > 3"),
    ("proved", "3*(k/3) == k", "--int", "k"),
    ("proved", "k <= 2", "--int", "k", "--given", "k <= 2.75"),
    ("refuted", "k <= 2", "--given", "k <= 2.75"),
    ("proved", "0.7 + 0.1 == 0.8 and w - 2e-30 < w"),
    ("refuted", "1/7 == 0.14285714285714285"),
    ("proved", "sqrt(10**30 - 1) < 10**15"),
    ("proved", "(sqrt(2) - 1)**2 == 3 - 2*sqrt(2)"),
    ("proved", "7**50 + 1 > 7**50 and log(81, 3) == 4"),
    ("proved", "-7 // 2 == -4 and -7 % 2 == 1 and 9 % -4 == -3"),
    # Powers.
    ("proved", "(w - w)**0 == 1"),
    ("proved", "w**-4 > 0", "--given", "w != 0"),
    ("proved", "(w*w + 1)**0.5 >= w"),
    ("refuted", "3**k > k**3", "--nat", "k"),
    # Witnesses that are irrational, or hard to guess.
    ("refuted", "w > 1.5", "--given", "w*w == 2", "--given", "w > 0"),
    ("refuted", "i*j != 323", "--int", "i", "--int", "j", "--given", "1 < i < j < 50"),
    # Contradictory hypotheses prove nothing.
    ("vacuous", "w == 1", "--given", "w < 0", "--given", "w > 2"),
    ("vacuous", "k == 9", "--int", "k", "--given", "0 < k < 1"),
    # Any name is a variable.
    ("refuted", "E > 1 or I*I < 0"),
    ("proved", "N*N + S*S + gamma**2 + lambda**2 >= 0"),
    ("proved", "μ*μ >= μ", "--int", "μ"),
    ("refuted", "ℓ == l"),
    # What people type and paste.
    ("proved", "1 + 3*w^2 > 0 and 2^3 = 8"),
    ("proved", "w² − w·v ≥ 0", "--given", "w ≠ 0", "--given=v×w ≤ 0"),
    ("proved", "-w**2 < 1"),
    ("proved", "--given", "-w > 0", "-w*w*w > 0"),
    ("proved", "--w == w"),
    ("refuted", "--", "-w == w"),
    ("proved", "w**3 < w", "--given", "0 < w < 1"),
    # An empty range is empty.
    ("proved", "sum(i for i in range(5, 1)) == 0 and prod(i for i in range(5, 1)) == 1"),
    ("refuted", "sum(2 for i in range(k)) == 2*k", "--int", "k"),
    ("proved", "sum(2 for i in range(k)) == 2*k", "--nat", "k"),
]


@pytest.mark.parametrize("case", CASES, ids=" ".join)
def test_the_verdict_is_right(command, case):
    run = command("prove", "--json", "--timeout", 60, *case[1:])
    assert (run.json["verdict"], run.status) == (case[0], STATUS[case[0]])


@pytest.mark.parametrize(
    ("arguments", "way_out"),
    [
        (["2w > w"], "2*w"),
        (["w(w - 1) > 0"], "w"),
        (["open('f') == 1"], "not in the notation"),
        (["(1).real == 1"], "goal"),
        (["sum(i for i in range(1/2)) == 0"], "int"),
        (["(" * 300 + "w" + ")" * 300 + " > 0"], "nested"),
        (["1" * 200_000 + " > 0"], "digits"),
        (["w + 1"], "goal"),
        ([""], "goal"),
        ([], "one goal"),
        (["w", ">", "0"], "in quotes"),
        (["w > 0", "--gven", "w > 1"], "did you mean --given?"),
        (["w > 0", "--given"], "needs a value"),
        (["w > 0", "--timeout", "soon"], "seconds"),
        (["w > 0", "--timeout", "-1"], "above 0"),
        (["w > 0", "--int", "k"], "no formula has"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_is_refused_with_a_way_out(command, arguments, way_out):
    run = command("prove", *arguments, "--json")
    assert run.status == 2 and way_out in run.json["error"]


@pytest.mark.parametrize("goal", ["8**8**8**8 > 1", "2**(1/10**50) > 1"])
def test_a_huge_number_is_not_refuted_and_does_not_crash(command, goal):
    run = command("prove", goal, "--timeout", 2)
    assert run.status in (0, 2, 3) and "internal" not in run.err


def test_a_true_statement_beyond_the_prover_is_unknown(command):
    given = ["--int", "a,b,c", "--given", "a*b*c != 0"]
    run = command("prove", "a**5 + b**5 != c**5", *given, "--timeout", 1, "--json")
    assert (run.json["verdict"], run.status) == ("unknown", 3)


def test_a_counterexample_is_exact(command):
    found = command("prove", "w*w >= w/3", "--json").json["counterexample"]
    assert 0 < Fraction(found["w"]) < Fraction(1, 3)


@pytest.mark.parametrize(
    ("arguments", "repair"),
    [
        (["w**3 >= 0"], "w >= 0"),
        (["w*w > 0"], "w != 0"),
        (["w*w <= w", "--given", "w >= 0"], "w <= 1"),
        (["w < 5 and w != 1/2", "--given", "w > 0"], None),
        (["2*w == w", "--given", "w >= 0"], None),
        (["w**3 >= 0", "--given", "w*w < 1/10**8"], "w >= 0"),
        (["n*n <= n", "--nat", "n"], None),
        (["n**3 <= n*n", "--int", "n"], "n <= 1"),
    ],
)
def test_a_repair_is_proved_and_leaves_something(command, monkeypatch, arguments, repair):
    for budget in ("_SECONDS", "_SECONDS_EACH", "_SAMPLING_SECONDS"):
        monkeypatch.setattr(f"claims.commands.repairs.{budget}", 20)
    assert command("prove", *arguments, "--timeout", 60, "--json").json["repair"] == repair


def test_the_letter_e_is_explained_unless_proved(command):
    assert "exp(1)" in command("prove", "e > 2").out
    assert "exp(1)" not in command("prove", "e*e >= 0").out


@pytest.mark.parametrize(
    ("script", "absent"),
    [
        ("import claims, claims.notation", "z3 sympy typer numpy"),
        ("from claims.cli import _status; _status(['prove', 'w > w - 1'])", "typer rich sympy"),
    ],
)
def test_start_up_imports_nothing_heavy(script, absent):
    report = f"\nimport sys; print(sorted(sys.modules.keys() & {absent.split()}))"
    run = subprocess.run([sys.executable, "-c", script + report], capture_output=True, text=True)
    assert run.stdout.splitlines()[-1] == "[]"


def test_a_quick_proof_and_its_lemmas_wait_for_no_second_worker(monkeypatch):
    monkeypatch.setattr(proving, "_HEAD_START", 60)
    before = len(psutil.Process().children())
    with Pool(2) as pool:
        result = proving.prove(
            proving.Typed("log(w) < exp(w)", "w > 0"), 120, pool, time.monotonic()
        )
        assert len(psutil.Process().children()) == before + 1
    assert result.verdict == "proved" and len(result.uses) > 1


@pytest.mark.parametrize(("power", "verdict"), [(17, "proved"), (1, "refuted")])
def test_a_goal_with_high_powers_gets_the_library_from_the_start(power, verdict):
    goal = f"(1 + x**2)/(2 + y)**{power} < (2 + y**2)/(2 + x)**10"
    assert claims.prove(goal, ["0 < x < y"], timeout=60).verdict == verdict
