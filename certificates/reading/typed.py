"""Read a statement as people type or paste it: no declarations, and a paper's signs."""

import ast
import re
import unicodedata
from collections.abc import Mapping, Sequence

from certificates.errors import InputError
from certificates.language import limits
from certificates.language.sorts import (
    EVENT,
    INT,
    MATRIX,
    RANDOM_VARIABLE,
    RANDOM_VECTOR,
    REAL,
    SEQUENCE,
    VECTOR,
    Sort,
    family_of,
)
from certificates.language.statements import Hypothesis, Statement
from certificates.language.terms import ZERO, Term, make, subterms, variable
from certificates.reading.expressions import read_condition
from certificates.reading.forms import Unreadable
from certificates.reading.forms.chance import completed
from certificates.reading.forms.limiting import as_hypothesis
from certificates.reading.scope import NOTATION, PYTHON, Scope
from certificates.reading.source import Source
from certificates.reading.steps import check_derivatives

_SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", strict=True))
_RAISED = "".join(_SUPERSCRIPTS)
_SIGNS = {
    "^": "**",
    "=": "==",
    **dict.fromkeys("π𝜋", "pi"),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    "≠": "!=",
    **dict.fromkeys("−–", "-"),
    **dict.fromkeys("·×⋅∗", "*"),
    "÷": "/",
}
_KEYWORDS = {"and", "or", "not", "if", "else", "for", "in", "True", "False", "pi"}
_NAME = rf"[^\W\d{_RAISED}½¼¾][^\W{_RAISED}½¼¾]*"
_TOKEN = re.compile(
    rf"(?P<number>(?:[0-9][0-9_]*\.?[0-9_]*|\.[0-9][0-9_]*)(?:[eE][-+−]?[0-9]+)?)"
    rf"|(?P<name>{_NAME})|`(?P<quoted>{_NAME})`|(?P<raised>[{_RAISED}]+)|[<>=!]=|\*\*|//|\S"
)
_STACKED = re.compile(r"\*\*\([-\d]+\) \*\*")
"""A superscript and then a power, as in x²^3, which Python would group from the right."""
_KINDS: dict[Sort, str] = {INT: "an integer", RANDOM_VARIABLE: "random", EVENT: "an event"}
_KINDS |= {VECTOR: "a vector", MATRIX: "a matrix", RANDOM_VECTOR: "a random vector"}
_FUNCTIONS = {**PYTHON, **NOTATION}


class _Names:
    """Python folds look-alike letters and reserves `lambda`, so it parses stand-ins instead."""

    def __init__(self, declared: Mapping[str, Sort]) -> None:
        self.declared = declared
        self.typed: list[str] = []
        self.subscripted: set[str] = set()

    def stand_in(self, name: str) -> str:
        if name not in self.typed:
            self.typed.append(name)
        return f"v{self.typed.index(name)}"

    def spelling(self, name: str) -> str:
        return self.typed[int(name[1:])] if re.fullmatch(r"v\d+", name) else name

    def variable(self, stand_in: str) -> Term:
        name = self.spelling(stand_in)
        sort = self.declared.get(name, REAL)
        if name in self.subscripted:
            if sort is INT:
                raise InputError(f"{name} is declared an integer, but {name}[...] is a sequence")
            sort = SEQUENCE if sort is REAL else family_of(sort)
        return variable(name, sort)

    def source(self, label: str, text: str) -> Source:
        """The formula in Python's own spelling."""
        where = f"{label} `{text if len(text) <= 60 else text[:57] + '...'}`"
        if len(text) > limits.FILE_BYTES:
            raise InputError(f"{where}: a formula may have at most 1 MB")
        tokens = list(_TOKEN.finditer(text))
        pieces, depth = list[str](), 0
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            piece, then = token[0], following[0] if following else ""
            depth += (piece in ("(", "[")) - (piece in (")", "]"))
            if depth > limits.NESTING:
                raise InputError(f"{where}: brackets are nested more than {limits.NESTING} deep")
            starts = following and following.lastgroup == "name" and then not in _KEYWORDS - {"pi"}
            if (token.lastgroup == "number" or piece == ")") and (starts or then == "("):
                raise InputError(f"{where}: a product needs its sign; write {piece}*{then}")
            if piece in ("#", "`", ";", "\\", "|", "!", "√", "'", '"'):
                raise InputError(
                    f"{where}: {piece} is not in the notation{_INSTEAD.get(piece, '')}"
                )
            if token.lastgroup == "name" and (advice := _misleading(piece)):
                raise InputError(f"{where}: {piece} cannot be a variable's name; {advice}")
            pieces.append(piece if _is_syntax(pieces, piece, then) else self.piece(token, then))
        if _STACKED.search(python := " ".join(pieces)):
            raise InputError(f"{where}: a power of a superscript needs brackets, as in (x²)^3")
        return Source(where, python, is_file=False, spelling=self.spelling)

    def piece(self, token: re.Match[str], then: str) -> str:
        piece = token[0]
        if token.lastgroup == "raised":
            return f"**({''.join(_SUPERSCRIPTS[digit] for digit in piece)})"
        if token.lastgroup == "quoted":
            piece = token["quoted"]
        elif piece == "∞":
            return self.stand_in(piece)
        elif piece in _SIGNS or token.lastgroup != "name":
            return _SIGNS.get(piece, piece.replace("−", "-"))
        elif piece in _KEYWORDS or (then == "(" and piece in _FUNCTIONS):
            return piece
        if then == "[" or (then == "(" and self.declared.get(piece, INT) is not INT):
            self.subscripted.add(piece)
        return self.stand_in(piece)


