"""Unfold a term as written into the few operators that the kernel reasons about.

The kernel's logic is total: outside its domain an operation has some value, and `1/0` may be taken
to be 0. A table is a shape with an entry at every index; `clip` forgets those outside the shape,
and an unknown function sees only clipped tables. `definedness.py` makes sure that no statement
depends on any of these spare values.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, reduce

from certificates.language import limits, linear
from certificates.language.derivative import regular, slope, stable
from certificates.language.operators import OPERATORS
from certificates.language.operators.records import Reads
from certificates.language.schemas import fill
from certificates.language.sorts import BOOL, INT, REAL, FunctionSort, RecordSort, Scalar, TableSort
from certificates.language.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    bound,
    instantiate,
    make,
    number,
    shift,
    truth,
)

UNROLLED = 64
"""A constant range of at most this length is written out."""
UPWARD = make("upward")
_PATHS = {
    "towards": ("a + 1/t", "a - 1/t"),
    "from_above": ("a + 1/t",),
    "from_below": ("a - 1/t",),
    "downward": ("-t",),
    "counting_up": ("floor(t)",),
    "counting_down": ("-floor(t)",),
}
"""Each approach, as the points that a real t → ∞ passes through."""


@cache
def normal(term: Term) -> Term:
    """The normal term with the same value."""
    if not term.args and term.op not in ("call", "and", "or"):
        return term
    if term.op == "pow" and term.args[0].op == "norm" and term.args[1] is number(2):
        return build("inner", *term.args[0].args * 2)
    args = [normal(arg) for arg in term.args]
    operator = OPERATORS[term.op]
    if isinstance(operator.meaning, str):
        return normal(fill(operator.meaning, dict(zip(operator.operands, args, strict=True))))
    match term.op:
        case "call":
            return normal(instantiate(term.data.function, *args))
        case "lambda":
            return make("lambda", *args, data=tuple(("", sort) for _, sort in term.data))
    result = (
        _calculus(term.op, args)
        or _arithmetic(term.op, args)
        or _logic(term.op, args)
        or _binder(term.op, args)
        or _container(term, args)
        or _analysis(term.op, args)
    )
    if result is None and (nearer := linear.expanded(term.op, args)):
        return normal(nearer)
    return result or make(term.op, *args, data=term.data)


def build(op: str, *args: Term, data: object = None) -> Term:
    """`make`, in normal form."""
    return normal(make(op, *args, data=data))


def value_at(function: Term, *arguments: Term) -> Term:
    """A function's value, in normal form."""
    return normal(instantiate(function, *arguments))


def _calculus(op: str, args: Sequence[Term]) -> Term | None:
    match op, args:
        case "apply", [function, *arguments] if function.op == "lambda":
            return value_at(function, *arguments)
        case (("derivative" | "differentiable" | "holds_near"), [function, point]):
            body = value_at(shift(function, 1), bound(0, REAL))
            rule = {"derivative": slope, "holds_near": stable}.get(op)
            body = rule(body) if rule else regular(body, True)
            return value_at(make("lambda", body, data=(("", REAL),)), point)
    return None


def _analysis(op: str, args: Sequence[Term]) -> Term | None:
    match op, args:
        case _, [approach, *rest] if approach.op in _PATHS and isinstance(
            OPERATORS[op].domain, Reads
        ):
            names = dict(
                zip("ta", (bound(0, REAL), *(shift(a, 1) for a in approach.args)), strict=False)
            )
            points = [fill(path, names) for path in _PATHS[approach.op]]
            along = [make(op, UPWARD, *(_at(point, arg) for arg in rest)) for point in points]
            # Where a limit exists, it is the same along each path.
            return normal(along[0] if op == "limit" else make("and", *along))
        case "supremum", [domain, condition, function]:
            itself = normal(fill("lambda y: y", {}))
            if domain.op != "every" or function is not itself:
                names = {"D": domain, "c": condition, "f": function}
                values = fill("lambda y: any(c(x) and y == f(x) for x in D)", names)
                return build(op, make("every", data=REAL), values, itself)
    return None


def _at(point: Term, operand: Term) -> Term:
    """A function of the point as a function of t. Any other operand stays."""
    if not isinstance(operand.sort, FunctionSort):
        return operand
    return make("lambda", instantiate(shift(operand, 1), point), data=(("", REAL),))


