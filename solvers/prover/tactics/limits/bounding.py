"""Bounds on a series with no closed form: by another series, and by one that telescopes."""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import UPWARD, build, value_at
from certificates.language.signature import SortError
from certificates.language.sorts import INT, REAL
from certificates.language.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    conjuncts,
    number,
    subterms,
    variable,
)
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, specialise
from solvers.prover.shapes import onward, over, replaced, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, need
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.analysis.canonical import zero
from solvers.prover.tactics.limits.antidifferences import Differences
from solvers.prover.tactics.limits.derivations import composed, plainly, term
from solvers.prover.tactics.limits.series import Series, series_of
from solvers.prover.tactics.limits.settling import Findings
from solvers.prover.tactics.limits.unknowns import unknown_parts
from solvers.prover.tactics.logic.deduction import apply, obtain
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.logic.substitution import abstracted
from solvers.prover.tactics.logic.triggers import special_terms

_HEADS = 0, 1, 2, 4, 8, 16, 32, 60
"""How many first terms may be written out."""
_LATER = *range(12), 20, 40, 100, 300
_FACTORS = [Fraction(f) for f in "1 0 1/2 9/10 11/10 3/2 2 4 10".split()]
_SHIFTS = [Fraction(s) for s in "0 -1 -1/2 1".split()]
"""Only the first two suit the mean value theorem."""
_K, _T = variable("#k", INT), variable("#t", REAL)


@dataclass(frozen=True)
class _Tail:
    """From m on, the terms are on one side of the falls of F, a term in k."""

    series: Series
    sign: int
    """1 for a bound from above."""
    m: Term
    F: Term

    def slack(self, k: Term) -> Term:
        fall = build("sub", replaced(self.F, _K, k), replaced(self.F, _K, build("add", k, ONE)))
        return term("s*(d - g)", s=number(self.sign), d=fall, g=value_at(self.series.summand, k))

    @property
    def count(self) -> int:
        return int(poly.tidy(build("sub", self.m, self.series.start)).data)

    @property
    def bound(self) -> Term:
        indices = (build("add", self.series.start, number(i)) for i in range(self.count))
        head = (value_at(self.series.summand, i) for i in indices)
        return poly.total([*head, replaced(self.F, _K, self.m)])


def _tends(findings: Findings, function: Term, value: Term, effort: Effort) -> Theorem:
    return need(findings.constants.shown(build("tends_to", UPWARD, function, value), effort))


def _falls(findings: Findings, series: Series, sign: int, rest: Term) -> Iterator[Term]:
    """Guesses at F: the other side as a function of the start, and the tail's own asymptotics."""
    for v in (v for v in samples.unknowns([series.start]) if v.op == "variable" and v in rest.free):
        if v not in series.summand.free and (at := poly.root(build("sub", series.start, _K), v)):
            yield replaced(rest, v, at)
    for count in (1, 0):
        with suppress(Stuck):
            growth = findings.sums.growth(series.summand, count)
            guess = value_at(growth.small, _K)
            guess = (
                guess
                if guess is not ZERO
                else build("mul", number(sign), value_at(growth.error, _K))
            )
            shifts = _SHIFTS[:2] if special_terms([guess]) or visible([guess], "sqrt") else _SHIFTS
            for factor, shift in itertools.product(_FACTORS, shifts) if growth.settles else ():
                moved = term("-c*G", c=number(factor), G=guess)
                with suppress(SortError):
                    yield replaced(moved, _K, build("add", _K, number(shift)))
            return


def _looks_right(tail: _Tail, points: list[samples.Point]) -> bool:
    slack = tail.slack(_K)
    for point in points:
        first = samples.approximate(tail.m, point)
        size = samples.approximate(replaced(tail.F, _K, tail.m), point)
        values = (samples.approximate(slack, {**point, _K: first + i}) for i in _LATER)
        if not math.isfinite(size) or not all(value >= -1e-15 * abs(size) for value in values):
            return False
    return True


def _best(tails: list[_Tail], points: list[samples.Point]) -> _Tail | None:
    def size(tail: _Tail) -> float:
        value = tail.sign * samples.approximate(replaced(tail.F, _K, tail.m), points[0])
        return value if math.isfinite(value) else math.inf

    return next((tail for tail in sorted(tails, key=size) if _looks_right(tail, points[:6])), None)


def _termwise(findings: Findings, tail: _Tail) -> Theorem:
    prover = findings.constants.prover
    k = prover.fresh(INT)
    search = Differences(findings.constants, k, tail.m)
    g, F, s = value_at(tail.series.summand, k), replaced(tail.F, _K, k), number(tail.sign)
    claim = term("s*g <= s*(a - b)", s=s, g=g, a=F, b=onward(F, k))
    found = search.shown(claim) or attempt(partial(_by_slope, search, g, F, claim, tail.sign))
    return search.everywhere(need(found or search.shown(claim, Effort.STEP)))


