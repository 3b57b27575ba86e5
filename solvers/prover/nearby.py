"""Look for a fault in a statement beside its own examples.

A statement that has lost a hypothesis tends to break one small change away from an instance of the
whole. The evaluator judges each point, and the kernel proves the hypotheses that range over a type.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from certificates.instances.findings import Finding, examine
from certificates.kernel.awards import at_instance, award, undefined_at
from certificates.language.models import finite_form, in_model
from certificates.language.normal import normal
from certificates.language.statements import Hypothesis, Instance, Statement
from certificates.language.terms import Term, conjunction, conjuncts, instantiate, substitute
from solvers.prover.goals import Effort, Goal, Prover
from solvers.prover.outcomes import Outcome
from solvers.search import find
from solvers.search.floats import unfolded
from solvers.search.mutations import mutations
from solvers.search.wandering import wander

_MOST_EXAMPLES = 3
_MOST_POINTS = 150
_MOST_WALKS = 8
_PATIENCE = 25
"""How many more points are tried for a counterexample, once one has left a term with no value."""
_MOST_WITNESSES = 12
_MOST_PROOFS = 3
_FUEL = 20_000


@dataclass(frozen=True)
class _Suspect:
    values: Instance
    finding: Finding
    """Of the conclusion, supposing the hypotheses that the evaluator cannot decide."""


def fault_near(
    statement: Statement, dropped: Term, examples: Sequence[Instance], prover: Prover
) -> Outcome | None:
    """Refuted or ill-defined, at a point beside an example where `dropped` is no longer true."""
    whole, statement, dropped = statement, finite_form(statement), in_model(dropped)
    for example in examples[:_MOST_EXAMPLES]:
        start = _with_witnesses(statement, example, prover.deadline)
        for points in (
            itertools.islice(mutations(statement.parameters, start), _MOST_POINTS),
            itertools.islice(wander(statement, dropped, start, prover.deadline), _MOST_WALKS),
        ):
            suspects = _suspects(statement, dropped, points, prover)
            for suspect in itertools.islice(suspects, _MOST_PROOFS):
                if outcome := _confirmed(whole, suspect, prover):
                    return outcome
    return None


def _with_witnesses(statement: Statement, example: Instance, deadline: float) -> Instance:
    """The example, with witnesses that serve there if it lacks them and some can be found."""
    if all(witness.name in example for witness in statement.witnesses):
        return example
    values = {parameter: example[parameter.name] for parameter in statement.parameters}
    serves = Hypothesis("serves", substitute(conjunction(statement.conclusions), values))
    search = find(Statement(statement.witnesses, (serves,), ()), "satisfied", 1, deadline)
    return {**example, **(search.instance or {})}


def _suspects(
    statement: Statement, dropped: Term, points: Iterable[Instance], prover: Prover
) -> Iterator[_Suspect]:
    """A false conclusion comes first, since it says more than one with no value."""
    undefined: list[_Suspect] = []
    undecided: list[_Suspect] = []
    patience = _PATIENCE
    for values in points:
        prover.seconds_left()
        if _alone(statement, dropped, values) != "holds" and (
            finding := _suspicion(statement, values)
        ):
            if finding.outcome == "fails":
                yield _Suspect(values, finding)
            else:
                kind = undefined if finding.outcome == "undefined" else undecided
                kind.append(_Suspect(values, finding))
        patience -= bool(undefined)
        if not patience:
            break
    yield from undefined
    yield from (suspect for suspect in undecided if _lacks_witness(statement, suspect.values))


def _suspicion(statement: Statement, values: Instance) -> Finding | None:
    doubts = []
    for hypothesis in statement.hypotheses:
        outcome = _alone(statement, hypothesis.term, values)
        if outcome == "fails":
            return None
        if outcome == "undecided":
            doubts.append(hypothesis)
    if any(_looks_false(statement, hypothesis, values) for hypothesis in doubts):
        return None
    settled = tuple(h for h in statement.hypotheses if h not in doubts)
    finding = examine(replace(statement, hypotheses=settled), values, _FUEL)
    return None if finding.outcome in ("holds", "excluded") else finding


def _lacks_witness(statement: Statement, values: Instance) -> bool:
    """Whether no witness beside the example's serves, so that a refutation is worth seeking."""
    bare = replace(statement, hypotheses=())
    others = itertools.islice(mutations(statement.witnesses, values), _MOST_WITNESSES)
    return all(examine(bare, other, _FUEL).outcome != "holds" for other in others)


def _alone(statement: Statement, formula: Term, values: Instance) -> str:
    return examine(Statement(statement.parameters, (), (formula,)), values, _FUEL).outcome


def _looks_false(statement: Statement, hypothesis: Hypothesis, values: Instance) -> bool:
    """Try a hypothesis about every value of a type on those at hand, to spare a hopeless proof."""
    at_hand = [v for v in (*statement.parameters, *statement.witnesses) if v.name in values]
    return any(
        _alone(statement, instantiate(part.args[1], values[v.name]), values)
        in ("fails", "undefined")
        for part in map(unfolded, conjuncts(unfolded(hypothesis.term)))
        if part.op == "all"
        for v in at_hand
        if part.args[0].data == v.sort
    )


def _confirmed(statement: Statement, suspect: _Suspect, prover: Prover) -> Outcome | None:
    values = suspect.values
    finding = examine(statement, values, _FUEL)
    if finding.outcome == "undefined":
        return Outcome(
            "ill-defined", award("ill-defined", statement, values=values), values, finding.term
        )
    if finding.outcome == "fails":
        return Outcome("refuted", award("refuted", statement, values=values), values)
    refuting = suspect.finding.outcome != "undefined"
    bare = replace(finite_form(statement), hypotheses=())
    needed = at_instance(statement, values, refuting)
    if not refuting and examine(bare, values, _FUEL).outcome != "undefined":
        needed = undefined_at(statement, values)
    theorem = prover.prove(Goal(normal(needed)), Effort.SIDE)
    if theorem is None:
        return None
    lemmas = prover.cited.values()
    if refuting:
        point = {p.name: values[p.name] for p in finite_form(statement).parameters}
        return Outcome("refuted", award("refuted", statement, [theorem], lemmas, (), point), point)
    granted = award("ill-defined", statement, [theorem], lemmas, values=values)
    return Outcome("ill-defined", granted, values, suspect.finding.term)
