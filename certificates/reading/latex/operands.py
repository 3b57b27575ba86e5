"""Sums, products and their factors: how far a sign or a big operator reaches."""

from dataclasses import replace
from typing import NoReturn

from certificates.reading.latex import applications, differentials, scripts
from certificates.reading.latex.clauses import Clause, bind, loose_clauses, read_clauses
from certificates.reading.latex.cursor import JOINS, Cursor, Factors, multiplied
from certificates.reading.latex.dots import gathered
from certificates.reading.latex.enclosures import arguments, enclosed
from certificates.reading.latex.symbols import ADVICE
from certificates.reading.latex.tokens import LatexError
from certificates.reading.latex.tree import Node, Parser, Row, spanning

_SUFFIXES = {"!": "factorial", "!!": "double factorial", r"\%": "percent"}
_UNPRINTED = "the braces of {} are not printed; write brackets in their place"


def is_operand(item: Node) -> bool:
    """Whether a value can end with this item."""
    return item.kind not in ("sign", "big", "word") or item.text in _SUFFIXES


def _cuts(row: Row) -> list[int]:
    """Where a plus or a minus stands between two terms."""
    signs = (i for i in range(1, len(row)) if row[i].is_sign("+", "-"))
    return [i for i in signs if is_operand(row[i - 1]) or row[i - 1].is_sign(r"\dots")]


def added(parser: Parser, row: Row) -> Node:
    row = differentials.with_integrals(parser, row)
    if not (cuts := _cuts(row)):
        return _product(parser, row)
    pieces = [row[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(row)], strict=True)]
    # An unknown sign between two values may bind less tightly than + does.
    for item in (item for piece in pieces for item in piece[1:]):
        if item.kind in ("unread", "prose", "modulus"):
            _refuse(item)
    for item in (row[i + 1] for i in cuts if row[i].text == "-" and i + 1 < len(row)):
        if item.kind == "group" and _cuts(item.parts):
            item.refuse(_UNPRINTED.format(item.latex))
    places = [row[0], *(row[i] for i in cuts)]
    parts = [parser.read(piece, at, _product) for piece, at in zip(pieces, places, strict=True)]
    parts, signs = gathered(parts, "+" + "".join(row[i].text for i in cuts), "sum")
    for i, part in enumerate(() if parser.tolerant else parts):
        _keep_inside(parser, part, parts, i + 1)
    return parts[0] if signs == "+" else spanning("add", signs, parts, row)


def _keep_inside(parser: Parser, part: Node, terms: Row, later: int) -> None:
    """In \\sum_i a_i + b_i the second i is outside the sum, which nobody means."""
    while part.kind in ("binder", "product", "add") and part.mark != "whole":
        if part.kind == "binder" and (name := part.parts[0].name) not in parser.bound:
            for other in (other for other in terms[later:] if name in other.free):
                other.refuse(
                    f"{name} stands outside the \\{part.text} that binds it; "
                    "put brackets round all that it covers, or rename one"
                )
        part = part.parts[-1]


def _refuse(item: Node) -> NoReturn:
    if item.kind == "unread":
        item.refuse(item.text)
    if item.kind == "prose":
        item.refuse(ADVICE.get(item.text) or f"the words `{item.text}` are not in the notation")
    item.refuse(ADVICE.get(item.text) or f"{item.latex} is left over, with no meaning here")


def _product(parser: Parser, row: Row) -> Node:
    if len(row) == 1 and row[0].is_sign(r"\dots"):
        return replace(row[0], kind="dots")
    return multiplied(_Factors(parser, row).rest(), row)


def _check_side_by_side(left: Node, right: Node, is_strict: bool) -> None:
    rows = right.parts if right.kind == "frac" and not right.above else ()
    is_fraction = rows and all([part.kind for part in row.parts] == ["number"] for row in rows)
    match left:
        case _ if right.is_sign("+", "-"):
            problem = "needs brackets"
        case Node("letter", mark="upright" | "operator") if right.kind != "sign":
            problem = r"may be a function or a product; write brackets, or \cdot"
        case Node("number", below=None, above=None) if right.kind == "number" or is_fraction:
            problem = r"may be one number or a product; write + or \cdot between"
        case Node("number", "1", above=None) if right.text == "e" and right.is_bare:
            problem = "would be Euler's number; write a power of ten as 10^{-3}"
        case Node("number", "0", above=None) if right.gap and right.kind == "letter":
            problem = r"may be two formulas or a product; write a comma, or \cdot"
        case Node("letter") if is_strict and left.is_bare and right.kind == "number":
            if not right.is_bare:
                return
            problem = r"may be a subscript or a product; write _ or \cdot between"
        case _:
            return
    right.refuse(f"{left.latex} {right.latex} {problem}")


def _is_call(head: Node, fence: Node) -> bool:
    """Whether a letter may be applied to the bracket. In n(n + 1) it is plainly a number."""
    letter = head.parts[0] if head.kind == "pow" else head
    if letter.kind not in ("letter", "prime") or fence.text not in ("()", "[]"):
        return False
    pairs = zip(fence.parts, (*fence.parts[1:], Node("end")), strict=False)
    alone = (a for a, b in pairs if a.kind == "letter" and a.is_bare and b.kind != "fence")
    return fence.mark != "brace" and all(one.text != letter.name for one in alone)


