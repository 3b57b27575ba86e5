"""The options that the commands which verify have in common."""

from collections.abc import Callable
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


def conclude(findings: _Found, json: bool, text: Callable[[_Found], str] = str) -> NoReturn:
    """Print the findings, and leave with their status."""
    if json:
        emit_json(findings.as_json())
    else:
        say(text(findings))
    raise typer.Exit(findings.status)
