"""Sums of vectors, and sums of their squared norms."""

from collections.abc import Iterator
from functools import partial, reduce

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT
from certificates.language.terms import ONE, ZERO, Term, abstract, subterms
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.shapes import index_for, is_about_vectors, over, sums_in, visible
from solvers.prover.tactics.algebra.inference import infer, need
from solvers.prover.tactics.logic.closing import simplex
from solvers.prover.tactics.logic.deduction import apply
from solvers.prover.tactics.sums.termwise import termwise
from solvers.prover.tactics.vectors.entries import Combination, Gram, gram_of
from solvers.prover.tactics.vectors.lengths import written_vectors


def _exceptions(goal: Goal) -> Iterator[Term]:
    """Each k such that a fact speaks of every index but k."""
    for part in subterms(*(formula for formula in goal.formulas[1:] if formula.op == "all")):
        if part.op == "not" and part.args[0].op == "eq" and part.loose:
            yield from (k for k in part.args[0].args if k.sort is INT and not k.loose)


def _lone_term(prover: Prover, goal: Goal, total: Term, k: Term) -> Theorem | None:
    """That a sum is its term at k, as the others are 0."""
    (domain, f), i = total.args, index_for(total, k)
    spike = over(i, build("if", build("eq", i, k), value_at(f, i), ZERO))
    guard = build("implies", build("ne", i, k), build("eq", value_at(f, i), ZERO))
    others = prover.prove(goal.aiming(build("all", domain, over(i, guard))), Effort.SIDE)
    law = prover.use("sum_equal", f, spike, *domain.args)
    same = others and apply(prover, law, goal.knowing(others), Effort.GLANCE)
    single = prover.use("sum_single", f, k, *domain.args)
    return same and simplex(
        prover, goal.knowing(same, single).aiming(build("eq", total, value_at(f, k)))
    )


def _as_one_sum(goal: Goal, gram: Gram, u: Combination, i: Term) -> tuple[Term, Term, Term] | None:
    """A combination of sums over one range: that range, a weight, and the term at i."""
    used = [k for k, c in enumerate(u) if c is not ZERO]
    totals = [gram.basis[k] for k in used]
    domain = totals[0].args[0] if len(used) > 1 and all(x.op == "total" for x in totals) else None
    if domain is None or any(x.args[0] is not domain for x in totals):
        return None
    plain = gram.factored(gram.inner(u, u))[0]
    if (lead := plain[used[0]]).op != "number":
        return None
    parts = [
        build("scale", build("div", plain[k], lead), value_at(gram.basis[k].args[1], i))
        for k in used
    ]
    ahead = reduce(partial(build, "plus"), parts)
    back = reduce(partial(build, "plus"), (build("opposite", part) for part in parts[::-1]))
    is_back = build("sum", domain, over(i, build("norm", back))) in sums_in(goal.formulas)
    return domain, u[used[0]], back if is_back else ahead


def about_sums(prover: Prover, goal: Goal) -> Iterator[Theorem | None]:
    """The library's bounds on the norm of each sum. Sums that are written together count as one."""
    gram, i = gram_of(prover, Goal(goal.target), None), index_for(goal.target)
    totals = [u for u in gram.basis if u.op == "total"]
    for u in written_vectors(gram, [goal.target]) if len(totals) > 1 else ():
        if merged := _as_one_sum(goal, gram, u, i):
            domain, weight, term = merged
            yield prover.use("norm_of_sum", over(i, weight), over(i, term), *domain.args)
            lengths = build("sum", domain, over(i, build("norm", term)))
            yield from (
                _lone_term(prover, goal, lengths, k) for k in dict.fromkeys(_exceptions(goal))
            )
            return
    for total in totals:
        term = value_at(total.args[1], i)
        weight, vector = term.args if term.op == "scale" else (ONE, term)
        operands = abstract([i], weight), abstract([i], vector), *total.args[0].args
        for name in ("norm_of_sum", "square_of_sum", "orthogonal_sum"):
            yield apply(prover, prover.use(name, *operands), goal, Effort.GLANCE)


def _is_plain(comparison: Term) -> bool:
    """Whether it is linear in its sums, and they hold no others."""
    sums = sums_in([comparison])
    monomials = poly.expand(poly.slack(comparison))
    is_linear = all(
        sum(n if f in sums else 2 for f, n in m if sums_in([f])) <= 1 for m in monomials
    )
    inside = subterms(*(total.args[1] for total in sums))
    return bool(sums) and is_linear and all(term.op not in ("sum", "total") for term in inside)


def by_terms(prover: Prover, goal: Goal) -> Theorem | None:
    """Put sums in place of the numbers that bound them, and then compare term by term."""
    comparison = poly.positive_form(goal.target)
    if comparison is None or comparison.op != "le" or not _is_plain(comparison):
        return None
    slack, used = poly.slack(comparison), list[Theorem]()
    for fact in goal.facts:
        bound = poly.positive_form(fact.conclusion)
        if bound is None or bound.op != "le" or not _is_plain(bound):
            continue
        if is_about_vectors(level := bound.args[1]) or not visible([level], "variable"):
            continue
        (key, c), *others = poly.expand(level).items()
        having = {m: w / c for m, w in poly.expand(slack).items() if {*key} <= {*m}}
        share = poly.as_term({tuple(p for p in m if p not in key): w for m, w in having.items()})
        if having and not others:
            sign = need(prover.prove(goal.aiming(build("le", ZERO, share)), Effort.SIDE))
            used.append(
                infer("a <= b and 0 <= c => 0 <= c*(b - a)", (*bound.args, share), fact, sign)
            )
            slack = poly.tidy(build("sub", slack, build("mul", share, poly.slack(bound))))
    found = termwise(prover, goal.aiming(build("le", ZERO, slack)), Effort.SIDE) if used else None
    return found and prover.solve(goal.target, [found, *used])
