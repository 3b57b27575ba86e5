"""Decide one typed statement, with no file and no hints, by a deadline."""

import re
import time
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from certificates.errors import InputError
from certificates.language.proofs import Claim, Lemma, Place
from certificates.language.statements import Statement
from certificates.language.terms import Term, is_natural, subterms
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from claims.commands.anticipating import Anticipating
from claims.commands.dispatch import Schedule, check_budget
from claims.commands.results import Result
from solvers.pool.runner import Pool
from solvers.prover.outcomes import Job, Lane

_ALGEBRAIC = frozenset(
    "number truth variable add sub mul div inv neg sqrt abs min max "
    "lt le gt ge eq ne and or not implies if checked".split()
)
_HIGH_DEGREE = 10
_SEARCH = "search", 0
_HEAD_START = 0.4
"""Most goals are decided this soon, and a second worker would only slow the first."""
_LEMMA_SHARE = 0.1
_OVERTIME = 1.0
"""How long past the deadline the lemmas of a finished proof may still be checked."""
_NOTE_ON_E = "e was read as a variable like any other; for Euler's number write exp(1), or exp(x)"


def _is_algebraic(term: Term) -> bool:
    """Whether z3 is likely to manage without the library, which takes longer to read than that."""
    if term.op == "pow":
        power = term.args[1].args[0] if term.args[1].op == "neg" else term.args[1]
        return is_natural(power) and power.data < _HIGH_DEGREE
    return term.op in _ALGEBRAIC


def _race(schedule: Schedule, job: Job, deadline: float) -> Hashable:
    """The tag of the lane that decides the job, or else of the one that tried to prove it."""
    proof = "proof", len(job.library)

    def start(tag: Hashable, lane: Lane) -> None:
        seconds = max(0.05, deadline - time.monotonic())
        schedule.attempt(tag, replace(job, lane=lane, seconds=seconds))

    def decides(tag: Hashable) -> bool:
        return schedule.outcome(tag).verdict != "unknown"

    start(proof, "proof")
    if schedule.wait(min(deadline, time.monotonic() + _HEAD_START)) and decides(proof):
        return proof
    if not schedule.has_ended(_SEARCH):
        start(_SEARCH, "search")
    while (tag := schedule.wait(deadline + _OVERTIME / 2)) is not None and not decides(tag):
        pass
    schedule.abandon(proof, _SEARCH)
    return tag or proof


def _decide(statement: Statement, pool: Pool, timeout: float, started: float) -> Result:
    catalogue = Catalogue()
    schedule = Anticipating(catalogue, pool, timeout + _OVERTIME)
    deadline = started + timeout
    attempts_end = deadline - _LEMMA_SHARE * timeout
    claim = Claim("goal", "claim", statement, Place("goal", 0))
    library: tuple[Lemma, ...] = ()
    if not all(map(_is_algebraic, subterms(*statement.terms))):
        library = catalogue.lemmas_for(claim.key)
        schedule.expect(statement, library, time.monotonic() + _HEAD_START)
    tag = _race(schedule, Job(claim, library), attempts_end)
    is_early = attempts_end - time.monotonic() > _HEAD_START
    if schedule.outcome(tag).verdict == "unknown" and not library and is_early:
        library = catalogue.lemmas_for(claim.key)
        tag = _race(schedule, Job(claim, library), attempts_end)
    schedule.finish(deadline + _OVERTIME)
    result = schedule.result(tag)
    if result.outcome.verdict == "unknown":
        notes = dict.fromkeys((*schedule.outcome(_SEARCH).notes, *result.notes))
        result = replace(result, notes=tuple(notes))
    if result.point:
        from claims.commands.repairs import repair

        job = Job(claim, library)
        result = replace(result, repair=repair(schedule, job, result.point, deadline))
    schedule.abandon_rest()
    return result


def _listed(items: object) -> list[Any]:
    """One formula or name may stand for a list of one."""
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def _names(variables: object) -> list[str]:
    return ",".join(map(str, _listed(variables))).replace(",", " ").split()


def _letters(typed: object) -> list[str]:
    """Split at commas, and at spaces that do not follow a command, as that of `\\hat x` does."""
    pattern = r"(?:\{[^}]*\}|\\?(?:hat|bar|tilde|math[a-z]+)\s+|[^,\s])+"
    return re.findall(pattern, ",".join(map(str, _listed(typed))))


@dataclass(frozen=True)
class Typed:
    """A statement as the caller gave it. A formula, name or file may stand for a list of one."""

    goal: object
    given: object = ()
    ints: object = ()
    nats: object = ()
    latex: bool = False
    random: object = ()
    events: object = ()
    vectors: object = ()
    matrices: object = ()
    macros: object = ()


def _read_latex(typed: Typed) -> tuple[Statement, list[str]]:
    from certificates.reading.latex.letter_kinds import Declared
    from certificates.reading.latex.macros import load_macros
    from certificates.reading.latex.whole_statements import read_latex

    goal, *given = formulas = [typed.goal, *_listed(typed.given)]
    if not all(isinstance(formula, str) for formula in formulas):
        raise InputError("with latex=True each formula is a string")
    kinds = typed.random, typed.events, typed.vectors, typed.matrices, typed.ints
    random, events, vectors, matrices, integers = map(_letters, kinds)
    declared = Declared(random, events, vectors, matrices, integers)
    macros = load_macros([Path(path) for path in _listed(typed.macros)])
    reading = read_latex(str(goal), list(map(str, given)), declared, macros, _letters(typed.nats))
    return reading.statement, list(reading.notes)


def _read_python(typed: Typed) -> tuple[Statement, list[str]]:
    goal, premises = typed.goal, _listed(typed.given)
    integers, notes = _names(typed.ints), list[str]()
    if _listed(typed.macros):
        raise InputError("macros are for formulas in LaTeX; add --latex, or latex=True")
    if any(isinstance(formula, bool) for formula in (goal, *premises)):
        raise InputError(
            "Python had already decided a formula, as it does for == between SymPy expressions; "
            "write sympy.Eq(a, b) or sympy.Ne(a, b), or pass the formula as text"
        )
    if not all(isinstance(formula, str) for formula in (goal, *premises)):
        from certificates.reading.from_sympy import as_typed

        spelt = as_typed(goal, premises)
        goal, premises, notes = spelt.goal, list(spelt.given), list(spelt.notes)
        integers += spelt.ints
    try:
        kinds = typed.nats, typed.random, typed.events, typed.vectors, typed.matrices
        return read_typed(str(goal), premises, integers, *map(_names, kinds)), notes
    except InputError as error:
        if any(re.search(r"\\[A-Za-z]|[_^]\{", str(formula)) for formula in (goal, *premises)):
            raise InputError(f"{error}\nFor LaTeX add --latex, or latex=True.") from None
        raise


def read(typed: Typed) -> tuple[Statement, list[str]]:
    """The statement, and notes on how it was read."""
    return _read_latex(typed) if typed.latex else _read_python(typed)


def prove(typed: Typed, timeout: float, pool: Pool, started: float) -> Result:
    """`started` is when the caller's clock began, by `time.monotonic`."""
    check_budget(timeout)
    statement, notes = read(typed)
    result = _decide(statement, pool, float(timeout), started)
    has_e = any(p.name == "e" for p in statement.parameters)
    if has_e and result.verdict != "proved" and not typed.latex:
        notes.append(_NOTE_ON_E)
    seconds = time.monotonic() - started
    return replace(result, notes=(*result.notes, *notes), seconds=seconds, shows_read=typed.latex)
