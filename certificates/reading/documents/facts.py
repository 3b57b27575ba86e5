"""What a paper has said before a link, and which of it may bear on that link."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import starmap

from certificates.reading.documents.chains import Chain
from certificates.reading.documents.definitions import arguments, defined_letter
from certificates.reading.documents.interpretation import COMPARISONS
from certificates.reading.documents.paper import Passage, Scope
from certificates.reading.documents.place import is_vague
from certificates.reading.documents.spelling import spelled
from certificates.reading.documents.trees import letters, tree
from certificates.reading.documents.uses import head
from certificates.reading.latex.tokens import Token, written
from certificates.reading.latex.tree import Node, walk

_LATEST = 25
"""How many facts about one letter are looked at."""
_DEFINITIONS, _COMPARISONS, _FEW_LETTERS = 6, 10, 3
_LIVES = {"aim": -1, "case": 1, "remark": 8}
"""For how many sentences a formula is taken to hold, by the words before it."""
_ALTERNATIVE = re.compile(r"\\(lor|vee|implies|Rightarrow|iff|neg|lnot|exists)\b|\b(or|if)\b")
_SPACE = re.compile(r"\\mathbb ?\{?[RZ]\}?(\^.*)?")
_SIGNS = {"+": r"\ge", r"\ge 0": r"\ge", r"\geq 0": r"\ge", ">0": ">", "> 0": ">", "++": ">"}


def is_name(node: Node) -> bool:
    """Whether this is x, x_{k+1} or f(x, y), which an equation may define."""
    if node.kind == "call":
        return head(node).kind == "letter" and all(map(is_name, node.parts[1].parts))
    if node.kind == "pow":  # an upper index, as in x^{k+1}
        base, index = node.parts
        is_index = index.kind != "number" and len(index.free) < 2
        is_index &= index.kind not in ("function", "frac", "root")
        return base.kind == "letter" and base.text != "e" and is_index
    return node.kind == "letter"


@dataclass(frozen=True)
class Fact:
    left: str
    relation: str
    right: str
    source: str
    """`given`, `hypothesis`, `condition`, `text`, `display`, or the `equation` being solved."""
    place: str
    is_near: bool = False
    """Whether it is of the same theorem, proof or stretch of text as the link."""

    @property
    def letters(self) -> frozenset[str]:
        return letters(self.left) | letters(self.right)

    @property
    def defines(self) -> bool:
        return self.relation in ("=", ":=") and is_name(tree(self.left))

    @property
    def unfolds(self) -> bool:
        """Whether its right side may be put for its left, as also for p(x | y) or log L(x)."""
        left = tree(self.left)
        left = left.parts[0] if left.kind == "function" and left.text in ("log", "ln") else left
        is_call = left.kind == "call" and left.parts[0].kind == "letter"
        is_named = is_call and all(map(is_name, arguments(left)))
        return self.defines or (self.relation in ("=", ":=") and is_named)

    def __str__(self) -> str:
        return f"{self.left} {self.relation} {self.right} ({self.source}, {self.place})"


def comparisons(left: str, relation: str, right: str) -> Iterator[tuple[str, str, str]]:
    """A relation as comparisons, with a name that it defines on the left."""
    members = tree(right)
    if relation == "=:":
        yield right, ":=", left
    elif relation != r"\in":
        yield left, relation, right
    elif members.kind == "brackets" and members.text in ("()", "[]", "(]", "[)"):
        ends = [part.latex for part in members.parts]
        if len(ends) == 2 or (len(ends) == 1 and members.text == "[]"):
            low, high = ["1", *ends][-2:]
            yield low, "<" if members.text[0] == "(" else r"\le", left
            yield left, "<" if members.text[1] == ")" else r"\le", high
    elif right.replace("{", " ").replace("}", "").split()[:2] == [r"\mathbb", "N"]:
        yield left, r"\ge", "0"
    elif right.startswith(r"\mathbb") and "^" not in right.rpartition("_")[2]:
        script = right.replace("^", "_").rpartition("_")[2].strip("{ }")
        yield from [(left, _SIGNS[script], "0")] if script in _SIGNS else ()


def _is_value(side: str) -> bool:
    return tree(side).kind != "unread" and not is_vague(tree(side)) and "dots" not in side


def facts_of(chain: Chain, source: str) -> Iterator[Fact]:
    """Its links, and what it says of its two ends."""
    sides, relations = chain.texts, [sign.relation for sign in chain.signs]
    stated, start = list(zip(sides, relations, sides[1:], strict=False)), chain.signs[0].token
    ways = set(relations) - {"=", ":="}
    if len(stated) > 1 and (ways <= {"<", r"\le"} or ways <= {">", r"\ge"}):
        ends = sides[0], min(ways, default="="), sides[-1]
        stated = [*stated[:1], *stated[1:][-2:], ends] if source == "display" else [*stated, ends]
    for left, relation, right in (one for link in stated for one in comparisons(*link)):
        fact = Fact(left, relation, right, source, f"{start.file}:{start.line}")
        if relation in COMPARISONS and _is_value(left) and _is_value(right) and fact.letters:
            yield fact


def is_conjunction(tokens: Sequence[Token]) -> bool:
    """Whether a formula asserts each of its relations."""
    return not _ALTERNATIVE.search(written(tokens))


def is_exhausted(tokens: Sequence[Token], chains: Sequence[Chain]) -> bool:
    """Whether the facts of these chains, and the kinds of their letters, are all that it says."""

    def is_taken(left: str, relation: str, right: str) -> bool:
        if relation == r"\in" and _SPACE.fullmatch(right):
            return True
        found = list(comparisons(left, relation, right))
        return bool(found) and all(
            sign in COMPARISONS and _is_value(a) and _is_value(b) for a, sign, b in found
        )

    links = (
        (chain.texts[at], sign.relation, chain.texts[at + 1])
        for chain in chains
        for at, sign in enumerate(chain.signs)
    )
    is_plain = not any(t.text in (r"\text", r"\perp", r"\mid", r"\forall") for t in tokens)
    sides = (tree(side) for chain in chains for side in chain.texts)
    # What is said of a_i or of f(x) may be meant for every i or x.
    is_plain &= not any(
        node.kind in ("letter", "call") and any(part.free for part in node.parts)
        for side in sides
        for node in walk(side)
    )
    return bool(chains) and is_plain and is_conjunction(tokens) and all(starmap(is_taken, links))


@dataclass(frozen=True)
class Said:
    fact: Fact
    passage: Passage
    cue: str
    sentence: int
    """How many sentences came before it."""
    order: int
    scope: Scope = ()
    """That of the innermost `% given:` on which it may rest."""

    def holds_at(self, here: Passage, sentence: int) -> bool:
        there, source = self.passage, self.fact.source
        if here.scope[: len(self.scope)] != self.scope:
            return False
        if source == "given":
            return True
        is_assumed = self.cue in ("assumption", "case", "definition")
        if there.statement in (here.statement, *here.proves) and there.statement:
            return is_assumed
        if sentence - self.sentence > _LIVES.get(self.cue, sentence):
            return False
        if source == "display" and self.cue not in ("assumption", "case"):
            # A later section may well use a few letters for other things.
            is_same = there.scope[:1] == here.scope[:1] or self.fact.relation == ":="
            return is_same or bool(there.statement) or len(self.fact.letters) > _FEW_LETTERS
        if self.fact.relation == ":=" and not there.proves:
            return True
        if there.statement or there.proves:
            return not there.statement and there.proves[-1] in here.proves
        return there.scope[:1] == here.scope[:1]


@dataclass
class Facts:
    _about: dict[str, list[Said]] = field(default_factory=lambda: defaultdict(list))
    _stated: dict[int, list[Said]] = field(default_factory=lambda: defaultdict(list))
    """By theorem, since its proof may come much later. Those under 0 were given in comments."""

    def add(self, said: Said) -> None:
        for letter in said.fact.letters:
            self._about[letter].append(said)
        if said.fact.source == "given":
            self._stated[-said.passage.scope[-1]].append(said)
        elif said.passage.statement:
            self._stated[said.passage.statement].append(said)

    def _visible(self, about: Iterable[str], here: Passage, sentence: int) -> list[Said]:
        owners = here.statement, *here.proves, *(-number for number in here.scope)
        found = [said for owner in owners for said in self._stated.get(owner, ())[-200:]]
        found += [said for letter in about for said in self._about.get(letter, ())[-_LATEST:]]
        seen = {said.order: said for said in found if said.holds_at(here, sentence)}
        return sorted(seen.values(), key=lambda said: (said.fact.source != "given", -said.order))

    def bearing_on(
        self, used: frozenset[str], here: Passage, sentence: int, own: list[Fact]
    ) -> tuple[Fact, ...]:
        """The display's own conditions, and the latest facts about these letters."""

        def known(about: frozenset[str]) -> list[Fact]:
            return own + [_placed(said, here) for said in self._visible(about, here, sentence)]

        used |= {name.partition("_prime")[0] for name in used}
        definitions: dict[Fact, None] = {}
        places: dict[str, str] = {}
        """Where each name was defined last."""
        for _ in range(2):
            for fact in known(used):
                is_lasting = fact.is_near or fact.relation == ":="
                if fact.unfolds and is_lasting and defined_letter(name := tree(fact.left)) in used:
                    is_latest = places.setdefault(spelled(name), fact.place) == fact.place
                    if is_latest and (len(definitions) < _DEFINITIONS or fact.source == "given"):
                        definitions[fact] = None
            used = used.union(*(fact.letters for fact in definitions))
        others = [
            fact
            for fact in known(used)
            if not fact.defines
            and fact.letters & used
            and len(fact.letters - used) <= (2 if fact.is_near else 0)
            or fact.source == "given"
            and not fact.defines
        ]
        others.sort(key=lambda f: (f.source != "given", bool(f.letters - used), len(f.letters) > 2))
        # An older formula for the same name would contradict the latest.
        others = [f for f in others if not (f.unfolds and spelled(tree(f.left)) in places)]
        given = sum(fact.source == "given" for fact in others)
        return *definitions, *list(dict.fromkeys(others))[: given + _COMPARISONS]


def _placed(said: Said, here: Passage) -> Fact:
    there, fact = said.passage, said.fact
    owners = {here.statement, *here.proves} - {0}
    is_near = fact.source == "given" or bool(owners & {there.statement, *there.proves})
    is_near |= (
        not (there.statement or there.proves) and here.scope[: len(there.scope)] == there.scope
    )
    is_near |= there.scope == here.scope
    return Fact(fact.left, fact.relation, fact.right, fact.source, fact.place, is_near)
