import pickle
import sys

import pytest

from certificates.reading.files import read_text
from claims.library_index import index_of

LEMMA = "@lemma\ndef square(x: Real) -> None:\n    show(x*x >= 0)\n"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Gives the statement on offer, and whether the file had to be read for it."""
    monkeypatch.setattr(sys, "pycache_prefix", None)
    (path := tmp_path / "squares.py").write_text(LEMMA)

    def index():
        reads = []

        def read():
            reads.append(path)
            return read_text(str(path), path.read_text()).claims

        (lemma,) = pickle.loads(pickle.dumps(index_of(tmp_path, [path], read).lemmas))
        return str(lemma.statement.conclusion), bool(reads)

    return index


def test_the_library_is_read_again_only_after_a_change(index, tmp_path):
    assert [index(), index()] == [("x*x >= 0", True), ("x*x >= 0", False)]
    (tmp_path / "squares.py").write_text(LEMMA.replace("0", "1"))
    assert index() == ("x*x >= 1", True)


def test_an_index_that_is_cut_short_or_cannot_be_written_costs_a_reading(index, tmp_path):
    index()
    (kept,) = (tmp_path / "__pycache__").iterdir()
    kept.write_bytes(kept.read_bytes()[:-9])
    assert [index(), index()] == [("x*x >= 0", True), ("x*x >= 0", False)]
    kept.unlink()
    kept.parent.rmdir()
    kept.parent.write_text("no folder")
    assert [index(), index()] == [("x*x >= 0", True)] * 2
