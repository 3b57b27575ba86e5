"""Steps about vectors are proved in every inner-product space, and their neighbours refuted."""

import math
import re

import pytest

from certificates.kernel import rules
from certificates.language.normal import normal
from certificates.language.proofs import Claim, Place
from certificates.language.terms import FALSE
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from solvers.prover import schedule
from solvers.prover.deciding import decide
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.outcomes import Job
from solvers.prover.tactics.vectors.geometry import by_geometry

LIBRARY = Catalogue().lemmas_for("goal")
TOTAL = "sum(v[i] for i in range(n))"
SEMIDEFINITE = "all(inner(v, A @ v) >= 0 for v in every(Vector))"

# The goal and then the hypotheses, with a hole; what makes it true; what makes it false.
STEPS = {
    "expansion": ("norm(x - y)**2 == norm(x)**2 {} 2*inner(x, y) + norm(y)**2", "-", "+"),
    "Cauchy–Schwarz": ("inner(x, y)**2 {} norm(x)**2*norm(y)**2", "<=", "=="),
    "Young": ("inner(x, y) <= c*norm(x)**2 + norm(y)**2/({}*c); c > 0", "4", "5"),
    "triangle": ("norm(x - z) <= norm(x - y) {} norm(y - z)", "+", "-"),
    "bounded norms": ("inner(x, y - z) <= {}*G*D; norm(x) <= G; norm(y - z) <= D", "1", "0.9"),
    "a step": (
        "norm(y)**2 <= norm(x)**2 - 2*c*inner(v, x) + c**{}*G**2; y == x - c*v; norm(v) <= G",
        "2",
        "1",
    ),
    "multiples of facts": (
        "norm(x - c*v)**2 <= (1 - c)*norm(x)**2; 2*inner(v, x) >= norm(x)**2 + norm(v)**2;"
        "0 < c <= {}",
        "1",
        "2",
    ),
    "definiteness": ("x == 0; norm(x) <= {}", "0", "1"),
    "symmetry": ("inner(x, A @ y) == inner(y, A @ x); A == {}", "A.T", "A"),
    "products": ("(A @ B).T == {}", "B.T @ A.T", "A.T @ B.T"),
    "commuting": ("A @ B == B @ A; B == {}", "2*A", "B"),
    "sums": (f"norm({TOTAL})**2 <= {{}}*sum(norm(v[i])**2 for i in range(n)); n >= 0", "n", "1"),
    "families": (
        "sum(inner(u[i], v[i]) for i in range(n))**2 <= {}*sum(norm(u[i])**2 for i in range(n))"
        "*sum(norm(v[i])**2 for i in range(n))",
        "1",
        "0.9",
    ),
    "an equation that gives no vector": (
        "inner(x, A @ x) {} 0; A @ x + c*x == 0; c > 0",
        "<=",
        ">=",
    ),
    "a matrix's inner product": (
        f"6*inner(x, A @ y) <= inner(x, A @ x) + {{}}*inner(y, A @ y); A == A.T; {SEMIDEFINITE}",
        "9",
        "8",
    ),
    "a form between bounds": (
        f"norm(A @ x)**2 <= {{}}*inner(x, A @ x); A == A.T; {SEMIDEFINITE};"
        "all(inner(v, A @ v) <= 3*inner(v, v) for v in every(Vector))",
        "3",
        "0",
    ),
    "a fact used up": (
        "norm(x)**2 <= 2*norm(y)**2 + {}*norm(z)**2; norm(x - y) <= norm(z)",
        "2",
        "1",
    ),
    "steps added up": (
        "{}*sum(inner(v(i), x(i)) for i in range(n)) <= norm(x(n))**2; n >= 0; x(0) == 0;"
        "all(x(i + 1) == x(i) + v(i) for i in range(n))",
        "2",
        "5",
    ),
    "induction": (
        "norm(x(n)) <= {}; n >= 0; norm(x(0)) <= 2;"
        "all(2*x(i + 1) == x(i) + v(i) and norm(v(i)) <= 2 for i in range(n))",
        "2",
        "1",
    ),
    "two sums": (
        f"norm({TOTAL} - sum(u[i] for i in range(n))) <= {{}}*n; n >= 0;"
        "all(norm(v[i] - u[i]) <= 2 for i in range(n))",
        "2",
        "1",
    ),
}


def statement(text):
    goal, *given = text.split(";")
    names = set(re.findall(r"\w+", text))
    letters = {"ints": "n", "vectors": "uvxyz", "matrices": "AB"}
    return read_typed(goal, given, **{kind: sorted(names & set(s)) for kind, s in letters.items()})


def verdict(text):
    return decide(Job(Claim("goal", "claim", statement(text), Place("goal", 1)), LIBRARY)).verdict


@pytest.mark.parametrize("kind", STEPS)
def test_a_true_step_is_proved_and_its_neighbour_refuted(kind):
    text, true, false = STEPS[kind]
    assert (verdict(text.format(true)), verdict(text.format(false))) == ("proved", "refuted")


@pytest.mark.parametrize("kind", ["Young", "bounded norms", "a step", "multiples of facts"])
def test_the_tactic_itself_gives_up_on_a_false_step(kind):
    text, _, false = STEPS[kind]
    read = statement(text.format(false))
    goal = Goal(normal(read.conclusion)).knowing(rules.assume(read.premise))
    assert by_geometry(Prover(LIBRARY, math.inf, schedule.prove), goal, Effort.SIDE) is None


def test_four_orthonormal_vectors_are_no_contradiction():
    pairs = [f"inner({a}, {b}) == {int(a == b)}" for a in "uxyz" for b in "uxyz" if a <= b]
    read = statement(";".join(["inner(u, u) == 2", *pairs]))
    goal = Goal(FALSE).knowing(rules.assume(read.premise))
    assert Prover(LIBRARY, math.inf, schedule.prove).prove(goal, Effort.SIDE) is None
