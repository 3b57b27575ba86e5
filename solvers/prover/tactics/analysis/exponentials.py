"""Remove the logarithms from a comparison, by taking exp of both sides."""

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.analysis import laws
from solvers.prover.tactics.analysis.reformulations import divided
from solvers.prover.tactics.logic.triggers import special_terms


def _raised(side: poly.Polynomial) -> Term:
    """exp of the side, with each w·log(x) turned into the factor x**w."""
    factors = []
    for log in visible([poly.as_term(side)], "log"):
        weight, rest = poly.apart(side, log)
        if weight is not ZERO:
            factors.append(build("pow", log.args[0], weight))
            side = poly.expand(rest)
    return poly.product([*factors, *([build("exp", poly.as_term(side))] if side else [])])


def _compared(prover: Prover, goal: Goal, relation: str, f: Term) -> Theorem | None:
    """The target, which the facts tie to the sign of f."""
    slack = poly.expand(f)
    gains = {monomial: weight for monomial, weight in slack.items() if weight > 0}
    small, large = _raised(poly.minus(gains, slack)), _raised(gains)
    if visible([small, large], "log"):
        return None
    raised = build(relation, small, large)
    link = laws.order_of_logarithms(small, large, prover, goal)
    found = link and prover.prove(goal.aiming(raised), Effort.STEP)
    found = link and found and prover.prove(goal.knowing(link, found), Effort.SIDE)
    return prover.remark(found, f"take exp of both sides: {raised}")


def by_exponentials(prover: Prover, goal: Goal) -> Theorem | None:
    """For the log of a sum or of exponentials, which no law of logarithms takes apart."""
    comparison = poly.positive_form(goal.target)
    logs = [log for log in visible([goal.target], "log") if log.free]
    logs = [log for log in logs if special_terms(log.args) or visible(log.args, "sum")]
    if comparison is None or not logs:
        return None
    f = poly.slack(comparison)
    weight = poly.apart(poly.expand(f), logs[0])[0]
    if weight.op == "number" and weight.data in (-1, 0, 1):
        return _compared(prover, goal, comparison.op, f)
    for form in divided(f, weight, samples.sample(goal.aiming(build("lt", ZERO, weight)))):
        if link := form.link(prover, goal):
            return _compared(prover, goal.knowing(link), comparison.op, form.function)
    return None
