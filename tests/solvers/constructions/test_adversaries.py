"""Random models and learners against each adversary, judged by the definitions written out here."""

import itertools
import math
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certificates.errors import InputError
from solvers.constructions.adversaries import ADVERSARIES, adversary
from solvers.constructions.learners import LEARNERS
from solvers.constructions.routing import Lottery, Model, Profile, Routing

SMALL = Model(3, [[0, 1, 0, 1]])


@st.composite
def models(draw):
    N = draw(st.sampled_from([1, 2, 7, 60, 150, 500]))
    m, r, p = draw(st.integers(1, 40)), draw(st.integers(1, 3)), draw(st.integers(1, 3))
    generator = random.Random(draw(st.integers(0, 10**6)))
    return Model(m, [[generator.randrange(r) for _ in range(N)] for _ in range(p)], r)


def arbitrary(seed, draws):
    """A learner on whose answer every detail of the profile bears."""

    def law(generator, size):
        weights = [generator.choice([0, 0, 1, 7]) for _ in range(size)]
        weights[generator.randrange(size)] += 1
        return [Fraction(weight, sum(weights)) for weight in weights]

    def learner(model, profile):
        generator = random.Random(hash((seed, profile.rankings, profile.scores or ())))
        routings = [
            Routing(generator.randrange(model.p), [law(generator, model.m) for _ in range(model.r)])
            for _ in range(draws)
        ]
        return Lottery(law(generator, draws), routings) if draws > 1 else routings[0]

    return learner


def earnings(model, u, answer):
    if not isinstance(answer, Lottery):
        answer = Lottery([1], [answer])
    return sum(
        weight * (u[q][h[z]] if isinstance(h[z], int) else sum(map(Fraction.__mul__, u[q], h[z])))
        for weight, (e, h) in zip(*answer, strict=True)
        for q, z in enumerate(model.encoders[e])
    )


def best_route(model, u):
    def fibre_best(encoder, z):
        rows = [row for row, own in zip(u, encoder, strict=True) if own == z]
        return max(map(sum, zip(*rows, strict=True)), default=0)

    return max(sum(fibre_best(encoder, z) for z in range(model.r)) for encoder in model.encoders)


@pytest.mark.parametrize("theorem", ADVERSARIES)
@settings(derandomize=True, deadline=None, max_examples=30)
@given(models(), st.sampled_from([*LEARNERS, 1, 2, 3]))
def test_every_learner_loses_what_the_theorem_promises(theorem, model, kind):
    learner = LEARNERS.get(kind) or arbitrary(kind, 1 if theorem == "theorem_13" else kind)
    found = adversary(theorem, model, learner)
    u, N, m = found.utility, model.N, model.m
    assert len(u) == N and all(len(set(row)) == m and 0 <= min(row) <= max(row) <= 1 for row in u)
    rankings = tuple(tuple(sorted(range(m), key=lambda j: -row[j])) for row in u)
    R = N / (math.sqrt(N * (model.r + math.log(model.p))) + model.r)
    if theorem == "theorem_19":
        tops = zip(u, map(max, u), strict=True)
        seen = Profile(rankings, tuple(tuple(x / top for x in row) for row, top in tops))
        promised = min(m, R) / 3
    else:
        assert all(sum(row) == 1 for row in u)
        seen = Profile(rankings)
        promised = min(math.sqrt(m), R) / (80 if theorem == "theorem_13" else 4)
    attained = earnings(model, u, learner(model, seen))
    assert (N * found.best, N * found.attained) == (best_route(model, u), attained)
    assert found.distortion >= max(1, promised)
    if theorem == "theorem_13":
        assert found.distortion >= Fraction(found.k, 10)


def test_the_comparator_is_the_best_of_all_deterministic_routes():
    model = Model(3, [[0, 1, 0, 1, 1, 0], [0, 0, 1, 1, 1, 1]])
    found = adversary("theorem_19", model, "uniform")
    routes = itertools.product(range(2), itertools.product(range(3), repeat=2))
    assert 6 * found.best == max(earnings(model, found.utility, route) for route in routes)


def test_theorem_13_first_promises_more_than_one_at_6560_queries():
    found = adversary("theorem_13", Model(6401, [[0] * 6560]), "plurality")
    assert found.k == 22 and found.distortion >= Fraction(22, 10)
    assert 1 < eval(found.bound, vars(math).copy()) < 1.0001


def test_a_learner_that_earns_nothing_has_infinite_distortion():
    assert adversary("theorem_13", Model(2, [[0]]), lambda *_: (0, [1])).distortion == math.inf


@pytest.mark.parametrize("theorem", ADVERSARIES)
@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (None, "must be Routing"),
        (Routing(1, [0, 0]), "encoder must be an integer from 0 to 0"),
        (Routing(0, [0]), "has 1 entries, and needs 2"),
        (Routing(0, [0, 3]), r"h\[1\] must be an integer from 0 to 2"),
        (Routing(0, [0, [1, 1, 0]]), "adds up to 2"),
        (Routing(0, [0, [1 / 3] * 3]), "give exact Fractions"),
        (Routing(0, [0, [2, -1, 0]]), "must not be negative"),
        (Routing(0, [0, [math.nan, 0, 0]]), "must be a number"),
        (Lottery([0.5, 0.25], [Routing(0, [0, 0])] * 2), "weights adds up to 3/4"),
    ],
)
def test_an_invalid_router_is_named(theorem, answer, says):
    with pytest.raises(InputError, match=f"invalid router.*{says}"):
        adversary(theorem, SMALL, lambda *_: answer)


@pytest.mark.parametrize("theorem", ADVERSARIES)
def test_two_answers_to_one_profile_are_refused(theorem):
    turn = itertools.count()
    with pytest.raises(InputError, match="same profile in two ways"):
        adversary(theorem, SMALL, lambda *_: Routing(0, [next(turn), 0]))


def test_one_law_written_in_two_orders_is_one_answer():
    first, second = Routing(0, [0, 0]), Routing(0, [1, [0, 0, 1]])
    answers = iter([Lottery([0.5, 0.5], [first, second]), Lottery([0.5, 0.5], [second, first])])
    assert adversary("randomized_distortion", SMALL, lambda *_: next(answers)).distortion >= 1


def test_theorem_13_takes_no_lottery():
    coin = Lottery([0.5, 0.5], [Routing(0, [0, 0]), Routing(0, [1, 1])])
    with pytest.raises(InputError, match="use randomized_distortion"):
        adversary("theorem_13", SMALL, lambda *_: coin)


def test_circuits_that_collide_are_refused():
    with pytest.raises(InputError, match="query 0.*separation"):
        adversary("theorem_13", Model(2, [[0, 0]], circuits=[[0, 0], [0, 1]]), "borda")


def test_the_built_in_learners_elect_in_each_fibre():
    model = Model(3, [[0] * 6, [0, 0, 0, 0, 0, 1]])
    seen = Profile(((0, 1, 2),) * 3 + ((1, 2, 0),) * 2 + ((2, 1, 0),))
    assert LEARNERS["borda"](model, seen) == Routing(1, [1, 2])
    assert LEARNERS["plurality"](model, seen) == Routing(1, [0, 2])
