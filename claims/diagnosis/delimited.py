"""The records of a CSV or TSV file, and where its table starts."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from certificates.errors import InputError
from claims.diagnosis.columns import Layout, recognise

_SEPARATORS = ",\t;|"
_RECORDS_ABOVE_HEADER = 50


def find_header(path: Path, chosen: Layout) -> tuple[int, str, list[str]]:
    """The header's last line, the separator, and the header.

    The header is the first record with a layout's columns or, for the error, the first widest one.
    """
    starts = []
    for separator in _SEPARATORS:
        with _opened(path) as file:
            reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
            top = islice(reader, _RECORDS_ABOVE_HEADER)
            starts += [(reader.line_num, separator, row) for row in top if "".join(row).strip()]
    if not starts:
        raise InputError("the file is empty")
    known = [start for start in starts if recognise(start[2], chosen)]
    return (
        min(known, key=lambda s: s[0]) if known else min(starts, key=lambda s: (-len(s[2]), s[0]))
    )


def is_plain(path: Path) -> bool:
    """Whether it has short lines, and none of the quotes and line ends that parsers differ on."""
    with _opened(path) as file:
        chunks = iter(lambda: file.read(2**17), "")
        is_odd = any('"' in chunk or "\n" not in chunk for chunk in chunks)
        return not is_odd and file.newlines in ("\n", "\r\n")


def records(path: Path, separator: str, skip: int) -> Iterator[tuple[int, list[str]]]:
    """Each record below the first `skip` lines: its last line, and its cells."""
    with _opened(path) as file:
        text, done = "", 0
        lines = (text := line for line in islice(file, skip, None))
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        while True:
            try:
                cells = next(reader, None)
            except csv.Error:
                cells = _as_typed(text, separator) if reader.line_num == done + 1 else None
                if cells is None:
                    raise InputError(
                        f"line {skip + done + 1}: a double quote opens a value that is not closed "
                        "properly; inside a quoted value, write a double quote twice"
                    ) from None
            if cells is None:
                return
            done = reader.line_num
            if cells:
                yield skip + done, cells


def _as_typed(line: str, separator: str) -> list[str] | None:
    """A line such as `"GPT" 4,"a, b"`. Quotes that do not span a whole cell belong to its text."""
    cell = rf' *"((?:[^"]|"")*+)" *[{separator}]|([^{separator}]*)[{separator}]'
    cells = re.findall(cell, line.rstrip("\r\n") + separator)
    if any(bare.count('"') % 2 and bare.lstrip().startswith('"') for _, bare in cells):
        return None
    return [bare or quoted.replace('""', '"') for quoted, bare in cells]


@contextmanager
def _opened(path: Path) -> Iterator[TextIO]:
    # A cell may hold a whole conversation, which is beyond the csv module's usual limit.
    limit = csv.field_size_limit(2**31 - 1)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    finally:
        csv.field_size_limit(limit)
