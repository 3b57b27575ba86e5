"""A goal's facts as the tactics for expectations use them: at its indices, and at one outcome."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT, REAL, is_random
from certificates.language.terms import TRUE, Term, conjuncts, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic import triggers
from solvers.prover.tactics.logic.closing import SMALL, identity, linear, nonlinear
from solvers.prover.tactics.logic.deduction import detach, known
from solvers.prover.tactics.probability.integrands import (
    OUTCOMES,
    W,
    averages_in,
    by_monomial,
    integrand,
    is_about_chance,
    is_almost_sure,
    moves,
)

_QUALITIES = ("integrable", "independent")


def marked(goal: Goal, *formulas: Term) -> Goal:
    """The goal, with a note that its averages have been dealt with, so that no subgoal starts on
    them again. The note is a hint: the function that is averaged."""
    averages = averages_in([*goal.formulas, *formulas])
    notes = [OUTCOMES, *(average.args[1] for average in averages)]
    return replace(goal, hints=tuple(dict.fromkeys([*notes, *goal.hints])))


def is_quality(formula: Term) -> bool:
    """Whether the formula says that something is integrable or independent."""
    while formula.op in ("all", "lambda", "implies"):
        formula = formula.args[-1]
    return formula.op in _QUALITIES or (formula.op == "and" and all(map(is_quality, formula.args)))


def without_qualities(goal: Goal) -> Goal:
    return replace(goal, facts=tuple(f for f in goal.facts if not is_quality(f.conclusion)))


def _indices(terms: Iterable[Term]) -> list[Term]:
    members = (t for t in subterms(*terms) if t.op == "apply" and is_random(t.args[0].sort))
    found = (i for member in members for i in member.args[1:] if i.sort is INT and not i.loose)
    return list(dict.fromkeys(found))


def _random_parts(terms: Sequence[Term]) -> list[Term]:
    """The exponentials and powers of random things, and the integrands, in these terms."""
    bodies = list(map(integrand, visible(terms, "expect", "integrable", under_binders=True)))
    return [*bodies, *filter(moves, visible([*terms, *bodies], "exp", "pow"))]


def _matches(quantifier: Term, x: Term, terms: Sequence[Term]) -> Iterator[Term]:
    """The values of x at which an integrand of the quantified formula is one in these terms."""
    patterns = _random_parts([value_at(quantifier.args[1], x)])
    for pattern, term in itertools.product(patterns, _random_parts(terms)):
        fixed = {v: v for v in pattern.free if v is not x}
        if x in (binding := triggers.match(pattern, term, fixed) or {}):
            yield from [] if binding[x].loose or moves(binding[x]) else [binding[x]]
        elif pattern.op == term.op == "exp":
            theirs, ours = by_monomial(pattern.args[0]), by_monomial(term.args[0])
            for shared in [m for m in theirs if m and m in ours][:1]:
                yield from filter(None, [poly.root(build("sub", theirs[shared], ours[shared]), x)])


@dataclass(frozen=True)
class Setting:
    prover: Prover
    goal: Goal
    """No fact of it speaks of `W`, so what is proved at `W` holds at every outcome."""
    finite: dict[Term, Theorem | None] = field(default_factory=dict)
    """The integrands that have been looked at, with the proof that each is integrable."""
    forms: dict[Term, Theorem | None] = field(default_factory=dict)
    sizes: dict[Term, Theorem | None] = field(default_factory=dict)
    bound: tuple[Term, ...] = ()
    """The indices of the sums that have been entered."""

    def at(self, *terms: Term) -> "Setting":
        """With the instances of the quantified facts that bear on these terms."""
        goal, indices = self.goal, self.prover.first(5, _indices(terms), "indices of families")
        queue = [fact for fact in goal.facts if is_about_chance(fact.conclusion)]
        for fact in queue:
            if fact.conclusion.op == "all":
                domain, body = fact.conclusion.args
                values = indices if domain.op == "range" or domain.data is INT else []
                if domain.data is REAL:
                    matches = _matches(fact.conclusion, self.prover.fresh(REAL), terms)
                    values = self.prover.first(4, dict.fromkeys(matches), "exponents")
                steps = (rules.instance(domain, body, value) for value in values)
                found = [rules.modus_ponens(s, fact) for s in steps if s.conclusion is not TRUE]
            else:
                found = [fact] if fact.conclusion.op == "implies" else []
            parts = Goal(TRUE).knowing(*filter(None, map(self._unguarded, found))).facts
            new = [part for part in parts if part.conclusion not in goal.formulas[1:]]
            goal = goal.knowing(*new)
            queue += new
        return Setting(self.prover, goal, self._finite_so_far(), bound=self.bound)

    def knowing(self, *facts: Theorem) -> "Setting":
        return replace(self, goal=self.goal.knowing(*facts))

    def _finite_so_far(self) -> dict[Term, Theorem | None]:
        return {body: theorem for body, theorem in self.finite.items() if theorem}

    def _unguarded(self, theorem: Theorem) -> Theorem | None:
        while theorem.conclusion.op == "implies":
            guard = self.plain.aiming(theorem.conclusion.args[0])
            met = known(guard) or linear(self.prover, guard)
            if met is None and any(v.sort is REAL for v in guard.target.free):
                met = nonlinear(self.prover, guard, SMALL)
            if met is None:
                return None
            theorem = rules.modus_ponens(theorem, met)
        return theorem

    def within(self, domain: Term, *functions: Term) -> tuple[Term, "Setting"]:
        """An arbitrary index of the range, and the setting for the functions' values there."""
        i = self.goal.naming(domain, *functions).unused_variable(INT)
        goal = self.goal.knowing(rules.assume(build("member", i, domain))).naming(i)
        inner = Setting(self.prover, goal, self._finite_so_far(), bound=(*self.bound, i))
        return i, inner.at(*(value_at(function, i) for function in functions))

    @cached_property
    def plain(self) -> Goal:
        """For a subgoal about numbers."""
        return marked(without_qualities(self.goal))

    @cached_property
    def sure(self) -> list[Theorem]:
        """What holds almost surely, at `W`."""
        facts = (fact for fact in self.goal.facts if is_almost_sure(fact.conclusion))
        instances = (
            detach(rules.instance(OUTCOMES, f.conclusion.args[1], W), self.goal) for f in facts
        )
        return list(Goal(TRUE).knowing(*instances).facts)

    def at_outcome(self, formula: Term) -> Goal:
        facts = tuple(fact for fact in self.plain.facts if not is_almost_sure(fact.conclusion))
        goal = replace(self.plain, facts=facts).knowing(*self.sure)
        return marked(goal.aiming(formula))

    def surely(
        self, formula: Term, effort: Effort | None, facts: Sequence[Theorem] = ()
    ) -> Theorem | None:
        """That the formula holds at every outcome. With no effort, by algebra from `facts`."""
        if effort is None:
            found = self.algebra(formula, facts)
        else:
            found = self.prover.prove(self.at_outcome(formula).knowing(*facts), effort)
        return found and rules.generalise(W, OUTCOMES, found)

    def met(self, law: Theorem) -> Theorem | None:
        """The conclusion of a law about the outcome `W`, if its hypotheses hold there."""
        if law.conclusion.op != "implies":
            return law
        found = self.prover.prove(self.at_outcome(law.conclusion.args[0]), Effort.SIDE)
        return found and rules.modus_ponens(law, found)

    def algebra(self, target: Term, facts: Sequence[Theorem] = ()) -> Theorem | None:
        return known(Goal(target).knowing(*facts)) or identity(self.prover, target, facts)

    def by(self, name: str, arguments: Sequence[Term], *premises: Theorem | None) -> Theorem | None:
        """The conclusion of a lemma or an axiom, if these theorems give its hypotheses."""
        if not all(premises):
            return None
        lemma, given = self.prover.use(name, *arguments), list(filter(None, premises))
        if lemma.conclusion.op != "implies":
            return rules.join(lemma, *given) if lemma.conclusion is TRUE else lemma
        needed = Goal(lemma.conclusion.args[0]).knowing(*given)
        met = known(needed) or linear(self.prover, needed)
        return met and rules.modus_ponens(lemma, met)

    def applied(
        self,
        lemma: Theorem,
        *premises: Theorem | None,
        facts: Sequence[Theorem] = (),
        effort: Effort = Effort.SIDE,
    ) -> Theorem | None:
        """The lemma's conclusion, once the hypotheses that are not among these are proved.
        `facts` help with those that are almost sure, and `effort` is for the others."""
        if not all(premises) or lemma.conclusion is TRUE:
            return None
        if lemma.conclusion.op != "implies":
            return lemma
        given, proofs = marked(self.goal).knowing(*filter(None, premises)), []
        for part in conjuncts(lemma.conclusion.args[0]):
            found = known(given.aiming(part)) or (
                self.surely(integrand(part), Effort.SIDE, facts)
                if is_almost_sure(part)
                else self.prover.prove(given.aiming(part), effort)
            )
            if found is None:
                return None
            proofs.append(found)
        return rules.modus_ponens(lemma, rules.join(*proofs))


@lru_cache(maxsize=16)
def setting_of(prover: Prover, goal: Goal) -> Setting:
    general = (f for f in goal.facts if not any(map(moves, (f.conclusion, *f.assumptions))))
    bare = Goal(TRUE if moves(goal.target) else goal.target, tuple(general), goal.hints)
    latest = [f for f in goal.formulas[:0:-1] if f.op != "all" and is_about_chance(f)]
    return Setting(prover, bare).at(goal.target, *latest)


def part_of(theorem: Theorem | None, formula: Term) -> Theorem | None:
    return theorem and known(Goal(formula).knowing(theorem))
