"""Statements, definitions, proof steps and instances, as rows for a page to lay out."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from markupsafe import Markup

from certificates.instances.findings import examine
from certificates.instances.values import Json, measure
from certificates.language.proofs import (
    Assert,
    Cases,
    ForEach,
    Fundamental,
    Induction,
    Lemma,
    Let,
    MeanValue,
    Proving,
    Return,
    Step,
    Use,
)
from certificates.language.sorts import RecordSort
from certificates.language.statements import Definition, Instance, Statement
from certificates.language.terms import Term, conjuncts, make
from certificates.printing import latex_printer, latex_statements
from claims.report.mathml import mathml

_ROW = re.compile(r"^\\text\{([a-z ]+)\} & (.*?)(?: \\\\)?$", re.MULTILINE)
_MOST_ROWS = 16
_LONGEST_VALUE = 300
_FUEL = 50_000


@dataclass(frozen=True)
class Row:
    lead: str
    formula: Markup
    name: str = ""
    """If the row is a hypothesis, its name."""
    differs: bool = False


def term(printed: Term) -> Markup:
    return mathml(latex_printer.formula(printed))


@cache
def statement(stated: Statement) -> tuple[Row, ...]:
    rows = [
        Row(lead, mathml(formula))
        for lead, formula in _ROW.findall(latex_statements.statement(stated))
    ]
    start = next((i for i, row in enumerate(rows) if row.lead in ("if", "tacitly")), 0)
    for i, hypothesis in enumerate(stated.hypotheses, start):
        rows[i] = replace(rows[i], name=hypothesis.name)
    return tuple(rows)


def contrasted(stated: Statement, other: Statement | None) -> list[Row]:
    """The statement, with the rows marked that the other lacks, unless they share none."""
    shared = {(row.formula, bool(row.name)) for row in statement(other or stated)}
    rows = statement(stated)
    marked = [replace(row, differs=(row.formula, bool(row.name)) not in shared) for row in rows]
    is_an_edit = any(not row.differs and row.lead != "for all" for row in marked)
    return marked if is_an_edit else list(rows)


@cache
def declaration(declared: Definition | RecordSort) -> tuple[Row, ...]:
    printed = (
        latex_statements.definition(declared)
        if isinstance(declared, Definition)
        else latex_statements.record(declared)
    )
    rows = _ROW.findall(printed) or [("", printed)]
    return tuple(Row(lead, mathml(formula)) for lead, formula in rows)


@dataclass(frozen=True)
class Sentence:
    """A step in words and formulas. A `Lemma` among its parts is to become a link."""

    parts: tuple[str | Lemma, ...]
    line: int
    body: tuple["Sentence", ...] = ()


def proof(steps: Iterable[Step]) -> tuple[Sentence, ...]:
    return tuple(sentence for step in steps for sentence in _sentences(step))


def _listed(terms: Iterable[Term]) -> Markup:
    return mathml(", ".join(map(latex_printer.formula, terms)))


def _sentences(step: Step) -> Iterator[Sentence]:
    def says(*parts: str | Lemma, body: Sequence[Step] = ()) -> Sentence:
        return Sentence(parts, step.place.line, proof(body))

    match step:
        case Assert(term=fact):
            yield says("We have ", term(fact))
        case Let(term=named):
            yield says(
                "Let ",
                mathml(f"{latex_printer.formula(named)} := {latex_printer.formula(named.args[0])}"),
            )
        case Use(lemma=lemma, arguments=arguments, obtains=obtains):
            lead = ("Take ", _listed(obtains), " from ") if obtains else ("Apply ",)
            used = f"the axiom {lemma}" if isinstance(lemma, str) else lemma
            yield says(*lead, used, *((" at ", _listed(arguments)) if arguments else ()))
        case MeanValue(function=function, start=start, stop=stop, obtains=point):
            theorem = " from the mean value theorem for "
            ends = " between ", term(start), " and ", term(stop)
            yield says("Take ", term(point), theorem, term(function), *ends)
        case Fundamental(function=function, start=start, stop=stop):
            ends = " from ", term(start), " to ", term(stop)
            yield says("Apply the fundamental theorem of calculus to ", term(function), *ends)
        case ForEach(variable=variable, domain=domain, body=body):
            yield says("For every ", term(make("member", variable, domain)), body=body)
        case Induction(variable=variable, domain=domain, invariant=invariant, body=body):
            span = " from ", term(domain.args[0]), " to ", term(domain.args[1])
            opening = "By induction on ", term(variable), *span
            yield says(*opening, ", we show ", term(invariant), body=body)
        case Cases(condition=condition, then=then, otherwise=otherwise):
            yield says("Case ", term(condition), body=then)
            if otherwise:
                yield says("Otherwise", body=otherwise)
        case Proving(goal=goal, body=body):
            yield says("We show ", term(goal), body=body)
        case Return(witnesses=witnesses):
            yield says("Conclude with ", _listed(witnesses)) if witnesses else says("Conclude")


def false_parts(stated: Statement, point: Instance) -> list[Markup]:
    """The conclusions that evaluation finds false at the point."""
    parts = [] if stated.witnesses else [p for c in stated.conclusions for p in conjuncts(c)]
    alone = {part: Statement(stated.parameters, (), (part,)) for part in parts}
    return [term(p) for p, s in alone.items() if examine(s, point, _FUEL).outcome == "fails"]


def compared(stated: Statement | None) -> dict[str, Json]:
    """The values of the sides that a statement about fixed numbers compares."""
    parts = stated.conclusions if stated and not (stated.parameters or stated.witnesses) else ()
    sides = [s for c in parts for p in conjuncts(c) for s in p.args if s.args and s.sort != p.sort]
    found = {str(side): measure(side, {}, _FUEL) for side in sides}
    return {name: value for name, value in found.items() if value not in (None, name)}


def quantities(stated: Statement, point: Instance) -> dict[str, Json]:
    """Those of the statement's named quantities that are quick to evaluate at the point."""
    found = {str(named.data): measure(named, point, _FUEL) for named in stated.quantities}
    return {name: value for name, value in found.items() if value is not None}


@dataclass(frozen=True)
class Entry:
    """One value of an instance: a line of text, or the cells of a matrix."""

    name: str
    text: str = ""
    cells: tuple[tuple[str, ...], ...] = ()


def entries(values: Mapping[str, Json]) -> Iterator[Entry]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from entries({f"{name}.{field}": inner for field, inner in value.items()})
        elif isinstance(value, list) and value and isinstance(value[0], list) and value[0]:
            cells = tuple(tuple(map(_inline, row[:_MOST_ROWS])) for row in value[:_MOST_ROWS])
            is_cut = max(len(value), len(value[0])) > _MOST_ROWS
            size = f"the corner of a table of {len(value):,} by {len(value[0]):,}"
            yield Entry(name, size if is_cut else "", cells)
        else:
            yield Entry(name, _inline(value))


def _inline(value: Json) -> str:
    match value:
        case list():
            text = f"({', '.join(map(_inline, value))})"
        case dict():
            text = f"({', '.join(f'{name} = {_inline(v)}' for name, v in value.items())})"
        case _:
            decimal, is_enclosed, _ = value.partition(" +/- ")
            text = (f"≈ {decimal}" if is_enclosed else value).replace("-", "−")
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]} … (cut short)"
