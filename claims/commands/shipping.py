"""Bring the shipped proofs up to date with the ledger and the library, or say which are not."""

from collections.abc import Sequence
from dataclasses import dataclass

from certificates.language.proofs import Claim
from claims.catalogue import Catalogue
from claims.commands.dispatch import Progress
from claims.commands.results import AS_EXPECTED, WRONG, Result
from claims.commands.verifying import settle
from claims.outputs import write_whole
from claims.store import SHIPPED, Store, proof_name
from solvers.prover.outcomes import Keeping

_SECONDS = 240.0


@dataclass(frozen=True)
class Shipment:
    stale: tuple[str, ...]
    """The files that were missing, superfluous or out of date."""
    results: tuple[Result, ...]
    is_mended: bool

    @property
    def uncertified(self) -> list[Result]:
        return [r for r in self.results if r.claim.statement and not r.outcome.certificate]

    @property
    def status(self) -> int:
        is_wrong = self.uncertified or (self.stale and not self.is_mended)
        return WRONG if is_wrong else AS_EXPECTED


@dataclass(frozen=True)
class _Shipping(Store):
    def write(self, claim: Claim, content: bytes) -> None:
        if self.wanted != "nothing" and content != self.read(claim):
            write_whole(self.path(claim), content)


def _files() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in SHIPPED.iterdir()}


def ship(
    ids: Sequence[str],
    keeping: Keeping,
    fresh: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Shipment:
    """Each file is written as its proof is found. With `nothing` to keep, none is touched."""
    catalogue = Catalogue()
    SHIPPED.mkdir(exist_ok=True)
    before, store = _files(), _Shipping(catalogue, fresh, keeping)
    claims = catalogue.select(*(ids or ["all"]))
    results = settle(catalogue, claims, jobs, _SECONDS, progress=progress, store=store).values()
    stale = [
        proof_name(result.id)
        for result in results
        if result.claim.statement
        and (result.outcome.certificate or b"") != before.get(proof_name(result.id))
    ]
    wanted = {proof_name(claim.id) for claim in catalogue.shipped.values() if claim.statement}
    for name in sorted(before.keys() - wanted):
        stale.append(name)
        if keeping != "nothing":
            (SHIPPED / name).unlink()
    return Shipment(tuple(stale), tuple(results), keeping != "nothing")
