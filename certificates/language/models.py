"""Read random variables and vectors in a finite model, where they are plain tables.

A model has the outcomes 0, 1, … with their `probabilities`, and the vectors ℝ^`dimension`.
Instances live in such a model. Proofs do not.
"""

from collections.abc import Sequence
from functools import cache, reduce

from certificates.language.operators import OPERATORS
from certificates.language.operators.records import BY_MEANING, InModel
from certificates.language.schemas import fill, operands
from certificates.language.sorts import (
    BOOL,
    INT,
    MATRIX,
    OUTCOME,
    REAL,
    VECTOR,
    DomainSort,
    FunctionSort,
    Scalar,
    Sort,
    Space,
    TableSort,
    is_random,
)
from certificates.language.statements import Hypothesis, Statement
from certificates.language.terms import (
    FALSE,
    ZERO,
    Term,
    bound,
    conjunction,
    instantiate,
    make,
    shift,
    variable,
)

PROBABILITIES = variable("probabilities", TableSort(REAL, 1))
DIMENSION = variable("dimension", INT)
_COUNT = make("size", PROBABILITIES, data=0)
_MODEL = {
    "chances": PROBABILITIES,
    "outcomes": make("range", ZERO, _COUNT),
    "axes": make("range", ZERO, DIMENSION),
}
_RANKS: dict[Sort, int] = {VECTOR: 1, MATRIX: 2}
_IS_DISTRIBUTION = (
    "all(chances[w] > 0 for w in outcomes) and sum(chances[w] for w in outcomes) == 1"
)


def _spaces_of(sort: Sort) -> frozenset[Sort]:
    match sort:
        case FunctionSort(parameters, result):
            return _spaces_of(result).union(*map(_spaces_of, parameters))
        case DomainSort(member):
            return _spaces_of(member)
    return frozenset([sort] if isinstance(sort, Space) else [])


@cache
def spaces(term: Term) -> frozenset[Sort]:
    """Which of outcomes, vectors and matrices the term speaks of, in its definitions too."""
    parts = (*term.args, term.data.function) if term.op == "call" else term.args
    return _spaces_of(term.sort).union(*map(spaces, parts))


def _inner(sort: Sort) -> Sort:
    """The sort that a term has in the model."""
    if isinstance(sort, FunctionSort):
        return FunctionSort(tuple(map(_inner, sort.parameters)), _inner(sort.result))
    return INT if sort is OUTCOME else TableSort(REAL, _RANKS[sort]) if sort in _RANKS else sort


def _parts(sort: Sort) -> tuple[tuple[Sort, ...], Sort, list[Term]]:
    """How an unknown is written: a function's parameters, its result, and that table's sizes."""
    parameters, result = (
        (sort.parameters, sort.result) if isinstance(sort, FunctionSort) else ((), sort)
    )
    sizes = [_COUNT] * is_random(sort) + [DIMENSION] * _RANKS.get(result, 0)
    table = TableSort(result if isinstance(result, Scalar) else REAL, len(sizes))
    inputs = tuple(map(_inner, parameters[: len(parameters) - is_random(sort)]))
    return inputs, table if sizes else _inner(result), sizes


def written_sort(sort: Sort) -> Sort:
    """The sort of an unknown's value in an instance: a random variable is a list, say."""
    inputs, result, _ = _parts(sort)
    return FunctionSort(inputs, result) if inputs else result


def _entry(table: Term, indices: Sequence[Term]) -> Term:
    return make("read", table, *indices)


def _tabulated(entry: Term, rank: int) -> Term:
    if not rank:
        return entry
    return make("tabulate", *[DIMENSION] * rank, make("lambda", entry, data=(("", INT),) * rank))


def _viewed(written: Term, sort: Sort) -> Term:
    """An unknown of this sort, from what is written for it. Missing entries are 0."""
    inputs, _, sizes = _parts(sort)
    parameters = tuple(map(_inner, sort.parameters)) if isinstance(sort, FunctionSort) else ()
    rank = len(sizes) - is_random(sort)
    sorts = [*parameters, *[INT] * rank]
    indices = [bound(len(sorts) - 1 - i, inner) for i, inner in enumerate(sorts)]
    value = shift(written, len(sorts))
    value = make("apply", value, *indices[: len(inputs)]) if inputs else value
    if places := indices[len(inputs) :]:
        sizes = [make("size", value, data=axis) for axis in range(len(places))]
        entry, inside = (
            _entry(value, places),
            conjunction(map(make, ["lt"] * len(places), places, sizes)),
        )
        value = _tabulated(make("if", inside, entry, FALSE if entry.sort is BOOL else ZERO), rank)
    return make("lambda", value, data=tuple(("", s) for s in parameters)) if parameters else value


