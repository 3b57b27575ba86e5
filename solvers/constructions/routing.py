"""The routing model as data: what a learner is given, what it returns, and what that is worth."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any, NamedTuple, TypeVar

from certificates.errors import InputError

Row = tuple[Fraction, ...]
Table = tuple[Row, ...]
"""A row for each query, a column for each circuit. Equal rows are often one shared object, which
is what lets a table of 42 million entries be summed."""
_In = TypeVar("_In")
_Out = TypeVar("_Out")


class Routing(NamedTuple):
    """An encoder's index, and for each representation z a law `h[z]` on the circuits.

    A learner may give a circuit's index in place of a law.
    """

    encoder: int
    h: Sequence[Any]


class Lottery(NamedTuple):
    """A randomised learner's whole law: it returns `routings[t]` with probability `weights[t]`."""

    weights: Sequence[Any]
    routings: Sequence[Routing]


@dataclass(frozen=True)
class Model:
    """A pretrained model with `m` circuits, in which encoder e represents query q by
    `encoders[e][q]`, a number below `r`.

    Circuit j answers query q with `circuits[j][q]`; by default, with response j. By default `r` is
    as small as the encoders allow, and the pretrained routing is encoder 0 with circuit 0.
    """

    m: int
    encoders: Sequence[Sequence[int]]
    r: int = 0
    circuits: Sequence[Sequence[int]] | None = None
    pretrained: Routing = Routing(0, ())

    def __post_init__(self) -> None:
        object.__setattr__(self, "m", whole(self.m, "m", 1))
        object.__setattr__(self, "encoders", index_table(self.encoders, "encoders"))
        least = 1 + max(map(max, self.encoders))
        object.__setattr__(self, "r", whole(self.r or least, "r", least))
        if self.circuits is not None:
            object.__setattr__(self, "circuits", index_table(self.circuits, "circuits"))
            if (len(self.circuits), len(self.circuits[0])) != (self.m, self.N):
                raise InputError(f"circuits needs {self.m} rows of {self.N} responses")
        unset = self.pretrained is Model.pretrained
        start = Routing(0, [0] * self.r) if unset else self.pretrained
        object.__setattr__(self, "pretrained", checked_routing(self, start, "pretrained"))

    @property
    def N(self) -> int:
        return len(self.encoders[0])

    @property
    def p(self) -> int:
        return len(self.encoders)


@dataclass(frozen=True)
class Profile:
    """All that a learner sees of a utility. `rankings[q]` lists the circuits, best first.

    Under the linear link, `scores[q]` holds the utilities over the largest of them, which says just
    what the probabilities of the comparisons say.
    """

    rankings: tuple[tuple[int, ...], ...]
    scores: Table | None = None


def whole(value: object, name: str, least: int, most: float = math.inf) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        span = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"{name} must be an integer {span}, not {value!r:.60}")
    return int(value)


def rational(value: object, name: str) -> Fraction:
    """A nonnegative number. A float is read as the decimal that it prints as."""
    try:
        if isinstance(value, Rational):
            number = Fraction(int(value.numerator), int(value.denominator))
        elif isinstance(value, float) or isinstance(value, str) and "e" not in value.lower():
            number = Fraction(str(value))
        else:
            raise ValueError
    except (ValueError, ZeroDivisionError) as error:
        raise InputError(f"{name} must be a number such as 1/3, not {value!r:.60}") from error
    if number < 0:
        raise InputError(f"{name} must not be negative, and is {number}")
    return number


def listed(value: object, name: str, length: int | None = None) -> list[Any]:
    try:
        if isinstance(value, str | Mapping | set) or not isinstance(value, Iterable):
            raise TypeError
        items = list(value)
    except TypeError as error:
        raise InputError(f"{name} must be a list, not {value!r:.60}") from error
    if not items or length not in (None, len(items)):
        raise InputError(f"{name} has {len(items)} entries, and needs {length or 'at least 1'}")
    return items


def _table(
    rows: object, name: str, entry: Callable[[object, str], _Out]
) -> tuple[tuple[_Out, ...], ...]:
    lines = listed(rows, name)
    width = len(listed(lines[0], f"{name}[0]"))
    return tuple(
        tuple(
            entry(x, f"{name}[{i}][{j}]") for j, x in enumerate(listed(row, f"{name}[{i}]", width))
        )
        for i, row in enumerate(lines)
    )


