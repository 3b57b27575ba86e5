"""Refute known comparisons by a sum of their products and of squares."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

from certificates.kernel.evidence import Combination
from solvers.evidence.programs import refuting
from solvers.evidence.ring import Fact, Poly, Ring
from solvers.evidence.survey import Survey

Powers = tuple[int, ...]
_MOST_FACTS = (400, 2_500, 8_000)
"""At each depth."""
_LONGEST = 300


class _Pool:
    """Distinct facts, up to a number."""

    def __init__(self, ring: Ring, most: int) -> None:
        self.ring, self.most = ring, most
        self._facts: dict[str, Fact] = {}
        self._signs: dict[int, Fact] = {}
        self._signed: dict[Powers, Fact | None] = {}
        self._multiplied: set[tuple[Fact, Powers]] = set()
        for fact in sorted(ring.facts, key=lambda fact: fact.sign == "> 0"):
            if fact.sign != "= 0" and len(fact.value) == 1 == fact.value.total_degree():
                self._signs[fact.value.degrees().index(1)] = fact

    @property
    def facts(self) -> list[Fact]:
        return list(self._facts.values())

    def add(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if len(self._facts) >= self.most:
                return
            value = fact.value
            if (value or fact.sign == "> 0") and len(value) <= _LONGEST:
                key = str(value / abs(value.leading_coefficient()) if value else 0)
                self._facts.setdefault(key + fact.sign, fact)

    def monomials(self) -> list[Powers]:
        return list(dict.fromkeys(m for fact in self._facts.values() for m in fact.value.monoms()))

    def signed(self, powers: Powers) -> Fact | None:
        """The monomial or its negative, if it is known which of them is not negative."""
        if powers not in self._signed:
            i = next(i for i, k in enumerate(powers) if k)
            first, left = self._signs.get(i), powers[i] - 1
            if first is None and left:
                first, left = self.ring.square(self.ring.variables[i]), left - 1
            if first and any(rest := (*powers[:i], left, *powers[i + 1 :])):
                others = self.signed(rest)
                first = others and self.ring.times(others, first)
            self._signed[powers] = first
        return self._signed[powers]

    def multiples(self, facts: Sequence[Fact]) -> Iterator[Fact]:
        """The facts times monomials, where that gives a monomial that is already in play."""
        present = [m for m in self.monomials() if sum(m) > 1]
        yield from filter(None, map(self.signed, present))
        supports = [(m, {i for i, k in enumerate(m) if k}) for m in present]
        for fact in facts:
            for own in filter(any, fact.value.monoms() if len(fact.value) > 1 else ()):
                needs = {i for i, k in enumerate(own) if k}
                for m in (m for m, has in supports if needs <= has):
                    rest = tuple(a - b for a, b in zip(m, own, strict=True))
                    if min(rest) >= 0 and any(rest) and (fact, rest) not in self._multiplied:
                        self._multiplied.add((fact, rest))
                        if fact.sign == "= 0":
                            yield self.ring.scaled(fact, self.ring.monomial(rest))
                        elif by := self.signed(rest):
                            yield self.ring.times(fact, by)


def _roots(pool: _Pool, survey: Survey, given: Sequence[Fact]) -> Iterator[Poly]:
    """What may be worth squaring."""
    ring = pool.ring
    for term in survey.of("pow", "mul"):
        is_square = term.args[0] is term.args[1] or (
            term.op == "pow" and term.args[1].op == "number"
        )
        if is_square and (base := ring.of(term.args[0])) is not None:
            yield base
    for fact in given:
        if fact.value.total_degree() > 1 and len(fact.value) <= 60:
            yield from (factor for factor, power in fact.value.factor()[1] if power > 1)
            yield from _completed_squares(fact.value)
    yield from _binomials(pool)


def _binomials(pool: _Pool) -> Iterator[Poly]:
    """a ± b, where a², ab and b² are all in play."""
    ring = pool.ring
    halves = [tuple(k // 2 for k in m) for m in pool.monomials() if not any(k % 2 for k in m)]
    present = set(pool.monomials())
    for a, b in itertools.combinations(halves, 2):
        if tuple(x + y for x, y in zip(a, b, strict=True)) in present:
            yield from (ring.monomial(a) - ring.monomial(b), ring.monomial(a) + ring.monomial(b))


def _completed_squares(p: Poly) -> Iterator[Poly]:
    """A quadratic is least, or greatest, where its derivative is 0."""
    for i in range(len(p.degrees())):
        if p.degrees()[i] == 2:
            yield (slope := p.derivative(i))
            if (curvature := slope.derivative(i)).is_constant():
                p = p - slope * slope / (2 * curvature)


def _pairs(
    ring: Ring, firsts: Sequence[Fact], seconds: Sequence[Fact], degree: int
) -> Iterator[Fact]:
    for a, b in (
        itertools.combinations_with_replacement(firsts, 2)
        if firsts is seconds
        else itertools.product(firsts, seconds)
    ):
        if a.value.total_degree() + b.value.total_degree() <= degree:
            yield ring.times(a, b)


def _pools(ring: Ring, survey: Survey, depth: int) -> Iterator[list[Fact]]:
    """Growing collections of facts."""
    pool = _Pool(ring, _MOST_FACTS[max(depth, 0)])
    pool.add(ring.given())
    given = pool.facts
    yield given
    if depth < 0:
        return
    pool.add(
        ring.square(root) for root in list(_roots(pool, survey, given)) if not root.is_constant()
    )
    plain = pool.facts
    pool.add(pool.multiples(plain))
    yield pool.facts
    degree = max([2, *(fact.value.total_degree() for fact in given)])
    factors = [fact for fact in plain if fact.sign != "= 0" and not fact.value.is_constant()]
    pairs = list(itertools.islice(_pairs(ring, factors, factors, degree + depth), pool.most))
    pool.add(pairs)
    yield pool.facts
    if depth:
        pool.add(map(ring.square, list(_binomials(pool))))
        yield pool.facts
        pool.add(pool.multiples(plain))
        yield pool.facts
        pool.add(_pairs(ring, pairs, factors, degree + depth - 1))
        yield pool.facts
    if depth > 1:
        pool.add(pool.multiples([*plain, *pairs]))
        yield pool.facts


def refutation(
    ring: Ring, survey: Survey, depth: int, spend: Callable[[int], None]
) -> Combination | None:
    tried = 0
    for facts in _pools(ring, survey, depth):
        spend(len(facts) - tried)
        if weights := refuting(facts) if len(facts) > tried else None:
            return ring.combination(weights)
        tried = len(facts)
    return None
