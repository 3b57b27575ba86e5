"""The sign of a function of one variable, by cutting its interval into pieces.

A piece on which the function stays clear of 0 is settled in ball arithmetic. Where that is too
coarse, and beside a tangency, the mean value theorem passes the question to the derivative, which
unfolds Taylor's bound one order at a time. Towards a pole or infinity, some quotient of the
function grows, and so is least at the cut.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, abstract, number, subterms
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck, need
from solvers.prover.tactics.algebra.regions import Region, times
from solvers.prover.tactics.algebra.roots import Signer
from solvers.prover.tactics.analysis import curves, slopes
from solvers.prover.tactics.analysis.curves import near, sign_at, simple_between
from solvers.prover.tactics.analysis.intervals import End, on_interval, ordered
from solvers.prover.tactics.analysis.minima import solutions
from solvers.prover.tactics.analysis.slopes import HOLE, Quotient
from solvers.prover.tactics.analysis.variables import renamed

_MOST_BALLS = 200
_MOST_CUTS = 12
_FARTHEST_WAVE = 20
_SLIGHT = Fraction(1, 2**10)
_FINE = Fraction(1, 2**40)


@dataclass(frozen=True)
class _Piece:
    """The facts say that the term's one variable lies between the ends."""

    facts: Region
    term: Term
    relation: str
    low: End
    high: End
    sign: Signer
    cuts: int = 0

    @cached_property
    def t(self) -> Term:
        return slopes.leaves(self.term)[0]

    @cached_property
    def places(self) -> list[Fraction]:
        return curves.grid(near(self.low), near(self.high))

    @cached_property
    def region(self) -> Region:
        modest = [x for x in self.places if abs(x) < 100]
        places = modest if len(modest) > 8 else self.places
        return replace(self.facts, known_points=[{self.t: float(x)} for x in places[::2]])

    @cached_property
    def quotients(self) -> list[Quotient]:
        return sorted(slopes.quotients(self.region, self.term, self.t), key=lambda h: h.difficulty)

    @cached_property
    def turns(self) -> list[tuple[Fraction, int]]:
        slope = build("derivative", abstract([self.t], self.term), self.t)
        return list(curves.crossings(slope, self.t, self.places))

    @property
    def target(self) -> Term:
        return build(self.relation, ZERO, self.term)

    def end(self, way: int) -> End:
        """The end from which one goes this way into the piece."""
        return self.low if way > 0 else self.high

    def enclosed(self, *cuts: Fraction) -> Theorem | None:
        return rules.enclose(build("lt", ZERO, self.term), self.t, cuts)

    def is_clear(self, end: End) -> bool:
        """Whether the function is positive on a small ball about an end."""
        middle = near(end)
        return middle is not None and bool(self.enclosed(*_around(middle)))

    def halves(
        self, cut: Term, way: int = 0, first: Callable[["_Piece"], Theorem] | None = None
    ) -> Theorem:
        """Settle each side of the cut. `first` does so for the side at the end with this way."""

        def attack(case: Region, is_below: bool) -> Theorem:
            low, high = (self.low, cut) if is_below else (cut, self.high)
            half = replace(self, facts=case, low=low, high=high, cuts=self.cuts + 1)
            return first(half) if first and is_below == (way > 0) else _settle(half)

        return self.region.cases(build("le", self.t, cut), self.target, attack, both_occur=True)

    def from_end(self, h: Quotient, way: int) -> Theorem:
        return slopes.from_anchor(self.region, h, need(self.end(way)), self.relation, self.sign)


def _around(place: Fraction) -> tuple[Fraction, Fraction]:
    room = max(abs(place), _FINE) * _FINE
    return place - room, place + room


