"""The figures of a construction's run, as text."""

from fractions import Fraction

from certificates.instances.values import decode, measure
from certificates.language.sorts import REAL
from claims.commands.witnessing import Figures


def figures_text(run: Figures) -> str:
    width = max(map(len, run.figures))
    lines = (
        f"  {key.replace('_', ' '):{width}}  {_shown(key, value)}"
        for key, value in run.figures.items()
        if value is not None
    )
    return "\n".join([run.name, *lines])


def _shown(key: str, value: object) -> str:
    match value:
        case dict():
            return ", ".join(f"{name} = {size}" for name, size in value.items())
        case list():
            return " ".join(map(str, value[:40])) + (" ..." if len(value) > 40 else "")
        case str() if key not in ("learner", "certificate") and not value.isalnum():
            middle = str(measure(decode(value, REAL), {})).partition(" ")[0]
            return f"{value}  (about {float(Fraction(middle)):.8g})"
    return str(value)
