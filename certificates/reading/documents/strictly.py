"""A link as `prove --latex` reads it. That gives a meaning to probabilities, independence, limits,
series and integrals, and refuses whatever is opaque."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from certificates.errors import InputError
from certificates.language.statements import Statement
from certificates.reading.documents.interpretation import COMPARISONS
from certificates.reading.documents.links import Link
from certificates.reading.documents.place import is_vague
from certificates.reading.documents.readings import undecided_capitals
from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.trees import letters, tree
from certificates.reading.documents.uses import is_capital
from certificates.reading.latex.letter_kinds import Declared
from certificates.reading.latex.tree import Node, walk
from certificates.reading.latex.whole_statements import read_latex

_MOST_LETTERS = 6


@dataclass(frozen=True)
class Strict:
    statement: Statement
    assuming: tuple[str | int, ...]
    is_whole: bool
    """Whether nothing else can bear on it: it has no variable, or the author gave hypotheses."""


def _nodes(link: Link) -> list[Node]:
    return [node for side in (link.left, link.right) for node in walk(tree(side))]


def gains(link: Link) -> bool:
    """Whether this reading may decide what the one with opaque terms does not."""
    nodes = _nodes(link)
    is_analysis = any(
        n.text in ("lim", "int", r"\infty", "Pr") for n in nodes if n.kind != "letter"
    )
    is_concrete = not any(node.kind == "call" for node in nodes)
    used = letters(link.left) | letters(link.right)
    is_given = any(used & letters(text) for text in link.given) or link.has_unread_given
    return is_given or not used or (is_analysis and is_concrete and len(used) <= _MOST_LETTERS)


def _under_probabilities(link: Link) -> Iterator[tuple[str, str]]:
    """Each letter that a probability shows to be an `event` or `random`."""
    for node in _nodes(link):
        if node.kind == "function" and node.text == "Pr":
            chains = [inner for inner in walk(node) if inner.kind == "chain"]
            compared = frozenset[str]().union(*(chain.free for chain in chains))
            names = (inner.text for inner in walk(node) if inner.kind == "letter")
            for name in filter(is_capital, names):
                yield name, "random" if name in compared else "event"


def _declared(link: Link, used: frozenset[str]) -> dict[str, list[str]]:
    kinds = dict(_under_probabilities(link))
    for name in used:
        if (kind := link.uses.kind(name)) in ("event", "vector", "matrix"):
            kinds[name] = kind
    kinds |= {n: "random" for n in used if link.uses.is_random(n) and kinds.get(n) != "event"}
    return {
        kind: sorted({name.partition("_")[0] for name in kinds if kinds[name] == kind})
        for kind in ("random", "event", "vector", "matrix")
    }


def _calls_finite(link: Link) -> bool:
    """Whether it says that a term with letters is finite. Read as a real number, any term is."""
    sides = [tree(link.left), tree(link.right)]
    is_infinite = any(spelled(side).lstrip("+- ") == "∞" for side in sides)
    binders = [node for node in _nodes(link) if node.kind == "binder"]
    is_endless = any(n.text in ("int", "lim") or "∞" in spelled(n.parts[1]) for n in binders)
    return is_infinite and not is_endless


def strictly(link: Link, positive: Collection[str] = ()) -> Strict | None:
    """Under the author's hypotheses, the nearby facts about its own letters, and these signs."""
    used = letters(link.left) | letters(link.right)
    is_order = any(node.kind == "call" and is_vague(node) for node in _nodes(link))
    if is_order or link.relation not in COMPARISONS or _calls_finite(link):
        return None
    given = [text for text in link.given if letters(text) & used or tree(text).kind == "unread"]
    facts = {
        at: f"{fact.left} {fact.relation} {fact.right}".replace(":=", "=")
        for at, fact in enumerate(link.facts)
        if fact.is_near and fact.letters <= used and fact.source not in ("given", "display")
    }
    plain = (node for node in _nodes(link) if node.kind == "letter" and not node.parts)
    signs = list({n.text: f"{n.latex} > 0" for n in plain if n.text in positive}.values())
    declared = _declared(link, used.union(*map(letters, given)))
    capitals = {name.partition("_")[0] for name in undecided_capitals(link)}
    if link.relation == "=" and len(capitals.difference(*declared.values())) > 1:
        return None  # they may be matrices, and this reading would let them commute
    try:
        random, events, vectors, matrices = declared.values()
        kinds = Declared(random, events, vectors, matrices)
        reading = read_latex(link.latex, [*given, *facts.values(), *signs], kinds)
    except InputError:
        return None
    said = (f"{kind}: {', '.join(names)}" for kind, names in declared.items() if names)
    parameters = reading.statement.parameters
    has_function = any(node.kind == "call" for node in _nodes(link))
    others = (fact for at, fact in enumerate(link.facts) if at not in facts)
    is_defined = any(f.defines and f.source != "given" or f.source == "hypothesis" for f in others)
    return Strict(
        reading.statement,
        (*(f"{text} (given)" for text in given), *facts, *signs, *said, *reading.notes),
        not parameters or (bool(given) and not has_function and not is_defined),
    )
