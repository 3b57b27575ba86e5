"""Print terms, definitions and statements in the notation that the reader accepts."""

import itertools
from collections.abc import Sequence, Set
from fractions import Fraction

from certificates.language.operators import OPERATORS
from certificates.language.sorts import (
    BOOL,
    INT,
    OUTCOME,
    ApproachSort,
    FunctionSort,
    RecordSort,
    Sort,
    Space,
)
from certificates.language.statements import Definition, Statement, definitions_in, records_in
from certificates.language.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    instantiate,
    make,
    number,
    substitute,
    subterms,
    variable,
)

_IF, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(10)
RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
_INFIX = {
    "add": (" + ", _SUM),
    "sub": (" - ", _SUM),
    "mul": ("*", _PRODUCT),
    "div": ("/", _PRODUCT),
    "floordiv": (" // ", _PRODUCT),
    "mod": (" % ", _PRODUCT),
    "plus": (" + ", _SUM),
    "minus": (" - ", _SUM),
    "scale": ("*", _PRODUCT),
    "shrink": ("/", _PRODUCT),
    "act": (" @ ", _PRODUCT),
    "compose": (" @ ", _PRODUCT),
}
_FOLDS = ("sum", "total", "prod", "maximum", "minimum", "all", "any", "choose", "counter")
_SPELLINGS = {"maximum": "max", "minimum": "min", "total": "sum"}
_SPELLINGS |= {"supremum": "sup", "infimum": "inf", "variance": "Var", "covariance": "Cov"}
_SPELLINGS |= dict.fromkeys(("expect", "mean", "expect_given"), "E")
_SPELLINGS |= dict.fromkeys(("chance", "chance_given"), "P")
_SPELLINGS |= {"grows": "tends_to", "big_o": "O", "little_o": "o"}
_ENDS = {
    "upward": "towards(infinity)",
    "downward": "towards(-infinity)",
    "counting_up": "towards(infinity, int)",
    "counting_down": "towards(-infinity, int)",
}
_UNWRITTEN = ("∞", "·outcome", "·place")
"""Variables that the readers bind, and that no text names."""


def text(term: Term) -> str:
    return _at(term, _IF)


def word_for(op: str) -> str:
    return next(iter(OPERATORS[op].spelling.words), None) or _SPELLINGS.get(op, op)


def words_in(term: Term) -> set[str]:
    """The words with which the term's own operator may be printed."""
    if term.op in _ENDS:
        return {"towards", "infinity"}
    if term.op == "every" and term.data is OUTCOME:
        return {"almost_surely"}
    return {word_for(term.op), *["eventually"] * (term.op in ("big_o", "little_o"))}


def _at(term: Term, level: int) -> str:
    printed, own = _print(term)
    return printed if own >= level else f"({printed})"


def _listed(terms: Sequence[Term]) -> str:
    return ", ".join(text(term) for term in terms if term.sort is not OUTCOME)


def _renamed(function: Term, taken: Set[str]) -> dict[str, Sort]:
    parameters: dict[str, Sort] = {}
    for name, sort in function.data:
        numbered = (f"{name or 'i'}{n}" for n in itertools.count(1))
        choices = itertools.chain([name] if name else "ijkl", numbered)
        parameters[next(c for c in choices if c not in taken and c not in parameters)] = sort
    return parameters


def opened(function: Term, beside: Sequence[Term] = ()) -> tuple[list[Term], Term]:
    """A lambda's parameters, and its body over them. Their names capture nothing, in the body or
    in the terms `beside` it."""
    taken = {v.name for term in (function, *beside) for v in term.free}
    parameters = [variable(*pair) for pair in _renamed(function, taken).items()]
    return parameters, instantiate(function, *parameters)


def _unshadowed(term: Term, taken: Set[str]) -> Term:
    """The same term, with no index named like anything in force, which the reader would refuse."""
    if term.op == "named" or not term.args:
        return term
    if term.op != "lambda":
        return make(term.op, *[_unshadowed(arg, taken) for arg in term.args], data=term.data)
    parameters = _renamed(term, taken - {*_UNWRITTEN})
    body = _unshadowed(term.args[0], {*taken, *parameters})
    return make("lambda", body, data=tuple(parameters.items()))


