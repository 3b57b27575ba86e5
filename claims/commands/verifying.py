"""Verify claims, with all that they use."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from certificates.language.proofs import Claim
from claims.catalogue import Catalogue, Target, is_path
from claims.commands.cross_checking import CrossCheck, cross_checked
from claims.commands.dispatch import CLAIM_SECONDS, Progress, Schedule, check_budget
from claims.commands.overview import Overview, overview
from claims.commands.results import Displayed, Result, Verdict, worst
from claims.extras import require
from claims.store import Store
from solvers.pool.runner import Pool


@dataclass(frozen=True, repr=False, eq=False)
class Verification(Displayed):
    """The results of one run. `verification["id"]` is one of them."""

    claims: tuple[Result, ...]
    lemmas: tuple[Result, ...] = ()
    """Shipped lemmas that a user's file rests on, and that passed."""
    cross_check: CrossCheck | None = None
    supporting: frozenset[Result] = frozenset()
    """Shipped lemmas among the claims that were proved, and that nobody named."""
    overview: Overview | None = None
    """For a run on the whole ledger."""
    beside_ledger: tuple[Result, ...] = ()
    """The claims of a user's files."""

    @property
    def status(self) -> int:
        second = [self.cross_check.status] if self.cross_check else []
        return worst([*(result.status for result in self.claims), *second])

    @property
    def ok(self) -> bool:
        return self.status == 0

    @property
    def counts(self) -> Mapping[str, int]:
        found = Counter(result.verdict for result in self.claims)
        return {verdict: found[verdict] for verdict in get_args(Verdict) if found[verdict]}

    @property
    def arithmetic(self) -> Mapping[str, int]:
        """The arithmetic steps of all these proofs: with evidence, and on z3's word."""
        steps = [result.arithmetic for result in (*self.claims, *self.lemmas)]
        return {key: sum(own[key] for own in steps) for key in ("certified", "by_solver")}

    def __getitem__(self, name: str) -> Result:
        return {result.id: result for result in (*self.lemmas, *self.claims)}[name]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.claims)

    def __len__(self) -> int:
        return len(self.claims)

    def as_json(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "counts": self.counts,
            "arithmetic": self.arithmetic,
            "claims": [result.as_json() for result in self.claims],
            "lemmas": [result.as_json() for result in self.lemmas],
            "overview": self.overview and self.overview.as_json(),
            **({"cross_check": self.cross_check.as_json()} if self.cross_check else {}),
        }

    def __repr__(self) -> str:
        return f"Verification(ok={self.ok}, counts={self.counts})"


def settle(
    catalogue: Catalogue,
    claims: Sequence[Claim],
    jobs: int | None = None,
    timeout: float = CLAIM_SECONDS,
    queries: bool = False,
    progress: Progress | None = None,
    store: Store | None = None,
) -> dict[str, Result]:
    """The results of these claims and of all that they use, by key."""
    check_budget(timeout, jobs)
    with Pool(jobs) as pool:
        schedule = Schedule(catalogue, pool, timeout, queries, progress, store)
        schedule.check(claims)
        schedule.finish()
    return schedule.results()


def verify(
    targets: Sequence[Target],
    jobs: int | None = None,
    timeout: float = CLAIM_SECONDS,
    cross_check: bool = False,
    progress: Progress | None = None,
    fresh: bool = False,
    pool: Pool | None = None,
) -> Verification:
    """A pool that is given is used in place of a new one, and ended."""
    check_budget(timeout, jobs)
    if cross_check:
        require("cvc5")
    catalogue = Catalogue()
    with pool or Pool(jobs) as pool:
        pool.warm()
        claims = catalogue.select(*targets)
        schedule = Schedule(
            catalogue, pool, timeout, cross_check, progress, Store(catalogue, fresh)
        )
        schedule.check(claims)
        schedule.finish()
        results = schedule.results()
        second = cross_checked(list(results.values()), pool, progress) if cross_check else None
    listed, aside = [results.pop(claim.key) for claim in claims], list[Result]()
    for result in results.values():
        is_incidental = all(map(is_path, targets)) and catalogue.is_shipped(result.claim)
        (aside if is_incidental and result.ok else listed).append(result)
    supporting = frozenset(
        result
        for result in listed
        if result.verdict == "proved"
        and not (result.source or result.id in targets)
        and catalogue.is_shipped(result.claim)
        and not all(map(is_path, targets))
    )
    own = tuple(result for result in listed if not catalogue.is_shipped(result.claim))
    whole = overview(r for r in listed if r not in own) if "all" in targets else None
    return Verification(tuple(listed), tuple(aside), second, supporting, whole, own)
