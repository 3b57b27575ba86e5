"""Each procedure proves a goal of its class by itself, and fails on that goal's false neighbour."""

import math
from functools import partial

import pytest

from certificates.kernel import rules
from certificates.language.normal import normal
from certificates.language.proofs import Claim, Place
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from solvers.keeping.keeper import settled
from solvers.prover import arguments, samples, schedule
from solvers.prover.goals import Goal, Prover
from solvers.prover.outcomes import Job
from solvers.prover.tactics.algebra.integers import by_division
from solvers.prover.tactics.analysis.inequalities import by_canonical_form
from solvers.prover.tactics.analysis.known_bounds import by_known_bounds
from solvers.prover.tactics.sums import dominating, hypergeometric, majorants, tangent_planes

LIBRARY = Catalogue().lemmas_for("goal")
WEIGHTS = "n >= 1; all(p[i] > 0 and q[i] > 0 for i in range(n)); sum(p[i] for i in range(n)) == 1"

# The hypotheses, the goal with a hole, what makes it true, and what makes it false.
SCALAR = {
    "squares": ("", "x**4 + y**4 + z**4 + w**4 >= {}*x*y*z*w", "4", "4.1"),
    "balls": ("x > 0", "x**x >= {}", "0.69", "0.7"),
    "tangency": ("x >= 0", "(1 + x)*log(1 + x) - x >= x**2/(2 + {}*x)", "2/3", "1/2"),
    "infinity": ("x >= 0", "x**2*exp(-x) <= {}", "0.55", "0.54"),
    "real exponents": ("0 < x < 2", "(1 - x/2)**y/(x/2)**y == (({} - x)/x)**y", "2", "3"),
    "above a power": ("m >= 2**n; n >= 0", "m > n + {}", "0", "1"),
    "standard bound": ("0 < x <= 1; 0 <= y <= 1", "y*(exp(x) - 1) <= {}*x*y", "2", "1.5"),
    "angles": ("", "sin(3*x) == 3*sin(x) - {}*sin(x)**3", "4", "3"),
    "periods": ("", "cos(x + {}*pi*n) == cos(x)", "2", "3"),
    "sine": ("0 <= x <= pi/2", "sin(x) >= {}*x/pi", "2", "2.1"),
    "far waves": ("", "cos(x) >= 1 - x**2/{}", "2", "2.1"),
    "constant": ("x > 0", "arctan(x) + arctan(1/x) == pi/{}", "2", "3"),
}
BY_TERMS = {
    by_known_bounds: ("1 <= m <= n", "log(comb(n, m)) <= m*log({}*n/m)", "3", "1"),
    majorants.by_majorant: (
        "n >= 1",
        "sum(1/k for k in range(1, n + 1)) <= {} + log(n)",
        "1",
        "0.9",
    ),
    majorants.by_majorants: (
        "n >= 1",
        "sum(1/k**2 for k in range(1, n + 1)) * sum(1/k for k in range(1, n + 1)) <= {}*n",
        "2",
        "0.9",
    ),
    dominating.by_explicit_terms: (
        "n >= 1; all(0 <= p[i] <= 3 for i in range(n))",
        "sum(p[i]/2**i for i in range(n)) <= {}",
        "6",
        "5",
    ),
    tangent_planes.by_tangent_plane: (
        WEIGHTS,
        "sum(p[i]*log(q[i]) for i in range(n)) <= log(sum({}*p[i]*q[i] for i in range(n)))",
        "1",
        "0.9",
    ),
    hypergeometric.by_certificate: (
        "n >= 0",
        "sum(comb(n, k) for k in range(n + 1)) == {}**n",
        "2",
        "3",
    ),
}
CASES = {
    **{kind: (by_canonical_form, *case) for kind, case in SCALAR.items()},
    **{t.__name__: (partial(t, attack=arguments.canonically), *c) for t, c in BY_TERMS.items()},
    "division": (by_division, "n >= 0; m >= 1", "(n//m)//3 == n//({}*m)", "3", "2"),
    "ratios": (arguments.by_ratios, "n >= 1", "comb(2*n, n) <= 4**n/sqrt({}*n + 1)", "3", "4"),
}


def stated(kind, is_true):
    _, given, goal, *values = CASES[kind]
    hypotheses, goal = list(filter(None, given.split("; "))), goal.format(values[not is_true])
    words = "".join(c if c.isalpha() else " " for c in f"{given} {goal}").split()
    return read_typed(goal, hypotheses, sorted({"n", "m"} & {*words}))


def as_goal(statement):
    return Goal(normal(statement.conclusion)).knowing(rules.assume(normal(statement.premise)))


def outcome_of(statement, **options):
    return settled(
        Job(Claim("goal", "claim", statement, Place("goal", 1)), LIBRARY, 120, **options)
    )


@pytest.mark.parametrize("kind", CASES)
def test_a_procedure_proves_its_goal_from_the_hypotheses_and_lemmas(kind):
    goal, prover = as_goal(stated(kind, True)), Prover(LIBRARY, math.inf, schedule.prove)
    theorem = CASES[kind][0](prover, goal)
    lemmas = {normal(lemma.statement.formula) for lemma in prover.cited.values()}
    assert theorem.conclusion is goal.target
    assert theorem.assumptions <= goal.assumptions | lemmas


@pytest.mark.parametrize("kind", CASES)
def test_its_false_neighbour_is_refuted(kind):
    assert outcome_of(stated(kind, False), lane="search").verdict == "refuted"


@pytest.mark.parametrize("kind", ["balls", "angles", "periods", "sine", "by_tangent_plane"])
def test_the_procedure_gives_up_on_the_false_neighbour(kind):
    prover = Prover(LIBRARY, math.inf, schedule.prove)
    assert CASES[kind][0](prover, as_goal(stated(kind, False))) is None


@pytest.mark.parametrize("kind", ["squares", "infinity"])
def test_the_proof_replays_with_no_solver(kind):
    kept = outcome_of(stated(kind, True), keep="draft").certificate
    replayed = outcome_of(stated(kind, True), kept=kept, keep="draft")
    assert (replayed.verdict, replayed.by_solver) == ("proved", 0) and replayed.certificate == kept


def test_samples_reach_the_part_of_a_region_that_chance_would_miss():
    goal = as_goal(read_typed("x >= c", ["c > 0", "x > 0", "x >= 20*c**2"]))
    points = [{name.name: value for name, value in p.items()} for p in samples.sample(goal)]
    assert all(p["x"] >= 20 * p["c"] ** 2 for p in points)
    assert any(p["c"] > 3 and p["x"] < 22 * p["c"] ** 2 for p in points)
