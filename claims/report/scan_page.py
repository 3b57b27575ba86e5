"""One self-contained page for a scan: the paper's displays, with each link marked."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from certificates.errors import InputError
from claims.commands.scans import ALARMS, Scan
from claims.outputs import write_whole
from claims.report.pages import render
from claims.report.paper_math import typeset
from claims.terminal.scanned import MEANINGS, details

_SIGNS = {"follows": "✓", "doubtful": "!", "refuted": "✗", "context": "§", "definition": "≔"}
_SIGNS |= {"unknown": "?", "unread": "–"}


def page(scan: Scan) -> str:
    return render(
        "scan.html",
        scan=scan,
        name=Path(scan.paper).name,
        alarms=[(n, found) for n, found in enumerate(scan.links, 1) if found.finding in ALARMS],
        signs=_SIGNS,
        meanings=MEANINGS,
        details=details,
        typeset=typeset,
    )


def with_page(path: str | PathLike[str], scanning: Callable[[], Scan]) -> Scan:
    """The name is checked first, so that a slip of the hand cannot replace the paper."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: the name of a page ends in .html")
    write_whole(Path(path), page(scan := scanning()))
    return scan
