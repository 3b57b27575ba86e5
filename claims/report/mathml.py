"""The LaTeX printer's formulas as MathML that browsers set well, and can break across lines."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert
from markupsafe import Markup, escape

_LONGEST = 4000
_UNBROKEN = 24
"""A bracket of up to this many characters stays on one line."""
_RELATIONS = frozenset("<>=≤≥≠≔∈∧∨⟹⟺↦:")
_BREAKS = _RELATIONS | frozenset("+−,·")
_BIG = frozenset(["∑", "∏", "max", "min"])
_TALL = frozenset(["mfrac", "mtable", "munder", "msqrt"])
_THIN = "0.167em"
_LETTER = re.compile("[A-Za-zΑ-ϵ]")
_CALLED = re.compile(r'<mi class="called">([^<>]+)</mi>')


@cache
def mathml(formula: str) -> Markup:
    if len(formula) > _LONGEST:
        folded = "<details><summary>Too long to typeset; as LaTeX</summary><pre>{}</pre></details>"
        return Markup(folded).format(formula)
    whole = ElementTree.fromstring(convert(formula.replace(":=", "≔"), xmlns=""))
    _polish(whole)
    math = Element("math", displaystyle="true")
    math.append(Element("mrow"))
    for part in _spliced(whole[0]):
        math[-1].append(part)
        if part.tag == "mo" and part.text in _BREAKS and part.get("form") == "infix":
            math.append(Element("mrow"))
    return Markup(ElementTree.tostring(math, "unicode", short_empty_elements=False))


def linked(page: str, targets: Mapping[str, str]) -> str:
    """The page, with each call of these definitions made a link."""

    def link(found: re.Match[str]) -> str:
        if found[1] not in targets:
            return found[0]
        return f'<mi><a href="{escape(targets[found[1]])}">{found[1]}</a></mi>'

    return _CALLED.sub(link, page)


def _is_bracket(element: Element) -> bool:
    return element.tag == "mrow" and len(element) > 1 and element[0].get("fence") == "true"


def _polish(element: Element) -> None:
    for child in element:
        _polish(child)
    fonts = {child.get("mathvariant") for child in element}
    if element.tag == "mrow" and fonts - {None} and all(c.tag in ("mi", "mn") for c in element):
        _join_letters(element, "italic" in fonts)
    elif element.tag == "mi" and element.text in _RELATIONS | {"¬"}:
        element.tag = "mo"
    elif element.tag == "mi" and _LETTER.fullmatch(element.text or ""):
        element.set("class", "word")
    elif element.tag == "msub" and element[0].text in _BIG:
        element.tag = "munder"
        element[0].set("class", "upright" if element[0].text in ("max", "min") else "large")
    elif element.text == "′":
        element.set("class", "prime")
    elif element.tag == "mo" and element.text == ".":
        element.attrib = {"lspace": "0", "rspace": "0"}
    elif element.tag == "mo" and element.text in ("∀", "∃"):
        element.set("form", "prefix")
    if element.tag == "mrow":
        _polish_row(element)


def _join_letters(word: Element, is_italic: bool) -> None:
    """The converter gives each letter an element, which browsers space as a product."""
    text = "".join(word.itertext())
    word.clear()
    word.tag, word.text = "mi", text
    word.set("class", "word" if is_italic else "upright")


def _fence_matrices(row: Element) -> None:
    """A matrix's brackets stretch to the row that they stand in, so they get one of their own."""
    for i in reversed(range(1, len(row) - 1)):
        if i < len(row) and row[i].tag == "mtable" and row[i - 1].text == "[":
            matrix = Element("mrow")
            matrix.extend(row[i - 1 : i + 2])
            row[i - 1 : i + 2] = [matrix]


def _polish_row(row: Element) -> None:
    if _is_bracket(row) and not any(inner.tag in _TALL for inner in row.iter()):
        row[0].set("stretchy", "false")
        row[-1].set("stretchy", "false")
    _fence_matrices(row)
    parts = list(row)
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        is_called = after is not None and _is_bracket(after)
        is_field = before is not None and before.text == "."
        if part.tag == "mo" and part.text in _BREAKS:
            is_sign = part.text == "−" and (before is None or before.tag in ("mo", "mtext"))
            is_after_value = before is not None and before.text in ("!", "]", ")")
            part.set("form", "prefix" if is_sign and not is_after_value else "infix")
        elif is_called and part.text in _BIG:
            part.tag = "mi"
        elif is_called and part.get("class") == "upright" and not is_field:
            part.set("class", "called")
        elif part.get("width") == _THIN and _needs_dot(before, after):
            part.tag, part.text, part.attrib = "mo", "·", {"form": "infix"}


def _needs_dot(left: Element | None, right: Element | None) -> bool:
    """With only a thin space between them, the factors `slope` and `t` read as one word."""
    if left is None or right is None or left.tag in ("mo", "mn"):
        return False
    edges = [*left.iter()][-1], next(right.iter("mi"), right)
    return any(edge.get("class") == "word" and len(edge.text or "") > 1 for edge in edges)


def _spliced(row: Element) -> Iterator[Element]:
    """The row's parts, with long brackets opened up unless they hold a matrix or a big operator."""
    for part in row:
        is_low = _is_bracket(part) and not any(e.tag in ("mtable", "munder") for e in part.iter())
        if is_low and len("".join(part.itertext())) > _UNBROKEN:
            for fence in (part[0], part[-1]):
                fence.set("stretchy", "false")
            yield from _spliced(part)
        else:
            yield part
