"""Set each printed claim beside its correction, and keep errors apart from limits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from certificates.instances.values import quantities
from certificates.language.proofs import STANDINGS, Claim
from certificates.language.statements import Statement
from claims.catalogue import Catalogue, Target
from claims.commands.dispatch import CLAIM_SECONDS, Progress
from claims.commands.results import Result, as_json, worst
from claims.commands.verifying import settle

PREPRINT_NOTE = (
    "The preprint is known here only as the notes report it: its own text was not available. "
    "Where the notes do not give its formula, the claim is marked as our stand-in."
)
_AUTHORS_OWN = ("printed", "reported")


def is_error(result: Result) -> bool:
    """Only what an author said, and what was then shown to fail, counts against them."""
    return result.claim.standing in _AUTHORS_OWN and result.verdict in ("refuted", "ill-defined")


def _evidence(result: Result) -> dict[str, object]:
    statement, point = result.claim.statement, result.point
    return {
        "source": result.source,
        "verdict": result.verdict,
        "standing": STANDINGS[result.claim.standing] if result.claim.kind != "claim" else None,
        "counterexample": as_json(point),
        "quantities": quantities(statement, point) if statement and point is not None else {},
    }


def _parts(statement: Statement) -> list[str]:
    return [
        *(f"{quantity.data} = {quantity.args[0]}" for quantity in statement.quantities),
        *(f"given {hypothesis.term}" for hypothesis in statement.hypotheses),
        *(f"show {conclusion}" for conclusion in statement.conclusions),
    ]


@dataclass(frozen=True, eq=False)
class Correction:
    printed: Result
    corrected: Result

    @property
    def is_error(self) -> bool:
        return is_error(self.printed)

    @property
    def changes(self) -> tuple[list[str], list[str]]:
        """The lines that only the printed statement has, and those that only the correction has."""
        before, after = self.printed.claim.statement, self.corrected.claim.statement
        if before is None or after is None:
            return [], []
        old, new = _parts(before), _parts(after)
        return [line for line in old if line not in new], [line for line in new if line not in old]

    @property
    def is_an_edit(self) -> bool:
        """Whether the two statements share a line, so that their changes are worth reading."""
        before = self.printed.claim.statement
        has_both = before and self.corrected.claim.statement
        return bool(before and has_both and len(self.changes[0]) < len(_parts(before)))

    def as_json(self) -> dict[str, object]:
        removed, added = self.changes
        return {
            "printed": self.printed.id,
            "corrected": self.corrected.id,
            **_evidence(self.printed),
            "error": self.is_error,
            "corrected_source": self.corrected.source,
            "corrected_verdict": self.corrected.verdict,
            "removed": removed,
            "added": added,
        }


@dataclass(frozen=True, eq=False)
class Limit:
    """A claim that shows how far a result goes. It is nobody's error."""

    shown_by: Result
    of: Claim | None

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.shown_by.id,
            "limits": self.of and self.of.id,
            **_evidence(self.shown_by),
        }


@dataclass(frozen=True, repr=False, eq=False)
class Audit:
    corrections: tuple[Correction, ...]
    uncorrected: tuple[Result, ...]
    """Claims that are marked as an author's errors, and that nothing corrects."""
    limits: tuple[Limit, ...]
    note: str | None
    unexpected: tuple[Result, ...]

    @property
    def by_claim(self) -> dict[Result, list[Correction]]:
        """Each claim that is corrected or marked as an error, with its corrections."""
        found: dict[Result, list[Correction]] = {}
        for correction in self.corrections:
            found.setdefault(correction.printed, []).append(correction)
        return found | {result: [] for result in self.uncorrected}

    @property
    def status(self) -> int:
        return worst(result.status for result in self.unexpected)

    def as_json(self) -> dict[str, object]:
        return {
            "ok": self.status == 0,
            "note": self.note,
            "corrections": [correction.as_json() for correction in self.corrections],
            "uncorrected": [{"id": result.id, **_evidence(result)} for result in self.uncorrected],
            "limits": [limit.as_json() for limit in self.limits],
        }


def audited(
    claims: Sequence[Claim], results: Mapping[str, Result], catalogue: Catalogue, note: str | None
) -> Audit:
    """The audit of these claims, from the results of all that `_involved` names."""
    shelved = catalogue.shelf.claims
    pairs = [Correction(results[key], results[c.key]) for c in claims for key in c.corrects]
    paired = {correction.printed.claim.key for correction in pairs}
    uncorrected, limits = [], []
    for claim in (claim for claim in claims if claim.key not in paired):
        if claim.kind == "refuted" and claim.standing in _AUTHORS_OWN:
            uncorrected.append(results[claim.key])
        elif claim.kind == "refuted" or claim.limits:
            limits.append(Limit(results[claim.key], shelved.get(claim.limits or "")))
    involved = dict.fromkeys(results[key] for key in _involved(claims, catalogue))
    unexpected = tuple(result for result in involved if not result.ok)
    return Audit(tuple(pairs), tuple(uncorrected), tuple(limits), note, unexpected)


def _involved(claims: Sequence[Claim], catalogue: Catalogue) -> Iterator[str]:
    """The ledger's limited results are only named here: they rest on most of its lemmas."""
    for claim in claims:
        if claim.kind == "refuted" or claim.corrects or claim.limits:
            yield from (claim.key, *claim.corrects)
        if claim.limits and not catalogue.is_shipped(claim):
            yield claim.limits


def _about(claim: Claim, claims: Sequence[Claim]) -> list[Claim]:
    """The claim with what corrects it or, if it is true, with what shows its limits."""
    mends = [replace(c, corrects=(claim.key,)) for c in claims if claim.key in c.corrects]
    return [claim, *mends, *(other for other in claims if other.limits == claim.key)]


def audit(
    name: str | None = None,
    file: Target | None = None,
    jobs: int | None = None,
    timeout: float = CLAIM_SECONDS,
    progress: Progress | None = None,
) -> Audit:
    catalogue = Catalogue()
    claims = catalogue.read(file) if file else list(catalogue.shipped.values())
    if name is not None:
        claims = _about(catalogue.find(name, file), claims)
    shelved = catalogue.shelf.claims
    involved = [shelved[key] for key in _involved(claims, catalogue)]
    results = settle(catalogue, involved, jobs, timeout, progress=progress)
    is_reported = any(catalogue.is_shipped(c) and c.source.startswith("preprint") for c in involved)
    return audited(claims, results, catalogue, PREPRINT_NOTE if is_reported else None)
