"""What a scan found: each link of a paper's displays, with its finding."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from certificates.instances.values import Json
from certificates.reading.documents.links import Link
from claims.commands.results import AS_EXPECTED, WRONG, Displayed
from solvers.scanning.plans import Plan

FINDINGS = "follows", "doubtful", "refuted", "context", "definition", "unknown", "unread"
ALARMS = "doubtful", "refuted"


@dataclass(frozen=True)
class ScannedLink:
    """Two sides and the relation between them. The fields `link` and `plan` are not public."""

    link: Link = field(repr=False)
    finding: str
    read: str = ""
    """The link in the notation, with each opaque term between ‹ and ›."""
    assuming: tuple[str, ...] = ()
    needs: str | None = None
    counterexample: Mapping[str, Json] | None = None
    repair: str | None = None
    """The link in LaTeX, after the edit under which it has been proved."""
    change: str | None = None
    """That edit in words."""
    reason: str | None = None
    """Why it is unread or unknown, or the other reading under which it may hold."""
    plan: Plan = field(default_factory=Plan, repr=False)

    @property
    def file(self) -> str:
        return self.link.file

    @property
    def line(self) -> int:
        return self.link.line

    @property
    def latex(self) -> str:
        """With the paper's macros expanded."""
        return self.link.latex

    def as_json(self) -> dict[str, object]:
        keys = "file line latex read finding assuming needs counterexample repair change reason"
        return {key: getattr(self, key) for key in keys.split()} | {"assuming": [*self.assuming]}


@dataclass(frozen=True)
class ScannedDisplay:
    file: str
    line: int
    chains: tuple[tuple[ScannedLink, ...], ...]


@dataclass(frozen=True, repr=False)
class Scan(Displayed):
    paper: str
    """The main file, as it was named."""
    displays: tuple[ScannedDisplay, ...]
    notes: tuple[str, ...] = ()
    """What was passed over, each with its place."""

    @cached_property
    def links(self) -> tuple[ScannedLink, ...]:
        return tuple(link for display in self.displays for c in display.chains for link in c)

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(link.finding for link in self.links)
        return {finding: counts[finding] for finding in FINDINGS}

    @property
    def status(self) -> int:
        return WRONG if any(link.finding in ALARMS for link in self.links) else AS_EXPECTED

    @property
    def ok(self) -> bool:
        return self.status == AS_EXPECTED

    def as_json(self) -> dict[str, object]:
        links = [link.as_json() for link in self.links]
        return {"counts": self.counts, "links": links, "notes": [*self.notes]}

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {name}" for name, count in self.counts.items() if count)
        return f"<Scan of {self.paper}: {counts or 'no links'}>"
