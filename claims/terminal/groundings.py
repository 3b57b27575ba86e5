"""What `show` prints: a claim with all that it rests on, or as LaTeX, or as a SymPy script."""

from collections.abc import Iterator

from certificates.language.proofs import Claim
from certificates.language.sorts import RecordSort
from certificates.language.statements import Definition
from certificates.printing import latex_printer
from certificates.printing.printer import definition_source, record_source
from claims.commands.showing import Grounding, vocabulary
from claims.terminal.wording import indented, with_steps, wrapped

_TWO_SCREENS = 100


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


def grounding_text(shown: Grounding, in_full: bool) -> str:
    full = _text(shown, brief=False)
    if in_full or full.count("\n") < _TWO_SCREENS:
        return full
    return (
        f"{_text(shown, brief=True)}\n--full adds descriptions, and spells out lemmas and axioms."
    )


def _text(shown: Grounding, brief: bool) -> str:
    result, claim = shown.result, shown.result.claim
    title = f"{claim.id} ({claim.source})" if claim.source else claim.id
    stated = [result.statement] if claim.statement else []
    records, definitions = vocabulary(claim)
    terms = [_record(record, brief) for record in records]
    terms += [_definition(definition, brief) for definition in definitions]
    blocks = [
        "\n".join([*_comment(title, claim.doc), *stated]),
        ("\n" if brief else "\n\n").join(terms),
        "\n".join(_grounds(shown, brief)),
    ]
    lines = "\n\n".join(filter(None, blocks)).split("\n")
    return "\n".join(part for line in lines for part in wrapped(line, hang=4))


def _grounds(shown: Grounding, brief: bool) -> Iterator[str]:
    yield f"Verdict: {shown.result.verdict}"
    yield from indented(with_steps(shown.result))
    if brief and shown.below:
        yield f"Lemmas: {len(shown.below)}, each checked in this run"
    else:
        yield f"Lemmas: {', '.join(lemma.id for lemma in shown.below) or 'none'}"
    if brief or not shown.axioms:
        yield f"Axioms: {', '.join(shown.axioms) or 'none'}"
    else:
        yield "Axioms:"
        yield from (f"  {name}: {meaning}" for name, meaning in shown.axioms.items())
    cited = [lemma for lemma in shown.below if lemma.claim.kind == "cited"]
    yield "Citations:" if cited else "Citations: none"
    for lemma in cited:
        yield from indented([*_comment(lemma.source, lemma.claim.reason), lemma.statement])


def as_latex(claim: Claim) -> str:
    """Displays for amsmath and amssymb: the definitions, and then the statement."""
    records, definitions = vocabulary(claim)
    formulas = [latex_printer.record(record) for record in records]
    formulas += map(latex_printer.definition, definitions)
    if claim.statement is None:
        return latex_printer.words(claim.doc)
    formulas.append(latex_printer.statement(claim.statement))
    return "\n".join([f"% {claim.id}", *(f"\\[\n{formula}\n\\]" for formula in formulas)])


def as_sympy(claim: Claim) -> str:
    if claim.statement is None:
        return "\n".join(_comment(claim.id, claim.doc))
    from solvers.backends.script import sympy_script

    return "\n".join([*_comment(claim.id), sympy_script(claim.statement)])
