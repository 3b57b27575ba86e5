"""Where to look first: simple values in order, then random ones of every scale."""

import itertools
import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from certificates.language.sorts import BOOL, INT, Scalar
from certificates.language.terms import Term, subterms
from solvers.search.cells import SIZE, SMOOTH, Cell, Cells
from solvers.search.floats import Draw

INTEGERS = (1, 0, 2, -1, 3, 4, -2, 5, 6, -3, 7, 8, 10)
REALS = (1.0, 0.0, 2.0, -1.0, 0.5, 3.0, -2.0, -0.5, 4.0, 0.25, 1.5, 0.75, -3.0, -4.0, 0.1, 10.0)


def constants_in(*terms: Term) -> list[Fraction]:
    """The numbers written in the terms: thresholds tend to lie near them."""
    return [t.data for t in subterms(*terms) if t.op == "number" and t.data] or [Fraction(1)]


def _scalars(parameters: Sequence[Term]) -> list[Term]:
    return [p for p in parameters if isinstance(p.sort, Scalar)]


def _compositions(total: int, limits: Sequence[int]) -> Iterator[tuple[int, ...]]:
    if not limits:
        yield ()
        return
    room = sum(limits[1:])
    for first in range(max(0, total - room), min(total, limits[0]) + 1):
        for rest in _compositions(total - first, limits[1:]):
            yield first, *rest


def small_cases(parameters: Sequence[Term]) -> Iterator[Cells]:
    """Every choice of simple values for the scalar parameters, the simplest first."""
    scalars = _scalars(parameters)[:40]
    menus: list[Sequence[Any]] = [
        (False, True) if p.sort is BOOL else INTEGERS if p.sort is INT else REALS for p in scalars
    ]
    limits = [len(menu) - 1 for menu in menus]
    for total in range(sum(limits) + 1):
        for ranks in _compositions(total, limits):
            yield {(p.name,): menu[i] for p, menu, i in zip(scalars, menus, ranks, strict=True)}


def distant_cases(parameters: Sequence[Term]) -> Iterator[Cells]:
    """One parameter at a time, ever further out or nearer to 0."""
    for exponent in (1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6, 9, 12, 20, 50, 100, 300):
        far = int(10**exponent) if exponent < 6 else 10 ** int(exponent)
        for p in _scalars(parameters):
            if p.sort is INT:
                yield from ({(p.name,): value} for value in (far, -far))
            elif p.sort is not BOOL:
                for sign, value in itertools.product((1, -1), (float(far), 1 / far)):
                    yield {(p.name,): sign * value}


def plain(cell: Cell, kind: Scalar) -> Any:
    return False if kind is BOOL else 1 if SIZE in cell else 0 if kind is INT else 0.0


def drawing(rng: random.Random, constants: Sequence[Fraction], wild: bool) -> Draw:
    """A way to fill one point. A parameter's cells share a style, such as all equal or all tiny."""
    styles: dict[Any, tuple[int, float]] = {}
    common = rng.randrange(10 if wild else 5), rng.random()
    signed = rng.random() < 0.4

    def draw(cell: Cell, kind: Scalar) -> Any:
        if kind is BOOL:
            return rng.random() < (0.2 if cell[-1] == SMOOTH else 0.5)
        if SIZE in cell:
            return rng.choice((1, 2, 2, 3))
        if cell[0] not in styles:
            own = rng.randrange(10 if wild else 5), rng.random()
            styles[cell[0]] = common if rng.random() < 0.5 else own
        style, level = styles[cell[0]]
        sign = -1 if signed and rng.random() < 0.5 else 1
        if kind is INT:
            if len(cell) > 1:
                return int(level * 2) if style == 0 else sign * rng.randrange(2 + style // 2)
            if style == 9:
                return sign * (int(rng.choice(constants)) + rng.randint(-1, 2))
            return sign * (
                rng.randint(1, 4) if style < 6 else int(2 ** rng.uniform(0, style * 1.5))
            )
        match style:
            case 0:
                return REALS[int(level**2 * len(REALS))]
            case 1:
                return sign * float(rng.randrange(2))
            case 2:
                return sign * float(rng.randrange(5))
            case 3:
                return sign * rng.randint(1, 7) / 8
            case 4:
                return rng.choice(REALS)
            case 5:
                return sign * rng.random()
            case 6:
                return sign * 10 ** rng.uniform(-1.5, 1.5)
            case 7:
                return sign * 10 ** (rng.uniform(-8, 8) * level)
            case 8 if isinstance(cell[-1], int):
                return float((cell[-1] + 1) ** (int(level * 5) / 2 - 1))
        near = float(min(abs(rng.choice(constants)), Fraction(10**300)))
        return sign * near * (1 + rng.choice((0, 1, -1)) * 10 ** rng.uniform(-5, 0))

    return draw
