"""Which way a comparison, or a formula made of them, goes for every large value."""

from functools import cache

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import BOOL, REAL, fits
from certificates.language.terms import ZERO, Term
from solvers.prover.tactics.algebra.inference import Stuck
from solvers.prover.tactics.limits.constants import has_sign
from solvers.prover.tactics.limits.derivations import Later
from solvers.prover.tactics.limits.estimates import Estimator


def sign_of(estimator: Estimator, value: Term) -> tuple[int, Later]:
    frame = estimator.frame
    if not frame.moves(value):
        return frame.constants.sign(value)
    e = estimator.telling(value)
    first = estimator.leader(e)
    sign = first.sign if first else 0

    def proof() -> Theorem:
        if not sign:
            return frame.plainly(has_sign(value, 0), estimator.pruned(e, ZERO).bound[1])
        shown = estimator.exceeds(e if sign > 0 else estimator.negated(e), ZERO)
        return frame.plainly(has_sign(value, sign), shown)

    return sign, cache(proof)


def settled(estimator: Estimator, formula: Term) -> tuple[bool, Later]:
    """Whether it holds here, with the theorem that it does or that it does not."""
    holds, reasons = _reasons(estimator, formula)
    claim = formula if holds else build("not", formula)
    return holds, cache(lambda: estimator.frame.plainly(claim, *(each() for each in reasons)))


def _reasons(estimator: Estimator, formula: Term) -> tuple[bool, list[Later]]:
    if formula.op == "truth":
        return formula.data, []
    if not estimator.frame.moves(formula):
        holds, theorem = estimator.frame.constants.truth(formula)
        return holds, [lambda: theorem]
    match formula.op, formula.args:
        case "not", (inner,):
            holds, reasons = _reasons(estimator, inner)
            return not holds, reasons
        case "implies", (p, q):
            return _reasons(estimator, build("or", build("not", p), q))
        case (("and" | "or") as op, parts):
            return _connected(estimator, parts, decisive=op == "or")
        case (("lt" | "le" | "eq") as op, (a, b)) if fits(a.sort, REAL):
            sign, proof = sign_of(estimator, build("sub", b, a))
            return {"lt": sign > 0, "le": sign >= 0, "eq": sign == 0}[op], [proof]
        case "eq", (p, q) if p.sort is BOOL:
            (first, some), (second, more) = _reasons(estimator, p), _reasons(estimator, q)
            return first == second, some + more
    raise Stuck


def _connected(
    estimator: Estimator, parts: tuple[Term, ...], decisive: bool
) -> tuple[bool, list[Later]]:
    gathered, failure = list[Later](), None
    for part in parts:
        try:
            holds, reasons = _reasons(estimator, part)
        except Stuck as stuck:
            failure = stuck
            continue
        if holds == decisive:
            return holds, reasons
        gathered += reasons
    if failure:
        raise failure
    return not decisive, gathered
