"""`claims verify`: the shipped ledger, some claims with all that they use, or a user's files."""

from typing import Annotated

import typer

from claims.cli.options import AsJson, Jobs, Timeout, conclude, progress_bar


def verify(
    targets: Annotated[list[str], typer.Argument(metavar="all | ID... | FILE.py...")],
    jobs: Jobs = None,
    timeout: Timeout = 60,
    cross_check: Annotated[
        bool, typer.Option("--cross-check", help="Ask cvc5 and SymPy for second opinions.")
    ] = False,
    json: AsJson = False,
) -> None:
    """Check claims, with all that they use."""
    from claims.commands import verifying
    from claims.terminal.tabulating import verification_text

    with progress_bar("verifying") as progress:
        verification = verifying.verify(targets, jobs, timeout, cross_check, progress)
    conclude(verification, json, verification_text)
