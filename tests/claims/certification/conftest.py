import json

import pytest

from claims.cli import main


@pytest.fixture
def command(capsys):
    """Run the program with --json, for its status and its one object."""

    def run(*arguments):
        with pytest.raises(SystemExit) as leaving:
            main([*map(str, arguments), "--json"])
        return leaving.value.code, json.loads(capsys.readouterr().out)

    return run
