"""The built-in learners, and the questioning of any learner."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from certificates.errors import InputError
from certificates.reading.source import suggestion
from solvers.constructions.routing import Lottery, Model, Profile, Routing, checked_lottery, fibres

Learner = Callable[[Model, Profile], Routing | Lottery]
_Ballots = Sequence[tuple[tuple[int, ...], int]]


def borda_totals(ballots: _Ballots, m: int) -> list[int]:
    """Definition 11's totals, for rankings that each occur some number of times."""
    totals = [0] * m
    for ranking, count in ballots:
        for place, circuit in enumerate(ranking):
            totals[circuit] += count * (m - 1 - place)
    return totals


def _first_places(ballots: _Ballots, m: int) -> list[int]:
    totals = [0] * m
    for ranking, count in ballots:
        totals[ranking[0]] += count
    return totals


def _by_fibre(score: Callable[[_Ballots, int], list[int]]) -> Learner:
    """Each fibre elects a circuit, and the encoder whose winners score most is taken."""

    def learner(model: Model, profile: Profile) -> Routing:
        offers = []
        for e, encoder in enumerate(model.encoders):
            winners, points = [0] * model.r, 0
            for z, ballots in fibres(encoder, profile.rankings).items():
                totals = score(ballots, model.m)
                winners[z] = totals.index(max(totals))
                points += max(totals)
            offers.append((points, Routing(e, winners)))
        return max(offers, key=lambda offer: offer[0])[1]

    return learner


def _uniform(model: Model, _: Profile) -> Routing:
    return Routing(model.pretrained.encoder, [[Fraction(1, model.m)] * model.m] * model.r)


LEARNERS: Mapping[str, Learner] = {
    "borda": _by_fibre(borda_totals),
    "plurality": _by_fibre(_first_places),
    "uniform": _uniform,
}


def ask(learner: Learner | str, model: Model, profile: Profile) -> Lottery:
    """The learner's answer, if it is a law on this model's routings."""
    if isinstance(learner, str):
        if learner not in LEARNERS:
            hint = suggestion(learner, LEARNERS) or f"; choose from {', '.join(LEARNERS)}"
            raise InputError(f"there is no built-in learner {learner}{hint}")
        learner = LEARNERS[learner]
    if not callable(learner):
        raise InputError("a learner is a function of (model, profile), or a built-in one's name")
    answer = learner(model, profile)
    try:
        return checked_lottery(model, answer, "answer")
    except InputError as error:
        raise InputError(f"the learner returned an invalid router: {error}") from error
