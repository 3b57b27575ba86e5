"""Macro definitions, and their expansion within stated limits. TeX is never run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from certificates.errors import InputError
from certificates.language import limits
from certificates.reading.latex.tokens import LatexError, Token, is_word, tokenise, written

DEPTH = 100
"""How many macros may be open inside one another."""
GROWTH = 100_000
"""How many tokens one use of a macro may give, through all that it calls."""
TOTAL = 2_000_000
"""How many tokens all uses together may give."""
_FAR = 2_000
_MOST_UNENDED = 10
"""How often the end of an argument may be sought that far in vain."""

Tokens = tuple[Token, ...]


class Runaway(LatexError):
    """A macro that expands for ever, or past a limit."""


@dataclass(frozen=True)
class Parameter:
    default: Tokens | None = None
    """An argument in square brackets has one."""
    until: tuple[str, ...] = ()
    """What ends the argument, in a `\\def` such as `\\def\\pair(#1,#2){...}`."""
    is_star: bool = False


@dataclass(frozen=True)
class Macro:
    body: Tokens
    parameters: tuple[Parameter, ...] = ()
    prefix: tuple[str, ...] = ()
    is_final: bool = False
    """From `\\let` on a command of TeX's own: redefining that one does not change this."""


Macros = dict[str, Macro]

_COMMANDS = r"\newcommand \renewcommand \providecommand \DeclareRobustCommand".split()
_DOCUMENT_COMMANDS = [rf"\{verb}DocumentCommand" for verb in "New Renew Provide Declare".split()]
_PACKAGED = {r"\mleft": r"\left", r"\mright": r"\right"}
_SIZED = Parameter(is_star=True), Parameter(default=())


def _filled(template: str, *parts: Sequence[Token]) -> Tokens:
    """The template, with one of the parts in place of each `?`."""
    rest = iter(parts)
    pieces = (next(rest) if token.text == "?" else [token] for token in tokenise(template))
    return tuple(token for piece in pieces for token in piece)


