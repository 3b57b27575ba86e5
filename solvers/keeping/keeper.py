"""Decide a claim from its kept certificate where that serves, and write the one to be kept."""

from __future__ import annotations

import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from certificates.kernel.rules import Theorem, derivation
from certificates.language.proofs import Lemma
from certificates.language.statements import Statement
from solvers.prover.outcomes import Job, Outcome
from solvers.prover.outline import lemmas_called
from solvers.prover.recollection import Recollection

if TYPE_CHECKING:  # it imports a JSON library, which a single goal can do without
    from solvers.keeping.kept import Kept


def settled(job: Job) -> Outcome:
    started, statement = time.monotonic(), job.claim.statement
    lemmas = [*job.library, *lemmas_called(job.claim.proof)]
    kept = _opened(job, job.kept, lemmas)
    record = Recollection(kept.steps, kept.proof.lemmas) if kept else Recollection()
    if kept and (replayed := kept.outcome(job.is_shipped)):
        outcome, record.grants = replayed
    else:
        from solvers.prover.deciding import decide

        claim = kept.with_example() if kept and job.dropped is None else job.claim
        outcome = decide(replace(job, claim=claim), record)
    if kept and kept.grant and outcome.award and outcome.award.title == kept.grant.award.title:
        method = kept.hints.method or outcome.method
        outcome = replace(outcome, method=method, certificate=kept.content)
        serves = job.keep == "trimmed" and kept.is_trimmed and kept.proof.source == job.claim.source
        if serves or job.keep in ("nothing", "draft"):
            return _counted(outcome, record)
        record.steps = record.steps or kept.steps()
    has_content = outcome.award or (job.keep == "draft" and record.steps)
    if statement and job.keep != "nothing" and has_content:
        # A certificate is a saving for next time, and no fault in writing one may cost a verdict.
        with suppress(Exception):
            return _written(job, statement, outcome, record, lemmas, kept, started)
    return _counted(outcome, record)


def _opened(job: Job, content: bytes | None, lemmas: list[Lemma]) -> Kept | None:
    if content and job.claim.statement:
        from solvers.keeping.kept import DAMAGE, Kept

        with suppress(*DAMAGE):
            return Kept(content, job.claim, job.claim.statement, lemmas)
    return None


def _counted(outcome: Outcome, record: Recollection) -> Outcome:
    theorems = record.grant_of(outcome.award).theorems if outcome.award else ()
    rules = Counter(theorem.rule for theorem in derivation(*theorems))
    return replace(outcome, certified=rules["arithmetic"], by_solver=rules["solve"])


def _written(
    job: Job,
    statement: Statement,
    outcome: Outcome,
    record: Recollection,
    lemmas: list[Lemma],
    kept: Kept | None,
    started: float,
) -> Outcome:
    """The outcome with its new certificate, and as the next run will find it there."""
    from solvers.evidence.certifier import certified
    from solvers.keeping.drafting import as_solver_step, drafted
    from solvers.keeping.kept import Kept
    from solvers.keeping.transcription import Call, dumps

    is_draft = job.keep == "draft"
    # Replaying what is written may take as long again as the search did.
    deadline = started + job.seconds - (time.monotonic() - started)
    earlier = derivation(*(step.theorem for step in kept.steps())) if kept and is_draft else ()
    tried = {theorem.conclusion for theorem in earlier if theorem.rule == "solve"}

    def certifier(theorem: Theorem) -> Call:
        if theorem.conclusion in tried or time.monotonic() > deadline:
            return as_solver_step(theorem)
        return certified(theorem, deadline, thorough=not is_draft) or as_solver_step(theorem)

    content = dumps(drafted(job.claim, statement, outcome, record, lemmas, certifier, is_draft))
    if outcome.award and time.monotonic() < deadline:
        again = Kept(content, job.claim, statement, lemmas)
        if again.grant is None:
            return _counted(outcome, record)
        rest = replace(outcome, award=again.grant.award), [again.grant]
        outcome, record.grants = again.outcome() or rest
    return _counted(replace(outcome, certificate=content), record)