def _number(value: Fraction) -> tuple[str, int]:
    if value < 0:
        printed, level = _number(-value)
        return f"-{printed}", min(level, _SIGN)
    if value.denominator == 1:
        return str(value), _ATOM
    places = value.denominator.bit_length()
    if 10**places % value.denominator:
        return str(value), _PRODUCT
    digits = str(value * 10**places).zfill(places + 1)
    return f"{digits[:-places]}.{digits[-places:].rstrip('0')}", _ATOM


def is_chain(parts: Sequence[Term]) -> bool:
    """Whether these comparisons can be written as `a < b <= c`."""
    return all(part.op in RELATIONS for part in parts) and all(
        left.args[1] is right.args[0] for left, right in itertools.pairwise(parts)
    )


def _chain(parts: Sequence[Term]) -> tuple[str, int]:
    links = "".join(f" {RELATIONS[part.op]} {_at(part.args[1], _SUM)}" for part in parts)
    return _at(parts[0].args[0], _SUM) + links, _COMPARISON


def _without_sign(term: Term) -> Term | None:
    """For a negative numeral, or a product that starts with one: its negative."""
    match term:
        case Term("number", _, c) if c < 0:
            return number(-c)
        case Term("mul", (Term("number", _, c), b)) if c < 0:
            return b if c == -1 else make("mul", number(-c), b)
    return None


def _print(term: Term) -> tuple[str, int]:
    match term.op, term.args:
        case "number", _:
            return _number(term.data)
        case (("checked" | "clip" | "whole"), (inner,)):
            return _print(inner)
        # Only normal forms have negative numerals.
        case "add", (a, b) if positive := _without_sign(b):
            return f"{_at(a, _SUM)} - {_at(positive, _PRODUCT)}", _SUM
        case "mul", _ if positive := _without_sign(term):
            return f"-{_at(positive, _PRODUCT)}", _SUM
        case "mul", (a, Term("inv", (b,))):
            return f"{_at(a, _PRODUCT)}/{_at(b, _SIGN)}", _PRODUCT
        case op, (a, b) if op in _INFIX:
            sign, level = _INFIX[op]
            return f"{_at(a, level)}{sign}{_at(b, level + 1)}", level
        case "inv", (a,):
            return f"1/{_at(a, _SIGN)}", _PRODUCT
        case (("zero_vector" | "zero_matrix"), _):
            return "0", _ATOM
        case (("neg" | "opposite"), (a,)):
            return f"-{_at(a, _POWER)}", _SIGN
        case (("pow" | "real_pow"), (a, b)):
            return f"{_at(a, _ATOM)}**{_at(b, _ATOM)}", _POWER
        case op, _ if op in RELATIONS:
            return _chain([term])
        case "and", parts if parts and is_chain(parts):
            return _chain(parts)
        case (("and" | "or"), parts):
            level = _AND if term.op == "and" else _OR
            return f" {term.op} ".join(_at(part, level + 1) for part in parts), level
        case "not", (a,):
            return f"not {_at(a, _NOT)}", _NOT
        case "if", (condition, a, b):
            return f"{_at(a, _OR)} if {_at(condition, _OR)} else {text(b)}", _IF
        case "member", (element, domain):
            return f"{_at(element, _SUM)} in {text(domain)}", _COMPARISON
        case "has_shape", (table, *sizes):
            comma = "," if len(sizes) == 1 else ""
            return f"shape({text(table)}) == ({_listed(sizes)}{comma})", _COMPARISON
        case "lambda", _:
            parameters, body = opened(term)
            listed = _listed(parameters)
            return (f"lambda {listed}: {text(body)}", _IF) if listed else _print(body)
        case ("sequence_of", (function,)) | ("apply", (function, Term(sort=Space.OUTCOME))):
            return _print(function)
    return _of_chance(term) or _of_limits(term) or _atom(term), _ATOM


