"""Induction on a bound, exponent or index, with a stronger invariant where the goal is too weak."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, normal, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, abstract, number, subterms
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import index_for, onward, over, replaced, sums_in, visible
from solvers.prover.tactics.logic import primitives
from solvers.prover.tactics.logic.closing import identity, linear
from solvers.prover.tactics.logic.deduction import apply_by
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.logic.substitution import substituted
from solvers.prover.tactics.logic.triggers import special_terms
from solvers.prover.tactics.sums import termwise
from solvers.prover.tactics.sums.linearity import normal_forms
from solvers.prover.tactics.sums.rewriting import fold_equation

Attack = Callable[[Prover, Goal], Theorem | None]
_LATEST_START = 5


def has_running_total(target: Term) -> bool:
    """Whether the terms of a sum hold another sum, which stops at the outer index."""
    inner = subterms(*(fold.args[1] for fold in visible([target], "sum", "prod")))
    return any(term.op in ("sum", "prod") and term.args[0].loose for term in inner)


def _is_recurrence(fact: Term, sequence: Term) -> bool:
    """Whether the fact speaks, at every index, of two terms of the sequence."""
    entries = (t for t in subterms(fact) if t.op in ("read", "apply") and t.args[0] is sequence)
    return fact.op == "all" and sum(bool(entry.loose) for entry in entries) > 1


def _counters(goal: Goal) -> list[Term]:
    """The integers in the target's bounds, exponents and, given a recurrence, its indices."""
    target = goal.target
    stops = [t.args[0].args[1] for t in visible([target], "sum", "prod") if t.args[0].op == "range"]
    counting = ("pow", "factorial", "comb")
    stops += [term.args[-1] for term in special_terms([target]) if term.op in counting]
    stops += [
        entry.args[-1]
        for entry in visible([target], "read", "apply")
        if any(_is_recurrence(fact, entry.args[0]) for fact in goal.formulas[1:])
    ]
    return [n for n in visible(stops, "variable") if n.sort is INT]


def _first(goal: Goal, n: Term) -> Term:
    """The least value that the facts give n; or the last at which a range is empty."""
    bounds = [
        fact.args[0] if fact.op == "le" else build("add", fact.args[0], ONE)
        for fact in goal.formulas[1:]
        if fact.op in ("le", "lt") and fact.args[1] is n and fact.args[0].sort is INT
    ]
    for term in visible([goal.target], "sum", "prod"):
        start, stop = term.args[0].args
        offset = poly.as_term(poly.expand(build("sub", build("add", start, n), stop)))
        if n not in offset.free and (offset.free or not bounds):
            return offset
    constant = sorted((b for b in bounds if b.op == "number"), key=lambda b: -b.data)
    return next(iter([*(b for b in bounds if b.free and n not in b.free), *constant]), ZERO)


def _overhang(fold: Term) -> Fraction:
    return poly.expand(fold.args[0].args[1]).get((), Fraction(0))


def _unrolled(
    prover: Prover, goal: Goal, k: Term, always: bool = True
) -> tuple[Goal, list[Theorem]]:
    """The goal with the last term split off each sum and product, and the equations that do it."""
    equations, folds = [], visible([goal.target], "sum", "prod")
    folds = [fold for fold in folds if k in fold.args[0].args[1].free]
    for step in primitives.last_terms(prover, [goal.target], always):
        equation = step.conclusion.args[1] if step.conclusion.op == "implies" else step.conclusion
        whole, parts = equation.args[:2] if equation.op == "eq" else (ZERO, ZERO)
        is_step = whole in folds and visible([parts], "sum", "prod")
        if is_step and (found := linear(prover, goal.knowing(step).aiming(equation))):
            equations.append(found)
    # Shorter sums first, so that one which a longer sum turns into is not split again.
    for found in sorted(equations, key=lambda found: _overhang(found.conclusion.args[0])):
        goal = goal.aiming(replaced(goal.target, *found.conclusion.args))
    return goal, equations


def by_last_terms(prover: Prover, goal: Goal) -> Theorem | None:
    """Where a sum up to k + 1 stands beside the same sum up to k, write the one by the other."""
    folds = visible([goal.target], "sum", "prod")
    for k in (k for k in visible([fold.args[0] for fold in folds], "variable") if k.sort is INT):
        if any(k in fold.free and onward(fold, k) in folds for fold in folds):
            split, equations = _unrolled(prover, goal, k, always=False)
            found = prover.prove(split, Effort.STEP) if equations else None
            return found and identity(prover, goal.target, [*equations, found])
    return None


