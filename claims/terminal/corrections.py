"""The audit in words."""

import textwrap
from collections.abc import Iterator, Sequence

from certificates.language.proofs import STANDINGS
from claims.commands.auditing import Audit, Correction, Limit, is_error
from claims.commands.results import Result
from claims.terminal.wording import counted, indented, with_steps


def audit_text(audit: Audit) -> str:
    errors = [c for c in audit.corrections if c.is_error]
    others = [c for c in audit.corrections if not c.is_error]
    alone = [(is_error(r), list(_entry("claim", r))) for r in audit.uncorrected]
    sections = {
        "Errors: claims that fail as their source gives them": [
            *_pairs(errors),
            *(entry for wrong, entry in alone if wrong),
        ],
        "Other corrections: no error of the author's is shown here": [
            *_pairs(others),
            *(entry for wrong, entry in alone if not wrong),
        ],
        "Limits: how far the results go. These are nobody's errors": [
            list(_limit(limit)) for limit in audit.limits
        ],
    }
    blocks = [_wrapped(audit.note)] if audit.note else []
    for title, entries in sections.items():
        if entries:
            blocks += [f"{title}\n{'=' * len(title)}", *map("\n".join, entries)]
    if not blocks:
        return "Nothing to audit: no claim is marked @refuted, corrects= or limits=."
    wrong = {c.printed.id for c in errors} | {r.id for r in audit.uncorrected if is_error(r)}
    tally = counted(len(wrong), "error"), counted(len(audit.corrections), "correction")
    return "\n\n".join([*blocks, f"{', '.join(tally)}, {counted(len(audit.limits), 'limit')}"])


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 88, break_long_words=False, break_on_hyphens=False)


def _entry(role: str, result: Result) -> Iterator[str]:
    claim = result.claim
    standing = f" ({STANDINGS[claim.standing]})" if claim.kind == "refuted" else ""
    surprise = "" if result.ok else f", expected {result.expected}"
    yield f"{role:<10} {result.id}: {result.verdict}{standing}{surprise}"
    details = [claim.source] if claim.source else []
    details += [_wrapped(paragraph) for paragraph in claim.doc.split("\n\n") if paragraph]
    yield from indented([*details, *with_steps(result)], 11)


def _pairs(corrections: Sequence[Correction]) -> Iterator[list[str]]:
    """An entry for each correction, after all the claims that it corrects."""
    for corrected in dict.fromkeys(correction.corrected for correction in corrections):
        lines: list[str] = []
        for correction in (c for c in corrections if c.corrected is corrected):
            lines += _entry("claim", correction.printed)
            removed, added = correction.changes
            changes = [f"- {line}" for line in removed] + [f"+ {line}" for line in added]
            lines += [f"{'' if i else 'changed':<10} {line}" for i, line in enumerate(changes)]
        yield [*lines, *_entry("correction", corrected)]


def _limit(limit: Limit) -> Iterator[str]:
    yield from _entry("claim", limit.shown_by)
    if limit.of:
        yield f"{'limits':<10} {limit.of.id}: {limit.of.verdict}"
