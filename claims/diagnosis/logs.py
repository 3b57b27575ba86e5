"""From a table of text to numbered answers. Nothing is guessed, and nothing is dropped silently."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import duckdb
import numpy as np

from certificates.errors import InputError
from claims.diagnosis.columns import Layout, check_choice, key, resolve
from claims.diagnosis.tables import Database, Table, open_table
from claims.diagnosis.winners import COUNT_RULE, OUTCOME_CELLS, amounts, first_row, is_count
from solvers.graphs.graph import Answers

_LIKE_A_TIE = ("tie", "ties", "tied", "istie", "winnertie", "draw", "isdraw")
_LIKE_A_COUNT = ("count", "n", "counts", "weight", "weights", "freq", "frequency")
_SPLIT = (
    "A preference between 1 and 2 is split: 1.25 is three quarters of a win for the first option. "
    "Such answers vary less than whole ones, so errors and p-values are on the safe side."
)

_OFFLINE: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "temp_directory": "",
}
_MACROS = r"""
CREATE MACRO tidy(cell) AS
    nullif(trim(regexp_replace(nfc_normalize(cell), '\p{Zs}', ' ', 'g'), E' \t\r\n'), '');
CREATE MACRO word(cell) AS regexp_replace(lower(cell), '[\s_-]', '', 'g');
CREATE MACRO side_named(name, one, other) AS CASE
    WHEN name = one THEN 1 WHEN name = other THEN -1
    WHEN lower(one) = lower(other) THEN NULL
    WHEN lower(name) = lower(one) THEN 1 WHEN lower(name) = lower(other) THEN -1 END;
