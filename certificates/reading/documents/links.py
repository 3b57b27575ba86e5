"""The links of a paper's displays, each with all that is needed to judge it alone."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from certificates.errors import InputError
from certificates.reading.documents import prose
from certificates.reading.documents.chains import Chain, chains
from certificates.reading.documents.clues import surveyed
from certificates.reading.documents.facts import (
    Fact,
    Facts,
    Said,
    facts_of,
    is_conjunction,
    is_exhausted,
    is_name,
)
from certificates.reading.documents.paper import Paper, Passage
from certificates.reading.documents.pieces import ends_sentence
from certificates.reading.documents.spelling import family, spelled
from certificates.reading.documents.trees import letters, tree
from certificates.reading.documents.uses import Uses, head
from certificates.reading.latex.letter_kinds import letter_typed
from certificates.reading.latex.symbols import GAPS
from certificates.reading.latex.tokens import LatexError, Token, written
from certificates.reading.latex.tree import Node, walk

LONGEST_SIDE = 2_000
"""In tokens."""
_MOST_GIVEN = 200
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
    `solution`, if it may solve its first fact; or `constraint`, if it is imposed."""
    uses: Uses = field(default_factory=Uses)
    facts: tuple[Fact, ...] = ()
    others: tuple[str, ...] = ()
    """The sides of the display that stand nearest to it."""
    problem: str = ""
    """Why it cannot be read."""
    given: tuple[str, ...] = ()
    """The author's `% given:` comments that are in force."""
    has_unread_given: bool = False
    """Whether one of them that is about its letters says more than its facts do."""

    @property
    def latex(self) -> str:
        return f"{self.left} {self.relation} {self.right}".strip()

    @property
    def parts(self) -> tuple[str, str, str, Uses]:
        return self.left, self.relation, self.right, self.uses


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


def _as_tree(chain: Chain) -> Iterator[Node]:
    sides = map(tree, chain.texts)
    for (left, right), sign in zip(itertools.pairwise(sides), chain.signs, strict=True):
        yield Node("chain", "", (left, Node("sign", sign.relation), right))


def _only_names(chain: Chain) -> bool:
    relations = [sign.relation for sign in chain.signs]
    return relations in (["="], [":="]) and is_name(tree(chain.texts[0]))


def _is_derived(link: Link, facts: Sequence[Fact]) -> bool:
    """Whether it gives f'(x) for an f that has been defined."""
    stem, prime, _ = head(left := tree(link.left)).text.partition("_prime")
    names = (tree(fact.left) for fact in facts if fact.defines)
    is_defined = any(name.kind == "call" and head(name).text == stem for name in names)
    return bool(prime) and left.kind == "call" and link.relation == "=" and is_defined


def _with_numbers(uses: Uses, conditions: Sequence[Fact]) -> Uses:
    """A letter of no known kind is a number if the conditions, which come later, use it as one."""
    trees = (tree(side) for fact in conditions for side in (fact.left, fact.right))
    numbers = {k: v for k, v in surveyed(trees, uses).kinds.items() if v == "number"}
    return replace(uses, kinds=numbers | uses.kinds)


