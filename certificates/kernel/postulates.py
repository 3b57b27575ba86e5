"""The axioms as statements."""

from functools import cache

from certificates.language.operators import AXIOMS
from certificates.language.statements import Statement
from certificates.reading.files import read_text

__all__ = ["AXIOMS", "axiom_statement"]


@cache
def axiom_statement(name: str) -> Statement:
    parameters, hypothesis, conclusion = AXIOMS[name]
    given = f"given(premise={hypothesis}); " if hypothesis else ""
    text = f"@lemma\ndef {name}({parameters}): {given}show({conclusion})"
    statement = read_text(f"axiom {name}", text).claims[0].statement
    if statement is None:
        raise ValueError(f"the axiom {name} states nothing")
    return statement
