"""A diagnosis as its caller gets it: the measures, which also print as text and as JSON."""

import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

from claims.diagnosis.measures import Measures
from claims.diagnosis.names import plain, shown
from claims.diagnosis.sentences import counted, findings, summary

_WIDTH = 96  # without the indent
_ROWS = 60
_COMPONENTS = 10


class Diagnosis(Measures):
    """`str()` gives the answers in words, and `as_json()` gives them with every figure."""

    def as_json(self) -> dict[str, object]:
        public = (each.name for each in fields(self) if each.name != "workings")
        return {name: _json(getattr(self, name)) for name in public} | {
            "findings": [
                {
                    "question": each.question,
                    "answer": [*map(plain, (each.headline, *each.details))],
                    "rests_on": list(each.rests_on),
                }
                for each in findings(self)
            ]
        }

    def __repr__(self) -> str:
        lines = [_wrapped(sentence, "") for sentence in summary(self)]
        for each in findings(self):
            lines += ["", each.question]
            lines += [_wrapped(sentence, "  ") for sentence in (each.headline, *each.details)]
            if each.topic == "scores":
                lines += _scores(self)
            lines.append(f"  Rests on: {', '.join(each.rests_on)}")
        return "\n".join(lines)


def _json(value: object) -> object:
    if is_dataclass(value):
        return {each.name: _json(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, tuple):
        return [_json(item) for item in value]
    return dict(value) if isinstance(value, Mapping) else value


def _wrapped(sentence: str, indent: str) -> str:
    lines = textwrap.wrap(plain(sentence), _WIDTH, break_long_words=False, break_on_hyphens=False)
    return indent + f"\n{indent}  ".join(lines)


def standings(result: Measures, number: int, most: int) -> list[tuple[int, str] | int]:
    """A component's ranks and names. Past `most` of them, a count stands for the middle."""
    component, first_with = result.ranking[number], dict[float, int]()
    rows: list[tuple[int, str] | int] = [
        (first_with.setdefault(round(result.scores[name], 9), place), name)
        for place, name in enumerate(component, 1)
    ]
    if len(rows) > most + 1:
        rows[most - most // 6 : -(most // 6)] = [len(rows) - most]
    return rows


def _scores(result: Measures) -> Iterator[str]:
    for number in range(min(result.components, _COMPONENTS)):
        title = f"Component {number + 1}, best first" if result.components > 1 else "Best first"
        yield f"  {title} (score ± standard error):"
        for row in standings(result, number, _ROWS):
            if isinstance(row, int):
                yield f"         and {row:,} more here; --json lists all"
            else:
                rank, name = row
                score, error = result.scores[name], result.standard_errors[name]
                yield plain(f"  {rank:>5}  {score:+z7.3f} ± {error:.3f}  {shown(name)}")
    if result.components > _COMPONENTS:
        rest = counted(result.components - _COMPONENTS, "more component")
        yield f"  and {rest}; --json lists all"
