import pytest

from claims.catalogue import Catalogue
from claims.commands import shipping

HEAD = "from claims.notation import Real, claim, given, lemma, show\n"
LEDGER = """
@claim
def square(x: Real) -> None:
    given(large=x >= 1)
    show(x*x >= x)

@claim
def double(x: Real) -> None:
    given(large=x >= 1)
    show(2*x > x)
"""


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Ships a ledger of this text, and gives the status and the files that were stale."""
    for part in ("ledger", "library"):
        (tmp_path / part).mkdir()
    for module in ("claims.store", "claims.commands.shipping"):
        monkeypatch.setattr(f"{module}.SHIPPED", tmp_path / "proofs")
    monkeypatch.setattr(shipping, "Catalogue", lambda: Catalogue(tmp_path))

    def ship(text, keeping):
        (tmp_path / "ledger" / "work.py").write_text(HEAD + text)
        shipment = shipping.ship((), keeping, jobs=1)
        return shipment.status, sorted(name.partition(".")[0] for name in shipment.stale)

    return ship


def test_only_a_changed_claims_proof_is_stale_and_only_it_is_written_again(ship, tmp_path):
    assert ship(LEDGER, "trimmed") == (0, ["double", "square"])
    assert ship("# a remark\n" + LEDGER, "nothing") == (0, [])
    changed = LEDGER.replace("2*x", "3*x")
    assert ship(changed, "nothing") == (1, ["double"])
    (tmp_path / "proofs" / "gone.proof.json").write_text("{}")
    assert ship(changed, "trimmed") == (0, ["double", "gone"])
    assert len(list((tmp_path / "proofs").iterdir())) == 2


def test_a_proof_that_fails_is_not_shipped(ship, tmp_path):
    assert ship(LEDGER + "    assert x > 5\n", "trimmed") == (1, ["double", "square"])
    assert [path.name for path in (tmp_path / "proofs").iterdir()] == ["square.proof.json"]
