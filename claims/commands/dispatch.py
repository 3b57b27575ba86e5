"""Send claims to the workers, follow the lemmas that they name, and give the final verdicts."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from numbers import Integral, Real

from certificates.errors import InputError
from certificates.kernel.awards import Award
from certificates.kernel.verdicts import citations, verdict
from certificates.language.proofs import Claim, Lemma
from claims.catalogue import Catalogue
from claims.commands.results import Result
from claims.store import Store
from solvers.keeping.jobs import looks_kept, outcome_of, task_for
from solvers.pool.runner import Pool
from solvers.prover.outcomes import Job, Outcome
from solvers.prover.outline import lemmas_called

Progress = Callable[[int, int], None]
"""Is told how many tasks are done, and how many are known so far."""

CLAIM_SECONDS = 60.0
_MOST_SECONDS = 1e6
_MOST_JOBS = 64


def check_budget(timeout: object, jobs: object = None) -> None:
    if (
        not isinstance(timeout, Real)
        or math.isnan(timeout)
        or not 0 < float(timeout) <= _MOST_SECONDS
    ):
        raise InputError(f"the timeout is a number of seconds above 0 and up to 1e6, not {timeout}")
    if jobs is not None and not (isinstance(jobs, Integral) and 1 <= int(jobs) <= _MOST_JOBS):
        raise InputError(f"jobs is a whole number from 1 to {_MOST_JOBS}, not {jobs}")


def _assumed(*awards: Award | None) -> list[Lemma]:
    return [lemma for award in awards if award for lemma in award.lemmas]


class Schedule:
    """One run. A claim of the catalogue is checked once; an attempt is any other job."""

    def __init__(
        self,
        catalogue: Catalogue,
        pool: Pool,
        seconds: float = CLAIM_SECONDS,
        queries: bool = False,
        progress: Progress | None = None,
        store: Store | None = None,
    ) -> None:
        # A kept proof holds evidence in place of its queries.
        self.store = Store(catalogue, True, "nothing") if queries else store or Store(catalogue)
        self.catalogue, self.pool = catalogue, pool
        self._seconds, self._queries, self._progress = seconds, queries, progress
        self._claims: dict[Hashable, Claim] = {}
        self._outcomes: dict[Hashable, Outcome] = {}
        self._awarded: dict[str, tuple[Claim, Award | None]] = {}
        self._spent: dict[Hashable, float] = {}

    def check(self, claims: Iterable[Claim]) -> None:
        """Start on these claims, the slowest first so that no core is left with one at the end."""
        jobs = []
        for claim in {c.key: c for c in claims if c.key not in self._claims}.values():
            library = self.catalogue.lemmas_for(claim.key)
            kept, keep = self.store.read(claim), self.store.keeping(claim)
            job = Job(claim, library, self._seconds, kept=kept, keep=keep)
            jobs.append(replace(job, is_shipped=self.catalogue.is_shipped(claim)))
        for job in sorted(jobs, key=lambda job: (looks_kept(job), -len(job.claim.text))):
            self.attempt(job.claim.key, job)

    def attempt(self, tag: Hashable, job: Job) -> None:
        self._claims[tag] = job.claim
        self.pool.submit(task_for(tag, job, self._queries))

    def wait(self, until: float | None = None) -> Hashable | None:
        """The tag of the next job to end, whose lemmas are then started. None if there is none."""
        answer = self.pool.take(until)
        if answer is None:
            return None
        self._spent[answer.tag] = answer.seconds
        self.record(answer.tag, self._claims[answer.tag], outcome_of(answer))
        if self._progress:
            self._progress(len(self._outcomes), len(self._claims))
        return answer.tag

    def record(self, tag: Hashable, claim: Claim, outcome: Outcome) -> None:
        """Keep an outcome, and start on the lemmas that it waits for."""
        self._claims[tag], self._outcomes[tag] = claim, outcome
        if isinstance(tag, str):
            self._awarded[tag] = claim, outcome.award
        if tag == claim.key and outcome.certificate:
            self.store.write(claim, outcome.certificate)
        lemmas = lemmas_called(claim.proof) + _assumed(outcome.award, outcome.example_award)
        if fresh := {lemma.key for lemma in lemmas if lemma.key not in self._claims}:
            self.check(self.catalogue.keyed(fresh))

    def finish(self, until: float | None = None) -> None:
        while self.wait(until) is not None:
            pass

    def abandon(self, *tags: Hashable) -> None:
        """Stop these attempts, if they are still running."""
        self.pool.cancel(tags)

    def abandon_rest(self) -> None:
        """Leave the pool free for another schedule."""
        self.abandon(*(tag for tag in self._claims if not self.has_ended(tag)))

    def has_ended(self, tag: Hashable) -> bool:
        return tag in self._outcomes

    def outcome(self, tag: Hashable) -> Outcome:
        return self._outcomes.get(tag) or Outcome("unknown", notes=("time ran out",))

    def results(self) -> dict[str, Result]:
        """Every claim of the catalogue that was started, by key."""
        return {claim.key: self.result(claim.key) for claim in self.catalogue.keyed(self._claims)}

    def result(self, tag: Hashable) -> Result:
        claim, outcome = self._claims[tag], self.outcome(tag)
        found, cited = verdict(claim, outcome.award, self._awarded)
        notes = outcome.notes
        if found == "unknown" and outcome.verdict != "unknown":
            withheld = [f"the kernel did not award the verdict {outcome.verdict}"]
            notes = (*notes, *(list(self._failed_lemmas(outcome.award)) or withheld))
        elif outcome.award and found in ("refuted", "ill-defined"):
            outcome = replace(outcome, counterexample=outcome.award.values)
        met = outcome.example_award
        if met and citations(met.lemmas, self._awarded) != frozenset():
            outcome = replace(outcome, example=None)
        uses = dict.fromkeys(m.id for m in lemmas_called(claim.proof) + _assumed(outcome.award))
        ids = sorted(self._claims[key].id for key in cited)
        seconds = self._spent.get(tag, 0.0)
        return Result(claim, outcome, found, tuple(uses), tuple(ids), notes, seconds=seconds)

    def _failed_lemmas(self, award: Award | None) -> Iterator[str]:
        for lemma in _assumed(award):
            if citations([lemma], self._awarded) is None:
                own = self.outcome(lemma.key).verdict
                if lemma.key not in self._outcomes:
                    yield f"it rests on {lemma.id}, which there was no time to check"
                elif own in ("proved", "cited"):
                    yield f"it rests on {lemma.id}, which rests on a lemma that is not proved"
                else:
                    yield f"it rests on {lemma.id}, which is {own}"
