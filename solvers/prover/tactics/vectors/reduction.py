"""Choose the facts that bear on a goal about vectors, and use up the equations among them."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from certificates.kernel import rules
from certificates.kernel.oracle import Budget
from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import BOOL, REAL, VECTOR, FunctionSort, Sort
from certificates.language.terms import (
    TRUE,
    ZERO,
    Term,
    abstract,
    rewrite,
    subterms,
    variable,
)
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover, specialise
from solvers.prover.shapes import concluded, is_about_vectors, visible
from solvers.prover.tactics.algebra.inference import attempt, evident, for_all, need, respelt
from solvers.prover.tactics.logic.closing import SMALL, nonlinear, simplex
from solvers.prover.tactics.logic.deduction import apply_by, known
from solvers.prover.tactics.sums.linearity import normal_form
from solvers.prover.tactics.vectors.entries import (
    gram_of,
    is_norm,
    same_entry,
    same_sum,
    splits,
    weightings,
)
from solvers.prover.tactics.vectors.symmetry import (
    VECTORS,
    is_matrix_equation,
    spelling,
    symmetries,
)

_ANY, _OTHER = variable("#any", VECTOR), variable("#other", VECTOR)
_UNKNOWN = "variable", "apply", "counter"
_MOST_FACTS, _MOST_REWRITES = 24, 40


@cache
def _equals_for_equals(sort: Sort) -> Theorem:
    P, a, b = variable("P", FunctionSort((sort,), BOOL)), variable("a", sort), variable("b", sort)
    alike = build("eq", build("apply", P, a), build("apply", P, b))
    facts = [rules.extensionality(a, b)] if sort is VECTOR else []
    law = rules.solve(build("implies", build("eq", a, b), alike), facts, "linear", Budget(100_000))
    return for_all([P, a, b], need(law))


@dataclass(frozen=True)
class Reduction:
    """A goal, and the equivalences that lead back to the one that was given."""

    goal: Goal
    links: tuple[Theorem, ...] = ()

    def putting(self, new: Term, old: Term, equation: Theorem) -> "Reduction":
        """With one term for another in the target and in every fact, as `old == new`."""
        hole = variable("#hole", old.sort if old.sort is new.sort else REAL)

        def link(formula: Term) -> tuple[Term, Theorem]:
            context = rewrite(formula, lambda part, _: hole if part is old else None)
            if context is formula:
                return formula, rules.join()
            law = specialise(_equals_for_equals(hole.sort), [abstract([hole], context), old, new])
            after = value_at(abstract([hole], context), new)
            return after, evident(build("eq", formula, after), law, equation)

        facts = []
        for fact in self.goal.facts:
            after, same = link(fact.conclusion)
            facts.append(fact if after is fact.conclusion else evident(after, fact, same))
        target, same = link(self.goal.target)
        return Reduction(Goal(target, hints=self.goal.hints).knowing(*facts), (*self.links, same))


@cache
def _vectors_in(formula: Term) -> frozenset[Term]:
    """The unknown vectors. A family under a sum counts as one."""
    atoms = (t for t in subterms(formula) if t.sort is VECTOR and t.op in _UNKNOWN)
    return frozenset(t.args[0] if t.loose else t for t in atoms)


def _combination(equation: Term) -> dict[Term, Term] | None:
    """The weights with which vectors add up to 0, if this is an equation between vectors."""
    if equation.op != "all" or equation.args[0] is not VECTORS or _ANY in equation.free:
        return None
    if (body := value_at(equation.args[1], _ANY)).op != "eq" or body.args[0].sort is BOOL:
        return None
    weights: dict[Term, Term] = {}
    for monomial, c in poly.expand(build("sub", *body.args)).items():
        moving = [pair for pair in monomial if _ANY in pair[0].free]
        pairs = splits(moving[0][0], None) if [n for _, n in moving] == [1] else ()
        others = [v for pair in pairs for u, v in (pair, pair[::-1]) if u is _ANY]
        if not others or _ANY in others[0].free:
            return None
        weight = poly.as_term({tuple(pair for pair in monomial if pair not in moving): c})
        weights[others[0]] = build("add", weights.get(others[0], ZERO), weight)
    return weights


def _solved(equation: Term, wanted: Term | None = None) -> tuple[Term, Term] | None:
    """An unknown vector that an equation between vectors gives, and its value."""
    weights = _combination(equation) or {}
    for x, own in (pair for pair in weights.items() if wanted in (None, pair[0])):
        value = build("zero_vector")
        for v, weight in weights.items():
            share = poly.tidy(build("div", build("neg", weight), own))
            value = value if v is x else build("plus", value, build("scale", share, v))
        if own.op == "number" and x.op != "act" and x not in subterms(value):
            return x, value
    return None


def _equation(prover: Prover, fact: Theorem, x: Term, value: Term) -> Theorem:
    there = Goal(build("eq", x, value), (fact,))
    return known(there) or need(prover.prove(there, Effort.GLANCE))


def isolated(prover: Prover, fact: Theorem, x: Term) -> tuple[Term, Theorem] | None:
    """The value that a fact gives this vector, and the equation."""
    solution = _solved(fact.conclusion, x)
    return solution and (solution[1], _equation(prover, fact, *solution))


def is_vector_equation(formula: Term) -> bool:
    return bool(_combination(formula))


def _is_usable(formula: Term) -> bool:
    if formula.op == "and":
        return all(map(_is_usable, formula.args))
    return not visible([formula], "all") or is_vector_equation(formula)


def relevant(prover: Prover, goal: Goal) -> Goal:
    """The facts about numbers, and those that add the fewest vectors to the target's own."""
    plain = [fact for fact in goal.facts if not visible([fact.conclusion], "all")]
    base = Goal(goal.target, tuple(f for f in plain if not is_about_vectors(f.conclusion)))
    around = Goal(TRUE, tuple(plain))
    waiting = [
        f
        for f in goal.facts[::-1]
        if is_about_vectors(point := concluded(f.conclusion)) and _is_usable(point)
    ]
    seen = _vectors_in(goal.target) or frozenset().union(*map(_vectors_in, goal.formulas[-3:]))
    chosen = list[Theorem]()

    def side(part: Goal) -> Theorem | None:
        return simplex(prover, around.aiming(part.target))

    while waiting and len(chosen) < _MOST_FACTS:
        own = {fact: _vectors_in(concluded(fact.conclusion)) for fact in waiting}
        near = [fact for fact in waiting if own[fact] & seen]
        if not near:
            break
        fact: Theorem | None = min(near, key=lambda f: len(own[f] - seen))
        waiting.remove(need(fact))
        while fact and fact.conclusion.op == "implies":
            fact = apply_by(prover, fact, goal, side)
        if fact:
            chosen.append(fact)
            seen |= _vectors_in(fact.conclusion)
    prover.first(0, waiting if len(chosen) == _MOST_FACTS else (), "facts about vectors")
    return base.knowing(*chosen)


