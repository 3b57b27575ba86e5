"""The condition under which a term has a value. Each part is read under the guards to its left."""

from functools import cache

from certificates.language.sorts import INT, SEQUENCE, FunctionSort
from certificates.language.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    conjunction,
    instantiate,
    make,
    shift,
)


@cache
def domain_condition(term: Term) -> Term:
    """What the term's own operator asks of its operands, once these have values."""
    match term.op, term.args:
        case (("div" | "floordiv" | "mod"), (_, divisor)) | ("inv", (divisor,)):
            return make("ne", divisor, ZERO)
        case (("sqrt" | "factorial" | "comb"), _):
            return conjunction(make("ge", arg, ZERO) for arg in term.args)
        case "log", (x,):
            return make("gt", x, ZERO)
        case "log_base", (x, base):
            return make("and", make("gt", x, ZERO), make("gt", base, ZERO), make("ne", base, ONE))
        case "pow", (a, b) if b.sort is INT:
            return make("or", make("ge", b, ZERO), make("ne", a, ZERO))
        case (("pow" | "real_pow"), (a, b)):
            at_zero = make("and", make("ge", a, ZERO), make("gt", b, ZERO))
            return make("or", make("gt", a, ZERO), at_zero)
        case "whole", (x,):
            return make("eq", make("floor", x), x)
        case (("at" | "read"), (table, i)) if table.sort == SEQUENCE:
            return make("ge", i, ZERO)
        case (("at" | "read"), (table, *indices)):
            return conjunction(
                make("member", i, make("range", ZERO, make("size", table, data=axis)))
                for axis, i in enumerate(indices)
            )
        case (("maximum" | "minimum"), (Term("range", (start, stop)), _)):
            return make("lt", start, stop)
        case (("maximum" | "minimum"), (Term("maps", (n, k)), _)):
            return make(
                "or", make("eq", n, ZERO), make("and", *(make("ge", x, ONE) for x in (n, k)))
            )
        case "derivative", _:
            return make("differentiable", *term.args)
    return TRUE


def _provided(guard: Term, condition: Term) -> Term:
    return TRUE if condition is TRUE else make("implies", guard, condition)


def _throughout(domain: Term, parameters: object, condition: Term) -> Term:
    if condition is TRUE:
        return TRUE
    return make("all", domain, make("lambda", condition, data=parameters))


def _applied(function: Term, arguments: tuple[Term, ...]) -> Term:
    while function.op == "named":
        function = function.args[0]
    if function.op != "lambda":
        return TRUE
    # A function passed on is checked where it is applied; other arguments were checked already.
    passed = (a if isinstance(a.sort, FunctionSort) else make("checked", a) for a in arguments)
    return defined(instantiate(function, *passed))


@cache
def defined(term: Term) -> Term:
    """A formula that is true exactly where the term has a value."""
    inside = TRUE
    match term.op, term.args:
        case (("checked" | "lambda"), _):
            return TRUE
        case (("and" | "or"), parts):
            for part in reversed(parts):
                guard = part if term.op == "and" else make("not", part)
                inside = conjunction([defined(part), _provided(guard, inside)])
            return inside
        case "implies", (guard, then):
            return conjunction([defined(guard), _provided(guard, defined(then))])
        case "if", (guard, then, otherwise):
            branches = (guard, defined(then)), (make("not", guard), defined(otherwise))
            return conjunction([defined(guard), *(_provided(*branch) for branch in branches)])
        case "call", arguments:
            inside = _applied(term.data.function, arguments)
        case (("apply" | "derivative"), (function, *rest)):
            inside = _applied(function, tuple(rest))
        case "tabulate", (*sizes, entry):
            inside = defined(entry.args[0])
            for axis, size in reversed(list(enumerate(sizes))):
                axis_range = make("range", ZERO, shift(size, axis))
                inside = _throughout(axis_range, (entry.data[axis],), inside)
        case _, (domain, Term("lambda", (body,), parameters)):
            inside = _throughout(domain, parameters, defined(body))
    return conjunction([*map(defined, term.args), inside, domain_condition(term)])
