"""Print terms as LaTeX mathematics, for amsmath and for MathML."""

import re
from collections.abc import Iterable, Sequence

from certificates.language.operators import OPERATORS
from certificates.language.sorts import (
    BOOL,
    INT,
    OUTCOME,
    ApproachSort,
    Space,
)
from certificates.language.terms import ONE, TRUE, ZERO, Term, instantiate, make, number, subterms
from certificates.printing.latex_names import sort_name, spelt_name, words
from certificates.printing.printer import RELATIONS, is_chain, opened, text, word_for

# A big operator reaches to the end of its product, so it binds less tightly than one.
_QUANTIFIED, _OR, _AND, _NOT, _COMPARISON, _SUM, _BIG, _PRODUCT, _POWER, _ATOM = range(10)
_RELATIONS = {"lt": "<", "le": r"\le", "gt": ">", "ge": r"\ge", "eq": "=", "ne": r"\ne"}
_FUNCTIONS = {name: op.spelling.latex[0] for name, op in OPERATORS.items() if op.spelling.latex}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor", r"\rfloor"), "ceil": (r"\lceil", r"\rceil")}
_BIG_OPERATORS = {"sum": r"\sum", "prod": r"\prod", "maximum": r"\max", "minimum": r"\min"}
_FENCES |= {"norm": (r"\|", r"\|")}
_BIG_OPERATORS |= {"total": r"\sum"}
_SIGNS = {"add": "+", "plus": "+", "sub": "-", "minus": "-"}
_PRODUCTS = "mul", "scale", "act", "compose"
_CONSTANTS = {
    "pi": r"{\pi}",
    "identity": r"\mathrm{Id}",
    "zero_vector": r"\vec{0}",
    "zero_matrix": "0",
}
_AVERAGES = {"E": r"\mathbb{E}", "P": r"\mathbb{P}", "Var": r"\mathrm{Var}", "Cov": r"\mathrm{Cov}"}
_ARROWS = {"towards": r"\to", "from_above": r"\downarrow", "from_below": r"\uparrow"}
_ARROWS |= dict.fromkeys(("upward", "counting_up"), r"\to \infty")
_ARROWS |= dict.fromkeys(("downward", "counting_down"), r"\to -\infty")


def formula(term: Term) -> str:
    return _at(term, _QUANTIFIED)


def side(term: Term) -> str:
    """As it stands after :=."""
    return _at(term, _SUM) if term.sort is BOOL else formula(term)


def bracketed(inside: str) -> str:
    return rf"\left({inside}\right)"


def _at(term: Term, level: int) -> str:
    printed, own = _print(term)
    return printed if own >= level else bracketed(printed)


def listed(terms: Iterable[Term]) -> str:
    written = (term for term in terms if term.sort is not OUTCOME)
    return ", ".join(formula(term) if _is_mapping(term) else _at(term, _OR) for term in written)


def _is_mapping(term: Term) -> bool:
    return term.op == "lambda" and term.data[0][1] is not OUTCOME


def _chain(parts: Sequence[Term]) -> str:
    links = "".join(f" {_RELATIONS[part.op]} {_at(part.args[1], _SUM)}" for part in parts)
    return _at(parts[0].args[0], _SUM) + links


def _operand(term: Term, level: int) -> str:
    """What follows a sign, and so may not begin with one."""
    printed = _at(term, level)
    return bracketed(printed) if printed.startswith("-") else printed


def _product(a: Term, b: Term) -> tuple[str, int]:
    is_big = _print(b)[1] == _BIG and b.op not in _PRODUCTS
    left, right = _at(a, _PRODUCT), _operand(b, _BIG if is_big else _POWER)
    # Side by side, 2 and 1/2 would be a mixed number, f and (x) an application, and d x a step.
    is_plain = a.op == "number" or not re.match(r"\{*\\left[(\[]", right)
    is_plain &= not re.match(r"\{*(\d|\\frac)", right) and not re.search(
        r"\b[d01]$|\\mathrm\{Id\}$", left
    )
    return left + (r" \, " if is_plain else r" \cdot ") + right, _BIG if is_big else _PRODUCT


