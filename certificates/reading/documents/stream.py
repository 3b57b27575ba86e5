"""A paper as one stream of tokens: files are put in, macros expanded and conditionals followed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from certificates.reading.documents.sources import STYLES, Sources
from certificates.reading.latex.macros import Expander, Macro, Runaway
from certificates.reading.latex.tokens import LatexError, Token, written

_INPUTS = {r"\input", r"\include", r"\subfile", r"\import", r"\subimport"}
_PACKAGES = {r"\usepackage": ".sty", r"\RequirePackage": ".sty", r"\documentclass": ".cls"}
_END_OF_FILE = "\\end of file"
_STRUCTURE = re.compile(
    r"\\(?:(?:sub)*section|chapter|part|paragraph|item|label|tag|(?:eq)?ref|cite[pt]?|par|begin|end"
    r"|left|right|input|include|[][()\\]|maketitle"
    r"|(?:begin|end)\{(?:proof|document|abstract|equation|align|eqnarray|gather|multline)\*?\})"
)
_CONDITIONALS = {
    rf"\if{kind}"
    for kind in ",true,false,x,num,dim,odd,case,cat,defined,csname,mmode,hmode,vmode".split(",")
}


class _Macros(dict[str, Macro]):
    """Leaves out what restyles the document's structure, and what calls TeX's internals."""

    def __setitem__(self, name: str, macro: Macro) -> None:
        if not _STRUCTURE.fullmatch(name) and all("@" not in token.text for token in macro.body):
            super().__setitem__(name, macro)


class Stream(Expander):
    def __init__(self, main: Path) -> None:
        self._sources = Sources(main)
        super().__init__(self._sources.first(), _Macros())
        self.notes: dict[str, None] = {}
        """What was passed over, each with its place."""
        self.theorems: set[str] = set()
        self.is_in_formula = False
        self._has_class = False
        self._files = [main.resolve()]
        self._flags = {r"\iftrue": True, r"\iffalse": False}
        self._branches: list[bool] = []
        """For each open conditional, whether its truth is known. If not, both branches are read."""

    @property
    def is_in_main_file(self) -> bool:
        return len(self._files) == 1

    def note(self, at: Token | None, problem: str) -> None:
        self.notes[str(LatexError(at, problem))] = None

    def tokens(self) -> Iterator[Token]:
        while True:
            try:
                token = self.next()
            except Runaway as error:
                self._forgive(error)
            except LatexError as error:
                self.note(error.token, error.problem)
                yield replace(error.token or Token(""), text=r"\broken")
            else:
                if token is None:
                    return
                if token.text[0] != "\\" or not self._obey(token):
                    yield token

    def _forgive(self, error: Runaway) -> None:
        """A macro that tests when to stop is no runaway, though only TeX could follow it."""
        name = error.token.text if error.token else ""
        macro = self.macros.pop(name, None)
        if macro is None or not any(re.match(r"\\if(?!f$)", t.text) for t in macro.body):
            raise error
        self.note(error.token, f"the macro {name} needs TeX itself, and is not expanded")

    def word(self) -> str:
        """The text of the next argument, with macros expanded. It is empty if there is none."""
        with suppress(LatexError):
            inner = Expander(self.argument(), self.macros)
            return "".join(token.text for token in iter(inner.next, None))
        return ""

    def option(self) -> list[Token]:
        """The inside of square brackets, if they come next. If not, a comment here is kept."""
        coming = (token.text for token, _ in reversed(self._ahead) if token.text[0] != "%")
        with suppress(LatexError):
            return next(coming, "") == "[" and self.optional() or []
        return []

    def _obey(self, token: Token) -> bool:
        """Carry out a command that decides what comes next, if this is one."""
        match token.text:
            case command if command in _INPUTS:
                self._input(token)
            case r"\documentclass" if self._has_class and not self.is_in_main_file:
                self._pass_preamble()
            case command if command in _PACKAGES:
                self._has_class |= command == r"\documentclass"
                self.option()
                for name in filter(None, self.word().split(",")):
                    if not name.startswith("/"):
                        self._load(self._sources.find(name, _PACKAGES[command], token), token)
            case r"\endinput":
                while self.peek() not in ("", _END_OF_FILE):
                    self.raw()
            case command if command == _END_OF_FILE:
                self._files.pop()
            case r"\newtheorem" | r"\declaretheorem" | r"\newtcbtheorem" | r"\spnewtheorem":
                self.skip("*")
                self.option()
                self.theorems.add(self.word())
            case r"\csname":
                self.push([self._built(token)], self._depth)
            case r"\expandafter":
                self._expand_second()
            case _:
                return self._branch(token.text)
        return True

    def _pass_preamble(self) -> None:
        """A part that can be compiled alone has a preamble, which the whole does not read."""
        while self.peek() != _END_OF_FILE and (token := self.raw()):
            if token.text == r"\begin" and self.word() == "document":
                return

    def _built(self, at: Token) -> Token:
        name = ""
        while len(name) < 100 and self.peek() != _END_OF_FILE and (token := self.raw()):
            if token.text == r"\endcsname":
                break
            name += token.text
        return replace(at, text=f"\\{name or 'relax'}")

    def _expand_second(self) -> None:
        first, depth = self.raw(), self._depth
        if self.peek() in (r"\csname", r"\fi", r"\else") and (second := self.raw()):
            self._obey(second)
        self.push([first] if first else [], depth)

    def _branch(self, command: str) -> bool:
        if command == r"\newif":
            self._flags[self.peek()] = False
            self.raw()
        elif (flag := re.fullmatch(r"\\(\w+?)(true|false)", command)) and (
            rf"\if{flag[1]}" in self._flags
        ):
            self._flags[rf"\if{flag[1]}"] = flag[2] == "true"
        elif command in self._flags or command in _CONDITIONALS:
            truth = self._truth(command)
            if truth is not False or self._pass_branch() == r"\else":
                self._branches.append(truth is not None)
        elif command == r"\else" and self._branches[-1:] == [True]:
            self._pass_branch()
            self._branches.pop()
        elif command == r"\fi" and self._branches:
            self._branches.pop()
        else:
            return False
        return True

    def _truth(self, command: str) -> bool | None:
        match command:
            case r"\ifmmode":
                return self.is_in_formula
            case r"\if" if self.skip("0"):
                return False
            case r"\ifx":
                first, second = (token and token.text for token in (self.raw(), self.raw()))
                if second == r"\undefined":
                    return first not in self.macros
                return first == second
            case r"\ifdefined":
                return bool((token := self.raw()) and token.text in self.macros)
        return self._flags.get(command)

    def _pass_branch(self) -> str:
        """Skip to the `\\else` or `\\fi` of this conditional, and say which it was."""
        depth = 0
        while self.peek() != _END_OF_FILE and (token := self.raw()):
            if not depth and token.text in (r"\else", r"\fi"):
                return token.text
            depth += token.text in self._flags or token.text in _CONDITIONALS
            depth -= token.text == r"\fi"
        self.note(self._last, r"a conditional has no \fi, so the rest of the file was skipped")
        return ""

    def _input(self, command: Token) -> None:
        is_from_macro = self._depth > 0
        if self.peek() == "{":
            name = self.word() + ("/" + self.word() if "import" in command.text else "")
        else:
            letters = self.argument() if self.peek() not in ("", "}", _END_OF_FILE) else []
            while self.peek()[:1] not in "\\{}" and not self._ahead[-1][0].spaced:
                letters += self.argument()
            name = written(letters)
        name = name.strip('"')
        if name.startswith("|"):
            problem = f"{command.text} of a pipe would run a program"
            if not is_from_macro:
                raise LatexError(command, problem)
            self.note(command, f"{problem}, and is passed over")
        elif path := self._sources.find(name, ".tex", command):
            self._load(path, command)
        else:
            self.note(command, f"{name} is not a .tex file that exists, and is passed over")

    def _load(self, path: Path | None, at: Token) -> None:
        if path is None or (path.resolve() in self._files and at.text in _PACKAGES):
            return
        if path.resolve() in self._files:
            raise LatexError(at, f"{self._sources.name(path)} is put in by itself, in a circle")
        self._files.append(path.resolve())
        self.push([*self._sources.read(path, at), replace(at, text=_END_OF_FILE)])
        if path.suffix in STYLES:
            self._take_definitions()

    def _take_definitions(self) -> None:
        """Pass over a style file but for its definitions: the rest is a program for TeX."""
        depth = len(self._files)
        while len(self._files) >= depth and (token := self.raw()):
            if token.text[0] != "\\":
                continue
            with suppress(LatexError):
                if self.define(token.text):
                    continue
            if token.text != r"\input" or self.peek() == "{":
                self._obey(token)
