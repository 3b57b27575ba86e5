"""Limits, orders of growth, series and suprema are decided, and what diverges gets no value."""

import pytest

from certificates.language.proofs import Claim, Place
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from solvers.prover.deciding import decide
from solvers.prover.outcomes import Job

LIBRARY = Catalogue().lemmas_for("goal")
WORDS = {
    "N_UP": "for n in towards(infinity, int)",
    "X_UP": "for x in towards(infinity)",
    "X_0": "for x in towards(0)",
    "K_ALL": "for k in range(1, infinity)",
}

# The goal and then the hypotheses, with a hole; what makes it true; what makes it false.
STEPS = {
    "a quotient": ("limit((3*x + sin(x))/x X_UP) == {}", "3", "4"),
    "a parameter": ("limit(c**n N_UP) == 0; 0 < c {} 1", "<", "<="),
    "compound interest": ("limit((1 + a/n)**n N_UP) == exp({})", "a", "1"),
    "one side": ("limit(abs(x)/x for x in {}(0)) == 1", "from_above", "from_below"),
    "a floor beside a jump": ("limit(floor(cos(x)) X_0) == {}", "0", "1"),
    "growth": ("tends_to((x - {}*log(x) X_UP), infinity)", "9", "x"),
    "eventually": ("eventually(log(x)**9 {} sqrt(x) X_UP)", "<", ">"),
    "a remainder": ("eventually(log(1 + x) == x + {}(x**2) for x in from_above(0))", "O", "o"),
    "a factorial": ("eventually(log(factorial(n)) == n*log(n) + {}(n) N_UP)", "O", "o"),
    "a long sum": ("eventually(sum(1/k for k in range(1, n)) == O({}) N_UP)", "log(n)", "1"),
    "terms that move": ("eventually(sum(sqrt(n/k) for k in range(1, n)) == {}(n) N_UP)", "O", "o"),
    "any function": ("eventually(O(log(n)**2) == o({}) N_UP)", "n", "log(n)"),
    "a squeeze": (
        "tends_to((a[n] N_UP), 0); all({} <= a[k] <= 1/k for k in every(int) if k >= 1)",
        "0",
        "-1",
    ),
    "a geometric series": ("sum(q**k K_ALL) == {}/(1 - q); 0 < q < 1", "q", "1"),
    "partial fractions": ("sum(1/(k*(k + 2)) K_ALL) == {}", "3/4", "1"),
    "Euler's sum": ("sum(1/k**2 K_ALL) == pi**2/{}", "6", "8"),
    "the exponential series": ("sum(x**k/factorial(k) K_ALL) == exp(x) - {}; x > 0", "1", "0"),
    "a bound on a series": ("sum(1/k**3 K_ALL) <= {}", "3/2", "9/8"),
    "a supremum": ("sup(x*(1 - x) for x in every(Real)) == {}", "1/4", "1/2"),
    "an infimum not taken": ("inf(1/x for x in every(Real) if x > 0) {} 0", "==", ">"),
}


def outcome(text):
    for word, meaning in WORDS.items():
        text = text.replace(word, meaning)
    goal, *given = text.split(";")
    claim = Claim("goal", "claim", read_typed(goal, given), Place("goal", 1))
    return decide(Job(claim, LIBRARY, seconds=600))


@pytest.mark.parametrize("kind", STEPS)
def test_a_true_step_is_proved_and_its_neighbour_refuted(kind):
    text, true, false = STEPS[kind]
    verdicts = outcome(text.format(true)).verdict, outcome(text.format(false)).verdict
    assert verdicts == ("proved", "refuted")


@pytest.mark.parametrize(
    ("goal", "why"),
    [
        ("sum(1/k K_ALL) >= 0", "tends to infinity"),
        ("sum((-1)**k K_ALL) <= 1", "oscillates"),
        ("limit(cos(x) X_UP) <= 1", "oscillates"),
        ("limit(abs(x)/x X_0) <= 1", "from below, abs(x)/x tends to -1"),
    ],
)
def test_what_diverges_has_no_value_and_the_reason_is_given(goal, why):
    found = outcome(goal)
    assert found.verdict == "ill-defined"
    assert found.undefined.op == "limit"
    assert why in " ".join(found.notes)


def test_an_unbounded_set_has_no_supremum():
    found = outcome("sup(log(x) for x in every(Real) if x > 0) <= 100")
    assert (found.verdict, found.undefined.op) == ("ill-defined", "supremum")