def _print(term: Term) -> tuple[str, int]:
    match term.op, term.args:
        case "number", _ if term.data < 0:
            return f"-{formula(number(-term.data))}", _PRODUCT
        case "number", _ if "/" in text(term):
            return rf"\frac{{{term.data.numerator}}}{{{term.data.denominator}}}", _POWER
        case (("checked" | "clip" | "whole" | "sequence_of"), (inner,)):
            return _print(inner)
        case "apply", (function, Term(sort=Space.OUTCOME)):
            return _print(function)
        case op, (a, b) if op in _SIGNS:
            return f"{_at(a, _SUM)} {_SIGNS[op]} {_operand(b, _BIG)}", _SUM
        case (("neg" | "opposite"), (a,)):
            level = _BIG if _print(a)[1] == _BIG and a.op not in _PRODUCTS else _POWER
            return f"-{_operand(a, level)}", min(level, _PRODUCT)
        case op, (a, b) if op in _PRODUCTS:
            return _product(a, b)
        case "transpose", (a,):
            return rf"{{{_at(a, _ATOM)}}}^{{\top}}", _POWER
        case (("div" | "shrink"), (a, b)):
            return rf"\frac{{{formula(a)}}}{{{formula(b)}}}", _POWER
        case "inv", (a,):
            return _print(make("div", ONE, a))
        case "floordiv", (a, b):
            return rf"\left\lfloor {_at(a, _POWER)} / {_at(b, _POWER)} \right\rfloor", _ATOM
        case "mod", (a, b):
            return bracketed(rf"{_at(a, _POWER)} \bmod {_at(b, _POWER)}"), _ATOM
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
            shape = bracketed(listed(sizes))
            return rf"\mathrm{{shape}}{bracketed(formula(table))} = {shape}", _COMPARISON
        case "lambda", _:
            parameters, body = opened(term)
            if not (parameters := [p for p in parameters if p.sort is not OUTCOME]):
                return _print(body)
            head = listed(parameters) if len(parameters) == 1 else bracketed(listed(parameters))
            return rf"{head} \mapsto {formula(body)}", _QUANTIFIED
        case "if", _:
            return _cases(term), _QUANTIFIED
        case "derivative", (function, point):
            return _derivative(function, point), _BIG
        case _, (Term("every", _, Space.OUTCOME), *functions):
            return _of_chance(term.op, [opened(function)[1] for function in functions])
        case "independent", (domain, family):
            return rf"{_members(domain, family)} \text{{ independent}}", _QUANTIFIED
        case _, (Term(sort=ApproachSort()), Term("lambda"), *_):
            return _of_limits(term)
        case "integral", (Term("lambda") as function, a, b):
            return _integral(function, formula(a), formula(b)), _BIG
        case "has_integral", (Term("lambda") as function, a, b):
            return rf"{_integral(function, formula(a), formula(b))} \text{{ exists}}", _QUANTIFIED
        case (("supremum" | "infimum"), (domain, condition, function)):
            (x,), body = opened(function, [condition])
            where, test = _within(formula(x), domain, is_index=False), instantiate(condition, x)
            where += "" if test is TRUE else rf" :\; {_at(test, _OR)}"
            return rf"\{term.op[:3]}_{{{where}}} {_covered(body)}", _BIG
        case op, (domain, function) if op in (*_BIG_OPERATORS, "all", "any", "choose", "counter"):
            return _fold(op, domain, function)
    return _atom(term), _ATOM


def _of_chance(op: str, bodies: Sequence[Term]) -> tuple[str, int]:
    if op in ("all", "integrable"):
        word = "a.s." if op == "all" else op
        return rf"{_at(bodies[0], _OR)} \text{{ {word}}}", _QUANTIFIED
    inside = (r" \mid " if op.endswith("_given") else ", ").join(_at(b, _OR) for b in bodies)
    return rf"{_AVERAGES[word_for(op)]}\left[{inside}\right]", _ATOM


def _members(domain: Term, family: Term) -> str:
    (index, _), member = opened(family)
    if index.name.isidentifier():
        return f"{bracketed(formula(member))}_{{{_within(formula(index), domain)}}}"
    members: list[Term] = []
    while index in member.free:
        members, member = [*members, member.args[1]], member.args[2]
    return ", ".join(_at(one, _SUM) for one in (*members, member))