class Expander:
    """A stream of tokens that takes in definitions, and replaces macros, as it is read."""

    def __init__(self, tokens: Sequence[Token], macros: Macros | None = None) -> None:
        self.macros: Macros = {} if macros is None else macros
        self._ahead: list[tuple[Token, int]] = []
        """The tokens to come, last first, each with the number of macros open around it."""
        self._depth = self._growth = self._total = self._unended = 0
        self._last: Token | None = None
        self.push(tokens)

    def push(self, tokens: Sequence[Token], depth: int = 0) -> None:
        """Put tokens in front of the rest."""
        self._ahead += [(token, depth) for token in reversed(tokens)]

    def raw(self) -> Token | None:
        """The next token as it stands, comments too."""
        if not self._ahead:
            return None
        self._last, self._depth = self._ahead.pop()
        return self._last

    def peek(self) -> str:
        """The text of the next token, once comments are dropped. It is empty at the end."""
        while self._ahead and self._ahead[-1][0].text.startswith("%"):
            self._ahead.pop()
        return self._ahead[-1][0].text if self._ahead else ""

    def skip(self, text: str) -> bool:
        """Drop the next token if it is this one."""
        return self.peek() == text and self.raw() is not None

    def argument(self) -> list[Token]:
        """The next token, or the inside of the next braces, unexpanded."""
        if self.skip("{"):
            return self._until(("}",))
        if self.peek() in ("", "}") or not (token := self.raw()):
            raise LatexError(self._last, "an argument is missing")
        return [token]

    def optional(self) -> list[Token] | None:
        """The inside of the square brackets that come next, if they do."""
        return self._until(("]",)) if self.skip("[") else None

    def _until(self, ending: tuple[str, ...]) -> list[Token]:
        start, taken, depth = self._last, list[Token](), 0
        while depth >= 0 and self.peek() and (token := self.raw()):
            taken.append(token)
            if not depth and tuple(t.text for t in taken[-len(ending) :]) == ending:
                return taken[: -len(ending)]
            depth += (token.text == "{") - (token.text == "}")
        self.push(taken, self._depth)
        error = LatexError(start, f"the {''.join(ending)} that should end this never comes")
        self._unended += len(taken) > _FAR
        if self._unended > _MOST_UNENDED:  # readers go on after a LatexError, but not after this
            raise InputError(f"{error}, and over {_MOST_UNENDED} arguments before it have no end")
        raise error

    def next(self) -> Token | None:
        """The next token that is neither a macro nor part of a definition, or None at the end."""
        while token := self.raw():
            if token.text[0] != "\\":
                return token
            if macro := self.macros.get(token.text):
                if macro.is_final:
                    return replace(token, text=macro.body[0].text)
                self._expand(token, macro, self._depth)
            elif token.text in _PACKAGED:
                return replace(token, text=_PACKAGED[token.text])
            elif not (self.define(token.text) or self._open_environment(token)):
                return token
        return None

    def _expand(self, use: Token, macro: Macro, depth: int) -> None:
        if not all(map(self.skip, macro.prefix)):
            raise LatexError(use, f"{use.text} must be followed by {''.join(macro.prefix)}")
        arguments = [self._take(parameter) for parameter in macro.parameters]
        given, body = list[Token](), iter(macro.body)
        self._growth = self._growth if depth else 0
        for token in body:
            pieces = [Token(token.text, use.file, use.line, use.offset, token.spaced)]
            if token.text == "#" and (number := next(body, token).text) != "#":
                if number not in "123456789"[: len(arguments)]:
                    raise LatexError(use, f"{use.text} has no parameter #{number}")
                pieces = arguments[int(number) - 1]
            given += pieces
            self._growth += len(pieces)
            self._total += len(pieces)
            if self._growth > GROWTH or self._total > TOTAL:
                limit = f"{GROWTH:,} tokens in one use, or {TOTAL:,} in all"
                raise Runaway(use, f"the macro {use.text} expands to more than {limit}")
        if depth >= DEPTH:
            raise Runaway(use, f"the macro {use.text} expands for ever, or over {DEPTH} deep")
        if given:
            given[0] = replace(given[0], spaced=use.spaced)
        self.push(given, depth + 1)

    def _take(self, parameter: Parameter) -> list[Token]:
        if parameter.is_star:
            self.skip("*")
            return []
        if parameter.default is None:
            return self._until(parameter.until) if parameter.until else self.argument()
        use = self._last or Token("")
        if (given := self.optional()) is not None:
            return given
        return [replace(use, text=token.text, spaced=token.spaced) for token in parameter.default]

    def _open_environment(self, token: Token) -> bool:
        """Replace `\\begin{name}` or `\\end{name}`, if the name is the author's own."""
        if token.text not in (r"\begin", r"\end") or self.peek() != "{":
            return False
        depth, name = self._depth, ""
        for count, (ahead, _) in enumerate(reversed(self._ahead[-60:]), 1):
            name += ahead.text
            if ahead.text == "}" and (macro := self.macros.get(token.text + name)):
                del self._ahead[-count:]
                self._expand(token, macro, depth)
                return True
        return False

    def _name(self) -> str:
        """The command that is being defined. In a style file its name may hold `@`."""
        self.skip("*")
        is_braced, tokens = self.peek() == "{", self.argument()
        while not is_braced and (self.peek() == "@" or len(tokens) > 1 and self.peek().isalpha()):
            tokens += self.argument()
        return "".join(token.text for token in tokens)

    def _parameters(self) -> tuple[Parameter, ...]:
        """The `[2][default]` of a definition."""
        count = written(self.optional() or []) or "0"
        if len(count) > 1 or count not in "0123456789":
            raise LatexError(self._last, f"a macro takes 0 to 9 arguments, not {count}")
        default = self.optional()
        first = Parameter(None if default is None else tuple(default))
        return (first, *[Parameter()] * 8)[: int(count)]

    def define(self, command: str) -> bool:
        """Take in the definition that this command starts, if it starts one."""
        macro: Macro | None
        match command:
            case _ if command in _COMMANDS:
                name, parameters = self._name(), self._parameters()
                macro = Macro(tuple(self.argument()), parameters)
            case _ if command in _DOCUMENT_COMMANDS:
                name, macro = self._name(), self._document_command()
            case r"\def" | r"\gdef" | r"\edef" | r"\xdef":
                name, macro = self._name(), self._primitive()
                if command in (r"\edef", r"\xdef") and any(t.text == name for t in macro.body):
                    return True  # it extends a list of TeX's own, and is no recursion
            case r"\let":
                name, _, old = self._name(), self.skip("="), self._name()
                macro = self.macros.get(old) or Macro((Token(old or "{}"),), is_final=True)
                macro = None if old in (r"\relax", r"\undefined") else macro
            case r"\DeclareMathOperator":
                name, macro = self._name(), Macro(_filled(r"\operatorname{?}", self.argument()))
            case r"\DeclarePairedDelimiter":
                name, left, right = self._name(), self.argument(), self.argument()
                macro = Macro(_filled(r"\left?#3\right?", left, right), (*_SIZED, Parameter()))
            case r"\DeclarePairedDelimiterX":
                name, macro = self._name(), self._delimited()
            case r"\newenvironment" | r"\renewenvironment":
                word, parameters = self._name(), self._parameters()
                name, macro = rf"\begin{{{word}}}", Macro(tuple(self.argument()), parameters)
                self.macros[rf"\end{{{word}}}"] = Macro(tuple(self.argument()))
            case _:
                return False
        if macro is None:
            self.macros.pop(name, None)
        elif "rovide" not in command or name not in self.macros:
            self.macros[name] = macro
        return True

    def _primitive(self) -> Macro:
        pattern = iter(self._until(("{",)))
        stretches: list[list[str]] = [[]]
        for token in pattern:
            if token.text == "#" and next(pattern, None):
                stretches.append([])
            else:
                stretches[-1].append(token.text)
        parameters = tuple(Parameter(until=tuple(stretch)) for stretch in stretches[1:])
        return Macro(tuple(self._until(("}",))), parameters, tuple(stretches[0]))

    def _delimited(self) -> Macro:
        parameters, left, right = self._parameters(), self.argument(), self.argument()
        body = self.argument()
        # The star and the size come first, so each of the author's parameters moves up by two.
        for i in range(1, len(body)):
            if body[i - 1].text == "#" and body[i].text in "1234567":
                body[i] = replace(body[i], text=str(int(body[i].text) + len(_SIZED)))
        return Macro(_filled(r"\left??\right?", left, body, right), (*_SIZED, *parameters))

    def _document_command(self) -> Macro | None:
        """None if it takes arguments of a kind whose use needs TeX's conditionals."""
        kinds, body = Expander(self.argument()), self.argument()
        parameters = []
        while kinds.peek():
            if kinds.skip("m"):
                parameters.append(Parameter())
            elif kinds.skip("O"):
                parameters.append(Parameter(tuple(kinds.argument())))
            else:
                return None
        return Macro(tuple(body), tuple(parameters))


def expand(tokens: Sequence[Token], macros: Macros) -> list[Token]:
    """The tokens with no macro and no comment left. Definitions among them hold only there."""
    stream = iter(Expander(tokens, dict(macros)).next, None)
    return [token for token in stream if not token.text.startswith("%")]


def read_macros(files: Iterable[tuple[str, str]]) -> Macros:
    """The definitions in these files, each given as its name and its text. The rest is not read."""
    macros: Macros = {}
    for name, text in files:
        stream = Expander(tokenise(text, name), macros)
        while token := stream.raw():
            if token.text == r"\iffalse":
                while (token := stream.raw()) and token.text not in (r"\fi", r"\else"):
                    pass
            elif is_word(token.text):
                stream.define(token.text)
    return macros


def _text(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is not a regular file")
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{path}: a file of macros may have at most 1 MB")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: this is not UTF-8 text; save it as that ({error})") from None


def load_macros(paths: Iterable[Path]) -> Macros:
    return read_macros((str(path), _text(path)) for path in paths)