@cache
def in_model(term: Term) -> Term:
    """The term with the same value in the model that `probabilities` and `dimension` give."""
    if not spaces(term):
        return term
    operator = OPERATORS[term.op]
    match term.op, term.args:
        case "variable", _:
            return _viewed(variable(term.name, written_sort(term.sort)), term.sort)
        case "bound", _:
            return bound(term.data[0], _inner(term.sort))
        case "lambda", (body,):
            return make("lambda", in_model(body), data=tuple((n, _inner(s)) for n, s in term.data))
        case "call", arguments:
            return in_model(make("apply", term.data.function, *arguments))
        case "every", _:
            whole = make("every", data=written_sort(term.data))
            return _MODEL["outcomes"] if term.data is OUTCOME else whole
        case op, (Term("every", _, sort) as domain, *functions) if _spaces_of(sort) - {
            OUTCOME
        } or is_random(sort):
            x = bound(0, written_sort(sort))
            bodies = (instantiate(shift(in_model(f), 1), _viewed(x, sort)) for f in functions)
            lambdas = (make("lambda", body, data=(("", x.sort),)) for body in bodies)
            return make(op, in_model(domain), *lambdas)
    if isinstance(operator.value, InModel):
        return _by_schema(term, operator.value.entry)
    if operator.value is BY_MEANING and isinstance(operator.meaning, str):
        return in_model(fill(operator.meaning, operands(term)))
    return make(term.op, *map(in_model, term.args), data=term.data)


def _by_schema(term: Term, entry: str) -> Term:
    rank = _RANKS.get(term.sort, 0)
    place = [bound(rank - 1 - axis, INT) for axis in range(rank)]
    names = _MODEL | dict(zip("jk", place, strict=False))
    for name, operand in operands(term).items():
        value = names[name] = shift(in_model(operand), rank)
        if rank and operand.sort == term.sort:
            names[f"{name}_"] = _entry(value, place)
        elif rank and isinstance(operand.sort, FunctionSort):
            body = instantiate(shift(value, 1), bound(0, INT))
            here = _entry(body, [shift(i, 1) for i in place])
            names[f"{name}_"] = make("lambda", here, data=(("", INT),))
    return _tabulated(fill(entry, names), rank)


def _unknowns(variables: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(variable(v.name, written_sort(v.sort)) for v in variables)


@cache
def finite_form(statement: Statement) -> Statement:
    """The statement about one finite model, which its first parameters give. Its instances are
    the statement's own. A statement with nothing random and no vector is its own finite form."""
    used = reduce(frozenset.union, map(spaces, statement.terms), frozenset[Sort]())
    if not used:
        return statement
    conditions = {PROBABILITIES: [fill(_IS_DISTRIBUTION, _MODEL)]} if OUTCOME in used else {}
    conditions |= {DIMENSION: [make("gt", DIMENSION, ZERO)]} if used - {OUTCOME} else {}
    parameters = _unknowns(statement.parameters)
    for own, written in zip(statement.parameters, parameters, strict=True):
        inputs, _, sizes = _parts(own.sort)
        if sizes and not inputs:
            owner = PROBABILITIES if is_random(own.sort) else DIMENSION
            conditions[owner].append(make("has_shape", written, *sizes))
    model = [Hypothesis(v.name, conjunction(parts)) for v, parts in conditions.items()]
    stated = (h for h in statement.hypotheses if not h.is_implicit)
    return Statement(
        (*conditions, *parameters),
        (*model, *(Hypothesis(h.name, in_model(h.term)) for h in stated)),
        tuple(map(in_model, statement.conclusions)),
        _unknowns(statement.witnesses),
        tuple(map(in_model, statement.quantities)),
    )
