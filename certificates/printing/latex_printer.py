"""Print terms, definitions and statements as LaTeX mathematics, for amsmath and for MathML."""

import re
from collections.abc import Iterable, Sequence

from certificates.language.sorts import (
    BOOL,
    INT,
    REAL,
    FunctionSort,
    RecordSort,
    SequenceSort,
    Sort,
    TableSort,
)
from certificates.language.statements import Definition, Statement
from certificates.language.terms import ONE, ZERO, Term, instantiate, make, number
from certificates.printing.printer import RELATIONS, is_chain, opened, text

# A big operator reaches to the end of its product, so it binds less tightly than one.
_QUANTIFIED, _OR, _AND, _NOT, _COMPARISON, _SUM, _BIG, _PRODUCT, _POWER, _ATOM = range(10)
_RELATIONS = {"lt": "<", "le": r"\le", "gt": ">", "ge": r"\ge", "eq": "=", "ne": r"\ne"}
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
).split()
_GREEK = {name: f"\\{name}" for name in _GREEK_NAMES}
_GREEK |= dict(zip("αβγδϵζηθικλμνξρστυφχψωΓΔΘΛΞΠΣΦΨΩ", list(_GREEK.values()), strict=True))
_GREEK |= {"ε": r"\varepsilon", "eps": r"\varepsilon", "lam": r"\lambda"}
_FUNCTIONS = {name: f"\\{name}" for name in "exp log tanh sinh cosh min max".split()}
_FUNCTIONS["normal_cdf"] = r"\Phi"
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_BIG_OPERATORS = {"sum": r"\sum", "prod": r"\prod", "maximum": r"\max", "minimum": r"\min"}
_ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}


def formula(term: Term) -> str:
    return _at(term, _QUANTIFIED)


def words(prose: str) -> str:
    """Prose in which nothing is a command."""
    return "".join(_ESCAPES.get(letter, letter) for letter in prose)


def _name(name: str, font: str = "mathit") -> str:
    if name in _GREEK:
        return f"{{{_GREEK[name]}}}"
    if len(name) == 1 and name != "_":
        return name
    if (found := re.fullmatch(r"([^\W\d_]+)(?:_([^\W\d_])|_?(\d+))", name)) and (
        len(found[1]) == 1 or found[1] in _GREEK
    ):
        return f"{{{_name(found[1])}_{{{found[2] or found[3]}}}}}"
    return f"\\{font}{{{words(name)}}}"


def _bracketed(inside: str) -> str:
    return rf"\left({inside}\right)"


def _at(term: Term, level: int) -> str:
    printed, own = _print(term)
    return printed if own >= level else _bracketed(printed)


def _listed(terms: Iterable[Term]) -> str:
    return ", ".join(map(formula, terms))


def _chain(parts: Sequence[Term]) -> str:
    links = "".join(f" {_RELATIONS[part.op]} {_at(part.args[1], _SUM)}" for part in parts)
    return _at(parts[0].args[0], _SUM) + links


def _operand(term: Term, level: int) -> str:
    """What follows a sign, and so may not begin with one."""
    printed = _at(term, level)
    return _bracketed(printed) if printed.startswith("-") else printed


def _product(a: Term, b: Term) -> tuple[str, int]:
    is_big = _print(b)[1] == _BIG
    left, right = _at(a, _PRODUCT), _operand(b, _BIG if is_big else _POWER)
    # Side by side, 2 and 1/2 would be a mixed number, and f and (x) an application.
    is_plain = a.op == "number" or not right.startswith(r"\left(")
    sign = r" \, " if is_plain and not re.match(r"\{*(\d|\\frac)", right) else r" \cdot "
    return left + sign + right, _BIG if is_big else _PRODUCT


