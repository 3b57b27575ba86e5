"""Find out from some formulas what their letters are."""

import re
from collections.abc import Iterable, Iterator, Sequence

from certificates.reading.documents.spelling import family
from certificates.reading.documents.uses import (
    COUNTERS,
    INNER,
    MATRIX_ORDERS,
    MOMENTS,
    TRACES,
    Uses,
    head,
    is_capital,
    symbol,
)
from certificates.reading.latex.tree import Node, unbracketed, walk

_RANDOM = re.compile("[UVWXYZ](_bold)?|xi")
_ORDERS = ("<", ">", r"\le", r"\ge")


def _key(letter: Node) -> str:
    return family(letter.text) + "[]" * bool(letter.parts)


def _exposed(node: Node) -> Iterator[Node]:
    """The letters that must be numbers if the whole is one."""
    match node.kind:
        case "letter":
            yield node
        case "product" if any(p.kind == "transpose" or _is_raised_t(p) for p in node.parts):
            return
        case "call" | "pow" if not _is_raised_t(node):
            yield from _exposed(node.parts[0])
        case "add" | "product" | "frac" | "brackets" | "abs" if node.text != INNER:
            yield from (letter for part in node.parts for letter in _exposed(part))
        case "binder":
            yield from _exposed(node.parts[2])


def _is_raised_t(node: Node) -> bool:
    return node.kind == "pow" and node.parts[1].name == "T"


def _scalars(node: Node) -> Sequence[Node]:
    """The parts of a node that can only be numbers."""
    match node.kind:
        case "frac":
            return node.parts[1:]
        case "product":
            return [p for sign, p in zip(node.text, node.parts, strict=True) if sign == "/"]
        case "pow" if node.parts[1].kind == "number":
            return node.parts
        case "pow":
            return () if _is_raised_t(node) else node.parts[1:]
        case "root" | "floor" | "ceil" | "binom" | "factorial":
            return node.parts
        case "chain" if any(sign.text in _ORDERS for sign in node.parts[1::2]):
            return node.parts[::2]
        case "letter":
            return [index for index in node.parts if index.kind == "add"]
    return ()


def _has_any_sign(factor: Node) -> bool:
    """Whether its letter need not be positive for it to be."""
    return factor.kind == "call" or (factor.kind == "pow" and factor.parts[1].text in ("2", "4"))


def _whole(node: Node) -> Iterator[str]:
    """The symbols that must be integers for a bound such as 2n - k to be one."""
    node = unbracketed(node)
    if node.kind == "letter":
        yield symbol(node)
    elif node.kind in ("add", "product") and "/" not in node.text:
        yield from (name for part in node.parts for name in _whole(part))


def _standing_alone(node: Node) -> Iterator[Node]:
    """The letters with no bracket after them, but for those that may name a function as a whole."""
    if node.kind == "letter":
        yield node
    is_operator = node.kind in ("norm", "unread") or node.text in (INNER, *MOMENTS)
    for child in node.children:
        if node.kind == "call" and child is node.parts[0]:
            yield from (one for index in head(child).parts for one in _standing_alone(index))
        elif node.kind != "unread" and not (is_operator and child.kind == "letter"):
            yield from _standing_alone(child)


