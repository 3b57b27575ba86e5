"""Restate a step as a small lemma about plain numbers, with letters for its sums and entries."""

from functools import partial

from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build
from certificates.language.sorts import REAL, fits
from certificates.language.terms import TRUE, ZERO, Term, subterms
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import visible
from solvers.prover.tactics.logic.substitution import abstracted
from solvers.prover.tactics.logic.triggers import FUNCTIONS
from solvers.prover.tactics.order import signs

_OPEN = (*FUNCTIONS, "inv", "sqrt", "floor", "range", "lambda", "bound")
_RECENT = 3
_MOST_LETTERS = 8


def _is_elementary(term: Term) -> bool:
    """Whether it is arithmetic, a known function, or a sum with no entries at its own index."""
    if term.op in ("sum", "prod"):
        return all(_is_elementary(part) for part in subterms(term.args[1].args[0]) if part.loose)
    return is_interpreted(term) or term.op in _OPEN


def _unknowns(*formulas: Term) -> dict[Term, None]:
    """The largest parts that are not elementary."""
    found: dict[Term, None] = {}
    for term in formulas:
        found |= _unknowns(*term.args) if _is_elementary(term) else {term: None}
    return found


def by_letters(prover: Prover, goal: Goal) -> Theorem | None:
    """Keep the facts about the target's unknowns alone; then add the latest that touch them."""
    own = _unknowns(goal.target)
    plain = {fact: _unknowns(fact.conclusion) for fact in goal.facts}
    plain = {f: u for f, u in plain.items() if all(fits(term.sort, REAL) for term in u)}
    touching = (u for f, u in plain.items() if f in goal.facts[-_RECENT:] and own.keys() & u)
    wider = own | {term: None for unknowns in touching for term in unknowns}
    for focus in [own, wider] if wider != own else [own]:
        letters = [term for term in focus if term.op != "variable"]
        if not letters or len(focus) > _MOST_LETTERS or not all(fits(t.sort, REAL) for t in focus):
            continue
        facts = [fact for fact, unknowns in plain.items() if unknowns.keys() <= focus.keys()]
        facts += filter(None, (signs.sign(prover, goal, term) for term in letters))
        small = Goal(goal.target).knowing(*facts)
        # Samples take a sum for an unknown, which is right only if it has become a letter.
        is_sampled = focus.keys() >= set(visible([goal.target], "sum", "prod"))
        if is_sampled and samples.looks_false(small):
            continue
        if found := abstracted(prover, small, letters, partial(prover.prove, effort=Effort.STEP)):
            return found
    return None


def by_common_factor(prover: Prover, goal: Goal) -> Theorem | None:
    """Cancel a factor that every term has, and that is not negative."""
    comparison = poly.positive_form(goal.target)
    slack = poly.expand(poly.slack(comparison)) if comparison else {}
    shared = [f for f, _ in next(iter(slack), ()) if all(f in dict(m) for m in slack)]
    if comparison is None or len(slack) < 2 or not shared:
        return None
    factor = poly.product(shared)
    rest = poly.as_term({tuple((f, n - (f in shared)) for f, n in m): c for m, c in slack.items()})
    needed = TRUE if comparison.op == "eq" else build(comparison.op, ZERO, factor)
    if signed := prover.prove(goal.aiming(needed), Effort.SIDE):
        found = prover.prove(goal.aiming(build(comparison.op, ZERO, rest)), Effort.STEP)
        found = found and prover.solve(
            goal.target, [found, signed, signs.of_product(factor, rest)], "simplex"
        )
        return prover.remark(found, f"cancel {factor}")
    return None