def _print(term: Term) -> tuple[str, int]:
    match term.op, term.args:
        case "number", _ if term.data < 0:
            return f"-{formula(number(-term.data))}", _PRODUCT
        case "number", _ if "/" in text(term):
            return rf"\frac{{{term.data.numerator}}}{{{term.data.denominator}}}", _POWER
        case (("checked" | "clip" | "whole"), (inner,)):
            return _print(inner)
        case (("add" | "sub"), (a, b)):
            return f"{_at(a, _SUM)} {'+' if term.op == 'add' else '-'} {_operand(b, _BIG)}", _SUM
        case "neg", (a,):
            return f"-{_operand(a, _BIG)}", _BIG if _print(a)[1] == _BIG else _PRODUCT
        case "mul", (a, b):
            return _product(a, b)
        case "div", (a, b):
            return rf"\frac{{{formula(a)}}}{{{formula(b)}}}", _POWER
        case "inv", (a,):
            return _print(make("div", ONE, a))
        case "floordiv", (a, b):
            return _print(make("floor", make("div", a, b)))
        case "mod", (a, b):
            return _bracketed(rf"{_at(a, _POWER)} \bmod {_at(b, _POWER)}"), _ATOM
        case (("pow" | "real_pow"), (a, b)):
            return f"{{{_at(a, _ATOM)}}}^{{{formula(b)}}}", _POWER
        case "factorial", (a,):
            return f"{_at(a, _ATOM)}!", _POWER
        case "eq", (a, b) if a.sort is BOOL:
            return rf"{_at(a, _OR)} \iff {_at(b, _OR)}", _QUANTIFIED
        case op, _ if op in RELATIONS:
            return _chain([term]), _COMPARISON
        case "and", parts if parts and is_chain(parts) and parts[0].args[0].sort is not BOOL:
            return _chain(parts), _COMPARISON
        case (("and" | "or"), parts):
            sign, level = (r" \land ", _AND) if term.op == "and" else (r" \lor ", _OR)
            return sign.join(_at(part, _NOT) for part in parts), level
        case "not", (a,):
            return rf"\lnot {_at(a, _ATOM)}", _NOT
        case "implies", (a, b):
            return rf"{_at(a, _OR)} \implies {_at(b, _OR)}", _QUANTIFIED
        case "member", (element, domain):
            return _within(_at(element, _SUM), domain), _COMPARISON
        case "has_shape", (table, *sizes):
            shape = _bracketed(_listed(sizes))
            return rf"\mathrm{{shape}}{_bracketed(formula(table))} = {shape}", _COMPARISON
        case "lambda", _:
            parameters, body = opened(term)
            head = _listed(parameters) if len(parameters) == 1 else _bracketed(_listed(parameters))
            return rf"{head} \mapsto {formula(body)}", _QUANTIFIED
        case "if", _:
            return _cases(term), _QUANTIFIED
        case "derivative", (function, point):
            return _derivative(function, point), _BIG
        case op, (domain, function) if op in (*_BIG_OPERATORS, "all", "any", "choose", "counter"):
            return _fold(op, domain, function)
    return _atom(term), _ATOM


def _atom(term: Term) -> str:
    match term.op, term.args:
        case "number", _:
            return text(term)
        case "truth", _:
            return rf"\mathrm{{{str(term.data).lower()}}}"
        case "variable", _:
            return _name(term.name)
        case "named", _:
            return _name(term.data)
        case "pi", _:
            return r"{\pi}"
        case "sqrt", (a,):
            return rf"\sqrt{{{formula(a)}}}"
        case "comb", (n, k):
            return rf"\binom{{{formula(n)}}}{{{formula(k)}}}"
        case "log_base", (a, base):
            return rf"\log_{{{formula(base)}}}{_bracketed(formula(a))}"
        case op, (a,) if op in _FENCES:
            return rf"\left{_FENCES[op][0]} {formula(a)} \right{_FENCES[op][1]}"
        case "call", arguments:
            return _name(term.data.name, "mathrm") + _bracketed(_listed(arguments))
        case "apply", (function, *arguments):
            return _at(function, _ATOM) + _bracketed(_listed(arguments))
        case (("at" | "read"), (table, *indices)):
            while table.op == "at":
                table, indices = table.args[0], [table.args[1], *indices]
            return f"{{{_at(table, _ATOM)}}}_{{{_listed(indices)}}}"
        case "size", (table,):
            head = rf"\mathrm{{shape}}_{{{term.data}}}" if term.data else r"\mathrm{len}"
            return head + _bracketed(formula(table))
        case "field", (owner,):
            return rf"{_at(owner, _ATOM)}.\mathrm{{{words(term.data)}}}"
        case "record", values:
            pairs = zip(dict(term.data.fields), values, strict=True)
            fields = ", ".join(rf"\mathrm{{{words(name)}}} = {formula(v)}" for name, v in pairs)
            return _name(term.data.name, "mathrm") + _bracketed(fields)
        case "literal", entries:
            return _matrix(term.data[0], entries)
        case "sequence", entries:
            return _bracketed(", ".join([*map(formula, entries), r"0, \dots"]))
        case "tabulate", (*sizes, entry):
            indices, body = opened(entry)
            ranges = (make("range", ZERO, size) for size in sizes)
            where = r",\; ".join(map(_within, map(formula, indices), ranges))
            return rf"{{\left[{formula(body)}\right]}}_{{{where}}}"
    head = _FUNCTIONS.get(term.op) or _name(term.op, "mathrm")
    return head + _bracketed(_listed(term.args))


