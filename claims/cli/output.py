"""Writing to the terminal: one JSON object, or text in which a user's words stay inert."""

import codecs
import json
import re
import sys

# Control characters start escape sequences, and bidirectional marks reorder what is displayed.
_ACTIVE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

_SYMBOLS = "≤ ≥ ≠ · ² ³ ∈ ℝ ℤ → × Σ Π ⌊ ⌋ ⌈ ⌉ −".split()
_IN_ASCII = "<= >= != * ^2 ^3 in R Z -> x Sum Prod floor( ) ceil( ) -".split()
SPELT_OUT = "claims.spelt_out"
"""The handler for what a terminal's encoding lacks: it writes <= for ≤, and escapes the rest."""


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    spellings = dict(zip(_SYMBOLS, _IN_ASCII, strict=True)) | {"√": "sqrt "}
    lacking = error.object[error.start : error.end]
    return "".join(spellings.get(c, ascii(c)[1:-1]) for c in lacking), error.end


codecs.register_error(SPELT_OUT, _spelt_out)


def inert(text: str) -> str:
    """The text, with every control character but the line break spelled out."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "") -> None:
    """Print plain text on standard output. Nothing in it is read as markup."""
    print(inert(text))


def complain(message: str) -> None:
    """Print an error on standard error."""
    print(f"error: {inert(message)}", file=sys.stderr)


def emit_json(content: dict[str, object]) -> None:
    """Print one JSON object, in ASCII so that it is the same under every encoding."""
    print(json.dumps(content, indent=2, allow_nan=False))
