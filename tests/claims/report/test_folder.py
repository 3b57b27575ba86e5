import hashlib

import pytest

from certificates.errors import InputError
from claims.report.folder import write_folder


def held(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_second_report_removes_its_own_stale_pages_and_nothing_else(tmp_path):
    write_folder(tmp_path, {"index.html": "1", "claims/old.html": "1", "claims/edited.html": "1"})
    (tmp_path / "claims/edited.html").write_text("edited")
    (tmp_path / "claims/mine.html").write_text("mine")
    write_folder(tmp_path, {"index.html": "2"})
    kept = {"claims/edited.html": "edited", "claims/mine.html": "mine"}
    assert held(tmp_path) == {"index.html": "2", **kept}


@pytest.mark.parametrize("name", ["index.html", "notes.html", ".report.sha256", "claims"])
def test_nothing_is_written_if_a_file_of_the_users_is_in_the_way(tmp_path, name):
    write_folder(tmp_path, {"index.html": "1"})
    (tmp_path / name).write_text("mine")
    before = held(tmp_path)
    with pytest.raises(InputError, match="would be replaced"):
        write_folder(tmp_path, {"index.html": "2", "notes.html": "2", "claims/a.html": "2"})
    assert held(tmp_path) == before
    assert (tmp_path / name).read_text() == "mine"


def test_neither_a_link_nor_the_manifest_reaches_outside_the_folder(tmp_path):
    out, outside = tmp_path / "site", tmp_path / "outside"
    write_folder(out, {"index.html": "1"})
    outside.mkdir()
    (outside / "a.html").write_text("mine")
    (out / "claims").symlink_to(outside)
    digest = hashlib.sha256(b"mine").hexdigest()
    with (out / ".report.sha256").open("a") as manifest:
        manifest.write(f"{digest}  ../outside/a.html\n{digest}  claims/a.html\n")
    with pytest.raises(InputError):
        write_folder(out, {"claims/b.html": "2"})
    write_folder(out, {"index.html": "2"})
    assert held(outside) == {"a.html": "mine"}


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "site").write_text("mine")
    with pytest.raises(InputError, match="name a folder"):
        write_folder(tmp_path / "site/inner", {"index.html": "1"})
