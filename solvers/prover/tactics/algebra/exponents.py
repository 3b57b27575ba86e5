"""Give high exponents names, so that nothing multiplies their powers out."""

from collections.abc import Callable, Iterable

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal
from certificates.language.sorts import INT
from certificates.language.terms import Term, conjunction, is_natural, rewrite
from solvers.prover.goals import Goal, Prover, specialise
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic.deduction import detach, take_apart

_HIGH = 10


def high_exponents(formulas: Iterable[Term]) -> list[Term]:
    exponents = (power.args[1] for power in visible(formulas, "pow") if power.free)
    return list(dict.fromkeys(n for n in exponents if is_natural(n) and n.data >= _HIGH))


def by_named_exponents(
    prover: Prover, goal: Goal, attack: Callable[[Prover, Goal], Theorem | None]
) -> Theorem | None:
    """The attack gets the goal with a letter for each, and the letter's value as a fact."""
    letters = {n: prover.fresh(INT) for n in high_exponents(goal.formulas)}

    def named(term: Term, _: int) -> Term | None:
        if term.op != "pow" or not term.free or term.args[1] not in letters:
            return None
        return build("pow", rewrite(term.args[0], named), letters[term.args[1]])

    values = (build("eq", letter, n) for n, letter in letters.items())
    premise = conjunction([*values, *goal.formulas[1:]])
    general = normal(rewrite(build("implies", premise, goal.target), named))
    found = take_apart(prover, Goal(general), lambda plain: attack(prover, plain))
    if found is None:
        return None
    for letter in reversed(letters.values()):
        found = rules.generalise(letter, build("every", data=INT), found)
    found = detach(specialise(found, letters), goal)
    is_reached = found.conclusion is goal.target
    return prover.remark(found, "treat the high exponents as letters") if is_reached else None
