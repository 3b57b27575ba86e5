"""Find out which hypotheses a claim needs, by deciding it again without them."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from certificates.errors import InputError
from certificates.instances.findings import examine
from certificates.language.proofs import Claim
from certificates.language.sorts import Scalar
from certificates.language.statements import Hypothesis, Statement
from certificates.language.terms import conjunction
from certificates.reading.source import suggestion
from claims.catalogue import Catalogue, Target, is_path
from claims.commands.dispatch import CLAIM_SECONDS, Progress, Schedule, check_budget
from claims.commands.results import (
    AS_EXPECTED,
    PARENT_FUEL,
    UNDECIDED,
    Displayed,
    Result,
    Values,
    as_json,
    worst,
)
from solvers.pool.runner import Pool
from solvers.prover.outcomes import Job, Outcome

HYPOTHESIS_SECONDS = 10.0

Need = Literal["needed", "redundant", "unknown"]
_NEEDS: dict[str, Need] = {
    "refuted": "needed",
    "ill-defined": "needed",
    "proved": "redundant",
    "conditional": "redundant",
}


@dataclass(frozen=True, eq=False)
class Dropped:
    """One hypothesis, and the result of the claim without it."""

    name: str
    statement: str
    together: tuple[str, ...]
    """Every hypothesis that was dropped at the same time, this one included."""
    without: Result

    @property
    def verdict(self) -> Need:
        return _NEEDS.get(self.without.verdict, "unknown")

    @property
    def counterexample(self) -> Values | None:
        return self.without.counterexample

    def as_json(self) -> dict[str, object]:
        whole = self.without.as_json()
        return {
            "name": self.name,
            "statement": self.statement,
            "verdict": self.verdict,
            "counterexample": as_json(self.without.point),
            "together": list(self.together),
            "without": self.without.verdict,
            "shown_by": self.without.id if self.without.claim.drops else None,
            **{key: whole[key] for key in ("undefined", "citations", "notes")},
        }


@dataclass(frozen=True, repr=False, eq=False)
class Drop(Displayed):
    """What one claim needs. `drop["name"]` is the finding on one hypothesis."""

    original: Result
    hypotheses: tuple[Dropped, ...]

    @property
    def id(self) -> str:
        return self.original.id

    @property
    def status(self) -> int:
        is_open = any(dropped.verdict == "unknown" for dropped in self.hypotheses)
        return worst([self.original.status, UNDECIDED if is_open else AS_EXPECTED])

    def __getitem__(self, name: str) -> Dropped:
        return {dropped.name: dropped for dropped in self.hypotheses}[name]

    def __iter__(self) -> Iterator[Dropped]:
        return iter(self.hypotheses)

    def as_json(self) -> dict[str, object]:
        hypotheses = [dropped.as_json() for dropped in self.hypotheses]
        return {"id": self.id, "verdict": self.original.verdict, "hypotheses": hypotheses}

    def __repr__(self) -> str:
        return f"Drop({self.id!r}, { {d.name: d.verdict for d in self.hypotheses} })"


@dataclass(frozen=True, repr=False, eq=False)
class Drops(Displayed):
    """The findings of `drop all`."""

    claims: tuple[Drop, ...]

    @property
    def status(self) -> int:
        return worst(drop.status for drop in self.claims)

    @property
    def counts(self) -> dict[str, int]:
        found = [dropped.verdict for drop in self.claims for dropped in drop.hypotheses]
        return {need: found.count(need) for need in ("needed", "redundant", "unknown")}

    def as_json(self) -> dict[str, object]:
        return {"counts": self.counts, "claims": [drop.as_json() for drop in self.claims]}

    def __repr__(self) -> str:
        return f"Drops(counts={self.counts})"


@dataclass(frozen=True, eq=False)
class _Question:
    claim: Claim
    statement: Statement
    """What is left of the claim's statement."""
    dropped: tuple[Hypothesis, ...]


def _questions(claim: Claim, names: Sequence[str]) -> list[_Question]:
    if claim.statement is None:
        raise InputError(f"{claim.id} is cited prose, and has no hypotheses to drop")
    if claim.kind == "refuted":
        raise InputError(f"{claim.id} is false with all its hypotheses; drop from a true claim")
    known = {h.name: h for h in claim.statement.hypotheses if not h.is_implicit}
    for name in (name for name in names if name not in known):
        hint = suggestion(name, known) or f"; it has {', '.join(known) or 'none'}"
        raise InputError(f"{claim.id} has no hypothesis {name}{hint}")
    groups = [list(dict.fromkeys(names))] if names else [[name] for name in known]
    return [
        _Question(claim, claim.statement.without(group), tuple(known[name] for name in group))
        for group in groups
    ]


