"""`claims drop ID`: which hypotheses a claim needs."""

from typing import Annotated

import typer

from claims.cli.options import AsJson, File, Jobs, conclude
from claims.cli.progress import progress_bar


def drop(
    claim: Annotated[str, typer.Argument(metavar="ID | all")],
    hypotheses: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[HYPOTHESIS...]", help="Dropped together. With none, each in turn."
        ),
    ] = None,
    file: File = None,
    jobs: Jobs = None,
    timeout: Annotated[
        float, typer.Option(metavar="S", help="Seconds for each attempt on a hypothesis.")
    ] = 10,
    json: AsJson = False,
) -> None:
    """Find which hypotheses are needed and which are redundant."""
    from claims.commands import dropping
    from claims.terminal.hypotheses import drop_text, drops_text

    with progress_bar("dropping") as progress:
        findings = dropping.drop(claim, hypotheses or (), file, jobs, timeout, progress)
    if isinstance(findings, dropping.Drops):
        conclude(findings, json, drops_text)
    conclude(findings, json, drop_text)
