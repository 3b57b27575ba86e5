"""Screen one link at random points, and plan what is to be proved of it."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from certificates.reading.documents.definitions import defined_letter
from certificates.reading.documents.interpretation import COMPARISONS
from certificates.reading.documents.links import Link
from certificates.reading.documents.premises import Premise, carries_over, grouped
from certificates.reading.documents.readings import (
    AS_GOOD,
    IMPLIED,
    OTHER_READINGS,
    Reading,
    undecided_capitals,
)
from certificates.reading.documents.realness import complex_letters
from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.strictly import gains, strictly
from certificates.reading.documents.trees import letters, tree
from certificates.reading.documents.uses import MATRIX_ORDERS
from certificates.reading.latex.tree import Node
from solvers.scanning.edits import Edit
from solvers.scanning.needs import as_read, needed
from solvers.scanning.plans import Plan, Screening, reading_of
from solvers.scanning.random_points import Budget, Spent
from solvers.scanning.slips import repairs
from solvers.scanning.trials import Result, Trial, branches

_BROKEN = re.compile(
    "missing|never|closes nothing|does not close|error in TeX|at most|empty|left over"
)
_MOST_REPAIRS = 2
_VARIANTS = 3
_STEPS, _STEPS_TO_REPAIR = 500_000, 1_500_000


def _unread(link: Link) -> str:
    if link.problem:
        return link.problem
    if link.relation not in COMPARISONS | IMPLIED:
        return f"the relation {link.relation} is not one between numbers"
    for side in map(tree, (link.left, link.right)):
        if side.kind == "unread" and _BROKEN.search(side.text):
            return side.text
    return ""


def _unfoldings(trial: Trial) -> list[tuple[int, ...]]:
    """Sets of definitions to put in: each alone, and then the latest of every name together."""
    link, sides = trial.reading.link, trial.reading.sides
    usable = [at for at, fact in enumerate(link.facts) if fact.unfolds]
    if not usable or link.role == "constraint":
        return []
    causes = {word for name in trial.causes for word in re.findall(r"\w+", name)}
    causes |= trial.reading.unknowns.integers | {word.partition("_prime")[0] for word in causes}

    def put(at: int, nodes: Sequence[Node]) -> list[Node]:
        return [trial.reading.unfolded(node, link.facts[at]) for node in nodes]

    wanted = [at for at in usable if defined_letter(tree(link.facts[at].left)) in causes]
    direct = [at for at in wanted if put(at, sides) != list(sides)]
    together, nodes = list[int](), list(sides)
    for at in (*direct, *(at for at in usable if at not in direct)) if direct else ():
        if len(together) < 3 and (changed := put(at, nodes)) != nodes:
            together, nodes = [*together, at], changed
    first = tuple(at for at in together if at in direct)[:2]
    return list(
        dict.fromkeys(filter(None, [*((at,) for at in direct[:_VARIANTS]), first, tuple(together)]))
    )


def _plans(
    definitions: tuple[int, ...], trial: Trial, chosen: Sequence[Premise], edit: Edit | None = None
) -> list[Plan]:
    """With just the premises that screening called for, and then with the customary signs too."""
    keys = tuple(premise.key for premise in chosen)
    plan = Plan(definitions, keys, edit, other=trial.reading.other)
    is_geometric = (edit or trial.reading.link).relation != "=" and bool(trial.goal.vectors)
    signs = (sign.key for sign in trial.signs if not sign.is_guess)
    is_smooth = trial.goal.term.op == "eq" and not branches(trial.goal.term, "pow", "log")
    fuller = replace(plan, premises=keys if is_smooth else tuple(dict.fromkeys([*keys, *signs])))
    return list(dict.fromkeys([replace(plan, is_geometric=is_geometric), fuller]))


def _is_own(result: Result) -> bool:
    return bool(result.holds) and not any(premise.is_guess for premise in result.chosen)


def _other_reading(trial: Trial) -> tuple[Trial, Result] | None:
    """An ordinary reading, other than the first, under which the link holds."""
    link = trial.reading.link
    for other in OTHER_READINGS:
        reading = Reading(link, other)
        is_same = list(map(spelled, reading.sides)) == list(map(spelled, trial.reading.sides))
        is_moot = {"base": r"\log" not in link.latex, "numbers": not trial.reading.unknowns.words}
        if not is_moot.get(other.split()[0], is_same):
            again = Trial(reading, trial.sampler.budget)
            if (
                again.goal.term is not trial.goal.term
                and (result := again.settled(again.goal)).holds
            ):
                return again, result
    return None


def _is_rounded(trial: Trial) -> bool:
    """Whether an equation holds to the last digit of a decimal that is written in it."""
    link, sampler = trial.reading.link, trial.sampler
    digits = [len(found) for found in re.findall(r"\d\.(\d+)", link.right)]
    digits = digits or [len(found) for found in re.findall(r"\d\.(\d+)", link.left)]
    if link.relation != "=" or not digits or not trial.positive_points:
        return False
    cells = trial.positive_points[0]
    left, right = (sampler.value(side, cells) for side in trial.goal.term.args)
    if left is None or right is None:
        return False
    unit, is_exact = 10.0 ** -max(digits), abs(left - round(left, max(digits))) < 1e-12
    is_lone = "number" in (tree(link.left).kind, tree(link.right).kind)
    if is_lone and not (is_exact and abs(right - round(right, max(digits))) < 1e-12):
        return abs(left - right) < unit
    return not is_lone and abs(left - right) < 0.005 * abs(left)


def _refutable(trial: Trial) -> Plan | None:
    """Its hypotheses, if it has no opaque term, and no variable or the author's hypotheses."""
    link, free = trial.reading.link, trial.goal.term.free
    roles = trial.reading.unknowns.roles
    stated = sum(fact.source == "given" for fact in link.facts)
    if (free and (not stated or link.has_unread_given)) or link.role not in ("step", "claim"):
        return None
    given = [p for p in trial.premises if p.fact and p.fact.source == "given"]
    is_covered = not free or (
        len(given) == stated and any(p.formula.term.free & free for p in given)
    )
    if not is_covered or any(roles[v.name] not in ("letter", "product") for v in free):
        return None
    own = (p for p in trial.premises if p.fact and p.fact.source != "display" and free)
    return Plan((), tuple(premise.key for premise in own))


