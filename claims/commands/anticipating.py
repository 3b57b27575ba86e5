"""A schedule for one goal, which replays the library's proofs here while a worker searches."""

import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile

from certificates.language.operators import PRIMITIVE_FUNCTIONS
from certificates.language.proofs import Claim, Lemma
from certificates.language.statements import Statement
from certificates.language.terms import subterms
from claims.catalogue import Catalogue
from claims.commands.dispatch import Schedule
from solvers.pool.runner import Pool
from solvers.prover.outcomes import Outcome
from solvers.prover.outline import lemmas_called

_SUBJECTS = frozenset([*PRIMITIVE_FUNCTIONS, "sum", "prod", "expect", "inner", "integral"])
_MOMENT = 0.005
_POWERS = frozenset(["exp", "log", "pow", "real_pow", "tanh", "cosh", "sinh"])


def _subjects(statement: Statement) -> frozenset[str]:
    used = {term.op for term in subterms(*statement.terms)}
    return _SUBJECTS & (used | {"exp", "log"} if used & _POWERS else used)


class Anticipating(Schedule):
    """The shipped proofs of lemmas are short and need no solver, so none has to be killed."""

    def __init__(self, catalogue: Catalogue, pool: Pool, seconds: float) -> None:
        super().__init__(catalogue, pool, seconds)
        self._likely: Iterator[Lemma] = iter(())
        self._replays: dict[str, Outcome | None] = {}

    def expect(self, statement: Statement, library: Iterable[Lemma], until: float) -> None:
        """Until then, spend any wait on the lemmas about this statement's subjects, in order."""
        own = _subjects(statement)
        alike = (lemma for lemma in library if frozenset() < _subjects(lemma.statement) <= own)
        self._likely = takewhile(lambda _: time.monotonic() < until, alike)

    def wait(self, until: float | None = None) -> Hashable | None:
        while self.pool.busy and (until is None or time.monotonic() < until):
            moment = _MOMENT if self.pool.is_starting else 0
            if (tag := super().wait(time.monotonic() + moment)) is not None:
                return tag
            if not self.pool.is_starting:
                if (lemma := next(self._likely, None)) is None:
                    break
                self._replayed(*self.catalogue.keyed({lemma.key}))
        return super().wait(until)

    def check(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            if not self.has_ended(claim.key) and (outcome := self._replayed(claim)):
                self.record(claim.key, claim, outcome)
            else:
                super().check([claim])

    def _replayed(self, claim: Claim) -> Outcome | None:
        from solvers.keeping.kept import DAMAGE, Kept

        if claim.key not in self._replays:
            self._replays[claim.key] = None
            lemmas = [*self.catalogue.lemmas_for(claim.key), *lemmas_called(claim.proof)]
            with suppress(*DAMAGE):
                if claim.statement and (content := self.store.read(claim)):
                    kept = Kept(content, claim, claim.statement, lemmas)
                    if not kept.needs_solver and kept.grant and kept.grant.award.title == "proved":
                        self._replays[claim.key] = Outcome("proved", kept.grant.award)
        return self._replays[claim.key]
