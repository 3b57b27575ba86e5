"""Write theorems as the steps of format 2, with each term and each step written once."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from typing import Any

import msgspec

from certificates.kernel.evidence import Combination, Congruence, Have, Meaning
from certificates.kernel.rules import Theorem
from certificates.language.sorts import Sort
from certificates.language.statements import Definition
from certificates.language.terms import Term
from certificates.proofs.decoding import DATA
from certificates.proofs.layout import Proof

Call = tuple[Any, ...]
"""A rule's name, and then its arguments."""

_TAGGED = Have | Meaning | Congruence | Combination
_DEEPEST_INLINE = 12


class Writer:
    """`call` says how a theorem is to be made again, which need not be as it was first made."""

    def __init__(self, call: Callable[[Theorem], Call]) -> None:
        self._call = call
        self.steps: dict[Call, int] = {}
        """With terms as they are, and premises as their positions."""
        self.positions: dict[Theorem, int] = {}
        self.premises: dict[Theorem, list[Theorem]] = {}

    def add(self, root: Theorem) -> int:
        """The position of the theorem's step, after all that it rests on."""
        stack: list[tuple[Theorem, Call | None]] = [(root, None)]
        while stack:
            theorem, call = stack.pop()
            if call is not None:
                step = self._plain(call)
                self.positions[theorem] = self.steps.setdefault(step, len(self.steps))
            elif theorem not in self.positions:
                call = self._call(theorem)
                self.premises[theorem] = [x for x in _leaves(call) if isinstance(x, Theorem)]
                stack += [(theorem, call), *((p, None) for p in self.premises[theorem][::-1])]
        return self.positions[root]

    def _plain(self, value: Any) -> Any:
        match value:
            case Theorem():
                return self.positions[value]
            case Term():
                return value
            case tuple() | list():
                return tuple(map(self._plain, value))
            case _ if is_dataclass(value):
                parts = [(getattr(value, field.name), field.default) for field in fields(value)]
                while parts[-1][1] is not MISSING and parts[-1][0] == parts[-1][1]:
                    parts.pop()
                tag = [type(value).__name__.lower()] if isinstance(value, _TAGGED) else []
                return (*tag, *(self._plain(part) for part, _ in parts))
        return _data(value)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple | list):
        for part in value:
            yield from _leaves(part)
    else:
        yield value


def terms_in(values: Iterable[Any]) -> list[Term]:
    return [leaf for value in values for leaf in _leaves(value) if isinstance(leaf, Term)]


def _data(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_data, value))
    if isinstance(value, Definition):
        return value.name
    return str(value) if isinstance(value, Fraction | Sort) else value


class TermTable:
    """A term that occurs twice or more has a row. Any other is written where it occurs."""

    def __init__(self, roots: Iterable[Term]) -> None:
        self.rows: list[Any] = []
        self._row_of: dict[Term, int] = {}
        self._uses = Counter[Term]()
        stack = list(roots)
        while stack:
            term = stack.pop()
            self._uses[term] += 1
            stack += term.args if self._uses[term] == 1 else ()

    def written(self, value: Any, depth: int = 0) -> Any:
        if isinstance(value, tuple):
            return [self.written(part) for part in value]
        if not isinstance(value, Term):
            return value
        if value.op == "number" and len(numeral := str(value.data)) < 8:
            return numeral
        if value not in self._row_of:
            has_row = self._uses[value] > 1 or depth >= _DEEPEST_INLINE
            operands = [self.written(arg, 0 if has_row else depth + 1) for arg in value.args]
            data = [_data(value.data)] if value.op in DATA else []
            row = str(value.data) if value.op == "number" else [value.op, *data, *operands]
            if not has_row:
                return row
            self._row_of[value] = len(self.rows)
            self.rows.append(row)
        return self._row_of[value]


def dumps(proof: Proof) -> bytes:
    """The file, with a line for each key, term, definition and step."""

    def flat(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    lines = []
    for key, value in msgspec.to_builtins(proof).items():
        is_long = key in ("definitions", "terms", "proof") and value
        written = "[\n" + ",\n".join(map(flat, value)) + "\n]" if is_long else flat(value)
        lines.append(f'"{key}": {written}')
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode("utf-8", "backslashreplace")
