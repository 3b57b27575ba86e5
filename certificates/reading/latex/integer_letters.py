"""Which letters are integers, from what they index, bound or count."""

from collections.abc import Iterator, Set
from functools import lru_cache

from certificates.reading.latex.clauses import is_custom
from certificates.reading.latex.dots import linear
from certificates.reading.latex.symbols import GREEK
from certificates.reading.latex.tree import Node, unbracketed, walk

COUNTING = "sum", "prod", "bigcup", "bigcap"
_TIMES = "r", "s", "t", "T"
"""Subscripts that are integers unless they also stand as numbers, which 0 < t < 1 does."""


def polynomial(node: Node) -> Iterator[Node]:
    """The letters that must be integers for the value to be one, as far as its form shows."""
    match node.kind:
        case "letter":
            yield node
        case "add" | "brackets" | "list" | "abs" | "pow" | "call" | "mod":
            yield from (letter for part in node.parts for letter in polynomial(part))
        case "product" if "/" not in node.text:
            yield from (letter for part in node.parts for letter in polynomial(part))
        case "function" if node.text in ("min", "max"):
            yield from (letter for part in node.parts for letter in polynomial(part))


def is_whole(node: Node, integers: Set[str]) -> bool:
    match node.kind:
        case "number":
            return node.text.isdigit()
        case "letter":
            return not keys(node).isdisjoint(integers)
        case "floor" | "ceil" | "factorial" | "binom":
            return True
        case "pow":
            return is_whole(node.parts[0], integers) and node.parts[1].text.isdigit()
    is_ring = node.kind in ("add", "brackets", "abs", "mod") or node.text in ("min", "max")
    is_ring |= node.kind == "product" and "/" not in node.text
    return is_ring and all(is_whole(part, integers) for part in node.parts)


def keys(letter: Node) -> set[str]:
    """Its own name, and for an entry that of its whole family."""
    return {letter.name, f"{letter.text}_" if letter.parts else ""} - {""}


def in_bound(node: Node) -> list[Node]:
    """Of the letters in a bound such as n + 1 or p n, those that it makes integers."""
    is_plain = linear(node) is not None or node.kind == "letter"
    return [letter for letter in polynomial(node) if is_plain or is_custom(letter)]


def _own(node: Node) -> Iterator[Node]:
    """The letters that this node itself uses as integers."""
    match node.kind, node.parts:
        case "letter", indices:
            for index in indices:
                is_stepped = bool((form := linear(index)) and form[""])
                yield from (one for one in polynomial(index) if is_stepped or is_custom(one))
        case (("factorial" | "double factorial" | "binom"), parts):
            found = (letter for part in parts for letter in in_bound(part))
            yield from (one for one in found if one.text not in GREEK or is_custom(one))
        case "mod", parts:
            yield from (one for part in parts for one in polynomial(part) if is_custom(one))
        case "pow", (base, power) if unbracketed(base).text == "-":
            yield from filter(is_custom, polynomial(power))
        case "predicate", (value,) if node.text in ("even", "odd"):
            yield from polynomial(value)
        case "chain", parts if node.below or any(s.text.endswith("mid") for s in parts[1::2]):
            yield from (
                one for part in (*parts[::2], node.below) if part for one in polynomial(part)
            )
        case "chain", (_, Node("sign", r"\in" | r"\notin"), Node("brackets", "[]", (size,))):
            yield from in_bound(size)
        case "binder", (_, Node(parts=(Node("chain", _, ends), *_)), _) if _counts(node):
            if len(ends) == 5 or (len(ends) == 3 and ends[1].text in (r"\ge", ">")):
                yield from (letter for end in ends[::2] for letter in in_bound(end))
            tests = (test for test in node.parts[1].parts if test.kind == "chain")
            sides = (side for test in tests for side in test.parts[::2])
            yield from (side for side in sides if side.kind == "letter" and is_custom(side))


def _counts(binder: Node) -> bool:
    """Whether its form alone makes it run through integers."""
    letter, where, _ = binder.parts
    if binder.text in COUNTING or binder.mark == "whole":
        return True
    match where.parts:
        case Node("chain", _, (_, Node("sign", r"\le" | "<"), _, _, high)), *_ if (
            binder.text != "int"
        ):
            is_index = letter.text.rstrip("0123456789") in ("i", "j", "k", "l", "ell")
            return is_index and bool(high.free) and not binder.text.endswith(("sup", "inf"))
    return False


@lru_cache(maxsize=4096)
def whole_letters(node: Node) -> frozenset[str]:
    """The free letters that are used as integers."""
    own = frozenset(key for letter in _own(node) for key in keys(letter))
    found = own.union(*map(whole_letters, node.children))
    return found - {node.parts[0].name} if node.kind == "binder" else found


def stands_as_number(name: str, node: Node) -> bool:
    """Whether the letter is used for its size, and not only as a label."""
    if name not in node.free:
        return False
    match node.kind, node.parts:
        case "letter", parts:
            return node.name == name or any(p.kind != "letter" and name in p.free for p in parts)
        case "call", (head, Node(parts=parts)):
            return any(
                stands_as_number(name, p) for p in (head, *parts) if p.name != name or p is head
            )
        case "chain", (left, Node("sign", "=" | r"\ne" | r"\in" | r"\notin") as sign, right):
            is_label = right.kind == "letter" or (
                sign.text.endswith("in") and right.kind != "brackets"
            )
            if is_label and all(
                one.kind == "letter" for one in (left.parts if left.kind == "list" else [left])
            ):
                return False
    return any(stands_as_number(name, child) for child in node.children)


def time_steps(*nodes: Node) -> set[str]:
    """The t of x_t, if it is nothing but a subscript."""
    found = {i.name for n in nodes for one in walk(n) if one.kind == "letter" for i in one.parts}
    return {t for t in _TIMES if t in found and not any(stands_as_number(t, n) for n in nodes)}


def is_whole_set(node: Node) -> bool:
    match node:
        case Node("letter", name):
            return name.startswith(("N_", "Z_")) and "bb" in name.split("_")
        case Node("brackets", "[]", (_,)):
            return True
        case Node("brackets", r"\{\}", parts) if parts:
            runs = (p.kind == "binder" and p.parts[2].name == p.parts[0].name for p in parts)
            return all(
                is_whole(part, set()) or (is_run and ranges_over_integers(part))
                for part, is_run in zip(parts, runs, strict=True)
            )
    return node.kind in ("setminus", "cap") and is_whole_set(node.parts[0])


def ranges_over_integers(binder: Node) -> bool:
    letter, where, body = binder.parts
    if _counts(binder) or binder.text == "int":
        return binder.text != "int"
    match where.parts:
        case () if binder.text in ("lim", "eventually") and is_custom(letter):
            return True
        case Node("chain", _, (_, Node("sign", r"\in"), members)), *_:
            if members.kind != "letter" or "bb" in members.text:
                return is_whole_set(members)
        case Node("chain", _, (_, Node("sign", r"\to" | r"\uparrow"), target)), *_:
            if (target.parts[0] if target.text == "-" else target).text != r"\infty":
                return False
            if is_custom(letter):
                return True
    if (
        binder.text in ("max", "min")
        and is_custom(letter)
        and len(where.parts and where.parts[0].parts) != 3
    ):
        return True
    if binder.text in ("sup", "inf", "max", "min") and letter.name in ("i", "j", "n"):
        return True
    if binder.text in ("sup", "inf") and letter.name in _TIMES and where.parts:
        return letter.name in whole_letters(body)
    return letter.name in whole_letters(body) | whole_letters(where) | time_steps(body)
