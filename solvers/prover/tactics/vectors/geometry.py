"""Prove a goal about vectors: by completing squares, or else as a problem about their lengths."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.sorts import REAL, VECTOR, fits
from certificates.language.terms import ZERO, Term, number, subterms
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, Prover, specialise
from solvers.prover.shapes import is_about_vectors, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import attempt, evident, infer, need
from solvers.prover.tactics.logic.closing import SMALL, nonlinear, simplex
from solvers.prover.tactics.logic.deduction import obtain
from solvers.prover.tactics.logic.quantifiers import with_instances
from solvers.prover.tactics.logic.substitution import abstracted
from solvers.prover.tactics.order.scaling import by_scaling
from solvers.prover.tactics.sums.induction import by_induction
from solvers.prover.tactics.sums.termwise import summed_facts
from solvers.prover.tactics.vectors import forms, iterates, lengths, summands
from solvers.prover.tactics.vectors.entries import (
    Gram,
    gram_of,
    is_norm,
    matrix_weightings,
    weightings,
    without_roots,
)
from solvers.prover.tactics.vectors.quadratic import by_squares
from solvers.prover.tactics.vectors.reduction import (
    Reduction,
    is_vector_equation,
    reduced,
    relevant,
    without_vector_equations,
)
from solvers.prover.tactics.vectors.symmetry import symmetries

_REMAINDERS = {Effort.SIDE: 150, Effort.STEP: 2500}
_MOST_LENGTHS = 6
_FEW_FACTS = 12


def _longest_word(terms: Iterable[Term]) -> int:
    """The most matrices that are applied one after another."""
    products = visible(terms, "act")
    return max((1 + _longest_word(product.args[1:]) for product in products), default=0)


def _laws(goal: Goal) -> list[Theorem]:
    """Facts about every vector, such as a bound on a matrix."""
    return [
        fact
        for fact in goal.facts
        if (p := fact.conclusion).op == "all" and p.args[0].data is VECTOR
        if not any(t.op == "all" or t.op == "apply" and t.loose for t in subterms(p.args[1]))
        if not is_vector_equation(p)
    ]


def _at_written_vectors(prover: Prover, goal: Goal) -> Iterator[Theorem]:
    """The laws at the combinations in the target."""
    if not (laws := _laws(goal)):
        return
    gram = gram_of(prover, Goal(goal.target, tuple(symmetries(goal.facts).values())), None)
    plain = [x for x in visible([goal.target], "variable", "apply") if x.sort is VECTOR]
    vectors = [u for u in gram.basis if u not in plain]
    for u in lengths.written_vectors(gram, [goal.target]):
        vectors.append(build("zero_vector"))
        for c, x in zip(u, gram.basis, strict=True):
            vectors[-1] = build("plus", vectors[-1], build("scale", c, x))
    bare = [x for x in vectors if not visible([x], "act")]
    yield from forms.between_bounds(prover, goal, list(dict.fromkeys([*bare, *plain]))[:3])
    for pair in itertools.combinations(plain, 2):
        vectors += [build("minus", *pair), build("plus", *pair)]
    longest = _longest_word(goal.formulas)
    for law, x in itertools.product(laws, prover.first(8, vectors, "vectors")):
        instance = specialise(law, [x])
        if not _longest_word([x]) or _longest_word([instance.conclusion]) <= longest:
            yield instance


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


def _rootless(prover: Prover, goal: Goal) -> Goal:
    """The comparisons that have no norm once they are squared and multiplied out."""
    gram, facts = gram_of(prover, goal, None), list[Theorem | None]()
    for fact in _with_consequences(gram).facts:
        comparison = poly.positive_form(fact.conclusion)
        if comparison and not _has_norms(slack := poly.slack(comparison)):
            plain = build(comparison.op, ZERO, poly.as_term(without_roots(slack)))
            has_roots = any(map(is_norm, visible([slack], "sqrt")))
            facts.append(by_squares(gram, plain, [fact], 4) if has_roots else fact)
    return Goal(goal.target).knowing(*filter(None, facts))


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


def _times_norm(gram: Gram, known: Goal) -> Theorem | None:
    """A bound c‖d‖ <= b, from c‖d‖² <= b‖d‖."""
    comparison = poly.positive_form(known.target)
    if comparison is None or comparison.op != "le":
        return None
    for norm in filter(is_norm, visible(comparison.args[:1], "sqrt")[:1]):
        c, b = poly.apart(poly.expand(poly.slack(comparison)), norm)
        product = build("le", ZERO, build("mul", norm, build("add", b, build("mul", c, norm))))
        if found := by_squares(gram, product, known.facts, _REMAINDERS[Effort.SIDE]):
            signs = (need(_is_nonnegative(gram, term)) for term in (norm, b))
            law = "0 <= a and 0 <= b and 0 <= a*(b + c*a) => 0 <= b + c*a"
            return gram.prover.solve(known.target, [infer(law, (norm, b, c), found, *signs)])
    return None


def _by_lengths(gram: Gram, effort: Effort) -> Theorem | None:
    prover, goal = gram.prover, gram.goal
    written = lengths.written_vectors(gram, goal.formulas)
    vectors = dict.fromkeys([*written, *map(gram.unit, range(len(gram.basis)))])
    stated = visible(goal.formulas, "sqrt")
    radicands = {poly.tidy(norm.args[0]) for norm in stated}
    if len(vectors) > _MOST_LENGTHS:
        vectors = dict.fromkeys(sorted(vectors, key=lambda u: gram.inner(u, u) not in radicands))
    norms = [lengths.norm_of(gram, u)[0] for u in prover.first(_MOST_LENGTHS, vectors, "lengths")]
    named = [norm for norm in norms if norm.size in stated]
    entries = set(visible(goal.formulas, "inner", "sum"))
    pairs = [
        (u, v)
        for u, v in itertools.combinations(norms, 2)
        if entries.issuperset(own := visible([gram.inner(u.vector, v.vector)], "inner", "sum"))
        or (effort >= Effort.STEP and u in named and v in named and entries.intersection(own))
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
    found = found or attempt(partial(_times_norm, gram, known.knowing(*bounds)))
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
    for weighting in [*matrix_weightings(goal), *weightings(goal.formulas)]:
        gram = gram_of(prover, goal, weighting)
        more = attempt(partial(_with_consequences, gram)) or goal
        squared = gram_of(prover, more, weighting)
        if found := attempt(partial(_by_squaring, squared, goal.target, _REMAINDERS[effort])):
            return prover.remark(found, "expand the norms, and complete the squares")
        if found := attempt(partial(_by_lengths, gram, effort)):
            return prover.remark(found, "Cauchy–Schwarz and the triangle inequality")
    return None


def _directly(prover: Prover, given: Goal, effort: Effort) -> Theorem | None:
    start = without_vector_equations(prover, Reduction(given)) if _laws(given) else Reduction(given)
    goal = start.goal
    chosen = (obtain(prover, f) for f in goal.facts if is_about_vectors(f.conclusion))
    rich = goal.knowing(*(pair[1] for pair in chosen if pair))
    rich = rich.knowing(*summed_facts(prover, goal, 3) if sums_in([goal.target]) else ())
    rich = rich.knowing(*forms.with_zero(prover, goal))
    rich = rich.knowing(*_at_written_vectors(prover, rich))
    symmetric = symmetries(rich.facts).values()
    others = tuple(fact for fact in rich.facts if fact not in symmetric)
    rich = with_instances(replace(rich, facts=others)).knowing(*symmetric)
    first = reduced(prover, relevant(prover, rich), rich)
    on_sums = list(filter(None, summands.about_sums(prover, rich.aiming(first.goal.target))))
    for fact in [fact for fact in on_sums if visible([fact.conclusion], "apply")]:
        on_sums += relevant(prover, rich.aiming(fact.conclusion)).facts
    last = reduced(prover, first.goal.knowing(*on_sums), rich) if on_sums else first
    found = _attack(prover, last.goal.knowing(*forms.inner_products(prover, rich)), effort)
    return found and evident(given.target, found, *start.links, *first.links, *last.links)


def _by_adding_up(prover: Prover, goal: Goal, domain: Term) -> Theorem | None:
    added = iterates.added_up(prover, goal, domain, partial(_rootless, prover))
    state = reduced(prover, added, goal)
    gram = gram_of(prover, state.goal, None)
    squared = gram_of(prover, _with_consequences(gram), None)
    found = _by_squaring(squared, gram.goal.target, _REMAINDERS[Effort.STEP])
    found = found or (None if sums_in([goal.target]) else _by_lengths(gram, Effort.STEP))
    found = found and evident(goal.target, found, *state.links)
    return prover.remark(found, "expand each step's norm, and add up the steps")


def _by_induction(prover: Prover, goal: Goal) -> Theorem | None:
    def step(_: Prover, there: Goal) -> Theorem | None:
        return attempt(partial(_directly, prover, there, Effort.STEP))

    sequences = iterates.sequences(goal)
    is_about_terms = any(entry.args[0] in sequences for entry in visible([goal.target], "apply"))
    return by_induction(prover, goal, step) if is_about_terms else None


def by_geometry(prover: Prover, goal: Goal, effort: Effort) -> Theorem | None:
    """Whatever is tried at `SIDE` has been tried by the time of `STEP`."""
    is_whole = not goal.hints and len(goal.facts) <= _FEW_FACTS
    ways = [partial(_directly, prover, goal, effort)]
    if is_whole and effort is Effort.SIDE:
        ways.insert(0, partial(summands.by_terms, prover, goal))
    if is_whole and effort is Effort.SIDE and (domain := iterates.span(goal)):
        ways.insert(
            0 if sums_in([goal.target]) else 1, partial(_by_adding_up, prover, goal, domain)
        )
    if is_whole and effort is Effort.STEP:
        ways.insert(0, partial(_by_induction, prover, goal))
    return next(filter(None, map(attempt, ways)), None)
