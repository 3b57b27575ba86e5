"""Read a normal term as a polynomial in the inner products of a few vectors: their Gram matrix."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from certificates.kernel.rules import Theorem
from certificates.language.normal import build, value_at
from certificates.language.sorts import INT, REAL, VECTOR
from certificates.language.terms import ONE, ZERO, Term, abstract, number, variable
from solvers.prover import monomials as poly
from solvers.prover.goals import Effort, Goal, Prover, specialise
from solvers.prover.monomials import Polynomial
from solvers.prover.shapes import index_for, is_about_vectors, over, replaced, sums_in, visible
from solvers.prover.tactics.algebra.inference import Stuck, for_all, infer, need
from solvers.prover.tactics.algebra.rational import factors
from solvers.prover.tactics.logic.deduction import known
from solvers.prover.tactics.sums.linearity import normal_forms
from solvers.prover.tactics.sums.termwise import termwise
from solvers.prover.tactics.vectors.forms import semidefinite
from solvers.prover.tactics.vectors.symmetry import (
    Symmetries,
    spelling,
    symmetries,
    turnings,
    upright,
)

Pair = tuple[Term, Term]
Combination = tuple[Term, ...]
"""A vector, as its coefficient on each member of the basis."""
Weighting = tuple[Term, Term] | Term | None
"""A range and a weight: Σ weight·⟨u, v⟩ over the range is an inner product of families.
Or a positive semidefinite matrix A, for the inner product ⟨u, Av⟩."""
_MEMBER = variable("#member", INT)


def _terms_of(total: Term, i: Term) -> Iterator[tuple[Term, Term, Term]]:
    """The ways to read a sum's term as weight·⟨u, v⟩."""
    match list(poly.expand(value_at(total.args[1], i)).items()):
        case [(monomial, 1)] if total.args[0].op == "range":
            for entry in (factor for factor, power in monomial if power == 1):
                weight = poly.monomial_term(pair for pair in monomial if pair[0] is not entry)
                yield from ((weight, *pair) for pair in splits(entry, None))


@cache
def splits(atom: Term, weighting: Weighting) -> tuple[Pair, ...]:
    """The pairs of vectors whose inner product this is."""
    if isinstance(weighting, Term):
        ways = weighting, build("transpose", weighting)
        pairs = ((u, v) for u, v in splits(atom, None) if v.op == "act")
        return tuple((u, v.args[1]) for u, v in pairs if v.args[0] in ways)
    if weighting:
        terms = _terms_of(atom, _MEMBER) if atom.op == "sum" else ()
        return tuple((u, v) for weight, u, v in terms if (atom.args[0], weight) == weighting)
    found = []
    if atom.op == "inner":
        found.append((atom.args[0], atom.args[1]))
        while (pair := found[-1])[1].op == "act":
            A, y = pair[1].args
            found.append((build("act", build("transpose", A), pair[0]), y))
    elif atom.op == "sum":
        i = index_for(atom)
        for weight, *sides in _terms_of(atom, i):
            for u, v in itertools.permutations(sides):
                if i in u.free and i not in v.free:
                    family = abstract([i], build("scale", weight, u))
                    found.append((build("total", atom.args[0], family), v))
    return tuple(found)


def weightings(formulas: Iterable[Term]) -> list[Weighting]:
    """The inner products that these formulas use."""
    found: dict[Weighting, None] = {}
    for atom in visible(formulas, "inner", "sum"):
        if splits(atom, None):
            found[None] = None
        elif atom.op == "sum" and _MEMBER not in atom.free:
            found |= {(atom.args[0], weight): None for weight, _, _ in _terms_of(atom, _MEMBER)}
    return list(found) or [None]


def matrix_weightings(goal: Goal) -> list[Weighting]:
    """The positive semidefinite matrices that stand in the target, if it has no plain norm."""
    atoms = visible([goal.target], "inner")
    if any(atom.args[0] is atom.args[1] for atom in atoms):
        return []
    matrices = (A for A in symmetries(goal.facts) if semidefinite(A) in goal.formulas[1:])
    return [A for A in matrices if any(splits(atom, A) for atom in atoms)]


