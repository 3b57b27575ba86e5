"""A plain letter is read as a real number. These are the letters for which that may be wrong."""

import itertools

from certificates.reading.documents.spelling import family, spelled
from certificates.reading.documents.trees import tree
from certificates.reading.documents.uses import COUNTERS, INNER, Uses, head, is_capital
from certificates.reading.latex.tree import Node, walk

_OPERATORS = frozenset("d D Delta delta".split())
_RATIONAL = frozenset(
    "letter number add product frac brackets call binder where chain sign".split()
)


def _nodes(left: str, right: str) -> list[Node]:
    return [node for side in (left, right) for node in walk(tree(side))]


def _is_rational(node: Node) -> bool:
    """Whether it obeys the same laws over the complex numbers."""
    if node.kind == "pow":
        base, exponent = node.parts
        return base.name == "e" or exponent.text.isdigit() or exponent.name in COUNTERS
    if node.kind == "binder":
        return node.text in ("sum", "prod")
    return (node.kind in _RATIONAL and node.text != INNER) or node.text in ("exp", "sin", "cos")


def complex_letters(left: str, relation: str, right: str, uses: Uses) -> list[str]:
    """Those that the paper calls complex, if a proof for the reals would not carry over."""
    nodes = _nodes(left, right)
    found = {n.text for n in nodes if n.kind == "letter" and family(n.text) in uses.complex}
    return [] if relation == "=" and all(map(_is_rational, nodes)) else sorted(found)


def has_differentials(left: str, right: str) -> bool:
    """Whether a d or a delta stands only before other letters, as in du = x dy + y dx."""
    nodes = _nodes(left, right)
    pairs = [pair for n in nodes if n.kind == "product" for pair in itertools.pairwise(n.parts)]
    for name in _OPERATORS - {"D"}:
        after = [b for a, b in pairs if a.name == name and head(b).kind == "letter"]
        count = sum(node.kind == "letter" and node.name == name for node in nodes)
        if count == len(after) and len({head(one).text for one in after}) > 1:
            return True
    return False


def doubtful_letters(left: str, relation: str, right: str, uses: Uses) -> list[str]:
    """Those that may be operators, members of a group, sets or the imaginary unit."""
    nodes = _nodes(left, right)
    plain = [n for n in nodes if n.kind == "letter" and not uses.is_array(n)]
    indices = {name for n in nodes if n.kind == "letter" for i in n.parts for name in i.free}
    indices |= {node.parts[0].text for node in nodes if node.kind == "binder"}
    found = {n.text for n in plain if n.text == "i" or family(n.text) in uses.members}
    for node in nodes:
        if node.kind == "product":
            found |= {part.name for part in node.parts[:-1]} & _OPERATORS
        elif node.kind == "call" and not uses.calls.get(node.parts[0].name, True):
            found |= {node.parts[0].name} & _OPERATORS
    calls = [node for node in nodes if node.kind == "call"]
    heads = [head(call) for call in calls]
    capitals = [
        (head(node).text, spelled(node))
        for node in (*(n for n in plain if n not in heads), *calls)
        if head(node) in plain and is_capital(head(node).text)
    ]
    capitals = [(n, text) for n, text in capitals if n not in COUNTERS and not uses.is_random(n)]
    has_size = any(node.kind == "abs" for node in nodes)
    if len({text for _, text in capitals}) > 1 and (relation == "=" or has_size):
        found |= {name for name, _ in capitals}
    return sorted(name for name in found - indices if not uses.is_random(name))
