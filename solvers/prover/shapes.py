"""Find the parts of a formula that tactics work on, and rebuild it around them."""

import itertools
from collections.abc import Iterable
from functools import cache

from certificates.language.normal import build, normal
from certificates.language.sorts import INT, VECTOR
from certificates.language.terms import ONE, Term, abstract, is_natural, rewrite, variable

AREAS = "integral", "has_integral"
LIMITING = "limit", "tends_to", "grows", "big_o", "little_o", "eventually"


def visible(formulas: Iterable[Term], *ops: str, under_binders: bool = False) -> list[Term]:
    """The terms with these operators that stand outside every binder, or could do."""
    found, seen, stack = [], set[Term](), list(formulas)[::-1]
    while stack:
        term = stack.pop()
        if term not in seen and term.op != "counter" and (under_binders or term.op != "lambda"):
            seen.add(term)
            stack.extend(reversed(term.args))
            if term.op in ops and not term.loose:
                found.append(term)
    return found


@cache
def is_about_vectors(term: Term) -> bool:
    return term.sort is VECTOR or any(map(is_about_vectors, term.args))


@cache
def is_limiting(term: Term) -> bool:
    """Whether a normal term holds what the evaluator can never decide."""
    return term.op in (*LIMITING, "supremum", *AREAS) or any(map(is_limiting, term.args))


def suprema_in(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(visible(filter(is_limiting, terms), "supremum"))


def high_exponents(formulas: Iterable[Term]) -> list[Term]:
    """Those whose powers may be too large to multiply out."""
    exponents = (power.args[1] for power in visible(formulas, "pow") if power.free)
    return list(dict.fromkeys(n for n in exponents if is_natural(n) and n.data >= 10))


def concluded(formula: Term) -> Term:
    """What a fact says, whatever its premises."""
    while formula.op == "implies":
        formula = formula.args[1]
    return formula


def sums_in(formulas: Iterable[Term]) -> list[Term]:
    return [term for term in visible(formulas, "sum") if term.args[0].op == "range"]


def index_for(*terms: Term) -> Term:
    """An index variable that is the same each time, so that work on a summand is reused."""
    names = (variable(f"#{n}", INT) for n in itertools.count())
    return next(i for i in names if all(i not in term.free for term in terms))


def over(index: Term, body: Term) -> Term:
    return normal(abstract([index], body))


def replaced(formula: Term, old: Term, new: Term) -> Term:
    return normal(rewrite(formula, lambda term, _: new if term is old else None))


def onward(term: Term, index: Term) -> Term:
    """The term at the next index."""
    return replaced(term, index, build("add", index, ONE))
