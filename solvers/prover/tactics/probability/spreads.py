"""Compare variances: by the triangle inequality for their roots, and about another centre."""

import itertools
from collections.abc import Iterator

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import Term
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.logic.closing import SMALL
from solvers.prover.tactics.probability import outcomewise
from solvers.prover.tactics.probability.averaging import averaged
from solvers.prover.tactics.probability.finishing import closed
from solvers.prover.tactics.probability.integrability import Attempts, integrable
from solvers.prover.tactics.probability.integrands import (
    by_monomial,
    expectation,
    expectations_in,
    function,
    integrand,
    linear_in,
    moves,
)
from solvers.prover.tactics.probability.moment_bounds import TWO
from solvers.prover.tactics.probability.outcomewise import Survey


def _root(mean: Term) -> Term | None:
    """The u of E(u²)."""
    body = integrand(mean) if mean.op == "expect" else mean
    return body.args[0] if moves(body) and body.op == "pow" and body.args[1] is TWO else None


def _centre(u: Term) -> Term | None:
    """The x of x - E(x)."""
    means = (mean for mean in expectations_in([u]) if u is build("sub", integrand(mean), mean))
    return next(map(integrand, means), None)


def _triangles(survey: Survey) -> Iterator[Theorem | None]:
    setting = survey.setting
    roots = [u for term in visible([setting.goal.target], "sqrt") if (u := _root(term.args[0]))]
    for z, x, y in itertools.permutations(roots if len(roots) == 3 else (), 3):
        for op in "add", "sub":
            side, mean = build(op, z, x), expectation(build("pow", y, TWO))
            if all(moves(poly.tidy(build(other, side, y))) for other in ("add", "sub")):
                continue
            square = build("pow", side, TWO)
            below = setting.goal.aiming(build("le", expectation(square), mean))
            if found := next(filter(None, closed(setting, below, [], SMALL)), None):
                lemma = setting.prover.use(
                    "minkowski_with_bound", *map(function, (z, x, side)), mean
                )
                yield setting.applied(lemma, found, integrable(setting, square))


def triangles(survey: Survey, target: Term) -> Attempts:
    """Minkowski's inequality, for three roots of second moments."""
    facts = []
    for fact in filter(None, _triangles(survey)):
        facts.append(fact)
        found = survey.setting.prover.solve(target, facts)
        yield survey.setting.prover.remark(found, "the triangle inequality in mean square")


def recentred(survey: Survey) -> list[Theorem]:
    """The variance of f(x) is at most its mean square about f(E(x)), which is then compared."""
    setting, comparison = survey.setting, poly.positive_form(survey.setting.goal.target)
    centres = [
        (m, x)
        for m in expectations_in([setting.goal.target])
        if (u := _root(m)) and (x := _centre(u))
    ]
    for (variance, f), (_, x) in itertools.permutations(centres if comparison else (), 2):
        centre = replaced(f, x, expectation(x))
        if comparison and not moves(centre) and len(by_monomial(x)) == 1:
            wider = expectation(build("pow", build("sub", f, centre), TWO))
            pairs = linear_in(replaced(poly.slack(comparison), variance, wider))
            ranges = outcomewise.assumed(survey)
            below = setting.goal.aiming(build("le", variance, wider))
            found = averaged(setting, "le", pairs, Effort.STEP, ranges)
            if found and (least := next(filter(None, closed(setting, below, [], SMALL)), None)):
                return [found, least]
    return []
