"""What a worker is asked about one claim, and what it answers."""

from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Literal

from certificates.kernel.awards import Award
from certificates.language.proofs import Claim, Lemma, Place
from certificates.language.statements import Instance
from certificates.language.terms import Term

Lane = Literal["both", "proof", "search"]
"""Two workers can share a goal. `proof` searches only briefly, and reports no search."""
Keeping = Literal["nothing", "draft", "trimmed", "again"]
"""The certificate to write, unless the kept one serves. A draft holds every step that was proved,
in a failing proof too. `again` is `trimmed`, with a new search for evidence in any case."""


@dataclass(frozen=True)
class Job:
    claim: Claim
    library: tuple[Lemma, ...] = ()
    """The lemmas that the automation may use unasked. None of them may rest on the claim."""
    seconds: float = 60.0
    lane: Lane = "both"
    dropped: Term | None = None
    """What the claim has lost. Such a job only looks for a fault, first beside the examples."""
    kept: bytes | None = None
    """A certificate that may serve, in whole or in part."""
    keep: Keeping = "nothing"
    is_shipped: bool = False
    """Whether `kept` came with the package."""

    @property
    def has_whole_library(self) -> bool:
        folder = PurePath(self.claim.place.path).parent
        return bool(self.library) and PurePath(self.library[0].key).parent != folder


@dataclass(frozen=True)
class Stuck:
    """A step that is false or too hard, in the author's own terms."""

    place: Place
    problem: str
    line: str
    goal: str
    known: tuple[str, ...] = ()
    fails_at: Instance | None = None
    lemmas: tuple[str, ...] = ()
    """For a step that is only hard, the lemmas of the library that most resemble it."""


@dataclass(frozen=True)
class Outcome:
    """A verdict that still waits on the lemmas in `award`: see `verdicts.verdict`."""

    verdict: Literal["proved", "refuted", "tested", "cited", "unknown", "ill-defined", "vacuous"]
    award: Award | None = None
    """The kernel's, for every verdict but unknown. A cited formula's title is `defined`."""
    counterexample: Instance | None = None
    """For ill-defined, the point at which `undefined` has no value."""
    undefined: Term | None = None
    example: Instance | None = None
    """An instance of the hypotheses, if one is known."""
    example_award: Award | None = None
    contradictory: tuple[str, ...] = ()
    """For vacuous, the names of hypotheses that cannot all hold."""
    method: tuple[str, ...] = ()
    """How it was proved, in a few lines of mathematics."""
    stuck: tuple[Stuck, ...] = ()
    notes: tuple[str, ...] = ()
    """For unknown, what was tried: how many points, and where the margin was smallest."""
    certificate: bytes | None = field(default=None, repr=False)
    """The kept proof that was replayed, or the one that was written."""
    certified: int = 0
    by_solver: int = 0
    """How many of its arithmetic steps carry evidence, and how many rest on z3's word."""
