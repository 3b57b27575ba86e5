"""Make the certificate of one instance. It is checked from its own text before it is returned."""

import json
import re
from collections.abc import Iterator

from msgspec.structs import replace

from certificates.checker import check, open_parts
from certificates.contents import declarations, declared_in
from certificates.format import FORMAT, Certificate, Shows, digests
from certificates.language.printer import RELATIONS, statement_source, text
from certificates.language.sorts import INT, REAL
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, conjuncts
from certificates.values import decode, encode, measure, quantities

_LONGEST_QUANTITY = 20_000
_LONGEST_FORMULA = 200
_NUMERAL = re.compile(r"-?[0-9.]+(/[0-9]+)?")


def write(
    claim: str, statement: Statement, instance: Instance, shows: Shows, source: str = ""
) -> Certificate:
    """Raises Rejected if the instance does not show what is asked."""
    given = [*statement.parameters, *(statement.witnesses if shows == "example" else ())]
    variables = [v for v in given if v.name in instance]
    written = {v.name: encode(instance[v.name]) for v in variables}
    names = declared_in([*statement.terms, *instance.values()])
    values = {v.name: decode(written[v.name], v.sort, names, v.name) for v in variables}
    sides = {text(side): measure(side, values) for side in _sides(statement)}
    certificate = Certificate(
        format=FORMAT,
        claim=claim,
        source=source,
        shows=shows,
        statement=statement_source(claim, statement),
        values=written,
        quantities={
            formula: value
            for formula, value in {**quantities(statement, values), **sides}.items()
            if value is not None and len(json.dumps(value)) <= _LONGEST_QUANTITY
        },
        left_to_verify=tuple(open_parts(statement, values, shows)),
        definitions=declarations([*statement.terms, *values.values()]),
    )
    certificate = replace(certificate, sha256=digests(certificate))
    check(certificate)
    return certificate


def _sides(statement: Statement) -> Iterator[Term]:
    """The numbers that the conclusions compare, but for those that a reader sees at a glance."""
    for part in (part for whole in statement.conclusions for part in conjuncts(whole)):
        for side in part.args if part.op in RELATIONS else ():
            plain = side.op in ("variable", "named") or _NUMERAL.fullmatch(text(side))
            if side.sort in (INT, REAL) and not plain and len(text(side)) <= _LONGEST_FORMULA:
                yield side
