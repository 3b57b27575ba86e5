"""Random terms, typed in every accepted spelling, are read as the Python reader reads them."""

import random
import re

import pytest

from certificates.errors import InputError
from certificates.reading.latex.grammar import parse
from certificates.reading.latex.tokens import tokenise
from certificates.reading.latex.whole_statements import read_latex
from certificates.reading.typed import read_typed

# A and B stand for any value, P and Q for a factor, and X for an atom. Each form has its level.
SUM, PRODUCT, FACTOR, ATOM = range(4)
FORMS = {
    "A + P": (SUM, "A + P", "A+P", r"A \\ & + P", r"A {}+ P"),
    "A - P": (SUM, "A - P", "A − P", r"A \; - \! P"),
    "-P": (SUM, "-P", "- P"),
    "P * Q": (PRODUCT, r"P \cdot Q", r"P \times Q", "P * Q", "P · Q"),
    "2 * x * y": (PRODUCT, "2xy", r"2\,x\,y", "2 {x} y"),
    "P / Q": (PRODUCT, "P / Q", r"P \big/ Q", r"P \div Q"),
    "A / B": (FACTOR, r"\frac{A}{B}", r"\dfrac{A}{B}", r"\tfrac {A} {B}", r"{A \over B}"),
    "1/2": (FACTOR, r"\frac12", r"\frac 1{2}"),
    "X ** (A)": (FACTOR, "X^{A}", "{X}^{A}"),
    "X ** 2": (FACTOR, "X^2", "X ^ 2", "X²"),
    "exp(A)": (FACTOR, "e^{A}", r"\exp(A)", r"\exp\left[A\right]", r"\exp\{A\}", r"\mathrm e^{A}"),
    "log(A)": (FACTOR, r"\log(A)", r"\ln\bigl(A\bigr)", r"\operatorname{log}{(A)}"),
    "log(A, 2)": (FACTOR, r"\log_2(A)", r"\log_{2}\left(A\right)"),
    "sin(x) ** 2": (PRODUCT, r"\sin^2 x", r"\sin(x)^2", r"(\sin x)^2", r"\sin^{2}(x)"),
    "sqrt(A)": (FACTOR, r"\sqrt{A}", r"\sqrt[2]{A}"),
    "abs(1 + P)": (ATOM, r"\left|1 + P\right|", r"\lvert 1 + P\rvert", r"\bigl|1 + P\bigr|"),
    "abs(2 + P)": (ATOM, r"\mleft|2 + P\mright|", r"\lvert 2 + P{\rvert}"),
    "abs(x - abs(y))": (ATOM, "|x - |y||", r"\big|x - \vert y\vert\big|"),
    "ceil(A)": (ATOM, r"\lceil A\rceil", r"\left\lceil A\right\rceil", "⌈A⌉"),
    "max(A, B)": (FACTOR, r"\max(A, B)", r"\max\{A, B\}", r"\max\left\{A,\, B\right\}"),
    "comb(n, 2)": (FACTOR, r"\binom n2", r"{n \choose 2}", r"\dbinom{n}{2}"),
    "sum(i * P for i in range(1, n + 1))": (
        SUM,
        r"\sum_{i=1}^n i \cdot P",
        r"\sum\limits^{n}_{i = 1} i \cdot P",
        r"\displaystyle\sum_{i \in [n]} i \cdot P",
        r"\sum_{0 < i \leq n} i \cdot P",
        r"\sum_{i \in \{1, \ldots, n\}} i \cdot P",
    ),
    "A if x < 0 else B": (
        FACTOR,
        r"\begin{cases} A & x < 0 \\ B & \text{otherwise} \end{cases}",
        r"\begin{cases} A, & \text{if } x < 0, \\ B, & \text{if $x \ge 0$}. \end{cases}",
    ),
}
LEAVES = {"x": ["x", "{x}"], "y": ["y"], "n": ["n"], "3": ["3"], "0.25": ["0.25", ".25"]}
LEAVES |= {"alpha": [r"\alpha ", "α"], "pi": [r"\pi ", "π"]}
BRACKETS = "(@)", r"\left(@\right)", r"\Bigl(@\Bigr)", r"\underbrace{@}_{\ge 0}"
RELATIONS = {
    "<=": [r"\le ", r"\leq ", "≤", r"&\overset{(a)}{\leqslant}"],
    "!=": [r"\ne ", r"\not="],
}
LEVELS = {"A": SUM, "B": SUM, "P": FACTOR, "Q": FACTOR, "X": ATOM}