def _fails_when_tight(goal: Goal, hypothesis: Term) -> bool:
    """Whether the step looks false where the induction hypothesis is an equality."""
    match visible([hypothesis], "sum", "prod"):
        case [fold] if tight := poly.root(poly.slack(hypothesis), fold):
            is_alone = visible([goal.target], "sum", "prod") in ([], [fold])
            there = goal.knowing(rules.assume(build("eq", fold, tight)))
            return is_alone and samples.looks_false(with_instances(there))
    return False


def _discounted(prover: Prover, goal: Goal, hypothesis: Term, attack: Attack) -> Iterator[Theorem]:
    """Where k is in an exponent of each term, the terms at k + 1 are multiples of those at k."""
    k = goal.hints[-1]
    for whole in sums_in([hypothesis]):
        domain, function = whole.args
        powers = (t for t in subterms(function) if t.op in ("pow", "exp") and k in t.args[-1].free)
        if (power := next(powers, None)) is None:
            continue
        step = poly.tidy(build("sub", onward(power.args[-1], k), power.args[-1]))
        ratio, i = build(power.op, *power.args[:-1], step), index_for(whole)
        if not ratio.loose and k not in ratio.free:
            scaled = over(i, build("mul", ratio, value_at(function, i)))
            lemma = prover.use("sum_equal", onward(function, k), scaled, *domain.args)
            yield from filter(None, [apply_by(prover, lemma, goal, partial(attack, prover))])


def _extended(prover: Prover, goal: Goal, hypothesis: Term) -> Iterator[Theorem]:
    """Where each term holds a sum or product that stops at k, the terms at k + 1 have one more."""
    k = goal.hints[-1]
    for whole in sums_in([hypothesis]):
        (domain, function), i = whole.args, goal.aiming(hypothesis).unused_variable(INT)
        inside = goal.knowing(rules.assume(build("member", i, domain)))
        later = value_at(onward(function, k), i)
        split, equations = _unrolled(prover, inside.aiming(build("eq", later, k)), k)
        if equations and split.target.op == "eq":
            same = identity(prover, build("eq", later, split.target.args[0]), equations)
            if same:
                yield fold_equation(prover, build("sum", domain, onward(function, k)), i, same)


def _step(prover: Prover, goal: Goal, hypothesis: Term, attack: Attack) -> Theorem | None:
    split, equations = _unrolled(prover, goal, goal.hints[-1])
    before, after = poly.positive_form(hypothesis), poly.positive_form(split.target)
    found = None
    if before and after and equations:
        gain = poly.as_term(poly.expand(build("sub", poly.slack(after), poly.slack(before))))
        if not visible([gain], "sum", "prod"):
            grows = attack(
                prover, split.aiming(build("eq" if after.op == "eq" else "le", ZERO, gain))
            )
            if grows is None and not visible([gain], "read", "apply"):
                return None
            found = grows and linear(prover, split.knowing(grows))
    if found is None:
        if before and _fails_when_tight(split, before):
            return None
        facts = [*_discounted(prover, split, hypothesis, attack)]
        facts += _extended(prover, split, hypothesis)
        if not set(sums_in([split.target])) <= set(sums_in([hypothesis])):
            formulas = [split.target, hypothesis, *(fact.conclusion for fact in facts)]
            facts += normal_forms(prover, formulas)
            facts += primitives.last_terms(prover, [split.target])
        informed = split.knowing(*facts, *termwise.signs(prover, split))
        found = attack(prover, with_instances(informed))
    return found and identity(prover, goal.target, [*equations, found])


