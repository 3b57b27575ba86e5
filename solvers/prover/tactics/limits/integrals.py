"""Estimates of integrals whose ends move, and of the normal distribution far out."""

from certificates.language.normal import build
from certificates.language.terms import ONE, TRUE, ZERO, Term
from solvers.prover.tactics.integrals.areas import area_of
from solvers.prover.tactics.limits.comparisons import settled
from solvers.prover.tactics.limits.estimates import Bound, Estimate
from solvers.prover.tactics.limits.expansions import Expander
from solvers.prover.tactics.limits.inference import Stuck, term


def integrated(expander: Expander, value: Term) -> Estimate | None:
    """A rule for the expander."""
    if value.op == "normal_cdf":
        return _normal_tail(expander, value, value.args[0])
    if value.op != "integral":
        return None
    frame, (f, a, b) = expander.frame, value.args
    _, order = settled(expander, build("le", a, b))
    area = area_of(frame.prover, frame.here(TRUE).knowing(order()), f, a, b, wants_value=True)
    if area is None or area.value is None:
        raise Stuck
    return expander.rewritten(value, area.value, lambda: area.proof)


def _normal_tail(expander: Expander, value: Term, u: Term) -> Estimate:
    frame, minus = expander.frame, build("neg", u)
    is_far_right, sign = settled(expander, build("le", ZERO, u))
    mirror = build("normal_cdf", minus)
    if is_far_right and settled(expander, build("lt", ZERO, u))[0]:
        spelt = build("sub", ONE, mirror)
        return expander.rewritten(value, spelt, lambda: frame.use("normal_cdf_symmetric", [u]))
    most = term("exp(x**2 / -2)", x=minus)

    def reason() -> Bound:
        facts = frame.use("normal_tail", [minus], sign()), frame.use("normal_cdf_positive", [u])
        return ONE, frame.plainly(build("le", build("abs", value), most), *facts)

    if is_far_right:
        raise Stuck
    return expander.dominated(value, most, reason)
