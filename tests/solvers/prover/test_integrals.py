"""Integrals get their values and bounds, and one that does not exist never gets a value."""

import pytest

from certificates.language.proofs import Claim, Place
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from solvers.prover.deciding import decide
from solvers.prover.outcomes import Job

LIBRARY = Catalogue().lemmas_for("goal")

# The goal and then the hypotheses, with a hole; what makes it true; what makes it false.
STEPS = {
    "a closed form": ("integral(lambda t: 1/(1 + t), 0, x) == log({} + x); x >= 0", "1", "2"),
    "either way round": ("integral(lambda x: x, a, b) == {}(b**2 - a**2)/2", "", "abs"),
    "pieces": ("integral(lambda x: abs(x), -1, 2) == {}/2", "5", "3"),
    "left of zero": ("integral(lambda x: 1/x, -6, -2) == {}log(3)", "-", ""),
    "a vanishing divisor": ("integral(lambda x: exp(c*x), 0, 1) {} 1; c >= 0", ">=", ">"),
    "a singular end": ("integral(lambda x: log(x), 0, 1) == {}", "-1", "0"),
    "an endless interval": ("integral(lambda x: exp(-2*x), 0, infinity) == {}", "1/2", "1"),
    "a power of a line": (
        "integral(lambda x: 1/(1 + c*x)**2, 0, 1) == 1/({} + c); c > 0",
        "1",
        "2",
    ),
    "a completed square": (
        "integral(lambda x: exp(2*x)*exp(-x**2), 1, infinity) == exp({})*sqrt(pi)/2",
        "1",
        "2",
    ),
    "Euler's gamma": (
        "integral(lambda x: x**n*exp(-x), 0, infinity) == {}*factorial(n); n >= 0",
        "1",
        "2",
    ),
    "Euler's beta": (
        "integral(lambda x: x*(1 - x)**n, 0, 1) == {}*factorial(n)/factorial(n + 2); n >= 0",
        "1",
        "2",
    ),
}


def verdict(text):
    goal, *given = text.split(";")
    claim = Claim(
        "goal",
        "claim",
        read_typed(goal, given, ints=["n"] if "**n" in text else []),
        Place("goal", 1),
    )
    return decide(Job(claim, LIBRARY)).verdict


@pytest.mark.parametrize("kind", STEPS)
def test_a_true_step_is_proved_and_its_neighbour_refuted(kind):
    text, true, false = STEPS[kind]
    assert (verdict(text.format(true)), verdict(text.format(false))) == ("proved", "refuted")


def test_an_integral_with_no_closed_form_is_bounded_by_a_simpler_one():
    assert verdict("integral(lambda x: exp(-x)/x, 2, infinity) <= exp(-2)/2") == "proved"


@pytest.mark.parametrize(
    "goal",
    [
        "integral(lambda x: 1/(x - 3), 1, 5) == 0",
        "integral(lambda x: 1/x**2, -1, 1) == -2",
        "integral(lambda x: 1/x, 0, 1) >= 0",
        "integral(lambda x: 1/x, 1, infinity) >= 0",
        "integral(lambda x: 1/x**4, -2, infinity) < 0",
    ],
)
def test_an_integral_that_diverges_has_no_value(goal):
    assert verdict(goal) == "ill-defined"


def test_integrands_are_compared_where_there_is_no_closed_form():
    assert verdict("integral(lambda x: exp(x**3), 0, 1) >= 1") == "proved"
    assert verdict("integral(lambda x: exp(x**3), 0, 1) <= 0.9") == "refuted"
