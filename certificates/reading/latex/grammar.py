"""Parse a formula: quantifiers, connectives and chains of relations, down to their sides."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from certificates.language import limits
from certificates.reading.latex.atoms import lay_out
from certificates.reading.latex.clauses import (
    ARROWS,
    LINKS,
    PREDICATES,
    Clause,
    approach,
    bind,
    ranges,
    read_clauses,
    statements,
    subscripts,
)
from certificates.reading.latex.dots import listed
from certificates.reading.latex.operands import added, is_operand
from certificates.reading.latex.tokens import LatexError, Token
from certificates.reading.latex.tree import WIDE, Node, Parser, Row, find, spanning, split

LENGTH = 50_000
"""The most tokens in one formula."""
_LONGEST_RANGE = 60
_QUANTIFIERS = {r"\forall": "all", r"\exists": "any"}
_INDEPENDENT = "independent", "pairwise independent"
_SET_SIGNS = {r"\cup": "cup", r"\cap": "cap", r"\setminus": "setminus"}


def parse(tokens: Sequence[Token], tolerant: bool = False, known: Iterable[str] = ()) -> Node:
    """The tree of a formula with no macro in it. If `tolerant`, what fails becomes `unread`."""
    limits.make_room()
    tokens = [token for token in tokens if not token.text.startswith("%")]
    if len(tokens) > LENGTH:
        raise LatexError(tokens[0], f"a formula may have at most {LENGTH:,} signs")
    row = lay_out(tokens, tolerant)
    if not row.parts:
        row.refuse("the formula is empty")
    return Parser(_formula, tolerant, frozenset(known)).read(row.parts, row)


def _is_remark(item: Node) -> bool:
    """Whether these brackets may hold a range, as in a_i > 0 \\quad (i = 1, \\dots, n)."""
    return item.text == "()" and item.is_bare and find(item.parts, *LINKS, r"\forall") is not None


def _parted(row: Row) -> list[Node]:
    """The row without its last punctuation, and with a comma for each wide gap between values."""
    row = list(row)
    while len(row) > 1 and row[-1].is_sign(",", ".", ";"):
        row.pop()
    done = row[:1]
    for before, item in pairwise(row):
        is_apart = item.gap == WIDE or (item.gap and _is_remark(item))
        if is_apart and is_operand(before) and item.kind != "sign":
            done.append(Node("sign", ",", (), tuple(replace(t, text=",") for t in item.tokens[:1])))
        done.append(item)
    match done:
        case [*_, Node("sign", ","), Node("sign", "as" | "almost surely") as last]:
            done[-2:] = [last]
        case [*_, Node("sign", ","), Node("fence", "()", (_, arrow, *_)) as last] if (
            arrow.is_sign(*ARROWS) and last.is_bare
        ):
            done[-2:] = [replace(arrow, text="as"), *last.parts]
        case [*_, Node("sign", ","), last] if _is_remark(last):
            done[-1:] = [last] if find(last.parts, r"\forall", r"\dots") is None else last.parts
        case [Node("fence", "()", (Node("sign", r"\forall" | r"\exists"), *_)) as first, then, *_]:
            if then.kind != "sign" or then.is_sign(":", "-"):
                done[:1] = [*first.parts, *([] if then.is_sign(":") else [Node("sign", ":")])]
    return done


def _formula(parser: Parser, row: Row) -> Node:
    if len(row) == 1:
        return added(parser, row)
    row = _parted(row)
    for i, item in enumerate(row):
        if item.text == r"\to" and item.below:
            plain = replace(item, below=None)
            row = [*row[:i], plain, *row[i + 1 :], replace(plain, text="as"), *item.below.parts]
    if (at := find(row, "as")) and not row[0].is_sign(*_QUANTIFIERS):
        return _approaching(parser, row, at)
    if (at := find(row, r"\mapsto")) is not None:
        return _function(parser, row, at)
    if row[0].kind == "letter" and find(row, ":") == 1 and find(row, r"\to"):
        name, signature = (parser.read(half, row[1]) for half in (row[:1], row[2:]))
        return spanning("chain", "", [name, replace(row[1], text=r"\in"), signature])
    if (at := find(row, *_QUANTIFIERS)) is None:
        return _connected(parser, row)
    if at and (is_operand(row[at - 1]) or row[at - 1].is_sign(",", "almost surely", *PREDICATES)):
        return _quantified_after(parser, row, at)
    inner = _quantified(parser, row[at:])
    return _connected(parser, [*row[:at], Node("read", "", (inner,), inner.tokens)])


def _function(parser: Parser, row: Row, at: int) -> Node:
    head = parser.read(row[:at], row[at])
    letters = head.parts if head.kind == "brackets" else (head,)
    if not letters or not all(one.kind == "letter" and one.name for one in letters):
        head.refuse(r"\mapsto needs letters before it")
    body = parser.binding(*letters).read(row[at + 1 :], row[at])
    return bind("lambda", [(one, Node("where")) for one in letters], body, row)


def _quantified_after(parser: Parser, row: Row, at: int) -> Node:
    """As in a_i > 0 \\text{ for all } i."""
    if len({item.text for item in row[at:] if item.is_sign(*_QUANTIFIERS)}) > 1:
        row[at].refuse("after a formula the order of quantifiers is unclear; put them in front")
    clauses: list[Clause] = []
    for piece in split(row[at:], *_QUANTIFIERS)[1:]:
        inner = parser.binding(*(letter for letter, _ in clauses))
        clauses += read_clauses(inner, _parted(piece), row[at], is_quantifier=True)
    body = parser.binding(*(letter for letter, _ in clauses)).read(row[:at], row[at])
    return _bound(_QUANTIFIERS[row[at].text], clauses, body, row)


def _bound(name: str, clauses: list[Clause], body: Node, row: Row, mark: str = "") -> Node:
    """The range after `X_i independent` is that of the family."""
    if name == "all" and len(clauses) == 1 and _is_family(body):
        return replace(body, parts=(bind("list", clauses, body.parts[0], row),))
    return bind(name, clauses, body, row, mark)


def _is_family(node: Node) -> bool:
    return node.kind == "predicate" and node.text in _INDEPENDENT and node.parts[0].kind == "letter"


def _end_of_range(parser: Parser, row: Row) -> int:
    """At a colon or at the next quantifier, and failing that at the last comma, space or bracket
    before which all binds a letter."""
    end = (find(row[1:], ":", ".", *_QUANTIFIERS) or 0) + 1
    if end > 1 and (row[end].is_sign(":", ".") or _is_range(parser, row[1:end])):
        return end
    stop = find(row, r"\implies", r"\iff", r"\land", r"\lor") or len(row) - 1
    for end in range(min(stop, _LONGEST_RANGE), 1, -1):
        item = row[end]
        is_apart = (item.gap or item.kind == "fence") and is_operand(row[end - 1])
        is_break = item.is_sign(",") or (is_apart and item.kind != "sign")
        if is_break and _has_condition(row[end:]) and _is_range(parser, row[1:end]):
            return end
    row[0].refuse(rf"write {row[0].latex} i \in [n]: ..., with a colon after the range")


def _quantified(parser: Parser, row: Row) -> Node:
    sign, end = row[0], _end_of_range(parser, row)
    clauses = read_clauses(parser, _parted(row[1:end]), sign, is_quantifier=True)
    rest = row[end + row[end].is_sign(":", ".", ",") :]
    body = parser.binding(*(letter for letter, _ in clauses)).read(rest, sign)
    return _bound(_QUANTIFIERS[sign.text], clauses, body, row)


def _has_condition(row: Row) -> bool:
    return any(item.is_sign(*LINKS, *PREDICATES) or _has_condition(item.parts) for item in row)


def _is_range(parser: Parser, row: Row) -> bool:
    """Whether each condition here binds a letter, and no letter stands in an earlier one's body."""
    try:
        clauses = read_clauses(
            replace(parser, tolerant=False), _parted(row), Node("row"), is_quantifier=True
        )
    except LatexError:
        return False
    names = [letter.name for letter, _ in clauses]
    is_plain = all(len(where.parts) < 2 for _, where in clauses) and len(set(names)) == len(names)
    return is_plain and not any(
        index.free & set(names) for letter, _ in clauses for index in letter.parts
    )


