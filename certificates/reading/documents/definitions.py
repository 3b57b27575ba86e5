"""Put what an equation defines in place of its name."""

from collections.abc import Mapping

from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.trees import bracketed, rebuilt
from certificates.reading.documents.uses import head
from certificates.reading.latex.tree import Node, walk


def _slots(name: Node) -> tuple[Node, ...]:
    """The indices and the arguments of a name."""
    return (*name.parts[0].parts, *name.parts[1].parts) if name.kind == "call" else name.parts


def _shape(name: Node) -> tuple[str, str, int, int]:
    letter = name.parts[0] if name.kind == "call" else name
    return name.kind, letter.text, len(letter.parts), len(_slots(name))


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


def unfolded(node: Node, name: Node, body: Node) -> Node:
    """So f(x) = x^2 also gives f(y + 1)."""
    wanted = spelled(name)

    def visit(inner: Node) -> Node:
        if inner.kind == "unread" or name.parts[:1] == () and name.text not in inner.free:
            return inner
        if inner.kind == name.kind and inner.text == name.text and spelled(inner) == wanted:
            return bracketed(body)
        if found := _at(name, body, inner):
            return bracketed(found)
        if inner.kind == "binder" and inner.parts[0].name in (name.free ^ body.free) - {
            s.text for s in walk(name)
        }:
            return inner  # its index would capture a letter of the definition
        if inner.kind == "binder" and inner.parts[0].text == head(name).text:
            return inner
        if inner.kind == "call" and inner.parts[0].kind == "letter":
            return rebuilt(inner, lambda c: rebuilt(c, visit) if c is inner.parts[0] else visit(c))
        return rebuilt(inner, visit)

    return visit(node)
