"""What `show` prints: a claim with all that it rests on, or as LaTeX, or as a SymPy script."""

from collections.abc import Iterator

from certificates.language.proofs import Claim
from certificates.printing import latex_names, latex_statements
from certificates.printing.printer import definition_source, record_source
from claims.commands.results import Result
from claims.commands.showing import Grounding, vocabulary
from claims.terminal.mathematics import definition_lines, record_line, statement_lines
from claims.terminal.wording import WIDTH, counted, indented, marked, with_steps, wrapped

_ONE_SCREEN = 50
_MOST_NAMED = 5


def _comment(*paragraphs: str) -> list[str]:
    return [f"# {line}".rstrip() for text in paragraphs if text for line in text.splitlines()]


def grounding_text(shown: Grounding, in_full: bool = False, as_code: bool = False) -> str:
    full = _text(shown, False, as_code)
    if in_full or full.count("\n") < _ONE_SCREEN:
        return full
    return f"{_text(shown, True, as_code)}\n\n--full describes the definitions, lemmas and axioms."


def _text(shown: Grounding, brief: bool, as_code: bool) -> str:
    result, claim = shown.result, shown.result.claim
    heading = [f"{claim.id} ({claim.source})" if claim.source else claim.id]
    heading += [" ".join(paragraph.split()) for paragraph in claim.doc.split("\n\n") if paragraph]
    heading = [part for line in heading for part in wrapped(line, WIDTH - 2, hang=0)]
    blocks = [
        _comment(*heading) if as_code else heading,
        _stated(result, as_code),
        list(_grounds(shown, brief, as_code)),
        list(_vocabulary(claim, brief, as_code)),
    ]
    return "\n\n".join("\n".join(_filled(block)) for block in blocks if block)


def _filled(lines: list[str]) -> Iterator[str]:
    return (part for line in "\n".join(lines).split("\n") for part in wrapped(line, hang=4))


def _stated(result: Result, as_code: bool) -> list[str]:
    if result.claim.statement is None:
        return []
    return [result.statement] if as_code else list(statement_lines(result.claim.statement))


def _vocabulary(claim: Claim, brief: bool, as_code: bool) -> Iterator[str]:
    records, definitions = vocabulary(claim)
    if (records or definitions) and not as_code:
        yield "Definitions, in which ℝ[] is a list and ℝ[][] a table, counted from 0:"
    yield from map(record_source if as_code else record_line, records)
    for definition in definitions:
        if not brief:
            yield from _comment(definition.source, definition.doc.split("\n\n")[0])
        if as_code:
            yield definition_source(definition).removeprefix("@definition\n")
        else:
            yield from definition_lines(definition)


def _grounds(shown: Grounding, brief: bool, as_code: bool) -> Iterator[str]:
    yield f"Verdict: {shown.result.verdict}"
    yield from indented(with_steps(shown.result))
    if shown.result.mark:
        yield f"Against its source (model-labelled): {marked(shown.result.mark)}"
    if brief and shown.below:
        yield f"Lemmas: {len(shown.below)}, each checked in this run"
    else:
        yield f"Lemmas: {', '.join(lemma.id for lemma in shown.below) or 'none'}"
    if brief or not shown.axioms:
        yield f"Axioms: {', '.join(shown.axioms) or 'none'}"
    else:
        yield "Axioms:"
        yield from (f"  {name}: {meaning}" for name, meaning in shown.axioms.items())
    if shown.result.has_kernel_proof:
        yield f"Solver: {solver_text(shown)}"
    if shown.certificate:
        yield f"Certificate: {shown.certificate}"
    cited = [lemma for lemma in shown.below if lemma.claim.kind == "cited"]
    yield "Citations:" if cited else "Citations: none"
    for lemma in cited:
        yield f"  {lemma.id} ({lemma.source}): {lemma.claim.reason}"
        yield from indented(_stated(lemma, as_code), 4)


def solver_text(shown: Grounding) -> str:
    if not (steps := shown.solver_steps):
        return "none needed. Every step, of its lemmas too, is checked by the kernel alone"
    places = ", ".join(f"{count} in {name}" for name, count in list(steps.items())[:_MOST_NAMED])
    more = ", ..." if len(steps) > _MOST_NAMED else ""
    return f"needed. z3 is trusted for {counted(sum(steps.values()), 'step')}: {places}{more}"


def as_latex(claim: Claim) -> str:
    """Displays for amsmath and amssymb: the definitions, and then the statement."""
    records, definitions = vocabulary(claim)
    formulas = [latex_statements.record(record) for record in records]
    formulas += map(latex_statements.definition, definitions)
    if claim.statement is None:
        return latex_names.words(claim.doc)
    formulas.append(latex_statements.statement(claim.statement))
    return "\n".join([f"% {claim.id}", *(f"\\[\n{formula}\n\\]" for formula in formulas)])


def as_sympy(claim: Claim) -> str:
    if claim.statement is None:
        return "\n".join(_comment(claim.id, claim.doc))
    from solvers.backends.script import sympy_script

    return "\n".join([*_comment(claim.id), sympy_script(claim.statement)])
