"""A digest of what a claim says and of its written proof, whatever its layout and comments."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from certificates.language.proofs import Claim, Lemma, Written
from certificates.language.statements import Definition, Statement
from certificates.language.terms import Term


def fingerprint(claim: Claim) -> str:
    parts = claim.kind, claim.statement, claim.proof, claim.examples, claim.counterexample
    return _digest(_spelt(parts))


def _digest(text: str) -> str:
    import hashlib  # late, as a worker that proves one goal has no use for it

    return hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()


@cache
def _of_term(term: Term) -> str:
    return _digest(" ".join([term.op, _spelt(term.data), *map(_of_term, term.args)]))


def _spelt(value: Any) -> str:
    match value:
        case Term():
            return _of_term(value)
        case tuple():
            return f"({','.join(map(_spelt, value))})"
        case Definition():
            return _spelt((value.name, value.parameters, value.body))
        case Statement():
            return _spelt((value.terms, tuple(h.name for h in value.hypotheses)))
        case Lemma():
            return _spelt((value.id, value.statement))
        case Written():
            own = [field.name for field in fields(value) if field.name not in ("place", "text")]
            return type(value).__name__ + _spelt(tuple(getattr(value, name) for name in own))
        case Mapping():
            return _spelt(tuple(value.items()))
    return str(value)
