"""Treat high powers as unknowns, of which only their order is known."""

import itertools

from certificates.language.normal import build
from certificates.language.sorts import REAL
from certificates.language.terms import ZERO, conjunction
from solvers.kernel import rules
from solvers.kernel.rules import Theorem
from solvers.tactics.arithmetic import linear, nonlinear
from solvers.tactics.goals import Goal, Prover, specialise
from solvers.tactics.logic import detach
from solvers.tactics.sums import replaced, visible

_HIGH = 5


def by_order_of_powers(prover: Prover, goal: Goal) -> Theorem | None:
    powers = [t for t in visible([goal.target], "pow") if t.args[1].op == "number"]
    powers = [term for term in powers if term.args[1].data >= _HIGH][:3]
    if not powers:
        return None
    lemmas = [prover.use("power_against_one", *term.args) for term in powers]
    lemmas += [prover.use("power_positive", *term.args) for term in powers]
    for (a, m), (b, n) in itertools.combinations([term.args for term in powers], 2):
        lemmas += [prover.use("power_monotone_in_exponent", a, m, n)]
        lemmas += [prover.use("power_monotone_in_base", a, b, n)]
    facts = goal.knowing(*lemmas).facts
    formula = build("implies", conjunction(fact.conclusion for fact in facts), goal.target)
    hidden = [
        t for t in visible([formula], "pow") if t.args[1].op == "number" and t.args[1].data >= _HIGH
    ]
    names = [prover.fresh(REAL) for _ in hidden]
    for term, name in zip(hidden, names, strict=True):
        formula = replaced(formula, term, name)
    if formula.op != "implies" or not names:
        return None
    plain = Goal(formula.args[1]).knowing(rules.assume(formula.args[0]))
    found = linear(prover, plain) or nonlinear(prover, plain, 300_000)
    if found is None:
        return None
    found = rules.discharge(formula.args[0], found)
    for name in reversed(names):
        found = rules.generalise(name, build("every", data=REAL), found)
    found = specialise(found, hidden)
    if found.conclusion.op == "implies":
        found = detach(found, Goal(ZERO, facts))
    return prover.remark(
        found if found.conclusion is goal.target else None, "order the high powers"
    )
