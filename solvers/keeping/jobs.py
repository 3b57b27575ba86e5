"""A job as a task for the pool, and the pool's answer as an outcome."""

from collections.abc import Hashable
from dataclasses import replace

from certificates.kernel.awards import Award
from certificates.language.proofs import Lemma
from solvers.keeping.fingerprints import fingerprint
from solvers.pool.runner import Answer, Task
from solvers.prover.outcomes import Job, Outcome

_GRACE_SECONDS = 2.0
"""How long after its own deadline a worker has to say where it got stuck."""


def looks_kept(job: Job) -> bool:
    """Whether its certificate was written for the claim as it stands, so that it should replay."""
    return job.kept is not None and fingerprint(job.claim).encode() in job.kept


def task_for(tag: Hashable, job: Job, queries: bool = False) -> Task:
    """Queries are most of an award's size, so they come back only if asked for."""
    return Task(
        tag,
        f"{__name__}:answer",
        (replace(job, library=()), queries),
        job.seconds + _GRACE_SECONDS,
        {lemma.key: lemma for lemma in job.library},
        searches=not looks_kept(job),
    )


def outcome_of(answer: Answer) -> Outcome:
    if answer.failure:
        return Outcome("unknown", notes=(answer.failure,))
    outcome: Outcome = answer.value
    return outcome


def answer(job: Job, queries: bool, *library: Lemma) -> Outcome:
    """What a worker runs."""
    from solvers.keeping.keeper import settled

    outcome = settled(replace(job, library=library))
    if queries:
        return outcome
    return replace(outcome, award=_bare(outcome.award), example_award=_bare(outcome.example_award))


def _bare(award: Award | None) -> Award | None:
    return award and award.without_queries()
