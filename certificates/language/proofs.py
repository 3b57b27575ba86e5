"""Claims as they are read from a file: a statement, what is expected of it, and a proof's steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term


@dataclass(frozen=True)
class Place:
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Lemma:
    """Another claim's statement, which a proof may assume until that claim is itself checked."""

    key: str
    id: str
    statement: Statement
    triggers: tuple[tuple[Term, ...], ...] = ()
    """The automation uses the lemma unasked where all the patterns of one trigger occur."""


@dataclass(frozen=True)
class Written:
    """Where a step stands, and its first line as the author wrote it."""

    place: Place
    text: str


@dataclass(frozen=True)
class Assert(Written):
    term: Term


@dataclass(frozen=True)
class Let(Written):
    term: Term


@dataclass(frozen=True)
class Use(Written):
    """A lemma, or the axiom of this name, at some arguments; `obtains` names its witnesses."""

    lemma: Lemma | str
    arguments: tuple[Term, ...]
    obtains: tuple[Term, ...]


@dataclass(frozen=True)
class MeanValue(Written):
    function: Term
    start: Term
    stop: Term
    obtains: Term


@dataclass(frozen=True)
class Fundamental(Written):
    """The fundamental theorem of calculus, for this antiderivative."""

    function: Term
    start: Term
    stop: Term


@dataclass(frozen=True)
class ForEach(Written):
    variable: Term
    domain: Term
    body: tuple["Step", ...]


@dataclass(frozen=True)
class Induction(Written):
    variable: Term
    domain: Term
    invariant: Term
    body: tuple["Step", ...]


@dataclass(frozen=True)
class Cases(Written):
    condition: Term
    then: tuple["Step", ...]
    otherwise: tuple["Step", ...]


@dataclass(frozen=True)
class Proving(Written):
    goal: Term
    body: tuple["Step", ...]


@dataclass(frozen=True)
class Return(Written):
    witnesses: tuple[Term, ...]


Step = Assert | Let | Use | MeanValue | Fundamental | ForEach | Induction | Cases | Proving | Return
Kind = Literal["claim", "lemma", "refuted", "cited", "tested"]

STANDINGS: Mapping[str, str] = {
    "printed": "printed",
    "reported": "as reported",
    "stand-in": "our stand-in",
    "stronger": "stronger than the source claims",
}
"""Whose statement a refuted claim is. Only the first two are an author's errors."""


@dataclass(frozen=True)
class Claim:
    id: str
    kind: Kind
    statement: Statement | None
    """None for cited prose, which the language cannot state."""
    place: Place
    doc: str = ""
    source: str = ""
    proof: tuple[Step, ...] = ()
    examples: tuple[Instance, ...] = ()
    counterexample: Instance | None = None
    triggers: tuple[tuple[Term, ...], ...] = ()
    standing: str = "printed"
    reason: str = ""
    """Why a cited claim is not checked here."""
    corrects: tuple[str, ...] = ()
    """Keys of the claims that this one corrects."""
    limits: str | None = None
    """The key of the true claim whose limit this one shows."""
    drops: tuple[str, ...] = ()
    """If not empty, the statement is exactly that of `limits` less these hypotheses."""
    text: str = field(default="", compare=False)
    """The claim as it stands in its file."""

    @property
    def key(self) -> str:
        """Unique among all files, as an id is only within one."""
        return f"{self.place.path}::{self.id}"

    @property
    def lemma(self) -> Lemma | None:
        """The claim as proofs may use it, if they may."""
        if self.statement is None or self.kind in ("refuted", "tested"):
            return None
        return Lemma(self.key, self.id, self.statement, self.triggers)
