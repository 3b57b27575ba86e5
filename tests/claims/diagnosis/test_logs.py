"""One log in every layout, format and state of tidiness; and logs that must be refused."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest

from certificates.errors import InputError
from claims.diagnosis import diagnose

HEADER = "left,right,winner"
ARENA = "model_a,model_b,winner_model_a,winner_model_b,winner_tie"
CLEAN = f"{HEADER}\ncafé noir,tea,left\ntea,water,left\nwater,café noir,right\ntea,water,tie\n"
ROWS = [line.split(",") for line in CLEAN.splitlines()[1:]]


@pytest.fixture(scope="module")
def clean():
    return diagnose(ROWS)


def figures(result):
    return result.answers, result.ties, dict(result.scores)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n", 2),
        CLEAN.replace("\n", "\r\n").replace("\r\n", "\n", 2),
        CLEAN.replace("\n", "\n\n \n,,\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("left", "LEFT").replace("winner", "Winner "),
        CLEAN.replace("é", "e\u0301", 1),
        CLEAN.replace(" ", "\xa0", 1),
        CLEAN.replace("tea", '"tea"').rstrip(),
        "\ufeff" + CLEAN,
        "Taste test, round 2, all tables, final\n\n" + CLEAN,
        CLEAN.replace("\n", "\r", 2),
        CLEAN.replace(",tea", ',  "tea"  '),
        '\ufeff"a\nnote",' + CLEAN.replace("\n", "\n,"),
        pytest.param(
            CLEAN.replace("winner", "winner,note").replace("tie", "tie," + "é" * 3_000_000),
            id="long",
        ),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("winner", "winner,note").replace("tie", 'tie,"two\nlines ""here"""'),
    ],
)
def test_an_ordinary_file_gives_the_clean_result(saved, clean, text):
    assert diagnose(saved(text)).as_json() == clean.as_json() | {"source": "log.csv"}


@pytest.mark.parametrize(
    ("header", "words", "options"),
    [
        ("model_a,model_b,winner", ("model_a", "model_b", "both_bad"), {}),
        ("Model A,Model B,winner", ("Model A", "model_b", "tie (inconsistent)"), {}),
        ("condition_A,condition_B,is_A_selected", ("1", "0", "0.5"), {}),
        ("home_team,away_team,winner", None, {}),
        ("x,y,pick", ("x", "y", "draw"), {"left": "x", "right": "y", "winner": "pick"}),
        ("x,y,won", ("TRUE", "false", "tie"), {"left": "X", "right": "y", "left_won": "won"}),
        (ARENA, ("1,0,0", "0,1,0", "0,0,1"), {}),
        (ARENA, ("True,False,False", "0.0,1.0,0.0", "0,0,1"), {"left_won": "winner_model_a"}),
        ("home_team,away_team,home_score,away_score", ("10,9", "-1,0.5", "2,2.0"), {}),
        (
            "home,away,home_score,away_score",
            ("1,0", "0,1", "0,0"),
            {"left": "away", "right": "home"},
        ),
        ("x,y,Score A,Score B", ("1,0", "0,1", "0,0"), {"left": "x", "right": "y"}),
        ("player1,player2,wins,losses,ties", ("1,0,0", "0,1,0", "0,0,1"), {}),
        ("generator_1,generator_2,preference", ("1", "2.0", "1.5"), {}),
        ("x,y,z", ("1", "2", "0"), {"left": "x", "right": "y", "preference": "z"}),
        ("left,right,pick", None, {"winner": "pick"}),
    ],
)
def test_every_layout_gives_the_same_scores(diagnosed, clean, header, words, options):
    sides = ["left", "right", "tie"]
    rows = (f"{a},{b},{(words or (a, b, 'tie'))[sides.index(w)]}" for a, b, w in ROWS)
    assert figures(diagnosed(";".join(rows), header, **options)) == figures(clean)


def test_every_format_gives_the_same_scores(saved, tmp_path, clean):
    records = [dict(zip(HEADER.split(","), row, strict=True)) for row in ROWS]
    frame = pd.DataFrame(records)
    parquet = tmp_path / "log.parquet"
    duckdb.from_df(frame).write_parquet(str(parquet))
    lines = saved("\n".join(json.dumps(r | {"turns": [{"a": 1}]}) for r in records), "log.JSONL")
    for source in (parquet, str(lines), frame, frame.astype("category"), records, np.array(ROWS)):
        assert figures(diagnose(source)) == figures(clean)


