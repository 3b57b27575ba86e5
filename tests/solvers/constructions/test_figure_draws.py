"""The ledger's data are the generator's, and its figures agree with other ways to compute them."""

import itertools
import math
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import claims
from certificates.language.evaluator import evaluate
from certificates.language.statements import definitions_in
from certificates.language.terms import make, number
from certificates.reading.files import Shelf
from solvers.constructions import figure_draws

CLAIMS = Path(claims.__file__).parent
INCIDENCE = np.array([[(k == i) - (k == j) for k in range(5)] for i, j in figure_draws.PAIRS])
CYCLIC = np.eye(10) - INCIDENCE @ np.linalg.pinv(INCIDENCE)
GAPS = INCIDENCE @ np.array(figure_draws.UTILITIES, dtype=float)


@cache
def statements():
    shelf = Shelf({"claims": CLAIMS})
    files = ("draws", "figure_43_1", "figure_43_2")
    read = [shelf.read(CLAIMS / "ledger" / "chapter" / f"{name}.py") for name in files]
    return {claim.id: claim.statement for file in read for claim in file.claims}


def ledger(name, *arguments):
    terms = [term for statement in statements().values() for term in statement.terms]
    (definition,) = (d for d in definitions_in(*terms) if d.name == name)
    return evaluate(make("call", *map(number, arguments), data=definition))


def ledger_table(name):
    table = ledger(name)
    return np.array(table.entries).reshape(table.shape).tolist()


def quantity(claim, name):
    return float(evaluate(next(q for q in statements()[claim].quantities if q.data == name)))


def win_law(gap, n):
    p = 1 / (1 + math.exp(-gap))
    return np.array([math.comb(n, w) * p**w * (1 - p) ** (n - w) for w in range(n + 1)])


def margin(wins, n):
    return np.log((wins + 0.5) / (n - wins + 0.5))


def test_seed_1_starts_with_the_published_draws():
    words = itertools.islice(figure_draws.mulberry32(1), 2)
    assert [word / 2**32 for word in words] == [0.6270739405881613, 0.002735721180215478]


@pytest.mark.parametrize("seed", [0, 1, 185, 2**32 - 1])
def test_the_ledger_defines_the_same_generator(seed):
    words = list(itertools.islice(figure_draws.mulberry32(seed), 100))
    assert [ledger("mulberry32", seed, k) for k in (0, 1, 99)] == [*words[:2], words[99]]


@pytest.mark.parametrize("dimension", [1, 10, 30])
def test_the_ledger_holds_the_generated_designs(dimension):
    assert ledger_table(f"designs_{dimension}") == figure_draws.designs(dimension)


@pytest.mark.parametrize("answers", [5, 100])
def test_the_ledger_holds_the_generated_first_draws(answers):
    assert ledger_table(f"first_draw_{answers}") == figure_draws.first_draw(answers)


@pytest.mark.parametrize("answers", [1, 5, 100])
def test_the_ledger_holds_the_generated_sessions(answers):
    assert ledger_table(f"sessions_{answers}") == figure_draws.chance_sessions(answers)


def test_a_strong_cycle_decides_its_three_pairs():
    ab, ac, _, _, bc, *_ = figure_draws.wins(3, 20, Fraction(15))
    assert (ab, bc, ac) == (20, 20, 0)


@pytest.mark.parametrize("dimension", [1, 10, 30])
def test_conditioning_pair_by_pair_gives_the_figures_formula(dimension):
    x = np.array(figure_draws.designs(dimension)) / 2**32
    K = np.exp(-((x[:, None] - x) ** 2).sum(axis=2) / (2 * 0.5**2))
    B = np.array([np.eye(12)[2 * (t % 6)] - np.eye(12)[2 * (t % 6) + 1] for t in range(11)]).T
    S = K - K @ B @ np.linalg.inv(np.eye(11) + B.T @ K @ B) @ B.T @ K
    worst = np.sqrt(np.diag(S) - 2 * S[0] + S[0, 0]).max()
    assert quantity("kernel_ties_fade_with_dimension", f"sd_{dimension}") == pytest.approx(worst)


def test_quadrature_matches_the_exact_chance_level_at_five_answers():
    # Given the sizes of the margins their signs are independent, so 3**10 cases cover all 6**10.
    size = np.array(list(itertools.product(range(3), repeat=10)))
    laws = np.array([win_law(gap, 5) for gap in GAPS])
    up, down = laws[np.arange(10), 5 - size], laws[np.arange(10), size]
    height = margin(5 - size, 5)
    mean = height * (up - down) / (up + down)
    cyclic = ((mean @ CYCLIC) * mean).sum(axis=1) + (height**2 - mean**2) @ np.diag(CYCLIC)
    level = (up + down).prod(axis=1) @ (cyclic / (height**2).sum(axis=1))
    assert quantity("long_run_chance_levels", "level_5") == pytest.approx(level, abs=1e-9)


def test_quadrature_matches_a_simulation_at_a_hundred_answers():
    wins = np.random.default_rng(43).binomial(100, 1 / (1 + np.exp(-GAPS)), (200_000, 10))
    y = margin(wins, 100)
    shares = ((y @ CYCLIC) * y).sum(axis=1) / (y**2).sum(axis=1)
    error = shares.std() / math.sqrt(len(shares))
    level = quantity("long_run_chance_levels", "level_100")
    assert level == pytest.approx(shares.mean(), abs=4 * error)
