"""Bound the size of a random variable by a number, from what holds almost surely."""

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import REAL, fits
from certificates.language.terms import ONE, Term, is_natural, number, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import over
from solvers.prover.tactics.logic.closing import SMALL, linear, nonlinear
from solvers.prover.tactics.probability.integrands import OUTCOMES, W, moves
from solvers.prover.tactics.probability.setting import Setting

_SOMETIMES_SMALL = ("exp", "inv", "sin", "cos", "normal_cdf")


def everywhere(theorem: Theorem) -> Theorem:
    return rules.generalise(W, OUTCOMES, theorem)


def _at_most(body: Term, limit: Term) -> Term:
    return build("le", build("abs", body), limit)


def bound(setting: Setting, body: Term) -> Theorem | None:
    """A theorem `abs(body) <= c` at the outcome `W`, where c is not random."""
    if body not in setting.sizes:
        found = _from_facts(setting, body) or _from_parts(setting, body)
        is_bound = found is not None and found.conclusion.op == "le"
        setting.sizes[body] = found if is_bound else None
    return setting.sizes[body]


def _constants(formula: Term) -> list[Term]:
    if not moves(formula):
        return [formula] if fits(formula.sort, REAL) else []
    parts = () if formula.op in ("apply", "lambda", "sum") else formula.args
    return [constant for part in parts for constant in _constants(part)]


def _from_facts(setting: Setting, body: Term) -> Theorem | None:
    if not moves(body) or not any(body in subterms(fact.conclusion) for fact in setting.sure):
        return None
    constants = dict.fromkeys(c for fact in setting.sure for c in _constants(fact.conclusion))
    limit = poly.total([ONE, *(build("abs", constant) for constant in constants)])
    goal = setting.at_outcome(_at_most(body, limit))
    return linear(setting.prover, goal) or nonlinear(setting.prover, goal, SMALL)


def _limit(setting: Setting, body: Term) -> tuple[Term, Theorem] | None:
    if not moves(body):
        return build("abs", body), rules.join()
    found = bound(setting, body)
    return (found.conclusion.args[1], found) if found else None


def _from_parts(setting: Setting, body: Term) -> Theorem | None:
    match body.op, body.args:
        case (("add" | "mul" | "if") as op, (*_, a, b)):
            if (first := _limit(setting, a)) and (second := _limit(setting, b)):
                premises = first[1], second[1]
                if op == "mul":
                    return setting.by("size_of_product", [a, b, first[0], second[0]], *premises)
                limit = build("add", first[0], second[0])
                return setting.prover.solve(_at_most(body, limit), premises)
        case "pow", (a, n) if is_natural(n):
            unfolded = build("mul", a, build("pow", a, number(n.data - 1)))
            found = bound(setting, unfolded)
            return found and setting.algebra(_at_most(body, found.conclusion.args[1]), [found])
        case "exp", (a,) if inner := _limit(setting, a):
            return setting.by("size_of_exp", [a, inner[0]], inner[1])
        case "sum", (Term("range") as domain, summand):
            i, inside = setting.within(domain, summand)
            if each := _limit(inside, value_at(summand, i)):
                arguments = [summand, over(i, each[0]), *domain.args]
                return setting.by("size_of_sum", arguments, rules.generalise(i, domain, each[1]))
        case op, _ if op in _SOMETIMES_SMALL:
            return setting.prover.prove(setting.at_outcome(_at_most(body, ONE)), Effort.SIDE)
    return None
