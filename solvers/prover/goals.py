"""A goal with the facts at hand, and the state of one attempt at a claim."""

import itertools
import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import TypeVar, overload

from certificates.kernel import rules
from certificates.kernel.oracle import Budget, Strategy
from certificates.kernel.postulates import AXIOMS
from certificates.kernel.rules import Theorem
from certificates.language.normal import normal
from certificates.language.proofs import Lemma
from certificates.language.sorts import Sort
from certificates.language.terms import TRUE, Term, variable
from solvers.backends.cores import unsat_core

LINEAR_STEPS = 400_000
_FEW_LEMMAS = 2
T = TypeVar("T")


class OutOfTime(Exception):
    """The wall clock behind the budgets has run out."""


class Stalled(Exception):
    """One step has used the processor time that it was allowed."""


class Effort(IntEnum):
    """How far down the schedule a goal is taken."""

    GLANCE = 0
    SIDE = 1
    """For the conditions that a tactic raises."""
    STEP = 2
    FULL = 3


@dataclass(frozen=True)
class Goal:
    target: Term
    facts: tuple[Theorem, ...] = ()
    hints: tuple[Term, ...] = ()
    """Terms that the author has named, oldest first: likely witnesses and instances."""

    def aiming(self, target: Term) -> "Goal":
        return replace(self, target=normal(target))

    def knowing(self, *theorems: Theorem) -> "Goal":
        facts = {fact.conclusion: fact for fact in self.facts}
        for theorem in theorems:
            for part in rules.split(theorem) if theorem.conclusion.op == "and" else [theorem]:
                facts[part.conclusion] = facts.pop(part.conclusion, part)
        facts.pop(TRUE, None)
        return replace(self, facts=tuple(facts.values()))

    def naming(self, *terms: Term) -> "Goal":
        return replace(self, hints=(*self.hints, *terms))

    @property
    def assumptions(self) -> frozenset[Term]:
        return frozenset[Term]().union(*(fact.assumptions for fact in self.facts))

    def unused_variable(self, sort: Sort) -> Term:
        """The same for the same goal, so that work on a subgoal is recognised when it recurs."""
        terms = (*self.formulas, *self.assumptions, *self.hints)
        taken = frozenset[Term]().union(*(term.free for term in terms))
        names = (variable(f"i′{n}", sort) for n in itertools.count())
        return next(name for name in names if name not in taken)

    @property
    def formulas(self) -> list[Term]:
        return [self.target, *(fact.conclusion for fact in self.facts)]


class Prover:
    """What tactics share while one claim is proved. `schedule` is how a subgoal is attacked."""

    def __init__(
        self,
        library: Iterable[Lemma],
        deadline: float,
        schedule: Callable[["Prover", Goal, Effort], Theorem | None],
    ) -> None:
        self.library = {lemma.id: lemma for lemma in library}
        self.deadline = deadline
        self.schedule = schedule
        self.cited: dict[str, Lemma] = {}
        self.identities: dict[Term, Theorem | None] = {}
        """Facts about a term that need no hypothesis, kept so that each is proved once."""
        self.remarks: list[tuple[Theorem, str]] = []
        self.is_frugal = False
        """Whether to prove a step again from the facts that it needed. Each lemma shed is one
        fewer to check, and one fewer in the account of the proof."""
        self.has_whole_library = bool(self.library)
        """False while a lemma of the library is proved, as it may use only those before it."""
        self.cut = Counter[str]()
        """How many things of each kind the tactics left untried."""
        self.proofs: dict[Term, list[Theorem]] = {}
        self._lemma_formulas = set[Term]()
        self._failed: set[tuple[object, ...]] = set()
        self._stalls_at = math.inf
        self._names = itertools.count()

    def prove(self, goal: Goal, effort: Effort) -> Theorem | None:
        return self.schedule(self, goal, effort)

    def first(self, most: int, candidates: Iterable[T], kind: str) -> list[T]:
        """The first few candidates. The rest are counted, and an `unknown` verdict reports them."""
        every = list(candidates)
        if len(every) > most:
            self.cut[kind] += len(every) - most
        return every[:most]

    def fresh(self, sort: Sort) -> Term:
        return variable(f"t′{next(self._names)}", sort)

    def recall(self, goal: Goal) -> Theorem | None:
        """An earlier proof of the target that assumed nothing but what the facts do, and lemmas."""
        earlier = self.proofs.get(goal.target, ())
        allowed = goal.assumptions | self._lemma_formulas if earlier else frozenset()
        return next((theorem for theorem in earlier if theorem.assumptions <= allowed), None)

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """Raise `Stalled` inside after so much processor time. Other programs do not use it up."""
        outer = self._stalls_at
        self._stalls_at = min(outer, time.process_time() + seconds)
        try:
            yield
        finally:
            self._stalls_at = outer

    def seconds_left(self) -> float:
        if time.process_time() > self._stalls_at:
            raise Stalled
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime
        return left

    def solve(
        self,
        target: Term,
        facts: Sequence[Theorem],
        strategy: Strategy = "linear",
        steps: int = LINEAR_STEPS,
    ) -> Theorem | None:
        attempt = target, tuple(fact.conclusion for fact in facts), strategy, steps
        if attempt in self._failed:
            return None
        # z3 does not count all of its work in steps, so a generous clock stands behind them.
        seconds = min(self.seconds_left(), 1 + steps / 100_000)
        theorem = rules.solve(target, facts, strategy, Budget(steps, seconds))
        if theorem is None:
            self._failed.add(attempt)
        elif self.is_frugal and len(theorem.assumptions & self._lemma_formulas) > _FEW_LEMMAS:
            budget = Budget(2 * steps, seconds)
            needed = unsat_core(target, facts, strategy, budget)
            if needed is not None and len(needed) < len(facts):
                return rules.solve(target, needed, strategy, budget) or theorem
        return theorem

    def cite(self, lemma: Lemma) -> Theorem:
        """The lemma's statement, as an assumption that the verdict will wait on."""
        self.cited[lemma.key] = lemma
        assumed = rules.assume(lemma.statement.formula)
        self._lemma_formulas.add(assumed.conclusion)
        return assumed

    def use(self, name: str, *arguments: Term) -> Theorem:
        """An axiom or a library lemma at some arguments; plain truth if it is not yet proved."""
        if name in self.library:
            return specialise(self.cite(self.library[name]), arguments)
        if name in AXIOMS:
            return specialise(rules.axiom(name), arguments)
        if self.has_whole_library:
            raise LookupError(f"a tactic asks for {name}, which is neither a lemma nor an axiom")
        return rules.join()

    @overload
    def remark(self, theorem: Theorem, how: str) -> Theorem: ...
    @overload
    def remark(self, theorem: Theorem | None, how: str) -> Theorem | None: ...
    def remark(self, theorem: Theorem | None, how: str) -> Theorem | None:
        """Note, for the reader, how a theorem was found."""
        if theorem is not None:
            self.remarks.append((theorem, how))
        return theorem


def specialise(theorem: Theorem, arguments: Iterable[Term]) -> Theorem:
    """A theorem about all values of its parameters, at these."""
    for argument in arguments:
        if theorem.conclusion is not TRUE:
            step = rules.instance(theorem.conclusion.args[0], theorem.conclusion.args[1], argument)
            theorem = step if step.conclusion is TRUE else rules.modus_ponens(step, theorem)
    return theorem
