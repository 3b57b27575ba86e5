"""Screen one link at random points, and plan what is to be proved of it."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from certificates.language.normal import normal
from certificates.language.terms import ZERO, Term, make
from certificates.reading.documents.facts import tree
from certificates.reading.documents.interpretation import COMPARISONS
from certificates.reading.documents.links import Link
from certificates.reading.documents.premises import Premise, carries_over
from certificates.reading.documents.readings import OTHER_READINGS, Reading, undecided_capitals
from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.unknowns import shown
from certificates.reading.documents.uses import head
from certificates.reading.latex.tree import Node
from solvers.prover import monomials
from solvers.scanning.edits import Edit
from solvers.scanning.plans import Plan, Screening, reading_of
from solvers.scanning.points import Budget, Spent
from solvers.scanning.slips import repairs
from solvers.scanning.trials import Result, Trial

_BROKEN = re.compile(
    "missing|never|closes nothing|does not close|error in TeX|at most|empty|left over"
)
_MOST_REPAIRS = 1
_VARIANTS = 3
_STEPS, _STEPS_TO_REPAIR = 500_000, 2_000_000


def _unread(link: Link) -> str:
    if link.problem:
        return link.problem
    if link.relation not in COMPARISONS:
        return f"the relation {link.relation} is not one between numbers"
    for side in map(tree, (link.left, link.right)):
        if side.kind == "unread" and _BROKEN.search(side.text):
            return side.text
    return ""


def _unfoldings(trial: Trial) -> list[tuple[int, ...]]:
    """Sets of definitions to put in: each alone, and then the latest of every name together."""
    link, sides = trial.reading.link, trial.reading.sides
    usable = [at for at, fact in enumerate(link.facts) if fact.defines]
    if not usable or link.role == "constraint":
        return []
    causes = {word for name in trial.causes for word in re.findall(r"\w+", name)}
    causes |= trial.reading.unknowns.integers

    def put(at: int, nodes: Sequence[Node]) -> list[Node]:
        return [trial.reading.unfolded(node, link.facts[at]) for node in nodes]

    wanted = [at for at in usable if head(tree(link.facts[at].left)).text in causes]
    direct = [at for at in wanted if put(at, sides) != list(sides)]
    together, nodes = list[int](), list(sides)
    for at in (*direct, *(at for at in usable if at not in direct)) if direct else ():
        if len(together) < 3 and (changed := put(at, nodes)) != nodes:
            together, nodes = [*together, at], changed
    first = tuple(at for at in together if at in direct)[:2]
    return list(
        dict.fromkeys(filter(None, [*((at,) for at in direct[:_VARIANTS]), first, tuple(together)]))
    )


def _summands(term: Term, sign: int) -> Iterator[tuple[int, Term]]:
    match term.op, term.args:
        case (("add" | "sub"), (a, b)):
            yield from _summands(a, sign)
            yield from _summands(b, sign if term.op == "add" else -sign)
        case "neg", (a,):
            yield from _summands(a, -sign)
        case _:
            yield sign, term


def _total(signed: Sequence[tuple[int, Term]]) -> Term:
    total = ZERO
    for sign, term in signed:
        first = term if sign > 0 else make("neg", term)
        total = first if total is ZERO else make("add" if sign > 0 else "sub", total, term)
    return total


def residue(comparison: Term) -> Term:
    """The comparison without what its sides share."""
    left, right = (list(_summands(side, 1)) for side in comparison.args)
    for sign, term in list(left):
        same = (pair for pair in right if pair[0] == sign and normal(pair[1]) is normal(term))
        if pair := next(same, None):
            left.remove((sign, term))
            right.remove(pair)
    plain = make(comparison.op, _total(left), _total(right))
    try:
        gap = monomials.minus(*(monomials.expand(normal(side)) for side in plain.args))
    except monomials.TooLarge:
        return plain
    sides = ({m: sign * c for m, c in gap.items() if sign * c > 0} for sign in (1, -1))
    expanded = make(comparison.op, *map(monomials.as_term, sides))
    return min(plain, expanded, key=lambda term: len(str(term)))


def _plans(
    definitions: tuple[int, ...], trial: Trial, chosen: Sequence[Premise], edit: Edit | None = None
) -> Iterator[Plan]:
    plan = Plan(definitions, tuple(premise.key for premise in chosen), edit)
    yield plan
    if (edit or trial.reading.link).relation != "=" and trial.goal.vectors:
        yield replace(plan, is_geometric=True)


def _is_own(result: Result) -> bool:
    return bool(result.holds) and not any(premise.is_guess for premise in result.chosen)


def _other_reading(trial: Trial) -> str:
    """An ordinary reading, other than the first, under which the link holds."""
    link = trial.reading.link
    for other, words in OTHER_READINGS.items():
        reading = Reading(link, other)
        is_same = list(map(spelled, reading.sides)) == list(map(spelled, trial.reading.sides))
        is_moot = {"base 2": r"\log" not in link.latex, "numbers": not trial.reading.unknowns.words}
        if not is_moot.get(other, is_same):
            again = Trial(reading, trial.sampler.budget)
            if again.goal.term is not trial.goal.term and again.settled(again.goal).holds:
                return words
    return ""


def _refutable(trial: Trial) -> Plan | None:
    """All its facts, if the link has no opaque term, and no variable or the author's hypotheses."""
    link, free = trial.reading.link, trial.goal.term.free
    roles = trial.reading.unknowns.roles
    stated = sum(fact.source == "given" for fact in link.facts)
    if (free and not stated) or link.role not in ("step", "claim"):
        return None
    given = [p for p in trial.premises if p.fact and p.fact.source == "given"]
    is_covered = not free or (
        len(given) == stated and any(p.formula.term.free & free for p in given)
    )
    if not is_covered or any(roles[v.name] not in ("letter", "product") for v in free):
        return None
    return Plan((), tuple(p.key for p in trial.premises if p.fact and free))


