"""Points at which a statement about limits fails or has no value.

The evaluator cannot decide a limit. Each point is first judged by expansions with no proofs, and
the kernel then proves the statement false there.
"""

import heapq
import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from certificates.instances.findings import examine
from certificates.kernel.awards import at_instance, undefined_at
from certificates.kernel.rules import KernelError, Theorem
from certificates.language.definedness import domain_condition
from certificates.language.normal import normal, value_at
from certificates.language.schemas import fill
from certificates.language.sorts import BOOL, INT, REAL, SEQUENCE, FunctionSort, Sort
from certificates.language.statements import Instance, Statement
from certificates.language.terms import (
    FALSE,
    TRUE,
    Term,
    abstract,
    conjunction,
    conjuncts,
    make,
    number,
    substitute,
    subterms,
    variable,
)
from solvers.prover import samples
from solvers.prover.goals import Effort, Goal, OutOfTime, Prover
from solvers.prover.shapes import LIMITING, replaced, suprema_in, visible
from solvers.prover.tactics.algebra.inference import FAILURES, Stuck, within
from solvers.prover.tactics.integrals.quadrature import estimated
from solvers.prover.tactics.limits import explanations
from solvers.prover.tactics.limits.constants import Cases
from solvers.prover.tactics.limits.numerics import summed
from solvers.prover.tactics.limits.settling import Findings
from solvers.prover.tactics.limits.suprema import likely_value
from solvers.prover.tactics.limits.tactic import findings_for
from solvers.search import find

_NUMBERS = [Fraction(n) for n in "1 2 0 1/2 -1 3 4 -1/2 -2 1/10 10 3/2 9/10".split()]
_FUNCTIONS = (
    "0, 1, n, 1/(abs(n) + 1), -1, n**2, (-1)**floor(n), -1/(abs(n) + 1), 2*n, n + 1, -n, "
    "1/(n**2 + 1), (-1)**floor(n)/sqrt(abs(n) + 1), 2"
).split(", ")
_SECONDS = 6.0
_MAY_NOT_EXIST = "limit", "supremum", "infimum", "integral"
_MOST_LOOKS, _MOST_POINTS, _MOST_DOUBTS = 2_000, 30, 4


@dataclass(frozen=True)
class Fault:
    values: Instance
    theorem: Theorem
    undefined: Term | None
    """The term that has no value, or None if the conclusion is false."""


def _choices(sort: Sort, written: Sequence[Fraction]) -> list[Term]:
    if sort in (INT, REAL):
        values = dict.fromkeys([*_NUMBERS[:6], *written, *_NUMBERS, *(v + 1 for v in written)])
        return [number(v) for v in values if sort is REAL or v.denominator == 1]
    if sort is BOOL:
        return [TRUE, FALSE]
    if isinstance(sort, FunctionSort) and sort.result is BOOL and len(sort.parameters) == 1:
        return [abstract([variable("x", sort.parameters[0])], TRUE)]
    if sort == SEQUENCE:
        return [make("sequence_of", f) for f in _choices(FunctionSort((INT,), REAL), ())]
    if (
        not isinstance(sort, FunctionSort)
        or sort.result is not REAL
        or sort.parameters not in ((INT,), (REAL,))
    ):
        return []
    n = variable("n" if sort.parameters == (INT,) else "x", sort.parameters[0])
    schemas = (each.replace("floor(n)", "n") if n.sort is INT else each for each in _FUNCTIONS)
    return [abstract([n], fill(schema, {"n": n})) for schema in schemas]


def _simplest_first(lists: Sequence[Sequence[Term]]) -> Iterator[list[Term]]:
    start = (0,) * len(lists)
    heap, seen = [(0, start)] if all(lists) else [], {start}
    while heap:
        cost, places = heapq.heappop(heap)
        yield [choices[i] for choices, i in zip(lists, places, strict=True)]
        for axis, choices in enumerate(lists):
            nearby = (*places[:axis], places[axis] + 1, *places[axis + 1 :])
            if nearby[axis] < len(choices) and nearby not in seen:
                seen.add(nearby)
                heapq.heappush(heap, (cost + 1, nearby))


def points(statement: Statement, deadline: float) -> Iterator[Instance]:
    """Simple values that break no hypothesis which the evaluator can decide."""
    parameters = statement.parameters
    plain = tuple(
        h
        for h in statement.hypotheses
        if not visible([normal(h.term)], *LIMITING, under_binders=True)
    )
    hypotheses = Statement(parameters, plain, ())
    written = sorted({t.data for t in subterms(*statement.terms) if t.op == "number"}, key=abs)[:8]
    met = 0
    for chosen in itertools.islice(
        _simplest_first([_choices(p.sort, written) for p in parameters]), _MOST_LOOKS
    ):
        values = {p.name: value for p, value in zip(parameters, chosen, strict=True)}
        if examine(hypotheses, values, fuel=5_000).outcome in ("holds", "undecided"):
            met += 1
            yield values
    if not met and (found := find(hypotheses, "satisfied", 0, deadline).instance) is not None:
        yield found


