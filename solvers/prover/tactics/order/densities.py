"""Compare two products of exponentials, as in a ratio of densities, by their exponents."""

import itertools
from functools import partial

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.tactics.logic.closing import identity, simplex
from solvers.prover.tactics.order import signs


def _exponents(monomial: poly.Monomial) -> list[Term]:
    return [f.args[0] for f, power in monomial if f.op == "exp" for _ in range(power)]


def _merged(prover: Prover, exponents: list[Term]) -> list[Theorem]:
    """The laws that make one exponential of the product."""
    totals = itertools.accumulate(exponents, partial(build, "add"))
    return [prover.use("exp_add", *pair) for pair in zip(totals, exponents[1:], strict=False)]


def by_exponents(prover: Prover, goal: Goal) -> Theorem | None:
    comparison = poly.positive_form(goal.target)
    slack = poly.expand(poly.slack(comparison)) if comparison else {}
    if comparison is None or len(slack) != 2 or min(slack.values()) != -max(slack.values()):
        return None
    sides = sorted(slack, key=slack.__getitem__)
    low, high = map(_exponents, sides)
    rests = {tuple(pair for pair in side if pair[0].op != "exp") for side in sides}
    if len(rests) > 1 or "exp_increasing" not in prover.library:
        return None
    factor, relation = poly.monomial_term(rests.pop()), comparison.op
    known = [] if relation == "eq" else [signs.sign(prover, goal, factor)]
    ends = poly.total(low), poly.total(high)
    if None in known and factor.free:
        return None
    if (ordered := prover.prove(goal.aiming(build(relation, *ends)), Effort.STEP)) is None:
        return None
    laws = [*_merged(prover, low), *_merged(prover, high), prover.use("exp_increasing", *ends)]
    less, more = (poly.product(build("exp", x) for x in side) for side in (low, high))
    gap = build("sub", more, less)
    compared = identity(prover, build(relation, ZERO, gap), [ordered, *laws])
    facts = filter(None, [compared, *known, signs.of_product(factor, gap)])
    found = compared and simplex(prover, Goal(goal.target).knowing(*facts))
    return prover.remark(found, "compare the exponents")
