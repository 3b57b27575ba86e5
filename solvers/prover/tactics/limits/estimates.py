"""Estimates `f = c₁m₁ + … + cₖmₖ + O(r)`: their sums and products, and the order of monomials.

The two are defined together, as monomials are compared by estimating their logarithms.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, cmp_to_key, reduce

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.tactics.algebra.inference import Stuck
from solvers.prover.tactics.limits.constants import Cases
from solvers.prover.tactics.limits.derivations import Later, equal, term
from solvers.prover.tactics.limits.scale import Parts, Scale, combined, scaled, written

Bound = tuple[Term, Theorem]
"""A constant C, and the theorem that something is at most C times a monomial in size."""


class Imprecise(Stuck):
    """More terms might settle it."""


@dataclass(frozen=True)
class Estimate:
    value: Term
    parts: Parts
    order: Term
    """A monomial, or 0 if the parts are exact."""
    prove: Callable[[], Bound]

    @cached_property
    def main(self) -> Term:
        return written(self.parts)

    @cached_property
    def bound(self) -> Bound:
        """|value - main| <= C*order."""
        return self.prove()

    @property
    def error(self) -> "Estimate":
        return Estimate(build("sub", self.value, self.main), {}, self.order, lambda: self.bound)


@dataclass(frozen=True)
class Leader:
    """The first term c·m of an estimate, with c not 0."""

    c: Term
    m: Term
    sign: int
    signed: Later
    rest: Estimate


class Estimator(ABC):
    def __init__(self, scale: Scale, length: int) -> None:
        self.scale, self.frame, self.use = scale, scale.frame, scale.use
        self.length = length
        """How many terms an estimate keeps."""
        self.rank, self.below = cache(self._rank), cache(self._below)
        self.gap, self.large = cache(self._gap), cache(self._large)

    @abstractmethod
    def expand(self, value: Term) -> Estimate: ...

    @abstractmethod
    def telling(self, value: Term) -> Estimate:
        """An estimate that has a first term, or is 0, if one can be had."""

    def exact(self, value: Term, parts: Parts, same: Later | None = None) -> Estimate:
        def prove() -> Bound:
            main = written(parts)
            return ZERO, self.use(
                "near_itself", [value, main], same() if same else equal(value, main)
            )

        return Estimate(value, parts, ZERO, prove)

    def constant(self, c: Term, m: Term = ONE) -> Estimate:
        return self.exact(build("mul", c, m), combined({m: poly.expand(c)}))

    def restated(self, e: Estimate, value: Term, same: Later | None = None) -> Estimate:
        """The estimate, for a term that `same` or else algebra shows to be equal."""

        def prove() -> Bound:
            C, near = e.bound
            arguments = [e.value, e.main, value, e.main, build("mul", C, e.order)]
            return C, self.use(
                "near_equal", arguments, near, same() if same else equal(value, e.value)
            )

        return e if value is e.value else Estimate(value, e.parts, e.order, prove)

    def rewritten(self, value: Term, spelling: Term, same: Later) -> Estimate:
        return self.restated(self.expand(spelling), value, same)

    def bounded(self, value: Term, C: Term, reason: Later) -> Estimate:
        """O(1), where the reason plainly gives |value| <= C."""
        claim = term("abs(f) <= C", f=value, C=C)
        return Estimate(value, {}, ONE, lambda: (C, self.frame.plainly(claim, reason())))

    def dominated(self, value: Term, most: Term, reason: Callable[[], Bound]) -> Estimate:
        """O(most), where the reason gives |value| <= C*most."""
        size = self.least_size(most)

        def prove() -> Bound:
            (A, first), (K, second) = reason(), size.bound
            found = self.use("size_in_turn", [value, A, most, K, size.order], first, second)
            return term("abs(A)*K", A=A, K=K), found

        return Estimate(value, {}, size.order, prove)

    def linear(self, value: Term) -> Parts:
        """The term, multiplied out into constants times products of what moves."""
        parts = []
        for monomial, c in poly.expand(value).items():
            moving = tuple(pair for pair in monomial if self.frame.moves(pair[0]))
            fixed = tuple(pair for pair in monomial if pair not in moving)
            parts.append({poly.monomial_term(moving): {fixed: c}})
        return combined(*parts)

    def combination(self, value: Term, parts: Parts) -> Estimate:
        """The estimate of a combination of any terms."""
        known = {key: c for key, c in parts.items() if key in self.scale.logs}
        if len(known) == len(parts):
            return self.exact(value, parts)
        others = (
            self.times(self.constant(poly.as_term(c)), self.expand(key))
            for key, c in parts.items()
            if key not in known
        )
        return self.restated(self.plus(*others, self.exact(written(known), known)), value)

    def _gap(self, w: Term, m: Term) -> Estimate:
        logs = self.scale.logs
        value = build("sub", self.scale.log(w), self.scale.log(m))
        return self.combination(value, combined(logs[w], scaled(logs[m], poly.constant(-1))))

    def _rank(self, m: Term, w: Term) -> int:
        """1 if m/w tends to infinity, -1 if it tends to 0, and 0 if it stays away from both."""
        if m is w or ZERO in (m, w):
            return (w is ZERO) - (m is ZERO)
        order = [*self.scale.levels, ONE]
        if m in order and w in order:
            return 1 if order.index(m) < order.index(w) else -1
        gap = self.gap(m, w)
        leader = self.leader(gap, above=ONE)
        return leader.sign if leader else 0

    def greatest(self, monomials: Iterable[Term]) -> Term:
        return max(monomials, key=cmp_to_key(self.rank), default=ZERO)

    def apart(self, w: Term, m: Term, bound: Term) -> Theorem:
        """log w - log m > bound."""
        if w in self.scale.levels and m in self.scale.levels:
            return self.scale.levels_apart(self.scale.log(w), self.scale.log(m), bound)
        return self.exceeds(self.gap(w, m), bound)

    def _with_logs(self, *monomials: Term) -> tuple[list[Term], list[Theorem]]:
        arguments = [each for m in monomials for each in (m, self.scale.log(m))]
        return arguments, [self.scale.exponential(m) for m in monomials]

    def _below(self, m: Term, w: Term) -> Bound:
        """|m| <= K*w."""
        if m is w:
            return ONE, self.scale.positive(m)
        arguments, logs = self._with_logs(m, w)
        if self.rank(m, w) < 0:
            return ONE, self.use("size_below", arguments, *logs, self.apart(w, m, ZERO))
        K, near = self.within(self.size(self.pruned(self.gap(w, m), ONE)), ONE)
        return build("exp", K), self.use("size_by_logs", [*arguments, K], *logs, near)

    def _large(self, m: Term, bound: Term) -> Theorem:
        if bound is ZERO:
            return self.scale.positive(m)
        if m in self.scale.levels:
            return self.scale.large_level(m, bound)
        arguments, logs = self._with_logs(m)
        return self.use("large_by_log", [*arguments, bound], *logs, self.apart(m, ONE, bound))

    def exceeds(self, e: Estimate, bound: Term) -> Theorem:
        """value > bound, where the first term is positive and, unless the bound is 0, large."""
        if e.value in self.scale.logs:
            return self.large(e.value, bound)
        if (first := self.leader(e)) is None:
            raise Stuck
        c, m, signed = first.c, first.m, first.signed()
        near = self.small(first.rest, m, term("c/2", c=c), signed)
        large = self.large(m, term("2*M/c", M=bound, c=c))
        return self.use("large_with_leader", [e.value, c, m, bound], near, signed, large)

    def small(self, e: Estimate, w: Term, eps: Term, *signed: Theorem) -> Theorem:
        """|value| < eps*w, for a positive eps."""
        size = self.size(e)
        A, bound = size.bound
        if size.order is ZERO:
            positive = self.scale.positive(w)
            return self.use("nothing_is_negligible", [e.value, w, eps], bound, positive, *signed)
        arguments, logs = self._with_logs(size.order, w)
        apart = self.apart(w, size.order, build("div", A, eps))
        arguments = [e.value, A, *arguments, eps]
        return self.use("negligible_by_logs", arguments, bound, *logs, apart, *signed)

    def within(self, e: Estimate, w: Term) -> Bound:
        """|value - main| <= C*w."""
        A, near = e.bound
        if e.order is w or e.order is ZERO:
            return (A if e.order is w else ZERO), near
        K, below = self.below(e.order, w)
        arguments = [e.error.value, A, e.order, K, w]
        return term("abs(A)*K", A=A, K=K), self.use("size_in_turn", arguments, near, below)

    def cut(self, e: Estimate, dropped: Iterable[Term], w: Term) -> Estimate:
        """The estimate without these of its terms, none of which is above w."""
        gone = {m: poly.as_term(e.parts[m]) for m in dropped}
        kept = {m: c for m, c in e.parts.items() if m not in gone}

        def piece(m: Term) -> Estimate:
            def prove() -> Bound:
                K, below = self.below(m, w)
                found = self.use("size_of_multiple", [gone[m], m, K, w], below)
                return term("abs(c)*K", c=gone[m], K=K), found

            return Estimate(build("mul", gone[m], m), {}, w, prove)

        def prove() -> Bound:
            if not kept and list(gone) == [w] and e.value is e.main:
                return piece(w).bound
            rest, main = reduce(self._added, map(piece, gone)), written(kept)
            (A, near), (B, small) = self.within(e, w), rest.bound
            parts = equal(e.main, build("add", main, rest.value))
            arguments = [e.value, e.main, main, rest.value, A, B, w]
            return build("add", A, B), self.use("near_shorter", arguments, near, small, parts)

        return Estimate(e.value, kept, w, prove) if gone else e

    def size(self, e: Estimate) -> Estimate:
        return self.cut(e, e.parts, self.greatest([*e.parts, e.order]))

    def least_size(self, value: Term) -> Estimate:
        e = self.expand(value)
        with suppress(Cases, Stuck):
            e = self.pruned(e, ZERO)
        return self.size(e)

    def trimmed(self, e: Estimate) -> Estimate:
        """Without the terms that the error hides, and those past the length. It is not worth a
        split into cases."""
        with suppress(Cases, Stuck):
            kept = [m for m in e.parts if self.rank(m, e.order) > 0]
            w = e.order
            if len(kept) > self.length:
                kept.sort(key=cmp_to_key(self.rank), reverse=True)
                w, kept = kept[self.length], kept[: self.length]
            return self.cut(e, [m for m in e.parts if m not in kept], w)
        return e

    def pruned(self, e: Estimate, above: Term, level_too: bool = False) -> Estimate:
        """Without the first terms whose coefficients are 0, down to a monomial or just short."""
        while tall := [m for m in e.parts if self.rank(m, above) + level_too > 0]:
            m = self.greatest(tall)
            sign, proof = self.frame.constants.sign(poly.as_term(e.parts[m]))
            if sign:
                break
            e = self._without(e, m, proof)
        return e

    def _without(self, e: Estimate, m: Term, is_zero: Later) -> Estimate:
        kept = {other: c for other, c in e.parts.items() if other is not m}

        def prove() -> Bound:
            (C, near), main = e.bound, written(kept)
            same = equal(main, e.main, [(is_zero(), build("neg", m))])
            arguments = [e.value, e.main, e.value, main, build("mul", C, e.order)]
            return C, self.use("near_equal", arguments, near, same)

        return Estimate(e.value, kept, e.order, prove)

    def leader(self, e: Estimate, above: Term = ZERO) -> Leader | None:
        """None if the value is at most of the order `above`."""
        e = self.pruned(e, above)
        tall = [m for m in e.parts if self.rank(m, above) > 0]
        if not tall and self.rank(e.order, above) <= 0:
            return None
        m = self.greatest(tall)
        if any(self.rank(m, other) <= 0 for other in (*tall, e.order) if other is not m):
            raise Imprecise
        if m is e.order:
            raise Imprecise
        c = poly.as_term(e.parts[m])
        first = self.exact(term("-(c*m)", c=c, m=m), scaled({m: e.parts[m]}, poly.constant(-1)))
        return Leader(c, m, *self.frame.constants.sign(c), self._added(e, first))

    def _added(self, e: Estimate, f: Estimate) -> Estimate:
        parts, w = combined(e.parts, f.parts), self.greatest([e.order, f.order])

        def prove() -> Bound:
            (A, first), (B, second), main = self.within(e, w), self.within(f, w), written(parts)
            total = equal(main, build("add", e.main, f.main))
            arguments = [e.value, e.main, f.value, f.main, main, A, B, w]
            return build("add", A, B), self.use("near_sum", arguments, first, second, total)

        if ZERO in (e.value, f.value):
            return f if e.value is ZERO else e
        return Estimate(build("add", e.value, f.value), parts, w, prove)

    def plus(self, *summands: Estimate) -> Estimate:
        return self.trimmed(reduce(self._added, summands))

    def _error_times(self, e: Estimate, f: Estimate) -> Estimate:
        """The size of the first's error times the second."""
        if e.order is ZERO:
            size = Estimate(f.value, {}, build("abs", f.value), lambda: (ONE, rules.join()))
        else:
            size = self.size(f)
        error, (w, same) = e.error, self.scale.times(e.order, size.order)

        def prove() -> Bound:
            (A, first), (B, second) = error.bound, size.bound
            arguments = [error.value, f.value, A, e.order, B, size.order, w]
            return build("mul", A, B), self.use("bounds_multiply", arguments, first, second, same())

        return Estimate(build("mul", error.value, f.value), {}, w, prove)

    def times(self, e: Estimate, f: Estimate) -> Estimate:
        if ONE in (e.value, f.value):
            return f if e.value is ONE else e
        pairs = [
            (*self.scale.times(m, n), poly.times(c, d))
            for m, c in e.parts.items()
            for n, d in f.parts.items()
        ]
        parts, value = combined(*({w: c} for w, _, c in pairs)), build("mul", e.value, f.value)
        errors = self._error_times(e, f), self._error_times(f, self.exact(e.main, e.parts))
        w = self.greatest(error.order for error in errors)

        def total() -> Theorem:
            uses = [(same(), poly.as_term(c)) for _, same, c in pairs]
            return equal(written(parts), build("mul", e.main, f.main), uses)

        def prove() -> Bound:
            (A, first), (B, second) = (self.within(error, w) for error in errors)
            arguments = [e.value, e.main, f.value, f.main, written(parts), A, B, w]
            return build("add", A, B), self.use("near_product", arguments, first, second, total())

        return self.trimmed(Estimate(value, parts, w, prove))

    def negated(self, e: Estimate) -> Estimate:
        return self.times(self.constant(term("-1")), e)
