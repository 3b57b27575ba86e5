"""A paper's own LaTeX as MathML. Only harmless elements are kept, so its text stays text."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from certificates.reading.latex import symbols
from certificates.reading.latex.tokens import LatexError, Token, argument, tokenise, written

_LONGEST = 4000
_TAGS = frozenset(
    "mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover "
    "mtable mtr mtd mstyle mphantom".split()
)
_ATTRIBUTES = frozenset(
    "stretchy fence form accent lspace rspace linethickness displaystyle scriptlevel "
    "columnalign movablelimits mathvariant minsize maxsize width".split()
)
_MODEST = re.compile(r"[a-z-]+|[0-2]?(\.\d+)?(em)?")
_SPELLINGS = dict.fromkeys((r"\mathbbm", r"\mathds"), r"\mathbb")
_SPELLINGS |= dict.fromkeys((r"\bm", r"\pmb"), r"\boldsymbol")
_SPELLINGS |= {r"\nicefrac": r"\frac", r"\coloneqq": "≔", r"\lVert": r"\|", r"\rVert": r"\|"}
_SPELLINGS |= dict.fromkeys((r"\textnormal", r"\textup", r"\textsc", r"\mbox"), r"\text")
_DROPPED = symbols.IGNORED | symbols.WRAPPERS | {r"\def", r"\newcommand", r"\newenvironment"}
_FONTS = {"double-struck": "DOUBLE-STRUCK", "script": "SCRIPT", "fraktur": "FRAKTUR"}
_FONTS |= {"bold": "BOLD", "bold-italic": "BOLD ITALIC", "sans-serif": "SANS-SERIF"}
_BRACKETS = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉/")


def _printed(tokens: Sequence[Token]) -> Iterator[Token]:
    """Without what only lays the display out, and in the spellings that the converter knows."""
    at = depth = 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        depth += (token.text == r"\begin") - (token.text == r"\end")
        if token.text in symbols.HIDDEN or token.text == r"\textcolor":
            _, at = argument(tokens, at)
        elif token.text == "$":
            continue
        elif token.text not in _DROPPED and (depth or token.text not in ("&", "\\\\")):
            yield replace(token, text=_SPELLINGS.get(token.text, token.text))


def _in_font(letter: str, font: str) -> str:
    """Browsers take a font only from the character itself."""
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for full in (f"MATHEMATICAL {font} {name}", f"{font} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(full)
    return letter


def _harmless(element: Element) -> Element:
    found = Element(element.tag if element.tag in _TAGS else "mrow")
    found.attrib = {
        key: value
        for key, value in element.items()
        if key in _ATTRIBUTES and _MODEST.fullmatch(value)
    }
    found.text = html.unescape(element.text or "")
    if font := _FONTS.get(found.get("mathvariant", "")):
        found.text = "".join(_in_font(letter, font) for letter in found.text)
    if found.tag == "mi" and len(found.text) > 1:
        found.set("class", "name")
    is_sized = "minsize" in found.attrib or found.get("fence") == "true"
    if found.tag == "mo" and found.text in _BRACKETS and not is_sized:
        found.attrib |= {"stretchy": "false", "lspace": "0", "rspace": "0"}
    found.extend(map(_harmless, element))
    return found


def typeset(latex: str) -> Markup:
    """A formula that cannot be typeset is shown as it was written."""
    source = Markup("<code>{}</code>").format(latex[:_LONGEST] + "…" * (len(latex) > _LONGEST))
    if len(latex) > _LONGEST:
        return source
    try:
        text = written(_printed(tokenise(latex.replace(":=", "≔"))))
    except LatexError:
        return source
    try:
        (row,) = _harmless(convert_to_element(text, display="block"))
    except Exception:  # the converter's errors have no common class
        return source
    math = Element("math", displaystyle="true")
    math.append(Element("mrow"))
    for before, part in zip([None, *row], row, strict=False):
        is_infix = before is not None and (before.tag != "mo" or before.text in _BRACKETS)
        if part.text in ("+", "−") and is_infix:  # a line may break here
            part.set("form", "infix")
            math.append(Element("mrow"))
        math[-1].append(part)
    return Markup(ElementTree.tostring(math, "unicode", short_empty_elements=False))
