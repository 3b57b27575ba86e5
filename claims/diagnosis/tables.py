"""Files, data frames and lists of pairs, each opened as a duckdb table of text."""

import csv
import glob
import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from certificates.errors import InputError
from claims.diagnosis.columns import Layout
from claims.diagnosis.delimited import find_header, is_plain, records

Database = duckdb.DuckDBPyConnection


@dataclass(frozen=True)
class Table:
    header: list[str]
    fields: list[str]  # the SQL expression of each column
    source: str  # what follows FROM
    parameters: dict[str, object]
    place: Callable[[int], str] = "row {}".format
    surplus: str = "NULL"  # a value beyond the header's last column
    empty: str = "false"  # the row is only a gap in the file's layout

    def field(self, column: str | None) -> str:
        return "NULL" if column is None else self.fields[self.header.index(column)]


def open_table(database: Database, source: object, chosen: Layout, scratch: ExitStack) -> Table:
    """The table can be read until `scratch` is closed."""
    if isinstance(source, str | os.PathLike):
        return _file(database, Path(source), chosen, scratch)
    if hasattr(source, "columns"):
        database.register("frame", source)
        return _typed(database, "frame", {})
    if hasattr(source, "tolist"):
        source = source.tolist()
    if isinstance(source, Iterable) and not isinstance(source, Mapping | bytes):
        return _rows(list(source))
    raise InputError(f"a log is a path, a data frame or pairs, not {type(source).__name__}")


def _file(database: Database, path: Path, chosen: Layout, scratch: ExitStack) -> Table:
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
    return _delimited(path, chosen, scratch)


def _typed(database: Database, source: str, parameters: dict[str, object]) -> Table:
    header = [row[0] for row in database.execute(f"DESCRIBE FROM {source}", parameters).fetchall()]
    return Table(header, [f"#{k + 1}" for k in range(len(header))], source, parameters)


def _json(database: Database, parameters: dict[str, object]) -> Table:
    source = "read_json_objects($path, format = 'auto', hive_partitioning = false)"
    query = f"SELECT json_keys(json) FROM {source} GROUP BY ALL ORDER BY ALL"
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
    text = [[_text(value) for value in row] for row in rows]
    source = """(SELECT unnest(from_json($rows, '[["VARCHAR"]]')) AS cells)"""
    fields = [f"cells[{k + 1}]" for k in range(len(header))]
    return Table(header, fields, source, {"rows": json.dumps(text)})


def _text(value: object) -> str | None:
    """None, and the NaN, NA and NaT of numpy and pandas, are missing. The strings are names."""
    if isinstance(value, str):
        return value
    return None if str(value) in ("None", "nan", "<NA>", "NaT") else str(value)


def _delimited(path: Path, chosen: Layout, scratch: ExitStack) -> Table:
    """Nothing is left to duckdb's sniffer, which may take # for a comment or skip ragged rows."""
    above, separator, header = find_header(path, chosen)
    read, skip, longest = path.absolute(), above, 2**19
    if not is_plain(path):
        # duckdb drops text after a closing quote, so it gets a copy that is quoted by the rules.
        read, skip = Path(scratch.enter_context(TemporaryDirectory()), "log.csv"), 0
        with read.open("w", encoding="utf-8", newline="") as copy:
            write = csv.writer(copy, delimiter=separator, quoting=csv.QUOTE_ALL).writerow
            for _, cells in records(path, separator, above):
                longest = max(longest, write(cells))
    fields = [f"c{k}" for k in range(len(header) + 1)]
    source = (
        "read_csv($path, columns = $columns, sep = $separator, skip = $skip, header = false, "
        "auto_detect = false, quote = '\"', escape = '\"', null_padding = true, parallel = false, "
        "strict_mode = false, hive_partitioning = false, max_line_size = $bytes)"
    )
    parameters: dict[str, object] = {
        "path": glob.escape(str(read)),
        "columns": dict.fromkeys(fields, "VARCHAR"),
        "separator": separator,
        "skip": skip,
        "bytes": 4 * longest,
    }

    def place(row: int) -> str:
        found = next(islice(records(path, separator, above), row - 1, None), None)
        return f"row {row}" + (f" (line {found[0]})" if found else "")

    empty = " AND ".join(f"regexp_full_match(coalesce({f}, ''), '[\\s\\p{{Zs}}]*')" for f in fields)
    return Table(header, fields[:-1], source, parameters, place, fields[-1], f"({empty})")
