"""How faithful each claim of the ledger is to its source, as `ledger/marks.toml` records it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from certificates.language.proofs import Claim

_LEDGER = Path(__file__).resolve().parent / "ledger"

Faithfulness = Literal["as stated", "restricted", "stronger"]
Role = Literal["result", "step", "superseded", "restatement"]


@dataclass(frozen=True)
class Mark:
    mark: Faithfulness
    how: str = ""
    """What a restricted claim lacks, or what a stronger one adds."""
    step: bool = False
    """It is a step of a proof in the source, and no result of its own."""
    superseded_by: str = ""
    """The id of the claim that gives the same result in full."""
    restates: str = ""
    """The id of the claim that says the same."""

    @property
    def role(self) -> Role:
        """Only a `result` is counted as one of its source's."""
        if self.restates or self.superseded_by:
            return "restatement" if self.restates else "superseded"
        return "step" if self.step else "result"

    def as_json(self) -> dict[str, object]:
        return {
            "mark": self.mark,
            "how": self.how or None,
            "role": self.role,
            "see": self.restates or self.superseded_by or None,
        }


@cache
def marks() -> Mapping[str, Mark]:
    """By id. The first result of each part of a work is its main one."""
    import tomllib

    written = tomllib.loads((_LEDGER / "marks.toml").read_text(encoding="utf-8"))
    return {name: Mark(**fields) for name, fields in written.items()}


def is_a_sources_own(claim: Claim) -> bool:
    """Whether it is a claim of the ledger that stands for something that a work says."""
    is_ours = claim.source.startswith("ours") or claim.standing in ("stand-in", "stronger")
    return bool(claim.source) and not is_ours and Path(claim.place.path).is_relative_to(_LEDGER)


def mark_of(claim: Claim) -> Mark | None:
    return marks().get(claim.id) if is_a_sources_own(claim) else None
