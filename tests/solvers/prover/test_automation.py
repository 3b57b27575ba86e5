"""Each tactic proves a goal of its kind, and never the false neighbour of that goal."""

import math

import pytest

from certificates.kernel import rules
from certificates.language.normal import normal
from certificates.language.proofs import Claim, Place
from certificates.reading.files import read_text
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from solvers.prover import schedule
from solvers.prover.deciding import decide
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.outcomes import Job

LIBRARY = Catalogue().lemmas_for("goal")
POSITIVE = "all(a[i] > 0 for i in range(n))"
TOTAL = "sum(a[i] for i in range(n))"

# The hypotheses, the goal with a hole, what makes it true, what makes it false, and a word from
# the account of its proof. n and m are integers.
KINDS = {
    "lemma instances": (["x > 0", "y > 0"], "log(x*y) <= x + y - {}", "2", "2.001", "log_product"),
    "roots": (["x >= 0"], "{}*x**(1/3) <= x + 2", "3", "3.001", "power_as_exp"),
    "prime factors": ([], "log(12) == 2*log(2) + log({})", "3", "5", "log_product"),
    "monotone": (["x >= 0"], "log(1 + x) >= {}*x/(2 + x)", "2", "2.001", "derivative"),
    "convex": ([], "log(1 + exp(x)) <= log(2) + x/2 + x**2/{}", "8", "8.01", "derivative"),
    "irrational anchor": (["x > 0"], "x*log(x) >= -{}/exp(1)", "1", "0.999", "1/exp(1)"),
    "strict": (["x > {}"], "sinh(x) > x", "0", "-1", "derivative"),
    "refinement": (["x > 0"], "1 + log(x) <= {}*sqrt(x)", "1.22", "1.21", "intervals"),
    "absorbed logarithm": (
        ["c > 0", "x > 0", "x >= 2*c*log(c)"],
        "x >= {}*c*log(x)",
        "1",
        "1.5",
        "is least at",
    ),
    "high powers": (["1 < x < y"], "(x + 1)**30 < (y + 1)**{}", "41", "29", "high exponents"),
    "remainders": ([], "(n**5 - n) % {} == 0", "5", "4", "remainder"),
    "floors": (["x >= 2"], "floor(x) > {}*x", "2/3", "0.67", ""),
    "induction": (["n >= 0"], "(7**n - 1) % {} == 0", "6", "4", "induct"),
    "factorials": (["n >= 1"], "factorial(n) >= {}**(n - 1)", "2", "2.1", "induct"),
    "recurrence": (
        ["n >= 0", "all(a[i + 1] <= a[i]/2 for i in range(n))"],
        "a[n] <= a[0]/{}**n",
        "2",
        "3",
        "unroll",
    ),
    "recurrence with no power": (
        ["n >= 0", "0 <= a[0] <= 1/2", "all(0 <= a[i + 1] <= a[i] - a[i]**2 for i in range(n))"],
        "a[n] <= 1/(n + {})",
        "2",
        "2.1",
        "induct",
    ),
    "running total": (
        ["n >= 1", POSITIVE],
        f"sum(a[j]/sqrt(sum(a[i] for i in range(j + 1))) for j in range(n)) <= {{}}*sqrt({TOTAL})",
        "2",
        "1.2",
        "induct",
    ),
    "densities": (
        ["b > 0"],
        "exp(-abs(z - x)/b)/b <= exp({}*abs(x - y)/b)*exp(-abs(z - y)/b)/b",
        "1",
        "0.9",
        "exponents",
    ),
    "soft maximum": ([], "log(exp(x) + exp(y)) <= max(x, y) + log({})", "2", "1.99", "is least at"),
    "log of a sum": (
        ["n >= 1", "all(a[i] <= c for i in range(n))"],
        "log(sum(exp(a[i]) for i in range(n))) <= c + {}*log(n)",
        "1",
        "0.99",
        "take exp",
    ),
    "binomial row": (["n >= 0"], "comb(n, 3) == n*(n - 1)*(n - 2)/{}", "6", "3", ""),
    "binomial bound": (["n >= 0"], "comb(2*n, n) <= {}**n", "4", "3", "induct"),
    "Stirling": (["n >= 1"], "factorial(n) >= {}*(n/exp(1))**n", "2", "3", "factors by which"),
    "tangent of a power": (
        ["n >= 1", "0 < c < 1"],
        "sum(k**(c - 1) for k in range(1, n + 1)) <= {}*n**c/c",
        "1",
        "0.9",
        "differences",
    ),
    "Young": (
        ["x > 0", "y > 0", "p > 1", "q > 1", "1/p + 1/q == 1"],
        "{}*x*y <= x**p/p + y**q/q",
        "1",
        "1.01",
        "is least at",
    ),
    "weighted mean": (
        ["n >= 1", POSITIVE, f"{TOTAL} == 1"],
        "sum(a[i]*b[i] for i in range(n)) <= {}(b[i] for i in range(n))",
        "max",
        "min",
        "a multiple of the hypothesis",
    ),
    "descent": (
        ["n >= 1", "all(a[i + 1]**2 <= a[i]**2 - c*b[i] for i in range(n))", "c > 0"],
        "min(b[i] for i in range(n)) <= a[0]**2/({}*c*n)",
        "1",
        "1.1",
        "telescopes",
    ),
    "temperature": (
        ["n >= 1", "c > 0"],
        "c*log(sum(exp(a[i]/c) for i in range(n))) <= max(a[i] for i in range(n)) + {}*log(n)",
        "c",
        "1",
        "take exp",
    ),
    "means": (
        ["n >= 1", POSITIVE],
        f"{{}}*prod(a[i] for i in range(n)) <= ({TOTAL}/n)**n",
        "1",
        "1.01",
        "means",
    ),
    "discounted past": (
        ["n >= 0", "0 < c < 1"],
        "sum(c**(n - k) for k in range(1, n + 1)) <= {}/(1 - c)",
        "1",
        "0.99",
        "differences",
    ),
    "Chernoff": (["0 <= x <= 1"], "exp(x)/(1 + x)**(1 + x) <= exp(-x**2/{})", "3", "2.5", "log"),
    "inverse squares": (
        ["n >= 1"],
        "sum(1/k**2 for k in range(1, n + 1)) <= {}",
        "2",
        "1.6",
        "differences",
    ),
    "closed form": (["n >= 0"], "sum(k/2**k for k in range(n)) <= {}", "2", "1.99", "differences"),
    "exact sum": (["n >= 0"], "sum(2**k for k in range(n)) == 2**n - {}", "1", "2", "closed form"),
    "termwise": (
        [POSITIVE],
        f"sum(log(1 + a[i]) for i in range(n)) <= {{}}*{TOTAL}",
        "1",
        "0.99",
        "term by term",
    ),
    "linearity": (
        ["n >= 0"],
        f"sum(c*a[i] + 1 for i in range(n)) == c*{TOTAL} + n + {{}}",
        "0",
        "1",
        "",
    ),
    "exchange": (
        [],
        "sum(a[i + j] for i in range(n) for j in range(m)) == "
        "sum(a[i + j] for j in range(m) for i in range({}))",
        "n",
        "m",
        "",
    ),
    "Cauchy–Schwarz": (
        ["n >= 1", POSITIVE],
        f"{TOTAL}*sum(1/a[i] for i in range(n)) >= {{}}*n**2",
        "1",
        "1.001",
        "Cauchy",
    ),
    "Jensen": (
        ["n >= 1"],
        f"exp({TOTAL}/n) <= {{}}*sum(exp(a[i]) for i in range(n))/n",
        "1",
        "0.999",
        "held fixed",
    ),
    "maxima": (["n >= 1"], f"{TOTAL} <= n*{{}}(a[i] for i in range(n))", "max", "min", ""),
}


