"""From a table of text to numbered answers. Nothing is guessed, and nothing is dropped silently."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np

from certificates.errors import InputError
from claims.diagnosis.columns import Layout, check_choice, key, resolve
from claims.diagnosis.tables import Database, Table, open_table
from solvers.graphs.graph import Answers

_USUAL = (("left", "right"), ("model_a", "model_b"))
_MOST_ANSWERS_A_ROW = 10**9
_LIKE_A_TIE = ("tie", "ties", "tied", "istie", "winnertie", "draw", "isdraw")
_LIKE_A_COUNT = ("count", "n", "counts", "weight", "weights", "freq", "frequency")
# A longer label, such as "tie (bothbad)", is no tie if an option has that name.
_TIED = r"""(word(verdict) IN ('tie', 'draw', 'bothbad') OR regexp_matches(verdict, '(?i)^tie\PL')
    AND lower(verdict) NOT IN (SELECT lower(unnest([one, other])) FROM filled))"""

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
    outcome = _outcome(database, table, layout)
    itself, uncounted, blank, rows = database.execute(
        """SELECT sum(answers) FILTER (one = other), sum(repeats) FILTER (answers = 0),
            (SELECT sum(repeats) FROM cells WHERE blank), count(*) FROM filled"""
    ).fetchall()[0]
    reasons = {
        "answers that compare an option with itself": itself,
        "rows with a count of 0": uncounted,
        "rows with no option and no outcome": blank,
    }
    left_out = {reason: int(number) for reason, number in reasons.items() if number}
    if not rows:
        raise InputError("it has a header but no rows")
    names, answers = _numbered(database, layout, outcome)
    if not names:
        raise InputError(f"nothing is left to diagnose: it has only {' and '.join(left_out)}")
    if answers.group is not None and not answers.group.any():
        raise InputError(
            f"--cluster needs two groups or more, and {layout.cluster!r} has one value"
        )
    notes = tuple(_unread(table.header, layout))
    return Log(path and Path(path).name, layout, names, answers, left_out, notes)


def _unread(header: list[str], layout: Layout) -> Iterator[str]:
    """A note on each column that looks as if it changes the answers."""
    for column in (column for column in header if column not in layout.columns):
        unread = f"The column {column!r} was not read."
        if key(column) in _LIKE_A_COUNT and not layout.count:
            yield f"{unread} If it says how many answers a row stands for, name it with --count."
        if key(column) in _LIKE_A_TIE and layout.left_won:
            yield f"{unread} A tie counts as one only where {layout.left_won!r} is 0.5 or tie."


def _load(database: Database, table: Table, layout: Layout) -> None:
    """Equal rows are merged first, so that all later work is on distinct rows only."""
    roles = {
        "one": table.field(layout.left or layout.winner),
        "other": table.field(layout.right or layout.loser),
        "verdict": table.field(layout.winner or layout.left_won),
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
        SELECT *, coalesce(one, other, verdict, times, surplus) IS NULL AS blank FROM tidied""",
        table.parameters,
    )
    each = "TRY_CAST(times AS DOUBLE)" if layout.count else "1.0::DOUBLE"
    database.execute(
        f"CREATE VIEW filled AS SELECT *, {each} AS each, each * repeats AS answers "
        "FROM cells WHERE NOT blank"
    )


def _first_row(database: Database, condition: str, value: str) -> tuple[int, str] | None:
    query = f"SELECT place, coalesce({value}, '') FROM filled WHERE {condition} ORDER BY 1 LIMIT 1"
    row = database.execute(query).fetchone()
    return None if row is None else (row[0], row[1][:80])


def _check_cells(database: Database, table: Table, layout: Layout) -> None:
    unnamed = "an option's name must not be empty"
    # 1.000 is one answer in some countries and a thousand in others.
    whole = (
        rf"each BETWEEN 0 AND {_MOST_ANSWERS_A_ROW} AND each = floor(each) "
        r"AND NOT regexp_full_match(times, '[1-9]\d{0,2}\.000')"
    )
    faults = [
        (layout.left or layout.winner, "one", "one IS NULL", unnamed),
        (layout.right or layout.loser, "other", "other IS NULL", unnamed),
        (
            layout.count,
            "times",
            f"({whole}) IS NOT TRUE",
            f"a count is a whole number from 0 to {_MOST_ANSWERS_A_ROW}, with no separators",
        ),
        (layout.cluster, "grouped", "grouped IS NULL", "with --cluster every row needs a group"),
        (
            layout.first,
            "shown",
            "shown IS NOT NULL AND side_named(shown, one, other) IS NULL",
            "the option shown first is one of the row's two, or empty if it is not known",
        ),
    ]
    if found := _first_row(database, "surplus IS NOT NULL", "surplus"):
        raise InputError(
            f"{table.place(found[0])}: {found[1]!r} lies beyond the last column; "
            "put a value that holds the separator in double quotes"
        )
    for column, value, condition, rule in faults:
        if column is not None and (found := _first_row(database, condition, value)):
            raise InputError(f"{table.place(found[0])}: {column} is {found[1]!r}; {rule}")


