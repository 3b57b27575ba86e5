"""Read claims files, and the claims files that they import."""

import ast
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from certificates.errors import InputError
from certificates.language import limits
from certificates.language.proofs import Claim
from certificates.language.sorts import Sort
from certificates.language.statements import Definition
from certificates.language.terms import Term, variable
from certificates.reading.declarations import read_function, read_record
from certificates.reading.expressions import read_expression
from certificates.reading.scope import FIXED, NOTATION, PYTHON, TYPING, YIELDING, Meaning, Scope
from certificates.reading.source import Source, suggestion
from certificates.reading.steps import is_filler

_BUILT_IN: Mapping[str, Mapping[str, Meaning]] = {
    "claims.notation": {**NOTATION, **TYPING},
    "typing": TYPING,
    "collections.abc": {"Callable": TYPING["Callable"]},
}


@dataclass(frozen=True)
class ClaimsFile:
    path: str
    doc: str
    claims: tuple[Claim, ...]
    definitions: tuple[Definition, ...]
    names: Mapping[str, Meaning]


@dataclass
class Shelf:
    """The files read so far. `packages` says which folder holds each importable package."""

    packages: Mapping[str, Path] = field(default_factory=dict)
    files: dict[Path, ClaimsFile] = field(default_factory=dict)
    _open: list[Path] = field(default_factory=list)

    @property
    def claims(self) -> dict[str, Claim]:
        """Every claim read, by key, each after all that it can use."""
        return {claim.key: claim for file in self.files.values() for claim in file.claims}

    def read(self, path: Path) -> ClaimsFile:
        resolved = path.resolve()
        if resolved not in self.files:
            source = Source(str(path), _text(path))
            self._open.append(resolved)
            try:
                self.files[resolved] = self.read_source(source, Scope(source), path.parent)
            finally:
                self._open.pop()
        return self.files[resolved]

    def read_source(self, source: Source, scope: Scope, folder: Path | None) -> ClaimsFile:
        """With no folder, the text can import no file."""
        module = source.parse()
        _check_spellings(source, module)
        declared: list[Meaning] = []
        for node in module.body:
            match node:
                case ast.ImportFrom("__future__"):
                    pass
                case ast.ImportFrom():
                    scope = self._import(node, scope, folder)
                case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                    declared.append(_declaration(node, scope))
                    scope = scope.bind(node, name, declared[-1])
                case ast.AnnAssign(ast.Name(name), annotation, None):
                    fixed = variable(name, scope.sort(annotation))
                    scope = replace(scope.bind(node, name, fixed), fixed=(*scope.fixed, fixed))
                case _ if not is_filler(node):
                    source.refuse(
                        node,
                        f"unsupported construct ({type(node).__name__}); a claims file is never "
                        "run, and holds `from ... import ...`, NamedTuples, definitions and claims",
                    )
        return ClaimsFile(
            source.path,
            ast.get_docstring(module) or "",
            tuple(item for item in declared if isinstance(item, Claim)),
            tuple(item for item in declared if isinstance(item, Definition)),
            scope.names,
        )

    def _import(self, node: ast.ImportFrom, scope: Scope, folder: Path | None) -> Scope:
        module = node.module or ""
        offered = _BUILT_IN.get(module) or self._imported_file(node, scope.source, folder).names
        for alias in node.names:
            if alias.asname or alias.name == "*":
                scope.source.refuse(alias, "import each name as it is, with no alias and no *")
            if alias.name not in offered or alias.name in PYTHON:
                hint = suggestion(alias.name, offered.keys() - PYTHON.keys())
                scope.source.refuse(alias, f"{module} has no {alias.name}{hint}")
            if scope.names.get(alias.name) is not offered[alias.name]:
                scope = scope.bind(alias, alias.name, meaning := offered[alias.name])
                if isinstance(meaning, Term) and meaning.op == "variable":
                    scope = replace(scope, fixed=(*scope.fixed, meaning))
                elif isinstance(meaning, Term) and not meaning.free <= set(scope.fixed):
                    scope.source.refuse(alias, f"first import what {alias.name} depends on")
        return scope

    def _imported_file(
        self, node: ast.ImportFrom, source: Source, folder: Path | None
    ) -> ClaimsFile:
        module = node.module or ""
        for package, root in self.packages.items():
            if not node.level and f"{module}.".startswith(f"{package}."):
                folder, module = root, module[len(package) + 1 :]
        path = folder.joinpath(*module.split(".")) if folder and node.level <= 1 else None
        if path is None or not module or not (path := path.with_suffix(".py")).is_file():
            beside = sorted(p.stem for p in folder.glob("[!_]*.py")) if folder else []
            source.refuse(
                node,
                f"{node.module} is not a claims file; import from claims.notation, a shipped file "
                "such as claims.library.sums, or a file beside this one"
                + suggestion(module, beside),
            )
        if path.resolve() in self._open:
            source.refuse(node, f"{node.module} imports this file in turn; break the circle")
        return self.read(path)


def read_text(label: str, text: str) -> ClaimsFile:
    """Declarations that stand alone, as in a certificate: the notation is there, and no file is."""
    source = Source(label, text)
    scope = Scope(source, {**PYTHON, **FIXED, **TYPING}, unimported=YIELDING)
    return Shelf().read_source(source, scope, None)


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    if len(content) > limits.FILE_BYTES:
        raise InputError(f"{path}: a claims file may have at most 1 MB; split it")
    try:
        # A coding line is not obeyed: in UTF-7, what looks like a comment can hold a hypothesis.
        text = content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from error
    return re.sub(r"\r\n?", "\n", text.lstrip("\N{BYTE ORDER MARK}"))


def _declaration(node: ast.stmt, scope: Scope) -> Meaning:
    match node:
        case ast.FunctionDef():
            try:
                return read_function(node, scope)
            except RecursionError:
                scope.source.refuse(node, "this rests on too long a chain of cases; use a table")
        case ast.ClassDef():
            return read_record(node, scope)
        case ast.Assign(_, ast.Subscript(head) as value) if scope.word(head) in (
            "list",
            "Callable",
        ):
            return scope.sort(value)
        case ast.Assign(_, ast.Name() as value) if isinstance(scope.look_up(value), Sort):
            return scope.sort(value)
        case ast.Assign(_, value):
            return read_expression(value, scope)
    scope.source.refuse(node, "unsupported construct")


def _check_spellings(source: Source, module: ast.Module) -> None:
    """Refuse text that looks other than it is: Python folds ℝ into R, and some marks make an
    editor show a line's characters in another order."""
    if mark := re.search("[\u202a-\u202e\u2066-\u2069]", source.text):
        line = source.text.count("\n", 0, mark.start()) + 1
        raise InputError(
            f"{source.path}:{line}: the invisible mark U+{ord(mark[0]):04X} changes the order in "
            "which this line is shown; remove it"
        )
    if unicodedata.is_normalized("NFKC", source.text):
        return
    spellings: dict[str, str] = {}
    for node in ast.walk(module):
        if isinstance(node, ast.Name | ast.arg):
            rest = source.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
            typed = re.split(r"[\s:]", rest)[0]
            first = spellings.setdefault(unicodedata.normalize("NFKC", typed), typed)
            if first != typed:
                source.refuse(node, f"Python reads {first} and {typed} as one name; rename one")
