"""The page of a scan marks each link, and whatever the paper says stays text."""

import re
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest

import claims
from certificates.errors import InputError
from claims.cli import main
from claims.report.paper_math import typeset

SAMPLE = Path(__file__).parents[3] / "docs/paper.tex"
MARKUP = [
    r"\text{</math><script>alert(1)</script>}",
    r"\text{&#60;img src=x onerror=alert(1)&#62;}",
    r"\href{javascript:alert(1)}{x}",
    r"\style{position:fixed}{x} \class{link follows}{y}",
    r'\color{" onclick="alert(1)} x \hspace{9999em}',
    r"\left( <img src=x>",
    "\\text{\x1b[2J\x1b]0;title\x07}",
]


def elements(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def test_the_sample_has_its_three_slips_marked(tmp_path):
    scan = claims.scan(shutil.copy(SAMPLE, tmp_path), html=tmp_path / "scan.html")
    page = (tmp_path / "scan.html").read_text(encoding="utf-8")
    found = elements(page)
    marks = {a["id"]: a["class"].split()[1] for _, a in found if a.get("id", "")[:5] == "link-"}
    assert list(marks.values()) == [link.finding for link in scan.links]
    targets = [marks[a["href"][1:]] for tag, a in found if tag == "a"]
    assert targets == ["doubtful", "doubtful", "refuted"]
    assert re.findall(r'">paper.tex:(\d+)</a>', page) == ["30", "72", "78"]
    assert sum(tag == "math" for tag, _ in found) == 3 * len(marks) + len(targets)
    assert "://" not in page and all(tag != "script" for tag, _ in found)


def test_a_papers_text_stays_text_in_the_page_and_the_terminal(tmp_path, capsys):
    paper, page = tmp_path / "a&b.tex", tmp_path / "scan.html"
    displays = "".join(f"\\[ a = 1 + {text} \\]\n" for text in MARKUP)
    paper.write_text(displays + "\\input{<img src=x>\x1b[2J}", encoding="utf-8")
    with pytest.raises(SystemExit):
        main(["scan", str(paper), "--all", "--html", str(page)])
    printed = "".join(capsys.readouterr())
    assert "alert(1)" in printed and not re.search("[\x07\x1b]", printed)
    text = page.read_text(encoding="utf-8")
    assert "&lt;script&gt;" in text and "a&amp;b.tex" in text
    for tag, attributes in elements(text.partition("<body>")[2]):
        assert tag not in ("script", "img") and "9999em" not in attributes.values()
        assert not {"href", "src", "style", "onclick", "onerror"} & attributes.keys()


def test_the_page_cannot_replace_the_paper(tmp_path):
    paper = Path(shutil.copy(SAMPLE, tmp_path))
    with pytest.raises(InputError, match="ends in .html"):
        claims.scan(paper, html=paper)
    assert paper.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\mathbbm{1} \bm{x} \label{eq:a} \nonumber", "𝟙𝒙"),
        (r"a \\ & + \displaystyle\ensuremath{b}", "a+b"),
        (r"\left( a", r"\left( a"),
    ],
)
def test_a_formula_is_shown_without_its_layout_or_else_as_written(latex, shown):
    assert typeset(latex).striptags() == shown
