"""The normalised text of a tree: the same for two that differ only in spacing and sizes."""

from collections.abc import Callable, Iterable

from certificates.reading.latex.symbols import FONTS
from certificates.reading.latex.tree import Node

_FENCES = {
    "abs": "||",
    "norm": "‖‖",
    "floor": "⌊⌋",
    "ceil": "⌈⌉",
    r"\|\|": "‖‖",
    r"\{\}": "{}",
    r"\langle\rangle": "⟨⟩",
    r"\lfloor\rfloor": "⌊⌋",
    r"\lceil\rceil": "⌈⌉",
}
_SIGNS = {r"\le": "≤", r"\ge": "≥", r"\ne": "≠", r"\in": "∈", r"\to": "→", r"\infty": "∞"}
_LOOSE = {"add", "product", "frac", "binder", "chain", "unread", "pow"}
_OWN = {*FONTS.values(), "grad", "hessian"}


def family(name: str) -> str:
    """The letter without its accents and labels: x, \\hat x and x^* are of one kind."""
    base, *marks = name.split("_")
    return "_".join([base, *(mark for mark in marks if mark in _OWN)])


def spelled(node: Node, letter: Callable[[Node], str] = lambda node: node.text) -> str:
    """`letter` gives the spelling of each letter, and is called from left to right."""

    def joined(separator: str, parts: Iterable[Node]) -> str:
        return separator.join([spelled(part, letter) for part in parts])

    def tight(part: Node, loose: Iterable[str] = _LOOSE) -> str:
        text = spelled(part, letter)
        return f"({text})" if part.kind in loose else text

    kind, parts = node.kind, node.parts
    match kind:
        case "letter":
            text = letter(node) + (f"[{joined(', ', parts)}]" if parts else "")
        case "add":
            signed = zip(node.text, parts, strict=True)
            text = " ".join(f"{s} {tight(part, ['add'])}" for s, part in signed).removeprefix("+ ")
        case "product":
            signed = zip(node.text, parts, strict=True)
            text = "".join(s + tight(part, _LOOSE - {"pow"}) for s, part in signed).strip()
        case "frac" | "pow":
            text = ("/" if kind == "frac" else "^").join(map(tight, parts))
        case "transpose":
            text = tight(parts[0]) + "ᵀ"
        case "brackets" | "fence" | "abs" | "norm" | "floor" | "ceil":
            ends = _FENCES.get(kind) or _FENCES.get(node.text, node.text)
            text = ends[0] + joined(", " if kind == "brackets" else " ", parts) + ends[-1]
        case "call" | "chain" | "row" | "unread" | "read":
            text = joined("" if kind == "call" else " ", parts)
        case "binder":
            text = f"{node.text}_{{{joined(': ', parts[:2]).removesuffix(': ')}}} {tight(parts[2])}"
        case "given":
            sides = (part.parts if part.kind == "brackets" else (part,) for part in parts)
            text = " | ".join([joined(", ", side) for side in sides])
        case "where" | "list":
            text = joined(", ", parts)
        case _ if parts:
            name = node.text if kind == "function" else f"{kind} {node.text}".strip()
            text = f"{name}({joined(', ', parts)})"
        case _:
            text = _SIGNS.get(node.text, node.text)
    scripts = (("_", node.below), ("^", node.above))
    return text + "".join(f"{mark}{{{spelled(one, letter)}}}" for mark, one in scripts if one)
