"""Read the steps of a proof, and the abbreviations and signatures that statements share."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from certificates.language import limits
from certificates.language.derivative import NotDifferentiable
from certificates.language.normal import normal
from certificates.language.operators import AXIOMS
from certificates.language.proofs import (
    Assert,
    Cases,
    Claim,
    ForEach,
    Fundamental,
    Induction,
    Let,
    MeanValue,
    Proving,
    Return,
    Step,
    Use,
)
from certificates.language.sorts import BOOL, REAL, FunctionSort, Sort, is_random, is_value
from certificates.language.statements import definitions_in
from certificates.language.terms import (
    NoRoom,
    Term,
    abstract,
    conjunction,
    make,
    room_for,
    subterms,
    variable,
)
from certificates.reading.expressions import (
    read_arguments,
    read_clause,
    read_condition,
    read_expression,
)
from certificates.reading.forms.chance import NOW, OUTCOMES
from certificates.reading.scope import NOTATION, PYTHON, TYPING, Scope
from certificates.reading.source import Located, Source, suggestion


def read_parameters(node: ast.FunctionDef, scope: Scope) -> tuple[tuple[Term, ...], Scope]:
    given = node.args
    if given.posonlyargs or given.kwonlyargs or given.defaults or given.vararg or given.kwarg:
        scope.source.refuse(node, "parameters are plain names with types, such as (x: Real)")
    if len(given.args) > limits.VARIABLES:
        scope.source.refuse(node, f"more than {limits.VARIABLES} parameters; use a list")
    parameters = []
    for argument in given.args:
        if argument.annotation is None:
            scope.source.refuse(argument, f"{argument.arg} needs a type: Real or int, say")
        parameters.append(variable(argument.arg, scope.sort(argument.annotation)))
        scope = scope.bind(argument, argument.arg, parameters[-1])
    return tuple(parameters), scope


def read_abbreviation(node: ast.stmt, scope: Scope) -> tuple[Term, Scope] | None:
    """`name = e` or `name: T = e`, as a `named` term."""
    match node:
        case ast.Assign([ast.Name(name)], value):
            term = read_expression(value, scope)
        case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
            term = read_expression(value, scope, _at_an_outcome(scope.sort(annotation))[1])
        case _:
            return None
    named = make("named", term, data=name)
    return named, scope.bind(node, name, named)


def _at_an_outcome(sort: Sort) -> tuple[tuple[Term, ...], Sort]:
    return ((NOW,), sort.result) if is_random(sort) and len(sort.parameters) == 1 else ((), sort)


def read_result(node: ast.FunctionDef, scope: Scope) -> tuple[tuple[Term, ...], Sort]:
    """The outcome, as a last parameter, if the function is random; and the sort of its value."""
    hidden, sort = _at_an_outcome(scope.sort(node.returns)) if node.returns else ((), None)
    if sort is None or not is_value(sort):
        scope.source.refuse(node, "say what it returns: a number, bool, list or NamedTuple")
    return hidden, sort


def read_steps(
    nodes: Sequence[ast.stmt], scope: Scope, witnesses: Sequence[Term] | None
) -> tuple[Step, ...]:
    """`witnesses` are those that a `return` must give, or None where none can stand."""
    steps: list[Step] = []
    for node in nodes:
        if steps and isinstance(steps[-1], Return):
            scope.source.refuse(node, "nothing can follow a return")
        if not isinstance(node, ast.Pass) and not is_filler(node):
            step, scope = _step(node, scope, witnesses)
            check_derivatives(node, _terms(step), scope.source)
            if not scope.is_pointwise and not isinstance(step, Let):
                step = _at_each_outcome(node, step, scope)
            steps.append(step)
    return tuple(steps)


def _at_each_outcome(node: ast.stmt, step: Step, scope: Scope) -> Step:
    """A lemma about numbers, called on random ones, holds almost surely."""
    if all(NOW not in term.free for term in _terms(step) if term is not NOW):
        return step
    if not isinstance(step, Use) or step.obtains:
        scope.source.refuse(
            node, "this step is about one outcome; put it in `with almost_surely():`"
        )
    return ForEach(step.place, step.text, NOW, OUTCOMES, (step,))


def _terms(step: Step) -> list[Term]:
    """Those on the step's own line, and not in its block."""
    values = (v for f in vars(step).values() for v in (f if isinstance(f, tuple) else [f]))
    return [value for value in values if isinstance(value, Term)]


