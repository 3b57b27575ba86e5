"""A run's verdicts as a table by source, within the width of a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from certificates.language.proofs import STANDINGS
from claims.commands.cross_checking import CrossCheck
from claims.commands.overview import GROUPS, Overview
from claims.commands.results import Result, words
from claims.commands.verifying import Verification
from claims.terminal.wording import WIDTH, columns, counted, grounds, indented, marked, wrapped

_MOST_SINGLE_ROWS = 40
_SOURCE_WIDTH = 34
_QUESTIONS = {"cvc5": "queries", "sympy": "identities and derivatives"}
_FEW = 12
"""Up to this many claims, expected counterexamples are shown too."""


def remark(result: Result) -> str:
    claim = result.claim
    remarks = [] if result.ok else [result.surprise]
    if result.verdict == claim.kind == "refuted":
        remarks.append(STANDINGS[claim.standing])
    elif result.mark and result.claim.statement:
        remarks.append(result.mark.mark)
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


def _opinions(second: CrossCheck) -> str:
    lines = [
        f"{tool} on the {questions}: "
        + ", ".join(f"{count} {answer}" for answer, count in second.counts(tool).items())
        for tool, questions in _QUESTIONS.items()
    ]
    lines += [f"{o.tool} DISAGREES on {o.claim}: {o.question}" for o in second.disagreements]
    return "\n".join(lines)


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.items())


def _overview(whole: Overview) -> Iterator[str]:
    rows = []
    for work, parts in groupby(whole.parts, key=lambda part: part.work):
        rows.append((f"The {work}", "verdict", "mark", "main claim"))
        for part in parts:
            cited = f"; {part.counts['cited']} cited" if "cited" in part.counts else ""
            rows.append((f"  {part.name}", part.verdict + cited, part.mark, part.results[0].id))
    yield from columns(rows)
    yield "A mark compares our statement with the source's. The marks are model-labelled."
    yield "Table 43.1 is the chapter's list of popular errors. `claims audit` explains each error."
    yield ""
    yield from columns([(GROUPS[name], _tally(n)) for name, n in whole.groups.items() if n])


def _listing(run: Verification, in_full: bool) -> list[str]:
    if run.overview and not in_full:
        own = [*table(run.beside_ledger), ""] if run.beside_ledger else []
        return [*own, *_overview(run.overview), "--all lists every claim."]
    quiet = {result for result in run.supporting if not (in_full or remark(result))}
    lines = table([result for result in run.claims if result not in quiet])
    if quiet:
        lines.append(f"and {counted(len(quiet), 'supporting lemma')}, proved; --all lists them")
    return [*lines, "", *_overview(run.overview)] if run.overview else lines


@words.register
def verification_text(run: Verification, in_full: bool = False) -> str:
    lines = _listing(run, in_full)
    for result in run.claims:
        if not result.ok:
            lines += ["", str(result)]
        elif result.mark and result.mark.mark == "restricted" and len(run.claims) <= _FEW:
            lines += ["", *wrapped(f"{result.id}: {marked(result.mark)}")]
        elif result.verdict == "refuted" and len(run.claims) <= _FEW:
            lines += ["", f"{result.id}: refuted, as expected", *indented(grounds(result))]
    lines += ["", f"{counted(len(run.claims), 'claim')}: {_tally(run.counts)}"]
    if run.lemmas:
        lines.append(f"Also checked: {counted(len(run.lemmas), 'shipped lemma')} that they use")
    if run.cross_check:
        lines.append(_opinions(run.cross_check))
    amiss = [result.id for result in run.claims if not result.ok]
    if amiss or run.ok:
        ending = f"Not as expected: {', '.join(amiss)}" if amiss else "All as expected."
        lines += wrapped(ending)
    return "\n".join(lines)