def _by_balls(piece: _Piece) -> Theorem | None:
    ends, links = [], []
    for way in 1, -1:
        end = need(piece.end(way))
        place = need(near(end))
        if end.op != "number":
            place = simple_between(
                _around(place)[::way][0], _around(place)[::way][0] / 2 + place / 2
            )
            links.append(need(rules.compute(ordered(number(place), end, way))))
        ends.append(place)
    for place in *ends, *(place for place, _ in piece.turns):
        room = min(ends[1] - ends[0], abs(place) or Fraction(1)) / (2 * _MOST_BALLS)
        if not piece.enclosed(max(place - room, ends[0]), min(place + room, ends[1])):
            return None
    cuts, waiting = ends[:1], ends[1:]
    for _ in range(2 * _MOST_BALLS):
        a, b = cuts[-1], waiting[-1]
        if piece.enclosed(a, b):
            cuts.append(waiting.pop())
        else:
            middle = a * math.isqrt(int(b / a)) if 0 < 16 * a < b else (a + b) / 2
            waiting.append(simple_between(middle - (middle - a) / 8, middle + (middle - a) / 8))
        if not waiting:
            facts = need(piece.enclosed(*cuts)), *links, *piece.facts.goal.facts
            how = f"bound {piece.term} on each of {len(cuts) - 1} intervals"
            return piece.facts.prover.remark(piece.region.close(piece.target, *facts), how)
    return None


def _closed_forms(piece: _Piece, place: Fraction) -> Iterator[Term]:
    yield number(place.limit_denominator(1000))
    for h in piece.quotients:
        yield from (root for factor in h.slope_factors for root in solutions(factor, piece.t))
    for op, inverse in ("exp", math.log), ("log", math.exp), ("sqrt", lambda x: x * x):
        if 1e-9 < place < 500:
            yield build(op, number(samples.simple(inverse(place), 12)))
    for constant in build("pi"), *(p for p in subterms(piece.term) if not p.free and p.args):
        if size := near(constant):
            yield build("mul", number((place / size).limit_denominator(12)), constant)


def _tangency(piece: _Piece, place: Fraction) -> Term | None:
    """The closed term at which the function is 0, if there is one so close to this place."""
    if abs(samples.approximate(piece.term, {piece.t: float(place)})) > 1e-6:
        return None
    for guess in _closed_forms(piece, place):
        there = None if guess.free else near(guess)
        is_close = there is not None and abs(there - place) < 1e-6 * (1 + abs(place))
        if is_close and sign_at(piece.term, piece.t, guess) == 0:
            return guess
    return None


def _beside_turn(piece: _Piece) -> Term:
    """A cut that leaves few balls to cover between it and a turning point."""
    place = max(piece.turns, key=lambda turn: turn[1], default=(None, 0))[0]
    ends = [need(near(need(end))) - need(place) for end in (piece.low, piece.high)]
    reach = max(ends, key=abs) / 4
    while not piece.enclosed(*sorted((need(place), need(place) + reach / 16))):
        if abs(reach := reach / 2) < _FINE:
            raise Stuck
    return number(simple_between(need(place) + reach / 2, need(place) + reach))


def _slope_signs(piece: _Piece, h: Quotient, way: int) -> Sequence[int | None]:
    """Whether the quotient rises or falls, going this way."""
    slope = times(way, h.slope(piece.t))
    return [sign_at(slope, piece.t, x) for x in piece.places[::way]]


def _has_value(piece: _Piece, h: Quotient, way: int) -> bool:
    end = piece.end(way)
    return end is not None and sign_at(h.at(piece.t), piece.t, end) in (0, 1)


