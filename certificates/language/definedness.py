"""The condition under which a term has a value. Each part is read under the guards to its left."""

from collections.abc import Callable
from functools import cache

from certificates.language.models import spaces
from certificates.language.operators import OPERATORS
from certificates.language.operators.records import Reads
from certificates.language.schemas import fill, operands
from certificates.language.sorts import OUTCOME, SEQUENCE, FunctionSort
from certificates.language.terms import (
    TRUE,
    ZERO,
    Term,
    conjunction,
    conjuncts,
    instantiate,
    make,
    shift,
    variable,
)

Demand = Callable[[Term], Term]
_ANY = variable("", OUTCOME)
_GUARDING = ("checked", "lambda", "and", "or", "implies", "if", "call", "apply", "tabulate")
"""These ask nothing themselves. `defined` says where their operands are read."""


@cache
def domain_condition(term: Term) -> Term:
    """What the term's own operator asks of its operands, once these have values."""
    domain = OPERATORS[term.op].domain
    condition = domain.condition if isinstance(domain, Reads) else domain
    if isinstance(condition, str):
        return fill(condition, operands(term))
    match term.op, term.args:
        case (("at" | "read"), (table, i)) if table.sort == SEQUENCE:
            return make("ge", i, ZERO)
        case (("at" | "read"), (table, *indices)):
            return conjunction(
                make("member", i, make("range", ZERO, make("size", table, data=axis)))
                for axis, i in enumerate(indices)
            )
        case (("maximum" | "minimum"), (Term("range", ends), _)):
            return make("lt", *ends)
        case (("maximum" | "minimum"), (Term("maps", (n, k)), _)):
            return fill("n == 0 or n >= 1 and k >= 1", {"n": n, "k": k})
        case op, _ if op in _GUARDING:
            return TRUE
    raise ValueError(f"nothing says where {term} has a value")


@cache
def reach_condition(term: Term, demand: Demand) -> Term:
    """That each function which a binder takes meets the demand wherever the binder reads it."""
    domain = OPERATORS[term.op].domain
    if not isinstance(domain, Reads):
        return TRUE
    functions = [_unnamed(arg) for arg in term.args if isinstance(arg.sort, FunctionSort)]
    return conjunction(
        fill(where, operands(term) | {"ok": make("lambda", ok, data=function.data)})
        for function, where in zip(functions, domain.where, strict=True)
        if function.op == "lambda" and (ok := demand(function.args[0])) is not TRUE
    )


def _unnamed(function: Term) -> Term:
    return _unnamed(function.args[0]) if function.op == "named" else function


def _provided(guard: Term, condition: Term) -> Term:
    return TRUE if condition is TRUE else make("implies", guard, condition)


def _applied(function: Term, arguments: tuple[Term, ...], demand: Demand) -> Term:
    if (function := _unnamed(function)).op != "lambda":
        return TRUE
    # A function passed on is checked where it is applied; other arguments were checked already.
    passed = (a if isinstance(a.sort, FunctionSort) else make("checked", a) for a in arguments)
    return demand(instantiate(function, *passed))


@cache
def defined(term: Term) -> Term:
    """A formula that is true exactly where the term has a value."""
    inside = reach_condition(term, defined)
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
            inside = _applied(term.data.function, arguments, defined)
        case "apply", (function, *rest):
            inside = _applied(function, tuple(rest), defined)
        case "tabulate", (*sizes, entry) if (inside := defined(entry.args[0])) is not TRUE:
            for axis, size in reversed(list(enumerate(sizes))):
                axis_range = make("range", ZERO, shift(size, axis))
                inside = make("all", axis_range, make("lambda", inside, data=(entry.data[axis],)))
    return conjunction([*map(defined, term.args), inside, domain_condition(term)])


@cache
def finiteness(term: Term) -> Term:
    """That each expectation written in the term is finite, under the guards that are not random."""
    if OUTCOME not in spaces(term) or term.op == "lambda":
        return TRUE
    parts = [finiteness(arg) for arg in term.args]
    match term.op, term.args:
        case (("and" | "or" | "implies" | "if") as op, operands_):
            for i, guard in enumerate(operands_[:-1] if op in ("and", "or") else operands_[:1]):
                for k in range(i + 1, len(parts)) if OUTCOME not in spaces(guard) else ():
                    is_denied = op == "or" or (op == "if" and k == 2)
                    parts[k] = _provided(make("not", guard) if is_denied else guard, parts[k])
        case "call", arguments:
            parts.append(_applied(term.data.function, arguments, finiteness))
        case "apply", (function, *rest):
            parts.append(_applied(function, tuple(rest), finiteness))
        case _, (Term("every", _, sort), *functions) if sort is OUTCOME and not any(
            finiteness(f.args[0]).loose & 1 for f in functions
        ):
            parts += [
                instantiate(make("lambda", finiteness(f.args[0]), data=f.data), _ANY)
                for f in functions
            ]
        case _:
            parts.append(reach_condition(term, finiteness))
    parts += [part for part in conjuncts(domain_condition(term)) if part.op == "integrable"]
    return conjunction(dict.fromkeys(each for part in parts for each in conjuncts(part)))
