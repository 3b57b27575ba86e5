"""Estimates of integrals whose ends move."""

from certificates.language.normal import build
from certificates.language.terms import TRUE, Term
from solvers.prover.tactics.algebra.inference import Stuck
from solvers.prover.tactics.integrals.areas import area_of
from solvers.prover.tactics.limits.comparisons import settled
from solvers.prover.tactics.limits.estimates import Estimate
from solvers.prover.tactics.limits.expansions import Expander


def integrated(expander: Expander, value: Term) -> Estimate | None:
    """A rule for the expander."""
    if value.op != "integral":
        return None
    frame, (f, a, b) = expander.frame, value.args
    _, order = settled(expander, build("le", a, b))
    area = area_of(frame.prover, frame.here(TRUE).knowing(order()), f, a, b, wants_value=True)
    if area is None or area.value is None:
        raise Stuck
    return expander.rewritten(value, area.value, lambda: area.proof)
