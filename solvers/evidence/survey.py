"""The terms that the evidence for a step may speak of."""

import itertools
from collections.abc import Iterable, Iterator

from certificates.kernel.translation import is_interpreted, skeleton
from certificates.language.terms import Term

ROOTS_AND_INVERSES = ("inv", "sqrt")


class Survey:
    """Every closed part of some formulas, but for those that look-alike terms all share."""

    def __init__(self, formulas: Iterable[Term]) -> None:
        self.terms: dict[Term, int] = {}
        """Numbered as they were met, which is the same in every process."""
        self.alike: dict[int, list[Term]] = {}
        for formula in formulas:
            self._visit(formula)

    def _visit(self, term: Term) -> None:
        if term in self.terms:
            return
        self.terms[term] = len(self.terms)
        if is_interpreted(term) or term.op in (*ROOTS_AND_INVERSES, "floor"):
            for arg in term.args:
                self._visit(arg)
        if not is_interpreted(term):
            shape, holes = skeleton(term)
            group = self.alike.setdefault(shape, [])
            group.append(term)
            for own, first in zip(holes, skeleton(group[0])[1], strict=True):
                if own is not first:
                    self._visit(first)
                    self._visit(own)

    def of(self, *ops: str) -> list[Term]:
        """Those with these operators, each after its own parts."""
        return sorted((term for term in self.terms if term.op in ops), key=lambda t: t.depth)

    def pairs(self) -> Iterator[tuple[Term, Term]]:
        """Terms of one shape, which are equal if their parts are."""
        for group in sorted(self.alike.values(), key=lambda group: group[0].depth):
            yield from itertools.combinations(group, 2)


def differing(first: Term, second: Term) -> list[tuple[Term, Term]]:
    holes = zip(skeleton(first)[1], skeleton(second)[1], strict=True)
    return [(a, b) for a, b in holes if a is not b]
