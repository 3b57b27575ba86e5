"""Sums and bounds of terms whose ratios are rational: closed forms, recurrences and ratios."""

from collections.abc import Callable, Iterator
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, number, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import onward, over, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import (
    Rewrite,
    Stuck,
    attempt,
    infer,
    need,
    onto,
    rewritten,
    within,
)
from solvers.prover.tactics.algebra.rational import as_fraction, vanishing
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.analysis.factorials import aligned, stepped_terms

_SECONDS = 2.5
Attack = Callable[[Prover, Goal], Theorem | None]
Step = Callable[[Region, Term], Theorem]
"""Given the target at k, shows it at k + 1."""


def _has_ratios(summand: Term) -> bool:
    plain = ("add", "mul", "inv", "pow", "factorial", "comb", "number")
    moving = (part for part in subterms(summand.args[0]) if part.loose and part.op != "bound")
    return all(part.op in plain for part in moving)


def _inside(region: Region, i: Term, domain: Term) -> Region:
    return Region(region.prover, region.goal.knowing(rules.assume(build("member", i, domain))))


def _zero(region: Region, term: Term) -> Theorem:
    equal = aligned(region, term)
    law = "a == b and b == 0 => a == 0"
    return infer(law, (term, equal[0]), equal[1], vanishing(region, equal[0]))


def _summed(region: Region, i: Term, domain: Term, a: Term, b: Term) -> Theorem:
    """That the sums of a and of b are equal, as the terms are."""
    same = infer(
        "a - b == 0 => a == b", (a, b), _zero(_inside(region, i, domain), build("sub", a, b))
    )
    lemma = region.prover.use("sum_equal", over(i, a), over(i, b), *domain.args)
    sums = (build("sum", domain, over(i, side)) for side in (a, b))
    return region.close(build("eq", *sums), lemma, rules.generalise(i, domain, same))


def _telescoped(region: Region, i: Term, domain: Term, summand: Term, primitive: Term) -> Rewrite:
    same = _summed(region, i, domain, summand, build("sub", onward(primitive, i), primitive))
    value = build("sub", *(replaced(primitive, i, end) for end in domain.args[::-1]))
    ends = region.by("sum_telescopes", over(i, primitive), *domain.args)
    return value, region.close(
        build("eq", build("sum", domain, over(i, summand)), value), same, ends
    )


def _with_value(region: Region, target: Term, old: Term, new: Rewrite, attack: Attack) -> Theorem:
    """The target, by an attack on it with an equal term in place of one."""
    comparison = need(poly.positive_form(target))
    gap, same = rewritten(poly.slack(comparison), old, *new)
    goal = region.goal.aiming(build(comparison.op, ZERO, gap))
    return region.close(
        target, same, need(region.prover.prove(goal, Effort.SIDE) or attack(region.prover, goal))
    )


def _by_gosper(region: Region, total: Term, attack: Attack) -> Theorem:
    from solvers.prover.tactics.sums.zeilberger import Summand  # late: SymPy is slow to import

    (domain, function), i, target = total.args, region.prover.fresh(INT), region.goal.target
    summand = value_at(function, i)
    primitive = Summand(summand).certificate(i)[1]

    def closed(case: Region, runs: bool) -> Theorem:
        if runs:
            value = _telescoped(case, i, domain, summand, primitive)
        else:
            value = case.law("sum_empty", total, function, *domain.args)
        return _with_value(case, target, total, value, attack)

    found = region.cases(build("le", *domain.args), target, closed)
    return region.prover.remark(found, f"sum in closed form, as the differences of {primitive}")


