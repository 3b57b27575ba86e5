"""Writing to the terminal: one JSON object, or text in which a user's words stay inert."""

import json
import re
import sys

# Control characters start escape sequences, and bidirectional marks reorder what is displayed.
_ACTIVE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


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
