"""Values, gaps and doubts of the evaluator, and what one instance says about a statement."""

from fractions import Fraction

import pytest

from certificates.instances.findings import examine
from certificates.language.arithmetic import Undecided, ball
from certificates.language.definedness import defined
from certificates.language.evaluator import evaluate
from certificates.reading.files import read_text
from tests.certificates.language.formulas import UNDECIDED, UNDEFINED, outcome, point, term


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2", Fraction(3, 10)),
        ("-7 // 2", -4),
        ("7 % -2", -1),
        ("0**0", 1),
        ("(-2)**-3", Fraction(-1, 8)),
        ("(-2)**(6/3)", 4),
        ("(8/27)**(-2/3)", Fraction(9, 4)),
        ("0**pi", 0),
        ("log(1/8, 4)", Fraction(-3, 2)),
        ("floor(10**30 * pi) % 1000", 279),
        ("comb(3, 5)", 0),
        ("sum(1 for t in maps(0, 0))", 1),
        ("sum(1 for t in maps(-1, 2))", 0),
        ("prod(1/0 for i in range(3, 1))", 1),
        ("exp(1/10**100) > 1", True),
        ("exp(pi*sqrt(163)) < 262537412640768744", True),
        ("False and 1/0 > 0", False),
        ("implies(False, 1/0 > 0)", True),
        ("1 if True else 1/0", 1),
        ("[[1, 2]] == [[1], [2]]", False),
    ],
)
def test_a_closed_term_has_its_exact_value(text, value):
    assert evaluate(term(text)) == value
    assert evaluate(defined(term(text))) is True


@pytest.mark.parametrize(
    "text",
    "1/0|0*(1/0)|1 % 0|1 // 0|0**-1|(-8)**(1/3)|0**(-1/2)|sqrt(-1)|log(0)|log(2, 1)|log(2, -2)"
    "|factorial(-1)|comb(2, -1)|[1, 2][2]|[1, 2][-1]|[[1, 2], [3, 4]][0][2]|[1, 1/0][0]"
    "|max(i for i in range(0))|min(1 for t in maps(1, 0))|1/0 > 0 and False|1/0 == 1/0"
    "|any(1/(1 - i) > 0 for i in range(2))|ratio(1, 0)|total(lambda k: 1/k, 1)"
    "|derivative(lambda t: sqrt(t), 0)|derivative(lambda t: 1/(1/t), 0)".split("|"),
)
def test_a_term_outside_its_domain_is_undefined(text):
    assert outcome(term(text)) is UNDEFINED
    assert evaluate(defined(term(text))) is False


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(2)*sqrt(2) == 2",
        "log(exp(1)) < 1",
        "floor(sqrt(2)**2)",
        "1/(sqrt(2)**2 - 2)",
        "sqrt(sqrt(2)**2 - 2)",
        "factorial(10**9)",
        "sum(i for i in range(10**12))",
        "sum(1 for t in maps(100, 100))",
        "all(t*t >= 0 for t in every(Real))",
        "choose(i for i in range(2) if i > 0)",
    ],
)
def test_the_evaluator_does_not_guess(text):
    with pytest.raises(Undecided):
        evaluate(term(text))


@pytest.mark.parametrize(
    "curve",
    "x**3/(1 + x)|sqrt(x)*log(x)|x**x|2**x|x**-2|x**2.5|tanh(x)|sinh(x)*cosh(2*x)|log(x, 3)"
    "|normal_cdf(x*x)|sum(x**i/(i + x) for i in range(n))|x*x if n > 0 else x"
    "|derivative(exp(x*x), x)|ratio(1, x)".split("|"),
)
def test_a_derivative_is_the_limit_of_difference_quotients(curve):
    from flint import ctx

    step = Fraction(1, 10**20)
    with ctx.workprec(300):
        low, high = (evaluate(term(curve), point(x=Fraction(3, 2) + h, n=3)) for h in (0, step))
        slope = evaluate(term(f"derivative({curve}, x)"), point(x="3/2", n=3))
        assert abs((ball(high) - ball(low)) / ball(step) - ball(slope)) < 1e-15


def test_a_polynomial_is_not_found_to_lack_a_derivative_at_zero():
    slope = term("derivative(sum(x**i for i in range(n)), x)")
    assert outcome(defined(slope), point(x=0, n=3)) is True
    assert outcome(slope, point(x=0, n=3)) in (1, UNDECIDED)


def statement(body, signature="x: Real"):
    return read_text("claim", f"@lemma\ndef c({signature}): {body}").claims[0].statement


@pytest.mark.parametrize(
    ("body", "x", "found"),
    [
        ("given(h=x > 0); show(x > 1)", 2, "holds"),
        ("given(h=x > 0); show(x > 1)", 1, "fails"),
        ("given(h=x > 0); show(x > 1)", 0, "excluded"),
        ("given(h=1/x > 0, k=x != 0); show(False)", 0, "excluded"),
        ("given(h=1/x > 0); show(False)", 0, "undefined"),
        ("given(h=x*x == 2); show(False)", "sqrt(2)", "undecided"),
        ("given(h=x*x == 2, k=1/0 > 0); show(False)", "sqrt(2)", "undecided"),
        ("show(False)", "1/0", "undecided"),
        ("y: Real = exists(); show(y > x)", 0, "undecided"),
    ],
)
def test_an_instance_fails_only_if_every_hypothesis_is_known_to_hold(body, x, found):
    assert examine(statement(body), point(x=x)).outcome == found


def test_a_poor_witness_refutes_nothing():
    exists = statement("y: Real = exists(); show(y > x)")
    assert examine(exists, point(x=0, y=1)).outcome == "holds"
    assert examine(exists, point(x=0, y=0)).outcome == "undecided"


def test_a_partial_function_is_the_fault_of_the_instance():
    total = statement("show(f(0) == f(0) + 0)", "f: Callable[[int], Real]")
    assert examine(total, point(f="lambda k: 1/k")).outcome == "undecided"


@pytest.mark.parametrize("values", [{}, {"n": term("1/2")}, {"n": term("m")}])
def test_an_instance_needs_a_closed_value_of_the_right_type(values):
    with pytest.raises(ValueError, match="^n "):
        examine(statement("show(2*n != 1)", "n: int"), values)
