"""Match expectations against the inequalities of Markov, Cauchy–Schwarz, Jensen and Hölder."""

import itertools
from collections.abc import Iterator
from fractions import Fraction

from certificates.kernel.rules import Theorem
from certificates.language.derivative import NotDifferentiable
from certificates.language.normal import build, normal, value_at
from certificates.language.signature import SortError
from certificates.language.sorts import REAL
from certificates.language.terms import ONE, ZERO, Term, abstract, is_natural, number, rewrite
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.probability.integrability import integrable
from solvers.prover.tactics.probability.integrands import (
    Weighted,
    by_monomial,
    expectation,
    function,
    inside_abs,
    integrand,
    moves,
)
from solvers.prover.tactics.probability.outcomewise import Survey, weighted

TWO = number(2)


def _tidied(term: Term) -> Term:
    """Multiplied out, inside functions too, so that what cancels is gone."""

    def leaf(part: Term, _: int) -> Term | None:
        if not moves(part) or part.op in ("apply", "lambda"):
            return part
        inner = build(part.op, *map(_tidied, part.args), data=part.data)
        return poly.tidy(inner) if part.op in ("add", "mul", "pow") else inner

    return rewrite(term, leaf)


def edges(comparison: Term) -> Iterator[Term]:
    """What is 0 where the comparison turns: one term, or two if a side is an absolute value."""
    for side, other in itertools.permutations(comparison.args):
        if (inner := inside_abs(side)) is not None and moves(inner):
            yield from (build("sub", inner, other), build("add", inner, other))
            return
    yield poly.slack(comparison)


def _thresholds(comparison: Term, body: Term) -> Iterator[Term]:
    """The values of the integrand where the comparison turns, if they are not random."""
    for side, other in itertools.permutations(comparison.args):
        if moves(side) and not moves(value := replaced(body, side, other)):
            yield value
            return
    for edge in edges(comparison):
        for x in [f for m in by_monomial(edge) for f, _ in m][:1]:
            if (root := poly.root(edge, x)) and not moves(at := _tidied(replaced(body, x, root))):
                yield at


def _markov(survey: Survey) -> Iterator[Weighted]:
    for event in filter(poly.is_indicator, survey.bodies):
        for comparison in filter(moves, visible([event.args[0]], "le", "lt")[:1]):
            sides = [side for side in comparison.args if moves(side)]
            squares = [build("pow", inside_abs(side) or side, TWO) for side in sides]
            written = [body for body in survey.bodies if not poly.is_indicator(body)]
            for body in dict.fromkeys([*written, *sides, *squares] if len(sides) == 1 else written):
                for level in dict.fromkeys(_thresholds(comparison, body)):
                    low = build("neg", level)
                    yield weighted((ONE, body), (low, event))
                    yield weighted((ONE, body), (low, ONE), (level, event))


def markov(survey: Survey) -> list[Theorem]:
    """On an event, an integrand that is never negative is at least its value at the edge."""
    return survey.all_shown(_markov(survey), "forms of Markov's inequality", 6)


def cauchy_schwarz(survey: Survey) -> list[Theorem]:
    """E(h)² <= E(f)·E(g), wherever h² <= f·g."""
    setting, found = survey.setting, []
    positive = [body for body in (*survey.bodies, ONE) if -1 not in survey.signs(body)]
    triples = []
    for h in survey.bodies if visible([setting.goal.target], "sqrt") else ():
        size = h.args[0] if h.op == "sqrt" else build("pow", inside_abs(h) or h, TWO)
        if h in survey.own and h.op in ("if", "sqrt") and size not in survey.bodies:
            triples.append((size, ONE, h, ZERO))
    for f, g in itertools.combinations(positive, 2):
        roots = [s.args[0] for s in (f, g) if s.op == "pow" and s.args[1] is TWO]
        crossed = [build("mul", *roots)] if len(roots) == 2 else []
        for h in dict.fromkeys([*survey.bodies, ONE, *crossed]):
            is_trivial = h in (f, g) or all(poly.is_indicator(b) or b is ONE for b in (f, g))
            gap = build("sub", build("mul", f, g), build("pow", h, TWO))
            if not is_trivial and survey.signs(gap) in (set(), {0}, {0, 1}):
                triples.append((f, g, h, gap))
    for f, g, h, gap in setting.prover.first(6, triples, "forms of Cauchy–Schwarz"):
        if all(finite := [integrable(setting, body) for body in (f, g, h)]):
            signs = build("and", *(build("le", ZERO, term) for term in (f, g)))
            below = build("le", build("pow", h, TWO), build("mul", f, g))
            sure = (setting.surely(part, survey.effort_for(gap)) for part in (signs, below))
            arguments = list(map(function, (f, g, h)))
            found.append(setting.by("cauchy_schwarz_pointwise", arguments, *finite, *sure))
    return list(filter(None, found))


