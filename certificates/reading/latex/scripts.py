"""What a subscript or a superscript is: part of a name, an index, a power or a transpose."""

from dataclasses import replace

from certificates.reading.latex.fonts import marked
from certificates.reading.latex.symbols import ACCENTS, INDEX_LETTERS, LABELS
from certificates.reading.latex.tree import Node, Parser, Row, spanning, split

_TRANSPOSES = {r"\top", "T_sf", "T_rm", "T_tt"}
_BOUNDS = {">": ">", r"\ge": ">=", "<": "<", r"\le": "<="}
_MARKS = {*LABELS.values(), *ACCENTS.values(), "bold", "up", "grad"}


def _label(row: Row) -> str | None:
    """The word that these items spell, if they are no formula."""
    if not all(item.is_bare for item in row):
        return None
    match row:
        case [Node("sign", "+"), Node("sign", "+")]:
            return "plusplus"
        case [Node("sign" | "constant", text)] if text in LABELS:
            return LABELS[text]
        case [Node("big" | "word", text)] | [Node("letter", text, mark="upright" | "operator")]:
            return text
        case [Node("letter", text)] if text.endswith("_rm") and text not in _TRANSPOSES:
            return text
    return None


def _spelt(row: Row) -> str | None:
    """A subscript such as x_{new}, which is a word although it is typed as letters."""
    letters = [item.text for item in row if item.kind == "letter" and item.is_bare and not item.gap]
    is_word = len(letters) == len(row) > 2 and all(len(letter) == 1 for letter in letters)
    return "".join(letters) if is_word and not INDEX_LETTERS.issuperset(letters) else None


def indices(parser: Parser, row: Row, at: Node) -> list[Node]:
    """Letters side by side are indices of their own: a_{ij} is a_{i,j}."""
    is_packed = len(row) > 1 and row[0].kind == "letter" and not any(item.gap for item in row)
    if is_packed and all(item.kind in ("letter", "number") and not item.above for item in row):
        return [replace(parser.read([item], at), mark="packed") for item in row]
    return [parser.read(row, at)]


def letter(parser: Parser, item: Node) -> Node:
    """A letter with its labels and indices, under what is left of its superscript."""
    name, found = item.text, list[Node]()
    above = list(item.above.parts) if item.above else []
    while above and (above[0].is_sign(r"\prime", "*", r"\star") or _label(above)):
        name = marked(name, _label(above[:1]) or "")
        del above[0]
    for piece in split(item.below.parts, ",", ";") if item.below else ():
        if label := _label(piece) or _spelt(piece):
            name += f"_sub{label}" if label in _MARKS else f"_{label}"
        elif piece and piece[0].is_sign(*_BOUNDS):
            found.append(
                spanning("bound", _BOUNDS[piece[0].text], [parser.read(piece[1:], item)], piece)
            )
        else:
            found += indices(parser, piece, item)
    match above:
        case [Node("fence", "()", [Node("letter" | "number") as index])] if (
            above[0].is_bare and name != "e"
        ):
            name, above = marked(name, "up"), []
            found.append(parser.read([index], item))
    node = replace(item, text=name, parts=tuple(found), below=None, above=None)
    return raised(parser, node, above, item)


def raised(parser: Parser, base: Node, above: Row, whole: Node) -> Node:
    def over(kind: str, *more: Node, text: str = "") -> Node:
        return Node(kind, text, (base, *more), whole.tokens, gap=whole.gap)

    match above:
        case []:
            return base
        case [Node("sign", "-") as minus, Node(text=text)] if text in _TRANSPOSES:
            inverse = over("pow", spanning("add", "-", [Node("number", "1")], [minus]))
            return replace(inverse, kind="transpose", parts=(inverse,))
        case [Node("sign" | "letter", text) as only] if only.is_bare:
            if text in _TRANSPOSES:
                return over("transpose")
            if text == r"\circ":
                return over("degrees")
            if text in (r"\complement", "c_rm", "C_rm", "c_sf", "C_sf"):
                return over("accent", text="bar")
            if text in ("+", "-"):
                return over("side", text=text)
            if text == r"\prime":
                return over("prime")
    return over("pow", parser.read(above, whole))


def scripted(parser: Parser, base: Node, item: Node) -> Node:
    """The base under the scripts that stand on this item, which is its last."""
    if item.below and (row := item.below.parts):
        if len(row) == 1 and row[0].is_sign("+"):
            base = Node("side", "+", (base,), base.tokens)
        else:
            found = [index for piece in split(row, ",") for index in indices(parser, piece, item)]
            base = Node("entry", "", (base, *found), base.tokens)
    return raised(parser, base, item.above.parts if item.above else (), base)


def upper_index(node: Node) -> Node | None:
    """x^{(t+1)} as an entry of the family x^{(t)}."""
    match node:
        case Node("pow", _, (Node("letter") as base, Node("brackets", "()", (index,)))):
            return spanning("letter", marked(base.text, "up"), (*base.parts, index), [node])
    return None
