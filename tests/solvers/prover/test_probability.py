"""Steps about expectations are proved on every probability space, and their neighbours refuted."""

import math
import re

import pytest

from certificates.kernel import rules
from certificates.language.normal import normal
from certificates.language.proofs import Claim, Place
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from solvers.keeping.keeper import settled
from solvers.prover import schedule
from solvers.prover.deciding import decide
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.outcomes import Job
from solvers.prover.tactics.probability.expectations import by_expectations

LIBRARY = Catalogue().lemmas_for("goal")
EACH = "for i in range(n)"
TOTAL, APART = f"sum(X[i] {EACH})", f"independent(X[i] {EACH})"

# The goal and then the hypotheses, with a hole; what makes it true; what makes it false.
STEPS = {
    "linearity": ("Var(a*X + b) == a**{}*Var(X)", "2", "1"),
    "a long sum": (f"E({TOTAL}) == {{}}*m; n >= 0; all(E(X[i]) == m {EACH})", "n", "1"),
    "events": ("P(A or B) == P(A) + P(B) {} P(A and B)", "-", "+"),
    "bounds on events": ("P(not A and not B) >= 1 - {}*d; P(A) <= d; P(B) <= d", "2", "1"),
    "union bound": (f"P(any(A[i] {EACH})) <= {{}}*d; n >= 0; all(P(A[i]) <= d {EACH})", "n", "1"),
    "conditioning": ("E(X, given=X >= t) {} t; P(X >= t) > 0", ">=", "<="),
    "Markov": ("P(X >= t) <= m/t; t > 0; E(X) <= m; X >= {}", "0", "-1"),
    "Chebyshev": ("P(abs(X - E(X)) >= t) <= Var(X)/t**{}; t > 0", "2", "1"),
    "a range": ("Var(X) <= (b - a)**2/{}; a <= X <= b", "4", "5"),
    "a bound on the variance": (
        "P(X - E(X) >= t) <= v/(v + {}*t**2); t > 0; Var(X) <= v",
        "1",
        "2",
    ),
    "Markov from above": ("P(X > 1) >= {}/3; X <= 4; E(X) == 2", "1", "2"),
    "a median": ("(E(X) - m)**2 <= Var(X)/{}; P(X >= m) >= 1/2; P(X <= m) >= 1/2", "1", "2"),
    "a second copy": ("E(abs(X)) <= E(abs(X + Y)); E(Y) == 0; {}", "independent(X, Y)", "Y <= 1"),
    "one exponential moment": (
        f"E(max(X[i] {EACH})) <= {{}}*log(n) + 1; n >= 1; all(E(exp(X[i])) <= exp(1) {EACH})",
        "1",
        "0",
    ),
    "some independent event": (
        f"P(any(A[i] {EACH})) {{}} 1 - exp(-sum(P(A[i]) {EACH})); independent(A[i] {EACH})",
        ">=",
        "<=",
    ),
    "two values": ("Var(X) == p*(1 - p); almost_surely(X == 0 or X == {}); E(X) == p", "1", "2"),
    "Cauchy–Schwarz": ("Cov(X, Y)**2 {} Var(X)*Var(Y)", "<=", ">="),
    "Jensen": ("E(log(X)) {} log(E(X)); X > 0", "<=", ">="),
    "factoring": ("E(X**2*Y) == E(X**2)*E(Y); {}", "independent(X, Y)", "Cov(X, Y) == 0"),
    "variance of a sum": (
        f"Var({TOTAL}) == sum(Var(X[i]) {EACH}) <= n/{{}}; n >= 0; {APART};"
        f"all(0 <= X[i] <= 1 {EACH})",
        "4",
        "5",
    ),
    "exponential moments": (
        f"E(exp(s*{TOTAL})) == {{}}(E(exp(s*X[i])) {EACH}); {APART}",
        "prod",
        "sum",
    ),
    "Hoeffding's lemma": ("E(exp(s*X)) <= exp(s**2/2); abs(X) <= 1; E(X) {} 0", "==", ">="),
    "Hoeffding's inequality": (
        f"P({TOTAL}/n - m >= t) <= exp(-{{}}*n*t**2); n >= 1; t > 0; {APART};"
        f"all(0 <= X[i] <= 1 and E(X[i]) == m {EACH})",
        "2",
        "3",
    ),
    "a union, then Markov": (
        f"P(max(X[i] {EACH}) >= 2) <= n/{{}}; n >= 1; all(E(X[i]**2) <= 1 {EACH})",
        "4",
        "5",
    ),
    "a sum with a large term": (
        f"P({TOTAL} > {{}}*t) <= n*d; n >= 1; all(P(X[i] > t) <= d {EACH})",
        "n",
        "0",
    ),
    "a tail's share of the mean": (
        "E(abs(X)*indicator(abs(X) > b)) <= c/b**{}; b > 0; E(abs(X)**3) <= c",
        "2",
        "3",
    ),
    "Hölder with bounds": ("E(X**2) <= {}; E(abs(X)) <= 1; E(X**4) <= 8", "2", "1.5"),
    "Cauchy–Schwarz on an event": ("P(X > 1) >= 1/{}; E(X) == 2; E(X**2) <= 8", "8", "1.5"),
    "a parabola above exp": ("E(exp(-X)) <= exp(E(X**2)/{} - E(X)); X >= 0", "2", "9"),
    "Chernoff's method": (
        "P(X >= 3) <= exp(-{}); X <= 3; E(X) == 0; E(X**2) <= 1",
        "1",
        "9",
    ),
    "a mean size": (
        f"E(max(X[i] {EACH})) <= sqrt(n)/{{}}; n >= 1; all(E(X[i]**2) <= 1 {EACH})",
        "1",
        "2",
    ),
    "Minkowski": ("sqrt(E((X - Y)**2)) <= sqrt(E(X**2)) {} sqrt(E(Y**2))", "+", "-"),
    "a contraction": ("Var(min(X, 1)) <= Var(X)/{}", "1", "2"),
    "a change of measure": (
        "E(Y*X) <= E(Y*log(Y)) + {}; Y > 0; E(Y) == 1; E(exp(X)) <= exp(1)",
        "1",
        "0",
    ),
    "random vectors": ("E(norm(U - E(U))**2) == E(norm(U)**2) {} norm(E(U))**2", "-", "+"),
}


