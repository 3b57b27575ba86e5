"""The voting rules against their definitions, their bounds and their counts of value queries."""

import itertools
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certificates.errors import InputError
from solvers.constructions.voting import _compare, borda, levels, range_voting, routed_range_voting

CYCLIC = [["1", "1/1000", "2/1000"], ["2/1000", "1", "1/1000"], ["1/1000", "2/1000", "1"]]


@st.composite
def elections(draw):
    N, m = draw(st.integers(1, 6)), draw(st.integers(1, 9))
    value = st.sampled_from([0, 1, 2, 3, 4, 8, 9, 27, 64, 1000])
    values = draw(st.lists(st.lists(value, min_size=m, max_size=m), min_size=N, max_size=N))
    values[0][0] += 1
    encoder = st.lists(st.integers(0, 1), min_size=N, max_size=N)
    return values, draw(st.lists(encoder, min_size=1, max_size=3)), draw(st.integers(1, m))


def simulated(row, k):
    m, top = len(row), max(row)
    met = [
        [step for step in range(1, k + 1) if v ** (k + 1) * m**step >= top ** (k + 1)] for v in row
    ]
    values = [top / m ** (steps[0] / (k + 1)) if steps else 0 for steps in met]
    values[row.index(top)] = top
    return values


@settings(derandomize=True, deadline=None, max_examples=150)
@given(elections(), st.booleans())
def test_range_voting_maximises_simulated_welfare_within_its_bounds(election, routed):
    values, encoders, k = election
    N, m = len(values), len(values[0])
    found = routed_range_voting(values, encoders, k) if routed else range_voting(values, k)
    encoders = encoders if routed else [[0] * N]
    routes = list(itertools.product(encoders, itertools.product(range(m), repeat=2)))
    chosen = encoders[found.encoder], found.winners

    def welfare(table, encoder, g):
        return sum(row[g[z]] for row, z in zip(table, encoder, strict=True))

    s = [simulated(row, k) for row in values]
    assert welfare(s, *chosen) == pytest.approx(max(welfare(s, *route) for route in routes))
    best = max(welfare(values, *route) for route in routes)
    assert found.distortion == Fraction(best, welfare(values, *chosen))
    assert (found.distortion / 2) ** (k + 1) <= m
    assert len(found.value_queries) == N
    assert all(1 <= asked <= 1 + k * (m - 1).bit_length() for asked in found.value_queries)


def test_the_count_is_of_the_values_that_were_read():
    row, read = [Fraction(1, j + 1) for j in range(64)], set()
    levels(range(64), lambda j: read.add(j) or row[j], 2)
    assert range_voting([row], 2).value_queries == (len(read),)
    assert 6 <= len(read) <= 13


def test_a_value_exactly_on_a_threshold_meets_it():
    row = [4, 2, 1, 0, 0, 0, 0, 0]
    assert levels(range(8), row.__getitem__, 2) == {0: 0, 1: 1, 2: 2}


def test_totals_are_compared_exactly():
    assert _compare(8, [1, 0, 0], [0, 1, 2]) == 0
    assert _compare(4, [1, 0, 0, 0], [0, 0, 2, 0]) == 0
    root_two_from_below = Fraction(14142135623730950488016887, 10**25)
    assert _compare(2, [0, 2], [root_two_from_below, 0]) == 1
    assert _compare(2, [0, 2], [root_two_from_below + Fraction(1, 10**25), 0]) == -1


def test_routing_recovers_what_one_common_circuit_loses():
    routed = routed_range_voting(CYCLIC, [[0, 0, 0], [0, 1, 2]], 2)
    assert (routed.encoder, routed.winners, routed.distortion) == (1, (0, 1, 2), 1)
    assert routed.best / range_voting(CYCLIC, 2).attained == Fraction(3000, 1003)


def test_borda_misses_the_compromise_of_example_12():
    a, b = Fraction(1, 8), Fraction(3, 4)
    found = borda([[1, 0, 1 - a], [1, 0, 1 - a], [0, 1, b]])
    assert (found.winners, found.distortion) == ((0,), 1 + (b - 2 * a) / 2)


@pytest.mark.parametrize(
    ("rule", "arguments", "says"),
    [
        (borda, ([[1, 1]],), "has a tie"),
        (range_voting, ([[1, -1]], 1), "must not be negative"),
        (range_voting, ([[0, 0]], 1), "every value is 0"),
        (range_voting, ([[1, 0]], 3), "k must be an integer from 1 to 2"),
        (range_voting, ([[1, 0], [1]], 1), "needs 2"),
        (routed_range_voting, ([[1, 0]], [[0, 0]], 1), "each encoder needs 1"),
    ],
)
def test_an_election_outside_the_theorem_is_refused(rule, arguments, says):
    with pytest.raises(InputError, match=says):
        rule(*arguments)
