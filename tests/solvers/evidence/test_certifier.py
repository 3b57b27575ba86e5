import math
import random

import pytest
from flint import fmpq

from certificates.kernel import rules
from certificates.kernel.evidence import Knowledge
from certificates.language.normal import normal
from certificates.reading.files import read_text
from solvers.evidence import simplex
from solvers.evidence.finder import Finder, GivenUp, refutes

VARIABLES = (
    "x: Real, y: Real, z: Real, n: int, k: int, t: list[int], f: Callable[[Real], Real], "
    "g: Callable[[list[int]], Real]"
)


def formula(text):
    source = f"@claim\ndef step({VARIABLES}): show({text})"
    return normal(read_text("step", source).claims[0].statement.conclusion)


def evidence_for(goal, given):
    news = [*((formula(h), True) for h in given), (formula(goal), False)]
    try:
        found = Finder(news, 4_000, 1, lambda: False).evidence()
    except GivenUp:
        return None
    assert refutes(Knowledge(), news, found)
    return found


STEPS = {
    "linear": ("x < z", ["x < y", "y <= z"], "x + 1 < z"),
    "cases": ("abs(x + y) <= abs(x) + abs(y)", [], "abs(x + y) < abs(x) + abs(y)"),
    "equation": ("x == y", ["x <= y", "y <= x"], "x == z"),
    "congruence": ("f(x + 1) == f(y)", ["y - x == 1"], "f(x) == f(y)"),
    "tables": ("g([n, k]) == g([k, n])", ["n == k"], "g([n, k]) == g([k, 0])"),
    "integers": ("n >= 1", ["3*n >= 1"], "n >= 2"),
    "floors": ("floor(x) <= floor(y)", ["x <= y"], "floor(x) < floor(y)"),
    "sizes": ("len(t) > -1", [], "len(t) > 0"),
    "products": ("x*z <= y*z", ["x <= y", "z > 0"], "x*z < y*z"),
    "three factors": ("x*y*z < 1", ["0 < x < 1", "0 < y < 1", "0 < z < 1"], "x*y*z < 1/2"),
    "squares": ("x**2 + 4*y**2 >= 4*x*y", [], "x**2 + 4*y**2 >= 5*x*y"),
    "fractions": ("1/x - 1/(x + 1) == 1/(x*x + x)", ["x > 0"], "1/x - 1/(x + 1) == 1/(x*x)"),
    "order of fractions": ("x/(1 + x) <= y/(1 + y)", ["0 <= x <= y"], "x/(1 + x) < y/(1 + y)"),
    "nested fractions": ("x/(x + y)/(1 - x/(x + y)) > 0", ["x > 0", "y > 0"], "x/(x + y) > 1/2"),
    "late squares": ("2*z <= x + y", ["x >= 0", "y >= 0", "z**2 <= x*y"], "3*z <= x + y"),
    "a factor that is 0": ("n*f(x) == 0", ["n >= 0", "n < 1"], "f(x) == 0"),
    "roots": ("2*sqrt(x) <= 1 + x", ["x >= 0"], "3*sqrt(x) <= 1 + x"),
    "equal by products": ("f(x*y) == f(x*z)", ["y == z"], "f(x*y) == f(z)"),
}


@pytest.mark.parametrize("kind", STEPS)
def test_a_true_step_gets_evidence_and_its_false_neighbour_gets_none(kind):
    goal, given, false = STEPS[kind]
    found = evidence_for(goal, given)
    premises = [rules.assume(formula(h)) for h in given]
    assert rules.arithmetic(formula(goal), premises, found).conclusion is formula(goal)
    assert evidence_for(false, given) is None


def test_a_step_keeps_only_the_premises_that_its_evidence_uses():
    from certificates.kernel.oracle import Budget
    from solvers.evidence.certifier import certified

    given = [rules.assume(formula(h)) for h in ("n > 3", "x < y", "k < n", "y < z", "z < 5")]
    theorem = rules.solve(formula("x < z"), given, "linear", Budget(100_000))
    rule, _, premises, _ = certified(theorem, math.inf, thorough=False)
    assert (rule, premises) == ("arithmetic", (given[1], given[3]))


def test_the_simplex_method_gives_a_point_or_a_false_sum():
    draw, outcomes = random.Random(1), set()
    for _ in range(300):
        constraints = [
            (
                {x: fmpq(draw.choice([-3, -1, 1, 2])) for x in draw.sample("abcd", 2)},
                fmpq(draw.randint(-2, 2)),
                draw.choice(["> 0", ">= 0", ">= 0", "= 0"]),
            )
            for _ in range(draw.randint(2, 8))
        ]
        found = simplex.solve(constraints)
        outcomes.add(type(found))
        if isinstance(found, dict):
            for terms, constant, sign in constraints:
                value = constant + sum(c * found[x] for x, c in terms.items())
                assert {"> 0": value > 0, ">= 0": value >= 0, "= 0": value == 0}[sign]
            continue
        used = [(weight, *constraints[i]) for i, weight in found.weights.items()]
        assert all(weight > 0 or sign == "= 0" for weight, _, _, sign in used)
        assert all(sum(w * terms.get(x, 0) for w, terms, _, _ in used) == 0 for x in "abcd")
        total = sum(weight * constant for weight, _, constant, _ in used)
        assert total < 0 or (total == 0 and any(sign == "> 0" for *_, sign in used))
    assert len(outcomes) == 2