def _connected(parser: Parser, row: Row) -> Node:
    if find(row, "almost surely") == len(row) - 1 > 0:
        inside = parser.read(row[:-1], row[-1])
        return inside if parser.tolerant else spanning("predicate", row[-1].text, [inside], row)
    if row[0].is_sign("if") and (at := find(row, "then")):
        row = [*row[1:at], replace(row[at], text=r"\implies"), *row[at + 1 :]]
    arrows = [i for i, item in enumerate(row) if item.is_sign(r"\implies", r"\iff")]
    if len(arrows) > 1:
        row[arrows[1]].refuse("two arrows in a row may be nested or each hold alone; add brackets")
    if arrows:
        at = arrows[0]
        halves = [parser.read(half, row[at]) for half in (row[:at], row[at + 1 :])]
        return spanning(row[at].text[1:], "", halves, row)
    signs = [inner for item in row[:-1] for inner in (item.parts if _is_remark(item) else [item])]
    if row[-1].is_sign(*_INDEPENDENT) and find(signs, *LINKS, *PREDICATES) is None:
        # Here `and` only joins the members of a list.
        pieces = [piece for piece in split(row[:-1], ",", r"\land") if piece]
        members = _members([parser.read(piece, row[-1], _side) for piece in pieces])
        inside = members[0] if len(members) == 1 else spanning("list", "", members, row[:-1])
        return spanning("predicate", row[-1].text, [inside], row)
    if find(row, ",", ";") is not None and find(row, r"\lor") is not None:
        row[0].refuse(r"a comma and \lor have no order between them; add brackets")
    for sign in (r"\lor", r"\land"):
        if (at := find(row, sign)) is not None:
            pieces = split(row, sign)
            parts = [parser.read(piece, row[at]) for piece in pieces]
            return spanning(sign[2:], "", parts, row)
    if len(pieces := statements(row)) > 1:
        return _listed(parser, pieces, row)
    if row[0].is_sign(r"\lnot"):
        return spanning("not", "", [parser.read(row[1:], row[0])], row)
    if row[-1].is_sign(*PREDICATES):
        return spanning("predicate", row[-1].text, [parser.read(row[:-1], row[-1], _side)], row)
    return _chain(parser, row)


