"""Lists of conditions, and which letters those under a sum or after a quantifier bind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from certificates.reading.latex.dots import between
from certificates.reading.latex.symbols import INDEX_LETTERS, RELATIONS
from certificates.reading.latex.tree import Node, Parser, Row, find, spanning, split

LINKS = frozenset({*RELATIONS.values(), r"\mid", r"\not\equiv"})
PREDICATES = (
    "independent",
    "pairwise independent",
    "even",
    "odd",
    "converges",
    "diverges",
    "integrable",
)
ARROWS = r"\to", r"\downarrow", r"\uparrow"
RISING, FALLING = ("<", r"\le"), (">", r"\ge")
Clause = tuple[Node, Node]
"""A letter, and the `where` that lists its conditions. The first of those gives its range."""


def _signs(row: Row) -> list[str]:
    return [item.text for item in row if item.kind == "sign" and item.text in (*LINKS, *PREDICATES)]


def _shares(first: Row, second: Row, is_clause: bool) -> bool:
    """Whether `0 < a` and `b < 1`, with a comma between, are about both letters."""
    signs = _signs(first) + _signs(second)
    if len(signs) != 2 or not (set(signs) <= set(RISING) or set(signs) <= set(FALLING)):
        return False
    left, right = split(first, *signs), split(second, *signs)
    are_letters = all([item.kind for item in part] == ["letter"] for part in (left[1], right[0]))
    is_constant = not any(item.free for item in left[0])
    return are_letters and second[0].gap < 2 and (is_constant or is_clause and len(left[0]) > 1)


def statements(row: Row, is_clause: bool = False) -> list[list[Node]]:
    """Split at commas between conditions, not at those of `a, b > 0` or `i = 1, ..., n`."""
    commas = [item for item in row if item.is_sign(",", ";")]
    pieces = split(row, ",", ";")
    full = [i for i, piece in enumerate(pieces) if _signs(piece) or _is_enclosed(piece)]
    cuts = set()
    for one, other in zip(full, full[1:], strict=False):
        dots = [i for i in range(one, other) if find(pieces[i], r"\dots") is not None]
        if dots and _signs(pieces[one])[-1:] == ["="] and dots[0] + 1 < other:
            cuts.add(dots[0] + 1)
        elif not _shares(pieces[one], pieces[other], is_clause):
            cuts.add(one)
    found = [pieces[0]]
    for i, piece in enumerate(pieces[1:]):
        found[-1:] = [found[-1], piece] if i in cuts else [[*found[-1], commas[i], *piece]]
    return found


def _is_enclosed(piece: Row) -> bool:
    return len(piece) == 1 and piece[0].kind == "fence" and bool(_signs(piece[0].parts))


def _letters(node: Node) -> list[Node]:
    """The node's letters, if it is one or a list of them."""
    found = list(node.parts) if node.kind == "list" else [node]
    return found if all(one.kind == "letter" and one.name for one in found) else []


def _chain(*parts: Node) -> Node:
    return spanning("chain", "", parts)


def ranges(node: Node) -> list[Clause]:
    """The letters that `i \\in S` or `1 \\le i < j \\le n` gives a whole range to."""
    if node.kind != "chain" or not all(sign.is_bare for sign in node.parts[1::2]):
        return []
    sides, signs = node.parts[::2], node.parts[1::2]
    if [sign.text for sign in signs] == [r"\in"]:
        return [_clause(one, _chain(one, *node.parts[1:])) for one in _letters(sides[0])]
    middles = [_letters(side) for side in sides[1:-1]]
    if not middles or not all(middles) or any(sign.text not in RISING for sign in signs):
        return []
    if any(len(letters) > 1 for letters in middles[:-1]):
        return []
    return [
        _clause(one, _chain(sides[i], signs[i], one, signs[-1], sides[-1]))
        for i, letters in enumerate(middles)
        for one in letters
    ]


def _clause(letter: Node, *conditions: Node) -> Clause:
    return letter, spanning("where", "", conditions, conditions or [letter])


