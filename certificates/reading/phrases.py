"""Read the words of probability and analysis, whose operands are not plain values."""

import ast
from dataclasses import replace
from typing import NoReturn, Protocol, Self

from certificates.language.sorts import BOOL, INT, REAL, ApproachSort, FunctionSort, Sort
from certificates.language.terms import Term, conjunction, make, variable
from certificates.reading.forms import Unreadable, chance, limiting, orders
from certificates.reading.forms.limiting import Infinity
from certificates.reading.scope import Scope, Word

_CURVE = FunctionSort((REAL,), REAL)
_USAGE = {
    "E": "E(X) or E(X, given=A)",
    "P": "P(X > 0) or P(X > 0, given=A)",
    "Var": "Var(X)",
    "Cov": "Cov(X, Y)",
    "integrable": "integrable(X)",
    "almost_surely": "almost_surely(X > 0 or Y > 0)",
    "independent": "independent(X, Y) or independent(X(i) for i in range(n))",
    "limit": "limit(f(x) for x in towards(a))",
    "eventually": "eventually(f(x) == O(x) for x in towards(infinity))",
    "converges": "converges(f(x) for x in towards(a)) or converges(sum(...))",
    "tends_to": "tends_to((f(x) for x in towards(a)), L) or tends_to(sum(...), L)",
    "integral": "integral(lambda x: f(x), a, b)",
    **{word: f"{word}(f(x) for x in every(Real) if x > 0)" for word in ("sup", "inf")},
    **{word: f"eventually(f(x) == {word}(x) for x in towards(infinity))" for word in orders.KINDS},
}


class Reader(Protocol):
    @property
    def scope(self) -> Scope: ...
    def within(self, scope: Scope) -> Self: ...
    def refuse(self, node: ast.expr, problem: str) -> NoReturn: ...
    def read(self, node: ast.expr, expected: Sort | None = None) -> Term: ...
    def curve(self, node: ast.expr, sort: FunctionSort) -> Term: ...
    def clause(self, target: ast.expr, over: ast.expr) -> tuple[Term, Term, Self]: ...


def infinity(node: ast.expr, scope: Scope) -> Infinity | None:
    """In a lone formula `infinity` is a variable, except where only the constant can stand."""
    match node:
        case ast.UnaryOp(ast.USub(), ast.Name() as name) if infinity(name, scope):
            return Infinity.MINUS
        case ast.Name(name):
            meaning = scope.look_up(node)
            is_typed = scope.undeclared and name not in scope.names and isinstance(meaning, Term)
            spelt = is_typed and meaning in [variable(s, REAL) for s in ("infinity", "oo", "∞")]
            return Infinity.PLUS if spelt or meaning == Word("infinity") else None
    return None


def phrase(reader: Reader, node: ast.Call, word: str) -> Term | None:
    """None if the word is not one of these."""
    if word not in _USAGE:
        return None
    term = _of_chance(reader, node, word) or (
        None if node.keywords else _of_limits(reader, node, word)
    )
    return term or reader.refuse(node, f"write {_USAGE[word]}")


def _of_chance(reader: Reader, node: ast.Call, word: str) -> Term | None:
    match word, node.args, node.keywords:
        case (("E" | "P"), [body], [] | [ast.keyword("given")] as keywords):
            given = reader.read(keywords[0].value, BOOL) if keywords else None
            if word == "P":
                return chance.probability(reader.read(body, BOOL), given)
            return chance.expectation(reader.read(body), given)
        case "Var", [body], []:
            return chance.variance(reader.read(body, REAL))
        case "Cov", [first, second], []:
            return chance.covariance(reader.read(first, REAL), reader.read(second, REAL))
        case "integrable", [body], []:
            return chance.integrable(reader.read(body))
        case "almost_surely", [body], []:
            return chance.almost_surely(reader.read(body, BOOL))
        case "independent", [ast.GeneratorExp(body, [ast.comprehension(x, over, [], 0)])], []:
            index, domain, inner = reader.clause(x, over)
            return chance.independent_family(index, domain, inner.read(body))
        case "independent", members, []:
            return chance.independent([reader.read(member) for member in members])
    return None


def _of_limits(reader: Reader, node: ast.Call, word: str) -> Term | None:
    match word, node.args:
        case "limit", [ast.GeneratorExp() as generator]:
            return _limit(reader, generator)
        case "converges", [limit]:
            return limiting.converges(_limit(reader, limit))
        case "tends_to", [limit, value]:
            return limiting.tends_to(_limit(reader, limit), _point(reader, value))
        case "eventually", [ast.GeneratorExp(body) as generator]:
            way, x, inner = _approach(reader, generator)
            symbols: orders.Symbols = {}
            formula = inner.within(replace(inner.scope, orders=symbols)).read(body, BOOL)
            return orders.eventually(way, x, formula, symbols)
        case _, [argument] if word in orders.KINDS and reader.scope.orders is not None:
            return orders.stand_in(reader.scope.orders, word, reader.read(argument, REAL))
        case "integral", [function, a, b]:
            ends = _point(reader, a), _point(reader, b)
            return limiting.integral(reader.curve(function, _CURVE), *ends)
        case (("sup" | "inf"), [ast.GeneratorExp(body, clauses)]):
            return _extremum(reader, "supremum" if word == "sup" else "infimum", body, clauses)
    return None


def _point(reader: Reader, node: ast.expr) -> Term | Infinity:
    return infinity(node, reader.scope) or reader.read(node, REAL)


def _limit(reader: Reader, node: ast.expr) -> Term:
    if not isinstance(node, ast.GeneratorExp):
        return reader.read(node, REAL)
    way, x, inner = _approach(reader, node)
    return limiting.along("limit", way, x, inner.read(node.elt, REAL))


def _approach(reader: Reader, node: ast.GeneratorExp) -> tuple[Term, Term, Reader]:
    way, scope = None, reader.scope
    match node.generators:
        case [ast.comprehension(ast.Name(name) as target, ast.Call(_, ends, []) as call, [], 0)]:
            match scope.word(call), ends:
                case "towards", [point]:
                    way = limiting.approach(_point(reader, point))
                case "towards", [point, kind] if (sort := scope.sort(kind)) in (INT, REAL):
                    way = limiting.approach(_point(reader, point), sort)
                case (("from_above" | "from_below") as side, [point]):
                    way = make(side, reader.read(point, REAL))
    if way is None or not isinstance(way.sort, ApproachSort):
        raise Unreadable(
            "expected one `for`, with no `if`, over towards(a), from_above(a), from_below(a), "
            "towards(infinity) or towards(infinity, int)"
        )
    x = variable(scope.source.spelling(name), way.sort.member)
    return way, x, reader.within(scope.bind(target, name, x))


def _extremum(reader: Reader, op: str, body: ast.expr, clauses: list[ast.comprehension]) -> Term:
    if not clauses:
        return reader.read(body, REAL)
    x, domain, inner = reader.clause(clauses[0].target, clauses[0].iter)
    condition = conjunction(inner.read(test, BOOL) for test in clauses[0].ifs)
    return limiting.extremum(op, x, domain, _extremum(inner, op, body, clauses[1:]), condition)
