"""Where the table starts in a CSV or TSV file, and the damage that would lose rows silently."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from certificates.errors import InputError
from claims.diagnosis.layout import Layout, recognise

_SEPARATORS = ",\t;|"
_LINES_ABOVE_HEADER = 50


def find_header(path: Path, chosen: Layout) -> tuple[int, str, list[str]]:
    """The number of records above the header, the separator, and the header.

    The header is the first record with a layout's columns or, for the error, the first widest one.
    """
    starts = [
        (above, separator, cells)
        for separator in _SEPARATORS
        for above, (_, cells) in enumerate(records(path, separator, _LINES_ABOVE_HEADER))
        if any(cell.strip() for cell in cells)
    ]
    if not starts:
        raise InputError("the file is empty")
    known = [start for start in starts if recognise(start[2], chosen)]
    return (
        min(known, key=lambda s: s[0]) if known else min(starts, key=lambda s: (-len(s[2]), s[0]))
    )


def records(path: Path, separator: str, most: int | None = None) -> Iterator[tuple[int, list[str]]]:
    """Each record's last line, and its cells."""
    with _opened(path) as file:
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
        for cells in islice(reader, most):
            yield reader.line_num, cells


def check_records(path: Path, separator: str) -> None:
    """Refuse a quote that swallows the rows below it, and line ends that duckdb would misread."""
    with _opened(path) as file:
        quotes = sum(chunk.count('"') for chunk in iter(lambda: file.read(2**20), ""))
        if isinstance(file.newlines, tuple) and "\r" in file.newlines:
            raise InputError("it mixes bare carriage returns with other line ends: use one kind")
        file.seek(0)
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
        while quotes:
            start = reader.line_num + 1
            try:
                if next(reader, None) is None:
                    return
            except csv.Error:
                if reader.line_num > start:
                    raise InputError(
                        f"line {start}: a double quote opens a value that is not closed properly; "
                        "inside a quoted value, write a double quote twice"
                    ) from None


@contextmanager
def _opened(path: Path) -> Iterator[TextIO]:
    # A cell may hold a whole conversation, which is beyond the csv module's usual limit.
    limit = csv.field_size_limit(2**31 - 1)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    finally:
        csv.field_size_limit(limit)
