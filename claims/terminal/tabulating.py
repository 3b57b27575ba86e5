"""A run's verdicts as a table by source, within the width of a terminal."""

from collections.abc import Sequence
from itertools import zip_longest

from certificates.language.proofs import STANDINGS
from claims.commands.results import Result
from claims.terminal.wording import WIDTH, columns, wrapped

_MOST_SINGLE_ROWS = 40
_SOURCE_WIDTH = 34


def remark(result: Result) -> str:
    claim = result.claim
    remarks = [] if result.ok else [f"expected {result.expected}"]
    if result.verdict == claim.kind == "refuted":
        remarks.append(STANDINGS[claim.standing])
    if result.citations:
        remarks.append(f"rests on the cited {', '.join(result.citations)}")
    has_hypotheses = claim.statement and claim.statement.hypotheses
    if result.verdict in ("proved", "conditional") and has_hypotheses and result.example is None:
        remarks.append("no instance of its hypotheses is known")
    return "; ".join(remarks)


def table(results: Sequence[Result]) -> list[str]:
    """A row for each claim where that fits a screen, and otherwise for each source and verdict."""
    sources: dict[str, list[Result]] = {}
    for result in sorted(results, key=lambda result: not result.source):
        sources.setdefault(result.source or "(no source)", []).append(result)
    rows = [("source", "claim", "verdict", "")]
    for source, group in sources.items():
        rows += [("" if i else source, r.id, r.verdict, remark(r)) for i, r in enumerate(group)]
    lines = columns(rows)
    fits = len(results) <= _MOST_SINGLE_ROWS and max(map(len, lines)) <= WIDTH
    return lines if fits else _grouped(sources)


def _grouped(sources: dict[str, list[Result]]) -> list[str]:
    verdicts = ["verdict", *(result.verdict for group in sources.values() for result in group)]
    room = WIDTH - _SOURCE_WIDTH - max(map(len, verdicts)) - 4
    rows = [("source", "verdict", "claims")]
    for source, group in sources.items():
        alike: dict[tuple[str, str], list[str]] = {}
        for result in group:
            alike.setdefault((result.verdict, remark(result)), []).append(result.id)
        cells: list[tuple[str, str]] = []
        for (verdict, why), ids in alike.items():
            text = ", ".join(ids) + (f" ({why})" if why else "")
            cells += zip_longest([verdict], wrapped(text, room, hang=0), fillvalue="")
        for name, cell in zip_longest(wrapped(source, _SOURCE_WIDTH), cells):
            verdict, text = cell or ("", "")
            rows.append((name or "", verdict, text))
    return columns(rows)
