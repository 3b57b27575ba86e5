"""A scan in words: the links that look wrong first, and then how many there are of each kind."""

from collections.abc import Iterator
from pathlib import Path

from certificates.instances.values import Json
from claims.commands.results import words
from claims.commands.scans import ALARMS, Scan, ScannedLink
from claims.terminal.wording import columns, counted, indented, wrapped

MEANINGS = {
    "follows": "proved for real numbers, assuming what is listed with each",
    "doubtful": "fails, and is proved after one small edit",
    "refuted": "false as it stands",
    "context": "needs a fact from elsewhere",
    "definition": "introduces a name",
    "unknown": "not decided",
    "unread": "not understood",
}
_LONGEST = 400
_FEW = 12
"""A paper with no more links than this has them all listed."""


def _value(value: Json) -> str:
    return value if isinstance(value, str) else f"[{', '.join(map(_value, value))}]"


def details(found: ScannedLink) -> Iterator[tuple[str, str | None]]:
    if found.finding in ALARMS:
        yield "read as", found.read
        values = (found.counterexample or {}).items()
        yield "fails at", ", ".join(f"{name} = {_value(value)}" for name, value in values)
    yield "proved as", found.repair
    yield "needs", found.needs
    yield "note", found.reason
    for at, assumed in enumerate(found.assuming):
        yield "" if at else "assuming", assumed


def _cut(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 100]} ... {text[-95:]}"


def _entry(found: ScannedLink, folder: Path) -> list[str]:
    """The place is given from the current folder, so that an editor can open it."""
    head = f"{folder / found.file}:{found.line}: {found.finding}"
    lines = wrapped(_cut(found.latex))
    for label, text in details(found):
        lines += wrapped(f"{label:<9}  {_cut(text)}", 96, 11) if text else []
    return [head + (f": {found.change}?" if found.change else ""), *indented(lines, 4), ""]


@words.register
def scan_text(scan: Scan, in_full: bool = False) -> str:
    folder, in_full = Path(scan.paper).parent, in_full or len(scan.links) <= _FEW
    listed = [found for found in scan.links if found.finding in ALARMS]
    listed += [found for found in scan.links if in_full and found.finding not in ALARMS]
    lines = [line for found in listed for line in _entry(found, folder)]
    lines += [*(f"note: {note}" for note in scan.notes), *[""] * bool(scan.notes)]
    displays = counted(len(scan.displays), "display")
    lines.append(f"{scan.paper}: {counted(len(scan.links), 'link')} in {displays}")
    counts = {name: f"{count:,}" for name, count in scan.counts.items() if count}
    width = max(map(len, counts.values()), default=0)
    lines += indented(
        columns([(n.rjust(width), name, MEANINGS[name]) for name, n in counts.items()])
    )
    if len(listed) < len(scan.links):
        lines.append("--all lists every link, with what it assumes or needs.")
    return "\n".join(lines)
