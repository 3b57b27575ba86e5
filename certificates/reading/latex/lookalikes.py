"""Refuse what would be read as an unknown of its own, though custom gives it a meaning."""

from collections.abc import Sequence

from certificates.reading.latex.letter_kinds import Letters, links
from certificates.reading.latex.named_functions import FUNCTIONS
from certificates.reading.latex.tree import Node, walk

_ADJOINTS = "star", "Star", "prime", "dagger", "plus", "H_rm", "t_rm"
_OPERATIONS = {
    "matrices": (_ADJOINTS, r"a transpose or an inverse of it; write ^\top"),
    "events": (("prime",), "its complement; write ^c"),
}
_SPECIAL = {"Gamma": "the gamma function", "zeta": "the zeta function"}


def _check_marks(letter: Node, names: set[str], letters: Letters) -> None:
    """Beside A, the letter A^* may be its adjoint."""
    for kind, (marks, meaning) in _OPERATIONS.items():
        if not letters.declares(kind, letter.text) or letter.text in letters.kinds[kind]:
            continue
        for mark in marks:
            plain = f"{letter.text}_".replace(f"_{mark}_", "_")[:-1]
            if plain != letter.text and plain in names:
                letter.refuse(
                    f"{letter.latex} may be another letter than {plain}, or {meaning}, "
                    "or declare it too"
                )


def _check_entry(letter: Node, wholes: set[str], letters: Letters) -> None:
    indices = "".join(index.name or "?" for index in letter.parts)
    is_entry = len(letter.parts) == 2 or (len(indices) == 2 and indices.isdigit())
    if is_entry and letter.text in wholes and letters.declares("matrices", letter.text):
        letter.refuse(f"{letter.latex} would be a whole matrix; the notation has no entries")


def _check_number(letter: Node, names: set[str], given: set[str], letters: Letters) -> None:
    """Beside a number x, an x^+ that no hypothesis describes may be its positive part."""
    if letter.text in given or any(letters.declares(kind, letter.text) for kind in letters.kinds):
        return
    plain, _, mark = letter.text.rpartition("_")
    if mark in ("plus", "minus", "subplus", "subminus") and plain in names:
        letter.refuse(rf"{letter.latex} may be another letter, or a part of {plain}; write \max")


def _check_packed(letter: Node, letters: Letters) -> None:
    """Beside a_m, the subscript of a_{mn} may be a product."""
    is_packed = any(index.mark == "packed" for index in letter.parts)
    if is_packed and (letter.text, 1) in letters.running:
        letter.refuse(rf"{letter.latex} may have one index or several; write a comma, or \cdot")


def _check_call(call: Node, hypotheses: Sequence[Node], letters: Letters) -> None:
    head, brackets = call.parts
    if "up" in head.text.split("_") and head.text.replace("_up", "") in letters.called:
        head.refuse(f"{head.latex} may be a derivative or an iterate; rename it")
    if letters.is_random(head.text) and [part.name for part in brackets.parts] == ["omega"]:
        call.refuse(rf"the notation names no outcome; write {head.latex} alone, or \cdot")
    is_described = any(head.name in tree.free for tree in hypotheses)
    if head.name in _SPECIAL and not is_described and (head.name, 0) not in letters.numbers:
        head.refuse(f"the notation lacks {_SPECIAL[head.name]}; rename an unknown function")


def _check_counting(node: Node, given: set[str]) -> None:
    """Spellings of a falling factorial, a binomial coefficient, a remainder and a root of -1."""
    match node:
        case Node("pow", _, (_, Node("letter", name) as power)) if name not in given and (
            name.endswith("_underline") or name.removesuffix("_bar") in {*"jkmn"} - {name}
        ):
            power.refuse(rf"{power.latex} may mark a falling or rising factorial; write \prod")
        case Node("pow", _, (Node("letter", "C", (Node("letter"),)), Node("letter"))) if (
            "C" not in given
        ):
            node.refuse(rf"{node.latex} may be a power or a binomial coefficient; write \binom")
        case Node("product", _, parts) if any(
            part.kind == "percent" and part.parts[0].kind != "number" for part in parts[:-1]
        ):
            node.refuse(r"\% may be a remainder here; write \bmod")
        case Node("letter", "i_rm") if node.text not in given:
            node.refuse("the notation has no complex numbers")


def _is_part(side: Node) -> bool:
    """Brackets round a whole side group nothing, so [x/2] and \\{x + y\\} are parts of numbers."""
    kinds = [part.kind for part in side.parts]
    is_bracket = side.kind == "brackets" and side.text in ("[]", r"\{\}") and not side.mark
    return is_bracket and kinds in (["add"], ["product"], ["frac"], ["root"])


def check(tree: Node, trees: Sequence[Node], letters: Letters) -> None:
    """One of the formulas, of which the goal is last."""
    used = [node for other in trees for node in walk(other) if node.kind == "letter"]
    names, wholes = {one.text for one in used}, {one.text for one in used if not one.parts}
    given = {node.text for other in trees[:-1] for node in walk(other)}
    for node in walk(tree):
        _check_counting(node, given)
        if node.kind == "letter":
            _check_number(node, names, given, letters)
            _check_packed(node, letters)
            _check_marks(node, names, letters)
            _check_entry(node, wholes, letters)
        elif node.kind == "call":
            _check_call(node, trees[:-1], letters)
        elif node.kind == "function" and node.text in FUNCTIONS:
            for angle in (n for n in walk(node) if n.kind == "letter" and n.text.endswith("_circ")):
                angle.refuse(rf"{angle.latex} may be a letter or degrees; write \pi/180, or rename")
        for left, sign, right in links(node):
            if sign in ("=", "<", ">", r"\le", r"\ge") and not any(
                map(letters.is_set, (left, right))
            ):
                for side in filter(_is_part, (left, right)):
                    side.refuse(rf"{side.latex} may be a part of a number; write \lfloor \rfloor")
