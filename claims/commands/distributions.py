"""A finite model for a reader: its random variables in one table, and its terms as written."""

from certificates.instances.values import Json, encode_instance, measure
from certificates.language.models import PROBABILITIES, in_model, spaces, written_sort
from certificates.language.normal import normal, value_at
from certificates.language.sorts import BOOL, FunctionSort, Scalar, is_random
from certificates.language.statements import Instance, Statement, definitions_in
from certificates.language.terms import Term, make, number, rewrite, substitute, subterms, variable
from certificates.reading.forms.chance import NOW

_MOST_MEMBERS = 12


def _written_out(formula: Term) -> Term:
    """With each independent family as a list, for the normal form leaves its binder in place."""

    def leaf(term: Term, _: int) -> Term | None:
        if term.op != "independent" or any(end.op != "number" for end in term.args[0].args):
            return None
        indices = range(*(int(end.data) for end in term.args[0].args))[: _MOST_MEMBERS + 1]
        members = (value_at(term.args[1], number(i), NOW) for i in indices)
        return make("and", *(make("identical", member, member) for member in members))

    return rewrite(formula, leaf)


def _members(statement: Statement, point: Instance, family: Term) -> list[tuple[Term, ...]] | None:
    """The indices at which the statement reads a family there, if they are few."""
    scalars = (p for p in statement.parameters if isinstance(p.sort, Scalar))
    numbers = {p: point[p.name] for p in scalars if p.name in point}
    stated = [*(h.term for h in statement.hypotheses), *statement.conclusions]
    parts = [normal(substitute(term, numbers)) for term in stated]
    applied = (term for term in subterms(*map(_written_out, parts)) if term.op == "apply")
    reads = {term.args[1:-1] for term in applied if term.args[0] is family}
    if len(reads) > _MOST_MEMBERS or any(i.op != "number" for read in reads for i in read):
        return None
    return sorted(reads, key=lambda read: [i.data for i in read])


def _cell(row: Json, outcome: int, is_event: bool) -> str:
    """An entry that an instance leaves out is 0."""
    value = row[outcome] if isinstance(row, list) and outcome < len(row) else None
    if isinstance(value, list):
        return f"({', '.join(map(str, value))})"
    return ("yes" if value == "True" else "no") if is_event else str(value or 0)


def readable(statement: Statement | None, point: Instance) -> dict[str, Json]:
    """The values by name. Those that are random are rows of the table `outcomes`."""
    values = encode_instance(point)
    if statement is None or PROBABILITIES.name not in values:
        return values
    chances = list(values.pop(PROBABILITIES.name))
    table: list[Json] = [["probability", *chances]]
    for p in (p for p in statement.parameters if is_random(p.sort) and p.name in point):
        written = variable(p.name, written_sort(p.sort))
        rows = {p.name: values[p.name]}
        if isinstance(written.sort, FunctionSort):
            if (members := _members(statement, point, p)) is None:
                continue
            reads = (make("apply", written, *indices) for indices in members)
            rows = {str(read): measure(read, point) or [] for read in reads}
        is_event = is_random(p.sort) and p.sort.result is BOOL
        del values[p.name]
        for name, row in rows.items():
            table.append([name, *(_cell(row, i, is_event) for i in range(len(chances)))])
    return {"outcomes": table, **values}


def as_written(term: Term, statement: Statement) -> Term:
    """The smallest part of the statement that holds this term of its finite form."""
    stated = (*statement.terms, *(d.body for d in definitions_in(*statement.terms)))
    parts = [part for part in subterms(*stated) if spaces(part) and part.op != "lambda"]
    holders = (part for part in parts if term in subterms(in_model(part)))
    is_own = not parts or term in subterms(*stated)
    return term if is_own else min(holders, key=lambda part: part.length, default=term)
