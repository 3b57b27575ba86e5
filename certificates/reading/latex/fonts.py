"""Name a letter by its accents and its font, and tell words from products of letters."""

from dataclasses import replace

from certificates.reading.latex.named_functions import WORDS
from certificates.reading.latex.symbols import BIG, FONTS, OUT_OF_REACH
from certificates.reading.latex.tree import Node, Row, spanning

_NUMERALS = {"0": "zero", "1": "one"}
_BLACKBOARD = {"V_bbar": "Var", "C_bbov": "Cov", "P_bbr": "Pr", "P_bbr_rm": "Pr"}
_SPELT = {*WORDS, "max", "min", "sqrt", "abs", "lim", "sup", "inf", "sum"} - {"len", "maps", "var"}


def marked(name: str, mark: str) -> str:
    """Fonts come after accents, in whichever order they were typed."""
    base, *marks = name.split("_")
    marks = marks if mark in marks and mark in FONTS.values() else [*marks, mark]
    return "_".join([base, *sorted(marks, key=lambda one: one in FONTS.values())])


def word(name: str, font: str) -> Node:
    """A name of several letters. In italics it is always a variable."""
    if font == "it":
        return Node("letter", name, mark="italic")
    if name in OUT_OF_REACH:
        return Node("word", name, mark="unknown")
    if name in WORDS:
        return Node("word", name)
    if name in ("true", "false"):
        return Node("constant", name)
    if f"\\{name}" in BIG:
        return Node("big", name)
    return Node("letter", name, mark="operator" if font == "operator" else "upright")


def in_font(font: str, row: Row) -> Node:
    def changed(item: Node) -> Node:
        has_font = not {*FONTS.values()}.isdisjoint(item.text.split("_")[1:])
        if item.kind == "letter" and font != "it" and not (font == "rm" and has_font):
            return replace(item, text=marked(item.text, font))
        if item.kind == "number" and item.text in _NUMERALS and font in ("bold", "bb"):
            return replace(item, kind="letter", text=marked(_NUMERALS[item.text], font))
        if item.kind in ("fence", "group", "accent"):
            return replace(item, parts=tuple(map(changed, item.parts)))
        return item

    if len(row) == 1:
        return replace(changed(row[0]), mark=row[0].mark or "braced")
    return Node("group", "", tuple(map(changed, row)), tuple(t for i in row for t in i.tokens))


def accented(accent: str, row: Row) -> Node:
    match row:
        case [Node("letter", name, above=None) as letter]:
            return replace(letter, text=marked(name, accent), mark="braced")
    return Node("accent", accent, tuple(row))


def blackboard_words(row: Row) -> list[Node]:
    """\\mathbb{V}\\mathrm{ar} and its like, which have only their first letter in that font."""
    done: list[Node] = []
    for item in row:
        done.append(item)
        for last in (done[-2:], done[-3:]) if item.kind == "letter" else ():
            name = "".join(one.text for one in last)
            if name in _BLACKBOARD and not any(one.gap for one in last[1:]):
                done[-len(last) :] = [spanning("word", _BLACKBOARD[name], (), last)]
                break
    return done


def spelt_words(row: Row) -> list[Node]:
    """`sin(x)` with no backslash is the sine, and `sin x` is refused: neither is a product."""
    done, run = list[Node](), list[Node]()
    for item in (*row, Node("end")):
        is_letter = item.kind == "letter" and len(item.tokens) == 1 and len(item.text) == 1
        if run and not (is_letter and not item.gap and not item.tokens[0].spaced):
            name = "".join(letter.text for letter in run)
            if name not in _SPELT or (name == "Pr" and item.kind != "open"):
                done += run
            elif item.kind == "open" and name not in ("sqrt", "abs"):
                done.append(replace(word(name, "rm"), tokens=spanning("", "", run).tokens))
            else:
                way = {"sqrt": r"\sqrt{x}", "abs": "|x|"}.get(name, f"\\{name}")
                run[0].refuse(f"{name} would be a product of letters; write {way}")
            run = []
        (run if is_letter else done).append(item)
    return done[:-1]
