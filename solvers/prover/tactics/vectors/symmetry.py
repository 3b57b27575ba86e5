"""Symmetric matrices, and one spelling for each inner product that has them."""

from collections.abc import Iterable, Mapping
from functools import cache

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import VECTOR
from certificates.language.terms import Term, subterms, variable
from solvers.prover import monomials as poly
from solvers.prover.goals import specialise
from solvers.prover.shapes import visible

Symmetries = Mapping[Term, Theorem]
"""For each symmetric matrix, a fact about every two vectors that says so."""
VECTORS = build("every", data=VECTOR)
_U, _V = variable("#u", VECTOR), variable("#v", VECTOR)


def is_matrix_equation(formula: Term) -> bool:
    match formula:
        case Term("all", (a, Term("lambda", (Term("all", (b, Term("lambda", (body,)))),)))):
            is_linear = all(t.op != "apply" or not t.loose for t in subterms(body))
            return a is b is VECTORS and body.op == "eq" and is_linear
    return False


def _matrix_of(entry: Term) -> Term | None:
    """The A of ⟨u, Av⟩ or ⟨u, Aᵀv⟩, if that is the only matrix."""
    match entry:
        case Term("inner", (_, Term("act", (A, v)))) if v.op != "act":
            return A.args[0] if A.op == "transpose" else A
    return None


@cache
def _symmetric_by(formula: Term) -> Term | None:
    if not is_matrix_equation(formula):
        return None
    gap = poly.expand(poly.slack(value_at(value_at(formula.args[1], _U).args[1], _V)))
    for A in filter(None, map(_matrix_of, visible([poly.as_term(gap)], "inner"))):
        a, b = (build("inner", u, build("act", A, v)) for u, v in ((_U, _V), (_V, _U)))
        if gap in (poly.expand(build("sub", a, b)), poly.expand(build("sub", b, a))):
            return A
    return None


def symmetries(facts: Iterable[Theorem]) -> Symmetries:
    return {A: fact for fact in facts if (A := _symmetric_by(fact.conclusion))}


def upright(vector: Term, laws: Symmetries) -> Term:
    """With no transpose on a symmetric matrix."""
    if vector.op != "act" or not laws:
        return vector
    A, rest = vector.args
    is_idle = A.op == "transpose" and A.args[0] in laws
    return build("act", A.args[0] if is_idle else A, upright(rest, laws))


def _spellings(entry: Term, laws: Symmetries) -> list[tuple[Term, list[tuple[Term, Term, Term]]]]:
    """Read from each end with no idle transpose, and the A, u and v of each ⟨u, Aᵀv⟩ turned."""
    found, (x, y) = [], entry.args
    for _ in range(2):
        turns, u, v = [], x, y
        while v.op == "act":
            A, v = v.args
            if A.op == "transpose" and A.args[0] in laws:
                A = A.args[0]
                turns.append((A, u, v))
            u = build("act", build("transpose", A), u)
        found.append((build("inner", u, v), turns))
        x, y = v, u
    return found


def spelling(entry: Term, laws: Symmetries) -> Term:
    if entry.op != "inner" or not laws:
        return entry
    return min((each for each, _ in _spellings(entry, laws)), key=poly.digest)


def turnings(entry: Term, laws: Symmetries) -> list[Theorem]:
    """Equations from which it follows that an inner product equals its spelling."""
    turns = (turn for _, some in _spellings(entry, laws) for turn in some)
    return [specialise(laws[A], pair) for A, *pair in turns]