def _by_slope(search: Differences, g: Term, F: Term, claim: Term, sign: int) -> Theorem:
    """Where -F' is a shift of the term, a fall of F is the term's value at some point nearby."""
    prover, k = search.constants.prover, search.k
    curve, c = over(_T, replaced(F, k, _T)), prover.fresh(REAL)
    between = rules.assume(term("k < c < k + 1", k=k, c=c))
    goal, slope = search.goal.knowing(between), build("derivative", curve, c)
    region, y = Region(prover, goal.aiming(build("lt", slope, g))), prover.fresh(REAL)
    nearby = build("sub", c, ONE) if sign > 0 else c
    same = zero(region, build("add", slope, replaced(g, k, nearby)))
    order = term("m - 1 < y < k" if sign > 0 else "k < y", m=search.start, k=k, y=y)
    falls = term("s*a <= s*b", s=number(sign), a=g, b=replaced(g, k, y))
    monotone = need(
        search.constants.prover.prove(
            search.goal.knowing(rules.assume(order)).aiming(falls), Effort.STEP
        )
    )
    monotone = specialise(
        rules.generalise(y, build("every", data=REAL), rules.discharge(order, monotone)), [nearby]
    )
    steep = plainly(
        prover,
        term("s*g <= -s*d", s=number(sign), g=g, d=slope),
        same,
        monotone,
        between,
        *search.goal.facts,
    )
    general = rules.generalise(
        c, build("every", data=REAL), rules.discharge(between.conclusion, steep)
    )
    rule = rules.mean_value(curve, k, build("add", k, ONE))
    point, mean = need(obtain(prover, need(apply(prover, rule, search.goal, Effort.SIDE))))
    return plainly(prover, claim, specialise(general, [point]), mean)


def _proved(findings: Findings, tail: _Tail, effort: Effort) -> Theorem:
    series, F, prover = tail.series, over(_K, tail.F), findings.constants.prover
    premises = [
        _termwise(findings, tail),
        _tends(findings, series.partial_sums, series.value, effort),
        _tends(findings, composed(F, over(_T, build("floor", _T))), ZERO, effort),
    ]
    arguments = [series.summand, F, number(tail.sign), series.start, tail.m, series.value]
    found = findings.use("series_against_differences", arguments, *premises)
    claim = term("s*L <= s*B", s=number(tail.sign), L=series.value, B=tail.bound)
    indices = (build("add", series.start, number(i)) for i in range(tail.count))
    steps = [
        findings.use("sum_step", [series.summand, series.start, i])
        for i in indices
        if series.start.free
    ]
    empty = findings.use("sum_empty", [series.summand, series.start, series.start])
    return plainly(prover, claim, found, empty, *steps)


def _by_tails(
    findings: Findings, goal: Goal, claim: Term, all_series: list[Series], effort: Effort
) -> Theorem | None:
    slack = poly.expand(poly.slack(claim))
    bare = poly.slack(claim)
    for series in all_series:
        bare = replaced(bare, series.value, ZERO)
    sizes = (
        build("add", series.start, value_at(series.summand, series.start)) for series in all_series
    )
    points = findings.constants.points(poly.total([bare, *sizes]))
    options = []
    for series in all_series:
        weight, rest = poly.apart(slack, series.value)
        if weight is ZERO:
            return None
        sign = -1 if samples.never_negative(weight, points) else 1
        options.append(
            (series, sign, list(_falls(findings, series, sign, term("-r/w", r=rest, w=weight))))
        )
    for count in _HEADS if points else ():
        tails, bounded = [], claim
        for series, sign, falls in options:
            m = build("add", series.start, number(count))
            if tail := _best([_Tail(series, sign, m, F) for F in falls], points):
                tails.append(tail)
                bounded = replaced(bounded, series.value, tail.bound)
        if len(tails) < len(options) or bounded is FALSE:
            continue
        if (
            bounded is TRUE
            or samples.never_negative(poly.slack(bounded), points)
            and (claim.op == "le" or 0 not in (samples.signs(poly.slack(bounded), points) or ()))
        ):
            facts = [_proved(findings, tail, effort) for tail in tails]
            facts.append(need(findings.constants.shown(bounded, effort)))
            return _concluded(findings, goal, facts, effort)
    return None


def _concluded(
    findings: Findings, goal: Goal, facts: list[Theorem], effort: Effort
) -> Theorem | None:
    prover, informed = findings.constants.prover, goal.knowing(*facts)
    values = visible([goal.target], "limit")
    return abstracted(prover, informed, values, lambda plain: prover.prove(plain, effort))


