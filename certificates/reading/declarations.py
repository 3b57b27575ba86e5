"""Read one record type, definition or claim of a claims file."""

import ast
import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from certificates.language import limits
from certificates.language.models import finite_form, spaces
from certificates.language.normal import normal
from certificates.language.proofs import STANDINGS, Claim, Kind
from certificates.language.sorts import BOOL, FunctionSort, RecordSort, Sort, is_finite_data
from certificates.language.statements import (
    Definition,
    Hypothesis,
    Instance,
    Statement,
    definitions_in,
    records_in,
)
from certificates.language.terms import NoRoom, Term, make, number, room_for, subterms, variable
from certificates.printing.printer import words_in
from certificates.reading.expressions import read_clause, read_condition, read_expression
from certificates.reading.forms import Unreadable
from certificates.reading.forms.chance import NOW, completed
from certificates.reading.forms.limiting import as_hypothesis
from certificates.reading.scope import YIELDING, Scope
from certificates.reading.source import suggestion
from certificates.reading.steps import (
    check_derivatives,
    is_filler,
    read_abbreviation,
    read_parameters,
    read_result,
    read_steps,
)

_OPTIONS = {
    "definition": ("source",),
    "lemma": (),
    "claim": ("source", "corrects", "limits"),
    "tested": ("source", "corrects", "limits"),
    "cited": ("source", "reason", "corrects", "standing"),
    "refuted": ("source", "standing", "limits", "weakens", "drops"),
}
_KINDS: Mapping[str, Kind] = {
    "lemma": "lemma",
    "claim": "claim",
    "tested": "tested",
    "cited": "cited",
    "refuted": "refuted",
}
_MOST_EXAMPLES = 10_000


def read_record(node: ast.ClassDef, scope: Scope) -> RecordSort:
    advice = (
        "a class must be a NamedTuple of numbers, lists and other NamedTuples, with no defaults"
    )
    if [scope.word(base) for base in node.bases] != ["NamedTuple"] or (
        node.decorator_list or node.keywords
    ):
        scope.source.refuse(node, advice)
    fields: dict[str, Sort] = {}
    for line in node.body:
        match line:
            case ast.AnnAssign(ast.Name(name), annotation, None) if name not in fields and (
                is_finite_data(sort := scope.sort(annotation))
            ):
                fields[name] = sort
            case _ if not is_filler(line):
                scope.source.refuse(line, advice)
    if not fields:
        scope.source.refuse(node, advice)
    record = RecordSort(node.name, tuple(fields.items()))
    if _field_count(record) > limits.VARIABLES:
        scope.source.refuse(node, f"more than {limits.VARIABLES} fields in all; use a list")
    return record


def _field_count(sort: Sort) -> int:
    fields = sort.fields if isinstance(sort, RecordSort) else ()
    return sum(1 + _field_count(inner) for _, inner in fields)


def read_function(node: ast.FunctionDef, scope: Scope) -> Definition | Claim:
    word = scope.word(node.decorator_list[0]) if len(node.decorator_list) == 1 else None
    if word is None or word not in _OPTIONS:
        scope.source.refuse(node, f"a function needs one decorator of: @{', @'.join(_OPTIONS)}")
    options = _options(node.decorator_list[0], word, scope)
    if word == "definition":
        return _definition(node, options.get("source", ""), scope)
    return _claim(node, _KINDS[word], options, scope)


def _options(decorator: ast.expr, word: str, scope: Scope) -> dict[str, Any]:
    options: dict[str, Any] = {}
    if not isinstance(decorator, ast.Call):
        return options
    allowed = _OPTIONS[word]
    if decorator.args:
        scope.source.refuse(decorator, f'name each option, as in @{word}(source="...")')
    for keyword in decorator.keywords:
        name, value = str(keyword.arg), keyword.value
        if name not in allowed:
            hint = suggestion(name, allowed) or f"; it takes {', '.join(allowed) or 'none'}"
            scope.source.refuse(keyword, f"@{word} has no option {name}{hint}")
        several = name in ("corrects", "drops")
        items = value.elts if several and isinstance(value, ast.Tuple | ast.List) else [value]
        values = tuple(_option(name, item, scope) for item in items)
        options[name] = values if several else values[0]
    if options.get("standing", "printed") not in STANDINGS:
        scope.source.refuse(decorator, f"standing is one of: {', '.join(STANDINGS)}")
    return options


