"""Items that hold rows of their own: brackets, fractions, roots, cases and matrices."""

from dataclasses import replace

from certificates.reading.latex import scripts
from certificates.reading.latex.clauses import bind, read_clauses
from certificates.reading.latex.dots import listed
from certificates.reading.latex.tree import Node, Parser, Row, find, spanning, split, walk

_ONE_ROW = {"||": "abs", r"\|\|": "norm", r"\lfloor\rfloor": "floor", r"\lceil\rceil": "ceil"}


def _entries(parser: Parser, row: Row, at: Node) -> list[Node]:
    if (
        find(row, r"\forall", r"\exists") == 0
        or (find(row, r"\forall") and not find(row, r"\mapsto"))
        or find(row, "independent", "pairwise independent")
    ):
        return [parser.read(row, at)]
    pieces = split(row, ",", ";")
    if [[item.text for item in piece] for piece in pieces[-2:]] == [["0"], [r"\dots"]]:
        return [spanning("sequence", "", [parser.read(piece, at) for piece in pieces[:-2]], row)]
    return listed([parser.read(piece, at) for piece in (pieces if pieces[-1] else pieces[:-1])])


def _set(parser: Parser, fence: Node, bar: int) -> Node:
    """\\{a_i : i \\in [n]\\} lists its members, and so does \\{i \\in [n] : a_i > 0\\}."""
    left, right = fence.parts[:bar], fence.parts[bar + 1 :]
    if find(left, r"\in") is not None:
        clauses = read_clauses(parser, [*left, replace(fence.parts[bar], text=":"), *right], fence)
        if len(clauses) > 1:
            fence.refuse("a set has one letter before its colon")
        return bind("list", clauses, clauses[0][0], [fence])
    clauses = read_clauses(parser, right, fence)
    body = parser.binding(*(letter for letter, _ in clauses)).read(left, fence)
    return bind("list", clauses, body, [fence])


def arguments(parser: Parser, fence: Node, is_call: bool = True) -> Node:
    """The entries between brackets. After a function, a bar parts them from what is given."""
    row, is_set = fence.parts, fence.text == r"\{\}"
    bar = find(row, r"\mid")
    if (
        is_set
        and (colon := find(row, ":", r"\mid"))
        and (
            not is_call or find(row[colon:], r"\in", r"\le", r"\ge", "=", "<", ">") and colon != bar
        )
    ):
        parts = [_set(parser, fence, colon)]
    elif fence.text == r"\langle\rangle" and bar is not None:
        parts = [
            parser.read(half, fence)
            for half in (row[:bar], [i for i in row[bar:] if not i.is_sign(r"\mid")])
        ]
    elif is_call and bar is not None:
        halves = [
            spanning("brackets", "()", _entries(parser, half, fence), half)
            for half in (row[:bar], row[bar + 1 :])
        ]
        parts = [spanning("given", "", halves, row)]
    else:
        parts = _entries(parser, row, fence)
    mark = "listed" if row and row[-1].is_sign(",") else fence.mark
    if mark == "listed" and fence.text != "[]":
        row[-1].refuse("something is missing after this comma")
    return Node("brackets", fence.text, tuple(parts), fence.tokens, mark=mark)


def _case(parser: Parser, line: Node) -> list[Node]:
    if len(line.parts) != 2:
        line.refuse(r"each case is a value, then &, then its condition or \text{otherwise}")
    value, test = parser.read(line.parts[0].parts, line), list(line.parts[1].parts)
    while test and (test[0].is_sign(",", "if") or test[0].latex == "for"):
        del test[0]
    if test and test[0].is_sign("otherwise") and all(item.is_sign(",", ".") for item in test[1:]):
        return [value]
    return [value, parser.read(test, line)]


def _grid(parser: Parser, item: Node) -> Node:
    if item.text.endswith("cases"):
        lines = [spanning("line", "", _case(parser, line), [line]) for line in item.parts]
        return Node("cases", "", tuple(lines), item.tokens)
    if item.text not in ("bmatrix", "pmatrix") and not parser.tolerant:
        item.refuse(f"the environment {item.text} is not a formula; use cases or bmatrix")
    lines = [
        replace(line, parts=tuple(parser.read(cell.parts, item) for cell in line.parts))
        for line in item.parts
    ]
    return Node("matrix", "", tuple(lines), item.tokens)


def _evaluated(parser: Parser, item: Node, below: Node) -> Node:
    """[F(x)]_a^b, or F(x)|_{x=a}. Its second part lists the one or two values of the letter."""
    ends = [parser.read(end.parts, item) for end in (below, item.above) if end]
    named = [
        e.parts[0] for e in ends if e.kind == "chain" and [s.text for s in e.parts[1::2]] == ["="]
    ]
    ends = [end.parts[2] if end.parts[:1] and end.parts[0] in named else end for end in ends]
    body = parser.read(item.parts, item)
    taken = {"e", "pi"}.union(*(end.free for end in ends))
    free = (n for n in walk(body) if n.kind == "letter" and n.name in body.free - taken)
    letters = {letter.name: letter for letter in named or (free if item.above else ())}
    if len(letters) != 1 or not all(letters) or any(n.kind != "letter" for n in named):
        below.refuse(r"name the letter that takes this value, as in _{x=a}")
    (letter,) = letters.values()
    whole = bind("at", [(letter, spanning("ends", "", ends))], body, [item])
    return spanning("brackets", "()", [whole])


def _is_family(item: Node, below: Node) -> bool:
    """(X_i)_{i=1}^n, or \\{X_i\\}_{i \\in [n]}."""
    return item.text in ("()", r"\{\}") and bool(
        find(below.parts, "=", r"\in", r"\le", r"\ge", "<")
    )


def enclosed(parser: Parser, item: Node) -> Node:
    """The item with its scripts."""
    node = replace(item, below=None, above=None)
    match item.kind:
        case "frac" | "binom" | "root":
            node = replace(node, parts=tuple(parser.read(row.parts, item) for row in item.parts))
        case "accent":
            node = replace(node, parts=(parser.read(item.parts, item),))
        case "grid":
            node = _grid(parser, item)
        case "fence" if item.text in _ONE_ROW:
            inside = parser.read(item.parts, item)
            node = Node(_ONE_ROW[item.text], "", (inside,), item.tokens)
            if item.below and node.kind == "norm":
                node = replace(node, below=parser.read(item.below.parts, item))
                item = replace(item, below=None)
        case "fence" if item.text == "[]" and item.below and find(item.below.parts, r"\le"):
            clauses = read_clauses(parser, item.below.parts, item)
            body = parser.binding(*(letter for letter, _ in clauses)).read(item.parts, item)
            node, item = bind("table", clauses, body, [item], "whole"), replace(item, below=None)
        case "fence" if (
            item.text == "[]"
            and item.below
            and [part.text for part in item.below.parts] != ["+"]
            and (item.mark == "evaluated" or (item.above and not parser.tolerant))
        ):
            return _evaluated(parser, item, item.below)
        case "fence" if item.below and _is_family(item, item.below):
            clauses = read_clauses(parser, item.below.parts, item, item.above)
            body = parser.binding(*(letter for letter, _ in clauses)).read(item.parts, item)
            return bind("list", clauses, body, [item], "whole")
        case "fence":
            node = arguments(parser, item, is_call=False)
    return scripts.scripted(parser, node, item)