def _attempts(question: _Question, schedule: Schedule, seconds: float) -> list[Claim | Job]:
    """What to try in turn: a written refutation, a search, the claim's own proof, and no proof."""
    claim, statement, catalogue = question.claim, question.statement, schedule.catalogue
    written = [
        other
        for other in catalogue.shelf.claims.values()
        if other.drops and other.statement and other.statement.formula is statement.formula
    ]
    written.sort(key=lambda other: other.limits != claim.key)
    weakened = replace(claim, kind="claim", statement=statement)
    own = Job(weakened, catalogue.lemmas_for(claim.key), seconds, kept=schedule.store.read(claim))
    search = replace(own, dropped=conjunction(hypothesis.term for hypothesis in question.dropped))
    # A proof that has broken can use up the time that the automation would need.
    unaided = replace(own, claim=replace(weakened, proof=()))
    return [*written, search, own, *([unaided] if claim.proof else [])]


def _is_worth_trying(attempt: Claim | Job, last: Result) -> bool:
    """Unless a step of its proof broke, a claim about tables gains nothing by losing the proof."""
    if last.verdict in _NEEDS:
        return False
    if isinstance(attempt, Claim) or attempt.claim.proof or not last.claim.proof:
        return True
    parameters = attempt.claim.statement.parameters if attempt.claim.statement else ()
    return bool(last.outcome.stuck) or all(isinstance(p.sort, Scalar) for p in parameters)


def _answers(
    questions: Sequence[_Question], schedule: Schedule, seconds: float
) -> dict[_Question, Result]:
    untried = {question: _attempts(question, schedule, seconds) for question in questions}
    answers: dict[_Question, Result] = {}
    while untried:
        tags: dict[_Question, Hashable] = {}
        for question, attempts in untried.items():
            match attempts.pop(0):
                case Claim() as written:
                    tags[question] = written.key
                    schedule.check([written])
                case job:
                    tags[question] = question, len(attempts)
                    schedule.attempt(tags[question], job)
        schedule.finish()
        answers |= {question: schedule.result(tag) for question, tag in tags.items()}
        untried = {
            question: left
            for question, left in untried.items()
            if left and _is_worth_trying(left[0], answers[question])
        }
    return answers


def _blamed(original: Result, without: Result) -> Result:
    """A fault that the claim has with all its hypotheses says nothing of the one dropped."""
    statement, point = original.claim.statement, without.point
    is_false = original.verdict in ("refuted", "ill-defined")
    if original.verdict == "unknown" and statement and point is not None:
        is_false = examine(statement, point, PARENT_FUEL).outcome in ("fails", "undefined")
    if not is_false:
        return without
    note = "the claim fails with all its hypotheses, so mend that first"
    return Result(original.claim, Outcome("unknown"), "unknown", notes=(note,))


def _everything(catalogue: Catalogue, file: Target | None) -> list[Claim]:
    claims = catalogue.read(file) if file else [c for c in catalogue.shipped.values() if c.source]
    true = (claim for claim in claims if claim.kind in ("claim", "lemma"))
    return [
        c for c in true if c.statement and not all(h.is_implicit for h in c.statement.hypotheses)
    ]


def drop(
    name: str,
    hypotheses: Sequence[str] = (),
    file: Target | None = None,
    jobs: int | None = None,
    timeout: float = HYPOTHESIS_SECONDS,
    progress: Progress | None = None,
) -> Drop | Drops:
    check_budget(timeout, jobs)
    if not isinstance(name, str) or is_path(name):
        raise InputError(f"name a claim and then its file, as in: drop ID --file {name}")
    if name == "all" and hypotheses:
        raise InputError("`drop all` drops each hypothesis in turn; name a claim to choose some")
    catalogue = Catalogue()
    with Pool(jobs) as pool:
        pool.warm()
        claims = _everything(catalogue, file) if name == "all" else [catalogue.find(name, file)]
        if file is None:
            _ = catalogue.ledger_files  # any of them may show that a hypothesis is needed
        questions = [question for claim in claims for question in _questions(claim, hypotheses)]
        schedule = Schedule(catalogue, pool, max(timeout, CLAIM_SECONDS), progress=progress)
        schedule.check(claims)
        answers = _answers(questions, schedule, timeout)
        schedule.finish()
    drops = []
    for claim in claims:
        original, found = schedule.result(claim.key), list[Dropped]()
        for question in (question for question in questions if question.claim is claim):
            without = _blamed(original, answers[question])
            together = tuple(h.name for h in question.dropped)
            found += [Dropped(h.name, str(h.term), together, without) for h in question.dropped]
        drops.append(Drop(original, tuple(found)))
    return Drops(tuple(drops)) if name == "all" else drops[0]
