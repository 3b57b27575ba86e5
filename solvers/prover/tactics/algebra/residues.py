"""Divisibility by a small constant, by cases on each variable's remainder."""

import itertools
import math

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal
from certificates.language.sorts import INT
from certificates.language.terms import Term, conjunction, number, substitute
from solvers.prover import monomials as poly
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic.closing import identity, nonlinear

_MOST_CASES = 64


def _quotient(term: Term, values: dict[Term, Term]) -> Term:
    """The floor of a polynomial whose only fractional coefficient is its constant."""
    expanded = poly.expand(normal(substitute(term.args[0], values)))
    return poly.as_term({m: c if m else c - c % 1 for m, c in expanded.items()})


def by_residues(prover: Prover, goal: Goal) -> Theorem | None:
    floors = visible(goal.formulas, "floor")
    operands = [poly.expand(term.args[0]) for term in floors]
    factors = list(dict.fromkeys(f for operand in operands for m in operand for f, _ in m))
    modulus = math.lcm(*(c.denominator for operand in operands for c in operand.values()))
    whole = all(factor.op == "variable" and factor.sort is INT for factor in factors)
    if not whole or not 1 < modulus ** len(factors) <= _MOST_CASES:
        return None
    size, cases = number(modulus), []
    multiples = [build("mul", size, build("floordiv", n, size)) for n in factors]
    for remainders in itertools.product(map(number, range(modulus)), repeat=len(factors)):
        values = {
            n: build("add", m, r) for n, m, r in zip(factors, multiples, remainders, strict=True)
        }
        here = conjunction(build("eq", n, value) for n, value in values.items())
        case = goal.knowing(assumed := rules.assume(here))
        for term in floors:
            exact = build("eq", term.args[0], substitute(term.args[0], values))
            equal = identity(prover, exact, [assumed])
            value = equal and prover.solve(build("eq", term, _quotient(term, values)), [equal])
            case = case.knowing(equal, value) if equal and value else case
        if (
            found := prover.solve(case.target, case.facts) or nonlinear(prover, case, 50_000)
        ) is None:
            return None
        cases.append(rules.discharge(here, found))
    how = f"try each remainder of {', '.join(map(str, factors))} modulo {modulus}"
    return prover.remark(prover.solve(goal.target, cases), how)
