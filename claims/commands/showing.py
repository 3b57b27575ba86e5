"""One claim, with every definition, axiom and citation that it rests on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from certificates.kernel.awards import Award
from certificates.kernel.postulates import AXIOMS
from certificates.language.proofs import Claim
from certificates.language.sorts import RecordSort
from certificates.language.statements import Definition, definitions_in, records_in
from certificates.printing.printer import definition_source, record_source
from claims.catalogue import Catalogue
from claims.commands.dispatch import CLAIM_SECONDS, Progress
from claims.commands.results import Result
from claims.commands.verifying import settle
from claims.outputs import write_whole
from claims.store import Store

_RULES = {
    "evaluation": "a closed formula has the value that exact or ball arithmetic gives it",
    "mean value theorem": "a differentiable function attains its mean slope inside an interval",
}


def vocabulary(claim: Claim) -> tuple[list[RecordSort], list[Definition]]:
    """The records and definitions that a claim's statement uses."""
    terms = claim.statement.terms if claim.statement else ()
    return records_in(*terms), definitions_in(*terms)


def _axiom(name: str) -> str:
    if name not in AXIOMS:
        return _RULES.get(name, "a rule of the kernel")
    _, hypothesis, conclusion = AXIOMS[name]
    return f"if {hypothesis}, then {conclusion}" if hypothesis else conclusion


@dataclass(frozen=True, eq=False)
class Grounding:
    result: Result
    below: tuple[Result, ...]
    """The claims that its verdict rests on, directly or not."""
    certificate: Path | None = None
    """Where its proof is kept, if it is."""

    @property
    def status(self) -> int:
        return self.result.status

    @property
    def awards(self) -> Iterator[tuple[str, Award]]:
        for result in (self.result, *self.below):
            if result.outcome.award:
                yield result.id, result.outcome.award

    @property
    def axioms(self) -> Mapping[str, str]:
        names = {name for _, award in self.awards for name in award.axioms}
        return {name: _axiom(name) for name in sorted(names)}

    @property
    def solver_steps(self) -> Mapping[str, int]:
        """How many steps of this proof and of each lemma's rest on z3's word, where any do."""
        return {
            r.id: r.outcome.by_solver for r in (self.result, *self.below) if r.outcome.by_solver
        }

    def as_json(self) -> dict[str, object]:
        records, definitions = vocabulary(self.result.claim)
        return {
            **self.result.as_json(),
            "doc": self.result.claim.doc,
            "records": {record.name: record_source(record) for record in records},
            "definitions": {d.name: definition_source(d) for d in definitions},
            "lemmas": [result.id for result in self.below],
            "axioms": self.axioms,
            "needs_solver": bool(self.solver_steps),
            "solver_steps": self.solver_steps,
            "certificate": self.certificate and str(self.certificate),
        }


def grounding(
    catalogue: Catalogue,
    claim: Claim,
    queries: bool = False,
    jobs: int | None = None,
    timeout: float = CLAIM_SECONDS,
    progress: Progress | None = None,
) -> Grounding:
    """What a claim rests on is known only from its proof, so this verifies it."""
    results = settle(catalogue, [claim], jobs, timeout, queries, progress)
    reached, waiting = set[str](), [claim.key]
    while waiting:
        if award := results[waiting.pop()].outcome.award:
            fresh = {lemma.key for lemma in award.lemmas if lemma.key in results} - reached
            reached |= fresh
            waiting += fresh
    result, store = results[claim.key], Store(catalogue)
    is_kept = result.has_kernel_proof and store.read(claim) == (result.outcome.certificate or b"")
    below = tuple(r for key, r in results.items() if key in reached)
    return Grounding(result, below, store.path(claim) if is_kept else None)


def write_queries(grounded: Grounding, folder: Path) -> list[Path]:
    """A file for each query of the claim and its lemmas. z3 answers `unsat` to every one."""
    written: dict[str, Path] = {}
    for name, award in grounded.awards:
        for query in award.queries:
            if query.replay not in written:
                path = written[query.replay] = folder / f"{name}-{len(written) + 1:04}.smt2"
                write_whole(path, f"; A step of {name!a}. Expected: unsat\n{query.replay}")
    return list(written.values())
