"""Error rates on logs from known models. The benchmark repeats these on more designs."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import binom
from simulated_logs import chapter_log, coverage, draw, fitted, p_value, transitive_log

from solvers.graphs.chance_level import chance
from solvers.graphs.cycles import majority_cycle
from solvers.graphs.graph import tally
from solvers.graphs.laplacian import pseudoinverse
from solvers.graphs.position import position
from solvers.graphs.privacy import answers_factor, information_kept
from solvers.graphs.shrinkage import flow_shortfall


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def test_at_most_7_percent_of_400_transitive_logs_are_flagged(rng):
    designs = [(6, 1, 20), (8, 1, 2), (20, 0.1, 1), (20, 0.1, None)]
    p = np.array(
        [
            p_value(transitive_log(rng, *design, ties)[0], rng)
            for design in designs
            for ties in (0, 0.3)
            for _ in range(50)
        ]
    )
    assert 0.01 <= (p <= 0.05).mean() <= 0.07


def test_the_cycle_of_figure_43_2_is_found_in_most_draws_but_is_no_cycle_of_majorities(rng):
    logs = [chapter_log(rng, 0.6, 100) for _ in range(40)]
    assert np.mean([p_value(log, rng) <= 0.05 for log in logs]) > 0.8
    assert not any(majority_cycle(tally(log), log) for log in logs)


def test_majorities_go_round_above_kappa_1(rng):
    log = chapter_log(rng, 3, 100)
    loop, p = majority_cycle(tally(log), log)
    assert loop.options == (0, 1, 2) and p < 0.001


def test_chance_at_one_answer_a_pair_is_near_the_chapters_47_percent(rng):
    logs = [chapter_log(rng, 0, 1) for _ in range(60)]
    found = [chance(tally(log), pseudoinverse(tally(log)), log, rng).share for log in logs]
    assert np.mean(found) == pytest.approx(0.4655, abs=0.06)


@pytest.mark.parametrize(
    ("design", "spread", "ties"),
    [((20, 0.15, 20), 1, 0), ((5, 1, 100), 1, 0), ((8, 1, 20), 2, 0.3), ((8, 1, 20), 3, 0)],
)
def test_95_percent_intervals_cover_the_truth(rng, design, spread, ties):
    assert 0.92 <= coverage(rng, 120, *design, spread, ties) <= 0.98


def test_a_flows_shortfall_is_that_of_the_whole_binomial_sum():
    odds, answers = np.array([*product([-9, -2, 0, 0.3, 1, 4, 40], [1, 2, 20, 61, 5000])]).T
    mean = [
        binom(int(n), expit(x)).expect(lambda k, n=n: np.log((k + 0.5) / (n - k + 0.5)))
        for x, n in zip(odds, answers, strict=True)
    ]
    assert flow_shortfall(odds, answers) == pytest.approx(odds - mean, abs=1e-3)


def by_workers(rng, kappa=0.0):
    """Thirty workers, each with a private leaning on every pair. On average, options are equal."""
    left, right = (np.tile(ends, 30) for ends in np.triu_indices(4, 1))
    odds = 1.5 * rng.normal(size=len(left)) + kappa * np.tile([1, -1, 0, 1, 0, 0], 30)
    return draw(rng, left, right, odds, 10, group=np.repeat(np.arange(30), 6))


def test_resampling_groups_restores_the_coverage_and_the_level_that_correlation_breaks(rng):
    logs = [by_workers(rng) for _ in range(100)]

    def rates(logs):
        fits = [fitted(log, rng) for log in logs]
        covered = [abs(s[0] - s[1]) <= 2.045 * errors.of_difference(0, 1) for s, errors in fits]
        return np.mean(covered), np.mean([p_value(log, rng) <= 0.05 for log in logs])

    covered, flagged = rates(logs)
    assert covered >= 0.9 and flagged <= 0.1
    covered, flagged = rates([replace(log, group=None) for log in logs[:40]])
    assert covered < 0.85 and flagged > 0.3


def test_a_cycle_that_workers_share_is_still_found_by_groups(rng):
    assert np.mean([p_value(by_workers(rng, 1.0), rng) <= 0.05 for _ in range(10)]) >= 0.8


def shown_in_order(rng, advantage, options, rows):
    """The stronger option is usually shown first, so the first wins more often regardless."""
    utility = np.sort(rng.normal(size=options))
    one = rng.integers(options, size=rows)
    other = (one + rng.integers(1, options, size=rows)) % options
    swap = (one < other) & (rng.random(rows) < 0.6)
    left, right = np.where(swap, other, one), np.where(swap, one, other)
    return draw(rng, left, right, utility[left] - utility[right] + advantage, 1)


@pytest.mark.parametrize(("options", "rows"), [(6, 600), (80, 600)])
def test_the_order_effect_is_told_from_strength(rng, options, rows):
    none = [position(shown_in_order(rng, 0, options, rows)) for _ in range(60)]
    assert np.mean([each.first_wins / each.answers for each in none]) > 0.57
    assert np.mean([each.advantage.p_value <= 0.05 for each in none]) <= 0.1
    some = [position(shown_in_order(rng, 0.5, options, rows)).advantage for _ in range(40)]
    assert np.mean([each.log_odds for each in some]) == pytest.approx(0.5, abs=0.06)
    assert np.mean([abs(each.log_odds - 0.5) <= 2 * each.standard_error for each in some]) >= 0.87


@pytest.mark.parametrize(("epsilon", "factor"), [(2, 1.724062), (1, 4.682694), (0.5, 16.670792)])
def test_privacy_costs_the_chapters_factor_at_even_odds_and_more_elsewhere(epsilon, factor):
    assert answers_factor(np.zeros(1), np.ones(1), epsilon) == pytest.approx(factor, abs=1e-6)
    assert answers_factor(np.array([0.0, 2.0]), np.ones(2), epsilon) > factor * 1.05


def test_information_kept_is_the_ratio_of_fisher_informations():
    def fisher(flip, x, h=1e-5):
        below, p, above = flip + (1 - 2 * flip) * expit(np.array([x - h, x, x + h]))
        return ((above - below) / (2 * h)) ** 2 / (p * (1 - p))

    expected = fisher(1 / (1 + np.e), 1.7) / fisher(0, 1.7)
    assert information_kept(np.array([1.7]), 1.0)[0] == pytest.approx(expected)