def _members(entries: list[Node]) -> list[Node]:
    """X_1, X_2, ... with no last member is the whole family."""
    match entries:
        case [Node("letter", name, (Node("number"),)) as first, *others, Node("dots") as dots] if (
            all(
                one.text == name and [index.kind for index in one.parts] == ["number"]
                for one in others
            )
        ):
            return [replace(first, parts=(Node("letter", "i", (), dots.tokens),))]
    return listed(entries)


def _approaching(parser: Parser, row: Row, at: int) -> Node:
    """A formula, and then \\text{ as } n \\to \\infty."""
    clauses = read_clauses(parser, row[at + 1 :], row[at])
    if len(clauses) > 1:
        row[at].refuse("only one letter can move")
    return bind("eventually", clauses, parser.binding(clauses[0][0]).read(row[:at], row[at]), row)


def _listed(parser: Parser, pieces: list[list[Node]], row: Row) -> Node:
    """In a_i > 0, i \\in [n] the last condition is the range of the first one's subscript."""
    parts = [parser.read(piece, row[0]) for piece in pieces]
    clauses: list[Clause] = []
    while len(parts) > 1:
        last = parts[-1].parts[0] if parts[-1].kind == "brackets" and parts[-1].parts else parts[-1]
        found, used = ranges(last), {name for part in parts[:-1] for name in subscripts(part)}
        used |= {name for part in parts[:-1] if _is_family(part) for name in part.free}
        if not found or not all(letter.name in used for letter, _ in found):
            break
        clauses, parts = found + clauses, parts[:-1]
    body = parts[0] if len(parts) == 1 else spanning("and", "", parts, mark="comma")
    return _bound("all", clauses, body, row, "implied")


