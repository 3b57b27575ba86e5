"""What must be said of each operator. No field has a default, so none can be forgotten.

A schema is a formula over the operands, as the operator's `head` names them: see `schemas.py`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

from certificates.language.signature import Typing

Schema = str
Axiom = tuple[str, str, str]
"""The parameters, the hypothesis if any, and the conclusion, in the notation."""

ALWAYS: Schema = "True"


class Elsewhere(Enum):
    """A part of a record that needs terms, and so is code."""

    BY_CASES = "the module that asks has a case for this operator, and raises if it has none"
    BY_MEANING = "the value is that of the normal form"
    NO_VALUE = "the evaluator cannot find a value"


BY_CASES, BY_MEANING, NO_VALUE = Elsewhere


@dataclass(frozen=True)
class Spelling:
    """The names by which a function is called. The first of each kind is the one printed."""

    words: tuple[str, ...]
    latex: tuple[str, ...]
    sympy: tuple[str, ...]


SYNTAX = Spelling((), (), ())
"""Written with signs, brackets or keywords of its own, which the readers and printers know."""


def called(words: str, latex: str, sympy: str) -> Spelling:
    return Spelling(tuple(words.split()), tuple(latex.split()), tuple(sympy.split()))


@dataclass(frozen=True)
class Reads:
    """A binder's domain. For each operand that is a function, `where` says at which points it is
    read: there `ok`, that it has a value, must be true. `condition` is asked after that."""

    where: tuple[Schema, ...]
    condition: Schema | Elsewhere


@dataclass(frozen=True)
class Fold:
    """A binder's value, from the list of its body's values."""

    combine: Callable[[list[Any]], Any]


@dataclass(frozen=True)
class InModel:
    """The value in a finite model, with its `chances`, `outcomes` and `axes`. For a vector it is
    entry j, and for a matrix entry j, k. `a_` is the operand a's entry in the same place."""

    entry: Schema


@dataclass(frozen=True)
class Slope:
    """The derivative, where `da` is that of the operand `a`. It holds where the operands are
    differentiable and `smooth` is true. `continuous` keeps continuous operands continuous."""

    formula: Schema
    smooth: Schema
    continuous: Schema


@dataclass(frozen=True)
class Primitive:
    """The kernel knows the operator by these, and by the cases in `normal.py` and its rules."""

    slope: Slope | Elsewhere | None
    axioms: Mapping[str, Axiom]


BUILT_IN = Primitive(None, {})
"""With no derivative and no axiom."""


@dataclass(frozen=True)
class Operator:
    head: str
    """Its name and operands, as in `log(a)`."""
    spelling: Spelling
    typing: Typing
    domain: Schema | Reads | Elsewhere
    value: Callable[..., Any] | Fold | InModel | Elsewhere
    meaning: Schema | Primitive
    """A schema is what the operator abbreviates: the kernel never sees the operator itself."""

    @cached_property
    def name(self) -> str:
        return self.head.partition("(")[0]

    @cached_property
    def operands(self) -> tuple[str, ...]:
        return tuple(self.head.partition("(")[2].rstrip(")").replace(",", " ").split())
