"""Files, data frames and lists of pairs, each opened as a duckdb table of text."""

import csv
import glob
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb

from certificates.errors import InputError
from claims.diagnosis.layout import Layout, recognise

_SEPARATORS = ",\t;|"
_LINES_ABOVE_HEADER = 50


@dataclass(frozen=True)
class Table:
    header: list[str]
    fields: list[str]  # the SQL expression of each column
    source: str  # what follows FROM
    parameters: dict[str, object]
    place: Callable[[int], str] = "row {}".format
    surplus: str = "NULL"  # a value beyond the header's last column

    def field(self, column: str | None) -> str:
        return "NULL" if column is None else self.fields[self.header.index(column)]


def open_table(database: duckdb.DuckDBPyConnection, source: object, chosen: Layout) -> Table:
    if isinstance(source, str | os.PathLike):
        return _file(database, Path(source), chosen)
    if hasattr(source, "columns"):
        database.register("frame", source)
        return _typed(database, "frame", {})
    if hasattr(source, "tolist"):
        source = source.tolist()
    if isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        return _rows(list(source))
    raise InputError(f"a log is a path, a data frame or pairs, not {type(source).__name__}")


def _file(database: duckdb.DuckDBPyConnection, path: Path, chosen: Layout) -> Table:
    if not path.is_file():
        raise InputError("this is not a regular file" if path.exists() else "there is no such file")
    # duckdb would read a name as a pattern, and a folder called winner=a as a column.
    parameters: dict[str, object] = {"path": glob.escape(str(path.absolute()))}
    match path.suffix.lower():
        case ".parquet" | ".pq":
            return _typed(database, "read_parquet($path, hive_partitioning = false)", parameters)
        case ".jsonl" | ".ndjson" | ".json":
            return _json(database, parameters)
        case ".xlsx" | ".xls" | ".ods" | ".gz" | ".zip":
            raise InputError("this format is not read: save it as CSV, TSV, JSON Lines or Parquet")
    return _delimited(path, chosen, parameters)


def _typed(
    database: duckdb.DuckDBPyConnection, source: str, parameters: dict[str, object]
) -> Table:
    header = [row[0] for row in database.execute(f"DESCRIBE FROM {source}", parameters).fetchall()]
    return Table(header, [f"#{k + 1}" for k in range(len(header))], source, parameters)


def _json(database: duckdb.DuckDBPyConnection, parameters: dict[str, object]) -> Table:
    source = "read_json_objects($path, format = 'auto', hive_partitioning = false)"
    query = f"SELECT json_keys(json) FROM {source} LIMIT 1000"
    records = database.execute(query, parameters).fetchall()
    header = list(dict.fromkeys(name for (names,) in records for name in names or ()))
    if not header:
        raise InputError("it has no rows: one JSON object a line was expected")
    pointers = (name.replace("~", "~0").replace("/", "~1").replace("'", "''") for name in header)
    return Table(header, [f"json ->> '/{pointer}'" for pointer in pointers], source, parameters)


def _rows(rows: list[Any]) -> Table:
    """(winner, loser) pairs, (left, right, winner) triples, or mappings from column to value."""
    if not rows:
        raise InputError("the log has no rows")
    if all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(name for row in rows for name in row))
        header, rows = list(map(str, names)), [list(map(row.get, names)) for row in rows]
    else:
        rows = [row.tolist() if hasattr(row, "tolist") else row for row in rows]
        triples = isinstance(rows[0], tuple | list) and len(rows[0]) == 3
        header = ["left", "right", "winner"] if triples else ["winner", "loser"]
    for number, row in enumerate(rows, 1):
        if not isinstance(row, tuple | list) or len(row) != len(header):
            raise InputError(f"row {number}: {row!r} is not ({', '.join(header)})")
    # NaN, the one value unequal to itself, is how numpy and pandas spell a missing name.
    text = [[None if value is None or value != value else str(value) for value in r] for r in rows]
    source = """(SELECT unnest(from_json($rows, '[["VARCHAR"]]')) AS cells)"""
    fields = [f"cells[{k + 1}]" for k in range(len(header))]
    return Table(header, fields, source, {"rows": json.dumps(text)})


def _delimited(path: Path, chosen: Layout, parameters: dict[str, object]) -> Table:
    """Nothing is left to duckdb's sniffer, which may take # for a comment or skip ragged rows."""
    above, separator, header = _find_header(path, chosen)
    fields = [f"c{k}" for k in range(len(header) + 1)]
    source = (
        "read_csv($path, columns = $columns, sep = $separator, skip = $skip, header = false, "
        "auto_detect = false, quote = '\"', escape = '\"', null_padding = true, parallel = false, "
        "strict_mode = false, hive_partitioning = false)"
    )
    parameters = parameters | {
        "columns": dict.fromkeys(fields, "VARCHAR"),
        "separator": separator,
        "skip": above + 1,
    }

    def place(row: int) -> str:
        lines = (
            line for line, cells in islice(_records(path, separator), above + 1, None) if cells
        )
        line = next(islice(lines, row - 1, None), None)
        return f"row {row}" + (f" (line {line})" if line else "")

    return Table(header, fields[:-1], source, parameters, place, surplus=fields[-1])


def _find_header(path: Path, chosen: Layout) -> tuple[int, str, list[str]]:
    """The first line that has a layout's columns; failing that, the first of the widest."""
    starts = [
        (above, separator, cells)
        for separator in _SEPARATORS
        for above, (_, cells) in enumerate(islice(_records(path, separator), _LINES_ABOVE_HEADER))
        if any(cell.strip() for cell in cells)
    ]
    if not starts:
        raise InputError("the file is empty")
    return min(
        starts, key=lambda s: (0, s[0]) if recognise(s[2], chosen) else (1, -len(s[2]), s[0])
    )


def _records(path: Path, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's last line and its cells, up to one that is too long for the csv module."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
        try:
            for cells in reader:
                yield reader.line_num, cells
        except csv.Error:
            return
