"""Values survive the trip through JSON, and a recorded quantity is checked against the truth."""

import pytest

from certificates.errors import InputError
from certificates.instances.values import agrees, decode, encode, evaluate_all, measure, quantities
from certificates.language.evaluator import evaluate
from certificates.language.sorts import (
    BOOL,
    INT,
    REAL,
    SEQUENCE,
    FunctionSort,
    RecordSort,
    TableSort,
)
from certificates.reading.files import read_text

MATRIX = TableSort(REAL, 2)
POINT = RecordSort("Point", (("x", REAL), ("labels", TableSort(INT, 1))))


@pytest.mark.parametrize(
    ("written", "sort"),
    [
        ("-3/2", REAL),
        ("4", INT),
        ("sqrt(2)", REAL),
        ("True", BOOL),
        (["1", "0", "pi"], SEQUENCE),
        ([["1/3", "log(2)"], ["0", "-1"]], MATRIX),
        ([], MATRIX),
        ([[], []], MATRIX),
        ({"x": "exp(1)", "labels": ["0", "2"]}, POINT),
        ("lambda i: i/3", FunctionSort((INT,), REAL)),
    ],
)
def test_encoding_undoes_decoding(written, sort):
    assert encode(decode(written, sort)) == written


def test_a_rational_formula_is_written_out():
    assert encode(decode("sqrt(9/4) + 0.25", REAL)) == "7/4"
    assert encode(decode("[[i/2 for j in range(1)] for i in range(2)]", MATRIX)) == [["0"], ["1/2"]]


def test_a_table_with_no_rows_keeps_its_width():
    table = decode("[[1 for j in range(3)] for i in range(0)]", MATRIX)
    assert evaluate(decode(encode(table), MATRIX)).shape == (0, 3)


@pytest.mark.parametrize(
    ("written", "sort"),
    [
        (1.5, REAL),
        ("3/2", INT),
        ("x", REAL),
        ("", REAL),
        ("open('file')", REAL),
        ([["1"], ["1", "2"]], MATRIX),
        (["1"], MATRIX),
        ({"x": "1"}, POINT),
    ],
)
def test_a_value_of_another_type_is_refused(written, sort):
    with pytest.raises(InputError):
        decode(written, sort)


def test_quantities_are_exact_or_enclosed_or_left_out():
    text = (
        "@claim\ndef c(x: Real) -> None:\n  a = x/3\n  b = sqrt(x)\n  d = 1/(x - 2)\n  show(a > 0)"
    )
    statement = read_text("test", text).claims[0].statement
    found = quantities(statement, {"x": decode("2", REAL)})
    assert found == {"a": "2/3", "b": "1.41421356237310 +/- 1e-14"}


def value_of(formula):
    (value,) = evaluate_all([decode(formula, REAL)], {}).values()
    return value


@pytest.mark.parametrize("formula", ["exp(-200)", "-exp(200)", "sqrt(2)*sqrt(2) - 2", "log(3)"])
def test_an_enclosure_holds_its_number_and_no_neighbour(formula):
    written = measure(decode(formula, REAL), {})
    assert agrees(written, value_of(formula))
    assert not agrees(written, value_of(f"({formula})*1.000001 + 1e-13"))


def test_a_rounded_number_is_not_the_exact_one():
    assert not agrees("14142135623731/10000000000000", value_of("sqrt(2)"))
