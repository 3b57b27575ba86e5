"""Walk through a paper, and collect its formulas and directives, each with what surrounds it."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from certificates.reading.documents.stream import Stream
from certificates.reading.latex.macros import Runaway, expand
from certificates.reading.latex.tokens import LatexError, Token, tokenise, written

Scope = tuple[int, ...]
"""The sections and environments around a place, outermost first, each by a number of its own."""

DISPLAYS = frozenset(
    "equation align eqnarray gather multline flalign alignat displaymath dmath IEEEeqnarray "
    "split aligned".split()
)
_THEOREMS = re.compile(
    r"(theorem|thm|lemma|lem|proposition|prop|corollary|cor|claim|fact|restatable)\*?", re.I
)
_SECTIONS = [rf"\{name}" for name in "part chapter section subsection subsubsection".split()]
_CLOSERS = {"$": "$", r"\(": r"\)", "$$": "$$", r"\[": r"\]"}
_DIRECTIVE = re.compile(r"%+\s*(given|random|event|vector|matrix|claims)\s*:\s*(.*)")
_SIGNS = {"and": ",", "or": r"\lor ", "for all": r"\forall ", "independent": r"\text{ independent}"}
_WORDS = re.compile(rf"(?<= )({'|'.join(_SIGNS)})\b(?![^{{]*\}})")
"""The plain words that a comment may have between its formulas."""
_PROSE = 200
_BARE_PROOF = "proof with no environment"
_PROOF_HEADING = re.compile(r"(\\[a-z]++|[^a-z\\])*?(\\par)?\\?proof\b")
_PROOF_ENDS = {r"\qed", r"\endproof", r"\QED", r"\Halmos"}


@dataclass(frozen=True)
class Passage:
    kind: str
    """`display`, `inline`, or the word of a directive, such as `given`."""
    tokens: tuple[Token, ...]
    start: Token
    scope: Scope
    statement: int = 0
    """The theorem that it is part of."""
    proves: tuple[int, ...] = ()
    """The theorems whose proofs it stands in."""
    before: str = ""
    """The prose since the last formula, in lower case."""
    after: str = ""
    problem: str = ""
    """Why it cannot be read."""


@dataclass(frozen=True)
class Paper:
    passages: tuple[Passage, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Open:
    name: str
    number: int
    proves: int = 0


class _Walk:
    def __init__(self, main: Path) -> None:
        self.stream = Stream(main)
        self.tokens = self.stream.tokens()
        self.passages: list[Passage] = []
        self.numbers = itertools.count(1)
        self.open = [_Open(_SECTIONS[-1], next(self.numbers))]
        self.prose: list[str] = []
        self.labels: dict[str, int] = {}
        self.last_theorem = 0
        self.skips = False
        self.since_theorem: int | None = None
        """Where the prose after the last theorem starts, until a formula or a block follows."""

    def run(self) -> Paper:
        for token in self.tokens:
            match token.text:
                case opener if opener in _CLOSERS:
                    self.formula(token, _CLOSERS[opener])
                case r"\begin":
                    self.begin(token, self.stream.word())
                case r"\end":
                    name = self.stream.word()
                    if name == "document" and self.stream.is_in_main_file:
                        break
                    self.end(name)
                case r"\label":
                    self.labels[self.stream.word()] = self.statement
                case command if command in _SECTIONS:
                    self.section(command)
                case comment if comment[0] == "%":
                    self.directive(token)
                case text:
                    self.prose.append(" " * token.spaced + text)
                    if text in _PROOF_ENDS:
                        self.end(_BARE_PROOF)
        self.take_prose()
        return Paper(tuple(self.passages), tuple(self.stream.notes))

    def is_theorem(self, name: str) -> bool:
        return name in self.stream.theorems or bool(_THEOREMS.fullmatch(name))

    @property
    def statement(self) -> int:
        for around in reversed(self.open):
            if around.proves or self.is_theorem(around.name):
                return 0 if around.proves else around.number
        return 0

    def section(self, command: str) -> None:
        while self.open and self.open[-1].name not in _SECTIONS[: _SECTIONS.index(command)]:
            self.open.pop()
        self.open.append(_Open(command, next(self.numbers)))
        self.since_theorem = len(self.prose) if self.last_theorem else None
        self.prose.append(r"\par")

    def begin(self, token: Token, name: str) -> None:
        if name.rstrip("*") in DISPLAYS or name == "math":
            if name.startswith(("alignat", "IEEE")):
                self.stream.word()
            self.formula(token, name)
        elif name != "document":
            number, proves = next(self.numbers), 0
            if self.is_theorem(name):
                self.end(_BARE_PROOF)
            self.since_theorem = None if "proof" in name.lower() else self.since_theorem
            if "proof" in name.lower() or name in ("pf", "pf*", "prf"):
                title = self.stream.option()
                label = re.search(r"ref ?\{(.*?)\}", written(title))
                proves = (label and self.labels.get(label[1])) or self.last_theorem or number
            elif self.is_theorem(name) and not re.match("rem|note|ex|eg|def", name):
                self.last_theorem = number
            if proves or self.is_theorem(name):
                self.prose.append(r"\par")
            self.open.append(_Open(name, number, proves))

    def end(self, name: str) -> None:
        if any(around.name == name for around in self.open):
            while self.open.pop().name != name:
                pass
            self.prose.append(r"\par")
            self.since_theorem = len(self.prose) if self.is_theorem(name) else None

    def notice_proof(self) -> None:
        """A heading such as `\\textbf{Proof.}` opens a proof of the last theorem."""
        start, self.since_theorem = self.since_theorem, None
        heading = "" if start is None else "".join(self.prose[start : start + 60]).lower()
        if _PROOF_HEADING.match(heading):
            self.open.append(_Open(_BARE_PROOF, next(self.numbers), self.last_theorem))

    def take_prose(self) -> str:
        prose = "".join(self.prose).lower().strip()
        self.prose.clear()
        if self.passages:
            self.passages[-1] = replace(self.passages[-1], after=prose[:_PROSE])
        return prose[-_PROSE:]

    def add(self, kind: str, tokens: list[Token], start: Token, problem: str = "") -> None:
        self.notice_proof()
        scope = tuple(around.number for around in self.open)
        proves = tuple(around.proves for around in self.open if around.proves)
        before = self.take_prose() if kind in ("display", "inline") else ""
        self.passages.append(
            Passage(kind, tuple(tokens), start, scope, self.statement, proves, before, "", problem)
        )

    def directive(self, comment: Token) -> None:
        found = _DIRECTIVE.fullmatch(comment.text.strip())
        if found and found[1] == "claims":
            self.skips = self.skips or found[2] == "skip"
        elif found:
            tokens = [
                replace(token, file=comment.file, line=comment.line)
                for token in tokenise(_WORDS.sub(lambda word: _SIGNS[word[0]], found[2]))
                if token.text not in _CLOSERS and token.text not in _CLOSERS.values()
            ]
            try:
                self.add(found[1], expand(tokens, self.stream.macros), comment)
            except Runaway:
                raise
            except LatexError as error:
                self.stream.note(comment, f"this comment is passed over: {error.problem}")

    def formula(self, start: Token, closer: str) -> None:
        is_inline = closer in ("$", r"\)", "math")
        self.stream.is_in_formula = True
        *tokens, last = self.inside(start, closer)
        self.stream.is_in_formula = False
        problem = "" if last.text == closer else "this display is never closed"
        if not is_inline and self.skips:
            self.skips = False
        elif not (is_inline and problem):
            self.add("inline" if is_inline else "display", tokens, start, problem)

    def inside(self, start: Token, closer: str) -> Iterator[Token]:
        """The formula's tokens, and then one that is the closer if it was closed."""
        depth, nested = 0, list[str]()
        for token in self.tokens:
            text = token.text
            if text[0] == "%":
                self.directive(token)
            elif text == closer and (depth <= 0 or text != "$"):
                yield token
                return
            elif text == "$$" and closer == "$":
                self.stream.push([replace(token, text="$")] * 2)
            elif text in (r"\begin", r"\end"):
                name = self.stream.word()
                if text == r"\end" and name == closer and name not in nested:
                    yield replace(token, text=closer)
                    return
                spelled = [token, *(replace(token, text=c, spaced=False) for c in f"{{{name}}}")]
                if text == r"\end" and name not in nested:
                    self.stream.push(spelled)
                    break
                inner = {"split", "aligned", *(["align"] if closer.startswith("gather") else [])}
                if text == r"\begin" and name.rstrip("*") in DISPLAYS - inner:
                    self.stream.push(spelled)
                    break
                nested.append(name) if text == r"\begin" else nested.remove(name)
                yield from spelled
            elif text in (r"\[", *_SECTIONS) or (
                text == r"\par" and closer in _CLOSERS.values() and not nested
            ):
                self.stream.push([token])
                break
            elif text != r"\par":
                depth += (text == "{") - (text == "}")
                yield token
        yield replace(start, text="")


def read_paper(main: Path) -> Paper:
    return _Walk(main).run()