def _option(name: str, node: ast.expr, scope: Scope) -> Claim | str:
    names_a_claim = name in ("corrects", "limits", "weakens")
    match node:
        case ast.Name() if names_a_claim and isinstance(claim := scope.look_up(node), Claim):
            return claim
        case ast.Constant(str(text)) if not names_a_claim:
            return text
    scope.source.refuse(node, f"{name} takes {'a claim above' if names_a_claim else 'a string'}")


def _definition(node: ast.FunctionDef, source: str, outer: Scope) -> Definition:
    parameters, scope = read_parameters(node, outer)
    hidden, result = read_result(node, scope)
    lines = [line for line in node.body if not is_filler(line)]
    quantities = []
    while lines and (abbreviation := _quantity(lines[0], scope)):
        quantities.append(abbreviation[0])
        scope, lines = abbreviation[1], lines[1:]
    body = _returned(node, lines, scope, result)
    if NOW in body.free and not hidden:
        scope.source.refuse(
            node, "this is random; say that it returns a RandomVariable or an Event"
        )
    parameters = (*_fixed_in([body, *quantities], scope), *parameters, *hidden)
    doc = ast.get_docstring(node) or ""
    return Definition(node.name, parameters, result, body, tuple(quantities), doc, source)


def _fixed_in(terms: Sequence[Term], scope: Scope) -> list[Term]:
    return [v for v in scope.fixed if any(v in term.free for term in terms)]


def _quantity(line: ast.stmt, scope: Scope) -> tuple[Term, Scope] | None:
    abbreviation = read_abbreviation(line, scope)
    if abbreviation and isinstance(abbreviation[0].sort, FunctionSort):
        scope.source.refuse(line, "only a proof can name a function; make it a @definition")
    return abbreviation


def _returned(at: ast.stmt, lines: Sequence[ast.stmt], scope: Scope, result: Sort) -> Term:
    match lines:
        case [ast.Return(ast.expr() as value)]:
            return read_expression(value, scope, result)
        case [ast.If(test, then, otherwise) as line, *rest] if not (otherwise and rest):
            branches = (_returned(line, b, scope, result) for b in (then, otherwise or rest))
            return make("if", read_expression(test, scope, BOOL), *branches)
    scope.source.refuse(
        lines[0] if lines else at, "a definition names quantities, and then returns in every case"
    )


def _statement(
    node: ast.FunctionDef, outer: Scope
) -> tuple[Statement, Scope, list[ast.stmt], list[ast.stmt]]:
    """The statement, its scope, its examples and triggers, and the lines of the proof."""
    parameters, scope = read_parameters(node, outer)
    lines = [line for line in node.body if not is_filler(line)]
    words = [_word(line, scope) for line in lines]
    end = max((i + 1 for i, word in enumerate(words) if word in ("given", "show")), default=0)
    while end < len(lines) and words[end] in ("example", "counterexample", "trigger"):
        end += 1
    hypotheses: dict[str, Term] = {}
    conclusions, witnesses, quantities, extras = [], [], [], []
    for line, word in zip(lines[:end], words, strict=False):
        match word, line:
            case "given", ast.Expr(ast.Call(_, [], keywords)):
                for keyword in keywords:
                    if keyword.arg is None or keyword.arg in hypotheses:
                        scope.source.refuse(keyword, "each hypothesis needs a name of its own")
                    term = as_hypothesis(read_condition(keyword.value, scope))
                    hypotheses[keyword.arg] = term
                    if not term.free <= {*parameters, *scope.fixed}:
                        scope.source.refuse(keyword, "a hypothesis cannot speak of a witness")
            case "given", _:
                scope.source.refuse(line, "name each hypothesis, as in given(positive=x > 0)")
            case "show", ast.Expr(ast.Call(_, [_, *_] as formulas, [])):
                conclusions += [read_condition(formula, scope) for formula in formulas]
            case "exists", ast.AnnAssign(ast.Name(name), annotation, ast.Call(_, [], [])):
                witnesses.append(variable(name, scope.sort(annotation)))
                scope = scope.bind(line, name, witnesses[-1])
            case (("example" | "counterexample" | "trigger"), _):
                extras.append(line)
            case _, ast.FunctionDef():
                scope.source.refuse(
                    line, "put a function of the statement above it, under @definition"
                )
            case _ if word not in ("show", "exists") and (abbreviation := _quantity(line, scope)):
                quantities.append(abbreviation[0])
                scope = abbreviation[1]
            case _:
                scope.source.refuse(
                    line,
                    "unsupported in a statement, which has given(name=...), show(...), "
                    "name = ... and name: Type = exists(); the proof comes after the last show",
                )
    named = tuple(Hypothesis(*pair) for pair in hypotheses.items())
    parameters = (*_fixed_in([*hypotheses.values(), *conclusions, *quantities], scope), *parameters)
    statement = Statement(
        parameters, named, tuple(conclusions), tuple(witnesses), tuple(quantities)
    )
    try:
        return completed(statement), scope, extras, lines[end:]
    except Unreadable as error:
        scope.source.refuse(node, str(error))


