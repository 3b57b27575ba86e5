"""Estimates of unknown functions, from what the hypotheses say of them.

Whatever is known only to tend to 0 is O(1/z), for one more level z that grows slowly enough.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, cmp_to_key, partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, number, subterms
from solvers.prover import monomials as poly
from solvers.prover.tactics.limits.comparisons import sign_of
from solvers.prover.tactics.limits.estimates import Bound, Estimate, Imprecise
from solvers.prover.tactics.limits.expansions import Expander
from solvers.prover.tactics.limits.frame import Frame
from solvers.prover.tactics.limits.inference import Later, Stuck, term
from solvers.prover.tactics.limits.scale import Scale


@dataclass(frozen=True)
class _Relation:
    """h == centre + share*g, where the share is bounded or tends to 0."""

    h: Term
    centre: Term
    share: Term
    g: Term
    bound: Callable[[Term], Bound]
    """For any ε > 0: C, the equation and |share| <= C. If the share tends to 0, C is ε."""
    vanishes: bool


def unknown_parts(frame: Frame, *terms: Term) -> list[Term]:
    parts = (part for part in subterms(*terms) if part.op in ("apply", "read"))
    return [part for part in parts if frame.moves(part) or part.loose]


def _relation(frame: Frame, fact: Theorem) -> _Relation:
    op, operands = fact.conclusion.op, fact.conclusion.args[1:]
    h = frame.at(operands[0])
    if op == "tends_to":
        gap = build("sub", h, operands[1])

        def near(eps: Term) -> Bound:
            return eps, frame.opened(frame.use("limit_threshold", [*operands, eps], fact))

        return _Relation(h, operands[1], gap, ONE, near, True)
    g = frame.at(operands[1])

    def bound(eps: Term) -> Bound:
        if op == "little_o":
            C, late = eps, frame.opened(frame.use("little_o_threshold", [*operands, eps], fact))
        else:
            C, late = frame.constant_of(fact)
        return build("abs", C), frame.use("share_of", [h, g, C], late)

    return _Relation(
        h, ZERO, term("0 if g == 0 else h/g", h=h, g=g), g, cache(bound), op == "little_o"
    )


class Unknowns:
    """A rule for the expander."""

    def __init__(self, scale: Scale) -> None:
        self.scale, self.frame = scale, scale.frame

    @cached_property
    def relations(self) -> list[_Relation]:
        facts = self.frame.constants.goal.facts
        found = [
            _relation(self.frame, f)
            for f in facts
            if f.conclusion.op in ("tends_to", "big_o", "little_o")
        ]
        found = [each for each in found if unknown_parts(self.frame, each.h, each.g)]
        return sorted(found, key=lambda each: not each.vanishes)

    @cached_property
    def slowest(self) -> tuple[Term, Later]:
        """The monomial 1/z, and the theorem that the shares' sizes add up to less."""
        frame, scale = self.frame, self.scale
        small = [each for each in self.relations if each.vanishes]
        last, total = scale.levels[-1], poly.total(build("abs", each.share) for each in small)
        above = build("log", last)
        z = term("1/(1/z + e)", z=above, e=total)

        @cache
        def large(M: Term) -> Theorem:
            least = term("2*(abs(M) + 1)", M=M)
            eps = build("inv", build("mul", number(len(small)), least))
            shares = [each.bound(eps)[1] for each in small]
            late = frame.use(
                "log_is_large", [last, least], scale.large_level(last, build("exp", least))
            )
            return frame.use("slower_scale", [above, total, M], late, *shares)

        scale.steps[z] = lambda: large(ZERO)
        scale.grow_from(z, large)
        return scale.power(z, number(-1))[0], lambda: large(ZERO)

    def _share(self, relation: _Relation) -> Estimate:
        if not relation.vanishes:
            return Estimate(relation.share, {}, ONE, lambda: relation.bound(ONE))
        w, reason = self.slowest
        claim = term("abs(e) <= w", e=relation.share, w=w)
        return Estimate(relation.share, {}, w, lambda: (ONE, self.frame.plainly(claim, reason())))

    def _whole(self, expander: Expander, relation: _Relation) -> Estimate:
        share = self._share(relation)
        total = expander.plus(
            expander.constant(relation.centre), expander.times(share, expander.expand(relation.g))
        )
        return expander.restated(
            total, relation.h, None if relation.share.op != "if" else lambda: relation.bound(ONE)[1]
        )

    def __call__(self, expander: Expander, value: Term) -> Estimate | None:
        if not unknown_parts(self.frame, value):
            return None
        imprecise = False
        for attempt in self._attempts(expander, value):
            try:
                return attempt()
            except Stuck as stuck:
                imprecise |= isinstance(stuck, Imprecise)
        if imprecise:
            raise Imprecise
        return None

    def _attempts(self, expander: Expander, value: Term) -> Iterator[Callable[[], Estimate]]:
        is_atom = value.op in ("apply", "read", "sum")
        for each in self.relations:
            if each.h is value:
                yield partial(self._whole, expander, each)
            elif is_atom and value in subterms(each.h):
                yield partial(
                    self._solved, expander, value, each.h, partial(self._whole, expander, each)
                )
        for each in self.relations:
            if build("inv", each.g) is value and not each.centre.free:
                yield partial(self._reciprocal, expander, each)
        if not is_atom:
            return
        facts = [
            p
            for fact in self.frame.facts
            for p in rules.split(fact)
            if value in subterms(p.conclusion)
        ]
        for fact in facts:
            match poly.positive_form(fact.conclusion):
                case Term("eq", (a, b)):
                    gap = build("sub", a, b)
                    known = partial(expander.exact, gap, {}, lambda f=fact: f)
                    yield partial(self._solved, expander, value, gap, known)
                case Term("le" | "lt", (Term("if", (_, h, _)) as size, most)) if size is build(
                    "abs", h
                ):
                    known = partial(expander.dominated, h, most, lambda f=fact: (ONE, f))
                    yield partial(self._solved, expander, value, h, known)
        yield partial(self._squeezed, expander, value, facts)
        yield partial(expander.adopted, value, None)

    def _solved(
        self, expander: Expander, value: Term, h: Term, known: Callable[[], Estimate]
    ) -> Estimate:
        """An unknown, from the estimate of something linear in it."""
        weight, rest = poly.apart(poly.expand(h), value)
        if value in subterms(weight, rest):
            raise Stuck
        sign, signed = sign_of(expander, weight)
        if not sign:
            raise Stuck
        gap = expander.plus(known(), expander.expand(build("neg", rest)))
        found = expander.times(gap, expander.expand(build("inv", weight)))
        return expander.restated(found, value, signed)

    def _reciprocal(self, expander: Expander, relation: _Relation) -> Estimate:
        """1/g, where something that is not 0 is O(g) or o(g)."""
        sign, signed = sign_of(expander, relation.h)
        if not sign:
            raise Stuck
        found = expander.times(self._share(relation), expander.expand(build("inv", relation.h)))
        arguments = [relation.h, relation.share, relation.g]
        return expander.restated(
            found,
            build("inv", relation.g),
            lambda: self.frame.use(
                "reciprocal_by_share", arguments, signed(), relation.bound(ONE)[1]
            ),
        )

    def _squeezed(self, expander: Expander, value: Term, facts: list[Theorem]) -> Estimate:
        ends: dict[bool, list[tuple[Term, Theorem]]] = {False: [], True: []}
        for fact in facts:
            if (comparison := poly.positive_form(fact.conclusion)) and comparison.op != "eq":
                weight, _ = poly.apart(poly.expand(poly.slack(comparison)), value)
                if (end := poly.root(poly.slack(comparison), value)) is not None:
                    with suppress(Stuck):
                        sign, signed = sign_of(expander, weight)
                        ends[sign < 0].append((end, rules.join(fact, signed())))
        found = []
        for (low, above), (high, below) in itertools.product(ends[False], ends[True]):
            width, gap = build("sub", high, low), build("sub", value, low)
            claim = term("abs(e) <= w", e=gap, w=width)
            with suppress(Stuck):
                rest = expander.dominated(
                    gap, width, lambda c=claim, a=above, b=below: (ONE, self.frame.plainly(c, a, b))
                )
                found.append(expander.restated(expander.plus(rest, expander.expand(low)), value))
        if not found:
            raise Stuck
        return min(found, key=cmp_to_key(lambda e, f: expander.rank(e.order, f.order)))
