"""Each form of step proves what it should, and its false neighbour proves nothing."""

import pytest

from certificates.reading.files import read_text
from solvers.prover.deciding import decide
from solvers.prover.outcomes import Job

ABOVE = """
@cited
def grows(h: Callable[[int], Real], k: int):
    given(large=k >= 2)
    show(h(k) > 1)

@cited
def above(t: Real):
    s: Real = exists()
    show(s > t)
"""


def decided(signature, lines):
    body = "\n".join(f"    {line}" for line in lines.strip("\n").splitlines())
    kind = "refuted" if "counterexample" in lines else "claim"
    claim = read_text("proof", f"{ABOVE}\n@{kind}\ndef c({signature}):\n{body}").claims[-1]
    return decide(Job(claim, (), 20))


# The signature; the proof; what to replace to spoil it; and the line that is then reported.
PROOFS = {
    "chain": (
        "x: Real",
        "given(h=x > 1)\nshow(x*x > 1)\nassert 1 < x <= x*x",
        ("x <= x*x", "x*x <= x"),
        "assert 1 < x*x <= x",
    ),
    "chain that ends a loop": (
        "a: Sequence, n: int",
        "given(h=all(a[i] > 1 for i in range(n)), some=n > 0)\nshow(a[0] > 1)\n"
        "for i in range(n):\n    assert 1 < a[i] <= a[i]**2",
        ("a[i] <= a[i]**2", "a[i]**2 <= a[i]"),
        "assert 1 < a[i]**2 <= a[i]",
    ),
    "instance at 0": (
        "k: int",
        "given(h=all(w*k + k > 0 for w in every(int) if w >= 0))\nshow(k >= 0)\nassert k >= 1",
        ("k >= 1", "k >= 2"),
        "assert k >= 2",
    ),
    "abbreviations": (
        "x: Real",
        "show(x*x >= 0)\nt = x - 1\ndef d(s: Real) -> Real: return s + 1\nassert d(t) == x",
        ("s + 1", "s + 2"),
        "assert d(t) == x",
    ),
    "lemma": (
        "n: int",
        "given(h=n >= 2)\nshow(n > 0)\ngrows(lambda i: i, n)",
        ("n >= 2", "n >= 1"),
        "grows(lambda i: i, n)",
    ),
    "witness of a lemma": (
        "x: Real",
        "y: Real = exists()\nshow(y > x)\nz = above(x)\nreturn z",
        ("above(x)", "above(x - 1)"),
        "return z",
    ),
    "choose": (
        "n: int",
        "given(h=n >= 1)\nshow(n > 0)\nassert 0 in range(n)\n"
        "j = choose(j for j in range(n) if j == 0)\nassert j < n",
        ("j == 0", "j == n"),
        "j = choose(j for j in range(n) if j == n)",
    ),
    "for": (
        "n: int",
        "show(all(i < n for i in range(n)))\nfor i in range(n):\n    assert i + 1 <= n",
        ("i + 1", "i + 2"),
        "assert i + 2 <= n",
    ),
    "for over maps": (
        "n: int",
        "given(h=n > 0)\nshow(all(t[0] < 2 for t in maps(n, 2)))\n"
        "for t in maps(n, 2):\n    assert t[0] <= 1",
        ("t[0] <= 1", "t[n] <= 1"),
        "assert t[n] <= 1",
    ),
    "a loop's index is not known to exist": (
        "n: int",
        "show(n*n >= 0)\nfor i in range(n):\n    assert n > 0\nassert n*n >= 0",
        ("assert n*n >= 0", "assert n >= 0"),
        "assert n >= 0",
    ),
    "base of an induction": (
        "n: int",
        "given(h=n >= 0)\nshow(sum(1 for i in range(n)) == n)\nfor k in range(n):\n"
        '    invariant(sum(1 for i in range(k)) == k)\n    axiom("sum_step", lambda i: 1, 0, k)',
        ("== k)", "== k + 1)"),
        "for k in range(n):",
    ),
    "step of an induction": (
        "n: int",
        "given(h=n >= 0)\nshow(n*n >= n)\nfor k in range(n):\n    invariant(k*k >= k)",
        ("k*k >= k", "k*k <= k"),
        "for k in range(n):",
    ),
    "an induction does not run backwards": (
        "n: int",
        "show(n*n >= 0)\nfor k in range(n):\n    invariant(k >= 0)\nassert n*n >= 0",
        ("assert n*n >= 0", "assert n >= 0"),
        "assert n >= 0",
    ),
    "proving": (
        "x: Real",
        "show(x*x + 1 > 0)\nwith proving(x*x >= 0):\n    assert x*x == abs(x)**2",
        ("x*x >= 0", "x*x > 0"),
        "with proving(x*x > 0):",
    ),
    "cases": (
        "x: Real",
        "show(abs(x) >= x)\nif x > 0:\n    assert abs(x) == x\nelse:\n    assert abs(x) == -x\n"
        "assert abs(x) >= 0",
        ("assert abs(x) >= 0", "assert abs(x) == x + 0"),
        "assert abs(x) == x + 0",
    ),
    "returns in cases": (
        "x: Real",
        "y: Real = exists()\nshow(y >= 0, y*y == x*x)\nif x > 0:\n    return x\nreturn -x",
        ("return -x", "return x + 0"),
        "return x + 0",
    ),
    "mean value": (
        "x: Real",
        "given(h=x > 1)\nshow(log(x) < x - 1)\nz = mean_value(lambda t: log(t), 1, x)",
        ("log(t), 1", "log(t), 0"),
        "z = mean_value(lambda t: log(t), 0, x)",
    ),
    "no mean value across a pole": (
        "x: Real",
        "given(h=x > 1)\nshow(1/x < 1)\nz = mean_value(lambda t: 1/t, 1, x)",
        ("1/t, 1", "1/t, -1"),
        "z = mean_value(lambda t: 1/t, -1, x)",
    ),
    "no fundamental theorem across a pole": (
        "x: Real",
        "given(h=x > 1)\nshow(1/x < 1)\nfundamental(lambda t: 1/t, 1, x)",
        ("1/t, 1", "1/t, -1"),
        "fundamental(lambda t: 1/t, -1, x)",
    ),
    "a function of every table": (
        "x: Real",
        "show(x*x >= 0)\ndef G(f: list[int]) -> int:\n    return f[0]\n"
        "assert all(G(f) == f[0] for f in every(list[int]) if len(f) > 0)",
        ("len(f) > 0", "len(f) >= 0"),
        "assert all(G(f) == f[0] for f in every(list[int]) if len(f) >= 0)",
    ),
    "axiom": (
        "x: Real",
        'given(h=x > 0)\nshow(exp(log(x)) == x)\naxiom("exp_of_log", x)',
        ('log", x', 'log", x - 1'),
        'axiom("exp_of_log", x - 1)',
    ),
}


