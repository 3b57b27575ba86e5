"""Put a statement about random variables on a space of independent coins.

Points drawn at random are almost never independent, and seldom have a stated mean or range. So each
variable that must be independent is made a function of its own coin. The faces show unknown values,
or those of a stock distribution, and the search is left to find the rest.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce

from certificates.language.models import DIMENSION, PROBABILITIES, finite_form, written_sort
from certificates.language.normal import build, normal
from certificates.language.sorts import BOOL, INT, REAL, VECTOR, FunctionSort, Sort, is_random
from certificates.language.statements import Hypothesis, Instance, Statement
from certificates.language.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    abstract,
    make,
    number,
    substitute,
    subterms,
    truth,
    variable,
)

Slot = tuple[Term, int]
"""A random variable, or a family with the index of one member."""
_INDEX = variable("i", INT)


@dataclass(frozen=True)
class Layout:
    coins: int
    odds: tuple[int, ...] | int = (1, 1)
    """Those of each coin's faces; or only how many faces it has, if the odds are to be found."""
    shown: tuple[int | Fraction, ...] = ()
    """The value on each face, unless they are to be found."""
    has_parity: bool = False
    """Whether one more variable follows the coins' parity, so that only pairs are independent."""


_STOCK = (
    ((1, 1), (-1, 1)),
    ((1, 1), (0, 1)),
    ((9, 1), (0, 1)),
    ((1, 9), (0, 1)),
    ((9, 1), (Fraction(-1, 3), 3)),
    ((1, 9), (-3, Fraction(1, 3))),
    ((9, 1), (Fraction(-1, 9), 1)),
    ((1, 6, 1), (-2, 0, 2)),
)
"""Signs, bits, and rare large values with mean 0 and a variance or a size of 1."""
QUICK = (
    Layout(1, (1,), (0,)),
    *(Layout(coins, *stock) for coins in (1, 2) for stock in _STOCK[:2]),
    Layout(2, *_STOCK[0], has_parity=True),
)
STOCKED = (
    *QUICK,
    *(Layout(coins, *stock) for coins in (1, 2) for stock in _STOCK[2:]),
    *(Layout(coins, *stock) for coins in (3, 4) for stock in _STOCK[:2]),
)
OPEN = (Layout(1), Layout(2), Layout(2, has_parity=True), Layout(1, 2), Layout(2, 2), Layout(1, 3))


@dataclass(frozen=True)
class Tossed:
    """A statement about the coins' faces, and the original's parameters in its terms."""

    statement: Statement
    values: Mapping[Term, Term]

    def instance(self, original: Statement, found: Instance) -> Instance:
        faces = {p: found[p.name] for p in self.statement.parameters}
        return {
            p.name: normal(substitute(self.values[p], faces)) if p in self.values else faces[p]
            for p in finite_form(original).parameters
        }


def _granted(formula: Term) -> Term:
    """The hypothesis, less what it says of independence."""
    match formula.op, formula.args:
        case "independent", _:
            return TRUE
        case (("and" | "lambda"), parts):
            return make(formula.op, *map(_granted, parts), data=formula.data)
        case (("all" | "implies"), (first, rest)):
            return make(formula.op, first, _granted(rest))
    return formula


def _slots(statement: Statement, assumed: Sequence[Term]) -> list[Slot]:
    """What may follow a coin, with the first members of each family before its later ones."""
    free = frozenset[Term]().union(*(term.free for term in assumed))
    names = [p for p in statement.parameters if p in free and is_random(p.sort)]
    stated = (t for t in subterms(*(h.term for h in statement.hypotheses)) if t.op == "range")
    starts = (domain.args[0] for domain in stated if domain.args[1].op != "number")
    indices = (t.args[1] for t in subterms(*assumed) if t.op == "apply" and len(t.args) == 3)
    start = next((int(t.data) for t in (*indices, *starts) if t.op == "number"), 0)
    return [(p, start + i) for i in range(4) for p in names if _arity(p) == 1 or not i + _arity(p)]


def _arity(parameter: Term) -> int:
    return len(parameter.sort.parameters) - 1 if isinstance(parameter.sort, FunctionSort) else 0


def _chances(layout: Layout, coin: int) -> list[Term]:
    if isinstance(layout.odds, tuple):
        return [number(Fraction(odds, sum(layout.odds))) for odds in layout.odds]
    free = [variable(f"#p{coin}.{face}", REAL) for face in range(1, layout.odds)]
    return [reduce(lambda rest, p: make("sub", rest, p), free, ONE), *free]


