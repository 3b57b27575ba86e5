"""The sums of series in floating point. They only show where a proof is worth trying."""

import math

from certificates.language.normal import value_at
from certificates.language.sorts import INT
from certificates.language.terms import Term, truth, variable
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.shapes import replaced, visible
from solvers.prover.tactics.algebra.inference import attempt
from solvers.prover.tactics.limits.series import Series, series_of
from solvers.prover.tactics.limits.settling import Findings

_K = variable("#k", INT)
_TERMS = 500
_NOISE = 1e-7


def approximate_sum(findings: Findings, series: Series) -> tuple[float, float]:
    """Its value, and about how far off that may be. The value is nan if it cannot be had."""
    growth = attempt(lambda: findings.sums.growth(series.summand, 1))
    first, g = samples.approximate(series.start, {}), value_at(series.summand, _K)
    if growth is None or not growth.settles or series.summand.free or math.isnan(first):
        return math.nan, math.nan
    terms: list[float] = []
    while len(terms) < _TERMS and math.isfinite(
        each := samples.approximate(g, {_K: first + len(terms)})
    ):
        terms.append(each)
    end = {_K: first + len(terms)}
    tail, error = (samples.approximate(value_at(f, _K), end) for f in (growth.small, growth.error))
    if len(terms) < _TERMS:
        tail, error = 0.0, terms[-1] if terms else math.nan
    return math.fsum(terms) - tail, 4 * abs(error) + _NOISE


def summed(findings: Findings, formula: Term) -> Term:
    """The closed formula, with a guess at the truth of each comparison of series."""
    for comparison in visible([formula], "lt", "le", "eq"):
        all_series = [s for atom in visible([comparison], "limit") if (s := series_of(atom))]
        if not all_series or not poly.positive_form(comparison):
            continue
        sums = {series.value: approximate_sum(findings, series) for series in all_series}
        point, slack = {atom: value for atom, (value, _) in sums.items()}, poly.slack(comparison)
        gap = samples.approximate(slack, point)
        moved = ({**point, atom: value + error} for atom, (value, error) in sums.items())
        doubt = sum(abs(samples.approximate(slack, each) - gap) for each in moved)
        if math.isfinite(gap + doubt):
            holds = {"lt": gap > doubt, "le": gap >= -doubt, "eq": abs(gap) <= doubt}
            formula = replaced(formula, comparison, truth(holds[comparison.op]))
    return formula
