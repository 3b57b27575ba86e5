"""The tree of one side of a link, with the habits of papers that a typed formula may not have."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from certificates.reading.latex.grammar import parse
from certificates.reading.latex.tokens import LatexError, Token, tokenise
from certificates.reading.latex.tree import Node, walk

Signed = tuple[str, Node]
_BARS = {"|": (r"\lvert", r"\rvert"), r"\|": (r"\lVert", r"\rVert")}
_GRAM = re.compile(r"([A-Z]|\([^()]{3,40}\))(?:'|\^\{?\\prime\}?) ?\1")
_FOLDS = "sum", "prod", "max", "min", "sup", "inf"
_MEANS = "E", "E_rm", "E_bold", "E_sf"


def rebuilt(node: Node, change: Callable[[Node], Node]) -> Node:
    """The node with each child changed."""
    parts = tuple(map(change, node.parts))
    below, above = node.below and change(node.below), node.above and change(node.above)
    if parts == node.parts and below is node.below and above is node.above:
        return node
    return Node(node.kind, node.text, parts, node.tokens, below, above, node.gap, node.mark)


def joined(kind: str, signed: Sequence[Signed]) -> Node:
    """A sum or a product of these parts."""
    if len(signed) == 1 and signed[0][0] != "-":
        return signed[0][1]
    signs, parts = zip(*signed, strict=True)
    return Node(kind, "".join(signs), parts)


def bracketed(node: Node) -> Node:
    return Node("brackets", "()", (node,))


def _unnested(tokens: Sequence[Token]) -> Iterator[Token]:
    """With plain bars opening and closing in turn."""
    turns = {bar: itertools.cycle(ends) for bar, ends in _BARS.items()}
    for before, token in itertools.pairwise([Token(""), *tokens]):
        is_plain = token.text in turns and before.text not in (r"\left", r"\right", r"\middle")
        yield replace(token, text=next(turns[token.text])) if is_plain else token


def _mean(letter: Node, inside: tuple[Node, ...], tokens: tuple[Token, ...]) -> Node:
    below = Node("list", "", letter.parts) if letter.parts[1:] else next(iter(letter.parts), None)
    return Node("function", "E", inside, tokens, below)


def _braced_mean(product: Node) -> int:
    """The position of the braces of an E\\{X\\} among the factors, or 0."""
    for at, (letter, braces) in enumerate(itertools.pairwise(product.parts), 1):
        is_braced = braces.text == r"\{\}" and len(braces.parts) == 1 and product.text[at] == " "
        if is_braced and letter.kind == "letter" and letter.text in _MEANS:
            return at
    return 0


def _with_means(node: Node) -> Node:
    """A plain E is an expectation in E[x], in E\\{x\\}, in E(X) and in E|X|."""
    match node := node if node.kind == "unread" else rebuilt(node, _with_means):
        case Node("call", _, (Node("letter", "E") as letter, Node(parts=(inner,)) as brackets)):
            if brackets.text == "[]" or inner.free & {"X", "Y", "Z"}:
                return _mean(letter, (inner,), node.tokens)
        case Node("product", signs, parts) if at := _braced_mean(node):
            mean = _mean(parts[at - 1], parts[at].parts, parts[at - 1].tokens + parts[at].tokens)
            factors = [*parts[: at - 1], mean, *parts[at + 1 :]]
            return _with_means(
                replace(node, text=signs[:at] + signs[at + 1 :], parts=tuple(factors))
            )
        case Node("product", signs, (*front, Node("letter", name) as letter, last)) if (
            name in _MEANS and signs[-1] == " "
        ):
            inner = last.parts[0] if last.kind == "pow" else last
            if inner.kind in ("abs", "norm") and (name != "E" or inner.free & {"X", "Y", "Z"}):
                factors = [*front, _mean(letter, (last,), letter.tokens + last.tokens)]
                return replace(node, text=signs[:-1], parts=tuple(factors))
    return node


def _with_transposes(node: Node) -> Node:
    """Where primes are transposes, as they are beside X'X."""
    node = node if node.kind == "unread" else rebuilt(node, _with_transposes)
    if node.kind == "letter" and node.text.endswith("_prime"):
        return Node("transpose", "", (replace(node, text=node.text.removesuffix("_prime")),))
    if node.kind == "call" and node.parts[0].kind == "transpose":
        return Node("product", "  ", node.parts, node.tokens)
    return replace(node, kind="transpose") if node.kind == "prime" else node


def _indexed(node: Node, names: frozenset[str], index: Node) -> Node:
    if node.kind == "letter" and node.name in names:
        return replace(node, parts=(*node.parts, index))
    return rebuilt(node, lambda child: _indexed(child, names, index))


def _with_tuples(node: Node) -> Node:
    """A sum over (i, j) in E, or over i + j = n, has one index, and i and j are functions of it."""
    node = node if node.kind == "unread" else rebuilt(node, _with_tuples)
    if node.kind != "binder" or node.text not in _FOLDS:
        return node
    letter, where, body = node.parts
    ranges = [test.parts for test in where.parts if test.kind == "chain" and len(test.parts) == 3]
    if not ranges:
        return node
    left, sign, right = ranges[0]
    names = left.free if sign.text == r"\in" else left.free | right.free
    is_compound = left.kind != "letter" and bool(left.free)
    if not is_compound or (letter.name in left.free and len(left.free & body.free) < 2):
        return node
    names |= {letter.name} & body.free - right.free
    inside = list(walk(body))
    is_hidden = any(
        n.kind == "unread" or n.kind == "binder" and n.parts[0].name in names for n in inside
    )
    if is_hidden or any(n.kind in ("binder", "dots") for n in walk(left)):
        return Node("unread", "this range is not in the notation", (node,), node.tokens)
    index = Node("letter", f"({' '.join(sorted(names))})")
    members = Node("where", "", (Node("brackets", r"\{\}", where.parts),))
    return replace(node, parts=(index, members, _indexed(body, names, index)))


def _parsed(tokens: Sequence[Token]) -> Node:
    try:
        return parse(tokens, tolerant=True)
    except LatexError as error:
        return Node("unread", error.problem)


@lru_cache(maxsize=4096)
def tree(latex: str) -> Node:
    found = _parsed(tokens := tokenise(latex))
    if found.kind == "unread" and "more than one way" in found.text:
        found = _parsed(list(_unnested(tokens)))
    found = _with_tuples(found) if "_" in latex else found
    found = _with_transposes(found) if _GRAM.search(latex) else found
    return _with_means(found) if "E" in latex else found


@lru_cache(maxsize=4096)
def letters(latex: str) -> frozenset[str]:
    """Those that nothing in the formula binds."""
    root = tree(latex)
    return frozenset(n.text for n in walk(root) if n.kind == "letter" and n.text in root.free)
