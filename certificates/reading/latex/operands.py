"""Sums, products and their factors: how far a sign, a function or a big operator reaches."""

from dataclasses import replace

from certificates.reading.latex import scripts
from certificates.reading.latex.clauses import LINKS, Clause, bind, loose_clauses, read_clauses
from certificates.reading.latex.dots import between, gathered
from certificates.reading.latex.enclosures import arguments, enclosed
from certificates.reading.latex.symbols import ADVICE
from certificates.reading.latex.tokens import LatexError
from certificates.reading.latex.tree import Node, Parser, Row, find, spanning, walk

Factors = list[tuple[str, Node]]
"""Each with the sign before it: a space for none, `*` or `/`."""

_JOINS = {r"\cdot": "*", r"\times": "*", "*": "*", "/": "/", r"\div": "/"}
_SUFFIXES = {"!": "factorial", "!!": "double factorial", r"\%": "percent"}
_ALWAYS = {"E_bb": "E", "P_bb": "Pr", "V_bb": "Var"}
_IF_CALLED = {
    f"{letter}_{font}": name
    for letter, name in (("E", "E"), ("P", "Pr"))
    for font in ("rm", "bold", "sf")
}
_INDICATORS = "one_bb", "one_bold", "I_bb", "I_rm", "I_bold"
_BRACKETS = "()", "[]", r"\{\}"
_TRIGONOMETRIC = "sin cos tan cot sec csc sinh cosh tanh".split()


def is_operand(item: Node) -> bool:
    """Whether a value can end with this item."""
    return item.kind not in ("sign", "big", "word") or item.text in _SUFFIXES


def added(parser: Parser, row: Row) -> Node:
    row = _integrals(parser, row)
    cuts = [i for i in range(1, len(row)) if row[i].is_sign("+", "-")]
    cuts = [i for i in cuts if is_operand(row[i - 1]) or row[i - 1].is_sign(r"\dots")]
    if not cuts:
        return product(parser, row)
    pieces = [row[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(row)], strict=True)]
    for piece in pieces:
        # An unknown sign between two values may bind less tightly than + does.
        for item in (item for item in piece[1:] if item.kind in ("unread", "prose", "modulus")):
            _refuse(item)
        for item in (item for item in piece if item.kind == "group" and item.is_bare):
            _grouped(parser, item, is_alone=len(piece) == 1 and piece is pieces[0])
    places = [row[0], *(row[i] for i in cuts)]
    parts = [parser.read(piece, at, product) for piece, at in zip(pieces, places, strict=True)]
    parts, signs = gathered(parts, "+" + "".join(row[i].text for i in cuts), "sum")
    for i, part in enumerate(() if parser.tolerant else parts):
        _keep_inside(parser, part, parts[i + 1 :])
    return parts[0] if signs == "+" else spanning("add", signs, parts, row)


def _keep_inside(parser: Parser, part: Node, later: Row) -> None:
    """In \\sum_i a_i + b_i the second i is outside the sum, which nobody means."""
    while part.kind in ("binder", "product", "add") and part.mark != "whole":
        name = part.parts[0].name if part.kind == "binder" else None
        for other in (o for o in later if name and name in o.free and name not in parser.bound):
            other.refuse(
                f"{name} stands outside the \\{part.text} that binds it; "
                "put brackets round all that it covers, or rename one"
            )
        part = part.parts[-1]


def _refuse(item: Node) -> None:
    if item.kind == "unread":
        item.refuse(item.text)
    if item.kind == "prose":
        item.refuse(f"the words `{item.text}` are not in the notation")
    item.refuse(ADVICE.get(item.text) or f"{item.latex} is left over, with no meaning here")


def product(parser: Parser, row: Row) -> Node:
    if len(row) == 1 and row[0].is_sign(r"\dots"):
        return replace(row[0], kind="dots")
    return _multiplied(_Factors(parser, row).rest(), row)


