"""A named function, and how far its argument reaches."""

from dataclasses import replace

from certificates.reading.latex import scripts
from certificates.reading.latex.clauses import LINKS
from certificates.reading.latex.cursor import JOINS, Cursor, multiplied
from certificates.reading.latex.enclosures import arguments
from certificates.reading.latex.tree import Node, find, spanning

_ALWAYS = {"E_bb": "E", "P_bb": "Pr", "V_bb": "Var"}
_IF_CALLED = dict.fromkeys(("E_rm", "E_bold", "E_sf"), "E")
_IF_CALLED |= dict.fromkeys(("P_rm", "P_bold", "P_sf"), "Pr")
_INDICATORS = "one_bb", "one_bold", "I_bb"
_MAYBE_INDICATORS = "1", "I", "I_rm", "I_bold", "chi"
_COMPARISONS = LINKS - {r"\mid", "="}
_TRIGONOMETRIC = "sin cos tan cot sec csc sinh cosh tanh".split()
_APART = "e", "e_rm", "d", "d_rm"


def _is_bracket(item: Node) -> bool:
    return item.kind == "fence" and item.text in ("()", "[]", r"\{\}")


def function_name(item: Node, following: Node) -> str | None:
    is_called = _is_bracket(following)
    inside = item.below.parts if item.below else following.parts if is_called else ()
    match item.kind, item.text:
        case (("word" | "big"), name):
            return name
        case "letter", "Phi" if is_called and [part.text for part in inside] == ["N_cal"]:
            return "normal_cdf"
        case (("letter" | "number"), name) if inside and name in _INDICATORS + _MAYBE_INDICATORS:
            is_event = any(part.is_sign(*LINKS) or part.text == r"\{\}" for part in inside)
            is_sure = name in _INDICATORS or (name == "1" and item.below)
            return "indicator" if is_event or is_sure else None
        case "letter", "P" if is_called and item.is_bare and find(inside, *_COMPARISONS):
            return "Pr"
        case "letter", name:
            return _ALWAYS.get(name) or (_IF_CALLED.get(name) if is_called else None)
    return None


def _is_centred(inside: list[Node]) -> bool:
    """In E(X - E X)^2 the square is inside, as otherwise it would be the square of 0."""
    match inside:
        case [Node("add", "+-", (_, mean))]:
            return (mean.kind, mean.text) in (("function", "E"), ("letter", "mu"))
    return False


def _is_compound(name: str, fence: Node, is_strict: bool) -> bool:
    """Whether these brackets would be needed for a power, even with no function before them."""
    is_part = any(p.above and find(p.above.parts, "+", "-") == 0 for p in fence.parts)
    is_tall = is_part or any(part.kind == "frac" for part in fence.parts)
    is_own = fence.text == "()" or (is_strict and name != "E")
    is_large = len(fence.parts) > 1 or (is_strict and is_tall)
    return name in ("log", "ln", "E") and is_own and is_large


def _check_factors(cursor: Cursor, function: Node, fence: Node, inside: list[Node]) -> None:
    """\\log(1 + x)(1 + y) may be the logarithm of the product."""
    following = cursor.peek()
    is_pair = fence.is_bare and following.text == fence.text == "()" and not following.gap
    is_sum = [part.kind for part in inside] == ["add"]
    if function.text in ("log", "ln") and is_pair and is_sum and not cursor.parser.tolerant:
        following.refuse(f"{following.latex} may or may not be inside {function.latex}; add \\cdot")


def _check_angle(function: Node, fence: Node, inside: list[Node], following: Node) -> None:
    """By an old custom \\sin(n + 1)x is the sine of (n + 1)x."""
    is_sum = [(part.kind, len(part.parts) > 1) for part in inside] == [("add", True)]
    is_close = following.kind == "letter" and following.text not in _APART and not following.gap
    is_multiple = is_sum and is_close and fence.is_bare and not following.above
    if is_multiple or (fence.above and find(fence.above.parts, r"\circ") is not None):
        (following if is_multiple else fence).refuse(
            f"what follows the bracket may or may not be inside {function.latex}; "
            r"bracket the whole angle, or write \cdot"
        )


def applied(cursor: Cursor, name: str, item: Node) -> Node:
    """The function that has just been taken, at its argument."""
    parser, start = cursor.parser, cursor.at - 1
    below, fence, mark = None if name == "normal_cdf" else item.below, None, ""
    if name == "indicator" and below:
        inside, below = [parser.read(below.parts, item)], None
    elif _is_bracket(cursor.peek()):
        fence = cursor.take()
        inside = list(arguments(parser, fence).parts)
        mark = "round" if fence.text == "()" else ""
        is_compound = _is_compound(name, fence, not parser.tolerant)
        _check_factors(cursor, item, fence, inside)
        is_centred = name == "E" and fence.above and _is_centred(inside)
        if name in _TRIGONOMETRIC:
            _check_angle(item, fence, inside, cursor.peek())
        if is_centred and is_compound:
            power = scripts.scripted(parser, arguments(parser, fence), fence)
            inside, fence = [power], None
        elif is_centred or (is_compound and (fence.above or cursor.peek().is_sign("!"))):
            fence.refuse(
                f"in {item.latex}{fence.latex} the power or factorial may apply before "
                f"{item.latex} or after it; add brackets"
            )
    elif item.kind == "big":
        item.refuse(rf"write {item.latex}(a, b), or a range, as in {item.latex}_{{i \in [n]}}")
    else:
        inside, mark = [_bare_argument(cursor, name, item)], "bare"
    node = spanning("function", name, inside, cursor.since(start), mark)
    if below:
        node = replace(node, below=parser.read(below.parts, item))
    if item.above:
        power = parser.read(item.above.parts, item)
        parts = power.parts if power.kind == "product" else [power]
        if item.kind == "big" or any(p.kind not in ("number", "letter", "frac") for p in parts):
            item.refuse(f"{item.latex} may be an inverse, an iterate or a power; write which")
        node = spanning("pow", "", [node, power], [node])
    return scripts.scripted(parser, node, fence) if fence else node


def _ends_argument(cursor: Cursor, name: str) -> bool:
    item = cursor.peek()
    after = cursor.peek(1) if item.is_sign("/") else item
    if after.text in (*_ALWAYS, *_IF_CALLED) or (after.kind in ("word", "big") and name != "E"):
        return True
    return item.kind in ("end", "read") or (item.kind == "sign" and JOINS.get(item.text) != "/")


def _bare_argument(cursor: Cursor, name: str, function: Node) -> Node:
    """As in \\sin 2 \\pi x: letters that follow closely belong to it, and a function ends it."""
    start, first = cursor.at, cursor.peek()
    found = cursor.factor()
    is_closed = first.kind in ("word", "big") or first.latex.startswith("{")
    goes_on = first.kind in ("letter", "number") or name in (*_TRIGONOMETRIC, "E")
    while not _ends_argument(cursor, name):
        item = cursor.peek()
        is_close = not item.gap and (item.kind == "letter" or (name, item.kind) == ("E", "fence"))
        is_new = item.text not in ("e", "e_rm") and not (item.is_bare and item.text == first.text)
        if is_closed or not goes_on or not is_close or not (is_new or name == "E"):
            item.refuse(
                f"{item.latex} may or may not be inside {function.latex}; "
                "put its argument in brackets"
            )
        found += cursor.factor()
    return multiplied(found, cursor.since(start))
