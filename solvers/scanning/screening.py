"""Screen one link at random points, and plan what is to be proved of it."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from certificates.language.normal import normal
from certificates.language.terms import ZERO, Term, make, subterms
from certificates.reading.documents.facts import Fact, letters, tree
from certificates.reading.documents.interpretation import COMPARISONS
from certificates.reading.documents.links import Link
from certificates.reading.documents.premises import Premise, carries_over
from certificates.reading.documents.readings import OTHER_READINGS, Reading, undecided_capitals
from certificates.reading.documents.unknowns import shown
from certificates.reading.documents.uses import head
from certificates.reading.latex.tree import walk
from solvers.prover import monomials
from solvers.scanning.edits import Edit
from solvers.scanning.slips import repairs
from solvers.scanning.trials import Result, Trial

_BROKEN = re.compile("missing|never|closes nothing|does not close|error in TeX|at most|empty|left over")
_MOST_REPAIRS = 2
_VARIANTS = 6


@dataclass(frozen=True)
class Plan:
    """What to prove: the link, or else its repair, from these of its facts and signs."""

    definitions: tuple[int, ...] = ()
    premises: tuple[str, ...] = ()
    edit: Edit | None = None
    is_geometric: bool = False


@dataclass(frozen=True)
class Screening:
    finding: str
    """What the link is, unless one of the plans is proved."""
    read: str = ""
    needs: str = ""
    reason: str = ""
    plans: tuple[Plan, ...] = ()
    refutes: Plan | None = None
    """The author's own hypotheses, if it is false under them."""


def reading_of(link: Link, definitions: Sequence[int], other: str = "") -> Reading:
    return Reading(link, other, [link.facts[at] for at in definitions])


def _unread(link: Link) -> str:
    if link.problem:
        return link.problem
    if link.relation not in COMPARISONS:
        return f"the relation {link.relation} is not one between numbers"
    for side in map(tree, (link.left, link.right)):
        if side.kind == "unread" and _BROKEN.search(side.text):
            return side.text
    return ""


def _unfoldings(link: Link, is_near: bool = False) -> Iterator[tuple[int, ...]]:
    """Sets of definitions to put in: each alone, and then the latest of every name together."""
    own = letters(link.left) | letters(link.right)
    usable = [at for at, fact in enumerate(link.facts) if fact.defines and (fact.is_near or not is_near)]

    def changes(chosen: tuple[int, ...]) -> bool:
        before, after = (reading_of(link, some).sides for some in (chosen[:-1], chosen))
        return _shapes(before) != _shapes(after)

    direct = [at for at in usable if head(tree(link.facts[at].left)).text in own and changes((at,))]
    together: tuple[int, ...] = ()
    for at in (*direct, *(at for at in usable if at not in direct)) if direct else ():
        if len(together) < 4 and changes((*together, at)):
            together += (at,)
    first = tuple(at for at in together if at in direct)
    found = [*((at,) for at in direct[:_VARIANTS]), first, together]
    return iter(dict.fromkeys(filter(None, found)))


def _shapes(sides: Sequence[object]) -> list[object]:
    return [[(node.kind, node.text) for node in walk(side)] for side in sides]  # type: ignore[arg-type]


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


def _plans(definitions: tuple[int, ...], trial: Trial, chosen: Sequence[Premise], edit: Edit | None = None) -> Iterator[Plan]:
    plan = Plan(definitions, tuple(premise.key for premise in chosen), edit)
    yield plan
    if (edit or trial.reading.link).relation != "=" and trial.goal.vectors:
        yield replace(plan, is_geometric=True)


def _is_own(result: Result) -> bool:
    return bool(result.holds) and not any(premise.is_guess for premise in result.chosen)


def _other_reading(link: Link, trial: Trial) -> str:
    """An ordinary reading, other than the first, under which the link holds."""
    for other, words in OTHER_READINGS.items():
        again = Trial(Reading(link, other))
        if again.goal.term is not trial.goal.term and again.settled(again.goal).holds:
            return words
    return ""


def _refutable(trial: Trial) -> Plan | None:
    """The hypotheses that the author gave, if the link has no opaque term and they are its own."""
    link, free = trial.reading.link, trial.goal.term.free
    roles = trial.reading.unknowns.roles
    given = [p for p in trial.premises if p.key.startswith("fact") and link.facts[int(p.key[5:])].source == "given"]
    unread = sum(fact.source == "given" for fact in link.facts) - len(given)
    is_covered = not free or (not unread and any(p.formula.term.free & free for p in given))
    is_plain = all(roles[v.name] in ("letter", "product") for v in free)
    if not (is_covered and is_plain and link.role in ("step", "claim")):
        return None
    keys = [p.key for p in trial.premises if p.key.startswith("fact") and free]
    return Plan((), tuple(keys))


def screened(link: Link) -> Screening:
    if link.role == "definition" and link.relation != "=":
        return Screening("definition")
    if problem := _unread(link):
        return Screening("definition") if link.role == "definition" else Screening("unread", reason=problem)
    trial = Trial(Reading(link))
    roles = trial.reading.unknowns.roles
    read = shown(trial.goal.term, roles)
    if link.role == "definition":
        return Screening("definition", read)
    first = trial.settled(trial.goal)
    if first.holds is None:
        return Screening("unknown", read, reason="no point was found at which it has a value")
    unfolded = ((some, Trial(reading_of(link, some))) for some in _unfoldings(link))
    results = ((some, again, again.settled(again.goal)) for some, again in unfolded)
    guess = None
    for some, again, result in itertools.chain([((), trial, first)], results):
        if _is_own(result):
            return _holding(link, some, again, result, read)
        guess = guess or (result if result.holds else None)
    needs = shown(residue(trial.goal.term), roles)
    refutes = _refutable(trial)
    if guess and not refutes:
        return Screening("context", read, " and ".join(premise.text for premise in guess.chosen))
    if other := _other_reading(link, trial):
        return Screening("context", read, needs, f"it holds if {other}")
    plans: list[Plan] = []
    if link.role in ("step", "claim"):
        for some in ((), *(_unfoldings(link, is_near=True) if link.relation == "=" else ())):
            again = Trial(reading_of(link, some)) if some else trial
            for edit, chosen in itertools.islice(repairs(again), _MOST_REPAIRS):
                plans += _plans(some, again, chosen, edit)
            if plans:
                break
    return Screening("context", read, needs, plans=tuple(plans), refutes=refutes)


def _holding(link: Link, definitions: tuple[int, ...], trial: Trial, result: Result, read: str) -> Screening:
    capitals = undecided_capitals(link)
    if len(capitals) > 1:
        again = Trial(reading_of(link, definitions, "matrices"))
        if again.settled(again.goal).holds is False:
            needs = f"{', '.join(capitals)} are numbers, or commute"
            return Screening("context", read, needs)
    if not carries_over(trial.reading, trial.goal):
        return Screening("unknown", read, reason="it holds over finite sets, and may not in the limit")
    plans = tuple(_plans(definitions, trial, result.chosen))
    return Screening("unknown", read, reason="it held at every point tried, and no proof was found", plans=plans)
