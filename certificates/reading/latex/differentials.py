"""The d of calculus: an integral reaches to its dx, and d/dx over the rest of its product."""

from dataclasses import replace
from itertools import takewhile

from certificates.reading.latex.clauses import bind
from certificates.reading.latex.cursor import JOINS, Cursor, multiplied
from certificates.reading.latex.dots import between
from certificates.reading.latex.tree import Node, Parser, Row, spanning, unbracketed, walk

_D = "d", "d_rm", r"\partial"
_ONE = Node("number", "1")


def _differential(row: Row, at: int) -> Node | None:
    """The letter after the d at this position."""
    match row[at : at + 2]:
        case [Node(text=d, below=None, above=None), Node("letter") as x] if d in _D:
            return x
    return None


def _spelt_out(row: Row) -> list[Node]:
    """With \\mathrm{dx} and {dx} as two letters."""
    found: list[Node] = []
    for item in row:
        if item.mark == "upright" and len(item.text) == 2 and item.text[0] == "d":
            letter = replace(item, text=item.text[1], mark="")
            found += [Node("letter", "d_rm", (), item.tokens), letter]
        elif item.kind == "group" and len(item.parts) == 2 and _differential(item.parts, 0):
            found += item.parts if item.is_bare else [item]
        else:
            found.append(item)
    return found


def _integrand(row: Row, sign: Node) -> tuple[Row, Node, Row]:
    """What stands before dx, the x, and what stands after it."""
    ends = [i for i in range(len(row)) if _differential(row, i)]
    for at, item in enumerate(row[: ends[0]] if ends else row):
        if item.kind == "frac" and item.is_bare:
            top, bottom = (_spelt_out(half.parts) for half in item.parts)
            if (x := _differential(top[-2:], 0)) and not _differential(bottom, 0):
                rest = replace(item.parts[0], parts=tuple(top[:-2]) or (_ONE,))
                return [*row[:at], replace(item, parts=(rest, item.parts[1]))], x, row[at + 1 :]
    if not ends:
        sign.refuse(r"this integral has no dx; write \int_a^b f(x) \, dx")
    end = min(ends, key=lambda i: (row[i].text != "d_rm", not row[i].gap))
    return row[:end], row[end + 1], row[end + 2 :]


def _end(parser: Parser, end: Node, letter: Node) -> Node:
    match found := parser.read(end.parts, end):
        case Node("chain", _, (named, Node("sign", "="), value)) if named.name == letter.name:
            return value
    return found


def _ends(parser: Parser, sign: Node, letter: Node) -> tuple[Node, Node] | None:
    if sign.below and sign.above:
        return _end(parser, sign.below, letter), _end(parser, sign.above, letter)
    if sign.below and [(part.text, part.is_bare) for part in sign.below.parts] == [("R_bb", True)]:
        infinity = Node("constant", r"\infty", (), sign.tokens)
        return spanning("add", "-", [infinity]), infinity
    return None


def _check_rest(parser: Parser, body: Row, x: Node, rest: Row) -> None:
    """Nothing after dx is integrated, and dF(x) is no differential of a letter."""
    has_x = any(x.name in item.free for item in body)
    if rest and rest[0].text == "()" and not (rest[0].gap or has_x or parser.tolerant):
        rest[0].refuse(f"d{x.latex}{rest[0].latex} is a measure, which the notation lacks")
    for item in takewhile(lambda item: item.kind != "sign" or item.text in JOINS, rest):
        is_integral = any((one.kind, one.text) == ("big", "int") for one in walk(item))
        if x.name in item.free - parser.bound and not is_integral:
            item.refuse(f"write d{x.latex} after all that is integrated")


def with_integrals(parser: Parser, row: Row) -> Row:
    """Each integral, from its sign to its own dx, as one item."""
    while signs := [i for i, item in enumerate(row) if (item.kind, item.text) == ("big", "int")]:
        sign = row[signs[-1]]
        body, x, rest = _integrand(_spelt_out(row[signs[-1] + 1 :]), sign)
        letter = parser.read([x], sign)
        if letter.kind != "letter" or not letter.name:
            x.refuse(f"the variable of an integral is one letter, not {x.latex}")
        if ends := _ends(parser, sign, letter):
            where, mark = between(ends[0], letter, ends[1]), ""
        elif parser.tolerant:
            where, mark = spanning("where", "", [spanning("unread", "", [sign])]), "loose"
        else:
            sign.refuse(r"an integral needs both its bounds, as in \int_a^b")
        _check_rest(parser, body, letter, rest)
        inside = parser.binding(letter).read(body, sign) if body else _ONE
        d = Node("letter", "d", (), (replace(x.tokens[0], text="d", spaced=True),))
        whole = bind("int", [(letter, where)], inside, [sign, *body, d, x], mark)
        row = [*row[: signs[-1]], Node("read", "", (whole,), whole.tokens), *rest]
        parser = parser.deeper(sign)
    return row


def _order(item: Node) -> str:
    return "".join(part.text or "?" for part in item.above.parts) if item.above else "1"


def derivative(cursor: Cursor, item: Node) -> Node | None:
    """If the fraction just taken is \\frac{d}{dx} or \\frac{d(...)}{dx}: the derivative."""
    parser, start = cursor.parser, cursor.at - 1
    top, bottom = (_spelt_out(half.parts) for half in item.parts)
    x = _differential(bottom, 0) if len(bottom) == 2 else None
    if not (x and top and top[0].text in _D and not top[0].below):
        return None
    letter, order = parser.read([replace(x, above=None)], item), _order(x)
    if order != _order(top[0]) or order not in list("123456789") or not item.is_bare:
        item.refuse(r"write a derivative as \frac{d}{dx} or \frac{d^2}{dx^2}")
    if top[1:]:
        body = parser.read(top[1:], item)
    else:
        first, found = cursor.peek(), cursor.rest()
        if first.kind == "fence" and len(found) > 1:
            found[1][1].refuse(f"this may or may not be under {item.latex}; add brackets")
        for _, later in found[1:]:
            if later.kind == "derivative":
                later.refuse(f"this may or may not be under {item.latex}; add brackets")
        body = multiplied(found, cursor.since(start + 1))
        if (point := unbracketed(body)).text == "at" and point.parts[0].name == letter.name:
            body.refuse(rf"the value may be put in before or after; put \left. before {item.latex}")
    if letter.name not in body.free and top[1:] and parser.tolerant:
        return spanning("unread", "the derivative of an unknown function", [item])
    if letter.name not in body.free and (top[1:] or body.kind == "letter"):
        item.refuse(f"{body.latex} is no formula in {letter.latex}; write the formula out")
    for _ in range(int(order)):
        mark = "italic" if top[0].text == "d" else ""
        body = spanning("derivative", "", [letter, body], cursor.since(start), mark)
    return body


def gradient(cursor: Cursor, nabla: Node) -> Node:
    """\\nabla f as a letter of its own. \\nabla f g could be the gradient of the product."""
    f, name = cursor.take(), {"1": "grad", "2": "hessian"}.get(_order(nabla))
    is_plain = nabla.is_bare and (cursor.peek().text == "()" or f.below)
    if f.kind != "letter" or f.above or not name or not (is_plain or cursor.parser.tolerant):
        nabla.refuse(r"a gradient is read as \nabla f(x), for an unknown function f")
    along = (part.text for part in walk(nabla.below) if part.text) if nabla.below else ()
    tokens = nabla.tokens + f.tokens
    return replace(f, text="_".join([f.text, name, *along]), tokens=tokens, gap=nabla.gap)
