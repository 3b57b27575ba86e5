"""Prove a goal about vectors: by completing squares, or else as a problem about their lengths."""

import itertools
from collections.abc import Iterator
from functools import partial

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import REAL, VECTOR, fits
from certificates.language.terms import ONE, ZERO, Term, abstract, number, subterms
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover, specialise
from solvers.prover.shapes import index_for, is_about_vectors, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import attempt, evident, infer
from solvers.prover.tactics.logic.closing import SMALL, nonlinear, simplex
from solvers.prover.tactics.logic.deduction import apply, obtain
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.logic.substitution import abstracted
from solvers.prover.tactics.order.scaling import by_scaling
from solvers.prover.tactics.sums.termwise import summed_facts
from solvers.prover.tactics.vectors import lengths
from solvers.prover.tactics.vectors.entries import Gram, gram_of, is_norm, weightings, without_roots
from solvers.prover.tactics.vectors.quadratic import by_squares
from solvers.prover.tactics.vectors.reduction import reduced, relevant

_REMAINDERS = {Effort.SIDE: 150, Effort.STEP: 2500}
_MOST_LENGTHS = 6


def _at_written_vectors(prover: Prover, goal: Goal) -> Iterator[Theorem]:
    """Facts about every vector, such as a bound on a matrix, at the combinations in the target."""
    laws = [
        fact
        for fact in goal.facts
        if (p := fact.conclusion).op == "all" and p.args[0].data is VECTOR
        if not any(t.op == "all" or t.op == "apply" and t.loose for t in subterms(p.args[1]))
    ]
    gram = gram_of(prover, Goal(goal.target), None)
    plain = [x for x in visible([goal.target], "variable", "apply") if x.sort is VECTOR]
    vectors = [u for u in gram.basis if u not in plain]
    for u in lengths.written_vectors(gram, [goal.target]) if laws else ():
        vectors.append(build("zero_vector"))
        for c, x in zip(u, gram.basis, strict=True):
            vectors[-1] = build("plus", vectors[-1], build("scale", c, x))
    for pair in itertools.combinations(plain, 2):
        vectors += [build("minus", *pair), build("plus", *pair)]
    for law, x in itertools.product(laws, prover.first(8, vectors if laws else (), "vectors")):
        yield specialise(law, [x])


def _about_sums(prover: Prover, goal: Goal) -> Iterator[Theorem | None]:
    """The library's bounds on the norm of each sum of vectors."""
    for total in gram_of(prover, Goal(goal.target), None).basis:
        if total.op == "total":
            (domain, family), i = total.args, index_for(total)
            term = value_at(family, i)
            weight, vector = term.args if term.op == "scale" else (ONE, term)
            parts = abstract([i], weight), abstract([i], vector), *domain.args
            for name in ("norm_of_sum", "square_of_sum", "orthogonal_sum"):
                yield apply(prover, prover.use(name, *parts), goal, Effort.GLANCE)


def _has_norms(term: Term) -> bool:
    return any(is_norm(factor) for monomial in without_roots(term) for factor, _ in monomial)


def _squared(comparison: Term) -> Term | None:
    """Both sides squared, if that leaves no norm where there was one."""
    squares = build(comparison.op, *(build("pow", side, number(2)) for side in comparison.args))
    is_gain = _has_norms(poly.slack(comparison)) and not _has_norms(poly.slack(squares))
    return squares if is_gain and poly.positive_form(squares) else None


def _is_nonnegative(gram: Gram, term: Term) -> Theorem | None:
    norms = filter(is_norm, visible([term], "sqrt"))
    squares = (by_squares(gram, build("le", ZERO, n.args[0]), (), 1) for n in norms)
    numbers = [fact for fact in gram.goal.facts if not is_about_vectors(fact.conclusion)]
    there = Goal(build("le", ZERO, term)).knowing(*numbers, *filter(None, squares))
    return by_scaling(gram.prover, there) or nonlinear(gram.prover, there, SMALL)


def _consequences(gram: Gram, fact: Theorem) -> Iterator[Theorem | None]:
    """A bound on |x| as two bounds on x, and a bound on a norm squared."""
    prover, comparison = gram.prover, poly.positive_form(fact.conclusion)
    if comparison is None or not is_about_vectors(comparison):
        return
    for choice in prover.first(1, visible([comparison], "if"), "absolute values"):
        for branch in choice.args[1:]:
            yield prover.solve(replaced(comparison, choice, branch), [fact], "simplex")
    if (squares := _squared(comparison)) is None:
        return
    a, b = comparison.args
    if comparison.op == "eq":
        yield infer("a == b => a**2 == b**2", (a, b), fact)
    elif (sign := _is_nonnegative(gram, a)) and (plain := prover.solve(comparison, [fact])):
        law = "0 <= a and a ? b => 0 ? b and a**2 ? b**2"
        yield evident(
            build("and", build(comparison.op, ZERO, b), squares),
            infer(law, (a, b), sign, plain, relation=comparison.op),
        )


def _with_consequences(gram: Gram) -> Goal:
    more = (found for fact in gram.goal.facts for found in _consequences(gram, fact))
    return gram.goal.knowing(*filter(None, more))