def _multiplied(factors: Factors, over: Row) -> Node:
    parts, signs = gathered([node for _, node in factors], "".join(s for s, _ in factors), "prod")
    return parts[0] if len(parts) == 1 else spanning("product", " " + signs[1:], parts, over)


def _grouped(parser: Parser, item: Node, is_alone: bool) -> Node:
    """Braces are not printed, so they must not be all that holds a sum together."""
    inside = parser.read(item.parts, item)
    is_loose = inside.kind in ("add", "product", "binder") and inside.text != "table"
    is_loose |= inside.mark == "bare"
    is_sum = inside.kind == "add" and len(inside.parts) > 1
    if (is_sum and not is_alone) or (is_loose and not item.is_bare):
        item.refuse(f"the braces of {item.latex} are not printed; write brackets in their place")
    return inside


def _differential(row: Row, at: int) -> Node | None:
    """The letter after the d at this position."""
    match row[at : at + 2]:
        case [
            Node("letter", "d" | "d_rm" | "partial") | Node("constant", r"\partial") as d,
            Node("letter") as x,
        ]:
            return x if d.is_bare else None
    return None


def _spelt_out(row: Row) -> list[Node]:
    """With \\mathrm{dx} and {dx} as two letters."""
    found: list[Node] = []
    for item in row:
        match item:
            case Node("letter", name, mark="upright") if len(name) == 2 and name[0] == "d":
                found += [
                    Node("letter", "d_rm", (), item.tokens),
                    replace(item, text=name[1], mark=""),
                ]
            case Node("group", _, parts) if len(parts) == 2 and _differential(parts, 0):
                found += parts
            case _:
                found.append(item)
    return found


def _integrals(parser: Parser, row: Row) -> Row:
    """Each integral, from its sign to its own dx, as one item."""
    while signs := [i for i, item in enumerate(row) if (item.kind, item.text) == ("big", "int")]:
        sign = row[signs[-1]]
        body, x, rest = _integrand(_spelt_out(row[signs[-1] + 1 :]), sign)
        letter = parser.read([x], sign)
        if letter.kind != "letter" or not letter.name:
            x.refuse(f"the variable of an integral is one letter, not {x.latex}")
        if sign.below and sign.above:
            low, high = (parser.read(end.parts, end) for end in (sign.below, sign.above))
            where, mark = between(low, letter, high), ""
        elif parser.tolerant:
            where, mark = spanning("where", "", [spanning("unread", "", [sign])]), "loose"
        else:
            sign.refuse(r"an integral needs both its bounds, as in \int_a^b")
        if rest and rest[0].kind != "sign" and letter.name in rest[0].free - parser.bound:
            rest[0].refuse(f"write d{x.latex} after all that is integrated")
        inside = parser.binding(letter).read(body, sign) if body else Node("number", "1")
        d = Node("letter", "d", (), (replace(x.tokens[0], text="d", spaced=True),))
        whole = bind("int", [(letter, where)], inside, [sign, *body, d, x], mark)
        row = [*row[: signs[-1]], Node("read", "", (whole,), whole.tokens), *rest]
        parser = parser.deeper(sign)
    return row


def _integrand(row: Row, sign: Node) -> tuple[Row, Node, Row]:
    ends = [i for i in range(len(row)) if _differential(row, i)]
    upright = [i for i in ends if row[i].text == "d_rm" or row[i].gap]
    for at, item in enumerate(row[: ends[0]] if ends else row):
        top = _spelt_out(item.parts[0].parts) if item.kind == "frac" and item.is_bare else []
        bottom = _spelt_out(item.parts[1].parts) if top else []
        if (
            len(top) > 1
            and (x := _differential(top, len(top) - 2))
            and not _differential(bottom, 0)
        ):
            one = replace(item.parts[0], parts=tuple(top[:-2]) or (Node("number", "1"),))
            return [*row[:at], replace(item, parts=(one, item.parts[1]))], x, row[at + 1 :]
    if not ends:
        sign.refuse(r"this integral has no dx; write \int_a^b f(x) \, dx")
    end = (upright or ends)[0]
    return row[:end], row[end + 1], row[end + 2 :]


