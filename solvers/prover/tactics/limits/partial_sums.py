"""Estimates of sums whose length grows, and of the tails of series."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import UPWARD, build, value_at
from certificates.language.sorts import INT, REAL
from certificates.language.terms import ONE, ZERO, Term, number, subterms, variable
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import onward, over, replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, need
from solvers.prover.tactics.limits import asymptotics
from solvers.prover.tactics.limits.antidifferences import (
    Differences,
)
from solvers.prover.tactics.limits.comparisons import settled
from solvers.prover.tactics.limits.derivations import Later, equal, ready, term
from solvers.prover.tactics.limits.estimates import Bound, Estimate, Imprecise
from solvers.prover.tactics.limits.expansions import Expander
from solvers.prover.tactics.limits.separation import separated
from solvers.prover.tactics.limits.series import Series, series_of
from solvers.prover.tactics.limits.standard_series import EULER, near_its_sum
from solvers.prover.tactics.limits.studies import Study

_T = variable("#t", REAL)


@dataclass(frozen=True)
class Growth:
    """The sum of the terms below n is large + constant + small + O(error). Each part but the
    constant is a function of n."""

    large: Term
    small: Term
    error: Term
    settles: bool
    """Whether the error tends to 0. Otherwise it hides the constant."""
    premises: Callable[[], list[Theorem]]


def _holds(expander: Expander, claim: Term) -> Later:
    holds, proof = settled(expander, claim)
    if not holds:
        raise Stuck
    return proof


def _difference(F: Term, k: Term) -> Term:
    return build("sub", onward(F, k), F)


def _guesses(expander: Expander, m: Term) -> Iterator[Term]:
    """Monomials whose differences may be of the order of m."""
    scale, guess = expander.scale, m
    for level in scale.levels[:3]:
        yield (guess := scale.times(guess, level)[0])
    yield m
    with suppress(Stuck):
        if slope := expander.leader(expander.expand(_difference(scale.log(m), expander.frame.x))):
            yield scale.times(m, scale.power(slope.m, number(-1))[0])[0]
    yield replaced(m, expander.frame.x, build("sub", expander.frame.x, ONE))


def primitive(expander: Expander, m: Term) -> Term:
    """A term whose differences are asymptotic to the monomial m."""
    k, imprecise = expander.frame.x, False
    for guess in _guesses(expander, m):
        try:
            first = expander.leader(expander.expand(_difference(guess, k)))
        except Stuck as stuck:
            imprecise |= isinstance(stuck, Imprecise)
            continue
        if first and not expander.rank(first.m, m):
            return build("mul", build("inv", first.c), guess)
    raise Imprecise if imprecise else Stuck


def _growth(expander: Expander, summand: Term, count: int) -> Growth:
    frame, k = expander.frame, expander.frame.x
    g, sums = value_at(summand, k), {True: ZERO, False: ZERO}

    if count and expander.length < count + 2:
        raise Imprecise

    def is_small(F: Term) -> bool:
        return expander.rank(expander.size(expander.expand(F)).order, ONE) < 0

    for left in range(count, -1, -1):
        F = build("add", sums[False], sums[True])
        rest = build("sub", g, _difference(F, k))
        e = expander.pruned(expander.expand(rest), ZERO)
        size = expander.size(e).order
        G = ZERO if size is ZERO else primitive(expander, size)

        if not left or size not in e.parts:
            break
        sums[is_small(G)] = term("F + c*G", F=sums[is_small(G)], c=poly.as_term(e.parts[size]), G=G)
    step, settles = _difference(G, k), is_small(G)
    near = build("big_o", UPWARD, frame.function(rest), frame.function(step))
    holds, bounded = asymptotics.compared(expander, near)
    rises = _holds(expander, build("le", ZERO, step))
    limits = [asymptotics.course(expander, frame.function(f)) for f in (sums[True], G) if settles]
    if not holds:
        raise Stuck

    def premises() -> list[Theorem]:
        return [bounded(), frame.closed(rises()), *(course.tends() for course in limits)]

    return Growth(over(k, sums[False]), over(k, sums[True]), over(k, G), settles, cache(premises))


def _product(expander: Expander, value: Term) -> Estimate:
    (domain, factor), k = value.args, expander.frame.prover.fresh(INT)
    law = expander.frame.prover.use("log_of_prod", factor, *domain.args)
    positive = need(expander.frame.shown(law.conclusion.args[0], Effort.SIDE))
    logs = build("sum", domain, over(k, build("log", value_at(factor, k))))
    return expander.rewritten(value, build("exp", logs), ready(rules.modus_ponens(law, positive)))


class PartialSums:
    """A rule for the expander. `studies` starts the study of a summand."""

    def __init__(self, studies: Callable[..., Study]) -> None:
        self.studies = studies
        self._closed_forms: dict[tuple[Term, Term], tuple[Term, Later] | None] = {}
        self._growths: dict[tuple[Term, int], Growth | None] = {}
        self._of_summand: dict[Term, Study] = {}
        self._final: set[Term] = set()
        """The summands that a closed form has brought in."""

    def __call__(self, expander: Expander, value: Term) -> Estimate | None:
        if (series := series_of(value)) and not expander.frame.moves(series.summand):
            return self._tail(expander, value, series)
        if value.op == "prod" and value.args[0].op == "range":
            return _product(expander, value)
        if value.op != "sum" or value.args[0].op != "range":
            return None
        frame, ((start, stop), summand) = expander.frame, (value.args[0].args, value.args[1])
        if frame.moves(summand):
            form = separated(frame, value)
            return expander.rewritten(value, form.conclusion.args[1], lambda: form)
        if frame.moves(start):
            inside = _holds(expander, term("1 <= a <= b", a=start, b=stop))
            whole, head = (build("sum", build("range", ONE, end), summand) for end in (stop, start))
            split = partial(frame.use, "sum_split", [summand, ONE, start, stop])
            return expander.rewritten(value, build("sub", whole, head), lambda: split(inside()))
        if found := near_its_sum(expander, value):
            return found
        if closed := self._closed_form(expander, summand, start):
            (F, differences), forwards = closed, _holds(expander, build("le", start, stop))
            spelt = build("sub", value_at(F, stop), value_at(F, start))
            telescoped = partial(frame.use, "sum_of_differences", [summand, F, start, stop])
            return expander.rewritten(value, spelt, lambda: telescoped(forwards(), differences()))
        found = self._alternating(expander, value, summand, start, stop)
        return found or self._asymptotic(expander, value, summand, start, stop)

    def _closed_form(
        self, expander: Expander, summand: Term, start: Term
    ) -> tuple[Term, Later] | None:
        if summand not in self._final and (summand, start) not in self._closed_forms:
            k = expander.frame.prover.fresh(INT)

            search, g = Differences(expander.frame.constants, k, start), value_at(summand, k)
            found: tuple[Term, Later] | None = None
            with suppress(Stuck):
                F = search.antidifference(search.plain(g))
                brought = {each.args[1] for each in visible([F], "sum") if k in each.free}
                self._final |= brought
                if F is not build("sum", build("range", start, k), summand):
                    found = over(k, F), cache(partial(search.proof, g, F))
            self._closed_forms[summand, start] = found
        found = self._closed_forms.get((summand, start))
        return None if summand in self._final and start is ONE else found

    def growth(self, summand: Term, count: int) -> Growth:
        if summand not in self._of_summand:
            self._of_summand[summand] = self.studies(
                over(_T, value_at(summand, build("floor", _T)))
            )
        if (summand, count) not in self._growths:
            question = partial(_growth, summand=summand, count=count)
            self._growths[summand, count] = attempt(
                partial(self._of_summand[summand].answer, question)
            )
        return need(self._growths[summand, count])

    def _asymptotic(
        self, expander: Expander, value: Term, summand: Term, start: Term, stop: Term
    ) -> Estimate:
        frame, growth = expander.frame, self.growth(summand, min(expander.length - 1, 4))
        path = frame.function(stop)
        grows = asymptotics.course(expander, path).grows
        if grows is None or not grows[0]:
            raise Stuck
        large, small, error = (
            value_at(f, stop) for f in (growth.large, growth.small, growth.error)
        )
        name, functions = "sum_grows_as", [growth.large, growth.error]
        main, most = large, term("1 + abs(G)", G=error)
        if growth.settles:
            name, functions = "sum_settles_as", [growth.large, growth.small, growth.error]
            n = build("floor", _T)
            rest = build(
                "sub", build("sum", build("range", start, n), summand), value_at(growth.large, n)
            )
            constant = build("limit", UPWARD, over(_T, rest))
            main, most = term("F + E + L", F=large, E=small, L=constant), build("abs", error)
        gap = build("sub", value, main)

        law = cache(lambda: frame.use(name, [summand, start, *functions], *growth.premises()))

        def bound() -> Bound:
            order = rules.split(law())[-1]
            order = frame.use("big_o_along", [*order.conclusion.args[1:], path], order, grows[1]())
            C, late = frame.constant_of(order)
            same = equal(gap, frame.at(order.conclusion.args[1]))
            return C, frame.plainly(term("abs(e) <= C*g", e=gap, C=C, g=most), late, same)

        if EULER.value in subterms(main) and "euler_sum" in frame.prover.library:
            known = replaced(main, EULER.value, term("pi()**2/6"))
            near = expander.rewritten(
                main, known, lambda: frame.use("euler_sum", [EULER.value], law())
            )
        else:
            near = expander.expand(main)
        return expander.restated(expander.plus(expander.dominated(gap, most, bound), near), value)

    def _alternating(
        self, expander: Expander, value: Term, summand: Term, start: Term, stop: Term
    ) -> Estimate | None:
        """The means of neighbouring terms are smaller than the terms, if their signs alternate."""
        k = expander.frame.prover.fresh(INT)
        g = value_at(summand, k)
        flips = [p for p in visible([g], "pow") if p.args[0] is number(-1) and k in p.free]
        if summand in self._final or len(flips) != 1:
            return None
        size, rest = poly.apart(poly.expand(g), flips[0])
        search = Differences(expander.frame.constants, k, start)
        if rest is not ZERO or search.ratio(flips[0]) is not number(-1):
            return None
        means = over(
            k, term("s*((h - following)/2)", s=flips[0], h=size, following=onward(size, k))
        )
        self._final.add(means)
        F = build("add", term("-g/2", g=g), build("sum", build("range", start, k), means))
        forwards = _holds(expander, build("le", start, stop))
        spelt = build("sub", replaced(F, k, stop), replaced(F, k, start))

        def proof() -> Theorem:
            arguments = [summand, over(k, F), start, stop]
            return expander.use("sum_of_differences", arguments, forwards(), search.proof(g, F))

        return expander.rewritten(value, spelt, proof)

    def _tail(self, expander: Expander, value: Term, series: Series) -> Estimate:
        """A series that starts late is the whole series less its first terms."""
        frame = expander.frame

        whole = Series(series.summand, ONE)
        course = self.studies(whole.partial_sums).answer(
            partial(asymptotics.course, function=whole.partial_sums)
        )
        if course.value is None:
            raise Stuck
        late, total = _holds(expander, build("le", ONE, series.start)), course.value
        spelt = build("sub", total, whole.up_to(series.start))

        def proof() -> Theorem:
            split = frame.use("series_split", [series.summand, ONE, series.start, total], late())
            tends = frame.plainly(
                build("tends_to", UPWARD, series.partial_sums, spelt), split, course.tends()
            )
            return frame.use("limit_exists", [series.partial_sums, spelt], tends)

        return expander.rewritten(value, spelt, proof)