def test_a_count_stands_for_repeated_rows(diagnosed):
    grouped = diagnosed("p,q,2.0;q,p,1;p,q,1;p,r,0", "winner,loser,count")
    assert figures(grouped) == figures(diagnose([("p", "q")] * 3 + [("q", "p")]))
    assert grouped.left_out == {"rows with a count of 0": 1}


def test_wins_and_losses_are_counts_for_the_pair(diagnosed):
    grouped = diagnosed("p,q,3,1,4;q,p,1,0,1;p,r,0,0,0;p,p,2,1,3", "left,right,wins,losses,count")
    assert figures(grouped) == figures(diagnose([("p", "q")] * 3 + [("q", "p")] * 2))
    assert list(grouped.left_out.values()) == [3, 1]


def test_a_preference_between_1_and_2_is_one_answer_split_in_two(diagnosed):
    split = diagnosed(";".join(["p,q,1.1"] * 10), "generator_1,generator_2,preference")
    assert (split.answers, split.ties) == (10, 0) and "split" in split.notes[0]
    assert split.scores == pytest.approx(diagnose([("p", "q")] * 9 + [("q", "p")]).scores)


def test_a_column_that_looks_like_a_count_is_not_ignored_silently(diagnosed):
    assert "--count" in diagnosed("p,q,7", "winner,loser,n").notes[0]
    assert diagnosed("p,q,7", "winner,loser,n", count="n").answers == 7


def test_names_stay_as_typed(diagnosed, saved):
    names = ["NA", "null", "None", "007", "7", "1.0", "1", "#1", "'x", "2024-01-02", "true", "nan"]
    pairs = list(zip(names, names[1:], strict=False))
    lines = "\n".join(json.dumps({"winner": a, "loser": b}) for a, b in pairs)
    in_csv = diagnosed(";".join(f"{a},{b},{a}" for a, b in pairs))
    for result in (in_csv, diagnose(pairs), diagnose(saved(lines, "log.jsonl"))):
        assert list(result.scores) == names


@pytest.mark.parametrize("separator", ",\t;|")
def test_quotes_inside_a_name_stay(saved, separator):
    names = [
        '"GPT" 4',
        '"GPT" 3',
        '"Heroes" (live)',
        '5" disk',
        'a "b"',
        '"a" "b"',
        f'x{separator}"y"',
    ]
    cells = [*names[:-1], f'  "x{separator}""y"""']
    rows = [("winner", "loser"), *zip(cells, cells[1:], strict=False)]
    assert list(diagnose(saved("\n".join(map(separator.join, rows)))).scores) == names


def test_a_json_key_is_seen_however_late_it_first_appears(saved):
    lines = '{"winner": "p", "loser": "q"}\n' * 3000 + '{"winner": "p", "loser": "q", "count": 9}'
    with pytest.raises(InputError, match="row 1: count is ''"):
        diagnose(saved(lines, "log.jsonl"))


def test_a_column_of_ties_beside_one_of_wins_is_not_ignored_silently(diagnosed):
    result = diagnosed("p,q,0,1", "left,right,won,is_tie", left_won="won")
    assert "'is_tie' was not read" in result.notes[0]


def test_a_log_is_read_where_the_progress_bar_cannot_be_set(monkeypatch):
    execute = duckdb.DuckDBPyConnection.execute

    def as_in_jupyter(database, query, *parameters):
        if "progress_bar" in query:
            raise duckdb.InvalidInputException("required package 'ipywidgets' is missing")
        return execute(database, query, *parameters)

    monkeypatch.setattr(duckdb.DuckDBPyConnection, "execute", as_in_jupyter)
    assert diagnose([("p", "q")]).best == "p"


def test_names_in_two_cases_stay_apart_with_a_note(diagnosed):
    result = diagnosed("Tea,tea,tea")
    assert result.best == "tea" and "'Tea', 'tea'" in result.notes[0]
    assert "nearly the same" in diagnosed("tea,ｔe\u200ba.,tea").notes[0]


def test_an_option_called_like_an_outcome_is_read_as_the_rest_of_the_log_shows(diagnosed):
    assert diagnosed("hat,left,left;hat,sock,hat").best == "left"
    assert diagnosed("hat,left,left;hat,sock,left").best == "hat"
    assert diagnosed("tie,hat,tie;hat,sock,hat").ties == 0
    assert diagnosed("tie,hat,tie;hat,sock,left").ties == 1
    assert diagnosed("Tie Fighter,hat,Tie Fighter;hat,sock,tie").best == "Tie Fighter"


