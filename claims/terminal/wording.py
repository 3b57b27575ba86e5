"""Results in words, for the terminal and for notebooks."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from certificates.instances.findings import examine
from certificates.instances.values import Json, encode_instance, measure, quantities
from certificates.language.sorts import Scalar
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, conjuncts
from certificates.printing.printer import RELATIONS
from claims.commands.distributions import readable
from claims.commands.results import PARENT_FUEL, Result, words
from claims.marks import Mark
from solvers.prover.outcomes import Stuck

WIDTH = 100
_LONGEST = 200
_MOST_ROWS = 24
_MOST_KNOWN = 12


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def indented(lines: Iterable[str], by: int = 2) -> list[str]:
    return [" " * by + line if line else "" for part in lines for line in part.split("\n")]


def wrapped(line: str, width: int = WIDTH, hang: int = 2) -> list[str]:
    """The line broken at spaces. What runs over is indented by `hang` more."""
    margin = " " * (len(line) - len(line.lstrip(" ")) + hang)
    return textwrap.wrap(
        line, width, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False
    ) or [""]


def columns(rows: Sequence[Sequence[str]], right: bool = False) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pad = str.rjust if right else str.ljust
    return ["  ".join(map(pad, row, widths)).rstrip() for row in rows]


def _brief(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:120]} ... {text[-40:]}"


def _inline(value: Json) -> str:
    match value:
        case list():
            return _brief(f"[{', '.join(map(_inline, value))}]")
        case dict():
            return f"({', '.join(f'{name}={_inline(v)}' for name, v in value.items())})"
    decimal, enclosed, _ = value.partition(" +/- ")
    return f"{decimal}..." if enclosed and "E" not in decimal else _brief(value)


def _is_matrix(value: Json) -> bool:
    rows = value if isinstance(value, list) else []
    return any(isinstance(row, list) and row for row in rows)


def _assignments(values: Mapping[str, Json]) -> str:
    return ", ".join(f"{name} = {_inline(value)}" for name, value in values.items())


def laid_out(values: Mapping[str, Json]) -> Iterator[str]:
    """A line for each value, and rows and columns for a table."""
    for name, value in values.items():
        if isinstance(value, dict):
            yield from laid_out({f"{name}.{field}": inner for field, inner in value.items()})
        elif _is_matrix(value):
            rows = [list(map(_inline, row[:_MOST_ROWS])) for row in list(value)[:_MOST_ROWS]]
            yield f"{name} ="
            yield from indented(columns(rows, right=True), 4)
            height, width = len(value), len(list(value)[0])
            if max(height, width) > _MOST_ROWS:
                yield f"    (the corner of {counted(height, 'row')} and {counted(width, 'column')})"
        else:
            yield f"{name} = {_inline(value)}"


def at_point(lead: str, statement: Statement, point: Instance) -> Iterator[str]:
    """An instance, and the statement's named quantities there."""
    values = readable(statement, point)
    scalars = {v.name for v in statement.parameters if isinstance(v.sort, Scalar)}
    simple = {name: value for name, value in values.items() if name in scalars}
    if values:
        yield f"{lead} {_assignments(simple)}".rstrip()
    yield from indented(laid_out({n: v for n, v in values.items() if n not in simple}))
    yield from indented(laid_out(quantities(statement, point)))


def _false_parts(statement: Statement, point: Instance) -> Iterator[str]:
    for part in (p for conclusion in statement.conclusions for p in conjuncts(conclusion)):
        alone = Statement(statement.parameters, (), (part,))
        if not statement.witnesses and examine(alone, point, PARENT_FUEL).outcome == "fails":
            yield f"false: {_brief(str(part))}"
            yield from _sides(part, point)


def _sides(part: Term, point: Instance) -> Iterator[str]:
    if part.op in RELATIONS:
        left, right = (measure(side, point, PARENT_FUEL) for side in part.args)
        if left is not None and right is not None:
            read = f"{_inline(left)} {RELATIONS[part.op]} {_inline(right)}"
            if read != str(part):
                yield f"  that is, {read}"


