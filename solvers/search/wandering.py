"""Walk away from a known instance, mending the hypotheses after each change."""

import itertools
from collections.abc import Iterator, Sequence

from certificates.language.sorts import BOOL, INT, RecordSort, Scalar, Sort, TableSort
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, conjunction, conjuncts, make, substitute
from solvers.search.cells import SIZE, Cell, Cells, instance_at
from solvers.search.landscape import Landscape, Reading, Target
from solvers.search.mutations import written_out
from solvers.search.sampling import constants_in, drawing
from solvers.search.simplicity import simplifications
from solvers.search.work import Exhausted, Work

_STEPS = 1_500_000
_REACH = 20_000
_MOVES = 10


def wander(
    statement: Statement, dropped: Term, start: Instance, deadline: float
) -> Iterator[Instance]:
    """Points where, in floats, the hypotheses hold while `dropped` and the conclusion do not.

    Functions, and values that cannot be written out, stay as they are in `start`.
    """
    variables = [v for v in (*statement.parameters, *statement.witnesses) if v.name in start]
    literals = {v: x for v in variables if (x := written_out(start[v.name], v.sort)) is not None}
    kept = {v: start[v.name] for v in variables if v not in literals}
    if not literals or any(w.name not in start for w in statement.witnesses):
        return
    conditions = [*conjuncts(statement.premise), make("not", dropped)]
    target = Target(
        tuple(substitute(condition, kept) for condition in conditions),
        substitute(conjunction(statement.conclusions), kept),
    )
    landscape = Landscape(target, "fails", Work(_STEPS, deadline), _REACH, seed=0)
    cells = dict(cell for v, x in literals.items() for cell in _cells((v.name,), x, v.sort))
    try:
        for hit in _hits(landscape, cells, statement.terms):
            *_, simplest = hit, *simplifications(landscape, hit)
            yield {**start, **instance_at(list(literals), simplest)}
    except (Exhausted, OverflowError):
        return


def _cells(path: Cell, value: Term, sort: Sort) -> Iterator[tuple[Cell, object]]:
    match sort:
        case Scalar():
            kind = bool if sort is BOOL else int if sort is INT else float
            yield path, kind(value.data)
        case TableSort(entry, _):
            shape = value.data[0]
            yield from (((*path, SIZE, axis), size) for axis, size in enumerate(shape))
            for place, x in zip(itertools.product(*map(range, shape)), value.args, strict=True):
                yield from _cells((*path, *place), x, entry)
        case RecordSort(_, fields):
            for (name, inner), x in zip(fields, value.args, strict=True):
                yield from _cells((*path, name), x, inner)


def _hits(landscape: Landscape, start: Cells, terms: Sequence[Term]) -> Iterator[Cells]:
    rng, constants = landscape.random, constants_in(*terms)
    found: list[Reading] = []
    while True:
        landscape.machine.draw = drawing(rng, constants, wild=False)
        found.sort(key=lambda reading: reading.score)
        is_fresh = not found or rng.random() < 0.25
        cells = dict(start if is_fresh else found[int(len(found) * rng.random() ** 3)].cells)
        changed = _shaken(landscape, cells)
        reading = landscape.settle(cells, _MOVES, changed)
        if reading.is_hit:
            yield reading.cells
        elif reading.is_feasible:
            found.append(reading)


def _shaken(landscape: Landscape, cells: Cells) -> list[Cell]:
    """Change a cell or two. A size counts for as much as all the entries of a table."""
    rng = landscape.random
    groups: dict[Cell, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(tuple(part for part in cell if isinstance(part, str)), []).append(cell)
    changed = [rng.choice(rng.choice(list(groups.values()))) for _ in range(rng.randint(1, 2))]
    for cell in changed:
        match cells[cell]:
            case bool(x):
                cells[cell] = not x
            case int(x):
                cells[cell] = rng.choice((x + 1, x + 1, x - 1, 0))
            case x:
                cells[cell] = rng.choice((x + 1, x - 1, 2 * x, x / 2, -x, 0.0, 1.0))
    return changed
