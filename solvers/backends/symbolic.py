"""Terms as SymPy expressions, built from their trees and never from text."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import sympy

from certificates.language.normal import normal
from certificates.language.sorts import BOOL, INT, REAL, SEQUENCE, TableSort
from certificates.language.terms import Term, instantiate, make, number, substitute
from certificates.printing.printer import opened
from solvers.backends.counterparts import COUNTERPARTS

_MOST_UNROLLED = 64


class Inexpressible(ValueError):
    """SymPy has no form for the term."""


def _relation(kind: Any) -> Callable[[Any, Any], Any]:
    return lambda a, b: kind(a, b, evaluate=False)


def _choice(condition: Any, then: Any, otherwise: Any) -> Any:
    """Piecewise misreads a relation that was left unevaluated: it takes Eq(0, 0) to be false."""
    settled = condition.replace(lambda e: e.is_Relational, lambda e: e.func(*e.args))
    return sympy.Piecewise((then, settled), (otherwise, True))


_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{op: partial(entry.in_sympy, sympy) for op, entry in COUNTERPARTS.items()},
    "if": _choice,
    **{op: getattr(sympy, op.title()) for op in ("and", "or", "implies")},
    **{op: _relation(getattr(sympy, op.title())) for op in ("lt", "le", "gt", "ge", "eq", "ne")},
    **dict.fromkeys(("named", "checked", "clip"), lambda inner: inner),
}
_FOLDS = {"sum": sympy.Add, "prod": sympy.Mul, "maximum": sympy.Max, "minimum": sympy.Min}
_FOLDS |= {"all": sympy.And, "any": sympy.Or}


def symbol(variable: Term) -> Any:
    if variable.sort is BOOL:
        return sympy.Symbol(variable.name)
    if variable.sort in (INT, REAL):
        return sympy.Symbol(variable.name, **{"integer" if variable.sort is INT else "real": True})
    if variable.sort == SEQUENCE or isinstance(variable.sort, TableSort):
        return sympy.IndexedBase(variable.name, real=True)
    raise Inexpressible(variable.name)


def to_sympy(term: Term) -> Any:
    """The term with its definitions unfolded. SymPy cancels as it builds, so x/x becomes 1."""
    match term.op, term.args:
        case "number", _:
            return sympy.Rational(term.data.numerator, term.data.denominator)
        case "truth", _:
            return sympy.true if term.data else sympy.false
        case "variable", _:
            return symbol(term)
        case "call", arguments:
            return to_sympy(instantiate(term.data.function, *arguments))
        case "apply", (Term("named", (function,)) | (Term("lambda") as function), *arguments):
            return to_sympy(instantiate(function, *arguments))
        case "apply", (function, *arguments) if function.op == "variable" and term.sort is not BOOL:
            return sympy.Function(function.name, real=True)(*map(to_sympy, arguments))
        case (("at" | "read"), _):
            return _entry(term)
        case "derivative", (function, point):
            (x,), body = opened(function)
            return sympy.diff(to_sympy(body), symbol(x)).subs(symbol(x), to_sympy(point))
        case op, (Term("range", (start, stop)), function) if op in _FOLDS:
            return _fold(term, to_sympy(start), to_sympy(stop), function)
        case "member", (element, Term("range", (start, stop))):
            return to_sympy(make("and", make("le", start, element), make("lt", element, stop)))
        case "eq", (a, b) if a.sort is BOOL:
            return sympy.Equivalent(to_sympy(a), to_sympy(b))
        case op, arguments if op in _OPERATIONS:
            # SymPy refuses a part with no value, even in a branch that is never taken.
            with suppress(TypeError, ValueError, ZeroDivisionError):
                return _OPERATIONS[op](*map(to_sympy, arguments))
    raise Inexpressible(str(term))


def _entry(term: Term) -> Any:
    table, indices = term, list[Term]()
    while table.op in ("at", "read", "named", "checked", "clip"):
        table, indices = table.args[0], [*table.args[1:], *indices]
    if term.sort not in (INT, REAL):
        raise Inexpressible(str(term))
    if table.op == "variable":
        return symbol(table)[tuple(map(to_sympy, indices))]
    if (unfolded := normal(term)) is term:
        raise Inexpressible(str(term))
    return to_sympy(unfolded)


def _fold(term: Term, start: Any, stop: Any, function: Term) -> Any:
    (index,), body = opened(function)
    if start.is_Integer and stop.is_Integer and stop - start <= _MOST_UNROLLED:
        bodies = (substitute(body, {index: number(i)}) for i in range(int(start), int(stop)))
        return _FOLDS[term.op](*map(to_sympy, bodies))
    if term.op not in ("sum", "prod"):
        raise Inexpressible(str(term))
    kind, empty = (sympy.Sum, 0) if term.op == "sum" else (sympy.Product, 1)
    folded = kind(to_sympy(body), (symbol(index), start, stop - 1))
    # SymPy gives a range that runs backwards a value of its own, where ours is empty.
    return sympy.Piecewise((folded, start <= stop), (empty, True))
