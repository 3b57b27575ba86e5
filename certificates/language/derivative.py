"""A small symbolic differentiator, with the conditions under which its answer holds.

It works on the body of a normal lambda. The variable is the de Bruijn index `x`.
"""

from functools import cache

from certificates.errors import InputError
from certificates.language.operators import OPERATORS
from certificates.language.operators.records import Primitive, Slope
from certificates.language.schemas import fill, operands
from certificates.language.sorts import BOOL
from certificates.language.terms import FALSE, ONE, TRUE, ZERO, Term, conjunction, instantiate, make


class NotDifferentiable(InputError):
    """The differentiator has no rule for this function."""


def _varies(term: Term, x: int) -> bool:
    return bool(term.loose >> x & 1)


def _under(function: Term, body: Term) -> Term:
    return make("lambda", body, data=function.data)


def _rule(term: Term) -> Slope:
    match OPERATORS[term.op].meaning:
        case Primitive(Slope() as rule):
            return rule
    raise NotDifferentiable(
        "cannot differentiate abs, min, max, floor, a product over a range, a conditional, "
        "an index or an unknown function of the variable; split into cases first"
    )


@cache
def slope(term: Term, x: int = 0) -> Term:
    """The derivative, wherever `regular(term, smooth=True)` holds."""
    if not _varies(term, x):
        return ZERO
    match term.op, term.args:
        case "bound", _:
            return ONE
        case "if", (condition, a, b) if not _varies(condition, x):
            return make("if", condition, slope(a, x), slope(b, x))
        case "sum", (domain, summand) if not _varies(domain, x):
            return make("sum", domain, _under(summand, slope(summand.args[0], x + 1)))
        case "integral", (f, a, b) if not _varies(f, x):
            names = operands(term) | {"da": slope(a, x), "db": slope(b, x)}
            return fill("db*f(b) - da*f(a)", names)
    formula, names = _rule(term).formula, operands(term)
    return fill(formula, names | {f"d{name}": slope(arg, x) for name, arg in names.items()})


@cache
def regular(term: Term, smooth: bool, x: int = 0) -> Term:
    """A condition on the point that makes the term differentiable there (`smooth`).

    Otherwise, one that makes it continuous on any set throughout which it holds.
    """
    if not _varies(term, x) or term.op == "bound":
        return TRUE
    match term.op, term.args:
        case "if", (condition, a, b) if not _varies(condition, x):
            return make("if", condition, regular(a, smooth, x), regular(b, smooth, x))
        case "sum", (domain, summand) if not _varies(domain, x):
            return make("all", domain, _under(summand, regular(summand.args[0], smooth, x + 1)))
        case (("integral" | "has_integral"), (Term("lambda") as f, a, b)) if not _varies(f, x):
            # The conditions for a derivative are open, so f is continuous around a moving end.
            nice = _under(f, regular(f.args[0], True))
            ends = (instantiate(nice, end) for end in (a, b) if _varies(end, x))
            inside = regular(a, smooth, x), regular(b, smooth, x)
            return conjunction([*inside, make("has_integral", f, a, b), *ends])
    own = fill(_rule(term).smooth if smooth else _rule(term).continuous, operands(term))
    return conjunction([*(regular(arg, smooth, x) for arg in term.args), own])


@cache
def stable(formula: Term, holds: bool = True, x: int = 0) -> Term:
    """A condition on the point that makes a formula true, or false, on an interval around it."""
    if not _varies(formula, x):
        return formula if holds else make("not", formula)
    match formula.op, formula.args:
        case "not", (p,):
            return stable(p, not holds, x)
        case "implies", (p, q):
            return stable(make("or", make("not", p), q), holds, x)
        case (("and" | "or") as op, parts):
            joint = "and" if (op == "and") == holds else "or"
            return make(joint, *(stable(part, holds, x) for part in parts))
        case "if", (condition, p, q) if not _varies(condition, x):
            return make("if", condition, stable(p, holds, x), stable(q, holds, x))
        case "has_integral", _ if holds:
            return regular(formula, True, x)
        case "all", (Term("every"), _):
            raise NotDifferentiable("cannot tell where this function has a value around the point")
        case "all", (domain, body) if not _varies(domain, x):
            each = _under(body, stable(body.args[0], holds, x + 1))
            return make("all" if holds else "any", domain, each)
        case (("lt" | "le" | "eq") as op, (a, b)) if a.sort is not BOOL and (
            op != "eq" or not holds
        ):
            apart = make("ne" if op == "eq" else "lt" if holds else "gt", a, b)
            try:
                return conjunction([regular(a, True, x), regular(b, True, x), apart])
            except NotDifferentiable:
                return FALSE
    return FALSE