def _word(line: ast.stmt, scope: Scope) -> str | None:
    match line:
        case (
            ast.Expr(ast.Call(ast.Name(name)) as call)
            | ast.AnnAssign(value=ast.Call(ast.Name(name)) as call)
        ) if name in scope.names or name in ("given", "show"):
            return scope.word(call)
        case ast.For(body=[first, *_]) if _word(first, scope) == "example":
            return "example"
    return None


def _instances(line: ast.stmt, statement: Statement, scope: Scope) -> Iterator[Instance | None]:
    """`example(x=1)`, or loops of examples over constant ranges. An empty loop gives None, so that
    it counts towards the limit."""
    match line:
        case ast.For(ast.Name(name) as target, over, body, []):
            domain = read_clause(target, over, scope)[1]
            with suppress(NoRoom), room_for(limits.READING):
                domain = normal(domain)
            if domain.op == "range" and all(end.op == "number" for end in domain.args):
                indices = range(*(int(end.data) for end in domain.args))
                if not indices:
                    yield None
                for i in indices:
                    for inner in body:
                        yield from _instances(inner, statement, scope.bind(line, name, number(i)))
                return
        case ast.Expr(ast.Call(_, [], keywords) as call) if scope.word(call) in (
            "example",
            "counterexample",
        ):
            nodes = {keyword.arg: keyword.value for keyword in keywords}
            wanted = {v.name: v.sort for v in statement.parameters}
            if len(nodes) > len(wanted) and scope.word(call) == "example":
                wanted |= {v.name: v.sort for v in statement.witnesses}
            if set(nodes) == set(wanted):
                values = {n: read_expression(nodes[n], scope, wanted[n]) for n in wanted}
                if any(value.free or spaces(value) for value in values.values()):
                    scope.source.refuse(line, "the values of an instance are numbers and lists")
                check_derivatives(line, list(values.values()), scope.source)
                yield values
                return
    names = ", ".join(f"{parameter.name}=..." for parameter in statement.parameters)
    scope.source.refuse(line, f"an instance gives every parameter a value: ({names})")


def _check_legible(node: ast.FunctionDef, statement: Statement, scope: Scope) -> None:
    definitions = definitions_in(*statement.terms)
    names = [d.name for d in definitions] + [r.name for r in records_in(*statement.terms)]
    bodies = (definition.body for definition in definitions)
    used = {
        w for term in subterms(*statement.terms, *bodies) for w in words_in(term)
    } & YIELDING.keys()
    names += used
    names += [
        v.name for v in statement.parameters if isinstance(v.sort, FunctionSort) and v.name in used
    ]
    for name in (name for name in names if names.count(name) > 1):
        scope.source.refuse(node, f"this rests on two different things called {name}; rename one")
    check_derivatives(node, statement.terms, scope.source)


