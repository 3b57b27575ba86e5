"""Other functions whose sign is that of a given one: through logarithms, or a positive factor."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, conjunction
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.samples import Point
from solvers.prover.shapes import visible
from solvers.prover.tactics.analysis import laws
from solvers.prover.tactics.logic.closing import identity
from solvers.prover.tactics.logic.triggers import special_terms

_CANCELLATIONS = 200
_MOST_TERMS = 60
"""Each cancellation looks at every term, and no solver would find the sign of more."""


@dataclass(frozen=True)
class Form:
    function: Term
    how: str
    link: Callable[[Prover, Goal], Theorem | None]
    """Proves facts from which linear arithmetic sees that the two have the same sign."""


def _cancellation(monomial: poly.Monomial) -> poly.Polynomial | None:
    """The monomial with one x·(1/x) or √x·√x worked out, if it has one."""
    powers = dict(monomial)
    for factor, power in monomial:
        if factor.op == "sqrt" and power > 1:
            rest = tuple((f, p - 2 * (f is factor)) for f, p in monomial)
            return poly.times(poly.expand(poly.monomial_term(rest)), poly.expand(factor.args[0]))
        divisor = poly.expand(factor.args[0]) if factor.op == "inv" else {}
        lead = max(
            divisor,
            key=lambda m: (sum(p for _, p in m), [poly.digest(f) for f, _ in m]),
            default=(),
        )
        if lead and all(powers.get(f, 0) >= p for f, p in lead):
            rest = tuple((f, p - dict(lead).get(f, 0) - (f is factor)) for f, p in monomial)
            others = poly.times(poly.atom(factor), poly.minus(divisor, {lead: divisor[lead]}))
            quotient = poly.times(
                poly.minus(poly.constant(1), others), poly.constant(1 / divisor[lead])
            )
            return poly.times(poly.expand(poly.monomial_term(rest)), quotient)
    return None


def cancelled(term: Term) -> Term:
    """The term in partial fractions, roughly. It is equal wherever the term is defined."""
    polynomial = poly.expand(term)
    for _ in range(_CANCELLATIONS):
        if len(polynomial) > _MOST_TERMS:
            raise poly.TooLarge
        steps = ((m, simpler) for m in polynomial if (simpler := _cancellation(m)) is not None)
        if (step := next(steps, None)) is None:
            break
        change = poly.minus(step[1], {step[0]: Fraction(1)})
        polynomial = poly.plus(polynomial, poly.times(change, poly.constant(polynomial[step[0]])))
    return poly.as_term(polynomial)


def equal_where_defined(
    prover: Prover, goal: Goal, a: Term, b: Term, *conditions: Term
) -> Theorem | None:
    """That a == b by algebra, given that the facts make both defined; and the other conditions."""
    needs = [build("ne", t.args[0], ZERO) for t in visible([a, b], "inv")]
    needs += [build("le", ZERO, t.args[0]) for t in visible([a, b], "sqrt")]
    met = prover.prove(goal.aiming(conjunction([*needs, *conditions])), Effort.SIDE)
    same = met and identity(prover, build("eq", a, b), [met])
    return met and same and rules.join(met, same)


def _by_factor(f: Term, factor: Term, g: Term, prover: Prover, goal: Goal) -> Theorem | None:
    same = equal_where_defined(prover, goal, g, build("mul", f, factor), build("lt", ZERO, factor))
    return same and rules.join(same, prover.use("sign_of_product", f, factor))


def _scaled(f: Term, factor: Term, g: Term, points: Sequence[Point], how: str) -> Iterator[Form]:
    taken = samples.signs(factor, points)
    if taken == {-1}:
        factor, g = build("neg", factor), build("neg", g)
    if taken in ({1}, {-1}):
        yield Form(g, how, partial(_by_factor, f, factor, g))


def cleared(f: Term, points: Sequence[Point]) -> Iterator[Form]:
    """f times its denominators."""
    polynomial, highest = poly.expand(f), dict[Term, int]()
    for factor, power in (pair for monomial in polynomial for pair in monomial):
        if factor.op == "inv":
            highest[factor] = max(power, highest.get(factor, 0))
    if highest:
        numerator = poly.total(
            build(
                "mul",
                poly.as_term({tuple(p for p in monomial if p[0].op != "inv"): coefficient}),
                poly.monomial_term(
                    (d.args[0], n - dict(monomial).get(d, 0)) for d, n in highest.items()
                ),
            )
            for monomial, coefficient in polynomial.items()
        )
        denominator = poly.monomial_term((d.args[0], n) for d, n in highest.items())
        yield from _scaled(f, denominator, poly.tidy(numerator), points, "clear the denominators")


def isolated(f: Term, points: Sequence[Point]) -> Iterator[Form]:
    """f over the coefficient of a logarithm, which one derivative then removes."""
    polynomial = poly.expand(f)
    for special in [term for term in special_terms([f]) if term.free][:3]:
        weight, rest = poly.apart(polynomial, special)
        if special.op == "log" and weight.free:
            g = build("add", special, build("div", rest, weight))
            yield from _scaled(f, build("inv", weight), g, points, f"divide by {weight}")


def divided(f: Term, weight: Term, points: Sequence[Point]) -> Iterator[Form]:
    """f over a weight of one sign, cancelled."""
    g = cancelled(build("div", f, weight))
    return _scaled(f, build("inv", weight), g, points, f"divide by {weight}")


def _sides(f: Term) -> Iterator[tuple[Term, Term]]:
    """Ways to read f as large - small."""
    if f.op == "add":
        yield build("neg", f.args[1]), f.args[0]
    polynomial = poly.expand(f)
    for special in special_terms([f])[:2]:
        weight, rest = poly.apart(polynomial, special)
        if special.op != "log" and weight is not ZERO:
            yield poly.tidy(build("neg", rest)), build("mul", weight, special)
            yield build("mul", poly.tidy(build("neg", weight)), special), rest


def _factors(term: Term) -> list[Term]:
    if term.op in ("mul", "inv", "pow", "sqrt"):
        return [f for arg in term.args[: 2 if term.op == "mul" else 1] for f in _factors(arg)]
    return [ONE if term.op == "exp" else term]


def logged(f: Term, points: Sequence[Point]) -> Iterator[Form]:
    """log(large) - log(small), where f is large - small and both are products of positives."""
    if not any(term.op in ("exp", "pow") and term.free for term in special_terms([f])):
        return
    for small, large in dict.fromkeys(_sides(f)):
        if all(
            samples.signs(factor, points) == {1} for factor in _factors(small) + _factors(large)
        ):
            g = build("sub", laws.logarithm(large), laws.logarithm(small))
            yield Form(g, "take logarithms", partial(laws.order_of_logarithms, small, large))


def _both(first: Form, second: Form, prover: Prover, goal: Goal) -> Theorem | None:
    one = first.link(prover, goal)
    two = one and second.link(prover, goal)
    return one and two and rules.join(one, two)


def forms(f: Term, points: Sequence[Point]) -> list[Form]:
    """f itself, and the functions of the same sign that may be easier."""
    found = [Form(f, "", lambda prover, goal: rules.join())]
    for first in logged(f, points):
        found.append(first)
        for second in cleared(first.function, points):
            found.append(Form(second.function, first.how, partial(_both, first, second)))
    found += [*isolated(f, points), *cleared(f, points)]
    return list({poly.tidy(form.function): form for form in found[::-1]}.values())[::-1]
