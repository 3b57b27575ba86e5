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
_SCHEMAS = ("instance", "worst_case")
_DEEPEST_INLINE = 12
_LONGEST_PATH = 14


class Writer:
    """`call` says how a theorem is to be made again, which need not be as it was first made."""

    def __init__(self, call: Callable[[Theorem], Call]) -> None:
        self._call = call
        self.steps: dict[Call, int] = {}
        """With terms as they are, and premises as their positions."""
        self.conclusions: list[Term] = []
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
                self.conclusions += [theorem.conclusion] * (len(self.steps) - len(self.conclusions))
            elif theorem not in self.positions:
                call = self._call(theorem)
                self.premises[theorem] = [x for x in _leaves(call) if isinstance(x, Theorem)]
                # An instance goes last, so that its terms can point to the other premises'.
                order = sorted(self.premises[theorem], key=lambda p: p.rule in _SCHEMAS)
                stack += [(theorem, call), *((premise, None) for premise in order[::-1])]
        return self.positions[root]

    def _plain(self, value: Any) -> Any:
        match value:
            case Theorem():
                return self.positions[value]
            case Term():
                return value
            case bool():  # a tactic may use one as an index
                return int(value)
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
    """A term that occurs twice or more has a row. Any other is written where it occurs. Either
    way, a part of an earlier step's conclusion is only pointed to."""

    def __init__(self, values: Iterable[Term], writer: Writer) -> None:
        self.rows: list[Any] = []
        self._row_of: dict[Term, int] = {}
        self._uses = Counter[Term]()
        self._places: dict[Term, tuple[int, ...]] = {}
        self._quoted: dict[Term, tuple[int, ...]] = {}
        self._count(values)
        for position, step in enumerate(writer.steps):
            self._count(terms_in(step))
            self._note(writer.conclusions[position], (position,))

    def _count(self, roots: Iterable[Term]) -> None:
        stack = list(roots)
        while stack:
            term = stack.pop()
            self._uses[term] += 1
            if self._uses[term] == 1 and term in self._places:
                self._quoted[term] = self._places[term]
            elif self._uses[term] == 1:
                stack += term.args

    def _note(self, term: Term, place: tuple[int, ...]) -> None:
        earlier = self._places.get(term)
        if term.depth > 2 and len(place) < (len(earlier) if earlier else _LONGEST_PATH):
            self._places[term] = place
            for i, arg in enumerate(term.args):
                self._note(arg, (*place, i))

    def written(self, value: Any, depth: int = 0) -> Any:
        if isinstance(value, tuple):
            return [self.written(part) for part in value]
        if not isinstance(value, Term):
            return value
        if value.op == "number" and len(numeral := str(value.data)) < 8:
            return numeral
        if value not in self._row_of:
            has_row = self._uses[value] > 1 or depth >= _DEEPEST_INLINE
            row = self._spelt(value, 0 if has_row else depth + 1)
            if not has_row:
                return row
            self._row_of[value] = len(self.rows)
            self.rows.append(row)
        return self._row_of[value]

    def _spelt(self, term: Term, depth: int) -> Any:
        if term.op == "number":
            return str(term.data)
        if term in self._quoted:
            return ["step", *self._quoted[term]]
        data = [_data(term.data)] if term.op in DATA else []
        return [term.op, *data, *(self.written(arg, depth) for arg in term.args)]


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
