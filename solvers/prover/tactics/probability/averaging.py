"""Take the expectation of what holds at every outcome. The other tactics rest on this step."""

from collections.abc import Sequence

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.terms import ONE, ZERO, Term
from solvers.prover.goals import Effort
from solvers.prover.shapes import over
from solvers.prover.tactics.probability.integrability import integrable
from solvers.prover.tactics.probability.integrands import (
    Weighted,
    combination,
    expectation,
    finite,
    function,
    integrand,
    linear_in,
)
from solvers.prover.tactics.probability.setting import Setting, part_of

Lifted = tuple[Term, Theorem]
"""An integrand, with the theorem that it is integrable and what its expectation is."""


def _lifted(setting: Setting, average: Term) -> Lifted | None:
    if average.op == "expect":
        found = integrable(setting, integrand(average))
        return (integrand(average), found) if found else None
    domain, summand = average.args
    i, inner = setting.within(domain, summand)
    term = value_at(summand, i)
    if (each := _combined(inner, linear_in(term), term)) is None:
        return None
    arguments = [function(each[0], i), summand, *domain.args]
    found = setting.by("sum_of_expectations", arguments, rules.generalise(i, domain, each[1]))
    return (build("sum", domain, over(i, each[0])), found) if found else None


def _combined(setting: Setting, pairs: Weighted, value: Term) -> Lifted | None:
    """The integrand whose expectation is `value`, which is this combination of averages."""
    total = combination([pair for pair in pairs if pair[1] is ONE])
    latest: Theorem | None = setting.prover.use("expectation_of_constant", total)
    facts = [latest]
    for weight, average in pairs:
        if average is not ONE and weight is not ZERO:
            if (lifted := _lifted(setting, average)) is None:
                return None
            arguments = function(lifted[0]), function(total), weight, ONE
            latest = setting.by("expectation_linear", arguments, lifted[1], latest)
            total = build("add", build("mul", weight, lifted[0]), total)
            facts += [lifted[1], latest]
    parts = [part for fact in filter(None, facts) for part in rules.split(fact)]
    equations = [part for part in parts if part.conclusion.op == "eq"]
    equation = setting.algebra(build("eq", expectation(total), value), equations)
    is_finite = part_of(latest, finite(total))
    return (total, rules.join(is_finite, equation)) if is_finite and equation else None


def averaged(
    setting: Setting,
    relation: str,
    pairs: Weighted,
    effort: Effort | None,
    facts: Sequence[Theorem] = (),
) -> Theorem | None:
    """That a combination of averages is at least 0 (`le`) or is 0 (`eq`), because the same
    combination of their integrands is so at every outcome. `facts` may speak of that outcome."""
    value = combination(pairs)
    if (lifted := _combined(setting, pairs, value)) is None:
        return None
    total, theorem = lifted
    if (sure := setting.surely(build(relation, ZERO, total), effort, facts)) is None:
        return None
    zero = setting.prover.use("expectation_of_constant", ZERO)
    name = "expectation_monotone" if relation == "le" else "same_expectation"
    compared = setting.by(name, [function(ZERO), function(total)], zero, theorem, sure)
    target = build(relation, ZERO, value)
    return compared and setting.prover.solve(target, [compared, zero, theorem])


def equated(
    setting: Setting,
    average: Term,
    pairs: Weighted,
    effort: Effort | None,
    facts: Sequence[Theorem] = (),
) -> Theorem | None:
    """The theorem `average == the combination`."""
    minus = [(build("neg", ONE), average), *pairs]
    found = averaged(setting, "eq", minus, effort, facts)
    return found and setting.algebra(build("eq", average, combination(pairs)), [found])
