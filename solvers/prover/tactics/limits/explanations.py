"""Say in words what a limit does at a counterexample."""

import math
from collections.abc import Iterator
from contextlib import suppress

from certificates.language.normal import UPWARD, build, normal
from certificates.language.terms import Term, conjuncts, instantiate, make, variable
from certificates.printing.printer import text
from solvers.prover import samples
from solvers.prover.tactics.algebra.inference import FAILURES
from solvers.prover.tactics.limits.constants import Cases
from solvers.prover.tactics.limits.derivations import composed
from solvers.prover.tactics.limits.numerics import approximate_sum
from solvers.prover.tactics.limits.paths import paths
from solvers.prover.tactics.limits.series import series_of
from solvers.prover.tactics.limits.settling import Findings

_SIDES = "from above", "from below"


def _value(c: Term) -> str | None:
    size = samples.approximate(c, {})
    if not math.isfinite(size):
        return None
    return text(c) if c.op == "number" else f"about {size:.6g}"


def _course(findings: Findings, function: Term) -> str | None:
    if course := findings.course(function):
        value = course.value and _value(course.value)
        if not value and course.value and (series := series_of(build("limit", UPWARD, function))):
            size, error = approximate_sum(findings, series)
            value = f"about {size:.3g}" if error < abs(size) / 200 else None
        return f"tends to {value}" if value else course.words or None
    atom = build("limit", UPWARD, function)
    along = (findings.course(composed(function, path)) for path in paths(atom))
    ends = dict.fromkeys(
        _value(c.value) if c.value else c.words.removeprefix("tends to ") for c in along if c
    )
    if len(ends) > 1 and None not in ends:
        first, second, *_ = ends
        return f"oscillates: it tends to {first} along some points, and to {second} along others"
    return None


def _sentences(findings: Findings, subject: str, way: Term, function: Term) -> Iterator[str]:
    atoms = conjuncts(normal(make("grows", way, function)))
    said = [_course(findings, atom.args[1]) for atom in atoms]
    if len(set(said)) == 1 and said[0]:
        yield f"{subject} {said[0]}"
    elif len(set(said)) > 1:
        yield from (
            f"{side}, {subject} {each}" for side, each in zip(_SIDES, said, strict=True) if each
        )


def explained(findings: Findings, part: Term) -> list[str]:
    """For a limit or a comparison of orders, as it was written, at the counterexample's values."""
    if part.op not in ("limit", "converges", "tends_to", "grows", "big_o", "little_o"):
        return []
    way, f, *others = part.args
    if f.op != "lambda":
        return []
    if part.op in ("big_o", "little_o"):
        f = make("lambda", make("div", f.args[0], others[0].args[0]), data=f.data)
    if series_of(normal(make("limit", way, f))):
        subject = "the sum of the first n terms"
    else:
        name, sort = f.data[0]
        subject = text(instantiate(f, variable(name, sort)))
    with suppress(*FAILURES, Cases):
        return list(_sentences(findings, subject, way, f))
    return []
