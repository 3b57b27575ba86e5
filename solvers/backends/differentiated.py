"""Find the derivatives that terms take, inside their definitions and binders too."""

from certificates.language.statements import definitions_in
from certificates.language.terms import Term
from certificates.printing.printer import opened


def derivatives_in(*terms: Term) -> list[Term]:
    """Each `derivative` once, with variables for whatever was bound around it."""
    waiting = [*terms, *(definition.body for definition in definitions_in(*terms))]
    seen: dict[Term, None] = {}
    while waiting:
        term = waiting.pop()
        if term not in seen:
            seen[term] = None
            waiting += [opened(term)[1]] if term.op == "lambda" else term.args
    return [term for term in seen if term.op == "derivative"]