def _matrix(shape: Sequence[int], entries: Sequence[Term]) -> str:
    if len(shape) == 1 or not entries:
        return rf"\left[{_listed(entries)}\right]"
    width = len(entries) // shape[0]
    rows = [entries[i : i + width] for i in range(0, len(entries), width)]
    if len(shape) > 2:
        return rf"\left[{', '.join(_matrix(shape[1:], row) for row in rows)}\right]"
    body = r" \\ ".join(" & ".join(map(formula, row)) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def _cases(term: Term) -> str:
    rows = []
    while term.op == "if":
        condition, value, term = term.args
        rows.append(rf"{formula(value)} & \text{{if }} {formula(condition)}")
    body = r" \\ ".join([*rows, rf"{formula(term)} & \text{{otherwise}}"])
    return rf"\begin{{cases}} {body} \end{{cases}}"


def _derivative(function: Term, point: Term) -> str:
    if point.op == "variable" and point not in function.free:
        return rf"\frac{{d}}{{d{formula(point)}}} {_at(instantiate(function, point), _ATOM)}"
    return f"{_at(function, _ATOM)}^{{\\prime}}{_bracketed(formula(point))}"


def _within(element: str, domain: Term) -> str:
    match domain.op, domain.args:
        case "range", (start, stop):
            return rf"{_at(start, _SUM)} \le {element} < {_at(stop, _SUM)}"
        case "maps", _:
            return rf"{element} \in \mathrm{{maps}}{_bracketed(_listed(domain.args))}"
    return rf"{element} \in {_sort(domain.data)}"


def _fold(op: str, domain: Term, function: Term) -> tuple[str, int]:
    (index,), body = opened(function)
    where = _within(formula(index), domain)
    if op in ("all", "any"):
        sign = r"\forall" if op == "all" else r"\exists"
        return rf"{sign}\, {where} :\; {formula(body)}", _QUANTIFIED
    if op in ("choose", "counter"):
        condition = body if op == "choose" else make("not", body)
        return rf"\text{{some }} {where} \text{{ with }} {formula(condition)}", _QUANTIFIED
    if body.op == "if" and body.args[2] is {"sum": ZERO, "prod": ONE}.get(op):
        where, body = rf"{where},\; {formula(body.args[0])}", body.args[1]
    return f"{_BIG_OPERATORS[op]}_{{{where}}} {_operand(body, _BIG)}", _BIG


def _sort(sort: Sort) -> str:
    match sort:
        case TableSort(entry, rank):
            sizes = r" \times ".join([r"\ast"] * rank)
            return f"{{{_sort(entry)}}}^{{{sizes}}}"
        case SequenceSort():
            return r"\mathbb{R}^{\mathbb{N}}"
        case RecordSort(name):
            return _name(name, "mathrm")
        case FunctionSort(parameters, result):
            inputs = r" \times ".join(map(_sort, parameters))
            return _bracketed(rf"{inputs} \to {_sort(result)}")
    if sort in (INT, REAL):
        return r"\mathbb{Z}" if sort is INT else r"\mathbb{R}"
    return r"\left\{\mathrm{true}, \mathrm{false}\right\}"


def _declared(variables: Sequence[Term]) -> str:
    sorts = dict.fromkeys(v.sort for v in variables)
    groups = (rf"{_listed(v for v in variables if v.sort == s)} \in {_sort(s)}" for s in sorts)
    return r",\; ".join(groups)


def _rows(rows: Iterable[tuple[str, str]]) -> str:
    body = " \\\\\n".join(rf"\text{{{label}}} & {content}" for label, content in rows)
    return f"\\begin{{array}}{{ll}}\n{body}\n\\end{{array}}"


def _abbreviation(quantity: Term) -> str:
    return f"{formula(quantity)} := {formula(quantity.args[0])}"


def record(sort: RecordSort) -> str:
    fields = ", ".join(rf"\mathrm{{{words(name)}}} \in {_sort(s)}" for name, s in sort.fields)
    return f"{_sort(sort)} := {_bracketed(fields)}"


def definition(defined: Definition) -> str:
    head = _name(defined.name, "mathrm") + _bracketed(_listed(defined.parameters))
    equation = f"{head} := {formula(defined.body)}"
    if not defined.quantities:
        return equation
    return _rows([("let", equation), *(("where", _abbreviation(q)) for q in defined.quantities)])


def statement(stated: Statement) -> str:
    """One array, with a row for each declaration, named quantity, hypothesis and conclusion."""
    late = [q for q in stated.quantities if not q.free.isdisjoint(stated.witnesses)]
    rows = [("for all", _declared(stated.parameters))] if stated.parameters else []
    rows += [("let", _abbreviation(q)) for q in stated.quantities if q not in late]
    rows += [("and" if i else "if", formula(h.term)) for i, h in enumerate(stated.hypotheses)]
    if stated.witnesses:
        rows.append(("there is", _declared(stated.witnesses)))
        rows += [("where", _abbreviation(quantity)) for quantity in late]
    lead = "such that" if stated.witnesses else "then" if stated.hypotheses else "we have"
    rows += [("and" if i else lead, formula(c)) for i, c in enumerate(stated.conclusions)]
    return _rows(rows)
