"""The options and the progress bar that the commands which verify have in common."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn, Protocol, TypeVar

import typer

from claims.cli.output import emit_json, say

Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", help="Worker processes.  [default: one a core, at most 4]"),
]
Timeout = Annotated[float, typer.Option(metavar="S", help="Seconds for each claim.")]
File = Annotated[
    Path | None, typer.Option(metavar="FILE.py", help="Find the claim here, not in the ledger.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


class Findings(Protocol):
    @property
    def status(self) -> int: ...
    def as_json(self) -> dict[str, object]: ...


_Found = TypeVar("_Found", bound=Findings)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """A bar on standard error, if that is a terminal. It leaves nothing behind."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    parts = label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*parts, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def conclude(findings: _Found, json: bool, text: Callable[[_Found], str] = str) -> NoReturn:
    """Print the findings, and leave with their status."""
    if json:
        emit_json(findings.as_json())
    else:
        say(text(findings))
    raise typer.Exit(findings.status)
