"""The exact evaluator. It answers with a value, `Undefined` or `Undecided`, and never guesses."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from certificates.language import arithmetic as exact
from certificates.language.arithmetic import Undecided
from certificates.language.arithmetic import integer as _integer
from certificates.language.definedness import defined, domain_condition, reach_condition
from certificates.language.models import in_model
from certificates.language.normal import normal
from certificates.language.operators import OPERATORS
from certificates.language.operators.records import BY_MEANING, NO_VALUE, Fold
from certificates.language.sorts import BOOL, INT, FunctionSort, RecordSort
from certificates.language.terms import TRUE, Term, instantiate

PRECISIONS = (256, 2048)
"""The bits tried after a first pass at flint's own precision."""
FUEL = 20_000_000
"""How many terms of sums, tables and the like one evaluation may visit."""

Value = Any
"""A bool, a Number, a Table, a Record, a tuple that starts a sequence, or a closed lambda term."""
Bindings = tuple[Value, ...]


class Undefined(Exception):
    """A term has no value."""

    def __init__(self, term: Term) -> None:
        super().__init__(term)
        self.term = term


@dataclass(frozen=True, eq=False)
class Table:
    shape: tuple[int, ...]
    entries: tuple[Value, ...]
    """Row by row."""

    def at(self, i: int) -> Value:
        if len(self.shape) == 1:
            return self.entries[i]
        width = len(self.entries) // self.shape[0]
        return Table(self.shape[1:], self.entries[i * width : (i + 1) * width])


@dataclass(frozen=True, eq=False)
class Record:
    sort: RecordSort
    fields: Mapping[str, Value]


def evaluate(term: Term, values: Mapping[str, Term] | None = None, fuel: int = FUEL) -> Value:
    """The term's value, with closed terms for its variables. Precision rises as needed."""
    term = in_model(term)
    try:
        return _Evaluation(values or {}, fuel).value(term, ())
    except Undecided as doubt:
        if not doubt.blurred:
            raise
    from flint import ctx

    for bits in PRECISIONS:
        try:
            with ctx.workprec(bits):
                return _Evaluation(values or {}, fuel).value(term, ())
        except Undecided as doubt:
            if not doubt.blurred or bits == PRECISIONS[-1]:
                raise


def holds_throughout(predicate: Term, start: Fraction, stop: Fraction) -> bool:
    """Whether a closed lambda is true at every real between two numbers, taken as one ball."""
    interval = exact.ball(start).union(exact.ball(stop))
    return _Evaluation({}, FUEL).apply(in_model(predicate), [interval], ()) is True


def _equal(a: Value, b: Value) -> bool:
    match a:
        case bool():
            return a is b
        case Table(shape, entries):
            return shape == b.shape and all(map(_equal, entries, b.entries))
        case Record(_, fields):
            return all(_equal(value, b.fields[name]) for name, value in fields.items())
    return exact.compare(a, b) == 0


