"""Write powers through exp and log, and take both apart as far as their laws allow."""

import math
from fractions import Fraction
from functools import partial

from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ZERO, Term, number, variable
from solvers.prover import monomials as poly
from solvers.prover.shapes import visible
from solvers.prover.tactics.algebra.inference import (
    Rewrite,
    attempt,
    infer,
    onto,
    respelt,
    rewritten,
    simplified,
)
from solvers.prover.tactics.algebra.rational import as_fraction, divided_out, vanishing
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.analysis import angles

_PRIMES = (2, 3, 5, 7, 11, 13)
_HIGHEST_MULTIPLE = 12
_ARGUMENT = variable("#argument", REAL)


def _over_denominator(region: Region, term: Term) -> Rewrite:
    """The function at its argument as one factored fraction."""
    u = term.args[0]
    return rewritten(build(term.op, _ARGUMENT), u, *as_fraction(region, u), at=_ARGUMENT)


def _log_of_number(region: Region, term: Term, value: Fraction) -> Rewrite | None:
    prime = next((p for p in _PRIMES if value.numerator * value.denominator % p == 0), None)
    if prime is None or value == prime or value <= 0:
        return None
    count = 1 if value.numerator % prime == 0 else -1
    while (value / Fraction(prime) ** count).numerator % prime == 0 or (
        value / Fraction(prime) ** count
    ).denominator % prime == 0:
        count += 1 if count > 0 else -1
    power = number(Fraction(prime) ** count)
    if power.data == value:
        return region.law("log_power", term, number(prime), number(count))
    return region.law("log_product", term, power, number(value / power.data))


def _log(region: Region, term: Term) -> Rewrite | None:
    u = term.args[0]
    if u.op == "number":
        return _log_of_number(region, term, u.data)
    names = {"mul": "log_product", "inv": "log_reciprocal", "pow": "log_power"}
    names |= {"sqrt": "log_root", "exp": "log_exp"}
    found = attempt(lambda: region.law(names[u.op], term, *u.args)) if u.op in names else None
    return found or _over_denominator(region, term)


def _exp(region: Region, units: dict[poly.Monomial, Fraction], term: Term) -> Rewrite | None:
    u = term.args[0]
    if visible([u], "inv") and (plain := attempt(partial(as_fraction, region, u))):
        shortest = min((divided_out(poly.expand(form)) for form in (plain[0], u)), key=len)
        if shortest != poly.expand(u):
            value = poly.as_term(shortest)
            same = infer(
                "a - b == 0 => a == b", (u, value), vanishing(region, build("sub", u, value))
            )
            return rewritten(build("exp", _ARGUMENT), u, value, same, at=_ARGUMENT)
    if (neat := poly.tidy(u)) is not u:
        return respelt(term, neat)
    if u.op == "add":
        return region.law("exp_add", term, *u.args)
    if u.op == "log":
        return region.law("exp_log", term, *u.args)
    ((monomial, weight),) = poly.expand(u).items()
    unit = units.get(monomial, abs(weight))
    if (weight / unit).denominator > 1 or abs(weight / unit) > _HIGHEST_MULTIPLE:
        unit = abs(weight)
    return region.law("exp_multiple", term, number(weight / unit), poly.as_term({monomial: unit}))


def _rule(region: Region, units: dict[poly.Monomial, Fraction], term: Term) -> Rewrite | None:
    match term.op, term.args:
        case "pow", (Term("number", _, 0), b) if not is_interpreted(term):
            return region.law("power_of_zero", term, ZERO, b)
        case "pow", (a, b) if not is_interpreted(term):
            if (neat := (poly.tidy(a), poly.tidy(b)))[0].op == "number" and neat != term.args:
                return respelt(term, *neat)
            return region.law("power_as_exp", term, a, b)
        case "log", _:
            return _log(region, term)
        case "exp", _:
            return _exp(region, units, term)
        case "normal_cdf", (u,) if region.signs(u) == {-1}:
            opposite = poly.tidy(build("neg", u))
            first = respelt(term, build("neg", opposite))
            return onto(term, first, region.law("normal_cdf_complement", first[0], opposite))
        case "normal_cdf", (u,) if u is ZERO:
            value = number(Fraction(1, 2))
            return value, region.close(
                build("eq", term, value), region.by("normal_cdf_symmetric", u)
            )
        case (("sin" | "cos"), _):
            return angles.of_angle(region, units, term)
        case (("arctan" | "arcsin"), _):
            return angles.of_inverse(region, term, partial(zero, region))
        case "sqrt", (u,):
            return _root(region, term, u)
        case op, (u,) if op != "inv" and u.sort in (INT, REAL):
            return respelt(term, poly.tidy(u))
    return None