class _Reading:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages, self.facts = passages, Facts()
        self.earlier, self.named = Uses(), set[str]()
        self.declared: list[tuple[Passage, Uses]] = []
        self.sentence, self.sentences = "", 0
        self.order = itertools.count()
        self.given: list[tuple[Passage, bool]] = []
        """With whether its facts are all that it says."""
        self.equation: tuple[Fact, int] | None = None
        """The last relation displayed, and how many sentences came before it."""
        self.last_side: tuple[list[Token], int] | None = None
        """How the last display ended, and how many sentences came before it."""
        self.modular: int | None = None
        """How many sentences came before the last one on modular arithmetic."""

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
            cue = "aim" if prose.asks(passage.after) else cue
            if prose.is_modular(f"{passage.before} {written(passage.tokens).lower()}"):
                self.modular = self.sentences
            try:
                found = self.resumed(passage, _chains(passage))
            except LatexError as error:
                found, passage = [], replace(passage, problem=passage.problem or error.problem)
            trees = [node for chain in found for node in _as_tree(chain)]
            if not found and len(passage.tokens) < 40:
                trees = [tree(written(passage.tokens))]
            uses = surveyed(trees, self.earlier)
            if passage.kind == "display":
                yield self.display(at, passage, found, uses, cue)
                self.sentence = prose.after_display(self.sentence)
            else:
                uses = replace(uses, calls={k: v for k, v in uses.calls.items() if v or found})
                self.record(passage, found, "hypothesis" if passage.statement else "text", cue)
                self.declare(passage, trees, uses.integers if found else set(), uses.symmetric)
            self.earlier = self.earlier.then(uses)

    def resumed(self, passage: Passage, found: list[Chain]) -> list[Chain]:
        """A display that opens with a relation goes on from the one before it."""
        if passage.kind != "display":
            return found
        is_open = bool(found) and all(t.text in (*GAPS, "{", "}") for t in found[0].sides[0])
        if is_open and self.last_side and self.sentences - self.last_side[1] < 2:
            found[0].sides[0] = self.last_side[0]
        steps = [chain for chain in found if chain.role == "step"]
        self.last_side = (steps[-1].sides[-1], self.sentences) if steps else None
        return found

    def declare(
        self, passage: Passage, trees: list[Node], integers: set[str], symmetric: set[str]
    ) -> None:
        """What a formula in the text says of its letters lasts to the end of its environment."""
        named = [node.parts[0] if node.kind == "chain" else node for node in trees[:1]]
        if prose.calls_symmetric(passage.before, passage.after):
            symmetric = symmetric | {node.text for node in named if node.kind == "letter"}
        if integers or symmetric:
            self.declared.append((passage, Uses(integers=integers, symmetric=symmetric)))

    def lasting(self) -> Uses:
        """What a new section inherits: which letters were more than plain numbers."""
        kinds = dict(self.earlier.kinds.items())
        return Uses(kinds, {k: v for k, v in self.earlier.calls.items() if v}, self.earlier.random)

    def directive(self, passage: Passage) -> None:
        start = passage.start
        if passage.kind == "given":
            found = _chains(passage)
            if not found and not re.search(r"\\perp|\\text|\\mid|\\math", written(passage.tokens)):
                raise LatexError(start, "`% given:` needs a relation after it, as in x > 0")
            self.given.append((passage, is_exhausted(passage.tokens, found)))
            self.record(passage, found, "given", "assumption")
            uses = surveyed([node for chain in found for node in _as_tree(chain)], self.earlier)
            self.declared.append((passage, Uses(uses.kinds, integers=uses.integers)))
            return
        try:
            typed = written(passage.tokens).split(",")
            names = {family(letter_typed(name.strip()).text) for name in typed}
        except InputError as error:
            raise LatexError(start, str(error)) from None
        if passage.kind in ("vector", "matrix", "event"):
            self.declared.append((passage, Uses(dict.fromkeys(names, passage.kind))))
        else:
            self.declared.append((passage, Uses(random=names)))

    def record(self, passage: Passage, found: list[Chain], source: str, cue: str) -> None:
        scopes = (there.scope for there, _ in self.given_at(passage))
        scope = max(scopes, key=len, default=()) if source in ("given", "display") else ()
        for chain in found:
            if chain.role == "step" if source == "display" else is_conjunction(passage.tokens):
                for fact in facts_of(chain, source):
                    own = cue
                    if fact.defines and not letters(fact.right) and cue != "aim":
                        own = "case"  # as in the n = 1 of an induction
                    elif fact.defines and cue == "definition":
                        fact = replace(fact, relation=":=")
                    elif source == "text" and cue == "assertion" and not fact.defines:
                        own = "remark"
                    own = cue if passage.statement else own
                    said = Said(fact, passage, own, self.sentences, next(self.order), scope)
                    self.facts.add(said)
            self.named.add(spelled(tree(chain.texts[0])))

    def conditions(self, at: int, found: list[Chain]) -> list[Fact]:
        """Those in the display, and in the words that follow it."""
        own = [chain for chain in found if chain.role != "step"]
        has_stop = ends_sentence(self.passages[at].tokens)
        for passage in self.passages[at + 1 : at + 6]:
            is_condition = prose.qualifies(passage.before, passage.after, has_stop)
            is_naming = passage.kind == "display" and passage.before.strip(" ,") in (
                "where",
                "with",
            )
            if not (is_naming or (passage.kind == "inline" and is_condition)):
                break
            try:
                more = _chains(passage)
            except LatexError:
                break
            own += [chain for chain in more if not is_naming or _only_names(chain)]
        return [
            replace(fact, is_near=True) for chain in own for fact in facts_of(chain, "condition")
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
                uses = replace(
                    uses.then(replace(declared, kinds=kinds)),
                    integers=uses.integers | declared.integers,
                    sets=uses.sets,
                    symmetric=uses.symmetric | declared.symmetric,
                )
        return uses

    def solved(self, link: Link, cue: str) -> Fact | None:
        """The equation just before, if this may be its solution for one letter."""
        name, value = link.left, link.right
        if self.equation is None or cue != "assertion" or tree(name).kind != "letter":
            return None
        fact, sentence = self.equation
        is_same = letters(name) | letters(value) == fact.letters and len(fact.letters) > 1
        is_solved = any(spelled(tree(name)) == spelled(tree(s)) for s in (fact.left, fact.right))
        is_next = self.sentences - sentence < 2 and fact.relation == "="
        return replace(fact, is_near=True) if is_same and is_next and not is_solved else None

    def role(self, passage: Passage, chain: Chain, at: int, cue: str) -> str:
        relation = chain.signs[at].relation
        if relation in (":=", "=:"):
            return "definition"
        if relation == "=" and not at and is_name(left := tree(chain.texts[0])):
            name, right = spelled(left), walk(tree(chain.texts[1]))
            if all(node.kind != left.kind or spelled(node) != name for node in right):
                return "name" if cue != "definition" and name in self.named else "definition"
        is_imposed = cue in ("assumption", "case") or prose.disowns(passage.after)
        if self.modular is not None and self.sentences - self.modular < 2:
            return "constraint"
        if chain.role == "constraint" or (is_imposed and len(chain.signs) == 1):
            return "constraint"
        return "claim" if cue == "aim" or (passage.statement and len(chain.signs) == 1) else "step"

    def given_at(self, passage: Passage) -> list[tuple[Passage, bool]]:
        latest = self.given[-_MOST_GIVEN:]
        return [pair for pair in latest if passage.scope[: len(pair[0].scope)] == pair[0].scope]

    def in_force(self, link: Link, passage: Passage) -> Link:
        """With the author's hypotheses."""
        given = {written(there.tokens): is_read for there, is_read in self.given_at(passage)}
        used = letters(link.left) | letters(link.right)
        unread = (letters(text) for text, is_read in given.items() if not is_read)
        has_unread = any(names & used or not names for names in unread)
        return replace(link, given=tuple(given), has_unread_given=has_unread)

    def linked(self, bare: Link, passage: Passage, conditions: list[Fact], cue: str) -> Link:
        """With its facts, and what is known of its letters and theirs."""
        used, role = letters(bare.left) | letters(bare.right), bare.role
        facts = self.facts.bearing_on(used, passage, self.sentences, conditions)
        if role in ("definition", "name") and (equation := self.solved(bare, cue)):
            role, facts = "solution", (equation, *(f for f in facts if not f.defines))
        if role in ("definition", "name") and cue == "assertion" and _is_derived(bare, facts):
            role = "step"
        about = used.union(*(fact.letters for fact in facts), *map(letters, bare.others))
        link = replace(bare, role=role, facts=facts, uses=bare.uses.about(about))
        return self.in_force(link, passage)

    def display(
        self, at: int, passage: Passage, found: list[Chain], own: Uses, cue: str
    ) -> Display:
        if passage.problem:
            start, text = passage.start, written(passage.tokens[:200])
            link = Link(start.file, start.line, text, "", "", problem=passage.problem)
            return Display(passage, ((link,),))
        uses, conditions, done = self.uses_at(passage, own), self.conditions(at, found), []
        uses = _with_numbers(uses, conditions)
        sides, passed = [side for chain in found for side in chain.texts], 0
        for chain in found:
            links, said = [], conditions if chain.role == "step" else []
            for i, sign in enumerate(chain.signs if chain.role != "condition" else ()):
                if sign.relation not in _NO_LINKS:
                    (left, right), token = chain.texts[i : i + 2], sign.token
                    near = tuple(sides[max(0, passed + i - 2) : passed + i + 4])
                    role = self.role(passage, chain, i, cue)
                    place = token.file, token.line
                    bare = Link(*place, left, sign.relation, right, role, uses, (), near)
                    links.append(self.linked(bare, passage, said, cue))
            passed += len(chain.sides)
            self.record(passage, [chain], "display", cue)
            if chain.role != "condition":
                last = list(facts_of(chain, "equation"))[-1:]
                self.equation = (last[0], self.sentences) if last else None
            done += [tuple(links)] if links else []
        return Display(passage, tuple(done))


def read_displays(paper: Paper) -> list[Display]:
    return [display for display in _Reading(paper.passages).displays() if display.chains]
