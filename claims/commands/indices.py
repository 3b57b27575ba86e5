"""Give a term that was found under a sum or a quantifier the author's names for its indices."""

from certificates.language.statements import Statement, definitions_in
from certificates.language.terms import Term, make, subterms
from certificates.printing.printer import opened


def with_named_indices(term: Term, statement: Statement) -> Term:
    """The term, with a variable for each index that is bound around it in the statement."""
    if not term.loose:
        return term
    bodies = [definition.body for definition in definitions_in(*statement.terms)]
    binders = [part for part in subterms(*statement.terms, *bodies) if part.op == "lambda"]
    inner = term
    while term.loose:
        around = [binder for binder in binders if inner in set(subterms(*binder.args))]
        if not around:
            break
        inner = min(around, key=lambda binder: binder.depth)
        _, term = opened(make("lambda", term, data=inner.data))
    return term