def _by_squaring(gram: Gram, target: Term, most: int) -> Theorem | None:
    comparison, facts = poly.positive_form(target), gram.goal.facts
    if comparison is None:
        return None
    for choice in filter(is_about_vectors, visible([comparison], "if")):
        cases = []
        for branch in choice.args[1:]:
            if (case := _by_squaring(gram, replaced(comparison, choice, branch), most)) is None:
                return None
            cases.append(case)
        return gram.prover.solve(target, cases)
    if (squares := _squared(comparison)) is None:
        return by_squares(gram, target, facts, most)
    found = by_squares(gram, squares, facts, most)
    if found is None:
        return by_squares(gram, target, facts, most)
    a, b = comparison.args
    signs = [_is_nonnegative(gram, side) for side in ((a, b) if comparison.op == "eq" else (b,))]
    if None in signs:
        return None
    law = "0 <= b and a**2 ? b**2 => a ? b"
    law = "0 <= a and 0 <= b and a**2 == b**2 => a == b" if comparison.op == "eq" else law
    found = infer(law, (a, b), found, *filter(None, signs), relation=comparison.op)
    return gram.prover.solve(target, [found], "simplex")


def _in_letters(prover: Prover, goal: Goal) -> Theorem | None:
    """The goal as one about numbers, with a letter for each norm and inner product."""
    facts = [
        f for f in goal.facts if all(fits(u.sort, REAL) for u in samples.unknowns([f.conclusion]))
    ]
    small = Goal(goal.target).knowing(*facts)
    letters = [*filter(is_norm, visible(small.formulas, "sqrt")), *samples.unknowns(small.formulas)]
    letters = [term for term in letters if is_about_vectors(term) and fits(term.sort, REAL)]
    return abstracted(prover, small, letters, partial(prover.prove, effort=Effort.STEP))


def _by_lengths(gram: Gram, effort: Effort) -> Theorem | None:
    prover, goal = gram.prover, gram.goal
    written = lengths.written_vectors(gram, goal.formulas)
    vectors = dict.fromkeys([*written, *map(gram.unit, range(len(gram.basis)))])
    norms = [lengths.norm_of(gram, u)[0] for u in prover.first(_MOST_LENGTHS, vectors, "lengths")]
    stated = visible(goal.formulas, "sqrt")
    named = [norm for norm in norms if norm.size in stated]
    entries = set(visible(goal.formulas, "inner", "sum"))
    pairs = [
        (u, v)
        for u, v in itertools.combinations(norms, 2)
        if entries.issuperset(visible([gram.inner(u.vector, v.vector)], "inner", "sum"))
    ]
    sides = list(lengths.triangles(gram, named))
    bounds = [lengths.product_bound(gram, u, v) for u, v in pairs if u in named or v in named]
    squares = [lengths.squared_product(gram, u.vector, v.vector) for u, v in pairs]
    known = goal.knowing(*(gram.square(u.vector) for u in norms), *(u.proof for u in named))
    rich = known.knowing(*(u.proof for u in norms), *squares, *bounds, *sides)
    found = simplex(prover, rich) or by_scaling(prover, known.knowing(*bounds, *sides))
    found = found or by_squares(
        gram, goal.target, known.knowing(*bounds, *sides).facts, _REMAINDERS[effort]
    )
    if found or effort < Effort.STEP:
        return found
    tight = [lengths.product_bound(gram, u, v) for u, v in pairs if u in named and v in named]
    plain = [
        s for s, (u, v) in zip(squares, pairs, strict=True) if u not in named or v not in named
    ]
    known = known.knowing(*plain, *tight, *sides)
    return _in_letters(prover, known.knowing(*lengths.residuals(gram)))


def _attack(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    if found := simplex(prover, goal):
        return found
    for weighting in weightings(goal.formulas):
        gram = gram_of(prover, goal, weighting)
        more = attempt(partial(_with_consequences, gram)) or goal
        squared = gram_of(prover, more, weighting)
        if found := attempt(partial(_by_squaring, squared, goal.target, _REMAINDERS[effort])):
            return prover.remark(found, "expand the norms, and complete the squares")
        if found := attempt(partial(_by_lengths, gram, effort)):
            return prover.remark(found, "Cauchy–Schwarz and the triangle inequality")
    return None


def by_geometry(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    def proof() -> Theorem | None:
        chosen = (obtain(prover, f) for f in goal.facts if is_about_vectors(f.conclusion))
        rich = goal.knowing(*(pair[1] for pair in chosen if pair))
        rich = rich.knowing(*summed_facts(prover, goal, 3) if sums_in([goal.target]) else ())
        rich = with_instances(rich.knowing(*_at_written_vectors(prover, goal)))
        first = reduced(prover, relevant(prover, rich), rich)
        on_sums = list(filter(None, _about_sums(prover, rich.aiming(first.goal.target))))
        last = reduced(prover, first.goal.knowing(*on_sums), rich) if on_sums else first
        found = _attack(prover, last.goal, effort)
        return found and evident(goal.target, found, *first.links, *last.links)

    return attempt(proof)