def screened(link: Link) -> Screening:
    if link.role == "definition" and link.relation != "=":
        return Screening("definition")
    if problem := _unread(link):
        return (
            Screening("definition")
            if link.role == "definition"
            else Screening("unread", reason=problem)
        )
    trial = Trial(Reading(link), Budget(_STEPS))
    read = shown(trial.goal.term, trial.reading.unknowns.roles)
    if link.role == "definition":
        return Screening("definition", read)
    try:
        first = trial.tried(trial.goal, ())
    except Spent:
        return Screening("unknown", read, reason="it is too large to try")
    if first.holds is None:
        return Screening("unknown", read, reason="no point was found at which it has a value")
    trial.sampler.budget.left = _STEPS
    if first.holds:
        return _holding((), trial, first, read)
    failing = Screening(
        "context", read, shown(residue(trial.goal.term), trial.reading.unknowns.roles)
    )
    try:
        return _explained(trial, failing)
    except Spent:
        return failing


def _explained(trial: Trial, failing: Screening) -> Screening:
    """A link that fails for some values may hold by the paper's facts, or after a repair."""
    link, budget = trial.reading.link, trial.sampler.budget
    trials = {(): trial} | {
        some: Trial(reading_of(link, some), budget) for some in _unfoldings(trial)
    }
    guess = None
    for some, again in trials.items() if link.role != "constraint" else ():
        result = again.settled(again.goal)
        if _is_own(result):
            return _holding(some, again, result, failing.read)
        guess = guess or (result if result.holds and not some else None)
    failing = replace(failing, refutes=_refutable(trial))
    if guess and not failing.refutes:
        return replace(failing, needs=" and ".join(p.text for p in guess.chosen if p.is_guess))
    if other := _other_reading(trial):
        return replace(failing, reason=f"it holds if {other}", refutes=None)
    budget.left, plans = _STEPS_TO_REPAIR, list[Plan]()
    with suppress(Spent):
        for some, again in trials.items() if link.role in ("step", "claim") else ():
            if not plans and (not some or link.relation == "="):
                for edit, chosen in itertools.islice(repairs(again), _MOST_REPAIRS):
                    plans += _plans(some, again, chosen, edit)
    return replace(failing, plans=tuple(plans))


def _holding(definitions: tuple[int, ...], trial: Trial, result: Result, read: str) -> Screening:
    link = trial.reading.link
    if len(capitals := undecided_capitals(link)) > 1:
        again = Trial(reading_of(link, definitions, "matrices"), Budget(_STEPS))
        commutes = None
        with suppress(Spent):
            commutes = again.settled(again.goal).holds
        if not commutes:
            return Screening("context", read, f"{', '.join(capitals)} are numbers, or commute")
    if not carries_over(trial.reading, trial.goal):
        return Screening(
            "unknown", read, reason="it holds over finite sets, and may not in the limit"
        )
    plans = tuple(_plans(definitions, trial, result.chosen))
    return Screening(
        "unknown", read, reason="it held at every point tried, and no proof was found", plans=plans
    )
