"""Facts about what a variable does on an event and off it, and about how two variables covary.

Together they give the one-sided bounds that follow from a mean, a variance and a range.
"""

import itertools
from collections.abc import Iterator

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover.shapes import is_about_vectors
from solvers.prover.tactics.probability.integrability import integrable
from solvers.prover.tactics.probability.integrands import (
    Weighted,
    by_monomial,
    expectation,
    function,
    indicator,
    inside_abs,
    moves,
)
from solvers.prover.tactics.probability.moment_bounds import TWO
from solvers.prover.tactics.probability.outcomewise import MINUS, Survey, sure_slacks, weighted
from solvers.prover.tactics.probability.setting import Setting


def _events(survey: Survey) -> list[Term]:
    """The comparisons of which a probability is taken, each in one spelling."""
    factors = (f for body in survey.bodies for m in by_monomial(body) for f, _ in m)
    found = (f.args[0] for f in factors if poly.is_indicator(f) and poly.positive_form(f.args[0]))
    return survey.setting.prover.first(2, dict.fromkeys(found), "events to restrict to")


def _restrictions(survey: Survey) -> Iterator[Weighted]:
    bounds = [slack for _, slack in sure_slacks(survey.setting)]
    for event in _events(survey):
        on, own = indicator(event), poly.slack(event)
        off, shared = build("sub", ONE, on), set(by_monomial(own)) - {()}
        yield weighted((ONE, build("mul", own, on)))
        yield weighted((MINUS, build("mul", own, off)))
        for slack in (slack for slack in bounds if shared & set(by_monomial(slack))):
            yield from (weighted((ONE, build("mul", slack, side))) for side in (on, off))


def restrictions(survey: Survey) -> list[Theorem]:
    """Each bound on a variable, averaged over an event about it and over the opposite event."""
    return survey.all_shown(_restrictions(survey), "bounds on an event", 12)


def _centred(body: Term) -> Term:
    return build("sub", body, expectation(body))


def _roots(survey: Survey) -> list[Term]:
    squares = (body for body in survey.bodies if body.op == "pow" and body.args[1] is TWO)
    return [x for square in squares if len(by_monomial(x := square.args[0])) == 1]


def _cauchy_schwarz(setting: Setting, *parts: Term) -> Theorem | None:
    """E(h)² <= E(f)·E(g), for the parts f, g and h."""
    lemma = setting.prover.use("cauchy_schwarz_pointwise", *map(function, parts))
    return setting.applied(lemma, *(integrable(setting, part) for part in parts))


def covariances(survey: Survey) -> list[Theorem]:
    """Cauchy–Schwarz about the means, for the variables with a second moment and the events."""
    setting, found = survey.setting, []
    roots = _roots(survey)
    pairs = [*itertools.combinations(roots, 2)]
    pairs += itertools.product(roots, map(indicator, _events(survey)))
    for pair in setting.prover.first(3, pairs, "covariances"):
        x, y = map(_centred, pair)
        parts = build("pow", x, TWO), build("pow", y, TWO), build("mul", x, y)
        if bound := _cauchy_schwarz(setting, *parts):
            found += [bound, *(survey.shown(weighted((ONE, part))) for part in parts[:2])]
    return list(filter(None, found))


def on_events(survey: Survey) -> list[Theorem]:
    """Cauchy–Schwarz for a variable and an event, and for the opposite event."""
    setting, found = survey.setting, []
    for x, event in itertools.islice(itertools.product(_roots(survey), _events(survey)), 2):
        square, on = build("pow", x, TWO), indicator(event)
        for side in on, build("sub", ONE, on):
            found.append(_cauchy_schwarz(setting, square, side, build("mul", x, side)))
    return list(filter(None, found))


def _against_signs(survey: Survey) -> Iterator[Weighted]:
    sizes = [(body, inner) for body in survey.bodies if (inner := inside_abs(body))]
    sizes = [pair for pair in sizes if moves(pair[1]) and not is_about_vectors(pair[1])]
    for (small, u), (large, v) in itertools.permutations(sizes, 2):
        sign = build("if", build("le", ZERO, u), ONE, MINUS)
        yield weighted((ONE, build("mul", sign, u)), (MINUS, small))
        yield weighted((ONE, large), (MINUS, build("mul", sign, v)))


def against_signs(survey: Survey) -> list[Theorem]:
    """|u| is u times its sign, and |v| is at least v times that sign, which may then factor."""
    found = (survey.shown(pairs) for pairs in itertools.islice(_against_signs(survey), 4))
    return list(filter(None, found))