def _approach(x: Term, way: Term) -> str:
    """Its set is named wherever custom would take the letter for the other kind of number."""
    is_plain = x.name in (("n", "m", "k") if x.sort is INT else "x y z t s u v h".split())
    letter = formula(x) if is_plain or way.args else rf"{sort_name(x.sort)} \ni {formula(x)}"
    return f"{letter} {_ARROWS[way.op]} {''.join(_at(end, _SUM) for end in way.args)}".strip()


def _integral(function: Term, low: str, high: str) -> str:
    (x,), body = opened(function)
    return rf"\int_{{{low}}}^{{{high}}} {_at(body, _BIG)} \, \mathrm{{d}}{formula(x)}"


def _limit(way: Term, function: Term) -> str:
    """A series or an improper integral is a limit in a variable that has no name."""
    (x,), body = opened(function)
    if not x.name.isidentifier() and sum(x in part.free for part in body.args) == 1:
        match body:
            case Term("sum" | "prod", (Term("range", (start, stop)), terms)) if stop is x:
                (k,), term = opened(terms, [start])
                head = rf"\{body.op}_{{{formula(k)} = {_at(start, _SUM)}}}^{{\infty}}"
                return f"{head} {_covered(term, body.op)}"
            case Term("integral", (inner, a, b)) if x in (a, b):
                ends = (r"-\infty", formula(b)) if a is x else (formula(a), r"\infty")
                return _integral(inner, *ends)
    (x,), body = _with_name(function)
    return rf"\lim_{{{_approach(x, way)}}} {_covered(body)}"


def _with_name(function: Term, beside: Sequence[Term] = ()) -> tuple[list[Term], Term]:
    ((name, sort),) = function.data
    name = name if name.isidentifier() else "m" if sort is INT else "s"
    return opened(make("lambda", *function.args, data=((name, sort),)), beside)


def _of_limits(term: Term) -> tuple[str, int]:
    way, function, *rest = term.args
    match term.op:
        case "limit":
            return _limit(way, function), _BIG
        case "converges":
            return rf"{_limit(way, function)} \text{{ exists}}", _QUANTIFIED
        case "grows" if function.args[0].op == "neg":
            opposite = make("lambda", *function.args[0].args, data=function.data)
            return rf"{_limit(way, opposite)} = -\infty", _COMPARISON
        case "grows":
            return rf"{_limit(way, function)} = \infty", _COMPARISON
    (x,), body = _with_name(function, [way, *rest])
    if term.op == "eventually":
        said = _at(body, _OR)
    elif term.op == "tends_to":
        said = rf"{_at(body, _SUM)} \to {_at(rest[0], _SUM)}"
    else:
        order = r"\mathcal{O}" if term.op == "big_o" else r"\mathrm{o}"
        said = f"{_at(body, _SUM)} = {order}{bracketed(formula(instantiate(rest[0], x)))}"
    return rf"{said} \text{{ as }} {_approach(x, way)}", _QUANTIFIED


