"""Check certificate files, and compare those under a shipped id with the ledger."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from certificates.errors import InputError
from certificates.instances import checker
from certificates.instances.contents import declarations
from certificates.instances.format import (
    CONCLUSION,
    MOST_BYTES,
    Certificate,
    Rejected,
    loads,
)
from certificates.instances.values import encode_instance
from certificates.language.proofs import Claim
from claims.catalogue import Catalogue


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


def stated_claims(catalogue: Catalogue) -> dict[str, Claim]:
    """Every claim with a shipped id: the ledger, the library, and what `witness` fills in."""
    forms = catalogue.read(catalogue.root / "witnesses.py")
    return {**catalogue.shipped, **{claim.id: claim for claim in forms}}


def check(paths: Sequence[Path]) -> Checks:
    """A folder stands for the JSON files in it."""
    files = [file for path in paths for file in _files(path)]
    ledger = stated_claims(Catalogue())
    return Checks(tuple(check_content(str(file), _content(file), ledger) for file in files))


def check_content(file: str, content: bytes | str, ledger: Mapping[str, Claim]) -> Check:
    try:
        certificate = loads(content)
    except Rejected as rejection:
        return Check(file, rejection=rejection)
    claim = ledger.get(certificate.claim)
    try:
        if claim and claim.statement is None:
            raise Rejected("changed statement", f"the ledger's {claim.id} states no formula")
        checked = checker.check(certificate, claim.statement if claim else None)
    except Rejected as rejection:
        return Check(file, certificate.claim, certificate.shows, rejection)
    left = checked.left_to_verify
    own = bool(left and claim and _is_stated(certificate, checked, claim))
    return Check(file, certificate.claim, certificate.shows, None, left, claim is not None, own)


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
