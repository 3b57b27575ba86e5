"""`eventually`, O and o by the rest of the prover, at one large point."""

from collections.abc import Callable
from contextlib import suppress

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import Term
from solvers.prover.goals import Effort, Goal
from solvers.prover.shapes import AREAS, visible
from solvers.prover.tactics.limits.comparisons import settled
from solvers.prover.tactics.limits.inference import Stuck
from solvers.prover.tactics.limits.studies import Study
from solvers.prover.tactics.logic.deduction import take_apart

Studies = Callable[..., Study]


def at_a_glance(studies: Studies, atom: Term) -> Theorem | None:
    frame = studies(atom.args[1]).frame
    found = frame.shown(frame.at(atom.args[1]), Effort.GLANCE)
    return found and frame.closed(found)


def across_a_pole(studies: Studies, atom: Term) -> Theorem | None:
    """That an integral with a moving end does not exist, however far the end has moved."""
    frame = studies(atom.args[1]).frame
    claim = frame.at(atom.args[1])
    found = frame.shown(build("not", claim), Effort.GLANCE) if visible([claim], *AREAS) else None
    return found and frame.use("never_if_eventually_not", atom.args[1:], frame.closed(found))


def _here(study: Study, claim: Term, effort: Effort) -> Theorem | None:
    """Each part by expansions, or else by the prover."""
    frame = study.frame
    start = frame.here(claim)

    def attack(goal: Goal) -> Theorem | None:
        found = frame.prover.prove(goal, Effort.GLANCE)
        if found is None and goal.target.free <= claim.free:
            with suppress(Stuck):
                holds, proof = study.answer(lambda expander: settled(expander, goal.target))
                found = proof() if holds else None
        return found or frame.prover.prove(goal, effort)

    return take_apart(frame.prover, start.naming(frame.x), attack)


def proved(studies: Studies, atom: Term, effort: Effort) -> Theorem | None:
    functions = [f for f in atom.args if f.op == "lambda"]
    study = studies(*functions)
    frame = study.frame
    if atom.op == "eventually":
        found = _here(study, frame.at(functions[0]), effort)
        return found and frame.closed(found)
    return None
