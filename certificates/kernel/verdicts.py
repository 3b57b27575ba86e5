"""A claim's verdict, from its own award and those of all the lemmas that it rests on."""

from collections.abc import Mapping, Sequence
from typing import Literal

from certificates.kernel.awards import Award
from certificates.language.proofs import Claim, Lemma

Verdict = Literal[
    "proved", "conditional", "refuted", "tested", "cited", "unknown", "ill-defined", "vacuous"
]
Awarded = Mapping[str, tuple[Claim, Award | None]]
"""By key, each claim that has been checked."""


def verdict(claim: Claim, earned: Award | None, others: Awarded) -> tuple[Verdict, frozenset[str]]:
    """With the keys of the cited claims that it takes on trust."""
    if claim.statement is None:
        return "cited", frozenset()
    if type(earned) is not Award or earned.statement != claim.statement:
        return "unknown", frozenset()
    match earned.title, citations(earned.lemmas, others):
        case "proved", frozenset() as cited:
            return "conditional" if cited else "proved", cited
        case "defined", frozenset() as cited if claim.kind == "cited":
            return "cited", cited
        case ("refuted" | "vacuous" | "ill-defined" | "tested") as title, frozenset() as cited:
            return title, cited
    return "unknown", frozenset()


def citations(lemmas: Sequence[Lemma], others: Awarded) -> frozenset[str] | None:
    """The keys of the cited claims that these lemmas are, or rest on.

    None if some lemma is neither proved nor cited and well defined, or if they form a circle.
    """
    resolved: dict[str, frozenset[str] | None] = {}

    def through(lemmas: Sequence[Lemma]) -> frozenset[str] | None:
        found = frozenset[str]()
        for lemma in lemmas:
            claim, own = others.get(lemma.key, (None, None))
            if claim is None or type(own) is not Award:
                return None
            if own.statement.formula is not lemma.statement.formula:
                return None
            if lemma.key not in resolved:
                resolved[lemma.key] = None  # what a circle finds
                below = through(own.lemmas)
                if below is not None and own.title == "proved":
                    resolved[lemma.key] = below
                elif below is not None and own.title == "defined" and claim.kind == "cited":
                    resolved[lemma.key] = below | {lemma.key}
            if (rests_on := resolved[lemma.key]) is None:
                return None
            found |= rests_on
        return found

    return through(lemmas)
