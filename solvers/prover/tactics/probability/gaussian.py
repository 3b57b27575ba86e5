"""Gaussian tails: Hoeffding's inequality, and the same for variables given as sub-Gaussian."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import REAL
from certificates.language.terms import ONE, TRUE, ZERO, Term, conjuncts, number, substitute
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort
from solvers.prover.shapes import over, visible
from solvers.prover.tactics.logic.closing import linear
from solvers.prover.tactics.probability import independence
from solvers.prover.tactics.probability.expansion import at_index, rewritten
from solvers.prover.tactics.probability.integrands import (
    added_up,
    as_one_sum,
    by_monomial,
    expectation,
    function,
    integrand,
    moves,
)
from solvers.prover.tactics.probability.moment_bounds import edges
from solvers.prover.tactics.probability.setting import Setting, marked


@dataclass(frozen=True)
class Light:
    """A term as a sub-Gaussian variable plus a number."""

    variable: Term
    shift: Term
    proxy: Term
    """The variance of the Gaussian that bounds its exponential moments."""
    theorem: Theorem
    simpler: tuple[Term, Term] | None = None
    """The shift and the proxy of a sum, in a form that samples can judge."""


def one_factor(term: Term) -> tuple[Term, Term, Term] | None:
    """The s, x and d of s·x + d, where only x is random."""
    groups = by_monomial(term)
    moving = [monomial for monomial in groups if monomial]
    if len(moving) != 1:
        return None
    return groups[moving[0]], poly.monomial_term(moving[0]), groups.get((), ZERO)


def marks(setting: Setting, x: Term) -> list[Term]:
    """The numbers with which a random factor is compared almost surely."""
    comparisons = visible([fact.conclusion for fact in setting.sure], "le", "lt", "eq")
    roots = (poly.root(edge, x) for comparison in comparisons for edge in edges(comparison))
    return [root for root in dict.fromkeys(roots) if root is not None and not moves(root)]


def ends(setting: Setting, x: Term) -> tuple[Term, Term] | None:
    """Numbers between which a random factor lies almost surely."""
    if poly.is_indicator(x):
        return ZERO, ONE

    def holds(low: Term, high: Term) -> bool:
        return bool(linear(setting.prover, setting.at_outcome(build("le", low, high))))

    low = next((mark for mark in marks(setting, x) if holds(mark, x)), None)
    high = next((mark for mark in marks(setting, x) if holds(x, mark)), None)
    return (low, high) if low is not None and high is not None else None


def given(setting: Setting, x: Term) -> Iterator[tuple[Term, Term]]:
    """For each fact `E(exp(s*(x + d))) <= exp(s**2 * v/2)` about every s: x + d, and v."""
    for formula in setting.goal.formulas[1:]:
        if formula.op == "all" and formula.args[0].data is REAL:
            for part in conjuncts(value_at(formula.args[1], ONE)):
                match part:
                    case Term("le", (Term("expect") as moment, Term("exp", (exponent,)))):
                        body = integrand(moment)
                        line = one_factor(body.args[0]) if body.op == "exp" else None
                        if line and line[:2] == (ONE, x):
                            yield body.args[0], build("mul", number(2), exponent)


def _concluded(setting: Setting, name: str, values: Sequence[Term]) -> Theorem | None:
    """A lemma's conclusion, also where it is the very hypothesis and so the lemma says nothing."""
    lemma = setting.prover.use(name, *values)
    if lemma.conclusion is not TRUE or name not in setting.prover.library:
        return setting.applied(lemma)
    statement = setting.prover.library[name].statement
    wanted = substitute(statement.conclusion, dict(zip(statement.parameters, values, strict=True)))
    return setting.prover.prove(marked(setting.goal).aiming(wanted), Effort.SIDE)


def _of_one(setting: Setting, term: Term) -> Light | None:
    if (line := one_factor(term)) is None:
        return None
    slope, x, _ = line
    options = [
        (centred, proxy, "sub_gaussian_multiple", [function(centred), slope, proxy])
        for centred, proxy in given(setting, x)
    ]
    if between := ends(setting, x):
        proxy = build("div", build("pow", build("sub", *between[::-1]), number(2)), number(4))
        arguments = [function(x), slope, *between]
        options.append((build("sub", x, expectation(x)), proxy, "hoeffding_as_proxy", arguments))
    for centred, proxy, name, values in options:
        if found := _concluded(setting, name, values):
            variable = build("mul", slope, centred)
            scaled = build("mul", build("pow", slope, number(2)), proxy)
            return Light(variable, poly.tidy(build("sub", term, variable)), scaled, found)
    return None


def light(setting: Setting, term: Term) -> Light | None:
    """For a term that is linear in one variable, or in a sum of independent ones."""
    if (gathered := as_one_sum(term)) is None:
        return _of_one(setting, term)
    domain, summand, remainder = gathered
    i, inner = setting.within(domain, summand)
    if not independence.families(setting) or not (each := _of_one(inner, value_at(summand, i))):
        return None
    members = function(each.variable, i)
    apart = independence.independent(setting, build("independent", domain, members))
    arguments = [members, over(i, each.proxy), *domain.args]
    all_light = rules.generalise(i, domain, each.theorem)
    if (found := setting.by("sub_gaussian_sum", arguments, apart, all_light)) is None:
        return None
    variable, shift, proxy = (
        build("sum", domain, over(i, part)) for part in (each.variable, each.shift, each.proxy)
    )
    known = poly.tidy(rewritten(each.shift, at_index(inner, each.shift)))
    simpler = build("add", remainder, added_up(domain, i, known)), added_up(domain, i, each.proxy)
    return Light(variable, build("add", remainder, shift), proxy, found, simpler)


def _is_too_much(setting: Setting, found: Light, z: Term) -> bool:
    shift, proxy = found.simpler or (found.shift, found.proxy)
    needed = build("le", poly.product([number(2), proxy, z]), build("pow", shift, number(2)))
    totals = setting.plain.formulas[1:]
    is_judged = all(
        any(t in f.args for f in totals if f.op == "eq") for t in visible([needed], "sum", "expect")
    )
    return is_judged and samples.looks_false(setting.plain.aiming(needed))


def exponents(setting: Setting, event: Term) -> list[Term]:
    """Values of z for which the target may follow from a bound exp(-z). A logarithm in a
    hypothesis is one, since that is how a sample size is given."""
    target, *facts = setting.goal.formulas
    wanted = [build("neg", term.args[0]) for term in visible([target], "exp")]
    logs = (visible(terms, "log") for terms in ([event], facts))
    return wanted or [term for term in next(filter(None, logs), []) if not moves(term)]


def tail(setting: Setting, event: Term, slack: Term) -> Theorem | None:
    """`P(event) <= exp(-z)`, for an event on which the slack is not negative."""
    wanted = exponents(setting, event)
    wanted = setting.prover.first(2, wanted, "exponents of a tail")
    if not wanted or (found := light(setting, slack)) is None:
        return None
    level = build("neg", found.shift)
    for z in (z for z in wanted if not _is_too_much(setting, found, z)):
        arguments = function(event), function(found.variable), found.proxy, level, z
        lemma = setting.prover.use("gaussian_tail_of_event", *arguments)
        if bound := setting.applied(lemma, found.theorem, effort=Effort.STEP):
            return bound
    return None