def _by_cancelling(region: Region, total: Term) -> Theorem:
    """Where factorials cancel in the summand, sum what is left."""
    (domain, function), i = total.args, region.prover.fresh(INT)
    summand, inside = value_at(function, i), _inside(region, i, domain).dry
    simpler = as_fraction(inside, aligned(inside, summand)[0])[0]
    before, after = ([t for t in stepped_terms(s) if i in t.free] for s in (summand, simpler))
    if len(after) >= len(before) or len(parts := poly.expand(simpler)) != 1:
        raise Stuck
    ((monomial, c),) = parts.items()
    moving = poly.monomial_term(pair for pair in monomial if i in pair[0].free)
    weight = poly.as_term({tuple(pair for pair in monomial if i not in pair[0].free): c})
    same = _summed(region, i, domain, summand, build("mul", weight, moving))
    linear = region.prover.use("sum_linear", weight, over(i, moving), over(i, ZERO), *domain.args)
    rest = build("sum", domain, over(i, moving))
    nothing = region.prover.use("sum_constant", ZERO, *domain.args)
    value = build("mul", weight, rest)
    same = region.close(build("eq", total, value), same, linear, nothing)

    def divided(prover: Prover, goal: Goal) -> Theorem | None:
        gap, relation = goal.target.args[1], goal.target.op
        if relation == "eq" or not region.shows(build("lt", ZERO, weight)):
            return prover.prove(goal, Effort.STEP)
        share, equal = as_fraction(region, build("div", gap, weight))
        found = need(prover.prove(goal.aiming(build(relation, ZERO, share)), Effort.STEP))
        law, terms = "0 < b and a/b == c and 0 ? c => 0 ? a", (gap, weight, share)
        return infer(law, terms, region.positive(weight), equal, found, relation=relation)

    return _with_value(region, region.goal.target, total, (value, same), divided)


def _unrolled(region: Region, total: Term, stop: Term) -> Rewrite:
    """A sum as that up to `stop`, and its last few terms."""
    (start, end), function = total.args[0].args, total.args[1]
    count = poly.tidy(build("sub", end, stop))
    if count.free or not 0 < count.data <= 3:
        raise Stuck
    places = [poly.tidy(build("add", stop, number(j))) for j in range(int(count.data))]
    steps = [region.by("sum_step", function, start, place) for place in places]
    head = build("sum", build("range", start, stop), function)
    value = poly.total([head, *(value_at(function, place) for place in places)])
    return value, region.close(build("eq", total, value), *steps)


def _recurrence(target: Term, n: Term, total: Term, attack: Attack, prover: Prover) -> Step:
    from solvers.prover.tactics.sums.zeilberger import Summand  # late: SymPy is slow to import

    comparison, i = need(poly.positive_form(target)), prover.fresh(INT)
    found = Summand(value_at(total.args[1], i)).certificate(i, n)
    prover.seconds_left()

    def step(region: Region, k: Term) -> Theorem:
        ratio, primitive, old, gap = (
            replaced(t, n, k) for t in (*found, total, poly.slack(comparison))
        )
        new, later = onward(old, k), onward(gap, k)
        domain = build(
            "range", old.args[0].args[0], poly.tidy(build("sub", old.args[0].args[1], ONE))
        )
        heads = [build("sum", domain, s.args[1]) for s in (old, new)]
        terms = [value_at(s.args[1], i) for s in (old, new)]
        weight = build("neg", ratio)
        mixed = build("add", build("mul", weight, terms[0]), terms[1])
        ends, summed = _telescoped(region, i, domain, mixed, primitive)
        linear = prover.use("sum_linear", weight, old.args[1], new.args[1], *domain.args)
        value = build("add", build("mul", ratio, heads[0]), ends)
        law = region.close(build("eq", heads[1], value), summed, linear)
        before = rewritten(gap, old, *_unrolled(region, old, domain.args[1]))
        after = rewritten(later, new, *_unrolled(region, new, domain.args[1]))
        after = onto(later, after, rewritten(after[0], heads[1], value, law))
        shares = [poly.apart(poly.expand(side[0]), heads[0])[0] for side in (after, before)]
        growth = build("div", *shares)
        rest = build("sub", after[0], build("mul", growth, before[0]))
        letters = gap, before[0], later, after[0], growth
        held = region.follows(build(comparison.op, ZERO, gap))
        if comparison.op == "eq":
            rule = "0 == a and a == b and c == d and d - e*b == 0 => 0 == c"
            return infer(rule, letters, held, before[1], after[1], _zero(region, rest))
        gain = need(attack(prover, region.goal.aiming(build("le", ZERO, rest))))
        grows = need(attack(prover, region.goal.aiming(build(comparison.op, ZERO, growth))))
        rule = "0 ? a and a == b and c == d and 0 ? e and 0 <= d - e*b => 0 ? c"
        return infer(rule, letters, held, before[1], after[1], gain, grows, relation=comparison.op)

    return step


