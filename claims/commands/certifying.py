"""Turn the results of `verify` into certificates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from certificates.errors import InputError
from certificates.instances.checker import GLANCE
from certificates.instances.findings import examine
from certificates.instances.format import CONCLUSION, Certificate, Rejected, Shows, as_json, dumps
from certificates.instances.writer import write
from certificates.language.evaluator import FUEL
from certificates.language.proofs import Claim
from certificates.language.statements import Instance
from claims.catalogue import Catalogue, Target, is_path
from claims.commands.dispatch import CLAIM_SECONDS, Progress
from claims.commands.results import WRONG, Result, worst
from claims.commands.verifying import settle
from claims.commands.witnessing import sample_certificates
from claims.outputs import file_stem, write_whole
from claims.store import Store, proof_name


@dataclass(frozen=True)
class Certification:
    written: Mapping[Path, Certificate]
    skipped: Mapping[str, str]
    """Why each of these claims has no certificate."""
    unexpected: tuple[Result, ...]
    failed: bool
    proofs: Mapping[Path, Result] = field(default_factory=dict)

    @property
    def status(self) -> int:
        return WRONG if self.failed else worst(result.status for result in self.unexpected)

    def as_json(self) -> dict[str, object]:
        return {
            "ok": self.status == 0,
            "certificates": [
                {
                    "file": str(path),
                    "claim": made.claim,
                    "shows": made.shows,
                    "left_to_verify": list(made.left_to_verify),
                }
                for path, made in self.written.items()
            ],
            "proofs": [
                {"file": str(path), "claim": result.id, "arithmetic": result.arithmetic}
                for path, result in self.proofs.items()
            ],
            "skipped": [{"id": name, "reason": why} for name, why in self.skipped.items()],
        }


def certificate_json(result: Result) -> dict[str, Any] | None:
    """The certificate of a result's counterexample or first example, if it has one."""
    try:
        return as_json(next(certificates(result)))
    except (StopIteration, Rejected):
        return None


def certificates(result: Result) -> Iterator[Certificate]:
    """One for the counterexample, or one for each example. Raises Rejected if one fails."""
    claim, statement = result.claim, result.claim.statement
    if statement is None or result.verdict in ("unknown", "vacuous"):
        return
    if result.verdict == "ill-defined" and result.has_kernel_proof:
        return  # evaluation cannot show that a series diverges

    # A refutation with a proof has one because evaluation cannot settle it.
    fuel = GLANCE if claim.kind == "refuted" and claim.proof else FUEL

    def made(instance: Instance, shows: Shows) -> Certificate:
        return write(claim.id, statement, instance, shows, claim.source, fuel)

    found = result.point if result.verdict in ("refuted", "ill-defined") else result.outcome.example
    instances: list[Instance] = [{}] if not statement.parameters else [found] if found else []
    if result.verdict == "refuted":
        yield from (made(instance, "counterexample") for instance in instances)
    elif result.verdict == "ill-defined":
        yield from (made(instance, "undefined") for instance in instances)
    else:
        for instance in claim.examples or instances:
            try:
                example = made(instance, "example")
            except Rejected:
                if examine(statement, instance).outcome == "excluded":
                    continue  # a loop of examples may run past the hypotheses
                raise
            if CONCLUSION not in example.left_to_verify:
                yield example
            elif any(h.name not in example.left_to_verify for h in statement.hypotheses):
                yield made(instance, "hypotheses")


def certify(
    targets: Sequence[Target],
    out: Path,
    jobs: int | None = None,
    timeout: float = CLAIM_SECONDS,
    progress: Progress | None = None,
    proofs: bool = False,
) -> Certification:
    """Verify the claims, and write their certificates into a folder.

    `all` is every claim but the lemmas, and a sample run of each construction.
    """
    catalogue = Catalogue()
    named = {claim.key for claim in catalogue.select(*(t for t in targets if t != "all"))}
    claims = [c for c in catalogue.select(*targets) if c.key in named or c.kind != "lemma"]
    folded = [claim.id.casefold() for claim in claims]
    for claim in (claim for claim in claims if folded.count(claim.id.casefold()) > 1):
        apart = "; certify the files one at a time" if any(map(is_path, targets)) else ""
        raise InputError(f"{claim.place}: two claims would share {claim.id}.json{apart}")
    if out.exists() and not out.is_dir():
        raise InputError(f"--out {out} is a file; name a folder")
    out.mkdir(parents=True, exist_ok=True)
    wanted = catalogue.select(*targets) if proofs else claims
    store = Store(catalogue, wanted="trimmed" if proofs else None)
    results = settle(catalogue, wanted, jobs, timeout, progress=progress, store=store)
    proved = _proofs(catalogue, wanted, results, out) if proofs else {}
    files: dict[str, Certificate] = {}
    skipped, failed = {}, False
    for result in (results[claim.key] for claim in claims):
        try:
            made = list(certificates(result))
        except Rejected as rejection:
            skipped[result.id], failed = f"its own check fails ({rejection})", True
            continue
        if result in proved.values() and not catalogue.is_shipped(result.claim):
            made = [one for one in made if not one.left_to_verify]  # the proof leaves nothing
        if not made and result not in proved.values():
            skipped[result.id] = _why_none(result)
        stem = file_stem(result.id)
        files |= {stem + (f".{n}" if n > 1 else ""): c for n, c in enumerate(made, 1)}
    if "all" in targets:
        files |= sample_certificates()
    written = {out / f"{name}.json": made for name, made in files.items()}
    for path, made_one in written.items():
        write_whole(path, dumps(made_one))
    for path, result in proved.items():
        write_whole(path, result.outcome.certificate or b"")
    for result in (results[claim.key] for claim in wanted if proofs):
        if result.verdict in ("proved", "conditional") and not result.outcome.certificate:
            skipped[result.id], failed = "its proof could not be written in the time given", True
    unexpected = tuple(results[claim.key] for claim in wanted if not results[claim.key].ok)
    return Certification(written, skipped, unexpected, failed, proved)


def _proofs(
    catalogue: Catalogue, claims: Sequence[Claim], results: Mapping[str, Result], out: Path
) -> dict[Path, Result]:
    """Those of the claims and of their lemmas, by the file that each goes to."""
    reached = {claim.key: None for claim in claims if results[claim.key].has_kernel_proof}
    waiting = list(reached)
    while waiting:
        award = results[waiting.pop()].outcome.award
        fresh = [lemma.key for lemma in award.lemmas if lemma.key not in reached] if award else []
        reached |= dict.fromkeys(fresh)
        waiting += fresh
    files: dict[str, Result] = {}
    # A shipped lemma gives way to a user's claim of its name, since `check` finds it anyway.
    for result in sorted(
        map(results.__getitem__, reached), key=lambda r: catalogue.is_shipped(r.claim)
    ):
        name = proof_name(result.id)
        is_first = files.setdefault(name.casefold(), result) is result
        if not is_first and not catalogue.is_shipped(result.claim):
            raise InputError(f"{result.claim.place}: two claims would share {name}; rename one")
    return {out / proof_name(r.id): r for r in files.values() if r.outcome.certificate}


def _why_none(result: Result) -> str:
    if result.claim.statement is None:
        return "it is prose"
    if result.verdict in ("unknown", "vacuous"):
        return f"it is {result.verdict}"
    if result.verdict == "ill-defined":
        return "only its proof shows the fault; add --proofs"
    return "no instance is known at which evaluation shows anything"
