"""Add up what holds at each step of a sequence of vectors, so that its inner products telescope."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import INT, REAL, VECTOR
from certificates.language.terms import ONE, TRUE, ZERO, Term, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover, specialise
from solvers.prover.shapes import is_about_vectors, onward, over, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import evident, for_all, need
from solvers.prover.tactics.logic.closing import simplex
from solvers.prover.tactics.logic.deduction import apply, apply_by
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.vectors.reduction import Reduction, isolated


@cache
def _sequences(formula: Term) -> tuple[Term, ...]:
    """The sequences of vectors of which the formula has two terms at every index."""
    if formula.op != "all" or formula.args[1].data[0][1] is not INT:
        return ()
    terms = [t for t in subterms(formula) if t.op == "apply" and t.sort is VECTOR and t.loose]
    indexed = [t for t in terms if [a.sort for a in t.args[1:]] == [INT]]
    moved = {t.args[0] for t in indexed if t.args[1].op == "add"}
    return tuple(
        dict.fromkeys(t.args[0] for t in indexed if t.args[1].op == "bound" and t.args[0] in moved)
    )


def sequences(goal: Goal) -> list[Term]:
    return list(dict.fromkeys(x for formula in goal.formulas[1:] for x in _sequences(formula)))


def span(goal: Goal) -> Term | None:
    """The steps to add up: those of a sum in the target, or else those of the recurrence."""
    domains = [total.args[0] for total in sums_in([goal.target])]
    domains += (formula.args[0] for formula in goal.formulas[1:] if _sequences(formula))
    return next((d for d in domains if d.op == "range"), None) if sequences(goal) else None


@dataclass(frozen=True)
class Steps:
    prover: Prover
    goal: Goal
    domain: Term
    i: Term

    def summed(self, fact: Theorem) -> Theorem | None:
        """A comparison at the index, added up."""
        comparison = poly.positive_form(fact.conclusion)
        if comparison is None or self.i not in comparison.free:
            return None
        name, relation = ("sum_equal", "eq") if comparison.op == "eq" else ("sum_monotone", "le")
        slack = poly.tidy(poly.slack(comparison))
        plain = need(self.prover.solve(build(relation, ZERO, slack), [fact], "simplex"))
        each = Goal(TRUE).knowing(rules.generalise(self.i, self.domain, plain))
        law = self.prover.use(name, over(self.i, ZERO), over(self.i, slack), *self.domain.args)
        return apply(self.prover, law, each, Effort.GLANCE)

    def telescoped(self, potential: Term, put: Callable[[Reduction], Reduction]) -> Theorem:
        """The whole change in a potential, with each step's change as the recurrence gives it."""
        prover, i, ends, d = self.prover, self.i, self.domain.args, self.prover.fresh(REAL)
        change = build("sub", onward(potential, i), potential)
        state = put(Reduction(Goal(build("eq", d, change))))
        step = state.goal.target.args[1]
        same = evident(build("implies", build("eq", d, change), state.goal.target), *state.links)
        same = evident(build("eq", change, step), specialise(for_all([d], same), [change]))
        laws = (
            prover.use("sum_equal", over(i, change), over(i, step), *ends),
            prover.use("sum_telescopes", over(i, potential), *ends),
        )
        there = self.goal.knowing(rules.generalise(i, self.domain, same))
        facts = [need(apply(prover, law, there, Effort.GLANCE)) for law in laws]
        first, last = (replaced(potential, i, end) for end in ends)
        whole = build("eq", build("sub", last, first), build("sum", self.domain, over(i, step)))
        return need(prover.solve(whole, facts, "simplex"))


def _at_index(prover: Prover, inside: Goal, i: Term, terms: list[Term]) -> Iterator[Theorem]:
    """The facts at the index, and those about every vector at the vectors that are wanted."""
    for fact in inside.facts:
        if fact.conclusion.op == "all" and fact.conclusion.args[1].data[0][1] is INT:
            domain, function = fact.conclusion.args
            here: Theorem | None = rules.instance(domain, function, i)
            while here and here.conclusion.op == "implies":
                here = apply_by(prover, here, inside, lambda part: simplex(prover, part))
            yield from filter(None, [here])
    laws = [
        f for f in inside.facts if f.conclusion.op == "all" and f.conclusion.args[0].data is VECTOR
    ]
    wanted = build("le", ZERO, poly.total(build("inner", x, x) for x in terms))
    yield from with_instances(Goal(wanted, tuple(laws))).facts


def added_up(prover: Prover, goal: Goal, domain: Term, squared: Callable[[Goal], Goal]) -> Goal:
    """The goal with sums in place of the facts about each step. `squared` removes their roots."""
    i = goal.unused_variable(INT)
    steps, inside = (
        Steps(prover, goal, domain, i),
        goal.knowing(rules.assume(build("member", i, domain))),
    )
    now = [build("apply", x, i) for x in sequences(goal)]
    later = [onward(x, i) for x in now]
    unknowns = visible(goal.formulas, "variable", under_binders=True)
    fixed = [u for u in unknowns if u.sort is VECTOR]
    here = Goal(TRUE).knowing(*_at_index(prover, inside, i, [*now, *later, *fixed]))
    updates = [(x, *pair) for x in later for f in here.facts if (pair := isolated(prover, f, x))]

    def put(state: Reduction) -> Reduction:
        for x, value, equation in updates:
            state = state.putting(value, x, equation)
        return state

    numbers = [fact for fact in goal.facts if not is_about_vectors(fact.conclusion)]
    comparisons = [fact for fact in here.facts if poly.positive_form(fact.conclusion)]
    values = visible([fact.conclusion for fact in comparisons], "apply")
    potentials = [v for v in values if v.sort is REAL and i in v.free and onward(v, i) in values]
    moving = [v for v in visible([value for _, value, _ in updates], "apply") if v.sort is VECTOR]
    comparisons += (prover.use("inner_square", v) for v in moving if v not in now)
    potentials += (build("inner", x, u) for x in now for u in [x, *fixed])
    each = squared(put(Reduction(Goal(TRUE).knowing(*numbers, *comparisons))).goal).facts
    totals = [steps.summed(fact) for fact in each]
    totals += (steps.telescoped(potential, put) for potential in potentials)
    length = build("sub", domain.args[1], domain.args[0])
    totals.append(simplex(prover, goal.aiming(build("le", ONE, length))))
    kept = [
        f for f in goal.facts if f.conclusion.op != "all" or f.conclusion.args[0].data is VECTOR
    ]
    return Goal(goal.target).knowing(*kept, *filter(None, totals))
