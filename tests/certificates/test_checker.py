"""The checker accepts what is true, and names each way in which a certificate can be wrong."""

import json
from pathlib import Path

import pytest

from certificates.instances.checker import check
from certificates.instances.format import Rejected, as_json, dumps, loads
from certificates.instances.values import decode
from certificates.instances.writer import write
from certificates.reading.files import read_text

FROZEN = Path(__file__).parent / "format_1"
CLAIMS = read_text(
    "test",
    """
@definition
def ratio(k: Real, m: Real) -> Real:
    return k / (2 * (1 + 4 * k**2 / m))

@refuted
def floor_everywhere(k: Real, m: Real) -> None:
    given(k_large=k >= 2, m_positive=m >= 1)
    root = sqrt(k)
    show(ratio(k, m) >= k / 10)

@refuted
def no_root(x: Real) -> None:
    given(is_root=x**2 == 3)
    show(x < 1)

@claim
def has_double(x: Real) -> None:
    y: Real = exists()
    show(y == 2 * x)

@claim
def reciprocal(x: Real) -> None:
    show(x * (1 / x) == 1)
""",
).claims
STATEMENTS = {claim.id: claim.statement for claim in CLAIMS}


def certified(name, shows, **written):
    statement = STATEMENTS[name]
    sorts = {v.name: v.sort for v in (*statement.parameters, *statement.witnesses)}
    values = {n: decode(value, sorts[n]) for n, value in written.items()}
    return as_json(write(name, statement, values, shows))


def checked(fields, original=None):
    return check(loads(json.dumps(fields)), original)


def rejection(fields, original=None):
    with pytest.raises(Rejected) as caught:
        checked(fields, original)
    return caught.value


@pytest.fixture
def good():
    return certified("floor_everywhere", "counterexample", k="2", m="1")


def test_a_counterexample_records_its_quantities_and_both_sides(good):
    root = "1.41421356237310 +/- 1e-14"
    assert good["quantities"] == {"root": root, "ratio(k, m)": "1/17", "k/10": "1/5"}
    assert checked(good, STATEMENTS["floor_everywhere"]).left_to_verify == ()


@pytest.mark.parametrize(
    ("values", "says"),
    [
        ({"k": "2", "m": "4"}, "the conclusion is true"),
        ({"k": "2", "m": "0"}, "m_positive is false"),
        ({"k": "3", "m": "1"}, "but the values give"),
        ({"k": "2", "m": "1/0"}, "in m, 1/0 has no value"),
        ({"k": "2", "m": 1}, "a number is a string"),
        ({"k": "2"}, "exactly: k, m"),
        ({"k": "2", "m": "1", "n": "1"}, "exactly: k, m"),
    ],
)
def test_a_wrong_value_is_rejected(good, values, says):
    found = rejection(good | {"values": values})
    assert found.fault == "wrong value" and says in found.detail


@pytest.mark.parametrize(
    "quantities",
    [{"k/10": "1/6"}, {"root": "1.4143 +/- 1e-5"}, {"root": "7/5"}, {"x": "1"}, {"k": ["2"]}],
)
def test_a_wrong_derived_quantity_is_rejected(good, quantities):
    assert rejection(good | {"quantities": quantities}).fault == "wrong derived quantity"


def test_the_digests_are_not_what_makes_the_check(good):
    del good["sha256"]
    assert checked(good).left_to_verify == ()
    assert rejection(good | {"values": {"k": "2", "m": "4"}}).fault == "wrong value"
    assert rejection(good | {"shows": "example"}).fault == "wrong value"


@pytest.mark.parametrize(("old", "new"), [("k/10)", "k/9)"), ("4*k", "5*k"), ("k >= 2", "k >= 1")])
def test_a_changed_statement_or_definition_is_rejected(good, old, new):
    changed = json.loads(json.dumps(good | {"quantities": {}}).replace(old, new))
    assert rejection(changed).fault == "changed statement"
    del changed["sha256"]
    assert checked(changed).left_to_verify == ()
    assert "the ledger's" in rejection(changed, STATEMENTS["floor_everywhere"]).detail


def test_the_statement_must_be_the_named_claims(good):
    assert rejection(good | {"claim": "other"}).fault == "changed statement"


@pytest.mark.parametrize("version", [2, 0, "1", True, 1.0, None])
def test_an_unknown_version_is_rejected_before_anything_else(version):
    assert rejection({"format": version}).fault == "unknown format version"


def test_a_file_cut_anywhere_is_called_truncated(good):
    text = dumps(loads(json.dumps(good | {"source": "ε"}))).rstrip().encode()
    for end in range(len(text)):
        with pytest.raises(Rejected, match="truncated file"):
            loads(text[:end])


@pytest.mark.parametrize("content", [b"[]", b"k = 2", b"\xff\xfe{}", b'{"format": 1}'])
def test_other_files_are_called_malformed(content):
    with pytest.raises(Rejected, match="malformed certificate"):
        loads(content)


def test_a_certificate_is_read_and_never_run(good, tmp_path):
    del good["sha256"]
    call = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for change in (
        {"definitions": [call]},
        {"statement": good["statement"] + f"\n    {call}"},
        {"values": {"k": call, "m": "1"}},
        {"quantities": {call: "1"}},
    ):
        rejection(good | change)
    assert not list(tmp_path.iterdir())


def test_a_name_cannot_be_defined_twice(good):
    del good["sha256"]
    assert "a name of its own" in rejection(good | {"definitions": good["definitions"] * 2}).detail


def test_one_definitions_parameter_may_be_anothers_name(good):
    del good["sha256"]
    clash = "@definition\ndef k(x: Real) -> Real:\n    return x"
    assert checked(good | {"definitions": [clash, *good["definitions"]]}).left_to_verify == ()


def test_an_equality_at_an_irrational_point_is_left_to_verify():
    partial = certified("no_root", "counterexample", x="sqrt(3)")
    assert checked(partial).left_to_verify == ("is_root",)
    del partial["left_to_verify"]
    assert "is_root cannot be decided" in rejection(partial).detail


def test_listing_a_part_as_left_does_not_excuse_it(good):
    excused = good | {"values": {"k": "2", "m": "4"}, "left_to_verify": ["the conclusion"]}
    assert "the conclusion is true" in rejection(excused).detail


def test_a_poor_witness_is_no_counterexample():
    example = certified("has_double", "example", x="1", y="2")
    del example["sha256"]
    poor = example | {"values": {"x": "1", "y": "3"}}
    assert rejection(poor).fault == "wrong value"
    assert rejection(poor | {"shows": "counterexample"}).fault == "wrong value"


def test_a_point_with_no_value_shows_only_that():
    point = certified("reciprocal", "undefined", x="0")
    assert "has no value" in rejection(point | {"shows": "counterexample"}).detail
    assert rejection(point | {"values": {"x": "1"}}).fault == "wrong value"


@pytest.mark.parametrize(
    ("name", "left"),
    [("counterexample", ()), ("records", ()), ("functions", ()), ("partial", ("is_root",))],
)
def test_files_once_written_in_format_1_still_check(name, left):
    """These files are never regenerated."""
    assert check(loads((FROZEN / f"{name}.json").read_bytes())).left_to_verify == left