def _base_case(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """A first case that is an inequality of its own, as the step is."""
    return attack(prover, goal) if special_terms([goal.target]) else None


def _induct(
    prover: Prover, goal: Goal, n: Term, start: Term, invariant: Term, attack: Attack
) -> Theorem | None:
    """That the invariant holds at n, if start <= n."""
    k, steps = prover.fresh(INT), build("range", start, n)
    reached = build("le", start, n)
    first = goal.knowing(rules.assume(reached)).aiming(value_at(invariant, start))
    base = prover.prove(first, Effort.SIDE) or _base_case(prover, first, attack)
    if base is None:
        return None
    hypothesis = value_at(invariant, k)
    inside = goal.knowing(rules.assume(build("member", k, steps)), rules.assume(hypothesis)).naming(
        k
    )
    advanced = _step(
        prover, inside.aiming(value_at(invariant, build("add", k, ONE))), hypothesis, attack
    )
    if advanced is None:
        return None
    parts = Goal(build("implies", reached, value_at(invariant, n))).knowing(
        prover.use("induction", invariant, start, n),
        rules.discharge(reached, base),
        rules.generalise(k, steps, rules.discharge(hypothesis, advanced)),
    )
    return prover.prove(parts, Effort.GLANCE)


def _carried(comparison: Term, fold: Term) -> Iterator[Term]:
    """Summation by parts: what the last term holds of a sequence that each term reads twice."""
    i = index_for(comparison)
    summand = poly.expand(value_at(fold.args[1], i))
    entries = dict.fromkeys(f for m in summand for f, _ in m if f.op in ("read", "apply"))
    later = {onward(entry, i) for entry in entries if i in entry.free} & entries.keys()
    part = poly.as_term({m: c for m, c in summand.items() if later & dict(m).keys()})
    if part is not ZERO:
        weight, _ = poly.apart(poly.expand(poly.slack(comparison)), fold)
        last = build("sub", fold.args[0].args[1], ONE)
        yield build("mul", weight, replaced(part, i, last))


def _invariants(target: Term, n: Term) -> Iterator[Term]:
    """The target; then the target with room for what is carried on, or for the tail."""
    yield target
    comparison = poly.positive_form(target)
    folds = visible([target], "sum", "prod")
    if comparison is None or comparison.op == "eq" or len(folds) != 1:
        return
    for room in _carried(comparison, folds[0]) if folds[0].op == "sum" else ():
        yield build("le", room, poly.slack(comparison))
    if n not in replaced(target, folds[0], ZERO).free:
        last = value_at(folds[0].args[1], n)
        tail = last if folds[0].op == "sum" else poly.tidy(build("sub", last, ONE))
        for room in (build("inv", n), tail, build("mul", n, tail)):
            for factor in (1, 2, 3):
                yield build("le", build("mul", number(factor), room), poly.slack(comparison))


def by_induction(prover: Prover, goal: Goal, attack: Attack) -> Theorem | None:
    """`attack` is how the step from k to k + 1 is tried."""
    for n in prover.first(2, _counters(goal), "variables to induct on"):
        first = _first(goal, n)
        for formula in _invariants(goal.target, n):
            invariant = normal(abstract([n], formula))
            for start in _starts(invariant, first):
                general = _induct(prover, goal, n, start, invariant, attack)
                found = general and _with_small_cases(
                    prover, with_instances(goal, [general]), n, first, start
                )
                if found:
                    stronger = "" if formula is goal.target else f", with the invariant {formula}"
                    return prover.remark(found, f"induct on {n} from {start}{stronger}")
    return None


def _starts(invariant: Term, first: Term) -> Iterator[Term]:
    """The first value, or the next few: a step often holds only from some point on."""
    if first.op != "number":
        yield first
        return
    starts = [number(first.data + later) for later in range(_LATEST_START + 1)]
    cases = [value_at(invariant, start) for start in starts]
    possible = [case.free or not rules.compute(build("not", case)) for case in cases]
    settled = [start for i, start in enumerate(starts) if all(possible[i:])]
    yield from dict.fromkeys([*settled[:2], *settled[-1:]])


def _with_small_cases(
    prover: Prover, goal: Goal, n: Term, first: Term, start: Term
) -> Theorem | None:
    for value in range(int(first.data), int(start.data)) if first.op == "number" else ():
        here = build("eq", n, number(value))
        case = goal.knowing(rules.assume(here)).aiming(replaced(goal.target, n, number(value)))
        found = prover.prove(case, Effort.SIDE)
        found = found and substituted(prover, found, goal.target, n, number(value))
        if found is None:
            return None
        goal = goal.knowing(rules.discharge(here, found))
    return prover.prove(goal, Effort.SIDE)