class _Survey:
    def __init__(self, trees: Sequence[Node], earlier: Uses) -> None:
        self.nodes = [node for tree in trees for node in walk(tree)]
        self.trees, self.earlier, self.found = trees, earlier, Uses()

    def run(self) -> Uses:
        for tree in self.trees:
            if tree.kind != "chain" or tree.parts[1].text in ("=", ":=", *_ORDERS):
                self.found.calls.update((symbol(one), False) for one in _standing_alone(tree))
        for node in self.nodes:
            self.note(node)
        for _ in range(3):
            before = dict(self.found.kinds)
            for node in self.nodes:
                self.infer(node)
            if before == self.found.kinds:
                break
        return self.found

    def kind(self, name: str, is_indexed: bool = False) -> str | None:
        return self.found.kind(name, is_indexed) or self.earlier.kind(name, is_indexed)

    def note(self, node: Node) -> None:
        found = self.found
        numbers = {_key(letter) for part in _scalars(node) for letter in _exposed(part)}
        matrices = {key for key in numbers if self.earlier.kinds.get(key) == "matrix"}
        if node.kind == "pow" and node.parts[1].kind == "number":  # a matrix has powers too
            numbers = {key for key in numbers if not is_capital(key)}
        elif node.kind == "chain" and len(matrices) > 1:  # and matrices have an order
            numbers -= matrices
        found.kinds.update(dict.fromkeys(sorted(numbers), "number"))
        if node.kind in ("root", "frac", "product") or node.text in ("log", "ln"):
            for part in node.parts if node.kind == "function" else _scalars(node):
                part = unbracketed(part)
                factors = part.parts if part.kind in ("product", "frac") else (part,)
                found.positive.update(symbol(head(f)) for f in factors if not _has_any_sign(f))
        match node:
            case Node("letter", _, (Node(mark="packed"), _)):
                found.kinds[_key(node)] = "number"
            case Node("call", _, (name, Node(parts=arguments))):
                simple = ("letter", "number", "given", "chain", "binder", "unread")
                if len(arguments) != 1 or arguments[0].kind in simple:
                    found.calls[symbol(head(name))] = True
            case Node("norm", below=Node() as metric) if head(metric).kind == "letter":
                found.symmetric.add(head(metric).text)
            case Node("chain", _, parts) if parts[1].text in MATRIX_ORDERS:
                found.symmetric.update(p.text for p in parts[::2] if p.kind == "letter")
            case Node("factorial" | "binom", _, parts):
                found.integers.update(name for part in parts for name in _whole(part))
            case Node("pow", _, (Node("brackets", _, (Node("add", "-"),)), exponent)):
                found.integers.update(COUNTERS.intersection(_whole(exponent)))
            case Node("binder", name, (_, where, _)):
                self.note_range(name, where)
            case Node("function", name, parts) if name in MOMENTS and parts:
                self.note_random(parts[0].parts[0] if parts[0].kind == "given" else parts[0])
            case Node("function", "sin" | "cos" | "tan", (angle,)):
                for term in (n for n in walk(angle) if n.kind == "product" and "pi" in n.free):
                    found.integers.update(COUNTERS.intersection(_whole(term)))
            case Node("function", "Pr", (event,)):
                found.random.update(filter(_RANDOM.fullmatch, map(family, sorted(event.free))))
            case Node("chain", _, (Node("letter") as letter, Node("sign", r"\in"), space)):
                self.note_member(letter, space)
            case Node("chain", _, (Node("letter") as letter, Node("sign", r"\sim"), _)):
                found.random.add(family(letter.text))

    def note_range(self, binder: str, where: Node) -> None:
        sides = where.parts[0].parts[::2] if where.parts and where.parts[0].kind == "chain" else ()
        if len(sides) == 2 and where.parts[0].parts[1].text == r"\in":
            if sides[1].kind == "letter":
                self.found.sets.add(sides[1].text)
            sides = sides[1].parts if sides[1].text == "[]" and len(sides[1].parts) == 1 else ()
        elif len(sides) != 3:
            return
        is_counted = binder in ("sum", "prod")
        for name in (name for side in sides for name in _whole(side)):
            if is_counted or name.partition("[")[0] in COUNTERS:
                self.found.integers.add(name)
                self.found.kinds[family(name.partition("[")[0])] = "number"

    def note_random(self, body: Node) -> None:
        letters = [node for node in walk(body) if node.kind == "letter"]
        indices = {name for letter in letters for index in letter.parts for name in index.free}
        names = {letter.text for letter in letters if letter.text not in indices}
        usual = {name for name in map(family, names) if _RANDOM.fullmatch(name)}
        self.found.random.update(names if len(names) == 1 else usual)

    def note_member(self, letter: Node, space: Node) -> None:
        name = family(letter.text)
        if any(letter in walk(node) for node in self.nodes if node.kind == "where"):
            pass  # a binder's range says nothing of the letter elsewhere
        elif head(space).text == "C_bb":
            self.found.complex.add(name)
        elif space.kind in ("letter", "call") and not head(space).text.endswith("_bb"):
            self.found.members.add(name)
        if space.kind == "pow" and head(space).text in ("R_bb", "C_bb", "R_bold"):
            size = space.parts[1]
            self.found.kinds[name] = "matrix" if "*" in size.text else "vector"
        elif space.kind == "letter" and space.text.split("_")[:2] in (["N", "bb"], ["Z", "bb"]):
            self.found.integers.add(symbol(letter))
            self.found.kinds[name] = "number"
        elif space.text == "R_bb" or (space.kind == "brackets" and len(space.parts) == 2):
            self.found.kinds[name] = "number"

    def shape(self, node: Node) -> str | None:
        """`vector`, `row` or `matrix`, if it is known to be no number."""
        match node.kind:
            case "letter":
                kind = self.kind(node.text, bool(node.parts))
                return None if kind == "number" else kind
            case "call":
                name = head(node)
                is_product = self.is_factor(name) and len(node.parts[1].parts) == 1
                return (is_product and self.shape(node.parts[1])) or self.shape(node.parts[0])
            case "transpose" | "pow":
                inner = self.shape(node.parts[0])
                is_turned = node.kind == "transpose" or _is_raised_t(node)
                return (
                    {"vector": "row", "row": "vector"}.get(inner or "", inner)
                    if is_turned
                    else inner
                )
            case "add" | "brackets" if node.text != INNER:
                return next(filter(None, map(self.shape, node.parts)), None)
            case "frac" | "binder":
                return self.shape(node.parts[0 if node.kind == "frac" else 2])
            case "function" if node.text == "E":
                return self.shape(node.parts[0])
            case "product":
                shapes = list(filter(None, map(self.shape, node.parts)))
                if shapes[:1] == ["row"]:
                    return None if shapes[-1] == "vector" else "row"
                is_outer = shapes[-1:] == ["row"]
                return "matrix" if is_outer else shapes[-1] if shapes else None
        return None

    def is_factor(self, letter: Node) -> bool:
        return not self.found.calls.get(
            symbol(letter), self.earlier.calls.get(symbol(letter), True)
        )

    def is_applied(self, call: Node) -> bool:
        """Whether this looks like A(x - y), with no sign that A is a function."""
        is_function = (self.earlier.calls | self.found.calls).get(symbol(head(call)))
        return not is_function and self.shape(call.parts[1]) == "vector"

    def infer(self, node: Node) -> None:
        match node:
            case Node("norm", _, (inside,)):
                self.demand(inside, "matrix")
            case Node("brackets", _, parts) if node.text == INNER and len(parts) == 2:
                for part in parts:
                    self.demand(part, "vector")
            case Node("transpose", _, (inside,)):
                self.demand(inside, "matrix")
            case Node("function", name, (inside,)) if name in (*TRACES, "det"):
                self.demand(inside, "matrix")
            case Node("chain", _, parts) if parts[1].text in MATRIX_ORDERS:
                for part in parts[::2]:
                    self.demand(part, "matrix")
            case Node("add" | "chain", _, parts) if node.kind == "add" or parts[1].text == "=":
                shapes = set(map(self.shape, parts))
                for part in parts if shapes & {"vector", "matrix"} else ():
                    self.demand(part, "vector" if "vector" in shapes else "capitals")
            case Node("product", _, parts):
                if "*" not in node.text or not all(self.shape(p) == "vector" for p in parts[-2:]):
                    self.infer_factors(parts)
            case Node("pow", _, (base, _)) if _is_raised_t(node) and self.kind("T") != "number":
                self.demand(base, "matrix")

    def infer_factors(self, parts: Sequence[Node]) -> None:
        shapes = [self.shape(part) for part in parts]
        for at, (part, shape) in enumerate(zip(parts, shapes, strict=True)):
            rest = parts[at + 1 :]
            is_latin = all(len(head(one).text.partition("_")[0]) < 2 for one in rest)
            if _is_raised_t(part) and rest and len(head(part).text.partition("_")[0]) == 1:
                self.demand(part.parts[0], "matrix")
            later = next(filter(None, shapes[at + 1 :]), None)
            if shape == "vector" and later in ("vector", "matrix") and part.kind == "letter":
                # No column stands before another, so the earlier guess does not fit here.
                self.found.kinds[_key(part)] = "matrix" if is_capital(part.text) else "number"
            elif rest and shape == "row":
                self.demand_last(rest, "vector")
            elif rest and shape == "matrix" and is_latin:
                self.demand_last(rest, "matrix")
            elif shape and at:
                self.demand(parts[at - 1], "capitals")

    def demand(self, node: Node, wanted: str) -> None:
        """Take letters for no numbers, so that the node is none. A small letter becomes a vector,
        unless only `capitals` are wanted, and a capital becomes a matrix, unless a `vector` is."""
        match node.kind:
            case "letter" if _key(node) not in self.found.kinds:
                known, is_small = self.kind(node.text, bool(node.parts)), not is_capital(node.text)
                if known in ("vector", "matrix") or (wanted == "capitals" and (is_small or known)):
                    return
                is_vector = is_small or wanted == "vector"
                for key in (_key(node), family(node.text)):
                    self.found.kinds.setdefault(key, "vector" if is_vector else "matrix")
            case "call" if self.is_factor(head(node)):
                self.demand_last(node.parts, wanted)
            case "call" if is_capital(head(node).text or "f") and self.is_applied(node):
                self.demand(node.parts[0], "matrix")
            case "call" if not self.shape(node) and head(node).text[:1].lower() != "o":
                self.demand(node.parts[0], "vector" if wanted == "matrix" else wanted)
            case "frac" | "given" | "pow" | "transpose":
                self.demand(
                    node.parts[0],
                    "matrix"
                    if node.kind in ("pow", "transpose") and wanted == "vector"
                    else wanted,
                )
            case "add" | "brackets" if node.text != INNER:
                for part in node.parts:
                    self.demand(part, wanted)
            case "binder":
                self.demand(node.parts[2], wanted)
            case "function" if node.text == "E":
                self.demand(node.parts[0], wanted)
            case "product":
                signed = zip(node.text, node.parts, strict=True)
                self.demand_last([part for sign, part in signed if sign != "/"], wanted)

    def demand_last(self, factors: Sequence[Node], wanted: str) -> None:
        shapes = [self.shape(factor) for factor in factors]
        if "vector" in shapes or "row" in shapes or (any(shapes) and wanted != "vector"):
            return
        free = [
            f for f, shape in zip(factors, shapes, strict=True) if not shape and self.may_turn(f)
        ]
        latin = [f for f in free if len(head(f).text.partition("_")[0]) < 2 or f.kind != "letter"]
        for factor in (latin or free)[-1:]:
            self.demand(factor, wanted)

    def may_turn(self, node: Node) -> bool:
        letters = list(_exposed(node))
        return any(self.found.kinds.get(_key(letter)) != "number" for letter in letters)


def surveyed(trees: Iterable[Node], earlier: Uses) -> Uses:
    """What these formulas show. Where they show nothing, `earlier` guides the guess."""
    return _Survey(list(trees), earlier).run()
