"""Make the certificate of one instance. What it records is computed from its own text."""

import json
import re
from collections.abc import Iterator

from msgspec.structs import replace

from certificates.errors import InputError
from certificates.instances.checker import open_parts, parts, read_values
from certificates.instances.contents import declarations, declared_in, read_contents
from certificates.instances.format import FORMAT, Certificate, Rejected, Shows, digests
from certificates.instances.values import decode, describe, encode, evaluate_all, read_formula
from certificates.language.evaluator import FUEL
from certificates.language.models import finite_form
from certificates.language.sorts import INT, REAL
from certificates.language.statements import Instance, Statement
from certificates.language.terms import Term, conjuncts
from certificates.printing.printer import RELATIONS, statement_source, text

_LONGEST_QUANTITY = 20_000
_LONGEST_FORMULA = 200
_NUMERAL = re.compile(r"-?[0-9.]+(/[0-9]+)?")


def write(
    claim: str,
    statement: Statement,
    instance: Instance,
    shows: Shows,
    source: str = "",
    fuel: int = FUEL,
) -> Certificate:
    """Raises Rejected if the instance does not show what is asked."""
    finite = finite_form(statement)
    given = [*finite.parameters, *(finite.witnesses if shows == "example" else ())]
    variables = [v for v in given if v.name in instance]
    written = {v.name: encode(instance[v.name]) for v in variables}
    names = declared_in([*statement.terms, *instance.values()])
    try:
        decoded = [decode(written[v.name], v.sort, names, v.name) for v in variables]
        definitions = declarations([*statement.terms, *decoded])
        stated = statement_source(claim, statement)
        contents = read_contents(definitions, stated)
        formulas = [*(q.data for q in statement.quantities), *map(text, _sides(statement))]
        terms = {f: read_formula(f, None, contents.names, f) for f in formulas}
    except InputError as error:
        raise Rejected("malformed certificate", str(error)) from error
    draft = Certificate(
        format=FORMAT,
        claim=claim,
        source=source,
        shows=shows,
        statement=stated,
        values=written,
        quantities={},
        definitions=definitions,
    )
    values = read_values(draft, contents)
    required = parts(contents.statement, values, shows)
    found = evaluate_all([*(part.term for part in required), *terms.values()], values, fuel)
    quantities = {
        formula: value
        for formula, term in terms.items()
        if (value := describe(found[term])) is not None
        and len(json.dumps(value)) <= _LONGEST_QUANTITY
    }
    left = tuple(open_parts(required, found))
    return replace(draft, quantities=quantities, left_to_verify=left, sha256=digests(draft))


def _sides(statement: Statement) -> Iterator[Term]:
    """The numbers that the conclusions compare, but for those that a reader sees at a glance."""
    for part in (part for whole in statement.conclusions for part in conjuncts(whole)):
        for side in part.args if part.op in RELATIONS else ():
            plain = side.op in ("variable", "named") or _NUMERAL.fullmatch(text(side))
            if side.sort in (INT, REAL) and not plain and len(text(side)) <= _LONGEST_FORMULA:
                yield side
