"""The audit in words: a table of the errors, each error in full, and then the rest in brief."""

from collections.abc import Iterable, Iterator, Sequence

from certificates.language.proofs import STANDINGS
from claims.commands.auditing import Audit, Correction, is_error
from claims.commands.results import Result
from claims.terminal.mathematics import statement_lines
from claims.terminal.wording import WIDTH, columns, counted, headline, with_steps, wrapped

_FEW = 4
"""Up to this many entries, those that are nobody's errors are given in full too."""
_MARGIN = 11


def audit_text(audit: Audit) -> str:
    corrected = audit.by_claim
    if not corrected and not audit.limits:
        return "Nothing to audit: no claim here is marked @refuted, corrects= or limits=."
    errors = {result: mends for result, mends in corrected.items() if is_error(result)}
    others = {result: mends for result, mends in corrected.items() if result not in errors}
    in_full = len(others) + len(audit.limits) <= _FEW
    counts = counted(len(errors), "error"), counted(len(audit.corrections), "correction")
    blocks = [[f"{', '.join(counts)}, {counted(len(audit.limits), 'limit')}"]]
    if errors:
        blocks.append(_title("Errors: claims that fail as their source gives them"))
        blocks[-1] += _table("corrected by", _pairs(errors))
    blocks += [wrapped(audit.note, hang=0)] if audit.note else []
    blocks += [list(_entry(result, mends)) for result, mends in errors.items()]
    if others:
        blocks.append(_title("Other corrections: no error of the author's is shown here"))
        blocks[-1] += _table("corrected by", _pairs(others))
        blocks += [list(_entry(r, mends)) for r, mends in others.items() if in_full or not r.ok]
    if audit.limits:
        blocks.append(_title("Limits: how far the results go. These are nobody's errors"))
        blocks[-1] += _table(
            "a limit of", [(x.shown_by, [x.of.id] if x.of else []) for x in audit.limits]
        )
        shown = (limit.shown_by for limit in audit.limits)
        blocks += [list(_entry(result, ())) for result in shown if in_full or not result.ok]
    if amiss := [headline(result) for result in audit.unexpected]:
        blocks.append(["Not as expected:", *(f"  {line}" for line in amiss)])
    if not in_full:
        blocks.append(["`claims audit ID` gives any one of these in full."])
    return "\n\n".join(map("\n".join, blocks))


def _title(title: str) -> list[str]:
    return [title, "=" * len(title)]


def _pairs(corrected: dict[Result, list[Correction]]) -> list[tuple[Result, list[str]]]:
    return [(result, [mend.corrected.id for mend in mends]) for result, mends in corrected.items()]


def _table(relation: str, pairs: Sequence[tuple[Result, Sequence[str]]]) -> list[str]:
    """The sources are left out where they would make it too wide."""
    rows = [("source", "claim", "verdict", relation)]
    for result, others in pairs:
        place = ", ".join(result.source.removeprefix("ours, on ").split(", ")[:2])
        rows.append((place, result.id, result.verdict, ", ".join(others)))
    if len({row[2] for row in rows[1:]}) == 1 and max(map(len, columns(rows))) > WIDTH:
        return columns([(place, name, other) for place, name, _, other in rows])
    lines = columns(rows)
    return lines if max(map(len, lines)) <= WIDTH else columns([row[1:] for row in rows])


def _labelled(label: str, lines: Iterable[str]) -> Iterator[str]:
    parts = (part for line in lines for part in wrapped(line, WIDTH - _MARGIN, hang=4))
    return (f"{'' if i else label:<{_MARGIN}}{part}".rstrip() for i, part in enumerate(parts))


def _said(result: Result, with_formula: bool = True) -> Iterator[str]:
    claim = result.claim
    for paragraph in filter(None, claim.doc.split("\n\n")):
        yield from wrapped(" ".join(paragraph.split()), WIDTH - _MARGIN, hang=0)
    if claim.statement and (with_formula or not claim.doc):
        yield from statement_lines(claim.statement)


def _entry(result: Result, corrections: Sequence[Correction]) -> Iterator[str]:
    """What was said, what fails and by how much, and what holds instead."""
    claim = result.claim
    standing = f" ({STANDINGS[claim.standing]})" if claim.kind == "refuted" else ""
    yield f"{headline(result)}{standing}"
    yield from _labelled("  source", filter(None, [claim.source]))
    yield from _labelled("  says", _said(result))
    found = (line.removeprefix("fails ") for line in with_steps(result))
    yield from _labelled("  fails" if result.verdict == "refuted" else "  grounds", found)
    for correction in corrections:
        mended = correction.corrected
        removed, added = correction.changes
        changes = [f"- {line}" for line in removed] + [f"+ {line}" for line in added]
        said = _said(mended, with_formula=not correction.is_an_edit)
        yield from _labelled("  instead", [headline(mended), *said])
        yield from _labelled("  changed", changes if correction.is_an_edit else [])
        yield from _labelled("", [] if mended.ok else with_steps(mended))
