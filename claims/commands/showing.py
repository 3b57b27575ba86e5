"""One claim, with every definition, axiom and citation that it rests on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from certificates.kernel.awards import Award
from certificates.kernel.postulates import AXIOMS
from certificates.language.proofs import Claim
from certificates.language.sorts import RecordSort
from certificates.language.statements import Definition, definitions_in, records_in
from certificates.language.terms import Term
from certificates.printing import latex_printer
from certificates.printing.printer import definition_source, record_source
from claims.catalogue import Catalogue
from claims.commands.dispatch import CLAIM_SECONDS, Progress
from claims.commands.results import Result
from claims.commands.verifying import settle
from claims.terminal.wording import indented, with_steps, wrapped

_RULES = {
    "evaluation": "a closed formula has the value that exact or ball arithmetic gives it",
    "mean value theorem": "a differentiable function attains its mean slope inside an interval",
}
_TWO_SCREENS = 100


def _terms(claim: Claim) -> tuple[Term, ...]:
    return claim.statement.terms if claim.statement else ()


def _definitions(claim: Claim) -> list[Definition]:
    return definitions_in(*_terms(claim))


def _records(claim: Claim) -> list[RecordSort]:
    return records_in(*_terms(claim))


def _axiom(name: str) -> str:
    if name not in AXIOMS:
        return _RULES.get(name, "a rule of the kernel")
    _, hypothesis, conclusion = AXIOMS[name]
    return f"if {hypothesis}, then {conclusion}" if hypothesis else conclusion


def _comment(*paragraphs: str) -> list[str]:
    return [f"# {line}".rstrip() for text in paragraphs if text for line in text.splitlines()]


def _record(record: RecordSort, brief: bool) -> str:
    written = record_source(record)
    head, *fields = written.split("\n")
    return f"{head} {'; '.join(map(str.strip, fields))}" if brief else written


def _definition(definition: Definition, brief: bool) -> str:
    written = definition_source(definition).removeprefix("@definition\n")
    summary = definition.doc.split("\n\n")[0]
    return written if brief else "\n".join([*_comment(definition.source, summary), written])


@dataclass(frozen=True, eq=False)
class Grounding:
    result: Result
    below: tuple[Result, ...]
    """The claims that its verdict rests on, directly or not."""
    in_full: bool = False
    """Whether to print everything, even where that takes more than two screens."""

    @property
    def status(self) -> int:
        return self.result.status

    @property
    def awards(self) -> Iterator[tuple[str, Award]]:
        for result in (self.result, *self.below):
            if result.outcome.award:
                yield result.id, result.outcome.award

    @property
    def axioms(self) -> Mapping[str, str]:
        names = {name for _, award in self.awards for name in award.axioms}
        return {name: _axiom(name) for name in sorted(names)}

    def as_json(self) -> dict[str, object]:
        claim = self.result.claim
        return {
            **self.result.as_json(),
            "doc": claim.doc,
            "records": {record.name: record_source(record) for record in _records(claim)},
            "definitions": {d.name: definition_source(d) for d in _definitions(claim)},
            "lemmas": [result.id for result in self.below],
            "axioms": self.axioms,
        }

    def __str__(self) -> str:
        full = self._text(brief=False)
        if self.in_full or full.count("\n") < _TWO_SCREENS:
            return full
        return (
            f"{self._text(brief=True)}\n--full adds descriptions, and spells out lemmas and axioms."
        )

    def _text(self, brief: bool) -> str:
        result, claim = self.result, self.result.claim
        title = f"{claim.id} ({claim.source})" if claim.source else claim.id
        stated = [result.statement] if claim.statement else []
        terms = [_record(record, brief) for record in _records(claim)]
        terms += [_definition(definition, brief) for definition in _definitions(claim)]
        blocks = [
            "\n".join([*_comment(title, claim.doc), *stated]),
            ("\n" if brief else "\n\n").join(terms),
            "\n".join(self._grounds(brief)),
        ]
        lines = "\n\n".join(filter(None, blocks)).split("\n")
        return "\n".join(part for line in lines for part in wrapped(line, hang=4))

    def _grounds(self, brief: bool) -> Iterator[str]:
        yield f"Verdict: {self.result.verdict}"
        yield from indented(with_steps(self.result))
        if brief and self.below:
            yield f"Lemmas: {len(self.below)}, each checked in this run"
        else:
            yield f"Lemmas: {', '.join(lemma.id for lemma in self.below) or 'none'}"
        if brief or not self.axioms:
            yield f"Axioms: {', '.join(self.axioms) or 'none'}"
        else:
            yield "Axioms:"
            yield from (f"  {name}: {meaning}" for name, meaning in self.axioms.items())
        cited = [lemma for lemma in self.below if lemma.claim.kind == "cited"]
        yield "Citations:" if cited else "Citations: none"
        for lemma in cited:
            yield from indented([*_comment(lemma.source, lemma.claim.reason), lemma.statement])


def grounding(
    catalogue: Catalogue,
    claim: Claim,
    queries: bool = False,
    jobs: int | None = None,
    timeout: float = CLAIM_SECONDS,
    progress: Progress | None = None,
) -> Grounding:
    """What a claim rests on is known only from its proof, so this verifies it."""
    results = settle(catalogue, [claim], jobs, timeout, queries, progress)
    reached, waiting = set[str](), [claim.key]
    while waiting:
        if award := results[waiting.pop()].outcome.award:
            fresh = {lemma.key for lemma in award.lemmas if lemma.key in results} - reached
            reached |= fresh
            waiting += fresh
    return Grounding(results[claim.key], tuple(r for key, r in results.items() if key in reached))


def write_queries(grounded: Grounding, folder: Path) -> list[Path]:
    """A file for each query of the claim and its lemmas. z3 answers `unsat` to every one."""
    written: dict[str, Path] = {}
    for name, award in grounded.awards:
        for query in award.queries:
            if query.replay not in written:
                path = written[query.replay] = folder / f"{name}-{len(written) + 1:04}.smt2"
                path.write_text(f"; A step of {name!a}. Expected: unsat\n{query.replay}", "ascii")
    return list(written.values())


def as_latex(claim: Claim) -> str:
    """Displays for amsmath and amssymb: the definitions, and then the statement."""
    formulas = [latex_printer.record(record) for record in _records(claim)]
    formulas += map(latex_printer.definition, _definitions(claim))
    if claim.statement is None:
        return latex_printer.words(claim.doc)
    formulas.append(latex_printer.statement(claim.statement))
    return "\n".join([f"% {claim.id}", *(f"\\[\n{formula}\n\\]" for formula in formulas)])


def as_sympy(claim: Claim) -> str:
    if claim.statement is None:
        return "\n".join(_comment(claim.id, claim.doc))
    from solvers.backends.script import sympy_script

    return "\n".join([*_comment(claim.id), sympy_script(claim.statement)])