def _introduced(parser: Parser, node: Node, is_quantifier: bool) -> list[Clause]:
    """The letters that the first condition of a binder binds."""
    if found := ranges(node) or [_clause(one) for one in _letters(node)]:
        return found
    match node.parts if node.kind == "chain" else ():
        case (numbers, Node("sign", r"\ni") as sign, Node("letter") as x, arrow, end):
            inside = _chain(x, replace(sign, text=r"\in"), numbers)
            return [_clause(x, _chain(x, arrow, end), inside)] if x.name else []
    if node.kind != "chain" or len(node.parts) != 3:
        return []
    left, sign, right = node.parts
    if left.kind in ("abs", "norm") and (sized := _letters(left.parts[0])):
        return [_clause(sized[0], node)]
    own, other = _letters(left), _letters(right)
    if not own or (own[0].name in parser.bound and other and other[0].name not in parser.bound):
        return [_clause(one, _chain(left, sign, one)) for one in other]
    is_pair = other and {own[0].text, other[0].text} <= {"i", "j", "k", "l", "ell"}
    if is_pair and other[0].name not in parser.bound and sign.text in ("<", r"\le", r"\ne"):
        if not is_quantifier:
            node.refuse(f"{node.latex} may bind one letter or both; give each its range")
        if sign.text != r"\le":
            return [_clause(own[0]), _clause(other[0], node)]
    return [_clause(one, _chain(one, sign, right)) for one in own]


def _counted(parser: Parser, node: Node, top: Node) -> list[Clause]:
    """`i = 1` below and `n` above."""
    match node:
        case Node("chain", _, (left, Node("sign", "="), low)) if letters := _letters(left):
            high = parser.read(top.parts, top)
            return [(one, between(low, one, high)) for one in letters]
    node.refuse("with a bound above, write the one below as i = 1")


def read_clauses(
    parser: Parser, row: Row, at: Node, top: Node | None = None, is_quantifier: bool = False
) -> list[Clause]:
    """Nothing after a colon binds a letter."""
    if (
        not (top or is_quantifier)
        and len(row) > 1
        and all(item.kind == "letter" and item.is_bare for item in row)
    ):
        return [_clause(item) for item in row]
    colon = find(row, ":")
    found: list[Clause] = []

    def restrict(condition: Node) -> None:
        letter, where = found.pop()
        found.append((letter, spanning("where", "", [*where.parts, condition])))

    for piece in statements(row[:colon], is_clause=True):
        inner = parser.binding(*(letter for letter, _ in found))
        node = inner.read(piece, at)
        taken = {letter.name for letter, _ in found}
        if node.kind == "chain" and node.parts[-1].kind == "list":
            node.refuse(f"{node.latex} ends in a list; part its conditions with a colon")
        if not found:
            found = _counted(parser, node, top) if top else _introduced(parser, node, is_quantifier)
            if not found:
                node.refuse(f"{node.latex} names no letter to bind; write i = 1, or i \\in [n]")
            continue
        is_apart = is_quantifier or (not top and taken.isdisjoint(node.free))
        new = _introduced(inner, node, True) if is_apart else ranges(node)
        if new and taken.isdisjoint(new[0][0].free) and new[0][0].name not in parser.bound:
            found += new
        else:
            restrict(node)
    if colon is not None:
        restrict(parser.binding(*(letter for letter, _ in found)).read(row[colon + 1 :], at))
    return found


def loose_clauses(parser: Parser, operator: Node) -> list[Clause]:
    """For a range that cannot be read: its new letters, up to any \\in or =."""
    row = operator.below.parts if operator.below else ()
    items = (inner for item in row[: find(row, r"\in", "=")] for inner in (item, *item.parts))
    letters = {item.text: item for item in items if item.kind == "letter" and item.is_bare}
    unread = spanning("unread", "this range is not in the notation", [operator])
    return [_clause(one, unread) for name, one in letters.items() if name not in parser.bound]


def bind(name: str, clauses: Sequence[Clause], body: Node, over: Row, mark: str = "") -> Node:
    for letter, where in reversed(clauses):
        body = spanning("binder", name, (letter, where, body), over, mark)
    return body


def subscripts(node: Node) -> Iterator[str]:
    """The free letters that stand in a subscript."""
    if node.kind == "predicate" and "independent" in node.text and node.parts[0].kind != "list":
        return
    if node.kind == "letter":
        yield from (name for index in node.parts for name in index.free)
    else:
        yield from (
            name for child in node.children for name in subscripts(child) if name in node.free
        )


def is_custom(letter: Node) -> bool:
    """Whether custom makes this letter an integer, where it indexes something."""
    return letter.text.partition("_")[0].rstrip("0123456789") in INDEX_LETTERS


def approach(node: Node) -> Node:
    """The target of an arrow. There c^+ is a side of c, and no name of its own."""
    match node:
        case Node("letter", name) if name.endswith(("_plus", "_minus")):
            name, _, side = name.rpartition("_")
            return spanning("side", "+" if side == "plus" else "-", [replace(node, text=name)])
    return node
