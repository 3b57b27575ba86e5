"""`claims certify`: verify claims, and write examples, counterexamples and proofs as JSON."""

from pathlib import Path
from typing import Annotated

import typer

from claims.cli.options import AsJson, Jobs, Timeout, conclude
from claims.cli.progress import progress_bar


def certify(
    targets: Annotated[list[str], typer.Argument(metavar="all | ID... | FILE.py...")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")],
    jobs: Jobs = None,
    timeout: Timeout = 60,
    proofs: Annotated[
        bool, typer.Option("--proofs", help="Also write the proofs, and those of their lemmas.")
    ] = False,
    json: AsJson = False,
) -> None:
    """Write examples, counterexamples and proofs as JSON certificates."""
    from claims.commands import certifying
    from claims.terminal.certified import certification_text

    with progress_bar("verifying") as progress:
        certification = certifying.certify(targets, out, jobs, timeout, progress, proofs)
    conclude(certification, json, certification_text)
