"""Statements and definitions as a mathematician says them: let, suppose, then there is.

Each part with a symbol of its own is written out, and handed to the notation's printer as a name.
So that printer still places the brackets, and an operator that is not listed here keeps its name.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from certificates.language.sorts import (
    BOOL,
    INT,
    OUTCOME,
    REAL,
    FunctionSort,
    RecordSort,
    Sort,
    TableSort,
)
from certificates.language.statements import Definition, Statement
from certificates.language.terms import ONE, ZERO, Term, instantiate, make, substitute, variable
from certificates.printing.printer import opened, text
from certificates.reading.forms.chance import OUTCOMES
from certificates.reading.forms.limiting import ENDLESS

_SIGNS = {"<=": "≤", ">=": "≥", "==": "=", "!=": "≠", "**": "^", "*": "·"}
_SIGNS |= {"**2": "²", "**3": "³"}
_SIGN = re.compile(r"\*\*[23](?![\d.])|\*\*|\*|[<>=!]=")
_SETS: dict[Sort, str] = {REAL: "ℝ", INT: "ℤ", BOOL: "Bool"}
_FENCES = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉", "norm": "‖‖"}
_FOLDS = {"sum": "Σ", "prod": "Π", "maximum": "max", "minimum": "min"}
_NEUTRAL = {"sum": ZERO, "prod": ONE}
_QUANTIFIERS = {"all": "for all", "any": "for some"}
_ENDS = {"towards": "{}", "from_above": "{} from above", "from_below": "{} from below"}
_ENDS |= {"upward": "∞", "counting_up": "∞", "downward": "-∞", "counting_down": "-∞"}
_TENDENCIES = {
    "eventually": "{} eventually",
    "converges": "{} converges",
    "tends_to": "{} → {}",
    "grows": "{} → ∞",
    "big_o": "{} = O({})",
    "little_o": "{} = o({})",
}


def formula(term: Term) -> str:
    return _sentence(term) or _SIGN.sub(lambda sign: _SIGNS[sign[0]], text(_spelt(term)))


def _spelt(term: Term, is_base: bool = False) -> Term:
    written = f"({said})" if (said := _sentence(term)) else _symbol(term)
    if written:
        is_open = is_base and term.op in ("sqrt", "limit", "integral", *_FOLDS)
        return variable(f"({written})" if is_open else written, term.sort)
    if term.op == "named" or not term.args or any(arg.op == "lambda" for arg in term.args):
        return term
    parts = [_spelt(arg, term.op in ("pow", "real_pow")) for arg in term.args]
    if term.op in ("mul", "div") and parts[0].op == "div":  # a/b·c could be taken for a/(b·c)
        parts[0] = variable(f"({formula(parts[0])})", parts[0].sort)
    return make(term.op, *parts, data=term.data)


def _sentence(term: Term) -> str | None:
    """Words that reach as far to the right as they can."""
    match term.op, term.args:
        case "all", (domain, Term("lambda") as function) if domain is OUTCOMES:
            return f"{formula(_spelt(opened(function)[1]))} almost surely"
        case op, (way, Term("lambda") as function, *aim) if op in _TENDENCIES:
            return _tendency(op, way, function, *aim)
        case op, (_, Term("lambda")) if op in _QUANTIFIERS:
            ranges = []
            while term.op == op and term.args[1].op == "lambda" and term.args[0] is not OUTCOMES:
                domain, ((index,), term) = term.args[0], opened(term.args[1], [term.args[0]])
                ranges.append(_within(index, domain))
            return f"{_QUANTIFIERS[op]} {', '.join(ranges)}: {formula(term)}"
        case "implies", (condition, consequence):
            return f"if {formula(_spelt(condition))}, then {formula(consequence)}"
        case "member", (element, domain):
            return _within(element, domain)
    return None


def _approaching(way: Term, function: Term) -> tuple[str, Term]:
    """The words "x → a", and the body. A series or an endless integral needs no such words."""
    (x,), body = opened(function, [way])
    end = _ENDS[way.op].format(*map(formula, way.args))
    if function.data[0][0] == ENDLESS:
        return "", substitute(body, {x: variable(end, x.sort)})
    return f"{x.name} → {end}" + (" in ℤ" if x.sort is INT else ""), body


def _tendency(op: str, way: Term, function: Term, *aim: Term) -> str:
    approach, body = _approaching(way, function)
    if op in ("big_o", "little_o"):
        aim = (instantiate(aim[0], opened(function, [way])[0][0]),)
    said = _TENDENCIES[op].format(formula(_spelt(body)), *map(formula, aim))
    return f"{said} as {approach}" if approach else said


def _symbol(term: Term) -> str | None:
    match term.op, term.args:
        case "limit", (way, Term("lambda") as function):
            approach, body = _approaching(way, function)
            return f"lim_{{{approach}}}({formula(body)})" if approach else formula(body)
        case "integral", (Term("lambda") as function, a, b):
            (x,), body = opened(function, [a, b])
            return f"∫_{{{formula(a)}}}^{{{formula(b)}}}({formula(body)}) d{x.name}"
        case "inner", (x, y):
            return f"⟨{formula(x)}, {formula(y)}⟩"
        case "sqrt", (inner,):
            written = formula(inner)
            return f"√{written}" if re.fullmatch(r"\w+", written) else f"√({written})"
        case op, (inner,) if op in _FENCES:
            return formula(inner).join(_FENCES[op])
        case op, (domain, Term("lambda") as function) if op in _FOLDS:
            (index,), body = opened(function, [domain])
            where = _within(index, domain)
            if body.op == "if" and body.args[2] is _NEUTRAL.get(op):
                where, body = f"{where}, {formula(_spelt(body.args[0]))}", body.args[1]
            return f"{_FOLDS[op]}_{{{where}}}({formula(body)})"
    return None


def _within(element: Term, domain: Term) -> str:
    match domain.op, domain.args:
        case "range", (start, Term("add", (last, step))) if step is ONE:
            return formula(make("and", make("le", start, element), make("le", element, last)))
        case "range", (start, stop):
            return formula(make("and", make("le", start, element), make("lt", element, stop)))
        case "every", _:
            return f"{formula(element)} ∈ {_set(domain.data)}"
    return f"{formula(element)} ∈ {formula(domain)}"


def _set(sort: Sort) -> str:
    match sort:
        case TableSort(entry, rank):
            return _set(entry) + "[]" * rank
        case FunctionSort(parameters, result) if parameters[-1] is OUTCOME:
            random = str(FunctionSort((OUTCOME,), result))
            return (
                f"({' × '.join(map(_set, parameters[:-1]))} → {random})"
                if parameters[1:]
                else random
            )
        case FunctionSort(parameters, result):
            return f"({' × '.join(map(_set, parameters))} → {_set(result)})"
    return _SETS.get(sort, str(sort))


def _declared(variables: Iterable[tuple[str, Sort]]) -> str:
    names: dict[Sort, list[str]] = {}
    for name, sort in variables:
        names.setdefault(sort, []).append(name)
    return "; ".join(f"{', '.join(alike)} ∈ {_set(sort)}" for sort, alike in names.items())


def _abbreviations(quantities: Iterable[Term]) -> list[str]:
    return [f"{quantity.data} = {formula(quantity.args[0])}" for quantity in quantities]


def _under(lead: str, lines: Sequence[str]) -> Iterator[str]:
    return (f"{'' if number else lead:<10} {line}" for number, line in enumerate(lines))


def statement_lines(statement: Statement) -> Iterator[str]:
    """Each hypothesis ends with its name, which `drop` takes."""
    parameters, witnesses = statement.parameters, statement.witnesses
    late = [q for q in statement.quantities if not q.free.isdisjoint(witnesses)]
    early = _abbreviations(q for q in statement.quantities if q not in late)
    declared = [_declared(v.data for v in parameters)] if parameters else []
    yield from _under("Let", declared + early)
    yield from _under("Suppose", [f"{formula(h.term)}   [{h.name}]" for h in statement.hypotheses])
    conclusions = list(map(formula, statement.conclusions))
    if witnesses:
        there_is = f"there is {_declared(v.data for v in witnesses)}"
        yield from _under("Then", [there_is])
        yield from _under("with", _abbreviations(late))
    yield from _under("such that" if witnesses else "Then", conclusions)


def definition_lines(definition: Definition) -> Iterator[str]:
    head = f"{definition.name}({', '.join(p.name for p in definition.parameters)})"
    yield f"{head} {'means' if definition.result is BOOL else '='} {formula(definition.body)}"
    yield from (f"  where {line}" for line in _abbreviations(definition.quantities))


def record_line(record: RecordSort) -> str:
    return f"{record.name} has {_declared(record.fields)}"
