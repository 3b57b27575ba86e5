"""The laws of exponents, logarithms and roots, at the terms of a goal."""

import itertools
from collections.abc import Iterator, Sequence

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic import triggers
from solvers.prover.tactics.logic.deduction import apply

_PRIMES = (2, 3, 5, 7, 11, 13)


def _stepped(prover: Prover, term: Term) -> Iterator[Theorem]:
    """a**(n + 2) and (n + 2)! in terms of a**n and n!, and likewise below."""
    *base, top = term.args
    rest, offset = _offset(top) if top.sort is INT else (top, 0)
    if rest is ZERO:  # as in a**(n - (n + 1)), which the solver cannot match with 1/a
        rest = build("add", top, number(-offset))
    for n in _steps(rest, offset):
        yield prover.use("power_next" if base else "factorial_next", *base, n)


def _offset(term: Term) -> tuple[Term, int]:
    """An integer term as something plus a constant."""
    expanded = poly.expand(term)
    offset = int(expanded.get((), 0))
    return poly.as_term(poly.minus(expanded, poly.constant(offset))), offset


def _steps(start: Term, offset: int) -> list[Term]:
    """The lower end of each unit step between start and start + offset, up to four."""
    return [build("add", start, number(step)) for step in range(min(0, offset), max(0, offset))[:4]]


def _neighbours(prover: Prover, n: Term, k: Term) -> Iterator[Theorem]:
    """comb(n + 1, k + 2) in terms of comb(n, k), and likewise below."""
    (row, down), (column, along) = _offset(n), _offset(k)
    yield prover.use("comb_by_factorials", row, column)
    for j in _steps(column, along):
        yield prover.use("comb_next", n, j)
    for i in _steps(row, down):
        yield prover.use("comb_next_row", i, column)


def _exp_factors(prover: Prover, exponent: Term) -> Iterator[Theorem]:
    """exp of a polynomial, as a product of powers of the exps of its monomials."""
    so_far = ZERO
    for monomial, coefficient in list(poly.expand(exponent).items())[:4]:
        unit = poly.as_term({monomial: coefficient / coefficient.numerator})
        part = build("mul", number(coefficient.numerator), unit)
        if coefficient.numerator != 1 and abs(coefficient.numerator) <= 8:
            yield prover.use("exp_multiple", number(coefficient.numerator), unit)
        if 1 < coefficient.denominator <= 4:
            yield prover.use("exp_multiple", number(coefficient.denominator), unit)
        if so_far is not ZERO:
            yield prover.use("exp_add", so_far, part)
        so_far = build("add", so_far, part)


def _prime_factors(prover: Prover, constant: Term) -> Iterator[Theorem]:
    value = constant.data
    for _ in range(12):
        prime = next((p for p in _PRIMES if value.numerator * value.denominator % p == 0), None)
        if prime is None or value == prime:
            return
        rest = value / prime if value.numerator % prime == 0 else value * prime
        yield prover.use("log_product", number(min(value, rest)), number(prime))
        value = rest


def algebra(prover: Prover, formulas: Sequence[Term]) -> Iterator[Theorem]:
    """Equations that relate the special terms of these formulas to simpler ones."""
    terms = triggers.special_terms(formulas)[:12]
    for term in terms:
        match term.op, term.args:
            case "pow", (base, Term("number", _, power)) if 1 < power.denominator <= 12:
                ratio = number(power.numerator), number(power.denominator)
                yield prover.use("power_by_root", base, *ratio)
            case "pow", (base, exponent):
                yield from _stepped(prover, term)
                match list(poly.expand(base).items()):
                    case [(monomial, scale)] if monomial and scale != 1:
                        factors = number(scale), poly.monomial_term(monomial)
                        yield prover.use("power_of_product", *factors, exponent)
                if exponent.sort is INT:
                    yield prover.use("power_nonnegative", base, exponent)
            case "factorial", _:
                yield from _stepped(prover, term)
            case "comb", (n, k):
                yield from _neighbours(prover, n, k)
            case "exp", (exponent,):
                yield from _exp_factors(prover, exponent)
            case "log", (Term("number") as constant,) if constant.data > 0:
                yield from _prime_factors(prover, constant)
            case "log", (operand,):
                for root in visible(formulas, "sqrt"):
                    if root.args[0] is operand:
                        yield prover.use("log_root", operand)


