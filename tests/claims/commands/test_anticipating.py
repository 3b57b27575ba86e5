import json
import time

import pytest

from claims.catalogue import Catalogue
from claims.commands.anticipating import Anticipating
from claims.store import Store
from solvers.pool.runner import Pool

LEMMA = "log_below_line"


@pytest.fixture
def submitted(monkeypatch):
    tags = []
    monkeypatch.setattr(Pool, "submit", lambda _, task: tags.append(task.arguments[0].claim.id))
    return tags


def verdict_of_lemma():
    catalogue = Catalogue()
    claim, schedule = catalogue.find(LEMMA), Anticipating(catalogue, Pool(), 10)
    schedule.check([claim])
    schedule.finish(time.monotonic() + 10)
    return schedule.result(claim.key).verdict


def test_a_lemma_and_all_below_it_are_replayed_with_no_worker(submitted):
    assert (verdict_of_lemma(), submitted) == ("proved", [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda fields: fields | {"theorems": [0]},
        lambda fields: fields | {"establishes": "defined"},
        lambda fields: fields | {"proof": [*fields["proof"], ["solve"]]},
        lambda fields: [],
    ],
)
def test_a_lemma_whose_proof_does_not_serve_goes_to_a_worker(submitted, monkeypatch, damage):
    read = Store.read
    monkeypatch.setattr(
        Store, "read", lambda *given: json.dumps(damage(json.loads(read(*given)))).encode()
    )
    assert (verdict_of_lemma(), submitted) == ("unknown", [LEMMA])