def without_vector_equations(prover: Prover, state: Reduction) -> Reduction:
    for _ in state.goal.facts:
        for fact in state.goal.facts:
            if solution := _solved(fact.conclusion):
                x, value = solution
                equation = _equation(prover, fact, x, value)
                others = tuple(other for other in state.goal.facts if other is not fact)
                state = replace(state, goal=replace(state.goal, facts=others))
                state = state.putting(value, x, equation)
                break
    return state


def _with_projections(prover: Prover, state: Reduction) -> Reduction:
    """An equation that gives no unknown, as its inner products with the goal's vectors."""
    goal = state.goal
    equations = {f: weights for f in goal.facts if (weights := _combination(f.conclusion))}
    basis = gram_of(prover, goal, None).basis if equations else ()
    facts = [fact for fact in goal.facts if fact not in equations]
    for fact, weights in equations.items():
        own = _vectors_in(fact.conclusion)
        near = [u for u in basis if _vectors_in(u) <= own]
        vectors = dict.fromkeys([*near, *(u for u in weights if u.op != "act"), *basis])
        facts += (specialise(fact, [u]) for u in prover.first(4, vectors, "vectors"))
    return replace(state, goal=replace(goal, facts=()).knowing(*facts))


def _size(entry: Term) -> tuple[int, list[int], int, int]:
    """An order on words of matrices that does not change when both are multiplied by another."""
    word, y = [], entry.args[1]
    while y.op == "act":
        A, y = y.args
        word.append(A)
    plain = [A.args[0] if A.op == "transpose" else A for A in word]
    turned = sum(A.op == "transpose" for A in word)
    return len(word), sorted(map(poly.digest, plain), reverse=True), turned, poly.digest(entry)


