"""Expectations, probabilities, variances and indicators, as terms."""

from certificates.language.sorts import BOOL, INT, MATRIX, REAL, DomainSort
from certificates.language.terms import Term, conjunction, conjuncts, make
from certificates.reading.forms import Unreadable, chance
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
    for body in (body for body in bodies if chance.NOW not in body.free):
        for name in (v.name for v in body.free if v.name in plain and v.name[0] in "XYZ"):
            node.refuse(
                f"{name} is not declared random; declare it, as with --random {name}, "
                rf"or give {name} \in \mathbb{{R}}"
            )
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


def _check_statistics(context: Context, node: Node) -> None:
    """Declaring X does not cover \\bar X, which would be averaged as a constant."""
    letters = context.letters
    for one in (one for part in node.parts for one in walk(part) if one.kind == "letter"):
        base, *marks = one.text.split("_")
        is_stated = one.name in {*letters.typed, *letters.known, *context.bound}
        is_statistic = {"bar", "hat", "tilde"} & {*marks} and letters.declares("random", base)
        if is_statistic and not (is_stated or letters.is_random(one.text)):
            one.refuse(
                f"{one.latex} is not declared random, though {base} is; "
                rf"declare it, or give {one.latex} \in \mathbb{{R}}"
            )


def average(context: Context, node: Node) -> Term:
    name, parts, given = NAMES[node.text], node.parts, None
    check_reach(context, node)
    if name != "indicator":
        _check_statistics(context, node)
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
    """At the end of an arrow whose left side is not random, it speaks of the right side."""
    inside = node.parts[0]
    condition = context.term(inside, BOOL)
    check_random(context, node, condition)
    if inside.kind in ("iff", "implies") and not context.letters.is_printed:
        match [chance.NOW in side.free for side in condition.args]:
            case [False, True]:
                left, right = condition.args
                return make(condition.op, left, chance.almost_surely(right))
            case [True, False]:
                node.refuse(r"put \text{ a.s.} after the side that is random, or bracket the whole")
    return chance.almost_surely(condition)


def as_condition(formula: Term) -> Term:
    """A goal or a hypothesis, in which what is random holds almost surely."""
    return chance.as_condition(_apart(formula))


def _apart(formula: Term) -> Term:
    """The sides of an equivalence hold each alone, and no index is chosen for all outcomes."""
    match formula.op, formula.args:
        case "any", (Term(sort=DomainSort(member)), Term("lambda", (body,))) if member is INT and (
            chance.NOW in body.free or any(map(_is_sure, conjuncts(body)))
        ):
            raise Unreadable(
                r"the index may or may not depend on the outcome; write (\exists ...) "
                r"\text{ a.s.}, or \exists ...: \Pr[...] = 1"
            )
        case "eq", (a, b) if a.sort is BOOL and chance.NOW in formula.free:
            if chance.NOW in a.free & b.free:
                raise Unreadable(
                    "this may speak of each outcome, or of what holds almost surely; write "
                    r"(...) \text{ a.s.} around the whole, or around each side"
                )
            return make("eq", as_condition(a), as_condition(b))
        case (("and" | "or" | "not" | "implies" | "all" | "any" | "lambda"), parts):
            if not _is_sure(formula):
                return make(formula.op, *map(_apart, parts), data=formula.data)
    return formula


def _is_sure(formula: Term) -> bool:
    return formula.op == "all" and formula.args[0] is chance.OUTCOMES
