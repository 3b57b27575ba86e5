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
from solvers.prover.goals import Effort
from solvers.prover.shapes import replaced, sums_in
from solvers.prover.tactics.algebra.inference import Stuck, need
from solvers.prover.tactics.limits.comparisons import sign_of
from solvers.prover.tactics.limits.derivations import Later, ready, term
from solvers.prover.tactics.limits.estimates import Bound, Estimate, Imprecise
from solvers.prover.tactics.limits.expansions import Expander
from solvers.prover.tactics.limits.frame import Frame
from solvers.prover.tactics.limits.scale import Scale
from solvers.prover.tactics.limits.series import series_of
from solvers.prover.tactics.limits.solving import solution
from solvers.prover.tactics.sums.linearity import normal_form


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


def _with_one(theorem: Theorem) -> Bound:
    return ONE, theorem


def _sharpest(expander: Expander, estimates: list[Estimate]) -> Estimate:
    sharpest = need(min((e.order for e in estimates), key=cmp_to_key(expander.rank), default=None))
    return next(e for e in estimates if e.order is sharpest)


def _is_estimated(expander: Expander, value: Term) -> bool:
    """Whether it has an estimate that can be compared with 1."""
    with suppress(Stuck):
        expander.rank(expander.size(expander.expand(value)).order, ONE)
        return True
    return False


class Unknowns:
    """A rule for the expander."""

    def __init__(self, scale: Scale) -> None:
        self.scale, self.frame = scale, scale.frame

    @cached_property
    def relations(self) -> list[_Relation]:
        facts = list(self.frame.constants.goal.facts)
        for fact in [fact for fact in facts if fact.conclusion.op == "tends_to"]:
            if series := series_of(fact.conclusion):
                arguments = [series.summand, series.start, fact.conclusion.args[2]]
                facts.append(self.frame.use("terms_vanish", arguments, fact))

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
            if build("inv", each.g) is value:
                yield partial(self._reciprocal, expander, each)
        if value.op == "exp" and not _is_estimated(expander, value.args[0]):
            yield partial(self._exponential, expander, value)
        if not is_atom:
            return

        for fact in self._about(value):
            match poly.positive_form(fact.conclusion):
                case Term("eq", sides) if (found := solution(sides, value)) is not None:
                    yield partial(self._equal, expander, value, found)
                case Term("le" | "lt", (size, most)) if size.op == "if" and size is build(
                    "abs", h := size.args[1]
                ):
                    known = partial(expander.dominated, h, most, partial(_with_one, fact))
                    yield partial(self._solved, expander, value, h, known)
        yield partial(self._squeezed, expander, value)
        yield partial(self._summed, expander, value)
        yield partial(expander.adopted, value, None)

    def _about(self, value: Term) -> list[Theorem]:
        parts = (part for fact in self.frame.facts for part in rules.split(fact))
        return [part for part in parts if value in subterms(part.conclusion)]

    def _equal(self, expander: Expander, value: Term, spelling: Term) -> Estimate:
        e = expander.expand(spelling)
        same = need(self.frame.shown(build("eq", value, spelling), Effort.SIDE))
        return expander.restated(e, value, ready(same))

    def _summed(self, expander: Expander, value: Term) -> Estimate:
        """A sum, in terms of those that the hypotheses speak of."""
        frame = self.frame
        if value.op != "sum" or value.args[0].op != "range":
            raise Stuck
        start, stop = value.args[0].args
        for other in sums_in([each.h for each in self.relations]):
            first = other.args[0].args[0]
            if (
                other.args[1] is value.args[1]
                and other.args[0].args[1] is stop
                and first is not start
            ):
                is_later = frame.constants.truth(build("le", first, start))
                a, b = (first, start) if is_later[0] else (start, first)
                head = build("sum", build("range", a, b), value.args[1])
                split = frame.use(
                    "sum_split",
                    [value.args[1], a, b, stop],
                    is_later[1],
                    need(frame.shown(build("le", b, stop), Effort.GLANCE, frame.past(b))),
                )
                return expander.rewritten(
                    value, build("sub" if is_later[0] else "add", other, head), ready(split)
                )
        if not sums_in([each.h for each in self.relations]):
            raise Stuck
        form = need(normal_form(frame.prover, value))
        return expander.rewritten(value, form.conclusion.args[1], ready(form))

    def ends(self, expander: Expander, value: Term) -> Iterator[tuple[bool, Term, Theorem]]:
        """Bounds on an unknown: whether each is from above, and what plainly shows it."""
        for fact in self._about(value):
            comparison = poly.positive_form(fact.conclusion)
            if (
                comparison
                and comparison.op != "eq"
                and (end := poly.root(poly.slack(comparison), value))
            ):
                with suppress(Stuck):
                    sign, signed = sign_of(
                        expander, poly.apart(poly.expand(poly.slack(comparison)), value)[0]
                    )
                    yield sign < 0, end, rules.join(fact, signed())
        for each in (each for each in self.relations if each.g is value):
            with suppress(Stuck):
                sign, signed = sign_of(expander, each.h)
                C, share = each.bound(ONE)
                end = term("h/(C + 1)", h=each.h, C=C)
                claim = build("le", end, value) if sign > 0 else build("le", value, end)
                agrees = need(
                    self.frame.shown(term("0 <= g*h", g=value, h=each.h), Effort.SIDE, signed())
                )
                found = self.frame.use(
                    "beyond_share", [each.h, each.share, value, C], share, agrees
                )
                yield sign < 0, end, self.frame.plainly(claim, found, signed())

    def extremes(self, expander: Expander, value: Term) -> Iterator[tuple[Term, Theorem]]:
        """Upper bounds on a term, that it has where its one unknown is at an end."""
        for unknown in unknown_parts(self.frame, value)[:1]:
            for _, end, reason in self.ends(expander, unknown) if not unknown.loose else ():
                most = replaced(value, unknown, end)
                with suppress(Stuck):
                    signed = sign_of(expander, end)[1]()
                    goal = self.frame.constants.goal.knowing(reason, signed).aiming(
                        build("le", value, most)
                    )

                    yield most, need(self.frame.prover.prove(goal, Effort.SIDE))

    def _exponential(self, expander: Expander, value: Term) -> Estimate:
        """Where the exponent is bounded on one side only."""
        found = []
        for most, reason in self.extremes(expander, value.args[0]):
            bound = self.frame.use("exp_below", [value.args[0], most], reason)
            found.append(expander.dominated(value, build("exp", most), partial(_with_one, bound)))
        return _sharpest(expander, found)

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

    def _squeezed(self, expander: Expander, value: Term) -> Estimate:
        ends, found = list(self.ends(expander, value)), []
        sides = (
            [(end, why) for is_upper, end, why in ends if is_upper == side]
            for side in (False, True)
        )
        for (low, above), (high, below) in itertools.product(*sides):
            width, gap = build("sub", high, low), build("sub", value, low)
            claim = term("abs(e) <= w", e=gap, w=width)
            with suppress(Stuck):
                between = self.frame.plainly(claim, above, below)
                rest = expander.dominated(gap, width, partial(_with_one, between))
                found.append(expander.restated(expander.plus(rest, expander.expand(low)), value))
        return _sharpest(expander, found)
