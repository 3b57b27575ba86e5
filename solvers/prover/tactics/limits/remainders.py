"""Taylor's formula at 0, in Horner's form: f(u) = a₀ + u·(a₁ + … u·θ), with θ bounded."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ONE, ZERO, Term, number, substitute, variable
from solvers.prover.goals import Prover, specialise
from solvers.prover.shapes import over
from solvers.prover.tactics.algebra.inference import need
from solvers.prover.tactics.limits.derivations import derive, plainly, term
from solvers.prover.tactics.limits.estimates import Bound, Estimate, Estimator

_HALF, _MOST = number(Fraction(1, 2)), number(2)
_COEFFICIENTS: dict[str, Callable[[int], Fraction]] = {
    "exp(u)": lambda k: Fraction(1, math.factorial(k)),
    "sin(u)": lambda k: Fraction(k % 2 * (-1) ** (k // 2), math.factorial(k)),
    "cos(u)": lambda k: Fraction((1 - k % 2) * (-1) ** (k // 2), math.factorial(k)),
    "log(1 + u)": lambda k: Fraction((-1) ** (k + 1), k) if k else Fraction(0),
    "inv(1 + u)": lambda k: Fraction((-1) ** k),
    "arctan(u)": lambda k: Fraction(k % 2 * (-1) ** (k // 2), k or 1),
}
_U, _K = variable("#u", REAL), variable("#k", INT)


def _table(function: str, count: int) -> Term:
    """The first coefficients, as a function of the degree."""
    body = ZERO
    for k in range(count + 1):
        body = build("if", build("eq", _K, number(k)), number(_COEFFICIENTS[function](k)), body)
    return over(_K, body)


def _horner(coefficients: Sequence[Fraction], u: Term, last: Term) -> Term:
    return reduce(
        lambda inner, a: term("a + u*p", a=number(a), u=u, p=inner), coefficients[::-1], last
    )


def _remainder(prover: Prover, function: str, n: int, small: Theorem) -> Theorem:
    """|f(u) - its terms below degree n| <= C*|u**n|, from the library."""
    count = number(n)
    match function:
        case "exp(u)":
            return derive(prover, "taylor_exp", [_table(function, n), count, _HALF, _U], small)
        case "log(1 + u)":
            return derive(
                prover, "taylor_log", [_table(function, n), number(n - 1), _HALF, _U], small
            )
        case "arctan(u)":
            return derive(prover, "taylor_arctan", [number(n // 2), _U])
    both = derive(prover, "taylor_waves", [_table("sin(u)", n), _table("cos(u)", n), count, _U])
    return rules.part(both, function == "cos(u)")


def _law(prover: Prover, function: str, n: int) -> tuple[Term, Theorem]:
    """θ; and, for every u within 1/2 of 0, the formula and that |θ| <= 2."""
    coefficients = [_COEFFICIENTS[function](k) for k in range(n)]
    small = rules.assume(term("abs(u) < h", u=_U, h=_HALF))
    value, power = term(function, u=_U), build("pow", _U, number(n))
    if function == "inv(1 + u)":
        theta, facts = build("mul", number((-1) ** n), value), [small]
        formula = plainly(prover, build("eq", value, _horner(coefficients, _U, theta)), small)
    else:
        bound = _remainder(prover, function, n, small)
        size, allowance = bound.conclusion.args
        error, C = size.args[1], allowance.args[0] if allowance.op == "mul" else ONE
        theta = term("0 if g == 0 else h/g", h=error, g=power)
        share = derive(prover, "share_of", [error, power, C], bound)
        facts = [rules.part(share, 1), need(rules.compute(term("abs(C) <= 2", C=C)))]
        wanted = build("eq", value, _horner(coefficients, _U, theta))
        formula = plainly(prover, wanted, rules.part(share, 0))
    law = rules.join(formula, plainly(prover, term("abs(q) <= 2", q=theta), *facts))
    law = rules.discharge(small.conclusion, law)
    return theta, rules.generalise(_U, build("every", data=REAL), law)


def taylor(estimator: Estimator, function: str, u: Estimate) -> Estimate:
    """The function's estimate, where u tends to 0."""
    prover, length = estimator.frame.prover, estimator.length if u.parts else 1
    n = {
        "exp(u)": length,
        "inv(1 + u)": length,
        "log(1 + u)": length + 1,
        "cos(u)": 2 * length,
    }.get(function, 2 * length + 1)
    laws = estimator.frame.constants.laws
    if (function, n) not in laws:
        laws[function, n] = _law(prover, function, n)
    general, law = laws[function, n]
    theta = normal(substitute(general, {_U: u.value}))
    here: list[Theorem] = []

    def formula() -> Theorem:
        if not here:
            special = specialise(law, [u.value])
            small = estimator.small(u, ONE, _HALF)
            here.append(
                rules.modus_ponens(special, plainly(prover, special.conclusion.args[0], small))
            )
        return here[0]

    def bounded() -> Bound:
        return _MOST, formula()

    inner = Estimate(theta, {}, ONE, bounded)
    for k in reversed(range(n)):
        first = estimator.constant(number(_COEFFICIENTS[function](k)))
        inner = estimator.plus(first, estimator.times(u, inner))
    return estimator.restated(inner, term(function, u=u.value), formula)