def stated(given, goal):
    words = set(" ".join([*given, goal]).translate(str.maketrans("()*+-/[],%", " " * 10)).split())
    return read_typed(goal, given, sorted(words & {"n", "m"}))


def decided(given, goal, seconds):
    claim = Claim("goal", "claim", stated(given, goal), Place("goal", 1))
    return decide(Job(claim, LIBRARY, seconds))


def by_tactics(statement, effort):
    """With no search and no deadline, so that None means that every tactic has failed."""
    goal = Goal(normal(statement.conclusion)).knowing(rules.assume(normal(statement.premise)))
    return Prover(LIBRARY, math.inf, schedule.prove).prove(goal, effort)


def filled(kind, value):
    given, goal = KINDS[kind][:2]
    return [hypothesis.format(value) for hypothesis in given], goal.format(value)


@pytest.mark.parametrize("kind", KINDS)
def test_a_true_goal_is_proved_with_an_account(kind):
    outcome = decided(*filled(kind, KINDS[kind][2]), seconds=120)
    assert outcome.verdict == "proved"
    assert outcome.method and KINDS[kind][4] in " ".join(outcome.method)


@pytest.mark.parametrize("kind", KINDS)
def test_its_false_neighbour_is_refuted(kind):
    assert decided(*filled(kind, KINDS[kind][3]), seconds=120).verdict == "refuted"


@pytest.mark.parametrize("kind", KINDS)
def test_the_quick_tactics_all_fail_on_the_false_neighbour(kind):
    assert by_tactics(stated(*filled(kind, KINDS[kind][3])), Effort.SIDE) is None


def test_hypotheses_that_only_calculus_can_contradict_are_vacuous():
    outcome = decided(["x > 0", "y > 1", "log(1 + x) < 2*x/(2 + x)"], "x + y > 0", seconds=120)
    assert (outcome.verdict, outcome.contradictory) == ("vacuous", ("h1", "h3"))


def test_the_order_of_the_hypotheses_does_not_matter():
    given = ["log(log(x)) > 0", "log(x) > 0", "x > 0"]
    assert {decided(order, "x > 2", 120).verdict for order in (given, given[::-1])} == {"proved"}


def test_a_proof_rests_only_on_the_lemmas_that_it_needs():
    outcome = decided(["x > 0", "y > 0"], "exp(x) + exp(y) + log(x) < x + exp(x) + exp(y)", 120)
    assert outcome.verdict == "proved"
    assert 1 <= len(outcome.award.lemmas) <= 2


@pytest.mark.parametrize("summand", ["(a[i] if on[i] else 0)", "a[f[i] % len(a)]*f[i]"])
def test_entries_that_are_no_real_numbers_do_not_stop_the_tactics(summand):
    (claim,) = read_text(
        "file",
        f"""
@claim
def c(a: list[Real], on: list[bool], f: list[int]) -> None:
    given(alike=len(a) == len(on) == len(f))
    show(sum({summand} for i in range(len(a))) <= sum(f[i] for i in range(len(a)))**2)
""",
    ).claims
    assert by_tactics(claim.statement, Effort.STEP) is None