def _order(row: Row) -> tuple[str, Row] | None:
    """For the top of \\frac{d^2 y}{dx^2}: the 2, and the y."""
    match _spelt_out(row):
        case [Node("letter", "d" | "d_rm") | Node("constant", r"\partial") as d, *rest] if (
            not d.below
        ):
            return (
                d.above.parts[0].text
                if d.above and len(d.above.parts) == 1
                else "?"
                if d.above
                else "1"
            ), rest
    return None


class _Factors:
    def __init__(self, parser: Parser, row: Row) -> None:
        self.parser, self.row, self.at = parser, row, 0

    def peek(self, ahead: int = 0) -> Node:
        at = self.at + ahead
        return self.row[at] if at < len(self.row) else Node("end", tokens=self.row[-1].tokens[-1:])

    def take(self) -> Node:
        self.at += 1
        return self.peek(-1)

    def since(self, start: int) -> Row:
        return self.row[start : self.at]

    def rest(self) -> Factors:
        found = self.factor(" ")
        while (item := self.peek()).kind != "end":
            if item.is_sign(*_JOINS):
                found += self.factor(_JOINS[self.take().text])
            else:
                self.check_side_by_side(self.peek(-1), item)
                found += self.factor(" ")
        return found

    def check_side_by_side(self, left: Node, right: Node) -> None:
        both, is_strict = f"{left.latex} {right.latex}", not self.parser.tolerant
        is_numeral = right.kind == "number" or (
            right.kind == "frac"
            and not right.above
            and all([part.kind for part in row.parts] == ["number"] for row in right.parts)
        )
        match left:
            case _ if right.is_sign("+", "-"):
                right.refuse(f"{left.latex} needs brackets round what follows it")
            case Node("letter", mark="upright" | "operator") if right.kind != "sign":
                right.refuse(f"{both} may be a function or a product; write brackets, or \\cdot")
            case Node("number", below=None, above=None) if is_numeral:
                right.refuse(f"{both} may be one number or a product; write + or \\cdot between")
            case Node("number", "1", above=None) if right.text == "e" and right.is_bare:
                left.refuse("e is Euler's number; write a power of ten as 10^{-3}")
            case Node("letter") if is_strict and right.kind == "number":
                if left.is_bare and right.is_bare:
                    right.refuse(f"{both} may be a subscript or a product; write _ or \\cdot")

    def factor(self, join: str) -> Factors:
        start, item = self.at, self.take()
        self.parser, outer = self.parser.deeper(item), self.parser
        try:
            found = self.prefixed(item, start)
        finally:
            self.parser = outer
        return [(join, found[0][1]), *found[1:]]

    def prefixed(self, item: Node, start: int) -> Factors:
        if item.is_sign("+", "-"):
            (_, first), *others = self.factor(" ")
            signed = spanning("add", "-", [first], [item, first]) if item.text == "-" else first
            return [(" ", signed), *others]
        if item.is_sign(r"\dots"):
            return [(" ", replace(item, kind="dots"))]
        if item.below and (name := self.loose_operator(item)):
            item = replace(item, kind="big", text=name)
        if item.kind == "big" and (item.below or item.text not in ("max", "min", "sup", "inf")):
            return self.big(item)
        if item.kind == "group" and item.is_bare:
            inside = _grouped(self.parser, item, len(self.row) == 1)
            if inside.kind == "product":
                return list(zip(inside.text, inside.parts, strict=True))
            return [(" ", self.suffixed(inside, start))]
        if item.kind == "frac" and (node := self.derivative(item, start)):
            return [(" ", node)]
        if name := self.function_name(item):
            return [(" ", self.suffixed(self.function(name, item, start), start))]
        return [(" ", self.suffixed(self.value(item, start), start))]

    def loose_operator(self, item: Node) -> str | None:
        """\\Pi_i for \\prod_i, and \\operatorname{argmin}_x, which only a tolerant reading takes."""
        if not self.parser.tolerant or self.peek().kind in ("sign", "end") or not item.below:
            return None
        if item.text in ("argmin", "argmax"):
            return item.text
        index, rest = item.below.parts[0], self.row[self.at :]
        is_running = index.kind == "letter" and any(index.text in part.free for part in rest)
        is_running &= index.text not in self.parser.bound
        return {"Pi": "prod", "Sigma": "sum"}.get(item.text) if is_running else None

    def suffixed(self, node: Node, start: int) -> Node:
        while (item := self.peek()).kind == "field" or (
            item.kind == "sign" and item.text in _SUFFIXES
        ):
            kind, text = (
                ("field", item.text) if self.take().kind == "field" else (_SUFFIXES[item.text], "")
            )
            node = scripts.scripted(
                self.parser, spanning(kind, text, [node], self.since(start)), item
            )
        return node

    def gradient(self, nabla: Node) -> Node:
        """\\nabla f as a letter of its own. \\nabla f g could be the gradient of the product."""
        f, order = self.take(), "".join(p.text for p in nabla.above.parts) if nabla.above else "1"
        is_plain = nabla.is_bare and bool(self.peek().text == "()" or f.below)
        if (
            f.kind != "letter"
            or f.above
            or order not in "12"
            or not (is_plain or self.parser.tolerant)
        ):
            nabla.refuse(r"a gradient is read as \nabla f(x), for an unknown function f")
        along = (part.text for part in walk(nabla.below) if part.text) if nabla.below else ()
        name = "_".join([f.text, "grad" if order == "1" else "hessian", *along])
        return replace(f, text=name, tokens=nabla.tokens + f.tokens, gap=nabla.gap)

    def value(self, item: Node, start: int) -> Node:
        match item.kind:
            case "letter":
                node = scripts.letter(self.parser, item)
            case "read":
                return item.parts[0]
            case "group":
                node = scripts.scripted(self.parser, _grouped(self.parser, item, False), item)
            case "end":
                item.refuse(f"something is missing after {item.latex}")
            case "constant" if item.text == r"\nabla":
                node = scripts.letter(self.parser, self.gradient(item))
            case "constant" if item.text == r"\partial":
                item.refuse(r"write a derivative as \frac{\partial}{\partial x}, before a formula")
            case "number" | "constant" | "fence" | "frac" | "binom" | "root" | "accent" | "grid":
                node = enclosed(self.parser, item)
            case _:
                _refuse(item)
        head, fence = node.parts[0] if node.kind == "pow" else node, self.peek()
        if (
            head.kind in ("letter", "prime")
            and fence.text in ("()", "[]")
            and fence.mark != "brace"
        ):
            parts = node, arguments(self.parser, self.take())
            return scripts.scripted(
                self.parser, spanning("call", "", parts, self.since(start)), fence
            )
        return node

    def function_name(self, item: Node) -> str | None:
        is_called = self.peek().kind == "fence" and self.peek().text in _BRACKETS
        if item.kind in ("word", "big"):
            return item.text
        if item.kind == "letter" and item.text == "Phi" and item.below and is_called:
            return "normal_cdf" if [part.text for part in item.below.parts] == ["N_cal"] else None
        if (item.kind == "letter" and item.text in _INDICATORS) or (item.kind, item.text) == (
            "number",
            "1",
        ):
            inside = item.below.parts if item.below else self.peek().parts if is_called else ()
            is_event = any(part.is_sign(*LINKS) or part.text == r"\{\}" for part in inside)
            is_sure = (
                item.text.startswith("one")
                or item.text == "I_bb"
                or (item.text == "1" and item.below)
            )
            return "indicator" if inside and (is_event or is_sure) else None
        if item.kind != "letter":
            return None
        return _ALWAYS.get(item.text) or (_IF_CALLED.get(item.text) if is_called else None)

    def function(self, name: str, item: Node, start: int) -> Node:
        below, last, mark = None if name == "normal_cdf" else item.below, None, ""
        if name == "indicator" and below:
            inside, below = [self.parser.read(below.parts, item)], None
        elif self.peek().kind == "fence" and self.peek().text in _BRACKETS:
            last = self.take()
            inside = list(arguments(self.parser, last).parts)
            if name in ("log", "ln", "E") and last.text == "()" and len(last.parts) > 1:
                if last.above or self.peek().is_sign("!"):
                    last.refuse(
                        f"in {item.latex}{last.latex} the power or factorial may apply before "
                        f"{item.latex} or after it; add brackets"
                    )
        elif item.kind == "big":
            item.refuse(
                rf"write {item.latex}(a, b), or give it a range, as in {item.latex}_{{i \in [n]}}"
            )
        else:
            inside, mark = [self.bare_argument(name, item)], "bare"
        node = spanning("function", name, inside, self.since(start), mark)
        if below:
            node = replace(node, below=self.parser.read(below.parts, item))
        if item.above:
            power = self.parser.read(item.above.parts, item)
            is_plain = (
                power.kind in ("number", "letter", "frac")
                or power.kind == "product"
                and "add" not in (p.kind for p in power.parts)
            )
            if not is_plain or item.kind == "big":
                item.refuse(f"{item.latex} may be an inverse, an iterate or a power; write which")
            node = spanning("pow", "", [node, power], [node])
        return scripts.scripted(self.parser, node, last) if last else node

    def bare_argument(self, name: str, function: Node) -> Node:
        """As in \\sin 2 \\pi x: letters that follow closely belong to it, and a function ends it."""
        start, first = self.at, self.peek()
        found = self.factor(" ")
        goes_on = first.kind in ("letter", "number") or name in (*_TRIGONOMETRIC, "E")
        goes_on &= first.kind not in ("word", "big", "group") and (
            first.mark != "braced" or first.kind == "letter" and first.tokens[0].text != "{"
        )
        while (item := self.peek()).kind != "end":
            follower = self.peek(1) if item.is_sign("/") else item
            if (
                follower.kind in ("word", "big")
                and name != "E"
                or follower.text in (*_ALWAYS, *_IF_CALLED)
            ):
                break
            if item.kind == "sign" and _JOINS.get(item.text) != "/" or item.kind == "read":
                break
            if (
                not goes_on
                or item.kind != "letter"
                and (name != "E" or item.kind != "fence")
                or item.gap
            ):
                item.refuse(
                    f"{item.latex} may or may not be inside {function.latex}; "
                    f"put its argument in brackets"
                )
            found += self.factor(" ")
        return _multiplied(found, self.since(start))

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
        return _multiplied(found[:end], over), found[end:]

    def derivative(self, item: Node, start: int) -> Node | None:
        """\\frac{d}{dx} before the rest of the product, or \\frac{d(...)}{dx}."""
        top, bottom = _order(item.parts[0].parts), _spelt_out(item.parts[1].parts)
        if not top or len(bottom) != 2 or not (x := _differential(bottom, 0)):
            return None
        (order, inside), letter = top, self.parser.read([replace(x, above=None)], item)
        power = "".join(part.text for part in x.above.parts) if x.above else "1"
        if order != power or order not in list("123456789") or not item.is_bare:
            item.refuse(r"write a derivative as \frac{d}{dx} or \frac{d^2}{dx^2}")
        if inside:
            body = self.parser.read(inside, item)
        elif self.peek().kind == "end":
            item.refuse(
                f"{item.latex} needs something to differentiate; a quotient is d/(d \\cdot x)"
            )
        else:
            is_enclosed, found = self.peek().kind == "fence", self.rest()
            if is_enclosed and len(found) > 1:
                found[1][1].refuse(f"this may or may not be under {item.latex}; add brackets")
            body = _multiplied(found, self.since(start + 1))
        if letter.name not in body.free and body.kind == "letter":
            item.refuse(f"{body.latex} is no formula in {letter.latex}; write the formula out")
        for _ in range(int(order)):
            body = spanning("derivative", "", [letter, body], self.since(start))
        return body
