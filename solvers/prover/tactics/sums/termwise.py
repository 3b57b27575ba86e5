"""Compare sums and products term by term."""

from collections.abc import Iterator

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import TRUE, ZERO, Term
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import index_for, over, replaced, sums_in, visible
from solvers.prover.tactics.logic.closing import SMALL, identity, linear, nonlinear
from solvers.prover.tactics.logic.deduction import Attack, apply, detach
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.order.signs import sign
from solvers.prover.tactics.sums.linearity import normal_forms

_FEW_FACTS = 12
"""Samples ignore some facts, so they are heeded only where there are few."""
_BY_RELATION = {"le": "sum_monotone", "lt": "sum_strict", "eq": "sum_equal"}


def _summed(prover: Prover, fact: Theorem, nested: bool) -> Iterator[tuple[Theorem, Theorem]]:
    """Each comparison that the fact makes at every index, and its sum."""
    domain, function = fact.conclusion.args
    if domain.op != "range":
        return
    i = index_for(fact.conclusion, *fact.assumptions)
    here = Goal(TRUE).knowing(fact, rules.assume(build("member", i, domain)))
    for part in rules.split(detach(rules.instance(domain, function, i), here)):
        is_deeper = nested and part.conclusion.op == "all"
        for link in [s for _, s in _summed(prover, part, nested)] if is_deeper else [part]:
            if link.conclusion.op in _BY_RELATION and poly.positive_form(link.conclusion):
                each = rules.generalise(i, domain, link)
                sides = [over(i, side) for side in link.conclusion.args]
                lemma = prover.use(_BY_RELATION[link.conclusion.op], *sides, *domain.args)
                yield each, detach(lemma, Goal(TRUE).knowing(each))


def summed_facts(prover: Prover, goal: Goal, recent: int, nested: bool = False) -> list[Theorem]:
    """The latest comparisons that hold at every index, each summed over its range."""
    universal = [fact for fact in goal.facts if fact.conclusion.op == "all"][-recent:]
    pairs = (pair for fact in universal for pair in _summed(prover, fact, nested))
    return [theorem for each, total in pairs for theorem in (each, detach(total, goal))]


