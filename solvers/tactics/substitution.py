"""Substituting equals, which the solver cannot do for itself where the value simplifies a term."""

from certificates.language.normal import build
from certificates.language.terms import Term
from solvers.kernel import rules
from solvers.kernel.rules import Theorem
from solvers.tactics.arithmetic import identity
from solvers.tactics.goals import Prover, specialise
from solvers.tactics.sums import replaced


def substituted(
    prover: Prover, theorem: Theorem, target: Term, x: Term, value: Term
) -> Theorem | None:
    """The target, assuming x == value, from the target with the value in place of x."""
    y = prover.fresh(value.sort)
    same, there = build("eq", x, y), replaced(target, x, y)
    general = identity(prover, target, [rules.assume(same), rules.assume(there)])
    if general is None:
        return None
    general = rules.discharge(same, rules.discharge(there, general))
    law = specialise(rules.generalise(y, build("every", data=y.sort), general), [value])
    return prover.solve(target, [law, rules.assume(build("eq", x, value)), theorem])