def bounds(prover: Prover, formulas: Sequence[Term]) -> Iterator[Theorem]:
    """Tangents of exp and log at each other's arguments, and powers as exponentials."""
    terms = [term for term in triggers.special_terms(formulas) if term.free][:8]
    for term in terms:
        if term.op == "log":
            yield prover.use("log_above_hyperbola", *term.args)
        if term.op == "pow" and term.args[1].op != "number":
            yield prover.use("power_as_exp", *term.args)
    for a, b in itertools.combinations([term for term in terms if term.op == "pow"], 2):
        if a.args[1] is b.args[1]:
            yield prover.use("power_of_product", a.args[0], *b.args)
    for op, lemma in ("exp", "exp_above_tangent"), ("log", "log_below_tangent"):
        operands = [term.args[0] for term in terms if term.op == op][:3]
        for x, c in itertools.permutations(operands, 2):
            yield prover.use(lemma, x, c)


def convex_powers(prover: Prover, formulas: Sequence[Term]) -> Iterator[Theorem]:
    """For two powers with unknown real exponents: a tangent, or Young's inequality."""
    powers = [
        term.args
        for term in triggers.special_terms(formulas)
        if term.op == "pow" and term.args[1].free and term.args[1].sort is not INT
    ]
    for (x, p), (y, q) in itertools.permutations(powers[:4], 2):
        if p is q:
            yield prover.use("power_tangent", x, y, p)
        elif x is not y:
            yield prover.use("young", x, y, p, q)


def expansions(prover: Prover, formulas: Sequence[Term]) -> Iterator[Theorem]:
    """Bounds that are tight to third order at exp(0) and log(1)."""
    for term in [term for term in visible(formulas, "exp", "log") if term.free][:3]:
        yield prover.use(
            "exp_between_cubics" if term.op == "exp" else "log_between_means", *term.args
        )


def log_products(prover: Prover, formulas: Sequence[Term]) -> Iterator[Theorem]:
    """Two logarithms as one."""
    operands = [term.args[0] for term in visible(formulas, "log")][:4]
    for x, y in itertools.combinations(operands, 2):
        yield prover.use("log_product", x, y)


def logarithm(term: Term) -> Term:
    """log of a product of positive factors, taken apart."""
    match term.op, term.args:
        case "mul", (a, b):
            return build("add", logarithm(a), logarithm(b))
        case "inv", (a,):
            return build("neg", logarithm(a))
        case "pow", (a, b):
            return build("mul", b, logarithm(a))
        case "sqrt", (a,):
            return build("div", logarithm(a), number(2))
        case "exp", (a,):
            return a
    return build("log", term)


def _logarithm_law(prover: Prover, goal: Goal, term: Term) -> Theorem | None:
    """The theorem log(term) == logarithm(term), and that the term is positive."""
    names = {"mul": "log_product", "inv": "log_reciprocal", "pow": "log_power", "sqrt": "log_root"}
    inner = Goal(ONE)
    for factor in term.args[: 2 if term.op == "mul" else 1] if term.op in names else ():
        if (law := _logarithm_law(prover, goal, factor)) is None:
            return None
        inner = inner.knowing(law)
    if term.op in names or term.op == "exp":
        lemma = prover.use(names.get(term.op, "log_exp"), *term.args)
        inner, goal = inner.knowing(apply(prover, lemma, inner, Effort.GLANCE) or lemma), inner
    equation = build("eq", build("log", term), logarithm(term))
    positive = prover.prove(goal.aiming(build("lt", ZERO, term)), Effort.SIDE)
    equal = positive and prover.prove(inner.aiming(equation), Effort.SIDE)
    return positive and equal and rules.join(positive, equal)


def order_of_logarithms(small: Term, large: Term, prover: Prover, goal: Goal) -> Theorem | None:
    """Facts by which two products compare as their logarithms do, once those are taken apart."""
    first = _logarithm_law(prover, goal, small)
    second = first and _logarithm_law(prover, goal, large)
    return (
        first and second and rules.join(first, second, prover.use("log_increasing", small, large))
    )
