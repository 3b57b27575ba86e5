"""A kept certificate, read against the claim as it now stands. Any part of it may be wrong."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

import msgspec

from certificates.errors import InputError
from certificates.instances.contents import read_declarations
from certificates.instances.findings import examine
from certificates.instances.format import Rejected, fields_of
from certificates.kernel.awards import award
from certificates.kernel.rules import KernelError, derivation
from certificates.language.proofs import Claim, Lemma
from certificates.language.statements import Instance, Statement
from certificates.proofs.layout import proof_from
from certificates.proofs.replay import Replay
from solvers.keeping.fingerprints import fingerprint
from solvers.prover.outcomes import Outcome
from solvers.prover.recollection import Grant, ProvedStep

DAMAGE = (Rejected, InputError, KernelError, ValueError, LookupError)
_declared = cache(read_declarations)


class _Hints(msgspec.Struct, frozen=True):
    fingerprint: str = ""
    example: int | dict[str, Any] | None = None
    example_theorems: tuple[int, ...] = ()
    method: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    steps: tuple[tuple[int, ...], ...] = ()


class Kept:
    """Raises one of DAMAGE if the content is no certificate."""

    def __init__(
        self, content: bytes, claim: Claim, statement: Statement, lemmas: Sequence[Lemma]
    ) -> None:
        self.content, self.claim, self.statement = content, claim, statement
        self.proof = proof_from(fields_of(content))
        self.hints = msgspec.convert(self.proof.hints, _Hints)
        self._lemmas = [lemma for lemma in lemmas if lemma.id in self.proof.lemmas]

    @cached_property
    def _replay(self) -> Replay:
        return Replay(self.proof, _declared(self.proof.definitions), has_solver=True)

    @cached_property
    def grant(self) -> Grant | None:
        """The award, if this was written for the claim as it stands and replays."""
        if self.hints.fingerprint != fingerprint(self.claim):
            return None
        with suppress(*DAMAGE):
            values = self._replay.instance(self.proof.values)
            if self.proof.establishes == "refuted" and self.claim.proof:
                values = self.claim.counterexample or values
            others = list[Instance]()
            if self.proof.establishes == "tested":
                *others, values = self.claim.examples or ({},)
            earned = self._replay.award(self.statement, self._lemmas, values, others)
            theorems = self._replay.theorems(self.proof.theorems)
            return Grant(earned, theorems, self.proof.order, values)
        return None

    @property
    def needs_solver(self) -> bool:
        return any(step[:1] == ["solve"] for step in self.proof.proof)

    @property
    def is_trimmed(self) -> bool:
        ends = self._replay.theorems([*self.proof.theorems, *self.hints.example_theorems])
        return set(derivation(*ends)) >= set(self._replay.theorems(range(len(self.proof.proof))))

    def steps(self) -> list[ProvedStep]:
        with suppress(*DAMAGE):
            rows = map(self._replay.theorems, self.hints.steps)
            return [ProvedStep(theorem, tuple(facts)) for theorem, *facts in rows]
        return []

    def with_example(self) -> Claim:
        """The claim, with the example that was found last time if it has none and that serves."""
        written, claim = self.hints.example, self.claim
        if isinstance(written, dict) and claim.kind in ("claim", "lemma") and not claim.examples:
            with suppress(*DAMAGE):
                values = self._replay.instance(written)
                if examine(self.statement, values).hypotheses_hold:
                    return replace(claim, examples=(values,))
        return claim

    def outcome(self, is_shipped: bool = False) -> tuple[Outcome, list[Grant]] | None:
        """The verdict, if no search could change it: a refutation, or a proof with an example.

        That a search finds no counterexample, or no contradiction among the hypotheses, cannot be
        replayed. It is taken on the word of a shipped file, and of no other.
        """
        if (grant := self.grant) is None:
            return None
        title, kind, notes = grant.award.title, self.claim.kind, self.hints.notes
        if title == "refuted":
            values, by_kernel = grant.values, grant.award if grant.theorems else None
            found = Outcome("refuted", grant.award, values, example=values, example_award=by_kernel)
            return replace(found, notes=notes), [grant]
        verdict = kind if kind == "cited" or kind == "tested" else "proved"
        is_final = is_shipped or (verdict == "proved" and self.hints.example is not None)
        if not is_final or title != ("defined" if verdict == "cited" else verdict):
            return None
        found = Outcome(verdict, grant.award, method=self.hints.method, notes=notes)
        if (written := self.hints.example) is None:
            return found, [grant]
        with suppress(*DAMAGE):
            stated = self.claim.examples
            values = stated[written] if isinstance(written, int) else self._replay.instance(written)
            shown = self._replay.theorems(self.hints.example_theorems)
            # With no theorems, this is the evaluator's check of the hypotheses.
            met = award("satisfiable", self.statement, shown, self._lemmas, (), values)
            found = replace(found, example=values, example_award=met if shown else None)
            return found, [grant, Grant(met, shown)]
        return None
