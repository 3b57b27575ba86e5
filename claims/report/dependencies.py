"""The dependency graph as arc diagrams: one of the files, and one of each file's claims.

A node is a line of text, so no label shrinks or overlaps another however large the graph grows.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from certificates.language.proofs import Lemma, Use
from claims.commands.results import Result
from claims.report.gathering import File
from solvers.prover.outline import steps_in

Node = TypeVar("Node", File, Result)


@dataclass(frozen=True)
class Arc:
    """From the row of a user to the row of what it uses, corrects or limits."""

    start: int
    end: int
    is_use: bool
    path: str
    """In a box that is 100 wide, and 1 high for each row."""


@dataclass(frozen=True)
class Diagram(Generic[Node]):
    nodes: tuple[Node, ...]
    arcs: tuple[Arc, ...]


def _diagram(nodes: Sequence[Node], edges: Iterable[tuple[Node, Node, bool]]) -> Diagram[Node]:
    row = {node: i for i, node in enumerate(nodes)}
    spans: list[tuple[int, int, bool]] = sorted(
        {(row[a], row[b], is_use) for a, b, is_use in edges if a is not b}
    )
    longest = max([6, *(abs(start - end) for start, end, _ in spans)])
    arcs = []
    for start, end, is_use in spans:
        width, height = 98 * (abs(start - end) / longest) ** 0.75, abs(start - end) / 2
        path = f"M100 {start + 0.5}A{width:.1f} {height} 0 0 {int(end < start)} 100 {end + 0.5}"
        arcs.append(Arc(start, end, is_use, path))
    return Diagram(tuple(nodes), tuple(arcs))


@dataclass(frozen=True, eq=False)
class Dependencies:
    files: tuple[File, ...]
    uses: Mapping[Result, tuple[Result, ...]]
    answers: Mapping[Result, tuple[Result, ...]]
    """What each claim corrects or limits."""

    def users(self, result: Result) -> list[Result]:
        return [user for user, used in self.uses.items() if result in used]

    def below(self, result: Result) -> list[Result]:
        """All that a claim's proof uses, directly or not."""
        reached, waiting = set[Result](), [result]
        while waiting:
            fresh = set(self.uses[waiting.pop()]) - reached
            reached |= fresh
            waiting += fresh
        return [lemma for lemma in self.uses if lemma in reached]

    def _edges(self, file: File) -> Iterator[tuple[Result, Result, bool]]:
        for result in file.results:
            yield from ((result, used, True) for used in self.uses[result])
            yield from ((result, other, False) for other in self.answers[result])

    def of_files(self) -> Diagram[File]:
        """Nearly everything uses the library, so those arcs would hide the rest."""
        home = {result: file for file in self.files for result in file.results}
        edges = [edge for file in self.files for edge in self._edges(file)]
        between = [(home[a], home[b], is_use) for a, b, is_use in edges]
        return _diagram(self.files, (e for e in between if is_library(e[0]) == is_library(e[1])))

    def of_claims(self, file: File) -> Diagram[Result]:
        """The file's claims, under those from elsewhere that they name."""
        edges = list(self._edges(file))
        outside = dict.fromkeys(end for _, end, _ in edges if end not in file.results)
        return _diagram([*outside, *file.results], edges)


def is_library(file: File) -> bool:
    return file.is_shipped and file.name.startswith("library/")


def dependencies(files: Sequence[File]) -> Dependencies:
    results = {result.claim.key: result for file in files for result in file.results}

    def found(keys: Iterable[str | None]) -> tuple[Result, ...]:
        return tuple(results[key] for key in dict.fromkeys(keys) if key and key in results)

    return Dependencies(
        tuple(sorted((file for file in files if file.results), key=is_library)),
        {result: found(lemma.key for lemma in _lemmas(result)) for result in results.values()},
        {r: found([*r.claim.corrects, r.claim.limits]) for r in results.values()},
    )


def _lemmas(result: Result) -> Iterator[Lemma]:
    """An id is unique only within a file, so `result.uses` cannot say which claim is meant."""
    for step in steps_in(result.claim.proof):
        if isinstance(step, Use) and isinstance(step.lemma, Lemma):
            yield step.lemma
    yield from result.outcome.award.lemmas if result.outcome.award else ()
