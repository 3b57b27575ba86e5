"""Signs that are typed as words, as brackets or in pieces."""

from dataclasses import replace

from certificates.reading.latex import symbols
from certificates.reading.latex.tree import Node, Row, spanning

_DIGRAPHS = {":=": ":=", "=:": "=:", "<=": r"\le", ">=": r"\ge", "...": r"\dots", "!!": "!!"}
_DIGRAPHS |= {r"\perp\perp": r"\perp", r"\cdot\cdot\cdot": r"\dots", "<<": r"\ll", ">>": r"\gg"}


def signs_for(phrase: str) -> list[str]:
    """One phrase, or one that ends a formula and one that begins its range."""
    if sign := symbols.PHRASES.get(phrase) or symbols.PHRASES.get(phrase.rstrip(".")):
        return [sign]
    first, _, rest = phrase.partition(" for")
    signs = [symbols.PHRASES.get(half, "") for half in (first.rstrip(","), f"for{rest}")]
    return signs if all(signs) else []


def delimiter(text: str, side: str) -> Node | None:
    if text in symbols.OPENING:
        return Node("open", symbols.OPENING[text])
    if text in symbols.CLOSING:
        return Node("close", symbols.CLOSING[text])
    if text in symbols.BARS:
        side = text[1] if text[2:].lower() == "vert" else side
        return Node({"l": "open", "r": "close"}.get(side, "bar"), symbols.BARS[text])
    return None


def joined(items: Row) -> list[Node]:
    """Join signs that are typed in pieces."""
    done: list[Node] = []
    for item in items:
        done.append(item)
        if item.text == "braced array" and done[-2:-1] and done[-2].text == r"\{":
            done[-2:] = [replace(item, text="cases")]
        for last in (done[-2:], done[-3:]) if item.kind == "sign" else ():
            sign = _DIGRAPHS.get("".join(one.text for one in last))
            if sign and len(last) > 1 and all(one.kind == "sign" for one in last):
                done[-len(last) :] = [spanning("sign", sign, (), last)]
                break
    return done