def _outcome(database: Database, table: Table, layout: Layout) -> str:
    """SQL that is 1 where the first-named option won, -1 where it lost and 0 for a tie."""
    if layout.loser:
        return "1"
    tie = f"WHEN {_TIED} THEN 0"
    if layout.left_won:
        outcome = f"""CASE {tie} WHEN TRY_CAST(verdict AS DOUBLE) IN (0, 0.5, 1)
            THEN 2 * TRY_CAST(verdict AS DOUBLE) - 1
            WHEN lower(verdict) IN ('true', 'yes') THEN 1
            WHEN lower(verdict) IN ('false', 'no') THEN -1 END"""
        accepted = "1, true or yes; 0, false or no; and 0.5 or tie"
    else:
        lefts, rights = _side_words(database, layout)
        by_name = "side_named(verdict, one, other)"
        by_word = f"""CASE {tie} WHEN word(verdict) IN {_listed(lefts)} THEN 1
            WHEN word(verdict) IN {_listed(rights)} THEN -1 END"""
        outcome = _one_reading(database, table, by_name, by_word, f"CASE {tie} END")
        accepted = f"either option's name; {', '.join(lefts + rights)}; and tie, draw or both_bad"
    if found := _first_row(database, f"({outcome}) IS NULL", "verdict"):
        hint = "; for a column of 0 and 1, use --left-won" if found[1] in ("0", "1") else ""
        raise InputError(
            f"{table.place(found[0])}: {layout.winner or layout.left_won} is {found[1]!r}. "
            f"Accepted are {accepted}{hint}"
        )
    return outcome


def _side_words(database: Database, layout: Layout) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words for each side: the usual ones, and the two columns' own names."""
    own = [(side or "").strip().casefold() for side in (layout.left, layout.right)]
    usual = [side for side in _USUAL if not {*map(key, side)} & {*map(key, own)}]
    # Where an option is called as a column is, that word in a row without the option is a mistake.
    clash = _first_row(
        database, f"word(one) IN {_listed(own)} OR word(other) IN {_listed(own)}", "one"
    )
    if not clash or key(own[0]) in ("left", "modela"):
        usual.insert(0, (own[0], own[1]))
    usual = usual or [("left", "right")]
    return tuple(side[0] for side in usual), tuple(side[1] for side in usual)


def _one_reading(database: Database, table: Table, by_name: str, by_word: str, by_tie: str) -> str:
    """An option may be called left or tie. Then the rest of the log must show what is meant."""
    clash = _first_row(database, f"one != other AND {by_name} != {by_word}", "verdict")
    if clash is None:
        return f"coalesce({by_name}, {by_word})"
    names = f"coalesce({by_name}, {by_tie})"
    fitting = [r for r in (names, by_word) if not _first_row(database, f"({r}) IS NULL", "verdict")]
    tied_too = key(clash[1]) in ("tie", "draw", "bothbad") and _first_row(
        database, f"{by_name} IS NULL AND {by_tie} = 0", "verdict"
    )
    if len(fitting) != 1 or (tied_too and fitting == [names]):
        raise InputError(
            f"{table.place(clash[0])}: the winner {clash[1]!r} is both an option's name and a "
            "word for an outcome, and they disagree; rename the option"
        )
    return fitting[0]


def _listed(words: tuple[str, ...] | list[str]) -> str:
    return "(" + ", ".join("'" + key(word).replace("'", "''") + "'" for word in words) + ")"


def _numbered(database: Database, layout: Layout, outcome: str) -> tuple[list[str], Answers]:
    """Options and groups are numbered in sorted order, so the order of rows changes nothing."""
    database.execute(
        """CREATE VIEW kept AS FROM filled WHERE one != other AND answers > 0;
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
                SELECT a.number AS i, b.number AS j, ({outcome})::BIGINT AS result, answers,
                    coalesce(side_named(shown, one, other), 0)::BIGINT AS lead, {group} AS cluster
                FROM kept JOIN options a ON a.name = one JOIN options b ON b.name = other)
            GROUP BY ALL ORDER BY ALL"""
    ).fetchnumpy()
    left, right, result, count, first, groups = map(np.asarray, columns.values())
    return names, Answers(
        len(names), left, right, result, count, first, groups if layout.cluster else None
    )
