"""Open a paper's files, within stated limits, and turn each into tokens."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from certificates.errors import InputError
from certificates.reading.latex.tokens import LatexError, Token, tokenise

FILE_BYTES = 2_000_000
TOTAL_BYTES = 8_000_000
"""For all that is read. A file counts each time that it is put in."""
INPUTS = 2_000
STYLES = (".sty", ".cls")
_TEX = (".tex", *STYLES)
_MARKDOWN = (".md", ".markdown")

_LITERAL = re.compile(
    r"(?P<literal>\\begin\s*\{(?P<name>[Vv]erbatim\*?|lstlisting|minted|comment|filecontents\*?)\}"
    r"(?s:.*?)(?:\\end\s*\{(?P=name)\}|\Z)"
    r"|\\(?:verb\*?|lstinline)(?P<mark>[^\sa-zA-Z{\[]).{0,500}?(?P=mark)"
    r"|\\(?:url|href|lstinline)\{[^{}\n]*\})"
    r"|\\.|%.*"
)
_MARKUP = re.compile(
    r"^ *```math *\n(?P<math>(?s:.*?))^ *```"
    r"|^ *(?P<fence>```|~~~)(?s:.*?)(?:^ *(?P=fence)|\Z)|`[^`\n]*`"
    r"|<!-- *(?P<directive>\w+:[^\n>]*(?:>[^\n>]*){0,9}?) *-->|<!--(?s:.*?)(?:-->|\Z)"
    r"|(?P<kept>\$\$(?s:.*?)(?:\$\$|\Z)|\\.|^ *%.*)|(?P<heading>^#+ )|%",
    re.MULTILINE,
)


def _line_breaks(found: re.Match[str]) -> str:
    return "{}" + "%\n" * found[0].count("\n")


def _from_markdown(found: re.Match[str]) -> str:
    if found["math"] is not None:
        return f"\\[\n{found['math']}\\]"
    if found["heading"]:
        return "\\section " if len(found[0]) <= 3 else "\\subsection "
    if found["directive"]:
        return f"% {found['directive']}"
    return found["kept"] or _line_breaks(found)


@dataclass
class Sources:
    """The files of one paper. Each is named by its path from the main file's folder."""

    main: Path
    _tokens: dict[Path, list[Token]] = field(default_factory=dict)
    _bytes: int = 0
    _inputs: int = 0

    def name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.main.parent)).as_posix()

    def first(self) -> list[Token]:
        if self.main.suffix.lower() not in (*_TEX, *_MARKDOWN):
            raise InputError(f"{self.main}: a paper is a .tex or a .md file")
        if not self.main.exists():
            raise InputError(f"{self.main}: there is no such file")
        return self.read(self.main, None)

    def find(self, wanted: str, suffix: str, at: Token) -> Path | None:
        """The file that a command names: beside the main file, or else beside the command's."""
        if re.match(r"\\[A-Za-z]", wanted):  # a macro that only TeX knows, such as \jobname
            return None
        if wanted.startswith(("/", "\\", "~")) or re.match(r"[A-Za-z]:[/\\]", wanted):
            raise LatexError(at, f"{wanted} is an absolute path; name it from the paper's folder")
        names = [wanted + suffix, *([wanted] if wanted.endswith(_TEX) else [])]
        folders = self.main.parent, (self.main.parent / at.file).parent
        paths = (folder / name for folder in folders for name in names)
        return next(filter(os.path.exists, paths), None)

    def read(self, path: Path, at: Token | None) -> list[Token]:
        name = self.name(path) if at else str(path)
        if not path.is_file() or (at and path.resolve().suffix not in _TEX):
            raise LatexError(at, f"{name} is not a regular .tex, .sty or .cls file")
        size = path.stat().st_size
        self._bytes, self._inputs = self._bytes + size, self._inputs + 1
        if size > FILE_BYTES:
            raise LatexError(at, f"{name} is over the limit of {FILE_BYTES:,} bytes for a file")
        if self._bytes > TOTAL_BYTES or self._inputs > INPUTS:
            limit = f"{TOTAL_BYTES:,} bytes or {INPUTS:,} files"
            raise LatexError(at, f"with {name}, the paper is over the limit of {limit}")
        if path not in self._tokens:
            self._tokens[path] = tokenise(_text(path, name), self.name(path))
        return self._tokens[path]


def _text(path: Path, name: str) -> str:
    """The text without what is set literally, line for line."""
    # A stray byte in an author's name must not cost the paper; in a formula it is not read.
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        raise InputError(f"{name} is not UTF-8 text; save it as UTF-8")
    if path.suffix.lower() in _MARKDOWN:
        return _MARKUP.sub(_from_markdown, text)
    return _LITERAL.sub(lambda found: _line_breaks(found) if found["literal"] else found[0], text)
