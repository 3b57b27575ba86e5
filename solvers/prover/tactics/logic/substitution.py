"""Put a value for a variable, or a variable for a term, where the solver cannot do so itself."""

from collections.abc import Sequence

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal
from certificates.language.terms import Term, conjunction, rewrite
from solvers.prover.goals import Goal, Prover, specialise
from solvers.prover.shapes import replaced
from solvers.prover.tactics.logic.closing import identity
from solvers.prover.tactics.logic.deduction import Attack, detach, take_apart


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


def abstracted(prover: Prover, goal: Goal, terms: Sequence[Term], attack: Attack) -> Theorem | None:
    """Attack the goal with a new variable in place of each of these terms."""
    formula = build("implies", conjunction(goal.formulas[1:]), goal.target)
    names = [prover.fresh(term.sort) for term in terms]
    letters = dict(zip(terms, names, strict=True))
    formula = normal(rewrite(formula, lambda term, _: letters.get(term)))
    found = take_apart(prover, Goal(formula), attack) if terms else None
    if found is None:
        return None
    for name in reversed(names):
        found = rules.generalise(name, build("every", data=name.sort), found)
    found = detach(specialise(found, terms), goal)
    return found if found.conclusion is goal.target else None
