"""Close a goal with the solver. Nonlinear arithmetic is given only the facts near the goal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from certificates.kernel import rules
from certificates.kernel.oracle import Strategy
from certificates.kernel.rules import KernelError, Theorem
from certificates.kernel.translation import is_interpreted, is_linear
from certificates.language.sorts import BOOL, INT
from certificates.language.terms import TRUE, Term, subterms
from solvers.prover.goals import LINEAR_STEPS, Goal, Prover
from solvers.prover.shapes import concluded, high_exponents

SMALL, MEDIUM, LARGE = 12_000, 150_000, 2_000_000
"""Budgets for one nonlinear query."""
_RECENT = 4
_MOST_UNKNOWNS = 16
"""Beyond this nlsat has little chance."""


@cache
def atoms(term: Term) -> frozenset[Term]:
    """The unknowns that the solver sees in a term, looking through inv, sqrt and floor."""
    if is_interpreted(term) or term.op in ("inv", "sqrt", "floor"):
        return frozenset[Term]().union(*map(atoms, term.args))
    return frozenset([term])


def _point(formula: Term) -> frozenset[Term]:
    """The unknowns of what a fact concludes, whatever its premises."""
    return frozenset(a for a in atoms(concluded(formula)) if a.sort is not BOOL)


def _unknowns(target: Term, facts: Sequence[Theorem]) -> frozenset[Term]:
    return atoms(target).union(*(atoms(fact.conclusion) for fact in facts))


def _slice(goal: Goal, focus: frozenset[Term]) -> list[Theorem]:
    """The facts about these unknowns alone, and the linear facts that could meet their premises."""
    near = [f for f in goal.facts if (point := _point(f.conclusion)) and point <= focus]
    around = _unknowns(goal.target, near)
    linear = [f for f in goal.facts if is_linear(f.conclusion) and f not in near]
    bounds = (atoms(f.conclusion) for f in linear if f.conclusion.op in ("lt", "le", "eq"))
    around = around.union(*(found for found in bounds if len(found) == 2 and found & around))
    return near + [fact for fact in linear if atoms(fact.conclusion) <= around]


def slices(goal: Goal) -> Iterator[list[Theorem]]:
    """Growing selections of the facts."""
    own = atoms(goal.target)
    recent = own.union(*(_point(fact.conclusion) for fact in goal.facts[-_RECENT:]))
    touching = own.union(*(p for f in goal.facts if (p := _point(f.conclusion)) & own))
    for focus in dict.fromkeys([own, recent, touching | recent]):
        yield _slice(goal, focus)


def linear(prover: Prover, goal: Goal, steps: int = LINEAR_STEPS) -> Theorem | None:
    return prover.solve(goal.target, goal.facts, "linear", steps)


def simplex(prover: Prover, goal: Goal) -> Theorem | None:
    """Linear arithmetic and no more, which fails fast even among hundreds of facts."""
    if high_exponents([goal.target]):
        return None
    # Where the two strategies agree, one query serves the rows of both.
    strategy: Strategy = "linear" if all(map(is_linear, goal.formulas)) else "simplex"
    return prover.solve(goal.target, goal.facts, strategy)


def by_bounds(prover: Prover, goal: Goal) -> Theorem | None:
    """A comparison of integers, from just the comparisons that mention its unknowns."""
    own = atoms(goal.target)
    if not is_linear(goal.target) or any(atom.sort is not INT for atom in own):
        return None
    comparisons = (fact for fact in goal.facts if fact.conclusion.op in ("lt", "le", "eq"))
    bounds = [fact for fact in comparisons if atoms(fact.conclusion) & own]
    return prover.solve(goal.target, bounds) if own <= _unknowns(TRUE, bounds) else None


def mentions_new_entry(goal: Goal) -> bool:
    """Whether the target is a plain bound on a table's entry about which nothing is known yet."""
    entries = {atom for atom in atoms(goal.target) if atom.op == "read"}
    return bool(entries - _unknowns(TRUE, goal.facts)) and is_linear(goal.target)


def nonlinear(prover: Prover, goal: Goal, steps: int, whole: bool = False) -> Theorem | None:
    """With `whole`, the facts were chosen for this goal, and are not sliced."""
    if all(map(is_linear, goal.formulas)):
        return None
    selections = [*(() if whole else slices(goal)), list(goal.facts)]
    for facts in {frozenset(facts): facts for facts in selections}.values():
        small = len(_unknowns(goal.target, facts)) <= _MOST_UNKNOWNS
        strategies: tuple[Strategy, ...] = ("nlsat", "smt") if small else ("smt",)
        for strategy in strategies:
            if found := prover.solve(goal.target, facts, strategy, steps):
                return found
    return None


def with_integers(prover: Prover, goal: Goal, steps: int) -> Theorem | None:
    """z3's own choice of method, which does best on floors and remainders."""
    rounds = any(term.op == "floor" for term in subterms(goal.target))
    return prover.solve(goal.target, goal.facts, "default", steps) if rounds else None


def at_once(prover: Prover, target: Term, facts: Sequence[Theorem] = ()) -> Theorem | None:
    """The quick half of `identity`."""
    if target.op == "eq":
        with suppress(KernelError):
            return rules.arithmetic(target, (), ())
    # The other strategies are slow to multiply cases out.
    has_cases = not is_linear(target) and any(term.op == "if" for term in subterms(target))
    found = prover.solve(target, facts, "nlsat", 10_000) if has_cases else None
    return found or prover.solve(target, facts, "linear", 40_000)


def identity(prover: Prover, target: Term, facts: Sequence[Theorem] = ()) -> Theorem | None:
    """A target that should follow by algebra from just these facts."""
    return (
        at_once(prover, target, facts)
        or prover.solve(target, facts, "smt", 100_000)
        or prover.solve(target, facts, "nlsat", 200_000)
    )
