import random

import pytest

from certificates.errors import InputError
from claims.diagnosis import diagnose
from claims.report.diagnosis import write_page

ODD = [
    "<script>alert(1)</script>",
    '"><img src=x>',
    "$\\frac{$",
    "竞舅 ✅",
    "w" * 200,
    "a: #010101",
]


def random_pairs(options, answers):
    rng = random.Random(0)
    return [rng.sample(options, 2) for _ in range(answers)]


LOGS = {
    "odd names": random_pairs(ODD, 90),
    "large": random_pairs(range(700), 1500),
    "disjoint": [(k, -k) for k in range(1, 50)],
    "one answer": [("p", "q")],
    "ties": [("p", "q", "tie"), ("q", "r", "tie"), ("p", "r", "tie")],
}


@pytest.fixture
def written(tmp_path):
    def write(name):
        write_page(diagnose(LOGS[name], epsilon=1), tmp_path / "page.html")
        return tmp_path / "page.html"

    return write


@pytest.mark.parametrize("name", LOGS)
def test_the_page_is_one_file_that_fits_a_phone_with_no_dead_link(visit, written, name):
    path = written(name)
    page = visit(path)
    assert list(path.parent.iterdir()) == [path]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("[...document.links].every(a => document.querySelector(a.hash))")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(e => e.id)")
    assert len(ids) == len(set(ids))


def test_names_stay_text_and_each_has_an_error_bar(visit, written):
    page = visit(written("odd names"))
    assert page.locator("script, img").count() == 0
    assert sorted(page.locator("#scores tbody th").all_text_contents()) == sorted(ODD)
    assert page.locator("#scores .interval circle").count() == len(ODD)
    assert {"$\\frac{$", "a: #010101"} <= set(page.locator("#graph text").all_text_contents())
    assert "Cyclic, by chance" in page.locator("#cycles text").all_text_contents()


def test_drawings_follow_light_and_dark(visit, written):
    path, inks = written("odd names"), set()
    for scheme in ("light", "dark"):
        page = visit(path, scheme=scheme)
        ink = page.evaluate("getComputedStyle(document.body).color")
        assert page.evaluate("getComputedStyle(document.querySelector('#graph text')).fill") == ink
        inks.add(ink)
    assert len(inks) == 2


def test_what_a_large_page_leaves_out_is_counted(written):
    text = written("large").read_text(encoding="utf-8")
    assert "more options are not listed" in text and "Drawn are" in text


def test_a_page_that_cannot_be_written_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="cannot be written"):
        write_page(diagnose(LOGS["one answer"]), tmp_path / "absent" / "page.html")
