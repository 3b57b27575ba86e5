"""Scan a paper: screen each link in a worker, and have the kernel settle what that proposes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from certificates.errors import InputError
from certificates.language import limits
from certificates.language.proofs import Claim, Place
from certificates.reading.documents.links import Link, read_displays
from certificates.reading.documents.paper import read_paper
from claims.catalogue import Catalogue
from claims.commands.dispatch import Progress, Schedule, check_budget
from claims.commands.results import Result, as_json
from claims.commands.scan_claims import check_target, claims_file
from claims.commands.scan_memory import Memo, key_of, recalled, remember
from claims.commands.scans import ALARMS, Scan, ScannedDisplay, ScannedLink
from claims.outputs import write_whole
from solvers.pool.runner import Pool, Task
from solvers.prover.outcomes import Job
from solvers.scanning.cases import Case, Prepared
from solvers.scanning.plans import Screening

LINK_SECONDS = 3.0
_ROUNDS = 4
_SCREENING_SECONDS = 60.0
"""Screening counts its own steps, so this stops only what has gone wrong."""


@dataclass
class Scanner:
    """Judges links on one pool. Links with the same key are judged once."""

    pool: Pool
    seconds: float = LINK_SECONDS
    memos: dict[str, Memo] = field(default_factory=dict)
    progress: Progress | None = None

    def __post_init__(self) -> None:
        self._schedule = Schedule(Catalogue(), self.pool)
        self._prepared: dict[str, Prepared] = {}
        self._done = self._total = 0

    @property
    def used(self) -> dict[str, Memo]:
        return {key: memo for key, memo in self.memos.items() if key in self._prepared}

    def judged(self, links: Sequence[Link]) -> list[ScannedLink]:
        """A link that looks wrong is then taken from the facts of the others."""
        for _ in range(_ROUNDS):
            found = self._judged(links)
            wrong = {
                (left, one.link.right)
                for one in found
                if one.finding in ALARMS
                for left in (one.link.left, *one.link.others)
            }
            if (trusting := [_without(link, wrong) for link in links]) == list(links):
                break
            links = trusting
        return found

    def _judged(self, links: Sequence[Link]) -> list[ScannedLink]:
        keys = list(map(key_of, links))
        new = {
            key: link for key, link in zip(keys, links, strict=True) if key not in self._prepared
        }
        self._done, self._total = 0, len(new)
        self._screen(new)
        self._prove([key for key in new if self._prepared[key].cases])
        return [self._finding(key, link) for key, link in zip(keys, links, strict=True)]

    def _advance(self) -> None:
        self._done += 1
        if self.progress:
            self.progress(self._done, self._total)

    def _screen(self, links: Mapping[str, Link]) -> None:
        def submit(key: str, kept: Screening | None) -> None:
            function = f"{Prepared.__module__}:prepared"
            self.pool.submit(Task(key, function, (links[key], kept), _SCREENING_SECONDS))

        for key in links:
            kept = self.memos[key].screening if key in self.memos else None
            if kept and self.memos[key].seconds >= self.seconds:
                kept = replace(kept, plans=())
            if kept and not (kept.plans or kept.refutes):
                self._prepared[key] = Prepared(kept)
                self._advance()
            else:
                submit(key, kept)
        while answer := self.pool.take():
            key = str(answer.tag)
            if answer.failure and self.memos.pop(key, None):
                submit(key, None)
                continue
            found = answer.value or Prepared(Screening("unknown", reason=answer.failure or ""))
            self._prepared[key] = found
            if not answer.failure:
                self.memos.setdefault(key, Memo(found.screening))
            if not found.cases:
                self._advance()

    def _attempt(self, key: str, at: int) -> None:
        statement = self._prepared[key].cases[at].statement
        claim = Claim("link", "claim", statement, Place("link", 0))
        library = self._schedule.catalogue.lemmas_for(claim.key)
        kept = self.memos[key].proof
        job = Job(claim, library, self.seconds, "proof", kept=kept, keep="draft")
        self._schedule.attempt((key, at), job)

    def _prove(self, keys: Sequence[str]) -> None:
        """Each link's cases in turn, until one is proved."""
        for key in keys:
            self._attempt(key, 0)
        while (tag := self._schedule.wait()) is not None:
            if not isinstance(tag, tuple):  # a lemma of the library
                continue
            key, at = tag
            found, outcome = self._prepared[key], self._schedule.outcome(tag)
            if _settles(found.cases[at], outcome.verdict):
                screening = replace(found.screening, plans=(found.cases[at].plan,))
                self.memos[key] = Memo(screening, outcome.certificate)
            elif at + 1 < len(found.cases):
                self._attempt(key, at + 1)
                continue
            elif any(self._schedule.outcome((key, i)).verdict == "unknown" for i in range(at + 1)):
                self.memos[key] = Memo(found.screening, seconds=self.seconds)
            else:  # it fails at a point that screening missed, or its facts contradict each other
                screening = replace(found.screening, plans=())
                if any(case.plan.other != "strict" for case in found.cases):
                    screening = replace(screening, finding="context", reason="")
                self._prepared[key] = replace(found, screening=screening)
                self.memos[key] = Memo(screening)
            self._advance()

    def _settled(self, key: str) -> tuple[Case, Result] | tuple[None, None]:
        """The verdict is the kernel's, with every lemma checked."""
        for at, case in enumerate(self._prepared[key].cases):
            if self._schedule.has_ended((key, at)):
                result = self._schedule.result((key, at))
                if _settles(case, result.verdict):
                    return case, result
        return None, None

    def _finding(self, key: str, link: Link) -> ScannedLink:
        prepared, (case, result) = self._prepared[key], self._settled(key)
        screening, fault = prepared.screening, prepared.refutation
        found = ScannedLink(link, screening.finding, screening.read, screening.notes)
        if case and result:
            found = replace(found, assuming=_placed(case.assuming, link), plan=case.plan)
            if edit := case.plan.edit:
                found = replace(found, finding="doubtful", repair=edit.latex, change=edit.change)
            elif result.verdict == "refuted":
                return replace(found, finding="refuted", counterexample=as_json(result.point))
            else:
                return replace(found, finding="follows")
        if fault and screening.refutes:
            found = replace(found, finding="refuted", plan=screening.refutes)
        if fault := fault or (case.fault if case else None):
            assuming = _placed(fault.assuming, link)
            return replace(found, assuming=assuming, counterexample=fault.values)
        needs = screening.needs if screening.finding == "context" else ""
        return replace(found, needs=needs or None, reason=screening.reason or None)


