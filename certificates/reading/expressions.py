"""Read one expression, from a whitelist of Python's syntax."""

import ast
import math
from dataclasses import dataclass, replace
from functools import cache, reduce
from typing import NoReturn, Self

from certificates.language import limits
from certificates.language.arithmetic import Undecided, is_exact
from certificates.language.derivative import NotDifferentiable
from certificates.language.evaluator import Undefined, evaluate
from certificates.language.models import spaces
from certificates.language.operators import WORDS
from certificates.language.proofs import Claim
from certificates.language.schemas import SIGNS
from certificates.language.signature import SortError, Takes
from certificates.language.sorts import (
    BOOL,
    INT,
    MATRIX,
    OUTCOME,
    REAL,
    SEQUENCE,
    VECTOR,
    FunctionSort,
    RecordSort,
    Sort,
    TableSort,
    fits,
    is_random,
)
from certificates.language.statements import Definition
from certificates.language.terms import (
    ONE,
    ZERO,
    NoRoom,
    Term,
    abstract,
    bound,
    conjunction,
    make,
    number,
    room_for,
    truth,
    variable,
)
from certificates.reading.forms import Unreadable, limiting
from certificates.reading.forms.algebra import (
    alike,
    as_sort,
    matrix_product,
    negative,
    operation,
    summed,
)
from certificates.reading.forms.chance import NOW, as_condition, value_of
from certificates.reading.forms.limiting import Infinity
from certificates.reading.phrases import infinity, phrase
from certificates.reading.scope import Scope, Word
from certificates.reading.source import suggestion

_FOLDS = {"min": "minimum", "max": "maximum"} | {op: op for op in ("sum", "prod", "all", "any")}
_TERMS = FunctionSort((INT,), REAL)
_ENDLESS = variable(limiting.ENDLESS, INT)
_DEEPEST = limits.CHAIN + limits.NESTING
_TOO_LONG = f"more than {limits.CHAIN} operations in a row; use sum or prod"


def read_expression(node: ast.expr, scope: Scope, expected: Sort | None = None) -> Term:
    return _Reader(scope).read(node, expected)


def read_condition(node: ast.expr, scope: Scope) -> Term:
    """A formula that stands alone. What is random in it holds almost surely."""
    formula = read_expression(node, scope, BOOL)
    try:
        return formula if scope.is_pointwise else as_condition(formula)
    except Unreadable as error:
        scope.source.refuse(node, str(error))


def read_clause(target: ast.expr, over: ast.expr, scope: Scope) -> tuple[Term, Term, Scope]:
    """`for target in over`: the variable, its domain, and the scope that has the variable."""
    index, domain, inner = _Reader(scope).clause(target, over)
    return index, domain, inner.scope


def read_arguments(call: ast.Call, parameters: list[tuple[str, Sort]], scope: Scope) -> list[Term]:
    return _Reader(scope).arguments(call, parameters)


def _constant(term: Term) -> Term | None:
    """The term's value, if it is a rational constant that is quick to find."""
    if term.free:
        return None
    try:
        with room_for(limits.READING):
            value = evaluate(term, fuel=1000)
    except (Undefined, Undecided, NotDifferentiable, NoRoom):
        return None
    return number(value) if is_exact(value) else None


@cache
def _unfolded_depth(term: Term) -> int:
    if term.depth > _DEEPEST:
        return term.depth
    inside = _unfolded_depth(term.data.body) if term.op == "call" else 0
    return 1 + inside + max(map(_unfolded_depth, term.args), default=0)


@cache
def _may_be_whole(term: Term) -> bool:
    """Whether only a negative exponent could keep the term from being an integer."""
    ring = term.op in ("add", "sub", "mul", "neg", "mod", "pow", "named", "abs", "min", "max")
    return term.sort is INT or (ring and all(map(_may_be_whole, term.args)))