def statement(text):
    goal, *given = text.split(";")
    names = set(re.findall(r"\w+", text))
    letters = {"ints": "n", "random": "UXYZ", "events": "AB", "vectors": "U"}
    return read_typed(goal, given, **{kind: sorted(names & set(s)) for kind, s in letters.items()})


def job(text, **more):
    return Job(Claim("goal", "claim", statement(text), Place("goal", 1)), LIBRARY, **more)


def tactic(text, effort=Effort.STEP):
    read = statement(text)
    goal = Goal(normal(read.conclusion)).knowing(rules.assume(read.premise))
    return by_expectations(Prover(LIBRARY, math.inf, schedule.prove), goal, effort)


@pytest.mark.parametrize("kind", STEPS)
def test_a_true_step_is_proved_and_its_neighbour_refuted(kind):
    text, true, false = STEPS[kind]
    assert decide(job(text.format(true))).verdict == "proved"
    assert decide(job(text.format(false), lane="search")).verdict == "refuted"


@pytest.mark.parametrize(
    ("text", "true", "false"),
    [
        ("integrable(X**{}); integrable(X**2)", "1", "3"),
        ("integrable(X*Y); integrable(X**{0}); integrable(Y**{0})", "2", "1"),
        ("integrable(X**2); integrable((X - {})**2)", "c", "Y"),
        ("integrable(exp(s*X)); {} <= X <= b", "a", "Y"),
        ("independent(exp(X), Y*{}); independent(X, Y, Z)", "Z", "X"),
        ("independent(X, {}); independent(X, Y); independent(X, Z)", "Y**2", "Y + Z"),
        (
            f"independent({TOTAL}, X[{{}}]); n > 0; independent(X[i] for i in range(n + 1))",
            "n",
            "0",
        ),
    ],
)
def test_only_what_follows_is_found_integrable_or_independent(text, true, false):
    assert tactic(text.format(true), Effort.SIDE)
    assert tactic(text.format(false), Effort.SIDE) is None


def test_a_product_with_a_sum_is_given_up_if_nothing_makes_it_integrable():
    text = f"integrable({TOTAL}*indicator({TOTAL} > t)); n >= 1{{}}"
    assert tactic(text.format(f"; all(integrable(X[i]) {EACH})"), Effort.SIDE)
    assert tactic(text.format(""), Effort.SIDE) is None


def test_a_tail_that_never_ends_is_no_contradiction():
    read = statement("1 == 0; all(P(X >= t) > 0 for t in every(Real))")
    goal = Goal(normal(read.conclusion)).knowing(rules.assume(read.premise))
    assert Prover(LIBRARY, math.inf, schedule.prove).prove(goal, Effort.STEP) is None


@pytest.mark.parametrize("text", ["any(abs(X) <= c for c in every(Real))", "integrable(X)"])
def test_what_holds_only_of_finite_distributions_is_not_proved(text):
    goal = Goal(normal(statement(text).conclusion))
    assert Prover(LIBRARY, math.inf, schedule.prove).prove(goal, Effort.STEP) is None


@pytest.mark.parametrize(
    ("text", "outcomes"),
    [
        ("independent(X, Y, Z); independent(X, Y); independent(Y, Z); independent(X, Z)", 4),
        ("independent(X, Y); Cov(X, Y) == 0", 3),
        (f"Var({TOTAL}) == 1; n >= 1; {APART}; all(Var(X[i]) == 1 {EACH})", 4),
        ("P(X >= t) <= exp(-t**2/2); t > 0; E(X) == 0; Var(X) == 1", 2),
    ],
)
def test_a_counterexample_meets_hypotheses_of_independence_and_moments(text, outcomes):
    outcome = decide(job(text, lane="search"))
    assert outcome.verdict == "refuted"
    assert len(outcome.counterexample["probabilities"].args) == outcomes


def test_a_proof_replays_with_no_solver():
    text = STEPS["factoring"][0].format("independent(X, Y)")
    kept = settled(job(text, keep="trimmed")).certificate
    again = settled(job(text, kept=kept))
    assert (again.verdict, again.by_solver) == ("proved", 0) and again.certified
