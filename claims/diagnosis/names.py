"""An option's name inside a sentence, where it must neither reorder nor imitate our own words."""

import re
from unicodedata import bidirectional

ISOLATED = re.compile("\u2068(.*?)\u2069")
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def shown(name: str) -> str:
    """The name between Unicode's isolates, and spelled out if it holds a control character."""
    return f"\u2068{repr(name) if _ACTIVE.search(name) else name}\u2069"


def plain(sentence: str) -> str:
    """Terminals know no isolates. Left-to-right marks hold a right-to-left name in its place."""

    def marked(found: re.Match[str]) -> str:
        is_reversed = {"R", "AL", "AN"} & {*map(bidirectional, found[1])}
        return f"\u200e{found[1]}\u200e" if is_reversed else found[1]

    return ISOLATED.sub(marked, sentence)
