import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from claims.catalogue import Catalogue
from claims.commands.watching import saves
from claims.store import Store

SQUARE = """
@lemma
def square(x: Real) -> None:
    given(large=x >= 1)
    show(x*x >= x)

@claim
def cube(x: Real) -> None:
    given(large=x >= 1)
    show(x**3 >= x)
    square(x)
    assert x*x*x >= x*x
"""


LIMITS = """
from claims.notation import Real, claim, infinity, limit, refuted, show, towards

@refuted
def wrong(a: Real) -> None:
    show(limit(a + 1/t for t in towards(infinity)) == 0)

@claim
def divergent() -> None:
    show(sum(1 for k in range(0, infinity)) >= 0)
"""


@pytest.fixture
def stored(draft):
    catalogue = Catalogue()
    store, claim = Store(catalogue), catalogue.read(draft(SQUARE))[0]
    return store, claim, store.path(claim)


def test_a_users_proofs_are_kept_beside_the_file_and_mended_when_cut_short(command, draft):
    path = draft(SQUARE)
    first = command("verify", path, "--json", "--jobs", 1).json
    kept = path.parent / ".claims_cache" / "draft" / "cube.proof.json"
    whole = kept.read_bytes()
    assert first["ok"] and first["arithmetic"]["certified"] > 0 == first["arithmetic"]["by_solver"]
    kept.write_bytes(whole[:200])
    shown = command("show", "cube", "--file", path, "--json", "--jobs", 1).json
    assert (shown["needs_solver"], shown["certificate"]) == (False, str(kept))
    assert kept.read_bytes() == whole


def test_a_kept_proof_does_not_outlive_its_lemma(command, draft):
    command("verify", draft(SQUARE), "--jobs", 1)
    broken = draft(SQUARE.replace("show(x*x >= x)", "show(x*x >= x)\n    assert x > 5"))
    run = command("verify", broken, "--json", "--jobs", 1)
    assert [claim["verdict"] for claim in run.json["claims"]] == ["unknown", "unknown"]


def test_proofs_are_written_with_their_lemmas_and_checked_only_with_them(command, draft, tmp_path):
    out = tmp_path / "out"
    written = command("certify", draft(SQUARE), "--proofs", "--out", out, "--json", "--jobs", 1)
    assert [proof["claim"] for proof in written.json["proofs"]] == ["square", "cube"]
    assert command("check", out, "--json").json["complete"]
    (out / "square.proof.json").unlink()
    run = command("check", out / "cube.proof.json")
    assert run.status == 1 and "no proof of square" in run.out


def test_a_fault_that_evaluation_cannot_show_is_checked_by_its_proof(command, tmp_path):
    (path := tmp_path / "limits.py").write_text(LIMITS)
    out = tmp_path / "out"
    assert command("certify", path, "--proofs", "--out", out, "--json", "--jobs", 1).json["proofs"]
    run = command("check", *out.glob("wrong*"), *out.glob("divergent*"))
    assert run.status == 0 and "2 certificates: 2 checked" in run.out
    assert "a refutation of wrong" in run.out and "no value in divergent" in run.out


def test_a_shipped_file_is_shipped_by_whatever_path_it_is_named(monkeypatch):
    catalogue = Catalogue()
    monkeypatch.chdir(catalogue.root)
    claim = catalogue.read("library/exp_log.py")[0]
    assert Store(catalogue).read(claim) and claim.key == Catalogue().find(claim.id).key


def test_fresh_reads_nothing(stored):
    store, claim, _ = stored
    store.write(claim, b"kept")
    assert store.read(claim) == b"kept" and Store(store.catalogue, fresh=True).read(claim) is None


@pytest.mark.parametrize("level", range(3))
def test_something_else_in_the_caches_place_is_left_alone(stored, level):
    store, claim, path = stored
    place = [path, path.parent, path.parent.parent][level]
    place.parent.mkdir(parents=True, exist_ok=True)
    place.mkdir() if place is path else place.write_text("mine")
    store.write(claim, b"kept")
    assert store.read(claim) is None and (place is path or place.read_text() == "mine")


def test_a_link_in_the_cache_is_not_written_through(stored, tmp_path):
    store, claim, path = stored
    path.parent.mkdir(parents=True)
    (thesis := tmp_path / "thesis.tex").write_text("mine")
    path.symlink_to(thesis)
    store.write(claim, b"kept")
    assert thesis.read_text() == "mine"


@pytest.mark.parametrize("fault", [PermissionError, KeyboardInterrupt])
def test_a_write_that_is_refused_or_interrupted_leaves_the_old_proof(stored, monkeypatch, fault):
    store, claim, path = stored
    store.write(claim, b"old")

    def failing(file, content):
        with file.open("wb") as opened:
            opened.write(content[:1])
        raise fault

    monkeypatch.setattr(Path, "write_bytes", failing)
    if fault is KeyboardInterrupt:
        pytest.raises(fault, store.write, claim, b"new")
    else:
        store.write(claim, b"new")
    assert store.read(claim) == b"old" and list(path.parent.iterdir()) == [path]


def test_runs_that_write_at_once_are_never_seen_half_done(stored):
    store, claim, path = stored
    versions = [json.dumps([n] * 50_000).encode() for n in range(4)]

    def run(content):
        store.write(claim, content)
        return store.read(claim)

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(run, versions * 10)) <= set(versions)
    assert list(path.parent.iterdir()) == [path]


def test_watch_verifies_at_each_save_and_outlives_a_syntax_error(command, draft, monkeypatch):
    path = draft("@claim\ndef easy(x: Real) -> None: show(x < x + 1)")

    def author(targets):
        watched = saves(targets)
        yield next(watched)
        for number, text in enumerate(["def", "@claim\ndef easy(x: Real) -> None: show(x < 1)"]):
            os.utime(draft(text), (number, number))
            yield next(watched)
        raise KeyboardInterrupt

    monkeypatch.setattr("claims.commands.watching.saves", author)
    run = command("verify", path, "--watch", "--jobs", 1)
    first, _, last, _ = run.out.split("Waiting for a save")
    assert (run.status, "proved" in first, "refuted" in last) == (130, True, True)
    assert "draft.py:2" in run.err


def test_watch_needs_a_file(command):
    run = command("verify", "all", "--watch")
    assert run.status == 2 and "--watch takes claims files" in run.err
