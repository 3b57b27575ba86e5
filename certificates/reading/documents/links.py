"""The links of a paper's displays, each with all that is needed to judge it alone."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from certificates.errors import InputError
from certificates.reading.documents import prose
from certificates.reading.documents.chains import Chain, chains
from certificates.reading.documents.facts import (
    Fact,
    Facts,
    Said,
    comparisons,
    is_name,
    letters,
    tree,
)
from certificates.reading.documents.interpretation import COMPARISONS
from certificates.reading.documents.paper import Paper, Passage
from certificates.reading.documents.place import is_vague
from certificates.reading.documents.spelling import family, spelled
from certificates.reading.documents.uses import Uses, surveyed
from certificates.reading.latex.letters import letter_typed
from certificates.reading.latex.symbols import GAPS
from certificates.reading.latex.tokens import LatexError, Token, written
from certificates.reading.latex.tree import Node

LONGEST_SIDE = 2_000
"""In tokens."""
_NO_LINKS = {r"\in", r"\notin", r"\ni", r"\to", r"\downarrow", r"\uparrow", r"\leftarrow"}
_NO_LINKS |= {r"\subset", r"\subseteq", r"\supset", r"\supseteq", r"\sim"}
"""Relations that compare no two values."""


@dataclass(frozen=True)
class Link:
    file: str
    line: int
    left: str
    relation: str
    right: str
    role: str = "step"
    """Also `definition`; `name`, if it says more of one; `claim`, if its proof is to come;
    or `constraint`, if it is imposed."""
    uses: Uses = field(default_factory=Uses)
    facts: tuple[Fact, ...] = ()
    others: tuple[str, ...] = ()
    """The sides of the display that stand nearest to it."""
    problem: str = ""
    """Why it cannot be read."""

    @property
    def latex(self) -> str:
        return f"{self.left} {self.relation} {self.right}".strip()


@dataclass(frozen=True)
class Display:
    passage: Passage
    chains: tuple[tuple[Link, ...], ...]


def _chains(passage: Passage) -> list[Chain]:
    found = chains(passage.tokens)
    for chain in found:
        if any(len(side) > LONGEST_SIDE for side in chain.sides):
            raise LatexError(passage.start, f"a side may have at most {LONGEST_SIDE:,} signs")
    return found


def _sides(chain: Chain) -> list[str]:
    return [written(_trimmed(_trimmed(side[::-1])[::-1])) for side in chain.sides]


def _trimmed(tokens: list[Token]) -> list[Token]:
    return list(itertools.dropwhile(lambda token: token.text in GAPS, tokens))


def _as_tree(chain: Chain) -> Iterator[Node]:
    sides = map(tree, _sides(chain))
    for (left, right), sign in zip(itertools.pairwise(sides), chain.signs, strict=True):
        yield Node("chain", "", (left, Node("sign", sign.relation), right))


def _facts(chain: Chain, source: str, start: Token) -> Iterator[Fact]:
    """Its links, and what it says of its two ends."""
    sides, relations = _sides(chain), [sign.relation for sign in chain.signs]
    stated = list(zip(sides, relations, sides[1:], strict=False))
    ways = set(relations) - {"=", ":="}
    if len(stated) > 1 and (ways <= {"<", r"\le"} or ways <= {">", r"\ge"}):
        ends = sides[0], min(ways, default="="), sides[-1]
        stated = [*stated[:1], *stated[1:][-2:], ends] if source == "display" else [*stated, ends]
    for left, relation, right in (one for link in stated for one in comparisons(*link)):
        is_read = all(tree(side).kind != "unread" and side != r"\infty" for side in (left, right))
        if (
            relation in COMPARISONS
            and is_read
            and not is_vague(tree(left))
            and not is_vague(tree(right))
            and "dots" not in right
        ):
            yield Fact(left, relation, right, source, f"{start.file}:{start.line}")


class _Reading:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages, self.facts = passages, Facts()
        self.earlier, self.named = Uses(), set[str]()
        self.declared: list[tuple[Passage, Uses]] = []
        self.sentence, self.sentences = "", 0
        self.order = itertools.count()

    def displays(self) -> Iterator[Display]:
        section = None
        for at, passage in enumerate(self.passages):
            if passage.kind not in ("display", "inline"):
                self.directive(passage)
                continue
            if passage.scope[0] != section:
                section, self.earlier = passage.scope[0], self.lasting()
            self.sentence = prose.continued(self.sentence, passage.before)
            self.sentences += prose.ended(passage.before)
            cue = prose.cue(self.sentence, passage.kind == "display")
            try:
                found = _chains(passage)
            except LatexError as error:
                found, passage = [], replace(passage, problem=passage.problem or error.problem)
            trees = [node for chain in found for node in _as_tree(chain)]
            if not found and len(passage.tokens) < 40:
                trees = [tree(written(passage.tokens))]
            uses = surveyed(trees, self.earlier)
            if passage.kind == "display":
                yield self.display(at, passage, found, uses, cue)
            else:
                uses = replace(uses, calls={k: v for k, v in uses.calls.items() if v or found})
                self.record(passage, found, "hypothesis" if passage.statement else "text", cue)
                self.declared += [(passage, Uses(integers=uses.integers))] * bool(
                    found and uses.integers
                )
            self.earlier = self.earlier.then(uses)

    def lasting(self) -> Uses:
        """What a new section inherits: which letters were more than plain numbers."""
        kinds = dict(self.earlier.kinds.items())
        return Uses(kinds, {k: v for k, v in self.earlier.calls.items() if v}, self.earlier.random)

    def directive(self, passage: Passage) -> None:
        start = passage.start
        if passage.kind == "given":
            found = _chains(passage)
            if not found:
                raise LatexError(start, "`% given:` needs a relation after it, as in x > 0")
            self.record(passage, found, "given", "assumption")
            uses = surveyed([node for chain in found for node in _as_tree(chain)], self.earlier)
            self.declared.append((passage, Uses(uses.kinds, integers=uses.integers)))
            return
        try:
            typed = written(passage.tokens).split(",")
            names = {family(letter_typed(name.strip()).text) for name in typed}
        except InputError as error:
            raise LatexError(start, str(error)) from None
        if passage.kind in ("vector", "matrix"):
            self.declared.append((passage, Uses(dict.fromkeys(names, passage.kind))))
        elif passage.kind == "random":
            self.declared.append((passage, Uses(random=names)))

    def record(self, passage: Passage, found: list[Chain], source: str, cue: str) -> None:
        for chain in found:
            if source != "display" or chain.role == "step":
                for fact in _facts(chain, source, chain.signs[0].tokens[0]):
                    own = cue
                    if fact.defines and not letters(fact.right) and cue != "aim":
                        own = "case"  # as in the n = 1 of an induction
                    elif fact.defines and cue == "definition":
                        fact = replace(fact, relation=":=")
                    elif source == "text" and cue == "assertion" and not fact.defines:
                        own = "remark"
                    own = cue if passage.statement else own
                    self.facts.add(Said(fact, passage, own, self.sentences, next(self.order)))
            self.named.add(spelled(tree(_sides(chain)[0])))

    def conditions(self, at: int, found: list[Chain]) -> list[Fact]:
        """Those in the display, and in the words that follow it."""
        own = [chain for chain in found if chain.role != "step"]
        for passage in self.passages[at + 1 : at + 6]:
            if passage.kind != "inline" or not prose.qualifies(passage.before):
                break
            try:
                own += _chains(passage)
            except LatexError:
                break
        return [
            replace(fact, is_near=True)
            for chain in own
            for fact in _facts(chain, "condition", chain.signs[0].tokens[0])
        ]

    def uses_at(self, passage: Passage, own: Uses) -> Uses:
        uses = self.earlier.then(own)
        for there, declared in self.declared[-200:]:
            is_global = there.kind != "given" and there.kind != "inline" and there.scope == (1,)
            is_around = passage.scope[: len(there.scope)] == there.scope
            if is_global or is_around or there.statement in passage.proves:
                kinds = {
                    k: v for k, v in declared.kinds.items() if v != "number" or k not in own.kinds
                }
                integers = uses.integers | declared.integers
                uses = replace(
                    uses.then(replace(declared, kinds=kinds)), integers=integers, sets=uses.sets
                )
        return uses

    def role(self, passage: Passage, chain: Chain, at: int, cue: str) -> str:
        relation = chain.signs[at].relation
        if relation in (":=", "=:"):
            return "definition"
        if relation == "=" and not at and is_name(left := tree(_sides(chain)[0])):
            return "name" if cue != "definition" and spelled(left) in self.named else "definition"
        if chain.role == "constraint" or (cue in ("assumption", "case") and len(chain.signs) == 1):
            return "constraint"
        return "claim" if cue == "aim" or (passage.statement and len(chain.signs) == 1) else "step"

    def display(
        self, at: int, passage: Passage, found: list[Chain], own: Uses, cue: str
    ) -> Display:
        start = passage.start
        if passage.problem:
            text = written(passage.tokens[:200])
            return Display(
                passage, ((Link(start.file, start.line, text, "", "", problem=passage.problem),),)
            )
        uses, conditions, done = self.uses_at(passage, own), self.conditions(at, found), []
        sides = [side for chain in found for side in _sides(chain)]
        passed = 0
        for chain in found:
            links = []
            for i, sign in enumerate(chain.signs if chain.role != "condition" else ()):
                if sign.relation in _NO_LINKS:
                    continue
                left, right = sides[passed + i : passed + i + 2]
                used = letters(left) | letters(right)
                others = [c for c in conditions if chain.role == "step"]
                facts = self.facts.bearing_on(used, passage, self.sentences, others)
                token = next(
                    (
                        t
                        for t in sign.tokens
                        if t.text[0] in "=<>" or "e" in t.text[1:3] and t.text[1] in "lgn"
                    ),
                    sign.tokens[0],
                )
                near = tuple(sides[max(0, passed + i - 2) : passed + i + 4])
                about = used.union(*(fact.letters for fact in facts), *map(letters, near))
                role = self.role(passage, chain, i, cue)
                links.append(
                    Link(
                        token.file,
                        token.line,
                        left,
                        sign.relation,
                        right,
                        role,
                        uses.about(about),
                        facts,
                        near,
                    )
                )
            passed += len(chain.sides)
            self.record(passage, [chain], "display", cue)
            done += [tuple(links)] if links else []
        return Display(passage, tuple(done))


def read_displays(paper: Paper) -> list[Display]:
    return [display for display in _Reading(paper.passages).displays() if display.chains]
