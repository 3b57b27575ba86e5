"""Rewrite a sum whose terms move with the variable, so that only its ends and factors do."""

from collections.abc import Iterator

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, TRUE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import over, replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck, need
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.analysis.canonical import canonical
from solvers.prover.tactics.limits.antidifferences import tidied
from solvers.prover.tactics.limits.derivations import term
from solvers.prover.tactics.limits.frame import Frame
from solvers.prover.tactics.sums.linearity import normal_form


def separated(frame: Frame, total: Term) -> Theorem:
    """An equation for the sum: by linearity, a new index, or the laws of roots and logarithms."""
    if form := normal_form(frame.prover, total):
        return form
    (domain, summand), k = total.args, frame.prover.fresh(INT)
    g = value_at(summand, k)
    if other := next(_reindexed(frame, g, k, *domain.args), None):
        return need(frame.shown(build("eq", total, other), Effort.STEP))
    inside = rules.assume(build("member", k, domain))
    positive = [
        frame.shown(build("lt", ZERO, log), Effort.SIDE)
        for log in visible([g], "log")
        if k not in log.free
    ]
    signs = frame.here(TRUE).knowing(*filter(None, positive), inside).aiming(build("le", ZERO, g))
    neat, same = canonical(Region(frame.prover, signs), g)
    if not any(frame.moves(f) and k not in f.free for m in poly.expand(neat) for f, _ in m):
        raise Stuck
    termwise = rules.generalise(k, domain, same)
    return frame.use("sum_equal", [summand, over(k, neat), *domain.args], termwise)


def _reindexed(frame: Frame, g: Term, k: Term, *ends: Term) -> Iterator[Term]:
    """The sum over j, where the term depends only on j = c + k or on j = c - k."""
    for index in visible([g], "add"):
        slope, c = poly.apart(poly.expand(index), k)
        if index.sort is INT and slope.op == "number" and abs(slope.data) == 1 and k not in c.free:
            plain = tidied(replaced(g, k, term("s*(k - c)", s=slope, k=k, c=c)))
            moved = [term("c + e" if slope is ONE else "c - e + 1", c=c, e=end) for end in ends]
            if not frame.moves(plain):
                domain = build("range", *map(poly.tidy, moved[:: int(slope.data)]))
                yield build("sum", domain, over(k, plain))
