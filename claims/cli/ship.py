"""`python -m claims.cli.ship`: for maintainers, who change the ledger or the library."""

from typing import Annotated

import typer

from claims.cli.options import Jobs
from claims.cli.output import say
from claims.cli.progress import progress_bar
from claims.commands import shipping
from claims.terminal.certified import shipment_text
from solvers.prover.outcomes import Keeping


def ship(
    ids: Annotated[list[str] | None, typer.Argument(help="These claims and their lemmas.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Write nothing; fail if stale.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Retry each solver step.")] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Search for each proof anew.")] = False,
    jobs: Jobs = None,
) -> None:
    """Write the shipped proofs that are missing or stale, and remove the superfluous."""
    keeping: Keeping = "nothing" if check else "again" if again else "trimmed"
    with progress_bar("shipping") as progress:
        shipment = shipping.ship(ids or (), keeping, fresh, jobs, progress)
    say(shipment_text(shipment))
    raise typer.Exit(shipment.status)


if __name__ == "__main__":
    typer.run(ship)
