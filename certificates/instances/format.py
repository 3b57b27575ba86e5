"""Format 1 of a certificate, as JSON. docs/certificates.md describes it; it never changes."""

import hashlib
import json
from typing import Any, Literal

import msgspec

FORMAT = 1
MOST_BYTES = 50_000_000
CONCLUSION, VALUES = "the conclusion", "the values"
"""The parts in `left_to_verify` that are not hypotheses. No hypothesis can be called so."""
_LINE = 100

Shows = Literal["counterexample", "example", "hypotheses", "undefined"]
Fault = Literal[
    "truncated file",
    "unknown format version",
    "malformed certificate",
    "changed statement",
    "wrong value",
    "wrong derived quantity",
    "wrong step",
    "wrong lemma",
    "past a limit",
]


class Rejected(Exception):
    """A certificate does not show what it says."""

    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(f"{fault}: {detail}")
        self.fault = fault
        self.detail = detail


class Digests(msgspec.Struct, frozen=True):
    """They tell which part of a file was edited. They are no signature, and prove nothing."""

    statement: str
    values: str


class Certificate(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    claim: str
    source: str = ""
    shows: Shows
    statement: str
    values: dict[str, Any]
    quantities: dict[str, Any]
    left_to_verify: tuple[str, ...] = ()
    definitions: tuple[str, ...]
    sha256: Digests | None = None


def digests(certificate: Certificate) -> Digests:
    parts = [*certificate.definitions, certificate.statement], certificate.values
    texts = (json.dumps(part, sort_keys=True, separators=(",", ":")) for part in parts)
    return Digests(*(hashlib.sha256(text.encode()).hexdigest() for text in texts))


def fields_of(content: bytes | str) -> dict[str, Any]:
    """The JSON object of a certificate in any format."""
    if isinstance(content, str):
        content = content.encode(errors="replace")
    if len(content) > MOST_BYTES:
        raise Rejected("malformed certificate", "a certificate may have at most 50 MB")
    try:
        fields = msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if "truncated" in str(error):
            raise Rejected("truncated file", "the JSON stops early; write it again") from error
        raise Rejected("malformed certificate", f"this is not JSON in UTF-8 ({error})") from error
    if not isinstance(fields, dict) or "format" not in fields:
        raise Rejected("malformed certificate", 'expected a JSON object with the key "format"')
    return fields


def loads(content: bytes | str) -> Certificate:
    return certificate_from(fields_of(content))


def certificate_from(fields: dict[str, Any]) -> Certificate:
    """The version is read first, since it says what the rest means."""
    if type(version := fields["format"]) is not int or version != FORMAT:
        raise Rejected(
            "unknown format version",
            f"the file has format {version!r:.40}, and this release reads format {FORMAT} "
            "for an instance and format 2 for a proof",
        )
    try:
        return msgspec.convert(fields, Certificate)
    except msgspec.ValidationError as error:
        raise Rejected("malformed certificate", str(error)) from error


def dumps(certificate: Certificate) -> str:
    """The text of a file, in which a table has a row to a line."""
    return _laid_out(as_json(certificate), "") + "\n"


def as_json(certificate: Certificate) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(certificate), type=dict[str, Any])


def _flat(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _laid_out(value: object, indent: str) -> str:
    flat, inner = _flat(value), indent + "  "
    if isinstance(value, dict) and value:
        lines = (f"{inner}{_flat(key)}: {_laid_out(v, inner)}" for key, v in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and len(flat) > _LINE - len(inner):
        is_row = all(isinstance(entry, str) and "\n" not in entry for entry in value)
        if not is_row:
            return "[\n" + ",\n".join(inner + _laid_out(v, inner) for v in value) + f"\n{indent}]"
    return flat
