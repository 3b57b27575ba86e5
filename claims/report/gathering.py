"""The run behind a report: verify, drop and certify. A page shows nothing that is not from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from certificates.instances.format import Certificate, Rejected
from certificates.language.statements import Definition
from claims.catalogue import Catalogue
from claims.commands.auditing import PREPRINT_NOTE, Audit, audited
from claims.commands.certifying import certificates
from claims.commands.dispatch import CLAIM_SECONDS, Progress
from claims.commands.dropping import HYPOTHESIS_SECONDS, Drop, Drops, drop
from claims.commands.overview import overview
from claims.commands.results import WRONG, Result, worst
from claims.commands.verifying import Verification, settle


@dataclass(frozen=True, eq=False)
class File:
    """A claims file that the run reached."""

    name: str
    """For a shipped file, as in "ledger/notes/model.py". It never gives away a user's folders."""
    doc: str
    is_shipped: bool
    results: tuple[Result, ...]
    definitions: tuple[Definition, ...]


@dataclass(frozen=True, eq=False)
class Run:
    subject: File | None
    """The user's file, or None for the ledger."""
    files: tuple[File, ...]
    """Each after those that it imports."""
    verification: Verification
    audit: Audit
    drops: Mapping[str, Drop]
    """By a claim's key, as are the next two."""
    certificates: Mapping[str, Certificate]
    rejections: Mapping[str, str]
    """Why a certificate failed its own check."""

    @property
    def status(self) -> int:
        return worst([self.verification.status, *(WRONG for _ in self.rejections)])


def gather(
    file: Path | None = None,
    jobs: int | None = None,
    timeout: float = CLAIM_SECONDS,
    progress: Progress | None = None,
) -> Run:
    catalogue = Catalogue()
    claims = catalogue.select(file or "all")
    shelved = catalogue.shelf.claims
    named = [shelved[key] for claim in claims for key in (*claim.corrects, claim.limits) if key]
    results = settle(catalogue, [*claims, *named], jobs, timeout, progress=progress)
    drops = drop("all", (), file, jobs, min(timeout, HYPOTHESIS_SECONDS), progress)
    return assembled(catalogue, file, results, drops if isinstance(drops, Drops) else Drops(()))


def assembled(
    catalogue: Catalogue, file: Path | None, results: Mapping[str, Result], drops: Drops
) -> Run:
    """The run that these results make up, with a certificate for each that has an instance."""
    claims = catalogue.select(file or "all")
    files = _files(catalogue, results)
    own = {claim.key for claim in claims}
    listed, aside = list[Result](), list[Result]()
    for key, result in results.items():
        is_incidental = key not in own and catalogue.is_shipped(result.claim) and result.ok
        (aside if is_incidental else listed).append(result)
    made, rejections = {}, {}
    for key, result in results.items():
        try:
            if certificate := next(certificates(result), None):
                made[key] = certificate
        except Rejected as rejection:
            rejections[key] = str(rejection)
    return Run(
        files[file.resolve()] if file else None,
        tuple(files.values()),
        Verification(tuple(listed), tuple(aside), overview=None if file else overview(listed)),
        audited(claims, results, catalogue, None if file else PREPRINT_NOTE),
        {found.original.claim.key: found for found in drops.claims},
        made,
        rejections,
    )


def _files(catalogue: Catalogue, results: Mapping[str, Result]) -> dict[Path, File]:
    _ = catalogue.library  # a run takes lemmas from the index, and reads few of its files
    files = {}
    for path, read in catalogue.shelf.files.items():
        is_shipped = any(path.is_relative_to(catalogue.root / p) for p in ("ledger", "library"))
        name = path.relative_to(catalogue.root).as_posix() if is_shipped else path.name
        reached = tuple(results[claim.key] for claim in read.claims if claim.key in results)
        files[path] = File(name, read.doc, is_shipped, reached, read.definitions)
    return files