def _one_sided(row: Row) -> tuple[Row, str] | None:
    """The point and the sign of 0+, or of \\pi/2^-, where the sign is not that of 2 alone."""
    match row:
        case [_, *_, last] if last.is_sign("+", "-"):
            return row[:-1], last.text
        case [_, *_, Node(above=Node(parts=(sign,))) as last] if sign.is_sign("+", "-"):
            return [*row[:-1], replace(last, above=None)], sign.text
    return None


def _chain(parser: Parser, row: Row) -> Node:
    signs = [i for i, item in enumerate(row) if item.kind == "sign" and item.text in LINKS]
    if not signs:
        return _side(parser, row)
    for i in (i for i in signs if i and row[i - 1].is_sign("!") and row[i].text == "="):
        is_zero = [item.text for item in row[i + 1 :]] == ["0"]
        if is_zero or (row[i - 1].tokens[0].spaced and not row[i].tokens[0].spaced):
            row[i - 1].refuse(r"!= would be a factorial; write \ne")
    modulus = None
    if row[-1].kind == "modulus" and row[-1].is_bare and len(row) - 1 > signs[-1]:
        row, modulus = row[:-1], parser.read(row[-1].parts, row[-1])
    parts: list[Node] = []
    for a, b in zip([-1, *signs], [*signs, len(row)], strict=True):
        if a >= 0 and row[a].text in ARROWS and (found := _one_sided(row[a + 1 : b])):
            end = parser.read(found[0], row[a], _side)
            side = spanning("side", found[1], [end], row[a + 1 : b])
        else:
            side = parser.read(row[a + 1 : b], row[max(a, 0)], _side)
        parts += [row[a], approach(side) if row[a].text in ARROWS else side] if parts else [side]
    match parts:
        case [left, Node("sign", "=") as sign, Node("list", _, entries) as right] if any(
            entry.kind == "binder" for entry in entries
        ):
            members = Node("brackets", r"\{\}", entries, right.tokens)
            parts = [left, replace(sign, text=r"\in"), members]
    return replace(spanning("chain", "", parts, row), below=modulus)


def _side(parser: Parser, row: Row) -> Node:
    if (at := find(row, ",")) is not None:
        entries = [parser.read(piece, row[at], _side) for piece in split(row, ",")]
        return spanning("list", "", listed(entries), row)
    if (at := find(row, *_SET_SIGNS)) is not None:
        sign = row[at].text
        if len({item.text for item in row if item.is_sign(*_SET_SIGNS)}) > 1:
            row[at].refuse(r"\cup, \cap and \setminus have no order among them; add brackets")
        parts = [parser.read(piece, row[at], added) for piece in split(row, sign)]
        parts = listed(parts, "big" + _SET_SIGNS[sign])
        return reduce(lambda a, b: spanning(_SET_SIGNS[sign], "", [a, b], row), parts)
    if (at := find(row, r"\bmod")) is not None:
        halves = [parser.read(half, row[at], added) for half in (row[:at], row[at + 1 :])]
        if any(half.kind == "add" and len(half.parts) > 1 for half in halves):
            row[at].refuse(r"\bmod may take the whole sum or one term of it; add brackets")
        return spanning("mod", "", halves, row)
    return added(parser, row)