def _cancelled(term: tuple[poly.Monomial, Fraction]) -> poly.Polynomial:
    """With m/m struck out. The proof of the tangent's bound shows whether that was allowed."""
    powers = dict(term[0])
    for factor in [f for f in powers if f.op == "inv" and f.args[0] in powers]:
        shared = min(powers[factor], powers[factor.args[0]])
        powers |= {f: powers[f] - shared for f in (factor, factor.args[0])}
    return {tuple(pair for pair in powers.items() if pair[1]): term[1]}


def _tangents(survey: Survey) -> Iterator[Weighted]:
    x = survey.setting.prover.fresh(REAL)
    for body in survey.bodies:
        for inner in survey.bodies:
            curve = replaced(body, inner, x)
            if inner is body or moves(curve) or poly.is_indicator(body) or body.op == "exp":
                continue
            mean = expectation(inner)
            try:
                slope = build("derivative", normal(abstract([x], curve)), mean)
            except (NotDifferentiable, SortError):
                continue
            slope = poly.as_term(poly.plus(*map(_cancelled, poly.expand(slope).items())))
            height = build("sub", value_at(abstract([x], curve), mean), build("mul", slope, mean))
            line = [(ONE, body), (build("neg", slope), inner), (build("neg", height), ONE)]
            yield weighted(*line)
            yield weighted(*((build("neg", weight), part) for weight, part in line))


def jensen(survey: Survey) -> list[Theorem]:
    """A convex function lies above its tangent at the mean, and a concave one below."""
    prover, laws = survey.setting.prover, []
    for u in (log.args[0] for log in visible(survey.bodies, "log")):
        if u in survey.bodies:
            ends = itertools.permutations([u, expectation(u)])
            laws += [prover.use("log_times_below", *pair) for pair in ends]
    return survey.all_shown(_tangents(survey), "tangents at a mean", 4, laws)


def exponential_means(survey: Survey) -> list[Theorem]:
    """Jensen's inequality for exp, log and powers, which also shows a mean to be positive."""
    setting, found = survey.setting, []
    for body in survey.bodies:
        if body.op in ("exp", "log") or (body.op == "pow" and not is_natural(body.args[1])):
            inner = body.args[0]
            finite = [integrable(setting, inner), integrable(setting, body)]
            lemma = setting.prover.use(f"jensen_for_{body.op}", function(inner), *body.args[1:])
            found.append(setting.applied(lemma, *finite))
    return list(filter(None, found))


def holder(survey: Survey) -> list[Theorem]:
    """E(h) <= E(f)**r * E(g)**s, wherever r + s == 1 and h <= f**r * g**s."""
    setting, found = survey.setting, []
    powers = [
        (integrand(term.args[0]), term.args[1])
        for term in visible([setting.goal.target], "pow")
        if term.args[0].op == "expect" and not is_natural(term.args[1])
    ]
    alone = [(power, (ONE, build("sub", ONE, power[1]))) for power in powers]
    for (f, r), (g, s) in [*itertools.combinations(powers, 2), *alone]:
        shares = build(
            "and", build("eq", build("add", r, s), ONE), *(build("lt", ZERO, t) for t in (r, s))
        )
        if (weights := setting.prover.prove(setting.plain.aiming(shares), Effort.SIDE)) is None:
            continue
        above = build("mul", build("pow", f, r), build("pow", g, s))
        roots = [
            setting.prover.use("root_of_power", *b.args, t)
            for b, t in ((f, r), (g, s))
            if b.op == "pow"
        ]
        roots += [setting.prover.use("power_of_zero_or_one", b, t) for b, t in ((f, r), (g, s))]
        for h in (h for h in survey.bodies if h not in (f, g)):
            if -1 not in survey.signs(build("sub", above, h)):
                finite = [integrable(setting, body) for body in (f, g, h)]
                lemma = setting.prover.use("holder_pointwise", *map(function, (f, g, h)), r, s)
                found.append(setting.applied(lemma, weights, *finite, facts=roots))
    return list(filter(None, found))