def combinations(comparison: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Ways to write the slack as one sum and a remainder: its domain, summand and remainder."""
    slack = poly.expand(poly.slack(comparison))
    domains = dict.fromkeys(term.args[0] for term in sums_in([comparison]))
    i = index_for(comparison)
    for chosen in [*([domain] for domain in domains), *([list(domains)] * (len(domains) > 1))]:
        summand, remainder = [], {}
        for monomial, coefficient in slack.items():
            factor = next((f for f, _ in monomial if f.op == "sum" and f.args[0] in chosen), None)
            if factor is None:
                remainder[monomial] = coefficient
                continue
            others = tuple((f, power - (f is factor)) for f, power in monomial)
            weight = poly.as_term({others: coefficient})
            summand.append(build("mul", weight, value_at(factor.args[1], i)))
        if summand:
            yield chosen[0], over(i, poly.total(summand)), poly.as_term(remainder)


def _spread(domain: Term, summand: Term, remainder: Term) -> Term:
    """The summand with the remainder shared out among the terms, up to a positive factor."""
    i, length = index_for(summand, remainder, domain), build("sub", domain.args[1], domain.args[0])
    shares = poly.expand(remainder)
    if all(length in dict(monomial) for monomial in shares):
        each = {tuple((f, p - (f is length)) for f, p in m): c for m, c in shares.items()}
        return over(i, build("add", value_at(summand, i), poly.as_term(each)))
    return over(i, build("add", build("mul", length, value_at(summand, i)), remainder))


def term_signs(goal: Goal, domain: Term, summand: Term) -> set[int] | None:
    """The signs that a summand takes at sample points that meet the facts."""
    i = goal.unused_variable(INT)
    term = value_at(summand, i)
    if any(i in inner.free for inner in visible([term], "sum", "prod", "maximum", "expect")):
        return None
    inside = goal.knowing(rules.assume(build("member", i, domain))).naming(i)
    return samples.signs(
        term, samples.sample(with_instances(inside.aiming(build("le", ZERO, term))), 12)
    )


def _looks_false(goal: Goal, domain: Term, summand: Term, relation: str) -> bool:
    small = len(goal.facts) <= _FEW_FACTS
    taken = (term_signs(goal, domain, summand) if small else None) or set()
    return -1 in taken or (relation == "eq" and 1 in taken)


def is_linear_in_sums(comparison: Term) -> bool:
    monomials = poly.expand(poly.slack(comparison))
    return all(sum(power for f, power in m if sums_in([f])) <= 1 for m in monomials)


def termwise(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """Gather the target's sums over one range into one, and find the sign of each of its terms."""
    comparison = poly.positive_form(goal.target)
    if comparison is None or "sum_strict" not in prover.library:
        return None
    if effort > Effort.SIDE and not is_linear_in_sums(comparison):
        return None
    nothing = over(index_for(), ZERO)
    for domain, summand, remainder in prover.first(3, combinations(comparison), "ranges"):
        summands = (
            [summand] if remainder is ZERO else [summand, _spread(domain, summand, remainder)]
        )
        relations = [comparison.op, "le"] if comparison.op == "lt" else [comparison.op]
        for each in summands:
            if effort > Effort.GLANCE and _looks_false(goal, domain, each, comparison.op):
                continue
            for relation in relations:
                lemma = prover.use(_BY_RELATION[relation], nothing, each, *domain.args)
                if lemma.conclusion.op != "implies" and each is not nothing:
                    continue
                if signed := apply(prover, lemma, goal, effort):
                    forms = normal_forms(prover, [goal.target, signed.conclusion])
                    closing = goal.knowing(*forms, signed)
                    if found := linear(prover, closing) or nonlinear(prover, closing, 20_000):
                        return prover.remark(found, "compare the sums term by term")
    return None


def signs(prover: Prover, goal: Goal) -> list[Theorem]:
    """That the target's sums and products are positive, or not negative, where their terms are."""
    folds = prover.first(6, visible([goal.target], "sum", "prod"), "signs of sums")
    return [found for fold in folds if (found := sign(prover, goal, fold))]


def factorwise(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """Compare two products over one range factor by factor."""
    match poly.positive_form(goal.target):
        case Term("le" | "eq" as op, (Term("prod", (domain, f)), Term("prod", (_, g)))) if (
            domain.op == "range"
        ):
            lemma = prover.use("prod_equal" if op == "eq" else "prod_monotone", f, g, *domain.args)
            compared = apply(prover, lemma, goal, effort)
            found = compared and linear(prover, goal.knowing(compared))
            return prover.remark(found, "compare the products factor by factor")
    return None


def by_branches(prover: Prover, goal: Goal) -> Theorem | None:
    """An upper bound on the absolute value of a sum, as a bound on each side."""
    comparison = poly.positive_form(goal.target)
    if comparison is None or comparison.op == "eq":
        return None
    for size in visible([comparison], "if"):
        weight, rest = poly.apart(poly.expand(poly.slack(comparison)), size)
        is_bounded = weight.op == "number" and weight.data < 0 and size not in visible([rest], "if")
        if is_bounded and size is build("abs", size.args[1]) and sums_in([size]):
            sides = []
            for side in size.args[1:]:
                bound = goal.aiming(replaced(goal.target, size, side))
                if (found := prover.prove(bound, Effort.STEP)) is None:
                    return None
                sides.append(found)
            return identity(prover, goal.target, sides)
    return None


def by_clearing(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """Multiply both sides by a positive sum that one of them is divided by."""
    comparison = poly.positive_form(goal.target)
    quotient = next((q for q in visible([goal.target], "inv") if q.args[0].op == "sum"), None)
    if comparison is None or quotient is None:
        return None
    whole, (weight, rest) = (
        quotient.args[0],
        poly.apart(poly.expand(poly.slack(comparison)), quotient),
    )
    cleared = build(comparison.op, ZERO, build("add", weight, build("mul", rest, whole)))
    if quotient in visible([cleared], "inv") or not (positive := sign(prover, goal, whole)):
        return None
    found = attack(goal.knowing(positive).aiming(cleared))
    return found and nonlinear(prover, Goal(goal.target, (positive, found)), SMALL, whole=True)
