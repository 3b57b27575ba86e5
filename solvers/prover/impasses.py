"""What to tell an author about a claim that was neither proved nor refuted."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from certificates.language.statements import Hypothesis, Instance, Statement
from certificates.language.terms import Term, subterms
from certificates.printing.printer import text
from solvers.prover.elaborator import Gap
from solvers.prover.outcomes import Stuck
from solvers.search import Search, find


def coverage(searches: Sequence[Search]) -> Iterator[str]:
    """How many points were tried, and where the statement came closest to failing."""
    if searches:
        yield f"no counterexample at {sum(search.tried for search in searches):,} points"
    measured = [(s.margin, s.closest) for s in searches if s.margin is not None and s.closest]
    if measured:
        margin, closest = min(measured, key=lambda pair: pair[0])
        yield f"the margin was smallest, {margin:.3g}, at {point(closest, _briefly)}"


def point(values: Instance, written: Callable[[Term], str] = text) -> str:
    return ", ".join(f"{name} = {written(value)}" for name, value in values.items())


def _briefly(value: Term) -> str:
    """The point proves nothing, so a long number may be rounded."""
    exact = text(value)
    if value.op != "number" or len(exact) <= 12:
        return exact
    return f"{Decimal(value.data.numerator) / value.data.denominator:.6g}"


def stuck_at(gap: Gap, deadline: float) -> Stuck:
    """The step in the author's terms, with a counterexample to it if one is near."""
    known = tuple(f"{label}: {text(term)}" if label else text(term) for label, term in gap.known)
    stuck = Stuck(
        gap.at.place, gap.problem, gap.at.text, text(gap.target) if gap.target else "", known
    )
    if gap.target is None or time.monotonic() >= deadline:
        return stuck
    terms = list(subterms(gap.target, *(term for _, term in gap.known)))
    if any(term.op in ("choose", "counter") for term in terms):
        return stuck
    step = Statement(
        tuple(term for term in terms if term.op == "variable"),
        tuple(Hypothesis(str(i), term) for i, (_, term) in enumerate(gap.known)),
        (gap.target,),
    )
    search = find(step, "fails", 0, deadline)
    fails = search.finding is not None and search.finding.outcome == "fails"
    return replace(stuck, fails_at=search.instance) if fails else stuck