def index_table(rows: object, name: str) -> tuple[tuple[int, ...], ...]:
    return _table(rows, name, lambda value, place: whole(value, place, 0))


def value_table(rows: object, name: str) -> Table:
    return _table(rows, name, rational)


def _law(weights: object, name: str, length: int | None) -> Row:
    law = tuple(rational(w, f"{name}[{j}]") for j, w in enumerate(listed(weights, name, length)))
    if sum(law) != 1:
        raise InputError(f"{name} adds up to {sum(law)}, not 1; give exact Fractions")
    return law


def checked_routing(model: Model, routing: object, name: str) -> Routing:
    """The routing with every law written out, if it is a routing of this model."""
    if not isinstance(routing, tuple | list) or len(routing) != 2:
        raise InputError(f"{name} must be Routing(encoder, h), not {routing!r:.60}")
    encoder = whole(routing[0], f"{name}.encoder", 0, model.p - 1)
    laws, zero = [], Fraction(0)
    for z, law in enumerate(listed(routing[1], f"{name}.h", model.r)):
        if isinstance(law, Integral):
            j = whole(law, f"{name}.h[{z}]", 0, model.m - 1)
            laws.append((zero,) * j + (Fraction(1),) + (zero,) * (model.m - 1 - j))
        else:
            laws.append(_law(law, f"{name}.h[{z}]", model.m))
    return Routing(encoder, tuple(laws))


def checked_lottery(model: Model, answer: object, name: str) -> Lottery:
    """The law of an answer in one standard form, so that equal laws are equal."""
    if not isinstance(answer, Lottery):
        return Lottery((Fraction(1),), (checked_routing(model, answer, name),))
    weights = _law(answer.weights, f"{name}.weights", None)
    law: dict[Routing, Fraction] = {}
    for t, drawn in enumerate(listed(answer.routings, f"{name}.routings", len(weights))):
        routing = checked_routing(model, drawn, f"{name}.routings[{t}]")
        law[routing] = law.get(routing, Fraction(0)) + weights[t]
    routings = tuple(sorted(routing for routing in law if law[routing]))
    return Lottery(tuple(law[routing] for routing in routings), routings)


def each_row(function: Callable[[_In], _Out], rows: Sequence[_In]) -> tuple[_Out, ...]:
    """`map`, which does the work for a shared row once, and shares the result."""
    results = {key: function(row) for key, row in {id(row): row for row in rows}.items()}
    return tuple(results[id(row)] for row in rows)


def fibres(encoder: Sequence[int], rows: Sequence[_In]) -> dict[int, list[tuple[_In, int]]]:
    """For each representation in use, the rows of its queries, each with how often it occurs."""
    shared = {id(row): row for row in rows}
    found: dict[int, list[tuple[_In, int]]] = {}
    for (z, key), count in Counter(zip(encoder, map(id, rows), strict=True)).items():
        found.setdefault(z, []).append((shared[key], count))
    return found


def ranking(row: Row) -> tuple[int, ...]:
    """The circuits, best first. Ties go to the lower index."""
    return tuple(sorted(range(len(row)), key=row.__getitem__, reverse=True))


def ordinal_profile(utility: Table) -> Profile:
    return Profile(each_row(ranking, utility))


def linear_profile(utility: Table) -> Profile:
    def scaled(row: Row) -> Row:
        top = max(row)
        return tuple(value / top for value in row)

    return Profile(each_row(ranking, utility), each_row(scaled, utility))


def expected_utility(model: Model, utility: Table, lottery: Lottery) -> Fraction:
    """Definition 6, averaged over the learner's draw."""
    total = Fraction(0)
    for weight, (encoder, h) in zip(lottery.weights, lottery.routings, strict=True):
        for z, rows in fibres(model.encoders[encoder], utility).items():
            support = [(j, chance) for j, chance in enumerate(h[z]) if chance]
            for row, count in rows:
                total += weight * count * sum(chance * row[j] for j, chance in support)
    return total / model.N


def comparator(model: Model, utility: Table) -> Fraction:
    """Definition 10's numerator. Each fibre takes its own best circuit."""

    def total(encoder: Sequence[int]) -> Fraction:
        best = (
            max(sum(count * row[j] for row, count in rows) for j in range(model.m))
            for rows in fibres(encoder, utility).values()
        )
        return Fraction(sum(best))

    return max(map(total, model.encoders)) / model.N
