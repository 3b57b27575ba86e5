"""Turn the results of `verify` into certificates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from certificates.errors import InputError
from certificates.instances.checker import GLANCE
from certificates.instances.findings import examine
from certificates.instances.format import CONCLUSION, Certificate, Rejected, Shows, as_json, dumps
from certificates.instances.writer import write
from certificates.language.evaluator import FUEL
from certificates.language.statements import Instance
from claims.catalogue import Catalogue, Target, is_path
from claims.commands.dispatch import CLAIM_SECONDS, Progress
from claims.commands.results import WRONG, Result, worst
from claims.commands.verifying import settle
from claims.commands.witnessing import sample_certificates
from claims.outputs import file_stem, write_whole


@dataclass(frozen=True)
class Certification:
    written: Mapping[Path, Certificate]
    skipped: Mapping[str, str]
    """Why each of these claims has no certificate."""
    unexpected: tuple[Result, ...]
    failed: bool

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
    results = settle(catalogue, claims, jobs, timeout, progress=progress)
    files: dict[str, Certificate] = {}
    skipped, failed = {}, False
    for result in (results[claim.key] for claim in claims):
        try:
            made = list(certificates(result))
        except Rejected as rejection:
            skipped[result.id], failed = f"its own check fails ({rejection})", True
            continue
        if not made:
            skipped[result.id] = _why_none(result)
        stem = file_stem(result.id)
        files |= {stem + (f".{n}" if n > 1 else ""): c for n, c in enumerate(made, 1)}
    if "all" in targets:
        files |= sample_certificates()
    written = {out / f"{name}.json": made for name, made in files.items()}
    for path, made_one in written.items():
        write_whole(path, dumps(made_one))
    unexpected = tuple(results[claim.key] for claim in claims if not results[claim.key].ok)
    return Certification(written, skipped, unexpected, failed)


def _why_none(result: Result) -> str:
    if result.claim.statement is None:
        return "it is prose"
    if result.verdict in ("unknown", "vacuous"):
        return f"it is {result.verdict}"
    return "no instance is known at which evaluation shows anything"