def _arithmetic(op: str, args: Sequence[Term]) -> Term | None:
    match op, [arg.data if arg.op == "number" else arg for arg in args]:
        case "add", [Fraction() as a, Fraction() as b]:
            return number(a + b)
        case "mul", [Fraction() as a, Fraction() as b]:
            return number(a * b)
        case "inv", [Fraction() as a] if a:
            return number(1 / a)
        case "floor", [Fraction() as a]:
            return number(math.floor(a))
        case "floor", _ if args[0].sort is INT:
            return args[0]
        case (("lt" | "le" | "eq"), [Fraction() as a, Fraction() as b]):
            return truth(a < b if op == "lt" else a <= b if op == "le" else a == b)
        case ("add", [0, _]) | ("mul", [1, _]):
            return args[1]
        case ("add", [_, 0]) | ("mul" | "pow", [_, 1]):
            return args[0]
        case ("mul", [0, _] | [_, 0]) | ("log", [1]):
            return ZERO
        case ("pow", [_, 0]) | ("exp", [0]):
            return ONE
        case "add", [Term("add", (a, Term("number") as b)), Fraction() as c]:
            return build("add", a, number(b.data + c))
        case "mul", [Fraction() as c, Term("mul", (Term("number") as b, a))]:
            return build("mul", number(b.data * c), a)
        case "mul", [Term(), Fraction()]:
            return build("mul", args[1], args[0])
        case "inv", [Term("inv", (a,))]:
            return a
        case "inv", [Term("mul", (a, b))]:
            return build("mul", make("inv", a), make("inv", b))
        case "inv", [Term("pow", (a, Term("number", _, _, Scalar.INT) as b))]:
            return build("pow", make("inv", a), b)
        case "pow", [_, Fraction() as b]:
            return _constant_power(args[0], b)
    return None


def _constant_power(base: Term, exponent: Fraction) -> Term | None:
    if exponent == Fraction(1, 2):
        return build("sqrt", base)
    if exponent.denominator > 1:
        return None
    if exponent < 0:
        return build("pow", make("inv", base), number(-exponent))
    if base.op == "number":
        bits = max(base.data.numerator.bit_length(), base.data.denominator.bit_length()) - 1
        if bits * exponent <= limits.BITS:
            return number(base.data**exponent.numerator)
    return None


def _logic(op: str, args: Sequence[Term]) -> Term | None:
    match op, args:
        case (("and" | "or"), _):
            unit, decisive = (TRUE, FALSE) if op == "and" else (FALSE, TRUE)
            parts = dict.fromkeys(p for a in args for p in (a.args if a.op == op else [a]))
            parts.pop(unit, None)
            if decisive in parts:
                return decisive
            return make(op, *parts) if len(parts) > 1 else next(iter(parts), unit)
        case "not", [Term("truth", _, value)]:
            return truth(not value)
        case "not", [Term("not", (a,))]:
            return a
        case "implies", [a, b] if a is FALSE or b is TRUE or a is b:
            return TRUE
        case "implies", [a, b] if a is TRUE:
            return b
        case "if", [condition, a, b] if condition.op == "truth" or a is b:
            return b if condition is FALSE else a
        case (("lt" | "le" | "eq" | "identical"), [a, b]) if a is b:
            return truth(op != "lt")
        case "eq", [a, b] if a.op == "truth":
            return b if a is TRUE else build("not", b)
        case "eq", [a, b] if b.op == "truth":
            return build("eq", b, a)
        case "eq", [a, b] if isinstance(a.sort, RecordSort):
            pairs = zip(_fields(a), _fields(b), strict=True)
            return build("and", *(make("eq", x, y) for x, y in pairs))
        case "eq", [a, b] if isinstance(a.sort, TableSort):
            rows = [make("at", shift(table, 1), bound(0, INT)) for table in (a, b)]
            entries = _for_each_index(make("size", a, data=0), make("eq", *rows))
            return build("and", make("has_shape", b, *_sizes(a)), entries)
    return None


def _for_each_index(size: Term, body: Term) -> Term:
    return make("all", make("range", ZERO, size), make("lambda", body, data=(("", INT),)))