def _monotone(findings: Findings, low: Series, high: Series, effort: Effort) -> Theorem:
    """Two series from one start, term by term."""
    k = findings.constants.prover.fresh(INT)
    search = Differences(findings.constants, k, low.start)
    claim = build("le", value_at(low.summand, k), value_at(high.summand, k))
    if low.start is not high.start or samples.looks_false(
        with_instances(search.goal.aiming(claim))
    ):
        raise Stuck
    termwise = search.everywhere(need(search.shown(claim, effort)))
    limits = (_tends(findings, each.partial_sums, each.value, effort) for each in (low, high))
    arguments = [low.summand, high.summand, low.start, low.value, high.value]
    return findings.use("series_monotone", arguments, termwise, *limits)


def _neighbours(findings: Findings, series: Series) -> Iterator[Series]:
    """Series with a closed form that may bound it: with each unknown at one of its bounds, or with
    the ratio of its first two terms throughout."""
    frame = findings.study(series.terms).frame
    g = value_at(series.summand, frame.x)
    yield Series(over(_K, ZERO), series.start)
    for unknown in unknown_parts(frame, g):
        for fact in (part for known in frame.facts for part in conjuncts(known.conclusion)):
            match poly.positive_form(fact):
                case Term(_, (Term("if", (_, inner, _)), most)) if inner is unknown:
                    ends = [most, build("neg", most)]
                case Term() as comparison:
                    ends = [end for end in [poly.root(poly.slack(comparison), unknown)] if end]
                case _:
                    ends = []
            yield from (
                Series(over(frame.x, replaced(g, unknown, end)), series.start) for end in ends
            )
    for wave in (
        w for w in visible([g], "sin", "cos", "pow") if w.op != "pow" or w.args[0] is number(-1)
    ):
        yield from (
            Series(over(frame.x, replaced(g, wave, number(s))), series.start) for s in (1, -1)
        )
    for power in visible([g], "pow") if not unknown_parts(frame, g) else ():
        if power.args[0] is frame.x and any(
            power in subterms(e) for e in visible([g], "exp", "pow") if e is not power
        ):
            yield Series(over(frame.x, replaced(g, power, frame.x)), series.start)


def _by_terms(
    findings: Findings, goal: Goal, all_series: list[Series], effort: Effort
) -> Theorem | None:
    given = [
        s
        for f in goal.facts
        for a in visible([f.conclusion], "limit", "tends_to")
        if (s := series_of(a))
    ]
    facts = []
    for series in all_series:
        for other in dict.fromkeys([*all_series, *given, *_neighbours(findings, series)]):
            for pair in ((series, other), (other, series)) if other != series else ():
                if found := attempt(partial(_monotone, findings, *pair, effort)):
                    value = findings.finding(other.value, effort)
                    facts += [found, *([value.proof()] if value else [])]
    return _concluded(findings, goal, facts, effort) if facts else None


def _by_partial_sums(findings: Findings, claim: Term, series: Series, effort: Effort) -> Theorem:
    """A bound on all the partial sums is one on the series."""
    prover, n = findings.constants.prover, findings.constants.prover.fresh(INT)
    search = Differences(findings.constants, n, build("add", series.start, ONE))
    low, high = (replaced(side, series.value, series.up_to(n)) for side in claim.args)
    general = search.everywhere(need(search.shown(build("le", low, high), effort)))
    late = need(
        prover.prove(
            Goal(TRUE)
            .knowing(general)
            .aiming(
                build(
                    "eventually",
                    UPWARD,
                    over(_T, replaced(build("le", low, high), n, build("floor", _T))),
                )
            ),
            Effort.SIDE,
        )
    )
    functions = [over(_T, replaced(side, n, build("floor", _T))) for side in (low, high)]
    limits = (
        _tends(findings, f, side, effort) for f, side in zip(functions, claim.args, strict=True)
    )
    return findings.use("limit_order", [*functions, *claim.args], late, *limits)


def by_bounds(findings: Findings, goal: Goal, effort: Effort) -> Theorem | None:
    """A comparison in which series stand linearly."""
    target, prover = goal.target, findings.constants.prover
    all_series = [s for atom in visible([target], "limit") if (s := series_of(atom))]
    if target.op == "not" and target.args[0].op == "eq" and poly.positive_form(target.args[0]):
        a, b = target.args[0].args
        claims = [build("lt", a, b), build("lt", b, a)]
    else:
        claims = [claim for claim in [poly.positive_form(target)] if claim]
    if not all_series or not claims:
        return None
    is_known = not any(part.op in ("apply", "read") for part in subterms(target))
    ways: list[Callable[[], Theorem | None]] = [
        partial(_by_tails, findings, goal, claim, all_series, effort)
        for claim in claims
        if claim.op != "eq" and is_known
    ]
    if len(claims) == 1:
        termwise = partial(_by_terms, findings, goal, all_series, effort)
        ways.insert(0 if len(all_series) > 1 else len(ways), termwise)
    if len(all_series) == 1 and target.op == "le":
        ways.append(partial(_by_partial_sums, findings, target, all_series[0], effort))
    found = next(filter(None, (attempt(way) for way in ways)), None)
    return prover.remark(found, "compare the series with one whose sum is known")