def _verdict(prover: Prover, formula: Term) -> bool | None:
    """What expansions and floating point make of a closed formula."""
    findings = findings_for(prover, Goal(TRUE))
    try:
        rest, _ = findings.simplified(formula, Effort.GLANCE)
    except (*FAILURES, Cases, KernelError):
        return False
    for each in visible([rest], "supremum"):
        rest = replaced(rest, each, likely_value(findings, each) or each)
    if (rest := estimated(summed(findings, rest))).op == "truth":
        return bool(rest.data)
    verdicts = [verdict for part in conjuncts(rest) for verdict in _spot_checks(part)]
    return False if 0 in verdicts else True if set(verdicts) == {1} else None


def example(statement: Statement, prover: Prover) -> tuple[Instance, Theorem] | None:
    """An instance of the hypotheses, with its proof."""

    def search() -> tuple[Instance, Theorem]:
        for values in points(statement, prover.deadline):
            formula = normal(at_instance(statement, values, refuting=False))
            if _verdict(prover, formula) is not False and (
                met := prover.prove(Goal(formula), Effort.SIDE)
            ):
                return values, met
        raise Stuck

    return within(prover, _SECONDS / 8, search)


def fault(statement: Statement, prover: Prover, examples: Sequence[Instance] = ()) -> Fault | None:
    return within(prover, _SECONDS, lambda: _fault(statement, prover, examples))


def _fault(statement: Statement, prover: Prover, examples: Sequence[Instance]) -> Fault | None:
    doubts = 0
    tried = itertools.chain(examples, points(statement, prover.deadline))
    most = _MOST_POINTS * (8 if any(p.sort not in (INT, REAL) for p in statement.parameters) else 1)
    for values in itertools.islice(tried, most):
        prover.seconds_left()
        suprema = suprema_in([normal(_at(statement, values))])
        are_finite = _is_finite(findings_for(prover, Goal(TRUE)), *suprema)
        for is_false in (True, False) if are_finite else (False, True):
            formula = normal(
                at_instance(statement, values, True)
                if is_false
                else undefined_at(statement, values)
            )
            verdict = _verdict(prover, formula)
            if verdict is None and suprema and are_finite and not is_false:
                continue
            doubts += verdict is None
            if verdict is False or (verdict is None and doubts > _MOST_DOUBTS):
                continue
            if theorem := prover.prove(Goal(formula, hints=suprema), Effort.STEP):
                return Fault(
                    values, theorem, None if is_false else _undefined(statement, prover, values)
                )
    return None


def _parts(statement: Statement, values: Instance, *formulas: Term) -> Iterator[tuple[Term, Term]]:
    """Each part as it is written, and at the values."""
    chosen = {p: values[p.name] for p in statement.parameters}
    parts = (part for part in subterms(*formulas) if not part.loose and part.free <= chosen.keys())
    return ((part, substitute(part, chosen)) for part in parts)


def reasons(
    statement: Statement, prover: Prover, values: Instance, *formulas: Term
) -> tuple[str, ...]:
    """What the limits in these formulas do at the values."""

    def sentences() -> tuple[str, ...]:
        findings, parts = findings_for(prover, Goal(TRUE)), _parts(statement, values, *formulas)
        return tuple(
            dict.fromkeys(s for _, part in parts for s in explanations.explained(findings, part))
        )

    with suppress(OutOfTime):
        return within(prover, _SECONDS / 8, sentences) or ()
    return ()


def _undefined(statement: Statement, prover: Prover, values: Instance) -> Term:
    findings = findings_for(prover, Goal(TRUE))
    for part, there in _parts(statement, values, *statement.conclusions, statement.premise):
        if part.op in ("supremum", "infimum") and not _is_finite(findings, there):
            return part
        if part.op in _MAY_NOT_EXIST and _verdict(prover, normal(domain_condition(there))) is False:
            return part
    return statement.conclusion


def _at(statement: Statement, values: Instance) -> Term:
    whole = conjunction([statement.premise, *statement.conclusions])
    return substitute(whole, {p: values[p.name] for p in statement.parameters})


def _is_finite(findings: Findings, *terms: Term) -> bool:
    """Whether each supremum in them looks so."""
    return all(likely_value(findings, each) for each in suprema_in(map(normal, terms)))


def _spot_checks(formula: Term) -> Iterator[float]:
    """Its truth in floating point, at a few values of what it says something of all of."""
    if formula.op == "all" and (sort := formula.args[0].data) in (INT, REAL):
        for value in (*_choices(sort, ()), number(200)):
            yield from _spot_checks(value_at(formula.args[1], value))
    else:
        yield samples.approximate(formula, {})
