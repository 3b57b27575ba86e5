"""The steps of one attempt at a claim: those proved now, and those kept from an earlier run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from certificates.kernel.awards import Award
from certificates.kernel.rules import RULES, KernelError, Theorem
from certificates.language.statements import Instance
from certificates.language.terms import Term
from solvers.prover.goals import Goal, Prover


@dataclass(frozen=True)
class ProvedStep:
    theorem: Theorem
    facts: tuple[Theorem, ...]
    """What was known there. A kept step has only the facts that it needs."""


@dataclass(frozen=True)
class Grant:
    """An award, with what the kernel was given for it."""

    award: Award
    theorems: Sequence[Theorem] = ()
    order: Sequence[int] = ()
    values: Instance | None = None


@dataclass
class Recollection:
    earlier: Callable[[], Iterable[ProvedStep]] = tuple
    """Replays the kept steps. It is called when the first is wanted."""
    lemmas: Sequence[str] = ()
    """The ids of the lemmas that they use."""
    steps: list[ProvedStep] = field(default_factory=list)
    grants: list[Grant] = field(default_factory=list)
    cited: set[str] = field(default_factory=set)
    """The ids of all the lemmas that the new steps may use."""

    def step(
        self, prover: Prover, goal: Goal, search: Callable[[], Theorem | None]
    ) -> Theorem | None:
        """The goal's theorem: from a kept step whose facts are all still known, or by search."""
        reused = (self._reused(prover, goal, step) for step in self._kept.get(goal.target, ()))
        if theorem := next(filter(None, reused), None) or search():
            self.steps.append(ProvedStep(theorem, goal.facts))
            self.cited.update(lemma.id for lemma in prover.cited.values())
        return theorem

    def grant_of(self, award: Award) -> Grant:
        return next((grant for grant in self.grants if grant.award is award), Grant(award))

    @cached_property
    def _kept(self) -> Mapping[Term, list[ProvedStep]]:
        found: dict[Term, list[ProvedStep]] = {}
        for step in self.earlier():
            found.setdefault(step.theorem.conclusion, []).append(step)
        return found

    def _reused(self, prover: Prover, goal: Goal, step: ProvedStep) -> Theorem | None:
        facts = {fact.conclusion: fact for fact in goal.facts}
        if any(fact.conclusion not in facts for fact in step.facts):
            return None
        lemmas = (prover.library[name] for name in self.lemmas if name in prover.library)
        allowed = goal.assumptions | {prover.cite(lemma).conclusion for lemma in lemmas}
        if step.theorem.assumptions <= allowed:
            return step.theorem
        with suppress(KernelError):
            theorem = _made_again(step.theorem, {old: facts[old.conclusion] for old in step.facts})
            return theorem if theorem.assumptions <= allowed else None
        return None


def _made_again(value: Any, done: dict[Theorem, Theorem]) -> Any:
    """A theorem or a rule's argument, with some of the theorems under it replaced."""
    if isinstance(value, tuple):
        return tuple(_made_again(part, done) for part in value)
    if not isinstance(value, Theorem) or not (value.premises or value in done):
        return value
    if value not in done:
        if (theorem := RULES[value.rule](*_made_again(value.arguments, done))) is None:
            raise KernelError(f"{value.conclusion} does not follow again")
        done[value] = theorem
    return done[value]
