"""Who won in each row of a log, as SQL on the view `filled`, for each way of writing an outcome."""

from certificates.errors import InputError
from claims.diagnosis.columns import Layout, key
from claims.diagnosis.tables import Database, Table

OUTCOME_CELLS = ("verdict", "verdict_2", "verdict_3")
_MOST_ANSWERS_A_ROW = 10**9
COUNT_RULE = f"a count is a whole number from 0 to {_MOST_ANSWERS_A_ROW}, with no separators"
_USUAL = (("left", "right"), ("model_a", "model_b"))
# A longer label, such as "tie (bothbad)", is no tie if an option has that name.
_TIED = r"""(word(verdict) IN ('tie', 'draw', 'bothbad') OR regexp_matches(verdict, '(?i)^tie\PL')
    AND lower(verdict) NOT IN (SELECT lower(unnest([one, other])) FROM filled))"""


def first_row(database: Database, condition: str, value: str) -> tuple[int, str] | None:
    query = f"SELECT place, coalesce({value}, '') FROM filled WHERE {condition} ORDER BY 1 LIMIT 1"
    row = database.execute(query).fetchone()
    return None if row is None else (row[0], row[1][:80])


def is_count(cell: str) -> str:
    # 1.000 is one answer in some countries and a thousand in others.
    return rf"""({_number(cell)} BETWEEN 0 AND {_MOST_ANSWERS_A_ROW} AND {_number(cell)} % 1 = 0
        AND NOT regexp_full_match({cell}, '[1-9]\d{{0,2}}\.000'))"""


def _number(cell: str) -> str:
    return f"TRY_CAST({cell} AS DOUBLE)"


def _by_sign(sign: str) -> str:
    return f"CASE {sign} WHEN 1 THEN [1, 0, 0] WHEN -1 THEN [0, 1, 0] WHEN 0 THEN [0, 0, 1] END"


def amounts(database: Database, table: Table, layout: Layout) -> str:
    """The list of a row's wins, losses and ties, from the side of its first-named option."""
    cells = OUTCOME_CELLS[: len(layout.outcome)]
    one, other, tied = [*map(_number, cells), "0", "0"][:3]
    if layout.wins:
        found = f"CASE WHEN {' AND '.join(map(is_count, cells))} THEN [{one}, {other}, {tied}] END"
        rule = COUNT_RULE
    elif layout.right_won:
        bits = (f"coalesce({_number(c)}, TRY_CAST({c} AS BOOLEAN)::INT)" for c in cells)
        marks = f"[{', '.join([*bits, '0'][:3])}]"
        found = f"CASE WHEN list_sort({marks}) = [0, 0, 1] THEN {marks} END"
        rule = "exactly one of them must be 1, and the rest 0"
    elif layout.left_score:
        found = _by_sign(f"CASE WHEN isfinite({one} - {other}) THEN sign({one} - {other}) END")
        rule = "a score is a number, such as 3 or 7.5"
    elif layout.preference:
        # Multiples of a power of two add up exactly, so the order of rows changes no digit.
        lost = f"round(({one} - 1) * 2**30) / 2**30"
        found = f"""CASE WHEN {one} IN (0, 1.5) OR {_TIED} THEN [0, 0, 1]
            WHEN {one} BETWEEN 1 AND 2 THEN [1 - {lost}, {lost}, 0] END"""
        rule = "a preference is 1 or 2 for the winner, a number between them, or 0 for a tie"
    else:
        return _by_sign(_winner(database, table, layout))
    quoted = ", ".join(f"'''' || coalesce({cell}, '') || ''''" for cell in cells)
    if row := first_row(database, f"({found}) IS NULL", f"concat_ws(', ', {quoted})"):
        told = f"{', '.join(layout.outcome)} {'are' if cells[1:] else 'is'} {row[1]}"
        raise InputError(f"{table.place(row[0])}: {told}; {rule}")
    return found


def _winner(database: Database, table: Table, layout: Layout) -> str:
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
    if found := first_row(database, f"({outcome}) IS NULL", "verdict"):
        advice = "; for a column of 0 and 1, use --left-won, and for one of 1 and 2, --preference"
        hint = advice if found[1] in ("0", "1", "2") else ""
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
    clash = first_row(
        database, f"word(one) IN {_listed(own)} OR word(other) IN {_listed(own)}", "one"
    )
    if not clash or key(own[0]) in ("left", "modela"):
        usual.insert(0, (own[0], own[1]))
    usual = usual or [("left", "right")]
    return tuple(side[0] for side in usual), tuple(side[1] for side in usual)


def _one_reading(database: Database, table: Table, by_name: str, by_word: str, by_tie: str) -> str:
    """An option may be called left or tie. Then the rest of the log must show what is meant."""
    clash = first_row(database, f"one != other AND {by_name} != {by_word}", "verdict")
    if clash is None:
        return f"coalesce({by_name}, {by_word})"
    names = f"coalesce({by_name}, {by_tie})"
    fitting = [r for r in (names, by_word) if not first_row(database, f"({r}) IS NULL", "verdict")]
    tied_too = key(clash[1]) in ("tie", "draw", "bothbad") and first_row(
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
