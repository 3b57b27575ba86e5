"""Where proofs are kept: shipped with the package, or in `.claims_cache/` beside a user's file."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import certificates
from certificates.errors import InputError
from certificates.language.proofs import Claim
from claims.catalogue import Catalogue
from claims.outputs import file_stem, write_whole

if TYPE_CHECKING:  # `check` reads the shipped proofs, and imports nothing of the solvers
    from solvers.prover.outcomes import Keeping

SHIPPED = Path(certificates.__file__).parent / "shipped" / "proofs"
CACHE = ".claims_cache"
SUFFIX = ".proof.json"
_MOST_BYTES = 50_000_000


def proof_name(claim_id: str) -> str:
    return file_stem(claim_id) + SUFFIX


def kept(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(min(path.stat().st_size, _MOST_BYTES))
    return None


def keep(path: Path, content: bytes) -> None:
    """Write a file two levels down in a cache, if that can be done."""
    cache = path.parent.parent
    with suppress(OSError, InputError):
        if any(part.is_symlink() for part in (cache, path.parent, path)):
            return  # it came with someone's folder, and may lead to a file that is not ours
        if not cache.exists():
            cache.mkdir(exist_ok=True)
            write_whole(cache / ".gitignore", "*\n")
        path.parent.mkdir(exist_ok=True)
        if path.is_file() or not path.exists():
            write_whole(path, content)


@dataclass(frozen=True)
class Store:
    """No fault in reading or writing is an error: what is not kept is searched for again."""

    catalogue: Catalogue
    fresh: bool = False
    """Whether to leave the kept proofs unread."""
    wanted: Keeping | None = None
    """The certificate to make of every claim. By default, a draft of a user's, and no other."""

    def path(self, claim: Claim) -> Path:
        if self.catalogue.is_shipped(claim):
            return SHIPPED / proof_name(claim.id)
        file = Path(claim.place.path)
        return file.parent / CACHE / file.stem / proof_name(claim.id)

    def read(self, claim: Claim) -> bytes | None:
        return None if self.fresh else kept(self.path(claim))

    def keeping(self, claim: Claim) -> Keeping:
        return self.wanted or ("nothing" if self.catalogue.is_shipped(claim) else "draft")

    def write(self, claim: Claim, content: bytes) -> None:
        if self.keeping(claim) == "draft" and self.read(claim) != content:
            keep(self.path(claim), content)
