"""The whole ledger's pages, from a run in which the time ran out on every claim."""

import posixpath
import re

import pytest

from claims.catalogue import Catalogue
from claims.commands.dropping import Drops
from claims.commands.results import Result
from claims.report.folder import write_folder
from claims.report.gathering import assembled
from claims.report.site import pages
from solvers.prover.outcomes import Outcome


@pytest.fixture(scope="module")
def files():
    catalogue = Catalogue()
    results = {c.key: Result(c, Outcome("unknown"), "unknown") for c in catalogue.select("all")}
    return pages(assembled(catalogue, None, results, Drops(())))


def test_no_page_shows_a_verdict_that_the_run_did_not_give(files):
    for name, text in files.items():
        if name != "index.html":  # which also explains the verdicts that did not occur
            assert set(re.findall(r'class="(?:sign|verdict) ([\w-]+)"', text)) <= {"unknown"}, name
    assert 'id="found-wrong"' not in files["audit.html"]
    assert 'id="limits-found"' not in files["audit.html"]


def test_the_summary_and_a_claims_page_give_its_mark(files):
    results = files["index.html"].partition('id="results"')[2]
    assert re.search(r"notes, Theorem 19</a>.*?<td>(.*?)</td>\s*<td>stronger", results, re.DOTALL)
    assert "(model-labelled): as stated" in files["claims/theorem_13.html"]
    assert "not counted again" in files["claims/theorem_13_with_separation.html"]


def test_no_link_is_dead(files):
    anchors = {name: {"", *re.findall(r' id="([^"]+)"', text)} for name, text in files.items()}
    for name in (name for name in files if name.endswith(".html")):
        for path, anchor in re.findall(r' href="(?!data:)([^"#?]*)[^"#]*#?([^"]*)"', files[name]):
            target = posixpath.normpath(posixpath.join(name, "..", path)) if path else name
            assert anchor in anchors[target], (name, path, anchor)


@pytest.fixture(scope="module")
def site(files, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ledger")
    write_folder(folder, files)
    return folder


def test_the_main_pages_fit_a_phone(site, visit):
    page = visit(site / "figures.html")
    assert page.locator("figure").count() == 5
    for name in ("figures", "index", "audit", "claims", "coverage", "claims/theorem_13"):
        page.goto((site / f"{name}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, name


def test_the_graph_reaches_every_claim_by_finger_and_in_few_tab_stops(files, site, visit):
    page = visit(site / "graph.html")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    nodes = page.locator("section .diagram a").evaluate_all(
        "all => all.map(a => a.getAttribute('href'))"
    )
    assert set(nodes) == {name for name in files if name.startswith("claims/")}
    sizes = "all => all.flatMap(a => [a.offsetWidth, a.offsetHeight])"
    assert min(page.locator(".diagram a").evaluate_all(sizes)) >= 24
    assert page.locator(".diagram a[tabindex='0']").count() == page.locator(".diagram").count()
    page.focus(".diagram a")
    page.keyboard.press("ArrowDown")
    assert page.inner_text(":focus") == page.locator(".diagram a").nth(1).inner_text()
    page.press(".skip", "Enter")
    page.keyboard.press("Tab")
    assert page.inner_text(":focus") == "Back to the top"


def test_the_audit_cuts_no_formula_off_and_links_its_definitions(site, visit):
    page = visit(site / "audit.html", width=1280)
    cut = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"
    assert page.locator("#bound_without_separation .formula").evaluate_all(cut) == []
    link = page.locator("math a", has_text="distortion_at_least").first
    assert link.get_attribute("href") == "definitions.html#distortion_at_least"


def test_a_search_puts_the_named_claim_first_and_ignores_the_kind_of_dash(site, visit):
    page = visit(site / "claims.html")

    def found(words):
        page.fill("[name=q]", words)
        return page.locator("#listing a code").all_text_contents()

    assert found("Theorem 13")[0] == found("theorem_13")[0] == "theorem_13"
    assert found("Bradley-Terry") == found("bradley–terry") != []
    assert "theorem_13" not in found("Theorem 3")
