"""Sample values of the random variables at one outcome, and of the expectations beside them."""

import itertools
from collections.abc import Sequence
from functools import lru_cache

from certificates.kernel import rules
from certificates.language.normal import build, normal
from certificates.language.sorts import BOOL, REAL, VECTOR, FunctionSort
from certificates.language.terms import Term, make, rewrite, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Goal
from solvers.prover.shapes import visible
from solvers.prover.tactics.probability.integrands import moves

_COUNT, _MOST_CASES = 48, 4
_COORDINATE = variable("#coordinate", FunctionSort((VECTOR,), REAL))


def on_a_line(term: Term) -> Term:
    """The term with vectors of one dimension, so that its inner products can be sampled."""

    def leaf(part: Term, _: int) -> Term | None:
        if part.op != "inner":
            return None
        return make("mul", *(make("apply", _COORDINATE, vector) for vector in part.args))

    return normal(rewrite(term, leaf)) if visible([term], "inner") else term


def _met(formula: Term) -> list[Term]:
    """Ways to meet a fact, each in a form that the sampler can solve."""
    if formula.op == "or" and moves(formula):
        return [way for part in formula.args for way in _met(part)]
    if formula.op != "eq" or formula.args[0].sort is BOOL:
        return [formula]
    names = [u for u in samples.unknowns([formula]) if u.sort is REAL]
    if any(side in names for side in formula.args):
        return [formula]
    roots = ((name, poly.root(poly.slack(formula), name)) for name in names[::-1])
    solved = [build("eq", name, root) for name, root in roots if root is not None]
    # To forget a fact about one outcome would hide true comparisons.
    return solved[:1] or [formula if moves(formula) else build("and")]


@lru_cache(maxsize=32)
def points_of(goal: Goal) -> Sequence[samples.Point]:
    """Points for the target's unknowns that meet the facts, those about events too."""
    target, *facts = map(on_a_line, goal.formulas)
    cases = list(itertools.islice(itertools.product(*map(_met, facts)), _MOST_CASES))
    found = [
        point
        for case in cases
        for point in samples.sample(
            Goal(target).knowing(*map(rules.assume, case)), _COUNT // len(cases)
        )
    ]
    sure = list(filter(moves, facts))
    return [point for point in found if all(samples.approximate(f, point) != 0 for f in sure)]
