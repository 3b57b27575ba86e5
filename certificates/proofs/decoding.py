"""Read a proof's JSON as the kernel's arguments. Their annotations say what each must be."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from inspect import Parameter, signature
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from certificates.instances.format import Rejected
from certificates.kernel.rules import Theorem
from certificates.language.sorts import OUTCOME, RecordSort, Scalar, Sort
from certificates.language.statements import Definition
from certificates.language.terms import Term, is_closed, make
from certificates.proofs import layout
from certificates.reading.scope import NOTATION, PYTHON, TYPING, YIELDING, Meaning, Scope
from certificates.reading.source import Source

DATA: Mapping[str, Any] = {
    "truth": bool,
    "variable": tuple[str, Sort],
    "bound": tuple[int, Sort],
    "lambda": tuple[tuple[str, Sort], ...],
    "every": Sort,
    "call": Definition,
    "named": str,
    "size": int,
    "literal": tuple[tuple[int, ...], Scalar],
    "record": RecordSort,
    "field": str,
}
"""The operators that hold something besides their operands. A number is written as a string."""
_RATIONAL = re.compile(r"-?[0-9]+(/[1-9][0-9]*)?")


@cache
def _parameters(function: Callable[..., Any]) -> tuple[list[Any], Any]:
    """The annotations of the plain parameters, and of `*rest` if there is one."""
    hints, plain, rest = get_type_hints(function), [], None
    for name, parameter in signature(function).parameters.items():
        if parameter.kind is Parameter.VAR_POSITIONAL:
            rest = hints[name]
        else:
            plain.append(hints[name])
    return plain, rest


class Decoder:
    """Raises ValueError or TypeError for what is not of the type asked for."""

    def __init__(self, declared: Mapping[str, Meaning], terms: Sequence[Any]) -> None:
        self.terms: list[Term] = []
        self.theorems: list[Theorem] = []
        self._names = {**NOTATION, **TYPING, **declared, **PYTHON, "Outcome": OUTCOME}
        self._sizes: dict[Term, int] = {}
        self._sort = cache(self._read_sort)
        self._rows = terms

    def row(self, position: int) -> Term:
        """A row may quote a step, so it is read only when it, or a later one, is wanted."""
        while len(self.terms) <= position:
            self.terms.append(self._term(self._rows[len(self.terms)], 0, len(self.terms)))
        return self.terms[position]

    def arguments(self, function: Callable[..., Any], written: list[Any], depth: int = 0) -> Any:
        plain, rest = _parameters(function)
        hints = plain[: len(written)] + [rest] * (len(written) - len(plain))
        return [self.read(hint, one, depth + 1) for hint, one in zip(hints, written, strict=True)]

    def read(self, hint: Any, written: Any, depth: int = 0) -> Any:
        kind = type(written)
        if depth > layout.DEEPEST_LIST:
            raise Rejected("past a limit", f"lists may be nested {layout.DEEPEST_LIST} deep")
        if hint is Term and is_closed(term := self._term(written, depth, len(self._rows))):
            return term
        if hint is Theorem and kind is int and 0 <= written < len(self.theorems):
            return self.theorems[written]
        if hint is Fraction and kind is str and _RATIONAL.fullmatch(written):
            return Fraction(written)
        if hint is kind and (kind is not int or 0 <= written <= layout.LARGEST_COUNT):
            return written
        origin, options = get_origin(hint), get_args(hint)
        if kind is list and origin in (tuple, Sequence):
            hints = options[:1] * len(written) if origin is Sequence or ... in options else options
            pairs = zip(hints, written, strict=True)
            return tuple([self.read(inner, one, depth + 1) for inner, one in pairs])
        if kind is str and origin is Literal and written in options:
            return written
        if kind is str and origin is not Literal:
            named = self._names.get(written) if hint is Definition else self._sort(written)
            if isinstance(named, hint):
                return named
        elif kind is list and hint not in (Term, Theorem):
            if origin is UnionType and written:
                tags = {option.__name__.lower(): option for option in options}
                hint, written = tags.get(written[0]), written[1:]
            if getattr(hint, "__module__", "").startswith("certificates.kernel."):
                return hint(*self.arguments(hint, written, depth))
        raise ValueError(f"{written!r:.60} cannot stand here")

    def _read_sort(self, written: str) -> Sort:
        source = Source("a type", written, is_file=False)
        (line,) = source.parse().body
        return Scope(source, self._names, unimported=YIELDING).sort(getattr(line, "value", None))  # type: ignore[arg-type]

    def _term(self, written: Any, depth: int, rows: int) -> Term:
        if type(written) is int and 0 <= written < rows:
            return self.row(written)
        if type(written) is list and written[:1] == ["step"]:
            quoted: Term = self.read(Theorem, written[1]).conclusion
            for position in written[2:]:
                quoted = quoted.args[self.read(int, position)]
            return quoted
        if type(written) is str:
            term, size = make("number", data=self.read(Fraction, written)), len(written)
        elif type(written) is list and written and written[0] != "number":
            if depth > layout.DEEPEST_LIST:
                raise Rejected("past a limit", f"lists may be nested {layout.DEEPEST_LIST} deep")
            op, *operands = written
            data = self.read(DATA[op], operands.pop(0), depth) if op in DATA and operands else None
            args = [self._term(operand, depth + 1, rows) for operand in operands]
            if data is None and op in DATA:
                raise ValueError(f"{op} lacks its data")
            term, size = (
                make(op, *args, data=data),
                1 + sum([self._sizes.get(arg, 1) for arg in args]),
            )
        else:
            raise ValueError(f"{written!r:.60} is not a term")
        largest = layout.LARGEST_TERM if term.free or term.loose else layout.LARGEST_CONSTANT
        if term.depth > layout.DEEPEST_TERM or size > largest:
            limit = f"{layout.DEEPEST_TERM:,} deep, and of size {largest:,}"
            raise Rejected("past a limit", f"a term may be {limit}")
        self._sizes[term] = size
        return term
