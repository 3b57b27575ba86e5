"""Settle what only the letters can: f(x) or a product, x^T, a/bc, and how far a sum reaches."""

import re
from dataclasses import dataclass, field, replace

from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.trees import Signed, joined, rebuilt, tree
from certificates.reading.documents.uses import Uses, head, symbol
from certificates.reading.latex.tree import Node, walk

_FACTORS = frozenset("n m alpha beta eta gamma lambda epsilon varepsilon".split())
"""Before a sum in brackets these are numbers, unless their use shows them to be functions."""
_LOG_SLASH = re.compile(r"(\\log|\\ln) ?(\d+|\w|\\[a-zA-Z]+) ?/ ?(\d+|\w|\\[a-zA-Z]+) ?$")
ASYMPTOTIC = frozenset("O o O_cal O_rm o_rm O_tilde O_tilde_cal Omega Theta Omega_tilde".split())


@dataclass(frozen=True)
class Grouping:
    uses: Uses
    other: str = ""
    """The reading to take in place of the usual one: `wide`, `products` or `slash`."""
    notes: dict[str, None] = field(default_factory=dict)

    def of(self, node: Node) -> Node:
        if node.kind == "unread":
            return self.under_logarithm(node)
        if node.kind == "pow" and node.parts[0].kind == "call" and self.is_product(node.parts[0]):
            name, brackets = node.parts[0].parts
            raised = replace(node, parts=(brackets, node.parts[1]))
            node = joined("product", [(" ", name), (" ", raised)])
        elif node.kind in ("transpose", "side", "factorial", "entry") and (
            node.parts[0].kind == "call" and self.is_product(node.parts[0])
        ):
            name, brackets = node.parts[0].parts
            marked = replace(node, parts=(brackets, *node.parts[1:]))
            node = joined("product", [(" ", name), (" ", marked)])
        elif node.kind == "call" and self.is_product(node):
            node = joined("product", [(" ", part) for part in node.parts])
        node = rebuilt(node, self.of)
        match node:
            case Node("pow", _, (base, Node("letter", "T", ()))) if self.is_array(base):
                return Node("transpose", "", (base,))
            case Node("pow", _, (base, Node("add", "-", (Node("letter", "T", ()),)))) if (
                self.is_array(base)
            ):
                return Node("transpose", "", (Node("pow", "", (base, tree("-1"))),))
            case Node("product"):
                return self.product(node)
            case Node("add"):
                return self.sum(list(zip(node.text, node.parts, strict=True)))
            case Node("function", mark="bare"):
                return replace(node, mark="")
        return node

    def under_logarithm(self, node: Node) -> Node:
        """In `\\log K / T` the slash ends the argument, and in `\\log 1 / p` it does not."""
        found = _LOG_SLASH.search(node.latex)
        if not found or "may or may not be inside" not in node.text:
            return node
        name, top, bottom = found.groups()
        is_inside = top.isdigit() != (self.other == "slash")
        new = f"{name}({top}/{bottom})" if is_inside else f"{name}({top})/{bottom}"
        self.notes[f"{found[0]} is {new}"] = None
        return self.of(tree(node.latex[: found.start()] + new + node.latex[found.end() :]))

    def is_product(self, call: Node) -> bool:
        name, (inside, *others) = head(call), call.parts[1].parts or (call,)
        if name.kind != "letter" or others or inside.kind in ("given", "chain", "unread"):
            return False
        is_matrix = self.uses.kind(name.text) == "matrix" and "grad" not in name.text
        is_factor = (is_matrix or name.text in _FACTORS) and inside.kind == "add"
        is_call = self.uses.calls.get(symbol(name), not is_factor)
        if self.other == "products" and inside.kind != "letter":
            return name.text not in ASYMPTOTIC
        return not is_call

    def is_array(self, node: Node) -> bool:
        indices = {i for one in walk(node) if one.kind == "letter" for i in one.parts}
        letters = (one for one in walk(node) if one.kind == "letter" and one not in indices)
        return any(map(self.uses.is_array, letters)) or any(n.kind == "matrix" for n in walk(node))

    def product(self, node: Node) -> Node:
        factors: list[Signed] = []
        for sign, part in zip(node.text, node.parts, strict=True):
            inner = list(zip(part.text, part.parts, strict=True)) if part.kind == "product" else []
            factors += [(sign, inner[0][1]), *inner[1:]] if inner else [(sign, part)]
        done: list[Signed] = []
        for sign, part in factors:
            if sign == " " and done and done[-1][0] == "/":
                is_numeral = done[-2][1].kind == done[-1][1].kind == "number"
                is_below = not is_numeral and part.kind in ("letter", "pow", "root")
                if is_below != (self.other == "slash"):
                    done[-1] = "/", joined("product", [(" ", done[-1][1]), (" ", part)])
                place = "below" if done[-1][1].kind == "product" else "above"
                self.notes[f"after a slash, {spelled(part)} stands {place} the line"] = None
                if place == "below":
                    continue
            done.append((sign, part))
        whole = joined("product", done)
        return replace(whole, tokens=node.tokens) if done[1:] else whole

    def sum(self, terms: list[Signed]) -> Node:
        """A binder covers the later terms, up to the last that has its index."""
        for at, (sign, term) in enumerate(terms):
            names, later = _open_indices(term), terms[at + 1 :]
            uses = [i for i, (_, other) in enumerate(later, 1) if names & other.free]
            count = len(later) if names and self.other == "wide" else max(uses, default=0)
            if count:
                self.notes["a sum or an extremum covers the later terms that hold its index"] = None
                wider = _covering(term, later[:count], self)
                return self.sum([*terms[:at], (sign, wider), *later[count:]])
        return joined("add", terms)


def _open_indices(node: Node) -> set[str]:
    """Those of the binders that reach to the end of this term."""
    names = set()
    while node.kind in ("binder", "product") and node.mark != "whole" and node.text != "int":
        names |= {node.parts[0].name} if node.kind == "binder" else set()
        node = node.parts[-1]
    return names


def _covering(node: Node, later: list[Signed], grouping: Grouping) -> Node:
    *front, last = node.parts
    if node.kind == "binder":
        return replace(node, parts=(*front, grouping.sum([("+", last), *later])), mark="whole")
    return replace(node, parts=(*front, _covering(last, later, grouping)))
