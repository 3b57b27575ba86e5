"""What expansions alone do not settle, by the rest of the prover at one large point."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, Term, number
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal
from solvers.prover.shapes import AREAS, visible
from solvers.prover.tactics.algebra.inference import Stuck, need
from solvers.prover.tactics.limits.asymptotics import for_every
from solvers.prover.tactics.limits.comparisons import settled, sign_of
from solvers.prover.tactics.limits.derivations import term
from solvers.prover.tactics.limits.expansions import Expander
from solvers.prover.tactics.limits.studies import Study
from solvers.prover.tactics.limits.unknowns import unknown_parts
from solvers.prover.tactics.logic.deduction import take_apart


def at_a_glance(study: Study, atom: Term) -> Theorem | None:
    claim = study.frame.at(atom.args[1])
    found = study.frame.shown(claim, Effort.SIDE if visible([claim], *AREAS) else Effort.GLANCE)
    return found and study.frame.closed(found)


def _signs(study: Study, *formulas: Term) -> Iterator[Theorem]:
    """Of what is under a function in them, and of the known sides of comparisons."""
    inner = (part.args[0] for part in visible(formulas, "inv", "log", "sqrt", "pow"))
    sides = (side.args[1] for side in visible(formulas, "if") if side is build("abs", side.args[1]))
    for value in dict.fromkeys([*inner, *sides]):
        if study.frame.moves(value):
            with suppress(Stuck):
                yield study.answer(partial(sign_of, value=value))[1]()


def across_a_pole(study: Study, atom: Term) -> Theorem | None:
    """That an integral with a moving end does not exist, however far the end has moved."""
    frame = study.frame
    claim = frame.at(atom.args[1])
    found = frame.shown(build("not", claim), Effort.GLANCE) if visible([claim], *AREAS) else None
    return found and frame.use("never_if_eventually_not", atom.args[1:], frame.closed(found))


def here(study: Study, claim: Term, effort: Effort, *facts: Theorem) -> Theorem:
    """Each part by expansions, or else by the prover."""
    frame = study.frame

    def attack(goal: Goal) -> Theorem | None:
        if found := frame.prover.prove(goal, Effort.GLANCE):
            return found
        if goal.target.free <= claim.free:
            with suppress(Stuck):
                holds, proof = study.answer(partial(settled, formula=goal.target))
                if holds or goal.formulas[1:] == start.formulas[1:]:
                    return proof() if holds else None
            known = [fact.conclusion for fact in frame.facts]
            goal = goal.knowing(*_signs(study, goal.target, *known))
        return frame.prover.prove(goal, effort)

    start = frame.here(claim).knowing(*facts).naming(frame.x)
    return need(take_apart(frame.prover, start, attack))


def _large(study: Study, f: Term, effort: Effort, M: Term, _: Theorem) -> Theorem:
    frame, bound = study.frame, term("abs(M) + 1", M=M)
    for most, reason in study.unknowns.extremes(study.expander(1), build("neg", f)):
        with suppress(Stuck):
            e = study.answer(partial(_growing, value=build("neg", most)))
            return frame.plainly(build("lt", M, f), e(M), reason)
    facts = [
        frame.exceeding(g, bound) for g in frame.constants.goal.facts if g.conclusion.op == "grows"
    ]
    return need(frame.shown(build("lt", M, f), min(effort, Effort.SIDE), *facts) if facts else None)


def _growing(expander: Expander, value: Term) -> Callable[[Term], Theorem]:
    first = expander.leader(e := expander.expand(value), above=ONE)
    if first is None or first.sign < 0:
        raise Stuck
    return partial(expander.exceeds, e)


def _bounded(study: Study, functions: list[Term], effort: Effort) -> Theorem:
    """f = O(g), with a constant made of all those in sight."""
    frame = study.frame
    f, g = map(frame.at, functions)
    orders = (each for each in frame.constants.goal.facts if each.conclusion.op == "big_o")
    sizes = [build("abs", frame.constant_of(order)[0]) for order in orders]
    fixed = [build("abs", poly.as_term(c)) for c in study.expander(1).linear(f).values()]
    C = build("mul", poly.total([*sizes, number(2)]), poly.total([*fixed, ONE]))
    claim = term("abs(f) <= C*abs(g)", f=f, C=C, g=g)
    found = need(frame.shown(claim, min(effort, Effort.SIDE)))
    return frame.use("big_o_by_bound", [*functions, C], frame.closed(found))


def proved(study: Study, atom: Term, effort: Effort) -> Theorem:
    functions, frame = [f for f in atom.args if f.op == "lambda"], study.frame
    bodies = [frame.at(function) for function in functions]
    match atom.op:
        case "eventually":
            return frame.closed(here(study, bodies[0], effort))
        case "grows" if unknown_parts(frame, *bodies):
            large = partial(_large, study, bodies[0], effort)
            return for_every(frame, "tends_to_infinity_definition", functions, large)
        case "big_o" if bodies[0] is bodies[1]:
            return frame.use("big_o_by_bound", [*functions, ONE])
        case "big_o" if unknown_parts(frame, *bodies):
            return _bounded(study, functions, effort)
    raise Stuck