@pytest.mark.parametrize("form", PROOFS)
def test_a_right_proof_is_accepted(form):
    outcome = decided(*PROOFS[form][:2])
    assert (outcome.verdict, outcome.award and outcome.award.title) == ("proved", "proved")


@pytest.mark.parametrize("form", PROOFS)
def test_a_wrong_step_is_reported_and_proves_nothing_even_of_a_true_claim(form):
    signature, proof, (right, wrong), line = PROOFS[form]
    assert proof.count(right) == 1
    outcome = decided(signature, proof.replace(right, wrong))
    assert (outcome.verdict, outcome.award) == ("unknown", None)
    assert outcome.stuck[0].line == line


@pytest.mark.parametrize("curve", ["abs(t)", "floor(t)"])
def test_the_mean_value_step_refuses_a_corner_and_a_jump(curve):
    outcome = decided("x: Real", f"show(x*x >= 0)\nz = mean_value(lambda t: {curve}, -1, 1)")
    assert outcome.verdict == "unknown" and "cannot differentiate" in outcome.stuck[0].problem


def test_right_steps_do_not_prove_a_false_or_undefined_conclusion():
    assert decided("x: Real", "show(x*x > 0)\nassert x*x >= 0").verdict == "refuted"
    assert decided("x: Real", "show(1/x == 1/x)\nassert x*x >= 0").verdict == "ill-defined"


def test_a_lemma_may_serve_only_to_give_the_conclusion_a_value():
    lines = "show(log(h(2)) == log(h(2)))\ngrows(h, 2)"
    outcome = decided("h: Callable[[int], Real]", lines)
    assert outcome.verdict == "proved" and [each.id for each in outcome.award.lemmas] == ["grows"]


def test_a_proof_records_the_lemma_that_it_calls():
    assert [lemma.id for lemma in decided(*PROOFS["witness of a lemma"][:2]).award.lemmas] == [
        "above"
    ]


def test_the_steps_of_a_refutation_must_defeat_every_witness():
    proof = "y: Real = exists()\nshow(y*y < x)\ncounterexample(x={})\nassert y*y >= x"
    assert decided("x: Real", proof.format(0)).verdict == "refuted"
    true = "given(h=x > 0)\n" + proof.format(1)
    assert decided("x: Real", true).verdict == "unknown"


def stuck_after(steps):
    return decided("a: Sequence, n: int", f"show(n*n >= 0)\n{steps}\nassert n >= 0").stuck[0]


def test_a_loop_keeps_every_link_of_its_last_chain():
    (kept,) = stuck_after("for i in range(n):\n    assert a[i] - 1 < a[i] < a[i] + 1").known
    assert "a[i] - 1 < a[i]" in kept and "a[i] < a[i] + 1" in kept


def test_a_message_shows_a_lambda_worked_out():
    assert stuck_after("grows(lambda i: i + n*n, 2)").known == ("2 + n*n > 1",)