def _root(region: Region, term: Term, u: Term) -> Rewrite | None:
    """Take squares and positive factors out from under a root."""
    match u.op, u.args:
        case "number", _ if u.data >= 0:
            whole = u.data.numerator * u.data.denominator
            divisors = range(min(math.isqrt(whole), 100), 0, -1)
            part = next((n for n in divisors if whole % n**2 == 0), 0)
            if part in (0, 1) and u.data.denominator == 1 and whole > 1:
                return None
            terms = u, number(Fraction(part, u.data.denominator)), number(whole // (part or 1) ** 2)
            if terms[2].data <= 1:
                return terms[1], infer("0 <= b and a == b**2 => sqrt(a) == b", terms[:2])
            found = infer("0 <= b and 0 <= c and a == b**2*c => sqrt(a) == b*sqrt(c)", terms)
        case "pow", (a, Term("number", _, n)) if n == 2 and region.signs(a) == {1}:
            found = infer("0 <= a => sqrt(a**2) == a", (a,), region.follows(build("le", ZERO, a)))
        case "pow", (a, Term("number", _, n)) if n > 2 and region.signs(a) == {1}:
            lower = build("pow", a, number(n - 2))
            signs = [region.follows(build("le", ZERO, part)) for part in (a, lower)]
            law = "0 <= b and 0 <= c and a == b**2*c => sqrt(a) == b*sqrt(c)"
            found = infer(law, (u, a, lower), *signs)
        case "inv", (a,) if region.signs(a) == {1}:
            found = infer("0 < a => sqrt(1/a) == 1/sqrt(a)", (a,), region.positive(a))
        case "mul", (a, b) if region.signs(a) == region.signs(b) == {1}:
            signs = [region.follows(build("le", ZERO, part)) for part in (a, b)]
            found = infer("0 <= a and 0 <= b => sqrt(a*b) == sqrt(a)*sqrt(b)", (a, b), *signs)
        case _:
            return _over_denominator(region, term)
    return found.conclusion.args[1], found


def _units(term: Term) -> dict[poly.Monomial, Fraction]:
    """For each monomial in an exponent or angle, the greatest divisor of its coefficients."""
    found: dict[poly.Monomial, Fraction] = {}
    for exp in visible([term], "exp", "sin", "cos"):
        for monomial, c in poly.expand(exp.args[0]).items():
            is_whole = len(monomial) == 1 and monomial[0][0].op == "log" and monomial[0][1] == 1
            unit = found.get(monomial, Fraction(is_whole or not monomial))
            top = math.gcd(unit.numerator * c.denominator, c.numerator * unit.denominator)
            found[monomial] = Fraction(top, unit.denominator * c.denominator)
    return found


def _root_as_exp(
    region: Region, units: dict[poly.Monomial, Fraction], term: Term
) -> Rewrite | None:
    """Beside other fractional powers of the same base, a square root is one more."""
    if term.op != "sqrt" or units.get((((log := build("log", *term.args)), 1),), 1) == 1:
        return None
    value = build("exp", build("mul", number(Fraction(1, 2)), log))
    facts = region.by("exp_log", term), region.by("log_root", *term.args)
    return value, region.close(build("eq", term, value), *facts)


def canonical(region: Region, term: Term) -> Rewrite:
    """Logs of irreducible polynomials, and whole powers of the exps of monomials."""
    first = simplified(term, partial(_rule, region, {}))
    if visible([first[0]], "sqrt"):
        rule = partial(_root_as_exp, region, _units(first[0]))
        first = onto(term, first, simplified(first[0], rule))
    return onto(term, first, simplified(first[0], partial(_rule, region, _units(first[0]))))


def zero(region: Region, term: Term) -> Theorem:
    """That the term is 0, as its canonical form is."""
    equal = canonical(region, term)
    law = "a == b and b == 0 => a == 0"
    return infer(law, (term, equal[0]), equal[1], vanishing(region, equal[0]))
