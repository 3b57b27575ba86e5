"""Relations and connectives, as terms."""

from dataclasses import replace

from certificates.language.definedness import defined, finiteness
from certificates.language.sorts import BOOL, INT, REAL, VECTOR
from certificates.language.terms import (
    TRUE,
    ZERO,
    Term,
    abstract,
    conjunction,
    make,
    subterms,
    variable,
)
from certificates.reading.forms.chance import NOW, almost_surely, independent
from certificates.reading.latex import approaches, averages, endless, naming, sets, transposes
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
_FACTORS = "letter", "number", "brackets", "abs", "frac", "pow", "root", "call", "norm"
"""Between these, if they are numbers, \\wedge is the minimum and \\vee the maximum."""
_CONNECTIVES = {"not": "not a0", "implies": "implies(a0, a1)", "iff": "a0 == a1"}


def connected(context: Context, node: Node) -> Term:
    if node.kind in ("and", "or") and all(part.kind in _FACTORS for part in node.parts):
        values = numbered("a", [context.term(part) for part in node.parts])
        is_wedge = any(token.text in (r"\wedge", r"\vee") for token in node.tokens)
        if is_wedge and all(value.sort in (INT, REAL) for value in values.values()):
            name = "min" if node.kind == "and" else "max"
            return notation(node, f"{name}({', '.join(values)})", **values)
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
    if signs[1:] and any(sign.text == r"\perp" for sign in signs):
        node.refuse(r"this may be about neighbours, pairs or all; write \text{ independent}")
    if sets.infinity(sides[-1]) and all(sign.is_sign("=") for sign in signs):
        return conjunction(relation(context, side, signs[-1], sides[-1]) for side in sides[:-1])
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
        is_several = side.kind == "list" or (side.kind, side.text) == ("binder", "list")
        if is_several and sign.text == r"\perp" and context.letters.has_random(side):
            side.refuse(r"these may be meant one by one or jointly; write \text{ independent}")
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
    found = relation(context, left, sign, right)
    is_whole = NOW in found.free and found.op in ("or", "not") and sign in context.alone
    return almost_surely(found) if is_whole else found


def relation(context: Context, left: Node, sign: Node, right: Node) -> Term:
    is_set = context.letters.is_set
    match sign.text:
        case r"\in" if context.approach and approaches.is_order(right):
            return relation(context, left, replace(sign, text="="), right)
        case r"\in" | r"\notin":
            inside = _membership(context, left, sign, right)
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
        case r"\perp":
            return _perpendicular(context, left, sign, right)
        case r"\succeq" | r"\succ" | r"\preceq" | r"\prec":
            sides = (left, right) if "succ" in sign.text else (right, left)
            high, low = map(context.term, sides)
            return transposes.dominates(context, high, low, "eq" not in sign.text)
        case text if text in approaches.SIGNS:
            return approaches.relation(context, left, sign, right)
        case _ if sets.infinity(left) or sets.infinity(right):
            return _with_infinity(context, left, sign, right)
    if sign.text not in _LINKS:
        sign.refuse(ADVICE.get(sign.text, f"the relation {sign.latex} has no meaning here"))
    a, b = context.term(left), context.term(right)
    if transposes.is_row(a) and (transposes.is_row(b) or b is ZERO):
        a, b = transposes.column(a), b if b is ZERO else transposes.column(b)
    if sign.text in ("=", ":=", "=:") and sign in context.alone:
        if NOW in b.free - a.free:
            _check_constant(context, left)
        elif NOW in a.free - b.free and (right.text[:1].isupper() or sign.text == "=:"):
            _check_constant(context, right)
    return notation(sign, _LINKS[sign.text], a=a, b=b)


def _check_constant(context: Context, side: Node) -> None:
    """This side is equated with something random."""
    if side.kind == "letter" and not (
        side.name in context.letters.explicit or naming.look_up(context, side)
    ):
        side.refuse(
            f"{side.latex} is not declared random, so this would make the other side a "
            rf"constant; declare it, or give {side.latex} \in \mathbb{{R}}"
        )


def _membership(context: Context, left: Node, sign: Node, right: Node) -> Term:
    """To be in ℝ a term needs a value, and for a limit or a mean that is all that is said."""
    x = context.term(left)
    inside = sets.membership(context, x, right)
    is_endless = right.name == "R_bb" or any(map(sets.infinity, right.parts))
    if is_endless and finiteness(x) is not TRUE and context.letters.has_random(left):
        sign.refuse(r"to say that a mean is finite, write < \infty")
    if defined(x) is TRUE or x in subterms(inside):
        return inside
    is_limit = x.op in ("limit", "integral")
    return conjunction([endless.converges(context, left) if is_limit else make("eq", x, x), inside])


def _with_infinity(context: Context, left: Node, sign: Node, right: Node) -> Term:
    is_last = bool(sets.infinity(right))
    value, end = (left, sets.infinity(right)) if is_last else (right, sets.infinity(left))
    inward = ("<", r"\le") if is_last == (end == 1) else (">", r"\ge")
    if sign.text == "=":
        return endless.is_infinite(context, value, end)
    if sign.text not in inward:
        sign.refuse(r"\infty is no number; write = \infty, or < \infty")
    if value.kind == "letter" and context.term(value).sort is INT:
        return TRUE
    if sign.text == inward[1]:
        sign.refuse(r"this allows an infinite value, which the notation lacks; write < \infty")
    return endless.is_finite(context, value, sign, end)


def _perpendicular(context: Context, left: Node, sign: Node, right: Node) -> Term:
    """Vectors are orthogonal, and random things independent."""
    a, b = context.term(left), context.term(right)
    if a.sort is VECTOR and sign.latex in (r"\perp", r"\bot", "⊥"):
        if NOW in a.free and NOW in b.free:
            sign.refuse(r"these may be orthogonal or independent; write \text{ independent}")
        return make("eq", make("inner", a, b), ZERO)
    averages.check_random(context, left, a)
    averages.check_random(context, right, b)
    return independent([a, b])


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