class _Factors(Cursor):
    def rest(self) -> Factors:
        found = self.factor()
        while (item := self.peek()).kind != "end":
            if item.is_sign(*JOINS):
                found += self.factor(JOINS[self.take().text])
            else:
                _check_side_by_side(self.peek(-1), item, not self.parser.tolerant)
                found += self.factor()
        return found

    def factor(self, join: str = " ") -> Factors:
        outer, item = self.parser, self.take()
        self.parser = outer.deeper(item)
        (_, first), *others = self.prefixed(item)
        self.parser = outer
        return [(join, first), *others]

    def prefixed(self, item: Node) -> Factors:
        start = self.at - 1
        if item.is_sign("+", "-"):
            (_, first), *others = self.factor()
            signed = spanning("add", "-", [first], [item, first]) if item.text == "-" else first
            return [(" ", signed), *others]
        if item.is_sign(r"\dots"):
            return [(" ", replace(item, kind="dots"))]
        if item.below and item.text in (r"\cup", r"\cap"):
            item = replace(item, kind="big", text=f"big{item.text[1:]}")
        if item.below and (name := self.loose_operator(item, item.below.parts[0])):
            item = replace(item, kind="big", text=name)
        if item.kind == "big" and (item.below or item.text not in ("max", "min", "sup", "inf")):
            return self.big(item)
        if item.kind == "frac" and (node := differentials.derivative(self, item)):
            return [(" ", node)]
        if name := applications.function_name(item, self.peek()):
            node = applications.applied(self, name, item)
        else:
            node = self.value(item)
        if item.kind == "group" and node.kind == "product":
            return list(zip(node.text, node.parts, strict=True))
        while (item := self.peek()).kind == "field" or item.text in _SUFFIXES:
            kind, text = (
                ("field", item.text) if self.take().kind == "field" else (_SUFFIXES[item.text], "")
            )
            node = spanning(kind, text, [node], self.since(start))
            node = scripts.scripted(self.parser, node, item)
        return [(" ", node)]

    def loose_operator(self, item: Node, index: Node) -> str | None:
        """\\Pi_i for \\prod_i, and \\operatorname{argmin}_x, in a tolerant reading."""
        if self.peek().kind in ("sign", "end"):
            return None
        if item.text in ("argmin", "argmax"):
            return item.text if self.parser.tolerant else None
        name = {"Pi": "prod", "Sigma": "sum"}.get(item.text)
        if not name or index.text in self.parser.bound:
            return None
        if not any(index.text in part.free for part in self.row[self.at :]):
            return None
        if not self.parser.tolerant:
            item.refuse(rf"{item.latex} may be a letter or an operator; write \{name}, or \cdot")
        return name

    def grouped(self, item: Node) -> Node:
        """Braces are not printed, so they must not be all that holds a sum together."""
        inside = self.parser.read(item.parts, item)
        is_loose = inside.kind in ("add", "product", "binder") and inside.text != "table"
        has_suffix = not item.is_bare or self.peek().is_sign(*_SUFFIXES)
        if (has_suffix and (is_loose or inside.mark == "bare")) or (
            len(self.row) > 1 and _cuts(item.parts)
        ):
            item.refuse(_UNPRINTED.format(item.latex))
        return scripts.scripted(self.parser, inside, item)

    def value(self, item: Node) -> Node:
        start = self.at - 1
        match item.kind:
            case "letter":
                node = scripts.letter(self.parser, item)
            case "read":
                return item.parts[0]
            case "group":
                node = self.grouped(item)
            case "end":
                item.refuse(f"something is missing after {item.latex}")
            case "constant" if item.text == r"\nabla":
                node = scripts.letter(self.parser, differentials.gradient(self, item))
            case "constant" if item.text == r"\partial":
                item.refuse(r"write a derivative as \frac{\partial}{\partial x}, before a formula")
            case "number" | "constant" | "fence" | "frac" | "binom" | "root" | "accent" | "grid":
                node = enclosed(self.parser, item)
            case _:
                _refuse(item)
        if not _is_call(node, self.peek()):
            return node
        parts = node, arguments(self.parser, fence := self.take())
        return scripts.scripted(self.parser, spanning("call", "", parts, self.since(start)), fence)

    def big(self, item: Node) -> Factors:
        """It reaches to the end of the product, or to the next one that is free of its index."""
        if not item.below:
            item.refuse(rf"{item.latex} needs its index, as in \sum_{{i=1}}^n or \lim_{{x \to 0}}")
        try:
            clauses, mark = read_clauses(self.parser, item.below.parts, item, item.above), ""
        except LatexError:
            clauses, mark = loose_clauses(self.parser, item), "loose"
            if not (self.parser.tolerant and clauses):
                raise
        if item.text == "lim" and len(clauses) > 1 and not self.parser.tolerant:
            item.refuse(r"only one letter can move; write \lim twice for one after the other")
        body, after = self.covered(clauses, item)
        return [(" ", bind(item.text, clauses, body, [item, body], mark)), *after]

    def covered(self, clauses: list[Clause], item: Node) -> tuple[Node, Factors]:
        start, names = self.at, {letter.name for letter, _ in clauses}
        self.parser = self.parser.binding(*(letter for letter, _ in clauses))
        found = self.rest()
        uses = [i for i, (_, node) in enumerate(found) if not names.isdisjoint(node.free)]
        tail = range(uses[-1] + 1 if uses else len(found), len(found))
        end = next((i for i in tail if found[i][1].kind == "binder"), len(found))
        if item.text == "prod" and any(found[i][0] != " " for i in tail if i < end):
            found[tail[0]][1].refuse(r"this factor may or may not be inside \prod; add brackets")
        over = self.since(start) if end == len(found) else [node for _, node in found[:end]]
        return multiplied(found[:end], over), found[end:]