def _customary(link: Link) -> tuple[str, ...]:
    """The letters of a series or an integral that custom takes as positive."""
    used = letters(link.left) | letters(link.right)
    is_spoken = used & frozenset[str]().union(*(f.letters for f in link.facts if not f.defines))
    is_endless = r"\infty" in link.latex and not link.given
    return tuple(sorted(filter(link.uses.is_usually_positive, used - is_spoken))) * is_endless


def screened(link: Link) -> Screening:
    """The strict reading is tried last, but before a repair that may ignore a hypothesis."""
    found = _screened(link)
    if found.finding in ("context", "unknown") and (names := complex_letters(*link.parts)):
        return Screening(
            "context", found.read, reason=f"complex numbers are not read: {', '.join(names)}"
        )
    if found.finding not in ("context", "unknown") or found.refutes or link.role == "constraint":
        return found
    if any(plan.edit for plan in found.plans):
        is_wanted = link.has_unread_given and bool(strictly(link))
        return replace(found, plans=(Plan(other="strict"), *found.plans)) if is_wanted else found
    has_other_reading = found.finding == "context" and bool(found.reason)
    signs = found.plans[-1].premises if found.plans else ()
    is_wanted = gains(link) or any(plan.is_geometric for plan in found.plans)
    if is_wanted and not has_other_reading and strictly(link, signs):
        plans = dict.fromkeys([signs, signs or _customary(link)])
        strict = (Plan(premises=keys, other="strict") for keys in plans)
        return replace(found, plans=(*found.plans, *strict))
    return found


