"""Print records, definitions and statements as arrays, which the LaTeX reader reads back."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from certificates.language.sorts import (
    OUTCOME,
    FunctionSort,
    RecordSort,
    Scalar,
)
from certificates.language.statements import Definition, Statement
from certificates.language.terms import Term, make, subterms
from certificates.printing.latex_names import sort_name, spelt_name, words
from certificates.printing.latex_printer import bracketed, formula, listed, side


def _declared(variables: Sequence[Term]) -> str:
    groups = groupby(variables, lambda v: v.sort)
    return r",\; ".join(rf"{listed(group)} \in {sort_name(sort)}" for sort, group in groups)


def _rows(rows: Iterable[tuple[str, str]]) -> str:
    body = " \\\\\n".join(rf"\text{{{label}}} & {content}" for label, content in rows)
    return f"\\begin{{array}}{{ll}}\n{body}\n\\end{{array}}"


def _abbreviation(quantity: Term) -> str:
    """Without its type 2^n would be read as a real, and an empty list as one of integers."""
    (value,) = quantity.args
    is_typed = any(
        t.op in ("whole", "zero_matrix") or (t.op == "literal" and not t.args)
        for t in subterms(value)
    )
    sort = rf" \in {sort_name(value.sort)}" if is_typed else ""
    return f"{formula(quantity)}{sort} := {side(value)}"


def _spelt_apart(terms: Sequence[Term]) -> list[Term]:
    """The terms, with new names where two would print alike, as x1, x_1 and the entry x[1] do."""
    names: dict[str, bool] = {}
    for part in subterms(*terms):
        own = part.data if part.op == "lambda" else [part.data] if part.op == "variable" else []
        for name, sort in [(part.data, part.sort)] if part.op == "named" else own:
            names[name] = names.get(name, False) or not isinstance(sort, Scalar)
    tables = tuple(f"{{{spelt_name(name)}_" for name, is_table in names.items() if is_table)
    new: dict[str, str] = {}
    for name in names:
        new[name] = name
        while spelt_name(new[name]).startswith(tables) or any(
            spelt_name(new[name]) == spelt_name(taken) for old, taken in new.items() if old != name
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
    fields = ", ".join(rf"\mathit{{{words(name)}}} \in {sort_name(s)}" for name, s in sort.fields)
    return f"{sort_name(sort)} := {bracketed(fields)}"


def definition(defined: Definition) -> str:
    body, *others = _spelt_apart([defined.body, *defined.parameters, *defined.quantities])
    parameters, quantities = others[: len(defined.parameters)], others[len(defined.parameters) :]
    head = spelt_name(defined.name, "mathrm") + bracketed(listed(parameters))
    value = side(body)
    written = [parameter for parameter in parameters if parameter.sort is not OUTCOME]
    result = defined.result if written == parameters else FunctionSort((OUTCOME,), defined.result)
    rows = [("for", _declared(written))] if written else []
    rows.append(("define", rf"{head} \in {sort_name(result)} := {value}"))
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
        ("tacitly" if h.is_implicit else "and" if i else "if", formula(spelt[h.term]))
        for i, h in enumerate(stated.hypotheses)
    ]
    if witnesses:
        rows.append(("there is", _declared(witnesses)))
        rows += [("where", _abbreviation(quantity)) for quantity in late]
    lead = "such that" if witnesses else "then" if stated.hypotheses else "we have"
    rows += [("and" if i else lead, formula(c)) for i, c in enumerate(conclusions)]
    return _rows(rows)
