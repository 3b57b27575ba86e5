"""Forms whose meaning depends on what is declared: A^c of an event, x^k of a vector, E[X]."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from certificates.reading.latex.fonts import marked
from certificates.reading.latex.letter_kinds import Letters
from certificates.reading.latex.named_functions import MOMENTS
from certificates.reading.latex.tree import Node, spanning, walk

_CONDITIONS = "chain", "and", "or", "not", "implies", "iff"
_AVERAGES = {"E": "E", "P": "Pr", "V": "Var"}
_INDICATORS = "I", "I_rm", "I_bold", "I_cal", "chi"


def _like(node: Node, kind: str, text: str, *parts: Node) -> Node:
    return Node(kind, text, parts, node.tokens, gap=node.gap)


def _side(name: str) -> str:
    return next((f"_{mark}" for mark in name.split("_")[1:] if mark in ("plus", "minus")), "")


def _is_open_mean(node: Node, following: Node) -> bool:
    """As in E(X - a)(Y - b), where the brackets may be those of the difference."""
    if node.kind == "add" and len(node.parts) == 1:
        return _is_open_mean(node.parts[0], following)
    is_sum = [part.kind for part in node.parts] == ["add"]
    is_alike = node.mark == "round" or following.text == "[]"
    return (node.kind, node.text) == ("function", "E") and (
        node.mark == "bare" or (is_sum and is_alike)
    )


@dataclass(frozen=True)
class _Idioms:
    letters: Letters
    iterates: frozenset[str]
    """The vectors that have an index above, as in x^{k+1}."""

    def is_event(self, node: Node) -> bool:
        match node:
            case Node("letter", name):
                return self.letters.declares("events", name.replace("_bar", "", 1)) or (
                    self.letters.declares("events", name)
                )
            case Node("brackets", r"\{\}", parts) if parts:
                tests = (p.kind in _CONDITIONS or p.text in ("all", "any") for p in parts)
                return all(tests) and self.letters.has_random(node)
            case Node("binder", "bigcup" | "bigcap", (_, _, body)):
                return self.is_event(body)
            case Node("pow" | "accent", _, (inner, *_)) | Node("brackets", "()", (inner,)):
                return self.is_event(inner)
            case Node("product", _, parts):
                return all(map(self.is_event, parts))
        return node.kind in ("cup", "cap", "setminus") and any(map(self.is_event, node.parts))

    def event(self, node: Node) -> Node:
        """The condition that the event happens."""
        match node:
            case Node("constant", r"\emptyset"):
                return _like(node, "constant", "false")
            case Node("letter", "Omega", ()) if not self.is_event(node):
                return _like(node, "constant", "true")
            case Node("letter", name) if "_c_rm" in name.lower() and self.is_event(node):
                return self.negated(node, replace(node, text=re.sub("_[cC]_rm", "", name)))
            case Node("letter", name) if self.is_event(node):
                plain = replace(node, text=name.replace("_bar", "", 1))
                return node if self.letters.declares("events", name) else self.negated(node, plain)
            case Node("pow", _, (inner, Node("letter", "c" | "C", ()))):
                return self.negated(node, inner)
            case Node("accent", "bar", (inner,)):
                return self.negated(node, inner)
            case Node("setminus", _, (a, b)):
                return _like(node, "and", "", self.event(a), self.negated(b, b))
            case Node("brackets", "()" | r"\{\}", (inner,)):
                return self.event(inner)
            case Node("cup" | "cap" | "brackets" | "product", text, parts) if "/" not in text:
                return _like(node, "or" if node.kind == "cup" else "and", "", *self.events(parts))
            case Node("binder", "bigcup" | "bigcap", (letter, where, body)):
                return replace(node, parts=(letter, self.read(where), self.event(body)))
        return self.inside(node) if self.is_event(node) else self.read(node)

    def events(self, nodes: Sequence[Node]) -> list[Node]:
        return [self.event(node) for node in nodes]

    def negated(self, at: Node, event: Node) -> Node:
        return _like(at, "not", "", self.event(event))

    def included(self, left: Node, sign: Node, right: Node) -> Node:
        kind = "iff" if sign.text in ("=", ":=") else "implies"
        sides = self.events([right, left] if sign.text == r"\supseteq" else [left, right])
        self.letters.notes["a relation between events holds up to an event of probability 0"] = None
        whole = spanning(kind, "", sides, [left, sign, right])
        return _like(whole, "predicate", "almost surely", _like(whole, "brackets", "()", whole))

    def is_plain(self, letter: Node) -> bool:
        return not any(self.letters.declares(kind, letter.text) for kind in self.letters.kinds)

    def varies(self, node: Node) -> bool:
        """Whether something random in it is under no average."""
        if node.kind == "function" and node.text in ("E", *MOMENTS):
            return False
        is_own = node.kind == "letter" and self.letters.is_random(node.text)
        return is_own or any(map(self.varies, node.parts))

    def inside(self, node: Node) -> Node:
        parts = tuple(map(self.read, node.parts))
        return node if parts == node.parts else replace(node, parts=parts)

    def read(self, node: Node) -> Node:
        letters = self.letters
        match node:
            case _ if self.is_event(node):
                return self.event(node)
            case Node("chain", _, parts) if any(map(self.is_event, parts)) and all(
                sign.is_sign("=", ":=", r"\subseteq", r"\supseteq") for sign in parts[1::2]
            ):
                found = [self.included(*parts[i : i + 3]) for i in range(0, len(parts) - 1, 2)]
                return found[0] if len(found) == 1 else _like(node, "and", "", *found)
            case Node("call", _, (Node("letter", name, ()) as head, brackets)) if (
                self.is_plain(head) and (name, 0) not in letters.numbers
            ):
                if name in _AVERAGES and (letters.has_random(brackets) or brackets.text == "[]"):
                    return self.read(_like(node, "function", _AVERAGES[name], *brackets.parts))
                if name in _INDICATORS and any(map(self.is_event, brackets.parts)):
                    return self.read(_like(node, "function", "indicator", *brackets.parts))
            case Node("given", _, halves):
                found = [replace(half, parts=tuple(self.events(half.parts))) for half in halves]
                return replace(node, parts=tuple(found))
            case Node("function", "Pr" | "indicator", parts):
                return replace(node, parts=tuple(self.events(parts)))
            case Node("letter", name, (event,)) if name in _INDICATORS and self.is_event(event):
                return _like(node, "function", "indicator", self.event(event))
            case Node("letter", name) if (side := _side(name)) and (
                letters.declares("random", name.replace(side, "", 1))
                and not letters.declares("vectors", name)
            ):
                value = replace(node, text=name.replace(side, "", 1))
                value = value if side == "_plus" else _like(node, "add", "-", value)
                letters.notes["X^+ is max(X, 0), and X^- is max(-X, 0)"] = None
                return _like(node, "function", "max", value, _like(node, "number", "0"))
            case Node("product", _, parts):
                means: list[Node] = []
                for a, b in zip(parts, parts[1:], strict=False):
                    means += [a] if _is_open_mean(a, b) else []
                    if means and self.varies(self.read(b)):
                        b.refuse(f"{b.latex} may be inside the expectation or not; add brackets")
                    is_mean = a.name in ("E", "E_rm", "E_bold", "E_sf") and self.is_plain(a)
                    if is_mean and letters.has_random(b) and a.name not in letters.explicit:
                        a.refuse(rf"{a.latex} may be a number or a mean; write \mathbb{{E}}")
            case Node("pow", _, (Node("letter", name) as base, index)) if name in self.iterates:
                if index.name == "T":
                    node.refuse(rf"{node.latex} may be an iterate or a transpose; write ^\top")
                return _like(node, "letter", marked(name, "up"), *base.parts, index)
        return self.inside(node)


def with_idioms(tree: Node, everything: Sequence[Node], letters: Letters) -> Node:
    powers = (node.parts for other in everything for node in walk(other) if node.kind == "pow")
    iterates = frozenset(
        base.text
        for base, index in powers
        if base.kind == "letter" and letters.declares("vectors", base.text)
        if index.free and index.name != "T"
    )
    return _Idioms(letters, iterates).read(tree)
