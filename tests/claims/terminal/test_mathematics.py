import pytest

from certificates.reading.files import read_text
from certificates.reading.typed import read_typed
from claims.catalogue import Catalogue
from claims.cli.output import SPELT_OUT
from claims.commands.showing import vocabulary
from claims.terminal.mathematics import definition_lines, formula, statement_lines


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("x**2 <= x**23 + x**2.5", "x² ≤ x^23 + x^2.5"),
        ("x/2*y != x/(2*y)", "(x/2)·y ≠ x/(2·y)"),
        ("sqrt(x)**2 == sqrt(x + 1)*abs(y)", "(√x)² = √(x + 1)·|y|"),
        ("sum(x*i for i in range(1, n + 1))**2 >= 0", "(Σ_{1 ≤ i ≤ n}(x·i))² ≥ 0"),
        ("sum(i for i in range(n) if i > x) > floor(x)", "Σ_{0 ≤ i < n, i > x}(i) > ⌊x⌋"),
        ("all(i < x for i in range(n) if i > 1)", "for all 0 ≤ i < n: if i > 1, then i < x"),
        ("any(i < x for i in range(n)) or x > 0", "(for some 0 ≤ i < n: i < x) or x > 0"),
        ("not all(i < x for i in range(n))", "not (for all 0 ≤ i < n: i < x)"),
        ("limit(sin(x)/x for x in from_above(0)) == 1", "lim_{x → 0 from above}(sin(x)/x) = 1"),
        ("tends_to((1/x for x in towards(infinity)), 0)", "1/x → 0 as x → ∞"),
        ("eventually(x == O(x**2) for x in towards(infinity))", "x = O(x²) as x → ∞"),
        ("sum(x**i for i in range(n, infinity)) > 0", "Σ_{n ≤ i < ∞}(x^i) > 0"),
        ("integral(lambda t: exp(t), -infinity, x) > 0", "∫_{-∞}^{x}(exp(t)) dt > 0"),
    ],
)
def test_a_formula_is_said_with_one_reading(typed, said):
    assert formula(read_typed(typed, ints=["n"] if "range" in typed else []).conclusion) == said


def test_a_statement_is_said_in_the_order_let_suppose_then_there_is():
    text = """
@claim
def c(x: Real, n: int) -> None:
    y: Real = exists()
    gap = y - x
    half = x / 2
    given(positive=x > 0)
    show(gap > half)
"""
    assert [
        " ".join(line.split()) for line in statement_lines(read_text("c", text).claims[0].statement)
    ] == [
        "Let x ∈ ℝ; n ∈ ℤ",
        "half = x/2",
        "Suppose x > 0 [positive]",
        "Then there is y ∈ ℝ",
        "with gap = y - x",
        "such that gap > half",
    ]


def test_every_shipped_statement_and_definition_is_said_with_no_code_for_a_relation():
    claims = [claim for claim in Catalogue().shipped.values() if claim.statement]
    definitions = {definition for claim in claims for definition in vocabulary(claim)[1]}
    lines = [line for claim in claims for line in statement_lines(claim.statement)]
    lines += [line for definition in definitions for line in definition_lines(definition)]
    assert [line for line in lines if any(sign in line for sign in ("==", "<=", "**"))] == []


def test_a_terminal_without_the_symbols_gets_them_spelt_out():
    assert "x ∈ ℝ, √x² ≤ 名".encode("ascii", SPELT_OUT) == rb"x in R, sqrt x^2 <= \u540d"
