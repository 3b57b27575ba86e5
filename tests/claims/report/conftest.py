"""Headless Chromium, for every test of a page."""

import shutil
from contextlib import ExitStack

import pytest


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    names = ("chromium", "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=executable)


@pytest.fixture
def visit(browser):
    """Open a file, offline. A console error, a dialog or a network request fails the test."""
    faults = []

    def note_request(request):
        if not request.url.startswith(("file:", "data:")):
            faults.append(request.url)

    def visit(path, width=390, scheme="light"):
        viewport = {"width": width, "height": 844}
        context = browser.new_context(viewport=viewport, color_scheme=scheme, offline=True)
        page = opened.enter_context(context).new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", note_request)
        page.goto(path.as_uri())
        return page

    with ExitStack() as opened:
        yield visit
    assert faults == []
