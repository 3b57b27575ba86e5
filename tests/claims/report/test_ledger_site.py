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


def test_no_link_is_dead(files):
    anchors = {name: {"", *re.findall(r' id="([^"]+)"', text)} for name, text in files.items()}
    for name in (name for name in files if name.endswith(".html")):
        for path, anchor in re.findall(r' href="(?!data:)([^"#?]*)[^"#]*#?([^"]*)"', files[name]):
            target = posixpath.normpath(posixpath.join(name, "..", path)) if path else name
            assert anchor in anchors[target], (name, path, anchor)


def test_the_main_pages_fit_a_phone_and_the_graph_reaches_every_claim(files, tmp_path, visit):
    write_folder(tmp_path, files)
    page = visit(tmp_path / "figures.html")
    assert page.locator("figure").count() == 5
    for name in ("figures", "index", "audit", "claims", "coverage", "claims/theorem_13", "graph"):
        page.goto((tmp_path / f"{name}.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, name
    nodes = page.evaluate(
        "[...document.querySelectorAll('section .diagram a')].map(a => a.getAttribute('href'))"
    )
    assert set(nodes) == {name for name in files if name.startswith("claims/")}
