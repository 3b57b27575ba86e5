"""What people type or paste is read as they mean it, or refused."""

import pytest

from certificates.errors import InputError
from certificates.language.sorts import INT, REAL, SEQUENCE
from certificates.printing.printer import text
from certificates.reading.typed import read_typed


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("x^2 + 1 ≥ 2·x", "x**2 + 1 >= 2*x"),
        ("-x^2 ≤ 2^3^x", "-x**2 <= 2**(3**x)"),
        ("2*x² − x⁻¹ ≠ 3×y÷2", "2*x**2 - x**(-1) != 3*y/2"),
        ("x = 1e−3", "x == 0.001"),
        ("x // 2 == x ** 2", "x // 2 == x**2"),
        ("lambda*is > None", "lambda*is > None"),
        ("E + I + N + S > e", "E + I + N + S > e"),
        ("v1 > v0", "v1 > v0"),
        ("π = 𝜋", "pi == pi"),
        ("x₁ <\n x₂", "x₁ < x₂"),
        ("derivative(x^2, x) = 2*x", "derivative(x**2, x) == 2*x"),
        ("any(t > x for t in every(Real))", "any(t > x for t in every(Real))"),
    ],
)
def test_a_paper_s_signs_are_understood(typed, meant):
    assert text(read_typed(typed).conclusion) == meant


def test_letters_that_python_would_fold_stay_apart():
    assert [p.name for p in read_typed("ℝ = R and ϕ = φ").parameters] == ["ℝ", "R", "ϕ", "φ"]


def test_a_variable_is_real_unless_declared_or_subscripted():
    statement = read_typed("a[n] > x + k", ["x > 0"], ints=["k"], nats=["n"])
    sorts = {p.name: p.sort for p in statement.parameters}
    assert sorts == {"x": REAL, "a": SEQUENCE, "n": INT, "k": INT}
    assert [text(h.term) for h in statement.hypotheses] == ["x > 0", "n >= 0"]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("2x > 0", "write 2*x"),
        ("(x + 1)(x - 1) > 0", "a product needs its sign"),
        ("x(x - 1) > 0", "a product is x*(...)"),
        ("ln(x) > 0", "did you mean log?"),
        ("|x| >= 0", "write abs(x)"),
        ("n! > 0", "write factorial(n)"),
        ("√x > 0", "write sqrt(x)"),
        ("x > 0 # or not", "# is not in the notation"),
        ("x > 0; False", "; is not in the notation"),
        ("x > 0,5", "a comma cannot join"),
        ("eˣ >= 1 + x", "write a power as x^n"),
        ("xⁿ > 0", "write a power as x^n"),
        ("⅓ < 1", "plain digits"),
        ("½ < 1", "syntax error"),
        ("x => 0", "syntax error"),
        ("", "expected one condition"),
        ("x + 1", "expected a condition"),
        ("a[x] > 0", "must be an integer"),
        ("a[0] > a", "expected Real"),
        ("sum(i for i in range(3)) > i", "both a variable and the index"),
        ("derivative(abs(x), x) > 0", "cannot differentiate"),
        ("__import__('os') > 0", "not in the notation"),
        ("x.__class__ > 0", "unsupported construct"),
        ("9^9^9 > 0", "100,000 digits"),
        pytest.param("(" * 101 + "x" + ")" * 101, "100 deep", id="brackets"),
        pytest.param("-" * 20_000 + "x > 0", "100 deep", id="signs"),
        pytest.param("x+" * 2000 + "x > 0", "in a row", id="sum"),
        pytest.param(" < ".join(f"x{i}" for i in range(1001)), "1000 variables", id="variables"),
        pytest.param("x" * 1_000_001, "1 MB", id="size"),
    ],
)
def test_what_could_be_misread_is_refused_with_a_way_out(typed, advice):
    with pytest.raises(InputError) as caught:
        read_typed(typed)
    assert advice in str(caught.value)


def test_a_refusal_quotes_the_hypothesis_at_fault():
    with pytest.raises(InputError, match="^hypothesis `y >`"):
        read_typed("x > 0", ["x > y", "y >"])


@pytest.mark.parametrize(
    ("name", "advice"),
    [("m", "no formula has that variable"), ("n,m", "not a variable's name"), ("a", "a sequence")],
)
def test_a_wrong_declaration_is_refused(name, advice):
    with pytest.raises(InputError, match=advice):
        read_typed("a[0] > n", ints=[name])
