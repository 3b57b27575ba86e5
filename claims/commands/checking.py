"""Check certificate files, and compare those under a shipped id with the ledger."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from certificates.errors import InputError
from certificates.instances import checker
from certificates.instances.contents import Contents, declarations
from certificates.instances.format import (
    CONCLUSION,
    MOST_BYTES,
    Certificate,
    Rejected,
    certificate_from,
    fields_of,
)
from certificates.instances.values import encode_instance
from certificates.language.proofs import Claim
from certificates.proofs.chain import Link
from certificates.proofs.layout import FORMAT, proof_from
from claims.catalogue import Catalogue
from claims.store import SHIPPED, proof_name

Ledger = Callable[[str], Claim | None]
"""The claim with a shipped id."""

_LONGEST_NAME = 200
_TITLES = {
    **dict.fromkeys(("claim", "lemma"), ("proved",)),
    "refuted": ("refuted",),
    **dict.fromkeys(("cited", "tested"), ("defined", "tested")),
}
"""What the proof of each kind of claim establishes."""


@dataclass(frozen=True)
class Check:
    """What became of one file."""

    file: str
    claim: str | None = None
    shows: str = ""
    rejection: Rejected | None = None
    left_to_verify: tuple[str, ...] = ()
    compared: bool = False
    """Its statement and definitions were found to be the ledger's."""
    ledgers_own: bool = False
    """Its values are ones that the ledger states, so that `verify` answers for what is left."""
    establishes: str | None = None
    """What a proof shows its statement to be."""

    @property
    def verdict(self) -> str:
        if self.rejection:
            return "rejected"
        return "partly checked" if self.left_to_verify else "checked"

    @property
    def status(self) -> int:
        if self.rejection:
            return 1
        return 3 if self.left_to_verify and not self.ledgers_own else 0

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.file,
            "claim": self.claim,
            "shows": self.shows or None,
            "establishes": self.establishes,
            "verdict": self.verdict,
            "fault": self.rejection and self.rejection.fault,
            "detail": self.rejection and self.rejection.detail,
            "left_to_verify": list(self.left_to_verify),
            "compared_with_ledger": self.compared,
        }


@dataclass(frozen=True)
class Checks:
    checks: tuple[Check, ...]

    @property
    def status(self) -> int:
        statuses = {check.status for check in self.checks}
        return 1 if 1 in statuses else max(statuses, default=0)

    def as_json(self) -> dict[str, object]:
        return {
            "ok": self.status == 0,
            "complete": all(check.verdict == "checked" for check in self.checks),
            "certificates": [check.as_json() for check in self.checks],
        }


def stated_claims(catalogue: Catalogue) -> Ledger:
    """Those of the ledger and the library, and what `witness` fills in."""

    def stated(name: str) -> Claim | None:
        if claim := catalogue.named(name):
            return claim
        forms = catalogue.read(catalogue.root / "witnesses.py")
        return next((form for form in forms if form.id == name), None)

    return stated


def check(paths: Sequence[Path]) -> Checks:
    """A folder stands for the JSON files in it."""
    files = [file for path in paths for file in _files(path)]
    ledger, proofs = stated_claims(Catalogue()), _Proofs(files)
    return Checks(
        tuple(
            _check_proof(str(file), link, ledger)
            if (link := proofs.at(file))
            else check_content(str(file), _content(file), ledger)
            for file in files
        )
    )


