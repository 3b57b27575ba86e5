"""What is known at a step of a written proof, and the record of a step that was not proved."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import normal
from certificates.language.proofs import Written
from certificates.language.sorts import FunctionSort, TableSort
from certificates.language.terms import Term, make, substitute
from solvers.prover.goals import Goal
from solvers.search import Search


@dataclass(frozen=True)
class Context:
    goal: Goal
    known: tuple[tuple[str, Term], ...] = ()
    """The facts with their definitions folded, for messages."""
    supposed: tuple[Term, ...] = ()
    """Those of them that are not consequences of the others."""
    values: Mapping[Term, Term] = field(default_factory=dict)
    """What the names of obtained witnesses stand for."""
    last: tuple[Theorem, Term | None] | None = None
    """What the latest step established, and how that was written."""

    def meaning(self, term: Term) -> Term:
        return normal(substitute(term, self.values))

    def as_seen(self, term: Term) -> Term:
        """A computed table as a counterexample's function gets it: blank outside its shape."""
        sorts = (value.sort for value in self.values.values())
        taken = any(isinstance(s, FunctionSort) and term.sort in s.parameters for s in sorts)
        is_computed = isinstance(term.sort, TableSort) and term.op == "call"
        return make("clip", term) if taken and is_computed else term

    def knowing(self, theorem: Theorem, written: Term | None, label: str = "") -> "Context":
        known = (*self.known, (label, written)) if written else self.known
        return replace(self, goal=self.goal.knowing(theorem), known=known, last=(theorem, written))

    def assuming(self, condition: Term, label: str = "") -> "Context":
        inside = self.knowing(rules.assume(self.meaning(condition)), condition, label)
        return replace(inside, supposed=(*self.supposed, condition))

    def naming(self, term: Term, name: Term | None = None) -> "Context":
        values = {**self.values, name: term} if name else self.values
        return replace(self, goal=self.goal.naming(term), values=values)


@dataclass(frozen=True)
class Gap:
    """A step that was not proved."""

    at: Written
    subject: str
    """What the target is to the author, as in "this step". With no target, what went wrong."""
    target: Term | None
    context: Context
    search: Search | None = None
    """The search for a point where the target is false, if one could be made."""

    @property
    def is_false(self) -> bool:
        finding = self.search.finding if self.search else None
        return finding is not None and finding.outcome == "fails"
