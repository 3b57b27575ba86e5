"""A run on the ledger, summed up: each numbered result of the two works, and the counts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import get_args

from claims.commands.results import Result, Verdict
from claims.marks import Faithfulness, marks
from claims.works import WORKS, parts_named

IN_PART = "proved in part"
GROUPS = {
    "result": "What the works state",
    "step": "Steps of their proofs",
    "ours": "Our own results and limits",
    "lemma": "Supporting lemmas",
    "repeat": "Restated or superseded",
}
"""Each claim is in one group, so none is counted twice."""


def group(result: Result) -> str:
    if result.mark is None:
        return "ours" if result.source else "lemma"
    return result.mark.role if result.mark.role in GROUPS else "repeat"


def tally(results: Iterable[Result]) -> dict[str, int]:
    """The count of each verdict. A restricted claim does not count as its source's theorem."""
    found = Counter(
        IN_PART if r.verdict == "proved" and r.mark and r.mark.mark == "restricted" else r.verdict
        for r in results
    )
    order = dict.fromkeys(["proved", "conditional", IN_PART, "tested", *get_args(Verdict)])
    return {verdict: found[verdict] for verdict in order if found[verdict]}


@dataclass(frozen=True, eq=False)
class Part:
    """A numbered statement or section of a work, and the claims that state it, main one first."""

    work: str
    name: str
    results: tuple[Result, ...]

    @property
    def mark(self) -> Faithfulness:
        """One restricted claim restricts the part. It is stronger only if its main claim is."""
        found = [result.mark.mark for result in self.results if result.mark]
        return "restricted" if "restricted" in found else found[0]

    @property
    def verdict(self) -> str:
        """The least favourable among its claims, leaving aside what is only cited."""
        return next((v for v in reversed(self.counts) if v != "cited"), "cited")

    @property
    def counts(self) -> dict[str, int]:
        return tally(self.results)

    def as_json(self) -> dict[str, object]:
        ids = [result.id for result in self.results]
        found = {"verdict": self.verdict, "counts": self.counts, "mark": self.mark, "claims": ids}
        return {"work": self.work, "part": self.name, **found}


@dataclass(frozen=True, eq=False)
class Overview:
    parts: tuple[Part, ...]
    """Those that state a formula. The others are only cited."""
    groups: Mapping[str, Mapping[str, int]]

    def as_json(self) -> dict[str, object]:
        return {"parts": [part.as_json() for part in self.parts], "groups": self.groups}


def overview(results: Iterable[Result]) -> Overview:
    grouped: dict[str, list[Result]] = {name: [] for name in GROUPS}
    for result in results:
        grouped[group(result)].append(result)
    order = list(marks())
    stating: dict[tuple[str, str], list[Result]] = {(w.name, p): [] for w in WORKS for p in w.parts}
    for result in sorted(grouped["result"], key=lambda result: order.index(result.id)):
        for part in parts_named(result.source)[:1]:
            stating[part].append(result)
    parts = (
        Part(work, name, tuple(found))
        for (work, name), found in stating.items()
        if any(result.claim.statement for result in found)
    )
    return Overview(tuple(parts), {name: tally(found) for name, found in grouped.items()})