def _without(link: Link, wrong: set[tuple[str, str]]) -> Link:
    facts = (f for f in link.facts if f.source != "display" or (f.left, f.right) not in wrong)
    return replace(link, facts=tuple(facts))


def _settles(case: Case, verdict: str) -> bool:
    return verdict == "proved" or (verdict == "refuted" and case.is_final)


def _placed(assuming: Sequence[str | int], link: Link) -> tuple[str, ...]:
    """With each fact, given by its position, spelt out at its place."""
    return tuple(str(link.facts[one]) if isinstance(one, int) else one for one in assuming)


def scan(
    paper: str | PathLike[str],
    jobs: int | None = None,
    timeout: float = LINK_SECONDS,
    fresh: bool = False,
    progress: Progress | None = None,
    claims: str | PathLike[str] | None = None,
) -> Scan:
    check_budget(timeout, jobs)
    if not isinstance(paper, str | PathLike):
        raise InputError(f"name the paper's main .tex or .md file, not {paper!r}")
    if claims is not None:
        check_target(Path(claims))
    found = _scanned(Path(paper), jobs, float(timeout), fresh, progress)
    if claims is not None:
        write_whole(Path(claims), claims_file(found))
    return found


def _scanned(
    path: Path, jobs: int | None, seconds: float, fresh: bool, progress: Progress | None
) -> Scan:
    limits.make_room()
    with Pool(jobs) as pool:
        pool.warm()
        text = read_paper(path)
        displays = read_displays(text)
        links = [link for display in displays for chain in display.chains for link in chain]
        earlier = {} if fresh else recalled(path)
        scanner = Scanner(pool, seconds, dict(earlier), progress)
        try:
            found = iter(scanner.judged(links))
        finally:
            if scanner.used != earlier:
                remember(path, scanner.used)
    scanned = (
        ScannedDisplay(
            display.passage.start.file,
            display.passage.start.line,
            tuple(tuple(next(found) for _ in chain) for chain in display.chains),
        )
        for display in displays
    )
    return Scan(str(path), tuple(scanned), text.notes)
