"""A second reading of a certificate, which imports nothing from the product.

Python itself runs the certificate's text, over Fractions. What is irrational is computed to 150
digits, and two such numbers count as equal when 40 digits agree. Only shipped files are run.
"""

import ast
import functools
import itertools
import math
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

DIGITS = Context(prec=150)
NO_VALUE = (ArithmeticError, LookupError, TypeError, ValueError)


class Infinite(Exception):
    """The formula ranges over a whole type."""


class Sequence(list):
    """Zero from the last written entry on."""


def tidy(x):
    """Exact, until the denominator passes 300 digits; then rounded to 150 significant ones."""
    if (length := x.denominator.bit_length()) > 1000:
        places = max(0, 500 + length - x.numerator.bit_length())
        x = Fraction((x.numerator << places) // x.denominator, 1 << places)
    return x.numerator if x.denominator == 1 else x


def decimal(x):
    return DIGITS.divide(Decimal(x.numerator), Decimal(x.denominator))


def power(a, b):
    if b.denominator == 1:
        return tidy(Fraction(a) ** int(b))
    return 0 if a == 0 < b else exp(b * log(a))


def snapped(value):
    """The rational that 130 digits point to, if it is a short one."""
    x = Fraction(value)
    near = x.limit_denominator(10**20)
    return tidy(near if abs(near - x) * 10**130 <= abs(x) else x)


def exp(x):
    return snapped(DIGITS.exp(decimal(x)))


def log(x, base=None):
    if x <= 0:
        raise ValueError(x)
    return snapped(DIGITS.ln(decimal(x))) if base is None else snapped(Fraction(log(x)) / log(base))


def series(first, ratio):
    found, term, n = Fraction(0), Fraction(first), 0
    while abs(term) * 10**150 > 1:
        found, term, n = found + term, Fraction(decimal(term * ratio(n))), n + 1
    return found


PI = series(2, lambda n: Fraction(n + 1, 2 * n + 3))


def normal_cdf(x):
    area = series(x, lambda n: Fraction(x * x) / (2 * n + 3))
    return Fraction(1, 2) + area * exp(Fraction(-x * x) / 2) / power(2 * PI, Fraction(1, 2))


def derivative(function, x):
    step = Fraction(1, 10**30)
    return (function(x + step) - function(x - step)) / (2 * step)


def sign(a, b):
    if isinstance(a, list | tuple):
        return len(a) != len(b) or any(map(sign, a, b))
    rounded = max(a.denominator, b.denominator) > 10**50
    if rounded and abs(a - b) * 10**40 <= (max(abs(a), abs(b)) if a and b else 1):
        return 0
    return (a > b) - (a < b)


def at(table, i):
    if i < 0:
        raise IndexError(i)
    return 0 if isinstance(table, Sequence) and i >= len(table) else table[int(i)]


def shape(table):
    return (len(table), *(shape(table[0]) if table and isinstance(table[0], list) else ()))


def every(kind):
    if kind != "bool":
        raise Infinite
    return False, True


def attempt(formula):
    try:
        return formula()
    except (*NO_VALUE, Infinite):
        return None


def definition(function):
    known = {}

    @functools.wraps(function)
    def remembered(*arguments):
        key = tuple(a if isinstance(a, int | Fraction) else (id(a),) for a in arguments)
        if key not in known:
            known[key] = function(*arguments), arguments
        return known[key][0]

    return remembered


WORDS = {
    "sum": lambda terms: functools.reduce(lambda a, b: tidy(a + b), terms, 0),
    "prod": lambda terms: functools.reduce(lambda a, b: tidy(a * b), terms, 1),
    "_Mult": lambda a, b: tidy(a * b),
    **{f.__name__: f for f in (exp, log, normal_cdf, derivative, shape, every, definition)},
    **{name: getattr(math, name) for name in ("floor", "ceil", "factorial", "comb")},
    "NamedTuple": NamedTuple,
    "pi": PI,
    "sqrt": lambda x: power(x, Fraction(1, 2)),
    "sinh": lambda x: Fraction(exp(x) - exp(-x)) / 2,
    "cosh": lambda x: Fraction(exp(x) + exp(-x)) / 2,
    "tanh": lambda x: Fraction(exp(2 * x) - 1) / (exp(2 * x) + 1),
    "maps": lambda n, k: [list(f) for f in itertools.product(range(k), repeat=n)],
    "_Div": lambda a, b: tidy(Fraction(a) / b),
    "_Pow": power,
    "_at": at,
    "_sign": sign,
    "_number": lambda digits: tidy(Fraction(digits)),
    "_attempt": attempt,
    "_member": lambda f, n, k: len(f) == n and all(0 <= label < k for label in f),
}


def code(template, *parts):
    return ast.parse(template.format(*map(ast.unparse, parts))).body[0]


class Exact(ast.NodeTransformer):
    """Rewrites the few things that Python reads otherwise than a paper does."""

    def __init__(self, text):
        self.text = text

    def visit_arg(self, node):
        return ast.arg(node.arg)

    def visit_ClassDef(self, node):
        for field in node.body:
            field.annotation = ast.Name("object")
        return node

    def visit_FunctionDef(self, node):
        node.returns = None
        return self.generic_visit(node)

    def visit_Constant(self, node):
        if not isinstance(node.value, float):
            return node
        return code(f"_number('{ast.get_source_segment(self.text, node)}')").value

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if not isinstance(node.op, ast.Mult | ast.Div | ast.Pow):
            return node
        return code(f"_{type(node.op).__name__}({{}}, {{}})", node.left, node.right).value

    def visit_Subscript(self, node):
        self.generic_visit(node)
        return code("_at({}, {})", node.value, node.slice).value

    def visit_Assign(self, node):
        return code("{} = _attempt(lambda: {})", node.targets[0], self.visit(node.value))

    def visit_Compare(self, node):
        self.generic_visit(node)
        match node:
            case ast.Compare(f, [ast.In()], [ast.Call(ast.Name("maps"), sizes)]):
                return code("_member({}, {}, {})", f, *sizes).value
            case ast.Compare(_, [ast.In()]):
                return node
        pairs = itertools.pairwise([node.left, *node.comparators])
        signs = [code("_sign({}, {})", *pair).value for pair in pairs]
        links = [
            ast.Compare(s, [op], [ast.Constant(0)]) for s, op in zip(signs, node.ops, strict=True)
        ]
        return ast.BoolOp(ast.And(), links) if len(links) > 1 else links[0]

    def visit_Call(self, node):
        if ast.unparse(node.func) == "every":
            return code(f"every({ast.unparse(node.args[0])!r})").value
        self.generic_visit(node)
        match ast.unparse(node.func), node.args:
            case "implies", [premise, conclusion]:
                return code("not ({}) or ({})", premise, conclusion).value
            case "derivative", [formula, x] if not isinstance(formula, ast.Lambda):
                return code("derivative(lambda {}: {}, {})", x, formula, x).value
        return node


def exact(text):
    return ast.unparse(Exact(text).visit(ast.parse(text)))


class Reading:
    """A certificate's statement, at its values."""

    def __init__(self, certificate):
        declared = dict(WORDS)
        for text in certificate["definitions"]:
            exec(exact(text), declared)
        self.declared, self.names = declared, dict(declared)
        self.hypotheses, self.conclusions, self.unnamed_witnesses = {}, [], []
        text = certificate["statement"]
        function = ast.parse(text).body[0]
        types = {p.arg: ast.unparse(p.annotation) for p in function.args.args}
        for name, written in certificate["values"].items():
            value = self.value(written)
            self.names[name] = Sequence(value) if types.get(name) == "Sequence" else value
        for line in function.body:
            match line:
                case ast.AnnAssign(ast.Name(name)) if name not in certificate["values"]:
                    self.unnamed_witnesses.append(name)
                    self.names[name] = None
                case ast.Assign():
                    exec(exact(ast.get_source_segment(text, line)), self.names)
                case ast.Expr(ast.Call(ast.Name("given"), [], [named])):
                    self.hypotheses[named.arg] = ast.get_source_segment(text, named.value)
                case ast.Expr(ast.Call(ast.Name("show"), [formula])):
                    self.conclusions.append(ast.get_source_segment(text, formula))

    def value(self, written):
        if isinstance(written, list):
            return [self.value(entry) for entry in written]
        if isinstance(written, dict):
            records = [r for r in self.declared.values() if hasattr(r, "_fields")]
            record = next(r for r in records if set(r._fields) == set(written))
            return record(**{name: self.value(inner) for name, inner in written.items()})
        return eval(exact(written), self.declared)

    def __call__(self, formula):
        return eval(exact(formula), self.names)

    def bears_out(self, written, value):
        if isinstance(written, dict):
            return all(self.bears_out(inner, getattr(value, f)) for f, inner in written.items())
        if isinstance(written, list):
            return len(written) == len(value) and all(map(self.bears_out, written, value))
        if "+/-" in written:
            middle, radius = map(Fraction, written.split(" +/- "))
            return abs(value - middle) <= radius
        return not sign(self.value(written), value)