@dataclass(frozen=True)
class _Reader:
    scope: Scope
    nesting: int = 0

    def refuse(self, node: ast.expr, problem: str) -> NoReturn:
        self.scope.source.refuse(node, problem)

    def within(self, scope: Scope) -> Self:
        return replace(self, scope=scope)

    def read(self, node: ast.expr, expected: Sort | None = None) -> Term:
        if self.nesting > limits.NESTING:
            self.refuse(node, f"an expression may be nested at most {limits.NESTING} deep")
        if expected is not None and is_random(expected) and len(expected.parameters) == 1:
            now = self.read(node, expected.result)
            is_plain = now.op == "apply" and now.args[1:] == (NOW,)
            return now.args[0] if is_plain else abstract([NOW], now)
        try:
            term = as_sort(_Reader(self.scope, self.nesting + 1).form(node, expected), expected)
        except SortError as error:
            self.refuse(node, f"wrong type: {error}")
        except Unreadable as error:
            self.refuse(node, str(error))
        if _unfolded_depth(term) > _DEEPEST:
            self.refuse(node, _TOO_LONG)
        if term.length > limits.FILE_BYTES:
            self.refuse(node, "with its constants written out this is over 1 MB; use a @definition")
        if expected is None or fits(term.sort, expected):
            return term
        if self.scope.in_proof and expected == SEQUENCE and fits(term.sort, _TERMS):
            return make("sequence_of", self.curve(node, _TERMS))
        if self.scope.in_proof and expected == _TERMS and term.sort == SEQUENCE:
            return make("lambda", make("at", term, bound(0, INT)), data=(("", INT),))
        if expected is INT and term.sort is REAL:
            value = _constant(term)
            if value.sort is INT if value else _may_be_whole(term):
                return make("whole", term)
            self.refuse(node, f"{term} must be an integer; use // or floor, or declare it an int")
        wanted = "a condition, such as x > 0" if expected is BOOL else expected
        self.refuse(node, f"expected {wanted}, but {term} is of type {term.sort}")

    def form(self, node: ast.expr, expected: Sort | None) -> Term:
        match node:
            case ast.Constant(bool(value)):
                return truth(value)
            case ast.Constant(int() | float()):
                return number(self.scope.source.number(node))
            case ast.Name():
                return self.name(node, expected)
            case ast.UnaryOp(ast.Not(), operand):
                return make("not", self.read(operand, BOOL))
            case ast.UnaryOp(ast.USub(), operand):
                return negative(self.quantity(operand))
            case ast.BinOp(a, ast.MatMult(), b):
                return matrix_product(self.read(a), self.read(b))
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.read(operand, REAL)
            case ast.BinOp(base, ast.Pow(), exponent):
                return self.power(node, self.read(base, REAL), self.read(exponent, REAL))
            case ast.BinOp(op=ast.BitXor()):
                self.refuse(node, "^ is not a power in a claims file; write **")
            case ast.BinOp(op=operator) if type(operator) in SIGNS:
                return self.operations(node)
            case ast.BoolOp(operator, parts):
                op = "and" if isinstance(operator, ast.And) else "or"
                return make(op, *(self.read(part, BOOL) for part in parts))
            case ast.Compare():
                return self.comparison(node)
            case ast.IfExp(test, then, otherwise):
                branches = self.read(then, expected), self.read(otherwise, expected)
                return make("if", self.read(test, BOOL), *alike(*branches))
            case ast.Subscript(ast.Call(args=[table]) as call, ast.Constant(int(axis))) if (
                self.scope.word(call) == "shape" and not call.keywords
            ):
                return make("size", self.read(table), data=int(axis))
            case ast.Subscript(_, ast.Tuple() | ast.Slice()):
                self.refuse(node, "an index is one integer; write a[i][j]")
            case ast.Subscript(table, index):
                whole, place = self.read(table), self.read(index, INT)
                is_family = isinstance(whole.sort, FunctionSort) and spaces(whole)
                return value_of(whole, place) if is_family else make("at", whole, place)
            case ast.Attribute(value, name):
                owner = self.read(value)
                if isinstance(owner.sort, RecordSort):
                    return make("field", owner, data=name)
                if owner.sort is MATRIX and name == "T":
                    return make("transpose", owner)
            case ast.List():
                return self.literal(node, expected)
            case ast.ListComp():
                return self.table(node)
            case ast.Lambda():
                is_sequence = expected == SEQUENCE and self.scope.in_proof
                return self.function(node, _TERMS if is_sequence else expected)
            case ast.Call():
                return self.call(node)
        self.refuse(
            node,
            f"unsupported construct ({type(node).__name__}); a formula has numbers, names, "
            "arithmetic, comparisons, and the notation's functions",
        )

    def name(self, node: ast.Name, expected: Sort | None) -> Term:
        match self.scope.look_up(node):
            case Term(sort=sort) as term if is_random(sort) and len(sort.parameters) == 1:
                return value_of(term)
            case Term() as term:
                return term
            case Word("infinity"):
                self.refuse(
                    node, "infinity is not a number; it can end a limit, series or integral"
                )
            case Word("pi"):
                return make("pi")
            case Definition(parameters=parameters) as definition if isinstance(
                expected, FunctionSort
            ):
                own = [p for p in parameters if p not in self.scope.fixed]
                return abstract(own, make("call", *parameters, data=definition))
        self.refuse(node, f"{node.id} is not a value; call it, as in {node.id}(x)")

    def quantity(self, node: ast.expr) -> Term:
        """A number, a vector or a matrix."""
        term = self.read(node)
        return term if term.sort in (INT, REAL, VECTOR, MATRIX) else self.read(node, REAL)

    def curve(self, node: ast.expr, sort: FunctionSort) -> Term:
        """A function of one variable, as a lambda."""
        function = self.read(node, sort)
        x = bound(0, sort.parameters[0])
        applied = make("lambda", make("apply", function, x), data=(("x", x.sort),))
        return function if function.op == "lambda" else applied

    def operations(self, node: ast.expr) -> Term:
        """`a + b - c + ...` is a chain, and does not count as nesting."""
        links = []
        while isinstance(node, ast.BinOp) and type(node.op) in SIGNS:
            links.append((SIGNS[type(node.op)], node.right))
            node = node.left
        term = self.quantity(node)
        for op, right in reversed(links):
            term = operation(op, term, self.quantity(right))
            if term.depth > limits.CHAIN:
                self.refuse(node, _TOO_LONG)
        return term

    def power(self, node: ast.expr, base: Term, exponent: Term) -> Term:
        value = _constant(exponent)
        if value and (fixed := _constant(base)):
            height = max(abs(fixed.data.numerator), fixed.data.denominator)
            if height > 1 and abs(value.data) > limits.DIGITS / math.log10(height):
                self.refuse(node, f"a number may have at most {limits.DIGITS:,} digits")
        if exponent.sort is INT:
            return make("pow", base, exponent)
        if value and value.sort is INT:
            return make("pow", base, make("whole", exponent))
        return make("real_pow", base, exponent)

    def comparison(self, node: ast.Compare) -> Term:
        match node:
            case ast.Compare(element, [ast.In() | ast.NotIn() as operator], [over]):
                domain, sort = self.domain(over)
                member = make("member", self.read(element, sort), domain)
                return member if isinstance(operator, ast.In) else make("not", member)
            case ast.Compare(ast.Call(args=[table]) as call, [ast.Eq()], [ast.Tuple(sizes)]) if (
                self.scope.word(call) == "shape" and not call.keywords
            ):
                return make("has_shape", self.read(table), *(self.read(n, INT) for n in sizes))
            case ast.Compare(left, [ast.Eq()], [right]) if (
                end := infinity(right, self.scope)
            ) and ((limit := self.read(left)).op == "limit" or not self.scope.undeclared):
                return limiting.tends_to(limit, end)
        if any(type(operator) not in SIGNS for operator in node.ops):
            self.refuse(node, "unsupported comparison; use <, <=, >, >=, == or !=")
        sides = [self.read(side) for side in (node.left, *node.comparators)]
        links = zip(node.ops, sides, sides[1:], strict=False)
        return conjunction(operation(SIGNS[type(op)], a, b) for op, a, b in links)

    def literal(self, node: ast.List, expected: Sort | None) -> Term:
        if expected == SEQUENCE:
            return make("sequence", *(self.read(entry, REAL) for entry in node.elts))
        if not node.elts:
            sort = expected if isinstance(expected, TableSort) else TableSort(INT, 1)
            return make("literal", data=((0,) * sort.rank, sort.entry))
        inner: Sort | None = None
        if isinstance(expected, TableSort):
            inner = (
                replace(expected, rank=expected.rank - 1) if expected.rank > 1 else expected.entry
            )
        items = [self.read(entry, inner) for entry in node.elts]
        if not any(item.op == "literal" for item in items):
            return make("literal", *items, data=((len(items),), INT))
        if any(item.op != "literal" or item.data != items[0].data for item in items):
            self.refuse(node, "the rows of a table must be written out, all of one length")
        shape, blank = items[0].data
        entries = (entry for item in items for entry in item.args)
        return make("literal", *entries, data=((len(items), *shape), blank))

    def table(self, node: ast.expr) -> Term:
        reader, indices, sizes = self, list[Term](), []
        while isinstance(node, ast.ListComp):
            first = node.generators[0]
            index, domain, reader = reader.clause(first.target, first.iter)
            plain = len(node.generators) == 1 and not first.ifs and domain.op == "range"
            if not plain or domain.args[0] is not ZERO or not domain.free.isdisjoint(indices):
                self.refuse(
                    node, "a table is rectangular: [[x for j in range(m)] for i in range(n)]"
                )
            indices.append(index)
            sizes.append(domain.args[1])
            node = node.elt
        return make("tabulate", *sizes, abstract(indices, reader.read(node)))

    def function(self, node: ast.Lambda, expected: Sort | None) -> Term:
        given = node.args
        if not isinstance(expected, FunctionSort):
            self.refuse(node, "a lambda can stand only where a function is expected")
        extras = given.posonlyargs or given.kwonlyargs or given.defaults
        written = [sort for sort in expected.parameters if sort is not OUTCOME]
        if extras or given.vararg or given.kwarg or len(given.args) != len(written):
            self.refuse(node, f"this lambda must have the type {expected}")
        scope, parameters = self.scope, []
        for parameter, sort in zip(given.args, written, strict=True):
            parameters.append(variable(scope.source.spelling(parameter.arg), sort))
            scope = scope.bind(node, parameter.arg, parameters[-1])
        body = self.within(scope).read(node.body, expected.result)
        return abstract([*parameters, *[NOW] * is_random(expected)], body)

    def domain(self, node: ast.expr, is_endless: bool = False) -> tuple[Term, Sort]:
        if isinstance(node, ast.Call) and not node.keywords:
            match self.scope.word(node), node.args:
                case "range", [*start, stop] if len(start) < 2:
                    first = self.read(start[0], INT) if start else ZERO
                    if is_endless and infinity(stop, self.scope) is Infinity.PLUS:
                        return make("range", first, _ENDLESS), INT
                    return make("range", first, self.read(stop, INT)), INT
                case "maps", [n, k]:
                    return make("maps", self.read(n, INT), self.read(k, INT)), TableSort(INT, 1)
                case "every", [annotation]:
                    sort = self.scope.sort(annotation)
                    return make("every", data=sort), sort
        self.refuse(node, "expected range(stop), range(start, stop), maps(n, k) or every(Type)")

    def clause(
        self, target: ast.expr, over: ast.expr, is_endless: bool = False
    ) -> tuple[Term, Term, Self]:
        if not isinstance(target, ast.Name):
            self.refuse(target, "a `for` takes one name; nothing is unpacked")
        domain, sort = self.domain(over, is_endless)
        index = variable(self.scope.source.spelling(target.id), sort)
        return index, domain, replace(self, scope=self.scope.bind(target, target.id, index))

    def fold(self, op: str, element: ast.expr, clauses: list[ast.comprehension]) -> Term:
        if not clauses:
            wanted = BOOL if op in ("all", "any") else REAL
            return self.quantity(element) if op == "sum" else self.read(element, wanted)
        first = clauses[0]
        index, domain, inner = self.clause(first.target, first.iter, op in ("sum", "prod"))
        if first.is_async or (domain.op == "every" and op not in ("all", "any")):
            self.refuse(first.iter, "only all and any can range over a whole type")
        body = inner.fold(op, element, clauses[1:])
        if first.ifs:
            condition = conjunction(inner.read(test, BOOL) for test in first.ifs)
            match op:
                case "all" | "any":
                    body = make("implies" if op == "all" else "and", condition, body)
                case "sum" | "prod":
                    body = make(
                        "if", condition, body, as_sort(ZERO, body.sort) if op == "sum" else ONE
                    )
                case _:
                    self.refuse(first.ifs[0], "min and max take no `if`; narrow the range")
        if _ENDLESS in domain.args:
            return limiting.series(index, domain.args[0], body, op)
        return (
            summed(index, domain, body)
            if op == "sum"
            else make(op, domain, abstract([index], body))
        )

    def arguments(self, call: ast.Call, parameters: list[tuple[str, Sort]]) -> list[Term]:
        """The outcome is never written, and the file's fixed parameters may all be left out."""
        implied = {NOW.name: NOW} if NOW.data in parameters else {}
        if len(call.args) + len(call.keywords) + len(implied) < len(parameters):
            implied |= {v.name: v for v in self.scope.fixed if v.data in parameters}
        names = [name for name, _ in parameters if name not in implied]
        nodes = dict(zip(names, call.args, strict=False))
        nodes |= {str(keyword.arg): keyword.value for keyword in call.keywords}
        if len(call.args) + len(call.keywords) != len(names) or set(nodes) != set(names):
            self.refuse(call, f"{ast.unparse(call.func)} takes the arguments ({', '.join(names)})")
        return [implied.get(name) or self.read(nodes[name], sort) for name, sort in parameters]

    def call(self, node: ast.Call) -> Term:
        head = node.func
        match self.scope.callee(head) if isinstance(head, ast.Name) else self.read(head):
            case Word(name) if term := phrase(self, node, name):
                return term
            case Word(name) if not node.keywords:
                return self.word(node, name)
            case Definition() as definition:
                arguments = self.arguments(node, [p.data for p in definition.parameters])
                return make("call", *arguments, data=definition)
            case RecordSort(name, fields) as record:
                if node.args:
                    self.refuse(node, f"name each field: {name}({fields[0][0]}=...)")
                return make("record", *self.arguments(node, list(fields)), data=record)
            case Term(sort=FunctionSort(sorts, _)) as function:
                written = [(str(s) + " " * i, s) for i, s in enumerate(sorts) if s is not OUTCOME]
                return value_of(function, *self.arguments(node, written))
            case Term() as value:
                near = suggestion(str(value).replace("ln", "log"), [*WORDS, *_FOLDS])
                product = f"{' A' if near else '; a'} product is {value}*(...)"
                self.refuse(node, f"{value} is not a function{near}{product}")
            case Claim(id=name):
                self.refuse(node, f"{name} is a claim; call it on a line of its own")
        self.refuse(node, f"{ast.unparse(head)} cannot be called like this")

    def operator(self, node: ast.Call, word: str) -> Term:
        for operator in WORDS[word]:
            typing = operator.typing
            if isinstance(typing, Takes) and len(typing.operands) == len(node.args):
                values = (
                    self.curve(given, sort)
                    if isinstance(sort, FunctionSort)
                    else self.read(given, sort)
                    for given, sort in zip(node.args, typing.operands, strict=True)
                )
                return make(operator.name, *values)
        counts = " or ".join(str(len(operator.operands)) for operator in WORDS[word])
        self.refuse(node, f"wrong type: expected {counts} argument(s), found {len(node.args)}")

    def word(self, node: ast.Call, name: str) -> Term:
        match name, node.args:
            case _, [ast.GeneratorExp(element, clauses) | ast.ListComp(element, clauses)] if (
                name in _FOLDS
            ):
                return self.fold(_FOLDS[name], element, clauses)
            case (("min" | "max"), [_, _, *_]):
                values = [self.read(argument, REAL) for argument in node.args]
                return reduce(lambda a, b: make(name, a, b), values)
            case _ if name in _FOLDS:
                self.refuse(node, f"write {name}(... for i in range(n))")
            case _ if name in WORDS:
                return self.operator(node, name)
            case "len", [table]:
                return make("size", self.read(table), data=0)
            case "derivative", [ast.Lambda() as curve, point]:
                function = self.read(curve, FunctionSort((REAL,), REAL))
                return make("derivative", function, self.read(point, REAL))
            case "derivative", [formula, point]:
                x = self.read(point)
                if x.op != "variable" or x.sort is not REAL:
                    self.refuse(node, "write derivative(e, x) for a real variable x")
                return make("derivative", abstract([x], self.read(formula, REAL)), x)
            case "choose", [ast.GeneratorExp(ast.Name(chosen), [first])] if (
                self.scope.in_proof and ast.unparse(first.target) == chosen
            ):
                index, domain, inner = self.clause(first.target, first.iter)
                condition = conjunction(inner.read(test, BOOL) for test in first.ifs)
                return make("choose", domain, abstract([index], condition))
            case "choose", _:
                self.refuse(node, "only a proof can choose, as choose(x for x in ... if ...)")
        self.refuse(node, f"{name}(...) cannot be used like this in a formula")
