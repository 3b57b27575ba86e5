"""Make the certificate of what an attempt proved, with evidence in place of z3's word."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from certificates.instances.contents import declarations
from certificates.kernel.oracle import Budget
from certificates.kernel.rules import Theorem
from certificates.language.normal import normal
from certificates.language.proofs import Claim, Lemma
from certificates.language.statements import Statement
from certificates.language.terms import Term, make
from certificates.printing.printer import statement_source
from certificates.proofs.layout import LARGEST_COUNT, Proof
from solvers.keeping.fingerprints import fingerprint
from solvers.keeping.transcription import Call, TermTable, Writer, terms_in
from solvers.prover.outcomes import Outcome
from solvers.prover.recollection import ProvedStep, Recollection

Certifier = Callable[[Theorem], Call]
"""Is given a solver step, and says how else to make it."""


def as_solver_step(theorem: Theorem) -> Call:
    p, premises, strategy, budget = theorem.arguments
    return "solve", p, premises, strategy, Budget(min(budget.steps, LARGEST_COUNT))


def _abbreviated(theorem: Theorem) -> Call:
    """Its own call, or one step for a run of instances of a theorem about all values."""
    general, terms = theorem, list[Term]()
    while general.rule == "modus_ponens" and (special := general.premises[0]).rule == "instance":
        domain, body, term = map(normal, special.arguments)
        if general.premises[1].conclusion is not make("all", domain, body):
            break
        general, terms = general.premises[1], [term, *terms]
    return ("specialise", general, *terms) if terms else (theorem.rule, *theorem.arguments)


def _call(theorem: Theorem, certifier: Certifier) -> Call:
    below = theorem.premises
    if theorem.rule == "part" and below[0].rule == "join":
        below = (*below, *below[0].premises)
    # These two rules remove an assumption, so they count even if they conclude nothing new.
    for premise in below if theorem.rule not in ("discharge", "generalise") else ():
        if premise.conclusion is theorem.conclusion:
            return _call(premise, certifier)
    call = certifier(theorem) if theorem.rule == "solve" else _abbreviated(theorem)
    return tuple(normal(part) if isinstance(part, Term) else part for part in call)


def _needs(writer: Writer, step: ProvedStep) -> list[int]:
    """The positions of the facts that the step rests on."""
    known = {fact.conclusion for fact in step.facts}
    needed, seen, stack = set(), set(), [step.theorem]
    while stack:
        if (theorem := stack.pop()).conclusion in known:
            needed.add(writer.positions[theorem])
        elif theorem not in seen:
            seen.add(theorem)
            stack += writer.premises[theorem]
    return sorted(needed)


def _lemma_ids(writer: Writer, record: Recollection, lemmas: Iterable[Lemma]) -> tuple[str, ...]:
    assumed = {step[1] for step in writer.steps if step[0] == "assume"}
    awarded = (lemma.id for grant in record.grants for lemma in grant.award.lemmas)
    likely = {*record.cited, *record.lemmas, *awarded}
    used = (m for m in lemmas if m.id in likely and normal(m.statement.formula) in assumed)
    return tuple(sorted({lemma.id for lemma in used}))


def drafted(
    claim: Claim,
    statement: Statement,
    outcome: Outcome,
    record: Recollection,
    lemmas: Sequence[Lemma],
    certifier: Certifier,
    every_step: bool,
) -> Proof:
    """With `every_step`, it also holds the steps that the conclusion does not use."""
    writer = Writer(lambda theorem: _call(theorem, certifier))
    grant = record.grant_of(outcome.award) if outcome.award else None
    theorems = tuple(map(writer.add, grant.theorems if grant else ()))
    values = dict((grant and grant.values) or {})
    hints: dict[str, Any] = {"fingerprint": fingerprint(claim) if grant else ""}
    example = dict(outcome.example or {})
    is_expected = outcome.verdict in ("proved", "cited", "tested")
    if is_expected and outcome.example is not None:
        if outcome.example in claim.examples:
            hints["example"], example = claim.examples.index(outcome.example), {}
        else:
            hints["example"] = example
        if outcome.example_award:
            shown = record.grant_of(outcome.example_award).theorems
            hints["example_theorems"] = list(map(writer.add, shown))
    else:
        example = {}
    if grant and outcome.notes:
        hints["notes"] = outcome.notes
    if outcome.method:
        hints["method"] = outcome.method
    steps = [step for step in record.steps if every_step or step.theorem in writer.positions]
    rows = [(writer.add(step.theorem), *_needs(writer, step)) for step in steps]
    hints["steps"] = sorted(set(rows))
    roots = [*terms_in(writer.steps), *values.values(), *example.values()]
    table = TermTable([*values.values(), *example.values()], writer)
    point = {name: table.written(value) for name, value in values.items()}
    if example:
        hints["example"] = {name: table.written(value) for name, value in example.items()}
    proof = [table.written(step) for step in writer.steps]
    return Proof(
        format=2,
        shows="proof",
        claim=claim.id,
        source=claim.source,
        statement=statement_source(claim.id, statement),
        definitions=declarations([*statement.terms, *roots]),
        establishes=grant.award.title if grant else "proved",
        lemmas=_lemma_ids(writer, record, lemmas),
        order=tuple(grant.order if grant else ()),
        values=point,
        theorems=theorems,
        terms=table.rows,
        proof=proof,
        hints=hints,
    )