def test_a_path_is_neither_a_pattern_nor_a_column(saved, clean):
    saved(f"{HEADER}\nx,y,x\n", "c0=x/log1.csv")
    assert figures(diagnose(saved(CLEAN, "c0=x/log[1].csv"))) == figures(clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER}\np,q,p\nq,r,z\n", r"row 2 \(line 3\): winner is 'z'. Accepted are .*left.*tie"),
        (f"Title\n{HEADER}\np,q,p\n\nq,r,p\n", r"row 2 \(line 5\): winner is 'p'"),
        (f"{HEADER}\np,q,\n", "row 1 .*winner is ''"),
        (f"{HEADER}\np,q,1\n", "--left-won"),
        (f"{HEADER}\np,q,p\n ,q,q\n", "row 2 .*left is ''"),
        (f"{HEADER}\np,q,p\np\n", "row 2 .*right is ''"),
        (f"{HEADER}\nright,left,left\n", "both an option's name and a word"),
        (f"{ARENA}\np,q,1,0,0\np,q,1,0,1\n", "row 2 .*winner_tie are '1', '0', '1'; exactly one"),
        (f"{ARENA}\np,q,1,0,\n", "exactly one"),
        ("a,b,score_a,score_b\np,q,NA,1\n", "are 'NA', '1'; a score is a number"),
        ("a,b,score_a,score_b\np,q,nan,1\n", "a score is a number"),
        ("a,b,wins,losses\np,q,2,-1\n", "a count is a whole number"),
        ("a,b,preference\np,q,0.5\n", "preference is '0.5'"),
        (f"{HEADER}\n", "no rows"),
        (f"{HEADER}\np,p,p\n", "only answers that compare an option with itself"),
        (f'{HEADER},note\np,q,p,"open\np,q,q,\n', "line 2: a double quote"),
        (f'{HEADER}\n"p, q" 4,r,left\n', "line 2: a double quote"),
        (f"{HEADER}\np,q,tier\n", "winner is 'tier'"),
        (f"{HEADER}\nTie Fighter,q,q\np,q,Tie Fighter\n", "row 2 .*winner is 'Tie Fighter'"),
        (f"{HEADER},Winner\np,q,p,q\n", "two columns are called"),
        ("winner,loser\np,Smith, J\n", "'J' lies beyond the last column"),
        ("x,y,z\np,q,p\n", "columns 'x', 'y', 'z'.*--left"),
        ("", "empty"),
        (CLEAN.encode("latin-1"), "UTF-8"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        *(
            (f"winner,loser,count\np,q,{count}\n", f"row 1 .*count is '{count}'")
            for count in ("-1", "1.5", "1.000", "", "NaN", "inf", "many")
        ),
    ],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(saved, text, message):
    with pytest.raises(InputError, match=f"log.csv: .*{message}"):
        diagnose(saved(text))


@pytest.mark.parametrize(
    ("name", "text"), [("log.jsonl", '{"winner": "p"'), ("log.parquet", CLEAN), ("log.xlsx", "PK")]
)
def test_a_damaged_file_is_refused_in_one_line(saved, name, text):
    with pytest.raises(InputError, match=rf"{name}: [^\n]*read[^\n]*\Z"):
        diagnose(saved(text, name))


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ([], {}, "no rows"),
        (3, {}, "a path, a data frame or pairs"),
        (["pq"], {}, "row 1"),
        ([("p", "q"), ("p", float("nan"))], {}, "row 2: loser is ''"),
        (pd.DataFrame({"winner": ["p", None], "loser": "q"}), {}, "row 2: winner is ''"),
        (ROWS, {"cluster": "worker"}, "no column 'worker'"),
        (ROWS, {"left": "left"}, "give both"),
        (ROWS, {"left": "left", "right": "left"}, "two roles"),
        (ROWS, {"first": "winner"}, "must not name the outcome"),
        ([{"winner": "p", "loser": "q", "g": 1}], {"cluster": "g"}, "two groups or more"),
    ],
)
def test_bad_data_or_columns_are_refused(source, options, message):
    with pytest.raises(InputError, match=message):
        diagnose(source, **options)
