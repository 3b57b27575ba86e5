"""A damaged paper costs little, and a dangerous one is refused with its place."""

import os
from pathlib import Path

import pytest

from certificates.errors import InputError
from certificates.reading.documents import sources
from certificates.reading.documents.links import read_displays
from certificates.reading.documents.paper import read_paper

SAMPLE = (Path(__file__).parents[4] / "docs/paper.tex").read_text(encoding="utf-8")
GOOD = "\\[ 1 + 1 = 2 \\]\n"


def links(path):
    return [link for d in read_displays(read_paper(path)) for chain in d.chains for link in chain]


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="main.tex"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    "display",
    [
        r"\[ \frac{a = b \]",
        r"\[ a } = b \]",
        r"\[ a = \left( b \]",
        r"\[ a = b",
        r"$$ a = b",
        r"\begin{align} a &= b",
        r"\begin{equation} a = \begin{cases} b \end{equation}",
        r"\newcommand{\two}[2]{#1#2} \[ a = {\two} \]",
        "\\[ a = " + "{" * 500 + "b" + "}" * 500 + " \\]",
        "\\[ a = " + "b + " * 3000 + "c \\]",
    ],
    ids=lambda display: display[:30],
)
def test_a_display_that_cannot_be_read_costs_one_link(display, saved):
    first, *damaged, last = links(saved(f"{GOOD}\n{display}\n\n{GOOD}"))
    assert (first.latex, last.latex, last.line) == ("1 + 1 = 2", "1 + 1 = 2", 5)
    assert [link.line for link in damaged] == [3]


def test_a_missing_input_is_reported_and_passed_over(saved):
    main = saved(f"\n\\input{{absent}}\n{GOOD}")
    (note,) = read_paper(main).notes
    assert note.startswith("main.tex:2: absent is not") and len(links(main)) == 1


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (r"\def\a{\a} \a", "expand"),
        (r"\def\a{x\a} \[ \a = 1 \]", "expand"),
        (r"\def\a{\b\b}\def\b{\a\a} \a", "expand"),
        (r"\newcommand{\a}[1]{\a{#1#1}} $\a{x}$", "expand"),
        (r"\newenvironment{e}{\begin{e}}{} \begin{e}\end{e}", "expand"),
        pytest.param(r"\def\a" * 2000, "no end", id="unended"),
        (r"\input{FOLDER/other}", "absolute path"),
        (r"\input FOLDER/other.tex", "absolute path"),
        (r"\include{C:/other}", "absolute path"),
        (r'\input{"|echo x"}', "pipe"),
        (r"\input{main}", "circle"),
        (r"\input{./folder/../main.tex}", "circle"),
        (r"\input{folder.tex}", "not a regular"),
    ],
)
def test_what_is_dangerous_is_refused_with_its_place(line, why, saved, tmp_path):
    saved(GOOD, "other.tex")
    for name in ("folder", "folder.tex"):
        (tmp_path / name).mkdir()
    with pytest.raises(InputError, match=f"^main.tex:2: .*{why}"):
        links(saved(GOOD + line.replace("FOLDER", tmp_path.as_posix())))


def test_a_circle_through_another_file_is_refused_where_it_closes(saved):
    saved("\n\n\\input{main}", "other.tex")
    with pytest.raises(InputError, match="^other.tex:3: main.tex .* circle"):
        links(saved(r"\input{other}"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_only_regular_tex_files_are_opened(saved, tmp_path):
    os.mkfifo(tmp_path / "pipe.tex")
    (tmp_path / "link.tex").symlink_to(saved(GOOD, "private.txt"))
    for name in ("pipe", "link"):
        with pytest.raises(InputError, match=f"^main.tex:1: {name}.tex is not a regular"):
            links(saved(f"\\input{{{name}}}"))
    with pytest.raises(InputError, match="not a regular"):
        links(tmp_path / "pipe.tex")
    assert links(saved(r"\input{private.txt}")) == []


def test_a_paper_past_a_limit_is_refused(saved):
    saved("x" * (sources.FILE_BYTES + 1), "large.tex")
    with pytest.raises(InputError, match="^main.tex:1: large.tex is over the limit"):
        links(saved(r"\input{large}"))
    saved("", "empty.tex")
    with pytest.raises(InputError, match=f"^main.tex:{sources.INPUTS}: .* over the limit"):
        links(saved("\\input{empty}\n" * sources.INPUTS))


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace("\n", " \t\n").encode(),
        SAMPLE.replace(" ", "\N{NO-BREAK SPACE}").encode(),
        SAMPLE.replace("noisy", "naïve").encode("latin-1"),
    ],
    ids=["mark", "crlf", "cr", "trailing", "no-break", "latin-1"],
)
def test_a_paper_is_read_alike_however_it_was_saved(content, saved):
    clean = links(saved(SAMPLE))
    assert len(clean) == 15 and links(saved(content)) == clean


def test_a_file_that_is_not_utf_8_is_refused(saved):
    with pytest.raises(InputError, match="save it as UTF-8"):
        links(saved(SAMPLE.encode("utf-16")))
