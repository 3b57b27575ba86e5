"""An instance with random variables or vectors is certified in its finite model."""

import pytest
from msgspec.structs import replace

from certificates.instances.checker import check
from certificates.instances.format import Rejected
from certificates.instances.values import decode
from certificates.instances.writer import write
from certificates.language.models import finite_form
from certificates.reading.files import read_text

VARIANCE = """(X: RandomVariable, Y: RandomVariable):
    total = Var(X + Y)
    show(total == Var(X) + Var(Y))"""
LENGTH = """(u: Vector, v: Vector):
    total = u + v
    show(norm(total) >= norm(u))"""


@pytest.mark.parametrize(
    ("text", "values", "total", "change"),
    [
        (
            VARIANCE,
            {"probabilities": ["1/2", "1/2"], "X": ["0", "1"], "Y": ["1", "0"]},
            "0",
            {"probabilities": ["1/2", "1/3"]},
        ),
        (
            LENGTH,
            {"dimension": "2", "u": ["1", "1"], "v": ["-1", "0"]},
            ["0", "1"],
            {"v": ["1", "0"]},
        ),
    ],
)
def test_a_counterexample_is_checked_and_its_neighbour_is_rejected(text, values, total, change):
    statement = read_text("draft", f"@refuted\ndef false{text}").claims[0].statement
    instance = {p.name: decode(values[p.name], p.sort) for p in finite_form(statement).parameters}
    made = write("false", statement, instance, "counterexample")
    assert (made.values, made.quantities["total"]) == (values, total)
    assert check(made).left_to_verify == ()
    with pytest.raises(Rejected, match="wrong value"):
        check(replace(made, values=values | change, quantities={}, sha256=None))