def _screened(link: Link) -> Screening:
    is_definition = link.role == "definition"
    if (problem := _unread(link)) or (is_definition and link.relation != "="):
        return Screening("definition") if is_definition else Screening("unread", reason=problem)
    trial = Trial(Reading(link), Budget(_STEPS))
    if link.relation in MATRIX_ORDERS and not trial.reading.compares_matrices:
        return Screening("unread", reason=f"the relation {link.relation} is read only of matrices")
    read = as_read(trial.reading)
    if is_definition:
        return Screening("definition", read)
    notes = tuple(grouped(trial.reading.notes))
    failing = Screening("context", read, needed(trial.reading), notes=notes)
    try:
        first = trial.tried(trial.goal, ())
    except Spent:
        first = Result(True)
    if first.holds is None:
        return replace(failing, finding="unknown", reason="no point was found where it has a value")
    return _holding((), trial, first, failing) if first.holds else _explained(trial, failing)


@contextmanager
def _within(budget: Budget, steps: int) -> Iterator[None]:
    """One stage, which ends quietly when its steps are spent."""
    budget.left = steps
    with suppress(Spent):
        yield


def _explained(trial: Trial, failing: Screening) -> Screening:
    """A link that fails for some values may hold by the paper's facts, or after a repair."""
    link, budget = trial.reading.link, trial.sampler.budget
    trials: dict[tuple[int, ...], Trial] = {(): trial}
    guess = None
    with _within(budget, _STEPS):
        trials |= {some: Trial(reading_of(link, some), budget) for some in _unfoldings(trial)}
        for some, again in trials.items() if link.role != "constraint" else ():
            result = again.settled(again.goal)
            if _is_own(result):
                return _holding(some, again, result, failing)
            guess = guess or (result if result.holds and not some else None)
    if link.relation in IMPLIED:
        return failing
    failing, is_tried = replace(failing, refutes=_refutable(trial)), budget.left >= 0
    with _within(budget, _STEPS):
        if _is_rounded(trial):
            return Screening("context", failing.read, reason="it holds as far as it is rounded")
        if guess and not failing.refutes:
            return replace(failing, needs=" and ".join(p.text for p in guess.chosen if p.is_guess))
        if found := _other_reading(trial):
            (again, result), other = found, found[0].reading.other
            failing = replace(failing, reason=f"it holds if {OTHER_READINGS[other]}", refutes=None)
            is_good = other in AS_GOOD and _is_own(result)
            return replace(failing, plans=_holding((), again, result, failing).plans * is_good)
    # An inequality is often true by a fact, so it is not suspected until all have been tried.
    is_tried = budget.left >= 0 and (is_tried or link.relation == "=")
    if is_tried and link.role in ("step", "claim", "solution"):
        return _repaired(trials, failing)
    return failing


def _repaired(trials: dict[tuple[int, ...], Trial], failing: Screening) -> Screening:
    plans, is_equation = list[Plan](), trials[()].reading.link.relation == "="
    with _within(trials[()].sampler.budget, _STEPS_TO_REPAIR * (1 + is_equation)):
        for some, trial in trials.items():
            if not plans and (not some or is_equation):
                for repair, chosen in itertools.islice(repairs(trial), _MOST_REPAIRS):
                    plans += _plans(some, trial, chosen, repair)
    if not plans or not (edit := plans[0].edit):
        return failing
    reason = f"it fails, and seems to hold after one edit, which was not proved: {edit.change}"
    return replace(failing, finding="unknown", reason=reason, plans=tuple(plans))


def _holding(
    definitions: tuple[int, ...], trial: Trial, result: Result, failing: Screening
) -> Screening:
    link = trial.reading.link
    if len(capitals := undecided_capitals(link)) > 1 and not trial.reading.other:
        again, commutes = Trial(reading_of(link, definitions, "matrices"), Budget(_STEPS)), None
        with suppress(Spent):
            commutes = again.settled(again.goal).holds
        if not commutes:
            return replace(failing, needs=f"{', '.join(capitals)} are numbers, or commute")
    if not carries_over(trial.reading, trial.goal):
        reason = "it holds over finite sets, and may not in the limit"
        return Screening("unknown", failing.read, reason=reason)
    return replace(
        failing,
        finding="unknown",
        reason="it held at every point tried, and no proof was found",
        plans=tuple(_plans(definitions, trial, result.chosen)),
    )
