"""Second opinions: cvc5 on every query that z3 settled, and SymPy on identities and derivatives."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from certificates.language.proofs import Assert, Fundamental, MeanValue
from certificates.language.sorts import INT, REAL
from certificates.language.statements import Instance
from certificates.language.terms import Term, conjuncts, make, variable
from claims.commands.dispatch import Progress
from claims.commands.results import AS_EXPECTED, WRONG, Result
from solvers.backends.differentiated import derivatives_in
from solvers.pool.runner import Pool, Task
from solvers.prover.outline import steps_in

_SECONDS = 5.0
_OPINIONS = ("agreed", "undecided", "disagreed")


@dataclass(frozen=True)
class Opinion:
    tool: str
    claim: str
    question: str
    answer: str


@dataclass(frozen=True)
class CrossCheck:
    opinions: tuple[Opinion, ...]

    def counts(self, tool: str | None = None) -> Mapping[str, int]:
        found = Counter(o.answer for o in self.opinions if tool in (None, o.tool))
        return {answer: found[answer] for answer in _OPINIONS}

    @property
    def disagreements(self) -> tuple[Opinion, ...]:
        return tuple(opinion for opinion in self.opinions if opinion.answer == "disagreed")

    @property
    def status(self) -> int:
        return WRONG if self.disagreements else AS_EXPECTED

    def as_json(self) -> dict[str, object]:
        return {
            **self.counts(),
            **{tool: self.counts(tool) for tool in ("cvc5", "sympy")},
            "disagreements": [vars(opinion) for opinion in self.disagreements],
        }


def _equations(formula: Term) -> list[Term]:
    parts = conjuncts(formula)
    return [p for p in parts if p.op == "eq" and p.args[0].sort in (INT, REAL)]


def _identities(result: Result) -> Iterator[tuple[Term, Instance | None]]:
    """Each proved equation, with a point at which it must hold if one is known."""
    claim, example = result.claim, result.outcome.example
    if claim.statement and result.verdict in ("proved", "conditional"):
        point = None if claim.statement.witnesses else example
        yield from ((e, point) for c in claim.statement.conclusions for e in _equations(c))
        for step in steps_in(claim.proof):
            if isinstance(step, Assert):
                # Inside a block, a step holds only under the block's own conditions.
                there = example if step in claim.proof else None
                yield from ((equation, there) for equation in _equations(step.term))


def _derivatives(result: Result) -> list[Term]:
    terms = list(result.claim.statement.terms if result.claim.statement else ())
    for step in steps_in(result.claim.proof):
        match step:
            case Assert(term=term):
                terms.append(term)
            case MeanValue(function=function) | Fundamental(function=function):
                terms.append(make("derivative", function, variable("point'", REAL)))
    return derivatives_in(*terms)


def _questions(result: Result) -> Iterator[tuple[str, str, str, tuple[object, ...]]]:
    """The tool, the question in words, and the function that answers it with its arguments."""
    for award in (result.outcome.award, result.outcome.example_award):
        for query in award.queries if award else ():
            yield "cvc5", query.script, "cvc5_opinion:on_query", (query.script, _SECONDS)
    for equation, point in _identities(result):
        yield "sympy", str(equation), "sympy_opinion:on_identity", (equation, point)
    for term in _derivatives(result):
        yield "sympy", str(term), "sympy_opinion:on_derivative", (term,)


def cross_checked(
    results: Sequence[Result], pool: Pool, progress: Progress | None = None
) -> CrossCheck:
    """A tool that hangs or fails on a question leaves that one undecided."""
    asked: dict[tuple[str, str, str], str] = {}
    for result in results:
        for tool, question, function, arguments in _questions(result):
            # A script stands alone, but an equation's names mean what its own claim says.
            tag = (tool, question, "" if tool == "cvc5" else result.claim.key)
            if tag not in asked:
                asked[tag] = result.id
                pool.submit(Task(tag, f"solvers.backends.{function}", arguments, _SECONDS + 2))
    answers = {}
    while answer := pool.take():
        answers[answer.tag] = answer.value or "undecided"
        if progress:
            progress(len(answers), len(asked))
    return CrossCheck(tuple(Opinion(t[0], name, t[1], answers[t]) for t, name in asked.items()))
