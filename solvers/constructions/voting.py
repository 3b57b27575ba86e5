"""Borda count, and k-Acceptable Range Voting with its routed form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cmp_to_key, partial
from typing import Any

from certificates.errors import InputError
from solvers.constructions.learners import ask
from solvers.constructions.routing import (
    Model,
    Routing,
    Table,
    checked_lottery,
    comparator,
    expected_utility,
    index_table,
    ordinal_profile,
    ranking,
    value_table,
    whole,
)

_Total = list[Fraction]
"""A simulated total, as the coefficients of 1/α^l for l = 0, ..., k, where α^(k+1) = m."""


@dataclass(frozen=True)
class Election:
    """The rule takes `encoder`, and sends representation z to circuit `winners[z]`. That earns
    `attained`, where the comparator earns `best`. `bound` is a formula; Borda count has none."""

    rule: str
    model: Model = field(repr=False)
    utility: Table = field(repr=False)
    k: int
    encoder: int
    winners: tuple[int, ...]
    value_queries: tuple[int, ...]
    """How many values each agent was asked for."""
    best: Fraction
    attained: Fraction
    bound: str | None

    @property
    def distortion(self) -> Fraction:
        return self.best / self.attained


def borda(values: Sequence[Sequence[Any]]) -> Election:
    """The circuit with the largest Borda total, for a row of distinct values from each agent."""
    model, utility = _electorate(values, None)
    for q, row in enumerate(utility):
        if len(set(row)) < len(row):
            raise InputError(f"values[{q}] has a tie, and Borda count needs strict rankings")
    winner = ask("borda", model, ordinal_profile(utility)).routings[0].h[0].index(1)
    return _election("borda", model, utility, 0, Routing(0, [winner]), [0] * model.N)


def range_voting(values: Sequence[Sequence[Any]], k: int) -> Election:
    """One circuit for all, with distortion at most 2·m^(1/(k+1)), from 1 + k⌈log₂m⌉ values each."""
    return _range_voting("range_voting", *_electorate(values, None), k)


def routed_range_voting(
    values: Sequence[Sequence[Any]], encoders: Sequence[Sequence[int]], k: int
) -> Election:
    """The encoder and circuits of the largest simulated total, with the same two guarantees."""
    return _range_voting("routed_range_voting", *_electorate(values, encoders), k)


def _electorate(values: object, encoders: object) -> tuple[Model, Table]:
    utility = value_table(values, "values")
    if not any(map(any, utility)):
        raise InputError("every value is 0, so no distortion is defined")
    table = [[0] * len(utility)] if encoders is None else index_table(encoders, "encoders")
    if len(table[0]) != len(utility):
        raise InputError(f"each encoder needs {len(utility)} entries, one for each row of values")
    return Model(len(utility[0]), table), utility


def _election(
    rule: str, model: Model, utility: Table, k: int, routing: Routing, asked: Sequence[int]
) -> Election:
    attained = expected_utility(model, utility, checked_lottery(model, routing, "routing"))
    bound = f"2*{model.m}**(1/{k + 1})" if k else None
    best, (encoder, winners) = comparator(model, utility), routing
    return Election(
        rule, model, utility, k, encoder, tuple(winners), tuple(asked), best, attained, bound
    )


def levels(order: Sequence[int], value: Callable[[int], Fraction], k: int) -> dict[int, int]:
    """For each circuit that meets one, the first l with value ≥ the favourite's value/α^l.

    Only the favourite has level 0. `value` is the value query.
    """
    m, top = len(order), value(order[0])
    found = {order[0]: 0}
    for level in range(1, k + 1):
        meets, misses = len(found) - 1, m
        while misses - meets > 1:
            middle = (meets + misses) // 2
            # Raised to the power k + 1, since a rounded root can move a value across a threshold.
            if value(order[middle]) ** (k + 1) * m**level >= top ** (k + 1):
                meets = middle
            else:
                misses = middle
        found |= dict.fromkeys(order[len(found) : meets + 1], level)
    return found


def _range_voting(rule: str, model: Model, utility: Table, k: int) -> Election:
    m, k = model.m, whole(k, "k", 1, model.m)
    simulated, asked = [], []
    for row in utility:
        order, value = ranking(row), cache(row.__getitem__)
        simulated.append((value(order[0]), levels(order, value, k)))
        asked.append(value.cache_info().misses)
    size = cmp_to_key(partial(_compare, m))
    offers = []
    for e, encoder in enumerate(model.encoders):
        totals = {z: [[Fraction(0)] * (k + 1) for _ in range(m)] for z in set(encoder)}
        for z, (top, met) in zip(encoder, simulated, strict=True):
            for circuit, level in met.items():
                totals[z][circuit][level] += top
        leaders = {z: max(fibre, key=size) for z, fibre in totals.items()}
        winners = [totals[z].index(leaders[z]) if z in totals else 0 for z in range(model.r)]
        total = [Fraction(sum(column)) for column in zip(*leaders.values(), strict=True)]
        offers.append((total, Routing(e, winners)))
    return _election(rule, model, utility, k, max(offers, key=lambda o: size(o[0]))[1], asked)


def _compare(m: int, first: _Total, second: _Total) -> int:
    """The sign of a difference of totals, exactly, so that a tie is seen to be one."""
    from flint import fmpz

    # With α^n = base for the least such n, the powers of α below n are independent over ℚ.
    span = len(first)
    g = max(g for g in range(1, span + 1) if span % g == 0 and fmpz(m).root(g) ** g == m)
    base, n = int(fmpz(m).root(g)), span // g
    gap = [Fraction(0)] * n
    for level, (a, b) in enumerate(zip(first, second, strict=True)):
        laps, power = divmod(span - 1 - level, n)
        gap[power] += (a - b) * base**laps
    bits = 32
    while any(gap):
        below = Fraction(int(fmpz(base << bits * n).root(n)), 1 << bits)
        above = below + Fraction(1, 1 << bits)
        ends = [sorted((c * below**i, c * above**i)) for i, c in enumerate(gap) if c]
        if sum(low for low, _ in ends) > 0:
            return 1
        if sum(high for _, high in ends) < 0:
            return -1
        bits *= 2
    return 0