def _binder(op: str, args: Sequence[Term]) -> Term | None:
    match op, args:
        case "member", [_, Term("every")]:
            return TRUE
        case "member", [i, Term("range", (start, stop))]:
            return build("and", make("le", start, i), make("lt", i, stop))
        case "member", [f, Term("maps", (n, k))]:
            label = make("at", shift(f, 1), bound(0, INT))
            labelled = make("member", label, make("range", ZERO, shift(k, 1)))
            return build("and", make("has_shape", f, n), _for_each_index(n, labelled))
        case "total", [Term("range", (start, stop)), Term(sort=FunctionSort(_, space)) as f] if (
            start.op == stop.op == "number" and stop.data - start.data <= UNROLLED
        ):
            parts = (value_at(f, number(i)) for i in range(int(start.data), int(stop.data)))
            return reduce(lambda a, b: build("plus", a, b), parts, linear.zero(space))
        case (("all" | "eventually"), [_, Term("lambda", (body,))]) if body is TRUE:
            return TRUE
        case (("sum" | "prod" | "maximum"), [Term("maps") as domain, function]):
            clipped = make("clip", bound(0, TableSort(INT, 1)))
            body = value_at(shift(function, 1), clipped)
            return make(op, domain, make("lambda", body, data=(("", clipped.sort),)))
        case (("sum" | "prod" | "maximum" | "all"), [Term("range", (start, stop)), function]) if (
            start.op == stop.op == "number" and stop.data - start.data <= UNROLLED
        ):
            indices = range(int(start.data), int(stop.data))
            return _unrolled(op, [value_at(function, number(i)) for i in indices])
    return None


def _unrolled(op: str, values: Sequence[Term]) -> Term | None:
    if op == "all":
        return build("and", *values)
    if not values:
        return {"sum": ZERO, "prod": ONE}.get(op)
    step = {"sum": "add", "prod": "mul", "maximum": "max"}[op]
    return reduce(lambda a, b: build(step, a, b), values)


def _fields(record: Term) -> list[Term]:
    names = dict(record.sort.fields) if isinstance(record.sort, RecordSort) else {}
    return [make("field", record, data=name) for name in names]


def _sizes(table: Term) -> list[Term]:
    rank = table.sort.rank if isinstance(table.sort, TableSort) else 0
    return [make("size", table, data=axis) for axis in range(rank)]


def _select(entries: Sequence[Term], position: Term, otherwise: Term) -> Term:
    if position.op == "number":
        return entries[int(position.data)] if 0 <= position.data < len(entries) else otherwise
    for i, entry in reversed(list(enumerate(entries))):
        otherwise = build("if", make("eq", position, number(i)), entry, otherwise)
    return otherwise


def _container(term: Term, args: Sequence[Term]) -> Term | None:
    blank = FALSE if term.sort is BOOL else ZERO
    match term.op, args:
        case "at", [table, i] if isinstance(term.sort, TableSort):
            rank = term.sort.rank
            others = [bound(rank - 1 - axis, INT) for axis in range(rank)]
            entry = make("read", shift(table, rank), shift(i, rank), *others)
            row = make("lambda", entry, data=(("", INT),) * rank)
            return build("tabulate", *_sizes(table)[1:], row)
        case "at", _:
            return build("read", *args)
        case "has_shape", [table, *sizes]:
            pairs = zip(_sizes(table), sizes, strict=True)
            return build("and", *(make("eq", *pair) for pair in pairs))
        case (("read" | "size" | "field"), [Term("if", (condition, *branches)), *indices]):
            inside = [make(term.op, branch, *indices, data=term.data) for branch in branches]
            return build("if", condition, *inside)
        case "read", [Term("tabulate" | "sequence_of", (*_, entry)), *indices]:
            return value_at(entry, *indices)
        case "read", [Term("sequence", entries), i]:
            return _select(entries, i, ZERO)
        case "read", [Term("literal", entries, (shape, _)), position, *indices]:
            for size, i in zip(shape[1:], indices, strict=True):
                position = build("add", make("mul", number(size), position), i)
            return _select(entries, position, blank)
        # A bound table stays clipped, or each pass over a sum on `maps` would add another guard.
        case "read", [Term("clip", (table,)), *indices] if table.op != "bound":
            pairs = zip(indices, _sizes(table), strict=True)
            inside = [make("member", i, make("range", ZERO, size)) for i, size in pairs]
            return build("if", make("and", *inside), make("read", table, *indices), blank)
        case "size", [Term("tabulate", sizes)]:
            size = sizes[term.data]
            return size if size.op == "size" else build("max", ZERO, size)
        case "size", [Term("literal", _, (shape, _))]:
            return number(shape[term.data])
        case "size", [Term("clip", (table,))]:
            return build("size", table, data=term.data)
        case "clip", [record] if isinstance(record.sort, RecordSort):
            return build("record", *(make("clip", f) for f in _fields(record)), data=record.sort)
        case "clip", [value] if value.op == "clip" or not isinstance(value.sort, TableSort):
            return value
        case "field", [Term("record", values, RecordSort(_, fields))]:
            return values[list(dict(fields)).index(term.data)]
    return None
