"""Treat high powers as unknowns, of which only their order is known."""

import itertools
from collections.abc import Iterable

from certificates.kernel.rules import Theorem
from certificates.language.terms import Term
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic.closing import linear, nonlinear
from solvers.prover.tactics.logic.substitution import abstracted


def _powers(formulas: Iterable[Term], degree: int) -> list[Term]:
    constant = (term for term in visible(formulas, "pow") if term.args[1].op == "number")
    return [term for term in constant if term.args[1].data >= degree and term.free]


def by_order_of_powers(prover: Prover, goal: Goal, degree: int) -> Theorem | None:
    """`degree` is the least that counts as high."""
    powers = _powers([goal.target], degree)[:3]
    if not powers:
        return None
    lemmas = [
        prover.use(name, *term.args)
        for term in powers
        for name in ("power_against_one", "power_positive")
    ]
    for (a, m), (b, n) in itertools.combinations([term.args for term in powers], 2):
        lemmas.append(prover.use("power_monotone_in_exponent", a, m, n))
        lemmas.append(prover.use("power_monotone_in_base", a, b, n))
    goal = goal.knowing(*lemmas)
    found = abstracted(
        prover,
        goal,
        _powers(goal.formulas, degree),
        lambda plain: linear(prover, plain) or nonlinear(prover, plain, 100_000, whole=True),
    )
    return prover.remark(found, "compare the high powers by their bases and exponents")
