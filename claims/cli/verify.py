"""`claims verify`: the shipped ledger, some claims with all that they use, or a user's files."""

import sys
import time
from functools import partial
from typing import Annotated

import typer

from certificates.errors import InputError
from claims.cli.options import AsJson, Jobs, Timeout, conclude
from claims.cli.output import complain, emit_json, say
from claims.cli.progress import progress_bar
from solvers.pool.runner import Pool


def verify(
    targets: Annotated[list[str], typer.Argument(metavar="all | ID... | FILE.py...")],
    jobs: Jobs = None,
    timeout: Timeout = 60,
    cross_check: Annotated[
        bool, typer.Option("--cross-check", help="Ask cvc5 and SymPy for second opinions.")
    ] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Use no kept proof.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Verify again at each save.")] = False,
    every: Annotated[
        bool, typer.Option("--all", help="List every claim, supporting lemmas too.")
    ] = False,
    json: AsJson = False,
) -> None:
    """Check claims, with all that they use."""
    from claims.commands import verifying
    from claims.commands.dispatch import check_budget
    from claims.terminal.tabulating import verification_text

    text = partial(verification_text, in_full=every)

    def verified(pool: Pool | None = None) -> verifying.Verification:
        with progress_bar("verifying") as progress:
            return verifying.verify(targets, jobs, timeout, cross_check, progress, fresh, pool)

    if not watch:
        conclude(verified(), json, text)
    from claims.commands.watching import saves

    check_budget(timeout, jobs)
    watched = saves(targets)
    while True:
        with Pool(jobs) as pool:
            pool.warm()  # a worker is ready by the time of the save
            next(watched)
            try:
                verification = verified(pool)
            except InputError as error:  # the next save may mend it
                emit_json({"error": str(error)}) if json else complain(str(error))
            else:
                emit_json(verification.as_json()) if json else say(text(verification))
        if not json:
            say(f"\n{time.strftime('%H:%M:%S')}  Waiting for a save. Ctrl-C stops.\n")
        sys.stdout.flush()