"""


@dataclass(frozen=True)
class Log:
    source: str | None  # the file's name
    layout: Layout
    names: list[str]
    answers: Answers
    left_out: dict[str, int]  # by reason
    notes: tuple[str, ...]


def read_log(source: object, chosen: Layout) -> Log:
    check_choice(chosen)
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    try:
        with ExitStack() as scratch, duckdb.connect(config=_OFFLINE) as database:
            # In Jupyter without ipywidgets the bar is already off, and the setting is refused.
            with suppress(duckdb.InvalidInputException):
                database.execute("SET enable_progress_bar = false")
            database.execute(_MACROS)
            return _read(database, open_table(database, source, chosen, scratch), chosen, path)
    except UnicodeError:
        problem = "it is not UTF-8 text: save it as UTF-8"
    except RuntimeError as error:
        # This is how duckdb reports Ctrl-C.
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise
    except duckdb.Error as error:
        problem = "it cannot be read. " + " ".join(str(error).split("\n\n")[0].split())[:400]
    except OSError as error:
        problem = f"it cannot be read: {error.strerror}"
    except InputError as error:
        problem = str(error)
    raise InputError(problem if path is None else f"{path}: {problem}")


def _read(database: Database, table: Table, chosen: Layout, path: str | None) -> Log:
    layout = resolve(table.header, chosen)
    _load(database, table, layout)
    _check_cells(database, table, layout)
    database.execute(
        f"""CREATE TABLE counted AS SELECT * REPLACE (answers * list_sum(amounts) AS answers),
            answers AS multiple FROM (SELECT *, ({amounts(database, table, layout)})::DOUBLE[]
            AS amounts FROM filled)"""
    )
    itself, uncounted, blank, rows, split = database.execute(
        """SELECT sum(answers) FILTER (one = other), sum(repeats) FILTER (answers = 0),
            (SELECT sum(repeats) FROM cells WHERE blank), count(*),
            bool_or(amounts[1] % 1 > 0) FROM counted"""
    ).fetchall()[0]
    reasons = {
        "answers that compare an option with itself": itself,
        "rows with a count of 0": uncounted,
        "rows with no option and no outcome": blank,
    }
    left_out = {reason: int(number) for reason, number in reasons.items() if number}
    if not rows:
        raise InputError("it has a header but no rows")
    names, answers = _numbered(database, layout)
    if not names:
        raise InputError(f"nothing is left to diagnose: it has only {' and '.join(left_out)}")
    if answers.group is not None and not answers.group.any():
        raise InputError(
            f"--cluster needs two groups or more, and {layout.cluster!r} has one value"
        )
    notes = (*_unread(table.header, layout), *([_SPLIT] if split else []))
    return Log(path and Path(path).name, layout, names, answers, left_out, notes)


def _unread(header: list[str], layout: Layout) -> Iterator[str]:
    """A note on each column that looks as if it changes the answers."""
    for column in (column for column in header if column not in layout.columns):
        unread = f"The column {column!r} was not read."
        if key(column) in _LIKE_A_COUNT and not (layout.count or layout.wins):
            yield f"{unread} If it says how many answers a row stands for, name it with --count."
        if key(column) in _LIKE_A_TIE and layout.outcome == [layout.left_won]:
            yield f"{unread} A tie counts as one only where {layout.left_won!r} is 0.5 or tie."


def _load(database: Database, table: Table, layout: Layout) -> None:
    """Equal rows are merged first, so that all later work is on distinct rows only."""
    roles = {
        "one": table.field(layout.left or layout.winner),
        "other": table.field(layout.right or layout.loser),
        **{
            cell: table.field(column) for cell, column in zip_longest(OUTCOME_CELLS, layout.outcome)
        },
        "times": table.field(layout.count),
        "shown": table.field(layout.first),
        "grouped": table.field(layout.cluster),
        "surplus": table.surplus,
    }
    raw = ", ".join(f"CAST({field} AS VARCHAR) AS {role}" for role, field in roles.items())
    tidied = ", ".join(f"tidy({role}) AS {role}" for role in roles)
    database.execute(
        f"""CREATE TABLE cells AS
        WITH raw AS (SELECT {raw}, {table.empty} AS empty FROM {table.source}),
            numbered AS (SELECT *, row_number() OVER () AS place FROM raw),
            merged AS (
                SELECT {", ".join(roles)}, min(place) AS place, count(*) AS repeats
                FROM numbered WHERE NOT empty GROUP BY ALL),
            tidied AS (SELECT {tidied}, place, repeats FROM merged)
        SELECT *, coalesce(one, other, {", ".join(OUTCOME_CELLS)}, times, surplus) IS NULL AS blank
        FROM tidied""",
        table.parameters,
    )
    each = "TRY_CAST(times AS DOUBLE)" if layout.count else "1.0::DOUBLE"
    database.execute(
        f"CREATE VIEW filled AS SELECT *, {each} * repeats AS answers FROM cells WHERE NOT blank"
    )


def _check_cells(database: Database, table: Table, layout: Layout) -> None:
    unnamed = "an option's name must not be empty"
    faults = [
        (layout.left or layout.winner, "one", "one IS NULL", unnamed),
        (layout.right or layout.loser, "other", "other IS NULL", unnamed),
        (layout.count, "times", f"{is_count('times')} IS NOT TRUE", COUNT_RULE),
        (layout.cluster, "grouped", "grouped IS NULL", "with --cluster every row needs a group"),
        (
            layout.first,
            "shown",
            "shown IS NOT NULL AND side_named(shown, one, other) IS NULL",
            "the option shown first is one of the row's two, or empty if it is not known",
        ),
    ]
    if found := first_row(database, "surplus IS NOT NULL", "surplus"):
        raise InputError(
            f"{table.place(found[0])}: {found[1]!r} lies beyond the last column; "
            "put a value that holds the separator in double quotes"
        )
    for column, value, condition, rule in faults:
        if column is not None and (found := first_row(database, condition, value)):
            raise InputError(f"{table.place(found[0])}: {column} is {found[1]!r}; {rule}")


def _numbered(database: Database, layout: Layout) -> tuple[list[str], Answers]:
    """Options and groups are numbered in sorted order, so the order of rows changes nothing."""
    database.execute(
        """CREATE VIEW kept AS FROM counted WHERE one != other AND answers > 0;
        CREATE TABLE options AS SELECT name, row_number() OVER (ORDER BY name) - 1 AS number
        FROM (SELECT one AS name FROM kept UNION SELECT other FROM kept)"""
    )
    names = [
        name for (name,) in database.execute("SELECT name FROM options ORDER BY number").fetchall()
    ]
    group = "dense_rank() OVER (ORDER BY grouped) - 1" if layout.cluster else "0"
    # Merged and sorted, since a sum of floats depends on the order and a join has none.
    columns = database.execute(
        f"""SELECT i, j, result, sum(answers), lead, cluster FROM (
                SELECT a.number AS i, b.number AS j, unnest([1, -1, 0])::BIGINT AS result,
                    unnest(amounts) * multiple AS answers,
                    coalesce(side_named(shown, one, other), 0)::BIGINT AS lead, {group} AS cluster
                FROM kept JOIN options a ON a.name = one JOIN options b ON b.name = other)
            WHERE answers > 0 GROUP BY ALL ORDER BY ALL"""
    ).fetchnumpy()
    left, right, result, count, first, groups = map(np.asarray, columns.values())
    return names, Answers(
        len(names), left, right, result, count, first, groups if layout.cluster else None
    )
