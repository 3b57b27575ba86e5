"""The stated limits on input."""

import sys

FILE_BYTES = 1_000_000
NESTING = 100
CHAIN = 1_000
"""The depth of a term, in which `a + b + c + ...` counts once for each operator."""
VARIABLES = 1_000
"""The parameters of one function, or the fields of one record and of the records inside it."""
DIGITS = 100_000
BITS = DIGITS * 10 // 3
READING = 20_000
"""How many terms a reader may make to simplify one. Longer work is left to a worker's clock."""
PRODUCTS = 250_000
"""The terms of one product of two polynomials, in the evidence for an arithmetic step."""


def make_room() -> None:
    """Raise Python's own limits on recursion and digits above ours, so that ours speak first."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 12 * CHAIN))
    if 0 < sys.get_int_max_str_digits() < 4 * DIGITS:
        sys.set_int_max_str_digits(4 * DIGITS)