def _near_end(piece: _Piece, h: Quotient, way: int) -> Theorem | None:
    """Cut off the stretch by an end along which the quotient is monotone, if it has one."""
    signs, places = _slope_signs(piece, h, way), piece.places[::way]
    for wanted in (1, -1) if _has_value(piece, h, way) else (-1,):
        reach = signs.index(-wanted) if -wanted in signs else len(signs)
        if wanted in signs[:reach] and reach > 2:
            index = min(max(reach - 3, 1), len(places) * 2 // 3)
            index = min(index, 11) if piece.end(way) and not piece.end(-way) else index
            cut, start = simple_between(places[index], places[index - 1]), way * wanted
            return piece.halves(number(cut), way, lambda half: half.from_end(h, start))  # noqa: B023
    return None


def _at_infinity(piece: _Piece, way: int) -> Theorem:
    """Bring infinity to 0, by a reciprocal or, where there are exps, an exponential."""
    t, other = piece.t, piece.end(-way)
    if other is None or need(near(other)) * way >= 0:
        return piece.halves(number(-way))
    name, inverse = build("div", number(-way), t), build("div", number(-way), HOLE)
    if any(exp.free and poly.root(exp.args[0], t) for exp in visible([piece.term], "exp")):
        name, inverse = build("exp", times(way, t)), times(way, build("log", HOLE))

    def finite(inner: Region, term: Term, relation: str) -> Theorem:
        s, edge = need(next(iter(slopes.leaves(term)), None)), replaced(name, t, other)
        bounds = inner.follows(build("lt", ZERO, s)), inner.follows(build("le", s, edge))
        return piece.sign(inner.knowing(*bounds), term, relation)

    return renamed(piece.region, piece.term, piece.relation, t, name, inverse, finite)


def _past_waves(piece: _Piece) -> Theorem:
    """Far out, a sine or a cosine is known only by its bounds."""
    if found := piece.region.shows(piece.target):
        return found
    way = 1 if piece.high is None else -1
    start = -1 if (end := near(piece.end(way))) is None else way * end
    if start > _FARTHEST_WAVE:
        raise Stuck
    return piece.halves(number(0 if start < 0 else way * 2 * int(start + 1)))


def _level(piece: _Piece) -> Theorem:
    """A function that is 0 throughout is so at a point where its value is known."""
    h = need(next((h for h in piece.quotients if h.weight is ONE), None))
    for place in ZERO, ONE, number(-1):
        is_inside = piece.places[0] - _SLIGHT <= place.data <= piece.places[-1] + _SLIGHT
        if is_inside and sign_at(piece.term, piece.t, place) == 0:
            return slopes.from_anchor(piece.region, h, place, piece.relation, piece.sign)
    raise Stuck


def _settle(piece: _Piece) -> Theorem:
    piece.facts.prover.seconds_left()
    if piece.cuts > _MOST_CUTS or not piece.places:
        raise Stuck
    angles = [wave.args[0] for wave in visible([piece.term], "sin", "cos")]
    far = [{piece.t: -1e9 * way} for way in (1, -1) if piece.end(way) is None]
    if any(abs(samples.approximate(angle, point)) > 10 for angle in angles for point in far):
        return _past_waves(piece)
    if not any(sign_at(piece.term, piece.t, place) for place in piece.places[::5]):
        return _level(piece)
    for place, after in piece.turns:
        if after > 0 and (touch := _tangency(piece, place)):
            return piece.halves(touch)
    hard = [way for way in (1, -1) if not piece.is_clear(piece.end(way))]
    if not hard and (found := _by_balls(piece)):
        return found
    # Towards infinity, nothing but getting simpler brings the derivatives to an end.
    is_finite = piece.low is not None and piece.high is not None
    simpler = [h for h in piece.quotients if h.difficulty < slopes.difficulty(piece.term)]
    for h, way in itertools.product(
        piece.quotients if len(hard) < 2 and is_finite else simpler, (1, -1)
    ):
        if _has_value(piece, h, way) and -1 not in _slope_signs(piece, h, way):
            return piece.from_end(h, way)
    if not hard:
        return piece.halves(_beside_turn(piece))
    way = min(hard, key=lambda way: piece.end(way) is None)
    for h in piece.quotients if piece.end(way) else simpler:
        if found := _near_end(piece, h, way):
            return found
    if piece.end(way):
        raise Stuck
    return _at_infinity(piece, way)


def by_subdivision(region: Region, term: Term, relation: str, sign: Signer) -> Theorem:
    """For a term with one leaf."""
    return on_interval(
        region,
        term,
        relation,
        lambda line, curve, low, high: _settle(_Piece(line, curve, relation, low, high, sign)),
    )
