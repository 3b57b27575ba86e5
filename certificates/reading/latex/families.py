"""Independence of a list or a family, and the range of a family that is given none."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from certificates.language.sorts import BOOL, INT
from certificates.language.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    abstract,
    conjunction,
    instantiate,
    make,
    number,
    quantify,
    substitute,
    subterms,
    variable,
)
from certificates.reading.forms import Unreadable, chance
from certificates.reading.forms.algebra import as_sort
from certificates.reading.latex import big_operators
from certificates.reading.latex.averages import check_random
from certificates.reading.latex.context import Context
from certificates.reading.latex.sets import successor
from certificates.reading.latex.tree import Node, unbracketed

KINDS = "independent", "pairwise independent"
_START, _STOP = variable("·start", INT), variable("·stop", INT)
_UNSTATED = make("range", _START, _STOP)
_Ends = tuple[Term | None, Term | None]


def _member(context: Context, node: Node) -> Term:
    check_random(context, node, member := context.term(node))
    return member


def _family(context: Context, node: Node, is_pairwise: bool) -> Term:
    """X_1, ..., X_n, or X_i alone. A member that a condition leaves out is a constant."""
    if node.kind == "binder" and node.text == "list":
        over, i, inner, guard = big_operators.domain(context, node)
        member = _member(inner, node.parts[2])
    elif node.kind == "letter" and [part.kind for part in node.parts] == ["letter"]:
        over, i, guard = _UNSTATED, variable(node.parts[0].name, INT), TRUE
        member = _member(context.binding(node.parts[0], i), node)
    else:
        node.refuse(r"independence is of two or more, or of a family such as X_1, \dots, X_n")
    if guard is not TRUE:
        member = make("indicator", member) if member.sort is BOOL else member
        member = make("if", guard, member, as_sort(ZERO, member.sort))
    over = _UNSTATED if over.op == "every" else over
    if not is_pairwise:
        return chance.independent_family(i, over, member)
    j = variable(f"{i.name}_other", INT)
    pair = chance.independent([member, substitute(member, {i: j})])
    later = make("all", over, abstract([j], make("implies", make("ne", i, j), pair)))
    return make("all", over, abstract([i], later))


def independent(context: Context, node: Node) -> Term:
    listed, is_pairwise = unbracketed(node.parts[0]), node.text != "independent"
    parts = listed.parts if listed.kind in ("list", "brackets") else [listed]
    if len(parts) == 1:
        return _family(context, parts[0], is_pairwise)
    for part in parts:
        if any(i.kind == "letter" and i.name not in context.bound for i in part.parts):
            context.note(f"{part.latex} is one member here, and not its whole family")
    members = [_member(context, part) for part in parts]
    groups = combinations(members, 2) if is_pairwise else [members]
    return conjunction(chance.independent(group) for group in groups)


def _ends(index: Term, ranges: Mapping[Term, _Ends]) -> _Ends:
    """A range that holds the index, whatever the bound letters are."""
    return ranges.get(index) or (
        (index, successor(index)) if index.op == "number" else (None, None)
    )


def _uses(term: Term, families: set[Term], ranges: Mapping[Term, _Ends]) -> Iterator[_Ends]:
    if term.free.isdisjoint(families):
        return
    match term.args:
        case (family, index, *_) if term.op == "apply" and family in families:
            yield _ends(index, ranges)
        case (Term("range", ends), Term("lambda") as function):
            inner = [e.args[0] if e.op == "add" and e.args[1] is ONE else e for e in ends]
            start, stop = (
                end if end.free.isdisjoint(ranges) else ranges.get(inner[k], (None, None))[k]
                for k, end in enumerate(ends)
            )
            i, *others = (variable(f"·{len(ranges)}", sort) for _, sort in function.data)
            if ends[0] is not _START:
                body = instantiate(function, i, *others)
                yield from _uses(body, families, {**ranges, i: (start, stop)})
        case parts:
            for part in parts:
                yield from _uses(part, families, ranges)


def _hull(ends: set[Term | None], is_start: bool) -> Term | None:
    numerals = [end.data for end in ends if end and end.op == "number"]
    if ends and len(numerals) == len(ends):
        return number(min(numerals) if is_start else max(numerals))
    return ends.pop() if len(ends) == 1 else None


def _is_about_each(hypothesis: Term) -> bool:
    """Whether it says one thing of every member alone, which asks for no more independence."""
    if hypothesis.op != "all" or hypothesis.args[0].op != "every":
        return False
    uses = (term for term in subterms(hypothesis) if term.op == "apply" and len(term.args) > 2)
    return all(use.args[1].op == "bound" for use in uses) and not any(
        term.op == "range" for term in subterms(hypothesis)
    )


def ranged(formula: Term, everything: Sequence[Term]) -> Term:
    """A family with no range takes the one over which it is used, and failing that every range.

    `everything` is the hypotheses, and last the goal.
    """
    if _START not in formula.free:
        return formula
    if formula.op == "and":
        return make("and", *(ranged(part, everything) for part in formula.args))
    families = {term.args[0] for term in subterms(formula) if term.op == "apply"}
    others = [*(term for term in everything[:-1] if not _is_about_each(term)), everything[-1]]
    uses = [ends for term in others for ends in _uses(term, families, {})]
    start, stop = (_hull({ends[k] for ends in uses}, k == 0) for k in (0, 1))
    if start and stop and not (start.loose or stop.loose):
        return substitute(formula, {_START: start, _STOP: stop})
    if formula.op not in ("independent", "all"):
        raise Unreadable(r"give this family its range, as in X_1, \dots, X_n")
    ends = [variable("start", INT), variable("stop", INT)]
    while not formula.free.isdisjoint(ends):
        ends = [variable(f"{end.name}_", INT) for end in ends]
    return quantify("all", ends, substitute(formula, {_START: ends[0], _STOP: ends[1]}))
