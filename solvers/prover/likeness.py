"""Which lemmas look like a formula: those that share its rarer combinations of operators."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

from certificates.kernel.translation import is_interpreted
from certificates.language.normal import normal
from certificates.language.proofs import Lemma
from certificates.language.terms import Term, subterms

_LEAVES = ("variable", "bound", "number", "truth", "read", "apply", "field", "size", "clip")
_PLUMBING = ("lambda", "range", "every", "and", "implies", "not")
_LEAST = 0.1
"""The share of their features below which two formulas are not called alike."""


def _label(term: Term) -> str | None:
    """None for what a reader does not take for an operation."""
    if term.op in (*_LEAVES, *_PLUMBING) or (term.op == "mul" and term.args[0].op == "number"):
        return None
    if term.op == "pow" and is_interpreted(term):
        return f"pow {term.args[1].data}"
    return "le" if term.op == "lt" else term.op


def _below(term: Term) -> set[str]:
    """The first operators under this one, and also those behind a mere sum or product."""
    found = set[str]()
    for part in () if term.op in (*_LEAVES, "range") else term.args:
        label = _label(part)
        found |= {label} if label else set()
        found |= _below(part) if label in (None, "add", "mul") else set()
    return found


@cache
def _features(formula: Term) -> frozenset[tuple[str, ...]]:
    labelled = [(label, term) for term in subterms(normal(formula)) if (label := _label(term))]
    pairs = {(label, inner) for label, term in labelled for inner in _below(term)}
    return frozenset([*pairs, *((label,) for label, _ in labelled)])


def alike(formula: Term, lemmas: Sequence[Lemma]) -> list[Lemma]:
    """The lemmas whose conclusions resemble the formula, the closest first."""
    own = _features(formula)
    theirs = [list(map(_features, lemma.statement.conclusions)) for lemma in lemmas]
    counts = Counter(f for parts in ([own], *theirs) for f in frozenset().union(*parts))

    def weight(features: frozenset[tuple[str, ...]]) -> float:
        return math.fsum(math.log((len(lemmas) + 2) / counts[f]) for f in features)

    def share(other: frozenset[tuple[str, ...]]) -> float:
        return weight(own & other) / weight(own | other) if own & other else 0

    def score(parts: list[frozenset[tuple[str, ...]]], lemma: Lemma) -> float:
        """Of two that are equally alike, the shorter is the likelier to be wanted."""
        size = sum(1 for _ in subterms(normal(lemma.statement.formula)))
        return max(map(share, parts), default=0) / (1 + size / 100)

    ranked = sorted(zip(map(score, theirs, lemmas), lemmas, strict=True), key=lambda p: -p[0])
    return [lemma for likeness, lemma in ranked if likeness >= _LEAST]
