"""What a scan keeps for the next one. A finding never rests on it: each proof is replayed."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

import certificates
import solvers
from certificates.reading.documents.links import Link
from claims.store import CACHE, keep, kept
from solvers.scanning.plans import Screening


class Memo(msgspec.Struct, frozen=True):
    screening: Screening
    """Its plans are the one that was proved, or those that ran out of time."""
    proof: bytes | None = None
    seconds: float = 0
    """The time that did not suffice."""


class _File(msgspec.Struct):
    version: str
    memos: dict[str, Memo]


def _version() -> str:
    """A digest of the code that screens and proves, since other code may find more."""
    digest = hashlib.blake2b(digest_size=10)
    for package in (certificates, solvers):
        for path in sorted(Path(*package.__path__).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def key_of(link: Link) -> str:
    """The same for a link that has only moved."""
    facts = tuple(replace(fact, place="") for fact in link.facts)
    content = msgspec.json.encode(replace(link, file="", line=0, facts=facts), order="sorted")
    return hashlib.blake2b(content, digest_size=12).hexdigest()


def _path(paper: Path) -> Path:
    return paper.parent / CACHE / paper.stem / "scan.json"


def recalled(paper: Path) -> dict[str, Memo]:
    with suppress(msgspec.MsgspecError, ValueError, RecursionError):
        file = msgspec.json.decode(kept(_path(paper)) or b"", type=_File)
        if file.version == _version():
            return file.memos
    return {}


def remember(paper: Path, memos: dict[str, Memo]) -> None:
    if memos:
        keep(_path(paper), msgspec.json.encode(_File(_version(), memos), order="deterministic"))
