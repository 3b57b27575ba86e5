"""Format 2: a proof as JSON. docs/proof-format.md describes it."""

from typing import Any, Literal

import msgspec

from certificates.instances.format import Rejected
from certificates.kernel.awards import Title

FORMAT = 2
MOST_STEPS = 200_000
MOST_TERMS = 1_000_000
DEEPEST_TERM = 2_000
LARGEST_TERM, LARGEST_CONSTANT = 10**10, 2_000_000
"""In operators and digits, with each shared part counted wherever it occurs. A term with no
variable has the lower limit, as the kernel works out its value."""
DEEPEST_LIST = 400
LARGEST_COUNT = 10_000_000
"""For a size, an axis, a bound variable's index and a solver's budget."""


class Proof(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: Literal[2]
    shows: Literal["proof"]
    claim: str
    source: str = ""
    statement: str
    definitions: tuple[str, ...]
    establishes: Title
    lemmas: tuple[str, ...] = ()
    order: tuple[int, ...] = ()
    values: dict[str, Any] = {}
    theorems: tuple[int, ...]
    terms: list[Any]
    proof: list[list[Any]]
    hints: dict[str, Any] = {}
    """What saves `verify` a search. Nothing that is checked depends on it."""


def proof_from(fields: object) -> Proof:
    try:
        proof = msgspec.convert(fields, Proof)
    except msgspec.ValidationError as error:
        raise Rejected("malformed certificate", str(error)) from error
    if len(proof.proof) > MOST_STEPS or len(proof.terms) > MOST_TERMS:
        limit = f"{MOST_STEPS:,} steps and {MOST_TERMS:,} terms"
        raise Rejected("past a limit", f"a proof may have at most {limit}")
    return proof
