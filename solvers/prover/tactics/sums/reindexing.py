"""Relate sums over different ranges: shift or reverse an index, cut a range, swap a triangle."""

import itertools
from collections.abc import Iterator

from certificates.kernel import rules
from certificates.kernel.rules import Theorem
from certificates.kernel.translation import is_interpreted
from certificates.language.normal import build, normal, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, TRUE, ZERO, Term, number, rewrite, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import index_for, over, replaced, sums_in
from solvers.prover.tactics.logic.closing import identity
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.order import signs
from solvers.prover.tactics.sums.linearity import normal_forms, termwise_equal
from solvers.prover.tactics.sums.rewriting import exchanged, fold_equation

_NEAR = 3
"""Two ends that are no further apart are bridged term by term."""


def _tidied(term: Term) -> Term:
    """With each integer operand multiplied out, so that equal terms are written alike."""

    def leaf(part: Term, _: int) -> Term | None:
        return poly.tidy(part) if part.op in ("add", "mul") and part.sort is INT else None

    return normal(rewrite(term, leaf))


def _positions(body: Term, i: Term) -> Iterator[tuple[Term, Term]]:
    """The sign and the offset of each operand that is i or -i plus something fixed."""
    holders = (term for term in subterms(body) if not is_interpreted(term) or term.op == "pow")
    for operand in (a for term in holders for a in term.args if a.sort is INT and not a.loose):
        sign, offset = poly.apart(poly.expand(operand), i)
        if sign in (ONE, number(-1)) and i not in offset.free:
            yield sign, offset


def _reindexed(prover: Prover, whole: Term) -> Iterator[Theorem | None]:
    """The sum with one of its operands as the index."""
    domain, function = whole.args
    i = index_for(whole)
    body = value_at(function, i)
    for sign, offset in prover.first(2, dict.fromkeys(_positions(body, i)), "changes of index"):
        back = build("mul", sign, build("sub", i, offset))
        summand = over(i, poly.tidy(_tidied(replaced(body, i, back))))
        name = "sum_shift" if sign is ONE else "sum_reversed"
        if (sign, offset) == (ONE, ZERO):
            same = termwise_equal(prover, domain, i, body, value_at(summand, i), [])
            yield identity(prover, build("eq", whole, build("sum", domain, summand)), same)
        elif (lemma := prover.use(name, summand, offset, *domain.args)).conclusion.op == "eq":
            place = build("add", i, offset) if sign is ONE else build("sub", offset, i)
            moved = value_at(summand, place)
            facts = [lemma, *termwise_equal(prover, domain, i, body, moved, [])]
            yield identity(prover, build("eq", whole, lemma.conclusion.args[1]), facts)


def _distance(a: Term, b: Term) -> int | None:
    gap = poly.tidy(build("sub", b, a))
    return int(gap.data) if gap.op == "number" else None


def _cuts(prover: Prover, function: Term, ends: list[Term]) -> Iterator[Theorem]:
    """How the sums of one function between any two of these ends add up."""
    for a, b in itertools.product(ends, repeat=2):
        yield prover.use("sum_empty", function, a, b)
        distance = _distance(a, b)
        if distance is None:
            yield from signs.laws(prover, [build("sum", build("range", a, b), function)])
        for step in range(distance if distance and distance <= _NEAR else 0):
            yield prover.use("sum_step", function, a, build("add", a, number(step)))
    for three in itertools.permutations(ends, 3):
        if all((_distance(a, b) or 0) >= 0 for a, b in itertools.pairwise(three)):
            yield prover.use("sum_split", function, *three)


def _boxed(prover: Prover, goal: Goal, whole: Term, box: Term) -> Theorem | None:
    """A double sum whose inner range moves, as one over a fixed inner range with a condition."""
    domain, function = whole.args
    i = goal.aiming(build("eq", whole, ZERO)).unused_variable(INT)
    body = value_at(function, i)
    inside = goal.knowing(rules.assume(build("member", i, domain)))
    inner = next(s for s in sums_in([body]) if i in s.args[0].free)
    ends = box.args[0], *inner.args[0].args, box.args[1]
    wider = apply(prover, prover.use("sum_within", inner.args[1], *ends), inside, Effort.GLANCE)
    if wider is None or wider.conclusion.op != "eq":
        return None
    after = replaced(body, inner, wider.conclusion.args[1])
    same = identity(prover, build("eq", body, after), [wider])
    return same and fold_equation(prover, whole, i, same)


def _hull(whole: Term) -> Term | None:
    """The least range that holds an inner sum's range at every index, if that range moves."""
    domain, function = whole.args
    i = index_for(whole)
    inner = next((s for s in sums_in([value_at(function, i)]) if i in s.args[0].free), None)
    if inner is None:
        return None
    first, last = domain.args[0], build("sub", domain.args[1], ONE)
    ends = []
    for end, rising, falling in zip(inner.args[0].args, (first, last), (last, first), strict=True):
        is_rising = poly.apart(poly.expand(end), i)[0] is not number(-1)
        ends.append(poly.tidy(replaced(end, i, rising if is_rising else falling)))
    return build("range", *ends)


def by_rectangles(prover: Prover, goal: Goal) -> Theorem | None:
    """Double sums over triangles, compared as sums over one rectangle."""
    comparison = poly.positive_form(goal.target)
    if comparison is None or "sum_within" not in prover.library:
        return None
    boxes = {whole: box for whole in sums_in([comparison]) if (box := _hull(whole))}
    equations = list[Theorem]()
    for whole, box in boxes.items() if len(boxes) > 1 else ():
        found = _boxed(prover, goal, whole, box)
        if found and found.conclusion.op == "eq":
            swapped = exchanged(prover, found.conclusion.args[1]) if equations else None
            equations += filter(None, [found, swapped])
    target = goal.target
    for equation in equations:
        target = replaced(target, *equation.conclusion.args)
    found = prover.prove(goal.aiming(target), Effort.STEP) if equations else None
    found = found and identity(prover, goal.target, [*equations, found])
    return prover.remark(found, "exchange the order of summation")


def relations(prover: Prover, formulas: list[Term]) -> list[Theorem]:
    """What ties together those sums of the formulas that differ only in how they are indexed."""
    if "sum_within" not in prover.library or len(sums_in(formulas)) < 2:
        return []
    forms = normal_forms(prover, formulas)
    expanded = {form.conclusion.args[0] for form in forms}
    sums = sums_in([*formulas, *(form.conclusion for form in forms)])
    sums = prover.first(10, (s for s in sums if s not in expanded), "sums to reindex")
    moved = [m for s in sums for m in _reindexed(prover, s) if m and m.conclusion is not TRUE]
    ends: dict[Term, dict[Term, None]] = {}
    for whole in sums_in([*sums, *(m.conclusion for m in moved)]):
        ends.setdefault(whole.args[1], {}).update(dict.fromkeys(map(poly.tidy, whole.args[0].args)))
    for function, own in ends.items():
        if len(own) > 2:
            moved += _cuts(prover, function, prover.first(4, own, "ends of ranges"))
    return [*forms, *moved] if moved else []
