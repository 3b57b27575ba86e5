"""One goal with more and more facts. Each view is built only when a tactic asks for it."""

from dataclasses import dataclass
from functools import cached_property

from certificates.kernel.rules import Theorem
from certificates.language.terms import Term, subterms
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import sums_in, visible
from solvers.prover.tactics.logic import primitives, triggers
from solvers.prover.tactics.logic.quantifiers import CLOSE, WIDE, with_instances
from solvers.prover.tactics.order import signs
from solvers.prover.tactics.sums import linearity, reindexing, rewriting, termwise


def has_sums(goal: Goal) -> bool:
    return bool(visible([goal.target], "sum", "prod"))


def _has_double_sum(formula: Term) -> bool:
    return any(term.op == "sum" for whole in sums_in([formula]) for term in subterms(*whole.args))


def swaps_sums(goal: Goal) -> bool:
    """Whether the target has double sums that start with different ranges."""
    return len({s.args[0] for s in sums_in([goal.target]) if _has_double_sum(s)}) > 1


@dataclass(frozen=True)
class Views:
    prover: Prover
    given: Goal

    @cached_property
    def _recent(self) -> list[Term]:
        return self.given.formulas[:0:-1][:6]

    @cached_property
    def _leads(self) -> list[Theorem]:
        extremes = primitives.extremes(self.prover, [self.given.target])
        return [*extremes, *primitives.same_arguments(self.given)]

    @cached_property
    def close(self) -> Goal:
        """With one generation of instances of the quantified facts."""
        return with_instances(self.given, self._leads, CLOSE)

    @cached_property
    def near(self) -> Goal:
        """With two generations."""
        return with_instances(self.given, self._leads)

    @cached_property
    def unrolled(self) -> Goal:
        """With the last terms of the target's sums."""
        return self.near.knowing(*primitives.last_terms(self.prover, [self.given.target]))

    @cached_property
    def linearised(self) -> Goal:
        """With the sums of the target and the latest facts in normal form."""
        goal = self.unrolled
        if not has_sums(goal) and not sums_in(self._recent[:2]):
            return goal
        related = [f for f in goal.formulas[::-1] if f.op != "all" and sums_in([f])]
        formulas = [goal.target, *self._recent, *self.prover.first(10, related, "facts on sums")]
        return goal.knowing(*linearity.normal_forms(self.prover, formulas), *self.given.facts)

    @cached_property
    def _summed(self) -> list[Theorem]:
        return termwise.summed_facts(self.prover, self.given, 1) if has_sums(self.given) else []

    @cached_property
    def summed(self) -> Goal:
        """With the latest fact about every index, summed."""
        forms = linearity.normal_forms(self.prover, [fact.conclusion for fact in self._summed])
        return self.linearised.knowing(*forms, *self._summed)

    @cached_property
    def informed(self) -> Goal:
        """With the library's lemmas on the functions in the target and the latest facts."""
        return triggers.with_lemmas(self.prover, self.summed, rounds=1, wide=False)

    @cached_property
    def wide(self) -> Goal:
        """With instances at the terms of every fact."""
        return with_instances(self.summed, primitives.extremes(self.prover, self._recent), WIDE)

    @cached_property
    def rearranged(self) -> Goal:
        """With more facts summed, and every sum in normal form."""
        prover, goal = self.prover, self.given
        if not has_sums(goal):
            return self.wide
        extra = [
            *termwise.summed_facts(prover, goal, 4),
            *primitives.last_terms(prover, [goal.target, *self._recent], always=True),
        ]
        forms = linearity.normal_forms(prover, [*(f.conclusion for f in extra), *goal.formulas])
        return self.wide.knowing(*forms, *extra, *goal.facts)

    @cached_property
    def saturated(self) -> Goal:
        """With the library's lemmas on every function in sight."""
        return triggers.with_lemmas(self.prover, self.rearranged, rounds=2, wide=True)

    @cached_property
    def _neighbours(self) -> list[Term]:
        """The target, and the latest facts that are about no index."""
        return [self.given.target, *(f for f in self._recent if f.op != "all")]

    @cached_property
    def signed(self) -> Goal:
        """With the rules of signs for the target, and for the sums in the latest facts."""
        prover, goal = self.prover, self.informed
        laws = signs.laws(prover, [goal.target], strict=True)
        laws += signs.laws(prover, visible(self._neighbours, "sum", "prod"))
        laws += primitives.last_terms(prover, self._neighbours)
        terms = signs.single_terms(prover, self._neighbours)
        laws += triggers.lemma_instances(prover, [goal.target, *(t.conclusion for t in terms)], 1)
        return goal.knowing(*with_instances(self.given, [*laws, *terms]).facts)

    @cached_property
    def bounded(self) -> Goal:
        """Where the target has log(a), and a fact compares a with b: with the laws for log(b)."""
        others = triggers.at_bounds(self.prover, self.near)
        if not others:
            return self.signed
        laws = triggers.lemma_instances(self.prover, [self.given.target, *others], 2)
        laws += signs.laws(self.prover, [self.given.target, *others], strict=True)
        return self.near.knowing(*with_instances(self.given, laws).facts)

    @cached_property
    def _rewritings(self) -> list[Theorem]:
        summed = (fact.conclusion for fact in self._summed if _has_double_sum(fact.conclusion))
        return rewriting.rewritings(self.prover, self.given, [*self._neighbours, *summed])

    @cached_property
    def simplified(self) -> Goal:
        """As `rewritten`, with far fewer other facts."""
        return self.informed.knowing(*self._rewritings)

    @cached_property
    def rewritten(self) -> Goal:
        """With the sums of the target and the latest facts rewritten termwise, and exchanged."""
        equations = self._rewritings
        if not equations:
            return self.saturated
        weighted = rewriting.weighted(self.prover, self.given.target, equations)
        return self.saturated.knowing(*with_instances(self.given, equations).facts, *weighted)

    @cached_property
    def reindexed(self) -> Goal:
        """With sums shifted, reversed and cut, and the latest facts about two indices summed."""
        prover, goal = self.prover, self.summed
        summed = termwise.summed_facts(prover, self.given, 2, nested=True)
        twice = [fact for fact in summed if _has_double_sum(fact.conclusion)]
        facts = linearity.normal_forms(prover, [fact.conclusion for fact in twice])
        facts += reindexing.relations(prover, self._neighbours)
        return goal.knowing(*with_instances(self.given, facts).facts, *twice) if facts else goal
