"""Random terms, typed in every accepted spelling, are read as themselves."""

import random

import pytest
import sympy

from certificates.errors import InputError
from certificates.instances.findings import examine
from certificates.instances.values import decode, encode
from certificates.language.operators import WORDS
from certificates.language.sorts import REAL, TableSort
from certificates.language.terms import make, number, variable
from certificates.reading.files import read_text
from certificates.reading.from_sympy import as_typed
from certificates.reading.typed import read_typed
from tests.certificates.language.formulas import UNDEFINED, outcome

SUM, PRODUCT, SIGN, POWER, ATOM = range(5)
INFIX = {
    "add": (SUM, "+"),
    "sub": (SUM, "- − –"),
    "mul": (PRODUCT, "* · × ⋅ ∗"),
    "div": (PRODUCT, "/ ÷"),
    "floordiv": (PRODUCT, "//"),
    "mod": (PRODUCT, "%"),
}
RELATIONS = {"lt": "<", "le": "<= ≤ ⩽ ≦", "gt": ">", "ge": ">= ≥ ⩾ ≧", "eq": "== =", "ne": "!= ≠"}
NAMES = "x y_1 λ lambda ε ϵ e E ℝ R v0 v1 exp sum limit sin norm None".split()
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
UNARY = [
    (word, operator.name)
    for word, operators in WORDS.items()
    for operator in operators
    if getattr(operator.typing, "operands", None) == (REAL,)
]


def typed(dice, depth, level=SUM):
    """A term, and one way to type it with no more brackets than it needs, or a few more."""
    gap = dice.choice(["", " ", "\N{NO-BREAK SPACE}"])
    match dice.randrange(3) if depth == 0 else dice.randrange(2, 10):
        case 0:
            n = dice.randint(0, 12)
            term, text, own = number(n), dice.choice([f"{n}", f"{n}.0", f"{n}0e-1"]), ATOM
        case 1:
            term, text, own = make("pi"), dice.choice(["pi", "π", "𝜋"]), ATOM
        case 2:
            term, text, own = variable(name := dice.choice(NAMES), REAL), name, ATOM
        case 3:
            a, inner = typed(dice, depth - 1, SIGN)
            term, text, own = make("neg", a), dice.choice("-−") + inner, SIGN
        case 4:
            (word, op), (a, inner) = dice.choice(UNARY), typed(dice, depth - 1)
            term, text, own = make(op, a), f"{word}{gap}({inner})", ATOM
        case 5:
            (a, base), n = typed(dice, depth - 1, ATOM), dice.choice([2, 3, 10, -1])
            power = dice.choice([f"^{n}", f"**{n}", str(n).translate(RAISED)])
            exponent = number(n) if n > 0 else make("neg", number(-n))
            term, text, own = make("pow", a, exponent), base + power, POWER
        case 6:
            (a, base), (b, exponent) = typed(dice, depth - 1, ATOM), typed(dice, 0, ATOM)
            tower = make("real_pow", variable("x", REAL), b)
            tower = make("pow", *tower.args) if b.op == "number" else tower
            term, text, own = make("real_pow", a, tower), f"{base}^x{gap}**{exponent}", POWER
        case _:
            op = dice.choice(list(INFIX))
            own, signs = INFIX[op]
            (a, left), (b, right) = typed(dice, depth - 1, own), typed(dice, depth - 1, own + 1)
            term, text = make(op, a, b), gap.join([left, dice.choice(signs.split()), right])
    return term, f"({text})" if own < level or dice.random() < 0.1 else text


def test_every_spelling_of_a_term_is_read_as_that_term():
    dice = random.Random(0)
    for _ in range(1000):
        (a, left), (b, right) = typed(dice, 3), typed(dice, 2)
        op = dice.choice(list(RELATIONS))
        text = f"{left} {dice.choice(RELATIONS[op].split())} {right}"
        assert read_typed(text).conclusion is make(op, a, b), text


@pytest.mark.parametrize(
    "text", ["x²^3 == x^6", "2²**3 == 256", "x² ³ > 0", "x ×× 2 > 0", "x ÷÷ 2 > 0", "x * * 2 > 0"]
)
def test_signs_side_by_side_are_not_joined_into_another(text):
    with pytest.raises(InputError):
        read_typed(text)


def test_a_sympy_symbol_is_not_captured_by_a_sign_of_the_notation():
    written = as_typed(sympy.Symbol("π", positive=True) > 3, [])
    statement = read_typed(written.goal, written.given)
    assert examine(statement, {"π": number(1)}).outcome == "fails"
    with pytest.raises(InputError, match="rename"):
        as_typed(sympy.Symbol("π") > 3, ["π > 3"])


@pytest.mark.parametrize(
    ("body", "is_defined"),
    [
        ("x + 0*sqrt(-x**2)", False),
        ("x + 0*sqrt(x)", False),
        ("x + sqrt(x)**0", False),
        ("[x, sqrt(-x)][0]", False),
        ("x + 0*sum(sqrt(k*x) for k in range(100))", False),
        ("x + 0*sqrt(x + 1)", True),
        ("x + 0/(x - 1)", True),
    ],
)
def test_a_derivative_needs_its_function_around_the_point_as_written(body, is_defined):
    formula = read_typed(f"derivative({body}, x) == 1").conclusion
    assert outcome(formula, {"x": number(0)}) is (True if is_defined else UNDEFINED)


def test_a_large_derivative_is_read_without_being_worked_out():
    loops = " ".join(f"for {index} in range(64)" for index in "ijkl")
    assert read_typed(f"derivative(sum(x*i*j*k*l {loops}), x) >= 0").conclusion.depth < 20


@pytest.mark.parametrize(
    ("x", "y", "value"), [(-3, 2, 9), (0, 0, 1), (-1, -1, -1), (0, -1, UNDEFINED)]
)
def test_an_exponent_is_an_integer_by_its_value(x, y, value):
    power = read_typed("x**y > 0").conclusion.args[0]
    assert outcome(power, {"x": number(x), "y": number(y)}) == value
    assert outcome(power, {"x": number(-1), "y": make("inv", number(2))}) is UNDEFINED


def test_a_table_with_no_rows_keeps_its_width():
    empty = make("literal", data=((0, 2), REAL))
    assert outcome(decode(encode(empty), TableSort(REAL, 2))).shape == (0, 2)


def test_a_very_long_chain_is_refused_at_its_line():
    text = f"\n@lemma\ndef c(x: Real):\n    show({'+'.join(['x'] * 200_000)} > 0)\n"
    with pytest.raises(InputError, match=r"c:4: more than 1000 operations in a row"):
        read_text("c", text)