def _stuck(name: str, stuck: Stuck) -> Iterator[str]:
    yield f"{stuck.place}  {name}: {stuck.problem}" if stuck.place.line else stuck.problem
    if stuck.line and stuck.place.line:
        yield f"    {stuck.line.strip()}"
    if stuck.goal and stuck.goal not in stuck.line:
        yield f"  goal     {stuck.goal}"
    for number, fact in enumerate(stuck.known[:_MOST_KNOWN]):
        yield f"  {'' if number else 'known':<8} {_brief(fact)}"
    if len(stuck.known) > _MOST_KNOWN:
        yield f"           and {len(stuck.known) - _MOST_KNOWN} more"
    if stuck.fails_at:
        yield f"  fails at {_assignments(encode_instance(stuck.fails_at))}"
    for number, lemma in enumerate(stuck.lemmas):
        yield f"  {'' if number else 'similar':<8} {_brief(lemma)}"


def assumed_finite(statement: Statement | None) -> Iterator[str]:
    if statement and any(hypothesis.is_implicit for hypothesis in statement.hypotheses):
        yield "each expectation written in it is assumed finite"


def grounds(result: Result) -> Iterator[str]:
    """Why the verdict is what it is."""
    outcome, statement = result.outcome, result.claim.statement
    if result.claim.kind == "cited" and result.claim.reason:
        yield f"not checked here: {result.claim.reason}"
    if statement is None:
        return
    match result.verdict:
        case "refuted" if result.point is not None:
            yield from at_point("fails at", statement, result.point)
            yield from _false_parts(statement, result.point)
        case "ill-defined":
            yield f"{result.undefined or 'a term'} has no value"
            yield from at_point("at", statement, result.point or {})
        case "vacuous":
            yield "these hypotheses cannot all hold:"
            named = [h for h in statement.hypotheses if h.name in outcome.contradictory]
            yield from (f"  {h.name}: {h.term}" for h in named or statement.hypotheses)
        case "tested":
            yield f"holds on {counted(len(result.claim.examples) or 1, 'stated instance')}"
    yield from result.method
    if result.verdict in ("proved", "conditional") and not result.method:
        steps = counted(len(result.claim.proof), "step")
        how = f"by its proof of {steps}" if result.claim.proof else "automatically"
        yield f"{how}, with {', '.join(result.uses)}" if result.uses else how
    if result.citations:
        yield f"rests on the cited {', '.join(result.citations)}"
    if result.verdict in ("proved", "conditional"):
        yield from assumed_finite(statement)
    if result.verdict in ("proved", "conditional") and not all(
        h.is_implicit for h in statement.hypotheses
    ):
        if outcome.example is None:
            yield "no instance of the hypotheses is known"
        elif outcome.example:
            yield _brief(f"the hypotheses hold at {_assignments(encode_instance(outcome.example))}")
    if result.repair:
        yield f"it is proved if also {result.repair}"
    for values, why in result.wrong_instances:
        yield _brief(f"the file offers {_assignments(encode_instance(values))}, where {why}")
    yield from result.notes


def with_steps(result: Result) -> Iterator[str]:
    """The grounds, and then each step that does not follow."""
    yield from grounds(result)
    for stuck in result.outcome.stuck:
        yield from _stuck(result.id, stuck)


def marked(mark: Mark) -> str:
    asides = {
        "step": "It is a step of the source's proof.",
        "superseded": f"{mark.superseded_by} gives the result in full.",
        "restatement": f"It restates {mark.restates}, and is not counted again.",
    }
    return " ".join(filter(None, [f"{mark.mark}.", mark.how, asides.get(mark.role)]))


def headline(result: Result) -> str:
    return f"{result.id}: {result.verdict}" + ("" if result.ok else f", {result.surprise}")


@words.register
def account(result: Result) -> str:
    """The verdict, its grounds, and each step that does not follow."""
    claim = result.claim
    head: str = result.verdict
    if claim.place.line:
        head = f"{claim.place}  {headline(result)}"
    lines = [head, *indented(grounds(result))]
    if result.shows_read:
        lines[1:1] = ["  read as", *indented([result.read], 4)]
    for stuck in result.outcome.stuck:
        lines += indented(_stuck(claim.id, stuck), 0 if claim.place.line else 2)
    return "\n".join(lines)