_INSTEAD = {"|": "; write abs(x)", "!": "; write factorial(n)", "√": "; write sqrt(x)"}


def _is_syntax(before: Sequence[str], piece: str, then: str) -> bool:
    """Whether a word or sign is Python's own here, though elsewhere it is a variable or ==."""
    match before[-2:], piece, then:
        case ["every", "("], "Real" | "int" | "bool" | "Vector" | "Matrix", _:
            return True
        case [_, ","], "int", ")":
            return "towards" in before
        case [_, ","], "given", "=":
            return "E" in before or "P" in before
        case [*_, "(" | ","], "lambda", _:
            return then.isidentifier() and then not in _KEYWORDS
        case ([",", "given"], "=", _) | ([_, "."], "T", _):
            return True
    return False


def _misleading(name: str) -> str | None:
    """The way out, if Unicode calls this a word and a mathematician would not: xⁿ, ⅓."""
    kinds = {unicodedata.decomposition(letter).partition(" ")[0] for letter in name}
    if "<super>" in kinds:
        return "write a power as x^n"
    if "<fraction>" in kinds or unicodedata.category(name[0]).startswith("N"):
        return "write numbers in plain digits, as in 1/3"
    return None


def _formula(source: Source, names: _Names) -> Term:
    match source.parse().body:
        case [ast.Expr(node)]:
            if isinstance(node, ast.Tuple):
                source.refuse(1, "a comma cannot join conditions or digits; use `and`, or 0.5")
            term = read_condition(node, Scope(source, _FUNCTIONS, undeclared=names.variable))
            check_derivatives(1, [term], source)
            return term
    source.refuse(1, "expected one condition, such as x > 0")


def _declared(*lists: Sequence[str]) -> dict[str, Sort]:
    """A letter that is declared both random and a vector is a random vector."""
    declared: dict[str, Sort] = {}
    for sort, names in zip(_KINDS, lists, strict=False):
        for name in dict.fromkeys(names):
            if not re.fullmatch(_NAME, name) or name in _KEYWORDS:
                kind = _KINDS[sort]
                raise InputError(f"`{name}` cannot be declared {kind}: it is not a variable's name")
            if name in declared and (declared[name], sort) != (RANDOM_VARIABLE, VECTOR):
                raise InputError(f"{name} is declared {_KINDS[declared[name]]}, and {_KINDS[sort]}")
            declared[name] = RANDOM_VECTOR if name in declared else sort
    return declared


def read_typed(
    goal: str,
    given: Sequence[str] = (),
    ints: Sequence[str] = (),
    nats: Sequence[str] = (),
    random: Sequence[str] = (),
    events: Sequence[str] = (),
    vectors: Sequence[str] = (),
    matrices: Sequence[str] = (),
) -> Statement:
    """The statement that the hypotheses imply the goal. Naturals are integers from 0 on."""
    names = _Names(_declared([*ints, *nats], random, events, vectors, matrices))
    sources = [*(names.source("hypothesis", h) for h in given), names.source("goal", goal)]
    *premises, conclusion = [_formula(source, names) for source in sources]
    premises = list(map(as_hypothesis, premises))
    terms = list(subterms(*premises, conclusion))
    parameters = [term for term in terms if term.op == "variable"]
    if len(parameters) > limits.VARIABLES:
        raise InputError(f"more than {limits.VARIABLES} variables; use a sequence, as in a[i]")
    loops = [term.args[-1] for term in terms if term.args and term.op != "derivative"]
    indices = {name for term in loops if term.op == "lambda" for name, _ in term.data}
    for name in (p.name for p in parameters if p.name in indices):
        raise InputError(f"{name} is both a variable and the index of a `for`; rename one")
    if any(p.name == "∞" for p in parameters):
        raise InputError("∞ is not a number; it can end a limit, a series or an integral")
    for name in (name for name in names.declared if name not in names.typed):
        raise InputError(
            f"{name} is declared {_KINDS[names.declared[name]]}, but no formula has that variable"
        )
    hypotheses = [Hypothesis(f"h{i}", term) for i, term in enumerate(premises, 1)]
    for parameter in (p for p in parameters if p.name in nats):
        hypotheses.append(Hypothesis(f"{parameter.name}_natural", make("ge", parameter, ZERO)))
    try:
        return completed(Statement(tuple(parameters), tuple(hypotheses), (conclusion,)))
    except Unreadable as error:
        raise InputError(str(error)) from error
