"""The commands on a full disk, with closed streams, and among a user's own files."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from claims import InputError
from claims.outputs import write_whole

ROOT = Path(__file__).parents[3]
TRUE = "@claim\ndef {}(x: Real) -> None: given(a=x > 1); show(x > 0)\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX descriptors and limits")


def python(*arguments, folder, before=None, **settings):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **settings}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        encoding="cp1252",
        cwd=folder,
        env=environment,
        preexec_fn=before,
    )


@posix
def test_a_full_disk_leaves_the_old_certificate_and_names_it(draft, tmp_path):
    import resource

    (out := tmp_path / "out").mkdir()
    (out / "c.json").write_text("earlier")
    arguments = "-B", "-m", "claims", "certify", draft(TRUE.format("c")), "--out", out
    run = python(
        *arguments,
        folder=tmp_path,
        before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        PYTHONDONTWRITEBYTECODE="1",
    )
    assert run.returncode == 2 and "c.json: cannot be written" in run.stderr
    assert {path.name: path.read_text() for path in out.iterdir()} == {"c.json": "earlier"}


@posix
def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_whole(link, "né")
    assert link.is_symlink() and real.read_bytes() == "né".encode()
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_folder_is_not_replaced_by_a_file(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        write_whole(tmp_path, "text")


def test_no_certificate_gets_a_name_that_windows_reserves(command, draft, tmp_path):
    path = draft("".join(map(TRUE.format, ["aux", "COM1", "auxiliary"])))
    assert command("certify", path, "--out", tmp_path / "out").status == 0
    names = {path.name for path in (tmp_path / "out").iterdir()}
    assert names == {"aux-claim.json", "COM1-claim.json", "auxiliary.json"}


@posix
@pytest.mark.parametrize("descriptor", [1, 2])
def test_with_a_stream_closed_the_status_is_still_the_verdicts(draft, tmp_path, descriptor):
    path = draft("@claim\ndef c() -> None: show(2 < 1)")
    run = python(
        "-m", "claims", "verify", path, folder=tmp_path, before=lambda: os.close(descriptor)
    )
    assert (run.returncode, run.stderr) == (1, "")


@pytest.mark.parametrize("name", ["solvers", "certificates"])
def test_a_users_module_with_our_name_is_never_run(tmp_path, name):
    (tmp_path / f"{name}.py").write_text("raise SystemExit('it ran')")
    assert python("-m", "claims", "prove", "--help", folder=tmp_path).returncode == 0
    refusal = python("-c", "import claims", folder=tmp_path).stderr
    assert f"{name}.py hides the package {name}" in refusal


def test_the_sympy_script_runs_whatever_the_terminals_encoding(draft, tmp_path):
    path = draft("@claim\ndef c(ε: Real, epsilon: Real) -> None: given(δ=ε > 0); show(ε > epsilon)")
    arguments = "-m", "claims", "show", "c", "--file", path, "--sympy"
    names = {}
    exec(python(*arguments, folder=tmp_path, PYTHONIOENCODING="cp1252").stdout, names)
    assert (list(names["hypotheses"]), str(names["conclusions"])) == (["δ"], "[ε > epsilon]")
