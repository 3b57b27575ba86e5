import json
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from certificates.instances.checker import check
from certificates.instances.format import loads
from claims.cli import main

PAPER = '''"""A draft <script>alert(1)</script> with one wrong lemma."""
from claims.notation import Real, cited, claim, definition, given, lemma, refuted, show
from claims.notation import counterexample, sqrt


@definition(source="draft, Definition 1")
def gap(x: Real, y: Real) -> Real:
    """The </p><img src=x onerror=alert(2)> distance."""
    return (x - y) ** 2


@refuted(source="draft, Lemma 2")
def square_printed(x: Real) -> None:
    """Squaring never increases."""
    given(nonnegative=x >= 0)
    show(x**2 <= x)


@claim(source="draft, Lemma 2", corrects=square_printed)
def square(x: Real) -> None:
    """<script>alert(3)</script> It needs x ≤ 1, unlike `square_printed`."""
    given(nonnegative=x >= 0, small=x <= 1, spare=x <= 5)
    show(x**2 <= x)


@refuted(source="'\\"><script>alert(4)</script>", standing="stronger", limits=square)
def strictly(x: Real) -> None:
    """Squaring always decreases."""
    given(inside=0 <= x <= 1)
    show(x**2 < x)


@lemma
def Square(x: Real, y: Real) -> None:
    show(gap(x, y) >= 0)


@claim(source="draft, Theorem 3")
def θ_mean(x: Real, y: Real) -> None:
    show(2 * x * y <= x**2 + y**2)
    Square(x, y)
    if x > y:
        assert gap(x, y) > 0


@claim(source="draft, Theorem 4")
def hopeful(x: Real) -> None:
    show(x + 1 <= x)


@claim(source="draft, Theorem 5")
def careless(x: Real) -> None:
    show(x / x == 1)


@claim(source="draft, Theorem 6")
def empty(x: Real) -> None:
    given(above=x > 1, below=x < 0)
    show(x == 7)


@lemma
def root_exceeds() -> None:
    """The root is above 80."""
    show(sqrt(6401) > 80)


@refuted(source="draft, Remark 8", standing="stronger")
def wide(long_name: list[list[Real]]) -> None:
    show(sqrt(6401) <= 80)
    counterexample(long_name=[[1000 + j for j in range(20)] for i in range(1)])
    root_exceeds()


@cited(source="draft, Remark 7", reason="an experiment")
def folklore() -> None:
    """People prefer round numbers."""
'''
VERDICTS = {
    "square_printed": "refuted",
    "square": "proved",
    "strictly": "refuted",
    "Square": "proved",
    "θ_mean": "proved",
    "hopeful": "refuted",
    "careless": "ill-defined",
    "empty": "vacuous",
    "folklore": "cited",
    "root_exceeds": "proved",
    "wide": "refuted",
}


def report(*arguments):
    with pytest.raises(SystemExit) as leaving:
        main(["report", *map(str, arguments)])
    return leaving.value.code


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    (folder / "draft.py").write_text(PAPER, encoding="utf-8")
    assert report(folder / "draft.py", "--out", folder / "site", "--jobs", 1) == 1
    return folder / "site"


def shown(page):
    return set(page.locator("#listing > li:visible a code").all_inner_texts())


def test_every_page_fits_a_phone_has_live_links_and_names_its_verdicts(site, visit):
    page = visit(site / "index.html")
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
        for url in map(urlsplit, page.evaluate("[...document.links].map(a => a.href)")):
            text = Path(unquote(url.path)).read_text(encoding="utf-8")
            assert not url.fragment or f'id="{url.fragment}"' in text, (path, url)
        signs = page.evaluate(
            """[...document.querySelectorAll('.sign')].map(sign =>
            [sign.textContent, sign.title || sign.parentNode.textContent])"""
        )
        words = {(sign, re.search(r"[a-z-]+$", named)[0]) for sign, named in signs}
        assert len(dict(words)) == len(words), path
        assert page.locator("main script, main img").count() == 0
        assert str(site.parent) not in page.content()


def test_the_first_screen_counts_verdicts_and_keeps_errors_apart_from_limits(site, visit):
    page = visit(site / "index.html", width=1280, scheme="dark")
    counts = re.findall(r"(\d+)\s+\W\s*([a-z-]+)", page.inner_text(".tally"))
    assert len(counts) == 8
    for count, verdict in counts:
        assert int(count) == list(VERDICTS.values()).count(verdict)
    assert page.locator("#errors li > a").all_inner_texts() == ["Squaring never increases."]
    assert page.locator("#limits li > a").all_inner_texts() == [
        "Squaring always decreases.",
        "wide",
    ]
    unexpected = page.locator("#unexpected li > a").all_inner_texts()
    assert unexpected == ["hopeful", "careless", "empty"]
    assert page.locator("#errors li").bounding_box()["y"] < 844


