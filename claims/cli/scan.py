"""`claims scan PAPER.tex`: which steps of a paper follow, and which look like slips."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from claims.cli.options import AsJson, Jobs, conclude
from claims.cli.progress import progress_bar


def scan(
    paper: Annotated[Path, typer.Argument(metavar="PAPER.tex")],
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page with each link marked.")
    ] = None,
    claims: Annotated[
        Path | None, typer.Option(metavar="FILE.py", help="Write the links as a claims file.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every link.")] = False,
    jobs: Jobs = None,
    timeout: Annotated[float, typer.Option(metavar="S", help="Seconds for each proof.")] = 3,
    fresh: Annotated[bool, typer.Option("--fresh", help="Use no kept proof.")] = False,
    json: AsJson = False,
) -> None:
    """Check each step of a paper's displayed formulas, and point out the slips."""
    from claims.commands import scanning
    from claims.terminal.scanned import scan_text

    with progress_bar("scanning") as progress:
        run = partial(scanning.scan, paper, jobs, timeout, fresh, progress, claims)
        if html is None:
            found = run()
        else:
            from claims.report.scan_page import with_page

            found = with_page(html, run)
    conclude(found, json, partial(scan_text, in_full=every))
