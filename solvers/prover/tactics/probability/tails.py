"""Upper bounds from the library for a probability or an exponential moment in the target."""

import itertools
from collections.abc import Iterator

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import Term
from solvers.prover import monomials as poly
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.logic.closing import linear
from solvers.prover.tactics.probability.inequalities import edges
from solvers.prover.tactics.probability.integrands import (
    by_monomial,
    function,
    moves,
)
from solvers.prover.tactics.probability.setting import Setting

Bound = tuple[Theorem | None, str]
"""A theorem `expectation <= bound`, and its name."""


def union_bounds(setting: Setting, event: Term) -> Iterator[Bound]:
    """For an event that some index, or the largest term, meets a condition."""
    binders = (b for b in visible([event], "all", "maximum") if b.args[0].op == "range")
    for binder in itertools.islice(filter(moves, binders), 1):
        i = setting.prover.fresh(INT)
        each = replaced(event, binder, value_at(binder.args[1], i))
        arguments = function(event), function(each, i), *binder.args[0].args
        yield (
            setting.applied(setting.prover.use("covered_by_events", *arguments)),
            "the union bound",
        )


def ends(setting: Setting, x: Term) -> tuple[Term, Term] | None:
    """Numbers between which a random factor lies almost surely."""
    comparisons = visible([fact.conclusion for fact in setting.sure], "le", "lt", "eq")
    roots = (poly.root(edge, x) for comparison in comparisons for edge in edges(comparison))
    marks = [root for root in dict.fromkeys(roots) if root is not None and not moves(root)]

    def holds(low: Term, high: Term) -> bool:
        return bool(linear(setting.prover, setting.at_outcome(build("le", low, high))))

    low = next((mark for mark in marks if holds(mark, x)), None)
    high = next((mark for mark in marks if holds(x, mark)), None)
    return (low, high) if low is not None and high is not None else None


def one_factor(term: Term) -> tuple[Term, Term, Term] | None:
    """The s, x and d of s·x + d, where only x is random."""
    groups = by_monomial(term)
    moving = [monomial for monomial in groups if monomial]
    if len(moving) != 1:
        return None
    return groups[moving[0]], poly.monomial_term(moving[0]), groups.get((), poly.total([]))


def moment_bounds(setting: Setting, body: Term) -> Iterator[Bound]:
    if body.op == "exp" and (line := one_factor(body.args[0])):
        slope, x, shift = line
        if between := ends(setting, x):
            arguments = function(body.args[0]), function(x), slope, shift, *between
            lemma = setting.prover.use("hoeffding_for_a_line", *arguments)
            yield setting.applied(lemma), "Hoeffding's lemma"


def bounds(setting: Setting, body: Term) -> Iterator[Bound]:
    """For the expectation of this integrand, or for the probability of the opposite event."""
    if poly.is_indicator(body):
        for event in body.args[0], build("not", body.args[0]):
            yield from union_bounds(setting, event)
    yield from moment_bounds(setting, body)