def test_markup_in_a_docstring_or_a_source_stays_text(site, visit):
    page = visit(site / "claims/square.html")
    assert "<script>alert(3)</script>" in page.inner_text("main")
    page.goto((site / "coverage.html").as_uri())
    assert "'\"><script>alert(4)</script>" in page.inner_text("main")


def test_the_audit_marks_only_what_changed_and_tabulates_the_counterexample(site, visit):
    page = visit(site / "audit.html")
    added = page.locator("#found-wrong .ins math").all_text_contents()
    assert added == ["x≤1", "x≤5"]
    assert page.locator("#found-wrong .del").count() == 0
    name, value = page.locator("#found-wrong .evidence tr").first.inner_text().split()
    certificate = json.loads((site / "certificates/square_printed.json").read_text())
    assert certificate["values"] == {name: value}


def test_a_claim_shows_which_hypotheses_it_needs(site, visit):
    page = visit(site / "claims/square.html")
    assert page.locator(".need").all_inner_texts() == ["needed", "needed", "redundant"]
    assert page.locator(".hypothesis table").count() >= 2


def test_the_graph_leads_to_a_proof_with_its_steps_and_lemmas(site, visit):
    page = visit(site / "graph.html", width=1280)
    node = page.locator("section .diagram a", has_text="θ_mean")
    node.hover()
    assert "✓Square" in page.locator("li.traced a").all_text_contents()
    node.click()
    steps = page.locator(".steps .formula").all_inner_texts()
    assert [step.split()[0] for step in steps] == ["Apply", "Case", "We"]
    page.click(".steps a.claim")
    assert page.inner_text("h1") == "Square"
    assert "distance" in page.inner_text("#gap")


def test_claims_are_filtered_by_words_verdict_and_source(site, visit):
    page = visit(site / "index.html")
    page.click(".tally a:has-text('refuted')")
    page.wait_for_load_state()
    assert shown(page) == {name for name, verdict in VERDICTS.items() if verdict == "refuted"}
    page.select_option("[name=verdict]", "")
    assert shown(page) == set(VERDICTS)
    page.select_option("[name=source]", "draft, Lemma 2")
    assert shown(page) == {"square", "square_printed"}
    page.fill("[name=q]", "NEVER squaring")
    assert shown(page) == {"square_printed"}


def test_a_filter_survives_a_reload_and_an_unknown_value_selects_nothing(site, visit):
    page = visit(site / "claims.html")
    page.select_option("[name=verdict]", "proved")
    page.fill("[name=q]", "lemma 2")
    page.reload()
    assert shown(page) == {"square"} and page.url.endswith("?q=lemma+2&verdict=proved")
    page.goto((site / "claims.html").as_uri() + "?verdict=true")
    assert shown(page) == set() and "true (no such claims)" in page.inner_text("[name=verdict]")


def test_a_failure_has_its_file_and_line_in_the_summary_and_its_point_in_the_audit(site, visit):
    page = visit(site / "index.html")
    line = PAPER.splitlines().index("def hopeful(x: Real) -> None:") + 1
    assert f"draft.py:{line}" in page.inner_text("#unexpected")
    page.goto((site / "audit.html").as_uri())
    assert "False there" in page.inner_text("#unexpected #hopeful")


def test_a_wide_counterexample_keeps_its_names_whole_and_shows_its_proofs_figures(site, visit):
    page = visit(site / "claims/wide.html")
    assert page.locator(".failure th").first.bounding_box()["height"] < 40
    text = page.inner_text(".failure")
    assert "1 by 20" in text and "The root is above 80." in text and "80.006" in text


def test_every_certificate_checks(site):
    certificates = [loads(path.read_bytes()) for path in site.glob("certificates/*.json")]
    assert {"square", "square_printed", "careless"} <= {made.claim for made in certificates}
    for certificate in certificates:
        check(certificate)


def test_pages_have_distinct_names_where_case_is_folded(site):
    names = [path.name for path in site.glob("claims/*.html")]
    assert len({name.lower() for name in names}) == len(names) >= len(VERDICTS)


def test_a_true_claim_marked_as_printed_wrongly_is_no_error(tmp_path, capsys):
    draft = tmp_path / "draft.py"
    draft.write_text(
        "from claims.notation import Real, refuted, show\n"
        "@refuted(source='draft, Lemma 1')\n"
        "def sound(x: Real) -> None:\n    show(x <= x + 1)\n"
    )
    assert report(draft, "--out", tmp_path / "site", "--jobs", 1, "--json") == 1
    assert json.loads(capsys.readouterr().out)["amiss"] == ["sound"]
    assert 'id="found-wrong"' not in (tmp_path / "site/audit.html").read_text(encoding="utf-8")


def test_a_folder_with_someone_elses_index_is_refused_before_the_run(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert report(tmp_path / "absent.py", "--out", tmp_path) == 2
    assert "index.html would be replaced" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "mine"