class _Proofs:
    """A lemma's proof is looked for among the files named, beside its user, and in the package."""

    def __init__(self, files: Sequence[Path]) -> None:
        self._links: dict[Path, Link | None] = {}
        self._given: dict[str, list[Link]] = {}
        for link in filter(None, map(self.at, files)):
            self._given.setdefault(link.proof.claim, []).append(link)

    def at(self, file: Path) -> Link | None:
        """None if the file holds no proof that can be read."""
        if (path := file.resolve()) not in self._links:
            self._links[path] = None
            with suppress(Rejected):
                if file.is_file() and _is_proof(fields := fields_of(_content(file))):
                    self._links[path] = Link(proof_from(fields), partial(self._named, path.parent))
        return self._links[path]

    def _named(self, folder: Path, name: str) -> list[Link]:
        if not name.isidentifier() or len(name.encode()) > _LONGEST_NAME:
            return self._given.get(name, [])
        beside, shipped = (self.at(place / proof_name(name)) for place in (folder, SHIPPED))
        given = [] if folder == SHIPPED.resolve() else self._given.get(name, [])
        return list(dict.fromkeys(filter(None, [beside, *given, shipped])))


def _is_proof(fields: Mapping[str, object]) -> bool:
    return fields["format"] == FORMAT and ("proof" in fields or fields.get("shows") == "proof")


def _is_ledgers(contents: Contents, claim: Claim | None) -> bool:
    """Raises Rejected for another statement under a ledger's id. A lemma's name is anyone's."""
    if claim is None:
        return False
    try:
        if claim.statement is None:
            raise Rejected("changed statement", f"the ledger's {claim.id} states no formula")
        checker.compare(contents, claim.statement)
    except Rejected:
        if _is_general(claim):
            return False
        raise
    return True


def _is_general(claim: Claim) -> bool:
    return Path(claim.place.path).is_relative_to(Catalogue().root / "library")


def _check_proof(file: str, link: Link, ledger: Ledger) -> Check:
    proof, claim = link.proof, ledger(link.proof.claim)
    try:
        compared = _is_ledgers(link.contents, claim)
        left = link.left_open()
    except Rejected as rejection:
        return Check(file, proof.claim, proof.shows, rejection)
    except RecursionError:
        too_long = Rejected("past a limit", "its chain of lemmas is too long")
        return Check(file, proof.claim, proof.shows, too_long)
    own = bool(compared and claim and proof.establishes in _TITLES[claim.kind])
    return Check(file, proof.claim, proof.shows, None, left, compared, own, proof.establishes)


def check_content(file: str, content: bytes | str, ledger: Ledger) -> Check:
    """An instance's certificate, or a file that is no certificate at all."""
    try:
        if _is_proof(fields := fields_of(content)):
            return _check_proof(file, Link(proof_from(fields), lambda _: ()), ledger)
        certificate = certificate_from(fields)
    except Rejected as rejection:
        return Check(file, rejection=rejection)
    claim = ledger(certificate.claim)
    try:
        if claim and claim.statement is None:
            raise Rejected("changed statement", f"the ledger's {claim.id} states no formula")
        original = claim.statement if claim and not _is_general(claim) else None
        checked = checker.check(certificate, original)
        compared = original is not None or _is_ledgers(checked.contents, claim)
    except Rejected as rejection:
        return Check(file, certificate.claim, certificate.shows, rejection)
    left = checked.left_to_verify
    own = bool(left and compared and claim and _is_stated(certificate, checked, claim))
    return Check(file, certificate.claim, certificate.shows, None, left, compared, own)


def _is_stated(certificate: Certificate, checked: checker.Checked, claim: Claim) -> bool:
    if (certificate.shows == "counterexample") != (claim.kind == "refuted"):
        return False
    if certificate.shows == "example" and CONCLUSION in checked.left_to_verify:
        return False
    values, used = encode_instance(checked.values), set(declarations(checked.values.values()))
    stated = [claim.counterexample or {}] if claim.kind == "refuted" else claim.examples or [{}]
    return any(
        values.items() <= encode_instance(instance).items()
        and used <= set(declarations(instance.values()))
        for instance in stated
    )


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if not (found := sorted(path.glob("*.json"))):
        raise InputError(f"{path} holds no .json file; `claims certify` writes them")
    return found


def _content(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{file}: cannot be read: {error.strerror}") from error
