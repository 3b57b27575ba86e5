"""A diagnosis laid out as plain text."""

import textwrap
from collections.abc import Iterator

from claims.diagnosis.result import Diagnosis
from claims.diagnosis.wording import counted, findings, shown, summary

_WIDTH = 100
_ROWS = 60
_COMPONENTS = 10


def as_text(result: Diagnosis) -> str:
    lines = [_wrapped(sentence, "") for sentence in summary(result)]
    for finding in findings(result):
        lines += ["", finding.question]
        lines += [_wrapped(sentence, "  ") for sentence in (finding.headline, *finding.details)]
        if finding.topic == "scores":
            lines += _scores(result)
        lines.append(f"  Rests on: {', '.join(finding.rests_on)}")
    return "\n".join(lines)


def _wrapped(sentence: str, indent: str) -> str:
    return textwrap.fill(
        sentence,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + "  ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def _scores(result: Diagnosis) -> Iterator[str]:
    for number, component in enumerate(result.ranking[:_COMPONENTS], 1):
        title = f"Component {number}, best first" if result.components > 1 else "Best first"
        yield f"  {title} (score ± standard error):"
        hidden = range(_ROWS - 10, len(component) - 10) if len(component) > _ROWS + 1 else range(0)
        for place, name in enumerate(component):
            if place not in hidden:
                score, error = result.scores[name], result.standard_errors[name]
                yield f"  {place + 1:>5}  {score:+7.3f} ± {error:.3f}  {shown(name)}"
            elif place == hidden.start:
                yield f"         and {len(hidden):,} more here; --json lists all"
    if result.components > _COMPONENTS:
        rest = counted(result.components - _COMPONENTS, "more component")
        yield f"  and {rest}; --json lists all"