def check_derivatives(at: Located | int, terms: Sequence[Term], source: Source) -> None:
    """Refuse here, with a line, what the differentiator would refuse later, if that is quick."""
    bodies = (definition.body for definition in definitions_in(*terms))
    if any(term.op == "derivative" for term in subterms(*terms, *bodies)):
        try:
            with suppress(NoRoom), room_for(limits.READING):
                for term in terms:
                    normal(term)
        except NotDifferentiable as error:
            source.refuse(at, str(error))


def is_filler(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Constant(value)):
            return isinstance(value, str) or value is Ellipsis
    return isinstance(node, ast.Pass)


def _step(node: ast.stmt, scope: Scope, witnesses: Sequence[Term] | None) -> tuple[Step, Scope]:
    at = scope.source.place(node), scope.source.line(node.lineno).strip()
    match node:
        case ast.Assert(test, None | ast.Constant(str())):
            return Assert(*at, read_condition(test, scope)), scope
        case ast.Expr(ast.Call() as call):
            return _use(node, call, [], scope)
        case ast.Assign([target], ast.Call(ast.Name() as head) as call) if (
            isinstance(scope.look_up(head), Claim) or scope.word(head) == "mean_value"
        ):
            return _use(
                node, call, target.elts if isinstance(target, ast.Tuple) else [target], scope
            )
        case ast.FunctionDef(name, _, [*notes, ast.Return(ast.expr() as value)], []) if all(
            map(is_filler, notes)
        ):
            parameters, inner = read_parameters(node, scope)
            if not parameters or not all(is_value(p.sort) for p in parameters):
                scope.source.refuse(node, "a local function takes numbers, lists or NamedTuples")
            hidden, result = read_result(node, scope)
            body = read_expression(value, inner, result)
            named = make("named", abstract([*parameters, *hidden], body), data=name)
            return Let(*at, named), scope.bind(node, name, named)
        case ast.For(orelse=[]):
            return _loop(node, scope), scope
        case ast.If(test, then, otherwise):
            branches = (read_steps(branch, scope, witnesses) for branch in (then, otherwise))
            return Cases(*at, read_expression(test, scope, BOOL), *branches), scope
        case ast.With([ast.withitem(ast.Call(_, [], []) as call, None)], steps) if (
            scope.word(call) == "almost_surely" and not scope.is_pointwise
        ):
            block = read_steps(steps, replace(scope, is_pointwise=True), None)
            return ForEach(*at, NOW, OUTCOMES, block), scope
        case ast.With([ast.withitem(ast.Call(_, [goal], []) as call, None)], steps) if (
            scope.word(call) == "proving"
        ):
            term = read_condition(goal, scope)
            return Proving(*at, term, read_steps(steps, scope, None)), scope
        case ast.Return(returned):
            values = (
                returned.elts if isinstance(returned, ast.Tuple) else [returned] * bool(returned)
            )
            if witnesses is None or len(values) != len(witnesses):
                scope.source.refuse(
                    node, "a return gives one value for each exists(), outside any loop or `with`"
                )
            pairs = zip(values, witnesses, strict=True)
            return Return(
                *at, tuple(read_expression(v, scope, w.sort) for v, w in pairs if v)
            ), scope
    if abbreviation := read_abbreviation(node, scope):
        return Let(*at, abbreviation[0]), abbreviation[1]
    scope.source.refuse(
        node,
        f"unsupported construct ({type(node).__name__}); a proof has assert, lemma calls, "
        "name = ..., for, if, with proving(...) and return",
    )


