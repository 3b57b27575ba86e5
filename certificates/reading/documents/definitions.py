"""Put what an equation defines in place of its name."""

from collections.abc import Mapping
from dataclasses import replace

from certificates.reading.documents.spelling import family, spelled
from certificates.reading.documents.trees import bracketed, rebuilt, tree
from certificates.reading.documents.uses import head
from certificates.reading.latex.tokens import written
from certificates.reading.latex.tree import Node, walk


def arguments(call: Node) -> tuple[Node, ...]:
    """Those on both sides of a bar too."""
    match call.parts[1].parts:
        case [Node("given", _, halves)]:
            return tuple(argument for half in halves for argument in half.parts)
    return call.parts[1].parts


def defined_letter(name: Node) -> str:
    """The L of L, L(x) or log L(x)."""
    return head(name.parts[0] if name.kind == "function" and name.parts else name).text


def _bar(name: Node) -> int:
    """How many arguments stand before a bar, or 0."""
    inside = name.parts[1].parts if name.kind == "call" else ()
    return len(inside[0].parts[0].parts) if inside and inside[0].kind == "given" else 0


def _slots(name: Node) -> tuple[Node, ...]:
    """The indices and the arguments of a name."""
    return (*name.parts[0].parts, *arguments(name)) if name.kind == "call" else name.parts


def _shape(name: Node) -> tuple[str, str, int, int, int]:
    letter = name.parts[0] if name.kind == "call" else name
    return name.kind, letter.text, len(letter.parts), len(_slots(name)), _bar(name)


def _replaced(node: Node, values: Mapping[str, Node]) -> Node:
    if node.kind == "letter" and not node.parts and node.text in values:
        value = values[node.text]
        return value if value.kind in ("letter", "number") else bracketed(value)
    return rebuilt(node, lambda child: _replaced(child, values))


def _at(name: Node, body: Node, use: Node) -> Node | None:
    """The body for this use of the name, if the equation holds for all values of its slots."""
    if name.kind not in ("letter", "call") or use.kind != name.kind or _shape(use) != _shape(name):
        return None
    pairs = list(zip(_slots(name), _slots(use), strict=True))
    values = {slot.text: value for slot, value in pairs if spelled(slot) != spelled(value)}
    if _bar(name) and any(family(slot) != family(value.text) for slot, value in values.items()):
        return None  # p(x | y) and p(y | x) are two functions
    inside = list(walk(body))
    bound = {node.parts[0].text for node in inside if node.kind == "binder"}
    slots = [slot for slot, _ in pairs]
    is_general = all(s.kind == "letter" and not s.parts and s.text in body.free for s in slots)
    is_distinct = len({slot.text for slot in slots}) == len(slots)
    captures = any(bound & {slot, *value.free} for slot, value in values.items())
    is_hidden = any(node.kind == "unread" or node.text.endswith("_grad") for node in inside)
    if is_general and is_distinct and not captures and not is_hidden:
        return _replaced(body, values)
    return None


def _derivative(letter: Node, body: Node, order: int) -> Node:
    for _ in range(order):
        body = Node("derivative", "", (letter, body))
    return bracketed(body)


def _primed(name: Node, body: Node, use: Node) -> Node | None:
    """The f'(y) or f''(y) of a function f(x)."""
    if name.kind != "call" or use.kind != "call" or len(arguments(use)) != 1:
        return None
    letter, (point,) = use.parts[0], arguments(use)
    plain = replace(use, parts=(replace(letter, text=head(name).text), use.parts[1]))
    order = letter.text.count("_prime")
    if not order or letter.text != head(name).text + "_prime" * order:
        return None
    is_own = spelled(plain) == spelled(name)
    if point.kind != "letter" or point.parts or (point.text in body.free and not is_own):
        return None
    found = body if is_own else _at(name, body, plain)
    return found and _derivative(point, found, order)


def _partial(name: Node, body: Node, use: Node) -> Node | None:
    """The dg/dx of a function g(x, y), which is written without its arguments."""
    if [(part.kind, len(part.parts)) for part in use.parts] != [("frac", 2)]:
        return None
    top, bottom = (half.parts for half in use.parts[0].parts)
    if "derivative" not in use.text or len(bottom) != 2 or len(top) < 2:
        return None
    call = name.parts[0] if name.kind == "function" else name
    slots = arguments(call) if call.kind == "call" else ()
    bare = call.parts[0] if call.kind == "call" else call
    bare = replace(name, parts=(bare,)) if name.kind == "function" else bare
    written_top = tree(written([token for item in top[1:] for token in item.tokens]))
    power, letter = bottom[1].above, replace(bottom[1], above=None)
    is_total = top[0].text != r"\partial" and len(slots) > 1
    if spelled(written_top) != spelled(bare) or is_total or not letter.is_bare:
        return None
    is_variable = letter.text in body.free and (not slots or letter.text in map(spelled, slots))
    order = int(power.parts[0].text) if power else 1
    return _derivative(letter, body, order) if is_variable else None


def unfolded(node: Node, name: Node, body: Node) -> Node:
    """So f(x) = x^2 also gives f(y + 1), f'(x) and df/dx."""
    wanted = spelled(name)

    def visit(inner: Node) -> Node:
        if inner.kind == "unread":
            return _partial(name, body, inner) or inner
        if name.parts[:1] == () and name.text not in inner.free:
            return inner
        if inner.kind == name.kind and inner.text == name.text and spelled(inner) == wanted:
            return bracketed(body)
        if found := _at(name, body, inner) or _primed(name, body, inner):
            return bracketed(found)
        if inner.kind == "binder" and inner.parts[0].name in (name.free ^ body.free) - {
            s.text for s in walk(name)
        }:
            return inner  # its index would capture a letter of the definition
        if inner.kind == "binder" and inner.parts[0].text == defined_letter(name):
            return inner
        if inner.kind == "call" and inner.parts[0].kind == "letter":
            return rebuilt(inner, lambda c: rebuilt(c, visit) if c is inner.parts[0] else visit(c))
        return rebuilt(inner, visit)

    return visit(node)