def _ratios(target: Term, n: Term, attack: Attack) -> Step:
    """The smaller side grows by no greater a factor than the larger, which is positive."""
    comparison = need(poly.positive_form(target))

    def step(region: Region, k: Term) -> Theorem:
        a, b = (replaced(side, n, k) for side in comparison.args)
        c, d = onward(a, k), onward(b, k)
        signs = [region.positive(side) for side in (b, d)]
        slower = build("le", build("mul", c, b), build("mul", a, d))
        plain = Goal(slower, tuple(f for f in region.goal.facts if not stepped_terms(f.conclusion)))
        facts = region.follows(build(comparison.op, a, b)), need(attack(region.prover, plain))
        law = "a ? b and 0 < b and 0 < d and c*b <= a*d => c ? d"
        return infer(law, (a, b, c, d), *signs, *facts, relation=comparison.op)

    return step


def _starts(region: Region, n: Term) -> Iterator[Term]:
    """The lower bounds that the facts give n."""
    for fact in region.goal.formulas[1:]:
        is_bound = fact.op in ("le", "lt") and fact.args[1] is n and fact.args[0].sort is INT
        if is_bound and n not in fact.args[0].free:
            yield build("add", fact.args[0], number(fact.op == "lt"))
    yield ZERO


def _induct(region: Region, n: Term, first: Term, step: Step, attack: Attack) -> Theorem:
    """The first two cases are shown by themselves, since a certificate often has a pole there."""
    prover, target = region.prover, region.goal.target
    invariant, k, start = over(n, target), prover.fresh(INT), build("add", first, ONE)
    reached = region.follows(build("le", first, n))

    def base(value: Term) -> Theorem:
        guard = build("le", value, n)
        goal = region.goal.knowing(rules.assume(guard)).aiming(value_at(invariant, value))
        found = attack(prover, goal) or prover.prove(goal, Effort.SIDE)
        return rules.discharge(guard, need(found))

    lowest = base(first)
    for begin in first, start:
        steps, held = build("range", begin, n), value_at(invariant, k)
        later = value_at(invariant, build("add", k, ONE))
        facts = region.goal.knowing(rules.assume(build("member", k, steps)), rules.assume(held))
        inside = Region(prover, facts.aiming(later))
        if found := attempt(lambda: inside.close(later, step(inside, k))):  # noqa: B023
            general = rules.generalise(k, steps, rules.discharge(held, found))
            parts = [lowest, general, prover.use("induction", invariant, begin, n), reached]
            if begin is start:
                gap, same = poly.slack(need(poly.positive_form(target))), build("eq", n, first)
                level = rewritten(gap, n, first, rules.assume(same))[1]
                parts += [base(start), rules.discharge(same, level)]
            return region.close(target, *parts)
    raise Stuck


def _counters(terms: list[Term]) -> list[Term]:
    return [n for n in visible(terms, "variable") if n.sort is INT]


def _sum_moves(region: Region, total: Term, attack: Attack) -> Iterator[Callable[[], Theorem]]:
    summand, target = total.args[1], region.goal.target
    if any(part.op == "comb" for part in subterms(summand)):
        yield partial(_by_cancelling, region, total)
    yield partial(_by_gosper, region, total, attack)
    for n in _counters([total.args[0].args[1]]):
        if n in summand.free and n not in total.args[0].args[0].free:

            def by_recurrence(n: Term = n) -> Theorem:
                step = _recurrence(target, n, total, attack, region.prover)
                found = _induct(region, n, next(_starts(region, n)), step, attack)
                how = (
                    f"induct on {n}, by the recurrence that Zeilberger's certificate gives the sum"
                )
                return region.prover.remark(found, how)

            yield by_recurrence


def by_certificate(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """`attack` is how a comparison with no sum in it is tried."""
    totals = sums_in([goal.target])
    if (
        len(totals) != 1
        or not _has_ratios(totals[0].args[1])
        or not poly.positive_form(goal.target)
    ):
        return None
    moves = _sum_moves(Region(prover, goal), totals[0], attack)
    return next(filter(None, map(attempt, moves)), None)


def by_ratios(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """A bound on factorials or binomials, by induction on one of their integers."""
    comparison, region = poly.positive_form(goal.target), Region(prover, goal)
    terms = visible([goal.target], "factorial", "comb")
    if comparison is None or comparison.op == "eq":
        return None
    for n in prover.first(2, _counters(terms)[::-1], "integers to induct on"):
        step = _ratios(goal.target, n, attack)
        if found := within(
            prover, _SECONDS, partial(_induct, region, n, next(_starts(region, n)), step, attack)
        ):
            return prover.remark(
                found, f"induct on {n}, comparing the factors by which each side grows"
            )
    return None
