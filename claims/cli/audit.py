"""`claims audit`: each printed claim beside its correction."""

from pathlib import Path
from typing import Annotated

import typer

from claims.cli.options import AsJson, Jobs, Timeout, conclude, progress_bar


def audit(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE.py]", help="By default, the shipped ledger.")
    ] = None,
    jobs: Jobs = None,
    timeout: Timeout = 60,
    json: AsJson = False,
) -> None:
    """Set each printed claim beside its correction."""
    from claims.commands import auditing
    from claims.terminal.corrections import audit_text

    with progress_bar("auditing") as progress:
        findings = auditing.audit(file, jobs, timeout, progress)
    conclude(findings, json, audit_text)
