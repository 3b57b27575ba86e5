"""Give high exponents names, so that nothing multiplies their powers out."""

import itertools
from collections.abc import Callable

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal
from certificates.language.sorts import INT
from certificates.language.terms import Term, conjunction, rewrite
from solvers.prover.goals import Goal, Prover, specialise
from solvers.prover.shapes import high_exponents
from solvers.prover.tactics.logic import triggers
from solvers.prover.tactics.logic.closing import linear
from solvers.prover.tactics.logic.deduction import detach, take_apart


def by_order_of_powers(prover: Prover, goal: Goal) -> Theorem | None:
    """What the library says of the target's powers, and of each base at the others' exponents."""
    powers = [term for term in triggers.special_terms([goal.target]) if term.op == "pow"]
    pairs = prover.first(2, itertools.permutations(powers, 2), "pairs of powers")
    crossed = [build("pow", a.args[0], b.args[1]) for a, b in pairs]
    return linear(prover, goal.knowing(*triggers.lemma_instances(prover, powers + crossed, 1)))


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
