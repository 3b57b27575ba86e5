"""What follows from bounds on a quadratic form ⟨v, Av⟩ that hold for every vector."""

import itertools
from collections.abc import Iterator, Sequence

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import VECTOR
from certificates.language.terms import ZERO, Term, variable
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover, specialise
from solvers.prover.shapes import is_about_vectors, over, visible
from solvers.prover.tactics.algebra.inference import for_all
from solvers.prover.tactics.logic.closing import SMALL, nonlinear, simplex
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.vectors.symmetry import VECTORS, symmetries

_V = variable("#form", VECTOR)


def _form(A: Term) -> Term:
    return build("inner", _V, build("act", A, _V))


def semidefinite(A: Term) -> Term:
    return build("all", VECTORS, over(_V, build("le", ZERO, _form(A))))


def _at_any_vector(goal: Goal) -> Iterator[Theorem]:
    for fact in goal.facts:
        if fact.conclusion.op == "all" and fact.conclusion.args[0] is VECTORS:
            yield specialise(fact, [_V])


def with_zero(prover: Prover, goal: Goal) -> Iterator[Theorem]:
    """A form that is positive at every other vector is not negative at 0 either."""
    for here in _at_any_vector(goal):
        match here.conclusion:
            case Term("implies", (Term("not", (Term("all", (domain, zero)),)), Term("lt", sides))):
                entries = (e for e in visible(sides, "inner") if e.args[0] is _V)
                zeros = [
                    rules.instance(domain, zero, e.args[1]) for e in entries if domain is VECTORS
                ]
                if found := prover.solve(build("le", *sides), [here, *zeros]):
                    yield for_all([_V], found)


def _bounds(goal: Goal) -> Iterator[tuple[Term, bool, Term, Theorem]]:
    """Each symmetric A and number c with c‖v‖² on one side of ⟨v, Av⟩, and whether it is below."""
    for here in _at_any_vector(goal):
        comparison = poly.positive_form(here.conclusion)
        if comparison is None or comparison.op == "eq":
            continue
        for A in symmetries(goal.facts):
            weight, rest = poly.apart(poly.expand(poly.slack(comparison)), _form(A))
            c, rest = poly.apart(poly.expand(rest), build("inner", _V, _V))
            if weight.op == "number" and weight is not ZERO and rest is ZERO and _V not in c.free:
                yield A, weight.data > 0, poly.tidy(build("div", build("neg", c), weight)), here


def inner_products(prover: Prover, goal: Goal) -> Iterator[Theorem]:
    """That a symmetric matrix is positive semidefinite, so that ⟨u, Av⟩ is an inner product."""
    numbers = [fact for fact in goal.facts if not is_about_vectors(fact.conclusion)]
    for A, is_below, _, here in _bounds(goal):
        there = Goal(value_at(semidefinite(A).args[1], _V))
        there = there.knowing(*numbers, here, prover.use("inner_square", _V))
        if is_below and (found := simplex(prover, there) or nonlinear(prover, there, SMALL)):
            yield for_all([_V], found)


def between_bounds(prover: Prover, goal: Goal, vectors: Sequence[Term]) -> Iterator[Theorem]:
    """What a bound on each side of ⟨v, Av⟩ says of ‖Av‖, at these vectors."""
    pairs = itertools.permutations(_bounds(goal), 2) if "form_between" in prover.library else ()
    for (A, is_below, low, _), (B, is_also_below, high, _) in pairs:
        for x in vectors if A is B and is_below and not is_also_below else ():
            law = prover.use("form_between", A, low, high, x)
            yield from filter(None, [apply(prover, law, goal, Effort.GLANCE)])
