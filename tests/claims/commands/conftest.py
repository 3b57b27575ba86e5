import json
import textwrap
from typing import NamedTuple

import pytest

from claims.cli import main

HEADER = (
    "from claims.notation import Real, cited, claim, definition, derivative, example, exp, given, "
    "lemma, log, refuted, show, sqrt, tested\n"
)


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def command(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as leaving:
            main(list(map(str, arguments)))
        return Run(leaving.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def draft(tmp_path):
    """Save a claims file. Its line 2 is blank, so the text given starts at line 3."""

    def save(text, name="draft.py"):
        path = tmp_path / name
        path.write_text(HEADER + textwrap.dedent(text), encoding="utf-8")
        return path

    return save
