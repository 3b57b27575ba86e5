import pytest

from certificates.reading.latex.macros import Runaway, expand, read_macros
from certificates.reading.latex.tokens import LatexError, tokenise, written


def expanded(definitions, text):
    macros = read_macros([("macros.tex", definitions)])
    return written(expand(tokenise(text, "paper.tex"), macros))


@pytest.mark.parametrize(
    ("definitions", "text", "result"),
    [
        (r"\newcommand{\sq}[1]{#1^2}", r"\sq{a+b}", "a+b^2"),
        (r"\newcommand*\p[2][2]{#2^#1}", r"\p x+\p[3]y", "x^2+y^3"),
        (r"\def\pair(#1,#2){#2#1}", r"\pair(a,{b,c})", "{b,c}a"),
        (r"\def\a{1}\let\b=\a\def\a{2}", r"\a\b", "21"),
        (r"\let\old\phi\let\phi\varphi\let\varphi\old", r"\phi\varphi", r"\varphi\phi"),
        (r"\let\old\sqrt\renewcommand\sqrt[1]{\old{#1}}", r"\sqrt2", r"\sqrt{2}"),
        (r"\def\a{1}\providecommand\a{2}", r"\a", "1"),
        (r"\DeclareMathOperator*{\tr}{tr}", r"\tr", r"\operatorname{tr}"),
        (
            r"\DeclarePairedDelimiter\abs{|}{|}",
            r"\abs*{x}\abs[\big]y",
            r"\left|x\right|\left|y\right|",
        ),
        (r"\DeclarePairedDelimiterX\ip[2]{(}{)}{#1,#2}", r"\ip ab", r"\left( a,b\right)"),
        (r"\NewDocumentCommand\p{O{2} m}{#2^#1}", r"\p{x}", "x^2"),
        (r"\newenvironment{eq}{\[}{\]}", r"\begin{eq}x\end{eq}", r"\[x\]"),
        (r"\def\a{\def\b##1{##1##1}}", r"\a\b{x}", "xx"),
        ("% \\def\\a{1}\n\\iffalse\\def\\a{2}\\fi", r"\a", r"\a"),
        ("\\newcommand\\a{x% y\n}", r"\a", "x"),
    ],
)
def test_a_macro_expands_as_in_tex(definitions, text, result):
    assert expanded(definitions, text) == result


@pytest.mark.parametrize(
    "definitions",
    [
        r"\def\a{\a}",
        r"\def\a{\b x}\def\b{\a}",
        r"\def\a{\b{xxxx}}\def\b#1{\b{#1#1#1#1}}",
        r"\def\a{\b\b}\def\b#1{#1#1}",
    ],
)
def test_a_macro_that_never_ends_is_refused_at_its_use(definitions):
    with pytest.raises(Runaway, match=r"paper\.tex:2: the macro"):
        expanded(definitions, "x\n\\a")


def test_an_unfinished_definition_is_refused_with_its_line():
    with pytest.raises(LatexError, match=r"macros\.tex:2: the \} that should end"):
        expanded("\n\\newcommand\\a{x", "")


def test_a_last_backslash_is_not_dropped():
    assert written(tokenise("x \\")) == "x\\"
