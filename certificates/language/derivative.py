"""A small symbolic differentiator, with the conditions under which its answer holds.

It works on the body of a normal lambda. The variable is the de Bruijn index `x`.
"""

from functools import cache

from certificates.errors import InputError
from certificates.language.sorts import INT
from certificates.language.terms import ONE, TRUE, ZERO, Term, conjunction, make, number


class NotDifferentiable(InputError):
    """The differentiator has no rule for this function."""


def _varies(term: Term, x: int) -> bool:
    return bool(term.loose >> x & 1)


def _under(function: Term, body: Term) -> Term:
    return make("lambda", body, data=function.data)


def _times(first: Term, *others: Term) -> Term:
    return make("mul", first, _times(*others)) if others else first


@cache
def slope(term: Term, x: int = 0) -> Term:
    """The derivative, wherever `regular(term, smooth=True)` holds."""
    if not _varies(term, x):
        return ZERO
    match term.op, term.args:
        case "bound", _:
            return ONE
        case "add", (a, b):
            return make("add", slope(a, x), slope(b, x))
        case "mul", (a, b):
            return make("add", _times(slope(a, x), b), _times(a, slope(b, x)))
        case "inv", (a,):
            return make("neg", _times(slope(a, x), make("pow", term, number(2))))
        case "exp", (a,):
            return _times(slope(a, x), term)
        case "log", (a,):
            return make("div", slope(a, x), a)
        case "sqrt", (a,):
            return make("div", slope(a, x), _times(number(2), term))
        case "normal_cdf", (a,):
            height = make("exp", make("div", make("pow", a, number(2)), number(-2)))
            area = make("sqrt", _times(number(2), make("pi")))
            return _times(slope(a, x), make("div", height, area))
        case "pow", (a, b):
            by_base = _times(slope(a, x), b, make("pow", a, make("sub", b, ONE)))
            return make("add", by_base, _times(slope(b, x), make("log", a), term))
        case "if", (condition, a, b) if not _varies(condition, x):
            return make("if", condition, slope(a, x), slope(b, x))
        case "sum", (domain, summand) if not _varies(domain, x):
            return make("sum", domain, _under(summand, slope(summand.args[0], x + 1)))
    raise NotDifferentiable(
        "cannot differentiate abs, min, max, floor, a product over a range, a conditional, "
        "an index or an unknown function of the variable; split into cases first"
    )


@cache
def regular(term: Term, smooth: bool, x: int = 0) -> Term:
    """A condition on the point that makes the term differentiable there (`smooth`).

    Otherwise, one that makes it continuous on any set throughout which it holds.
    """
    if not _varies(term, x):
        return TRUE
    slope(term, x)  # refuses what has no rule
    own = TRUE
    match term.op, term.args:
        case "if", (condition, a, b):
            return make("if", condition, regular(a, smooth, x), regular(b, smooth, x))
        case "sum", (domain, summand):
            return make("all", domain, _under(summand, regular(summand.args[0], smooth, x + 1)))
        case "inv", (a,):
            own = make("ne", a, ZERO)
        case "log", (a,):
            own = make("gt", a, ZERO)
        case "sqrt", (a,):
            own = make("gt" if smooth else "ge", a, ZERO)
        case "pow", (a, b) if b.sort is INT:
            own = make("or", make("ge", b, ZERO), make("ne", a, ZERO))
        case "pow", (a, b):
            own = make("gt", a, ZERO)
            if not smooth:
                own = make("or", own, make("and", make("ge", a, ZERO), make("gt", b, ZERO)))
    return conjunction([*(regular(arg, smooth, x) for arg in term.args), own])