class _Evaluation:
    """One pass at one precision. `bound[i]` is the value of de Bruijn index i."""

    def __init__(self, values: Mapping[str, Term], fuel: int) -> None:
        self.values = values
        self.fuel = fuel
        self.known: dict[tuple[Value, ...], tuple[Value, list[Value]]] = {}

    def spend(self, amount: int) -> None:
        self.fuel -= amount
        if self.fuel < 0:
            raise Undecided("the instance is too large to evaluate")

    def value(self, term: Term, bound: Bindings) -> Value:
        if term.op == "bound":
            return bound[term.data[0]]
        if term.op == "number":
            return term.data.numerator if term.sort is INT else term.data
        if term.loose and term.depth <= 3 and term.op != "call":
            return self.compute(term, bound)
        used = [bound[i] for i in range(term.loose.bit_length()) if term.loose >> i & 1]
        key = (term, *[v if exact.is_exact(v) else (id(v),) for v in used])
        if key not in self.known:
            if len(self.known) > 500_000:
                self.known.clear()
            # Keeping `used` alive keeps the ids in the key unique.
            self.known[key] = self.compute(term, bound), used
        return self.known[key][0]

    def compute(self, term: Term, bound: Bindings) -> Value:
        op, args = term.op, term.args
        how = OPERATORS[op].value
        if isinstance(how, Fold):
            return self.fold(term, how, bound)
        if how is BY_MEANING:
            return self.unfolded(term, bound)
        if how is NO_VALUE:
            raise Undecided(f"evaluation cannot find the value of {term}")
        match op:
            case "truth":
                return term.data
            case "variable":
                return self.given(term)
            case "and":
                return all(self.value(arg, bound) for arg in args)
            case "or":
                return any(self.value(arg, bound) for arg in args)
            case "implies":
                return not self.value(args[0], bound) or self.value(args[1], bound)
            case "if":
                return self.value(args[1] if self.value(args[0], bound) else args[2], bound)
            case "call" | "apply":
                return self.application(term, bound)
            case "tabulate":
                shape = tuple(max(0, self.integer(size, bound)) for size in args[:-1])
                self.spend(math.prod(max(1, size) for size in shape))
                cells = itertools.product(*map(range, shape))
                entry = args[-1].args[0]
                return Table(shape, tuple([self.value(entry, c[::-1] + bound) for c in cells]))
            case "member":
                return self.member(self.value(args[0], bound), args[1], bound)
        return self.strict(term, [self.value(arg, bound) for arg in args], bound)

    def unfolded(self, term: Term, bound: Bindings) -> Value:
        """The differentiator writes for the total logic: the slope of x**n is n*x**(n - 1) even
        where that is 0 * 0**-1. A gap in its formula is no gap in the statement."""
        if term.op == "derivative":
            self.apply(term.args[0], [self.value(term.args[1], bound)], bound)
        if not self.value(reach_condition(term, defined), bound):
            raise Undefined(term)
        self.require(term, bound)
        try:
            return self.value(normal(term), bound)
        except Undefined as error:
            raise Undecided(f"the formula for the derivative has {error.term} in it") from error

    def strict(self, term: Term, operands: list[Value], bound: Bindings) -> Value:
        op = term.op
        if op in ("at", "read"):
            value = operands[0]
            for i in map(_integer, operands[1:]):
                if i < 0 or (isinstance(value, Table) and i >= value.shape[0]):
                    raise Undefined(term)
                value = value.at(i) if isinstance(value, Table) else (value[i : i + 1] or (0,))[0]
            return value
        self.require(term, bound)
        if op in ("lt", "le", "gt", "ge", "eq", "ne") and term.args[0] is term.args[1]:
            return op in ("le", "ge", "eq")
        match op:
            case "size":
                return operands[0].shape[term.data]
            case "literal":
                return Table(term.data[0], tuple(operands))
            case "record":
                return Record(term.data, dict(zip(dict(term.data.fields), operands, strict=True)))
            case "field":
                return operands[0].fields[term.data]
            case "has_shape":
                return operands[0].shape == tuple(map(_integer, operands[1:]))
            case "eq" | "ne":
                return _equal(*operands) == (op == "eq")
        if not callable(function := OPERATORS[op].value):
            raise ValueError(f"nothing says what value {term} has")
        return function(*operands)

    def require(self, term: Term, bound: Bindings) -> None:
        condition = domain_condition(term)
        if condition is not TRUE and not self.value(condition, bound):
            raise Undefined(term)

    def integer(self, term: Term, bound: Bindings) -> int:
        return _integer(self.value(term, bound))

    def given(self, variable: Term) -> Value:
        if variable.name not in self.values:
            raise Undecided(f"{variable.name} has no value")
        try:
            return self.value(self.values[variable.name], ())
        except Undefined as error:
            raise Undecided(f"the value given for {variable.name} is not defined") from error

    def application(self, term: Term, bound: Bindings) -> Value:
        function, *arguments = (term.data.function, *term.args) if term.op == "call" else term.args
        data = [self.value(a, bound) for a in arguments if not isinstance(a.sort, FunctionSort)]
        if len(data) < len(arguments):
            return self.value(instantiate(function, *arguments), bound)
        return self.apply(function, data, bound)

    def apply(self, function: Term, arguments: list[Value], bound: Bindings) -> Value:
        self.spend(1)
        while function.op == "named":
            function = function.args[0]
        if function.op == "lambda":
            return self.value(function.args[0], (*reversed(arguments), *bound))
        if function.op != "variable" or function.name not in self.values:
            raise Undecided("a function has no value")
        try:
            return self.apply(self.values[function.name], arguments, ())
        except Undefined as error:
            # A parameter is a total function, so the fault is the instance's, not the statement's.
            raise Undecided(f"the function given for {function.name} is not total") from error

    def member(self, element: Value, domain: Term, bound: Bindings) -> bool:
        match domain.op, [self.integer(arg, bound) for arg in domain.args]:
            case "range", [start, stop]:
                return start <= _integer(element) < stop
            case "maps", [n, k]:
                return element.shape == (n,) and all(0 <= _integer(x) < k for x in element.entries)
        return True

    def members(self, domain: Term, bound: Bindings) -> Iterable[Value]:
        match domain.op, [self.integer(arg, bound) for arg in domain.args]:
            case "range", [start, stop]:
                self.spend(max(0, stop - start))
                return range(start, stop)
            case "maps", [n, k]:
                if n < 0:
                    return ()
                self.spend(n + k + max(0, k) ** min(n, 64) if k > 0 else n)
                return (Table((n,), labels) for labels in itertools.product(range(k), repeat=n))
        if domain.data is BOOL:
            return False, True
        raise Undecided(f"the statement ranges over every {domain.data}")

    def fold(self, term: Term, how: Fold, bound: Bindings) -> Value:
        domain, function = term.args
        values = [self.value(function.args[0], (x, *bound)) for x in self.members(domain, bound)]
        self.require(term, bound)
        return how.combine(values)