def _simplifications(laws: list[Theorem], goal: Goal) -> Iterator[tuple[Term, Term, Theorem]]:
    """Inner products that an equation between matrices turns into simpler ones."""
    for entry in visible(goal.formulas, "inner"):
        halves = dict.fromkeys(u for pair in splits(entry, None) for u in pair)
        for law, pair in itertools.product(laws, itertools.product(halves, repeat=2)):
            equation = value_at(value_at(law.conclusion.args[1], pair[0]).args[1], pair[1])
            if equation.op != "eq" or max(visible([equation], "inner"), key=_size) is not entry:
                continue
            gap = poly.slack(equation)
            if poly.apart(poly.expand(gap), entry)[0].op == "number" and (
                value := poly.root(gap, entry)
            ):
                instance = specialise(law, pair)
                yield (
                    value,
                    entry,
                    need(
                        rules.solve(
                            build("eq", entry, value), [instance], "linear", Budget(100_000)
                        )
                    ),
                )


def _respellings(prover: Prover, goal: Goal) -> Iterator[tuple[Term, Term, Theorem]]:
    """Sums in normal form, cases that the facts decide, and one spelling for each entry."""
    laws = symmetries(goal.facts)
    for entry in visible(goal.formulas, "inner") if laws else ():
        if (spelt := spelling(entry, laws)) is not entry:
            yield spelt, entry, same_entry(prover, entry, spelt, laws)
    norms: dict[Term, Term] = {}
    for norm in filter(is_norm, visible(goal.formulas, "sqrt")):
        if (first := norms.setdefault(poly.tidy(norm.args[0]), norm)) is not norm:
            yield first, norm, respelt(norm, *first.args)[1]
    for total in visible(filter(is_about_vectors, goal.formulas), "sum"):
        if total.args[0].op == "range" and (form := normal_form(prover, total)):
            yield form.conclusion.args[1], total, form
    numbers = Goal(TRUE, tuple(f for f in goal.facts if not is_about_vectors(f.conclusion)))
    for choice in visible(filter(is_about_vectors, goal.formulas), "if"):
        for branch in () if is_about_vectors(choice.args[0]) else choice.args[1:]:
            there = numbers.aiming(build("eq", choice, branch))
            has_quotient = visible([choice], "inv")
            if same := simplex(prover, there) or (has_quotient and nonlinear(prover, there, SMALL)):
                yield branch, choice, same
    for weighting in weightings(goal.formulas):
        gram = gram_of(prover, goal, weighting)
        for atom, place in gram.places.items():
            entry = gram.entry(*place)
            if entry is not atom and (same := attempt(lambda: same_sum(prover, atom, entry))):  # noqa: B023
                yield entry, atom, same


def _is_identity(formula: Term) -> bool:
    comparison = poly.positive_form(formula)
    return bool(comparison and comparison.op != "lt" and not poly.expand(poly.slack(comparison)))


def reduced(prover: Prover, goal: Goal, given: Goal) -> Reduction:
    """The goal with no equations between vectors, and each inner product spelt in one way."""
    state = _with_projections(prover, without_vector_equations(prover, Reduction(goal)))
    symmetric = symmetries(given.facts).values()
    laws = [f for f in given.facts if is_matrix_equation(f.conclusion) and f not in symmetric]
    state = replace(state, goal=state.goal.knowing(*symmetric))
    for _ in range(_MOST_REWRITES):
        steps = itertools.chain(
            _respellings(prover, state.goal), _simplifications(laws, state.goal)
        )
        if (step := next(steps, None)) is None:
            break
        state = state.putting(*step)
    facts = (fact for fact in state.goal.facts if not _is_identity(fact.conclusion))
    return replace(state, goal=replace(state.goal, facts=tuple(facts)))
