"""The labellings meet their bounds, and make the choices that their potentials prescribe."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certificates.errors import InputError
from solvers.constructions import bounds
from solvers.constructions.labelling import _base, balanced_labelling, greedy_labelling


@st.composite
def families(draw, most):
    N, r, p = draw(st.integers(1, most)), draw(st.integers(1, 4)), draw(st.integers(1, 5))
    generator = random.Random(draw(st.integers(0, 10**6)))
    return [[generator.randrange(r) for _ in range(N)] for _ in range(p)]


def occupancies(encoders, labels, k):
    X = np.zeros((len(encoders), 1 + max(map(max, encoders)), k), dtype=int)
    for e, encoder in enumerate(encoders):
        np.add.at(X[e], (encoder[: len(labels)], list(labels)), 1)
    return X


def potential(encoders, labels, k, b):
    X = occupancies(encoders, labels, k).tolist()
    return sum(math.prod(sum(b**x for x in fibre) for fibre in counts) for counts in X)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(families(200), st.integers(1, 7))
def test_the_greedy_labelling_meets_its_bound_in_integers(encoders, k):
    found = greedy_labelling(encoders, k)
    X, N = occupancies(encoders, found.labels, k), len(encoders[0])
    assert found.most == X.max(axis=2).sum(axis=1).max()
    assert 2**found.most * k**N <= len(encoders) * k ** X.shape[1] * (k + 1) ** N


@settings(derandomize=True, deadline=None, max_examples=60)
@given(families(400), st.integers(1, 7))
def test_the_balanced_labelling_meets_both_bounds_of_lemma_15(encoders, k):
    found = balanced_labelling(encoders, k)
    X, N = occupancies(encoders, found.labels, k), len(encoders[0])
    D = math.sqrt(N * X.shape[1]) + math.sqrt(N / 2 * math.log(4 * len(encoders)))
    assert N / k - D <= X.min(axis=2).sum(axis=1).min() == found.least
    assert N / k + D >= X.max(axis=2).sum(axis=1).max() == found.most


@settings(derandomize=True, deadline=None, max_examples=20)
@given(families(25), st.integers(2, 4))
def test_each_greedy_label_raises_the_potential_least(encoders, k):
    labels = greedy_labelling(encoders, k).labels
    for q, label in enumerate(labels):
        after = [potential(encoders, (*labels[:q], j), k, 2) for j in range(k)]
        assert label == after.index(min(after))


@pytest.mark.parametrize(("seed", "k"), [(0, 2), (1, 3), (2, 4)])
def test_each_balanced_label_keeps_the_two_sided_potential_least_and_below_one(seed, k):
    generator, N, r, p = random.Random(seed), 60, 3, 4
    encoders = [[generator.randrange(r) for _ in range(N)] for _ in range(p)]
    D = math.sqrt(N * r) + math.sqrt(N / 2 * math.log(4 * p))
    b = _base(N, k, bounds.slack(N, r, p))
    sides = (b, math.floor(N / k + D) + 1), (1 / b, math.ceil(N / k - D) - 1)

    def psi(labels):
        return sum(
            (1 + Fraction(c - 1, k)) ** (N - len(labels)) * potential(encoders, labels, k, c) / c**t
            for c, t in sides
        )

    labels = balanced_labelling(encoders, k).labels
    for q, label in enumerate(labels):
        after = [psi((*labels[:q], j)) for j in range(k)]
        assert label == after.index(min(after)) and min(after) < 1


@pytest.mark.parametrize("labelling", [greedy_labelling, balanced_labelling])
@pytest.mark.parametrize(
    ("encoders", "k"),
    [([], 2), ([[]], 2), ([[0], [0, 1]], 2), ([[-1]], 2), ([[0.5]], 2), ([[0]], 0)],
)
def test_what_is_no_family_of_encoders_is_refused(labelling, encoders, k):
    with pytest.raises(InputError):
        labelling(encoders, k)