def draw(chance, depth, needed=SUM):
    """One value in Python and in LaTeX."""
    if not depth:
        python = chance.choice(list(LEAVES))
        return python, chance.choice(LEAVES[python])
    python = chance.choice([form for form in FORMS if "for" not in form or depth == 1])
    level, *spellings = FORMS[python]
    parts = {key: draw(chance, depth - 1, LEVELS[key]) for key in LEVELS if key in python}
    python = re.sub(r"\b[ABPQX]\b", lambda m: f"({parts[m[0]][0]})", python)
    latex = re.sub(r"(?<!\\)[ABPQX]", lambda m: parts[m[0]][1], chance.choice(spellings))
    if level < needed or chance.random() < 0.1:
        latex = chance.choice(BRACKETS).replace("@", latex)
    return python, latex


def formulas(count):
    chance = random.Random(11)
    for _ in range(count):
        (a, left), (b, right) = draw(chance, chance.randint(1, 3)), draw(chance, 1)
        sign = chance.choice(list(RELATIONS))
        yield (
            f"({a}) {sign} ({b}) or n > 0",
            rf"{left} {chance.choice(RELATIONS[sign])} {right} \lor n > 0",
        )


def test_each_spelling_gives_the_term_that_python_gives():
    for python, latex in formulas(200):
        read = read_latex(latex, [r"n \in \mathbb{Z}"]).statement.conclusion
        assert read is read_typed(python, ints=["n"]).conclusion, latex


NOISE = r"""{ } ^ _ | \| ( ) [ ] \{ \} , ; : . & \\ $ # % ' ! \left \right \frac \sqrt \sum \int
\log \max \forall \exists \dots \in \to = < \mid \cup \text \mathbf \hat \begin{cases} \end{cases}
\not \infty \mathbb{E} \Pr \top \langle \rangle \nabla \mapsto \quad \def d 0 i O \underbrace
\lim""".split()


def test_damaged_formulas_are_read_or_refused_and_never_crash():
    chance, refused = random.Random(5), 0
    for _, latex in formulas(200):
        pieces = re.findall(r"\\[a-zA-Z]+|\\?.", latex)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(pieces))
            pieces[at : at + chance.randint(0, 2)] = [f"{chance.choice(NOISE)} "]
        try:
            parse(tokenise("".join(pieces)), tolerant=True)
            read_latex("".join(pieces))
        except InputError:
            refused += 1
    assert 100 < refused < 200


@pytest.mark.parametrize(
    ("latex", "limit"),
    [
        ("(" * 5000 + "x" + ")" * 5000, "nested"),
        ("{" * 5000 + "x" + "}" * 5000, "nested"),
        (r"\sqrt" * 5000 + "x", "nested"),
        (r"\log" * 5000 + " x", "nested"),
        ("-" * 5000 + "x", "nested"),
        ("x" + "!" * 5000, ""),
        ("x+" * 5000 + "x", "in a row"),
        ("|x|" * 100, "plain bars"),
        ("10^{10^{10}}", "digits"),
        ("x" * 300_000, "at most"),
        (r"\mathbf{1}\{0 < " * 25 + "x" + r" < 1\}" * 25, "1 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_input_past_a_limit_is_refused(latex, limit):
    with pytest.raises(InputError, match=limit or None):
        read_latex(f"{latex} > 0")