def _atom(term: Term) -> str:
    match term.op, term.args:
        case "number", _:
            return text(term)
        case "truth", _:
            return rf"\mathrm{{{str(term.data).lower()}}}"
        case "variable", _ if term.sort is OUTCOME:
            return r"\omega"
        case "variable", _:
            return spelt_name(term.name)
        case "named", _:
            return spelt_name(term.data)
        case op, () if op in _CONSTANTS:
            return _CONSTANTS[op]
        case "indicator", (a,):
            return rf"\mathbf{{1}}\left[{_at(a, _OR)}\right]"
        case "inner", pair:
            return rf"\left\langle {listed(pair)} \right\rangle"
        case "outer", (a, b):
            return bracketed(rf"{_at(a, _POWER)} \, {{{_at(b, _ATOM)}}}^{{\top}}")
        case "sqrt", (a,):
            return rf"\sqrt{{{formula(a)}}}"
        case "comb", (n, k):
            return rf"\binom{{{formula(n)}}}{{{formula(k)}}}"
        case "log_base", (a, base):
            return rf"\log_{{{formula(base)}}}{bracketed(formula(a))}"
        case op, (a,) if op in _FENCES:
            inside = bracketed(formula(a)) if op == a.op == "abs" else formula(a)  # no norm
            return rf"\left{_FENCES[op][0]} {inside} \right{_FENCES[op][1]}"
        case "call", arguments:
            return spelt_name(term.data.name, "mathrm") + bracketed(listed(arguments))
        case "apply", (function, *arguments):
            return _at(function, _ATOM) + bracketed(listed(arguments))
        case (("at" | "read"), (table, *indices)):
            while table.op == "at":
                table, indices = table.args[0], [table.args[1], *indices]
            return f"{{{_at(table, _ATOM)}}}_{{{listed(indices)}}}"
        case "size", (table,):
            head = rf"\mathrm{{shape}}_{{{term.data}}}" if term.data else r"\mathrm{len}"
            return head + bracketed(formula(table))
        case "field", (owner,):
            return rf"{_at(owner, _ATOM)}.\mathrm{{{words(term.data)}}}"
        case "record", values:
            pairs = zip(dict(term.data.fields), values, strict=True)
            fields = ", ".join(rf"\mathit{{{words(name)}}} = {_at(v, _SUM)}" for name, v in pairs)
            return spelt_name(term.data.name, "mathrm") + bracketed(fields)
        case "literal", entries:
            return _matrix(term.data[0], entries)
        case "sequence", entries:
            return bracketed(", ".join([*map(formula, entries), r"0, \dots"]))
        case "tabulate", (*sizes, entry):
            indices, body = opened(entry)
            ranges = (make("range", ZERO, size) for size in sizes)
            where = r",\; ".join(map(_within, map(formula, indices), ranges))
            return rf"{{\left[{formula(body)}\right]}}_{{{where}}}"
    head = _FUNCTIONS.get(term.op) or spelt_name(term.op, "mathrm")
    return head + bracketed(listed(term.args))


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
            rf"\frac{{d}}{{d{formula(point)}}} {bracketed(formula(instantiate(function, point)))}"
        )
    return f"{_at(function, _ATOM)}^{{\\prime}}{bracketed(formula(point))}"


def _within(element: str, domain: Term, is_index: bool = True) -> str:
    """Two inequalities say that the element is an integer only where it `is_index`."""
    match domain.op, domain.args:
        case "range", (start, stop) if is_index:
            return rf"{_at(start, _SUM)} \le {element} < {_at(stop, _SUM)}"
        case "range", _:
            return rf"{element} \in \left[{listed(domain.args)}\right) \cap \mathbb{{Z}}"
        case "maps", _:
            return rf"{element} \in \mathrm{{maps}}{bracketed(listed(domain.args))}"
    return rf"{element} \in {sort_name(domain.data)}"


def _fold(op: str, domain: Term, function: Term) -> tuple[str, int]:
    (index,), body = opened(function)
    is_index = (
        index.name in ("i", "j", "k", "l") and domain.op == "range" and bool(domain.args[1].free)
    )
    is_index &= all(part.op != "whole" for part in subterms(domain))
    where = _within(formula(index), domain, is_index or op in ("sum", "total", "prod"))
    if op in ("all", "any"):
        sign = r"\forall" if op == "all" else r"\exists"
        return rf"{sign}\, {where} :\; {formula(body)}", _QUANTIFIED
    if op in ("choose", "counter"):
        condition = body if op == "choose" else make("not", body)
        return rf"\text{{some }} {where} \text{{ with }} {formula(condition)}", _QUANTIFIED
    neutral = {"sum": ZERO, "prod": ONE}.get(op)
    if body.op == "if" and body.args[2] is neutral and body.args[0].op != "truth":
        where, body = rf"{where} :\; {_at(body.args[0], _OR)}", body.args[1]
    return f"{_BIG_OPERATORS[op]}_{{{where}}} {_covered(body, op)}", _BIG


def _covered(body: Term, op: str = "") -> str:
    """A reader would end the body before a later operator, and might end a product sooner."""
    is_open = body.op in _PRODUCTS and (op == "prod" or _print(body)[1] == _BIG)
    return _operand(body, _POWER if is_open else _BIG)
