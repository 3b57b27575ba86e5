"""Estimates of integrals whose ends move, and the limits of those that have no closed form."""

import math
from collections.abc import Callable, Iterator

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ONE, TRUE, ZERO, Term, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import over, replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck, need
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.integrals.areas import area_of
from solvers.prover.tactics.integrals.domination import majorants
from solvers.prover.tactics.limits.asymptotics import Course
from solvers.prover.tactics.limits.comparisons import settled
from solvers.prover.tactics.limits.estimates import Estimate
from solvers.prover.tactics.limits.expansions import Expander
from solvers.prover.tactics.logic.deduction import apply

_T = variable("#end", REAL)


def integrated(expander: Expander, value: Term) -> Estimate | None:
    """A rule for the expander."""
    if value.op != "integral":
        return None
    frame, (f, a, b) = expander.frame, value.args
    _, order = settled(expander, build("le", a, b))
    area = area_of(
        frame.prover, frame.here(value).aiming(TRUE).knowing(order()), f, a, b, wants_value=True
    )
    if area is None or area.value is None:
        raise Stuck
    return expander.rewritten(value, area.value, lambda: area.proof)


def to_infinity(function: Term) -> tuple[Term, Term] | None:
    """The integrand and the lower end, if the function is an integral up to its variable."""
    match value_at(function, _T):
        case Term("integral", (f, a, b)) if b is _T and _T not in f.free | a.free:
            return f, a
    return None


def by_gamma(prover: Prover, goal: Goal, function: Term) -> tuple[Term, Theorem]:
    """The limit of the integral of k·xⁿ·exp(-cx) from 0, where n is not a numeral."""
    f, a = need(to_infinity(function))
    body = value_at(f, _T)
    match [part for part in visible([body], "pow", "exp") if _T in part.free]:
        case [Term("pow", (base, n)) as power, Term("exp") as decay] | [
            Term("exp") as decay,
            Term("pow", (base, n)) as power,
        ] if base is _T and n.free and n.sort is INT and a is ZERO:
            k = replaced(replaced(body, power, ONE), decay, ONE)
            c = poly.tidy(build("neg", poly.apart(poly.expand(decay.args[0]), _T)[0]))
            if _T not in k.free | c.free | n.free and "gamma_integral" in prover.library:
                found = need(
                    apply(prover, prover.use("gamma_integral", f, k, n, c), goal, Effort.STEP)
                )
                return found.conclusion.args[2], found
    raise Stuck


def dominated(
    prover: Prover, goal: Goal, function: Term, course: Callable[[Term], Course | None]
) -> Iterator[Theorem]:
    """That an integral to infinity converges, to at most that of a simpler function."""
    if (parts := to_infinity(function)) is None or "dominated_to_infinity" not in prover.library:
        return
    (f, a), x = parts, goal.naming(function).unused_variable(REAL)
    body = value_at(f, x)
    beyond = Region(prover, goal.aiming(body).knowing(rules.assume(build("lt", a, x))))
    starts = [{**point, x: samples.approximate(a, point)} for point in beyond.points[:1]]
    for g in prover.first(3, majorants(beyond, body, x, (a,), lambda _: None), "majorants"):
        if g.op != "if" and not all(math.isfinite(samples.approximate(g, p)) for p in starts):
            continue
        larger = course(over(_T, build("integral", over(x, g), a, _T)))
        if larger and larger.value:
            law = prover.use("dominated_to_infinity", f, over(x, g), a, larger.value)
            yield from filter(None, [apply(prover, law, goal.knowing(larger.tends()), Effort.STEP)])
