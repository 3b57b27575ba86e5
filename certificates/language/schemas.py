"""Fill in a schema of the table of operators.

A schema is a Python expression. A call names an operator, or an operand that is a function.
`op(body for x in D)` is a binder, a lambda takes one real, and `a if is_int(b) else c`
is settled by the sort of b.
"""

import ast
from collections.abc import Mapping
from functools import cache

from certificates.language.operators import OPERATORS
from certificates.language.sorts import INT, OUTCOME, REAL, VECTOR, ApproachSort, DomainSort, Sort
from certificates.language.terms import (
    Term,
    bound,
    conjunction,
    instantiate,
    make,
    number,
    shift,
    truth,
)

SIGNS: Mapping[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}


def operands(term: Term) -> dict[str, Term]:
    """The term's operands, under the names that its operator's schemas use."""
    return dict(zip(OPERATORS[term.op].operands, term.args, strict=False))


def fill(schema: str, names: Mapping[str, Term]) -> Term:
    return _filled(_parsed(schema), names)


@cache
def _parsed(schema: str) -> ast.expr:
    return ast.parse(schema, mode="eval").body


def _filled(node: ast.expr, names: Mapping[str, Term]) -> Term:
    def each(*nodes: ast.expr) -> list[Term]:
        return [_filled(part, names) for part in nodes]

    match node:
        case ast.Name(name):
            return names[name]
        case ast.BinOp(a, sign, b):
            return make("pow" if isinstance(sign, ast.Pow) else SIGNS[type(sign)], *each(a, b))
        case ast.Constant(int(value)):
            return truth(value) if isinstance(value, bool) else number(value)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            return number(-value)
        case ast.UnaryOp(sign, a):
            return make("not" if isinstance(sign, ast.Not) else "neg", *each(a))
        case ast.Compare(first, signs, others):
            sides = each(first, *others)
            return conjunction(map(make, [SIGNS[type(s)] for s in signs], sides, sides[1:]))
        case ast.BoolOp(sign, parts):
            return make("and" if isinstance(sign, ast.And) else "or", *each(*parts))
        case ast.IfExp(ast.Call(ast.Name("is_int"), [a]), then, otherwise):
            return _filled(then if _filled(a, names).sort is INT else otherwise, names)
        case ast.IfExp(condition, then, otherwise):
            return make("if", *each(condition, then, otherwise))
        case ast.Subscript(table, index):
            return make("at", *each(table, index))
        case ast.Lambda(ast.arguments(args=[ast.arg(x)]), body):
            return _function(x, REAL, body, names)
        case ast.Call(ast.Name("every"), [ast.Name(sort)]):
            return make("every", data={str(s): s for s in (INT, REAL, OUTCOME, VECTOR)}[sort])
        case ast.Call(
            ast.Name(op), [ast.GeneratorExp(body, [ast.comprehension(ast.Name(x), over, [])])]
        ) if isinstance((domain := _filled(over, names)).sort, DomainSort | ApproachSort):
            return make(op, domain, _function(x, domain.sort.member, body, names))
        case ast.Call(ast.Name(name), arguments):
            values = each(*arguments)
            return instantiate(names[name], *values) if name in names else make(name, *values)
    raise ValueError(f"{ast.unparse(node)} cannot stand in a schema")


def _function(x: str, sort: Sort, body: ast.expr, names: Mapping[str, Term]) -> Term:
    inner = {name: shift(term, 1) for name, term in names.items()} | {x: bound(0, sort)}
    return make("lambda", _filled(body, inner), data=((x, sort),))
