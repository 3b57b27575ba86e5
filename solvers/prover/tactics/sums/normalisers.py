"""Two sums of exponentials whose exponents are close differ by a bounded factor.

This is the privacy of the exponential mechanism, and the stability of a softmax.
"""

import itertools
from collections.abc import Iterator
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import need, within
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.sums import termwise
from solvers.prover.tactics.sums.replacing import through

_SECONDS = 5.0


def _gaps(goal: Goal, first: Term, second: Term) -> Iterator[Term]:
    """Bounds on the first sum's exponent less the second's, which are the same at each index."""
    i = goal.unused_variable(INT)
    powers = [visible([value_at(whole.args[1], i)], "exp") for whole in (first, second)]
    if [len(own) for own in powers] != [1, 1]:
        return
    gap = poly.tidy(build("sub", powers[0][0].args[0], powers[1][0].args[0]))
    inside = goal.knowing(rules.assume(build("member", i, first.args[0]))).naming(i)
    inside = with_instances(inside.aiming(build("le", gap, ZERO)))
    entries = [u for u in samples.unknowns([gap]) if i in u.free and u is not i]
    points = samples.sample(inside)
    for comparison in filter(None, map(poly.positive_form, inside.formulas[1:])):
        slack = poly.slack(comparison)
        edges = [
            poly.slack(build("le", branch, comparison.args[1]))
            for size in comparison.args[:1]
            if size.op == "if"
            for branch in size.args[1:]
        ]
        for edge, entry in itertools.product(edges or [slack], entries[:1]):
            if value := poly.root(edge, entry):
                weight, rest = poly.apart(poly.expand(gap), entry)
                most = poly.tidy(build("add", build("mul", weight, value), rest))
                if i not in most.free and samples.never_negative(build("sub", most, gap), points):
                    yield most


def _compared(prover: Prover, goal: Goal, large: Term, small: Term) -> Theorem:
    """With the least that one sum can be, beside the other, in its place."""
    most = need(next(_gaps(goal, large, small), None))
    least = build("mul", build("exp", poly.tidy(build("neg", most))), large)
    bound = need(prover.prove(goal.aiming(build("le", least, small)), Effort.STEP))
    return through(prover, goal.knowing(*termwise.signs(prover, goal)), small, least, bound)


def _helps(comparison: Term, whole: Term) -> bool:
    """Whether the comparison seems to gain as the sum grows."""
    gap = poly.slack(comparison)
    gain = build("sub", replaced(gap, whole, build("add", whole, ONE)), gap)
    points = [{u: abs(v) for u, v in point.items()} for point in samples.sample(Goal(gain))]
    return samples.never_negative(gain, points)


def by_close_exponents(prover: Prover, goal: Goal) -> Theorem | None:
    comparison, sums = poly.positive_form(goal.target), sums_in([goal.target])
    if comparison is None or len(sums) != 2 or sums[0].args[0] is not sums[1].args[0]:
        return None
    under = [term.op for term in visible([comparison], "inv", "log", "if") if sums_in(term.args)]
    if not under or "if" in under:
        return None
    order = sums if _helps(comparison, sums[1]) else sums[::-1]
    found = within(prover, _SECONDS, partial(_compared, prover, goal, *order))
    return prover.remark(found, "compare the two sums of exponentials term by term")
