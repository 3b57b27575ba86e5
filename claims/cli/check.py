"""`claims check`: re-check certificates, with no solver."""

from pathlib import Path
from typing import Annotated

import typer

from claims.cli.options import AsJson, conclude


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE.json... | DIR")],
    json: AsJson = False,
) -> None:
    """Re-check certificates, with no solver."""
    from claims.commands import checking
    from claims.terminal.checked import checks_text

    conclude(checking.check(files), json, checks_text)