def _of_chance(term: Term) -> str | None:
    match term.op, term.args:
        case "independent", (domain, family):
            (index, _), member = opened(family)
            if family.data[0][0] not in _UNWRITTEN:
                return f"independent({text(member)} for {index.name} in {text(domain)})"
            members: list[Term] = []
            while index in member.free:
                members, member = [*members, member.args[1]], member.args[2]
            return f"independent({_listed([*members, member])})"
        case op, (Term("every", _, Space.OUTCOME), *functions):
            if op.endswith("_given"):
                return f"{word_for(op)}({text(functions[0])}, given={text(functions[1])})"
            return f"{'almost_surely' if op == 'all' else word_for(op)}({_listed(functions)})"
    return None


def _of_limits(term: Term) -> str | None:
    match term.op, term.args:
        case op, _ if op in _ENDS:
            return _ENDS[op]
        case (("supremum" | "infimum") as op, (domain, condition, function)):
            (x,), body = opened(function, [condition])
            test = instantiate(condition, x)
            where = "" if test is TRUE else f" if {_at(test, _OR)}"
            return f"{word_for(op)}({text(body)} for {x.name} in {text(domain)}{where})"
        case (("big_o" | "little_o") as op, (way, f, g)):
            (x,), body = opened(f, [g])
            order = f"{word_for(op)}({text(instantiate(g, x))})"
            return f"eventually({_at(body, _SUM)} == {order} for {x.name} in {text(way)})"
        case op, (Term(sort=ApproachSort()) as way, function, *rest):
            (x,), body = opened(function)
            targets = list(map(text, rest))
            if op == "grows":
                body, targets = (
                    (body.args[0], ["-infinity"]) if body.op == "neg" else (body, ["infinity"])
                )
            if function.data[0][0] in _UNWRITTEN:
                end = variable("-infinity" if way.op == "downward" else "infinity", x.sort)
                what = text(substitute(body, {x: end}))
                return what if op == "limit" else f"{word_for(op)}({', '.join([what, *targets])})"
            what = f"({text(body)} for {x.name} in {text(way)})"
            return (
                f"{word_for(op)}({', '.join([what, *targets])})"
                if targets
                else f"{word_for(op)}{what}"
            )
    return None


def _atom(term: Term) -> str:
    match term.op, term.args:
        case (("truth" | "named"), _):
            return str(term.data)
        case "variable", _:
            return term.name
        case "bound", _:
            return f"_{term.data[0]}"
        case "pi", _:
            return "pi"
        case "every", _:
            return f"every({term.data})"
        case "range", (start, stop) if start is ZERO:
            return f"range({text(stop)})"
        case "call", arguments:
            return f"{term.data.name}({_listed(arguments)})"
        case "apply", (function, *arguments):
            listed = _listed(arguments)
            return _at(function, _ATOM) + (listed and f"({listed})")
        case "transpose", (matrix,):
            return f"{_at(matrix, _ATOM)}.T"
        case "derivative", (function, point) if point.op == "variable" and (
            point not in function.free
        ):
            return f"derivative({text(instantiate(function, point))}, {point.name})"
        case (("at" | "read"), (table, *indices)):
            return _at(table, _ATOM) + "".join(f"[{text(i)}]" for i in indices)
        case "size", (table,):
            return f"shape({text(table)})[{term.data}]" if term.data else f"len({text(table)})"
        case "field", (record,):
            return f"{_at(record, _ATOM)}.{term.data}"
        case "record", values:
            pairs = zip(term.data.fields, values, strict=True)
            return f"{term.data}({', '.join(f'{name}={text(v)}' for (name, _), v in pairs)})"
        case "literal", () if any(term.data[0][term.data[0].index(0) :]):
            # Nested lists cannot say how wide a table with no rows is.
            shape, kind = term.data
            entry = make("lambda", FALSE if kind is BOOL else ZERO, data=(("", INT),) * len(shape))
            return _table([number(size) for size in shape], entry)
        case "literal", entries:
            return _nested(term.data[0], entries)
        case "sequence", entries:
            return f"[{_listed(entries)}]"
        case "tabulate", (*sizes, entry):
            return _table(sizes, entry)
        case op, _ if op in _FOLDS:
            return _fold(term)
    return f"{word_for(term.op)}({_listed(term.args)})"


