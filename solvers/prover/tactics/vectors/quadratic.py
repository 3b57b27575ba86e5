"""Subtract multiples of the facts from the goal until what is left is a sum of squared norms.

The multiples and the squares may depend on the goal's numbers, such as a step size. They are found
at sample values of those, and only then worked out as formulas.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from certificates.kernel.rules import Theorem
from certificates.language.normal import build
from certificates.language.terms import ONE, ZERO, Term, number
from solvers.prover import monomials as poly
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal
from solvers.prover.shapes import is_about_vectors, visible
from solvers.prover.tactics.algebra.inference import Stuck, attempt, infer, need
from solvers.prover.tactics.algebra.rational import as_fraction, vanishing
from solvers.prover.tactics.algebra.regions import Region
from solvers.prover.tactics.vectors.entries import Gram, is_norm, without_roots

Weights = dict[Term, Term]
"""The coefficient of each part that is about vectors. That of `ONE` is the rest."""
Move = tuple[int, Term]
"""Subtract the multiple of this fact that cancels this part."""
_NOISE = 1e-9
_MOST_FACTS_USED = 6
_MOST_PLANS = 3


def _weights(term: Term) -> Weights:
    groups: dict[poly.Monomial, poly.Polynomial] = {}
    for monomial, c in without_roots(term).items():
        key = tuple(pair for pair in monomial if is_about_vectors(pair[0]))
        rest = tuple(pair for pair in monomial if pair not in key)
        groups[key] = {**groups.get(key, {}), rest: c}
    return {poly.monomial_term(key): poly.as_term(weight) for key, weight in groups.items()}


@dataclass(frozen=True)
class _Search:
    gram: Gram
    target: Term
    facts: Sequence[Theorem]
    comparisons: Sequence[Term]
    """The facts, each as a < b, a <= b or a == b."""

    @cached_property
    def rows(self) -> list[Weights]:
        """Of each fact, and last of the target."""
        return [_weights(poly.slack(each)) for each in (*self.comparisons, self.target)]

    @cached_property
    def keys(self) -> list[Term]:
        return list(dict.fromkeys([ONE, *(key for row in self.rows for key in row)]))

    @cached_property
    def region(self) -> Region:
        weights = [u for row in self.rows for u in samples.unknowns(row.values())]
        facts = (f for f in self.gram.goal.facts if not is_about_vectors(f.conclusion))
        return Region(self.gram.prover, Goal(poly.total(dict.fromkeys(weights)), tuple(facts)))

    @cached_property
    def table(self) -> Any:
        """Indexed by row, key and point."""
        points = self.region.points[:16]
        known = {
            w: [samples.approximate(w, p) for p in points] for r in self.rows for w in r.values()
        }
        known[ZERO] = [0.0] * len(points)
        table = np.array([[known[row.get(key, ZERO)] for key in self.keys] for row in self.rows])
        table = table[:, :, np.isfinite(table).all(axis=(0, 1))]
        if not table.size:
            raise Stuck
        return table

    @cached_property
    def _layout(self) -> tuple[Any, list[int]]:
        """What each key adds to the Gram matrix's coefficients, and the keys that add nothing."""
        size, places = len(self.gram.basis), self.gram.places
        layout = np.zeros((len(self.keys), size, size))
        for k, key in enumerate(self.keys):
            for i, j in (places[key], places[key][::-1]) if key in places else ():
                layout[k, i, j] += 0.5
        return layout, [k for k, key in enumerate(self.keys) if k and key not in places]

    def faults(self, left: Any) -> list[int]:
        """Keys of which one must change before what is left can be a sum of squares."""
        layout, others = self._layout
        if stray := [k for k in others if left[k].any()]:
            return [min(stray, key=lambda k: self.table[:-1, k].any(axis=1).sum())]
        matrices = np.einsum("kp,kij->pij", left, layout)
        diagonal = np.einsum("pii->pi", matrices)
        wrong = ((diagonal < 0) | (diagonal == 0) & matrices.any(axis=2)).any(axis=0)
        for i in np.flatnonzero(wrong):
            return [k for k in range(len(left)) if left[k].any() and layout[k, i].any()]
        scale = abs(matrices).max(axis=(1, 2), initial=0)
        if matrices.size and (np.linalg.eigvalsh(matrices)[:, 0] < -_NOISE * scale).any():
            return [k for k in range(1, len(left)) if left[k].any()]
        return [0] if (left[0] < 0).any() else []

    def spare(self, left: Any, faults: list[int]) -> list[int]:
        """Keys with room to spare, which only one fact could use up, and that bears on a fault."""
        has = self.table[:-1].any(axis=2)
        is_bearing = has[has[:, faults].any(axis=1)].any(axis=0)
        is_spare = is_bearing & (has.sum(axis=0) == 1) & (left > 0).all(axis=1)
        return [k for k in np.flatnonzero(is_spare).tolist() if k not in faults]

    def plans(self, most: int) -> Iterator[tuple[Move, ...]]:
        """Shortest first. It looks at no more than so many remainders."""
        queue: list[tuple[Any, tuple[Move, ...]]] = [(self.table[-1], ())]
        seen = set[bytes]()
        for left, moves in queue:
            if not (faults := self.faults(left)):
                yield moves
                faults = [0] if self.target.op == "lt" else []
            self.gram.prover.seconds_left()
            keys = [*faults, *self.spare(left, faults)]
            for k in keys if len(moves) < _MOST_FACTS_USED and len(queue) < most else ():
                usable = (self.table[:-1, k] != 0).any(axis=1)
                for j in np.flatnonzero(usable).tolist():
                    row = self.table[j]
                    share = np.divide(left[k], row[k], out=np.zeros_like(row[k]), where=row[k] != 0)
                    if self.comparisons[j].op != "eq" and (share < 0).any():
                        continue
                    after = left - share * row
                    after[abs(after) <= _NOISE * (abs(left) + abs(share * row))] = 0
                    if (mark := after.astype(np.float32).tobytes()) not in seen:
                        seen.add(mark)
                        queue.append((after, (*moves, (j, self.keys[k]))))

    def lowest(self, term: Term) -> Term:
        return as_fraction(self.region.dry, term)[0] if term.free else poly.tidy(term)

    def less(self, left: Weights, share: Term, row: Weights) -> Weights:
        taken = {k: build("sub", left.get(k, ZERO), build("mul", share, w)) for k, w in row.items()}
        after = left | {key: self.lowest(weight) for key, weight in taken.items()}
        return {key: weight for key, weight in after.items() if weight is not ZERO}

    def signed(self, relation: str, term: Term) -> Theorem | None:
        there = self.region.goal.aiming(build(relation, ZERO, term))
        if -1 in self.region.signs(term):
            return None
        return self.region.shows(there.target) or self.gram.prover.prove(there, Effort.STEP)

    def multiple(self, share: Term, j: int) -> tuple[Term, Theorem]:
        """That multiple of a fact's slack, and its sign."""
        comparison, slack = self.comparisons[j], poly.slack(self.comparisons[j])
        fact = self.region.close(comparison, self.facts[j])
        terms = *comparison.args, share
        if comparison.op == "eq":
            return build("mul", share, slack), infer("a == b => 0 <= c*(b - a)", terms, fact)
        is_strict = comparison.op == self.target.op == "lt"
        if is_strict and (sign := self.signed("lt", share)):
            return build("mul", share, slack), infer(
                "a < b and 0 < c => 0 < c*(b - a)", terms, fact, sign
            )
        law, sign = "a ? b and 0 <= c => 0 <= c*(b - a)", need(self.signed("le", share))
        return build("mul", share, slack), infer(law, terms, fact, sign, relation=comparison.op)

    def squares(self, left: Weights) -> Iterator[tuple[Term, Theorem]]:
        """Complete the squares, each time at a pivot that the rest of its row can be divided by."""
        gram, size = self.gram, len(self.gram.basis)
        while left:
            for i in sorted(range(size), key=lambda i: left.get(gram.entry(i, i), ZERO).depth):
                if (pivot := left.get(gram.entry(i, i))) is None:
                    continue
                twice = build("mul", number(2), pivot)
                row = (left.get(gram.entry(i, j), ZERO) for j in range(size))
                u = tuple(
                    ONE if j == i else self.lowest(build("div", w, twice))
                    for j, w in enumerate(row)
                )
                if all(self.region.shows(build("ne", d.args[0], ZERO)) for d in visible(u, "inv")):
                    break
            else:
                raise Stuck
            square, sign = gram.inner(u, u), need(self.signed("le", pivot := need(pivot)))
            proof = infer("0 <= a and 0 <= b => 0 <= a*b", (pivot, square), sign, gram.square(u))
            yield build("mul", pivot, square), proof
            left = self.less(left, pivot, _weights(square))

    def proof(self, moves: Sequence[Move]) -> Theorem:
        left, parts = self.rows[-1], []
        for j, key in moves:
            share = self.lowest(build("div", left.get(key, ZERO), self.rows[j][key]))
            parts.append(self.multiple(share, j))
            left = self.less(left, share, self.rows[j])
        rest, relation = left.get(ONE, ZERO), self.target.op
        parts += self.squares({key: weight for key, weight in left.items() if key is not ONE})
        is_strict = any(sign.conclusion.op == "lt" for _, sign in parts)
        parts.append((rest, need(self.signed("le" if is_strict else relation, rest))))
        slack, total = poly.slack(self.target), poly.total(term for term, _ in parts)
        norms = filter(is_norm, visible([slack, total], "sqrt"))
        radicands = [self.radicand(norm) for norm in norms]
        same = vanishing(
            self.region.knowing(*radicands, points=self.region.points), build("sub", slack, total)
        )
        signs = [sign for _, sign in parts]
        return need(self.gram.prover.solve(self.target, [same, *signs], "simplex"))

    def radicand(self, norm: Term) -> Theorem:
        return need(by_squares(self.gram, build("le", ZERO, norm.args[0]), (), 1))


def by_squares(gram: Gram, target: Term, facts: Sequence[Theorem], most: int) -> Theorem | None:
    """A comparison, from the facts that are comparisons. `most` bounds the search."""
    prover, comparison = gram.prover, poly.positive_form(target)
    if comparison is None:
        return prover.solve(target, [])
    if comparison.op == "eq":
        a, b = comparison.args
        below = by_squares(gram, build("le", a, b), facts, most)
        above = below and by_squares(gram, build("le", b, a), facts, most)
        return below and above and prover.solve(target, [below, above], "simplex")
    usable = {
        f: c
        for f in facts
        if is_about_vectors(f.conclusion) and (c := poly.positive_form(f.conclusion))
    }
    search = _Search(gram, comparison, list(usable), list(usable.values()))

    def first() -> Theorem:
        for _, plan in zip(range(_MOST_PLANS), search.plans(most), strict=False):
            if found := attempt(lambda: search.proof(plan)):  # noqa: B023
                return found if comparison is target else search.region.close(target, found)
        raise Stuck

    return attempt(first)
