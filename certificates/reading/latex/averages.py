"""Expectations, probabilities, variances and indicators, as terms."""

from certificates.language.sorts import BOOL, MATRIX, REAL
from certificates.language.terms import Term, conjunction, make
from certificates.reading.forms import chance
from certificates.reading.latex.context import Context
from certificates.reading.latex.named_functions import MOMENTS
from certificates.reading.latex.operations import check_reach
from certificates.reading.latex.transposes import is_row, transposed
from certificates.reading.latex.tree import Node, Row, walk

NAMES = {**MOMENTS, "E": "E", "indicator": "indicator"}


def check_random(context: Context, node: Node, *bodies: Term) -> None:
    """With its letters taken for numbers, a statement about chance would say much less."""
    letters = context.letters
    names = {v.name for body in bodies for v in body.free}
    plain = sorted(names - {*letters.explicit, *letters.known, *context.bound})
    if chance.NOW.name in names or not plain:
        return
    if not (letters.kinds.get("random") or letters.kinds.get("events")):
        node.refuse(
            f"nothing in {node.latex} is random; declare it, as with --random {plain[0]}, "
            rf"or give {plain[0]} \in \mathbb{{R}}"
        )
    context.note(f"nothing in {node.latex} is declared random")


def _event(context: Context, parts: Row) -> Term:
    """A comma between events is `and`."""
    for part in parts:
        if part.kind == "letter" and context.term(part).sort is not BOOL:
            part.refuse(f"{part.latex} is no event; declare one with --event, or compare it")
    found = [context.term(part, BOOL) for part in parts]
    return found[0] if len(found) == 1 else conjunction(found)


def _check_subscript(context: Context, node: Node, below: Node) -> None:
    """It may only list all that is random. Anything else could be a condition, or a law."""
    letters, listed = context.letters, below.parts if below.kind == "list" else [below]
    inside = (one for part in node.parts for one in walk(part) if one.kind == "letter")
    named = {one.text for one in listed if one.kind == "letter" and not one.parts}
    random = {one.text for one in inside if letters.is_random(one.text)}
    if len(named) < len(listed) or not (random <= named and all(map(letters.is_random, named))):
        below.refuse(
            f"the subscript {below.latex} may name a condition or a law, which the notation "
            "lacks; leave it out if all that is random is averaged"
        )


def average(context: Context, node: Node) -> Term:
    name, parts, given = NAMES[node.text], node.parts, None
    check_reach(context, node)
    if node.below:
        _check_subscript(context, node, node.below)
    if name in ("E", "Pr") and [part.kind for part in parts] == ["given"]:
        parts, conditions = (half.parts for half in parts[0].parts)
        for one in conditions:
            if context.term(one).sort is not BOOL:
                one.refuse(f"only an event can be given, such as Y = y, and {one.latex} is none")
        given = _event(context, conditions)
    match name, parts:
        case "indicator", (_, *_):
            return make("indicator", _event(context, parts))
        case "Pr", (_, *_):
            bodies = [_event(context, parts)]
            found = chance.probability(bodies[0], given)
        case "E", (body, event) if any(token.text == ";" for token in node.tokens):
            bodies = [
                make("mul", context.term(body, REAL), make("indicator", _event(context, [event])))
            ]
            found = chance.expectation(bodies[0], given)
        case "E", (body,):
            bodies = [context.term(body)]
            if is_row(bodies[0]):
                found = transposed(chance.expectation(transposed(bodies[0]), given))
            elif bodies[0].sort is MATRIX:
                body.refuse("the notation has no expectation of a matrix")
            else:
                found = chance.expectation(bodies[0], given)
        case ("Var", (_,)) | ("Cov", (_, _)):
            bodies = [context.term(part, REAL) for part in parts]
            found = chance.variance(*bodies) if name == "Var" else chance.covariance(*bodies)
        case _:
            node.refuse(f"{node.text} takes {'two arguments' if name == 'Cov' else 'one argument'}")
    check_random(context, node, *bodies)
    return found


def almost_surely(context: Context, node: Node) -> Term:
    condition = context.term(node.parts[0], BOOL)
    check_random(context, node, condition)
    return chance.almost_surely(condition)