def _claim(node: ast.FunctionDef, kind: Kind, options: dict[str, Any], outer: Scope) -> Claim:
    refuse = outer.source.refuse
    statement, scope, extras, lines = _statement(node, outer)
    is_prose = kind == "cited" and all(map(is_filler, node.body))
    if not statement.conclusions and not is_prose:
        refuse(node, f"{node.name} claims nothing; add show(...)")
    if lines and kind in ("cited", "tested"):
        refuse(lines[0], f"a @{kind} claim has no proof")
    _check_legible(node, statement, scope)
    examples, counterexamples, triggers = list[Instance](), list[Instance](), []
    passes = itertools.count(1)
    for line in extras:
        match _word(line, scope), line:
            case "trigger", ast.Expr(ast.Call(_, patterns, [])):
                triggers.append(tuple(read_expression(pattern, scope) for pattern in patterns))
                if {v for t in triggers[-1] for v in t.free} != set(statement.parameters):
                    refuse(line, "a trigger must mention every parameter")
            case word, _:
                for instance in _instances(line, finite_form(statement), outer):
                    if instance is not None:
                        (counterexamples if word == "counterexample" else examples).append(instance)
                    if next(passes) > _MOST_EXAMPLES:
                        refuse(line, f"a claim may have at most {_MOST_EXAMPLES:,} examples")
    if len(counterexamples) > (kind == "refuted"):
        refuse(node, "only a @refuted claim takes a counterexample, and only one")
    if kind == "refuted" and lines and statement.parameters and not counterexamples:
        refuse(lines[0], "the steps of a refutation are about a counterexample(...); give it first")
    if kind == "refuted" and lines and finite_form(statement) != statement:
        refuse(lines[0], "a counterexample with outcomes or vectors is checked with no steps")
    if kind == "tested" and statement.parameters and not examples:
        refuse(node, "a @tested claim states its instances, with example(...)")
    weakened, drops = options.get("weakens"), options.get("drops", ())
    if (weakened or drops) and not _is_weakening(statement, weakened, drops):
        refuse(
            node, "this must be exactly the statement of `weakens`, less the hypotheses in `drops`"
        )
    limited = weakened or options.get("limits")
    witnesses = None if kind == "refuted" else statement.witnesses
    first = node.decorator_list[0].lineno
    return Claim(
        id=node.name,
        kind=kind,
        statement=None if is_prose else statement,
        place=outer.source.place(node),
        doc=ast.get_docstring(node) or "",
        source=options.get("source", ""),
        proof=read_steps(
            lines, replace(_for_proof(scope, statement, kind), in_proof=True), witnesses
        ),
        examples=tuple(examples),
        counterexample=counterexamples[0] if counterexamples else None,
        triggers=tuple(triggers),
        standing=options.get("standing", "stronger" if limited else "printed"),
        reason=options.get("reason", ""),
        corrects=tuple(claim.key for claim in options.get("corrects", ())),
        limits=limited.key if limited else None,
        drops=drops,
        text="\n".join(map(outer.source.line, range(first, (node.end_lineno or first) + 1))),
    )


def _for_proof(scope: Scope, statement: Statement, kind: Kind) -> Scope:
    """A proof builds its own witnesses, and may give them the statement's names."""
    if kind == "refuted":
        return scope
    names = {
        name: meaning
        for name, meaning in scope.names.items()
        if not isinstance(meaning, Term) or meaning.free.isdisjoint(statement.witnesses)
    }
    return replace(scope, names=names)


def _is_weakening(statement: Statement, original: Claim | None, drops: Sequence[str]) -> bool:
    if original is None or original.statement is None or not drops:
        return False
    names = {hypothesis.name for hypothesis in original.statement.hypotheses}
    implicit = [
        h.name for s in (statement, original.statement) for h in s.hypotheses if h.is_implicit
    ]
    weakened = original.statement.without([*drops, *implicit])
    return set(drops) <= names and weakened.formula is statement.without(implicit).formula
