"""The table of operators. A term can be made only of what stands in it."""

from collections.abc import Mapping

from certificates.language.operators import (
    analysis,
    binders,
    containers,
    functions,
    logic,
    numbers,
    probability,
    vectors,
)
from certificates.language.operators.records import Axiom, Operator, Primitive
from certificates.language.signature import Takes
from certificates.language.sorts import INT, REAL

OPERATORS: Mapping[str, Operator] = {
    operator.name: operator
    for subject in (logic, numbers, functions, binders, containers, probability, vectors, analysis)
    for operator in subject.OPERATORS
}

AXIOMS: Mapping[str, Axiom] = {
    name: axiom
    for operator in OPERATORS.values()
    if isinstance(operator.meaning, Primitive)
    for name, axiom in operator.meaning.axioms.items()
}

WORDS: Mapping[str, tuple[Operator, ...]] = {
    word: tuple(other for other in OPERATORS.values() if word in other.spelling.words)
    for operator in OPERATORS.values()
    for word in operator.spelling.words
}
"""The operators that each word calls. They differ in their numbers of operands."""

PRIMITIVE_FUNCTIONS = tuple(
    name
    for name, operator in OPERATORS.items()
    if operator.spelling.words
    and isinstance(operator.meaning, Primitive)
    and isinstance(operator.typing, Takes)
    and {*operator.typing.operands, operator.typing.result} <= {INT, REAL}
)
"""The named functions from numbers to numbers that a normal term can hold."""
