"""What the axioms say about the sums, products, maxima and tables that a goal mentions."""

import itertools
from collections.abc import Iterable

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import Scalar, fits
from certificates.language.terms import Term, number, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Goal, Prover
from solvers.prover.shapes import visible


def last_terms(prover: Prover, formulas: Iterable[Term], always: bool = False) -> list[Theorem]:
    """A sum or product up to n + 1 is that up to n and one more term; an empty one is 0 or 1."""
    found = []
    for term in visible(formulas, "sum", "prod"):
        domain, function = term.args
        if domain.op != "range":
            continue
        start, stop = domain.args
        found.append(prover.use(f"{term.op}_empty", function, start, stop))
        beyond = poly.expand(stop).get((), 0)
        for back in range(1, min(max(int(beyond), always), 3) + 1):
            shorter = build("add", stop, number(-back))
            found.append(prover.use(f"{term.op}_step", function, start, shorter))
            found.append(prover.use(f"{term.op}_empty", function, start, shorter))
    return found


def extremes(prover: Prover, formulas: Iterable[Term]) -> list[Theorem]:
    """A maximum bounds its terms, and is one of them."""
    found = []
    for term in visible(formulas, "maximum", under_binders=True):
        domain, function = term.args
        family = "max" if domain.op == "range" else "max_over_maps"
        found += [
            prover.use(f"{family}_{f}", function, *domain.args) for f in ("bounds", "attained")
        ]
    return found


def same_arguments(goal: Goal) -> list[Theorem]:
    """Extensionality, for tables that one unknown function is applied to, one in the target."""
    applied = [t for t in _closed(goal.formulas) if t.op == "apply"]
    own = [t for t in _closed([goal.target]) if t.op == "apply"]
    pairs: dict[frozenset[Term], tuple[Term, Term]] = {}
    for first, second in itertools.product(own, applied):
        if first.args[0] is second.args[0]:
            for a, b in zip(_tables(first), _tables(second), strict=False):
                if a is not b and (fits(a.sort, b.sort) or fits(b.sort, a.sort)):
                    pairs.setdefault(frozenset([a, b]), (a, b))
    return [rules.extensionality(*pair) for pair in list(pairs.values())[:8]]


def _closed(formulas: Iterable[Term]) -> list[Term]:
    return [term for term in subterms(*formulas) if not term.loose]


def _tables(term: Term) -> list[Term]:
    if term.op == "clip":
        return [term.args[0]]
    parts = term.args[1:] if term.op == "apply" else term.args if term.op == "record" else ()
    return [table for part in parts if not isinstance(part.sort, Scalar) for table in _tables(part)]
