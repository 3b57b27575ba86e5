"""The two works that the ledger checks: their numbered parts, and how a source names one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Work:
    name: str
    """What a claim's source calls it."""
    title: str
    credit: str
    parts: Mapping[str, str]
    """Each numbered statement or section, in order, with its subject in our words."""


NOTES = Work(
    "notes",
    "Preference-feedback distortion",
    "notes in the repository utensil/forest, CC0",
    {
        "Remark 1": "What the routing model does and does not describe",
        "Notation 2": "A dictionary to the preprint's symbols",
        "Definition 3": "Circuits as maps from queries to responses",
        "Definition 4": "Encoders and routers",
        "Definition 5": "What post-training may change",
        "Definition 6": "Expected utility on a uniform query",
        "Definition 7": "The profile of all comparisons",
        "Remark 8": "An oracle tells no more than the table",
        "Definition 9": "Learners, and the class that they are measured against",
        "Definition 10": "Distortion as a ratio",
        "Definition 11": "Borda's rule",
        "Example 12": "Borda's rule misses the best compromise",
        "Theorem 13": "A lower bound on distortion from rankings alone",
        "Corollary 14": "The rate √m, given enough queries",
        "Lemma 15": "One labelling that is balanced for every encoder",
        "Definition 16": "Comparison probabilities from scores",
        "Definition 17": "The exponential link",
        "Definition 18": "The linear link",
        "Theorem 19": "A lower bound on distortion under the linear link",
        "Remark 20": "Two rates that differ by logarithms",
        "Definition 21": "Asking for one value",
        "Theorem 22": "How value queries lower the distortion of range voting",
        "Corollary 23": "Bounded distortion from log²m queries",
        "Remark 24": "What each model assumes is known",
    },
)

CHAPTER = Work(
    "chapter",
    "Bayesian Optimization: From First Principles to Human Preferences",
    "chapter 43, by Changkun Ou (2026), CC BY-NC-SA 4.0",
    {
        "Section 43.1": "Whether animals choose transitively",
        "Section 43.2": "Luce's rule as a Boltzmann distribution",
        "Equation 43.1": "A logistic choice with prior weights",
        "Section 43.3": "Comparisons as a graph, and its Laplacian",
        "Section 43.3.1": "Connectivity, resistance and the error of an estimate",
        "Figure 43.1": "Pairs, a star and a chain on twelve designs",
        "Section 43.3.2": "How much of a flow one utility explains",
        "Figure 43.2": "A planted cycle, and the share that chance gives",
        "Section 43.4": "Orders and their utilities",
        "Section 43.4.1": "When a utility exists",
        "Section 43.4.2": "Options that cannot be compared",
        "Section 43.5": "The bits in one answer",
        "Section 43.6": "Ties, and when it pays to misreport",
        "Section 43.7": "Users who see each other's choices",
        "Section 43.8": "Randomised response and its cost",
        "Section 43.9": "A review of popular claims",
        "Table 43.1": "Six popular claims and their corrections",
        "Section 43.10": "What is known and what is open",
        "Section 43.11": "Problems for the reader",
        "Exercise 43.1": "Resistances in a star",
        "Exercise 43.2": "The information in a probit answer",
        "Exercise 43.3": "How many private answers match sixty plain ones",
    },
)

WORKS = (NOTES, CHAPTER)

_SOURCE = re.compile(r"(?:ours, on )?(\w+), (.*)")
_NUMBER = r"\d+(?:\.\d+)*"
_PARTS = re.compile(rf"([A-Z][a-z]+?)s? ({_NUMBER}(?:(?:, | and ){_NUMBER})*)")


def parts_named(source: str) -> list[tuple[str, str]]:
    """Each work and part in a source such as "ours, on notes, Definitions 4 and 5"."""
    found = _SOURCE.fullmatch(source)
    if found is None or found[1] not in (work.name for work in WORKS):
        return []
    return [
        (found[1], f"{kind} {number}")
        for kind, numbers in _PARTS.findall(found[2])
        for number in re.findall(_NUMBER, numbers)
    ]
