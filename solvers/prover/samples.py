"""Points at which a goal's facts hold, in floating point. They show what is worth trying."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from certificates.language.sorts import BOOL, INT, REAL
from certificates.language.terms import Term
from solvers.backends.counterparts import COUNTERPARTS
from solvers.prover import monomials as poly
from solvers.prover.goals import Goal
from solvers.prover.shapes import visible
from solvers.search.floats import Code, Machine

Point = Mapping[Term, float]
_NOISE = 1e-9
_FOLLOWED = {*COUNTERPARTS, "number", "truth", "lt", "le", "eq", "and", "or", "implies", "if"}


class _AtPoint(Machine):
    """The search's evaluator, with a value of its own for each unknown."""

    point: Point

    def compiled(self, term: Term) -> Code:
        if term.op not in _FOLLOWED:
            kind = round if term.sort is INT else float
            return lambda bound: kind(self.point[term])
        code = super().compiled(term)
        return code if term.depth % 4 else self.remembered(term, code)


_MACHINE = _AtPoint(reach=0)


def unknowns(terms: Iterable[Term]) -> list[Term]:
    """The variables, and whatever else a point must give a value to, such as a table's entry."""
    found, seen, stack = [], set[Term](), list(terms)[::-1]
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            if term.op in _FOLLOWED:
                stack.extend(reversed(term.args))
            else:
                found.append(term)
    return found


def approximate(term: Term, point: Point) -> float:
    """The value there, or nan."""
    _MACHINE.move({})
    _MACHINE.point = point
    try:
        value = float(_MACHINE.code(term)(()))
    except (ArithmeticError, ValueError, KeyError):
        return math.nan
    return float(value > 0) if term.sort is BOOL else value


def _magnitude(term: Term, point: Point) -> float:
    """The size to which the term's rounding error is proportional."""
    if term.op in ("add", "mul"):
        sizes = [_magnitude(arg, point) for arg in term.args]
        return sum(sizes) if term.op == "add" else math.prod(sizes)
    return abs(approximate(term, point)) + (term.op == "log")


def signs(term: Term, points: Sequence[Point]) -> set[int] | None:
    """The signs that the term takes, rounding error aside. None if it often has no value."""
    if visible([term], "inner"):  # a point gives each its own value, which no vectors may have
        return None
    found, missing = set(), 0
    for point in points:
        value = approximate(term, point)
        if not math.isfinite(value):
            missing += 1
        elif value < 1e-3 or 1 not in found:
            small = abs(value) <= _NOISE * (1 + _magnitude(term, point))
            found.add(0 if small else 1 if value > 0 else -1)
    return None if 3 * missing > len(points) else found


def never_negative(term: Term, points: Sequence[Point]) -> bool:
    taken = signs(term, points)
    return taken is not None and -1 not in taken


def simple(value: float, largest_denominator: int = 1000) -> Fraction:
    return Fraction(value).limit_denominator(largest_denominator)


def _solved(facts: Sequence[Term], point: Point) -> dict[Term, float]:
    """The point, with the value of each unknown that an equation gives."""
    found = dict(point)
    for name, value in (p for f in facts if f.op == "eq" for p in (f.args, f.args[::-1])):
        if name in found and (name.sort is REAL or value.sort is INT):
            found[name] = approximate(value, found)
    return found


def near_edge(facts: Sequence[Term], inside: Point, outside: Point) -> Point:
    """A point that meets the facts, close to where they fail on the way to one that does not."""
    facts = [fact for fact in facts if approximate(fact, inside) == 1]
    for _ in range(7):
        middle = {x: (value + outside.get(x, value)) / 2 for x, value in inside.items()}
        middle = _solved(facts, {x: v // 1 if x.sort is INT else v for x, v in middle.items()})
        is_inside = all(approximate(fact, middle) == 1 for fact in facts)
        inside, outside = (middle, outside) if is_inside else (inside, middle)
    return inside


def sample(goal: Goal, count: int = 40) -> list[Point]:
    """Seeded points for the target's unknowns that meet the facts about numbers."""
    facts = [f for f in goal.formulas[1:] if all(u.sort in (INT, REAL) for u in unknowns([f]))]
    inside = sorted((x for x in goal.target.free if x.sort in (INT, REAL)), key=poly.digest)
    names = unknowns([goal.target, *inside])
    for _ in range(2):
        names = unknowns([*names, *(f for f in facts if not set(unknowns([f])).isdisjoint(names))])
    facts = [fact for fact in facts if set(unknowns([fact])) <= set(names)]
    sides = [side for fact in facts if fact.op in ("lt", "le") for side in fact.args]
    marks = [0.0, 1.0, *(v for side in sides if math.isfinite(v := approximate(side, {})))]
    dice = random.Random(0)

    def draw(name: Term) -> float:
        if dice.random() < 0.4:
            value = dice.uniform(dice.choice(marks), dice.choice(marks)) + dice.gauss(0, 1e-3)
        else:
            value = dice.choice(marks) + dice.choice((-1, 1, 1)) * math.exp(dice.uniform(-3, 2.7))
        return float(round(value)) if name.sort is INT else value

    def mended(point: dict[Term, float], broken: Term) -> dict[Term, float]:
        """Move one unknown, if it is a side of the comparison then to just past the other."""
        name = dice.choice(unknowns([broken]) or names)
        if broken.op in ("lt", "le") and name in broken.args:
            way = 1 if name is broken.args[1] else -1
            edge = approximate(broken.args[way < 0], point)
            if math.isfinite(edge) and dice.random() < 0.8:
                is_inward = way * edge < 0 and dice.random() < 0.8
                room = dice.random() ** 2 if is_inward else math.exp(dice.uniform(-4, 2))
                value = edge + way * room * (abs(edge) or 1)
                whole = way * math.ceil(way * value) if dice.random() < 0.7 else round(edge)
                return point | {name: float(whole) if name.sort is INT else value}
        return point | {name: draw(name) * dice.choice((1, 1, 1, 10, 300))}

    points: list[Point] = []
    outside: Point | None = None
    point = {name: draw(name) for name in names}
    for turn in range(1, 40 * count if names else 2):
        point = _solved(facts, point)
        broken = next((fact for fact in facts if approximate(fact, point) != 1), None)
        if broken is None:
            is_moved = len(points) % 4 == 3
            points.append(near_edge(facts, point, outside) if outside and is_moved else point)
            if len(points) == count:
                break
        else:
            outside = point
        if broken is None or turn % 60 == 0 or not names:
            point = {name: draw(name) for name in names}
        else:
            point = mended(point, broken)
    return points


def looks_false(goal: Goal) -> bool:
    """Whether the target, a comparison, fails by more than rounding error at a sample point."""
    comparison = poly.positive_form(goal.target)
    taken = (comparison and signs(poly.slack(comparison), sample(goal, 12))) or set()
    return -1 in taken or (1 in taken and goal.target.op == "eq")
