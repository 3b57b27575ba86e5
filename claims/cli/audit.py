"""`claims audit`: each printed claim beside its correction."""

from pathlib import Path
from typing import Annotated

import typer

from claims.cli.options import AsJson, File, Jobs, Timeout, conclude
from claims.cli.progress import progress_bar


def audit(
    target: Annotated[
        str | None,
        typer.Argument(metavar="[ID | FILE.py]", help="By default, all of the shipped ledger."),
    ] = None,
    file: File = None,
    jobs: Jobs = None,
    timeout: Timeout = 60,
    json: AsJson = False,
) -> None:
    """List the errors, and set each beside its correction."""
    from claims.catalogue import is_path
    from claims.commands import auditing
    from claims.terminal.corrections import audit_text

    if target is not None and file is None and (is_path(target) or Path(target).is_file()):
        file, target = Path(target), None
    with progress_bar("auditing") as progress:
        findings = auditing.audit(target, file, jobs, timeout, progress)
    conclude(findings, json, audit_text)
