"""Relations and connectives, as terms."""

from dataclasses import replace

from certificates.language.sorts import BOOL, INT, REAL
from certificates.language.terms import TRUE, Term, abstract, conjunction, make, variable
from certificates.reading.latex import sets
from certificates.reading.latex.context import Context, notation, numbered
from certificates.reading.latex.symbols import ADVICE
from certificates.reading.latex.tree import Node

_LINKS = {"=": "a == b", ":=": "a == b", "=:": "a == b", r"\ne": "a != b"}
_LINKS |= {"<": "a < b", r"\le": "a <= b", ">": "a > b", r"\ge": "a >= b"}
_LINKS |= {r"\nless": "not a < b", r"\ngtr": "not a > b"}
_LINKS |= {r"\nleq": "not a <= b", r"\ngeq": "not a >= b"}
_LINKS |= {
    r"\mid": "b == 0 if a == 0 else b % a == 0",
    r"\nmid": "b != 0 if a == 0 else b % a != 0",
}
_CONGRUENCES = {r"\equiv": "==", "=": "==", r"\not\equiv": "!=", r"\ne": "!="}
_CONNECTIVES = {"not": "not a0", "implies": "implies(a0, a1)", "iff": "a0 == a1"}


def connected(context: Context, node: Node) -> Term:
    parts = numbered("a", [context.term(part, BOOL) for part in node.parts])
    return notation(node, _CONNECTIVES.get(node.kind) or f" {node.kind} ".join(parts), **parts)


def parity(context: Context, node: Node) -> Term:
    return notation(node, f"a % 2 == {int(node.text == 'odd')}", a=context.term(node.parts[0]))


def chain(context: Context, node: Node) -> Term:
    sides, signs = node.parts[::2], node.parts[1::2]
    if (
        len(signs) > 1
        and any(sign.text == r"\ne" for sign in signs[1:])
        and signs[0].text == r"\ne"
    ):
        context.note(r"a \ne b \ne c is read link by link, so a may equal c")
    found = [
        _link(context, a, sign, b, node.below)
        for a, sign, b in zip(sides, signs, sides[1:], strict=False)
    ]
    return notation(node, "a", a=conjunction(found))


def _link(context: Context, left: Node, sign: Node, right: Node, modulus: Node | None) -> Term:
    """A side may list several values, as in a, b > 0."""
    if not sign.is_bare:
        sign.refuse(f"{sign.latex} is not in the notation")

    def between(a: Node, b: Node) -> Node:
        return Node("chain", "", (a, sign, b), left.tokens + sign.tokens + right.tokens, modulus)

    for side, other in ((left, right), (right, left)):
        if side.kind == "list":
            if (
                other.kind == "list"
                and "=" in sign.text
                or (side is right and sign.text == "=")
                or any(p.kind == "number" for p in side.parts)
            ):
                side.refuse(f"{side.latex} is a list; write a condition for each, joined by \\land")
            pairs = ((part, other) if side is left else (other, part) for part in side.parts)
            return conjunction(context.term(between(*pair), BOOL) for pair in pairs)
        if side.kind == "binder" and side.text == "list":
            letter, where, body = side.parts
            if letter.name in other.free:
                other.refuse(
                    f"{letter.latex} would be taken for the index of these dots; rename it"
                )
            inner = between(body, other) if side is left else between(other, body)
            return context.term(replace(side, text="all", parts=(letter, where, inner)), BOOL)
    if modulus and sign.text in _CONGRUENCES:
        a, b, n = map(context.term, (left, right, modulus))
        return notation(sign, f"(a - b) % n {_CONGRUENCES[sign.text]} 0", a=a, b=b, n=n)
    if modulus:
        modulus.refuse(r"\pmod goes with \equiv")
    return relation(context, left, sign, right)


def relation(context: Context, left: Node, sign: Node, right: Node) -> Term:
    is_set = context.letters.is_set
    match sign.text:
        case r"\in" | r"\notin":
            inside = sets.membership(context, context.term(left), right)
            return inside if sign.text == r"\in" else make("not", inside)
        case r"\subseteq" | r"\supseteq":
            return _subset(
                context, *((left, right) if sign.text == r"\subseteq" else (right, left))
            )
        case "=" | r"\ne" if is_set(left) or is_set(right):
            same = make("and", _subset(context, left, right), _subset(context, right, left))
            return same if sign.text == "=" else make("not", same)
        case "=" if (left.kind, left.text, left.below) == ("function", "shape", None):
            sizes = [
                context.term(size, INT) for size in (right.parts if right.text == "()" else [right])
            ]
            values = numbered("b", sizes)
            return notation(
                sign,
                f"shape(a) == ({''.join(f'{b},' for b in values)})",
                a=context.term(left.parts[0]),
                **values,
            )
        case "<" | ">" if (ends := (sets.infinity(left), sets.infinity(right))) in (
            (0, 1),
            (-1, 0),
            (1, 0),
            (0, -1),
        ):
            if (ends[0] < ends[1]) == (sign.text == "<"):
                value = context.term(right if ends[0] else left, REAL)
                return notation(sign, "a == a", a=value)
    if sign.text not in _LINKS:
        sign.refuse(ADVICE.get(sign.text, f"the relation {sign.latex} has no meaning here"))
    return notation(sign, _LINKS[sign.text], a=context.term(left), b=context.term(right))


def _subset(context: Context, small: Node, large: Node) -> Term:
    if small.text == r"\emptyset":
        return TRUE
    within = sets.cover(context, small)
    x = variable("x", INT if within else REAL)
    while (
        any(
            v.name == x.name
            for v in (*context.letters.variables.values(), *context.bound.values())
            if v.op == "variable"
        )
        or x.name in small.free | large.free
    ):
        x = variable(f"{x.name}1", x.sort)
    test = make("implies", *(sets.membership(context, x, side, within) for side in (small, large)))
    return make("all", within or make("every", data=REAL), abstract([x], test))
