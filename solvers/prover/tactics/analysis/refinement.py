"""Where z3's model gives exp or log a wrong value, add the tangent and chords that rule it out."""

import bisect
import itertools
import math
from collections.abc import Iterator
from fractions import Fraction

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import REAL
from certificates.language.terms import Term, number, variable
from solvers.prover import samples
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.algebra.integers import MODEL_STEPS, real_model
from solvers.prover.tactics.logic import triggers
from solvers.prover.tactics.logic.closing import identity

_X = variable("x", REAL)
_ROUNDS = 25
_LEMMAS = {
    "exp": ("exp_above_tangent", "exp_below_chord", "exp_increasing"),
    "log": ("log_below_tangent", "log_above_chord", "log_increasing"),
}


def _with_rationals(prover: Prover, fact: Theorem, digits: int) -> Theorem | None:
    """What the fact says at the ends of its constants' enclosures, so that it stays linear."""
    bounds = triggers.constants([fact.conclusion], digits)
    cases = [fact.conclusion]
    for theorem in (theorem for theorem in bounds if theorem.conclusion.op == "and"):
        (low, constant), (_, high) = (part.args for part in theorem.conclusion.args)
        cases = [replaced(case, constant, end) for case in cases for end in (low, high)]
    return identity(prover, build("or", *cases), [fact, *bounds])


def _cuts(prover: Prover, term: Term, x: float, marks: list[Fraction]) -> Iterator[Theorem]:
    """What is known of the function near x. `marks` are the points used for it so far."""
    tangent, chord, monotone = _LEMMAS[term.op]
    nearby = (samples.simple(x, 4**n) for n in range(12))
    scale = min(1.0, x) if term.op == "log" else 1.0
    fresh = (c for c in nearby if c not in marks and abs(c - x) < scale / 4)
    if (c := next(fresh, None)) is None:
        return
    position, operand = bisect.bisect(marks, c), term.args[0]
    marks.insert(position, c)
    facts = [prover.use(tangent, operand, number(c))]
    for a, b in itertools.pairwise(marks[max(0, position - 1) : position + 2]):
        facts.append(prover.use(chord, operand, number(a), number(b)))
    digits = 3 + 2 * len(str(c.denominator))
    yield from filter(None, (_with_rationals(prover, fact, digits) for fact in facts))
    order = prover.use(monotone, operand, number(c))
    yield from (order, *triggers.constants([order.conclusion], digits))


def by_refinement(prover: Prover, goal: Goal) -> Theorem | None:
    terms = [term for term in visible(goal.formulas, "exp", "log") if term.free]
    marks: dict[Term, list[Fraction]] = {term: [] for term in terms}
    for _ in range(_ROUNDS if 0 < len(terms) <= 6 else 0):
        model = real_model(prover, goal)
        if model is None:
            found = prover.solve(goal.target, goal.facts, "nlsat", MODEL_STEPS)
            count = sum(map(len, marks.values()))
            return prover.remark(
                found, f"bound exp and log by tangents and chords at {count} points"
            )
        cuts: list[Theorem] = []
        for term in terms:
            x = samples.approximate(term.args[0], model)
            true = samples.approximate(build(term.op, _X), {_X: x})
            if (
                abs(x) < 700
                and math.isfinite(true)
                and not math.isclose(true, model.get(term, true))
            ):
                cuts += _cuts(prover, term, x, marks[term])
        if not cuts:
            return None
        goal = goal.knowing(*cuts)
    return None
