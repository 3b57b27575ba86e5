import os

import pytest

import claims


def test_the_answer_says_how_the_statement_was_read(command):
    run = command("prove", "--latex", r"n^2 \ge 2n", "--given", r"$n \in \mathbb{N}$", "--json")
    assert (run.status, run.json["counterexample"]) == (1, {"n": "1"})
    assert run.json["read"] == "for n: int\ngiven n >= 0\nshow n**2 >= 2*n"


def test_macros_come_from_a_file_as_editors_save_it(tmp_path):
    path = tmp_path / "macros.tex"
    path.write_bytes("\ufeff\\newcommand{\\sq}[1]{%\r\n  \\left(#1\\right)^2}\r\n".encode())
    result = claims.prove(r"\sq{x - 1} \ge 0", latex=True, macros=path)
    assert result.verdict == "proved"
    assert "read as\n    for x: Real\n    show (x - 1)**2 >= 0" in str(result)


def test_what_show_prints_can_be_proved(command, draft):
    path = draft("""
        @definition
        def half(x: Real) -> Real:
            return x / 2

        @lemma
        def shrinks(x: Real) -> None:
            given(positive=x > 0)
            show(half(x) < x)
    """)
    printed = command("show", "shrinks", "--file", path, "--latex").out
    assert command("prove", "--latex", printed).status == 0
    assert command("prove", "--latex", printed.replace("x > 0", r"x \ge 0")).status == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--latex", "x > 0", "--given", "a/bc > 0"], "hypothesis 1, character 4: in /b c"),
        (["--latex", "x > 0", "--vector", "y"], "y is declared, but no formula has that letter"),
        (["--latex", "x > 0", "--random", "x+y"], "cannot be declared"),
        (["--latex", "x > 0", "--macros", "missing.tex"], "missing.tex: No such file"),
        (["--latex", "x > 0", "--macros", os.curdir], "not a regular file"),
        (["--latex", "x > \x1bc"], r"the sign '\x1b' is not"),
        (["--latex", r"\def\a{\a}\a > 0"], "expands for ever"),
        (["x > 0", "--macros", "macros.tex"], "add --latex"),
        ([r"\frac{x}{2} > 0"], "For LaTeX add --latex"),
    ],
)
def test_bad_input_names_its_cause(command, arguments, message):
    run = command("prove", *arguments)
    assert run.status == 2
    assert message in run.err
    assert "\x1b" not in run.err