def _nested(shape: Sequence[int], entries: Sequence[Term]) -> str:
    if not shape:
        return text(entries[0])
    width = len(entries) // shape[0] if shape[0] else 0
    rows = (_nested(shape[1:], entries[i * width : (i + 1) * width]) for i in range(shape[0]))
    return f"[{', '.join(rows)}]"


def _table(sizes: Sequence[Term], entry: Term) -> str:
    indices, body = opened(entry, sizes)
    printed = text(body)
    for index, size in reversed(list(zip(indices, sizes, strict=True))):
        printed = f"[{printed} for {index.name} in range({text(size)})]"
    return printed


def _fold(term: Term) -> str:
    op, clauses, body = term.op, "", term
    while body.op == op and not (clauses and (op in ("choose", "counter") or _of_chance(body))):
        domain = body.args[0]
        (index,), body = opened(body.args[1])
        clauses += f" for {index.name} in {text(domain)}"
        match op, body:
            case (("choose" | "counter"), _):
                negation = "not " if op == "counter" else ""
                return f"choose({index.name}{clauses} if {negation}{_at(body, _NOT)})"
            case "all", Term("implies", (condition, inner)):
                clauses, body = f"{clauses} if {_at(condition, _OR)}", inner
            case (("sum" | "prod"), Term("if", (condition, inner, neutral))) if neutral is (
                ZERO if op == "sum" else ONE
            ):
                clauses, body = f"{clauses} if {_at(condition, _OR)}", inner
        if any(t.op == "lambda" and index.data in t.data for t in subterms(body)):
            break
    return f"{word_for(op)}({text(body)}{clauses})"


def _signature(parameters: Sequence[Term]) -> str:
    return ", ".join(f"{p.name}: {p.sort}" for p in parameters if p.sort is not OUTCOME)


def _names(declared: Sequence[Term], terms: Sequence[Term]) -> set[str]:
    """Those of the declared variables and quantities, and of all that the terms rest on."""
    own = {term.data if term.op == "named" else term.name for term in declared}
    return own | {d.name for d in definitions_in(*terms)} | {r.name for r in records_in(*terms)}


def _abbreviation(quantity: Term, taken: Set[str]) -> str:
    (value,) = quantity.args
    branches = [value]
    for branch in branches:
        branches += branch.args[1:] if branch.op == "if" else ()
    # Without its type, `[1, 2]` would be read as a table, and `2**n` as a real.
    typed = any(
        b.op in ("sequence", "whole", "zero_vector", "zero_matrix")
        or (b.op == "literal" and not b.args)
        for b in branches
    )
    annotation = f": {value.sort}" if typed else ""
    return f"{quantity.data}{annotation} = {text(_unshadowed(value, taken))}"


def record_source(record: RecordSort) -> str:
    fields = [f"{name}: {sort}" for name, sort in record.fields]
    return "\n    ".join([f"class {record.name}(NamedTuple):", *fields])


def definition_source(definition: Definition) -> str:
    is_random = any(parameter.sort is OUTCOME for parameter in definition.parameters)
    result = FunctionSort((OUTCOME,), definition.result) if is_random else definition.result
    head = f"def {definition.name}({_signature(definition.parameters)}) -> {result}:"
    declared = *definition.parameters, *definition.quantities
    taken = _names(declared, [*declared, definition.body])
    lines = [head, *(_abbreviation(quantity, taken) for quantity in definition.quantities)]
    lines.append(f"return {text(_unshadowed(definition.body, taken))}")
    return "@definition\n" + "\n    ".join(lines)


def statement_source(name: str, statement: Statement) -> str:
    """The statement as a claims file writes it, without a decorator or a proof."""
    declared = *statement.parameters, *statement.witnesses, *statement.quantities
    taken = _names(declared, statement.terms)
    return "\n    ".join(
        [
            f"def {name}({_signature(statement.parameters)}) -> None:",
            *(f"{w.name}: {w.sort} = exists()" for w in statement.witnesses),
            *(_abbreviation(quantity, taken) for quantity in statement.quantities),
            *(
                f"given({h.name}={text(_unshadowed(h.term, taken))})"
                for h in statement.hypotheses
                if not h.is_implicit
            ),
            *(f"show({text(_unshadowed(c, taken))})" for c in statement.conclusions),
        ]
    )
