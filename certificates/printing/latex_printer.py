"""Print terms, definitions and statements as LaTeX mathematics, for amsmath and for MathML."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from certificates.language.operators import OPERATORS
from certificates.language.sorts import (
    BOOL,
    INT,
    REAL,
    FunctionSort,
    RecordSort,
    Scalar,
    SequenceSort,
    Sort,
    TableSort,
)
from certificates.language.statements import Definition, Statement
from certificates.language.terms import ONE, ZERO, Term, instantiate, make, number, subterms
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
_FUNCTIONS = {name: op.spelling.latex[0] for name, op in OPERATORS.items() if op.spelling.latex}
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
    if re.fullmatch("[A-Za-z]", name):
        return name
    if (found := re.fullmatch(r"([^\W\d_]+)(?:_([A-Za-z])|_?(0|[1-9][0-9]*))", name)) and (
        re.fullmatch("[A-Za-z]", found[1]) or found[1] in _GREEK
    ):
        return f"{{{_name(found[1])}_{{{found[2] or found[3]}}}}}"
    return f"\\{font}{{{words(name)}}}"


def _bracketed(inside: str) -> str:
    return rf"\left({inside}\right)"


def _at(term: Term, level: int) -> str:
    printed, own = _print(term)
    return printed if own >= level else _bracketed(printed)


def _listed(terms: Iterable[Term]) -> str:
    return ", ".join(formula(term) if term.op == "lambda" else _at(term, _OR) for term in terms)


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
    # Side by side, 2 and 1/2 would be a mixed number, f and (x) an application, and d x a step.
    is_plain = a.op == "number" or not re.match(r"\{*\\left[(\[]", right)
    is_plain &= not re.match(r"\{*(\d|\\frac)", right) and not re.search(r"\b[d1]$", left)
    return left + (r" \, " if is_plain else r" \cdot ") + right, _BIG if is_big else _PRODUCT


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
            level = _BIG if _print(a)[1] == _BIG and a.op != "mul" else _POWER
            return f"-{_operand(a, level)}", min(level, _PRODUCT)
        case "mul", (a, b):
            return _product(a, b)
        case "div", (a, b):
            return rf"\frac{{{formula(a)}}}{{{formula(b)}}}", _POWER
        case "inv", (a,):
            return _print(make("div", ONE, a))
        case "floordiv", (a, b):
            return rf"\left\lfloor {_at(a, _POWER)} / {_at(b, _POWER)} \right\rfloor", _ATOM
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
            return _within(_at(element, _SUM), domain, is_index=False), _COMPARISON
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
            inside = _bracketed(formula(a)) if op == a.op == "abs" else formula(a)  # no norm
            return rf"\left{_FENCES[op][0]} {inside} \right{_FENCES[op][1]}"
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
            fields = ", ".join(rf"\mathit{{{words(name)}}} = {_at(v, _SUM)}" for name, v in pairs)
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


def _list(entries: Sequence[str]) -> str:
    """With one entry it needs a comma, to be told from a pair of brackets."""
    return rf"\left[{', '.join(entries)}{',' * (len(entries) == 1)}\right]"


def _matrix(shape: Sequence[int], entries: Sequence[Term]) -> str:
    if len(shape) == 1 or not entries:
        return _list([_at(entry, _OR) for entry in entries])
    width = len(entries) // shape[0]
    rows = [entries[i : i + width] for i in range(0, len(entries), width)]
    if len(shape) > 2:
        return _list([_matrix(shape[1:], row) for row in rows])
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
        return (
            rf"\frac{{d}}{{d{formula(point)}}} {_bracketed(formula(instantiate(function, point)))}"
        )
    return f"{_at(function, _ATOM)}^{{\\prime}}{_bracketed(formula(point))}"


def _within(element: str, domain: Term, is_index: bool = True) -> str:
    """Two inequalities say that the element is an integer only where it `is_index`."""
    match domain.op, domain.args:
        case "range", (start, stop) if is_index:
            return rf"{_at(start, _SUM)} \le {element} < {_at(stop, _SUM)}"
        case "range", _:
            return rf"{element} \in \left[{_listed(domain.args)}\right) \cap \mathbb{{Z}}"
        case "maps", _:
            return rf"{element} \in \mathrm{{maps}}{_bracketed(_listed(domain.args))}"
    return rf"{element} \in {_sort(domain.data)}"


def _fold(op: str, domain: Term, function: Term) -> tuple[str, int]:
    (index,), body = opened(function)
    is_index = (
        index.name in ("i", "j", "k", "l") and domain.op == "range" and bool(domain.args[1].free)
    )
    is_index &= all(part.op != "whole" for part in subterms(domain))
    where = _within(formula(index), domain, is_index or op in ("sum", "prod"))
    if op in ("all", "any"):
        sign = r"\forall" if op == "all" else r"\exists"
        return rf"{sign}\, {where} :\; {formula(body)}", _QUANTIFIED
    if op in ("choose", "counter"):
        condition = body if op == "choose" else make("not", body)
        return rf"\text{{some }} {where} \text{{ with }} {formula(condition)}", _QUANTIFIED
    neutral = {"sum": ZERO, "prod": ONE}.get(op)
    if body.op == "if" and body.args[2] is neutral and body.args[0].op != "truth":
        where, body = rf"{where} :\; {_at(body.args[0], _OR)}", body.args[1]
    # A reader would end the body before a later operator, and might end a product sooner.
    is_open = body.op == "mul" and (op == "prod" or _print(body)[1] == _BIG)
    return f"{_BIG_OPERATORS[op]}_{{{where}}} {_operand(body, _POWER if is_open else _BIG)}", _BIG


def _sort(sort: Sort) -> str:
    match sort:
        case TableSort(entry, rank):
            sizes = r" \times ".join([r"\bullet"] * rank)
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
    groups = groupby(variables, lambda v: v.sort)
    return r",\; ".join(rf"{_listed(group)} \in {_sort(sort)}" for sort, group in groups)


def _rows(rows: Iterable[tuple[str, str]]) -> str:
    body = " \\\\\n".join(rf"\text{{{label}}} & {content}" for label, content in rows)
    return f"\\begin{{array}}{{ll}}\n{body}\n\\end{{array}}"


def _abbreviation(quantity: Term) -> str:
    """Without its type 2^n would be read as a real, and an empty list as one of integers."""
    (value,) = quantity.args
    is_typed = any(t.op == "whole" or (t.op == "literal" and not t.args) for t in subterms(value))
    sort = rf" \in {_sort(value.sort)}" if is_typed else ""
    return (
        f"{formula(quantity)}{sort} := {_at(value, _SUM) if value.sort is BOOL else formula(value)}"
    )


def _spelt_apart(terms: Sequence[Term]) -> list[Term]:
    """The terms, with new names where two would print alike, as x1, x_1 and the entry x[1] do."""
    names: dict[str, bool] = {}
    for part in subterms(*terms):
        own = part.data if part.op == "lambda" else [part.data] if part.op == "variable" else []
        for name, sort in [(part.data, part.sort)] if part.op == "named" else own:
            names[name] = names.get(name, False) or not isinstance(sort, Scalar)
    tables = tuple(f"{{{_name(name)}_" for name, is_table in names.items() if is_table)
    new: dict[str, str] = {}
    for name in names:
        new[name] = name
        while _name(new[name]).startswith(tables) or any(
            _name(new[name]) == _name(taken) for old, taken in new.items() if old != name
        ):
            new[name] += "_"

    @cache
    def renamed(term: Term) -> Term:
        data = term.data
        match term.op:
            case "variable" | "named":
                data = new[data] if term.op == "named" else (new[term.name], term.sort)
            case "lambda":
                data = tuple((new[name], sort) for name, sort in data)
        return make(term.op, *map(renamed, term.args), data=data)

    return list(terms if all(old == name for old, name in new.items()) else map(renamed, terms))


def record(sort: RecordSort) -> str:
    fields = ", ".join(rf"\mathit{{{words(name)}}} \in {_sort(s)}" for name, s in sort.fields)
    return f"{_sort(sort)} := {_bracketed(fields)}"


def definition(defined: Definition) -> str:
    body, *others = _spelt_apart([defined.body, *defined.parameters, *defined.quantities])
    parameters, quantities = others[: len(defined.parameters)], others[len(defined.parameters) :]
    head = _name(defined.name, "mathrm") + _bracketed(_listed(parameters))
    value = _at(body, _SUM) if body.sort is BOOL else formula(body)
    rows = [("for", _declared(parameters))] if parameters else []
    rows.append(("define", rf"{head} \in {_sort(defined.result)} := {value}"))
    return _rows([*rows, *(("where", _abbreviation(quantity)) for quantity in quantities)])


def statement(stated: Statement) -> str:
    """One array, with a row for each declaration, named quantity, hypothesis and conclusion."""
    spelt = dict(zip(stated.terms, _spelt_apart(stated.terms), strict=True))
    parameters, witnesses, quantities, conclusions = (
        [spelt[term] for term in terms]
        for terms in (stated.parameters, stated.witnesses, stated.quantities, stated.conclusions)
    )
    late = [q for q in quantities if not q.free.isdisjoint(witnesses)]
    rows = [("for all", _declared(parameters))] if parameters else []
    rows += [("let", _abbreviation(q)) for q in quantities if q not in late]
    rows += [
        ("and" if i else "if", formula(spelt[h.term])) for i, h in enumerate(stated.hypotheses)
    ]
    if witnesses:
        rows.append(("there is", _declared(witnesses)))
        rows += [("where", _abbreviation(quantity)) for quantity in late]
    lead = "such that" if witnesses else "then" if stated.hypotheses else "we have"
    rows += [("and" if i else lead, formula(c)) for i, c in enumerate(conclusions)]
    return _rows(rows)
