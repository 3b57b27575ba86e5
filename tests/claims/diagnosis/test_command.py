"""`claims diagnose`, and through it the frame that every command runs in."""

import json
import os
import subprocess
import sys

import pytest

from claims.cli import main

LOG = "winner,loser\ncafé,[bold]tea\x1b[2J\n"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["diagnose", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


def test_json_is_one_object_with_the_figures(run, saved):
    status, out, err = run(saved(LOG), "--json")
    assert (status, err) == (0, "")
    assert json.loads(out)["best"] == "café" and json.loads(out)["max_resistance"] == 1


def test_names_reach_the_terminal_as_inert_text(run, saved):
    out = run(saved(LOG))[1]
    assert "[bold]tea" in out and "\x1b" not in out


@pytest.mark.parametrize("arguments", [["absent.csv"], [], ["x", "--seed", "y"], ["x", "--nope"]])
def test_bad_input_or_usage_is_status_2_and_one_line_or_one_object(run, arguments):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    status, out, err = run(*arguments, "--json")
    assert (status, list(json.loads(out)), err) == (2, ["error"], "")


def test_a_missing_extra_says_what_to_install(run, saved, monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    status, _, err = run(saved(LOG))
    assert status == 2 and err.endswith("pip install 'proof-companion[logs]'\n")


@pytest.mark.parametrize(
    ("failure", "expected"), [(KeyboardInterrupt, 130), (ZeroDivisionError, 3)]
)
def test_an_interruption_or_a_fault_shows_no_traceback(run, monkeypatch, failure, expected):
    def fail(*_, **__):
        raise failure

    monkeypatch.setattr("claims.diagnosis.diagnose", fail)
    status, out, err = run("log.csv")
    assert (status, out) == (expected, "") and err.count("\n") <= 1


def test_the_page_never_overwrites_the_log(run, saved):
    path = saved(LOG)
    assert run(path, "--html", path)[0] == 2 and path.read_text(encoding="utf-8") == LOG


def test_output_survives_an_ascii_terminal_and_a_closed_pipe(saved):
    command = [sys.executable, "-m", "claims", "diagnose", saved(LOG)]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, done.stderr) == (0, b"") and rb"caf\xe9" in done.stdout
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