def is_norm(term: Term) -> bool:
    return term.op == "sqrt" and is_about_vectors(term)


def without_roots(term: Term) -> Polynomial:
    """The term multiplied out, with each squared norm worked out."""
    parts = []
    for monomial, c in poly.expand(term).items():
        squares = [build("pow", f.args[0], number(n // 2)) for f, n in monomial if is_norm(f)]
        rest = tuple((f, left) for f, n in monomial if (left := n % 2 if is_norm(f) else n))
        parts.append(poly.times({rest: c}, poly.expand(poly.product(squares))))
    return poly.plus(*parts)


@dataclass(frozen=True)
class Gram:
    prover: Prover
    goal: Goal
    weighting: Weighting
    basis: tuple[Term, ...]
    places: Mapping[Term, tuple[int, int]]
    """Where each inner product of the goal stands in the matrix, on or above the diagonal."""

    @cached_property
    def _atoms(self) -> dict[tuple[int, int], Term]:
        return {place: atom for atom, place in reversed(list(self.places.items()))}

    @cached_property
    def _positive(self) -> dict[tuple[int, ...], Theorem]:
        return {}

    @cached_property
    def _symmetries(self) -> Symmetries:
        return symmetries(self.goal.facts)

    def entry(self, i: int, j: int) -> Term:
        if atom := self._atoms.get((min(i, j), max(i, j))):
            return atom
        u, v = self.basis[min(i, j)], self.basis[max(i, j)]
        plain = build(
            "inner", u, build("act", self.weighting, v) if isinstance(self.weighting, Term) else v
        )
        if not isinstance(self.weighting, tuple):
            return spelling(plain, self._symmetries)
        domain, weight = self.weighting
        return build("sum", domain, over(_MEMBER, build("mul", weight, plain)))

    def unit(self, i: int) -> Combination:
        return tuple(ONE if j == i else ZERO for j in range(len(self.basis)))

    def inner(self, u: Combination, v: Combination) -> Term:
        pairs = itertools.product(enumerate(u), enumerate(v))
        terms = ((a, b, self.entry(i, j)) for (i, a), (j, b) in pairs if ZERO not in (a, b))
        return poly.tidy(poly.total(map(poly.product, terms)))

    def square(self, u: Combination) -> Theorem:
        """That `inner(u, u)` is not negative."""
        used = tuple(i for i, c in enumerate(u) if c is not ZERO)
        if used not in self._positive:
            self._positive[used] = self._for_all_weights(used)
        found = specialise(self._positive[used], [u[i] for i in used])
        if found.conclusion.op != "le":
            raise Stuck
        return infer(
            "0 <= a and a == b => 0 <= b", (found.conclusion.args[1], self.inner(u, u)), found
        )

    def _for_all_weights(self, used: Sequence[int]) -> Theorem:
        prover, weights = self.prover, {i: self.prover.fresh(REAL) for i in used}
        u = tuple(weights.get(i, ZERO) for i in range(len(self.basis)))
        target = build("le", ZERO, self.inner(u, u))
        if isinstance(self.weighting, tuple):
            found = need(termwise(prover, self.goal.aiming(target), Effort.SIDE))
            return for_all(list(weights.values()), found)
        # With letters for the vectors, each product of two sums is spelt in one order.
        letters, vector = {i: prover.fresh(VECTOR) for i in used}, build("zero_vector")
        for i in used:
            vector = build("plus", vector, build("scale", weights[i], letters[i]))
        if self.weighting is None:
            found = prover.use("inner_square", vector)
        else:
            found = specialise(
                need(known(self.goal.aiming(semidefinite(self.weighting)))), [vector]
            )
        facts = [specialise(for_all(list(letters.values()), found), [self.basis[i] for i in used])]
        for atom in visible([facts[0].conclusion], "inner") if self._symmetries else ():
            if (spelt := spelling(atom, self._symmetries)) is not atom:
                facts.append(same_entry(prover, atom, spelt, self._symmetries))
        for atom in visible([facts[0].conclusion], "sum"):
            for i, j in itertools.combinations_with_replacement(used, 2):
                pair = self.basis[i], self.basis[j]
                if atom in (build("inner", *pair), build("inner", *pair[::-1])):
                    facts.append(same_sum(prover, atom, self.entry(i, j)))
        found = need(prover.solve(target, facts, "smt"))
        return for_all(list(weights.values()), found)

    def factored(self, term: Term) -> list[Combination]:
        """The vectors u and v, if the term is a multiple of ⟨u, v⟩. It is u twice if it is ‖u‖²."""
        found = self._factored(term, {atom: [place] for atom, place in self.places.items()})
        if found or not self._symmetries:
            return found
        # ⟨x, Ay⟩ is ⟨Ax, y⟩ too, so it may stand in two places.
        cells = list(itertools.combinations_with_replacement(range(len(self.basis)), 2))
        return self._factored(
            term, {a: [c for c in cells if self.entry(*c) is a] for a in self.places}
        )

    def _factored(
        self, term: Term, places: Mapping[Term, list[tuple[int, int]]]
    ) -> list[Combination]:
        letters = [variable(f"#vector{i}", REAL) for i in range(len(self.basis))]
        lifted = ZERO
        for monomial, c in poly.expand(term).items():
            match [pair for pair in monomial if pair[0] in self.places]:
                case [(atom, 1)]:
                    others = tuple(p for p in monomial if p[0] is not atom)
                    for i, j in places[atom]:
                        share = poly.as_term({others: c / len(places[atom])})
                        lifted = build("add", lifted, poly.product([share, letters[i], letters[j]]))
                case _:
                    return []
        if lifted is ZERO:
            return []
        found = [f for f, n in factors(lifted)[1] for _ in range(n) if f.free & set(letters)]
        if len(found) != 2:
            return []
        return [tuple(poly.apart(poly.expand(f), x)[0] for x in letters) for f in found]


def same_entry(prover: Prover, entry: Term, spelt: Term, laws: Symmetries) -> Theorem:
    return need(prover.solve(build("eq", entry, spelt), turnings(entry, laws)))


def same_sum(prover: Prover, a: Term, b: Term) -> Theorem:
    """That two spellings of one inner product of sums are equal."""
    facts, i = [], index_for(a)
    for inner in sums_in([body := value_at(a.args[1], i)]):
        if i in inner.free and i not in inner.args[0].free:
            j = index_for(a, i)
            entry = abstract([i, j], replaced(body, inner, value_at(inner.args[1], j)))
            facts.append(prover.use("sum_exchange", entry, *a.args[0].args, *inner.args[0].args))
    facts += normal_forms(prover, [a, b, *(fact.conclusion for fact in facts)])
    return need(prover.solve(build("eq", a, b), facts, "simplex"))


def gram_of(prover: Prover, goal: Goal, weighting: Weighting) -> Gram:
    """A word of matrices is cut where that needs the fewest new vectors, squares first."""
    laws = symmetries(goal.facts)
    cuts = {
        atom: [(upright(u, laws), upright(v, laws)) for u, v in splits(atom, weighting)]
        for atom in visible(goal.formulas, "inner", "sum")
        if splits(atom, weighting)
    }
    basis = [u for pairs in cuts.values() for u, v in pairs if u is v]
    basis, places = list(dict.fromkeys(basis)), {}
    for atom, pairs in cuts.items():
        pair = min(pairs, key=lambda p: (p[0] is not p[1], len({*p} - {*basis})))
        basis += [u for u in dict.fromkeys(pair) if u not in basis]
        i, j = sorted(map(basis.index, pair))
        places[atom] = i, j
    return Gram(prover, goal, weighting, tuple(basis), places)