def _result(parameter: Term) -> Sort:
    return parameter.sort.result if isinstance(parameter.sort, FunctionSort) else parameter.sort


def _column(
    parameter: Term, label: object, faces: Sequence[int], shown: Sequence[int | Fraction]
) -> Term:
    """A table with one value for each face. A random vector gets one coordinate."""
    kind = BOOL if _result(parameter) is BOOL else REAL
    entries = [
        (truth(shown[face] > 0) if kind is BOOL else number(shown[face]))
        if shown
        else variable(f"#{parameter.name}.{label}.{face}", kind)
        for face in faces
    ]
    shape = (len(faces), 1) if _result(parameter) is VECTOR else (len(faces),)
    return make("literal", *entries, data=(shape, kind))


def _values(statement: Statement, layout: Layout, slots: Sequence[Slot]) -> dict[Term, Term]:
    """With no slots, nothing need be independent, and every variable follows the one coin."""
    chances = [_chances(layout, coin) for coin in range(layout.coins)]
    outcomes = list(itertools.product(*(range(len(each)) for each in chances)))
    weights = [
        reduce(lambda a, b: build("mul", a, b), (chances[c][face] for c, face in enumerate(faces)))
        for faces in outcomes
    ]
    values = {PROBABILITIES: make("literal", *weights, data=((len(outcomes),), REAL))}
    columns: list[Sequence[int]] = [*zip(*outcomes, strict=True)]
    columns += [[sum(faces) % 2 for faces in outcomes]] * layout.has_parity
    tied = dict(slots) or [p for p in statement.parameters if is_random(p.sort) and _arity(p) < 2]
    for p in tied:
        # A constant is independent of everything.
        value = _column(p, "else", [0] * len(outcomes) if slots else columns[0], layout.shown)
        for (owner, i), faces in zip(slots, columns, strict=False):
            if owner is p:
                own, here = _column(p, i, faces, layout.shown), make("eq", _INDEX, number(i))
                value = make("if", here, own, value) if _arity(p) else own
        written = variable(p.name, written_sort(p.sort))
        values[written] = abstract([_INDEX], value) if _arity(p) else value
        values |= {DIMENSION: ONE} if _result(p) is VECTOR else {}
    for p in statement.parameters if layout.shown else ():
        if p.sort == FunctionSort((INT,), REAL):  # alike variables have alike ranges and means
            values[p] = abstract([_INDEX], variable(f"#{p.name}", REAL))
    return values


def _tossed(statement: Statement, values: Mapping[Term, Term], is_total: bool) -> Tossed:
    def tossed(term: Term) -> Term:
        # The normal form works out a stock distribution's moments once, and exactly.
        return normal(substitute(term, values)) if is_total else substitute(term, values)

    kept = tuple(replace(h, term=_granted(h.term)) for h in statement.hypotheses)
    plain = finite_form(replace(statement, hypotheses=kept))
    hypotheses = [Hypothesis(h.name, tossed(h.term)) for h in plain.hypotheses]
    unknowns = (t for t in subterms(*values.values()) if t.op == "variable")
    parameters = (*(p for p in plain.parameters if p not in values), *unknowns)
    conclusions = tuple(map(tossed, plain.conclusions))
    return Tossed(Statement(parameters, tuple(hypotheses), conclusions, plain.witnesses), values)


def _independences(statement: Statement) -> list[Term]:
    """Those that the statement assumes."""
    stated = (h.term for h in statement.hypotheses if _granted(h.term) is not h.term)
    return [term for term in subterms(*stated) if term.op == "independent"]


def tossings(statement: Statement, layouts: Sequence[Layout], is_total: bool) -> Iterator[Tossed]:
    """The statement on each of these spaces that suits it. If `is_total`, a term with no value
    may be given one."""
    if not any(is_random(p.sort) for p in statement.parameters):
        return
    assumed = _independences(statement)
    slots = _slots(statement, assumed)
    in_pairs = all(term.args[0].args == (ZERO, number(2)) for term in assumed)
    for layout in layouts:
        has_room = layout.coins + layout.has_parity <= (len(slots) or bool(layout.shown))
        if has_room and (in_pairs or not layout.has_parity):
            yield _tossed(statement, _values(statement, layout, slots), is_total)
