"""Paths to infinity along which an oscillating function is tame."""

from collections.abc import Iterator
from fractions import Fraction

from certificates.language.normal import build, value_at
from certificates.language.sorts import REAL
from certificates.language.terms import Term, number, subterms, variable
from solvers.prover import samples
from solvers.prover.shapes import over
from solvers.prover.tactics.limits.derivations import term

_T = variable("#s", REAL)


def paths(atom: Term) -> Iterator[Term]:
    """The even and the odd numbers; and the points where a wave's angle is a multiple of π/2."""
    parts = list(subterms(*(value_at(f, _T) for f in atom.args if f.op == "lambda")))
    whole = build("floor", _T)
    if whole in parts:
        if any(
            p.op in ("floor", "sin", "cos", "pow") and p is not whole and _may_flip(p)
            for p in parts
        ):
            yield from (over(_T, term("2*n + r", n=whole, r=number(r))) for r in (0, 1))
        return
    angles = (p.args[0] for p in parts if p.op in ("sin", "cos") and _T in p.free)
    for angle in list(dict.fromkeys(angles))[:2]:
        for quarters in range(4):
            turn = term("(2*n + q)*pi()", n=whole, q=number(Fraction(quarters, 2)))
            if (point := _inverse(angle, turn)) is not None:
                yield over(_T, point)


def _may_flip(part: Term) -> bool:
    if part.op != "pow":
        return True
    return part.args[1].op != "number" and not samples.approximate(part.args[0], {}) > 0


def _inverse(angle: Term, turn: Term) -> Term | None:
    """The t at which the angle is this."""
    match angle.op, angle.args:
        case "variable", _:
            return turn
        case "mul", (Term("number") as c, inner):
            return _inverse(inner, build("div", turn, number(abs(c.data))))
        case "log", (inner,):
            return _inverse(inner, build("exp", turn))
    return None
