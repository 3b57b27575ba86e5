"""A link in words: how it was read, and what is left once its sides' shared terms are cancelled."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from certificates.language.normal import normal
from certificates.language.terms import ZERO, Term, make
from certificates.printing.printer import RELATIONS
from certificates.reading.documents.readings import IMPLIED, Reading
from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.stand_ins import shown
from certificates.reading.documents.trees import joined
from certificates.reading.latex.tree import Node
from solvers.prover import monomials

_Part = TypeVar("_Part")
_Signed = list[tuple[str, _Part]]
_MODELLED = {"product", "weight", "size"}


def _summands(term: Term, sign: str = "+") -> Iterator[tuple[str, Term]]:
    other = "+" if sign == "-" else "-"
    match term.op, term.args:
        case (("add" | "sub"), (a, b)):
            yield from _summands(a, sign)
            yield from _summands(b, sign if term.op == "add" else other)
        case "neg", (a,):
            yield from _summands(a, other)
        case _:
            yield sign, term


def _total(signed: Sequence[tuple[str, Term]]) -> Term:
    total = ZERO
    for sign, term in signed:
        first = term if sign == "+" else make("neg", term)
        total = first if total is ZERO else make("add" if sign == "+" else "sub", total, term)
    return total


def _cancel(left: _Signed[_Part], right: _Signed[_Part], key: Callable[[_Part], Hashable]) -> None:
    for sign, part in list(left):
        if same := next((p for p in right if p[0] == sign and key(p[1]) == key(part)), None):
            left.remove((sign, part))
            right.remove(same)


def _is_modelled(reading: Reading) -> bool:
    """Whether its term spells out vectors, outcomes or members, which its tree shows better."""
    roles = [reading.unknowns.roles.get(v.name) for v in reading.formula.term.free]
    return reading.link.relation in IMPLIED or not _MODELLED.isdisjoint(roles)


def _as_trees(reading: Reading, sides: Sequence[Node]) -> str:
    written = reading.link.relation
    relation = written if written in IMPLIED else RELATIONS[reading.formula.term.op]
    return f" {relation} ".join(map(spelled, sides))


def as_read(reading: Reading) -> str:
    if _is_modelled(reading):
        return _as_trees(reading, reading.sides)
    return shown(reading.formula.term, reading.unknowns.roles)


def needed(reading: Reading) -> str:
    if _is_modelled(reading):
        nodes = [
            list(zip(side.text, side.parts, strict=True)) if side.kind == "add" else [("+", side)]
            for side in reading.sides
        ]
        _cancel(nodes[0], nodes[1], spelled)
        return _as_trees(reading, [joined("add", s) if s else Node("number", "0") for s in nodes])
    comparison = reading.formula.term
    left, right = (list(_summands(side)) for side in comparison.args)
    _cancel(left, right, normal)
    forms = [make(comparison.op, _total(left), _total(right))]
    with suppress(monomials.TooLarge):
        gap = monomials.minus(*(monomials.expand(normal(side)) for side in forms[0].args))
        sides = ({m: sign * c for m, c in gap.items() if sign * c > 0} for sign in (1, -1))
        forms.append(make(comparison.op, *map(monomials.as_term, sides)))
    return min((shown(form, reading.unknowns.roles) for form in forms), key=len)