def _loop(node: ast.For, scope: Scope) -> Step:
    at = scope.source.place(node), scope.source.line(node.lineno).strip()
    index, domain, inner = read_clause(node.target, node.iter, scope)
    invariants: list[Term] = []
    for first in node.body:
        match first:
            case ast.Expr(ast.Call(_, [formula], []) as call) if inner.word(call) == "invariant":
                invariants.append(read_condition(formula, inner))
            case _:
                break
    body = read_steps(node.body[len(invariants) :], inner, None)
    if not invariants:
        return ForEach(*at, index, domain, body)
    if domain.op != "range":
        scope.source.refuse(node, "induction runs over a range")
    return Induction(*at, index, domain, conjunction(invariants), body)


def _use(node: ast.stmt, call: ast.Call, names: list[ast.expr], scope: Scope) -> tuple[Step, Scope]:
    at = scope.source.place(node), scope.source.line(node.lineno).strip()
    meaning = scope.look_up(call.func) if isinstance(call.func, ast.Name) else None
    if isinstance(meaning, Claim):
        if (lemma := meaning.lemma) is None:
            kind = "prose" if meaning.statement is None else meaning.kind
            scope.source.refuse(node, f"{meaning.id} is {kind}, so no proof can use it")
        arguments = read_arguments(call, [p.data for p in lemma.statement.parameters], scope)
        sorts = [w.sort for w in lemma.statement.witnesses] if names else []
        obtained, after = _obtain(node, names, sorts, scope)
        return Use(*at, lemma, tuple(arguments), obtained), after
    match scope.word(call), call.args:
        case (("mean_value" | "fundamental") as word, _):
            signature: list[tuple[str, Sort]] = [("f", FunctionSort((REAL,), REAL))]
            function, a, b = read_arguments(call, [*signature, ("a", REAL), ("b", REAL)], scope)
            if word == "fundamental":
                return Fundamental(*at, function, a, b), scope
            (point,), after = _obtain(node, names, [REAL], scope)
            return MeanValue(*at, function, a, b, point), after
        case "axiom", [ast.Constant(str(name)), *rest]:
            if name not in AXIOMS:
                hint = suggestion(name, AXIOMS) or f"; the axioms are {', '.join(AXIOMS)}"
                scope.source.refuse(node, f"there is no axiom {name!r}{hint}")
            applied = ast.copy_location(ast.Call(ast.Name(name), rest, call.keywords), call)
            arguments = read_arguments(applied, _axiom_parameters(name, scope), scope)
            return Use(*at, name, tuple(arguments), ()), scope
        case (("given" | "show" | "example" | "counterexample" | "trigger") as word, _):
            scope.source.refuse(node, f"{word}(...) must come before the first step of the proof")
        case "invariant", _:
            scope.source.refuse(node, "invariant(condition) must open the body of a for loop")
    scope.source.refuse(node, "only a lemma can be called as a step; to state a fact, assert it")


def _axiom_parameters(name: str, scope: Scope) -> list[tuple[str, Sort]]:
    notation = Scope(scope.source, {**PYTHON, **NOTATION, **TYPING})
    declared = ast.walk(ast.parse(f"def axiom({AXIOMS[name][0]}): ..."))
    parameters = (node for node in declared if isinstance(node, ast.arg))
    return [(p.arg, notation.sort(p.annotation)) for p in parameters if p.annotation]


def _obtain(
    node: ast.stmt, targets: list[ast.expr], sorts: Sequence[Sort], scope: Scope
) -> tuple[tuple[Term, ...], Scope]:
    names = [target.id for target in targets if isinstance(target, ast.Name)]
    if not len(names) == len(targets) == len(sorts):
        scope.source.refuse(node, f"this gives {len(sorts)} witness(es); name each of them")
    obtained = tuple(variable(name, sort) for name, sort in zip(names, sorts, strict=True))
    for term in obtained:
        scope = scope.bind(node, term.name, term)
    return obtained, scope
